//! The ops of `vector` that a format cannot describe.

use super::linalg::{parse_traits, print_traits};
use super::prelude::*;
use crate::dialects::enums::VECTOR_ITERATOR;
use crate::limits::MAX_TENSOR_ELEMENTS;
use crate::{InsertPoint, NewOp, Vector};

pub(crate) static CONTRACT: Hooks = Hooks::new(parse_contract, print_contract);
pub(crate) static EXTRACT: Hooks = Hooks::new(parse_extract, print_extract);
pub(crate) static MASK: Hooks = Hooks::new(parse_mask, print_mask);
pub(crate) static OUTER_PRODUCT: Hooks = Hooks::new(parse_outer_product, print_outer_product);
pub(crate) static SHUFFLE: Hooks = Hooks::new(parse_shuffle, print_shuffle);
pub(crate) static TO_ELEMENTS: Hooks = Hooks::new(parse_to_elements, print_to_elements);
pub(crate) static TRANSFER: Hooks = Hooks::new(parse_transfer, print_transfer);

/// `{attributes} : type, type`
fn parse_two_types(p: &mut Parser, draft: &mut Draft) -> Parsed<[Type; 2]> {
    p.attributes(draft)?;
    let first = p.colon_type()?;
    p.expect(",")?;
    Ok([first, p.ty()?])
}

fn print_two_types(p: &mut Printer, op: View, written: &[&str]) {
    p.attributes(op, written);
    emit!(p, " : ", TypesOf(&op.operands()[..2]));
}

fn parse_contract<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    parse_traits(p, draft, &VECTOR_ITERATOR)?;
    let operands = p.operands()?;
    let [lhs, rhs] = parse_two_types(p, draft)?;
    // MLIR reads a list of any length here, and ignores the rest of it.
    p.after(",", |p| p.types())?;
    p.expect("into")?;
    let result = p.ty()?;
    draft.results.push(result);
    p.add_typed(draft, &operands, &[lhs, rhs, result])
}

fn print_contract(p: &mut Printer, op: View) {
    let written = print_traits(p, op);
    emit!(p, " ", op.operands());
    print_two_types(p, op, &written);
    emit!(p, " into ", op.result_type());
}

fn parse_extract<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (source, (dynamic, position)) = (p.operand()?, p.mixed("[]")?);
    p.attributes(draft)?;
    let first = p.colon_type()?;
    // Release 16 wrote only the type of the source.
    let (ty, result) = p.after("from", |p| p.ty())?.map(|ty| (ty, first)).unwrap_or_else(|| {
        let lanes = p.cx.lanes(first);
        (
            first,
            p.cx.vector_or_scalar(
                lanes.get(position.len()..).unwrap_or_default(),
                p.cx.element_type(first),
            ),
        )
    });
    draft.set_array("static_position", Type::I64, position);
    draft.results.push(result);
    p.add(draft, &[source], ty)?;
    p.add(draft, &dynamic, Type::INDEX)
}

fn print_extract(p: &mut Printer, op: View) {
    emit!(p, " ", op.part(0));
    p.mixed("[]", op.part(1), op.array("static_position"));
    p.attributes(op, &["static_position"]);
    emit!(p, " : ", op.result_type(), " from ", op.operand_type(0));
}

fn parse_mask<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let operands = p.operands()?;
    let region = p.region(Vec::new())?;
    draft.regions.push(region);
    let block =
        p.ir.blocks(region).first().copied().unwrap_or_else(|| p.ir.append_block(region, &[]));
    let masked = p.ir.last_op(block);
    if masked.is_none_or(|last| p.ir.kind(last) != Vector::Yield) {
        let results = masked.map_or(Vec::new(), |last| p.ir.results(last).to_vec());
        p.ir.build(
            InsertPoint::End(block),
            NewOp::new(Vector::Yield).operands(results).location(draft.location.clone()),
        );
    }
    p.attributes(draft)?;
    let mask = p.colon_type()?;
    draft.results.extend(p.arrow_types()?);
    let types: Vec<_> = [mask]
        .into_iter()
        .chain(draft.results.first().copied())
        .take(operands.len().max(1))
        .collect();
    p.add_typed(draft, &operands, &types)
}

fn print_mask(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands());
    p.region(op, 0, Implied::Arguments);
    p.attributes(op, &[]);
    emit!(p, " : ", op.operand_type(0));
    p.arrow_types(op.results());
}

fn parse_outer_product<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let operands = p.operands()?;
    let [lhs, rhs] = parse_two_types(p, draft)?;
    let result = p.cx.outer_product_type(lhs, rhs);
    draft.results.push(result);
    p.add_typed(draft, &operands, &[lhs, rhs, result][..operands.len().clamp(2, 3)])
}

