//! The ops of `tensor` and `bufferization`.

use std::iter::repeat_n;

use itertools::izip;

use super::memref::{dynamic_count, same_shape_and_element};
use super::prelude::*;
use crate::Tensor;

pub(crate) fn cast(op: View) -> Check {
    if op.kind() == Tensor::Cast {
        return same_shape_and_element(op);
    }
    let (from, to) = (op.operand_type(0), op.result_type());
    let width = |ty| {
        Some(op.element_type(ty)).filter(|&it| it != Type::INDEX).and_then(|it| op.bit_width(it))
    };
    ensure!(
        width(from).is_some() && width(from) == width(to),
        "needs integers or floats of the same width"
    );
    op.expect_compatible_shapes(from, to)
}

pub(crate) fn concat(op: View) -> Check {
    let (result, along) = (op.result_type(), op.int("dim") as usize);
    ensure!(!op.operands().is_empty(), "needs an input");
    ensure!(along < op.dims(result).len(), "joins along a dimension that its result lacks");
    for input in op.types(op.operands()) {
        op.expect_same_element(input, result)?;
        op.expect_count("dimensions in an input", op.dims(input).len(), op.dims(result).len())?;
    }
    for (dim, &declared) in op.dims(result).iter().enumerate() {
        let mut sizes = op.types(op.operands()).map(|input| op.dims(input)[dim]);
        let fits = if dim == along {
            compatible(sizes.try_fold(0i64, |sum, size| Some(sum.wrapping_add(size?))), declared)
        } else {
            itertools::Itertools::all_equal(&mut sizes.chain([declared]).flatten())
        };
        ensure!(fits, "has sizes that disagree along dimension {dim}");
    }
    Ok(())
}

pub(crate) fn dynamic_sizes(op: View) -> Check {
    op.expect_count("sizes", op.named("sizes").len(), dynamic_count(op, op.result_type()))
}

pub(crate) fn from_elements(op: View) -> Check {
    let count = op.element_count(op.result_type()).map_or(usize::MAX, |count| count as usize);
    op.expect_count("elements", op.operands().len(), count)
}

/// The body maps an index for each dimension to an element.
fn computes_elements(op: View) -> Check {
    let result = op.result_type();
    op.expect_types(
        "body arguments",
        op.arguments(0),
        repeat_n(Type::INDEX, op.dims(result).len()),
    )?;
    op.expect_types("yielded values", op.yielded(0), repeat_n(op.element_type(result), 1))
}

pub(crate) fn generate(op: View) -> Check {
    dynamic_sizes(op).and_then(|()| computes_elements(op))
}

pub(crate) fn pad(op: View) -> Check {
    let (source, result) = (op.dims(op.operand_type(0)), op.dims(op.result_type()));
    let [low, high] = ["static_low", "static_high"].map(|name| op.ir.static_dims(op.op, name));
    ensure!(
        [low.len(), high.len(), result.len()] == [source.len(); 3],
        "needs padding and a result of the rank of its source"
    );
    op.expect_mixed("static_low", op.part(1))?;
    op.expect_mixed("static_high", op.part(2))?;
    for (dim, (&size, low, high, &declared)) in izip!(source, low, high, result).enumerate() {
        let padded =
            [size, low, high].into_iter().try_fold(0i64, |sum, it| Some(sum.wrapping_add(it?)));
        ensure!(
            padded.is_none() || padded == declared,
            "has the wrong result size along dimension {dim}"
        );
    }
    computes_elements(op)
}

pub(crate) fn gather_or_scatter(op: View) -> Check {
    let (name, whole, slices) = if op.kind() == Tensor::Gather {
        ("gather_dims", op.operand_type(0), op.result_type())
    } else {
        ensure!(op.attr("unique").is_some(), "needs to be marked 'unique'");
        ("scatter_dims", op.operand_type(1), op.operand_type(0))
    };
    let (dims, shape) = (op.array(name), op.dims(whole));
    let is_in_range = |&dim: &i64| (0..shape.len() as i64).contains(&dim);
    ensure!(
        !dims.is_empty() && dims.iter().all(is_in_range) && dims.is_sorted_by(|a, b| a < b),
        "needs '{name}' to list some dimensions in increasing order"
    );
    let indices = op.named_type("indices").map_or(&[][..], |ty| op.dims(ty));
    let Some((_, batch)) =
        indices.split_last().filter(|(last, _)| **last == Some(dims.len() as i64))
    else {
        return Err(format!("needs the last size of its indices to be the length of '{name}'"));
    };
    let with_slices_of = |size: Option<Dim>| {
        let inner = (0..)
            .zip(shape)
            .filter_map(|(dim, &own)| if dims.contains(&dim) { size } else { Some(own) });
        op.reshaped(whole, &Vec::from_iter(batch.iter().copied().chain(inner)), None)
    };
    let expected = with_slices_of(Some(Some(1)));
    ensure!(
        slices == expected || slices == with_slices_of(None),
        "needs its slices to be {}",
        op.show(expected)
    );
    Ok(())
}

pub(crate) fn alloc_tensor(op: View) -> Check {
    if op.part(1).is_empty() {
        dynamic_sizes(op)
    } else {
        op.expect_count("sizes", op.part(0).len(), 0)
    }
}

pub(crate) fn dealloc(op: View) -> Check {
    op.expect_count("conditions", op.part(1).len(), op.part(0).len())?;
    op.expect_count("results", op.results().len(), op.part(2).len())
}

pub(crate) fn materialize(op: View) -> Check {
    let (source, dest) = (op.operand_type(0), op.operand_type(1));
    let to_buffer = op.is_memref(dest);
    ensure!(!op.is_vector(dest), "needs a tensor or memref as its destination");
    op.expect_types("results", op.results(), repeat_n(dest, usize::from(!to_buffer)))?;
    ensure!(to_buffer || op.attr("restrict").is_none(), "can be 'restrict' only with a memref");
    ensure!(
        to_buffer == op.attr("writable").is_some(),
        "must be 'writable' exactly when given a memref"
    );
    ensure!(op.rank(source) == op.rank(dest), "needs a source and a destination of the same rank");
    same_shape_and_element(op)
}

pub(crate) fn boundary(op: View) -> Check {
    let (from, to) = (op.operand_type(0), op.result_type());
    if TypeRule::Foreign.accepts(op.ir, from) || TypeRule::Foreign.accepts(op.ir, to) {
        return Ok(());
    }
    ensure!(op.shape(from) == op.shape(to), "cannot change the shape");
    op.expect_same_element(from, to)
}
