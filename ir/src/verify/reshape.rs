//! Slices and changes of shape, of memrefs and tensors alike.

use itertools::izip;

use super::memref::expect_same_space;
use super::prelude::*;
use crate::{Slice, StridedLayout, Tensor};

/// The offsets, sizes and strides, which are the last three groups of operands.
fn slice_of(op: View, offsets: usize, rank: usize) -> Result<Slice, String> {
    let first = op.row().operands.len() - 3;
    let lists = [("static_offsets", offsets), ("static_sizes", rank), ("static_strides", rank)];
    for (group, (name, length)) in (first..).zip(lists) {
        ensure!(op.array(name).len() == length, "needs {length} entries in '{name}'");
        op.expect_mixed(name, op.part(group))?;
    }
    let slice = op.ir.static_slice(op.op);
    let mut counts = slice.offsets.iter().chain(&slice.sizes).flatten();
    ensure!(counts.all(|&count| count >= 0), "cannot have a negative offset or size");
    Ok(slice)
}

fn slice_within(op: View, whole: Type) -> Result<Slice, String> {
    let shape = op.dims(whole);
    let slice = slice_of(op, shape.len(), shape.len())?;
    for (dim, (&bound, &offset, &size, &stride)) in
        izip!(shape, &slice.offsets, &slice.sizes, &slice.strides).enumerate()
    {
        let Some((bound, offset)) = bound.zip(offset) else { continue };
        let last = size
            .zip(stride)
            .map(|(size, stride)| offset.wrapping_add((size - 1).wrapping_mul(stride)));
        ensure!(
            offset < bound && last.is_none_or(|last| last < bound),
            "runs out of bounds along dimension {dim}"
        );
    }
    Ok(slice)
}

/// Whether `reduced` is `full` less some dimensions of size one. Each is a size and a stride.
fn drops_only_ones(
    mut full: impl Iterator<Item = (Dim, Dim)>,
    reduced: impl Iterator<Item = (Dim, Dim)>,
) -> bool {
    let mut reduced = reduced.peekable();
    full.all(|dim| reduced.next_if_eq(&dim).is_some() || dim.0 == Some(1))
        && reduced.next().is_none()
}

fn mismatch(op: View, actual: Type, expected: Option<Type>) -> String {
    let expected = expected.map_or_else(|| "another type".to_owned(), |ty| op.show(ty));
    format!(
        "has {} where it needs {expected}, or that less some dimensions of size one",
        op.show(actual)
    )
}

pub(crate) fn slice(op: View) -> Check {
    let (whole, part) = match op.kind() {
        Kind::Tensor(Tensor::ExtractSlice) => (op.operand_type(0), op.result_type()),
        _ => (op.operand_type(1), op.operand_type(0)),
    };
    let slice = slice_within(op, whole)?;
    op.expect_same_element(whole, part)?;
    let unstrided = |&size: &Dim| (size, None);
    let fits =
        drops_only_ones(slice.sizes.iter().map(unstrided), op.dims(part).iter().map(unstrided));
    ensure!(fits, "{}", mismatch(op, part, op.slice_type(whole, &slice, &[])));
    Ok(())
}

pub(crate) fn subview(op: View) -> Check {
    let (source, result) = (op.operand_type(0), op.result_type());
    let slice = slice_within(op, source)?;
    expect_same_space(op)?;
    op.expect_same_element(source, result)?;
    let expected = op.slice_type(source, &slice, &[]);
    let layouts = expected.and_then(|ty| op.strided_layout(ty)).zip(op.strided_layout(result));
    let fits = layouts.is_some_and(|(full, reduced)| {
        let (sizes, kept) = (slice.sizes.iter().copied(), op.dims(result).iter().copied());
        full.offset == reduced.offset
            && drops_only_ones(sizes.zip(full.strides), kept.zip(reduced.strides))
    });
    ensure!(fits, "{}", mismatch(op, result, expected));
    Ok(())
}

