//! Vectors, tensors and memrefs are all strided arrays over buffers of bytes.
//!
//! A vector or tensor is always packed in row-major order, and never changed once it is visible.

use std::cell::Cell;

use irsmith_ir::{Context, Dim, StridedLayout, Type};
use itertools::izip;

use super::{Runtime, Trapping};
use crate::Trap;
use crate::repr::Repr;

pub(crate) const MAX_RANK: usize = 8;

/// Lets the widest element be accessed at any byte of a buffer, so that one check is enough.
const PADDING: usize = 16;

#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<Cell<u8>>,
    /// The arrays to disarm when the buffer is freed.
    arrays: Vec<usize>,
}

/// Compiled code may touch `data[n..n + 16]` for any `n` below `length`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Array {
    pub data: *const Cell<u8>,
    pub length: usize,
    /// The byte at which offset zero lies.
    pub start: i64,
    pub offset: i64,
    pub sizes: [i64; MAX_RANK],
    pub strides: [i64; MAX_RANK],
    pub rank: usize,
    pub element_bytes: usize,
    pub buffer: usize,
}

pub(crate) struct Slice {
    pub offsets: Vec<i64>,
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
}

/// How to allocate a memref of some type.
#[derive(Clone)]
pub(crate) struct Layout {
    pub element: Repr,
    /// `None` is row-major, which also serves for a map that strides cannot express.
    strided: Option<StridedLayout>,
}

impl Layout {
    pub fn of(context: &Context, ty: Type) -> Option<Self> {
        let has_symbols = |layout| context.as_affine_map(layout).is_some_and(|map| map.symbols > 0);
        let strided = context
            .layout(ty)
            .filter(|&it| !has_symbols(it))
            .and_then(|_| context.strided_layout(ty));
        Some(Self { element: Repr::of_elements(context, ty)?, strided })
    }
}

/// The indices of element number `position` of `shape`.
pub(crate) fn indices_of(mut position: i64, shape: &[i64]) -> Vec<i64> {
    let mut indices = shape.to_vec();
    for index in indices.iter_mut().rev() {
        (position, *index) = (position / *index, position % *index);
    }
    indices
}

impl Array {
    pub const NULL: Self = Self {
        data: std::ptr::null(),
        length: 0,
        start: 0,
        offset: 0,
        sizes: [0; MAX_RANK],
        strides: [0; MAX_RANK],
        rank: 1,
        element_bytes: 1,
        buffer: 0,
    };

    pub fn shape(&self) -> &[i64] {
        &self.sizes[..self.rank]
    }

    pub fn count(&self) -> i64 {
        self.shape().iter().fold(1, |count, &size| size.saturating_mul(count))
    }

    /// The same memory with other dimensions, each a size and a stride.
    pub fn with_dims(mut self, dims: impl IntoIterator<Item = (i64, i64)>) -> Trapping<Self> {
        self.rank = 0;
        for (size, stride) in dims {
            if self.rank == MAX_RANK || size < 0 {
                return Err(Trap::ShapeMismatch);
            }
            (self.sizes[self.rank], self.strides[self.rank]) = (size, stride);
            self.rank += 1;
        }
        Ok(self)
    }

    pub fn packed(self, shape: &[i64]) -> Trapping<Self> {
        let stride =
            |dim: usize| shape[dim + 1..].iter().fold(1, |it, &size| size.wrapping_mul(it));
        self.with_dims((0..shape.len()).map(|dim| (shape[dim], stride(dim))))
    }

    pub fn slice(mut self, slice: &Slice) -> Trapping<Self> {
        let strides = self.strides;
        self.offset = self.offset_of(&slice.offsets);
        self.with_dims(
            izip!(&slice.sizes, &slice.strides, strides)
                .map(|(&size, step, stride)| (size, step.wrapping_mul(stride))),
        )
    }

    pub fn offset_of(&self, indices: &[i64]) -> i64 {
        let steps =
            indices.iter().zip(self.strides).map(|(index, stride)| index.wrapping_mul(stride));
        steps.fold(self.offset, i64::wrapping_add)
    }

    /// The offsets of all the elements, in row-major order of their indices.
    pub fn offsets(self) -> impl Iterator<Item = i64> {
        (0..self.count()).map(move |mut position| {
            (0..self.rank).rev().fold(self.offset, |offset, dim| {
                let index = position % self.sizes[dim];
                position /= self.sizes[dim];
                offset.wrapping_add(index.wrapping_mul(self.strides[dim]))
            })
        })
    }
}

impl Runtime {
    /// Gives `array` a handle. Where its memory lies is filled in here and nowhere else.
    pub(super) fn publish(&mut self, mut array: Array) -> i64 {
        let buffer = &mut self.buffers[array.buffer];
        (array.data, array.length) =
            (buffer.bytes.as_ptr(), buffer.bytes.len().saturating_sub(PADDING));
        buffer.arrays.push(self.arrays.len());
        self.arrays.push(array);
        (self.table, self.table_length) = (self.arrays.as_ptr(), self.arrays.len());
        self.arrays.len() as i64 - 1
    }

    pub fn handle(&mut self, array: Array) -> Trapping {
        self.charge(size_of::<Array>())?;
        Ok(self.publish(array))
    }

