//! Structured control flow that runs a region at most once.

use irsmith_ir::{Kind, MemRef, NewOp, Op, Scf, Type, Value};

use super::builder::{AffineRole, Builder, Form};
use super::features::{Quirk, Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Structured, 8, &[Scf::If], conditional);
    table.add(Theme::Structured, 3, &[Scf::IndexSwitch], switch);
    table.add(Theme::Structured, 2, &[Scf::ExecuteRegion], scope);
    table.add(Theme::Memory, 1, &[MemRef::AllocaScope], scope);
}

impl Builder<'_, '_> {
    /// Fills the regions of `op`, of which one runs. What the first leaves unused decides the
    /// results, so that nothing has to be made up to observe it.
    pub fn alternatives(&mut self, op: Op, terminator: Kind) {
        let mut forms: Option<Vec<Form>> = None;
        for index in 0..self.ir.regions(op).len() {
            let is_optional = index == 1 && self.ir.kind(op) != Scf::IndexSwitch;
            if is_optional && forms.as_ref().is_some_and(Vec::is_empty) && !self.u.chance(40) {
                continue;
            }
            self.region(op, index, &[], |this, _, mark| {
                this.frame.at.can_branch = this.ir.kind(op) == Scf::ExecuteRegion;
                this.some_statements();
                let forms = forms.get_or_insert_with(|| this.result_forms(mark));
                let values = this.outgoing(mark, forms);
                this.emit(NewOp::new(terminator).operands(values));
            });
        }
        for form in forms.unwrap_or_default() {
            let result = self.ir.add_result(op, form.ty);
            self.define(result, form.sizes);
        }
    }

    /// The forms in which to pass on what lies unused above `mark`.
    pub fn result_forms(&mut self, mark: usize) -> Vec<Form> {
        let has_memory = self.frame.visible[..mark]
            .iter()
            .chain(self.ir.arguments(self.frame.entry))
            .any(|&it| self.is_writable(it));
        let buffers = self.swarm.has(Theme::Memory) && self.quirk(Quirk::CarriedBuffers);
        if has_memory && self.u.chance(if buffers { 20 } else { 50 }) {
            return Vec::new();
        }
        let leftovers = self.leftovers(mark).into_iter();
        let mut values: Vec<Value> = leftovers
            .filter(|&value| (buffers || self.buffer(value).is_none()) && self.can_carry(value))
            .take(3)
            .collect();
        let is_empty = self.ir.first_op(self.frame.at.block).is_none();
        if self.u.chance(if is_empty { 90 } else { 25 }) {
            values.push(self.carried());
        }
        // A buffer that was only filled is no leftover, but may leave the region as any other does.
        let is_carriable = |&it: &Value| self.is_buffer(it) && self.can_carry(it);
        let own = self.frame.visible[mark..].iter().copied().rfind(is_carriable);
        values.extend(own.filter(|it| buffers && !values.contains(it) && self.u.chance(70)));
        self.forms(&values)
    }

    /// Distinct case values for a switch on `ty`.
    pub fn cases(&mut self, ty: Type, count: usize, negative: bool) -> Vec<i128> {
        let mut cases = Vec::new();
        for _ in 0..count {
            let bits = if self.u.chance(35) { self.number(ty) } else { self.u.below(5) as u128 };
            let case = self.ir.as_int(self.ir.number_attr(ty, bits)).unwrap_or(0);
            if !cases.contains(&case) && (negative || case >= 0) {
                cases.push(case);
            }
        }
        cases
    }
}

fn conditional(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let condition = b.condition();
    b.share_a_buffer();
    b.perhaps_twice(|b| {
        let op = b.emit(NewOp::new(kind).operands([condition]).regions(2));
        b.alternatives(op, Scf::Yield.into());
    })
}

fn switch(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let selector = if b.u.chance(30) {
        b.between(Type::INDEX, -1, 4, AffineRole::None)
    } else {
        b.scalar(Type::INDEX)
    };
    let count = b.u.one_of(&[1, 2, 3, 0]);
    let mut cases = b.cases(Type::INDEX, count, true);
    // MLIR's verifier keeps the cases in a hash set whose two reserved keys these are.
    cases.retain(|&case| case < i128::from(i64::MAX - 1));
    let attr = b.ir.dense_array_attr(Type::I64, cases.iter().map(|&case| case as i64));
    let op = b.emit(
        NewOp::new(kind).operands([selector]).attribute("cases", attr).regions(1 + cases.len()),
    );
    b.alternatives(op, Scf::Yield.into());
    Some(())
}

fn scope(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_nest()?;
    let op = b.emit(NewOp::new(kind).regions(1));
    b.alternatives(
        op,
        if kind == Scf::ExecuteRegion {
            Scf::Yield.into()
        } else {
            MemRef::AllocaScopeReturn.into()
        },
    );
    Some(())
}
