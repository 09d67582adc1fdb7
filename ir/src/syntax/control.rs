//! Control flow: `cf.switch`, the ops of `scf`, and `async.execute`.

use super::prelude::*;
use crate::TypeKind;

pub(crate) static SWITCH: Hooks = Hooks::new(parse_switch, print_switch).only_if(switch_fits);
pub(crate) static EXECUTE_REGION: Hooks = Hooks::new(parse_execute_region, print_execute_region);
pub(crate) static FOR: Hooks = Hooks::new(parse_for, print_for);
pub(crate) static FORALL: Hooks = Hooks::new(parse_forall, print_forall);
pub(crate) static IF: Hooks = Hooks::new(parse_if, print_if);
pub(crate) static INDEX_SWITCH: Hooks = Hooks::new(parse_index_switch, print_index_switch);
pub(crate) static PARALLEL: Hooks = Hooks::new(parse_parallel, print_parallel);
pub(crate) static WHILE: Hooks = Hooks::new(parse_while, print_while);
pub(crate) static EXECUTE: Hooks = Hooks::new(parse_execute, print_execute);

const FORALL_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// Reads `: ^block(%a : type)`, and returns the number of operands.
fn parse_destination<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<i64> {
    let before = draft.operands.len();
    p.expect(":")?;
    draft.successors.push(p.successor()?);
    if p.sees("(") {
        p.enclosed("()", |p| p.typed_operands(draft))?;
    }
    Ok((draft.operands.len() - before) as i64)
}

fn parse_switch<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (flag, ty) = (p.operand()?, p.colon_type()?);
    p.add_group(draft, &[flag], ty)?;
    [",", "[", "default"].into_iter().try_for_each(|token| p.expect(token))?;
    parse_destination(p, draft)?;
    draft.end_group();
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while p.eat(",") {
        values.push(p.wrapping_integer()? as u128);
        sizes.push(parse_destination(p, draft)?);
    }
    draft.end_group();
    if !values.is_empty() {
        draft.set(
            "case_values",
            p.cx.dense_attr(p.cx.vector_type(&[Some(values.len() as i64)], ty), values),
        );
    }
    draft.set_array("case_operand_segments", Type::I32, sizes);
    p.expect("]")?;
    p.attributes(draft)
}

/// MLIR reads each case as a 64-bit integer, and stores them all as a vector. It does not read
/// `%0#1` among the default's operands.
fn switch_fits(op: View) -> bool {
    let is_numbered =
        |&value| op.ir.defining_op(value).is_some_and(|it| op.ir.results(it).len() > 1);
    !op.ir.successor_operands(op.op, 0).iter().any(is_numbered)
        && op.attr("case_values").is_none_or(|values| match op.attr_kind(values) {
            AttrKind::Dense { ty, elements } => {
                let is_narrow = op.bit_width(op.element_type(*ty)) <= Some(64);
                op.is_vector(*ty)
                    && op.rank(*ty) == Some(1)
                    && (is_narrow || elements.iter().all(|&bits| bits >> 63 == 0))
            }
            _ => false,
        })
}

fn print_switch(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands()[0], " : ", op.operand_type(0), ", [");
    let values = op.elements("case_values");
    for (index, (block, operands)) in op.ir.edges(op.op).enumerate() {
        p.text(if index == 0 { "" } else { "," });
        p.newline();
        match index.checked_sub(1) {
            None => p.text("  default"),
            Some(case) => emit!(p, "  ", values[case]),
        }
        emit!(p, ": ", block);
        if !operands.is_empty() {
            emit!(p, "(", operands, " : ", TypesOf(operands), ")");
        }
    }
    p.newline();
    p.text("]");
    p.attributes(op, &["case_values", "case_operand_segments"]);
}

fn parse_execute_region<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    draft.results.extend(p.arrow_types()?);
    draft.set_flag("no_inline", p.eat("no_inline"));
    p.body(draft, Vec::new())?;
    p.attributes(draft)
}

