//! `arith.constant` and `arith.select`.

use super::prelude::*;

pub(crate) static CONSTANT: Hooks = Hooks::new(parse_constant, print_constant)
    .only_if(|op| op.attr("value").and_then(|it| op.attr_type(it)).is_some());
pub(crate) static SELECT: Hooks = Hooks::new(parse_select, print_select);

fn parse_constant<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    p.attributes(draft)?;
    let (at, value) = (p.position(), p.attr()?);
    let Some(ty) = p.cx.attr_type(value) else { return fail(at, "expected a value with a type") };
    draft.set("value", value);
    draft.results.push(ty);
    Ok(())
}

fn print_constant(p: &mut Printer, op: View) {
    p.attributes(op, &["value"]);
    op.attr("value").into_iter().for_each(|value| emit!(p, " ", value));
}

fn parse_select<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let operands = p.operands()?;
    p.attributes(draft)?;
    let first = p.colon_type()?;
    let (condition, ty) = p.after(",", |p| p.ty())?.map_or((Type::I1, first), |ty| (first, ty));
    draft.results.push(ty);
    p.add_typed(draft, &operands, &[condition, ty, ty])
}

fn print_select(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands());
    p.attributes(op, &[]);
    p.text(" : ");
    if op.operand_type(0) != Type::I1 {
        emit!(p, op.operand_type(0), ", ");
    }
    emit!(p, op.result_type());
}
