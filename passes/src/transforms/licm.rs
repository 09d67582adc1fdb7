//! `loop-invariant-code-motion`

use irsmith_ir::{Affine, AffineExpr, AffineOperator, Fault, InsertPoint, Ir, Kind, Op, Traits};

use crate::PassInfo;
use crate::flow::is_defined_inside;
use crate::fold::constant_int;
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "loop-invariant-code-motion",
    description: "Move out of loops what is the same on every trip and safe to run with none",
    options: &[],
    interests: &["scf.for", "scf.while", "affine.for", "arith.divsi"],
    run,
};

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    // Inner loops go first, so that an op can leave a whole nest.
    for looping in ir.post_order(root) {
        if looping == root || !ir.traits(looping).contains(Traits::LOOP) {
            continue;
        }
        let body: Vec<_> = ir.child_blocks(looping).flat_map(|block| ir.ops(block)).collect();
        for op in body {
            let varies = ir.operands(op).iter().any(|&it| is_defined_inside(ir, it, looping));
            if !varies && can_speculate(ir, op) {
                ir.insert(op, InsertPoint::Before(looping));
            }
        }
    }
    Ok(())
}

fn can_speculate(ir: &Ir, op: Op) -> bool {
    let traits = ir.traits(op);
    if traits.contains(Traits::TERMINATOR) || !ir.regions(op).is_empty() {
        return false;
    }
    // An elementwise op is undefined on tensors whose sizes turn out to differ.
    let has_open_shape = ir.operands(op).iter().any(|&operand| {
        ir.is_tensor(ir.type_of(operand)) && !ir.has_static_shape(ir.type_of(operand))
    });
    let is_arithmetic = traits.contains(Traits::NO_EFFECT | Traits::ELEMENTWISE);
    !has_open_shape
        && (traits.contains(Traits::PURE)
            || has_safe_divisors(ir, op)
            || is_arithmetic && Fault::DivisionHoisted.is_on())
}

/// Whether `op` is undefined only for some divisors, and has constants that are none of those.
fn has_safe_divisors(ir: &Ir, op: Op) -> bool {
    match ir.kind(op) {
        Kind::Arith(_) | Kind::Index(_) if ir.traits(op).contains(Traits::NO_EFFECT) => {
            let divisor = ir.operands(op).get(1).and_then(|&it| constant_int(ir, it));
            divisor.is_some_and(|it| !matches!(it.signed(), 0 | -1))
        }
        Kind::Affine(Affine::Apply | Affine::Min | Affine::Max) => {
            let map = ir.attribute(op, "map").and_then(|it| ir.as_affine_map(it));
            map.is_some_and(|map| map.results.iter().all(divides_safely))
        }
        _ => false,
    }
}

fn divides_safely(expr: &AffineExpr) -> bool {
    match expr {
        AffineExpr::Binary(AffineOperator::Add | AffineOperator::Mul, sides) => {
            sides.iter().all(divides_safely)
        }
        AffineExpr::Binary(_, sides) => {
            divides_safely(&sides[0]) && matches!(sides[1], AffineExpr::Constant(1..))
        }
        _ => true,
    }
}
