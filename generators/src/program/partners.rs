//! Second operands that are related to the first. Peepholes match shapes, not single ops.

use irsmith_ir::{InsertPoint, Mapping, Op, Traits, Type, Value};

use super::builder::Builder;
use crate::choices::Choices;

impl Builder<'_, '_> {
    /// A value of the form of `first`, to go with it.
    pub fn partner(&mut self, first: Value) -> Value {
        let form = self.form(first);
        let related = match self.u.below(20) {
            0..=3 => return self.constant(&form),
            4 => Some(first),
            5..=8 => self.ancestor(first),
            9 => self.peer(first),
            10..=12 => self.sibling(first),
            13..=16 => self.controller(first),
            _ => None,
        };
        related.unwrap_or_else(|| self.value(&form))
    }

    /// The elementwise op that computes `value` and nothing else.
    fn computation(&self, value: Value) -> Option<Op> {
        self.ir.defining_op(value).filter(|&op| {
            let is_arithmetic = self.ir.traits(op).contains(Traits::ELEMENTWISE)
                || matches!(self.ir.kind(op), irsmith_ir::Kind::Index(_));
            is_arithmetic && self.ir.results(op).len() == 1 && !self.ir.operands(op).is_empty()
        })
    }

    /// Something that `value` was computed from, as in `(a + b) - b` and `a - a / b * b`. For the
    /// counter of a loop, that is one of its bounds.
    fn ancestor(&mut self, value: Value) -> Option<Value> {
        let inputs = |value| {
            let owner = || self.ir.block_owner(self.ir.defining_block(value)?);
            self.ir.defining_op(value).or_else(owner).map_or(&[][..], |op| self.ir.operands(op))
        };
        let parents = inputs(value).iter();
        let grandparents = parents.clone().flat_map(|&parent| inputs(parent));
        let form = self.form(value);
        let alike: Vec<_> = (parents.clone().chain(parents).chain(grandparents).copied())
            .filter(|&other| self.form(other) == form && self.buffer(other).is_none())
            .collect();
        self.u.any_of(&alike)
    }

    /// A value like `value` that decides whether this code runs: a bound of a loop around it, or a
    /// side of its condition. An op on it may be defined only for that reason.
    fn controller(&mut self, value: Value) -> Option<Value> {
        let around = self.ir.ancestors(self.ir.block_owner(self.frame.at.block)?);
        let operands = around.flat_map(|op| self.ir.operands(op)).copied();
        let compared = |it| self.computation(it).filter(|_| self.ir.type_of(it) == Type::I1);
        let sides = operands
            .flat_map(|it| compared(it).map_or(vec![it], |op| self.ir.operands(op).to_vec()));
        let is_usable = |&it: &Value| {
            self.form(it) == self.form(value)
                && self.buffer(it).is_none()
                && self.ir.constant_value(it).is_none()
        };
        self.u.any_of(&sides.filter(is_usable).collect::<Vec<_>>())
    }

    /// What `value` was paired with before, as in `a < b ? a : b`.
    fn peer(&mut self, value: Value) -> Option<Value> {
        let user = self.u.any_of(self.ir.uses(value))?.op;
        let peer = self.u.one_of(self.ir.operands(user));
        let is_in_scope = self.frame.visible.contains(&peer)
            || self.ir.arguments(self.frame.entry).contains(&peer);
        (is_in_scope && self.form(peer) == self.form(value)).then_some(peer)
    }

    /// The op behind `value` once more with one operand changed, as in `a * b + a * c`.
    fn sibling(&mut self, value: Value) -> Option<Value> {
        let op = self.computation(value)?;
        let mut operands = self.ir.operands(op).to_vec();
        let changed = self.u.below(operands.len());
        let (old, form) = (operands[changed], self.form(operands[changed]));
        // The sizes of an operand that never came into scope, such as a mask, are not on record.
        let is_sized = self.ir.rank(form.ty).unwrap_or(0) == form.sizes.len();
        (is_sized && self.can_create(&form)).then_some(())?;
        operands[changed] = match self.ir.constant_value(old) {
            Some(_) => self.constant(&form),
            None => (self
                .existing(|this, it| ![old, value].contains(&it) && this.form(it) == form))
            .or_else(|| self.parameter(&form, None))?,
        };
        let copy = self.ir.clone_op(op, &mut Mapping::default());
        self.ir.set_operands(copy, &operands);
        self.ir.insert(copy, InsertPoint::End(self.frame.at.block));
        let result = self.ir.results(copy)[0];
        self.define(result, self.sizes(value));
        Some(result)
    }
}
