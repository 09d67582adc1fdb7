//! Folding: what an op comes to without any new op but a constant.
//!
//! The arithmetic here is the folders' own. The interpreter and the JIT have theirs, so that a
//! mistake in one of the three shows as a disagreement.

mod float;
mod identities;
mod integer;

use irsmith_ir::{Arith, Attr, AttrKind, Index, Ir, Kind, NewOp, Op, Traits, Type, Value};
use smallvec::SmallVec;

pub(crate) use self::integer::Int;

/// What an op folds to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Folded {
    /// The same op, with these operands.
    InPlace(Vec<Value>),
    /// One stand-in for each result.
    Results(Vec<StandIn>),
}

/// What a result is known to equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StandIn {
    Value(Value),
    Constant(Attr),
}

/// The bits of each result, for one element.
type Lanes = SmallVec<[u128; 2]>;

/// Folds `op` if it can. Undefined behaviour and poison are left for run time.
pub(crate) fn fold(ir: &Ir, op: Op) -> Option<Folded> {
    if !matches!(ir.kind(op), Kind::Arith(_) | Kind::Index(_))
        || ir.traits(op).contains(Traits::CONSTANT)
    {
        return None;
    }
    // In a graph region an op can be its own operand.
    let own_result = |stand_in: &StandIn| matches!(*stand_in, StandIn::Value(value) if ir.defining_op(value) == Some(op));
    identities::simplify(ir, op)
        .filter(|stand_in| !own_result(stand_in))
        .map(|stand_in| vec![stand_in])
        .or_else(|| evaluate(ir, op))
        .map(Folded::Results)
        .or_else(|| constant_to_the_right(ir, op))
}

/// The op that makes the constant `attr`, in the dialect of the op that folded to it.
pub(crate) fn constant_op(ir: &Ir, folded: Op, attr: Attr, ty: Type) -> NewOp {
    let kind: Kind = match (ir.kind(folded), ty) {
        (Kind::Index(_), Type::INDEX) => Index::Constant.into(),
        (Kind::Index(_), Type::I1) => Index::BoolConstant.into(),
        _ => Arith::Constant.into(),
    };
    NewOp::new(kind).attribute("value", attr).results([ty]).location(ir.location(folded).clone())
}

/// The bits of each element of a constant, or of the one element that all share.
fn elements(ir: &Ir, value: Value) -> Option<&[u128]> {
    match ir.attr_kind(ir.constant_value(value)?) {
        AttrKind::Integer { bits, .. } | AttrKind::Float { bits, .. } => {
            Some(std::slice::from_ref(bits))
        }
        AttrKind::Dense { elements, .. } if !elements.is_empty() => Some(elements),
        _ => None,
    }
}

/// The bits of a scalar constant, or of every element of a splat.
fn splat(ir: &Ir, value: Value) -> Option<u128> {
    match elements(ir, value)? {
        &[bits] => Some(bits),
        _ => None,
    }
}

/// The value of an integer or `index` constant, or of every element of a splat.
pub(crate) fn constant_int(ir: &Ir, value: Value) -> Option<Int> {
    Int::of(ir.element_type(ir.type_of(value)), splat(ir, value)?)
}

fn constant(ir: &Ir, ty: Type, elements: Vec<u128>) -> Option<StandIn> {
    if ty.scalar().is_some() {
        return Some(StandIn::Constant(ir.number_attr(ty, elements[0])));
    }
    let has_elements = ir.shape(ty)?.iter().all(|dim| dim.is_some_and(|size| size > 0));
    has_elements.then(|| StandIn::Constant(ir.dense_attr(ty, elements)))
}

/// Runs an op whose operands are all constants, element by element.
fn evaluate(ir: &Ir, op: Op) -> Option<Vec<StandIn>> {
    let operands: Vec<_> =
        ir.operands(op).iter().map(|&operand| elements(ir, operand)).collect::<Option<_>>()?;
    let element_type = |value: &Value| ir.element_type(ir.type_of(*value));
    let to = element_type(ir.results(op).first()?);
    let from = ir.operands(op).first().map_or(to, element_type);
    let lanes: Vec<Lanes> = (0..operands.iter().map(|bits| bits.len()).max().unwrap_or(1))
        .map(|lane| {
            let inputs: Lanes = operands.iter().map(|bits| bits[lane % bits.len()]).collect();
            evaluate_element(ir, op, &inputs, from, to)
        })
        .collect::<Option<_>>()?;
    (ir.results(op).iter().enumerate())
        .map(|(at, &result)| {
            constant(ir, ir.type_of(result), lanes.iter().map(|lane| lane[at]).collect())
        })
        .collect()
}

fn evaluate_element(ir: &Ir, op: Op, inputs: &[u128], from: Type, to: Type) -> Option<Lanes> {
    to.scalar()?;
    let bits = match (ir.kind(op), inputs) {
        (Kind::Index(Index::SizeOf), []) => ir.bit_width(Type::INDEX)?.into(),
        (Kind::Arith(Arith::Bitcast), &[bits]) => bits,
        (Kind::Arith(Arith::Select), &[condition, yes, no]) => [no, yes][condition as usize & 1],
        _ if from.is_float() || to.is_float() => float::evaluate(ir, op, inputs, from, to)?,
        _ => return integer::evaluate(ir, op, inputs, from),
    };
    Some(Lanes::from_slice(&[bits]))
}

fn constant_to_the_right(ir: &Ir, op: Op) -> Option<Folded> {
    let &[left, right] = ir.operands(op) else { return None };
    let swaps = ir.traits(op).contains(Traits::COMMUTATIVE)
        && ir.constant_value(left).is_some()
        && ir.constant_value(right).is_none();
    swaps.then(|| Folded::InPlace(vec![right, left]))
}
