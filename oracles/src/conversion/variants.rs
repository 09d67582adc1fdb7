//! The oracles that compare one run of the driver with another.

use std::mem::discriminant;

use irsmith_ir::{Entity, InsertPoint, Module, equivalent};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{BlockPoint, Call, ConversionError, Mode};
use irsmith_passes::script::{Action, Pick, Results, Script};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::judge::judge;
use super::recording::{Attempt, Purpose, Recording, Visit};
use super::skeleton::same_but_for_casts;
use super::{broken, text};
use crate::{Counters, Failure, FailureKind, NotPassed, Verdict, diff};

/// Whether the driver came to a verdict on the ops, and was not stopped on the way.
fn is_conclusive<T>(outcome: &Result<T, ConversionError>) -> bool {
    matches!(
        outcome,
        Ok(_) | Err(ConversionError::Illegal { .. } | ConversionError::Materialization { .. })
    )
}

/// Before each script, tries a copy that does the same and then fails. Nothing may change.
pub(super) fn check_decoys(
    module: &Module,
    set: &PatternSet,
    run: &Recording,
    counters: &mut Counters,
) -> Verdict {
    if !set.config.rollback || !is_conclusive(&run.outcome) || set.scripts.is_empty() {
        return Ok(());
    }
    let mut decoyed = set.clone();
    for script in &mut decoyed.scripts {
        script.actions.push(Action::Fail);
        script.benefit = u16::MAX;
    }
    // Casts and regions are shared between ops, so another decoy for each root meddles with both.
    let meddle = [
        Action::ReplaceOperand("t.decoy".to_owned(), Results::Same),
        Action::ConvertRegions(Pick::Parent),
        Action::Fail,
    ];
    let meddlers = decoyed.scripts.iter().unique_by(|script| &script.root);
    let meddlers = meddlers.map(|script| Script { actions: meddle.to_vec(), ..script.clone() });
    decoyed.scripts.extend(meddlers.collect_vec());
    decoyed.scripts.extend(set.scripts.iter().cloned());
    let mut result = module.clone();
    let outcome = decoyed.apply(&mut result);
    result.audit(result.root())?;
    if !is_conclusive(&outcome) {
        return Ok(());
    }
    if outcome != run.outcome || !equivalent(&run.result, &result, true) {
        let message = "adding patterns that always fail changed the result";
        let detail = diff(&text(&run.result), &text(&result));
        return Err(Failure::broken(FailureKind::Rollback, message).with_detail(detail).into());
    }
    counters
        .add("oracle/failing-pattern", (result.op_capacity() > run.result.op_capacity()).into());
    Ok(())
}

/// An analysis names the ops that a partial conversion would leave, or fail on.
pub(super) fn check_analysis(
    module: &Module,
    set: &PatternSet,
    run: &Recording,
    counters: &mut Counters,
) -> Verdict {
    if set.config.mode != Mode::Analysis {
        return Ok(());
    }
    let Ok(predicted) = &run.outcome else { return Ok(()) };
    let (mut partial, mut result) = (set.clone(), module.clone());
    (partial.config.mode, partial.config.materialize) = (Mode::Partial, false);
    let as_predicted = match partial.apply(&mut result) {
        Ok(left) => predicted.iter().filter(|&&op| !result.is_op_freed(op)).eq(&left),
        Err(ConversionError::Illegal { op, .. }) => predicted.contains(&op),
        Err(_) => return Ok(()),
    };
    counters.count("oracle/analysis");
    if as_predicted { Ok(()) } else { broken("an analysis did not predict the partial conversion") }
}

