//! Elementwise arithmetic, comparisons and constants.

use irsmith_ir::{Arith, Cf, Index, Kind, Mapping, Math, NewOp, Traits, Type, Ub, Value};

use super::builder::{AffineRole, Builder, Facts, Form, static_shape};
use super::features::{Quirk, Table, Theme};
use crate::choices::Choices;
use crate::signature::Uniform;

pub(super) fn register(table: &mut Table) {
    for &(kind, signature) in Uniform::all() {
        let theme = match kind {
            Kind::Index(_) => Theme::Index,
            Kind::Math(_) => Theme::Math,
            _ if signature.accepts(Type::F32) => Theme::Floats,
            _ => Theme::Integers,
        };
        let is_common = matches!(
            kind,
            Kind::Arith(Arith::AddI | Arith::SubI | Arith::MulI | Arith::AddF | Arith::MulF)
        );
        table.add(theme, if is_common { 5 } else { 2 }, &[kind], uniform);
    }
    table.add(Theme::Integers, 6, &[Arith::CmpI], comparison);
    table.add(Theme::Floats, 4, &[Arith::CmpF], comparison);
    table.add(Theme::Index, 4, &[Index::Cmp], comparison);
    table.add(Theme::Integers, 6, &[Arith::Select], select);
    table.add(Theme::Integers, 2, &[Arith::AddUIExtended], add_with_carry);
    table.add(Theme::Integers, 1, &[Ub::Poison], poison);
    table.add(
        Theme::Index,
        2,
        &[Index::Constant, Index::BoolConstant, Index::SizeOf],
        index_constant,
    );
    table.add(
        Theme::Math,
        1,
        &[Math::IsNaN, Math::IsInf, Math::IsFinite, Math::IsNormal],
        classify,
    );
    table.add(Theme::Math, 2, &[Math::FPowI], integer_power);
    table.add(Theme::Branches, 1, &[Cf::Assert], assertion);
    table.add_named(Theme::Integers, 4, "repeated-op", Arith::Constant, repeat);
}

impl Builder<'_, '_> {
    /// A first operand for an elementwise op: a scalar, vector or tensor of an accepted element.
    pub fn elementwise_operand(
        &mut self,
        shaped: bool,
        accepts: impl Fn(Type) -> bool,
    ) -> Option<Value> {
        let shaped = shaped
            && !self.frame.at.scalars_only
            && (self.swarm.has(Theme::Vectors) || self.swarm.has(Theme::Tensors))
            && self.quirk(Quirk::ShapedArithmetic);
        let suitable = |this: &Self, value| {
            let (ty, element) = (this.ir.type_of(value), this.element(value));
            let is_plain = shaped && !this.ir.is_memref(ty) && this.can_create(&this.form(value));
            element.scalar().is_some() && accepts(element) && (ty == element || is_plain)
        };
        // In a loop, what does not depend on it can be hoisted.
        if self.frame.at.trips > 1 && self.u.chance(20) {
            let is_outer = |value| self.ir.defining_block(value) == Some(self.frame.entry);
            let outer = self.candidates(|value| suitable(self, value) && is_outer(value));
            if let Some(value) = self.u.any_of(&outer) {
                return Some(value);
            }
        }
        let is_constant = self.u.chance(60) && self.quirk(Quirk::ConstantOperands);
        let fresh =
            is_constant || self.u.chance(self.swarm.constant_odds / 4 + self.swarm.parameter_odds);
        if let Some(value) = self
            .existing(suitable)
            .filter(|&value| !fresh && (self.element(value) != Type::I1 || self.u.chance(50)))
        {
            return Some(value);
        }
        let palette =
            self.swarm.integers.iter().chain(&self.swarm.floats).copied().filter(|&ty| accepts(ty));
        let fallback = [Type::INDEX, Type::I32, Type::F32].into_iter().find(|&ty| accepts(ty));
        let element = self.u.any_of(&palette.collect::<Vec<_>>()).or(fallback)?;
        let mut form = Form::from(element);
        if shaped && self.swarm.has(Theme::Vectors) && self.u.chance(50) {
            form.sizes = self.vector_shape();
            form.ty = self.ir.vector_type(&static_shape(&form.sizes), element);
        }
        Some(match is_constant {
            // Ordinary constants meet the folders in any program.
            true if form.ty == element && self.u.chance(70) => self.boundary_constant(element),
            true => self.constant(&form),
            false if self.u.chance(60) => self.variable(&form),
            false => self.value(&form),
        })
    }

    /// The form of `value` with another element type.
    pub fn form_with(&self, value: Value, element: Type) -> Form {
        Form {
            ty: self.ir.with_element_type(self.ir.type_of(value), element),
            sizes: self.sizes(value),
        }
    }

