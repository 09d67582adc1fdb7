//! What stands for a value: chains of replacements, and the casts that bridge their types.

use irsmith_ir::{
    Builtin, Definition, Entity, Fault, InsertPoint, Location, NewOp, Op, Type, Value,
};

use super::journal::{Cast, Replacement};
use super::legalize::visiting_order;
use super::{Direction, Event, Misuse, RewriteError, Rewriter, TypeConverter};

impl<'r> Rewriter<'r> {
    /// What stands for `value` now, as [`Operands`](super::Operands) would have it.
    pub fn remapped(&mut self, value: Value) -> Result<Vec<Value>, RewriteError> {
        self.check_usable(&[value], None)?;
        let mut chain = self.chain(value);
        let Some(converter) = self.converter else { return Ok(chain.pop().unwrap_or_default()) };
        let types = converter.convert(self, self.type_of(value)).ok_or(RewriteError::NoMatch)?;
        if types.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(fitting) = chain.iter().rposition(|link| self.have_types(link, &types)) {
            return Ok(chain.swap_remove(fitting));
        }
        let latest = chain.pop().unwrap_or_default();
        Ok(self.cast(&latest, &types, Direction::Target, Some(converter)))
    }

    pub(super) fn have_types(&self, values: &[Value], types: &[Type]) -> bool {
        values.iter().map(|&value| self.type_of(value)).eq(types.iter().copied())
    }

    /// `value`, what stands for it, what stands for that, and so on. No link is empty.
    pub(super) fn chain(&self, value: Value) -> Vec<Vec<Value>> {
        let links = std::iter::successors(Some(vec![value]), |link| {
            let next: Vec<_> =
                link.iter().flat_map(|value| self.successor(value)).copied().collect();
            if next != *link {
                return Some(next);
            }
            self.cast_inputs(link).filter(|_| !self.config.rollback).map(<[_]>::to_vec)
        });
        links.take(if Fault::StaleReplacementChain.is_on() { 2 } else { usize::MAX }).collect()
    }

    /// Without rollback, uses have moved already, and only a cast leads to the replacement.
    fn successor<'a>(&'a self, value: &'a Value) -> &'a [Value] {
        let alone = std::slice::from_ref(value);
        if self.config.rollback {
            self.journal.replaced.get(*value).map_or(alone, |replacement| &replacement.values)
        } else {
            self.cast_inputs(alone).unwrap_or(alone)
        }
    }

    /// The inputs of the driver's cast that gives exactly `values`, if it has any.
    pub(super) fn cast_inputs(&self, values: &[Value]) -> Option<&[Value]> {
        let op = self.defining_op(*values.first()?)?;
        (self.is_driver_cast(op) && self.results(op) == values && !self.operands(op).is_empty())
            .then(|| self.operands(op))
    }

    /// Checks that `values` lead to live definitions, and not by way of `replacing`.
    pub(super) fn check_usable(
        &self,
        values: &[Value],
        replacing: Option<Value>,
    ) -> Result<(), Misuse> {
        let mut pending = values.to_vec();
        while let Some(value) = pending.pop() {
            if Some(value) == replacing {
                return Err(Misuse::ReplacedByItself);
            }
            match self.journal.replaced.get(value) {
                Some(replacement) if self.config.rollback => pending.extend(&replacement.values),
                None if !self.journal.is_dead(self.owner(value)) => {
                    let cast = self.defining_op(value).filter(|&op| self.is_driver_cast(op));
                    pending.extend(cast.map_or(&[][..], |cast| self.operands(cast)));
                }
                _ => return Err(Misuse::Dead),
            }
        }
        Ok(())
    }

    pub(super) fn owner(&self, value: Value) -> Entity {
        match self.definition(value) {
            Definition::Result(op, _) => Entity::Op(op),
            Definition::Argument(block, _) => Entity::Block(block),
        }
    }

