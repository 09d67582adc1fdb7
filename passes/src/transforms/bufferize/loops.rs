//! The tensor ops that become loops over elements.

use irsmith_ir::{Arith, Block, DYNAMIC, InsertPoint, MemRef, NewOp, Op, Scf, Type, Value};

use super::{Lowered, allocate, allocate_like, buffer_type, size};
use crate::conversion::BlockPoint;
use crate::conversion::RewriteError::NoMatch;
use crate::emit::{Emit, Site};

/// Gives a region of `op` a block that only yields, and returns the block and the yield.
fn open_region(site: &mut Site, op: Op, region: usize, arguments: &[Type]) -> Lowered<(Block, Op)> {
    let rewriter = &mut *site.rewriter;
    let block = rewriter.create_block(BlockPoint::End(rewriter.regions(op)[region]), arguments)?;
    let end = NewOp::new(Scf::Yield).location(rewriter.location(site.op).clone());
    Ok((block, rewriter.create(InsertPoint::End(block), end)?))
}

fn create(site: &mut Site, new: NewOp) -> Lowered<Op> {
    let new = new.location(site.ir().location(site.op).clone());
    Ok(site.rewriter.create(InsertPoint::Before(site.op), new)?)
}

fn sizes(site: &mut Site, buffer: Value) -> Vec<Value> {
    let rank = site.ir().rank(site.ir().type_of(buffer)).unwrap_or(0);
    (0..rank).map(|dim| size(site, buffer, dim)).collect()
}

/// Builds a loop for each dimension of `buffer`. Returns the innermost body, and the indices.
fn for_each_element<'s, 'r>(
    site: &'s mut Site<'_, 'r>,
    buffer: Value,
) -> Lowered<(Site<'s, 'r>, Vec<Value>)> {
    let sizes = sizes(site, buffer);
    let (zero, one) = (site.index(0), site.index(1));
    let (mut inner, mut indices) = (Site { rewriter: site.rewriter, op: site.op }, Vec::new());
    for size in sizes {
        let new = create(&mut inner, NewOp::new(Scf::For).operands([zero, size, one]).regions(1))?;
        let (body, end) = open_region(&mut inner, new, 0, &[Type::INDEX])?;
        indices.push(inner.ir().arguments(body)[0]);
        inner.op = end;
    }
    Ok((inner, indices))
}

fn load(site: &mut Site, buffer: Value, indices: &[Value]) -> Value {
    let element = site.ir().element_type(site.ir().type_of(buffer));
    site.value(NewOp::new(MemRef::Load).operands([&[buffer], indices].concat()).results([element]))
}

fn store(item: Value, buffer: Value, indices: &[Value]) -> NewOp {
    NewOp::new(MemRef::Store).operands([&[item, buffer], indices].concat())
}

/// Moves the body of `op` here, and stores what it yields.
fn store_yielded(site: &mut Site, op: Op, buffer: Value, indices: &[Value]) -> Lowered<()> {
    let rewriter = &mut *site.rewriter;
    let body = rewriter.entry_block(op, 0).ok_or(NoMatch)?;
    let last = rewriter.last_op(body).ok_or(NoMatch)?;
    rewriter.replace_with_new(last, store(rewriter.operands(last)[0], buffer, indices))?;
    Ok(rewriter.inline_block(body, InsertPoint::Before(site.op), indices)?)
}

/// Fills `buffer` with `item`, or else with what the body of the op yields.
pub(super) fn fill(site: &mut Site, buffer: Value, item: Option<Value>) -> Lowered<Value> {
    let op = site.op;
    let (mut inner, indices) = for_each_element(site, buffer)?;
    match item {
        Some(item) => drop(inner.emit(store(item, buffer, &indices))),
        None => store_yielded(&mut inner, op, buffer, &indices)?,
    }
    Ok(buffer)
}