    /// Compares `lhs` with something, by any predicate.
    pub fn compare(&mut self, lhs: Value) -> Value {
        let rhs = self.partner(lhs);
        self.compare_with(lhs, rhs)
    }

    pub fn compare_with(&mut self, lhs: Value, rhs: Value) -> Value {
        let predicate = self.u.between(0, if self.element(lhs).is_float() { 15 } else { 9 });
        self.compare_by(predicate, lhs, rhs)
    }

    pub fn compare_by(&mut self, predicate: i64, lhs: Value, rhs: Value) -> Value {
        let kind = if self.element(lhs).is_float() { Arith::CmpF } else { Arith::CmpI };
        let predicate = self.ir.int_attr(Type::I64, predicate.into());
        self.produce(
            NewOp::new(kind).operands([lhs, rhs]).attribute("predicate", predicate),
            self.form_with(lhs, Type::I1),
        )
    }

    pub fn with_flags(&mut self, new: NewOp, kind: Kind, element: Type) -> NewOp {
        match kind {
            Kind::Arith(Arith::AddI | Arith::SubI | Arith::MulI | Arith::ShLI)
                if self.u.chance(60) && self.quirk(Quirk::OverflowFlags) =>
            {
                self.with_overflow_flags(new)
            }
            Kind::Arith(Arith::DivSI | Arith::DivUI | Arith::ShRSI | Arith::ShRUI)
                if self.u.chance(50) && self.quirk(Quirk::ExactFlags) =>
            {
                new.attribute("isExact", self.ir.attr(irsmith_ir::AttrKind::Unit))
            }
            Kind::Arith(_) | Kind::Math(_)
                if element.is_float() && self.u.chance(60) && self.quirk(Quirk::FastMath) =>
            {
                let flags = self.u.one_of(&["fast", "nnan", "contract", "reassoc", "nsz"]);
                new.attribute("fastmath", self.ir.enum_attr("arith.fastmath", flags))
            }
            _ => new,
        }
    }

    pub fn with_overflow_flags(&mut self, new: NewOp) -> NewOp {
        let flags = self.u.one_of(&["nsw", "nuw", "nsw, nuw"]);
        new.attribute("overflowFlags", self.ir.enum_attr("arith.overflow", flags))
    }

    /// A shift amount that is seldom too large, since poison hides all that depends on it.
    fn shift_amount(&mut self, shifted: Value) -> Value {
        let ty = self.ir.type_of(shifted);
        let Some(width) = ty.scalar().map(|scalar| i64::from(scalar.width())) else {
            return self.partner(shifted);
        };
        match self.u.below(8) {
            0..=2 => self.between(ty, 0, width - 1, AffineRole::None),
            3..=5 => {
                let amount = self.u.one_of(&[1, 2, width - 1, 0, 3, width / 2]);
                self.integer(ty, amount.min(width - 1))
            }
            _ => self.partner(shifted),
        }
    }
}

pub(super) fn is_shift(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Arith(Arith::ShLI | Arith::ShRSI | Arith::ShRUI)
            | Kind::Index(Index::Shl | Index::ShrS | Index::ShrU)
    )
}

/// An op whose operands and results all have one type.
fn uniform(b: &mut Builder, kind: Kind) -> Option<()> {
    let signature = Uniform::of(kind)?;
    let first =
        b.elementwise_operand(!matches!(kind, Kind::Index(_)), |ty| signature.accepts(ty))?;
    let is_shift = is_shift(kind);
    let is_foldable = b.ir.constant_value(first).is_some() && b.quirk(Quirk::ConstantOperands);
    let mut operands = vec![first];
    for _ in 1..signature.operands {
        operands.push(match (is_shift, is_foldable) {
            (true, _) => b.shift_amount(first),
            (_, true) => b.constant(&b.form(first)),
            _ => b.partner(first),
        });
    }
    // A constant is as a rule on the right, where canonical form has it.
    let has_constant = operands.iter().skip(1).any(|&it| b.ir.constant_value(it).is_some());
    if !is_shift && b.u.chance(if has_constant { 15 } else { 40 }) {
        operands.reverse();
    }
    let forms = vec![b.form(first); signature.results];
    let new = b.with_flags(NewOp::new(kind).operands(operands), kind, b.element(first));
    let op = b.emit(new.results(super::builder::types(&forms)));
    b.define_results(op, &forms);
    Some(())
}

