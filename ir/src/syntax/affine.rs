//! The ops of `affine`.

use itertools::Itertools;

use super::memref::{PREFETCH_HINTS, parse_prefetch_hints, print_prefetch_hints};
use super::prelude::*;
use crate::dialects::enums::ATOMIC_KINDS;
use crate::parser::AffineOperands;
use crate::verify::affine::{PARALLEL_BOUNDS, accesses};
use crate::{Affine, AffineExpr, AffineMap, Kind};

pub(crate) static APPLY: Hooks = Hooks::new(parse_apply, print_apply);
pub(crate) static ACCESS: Hooks = Hooks::new(parse_access, print_access).only_if(accesses_fit);
pub(crate) static DMA: Hooks = Hooks::new(parse_dma, print_dma).only_if(accesses_fit);
pub(crate) static FOR: Hooks = Hooks::new(parse_for, print_for);
pub(crate) static IF: Hooks = Hooks::new(parse_if, print_if);
pub(crate) static PARALLEL: Hooks =
    Hooks::new(parse_parallel, print_parallel).only_if(parallel_fits);

/// `(dims)[symbols]`, the operands of the map or set `attr`.
fn parse_inputs<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>, attr: Attr) -> Parsed {
    let at = p.position();
    let dims = p.operands_in("()")?;
    let symbols = if p.sees("[") { p.operands_in("[]")? } else { Vec::new() };
    let declared = match p.cx.attr_kind(attr) {
        AttrKind::AffineMap(map) => (map.dims as usize, map.symbols as usize),
        AttrKind::IntegerSet(set) => (set.dims as usize, set.symbols as usize),
        _ => return fail(at, "expected an affine map or set before these operands"),
    };
    if declared != (dims.len(), symbols.len()) {
        return fail(at, format!("expected {} dimensions and {} symbols", declared.0, declared.1));
    }
    p.add(draft, &[dims, symbols].concat(), Type::INDEX)
}

fn print_inputs(p: &mut Printer, op: View, name: &str, operands: &[Value]) {
    let Some(attr) = op.attr(name) else { return };
    let (dims, symbols) = operands.split_at(op.affine_inputs(name).0);
    emit!(p, attr, "(", dims, ")");
    if !symbols.is_empty() {
        emit!(p, "[", symbols, "]");
    }
}

fn parse_apply<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let map = p.attr()?;
    draft.set("map", map);
    draft.results.push(Type::INDEX);
    parse_inputs(p, draft, map)?;
    p.attributes(draft)
}

fn print_apply(p: &mut Printer, op: View) {
    p.text(" ");
    print_inputs(p, op, "map", op.operands());
    p.attributes(op, &["map"]);
}

/// Whether writing operands in place in the expressions keeps them: read back, they are numbered
/// in order of first appearance, each once. And MLIR does not read `%0#1` there.
fn fits_in_place(op: View, map: &AffineMap, operands: &[Value]) -> bool {
    let (mut dims, mut symbols, mut in_order) = (0, 0, true);
    for expr in &map.results {
        expr.for_each_leaf(&mut |leaf| {
            let (position, seen) = match *leaf {
                AffineExpr::Dim(position) => (position, &mut dims),
                AffineExpr::Symbol(position) => (position, &mut symbols),
                _ => return,
            };
            in_order &= position <= *seen;
            *seen += u32::from(position == *seen);
        });
    }
    let is_repeat = |at: usize| operands[..at].contains(&operands[at]);
    let is_numbered =
        |&value| op.ir.defining_op(value).is_some_and(|it| op.ir.results(it).len() > 1);
    in_order
        && !operands.iter().any(is_numbered)
        && (dims, symbols) == (map.dims, map.symbols)
        && !(0..operands.len()).any(is_repeat)
}

fn accesses_fit(op: View) -> bool {
    accesses(op).all(|access| fits_in_place(op, access.map, access.indices))
}

/// `%memref[subscripts]`. Sets the map `name`, and returns the memref and the operands of the map.
fn parse_subscripted<'a>(
    p: &mut Parser<'a>,
    draft: &mut Draft,
    name: &str,
) -> Parsed<(Operand<'a>, Vec<Operand<'a>>)> {
    let memref = p.operand()?;
    let mut operands = AffineOperands::default();
    let results = p.list("[]", |p| p.affine_expr(&mut operands))?;
    let (map, operands) = operands.into_map(results);
    draft.set(name, p.cx.affine_map_attr(map));
    Ok((memref, operands))
}

fn print_subscripted(p: &mut Printer, op: View) {
    p.commas(accesses(op), |p, access| {
        emit!(p, access.memref, "[");
        p.subscripts(&access.map.results, access.map.dims, access.indices);
        p.text("]");
    });
}

fn stores(kind: Kind) -> bool {
    kind == Affine::Store || kind == Affine::VectorStore
}

fn moves_vector(kind: Kind) -> bool {
    kind == Affine::VectorLoad || kind == Affine::VectorStore
}

