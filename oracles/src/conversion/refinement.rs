//! Running a program before and after a conversion that should not change what it does.

use irsmith_interp::{Limits, Program, Refinement, Stop, refines};
use irsmith_ir::{Arith, Func, InsertPoint, Ir, Kind, Module, NewOp, Op, Scalar, Type, Value};
use irsmith_passes::PatternSet;

use super::skeleton::is_glue;
use super::text;
use crate::{Counters, Failure, FailureKind, Verdict};

const ENTRY: &str = "main";

/// Whether `set` promises to keep the meaning of `module`, and so its validity.
pub(super) fn is_promised(module: &Module, set: &PatternSet) -> bool {
    // The stock patterns do not follow a function that is passed as a value.
    let is_plain = |op| match module.kind(op) {
        Kind::Func(kind) => !matches!(kind, Func::Constant | Func::CallIndirect),
        kind => matches!(kind, Kind::Arith(_) | Kind::Index(_) | Kind::Cf(_) | Kind::Scf(_)),
    };
    set.preserves_meaning() && module.walk(module.root()).skip(1).all(is_plain)
}

pub(super) fn check(module: &Module, result: &Module, counters: &mut Counters) -> Verdict {
    let Ok(expected) = Program::new(module).run(ENTRY, &[], Limits::default()) else {
        return Ok(());
    };
    let mut lowered = result.clone();
    for op in result.walk(result.root()).filter(|&op| is_glue(result, op)) {
        if lower_glue(&mut lowered, op).is_none() {
            return Ok(());
        }
    }
    let limits = Limits::default().with_fuel(100 * Limits::default().fuel);
    let complaint = match Program::new(&lowered).run(ENTRY, &[], limits) {
        Ok(actual) => match refines(&expected, &actual) {
            Refinement::Violated(mismatch) => mismatch.to_string(),
            refinement => {
                counters.add("oracle/converted-meaning", (refinement == Refinement::Holds).into());
                return Ok(());
            }
        },
        Err(stop @ (Stop::Undefined { .. } | Stop::OutOfFuel)) => stop.to_string(),
        Err(_) => return Ok(()),
    };
    let failure =
        Failure::broken(FailureKind::WrongCode, "the conversion changed what the program does");
    Err(failure.with_detail(format!("{complaint}\n{}", text(result))).into())
}

/// Replaces glue between integers by ops that join the bits of its inputs and deal them out again.
fn lower_glue(ir: &mut Ir, glue: Op) -> Option<()> {
    let width = |ir: &Ir, value| match ir.type_of(value).scalar()? {
        Scalar::Int(width @ ..128) => Some(width),
        _ => None,
    };
    let emit = |ir: &mut Ir, new: NewOp, ty: Type| {
        let op = ir.build(InsertPoint::Before(glue), new.results([ty]));
        ir.results(op)[0]
    };
    let constant = |ir: &mut Ir, number: u32| {
        let value = ir.int_attr(Type::I128, number.into());
        emit(ir, NewOp::new(Arith::Constant).attribute("value", value), Type::I128)
    };
    let wide = |ir: &mut Ir, kind: Arith, operands: &[Value]| {
        emit(ir, NewOp::new(kind).operands(operands.iter().copied()), Type::I128)
    };

    let (mut bits, mut offset) = (constant(ir, 0), 0);
    for input in ir.operands(glue).to_vec() {
        let (part, shift) = (wide(ir, Arith::ExtUI, &[input]), constant(ir, offset));
        let part = wide(ir, Arith::ShLI, &[part, shift]);
        bits = wide(ir, Arith::OrI, &[bits, part]);
        offset += width(ir, input)?;
    }
    let (mut parts, mut offset) = (Vec::new(), 0);
    for result in ir.results(glue).to_vec() {
        let shift = constant(ir, offset);
        let part = wide(ir, Arith::ShRUI, &[bits, shift]);
        parts.push(emit(ir, NewOp::new(Arith::TruncI).operands([part]), ir.type_of(result)));
        offset += width(ir, result)?;
    }
    ir.replace_op(glue, &parts);
    Some(())
}
