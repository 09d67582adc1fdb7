//! Cases in which the two drivers may differ with neither at fault.

use irsmith_ir::{Arith, Kind, Traits};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{Call, Direction, Folding, Legality, Rule};
use irsmith_passes::script::Accepts;

use crate::SkipReason;
use crate::conversion::recording::{Recording, Visit};

/// The skips that stand for a freedom.
pub(super) const ALL: [SkipReason; 4] = [
    SkipReason::FreedomInFolds,
    SkipReason::FreedomInEarlierUses,
    SkipReason::FreedomInSymbols,
    SkipReason::FreedomInCasts,
];

/// A freedom that the case gives room for.
pub(super) fn taken(set: &PatternSet, ours: &Recording) -> Option<SkipReason> {
    let mut folds_alike = true;
    for visit in ours.visits.iter().filter(|_| set.config.folding != Folding::Never) {
        visit.each(true, &mut |visit, _| folds_alike &= is_folded_alike(visit, set.config.folding));
    }
    if !folds_alike {
        Some(SkipReason::FreedomInFolds)
    } else if replaces_earlier_uses(ours) {
        Some(SkipReason::FreedomInEarlierUses)
    } else {
        None
    }
}

/// Whether some cast could not be materialized. The drivers may then differ in outcome, as a chain
/// of casts in one can be a single cast, or none, in the other.
pub(super) fn may_lack_casts(set: &PatternSet) -> bool {
    let serves_all = |direction| {
        set.materializers.iter().any(|it| it.direction == direction && it.accepts == Accepts::Any)
    };
    !(serves_all(Direction::Source)
        && serves_all(Direction::Target)
        && set.stock.is_empty()
        && set.scripts.iter().all(|script| script.converter))
}

fn is_folded_alike(visit: &Visit, folding: Folding) -> bool {
    // MLIR has more folders than we do, and only for these ops are they the same.
    let same_folders = visit.kind.traits().intersects(Traits::CONSTANT | Traits::TERMINATOR)
        || matches!(
            visit.kind,
            Kind::Unknown(_)
                | Kind::Func(_)
                | Kind::Scf(_)
                | Kind::Arith(Arith::AddI | Arith::MulI)
        );
    // MLIR follows one fold with the next at once, where we try the patterns in between.
    let folds = |visit: &Visit| visit.attempts.iter().any(|attempt| attempt.rule == Rule::Fold);
    let mut products =
        visit.attempts.iter().filter(|it| it.rule == Rule::Fold).flat_map(|it| &it.products);
    let folds_twice = folding == Folding::Last && products.any(folds);
    // MLIR keeps a fold in place even if the op then cannot be legalized.
    let undoes_edit = visit.attempts.iter().any(|it| {
        let edits = it.steps.iter().any(|step| matches!(step.call, Call::Modify { .. }));
        it.rule == Rule::Fold && it.kept == Some(false) && edits
    });
    visit.legality == Legality::Legal || same_folders && !folds_twice && !undoes_edit
}

/// MLIR's `replaceAllUsesWith` is documented to spare the uses that come before the replacement
/// in its block. Only a graph region has any.
fn replaces_earlier_uses(ours: &Recording) -> bool {
    let ir = &ours.result;
    let mut steps = ours.attempts().into_iter().flat_map(|(_, attempt, _)| &attempt.steps);
    steps.any(|step| matches!(step.call, Call::ReplaceUses { .. } | Call::ReplaceUsesIn { .. }))
        && ir.walk(ir.root()).any(|user| {
            let mut definitions = ir.operands(user).iter().filter_map(|&it| ir.defining_op(it));
            definitions.any(|op| {
                ir.parent_block(op) == ir.parent_block(user) && !ir.comes_before(op, user)
            })
        })
}
