//! The ops of `memref` that keep shapes.

use std::ops::Range;

use super::prelude::*;
use crate::{MemRef, Traits, TypeKind};

pub(super) fn dynamic_count(op: View, ty: Type) -> usize {
    op.dims(ty).iter().filter(|size| size.is_none()).count()
}

pub(crate) fn allocation(op: View) -> Check {
    let ty = op.result_type();
    op.expect_count("sizes", op.part(0).len(), dynamic_count(op, ty))?;
    let symbols = match op.layout(ty).map(|layout| op.attr_kind(layout)) {
        None => 0,
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { strides, offset }) => {
            strides.iter().chain([offset]).filter(|it| it.is_none()).count()
        }
        Some(_) => return Ok(()),
    };
    op.expect_count("symbols for its layout", op.part(1).len(), symbols)
}

pub(crate) fn stack_allocation(op: View, _: &mut Verifier) -> Check {
    let mut kinds = op.ir.ancestors(op.op).map(|it| op.ir.kind(it).row());
    ensure!(
        kinds.any(|row| row.is_none_or(|row| row.traits.contains(Traits::ALLOCATION_SCOPE))),
        "must be inside a function or another allocation scope"
    );
    Ok(())
}

pub(crate) fn assume_alignment(op: View) -> Check {
    ensure!(op.int("alignment").count_ones() == 1, "needs an alignment that is a power of two");
    Ok(())
}

/// There is an index for each dimension of the operand that is declared just before `indices`.
pub(crate) fn indexed(op: View) -> Check {
    let Some(indices) = op.row().part_named("indices") else { return Ok(()) };
    op.expect_count("indices", op.part(indices).len(), op.dims(op.operand_type(indices - 1)).len())
}

pub(crate) fn atomic(op: View) -> Check {
    let ty = op.result_type();
    let floats = super::affine::reduces_floats(op.int("kind"));
    ensure!(
        floats.is_none_or(|floats| floats == ty.is_float()),
        "has a kind that does not apply to {}",
        op.show(ty)
    );
    indexed(op)
}

pub(crate) fn generic_atomic(op: View) -> Check {
    op.expect_types("body arguments", op.arguments(0), op.types(op.results()))?;
    let effects = Traits::READS | Traits::WRITES | Traits::ALLOCATES | Traits::FREES;
    ensure!(
        !op.ir.walk(op.op).skip(1).any(|it| op.ir.traits(it).intersects(effects)),
        "needs a body without effects"
    );
    super::control::yields_results(op)
}

pub(crate) fn same_shape_and_element(op: View) -> Check {
    let mut types = op.types(op.operands()).chain(op.types(op.results()));
    let Some((a, b)) = types.next().zip(types.next()) else { return Ok(()) };
    op.expect_same_element(a, b)?;
    op.expect_compatible_shapes(a, b)
}

pub(super) fn expect_same_space(op: View) -> Check {
    ensure!(
        op.memory_space(op.operand_type(0)) == op.memory_space(op.result_type()),
        "cannot change the memory space"
    );
    Ok(())
}

pub(crate) fn cast(op: View) -> Check {
    let (from, to) = (op.operand_type(0), op.result_type());
    same_shape_and_element(op)?;
    expect_same_space(op)?;
    match (op.shape(from), op.shape(to)) {
        (None, None) => Err("cannot cast between memrefs without a rank".to_owned()),
        (Some(_), Some(_)) if op.layout(from) != op.layout(to) => {
            let agree = op.strided_layout(from).zip(op.strided_layout(to)).is_some_and(|(a, b)| {
                compatible(a.offset, b.offset)
                    && a.strides.iter().zip(&b.strides).all(|(&a, &b)| compatible(a, b))
            });
            ensure!(agree, "cannot cast {} to {}: the layouts differ", op.show(from), op.show(to));
            Ok(())
        }
        _ => Ok(()),
    }
}

