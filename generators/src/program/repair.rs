//! Mends undefined behaviour that every call would run into, and leaves the rest in place:
//! a division by zero in a loop that never runs is how bugs in speculation are found.

use irsmith_interp::{Limits, Program, Stop};
use irsmith_ir::{Arith, Call, Datum, InsertPoint, Kind, Module, NewOp, Op, Scf, Vector};

use crate::restrictions::is_in_implied_body;

const ROUNDS: usize = 8;
const CALLS_TRIED: usize = 4;
const FUEL: u64 = 50_000;

/// Edits the module until one of the first calls is defined, and moves that call to the front.
pub(super) fn make_defined(module: &mut Module, calls: &mut [Call]) {
    for _ in 0..ROUNDS {
        let program = Program::new(module);
        let mut culprit = None;
        let mut defined = None;
        for (index, call) in calls.iter().enumerate().take(CALLS_TRIED) {
            match program.run(&call.entry, &call.arguments, Limits::default().with_fuel(FUEL)) {
                Ok(outcome) if outcome.doubtful.is_none() => {
                    let all_poison = outcome.results.iter().all(|result| *result == Datum::Poison);
                    if defined.is_none() || !all_poison {
                        defined = Some(index);
                    }
                    if !all_poison {
                        break;
                    }
                }
                Err(
                    Stop::Undefined { op, .. }
                    | Stop::Aborted { op, .. }
                    | Stop::Indeterminate { op, .. },
                ) => culprit = culprit.or(Some(op)),
                _ => {}
            }
        }
        drop(program);
        match (defined, culprit) {
            (Some(index), _) => return calls.swap(0, index),
            (None, Some(op)) if pin_an_operand(module, op) => {}
            _ => return,
        }
    }
}

/// Replaces the integer operand most likely at fault by a harmless constant: the divisor of a
/// division, else a condition, bound or index that may be poison.
fn pin_an_operand(module: &mut Module, op: Op) -> bool {
    if is_in_implied_body(module, op) {
        return false;
    }
    let operands = module.operands(op).to_vec();
    let is_arithmetic = module.regions(op).is_empty()
        && operands.len() == 2
        && module
            .results(op)
            .first()
            .is_some_and(|&result| module.type_of(result) == module.type_of(operands[1]));
    let pinned = |module: &Module, index: usize| {
        let ty = module.type_of(operands[index]);
        if module.element_type(ty).is_float() || module.is_memref(ty) {
            None
        } else if ty.scalar().is_some() {
            Some(module.int_attr(ty, if is_arithmetic { 3 } else { 0 }))
        } else {
            let is_static = module.shape(ty)?.iter().all(Option::is_some);
            (is_arithmetic && is_static).then(|| module.dense_attr(ty, [3]))
        }
    };
    let order: Vec<_> = if is_arithmetic { vec![1, 0] } else { (0..operands.len()).collect() };
    let choice = order.into_iter().find_map(|index| {
        let (attr, current) = (pinned(module, index)?, module.constant_value(operands[index]));
        (current.is_none() || (is_arithmetic && current != Some(attr))).then_some((index, attr))
    });
    let Some((index, attr)) = choice else { return false };
    let new = NewOp::new(Arith::Constant)
        .attribute("value", attr)
        .results([module.type_of(operands[index])]);
    // The ops in these tolerate no neighbours of another kind.
    let is_exclusive = |&parent: &Op| {
        matches!(module.kind(parent), Kind::Scf(Scf::InParallel) | Kind::Vector(Vector::Mask))
    };
    let anchor = module.parent_op(op).filter(is_exclusive);
    let constant = module.build(InsertPoint::Before(anchor.unwrap_or(op)), new);
    let value = module.results(constant)[0];
    module.set_operand(op, index, value);
    true
}
