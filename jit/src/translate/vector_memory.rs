//! The `vector` ops that copy lanes from and to memrefs and tensors.

use cranelift_codegen::ir::Value;
use irsmith_ir::{AffineExpr, Type, Vector};

use super::emit::At;
use super::{Emitted, Translator};
use crate::Trap;
use crate::repr::Repr;
use crate::runtime::{Array, Runtime, Trapping, Words, indices_of};

/// The part of `array` that a vector of `shape` covers from `start` on.
fn window(array: Array, start: &[i64], shape: &[i64]) -> Trapping<Array> {
    let stride = |dim: usize| {
        (array.rank + dim).checked_sub(shape.len()).map_or(1, |dim| array.strides[dim])
    };
    Array { offset: array.offset_of(start), ..array }
        .with_dims((0..shape.len()).map(|dim| (shape[dim], stride(dim))))
}

/// How the lanes of a transfer map to the elements of its base.
struct Transfer {
    shape: Vec<i64>,
    /// The base's dimension along which each axis runs, unless it is broadcast.
    dims: Vec<Option<usize>>,
    rank: usize,
}

impl Transfer {
    /// The offset of each lane that is neither masked off nor out of bounds. `words` holds the
    /// indices, and then any masks.
    fn offsets(
        &self,
        runtime: &Runtime,
        array: &Array,
        words: &mut Words<'_>,
    ) -> Trapping<Vec<Option<i64>>> {
        let start = words.words(self.rank);
        let masks: Vec<_> = words.rest().into_iter().map(|mask| runtime.array(mask)).collect();
        let offset = |lane| {
            let (point, mut indices, mut in_mask) =
                (indices_of(lane, &self.shape), start.clone(), Vec::new());
            for (dim, index) in indices.iter_mut().enumerate() {
                let Some(axis) = self.dims.iter().position(|&it| it == Some(dim)) else { continue };
                *index = index.saturating_add(point[axis]);
                in_mask.push(point[axis]);
                if *index >= array.sizes[dim] {
                    return Ok(None);
                }
            }
            for mask in &masks {
                if runtime.read(mask, mask.offset_of(&in_mask))? == 0 {
                    return Ok(None);
                }
            }
            Ok(Some(array.offset_of(&indices)))
        };
        (0..self.shape.iter().product()).map(offset).collect()
    }
}

/// The array that a store goes to, and its handle: a copy, if it is a tensor.
fn writable(runtime: &mut Runtime, handle: i64, is_tensor: bool) -> Trapping<(Array, i64)> {
    let handle = if is_tensor { runtime.duplicate(&runtime.array(handle))? } else { handle };
    Ok((runtime.array(handle), handle))
}

impl Translator<'_, '_> {
    /// The mask of a `vector.mask` around the op.
    pub(super) fn enclosing_mask(&self) -> Option<(Value, Type)> {
        let parent = self.ir.parent_op(self.op).filter(|&it| self.ir.kind(it) == Vector::Mask)?;
        let mask = *self.ir.operands(parent).first()?;
        Some((self.values(&[mask])?[0], self.ir.type_of(mask)))
    }

    pub(super) fn load_vector(&mut self, start: &[Value]) -> Emitted<Vec<Value>> {
        let (base, shape) = (self.operand(0)?, self.shape(self.result_type()?)?);
        if self.input(0)? == Repr::Handle {
            return Some(vec![self.load(base, self.operand_type(0)?, At::Indices(start))?]);
        }
        Some(vec![self.helper(&[&[base], start].concat(), move |runtime, words| {
            let window = window(runtime.array(words.word()), &words.rest(), &shape)?;
            // This op alone may read out of bounds.
            let lanes: Vec<_> =
                window.offsets().map(|offset| runtime.read(&window, offset).unwrap_or(0)).collect();
            runtime.build(window.element_bytes, &shape, &lanes)
        })])
    }

    pub(super) fn store_vector(&mut self, start: &[Value]) -> Emitted<Vec<Value>> {
        let (vector, base) = (self.operand(0)?, self.operand(1)?);
        if self.input(1)? == Repr::Handle {
            return self
                .store(base, self.operand_type(1)?, At::Indices(start), vector)
                .map(|()| Vec::new());
        }
        Some(vec![self.helper(&[&[vector, base], start].concat(), |runtime, words| {
            let [vector, base] = [(); 2].map(|()| runtime.array(words.word()));
            runtime.copy(&vector, &window(base, &words.rest(), vector.shape())?)
        })])
    }

