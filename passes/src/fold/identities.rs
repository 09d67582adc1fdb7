//! Algebraic identities: folds that need not know every operand.

use irsmith_ir::{Arith, Ir, Op, Type, Value};

use super::integer::{as_arith, compare};
use super::{Int, StandIn, constant, constant_int, float, splat};

/// What the only result of `op` equals.
pub(super) fn simplify(ir: &Ir, op: Op) -> Option<StandIn> {
    let kind = as_arith(ir.kind(op))?;
    let &[result] = ir.results(op) else { return None };
    let ty = ir.type_of(result);
    match *ir.operands(op) {
        [input] => inverse(ir, kind, input, ty).map(StandIn::Value),
        [left, right] => with_constant(ir, kind, left, right)
            .or_else(|| (left == right).then(|| with_itself(ir, op, kind, left, ty))?)
            .or_else(|| cancellation(ir, kind, left, right).map(StandIn::Value)),
        [condition, yes, no] if kind == Arith::Select => {
            let taken = if yes == no { 1 } else { splat(ir, condition)? };
            Some(StandIn::Value(if taken == 1 { yes } else { no }))
        }
        _ => None,
    }
}

/// The operands of the op that defines `value`, if it is of one of these kinds.
fn operands_of<'a>(ir: &'a Ir, value: Value, kinds: &[Arith]) -> Option<&'a [Value]> {
    let op = ir.defining_op(value)?;
    kinds.contains(&as_arith(ir.kind(op))?).then(|| ir.operands(op))
}

/// `x`, where this op undoes the one that made `input` from `x`.
fn inverse(ir: &Ir, kind: Arith, input: Value, ty: Type) -> Option<Value> {
    let undone: &[Arith] = match kind {
        Arith::Bitcast if ir.type_of(input) == ty => return Some(input),
        Arith::Bitcast => &[Arith::Bitcast],
        Arith::NegF => &[Arith::NegF],
        Arith::TruncI => &[Arith::ExtSI, Arith::ExtUI],
        _ => return None,
    };
    operands_of(ir, input, undone)?.first().copied().filter(|&x| ir.type_of(x) == ty)
}

fn with_constant(ir: &Ir, kind: Arith, left: Value, right: Value) -> Option<StandIn> {
    use Arith::*;
    let ty = ir.type_of(left);
    let Some(number) = constant_int(ir, right) else {
        return float::is_right_identity(kind, ir.element_type(ty), splat(ir, right)?)
            .then_some(StandIn::Value(left));
    };
    let kept = match (kind, number.bits) {
        (AddI | SubI | OrI | XOrI | ShLI | ShRSI | ShRUI | MaxUI, 0) => left,
        (MulI | DivSI | DivUI | CeilDivSI | CeilDivUI | FloorDivSI, 1) => left,
        (MulI | AndI | MinUI, 0) => right,
        (RemSI | RemUI, 1) => return constant(ir, ty, vec![0]),
        (AndI | MinUI, _) if number.is_all_ones() => left,
        (OrI | MaxUI, _) if number.is_all_ones() => right,
        _ => return None,
    };
    Some(StandIn::Value(kept))
}

fn with_itself(ir: &Ir, op: Op, kind: Arith, x: Value, ty: Type) -> Option<StandIn> {
    use Arith::*;
    match kind {
        AndI | OrI | MaxSI | MaxUI | MinSI | MinUI => Some(StandIn::Value(x)),
        SubI | XOrI => constant(ir, ty, vec![0]),
        CmpI => {
            let any = Int { bits: 0, width: 1 };
            constant(ir, ty, vec![compare(ir, op, any, any)?.into()])
        }
        _ => None,
    }
}

/// `(x - y) + y`, `(x + y) - y` and `(x ^ y) ^ y` are `x`, whichever way the operands commute.
fn cancellation(ir: &Ir, kind: Arith, left: Value, right: Value) -> Option<Value> {
    let without = |value, inner, y| match *operands_of(ir, value, &[inner])? {
        [x, other] if other == y => Some(x),
        [other, x] if other == y && inner != Arith::SubI => Some(x),
        _ => None,
    };
    let either_way = |inner| without(left, inner, right).or_else(|| without(right, inner, left));
    match kind {
        Arith::AddI => either_way(Arith::SubI),
        Arith::XOrI => either_way(Arith::XOrI),
        Arith::SubI => without(left, Arith::AddI, right),
        _ => None,
    }
}
