//! Conversions between number types.

use irsmith_ir::{Arith, Index, Kind, NewOp, Scalar, Type, Value};

use super::builder::Builder;
use super::features::{Quirk, Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(
        Theme::Casts,
        4,
        &[Arith::ExtSI, Arith::ExtUI, Arith::TruncI, Arith::IndexCast, Arith::IndexCastUI],
        cast,
    );
    table.add(Theme::Casts, 2, &[Arith::Bitcast, Arith::ExtF, Arith::TruncF], cast);
    table.add(Theme::Casts, 1, &[Arith::SIToFP, Arith::UIToFP, Arith::FPToSI, Arith::FPToUI], cast);
    table.add(Theme::Index, 2, &[Index::CastS, Index::CastU], cast);
}

/// Whether `kind` converts `from` into `to`.
fn converts(kind: Kind, from: Type, to: Type) -> bool {
    use Scalar::{Float, Int};
    let (Some(from), Some(to)) = (from.scalar(), to.scalar()) else { return false };
    match (kind, from, to) {
        (Kind::Arith(Arith::ExtSI | Arith::ExtUI), Int(_), Int(_))
        | (Kind::Arith(Arith::ExtF), Float(_), Float(_)) => from.width() < to.width(),
        (Kind::Arith(Arith::TruncI), Int(_), Int(_))
        | (Kind::Arith(Arith::TruncF), Float(_), Float(_)) => from.width() > to.width(),
        (Kind::Arith(Arith::Bitcast), Int(_) | Float(_), Int(_) | Float(_)) => {
            from != to && from.width() == to.width()
        }
        (Kind::Arith(Arith::SIToFP | Arith::UIToFP), Int(_), Float(_))
        | (Kind::Arith(Arith::FPToSI | Arith::FPToUI), Float(_), Int(_)) => true,
        (
            Kind::Arith(Arith::IndexCast | Arith::IndexCastUI)
            | Kind::Index(Index::CastS | Index::CastU),
            _,
            _,
        ) => {
            matches!((from, to), (Int(_), Scalar::Index) | (Scalar::Index, Int(_)))
        }
        _ => false,
    }
}

fn cast(b: &mut Builder, kind: Kind) -> Option<()> {
    let palette: Vec<_> = b.swarm.integers.iter().chain(&b.swarm.floats).copied().collect();
    let mut usual = vec![
        Type::I8,
        Type::I16,
        Type::I32,
        Type::I64,
        Type::INDEX,
        Type::F32,
        Type::F64,
        Type::I1,
    ];
    if palette.iter().any(|ty| [Type::F16, Type::BF16].contains(ty)) {
        usual.extend([Type::F16, Type::BF16]);
    }
    let targets = |from, among: &[Type]| {
        among.iter().copied().filter(|&to| converts(kind, from, to)).collect::<Vec<_>>()
    };
    let operand = b.elementwise_operand(matches!(kind, Kind::Arith(_)), |from| {
        !targets(from, &usual).is_empty()
    })?;
    let from = b.element(operand);

    // Casting back to where a value came from is the chain that folders look for.
    let origin =
        b.ir.defining_op(operand)
            .and_then(|op| b.ir.operands(op).first())
            .map(|&value| b.element(value));
    let to = match b.u.below(4) {
        0 | 1 => b.u.any_of(&targets(from, &palette)),
        2 => origin.filter(|&to| converts(kind, from, to)),
        _ => None,
    };
    let to = to.or_else(|| b.u.any_of(&targets(from, &usual)))?;
    let mut new = NewOp::new(kind).operands([operand]);
    if kind == Arith::TruncI && b.u.chance(50) && b.quirk(Quirk::TruncationFlags) {
        new = b.with_overflow_flags(new);
    }
    b.produce(new, b.form_with(operand, to));
    Some(())
}

impl Builder<'_, '_> {
    /// Any scalar as any other, in a way that is always defined.
    pub fn convert(&mut self, value: Value, to: Type) -> Value {
        let from = self.ir.type_of(value);
        if from == to {
            return value;
        }
        let safe = [
            Arith::ExtSI,
            Arith::TruncI,
            Arith::IndexCast,
            Arith::ExtF,
            Arith::TruncF,
            Arith::SIToFP,
        ];
        if let Some(kind) = safe.into_iter().find(|&kind| converts(kind.into(), from, to)) {
            return self.compute(NewOp::new(kind).operands([value]), to);
        }
        let halfway = match (from.is_float(), to.is_float()) {
            (true, true) => self.convert(value, Type::F32),
            (false, _) => self.convert(value, Type::I64),
            // Any other way from a float is poison, or shows the payload of a NaN.
            (true, false) => {
                const ORDERED_LESS: i128 = 4;
                let (one, predicate) =
                    (self.integer(from, 1), self.ir.int_attr(Type::I64, ORDERED_LESS));
                self.compute(
                    NewOp::new(Arith::CmpF)
                        .operands([value, one])
                        .attribute("predicate", predicate),
                    Type::I1,
                )
            }
        };
        self.convert(halfway, to)
    }
}
