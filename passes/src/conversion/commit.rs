//! The end of a conversion: moving uses, clearing casts away, materializing, and freeing.

use irsmith_ir::{Entity, Fault, Op, Value};
use rustc_hash::FxHashSet;

use super::journal::Cast;
use super::{Builder, ConversionError, Misuse, Rewriter};

impl Rewriter<'_> {
    /// After an error, the journal can still undo everything.
    pub(super) fn commit(&mut self) -> Result<(), ConversionError> {
        let erased = self.journal.erased.clone();
        if Fault::PendingCastErased.is_on() {
            let unused = |&cast: &Op| self.results(cast).iter().all(|&r| self.uses(r).is_empty());
            let unused: Vec<_> = self.living_casts().into_iter().filter(unused).collect();
            unused.into_iter().for_each(|cast| self.journal.free(Entity::Op(cast)));
        }
        if self.config.rollback {
            erased.iter().for_each(|&entity| self.journal.retire(entity));
            self.apply_replacements();
        }
        while self.skip_round_trips() {}
        let casts = self.erase_unused_casts();
        erased.iter().try_for_each(|&entity| self.check_unused(entity, |_| false))?;
        if self.journal.replaced.keys().any(|old| !self.uses(old).is_empty()) {
            return Err(Misuse::Dead.into());
        }

        // Patterns may have moved the inputs of a cast, or replaced them by later values.
        for &cast in &casts {
            if !self.operands(cast).is_empty() {
                self.journal.move_op(cast, Some(self.after_definitions(self.operands(cast))));
            }
        }
        if self.config.materialize {
            casts.into_iter().try_for_each(|cast| self.materialize(cast))?;
        }
        for entity in std::mem::take(&mut self.journal.erased) {
            self.journal.free(entity);
        }
        Ok(())
    }

    fn apply_replacements(&mut self) {
        // A new cast uses only final values, so no replacement gains uses once it is applied.
        for old in self.journal.replaced.keys().collect::<Vec<_>>() {
            // A replacement may have been erased, so long as only unused casts would need it.
            if self.uses(old).is_empty() || self.check_usable(&[old], None).is_err() {
                continue;
            }
            let mut chain = self.chain(old);
            let latest = chain.pop().unwrap_or_default();
            // The pattern that changed the type is the one that knows how to change it back.
            let types = [self.type_of(old)];
            let last_alike = chain.iter().rfind(|link| self.have_types(link, &types));
            let converter = last_alike.and_then(|link| self.journal.replaced[link[0]].converter);
            self.redirect_uses(old, &latest, converter);
        }
    }

    fn living_casts(&self) -> Vec<Op> {
        self.journal.casts.keys().filter(|&cast| !self.is_erased(cast)).collect()
    }

    /// Takes the users of each cast that ends a round trip to where the trip began.
    fn skip_round_trips(&mut self) -> bool {
        let mut changed = false;
        for cast in self.living_casts().into_iter().rev() {
            let results = self.results(cast).to_vec();
            let types = self.types_of(&results);
            let start = std::iter::successors(self.cast_inputs(self.operands(cast)), |&inputs| {
                self.cast_inputs(inputs)
            })
            .find(|inputs| self.have_types(inputs, &types))
            .map(<[Value]>::to_vec);
            for (old, new) in results.into_iter().zip(start.unwrap_or_default()) {
                changed |= !self.uses(old).is_empty();
                self.journal.replace_uses(old, new);
            }
        }
        changed
    }

    /// Returns the casts that some other op needs, each after those that it needs itself.
    fn erase_unused_casts(&mut self) -> Vec<Op> {
        let casts = self.living_casts();
        let needed_directly = |&&cast: &&Op| {
            let mut uses = self.results(cast).iter().flat_map(|&result| self.uses(result));
            uses.any(|slot| !self.is_driver_cast(slot.op))
        };
        let mut pending: Vec<_> = casts.iter().rev().filter(needed_directly).copied().collect();
        let (mut needed, mut order) = (FxHashSet::default(), Vec::new());
        while let Some(&cast) = pending.last() {
            let mut inputs =
                self.operands(cast).iter().filter_map(|&input| self.defining_op(input));
            match inputs.find(|&input| self.is_driver_cast(input) && !needed.contains(&input)) {
                Some(input) if !Fault::LiveCastDropped.is_on() => pending.push(input),
                _ => order.extend(pending.pop().filter(|&cast| needed.insert(cast))),
            }
        }
        casts.into_iter().filter(|cast| !needed.contains(cast)).for_each(|cast| self.discard(cast));
        order
    }

    fn discard(&mut self, cast: Op) {
        self.journal.erase(Entity::Op(cast));
        self.journal.retire(Entity::Op(cast));
    }

    fn materialize(&mut self, cast: Op) -> Result<(), ConversionError> {
        let Cast { direction, converter, .. } = self.journal.casts[cast];
        let (inputs, results) = (self.operands(cast).to_vec(), self.results(cast).to_vec());
        let to = self.types_of(&results);
        for callback in converter.iter().flat_map(|converter| converter.materializers(direction)) {
            let checkpoint = self.journal.checkpoint();
            let mut builder = Builder { journal: &mut self.journal, cast };
            let Some(values) = callback(&mut builder, &inputs, &to) else {
                self.journal.roll_back(checkpoint);
                continue;
            };
            if !self.have_types(&values, &to) {
                return Err(Misuse::WrongMaterialization.into());
            }
            results.iter().zip(values).for_each(|(&old, new)| self.journal.replace_uses(old, new));
            self.discard(cast);
            return Ok(());
        }
        let (from, has_converter) = (self.types_of(&inputs), converter.is_some());
        Err(ConversionError::Materialization { direction, from, to, has_converter })
    }
}