fn print_execute_region(p: &mut Printer, op: View) {
    let is_scf = op.kind() == crate::Scf::ExecuteRegion;
    if is_scf {
        p.arrow_types(op.results())
    } else {
        p.result_list(op)
    }
    p.text(if is_scf && op.attr("no_inline").is_some() { " no_inline" } else { "" });
    p.region(op, 0, Implied::ArgumentsAndTerminator);
    p.attributes(op, if is_scf { &["no_inline"] } else { &[] });
}

#[inline(never)]
fn parse_for_header<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<Vec<Argument<'a>>> {
    draft.set_flag("unsignedCmp", p.eat("unsigned"));
    let variable = p.value_name()?;
    let mut bound = |token| p.expect(token).and_then(|()| p.operand());
    let bounds = [bound("=")?, bound("to")?, bound("step")?];
    let mut arguments = Vec::new();
    p.carried("iter_args", draft, &mut arguments)?;
    let ty = p.after(":", |p| p.ty())?.unwrap_or(Type::INDEX);
    arguments.insert(0, Argument::new(variable, ty));
    p.add(draft, &bounds, ty)?;
    draft.operands.rotate_right(bounds.len());
    Ok(arguments)
}

fn parse_for<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = parse_for_header(p, draft)?;
    p.body(draft, arguments)?;
    p.attributes(draft)
}

fn print_for(p: &mut Printer, op: View) {
    let bounds = op.operands();
    p.text(if op.attr("unsignedCmp").is_some() { " unsigned " } else { " " });
    emit!(p, op.arguments(0)[0], " = ", bounds[0], " to ", bounds[1], " step ", bounds[2]);
    p.carried("iter_args", op, op.part(3));
    if op.operand_type(0) != Type::INDEX {
        emit!(p, " : ", op.operand_type(0));
    }
    p.region(op, 0, Implied::ArgumentsAndTerminator);
    p.attributes(op, &["unsignedCmp"]);
}

#[inline(never)]
fn parse_forall_header<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<Vec<Argument<'a>>> {
    let mut arguments = p.induction_variables()?;
    let all = |value| (Vec::new(), vec![value; arguments.len()]);
    let bounds = if p.eat("in") {
        [all(0), p.mixed("()")?, all(1)]
    } else {
        let mut list = |token| p.expect(token).and_then(|()| p.mixed("()"));
        [list("=")?, list("to")?, list("step")?]
    };
    for (name, (operands, list)) in FORALL_BOUNDS.into_iter().zip(bounds) {
        p.add_group(draft, &operands, Type::INDEX)?;
        draft.set_array(name, Type::I64, list);
    }
    p.carried("shared_outs", draft, &mut arguments)?;
    Ok(arguments)
}

fn parse_forall<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = parse_forall_header(p, draft)?;
    p.body(draft, arguments)?;
    p.attributes(draft)
}

fn print_forall(p: &mut Printer, op: View) {
    let [lower, upper, step] = FORALL_BOUNDS.map(|name| op.array(name));
    emit!(p, " (", &op.arguments(0)[..upper.len()], ")");
    let is_normal = lower.iter().all(|&it| it == 0) && step.iter().all(|&it| it == 1);
    let lists: &[_] =
        if is_normal { &[(" in ", 1)] } else { &[(" = ", 0), (" to ", 1), (" step ", 2)] };
    for &(keyword, group) in lists {
        p.text(keyword);
        p.mixed("()", op.part(group), op.array(FORALL_BOUNDS[group]));
    }
    p.carried("shared_outs", op, op.part(3));
    p.region(op, 0, Implied::ArgumentsAndTerminator);
    p.attributes(op, &FORALL_BOUNDS);
}

fn parse_if<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let condition = p.operand()?;
    p.add(draft, &[condition], Type::I1)?;
    p.then_else(draft)
}

fn print_if(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands());
    p.then_else(op, &[]);
}

fn parse_index_switch<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let flag = p.operand()?;
    p.add(draft, &[flag], Type::INDEX)?;
    p.attributes(draft)?;
    draft.results.extend(p.after("->", |p| p.types())?.unwrap_or_default());
    let mut cases = Vec::new();
    while p.eat("case") {
        cases.push(p.integer()?);
        p.body(draft, Vec::new())?;
    }
    draft.set_array("cases", Type::I64, cases);
    p.expect("default")?;
    p.body(draft, Vec::new())?;
    draft.regions.rotate_right(1);
    Ok(())
}

