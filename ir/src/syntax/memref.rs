//! The ops of `memref` and `bufferization` that a format cannot describe.

use super::func::{parse_symbol_name, print_symbol_name};
use super::prelude::*;
use crate::verify::memref::dma_buffers;
use crate::{Bufferization, Context, TypeKind};

pub(crate) static DMA_START: Hooks = Hooks::new(parse_dma_start, print_dma_start);
pub(crate) static GLOBAL: Hooks = Hooks::new(parse_global, print_global);
pub(crate) static PREFETCH: Hooks = Hooks::new(parse_prefetch, print_prefetch);
pub(crate) static TRANSPOSE: Hooks = Hooks::new(parse_transpose, print_transpose);
pub(crate) static DEALLOC: Hooks = Hooks::new(parse_dealloc, print_dealloc);
pub(crate) static BOUNDARY: Hooks = Hooks::new(parse_boundary, print_boundary);

pub(super) const PREFETCH_HINTS: [&str; 3] = ["isWrite", "localityHint", "isDataCache"];

fn tensor_for(cx: &Context, memref: Type) -> Type {
    let shape = cx.shape(memref).map(Into::into);
    cx.ty(TypeKind::Tensor { shape, element: cx.element_type(memref), encoding: None })
}

fn parse_dma_start<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let items =
        p.separated(|p| Ok((p.operand()?, p.sees("[").then(|| p.operands_in("[]")).transpose()?)))?;
    p.attributes(draft)?;
    for (position, (operand, indices)) in items.into_iter().enumerate() {
        let ty = match indices {
            Some(_) => p.expect(if position == 0 { ":" } else { "," }).and_then(|()| p.ty())?,
            None => Type::INDEX,
        };
        p.add(draft, &[operand], ty)?;
        p.add(draft, &indices.unwrap_or_default(), Type::INDEX)?;
    }
    Ok(())
}

fn print_dma_start(p: &mut Printer, op: View) {
    let Some(buffers) = dma_buffers(op) else { return };
    let [source, target, tag] = buffers.clone().map(|range| &op.operands()[range]);
    emit!(p, " ", source[0], "[", &source[1..], "], ", target[0], "[", &target[1..], "], ");
    emit!(p, op.operands()[buffers[1].end], ", ", tag[0], "[", &tag[1..], "]");
    op.operands()[buffers[2].end..].iter().for_each(|&stride| emit!(p, ", ", stride));
    p.attributes(op, &[]);
    emit!(p, " : ", TypesOf(&[source[0], target[0], tag[0]]));
}

fn parse_global<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    if p.sees("\"") {
        draft.set("sym_visibility", p.attr()?);
    }
    draft.set_flag("constant", p.eat("constant"));
    parse_symbol_name(p, draft)?;
    let ty = p.colon_type()?;
    draft.set("type", p.cx.type_attr(ty));
    if p.eat("=") {
        let tensor = tensor_for(p.cx, ty);
        let value =
            if p.eat("uninitialized") { p.cx.attr(AttrKind::Unit) } else { p.elements_of(tensor)? };
        draft.set("initial_value", value);
    }
    p.attributes(draft)
}

fn print_global(p: &mut Printer, op: View) {
    op.attr("sym_visibility").into_iter().for_each(|visibility| emit!(p, " ", visibility));
    p.text(if op.attr("constant").is_some() { " constant" } else { "" });
    print_symbol_name(p, op);
    op.attr("type").into_iter().for_each(|ty| emit!(p, " : ", ty));
    if let Some(value) = op.attr("initial_value") {
        p.text(" = ");
        match op.attr_kind(value) {
            AttrKind::Unit => p.text("uninitialized"),
            AttrKind::Dialect { .. } => p.attr(value),
            _ => p.untyped_attr(value),
        }
    }
    p.attributes(op, &["sym_visibility", "constant", "sym_name", "type", "initial_value"]);
}

