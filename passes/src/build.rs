//! The ops that several passes make.

use irsmith_ir::{Arith, Block, Cf, Ir, NewOp, Type, Value};

pub(crate) fn branch(to: Block, operands: &[Value]) -> NewOp {
    NewOp::new(Cf::Branch).operands(operands.iter().copied()).successors([to])
}

pub(crate) fn branch_if(condition: Value, yes: (Block, &[Value]), no: (Block, &[Value])) -> NewOp {
    NewOp::new(Cf::CondBranch)
        .segment([condition])
        .segment(yes.1.iter().copied())
        .segment(no.1.iter().copied())
        .successors([yes.0, no.0])
}

pub(crate) fn integer(ir: &Ir, ty: Type, value: i128) -> NewOp {
    NewOp::new(Arith::Constant).attribute("value", ir.int_attr(ty, value)).results([ty])
}

/// `arith.addi`, `subi`, `muli` or `shli`, free to wrap.
pub(crate) fn wrapping(ir: &Ir, kind: Arith, left: Value, right: Value) -> NewOp {
    NewOp::new(kind).operands([left, right]).results([ir.type_of(left)])
}

/// Whether the scalar `left` is less than `right`.
pub(crate) fn less(ir: &Ir, unsigned: bool, left: Value, right: Value) -> NewOp {
    const SLT: i128 = 2;
    const ULT: i128 = 6;
    NewOp::new(Arith::CmpI)
        .operands([left, right])
        .attribute("predicate", ir.int_attr(Type::I64, if unsigned { ULT } else { SLT }))
        .results([Type::I1])
}
