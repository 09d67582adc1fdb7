//! The `arith` and `index` dialects, and how a scalar op is spread over vectors and tensors.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{Arith, AttrKind, Index, Type};

use super::emit::At;
use super::float::kind_of;
use super::integer::PREDICATES;
use super::{Emitted, Translator};
use crate::repr::{INDEX, Repr};
use crate::runtime::numbers;

/// By the number that `memref.atomic_rmw` and `affine.parallel` give them. `None` is assignment.
pub(super) const ATOMIC_KINDS: [Option<Arith>; 16] = [
    Some(Arith::AddF),
    Some(Arith::AddI),
    Some(Arith::AndI),
    None,
    Some(Arith::MaximumF),
    Some(Arith::MaxNumF),
    Some(Arith::MaxSI),
    Some(Arith::MaxUI),
    Some(Arith::MinimumF),
    Some(Arith::MinNumF),
    Some(Arith::MinSI),
    Some(Arith::MinUI),
    Some(Arith::MulF),
    Some(Arith::MulI),
    Some(Arith::OrI),
    Some(Arith::XOrI),
];

impl Translator<'_, '_> {
    /// Applies `scalar` to the operands, or to each of their elements.
    pub(super) fn elementwise(
        &mut self,
        scalar: impl FnOnce(&mut Self, &[Value]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let (ir, operands, results) = (self.ir, self.operands()?, self.result_types());
        let is_shaped = |ty: Type| ir.element_type(ty) != ty;
        if !is_shaped(*results.first()?) {
            return scalar(self, &operands);
        }
        let types = ir.types_of(ir.operands(self.op));
        let first = *operands.first()?;
        let mut outputs = Vec::new();
        for &ty in &results {
            let bytes = Repr::of_elements(ir, ty).filter(|&it| it != Repr::Handle)?.bytes();
            outputs.push(self.helper(&[first], move |runtime, words| {
                let like = runtime.array(words.word());
                runtime.build(bytes, like.shape(), &[])
            }));
        }
        let count = match ir.element_count(results[0]) {
            Some(count) => self.index(count),
            None => self.helper(&[first], |runtime, words| Ok(runtime.array(words.word()).count())),
        };
        self.count_up(count, &[], |this, position, _| {
            let at = At::Position(position);
            let inputs = operands.iter().zip(&types).map(|(&operand, &ty)| {
                if is_shaped(ty) { this.load(operand, ty, at) } else { Some(operand) }
            });
            let inputs: Vec<_> = inputs.collect::<Emitted<_>>()?;
            for (value, (&output, &ty)) in
                scalar(this, &inputs)?.into_iter().zip(outputs.iter().zip(&results))
            {
                this.store(output, ty, at, value)?;
            }
            Some(Vec::new())
        })?;
        Some(outputs)
    }

    /// Any op of `arith` with two operands and one result, all held as `repr`.
    pub(super) fn binary(&mut self, kind: Arith, repr: Repr, a: Value, b: Value) -> Emitted<Value> {
        match repr {
            Repr::Int(_) => self.integer_binary(kind, repr, a, b),
            Repr::Float(_) => self.float_binary(kind, repr, a, b),
            Repr::Handle => None,
        }
    }

    /// The value that `kind` leaves any other alone with.
    pub(super) fn neutral(&mut self, kind: Arith, repr: Repr) -> Value {
        let float = |value| kind_of(repr).map_or(0, |kind| numbers::narrow(kind, value));
        let bits = match kind {
            Arith::MulI => 1,
            Arith::AndI | Arith::MinUI => repr.mask(),
            Arith::MinSI => repr.mask() >> 1,
            Arith::MaxSI => !(repr.mask() >> 1),
            Arith::MulF => float(1.0),
            Arith::MinimumF => float(f64::INFINITY),
            Arith::MaximumF => float(f64::NEG_INFINITY),
            Arith::MinNumF | Arith::MaxNumF => float(f64::NAN),
            _ => 0,
        };
        self.constant(repr, bits)
    }

    fn constant_op(&mut self) -> Emitted<Vec<Value>> {
        let (value, repr) = (self.attribute("value")?, self.output()?);
        let AttrKind::Dense { ty, elements } = self.ir.attr_kind(value) else {
            return Some(vec![self.constant(repr, self.ir.as_bits(value)?)]);
        };
        let (shape, elements) = (self.shape(*ty)?, elements.clone());
        self.by_helper(move |runtime, _| runtime.build(repr.bytes(), &shape, &elements))
    }

    pub(super) fn arith(&mut self, kind: Arith) -> Emitted<Vec<Value>> {
        match kind {
            Arith::Constant => self.constant_op(),
            Arith::Select if self.operand_type(0)? == Type::I1 => {
                self.scalar_arith(kind, &self.operands()?)
            }
            _ => self.elementwise(|this, inputs| this.scalar_arith(kind, inputs)),
        }
    }

    fn scalar_arith(&mut self, kind: Arith, inputs: &[Value]) -> Emitted<Vec<Value>> {
        let (from, to) = (self.input(0)?, self.output());
        let (a, b) = (*inputs.first()?, inputs.get(1).copied());
        let value = match kind {
            Arith::AddI
            | Arith::SubI
            | Arith::MulI
            | Arith::AndI
            | Arith::OrI
            | Arith::XOrI
            | Arith::ShLI
            | Arith::ShRSI
            | Arith::ShRUI
            | Arith::MinSI
            | Arith::MinUI
            | Arith::MaxSI
            | Arith::MaxUI
            | Arith::DivSI
            | Arith::DivUI
            | Arith::RemSI
            | Arith::RemUI
            | Arith::CeilDivSI
            | Arith::CeilDivUI
            | Arith::FloorDivSI
            | Arith::AddF
            | Arith::SubF
            | Arith::MulF
            | Arith::DivF
            | Arith::RemF
            | Arith::MinimumF
            | Arith::MaximumF
            | Arith::MinNumF
            | Arith::MaxNumF => self.binary(kind, from, a, b?)?,
            Arith::AddUIExtended => {
                let sum = self.binary(Arith::AddI, from, a, b?)?;
                return Some(vec![sum, self.ins().icmp(IntCC::UnsignedLessThan, sum, b?)]);
            }
            Arith::MulSIExtended | Arith::MulUIExtended => {
                let high = self.multiply_high(kind == Arith::MulSIExtended, from, a, b?);
                return Some(vec![self.binary(Arith::MulI, from, a, b?)?, high]);
            }
            Arith::CmpI => {
                self.compare(PREDICATES.get(self.integer("predicate")? as usize)?.1, from, a, b?)
            }
            Arith::CmpF => self.compare_floats(self.integer("predicate")?, from, a, b?)?,
            Arith::Select => self.ins().select(a, b?, *inputs.get(2)?),
            Arith::ExtSI | Arith::IndexCast => self.resize(true, from, to?, a),
            Arith::ExtUI | Arith::IndexCastUI | Arith::TruncI => self.resize(false, from, to?, a),
            Arith::NegF => self.negate_float(from, a)?,
            Arith::ExtF | Arith::TruncF => self.truncate_float(from, to?, a)?,
            Arith::SIToFP | Arith::UIToFP => {
                self.integer_to_float(kind == Arith::SIToFP, from, to?, a)?
            }
            Arith::FPToSI | Arith::FPToUI => {
                self.float_to_integer(kind == Arith::FPToSI, from, to?, a)?
            }
            Arith::Bitcast => self.reinterpret(a, to?.clif()),
            Arith::Constant | Arith::ScalingExtF | Arith::ScalingTruncF => return None,
        };
        Some(vec![value])
    }

    pub(super) fn index_op(&mut self, kind: Index) -> Emitted<Vec<Value>> {
        self.arith(match kind {
            Index::Constant | Index::BoolConstant => Arith::Constant,
            Index::SizeOf => return Some(vec![self.index(64)]),
            Index::Cmp => {
                let name = self.keyword("pred")?;
                let &(_, condition) = PREDICATES.iter().find(|(known, _)| *known == name)?;
                return Some(vec![self.compare(
                    condition,
                    INDEX,
                    self.operand(0)?,
                    self.operand(1)?,
                )]);
            }
            Index::Add => Arith::AddI,
            Index::Sub => Arith::SubI,
            Index::Mul => Arith::MulI,
            Index::And => Arith::AndI,
            Index::Or => Arith::OrI,
            Index::XOr => Arith::XOrI,
            Index::Shl => Arith::ShLI,
            Index::ShrS => Arith::ShRSI,
            Index::ShrU => Arith::ShRUI,
            Index::MinS => Arith::MinSI,
            Index::MinU => Arith::MinUI,
            Index::MaxS => Arith::MaxSI,
            Index::MaxU => Arith::MaxUI,
            Index::DivS => Arith::DivSI,
            Index::DivU => Arith::DivUI,
            Index::RemS => Arith::RemSI,
            Index::RemU => Arith::RemUI,
            Index::CeilDivS => Arith::CeilDivSI,
            Index::CeilDivU => Arith::CeilDivUI,
            Index::FloorDivS => Arith::FloorDivSI,
            Index::CastS => Arith::IndexCast,
            Index::CastU => Arith::IndexCastUI,
        })
    }
}