    /// The operands are the base, its indices, an index vector for a gather or scatter, the mask,
    /// and the vector to store or to pass through.
    pub(super) fn masked_access(&mut self, kind: Vector, is_store: bool) -> Emitted<Vec<Value>> {
        let (rank, is_tensor) =
            (self.ir.rank(self.operand_type(0)?)?, self.ir.is_tensor(self.operand_type(0)?));
        let index = if matches!(kind, Vector::Gather | Vector::Scatter) {
            Some(self.input(rank + 1)?)
        } else {
            None
        };
        self.enclosing_mask().is_none().then_some(())?;
        self.by_helper(move |runtime, words| {
            let (base, handle) = writable(runtime, words.word(), is_store && is_tensor)?;
            let start = words.words(rank);
            let steps =
                index.map(|_| runtime.read_all(&runtime.array(words.word()))).transpose()?;
            let (mask, vector) =
                (runtime.read_all(&runtime.array(words.word()))?, runtime.array(words.word()));
            let (mut lanes, row) = (runtime.read_all(&vector)?, window(base, &start, &[1])?);
            let offsets = window(base, &start, vector.shape())?.offsets().enumerate();
            for (active, (lane, offset)) in
                offsets.filter(|&(lane, _)| mask.get(lane) == Some(&1)).enumerate()
            {
                let offset = match (kind, steps.as_ref().zip(index)) {
                    (_, Some((steps, index))) => row.offset_of(&[index
                        .sign_extend(*steps.get(lane).ok_or(Trap::BadAccess)?)
                        as i64]),
                    (Vector::ExpandLoad | Vector::CompressStore, _) => {
                        row.offset_of(&[active as i64])
                    }
                    _ => offset,
                };
                if is_store {
                    runtime.write(&base, offset, lanes[lane])?;
                } else {
                    lanes[lane] = runtime.read(&base, offset)?;
                }
            }
            if is_store {
                Ok(handle)
            } else {
                runtime.build(vector.element_bytes, vector.shape(), &lanes)
            }
        })
    }

    /// The transfer of `vector` to or from the operand at `base`, with its indices and masks.
    fn transfer(&self, vector: Type, base: usize) -> Emitted<(Transfer, Vec<Value>)> {
        self.input(base).filter(|&element| element != Repr::Handle)?;
        let dim = |expr: &AffineExpr| {
            if let AffineExpr::Dim(dim) = *expr { Some(dim as usize) } else { None }
        };
        let dims = self.map("permutation_map")?.results.iter().map(dim).collect();
        let indices = self.group(base + 1)?;
        let transfer = Transfer { shape: self.shape(vector)?, dims, rank: indices.len() };
        let masks = self.group(3)?.into_iter().chain(self.enclosing_mask().map(|(mask, _)| mask));
        Some((transfer, indices.into_iter().chain(masks).collect()))
    }

    pub(super) fn transfer_read(&mut self) -> Emitted<Vec<Value>> {
        let ((transfer, rest), element) = (self.transfer(self.result_type()?, 0)?, self.output()?);
        Some(vec![self.helper(
            &[self.group(2)?, self.group(0)?, rest].concat(),
            move |runtime, words| {
                let (padding, base) = (words.bits(element), runtime.array(words.word()));
                let offsets = transfer.offsets(runtime, &base, words)?.into_iter();
                let lanes: Vec<_> = offsets
                    .map(|offset| offset.map_or(Ok(padding), |it| runtime.read(&base, it)))
                    .collect::<Trapping<_>>()?;
                runtime.build(element.bytes(), &transfer.shape, &lanes)
            },
        )])
    }

    pub(super) fn transfer_write(&mut self) -> Emitted<Vec<Value>> {
        let ((transfer, rest), is_tensor) =
            (self.transfer(self.operand_type(0)?, 1)?, self.result_type().is_some());
        Some(vec![self.helper(
            &[self.group(0)?, self.group(1)?, rest].concat(),
            move |runtime, words| {
                let lanes = runtime.read_all(&runtime.array(words.word()))?;
                let (base, handle) = writable(runtime, words.word(), is_tensor)?;
                for (offset, lane) in
                    transfer.offsets(runtime, &base, words)?.into_iter().zip(lanes)
                {
                    offset.map_or(Ok(()), |offset| runtime.write(&base, offset, lane))?;
                }
                Ok(handle)
            },
        )])
    }
}