fn print_outer_product(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands());
    print_two_types(p, op, &[]);
}

fn parse_shuffle<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (operands, mask) = (p.operands()?, p.list("[]", |p| p.integer())?);
    let types = parse_two_types(p, draft)?;
    ensure_positive(draft, mask.len())?;
    draft.results.push(p.cx.shuffle_type(types[0], mask.len()));
    draft.set_array("mask", Type::I64, mask);
    p.add_typed(draft, &operands, &types)
}

fn ensure_positive(draft: &Draft, count: usize) -> Parsed {
    match count {
        1..=MAX_TENSOR_ELEMENTS => Ok(()),
        _ => fail(draft.at, format!("expected from 1 to {MAX_TENSOR_ELEMENTS} elements")),
    }
}

fn print_shuffle(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands(), " [", op.array("mask"), "]");
    print_two_types(p, op, &["mask"]);
}

fn parse_to_elements<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let source = p.operand()?;
    p.attributes(draft)?;
    let ty = p.colon_type()?;
    let count = p.cx.element_count(ty).unwrap_or(0) as usize;
    ensure_positive(draft, count)?;
    draft.results.resize(count, p.cx.element_type(ty));
    p.add(draft, &[source], ty)
}

fn print_to_elements(p: &mut Printer, op: View) {
    emit!(p, " ", op.operands());
    p.attributes(op, &[]);
    emit!(p, " : ", op.operand_type(0));
}

/// Says that each dimension of a transfer may be out of bounds, unless `draft` says otherwise.
pub(crate) fn default_in_bounds(p: &Parser, draft: &mut Draft) {
    let map = draft.get("permutation_map").and_then(|map| p.cx.as_affine_map(map));
    if let Some(map) = map.filter(|_| draft.get("in_bounds").is_none()) {
        draft
            .set("in_bounds", p.cx.array_attr(vec![p.cx.int_attr(Type::I1, 0); map.results.len()]));
    }
}

fn parse_transfer<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let (cx, writes) = (p.cx, draft.kind == Vector::TransferWrite);
    let value =
        writes.then(|| p.operand().and_then(|value| p.expect(",").map(|()| value))).transpose()?;
    let (base, indices) = (p.operand()?, p.operands_in("[]")?);
    let padding = (!writes).then(|| p.expect(",").and_then(|()| p.operand())).transpose()?;
    let mask = p.after(",", |p| p.operand())?;
    let [first, second] = parse_two_types(p, draft)?;
    let (base_type, vector) = if writes { (second, first) } else { (first, second) };

    let stated = draft.get("permutation_map").map(|map| cx.as_affine_map(map).cloned());
    let Some(map) = stated.unwrap_or_else(|| cx.default_transfer_map(base_type, vector)) else {
        return fail(draft.at, "these types need a 'permutation_map'");
    };
    if let Some(value) = value {
        p.add_group(draft, &[value], vector)?;
    }
    p.add_group(draft, &[base], base_type)?;
    p.add_group(draft, &indices, Type::INDEX)?;
    if let Some(padding) = padding {
        p.add_group(draft, &[padding], cx.element_type(base_type))?;
    }
    p.add_group(draft, mask.as_slice(), cx.transfer_mask_type(vector, &map))?;
    draft.results.extend(if writes {
        cx.is_tensor(base_type).then_some(base_type)
    } else {
        Some(vector)
    });
    draft.set("permutation_map", cx.affine_map_attr(map));
    default_in_bounds(p, draft);
    Ok(())
}

fn print_transfer(p: &mut Printer, op: View) {
    let (value, base) = (op.named("value"), op.named("base")[0]);
    let vector = *value.first().unwrap_or_else(|| &op.results()[0]);
    p.text(" ");
    value.iter().for_each(|&value| emit!(p, value, ", "));
    emit!(p, base, "[", op.named("indices"), "]");
    op.named("padding").iter().chain(op.named("mask")).for_each(|&operand| emit!(p, ", ", operand));
    let has_default_map = op.default_transfer_map(op.ty(base), op.ty(vector)).as_ref()
        == Some(op.map("permutation_map"));
    let has_default_bounds = op.ints("in_bounds").iter().all(|&inside| inside == 0);
    let implied =
        [has_default_map.then_some("permutation_map"), has_default_bounds.then_some("in_bounds")];
    p.attributes(op, &Vec::from_iter(implied.into_iter().flatten()));
    emit!(p, " : ", TypesOf(&if value.is_empty() { [base, vector] } else { [vector, base] }));
}
