//! The structured ops of `linalg`.

use super::prelude::*;
use crate::analysis::{implied_body, product_maps};
use crate::dialects::enums::{EnumAttr, LINALG_ITERATOR};
use crate::parser::foreign;
use crate::{Block, Context, InsertPoint, Kind, Linalg, NewOp};

pub(crate) static GENERIC: Hooks = Hooks::new(parse_generic, print_generic);
pub(crate) static NAMED: Hooks = Hooks::new(parse_named, print_named).only_if(has_implied_body);
pub(crate) static REARRANGE: Hooks =
    Hooks::new(parse_rearrange, print_rearrange).only_if(has_implied_body);
pub(crate) static WITH_PAYLOAD: Hooks = Hooks::new(parse_with_payload, print_with_payload);

/// `ins(...) outs(...)`. Returns the number of inputs.
fn parse_operands<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<usize> {
    let mut group = |keyword| {
        p.after(keyword, |p| p.enclosed("()", |p| p.typed_operands(draft)))?;
        draft.end_group();
        Parsed::Ok(draft.operands.len())
    };
    let inputs = group("ins")?;
    group("outs").map(|_| inputs)
}

fn print_operands(p: &mut Printer, op: View) {
    for (keyword, values) in [(" ins(", op.part(0)), (" outs(", op.part(1))] {
        if !values.is_empty() {
            emit!(p, keyword, values, " : ", TypesOf(values), ")");
        }
    }
}

/// The custom form writes iterator types as strings.
pub(super) fn parse_traits(p: &mut Parser, draft: &mut Draft, iterator: &EnumAttr) -> Parsed {
    let (cx, at) = (p.cx, p.position());
    let AttrKind::Dictionary(fields) = cx.attr_kind(p.attr()?) else {
        return fail(at, "expected a dictionary");
    };
    draft.attributes = fields.clone();
    if let Some(items) = draft.get("iterator_types").and_then(|attr| cx.as_array(attr)) {
        let case = |&item| cx.as_str(item).map_or(item, |word| cx.enum_attr(iterator.name, word));
        draft.set("iterator_types", cx.array_attr(items.iter().map(case)));
    }
    Ok(())
}

/// Writes the op's own attributes, and returns their names.
pub(super) fn print_traits<'a>(p: &mut Printer, op: View<'a>) -> Vec<&'a str> {
    let own: Vec<_> = op.entries().filter(|(name, _)| op.row().inherent(name).is_some()).collect();
    let words = op.items("iterator_types").iter().flat_map(|&item| op.ir.enum_cases(item));
    let words = op.array_attr(words.map(|word| op.string_attr(word)));
    p.text(" {");
    p.entries(
        own.iter().map(|&(name, attr)| (name, if name == "iterator_types" { words } else { attr })),
    );
    p.text("}");
    own.into_iter().map(|(name, _)| name).collect()
}

fn parse_generic<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    parse_traits(p, draft, &LINALG_ITERATOR)?;
    parse_operands(p, draft)?;
    p.after("attrs", |p| p.expect("=").and_then(|()| p.attributes(draft)))?;
    p.body(draft, Vec::new())?;
    draft.results.extend(p.arrow_types()?);
    Ok(())
}

fn print_generic(p: &mut Printer, op: View) {
    let written = print_traits(p, op);
    print_operands(p, op);
    if op.entries().any(|(name, _)| !op.row().is_inherent(name)) {
        p.text(" attrs =");
        p.attributes(op, &written);
    }
    p.region(op, 0, Implied::Nothing);
    p.arrow_types(op.results());
}

fn casts_unsigned(cx: &Context, cast: Option<Attr>) -> bool {
    cast.is_some_and(|cast| cx.enum_cases(cast).eq(["cast_unsigned"]))
}

/// Gives `draft` a body with no ops yet, and an argument for each operand.
fn empty_body(p: &mut Parser, draft: &mut Draft) -> (Block, Vec<Type>) {
    let scalar = |ty| if p.cx.is_vector(ty) { ty } else { p.cx.element_type(ty) };
    let types: Vec<_> = draft.operands.iter().map(|&value| scalar(p.ir.type_of(value))).collect();
    let region = p.ir.create_region();
    draft.regions.push(region);
    (p.ir.append_block(region, &types), types)
}

fn build_implied_body(p: &mut Parser, draft: &mut Draft) -> Parsed {
    let (block, types) = empty_body(p, draft);
    let Some(steps) =
        implied_body(p.cx, draft.kind, &types, casts_unsigned(p.cx, draft.get("cast")))
    else {
        return match types.iter().all(|ty| ty.scalar().is_some()) {
            true => fail(draft.at, "this op takes another number of operands"),
            false => foreign(draft.at, p.cx.kind_name(draft.kind)),
        };
    };
    let mut values = p.ir.arguments(block).to_vec();
    for step in steps {
        let new = NewOp::new(step.kind)
            .operands(step.operands.iter().map(|&value| values[value]))
            .results(types.last().copied().filter(|_| step.kind != Linalg::Yield))
            .location(draft.location.clone());
        let op = p.ir.build(InsertPoint::End(block), new);
        values.extend(p.ir.results(op));
    }
    Ok(())
}