pub(crate) fn reinterpret_cast(op: View) -> Check {
    let result = op.result_type();
    let slice = slice_of(op, 1, op.dims(result).len())?;
    expect_same_space(op)?;
    op.expect_same_element(op.operand_type(0), result)?;
    let Some(StridedLayout { strides, offset }) = op.strided_layout(result) else { return Ok(()) };
    let declared = op.dims(result).iter().chain(&strides).chain([&offset]);
    let mut pairs = declared.zip(slice.sizes.iter().chain(&slice.strides).chain(&slice.offsets));
    ensure!(
        pairs.all(|(declared, given)| declared.is_none() || declared == given),
        "has a result type that contradicts its offset, sizes or strides"
    );
    Ok(())
}

/// Checks that the groups turn the dimensions of `expanded` into those of `collapsed`.
fn groups(op: View, expanded: Type, collapsed: Type) -> Result<Vec<Vec<usize>>, String> {
    let groups = op.ir.reassociation(op.op);
    let (many, few) = (op.dims(expanded), op.dims(collapsed));
    op.expect_same_element(expanded, collapsed)?;
    op.expect_count("groups of dimensions", groups.len(), few.len())?;
    if few.is_empty() {
        ensure!(
            !op.is_memref(expanded) || many.iter().all(|&size| size == Some(1)),
            "can drop only dimensions of size one"
        );
        return Ok(groups);
    }
    ensure!(
        groups.iter().flatten().copied().eq(0..many.len()) && many.len() >= few.len(),
        "needs its groups to list the dimensions of {} in order",
        op.show(expanded)
    );
    for (dim, (group, &size)) in groups.iter().zip(few).enumerate() {
        let product =
            group.iter().try_fold(1i64, |product, &dim| Some(product.wrapping_mul(many[dim]?)));
        ensure!(
            product == size,
            "has sizes in group {dim} whose product is not the collapsed size"
        );
    }
    Ok(groups)
}

fn expect_layout(op: View, expected: Option<Type>) -> Check {
    match expected {
        _ if !op.is_memref(op.result_type()) => Ok(()),
        Some(expected) => op.expect_result(expected),
        None => Err("cannot collapse dimensions that are not contiguous".to_owned()),
    }
}

pub(crate) fn collapse(op: View) -> Check {
    let source = op.operand_type(0);
    expect_layout(op, op.collapsed_type(source, &groups(op, source, op.result_type())?))
}

pub(crate) fn expand(op: View) -> Check {
    let (source, result) = (op.operand_type(0), op.result_type());
    let (shape, given) = (op.dims(result), op.ir.static_dims(op.op, "static_output_shape"));
    op.expect_count("output sizes", given.len(), shape.len())?;
    op.expect_mixed("static_output_shape", op.part(1))?;
    ensure!(
        !op.is_memref(result)
            || shape.iter().zip(&given).all(|(size, given)| size.is_none() || size == given),
        "has an output shape that contradicts its result type"
    );
    expect_layout(op, op.expanded_type(source, shape, &groups(op, result, source)?))
}

pub(crate) fn reshape(op: View) -> Check {
    let (source, shape, result) = (op.operand_type(0), op.operand_type(1), op.result_type());
    op.expect_same_element(source, result)?;
    let is_integral = TypeRule::IntOrShaped.accepts(op.ir, shape);
    let (&[length], true) = (op.dims(shape), is_integral) else {
        return Err("needs its shape as a list of integers".to_owned());
    };
    ensure!(
        op.rank(result).is_none_or(|rank| length == Some(rank as i64)),
        "needs a shape as long as the rank of its result"
    );
    if op.is_memref(source) {
        ensure!(
            op.has_identity_layout(source) && op.has_identity_layout(result),
            "needs memrefs without a layout"
        );
    } else {
        ensure!(
            compatible(op.element_count(source), op.element_count(result)),
            "cannot change the number of elements"
        );
    }
    Ok(())
}

pub(crate) fn transpose(op: View) -> Check {
    let (source, result) = (op.operand_type(0), op.result_type());
    let map = op.map("permutation");
    let permutation = map.as_permutation().filter(|it| it.len() == op.dims(source).len());
    let Some(expected) = permutation.and_then(|it| op.transposed_type(source, &it)) else {
        return Err("needs a permutation of the dimensions of its source".to_owned());
    };
    let spelt_as_strides = op.reshaped(result, op.dims(result), op.strided_layout(result));
    if spelt_as_strides == expected { Ok(()) } else { op.expect_result(expected) }
}
