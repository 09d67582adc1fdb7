//! Keeps parallel loops valid when their steps turn out to be constants.

use irsmith_ir::{Ir, Op, Scf};

use crate::emit::{Cursor, Emit};

/// An `scf.parallel` whose step is not positive is undefined if it runs, but invalid if the step is
/// a constant. A pass that may have made it one calls this, which puts 1 in its place.
pub(crate) fn mend_constant_steps(ir: &mut Ir, root: Op) {
    mend_steps_among(
        ir,
        ir.walk(root).skip(1).filter(|&op| ir.kind(op) == Scf::Parallel).collect(),
    );
}

/// The same, for a pass that knows where its `scf.parallel` ops are.
pub(crate) fn mend_steps_among(ir: &mut Ir, loops: Vec<Op>) {
    for op in loops {
        for at in ir.operand_group_range(op, 2) {
            let step = ir.constant_value(ir.operands(op)[at]).and_then(|attr| ir.as_int(attr));
            if step.is_some_and(|step| step <= 0) {
                let one = Cursor::before(ir, op).index(1);
                ir.set_operand(op, at, one);
            }
        }
    }
}