fn parse_access<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let value = stores(draft.kind).then(|| p.operand()).transpose()?;
    if value.is_some() {
        p.expect(",")?;
    }
    let (memref, indices) = parse_subscripted(p, draft, "map")?;
    if draft.kind == Affine::Prefetch {
        parse_prefetch_hints(p, draft)?;
    }
    p.attributes(draft)?;
    let ty = p.colon_type()?;
    let moved = if moves_vector(draft.kind) {
        p.expect(",").and_then(|()| p.ty())?
    } else {
        p.cx.element_type(ty)
    };
    match value {
        Some(value) => p.add(draft, &[value], moved)?,
        None if draft.kind != Affine::Prefetch => draft.results.push(moved),
        None => {}
    }
    p.add(draft, &[memref], ty)?;
    p.add(draft, &indices, Type::INDEX)
}

fn print_access(p: &mut Printer, op: View) {
    p.text(" ");
    if stores(op.kind()) {
        emit!(p, op.operands()[0], ", ");
    }
    print_subscripted(p, op);
    if op.kind() == Affine::Prefetch {
        print_prefetch_hints(p, op);
        p.attributes(op, &[&PREFETCH_HINTS[..], &["map"]].concat());
    } else {
        p.attributes(op, &["map"]);
    }
    emit!(p, " : ", op.operand_type(stores(op.kind()).into()));
    if moves_vector(op.kind()) {
        emit!(p, ", ", op.ty(*op.results().first().unwrap_or(&op.operands()[0])));
    }
}

fn parse_dma<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let mut buffers = Vec::new();
    for map in draft.kind.row().map_or(&[][..], |row| row.attributes) {
        buffers.push(parse_subscripted(p, draft, map.name)?);
        p.expect(",")?;
    }
    let mut counts = vec![p.operand()?];
    // MLIR allows a comma even when no strides follow.
    counts.extend(p.after(",", |p| p.operands())?.unwrap_or_default());
    p.attributes(draft)?;
    for (index, (memref, indices)) in buffers.into_iter().enumerate() {
        p.expect(if index == 0 { ":" } else { "," })?;
        let ty = p.ty()?;
        p.add(draft, &[memref], ty)?;
        p.add(draft, &indices, Type::INDEX)?;
    }
    p.add(draft, &counts, Type::INDEX)
}

fn print_dma(p: &mut Printer, op: View) {
    p.text(" ");
    print_subscripted(p, op);
    let counts = accesses(op).map(|access| 1 + access.indices.len()).sum();
    emit!(p, ", ", &op.operands()[counts..]);
    p.attributes(op, &["src_map", "dst_map", "tag_map"]);
    p.text(" : ");
    p.commas(accesses(op), |p, access| emit!(p, op.ty(access.memref)));
}

/// `()[s0] -> (s0)`, the map of a bound written as just a value.
fn symbol_identity() -> AffineMap {
    AffineMap { dims: 0, symbols: 1, results: vec![AffineExpr::Symbol(0)] }
}

fn parse_bound<'a>(
    p: &mut Parser<'a>,
    draft: &mut Draft<'a>,
    name: &str,
    combiner: &str,
) -> Parsed {
    let (at, is_combined) = (p.position(), p.eat(combiner));
    let map = if p.sees("%") {
        let operand = p.operand()?;
        p.add(draft, &[operand], Type::INDEX)?;
        p.cx.affine_map_attr(symbol_identity())
    } else if p.sees("-") || p.peek().is_ascii_digit() {
        p.cx.affine_map_attr(AffineMap::constant(p.integer()?))
    } else {
        let attr = p.attr()?;
        match p.cx.as_affine_map(attr) {
            Some(map) if map.results.len() > 1 && !is_combined => {
                return fail(at, format!("a bound with several results needs '{combiner}'"));
            }
            _ => parse_inputs(p, draft, attr).map(|()| attr)?,
        }
    };
    draft.set(name, map);
    draft.end_group();
    Ok(())
}

fn print_bound(p: &mut Printer, op: View, name: &str, combiner: &str, operands: &[Value]) {
    let map = op.map(name);
    match (&map.results[..], operands) {
        (&[AffineExpr::Constant(value)], []) => emit!(p, value),
        ([AffineExpr::Symbol(0)], &[operand]) => emit!(p, operand),
        (results, _) => {
            p.text(if results.len() > 1 { combiner } else { "" });
            print_inputs(p, op, name, operands);
        }
    }
}

#[inline(never)]
fn parse_for_header<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed<Vec<Argument<'a>>> {
    let variable = Argument::new(p.value_name()?, Type::INDEX);
    let mut arguments = vec![p.located(variable)?];
    p.expect("=")?;
    parse_bound(p, draft, "lowerBoundMap", "max")?;
    p.expect("to")?;
    parse_bound(p, draft, "upperBoundMap", "min")?;
    let step = p.after("step", |p| p.integer())?.unwrap_or(1);
    draft.set("step", p.cx.int_attr(Type::INDEX, step.into()));
    p.carried("iter_args", draft, &mut arguments).map(|()| arguments)
}