fn print_index_switch(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands());
    p.attributes(op, &["cases"]);
    if !op.results().is_empty() {
        emit!(p, " -> ", TypesOf(op.results()));
    }
    for (index, &case) in op.array("cases").iter().enumerate() {
        p.newline();
        emit!(p, "case ", case);
        // MLIR supplies the terminator of the default region only.
        p.region(op, index + 1, Implied::Arguments);
    }
    p.newline();
    p.text("default");
    p.region(op, 0, Implied::ArgumentsAndTerminator);
}

fn parse_parallel<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = p.induction_variables()?;
    for token in ["=", "to", "step"] {
        p.expect(token)?;
        let bounds = p.operands_in("()")?;
        p.add_group(draft, &bounds, Type::INDEX)?;
    }
    let initial = p.after("init", |p| p.operands_in("()"))?.unwrap_or_default();
    let types = p.arrow_types()?;
    p.add_typed(draft, &initial, &types)?;
    draft.end_group();
    draft.results.extend(types);
    p.body(draft, arguments)?;
    p.attributes(draft)
}

fn print_parallel(p: &mut Printer, op: View) {
    emit!(
        p,
        " (",
        op.arguments(0),
        ") = (",
        op.part(0),
        ") to (",
        op.part(1),
        ") step (",
        op.part(2),
        ")"
    );
    if !op.part(3).is_empty() {
        emit!(p, " init (", op.part(3), ")");
    }
    p.arrow_types(op.results());
    p.region(op, 0, Implied::ArgumentsAndTerminator);
    p.attributes(op, &[]);
}

fn parse_while<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (names, initial) = if p.sees("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    p.signature(draft, &initial)?;
    let arguments = names.into_iter().zip(&draft.operands);
    let arguments =
        arguments.map(|(name, &value)| Argument::new(name, p.ir.type_of(value))).collect();
    p.body(draft, arguments)?;
    p.expect("do")?;
    p.body(draft, Vec::new())?;
    p.keyword_attributes(draft)
}

fn print_while(p: &mut Printer, op: View) {
    if !op.operands().is_empty() {
        p.text(" ");
        p.assignments(op.arguments(0), op.operands());
    }
    p.text(" : ");
    p.signature(op.operands(), op.results());
    p.region(op, 0, Implied::Arguments);
    p.text(" do");
    p.region(op, 1, Implied::Nothing);
    p.keyword_attributes(op, &[]);
}

#[inline(never)]
fn parse_execute_header<'a>(
    p: &mut Parser<'a>,
    draft: &mut Draft<'a>,
) -> Parsed<Vec<Argument<'a>>> {
    let token = p.cx.ty(TypeKind::AsyncToken);
    let dependencies = if p.sees("[") { p.operands_in("[]")? } else { Vec::new() };
    p.add_group(draft, &dependencies, token)?;
    let unwrapped = |p: &mut Parser<'a>| {
        let operand = p.operand()?;
        p.expect("as")?;
        let (name, ty) = (p.value_name()?, p.colon_type()?);
        p.add(draft, &[operand], ty)?;
        Ok(Argument::new(name, p.cx.payload_type(ty).unwrap_or(ty)))
    };
    let arguments = if p.sees("(") { p.list("()", unwrapped)? } else { Vec::new() };
    draft.end_group();
    draft.results.push(token);
    draft.results.extend(p.arrow_types()?);
    p.keyword_attributes(draft).map(|()| arguments)
}

fn parse_execute<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = parse_execute_header(p, draft)?;
    p.body(draft, arguments)
}

fn print_execute(p: &mut Printer, op: View) {
    if !op.part(0).is_empty() {
        emit!(p, " [", op.part(0), "]");
    }
    if !op.part(1).is_empty() {
        p.text(" (");
        p.commas(op.part(1).iter().zip(op.arguments(0)), |p, (&operand, &argument)| {
            emit!(p, operand, " as ", argument, ": ", op.ty(operand));
        });
        p.text(")");
    }
    p.arrow_types(&op.results()[1..]);
    p.keyword_attributes(op, &[]);
    p.region(op, 0, Implied::Arguments);
}