fn has_implied_body(op: View) -> bool {
    let mut values = op.arguments(0).to_vec();
    let types = op.ir.types_of(&values);
    let steps = implied_body(op.ir, op.kind(), &types, casts_unsigned(op.ir, op.attr("cast")))
        .unwrap_or_default();
    let ops: Vec<_> =
        op.block(0).into_iter().flat_map(|block| op.ir.ops(block)).map(|it| op.at(it)).collect();
    let states_maps = op.row().is_inherent("indexing_maps") == op.attr("indexing_maps").is_some();
    states_maps
        && ops.len() == steps.len()
        && ops.into_iter().zip(steps).all(|(inner, step)| {
            let is_same = inner.kind() == step.kind
                && crate::verify::locally(inner).is_ok()
                && inner.operands().iter().eq(step.operands.iter().map(|&value| &values[value]))
                && inner.types(inner.results()).all(|ty| Some(&ty) == types.last())
                && inner.entries().next().is_none();
            values.extend(inner.results());
            is_same
        })
}

/// The `indexing_maps` that a product has unless it states others.
pub(crate) fn default_maps(cx: &Context, kind: Kind) -> Option<Attr> {
    let Kind::Linalg(kind @ (Linalg::Matmul | Linalg::BatchMatmul)) = kind else { return None };
    Some(cx.array_attr(product_maps(kind)?.into_iter().map(|map| cx.affine_map_attr(map))))
}

fn parse_named<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let maps = p.after("indexing_maps", |p| p.expect("=").and_then(|()| p.attr()))?;
    if p.sees("<") {
        p.enclosed("<>", |p| p.attributes(draft))?;
    }
    p.attributes(draft)?;
    parse_operands(p, draft)?;
    p.attributes(draft)?;
    draft.results.extend(p.arrow_types()?);
    if let Some(maps) =
        maps.or(draft.get("indexing_maps")).or_else(|| default_maps(p.cx, draft.kind))
    {
        draft.set("indexing_maps", maps);
    }
    build_implied_body(p, draft)
}

fn print_named(p: &mut Printer, op: View) {
    if let Some(maps) =
        op.attr("indexing_maps").filter(|&maps| Some(maps) != default_maps(op.ir, op.kind()))
    {
        emit!(p, " indexing_maps = ", maps);
    }
    p.attributes(op, &["indexing_maps"]);
    print_operands(p, op);
    p.arrow_types(op.results());
}

/// `ins(...) outs(...) dimensions = [...] {attributes}`, where each tensor output is a result.
fn parse_destination_style<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<usize> {
    p.attributes(draft)?;
    let inputs = parse_operands(p, draft)?;
    let outputs = draft.operands[inputs..].iter().map(|&value| p.ir.type_of(value));
    draft.results = outputs.filter(|&ty| p.cx.is_tensor(ty)).collect();
    if let Some(list) = draft.kind.row().and_then(|row| row.attributes.first()) {
        p.expect(list.name)?;
        p.expect("=")?;
        draft.set_array(list.name, Type::I64, p.list("[]", |p| p.integer())?);
    }
    p.attributes(draft).map(|()| inputs)
}

fn print_rearrange(p: &mut Printer, op: View) {
    print_operands(p, op);
    let list = op.row().attributes.first().map(|list| list.name);
    list.into_iter().for_each(|name| emit!(p, " ", name, " = [", op.array(name), "]"));
    p.attributes(op, list.as_slice());
}

fn parse_rearrange<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    parse_destination_style(p, draft)?;
    build_implied_body(p, draft)
}

/// What the one op of a short form such as `linalg.map { arith.addf }` is applied to.
fn payload_operands(kind: Kind, arguments: &[Value]) -> Vec<Value> {
    let Some((&init, inputs)) = arguments.split_last() else { return Vec::new() };
    (kind == Linalg::Reduce).then_some(init).into_iter().chain(inputs.iter().copied()).collect()
}

fn parse_with_payload<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    if p.eat("{") {
        return parse_short_form(p, draft);
    }
    parse_destination_style(p, draft)?;
    let arguments = p.list("()", |p| p.argument().and_then(|it| p.located(it)))?;
    p.body(draft, arguments)?;
    crate::parser::upgrade_map_body(p, draft);
    Ok(())
}

#[inline(never)]
fn parse_short_form<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let kind = p.cx.kind_named(p.identifier("an op")?);
    let mut payload = p.draft(kind, draft.at);
    p.attributes(&mut payload)?;
    p.expect("}")?;
    parse_destination_style(p, draft)?;
    let (block, types) = empty_body(p, draft);
    payload.operands.extend(payload_operands(draft.kind, p.ir.arguments(block)));
    payload.results.extend(types.last().copied());
    let op = p.create(&mut payload);
    p.ir.insert(op, InsertPoint::End(block));
    let yielded =
        NewOp::new(Linalg::Yield).operands(p.ir.results(op).to_vec()).location(payload.location);
    p.ir.build(InsertPoint::End(block), yielded);
    Ok(())
}

/// The one op of the body, if the short form can stand for it. Every release reads that form.
fn short_form(op: View<'_>) -> Option<View<'_>> {
    let (payload, last) = (op.at(op.ir.first_op(op.block(0)?)?), op.terminator(0)?);
    let fits = op.ir.next_op(payload.op) == Some(last.op)
        && payload.kind().traits().contains(crate::Traits::ELEMENTWISE)
        && crate::verify::locally(payload).is_ok()
        && payload.operands() == payload_operands(op.kind(), op.arguments(0))
        && payload.results().len() == 1
        && last.operands() == payload.results()
        && last.entries().next().is_none();
    fits.then_some(payload)
}

fn print_with_payload(p: &mut Printer, op: View) {
    if let Some(payload) = short_form(op) {
        emit!(p, " { ", op.ir.op_name(payload.op));
        p.attributes(payload, &[]);
        p.text(" }");
        return print_rearrange(p, op);
    }
    print_rearrange(p, op);
    p.text(" (");
    p.commas(op.arguments(0).iter().copied(), Printer::argument);
    p.text(")");
    p.region(op, 0, Implied::Arguments);
}