    /// Makes `values` stand for `old`. If there are none, a cast from nothing at `point` does.
    pub(super) fn replace_value(
        &mut self,
        old: Value,
        values: &[Value],
        point: InsertPoint,
    ) -> Result<(), Misuse> {
        if self.is_replaced(old) {
            return Err(Misuse::ReplacedTwice);
        }
        self.check_usable(values, Some(old))?;
        let converter = self.converter;
        let values = if values.is_empty() {
            let cast = Cast { direction: Direction::Source, converter, shared: false };
            let results = self.build_cast(point, &[], &[self.type_of(old)], cast);
            self.notify(Event::Dropped { value: old, cast: results[0] });
            results
        } else {
            values.to_vec()
        };
        if !self.config.rollback {
            self.redirect_uses(old, &values, converter);
        }
        self.journal.note_replacement(old, Replacement { values, converter });
        Ok(())
    }

    /// Moves the uses of `old` to `values`, through a cast unless they are one value of its type.
    pub(super) fn redirect_uses(
        &mut self,
        old: Value,
        values: &[Value],
        converter: Option<&'r TypeConverter>,
    ) {
        if self.uses(old).is_empty() {
            return;
        }
        let types = [self.type_of(old)];
        let new = if self.have_types(values, &types) && !Fault::IdentityCast.is_on() {
            values[0]
        } else {
            self.cast(values, &types, Direction::Source, converter)[0]
        };
        self.journal.replace_uses(old, new);
    }

    /// `inputs` as `types`. With rollback, one cast serves all who ask.
    fn cast(
        &mut self,
        inputs: &[Value],
        types: &[Type],
        direction: Direction,
        converter: Option<&'r TypeConverter>,
    ) -> Vec<Value> {
        let serves = |op: &Op| {
            self.journal.casts.get(*op).is_some_and(|cast| cast.shared)
                && !self.is_erased(*op)
                && self.operands(*op) == inputs
                && self.have_types(self.results(*op), types)
        };
        match self.uses(inputs[0]).iter().map(|slot| slot.op).find(serves) {
            Some(op) => self.results(op).to_vec(),
            None => {
                let cast = Cast { direction, converter, shared: self.config.rollback };
                self.build_cast(self.after_definitions(inputs), inputs, types, cast)
            }
        }
    }

    fn build_cast(
        &mut self,
        point: InsertPoint,
        inputs: &[Value],
        types: &[Type],
        cast: Cast<'r>,
    ) -> Vec<Value> {
        let location = match point {
            InsertPoint::After(op) => self.location(op).clone(),
            _ => Location::Unknown,
        };
        let new = NewOp::new(Builtin::UnrealizedConversionCast)
            .operands(inputs.iter().copied())
            .results(types.iter().copied())
            .location(location);
        let op = self.journal.build(point, new);
        self.journal.note_cast(op, cast);
        self.results(op).to_vec()
    }

    /// The first point at which all of `values` are defined. There must be at least one.
    pub(super) fn after_definitions(&self, values: &[Value]) -> InsertPoint {
        let later = |a: Value, b: Value| if self.is_defined_before(a, b) { b } else { a };
        self.after_definition(values[1..].iter().copied().fold(values[0], later))
    }

    pub(super) fn after_definition(&self, value: Value) -> InsertPoint {
        match self.definition(value) {
            Definition::Result(op, _) => InsertPoint::After(op),
            Definition::Argument(block, _) => InsertPoint::Start(block),
        }
    }

    /// Orders two values that are both visible at some point.
    fn is_defined_before(&self, a: Value, b: Value) -> bool {
        if self.defining_block(a) == self.defining_block(b) {
            let (a, b) = (self.defining_op(a), self.defining_op(b));
            return b.is_some_and(|b| a.is_none_or(|a| self.comes_before(a, b)));
        }
        // A depth-first order has every block after those that dominate it.
        let rank = |value| {
            let block = self.defining_block(value)?;
            let order = visiting_order(self, self.parent_region(block)?);
            let depth = self.ancestors(self.block_owner(block)?).count();
            Some((depth, order.iter().position(|&other| other == block)))
        };
        rank(a) < rank(b)
    }
}
