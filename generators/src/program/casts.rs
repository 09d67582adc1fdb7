//! Conversions between number types.

use irsmith_ir::{Arith, Index, Kind, NewOp, Scalar, Type, Value};

use super::builder::Builder;
use super::features::{Quirk, Table, Theme};
use crate::choices::Choices;

/// The conversions, by how common each is.
const CASTS: &[(u32, &[Arith])] = &[
    (4, &[Arith::ExtSI, Arith::ExtUI, Arith::TruncI, Arith::IndexCast, Arith::IndexCastUI]),
    (3, &[Arith::Bitcast]),
    (2, &[Arith::ExtF, Arith::TruncF]),
    (1, &[Arith::SIToFP, Arith::UIToFP, Arith::FPToSI, Arith::FPToUI]),
];
const INDEX_CASTS: &[Index] = &[Index::CastS, Index::CastU];
/// The types that are converted to when the program's own will not do.
const USUAL: &[Type] =
    &[Type::I8, Type::I16, Type::I32, Type::I64, Type::INDEX, Type::F32, Type::F64, Type::I1];

pub(super) fn register(table: &mut Table) {
    for &(weight, kinds) in CASTS {
        table.add(Theme::Casts, weight, kinds, cast);
    }
    table.add(Theme::Index, 2, INDEX_CASTS, cast);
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

/// One conversion or, as folders look for chains, a second on its result.
fn cast(b: &mut Builder, kind: Kind) -> Option<()> {
    let converted = cast_from(b, kind, None)?;
    if b.u.chance(50) {
        let from = b.element(converted);
        let mut kinds: Vec<Kind> = match kind {
            Kind::Index(_) => INDEX_CASTS.iter().map(|&next| next.into()).collect(),
            _ => CASTS.iter().flat_map(|&(_, kinds)| kinds).map(|&next| next.into()).collect(),
        };
        kinds.extend([kind; 6]);
        kinds.retain(|&next| b.allows(next) && USUAL.iter().any(|&to| converts(next, from, to)));
        let next = b.u.any_of(&kinds).unwrap_or(kind);
        cast_from(b, next, Some(converted));
    }
    Some(())
}

fn cast_from(b: &mut Builder, kind: Kind, operand: Option<Value>) -> Option<Value> {
    let palette: Vec<_> = b.swarm.integers.iter().chain(&b.swarm.floats).copied().collect();
    let mut usual = USUAL.to_vec();
    if b.quirk(Quirk::HalfFloats) {
        usual.extend([Type::F16, Type::BF16]);
    }
    let targets = |from, among: &[Type]| {
        among.iter().copied().filter(|&to| converts(kind, from, to)).collect::<Vec<_>>()
    };
    let accepts = |from| !targets(from, &usual).is_empty();
    // The program's own few types would leave most pairs of types untried.
    let stranger =
        b.u.any_of(&usual).filter(|&from| operand.is_none() && accepts(from) && b.u.chance(50));
    let operand = operand.or_else(|| Some(b.variable(&stranger?.into())));
    let operand =
        operand.or_else(|| b.elementwise_operand(matches!(kind, Kind::Arith(_)), accepts))?;
    let from = b.element(operand);

    // Casting back to where a value came from is the chain that folders look for.
    let origin =
        b.ir.defining_op(operand)
            .and_then(|op| b.ir.operands(op).first())
            .map(|&value| b.element(value));
    let to = match b.u.below(4) {
        0 => b.u.any_of(&targets(from, &palette)),
        1 => origin.filter(|&to| converts(kind, from, to)),
        _ => None,
    };
    let to = to.or_else(|| b.u.any_of(&targets(from, &[palette, usual].concat())))?;
    let mut new = NewOp::new(kind).operands([operand]);
    if kind == Arith::TruncI && b.u.chance(50) && b.quirk(Quirk::TruncationFlags) {
        new = b.with_overflow_flags(new);
    }
    Some(b.produce(new, b.form_with(operand, to)))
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
