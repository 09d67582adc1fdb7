//! Modules, functions and calls.

use super::prelude::*;
use crate::{Async, Fault, Func};

pub(crate) fn module(op: View) -> Check {
    for (name, _) in op.entries() {
        ensure!(
            name.contains('.') || op.row().is_inherent(name),
            "needs a dialect's prefix on the attribute '{name}'"
        );
    }
    Ok(())
}

pub(crate) fn unrealized_cast(op: View) -> Check {
    ensure!(!op.results().is_empty(), "needs a result");
    Ok(())
}

/// `arg_attrs` or `res_attrs`: a dictionary for each of `count` values, all of whose fields belong
/// to a dialect.
fn value_attributes(op: View, name: &str, count: usize) -> Check {
    if op.attr(name).is_none() {
        return Ok(());
    }
    op.expect_count(&format!("entries in '{name}'"), op.items(name).len(), count)?;
    for &item in op.items(name).iter().filter(|_| !Fault::UncheckedFields.is_on()) {
        let AttrKind::Dictionary(fields) = op.attr_kind(item) else { continue };
        for field in fields.entries().iter().map(|&(field, _)| op.text(field)) {
            ensure!(field.contains('.'), "needs a dialect's prefix on '{field}' in '{name}'");
        }
    }
    Ok(())
}

pub(crate) fn function(op: View) -> Check {
    let (inputs, results) = op.ir.function_signature(op.op).unwrap_or_default();
    value_attributes(op, "arg_attrs", inputs.len())?;
    value_attributes(op, "res_attrs", results.len())?;
    match op.block(0) {
        Some(_) => op.expect_types("entry arguments", op.arguments(0), inputs.iter().copied()),
        None => Ok(()),
    }
}

/// The results that the function around `op` declares.
pub(super) fn declared_results(op: View<'_>) -> &[Type] {
    op.parent().and_then(|function| op.ir.function_signature(function.op)).unwrap_or_default().1
}

pub(crate) fn function_return(op: View) -> Check {
    op.expect_types("operands", op.operands(), declared_results(op).iter().copied())
}

fn matches_signature(
    op: View,
    arguments: &[Value],
    signature: Option<(&[Type], &[Type])>,
) -> Check {
    let (inputs, results) = signature.unwrap_or_default();
    op.expect_types("arguments", arguments, inputs.iter().copied())?;
    op.expect_types("results", op.results(), results.iter().copied())
}

pub(crate) fn call<'a>(op: View<'a>, verifier: &mut Verifier<'a>) -> Check {
    let kind = if op.kind() == Async::Call { Async::Func.into() } else { Func::Func.into() };
    let callee = verifier.symbols.referent(op, "callee", kind)?;
    matches_signature(op, op.operands(), op.ir.function_signature(callee.op))
}

pub(crate) fn call_indirect(op: View) -> Check {
    matches_signature(op, op.part(1), op.signature(op.operand_type(0)))
}

pub(crate) fn constant<'a>(op: View<'a>, verifier: &mut Verifier<'a>) -> Check {
    let function = verifier.symbols.referent(op, "value", Func::Func.into())?;
    function
        .attr("function_type")
        .and_then(|attr| op.as_type(attr))
        .map_or(Ok(()), |ty| op.expect_result(ty))
}