fn parse_for<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = parse_for_header(p, draft)?;
    p.body(draft, arguments)?;
    p.attributes(draft)
}

fn print_for(p: &mut Printer, op: View) {
    emit!(p, " ", op.arguments(0)[0], " = ");
    print_bound(p, op, "lowerBoundMap", "max ", op.part(0));
    p.text(" to ");
    print_bound(p, op, "upperBoundMap", "min ", op.part(1));
    if op.int("step") != 1 {
        emit!(p, " step ", op.int("step"));
    }
    p.carried("iter_args", op, op.part(2));
    p.region(op, 0, Implied::ArgumentsAndTerminator);
    p.attributes(op, &["lowerBoundMap", "upperBoundMap", "step"]);
}

fn parse_if<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let set = p.attr()?;
    draft.set("condition", set);
    parse_inputs(p, draft, set)?;
    p.then_else(draft)
}

fn print_if(p: &mut Printer, op: View) {
    p.text(" ");
    print_inputs(p, op, "condition", op.operands());
    p.then_else(op, &["condition"]);
}

#[inline(never)]
fn parse_parallel_header<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>, rank: usize) -> Parsed {
    let cx = p.cx;
    for ((map_name, groups_name), [token, combiner]) in
        PARALLEL_BOUNDS.into_iter().zip([["=", "max"], ["to", "min"]])
    {
        p.expect(token)?;
        let mut operands = AffineOperands::default();
        let groups = p.list("()", |p| match p.eat(combiner) {
            true => p.list("()", |p| p.affine_expr(&mut operands)),
            false => Ok(vec![p.affine_expr(&mut operands)?]),
        })?;
        let sizes = groups.iter().map(|group| group.len() as u128);
        draft.set(
            groups_name,
            cx.dense_attr(cx.tensor_type(&[Some(groups.len() as i64)], Type::I32), sizes),
        );
        let (map, operands) = operands.into_map(groups.concat());
        draft.set(map_name, cx.affine_map_attr(map));
        p.add(draft, &operands, Type::INDEX)?;
    }
    let steps =
        p.after("step", |p| p.list("()", |p| p.integer()))?.unwrap_or_else(|| vec![1; rank]);
    draft.set(
        "steps",
        cx.array_attr(steps.into_iter().map(|step| cx.int_attr(Type::I64, step.into()))),
    );
    let kinds = p.after("reduce", |p| p.list("()", |p| p.case(ATOMIC_KINDS)))?.unwrap_or_default();
    draft.set(
        "reductions",
        cx.array_attr(kinds.into_iter().map(|kind| cx.int_attr(Type::I64, kind as i128))),
    );
    draft.results.extend(p.arrow_types()?);
    Ok(())
}

fn parse_parallel<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let arguments = p.induction_variables()?;
    parse_parallel_header(p, draft, arguments.len())?;
    p.body(draft, arguments)?;
    p.attributes(draft)
}

fn parallel_operands(op: View<'_>) -> [&[Value]; 2] {
    op.operands().split_at(op.map("lowerBoundsMap").inputs()).into()
}

fn parallel_fits(op: View) -> bool {
    PARALLEL_BOUNDS.into_iter().zip(parallel_operands(op)).all(|((map, groups), operands)| {
        let ty = op.attr(groups).and_then(|groups| op.attr_type(groups));
        fits_in_place(op, op.map(map), operands)
            && ty.is_some_and(|ty| op.is_tensor(ty) && op.rank(ty) == Some(1))
    })
}

fn print_parallel(p: &mut Printer, op: View) {
    emit!(p, " (", op.arguments(0), ")");
    let spellings = [[" = (", "max("], [" to (", "min("]];
    for ((map, groups), [opening, combiner], operands) in
        itertools::izip!(PARALLEL_BOUNDS, spellings, parallel_operands(op))
    {
        let map = op.map(map);
        let mut rest = &map.results[..];
        p.text(opening);
        p.commas(op.elements(groups), |p, size| {
            let group = rest.split_off(..size as usize).unwrap_or_default();
            p.text(if size == 1 { "" } else { combiner });
            p.subscripts(group, map.dims, operands);
            p.text(if size == 1 { "" } else { ")" });
        });
        p.text(")");
    }
    let steps = op.ints("steps");
    if steps.iter().any(|&step| step != 1) {
        emit!(p, " step (", &steps[..], ")");
    }
    if !op.results().is_empty() {
        let kinds = op
            .ints("reductions")
            .into_iter()
            .map(|kind| ATOMIC_KINDS[kind as usize])
            .join("\", \"");
        emit!(p, " reduce (\"", &*kinds, "\")");
        p.result_list(op);
    }
    p.region(op, 0, Implied::ArgumentsAndTerminator);
    let [(a, b), (c, d)] = PARALLEL_BOUNDS;
    p.attributes(op, &[a, b, c, d, "steps", "reductions"]);
}
