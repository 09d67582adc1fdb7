//! Complex numbers, which are made from floats and taken apart again.

use irsmith_ir::{Kind, NewOp, Scalar, Type, TypeKind, Value};

use super::builder::Builder;
use super::features::{Table, Theme};
use crate::choices::Choices;
use crate::numbers;

const CONSTANT: &str = "complex.constant";
const CREATE: &str = "complex.create";
const PARTS: [&str; 2] = ["complex.re", "complex.im"];

pub(super) fn register(table: &mut Table) {
    let mut add = |weight, ops: &[&'static str], emit| {
        table.add_by_name(Theme::Complex, weight, ops.iter().copied(), emit);
    };
    add(3, &[CONSTANT, CREATE], new_number);
    add(3, &PARTS, to_float);
    add(1, &["complex.abs", "complex.angle"], to_float);
    add(8, &["complex.add", "complex.sub", "complex.mul"], binary);
    add(2, &["complex.div"], binary);
    add(1, &["complex.pow", "complex.atan2"], binary);
    add(1, &["complex.powi"], integer_power);
    add(1, &["complex.eq", "complex.neq"], comparison);
    add(2, &["complex.bitcast"], bitcast);
    add(4, &["complex.neg", "complex.conj"], unary);
    add(1, &["complex.exp", "complex.expm1", "complex.log", "complex.log1p"], unary);
    add(1, &["complex.sqrt", "complex.rsqrt", "complex.sign"], unary);
    add(1, &["complex.sin", "complex.cos", "complex.tan", "complex.tanh"], unary);
}

impl Builder<'_, '_> {
    /// The type of the parts of `value`, if that is a complex number.
    fn part_type(&self, value: Value) -> Option<Type> {
        match *self.ir.type_kind(self.ir.type_of(value)) {
            TypeKind::Complex(part) => Some(part),
            _ => None,
        }
    }

    /// One part of `value`, if that is a complex number. A sum of both would lose a zero's sign.
    pub fn some_part(&mut self, value: Value) -> Option<Value> {
        let (part, name) = (self.part_type(value)?, self.u.one_of(&PARTS));
        let new = self.arithmetic(self.allowed_by_name(name)?, [value]);
        Some(self.compute(new, part))
    }

    fn arithmetic(&self, kind: Kind, operands: impl IntoIterator<Item = Value>) -> NewOp {
        let flags = self.ir.enum_attr("arith.fastmath", "none");
        NewOp::new(kind).operands(operands).attribute("fastmath", flags)
    }

    fn make_complex(&mut self, kind: Kind, part: Type) -> Value {
        let new = if self.ir.kind_name(kind) == CREATE {
            NewOp::new(kind).operands([(); 2].map(|()| self.scalar(part)))
        } else {
            // Identities are about real numbers, and most of them about 0 and 1.
            let parts = match self.u.below(4) {
                0 | 1 => [
                    numbers::integer(
                        part.scalar().unwrap_or(Scalar::Index),
                        self.u.one_of(&[0, 1, 0, -1]),
                    ),
                    0,
                ],
                2 => [self.number(part), 0],
                _ => [self.number(part), self.number(part)],
            };
            let parts = self.ir.array_attr(parts.map(|bits| self.ir.number_attr(part, bits)));
            NewOp::new(kind).attribute("value", parts)
        };
        self.compute(new, self.ir.ty(TypeKind::Complex(part)))
    }

    fn usual_part_type(&mut self) -> Type {
        if self.float_type() == Type::F64 { Type::F64 } else { Type::F32 }
    }

    /// A complex number, with parts of `part` if that is given.
    fn some_complex(&mut self, part: Option<Type>, constant_odds: usize) -> Option<Value> {
        let fits = |b: &Self, it| b.part_type(it).is_some_and(|ty| part.unwrap_or(ty) == ty);
        let is_constant = self.u.chance(constant_odds);
        if let Some(found) = self.existing(fits).filter(|_| !is_constant && !self.u.chance(20)) {
            return Some(found);
        }
        let kind = self.allowed_by_name(if is_constant { CONSTANT } else { CREATE })?;
        let part = part.unwrap_or_else(|| self.usual_part_type());
        Some(self.make_complex(kind, part))
    }

    /// Two numbers of one type. The second is often one that the first was computed from.
    fn complex_pair(&mut self) -> Option<[Value; 2]> {
        let first = self.some_complex(None, 10)?;
        let inputs = self.ir.defining_op(first).map_or(&[][..], |op| self.ir.operands(op));
        let related =
            self.u.any_of(inputs).filter(|&it| self.ir.type_of(it) == self.ir.type_of(first));
        let second = match related {
            Some(related) if self.u.chance(35) => related,
            _ => self.some_complex(self.part_type(first), 40)?,
        };
        Some(if self.u.chance(25) { [second, first] } else { [first, second] })
    }
}

fn new_number(b: &mut Builder, kind: Kind) -> Option<()> {
    let part = b.usual_part_type();
    let value = b.make_complex(kind, part);
    b.define(value, Vec::new());
    Some(())
}

fn to_float(b: &mut Builder, kind: Kind) -> Option<()> {
    let operand = b.some_complex(None, 10)?;
    b.produce(b.arithmetic(kind, [operand]), b.part_type(operand)?);
    Some(())
}

fn unary(b: &mut Builder, kind: Kind) -> Option<()> {
    let operand = b.some_complex(None, 10)?;
    b.produce(b.arithmetic(kind, [operand]), b.form(operand));
    Some(())
}

fn binary(b: &mut Builder, kind: Kind) -> Option<()> {
    let operands = b.complex_pair()?;
    b.produce(b.arithmetic(kind, operands), b.form(operands[0]));
    Some(())
}

fn integer_power(b: &mut Builder, kind: Kind) -> Option<()> {
    let (base, power) = (b.some_complex(None, 10)?, b.u.between(-2, 4));
    let new = NewOp::new(kind).operands([base, b.integer(Type::I32, power)]);
    b.produce(new, b.form(base));
    Some(())
}

fn comparison(b: &mut Builder, kind: Kind) -> Option<()> {
    let operands = b.complex_pair()?;
    b.produce(NewOp::new(kind).operands(operands), Type::I1);
    Some(())
}

/// From an integer and perhaps back, since a float that was computed may be any NaN.
fn bitcast(b: &mut Builder, kind: Kind) -> Option<()> {
    let (bits, ty) = (b.scalar(Type::I64), b.ir.ty(TypeKind::Complex(Type::F32)));
    let number = b.produce(NewOp::new(kind).operands([bits]), ty);
    if b.u.chance(40) {
        let back = b.u.one_of(&[Type::I64, Type::F64]);
        b.produce(NewOp::new(kind).operands([number]), back);
    }
    Some(())
}