    pub fn array(&self, handle: i64) -> Array {
        self.arrays.get(handle as usize).copied().unwrap_or(Array::NULL)
    }

    /// Gives `array` zeroed memory of its own.
    fn back(&mut self, mut array: Array) -> Trapping<Array> {
        let (mut low, mut high) = (array.offset, array.offset);
        for (&size, stride) in array.shape().iter().zip(array.strides) {
            let reach = stride.saturating_mul((size - 1).max(0));
            (low, high) = (low.saturating_add(reach.min(0)), high.saturating_add(reach.max(0)));
        }
        let elements = high.saturating_sub(low.min(0)).saturating_add(1).max(array.count());
        let length = if array.count() == 0 {
            0
        } else {
            (elements as usize).saturating_mul(array.element_bytes)
        };
        self.charge(length)?;
        array.start = low.min(0).wrapping_mul(-(array.element_bytes as i64));
        array.buffer = self.buffers.len();
        self.buffers
            .push(Buffer { bytes: vec![Cell::new(0); length + PADDING], arrays: Vec::new() });
        Ok(array)
    }

    pub fn allocate_packed(&mut self, element_bytes: usize, shape: &[i64]) -> Trapping<Array> {
        self.back(Array { element_bytes, ..Array::NULL }.packed(shape)?)
    }

    /// A dynamic offset or stride comes from `symbols`, or else is as small as it can be.
    pub fn allocate(&mut self, layout: &Layout, shape: &[i64], symbols: &[i64]) -> Trapping<Array> {
        let element_bytes = layout.element.bytes();
        let Some(strided) = &layout.strided else {
            return self.allocate_packed(element_bytes, shape);
        };
        let mut symbols = symbols.iter().copied();
        let mut supplied = |dim: &Dim| dim.or_else(|| symbols.next());
        let offset = supplied(&strided.offset).unwrap_or(0);
        let mut strides: Vec<_> = strided.strides.iter().map(supplied).collect();
        while let Some(open) = strides.iter().rposition(Option::is_none) {
            let reach = |(stride, size): (&Dim, &i64)| {
                stride.unwrap_or(0).saturating_abs().saturating_mul(size.max(&1) - 1)
            };
            strides[open] = Some(strides.iter().zip(shape).map(reach).fold(1, i64::saturating_add));
        }
        let dims = shape.iter().copied().zip(strides.into_iter().flatten());
        self.back(Array { element_bytes, offset, ..Array::NULL }.with_dims(dims)?)
    }

    pub fn is_live(&self, array: &Array) -> bool {
        !self.buffers[array.buffer].bytes.is_empty()
    }

    pub fn free(&mut self, array: &Array) -> Trapping {
        if !self.is_live(array) {
            return Err(Trap::DoubleFree);
        }
        let buffer = std::mem::take(&mut self.buffers[array.buffer]);
        self.allocated -= buffer.bytes.len() - PADDING;
        buffer.arrays.iter().for_each(|&handle| self.arrays[handle].length = 0);
        self.table = self.arrays.as_ptr();
        Ok(0)
    }

    fn element(&self, array: &Array, offset: i64) -> Trapping<&[Cell<u8>]> {
        let first =
            offset.wrapping_mul(array.element_bytes as i64).wrapping_add(array.start) as usize;
        let rest =
            self.buffers[array.buffer].bytes.get(first..).filter(|rest| rest.len() > PADDING);
        Ok(&rest.ok_or(Trap::BadAccess)?[..array.element_bytes])
    }

    pub fn read(&self, array: &Array, offset: i64) -> Trapping<u128> {
        let bytes = self.element(array, offset)?.iter().rev();
        Ok(bytes.fold(0, |bits, byte| bits << 8 | u128::from(byte.get())))
    }

    pub fn write(&self, array: &Array, offset: i64, bits: u128) -> Trapping<()> {
        let bytes = self.element(array, offset)?.iter().zip(bits.to_le_bytes());
        bytes.for_each(|(cell, byte)| cell.set(byte));
        Ok(())
    }

    pub fn read_all(&self, array: &Array) -> Trapping<Vec<u128>> {
        if array.count() > 1 << 24 {
            return Err(Trap::OutOfMemory);
        }
        array.offsets().map(|offset| self.read(array, offset)).collect()
    }

    /// Fills `array` with `elements`, over and over if they are fewer.
    pub fn write_all(&self, array: &Array, elements: &[u128]) -> Trapping<()> {
        array
            .offsets()
            .zip(elements.iter().cycle())
            .try_for_each(|(offset, &bits)| self.write(array, offset, bits))
    }

    /// Copies between arrays with equally many elements.
    pub fn copy(&self, source: &Array, target: &Array) -> Trapping {
        if source.count() != target.count() {
            return Err(Trap::ShapeMismatch);
        }
        self.write_all(target, &self.read_all(source)?).map(|()| 0)
    }

    /// A new vector or tensor.
    pub fn build(&mut self, element_bytes: usize, shape: &[i64], elements: &[u128]) -> Trapping {
        let array = self.allocate_packed(element_bytes, shape)?;
        self.write_all(&array, elements)?;
        self.handle(array)
    }

    /// A packed copy.
    pub fn duplicate(&mut self, array: &Array) -> Trapping {
        let elements = self.read_all(array)?;
        self.build(array.element_bytes, array.shape(), &elements)
    }
}