/// Where `call` puts something: by which entity, and whether at its end and not its start.
fn place(call: &Call) -> Option<(Entity, bool)> {
    Some(match *call {
        Call::Create { point, .. }
        | Call::Clone { point, .. }
        | Call::Move { point, .. }
        | Call::SplitBlock { point, .. }
        | Call::InlineBlock { point, .. } => match point {
            InsertPoint::Before(op) => (Entity::Op(op), false),
            InsertPoint::After(op) => (Entity::Op(op), true),
            InsertPoint::Start(block) => (Entity::Block(block), false),
            InsertPoint::End(block) => (Entity::Block(block), true),
        },
        Call::CreateBlock { point, .. }
        | Call::MoveBlock { point, .. }
        | Call::InlineRegion { point, .. }
        | Call::CloneRegion { point, .. } => match point {
            BlockPoint::Before(block) => (Entity::Block(block), false),
            BlockPoint::End(region) => (Entity::Region(region), true),
        },
        _ => return None,
    })
}

/// What the patterns saw and did, without the values, in which the modes may rightly differ.
fn story(run: &Recording) -> Vec<impl PartialEq + use<>> {
    let attempts = run.attempts();
    let kept = || attempts.iter().filter(|it| it.2);
    let made = kept().flat_map(|it| &it.1.steps).flat_map(|step| &step.made);
    let numbers: FxHashMap<_, _> = made.copied().zip(0..).collect();
    let name = |entity| numbers.get(&entity).copied().ok_or(entity);
    let subject = |call: &Call| match *call {
        Call::Create { op, .. }
        | Call::Clone { op, .. }
        | Call::Modify { op }
        | Call::Move { op, .. }
        | Call::Replace { op, .. }
        | Call::Erase { op } => Some(name(Entity::Op(op))),
        Call::ReplaceUses { value, .. } => Some(name(Entity::Value(value))),
        Call::InlineBlock { block, .. }
        | Call::MoveBlock { block, .. }
        | Call::EraseBlock { block } => Some(name(Entity::Block(block))),
        _ => None,
    };
    let tell = |&(visit, attempt, _): &(&Visit, &Attempt, bool)| {
        let groups = attempt.operands.iter().flatten();
        let types: Vec<Vec<_>> =
            groups.map(|group| group.iter().map(|it| it.1).collect()).collect();
        let steps = attempt.steps.iter().map(|step| {
            let place = place(&step.call).map(|(entity, is_end)| (name(entity), is_end));
            (discriminant(&step.call), subject(&step.call), place, step.types.clone())
        });
        let steps: Vec<_> = steps.collect();
        (name(Entity::Op(visit.op)), attempt.rule, types, steps)
    };
    kept().map(tell).collect()
}

/// `set` in the other rollback mode, if its run converted the module and undid nothing.
pub(crate) fn in_other_mode(set: &PatternSet, run: &Recording) -> Option<PatternSet> {
    let undid = run.attempts().iter().any(|it| !it.2 && !it.1.steps.is_empty());
    let mut other = set.clone();
    other.config.rollback = !set.config.rollback;
    (!undid && run.outcome.is_ok() && set.config.mode != Mode::Analysis).then_some(other)
}

/// Where the patterns do the same with and without rollback, the results differ only in casts.
pub(super) fn check_other_mode(
    module: &Module,
    set: &PatternSet,
    run: &Recording,
    counters: &mut Counters,
) -> Verdict {
    let Some(other) = in_other_mode(set, run) else { return Ok(()) };
    let other_run = Recording::new(module, &other, Purpose::Judging);
    match judge(module, &other, &other_run, &mut Counters::default()) {
        Ok(Some(_)) if other_run.outcome.is_ok() && story(run) == story(&other_run) => {}
        Ok(_) | Err(NotPassed::Skipped(_)) => return Ok(()),
        Err(failure) => return Err(failure),
    }
    if !same_but_for_casts(&run.result, &other_run.result) {
        let message = "the results with and without rollback differ";
        let detail = diff(&text(&run.result), &text(&other_run.result));
        return Err(Failure::broken(FailureKind::DriverContract, message)
            .with_detail(detail)
            .into());
    }
    counters.add("oracle/rollback-modes", (!run.made.is_empty()).into());
    Ok(())
}