fn comparison(b: &mut Builder, kind: Kind) -> Option<()> {
    if kind != Index::Cmp {
        let lhs = b.elementwise_operand(true, |ty| ty.is_float() == (kind == Arith::CmpF))?;
        b.compare(lhs);
        return Some(());
    }
    let lhs = b.scalar(Type::INDEX);
    let rhs = b.partner(lhs);
    let predicate =
        b.u.one_of(&["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]);
    let predicate = b.ir.enum_attr("index", &format!("cmp_predicate {predicate}"));
    b.produce(NewOp::new(kind).operands([lhs, rhs]).attribute("pred", predicate), Type::I1);
    Some(())
}

fn select(b: &mut Builder, kind: Kind) -> Option<()> {
    let chosen = if b.u.chance(25) { b.carried() } else { b.elementwise_operand(true, |_| true)? };
    let form = b.form(chosen);
    let is_memref = b.ir.is_memref(form.ty);
    let other = if is_memref { b.variable(&form) } else { b.partner(chosen) };
    b.update_buffer(other, |buffer| buffer.escaped = true);
    let condition = match b.u.below(4) {
        0 if !is_memref => {
            let predicate = b.u.between(0, 9);
            b.compare_by(predicate, chosen, other)
        }
        1 if !is_memref => b.compare(chosen),
        _ => b.condition(),
    };
    let arms = if b.u.chance(40) { [other, chosen] } else { [chosen, other] };
    b.produce(NewOp::new(kind).operands([condition]).operands(arms), form);
    Some(())
}

fn add_with_carry(b: &mut Builder, kind: Kind) -> Option<()> {
    let lhs = b.elementwise_operand(true, |ty| !ty.is_float())?;
    let rhs = b.partner(lhs);
    let forms = [b.form(lhs), b.form_with(lhs, Type::I1)];
    let op = b.emit(NewOp::new(kind).operands([lhs, rhs]).results([forms[0].ty, forms[1].ty]));
    b.define_results(op, &forms);
    Some(())
}

/// Poison, as a rule behind a `select` so that it does not swallow every result.
fn poison(b: &mut Builder, kind: Kind) -> Option<()> {
    let ty = b.any_type();
    if b.u.chance(25) {
        b.produce(NewOp::new(kind), ty);
        return Some(());
    }
    let mut arms = [b.compute(NewOp::new(kind), ty), b.scalar(ty)];
    b.u.shuffle(&mut arms);
    let condition = b.condition();
    b.produce(NewOp::new(Arith::Select).operands([condition]).operands(arms), ty);
    Some(())
}

fn index_constant(b: &mut Builder, kind: Kind) -> Option<()> {
    let ty = if kind == Index::BoolConstant { Type::I1 } else { Type::INDEX };
    let mut new = NewOp::new(kind);
    if kind != Index::SizeOf {
        let bits = b.number(ty);
        new = new.attribute("value", b.ir.number_attr(ty, bits));
    }
    let value = b.compute(new, ty);
    b.define_with(value, Facts::default());
    Some(())
}

fn classify(b: &mut Builder, kind: Kind) -> Option<()> {
    let operand = b.elementwise_operand(true, Type::is_float)?;
    b.produce(NewOp::new(kind).operands([operand]), b.form_with(operand, Type::I1));
    Some(())
}

fn integer_power(b: &mut Builder, kind: Kind) -> Option<()> {
    let base = b.elementwise_operand(false, Type::is_float)?;
    let power = b.between(Type::I32, -3, 8, AffineRole::None);
    b.produce(NewOp::new(kind).operands([base, power]), b.form(base));
    Some(())
}

fn assertion(b: &mut Builder, kind: Kind) -> Option<()> {
    let holds = b.known_condition(true);
    b.emit(NewOp::new(kind).operands([holds]).attribute("msg", b.ir.string_attr("holds")));
    Some(())
}

/// An earlier op once more: as it was, with its operands turned round, or on its own result.
fn repeat(b: &mut Builder, _: Kind) -> Option<()> {
    let is_repeatable = |b: &Builder, value| {
        b.ir.defining_op(value).is_some_and(|op| {
            let harmless =
                !b.ir.traits(op).intersects(Traits::CONSTANT | Traits::CALL | Traits::WRITES);
            harmless
                && b.ir.regions(op).is_empty()
                && b.ir.results(op).len() == 1
                && b.buffer(value).is_none()
        })
    };
    let earlier = b.u.any_of(&b.candidates(|value| is_repeatable(b, value)))?;
    let op = b.ir.defining_op(earlier)?;
    let mut operands = b.ir.operands(op).to_vec();
    if operands.iter().any(|&operand| b.buffer(operand).is_some_and(|buffer| buffer.reserved)) {
        return None;
    }
    let is_uniform = Uniform::of(b.ir.kind(op)).is_some();
    match b.u.below(4) {
        1 if is_uniform => operands.reverse(),
        2 if is_uniform => operands[0] = earlier,
        _ => {}
    }
    let copy = b.ir.clone_op(op, &mut Mapping::default());
    b.ir.set_operands(copy, &operands);
    b.ir.insert(copy, irsmith_ir::InsertPoint::End(b.frame.at.block));
    b.define(b.ir.results(copy)[0], b.sizes(earlier));
    Some(())
}