/// `, read, locality<3>, data`
pub(super) fn parse_prefetch_hints(p: &mut Parser, draft: &mut Draft) -> Parsed {
    p.expect(",")?;
    draft.set("isWrite", p.cx.int_attr(Type::I1, p.case(&["read", "write"])? as i128));
    p.expect(",")?;
    p.expect("locality")?;
    draft.set("localityHint", p.enclosed("<>", |p| p.number_attr(Some(Type::I32)))?);
    p.expect(",")?;
    draft.set("isDataCache", p.cx.int_attr(Type::I1, p.case(&["instr", "data"])? as i128));
    Ok(())
}

pub(super) fn print_prefetch_hints(p: &mut Printer, op: View) {
    let access = if op.int("isWrite") == 0 { "read" } else { "write" };
    let cache = if op.int("isDataCache") == 0 { "instr" } else { "data" };
    emit!(p, ", ", access, ", locality<", op.int("localityHint"), ">, ", cache);
}

fn parse_prefetch<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (memref, indices) = (p.operand()?, p.operands_in("[]")?);
    parse_prefetch_hints(p, draft)?;
    p.attributes(draft)?;
    let ty = p.colon_type()?;
    p.add(draft, &[memref], ty)?;
    p.add(draft, &indices, Type::INDEX)
}

fn print_prefetch(p: &mut Printer, op: View) {
    emit!(p, " ", op.part(0), "[", op.part(1), "]");
    print_prefetch_hints(p, op);
    p.attributes(op, &PREFETCH_HINTS);
    emit!(p, " : ", op.operand_type(0));
}

fn parse_transpose<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let source = p.operand()?;
    draft.set("permutation", p.cx.affine_map_attr(p.affine_map()?));
    p.attributes(draft)?;
    let ty = p.colon_type()?;
    p.expect("to")?;
    draft.results.push(p.ty()?);
    p.add(draft, &[source], ty)
}

fn print_transpose(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands(), " ");
    p.affine_map(op.map("permutation"));
    p.attributes(op, &["permutation"]);
    emit!(p, " : ", op.operand_type(0), " to ", op.result_type());
}

fn parse_dealloc<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let mut conditions = Vec::new();
    if p.sees("(") {
        p.enclosed("()", |p| p.typed_operands(draft))?;
        p.expect("if")?;
        conditions = p.operands_in("()")?;
    }
    draft.end_group();
    p.add_group(draft, &conditions, Type::I1)?;
    let before = draft.operands.len();
    p.after("retain", |p| p.enclosed("()", |p| p.typed_operands(draft)))?;
    draft.end_group();
    draft.results.resize(draft.operands.len() - before, Type::I1);
    p.attributes(draft)
}

fn print_dealloc(p: &mut Printer, op: View) {
    if !op.part(0).is_empty() {
        emit!(p, " (", op.part(0), " : ", TypesOf(op.part(0)), ") if (", op.part(1), ")");
    }
    if !op.part(2).is_empty() {
        emit!(p, " retain (", op.part(2), " : ", TypesOf(op.part(2)), ")");
    }
    p.attributes(op, &[]);
}

fn parse_boundary<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let source = p.operand()?;
    for flag in draft.kind.row().map_or(&[][..], |row| row.attributes) {
        draft.set_flag(flag.name, p.eat(flag.name));
    }
    p.attributes(draft)?;
    let first = p.colon_type()?;
    // Up to release 19 only the memref was written.
    let (from, to) = match p.after("to", |p| p.ty())? {
        Some(second) => (first, second),
        None if draft.kind == Bufferization::ToTensor => (first, tensor_for(p.cx, first)),
        None => (tensor_for(p.cx, first), first),
    };
    draft.results.push(to);
    p.add(draft, &[source], from)
}

fn print_boundary(p: &mut Printer, op: View) {
    let flags: Vec<_> = op
        .row()
        .attributes
        .iter()
        .map(|flag| flag.name)
        .filter(|flag| op.attr(flag).is_some())
        .collect();
    emit!(p, " ", op.operands());
    flags.iter().for_each(|&flag| emit!(p, " ", flag));
    p.attributes(op, &flags);
    emit!(p, " : ", op.operand_type(0), " to ", op.result_type());
}