/// Applies the op to one element of each buffer among `operands` at a time.
pub(super) fn elementwise(site: &mut Site, operands: &[Value]) -> Lowered<Vec<Value>> {
    let (ir, op) = (site.ir(), site.op);
    let is_buffer = |site: &Site, value| site.ir().is_memref(site.ir().type_of(value));
    let model = *operands.iter().find(|&&it| is_buffer(site, it)).ok_or(NoMatch)?;
    let types = ir.results(op).iter().map(|&it| buffer_type(ir, ir.type_of(it)).ok_or(NoMatch));
    let types = types.collect::<Lowered<Vec<_>>>()?;
    let scalar = NewOp::like(ir, op).results(types.iter().map(|&ty| ir.element_type(ty)));
    let outputs: Vec<_> = types.iter().map(|&ty| allocate_like(site, model, ty)).collect();
    let (mut inner, indices) = for_each_element(site, model)?;
    let read = |&it| if is_buffer(&inner, it) { load(&mut inner, it, &indices) } else { it };
    let scalar = scalar.operands(operands.iter().map(read));
    for (item, &output) in inner.emit(scalar).into_iter().zip(&outputs) {
        inner.emit(store(item, output, &indices));
    }
    Ok(outputs)
}

/// A buffer of type `ty`, given all of its sizes.
fn allocate_sized(site: &mut Site, ty: Type, sizes: &[Value]) -> Value {
    let shape = site.ir().shape(ty).unwrap_or_default();
    let dynamic = sizes.iter().zip(shape).filter(|(_, size)| size.is_none());
    let dynamic: Vec<_> = dynamic.map(|(&size, _)| size).collect();
    allocate(site, ty, &dynamic)
}

pub(super) fn concat(site: &mut Site, parts: &[Value], ty: Type) -> Lowered<Value> {
    let axis = site.ir().attribute(site.op, "dim").and_then(|it| site.ir().as_int(it));
    let axis = axis.ok_or(NoMatch)? as usize;
    let mut starts = vec![site.index(0)];
    for (at, &part) in parts.iter().enumerate() {
        let length = size(site, part, axis);
        starts.push(site.binary(Arith::AddI, starts[at], length));
    }
    let mut total = sizes(site, parts[0]);
    total[axis] = starts[parts.len()];
    let buffer = allocate_sized(site, ty, &total);
    for (&part, start) in parts.iter().zip(starts) {
        let (mut inner, mut indices) = for_each_element(site, part)?;
        let item = load(&mut inner, part, &indices);
        indices[axis] = inner.binary(Arith::AddI, indices[axis], start);
        inner.emit(store(item, buffer, &indices));
    }
    Ok(buffer)
}

pub(super) fn pad(site: &mut Site, source: Value, ty: Type) -> Lowered<Value> {
    let op = site.op;
    let [low, high] = [(1, "static_low"), (2, "static_high")].map(|(group, name)| {
        let mut dynamic = site.ir().operand_group(op, group).to_vec().into_iter();
        let amounts = site.ir().dense_array(op, name).to_vec().into_iter();
        let amount = |it| if it == DYNAMIC { dynamic.next() } else { Some(site.index(it)) };
        amounts.filter_map(amount).collect::<Vec<_>>()
    });
    let (original, mut padded) = (sizes(site, source), Vec::new());
    for dim in 0..original.len() {
        let end = site.binary(Arith::AddI, low[dim], original[dim]);
        padded.push(site.binary(Arith::AddI, end, high[dim]));
    }
    let buffer = allocate_sized(site, ty, &padded);
    let (mut inner, indices) = for_each_element(site, buffer)?;
    let (mut is_inside, mut shifted) = (inner.constant(Type::I1, 1), Vec::new());
    for dim in 0..original.len() {
        shifted.push(inner.binary(Arith::SubI, indices[dim], low[dim]));
        let fits = inner.less(true, shifted[dim], original[dim]);
        is_inside = inner.binary(Arith::AndI, is_inside, fits);
    }
    // The body runs only for the padding.
    let choice = create(&mut inner, NewOp::new(Scf::If).operands([is_inside]).regions(2))?;
    inner.op = open_region(&mut inner, choice, 0, &[])?.1;
    let item = load(&mut inner, source, &shifted);
    inner.emit(store(item, buffer, &indices));
    inner.op = open_region(&mut inner, choice, 1, &[])?.1;
    store_yielded(&mut inner, op, buffer, &indices)?;
    Ok(buffer)
}