pub(crate) fn space_cast(op: View) -> Check {
    let (from, to) = (op.operand_type(0), op.result_type());
    ensure!(
        op.shape(from) == op.shape(to) && op.layout(from) == op.layout(to),
        "may change only the memory space"
    );
    op.expect_same_element(from, to)
}

pub(crate) fn dim(op: View) -> Check {
    ensure!(op.rank(op.operand_type(0)) != Some(0), "needs an operand that has dimensions");
    Ok(())
}

pub(crate) fn distinct_objects(op: View) -> Check {
    ensure!(!op.operands().is_empty(), "needs an operand");
    op.expect_count("results", op.results().len(), op.operands().len())
}

/// Where the source, the target and the tag of `memref.dma_start` lie, each with its indices.
pub(crate) fn dma_buffers(op: View) -> Option<[Range<usize>; 3]> {
    let buffer = |start: usize| {
        let ty = op.ty(*op.operands().get(start)?);
        let end = start + 1 + op.rank(ty).filter(|_| op.is_memref(ty))?;
        (end <= op.operands().len()).then_some(start..end)
    };
    let source = buffer(0)?;
    let target = buffer(source.end)?;
    let tag = buffer(target.end + 1)?;
    Some([source, target, tag])
}

pub(crate) fn dma_start(op: View) -> Check {
    let buffers = dma_buffers(op)
        .ok_or("needs a source, a target, a count and a tag, the memrefs with their indices")?;
    ensure!(
        matches!(op.operands().len() - buffers[2].end, 0 | 2),
        "needs both of its stride operands, or neither"
    );
    for (index, ty) in op.types(op.operands()).enumerate() {
        ensure!(
            ty == Type::INDEX || buffers.iter().any(|it| it.start == index),
            "needs operand #{index} to be an index"
        );
    }
    Ok(())
}

pub(crate) fn strided_metadata(op: View) -> Check {
    let source = op.operand_type(0);
    let indices = std::iter::repeat_n(Type::INDEX, 1 + 2 * op.dims(source).len());
    op.expect_types(
        "results",
        op.results(),
        [op.reshaped(source, &[], None)].into_iter().chain(indices),
    )
}

fn global_type(global: View) -> Option<Type> {
    global.as_type(global.attr("type")?)
}

pub(crate) fn get_global<'a>(op: View<'a>, verifier: &mut Verifier<'a>) -> Check {
    global_type(verifier.symbols.referent(op, "name", MemRef::Global.into())?)
        .map_or(Ok(()), |ty| op.expect_result(ty))
}

pub(crate) fn global(op: View) -> Check {
    let Some((value, ty)) = op.attr("initial_value").zip(global_type(op)) else { return Ok(()) };
    let fits =
        |of: Type| op.shape(of) == op.shape(ty) && op.element_type(of) == op.element_type(ty);
    let is_tensor = |of| matches!(op.type_kind(of), TypeKind::Tensor { encoding: None, .. });
    ensure!(
        *op.attr_kind(value) == AttrKind::Unit
            || op.attr_type(value).is_some_and(|of| fits(of) && is_tensor(of)),
        "needs an initial value that is a tensor with the shape and elements of {}",
        op.show(ty)
    );
    Ok(())
}

/// Neither the source nor the result has a layout, and they are in one memory space.
fn plain_buffers(op: View) -> Check {
    ensure!(
        op.has_identity_layout(op.operand_type(0)) && op.has_identity_layout(op.result_type()),
        "needs memrefs without a layout"
    );
    expect_same_space(op)
}

pub(crate) fn realloc(op: View) -> Check {
    plain_buffers(op)?;
    op.expect_same_element(op.operand_type(0), op.result_type())?;
    op.expect_count("sizes", op.part(1).len(), dynamic_count(op, op.result_type()))
}

pub(crate) fn view(op: View) -> Check {
    ensure!(op.element_type(op.operand_type(0)) == Type::I8, "needs a source of i8");
    plain_buffers(op)?;
    op.expect_count("sizes", op.part(2).len(), dynamic_count(op, op.result_type()))
}
