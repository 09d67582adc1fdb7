//! Slices and reshapes, as far as tensors and memrefs have them in common.

use irsmith_ir::Type;

use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val, volume};

pub(super) struct Slice {
    pub offsets: Dims,
    pub sizes: Dims,
    pub strides: Dims,
}

impl Slice {
    /// Where `point` of the slice lies in what it was cut from.
    pub fn locate(&self, point: &[i64]) -> Dims {
        let dims = point.iter().zip(&self.offsets).zip(&self.strides);
        dims.map(|((index, offset), stride)| offset + index * stride).collect()
    }
}

impl Machine<'_> {
    pub(super) fn check_within(&self, slice: &Slice, shape: &[i64]) -> Step {
        require(slice.sizes.iter().all(|&size| size >= 0), Reason::ShapeMismatch)?;
        let dims = itertools::izip!(&slice.offsets, &slice.sizes, &slice.strides, shape);
        let fits = dims.into_iter().all(|(&offset, &size, &stride, &bound)| {
            let last = (size - 1).checked_mul(stride).and_then(|reach| reach.checked_add(offset));
            match size {
                0 => (0..=bound).contains(&offset),
                _ => {
                    (0..bound).contains(&offset)
                        && last.is_some_and(|last| (0..bound).contains(&last))
                }
            }
        });
        if !fits && slice.sizes.contains(&0) {
            self.doubt("an empty slice that is out of bounds");
            return Ok(());
        }
        require(fits, Reason::OutOfBounds)
    }

    /// The offsets, sizes and strides of the op, whose dynamic ones start at operand group `first`.
    pub(super) fn slice(&self, first: usize) -> Step<Slice> {
        Ok(Slice {
            offsets: self.mixed("static_offsets", self.group(first))?,
            sizes: self.mixed("static_sizes", self.group(first + 1))?,
            strides: self.mixed("static_strides", self.group(first + 2))?,
        })
    }

    /// The dimensions of the op's slice that `ty` has. It may leave out some of size one.
    pub(super) fn kept_dims(&self, ty: Type) -> Step<Vec<usize>> {
        let mut wanted = self.ir.shape(ty).ok_or(Halt::Unsupported)?.iter().peekable();
        let sizes = self.ir.static_dims(self.current, "static_sizes");
        let is_kept = |&dim: &usize| {
            wanted.next_if(|&&it| it == sizes[dim] || sizes[dim] != Some(1)).is_some()
        };
        let kept = (0..sizes.len()).filter(is_kept).collect();
        if wanted.next().is_some() { Err(Halt::Unsupported) } else { Ok(kept) }
    }

    /// The op's groups of dimensions, which are all below `rank`.
    pub(super) fn groups(&self, rank: usize) -> Step<Vec<Vec<usize>>> {
        let groups = self.ir.reassociation(self.current);
        groups.iter().flatten().all(|&dim| dim < rank).then_some(groups).ok_or(Halt::Unsupported)
    }

    pub(super) fn collapsed_shape(&self, shape: &[i64]) -> Step<Dims> {
        let product =
            |group: &Vec<usize>| group.iter().fold(1, |it, &dim| shape[dim].saturating_mul(it));
        Ok(self.groups(shape.len())?.iter().map(product).collect())
    }

    pub(super) fn expanded_shape(&self, source: &[i64]) -> Step<Dims> {
        let shape = if self.has("static_output_shape") {
            self.mixed("static_output_shape", self.operands_from(1))?
        } else {
            self.inferred_expansion(source)?
        };
        self.check_shape(self.result_type()?, &shape)?;
        require(*self.collapsed_shape(&shape)? == *source, Reason::ShapeMismatch)?;
        Ok(shape)
    }

    /// Older releases have no output shape, and at most one dynamic size in a group.
    fn inferred_expansion(&self, source: &[i64]) -> Step<Dims> {
        let dims = self.ir.shape(self.result_type()?).ok_or(Halt::Unsupported)?;
        let mut shape: Dims = dims.iter().map(|dim| dim.unwrap_or(1)).collect();
        let known = self.collapsed_shape(&shape)?;
        for ((group, known), total) in self.groups(dims.len())?.iter().zip(known).zip(source) {
            if let Some(&dim) = group.iter().find(|&&dim| dims[dim].is_none()) {
                shape[dim] = total.checked_div(known).unwrap_or(0);
            }
        }
        Ok(shape)
    }

    /// The shape that `sizes` spell, which must have as many elements as `source`.
    pub(super) fn spelled_shape(&self, sizes: &[Val], source: &[i64]) -> Step<Dims> {
        let shape: Dims = sizes.iter().map(Val::as_index).collect::<Step<_>>()?;
        self.check_shape(self.result_type()?, &shape)?;
        require(volume(&shape) == volume(source), Reason::ShapeMismatch)?;
        Ok(shape)
    }

    /// The size that the second operand picks from `shape`.
    pub(super) fn dimension(&self, shape: &[i64]) -> Step<Val> {
        let size = shape.get(self.operand(1)?.as_index()? as usize);
        Ok(Val::index(*size.ok_or(Reason::OutOfBounds)?))
    }
}
