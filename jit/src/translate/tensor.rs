//! The `tensor` dialect. An op that changes a tensor works on a copy.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::Tensor;
use itertools::izip;

use super::emit::At;
use super::memref::read_slice;
use super::{Emitted, Translator};
use crate::Trap;
use crate::repr::Repr;
use crate::runtime::{Array, Runtime, Trapping};

/// The slices of `array` that the coordinates in `indices` pick out along `axes`.
fn picked(runtime: &Runtime, array: Array, indices: &Array, axes: &[i64]) -> Trapping<Vec<Array>> {
    let pick = |coordinates: &[u128]| {
        let mut slice = array;
        for (&axis, &coordinate) in axes.iter().zip(coordinates) {
            let size = std::mem::replace(&mut slice.sizes[axis as usize], 1);
            if coordinate >= size as u128 {
                return Err(Trap::BadAccess);
            }
            slice.offset += coordinate as i64 * array.strides[axis as usize];
        }
        Ok(slice)
    };
    runtime.read_all(indices)?.chunks(axes.len().max(1)).map(pick).collect()
}

impl Translator<'_, '_> {
    pub(super) fn tensor(&mut self, kind: Tensor) -> Emitted<Vec<Value>> {
        match kind {
            Tensor::Empty => self.allocate(&self.operands()?),
            Tensor::FromElements => self.assemble(),
            Tensor::Splat => {
                let (element, dims) = (self.output()?, self.dims(self.result_type()?)?);
                self.by_helper(move |runtime, words| {
                    let bits = words.bits(element);
                    runtime.build(element.bytes(), &words.fill(&dims), &[bits])
                })
            }
            Tensor::Generate => {
                let tensor = self.allocate(&self.operands()?)?[0];
                self.generate(tensor, |this, indices| {
                    this.burn_fuel();
                    this.body(0, indices)
                })
            }
            Tensor::Pad => self.pad(),
            Tensor::Dim => self.dimension(),
            Tensor::Rank => self.rank(),
            Tensor::Cast | Tensor::Bitcast => self.operands(),
            Tensor::Extract => self.load_element(),
            Tensor::Insert => {
                let (tensor, indices) = (self.duplicate(self.operand(1)?), self.operands_from(2)?);
                self.store(tensor, self.result_type()?, At::Indices(&indices), self.operand(0)?)?;
                Some(vec![tensor])
            }
            Tensor::ExtractSlice => self.subview(),
            Tensor::InsertSlice => {
                let tensor = self.duplicate(self.operand(1)?);
                self.insert_slice_into(tensor).map(|()| vec![tensor])
            }
            Tensor::CollapseShape => self.collapse_shape(),
            Tensor::ExpandShape => self.expand_shape(),
            Tensor::Reshape => self.reshape(),
            Tensor::Concat => self.concat(),
            Tensor::Gather => self.gather(),
            Tensor::Scatter => {
                let axes = self.integers("scatter_dims")?;
                self.by_helper(move |runtime, words| {
                    let [source, target, indices] = [(); 3].map(|()| runtime.array(words.word()));
                    let handle = runtime.duplicate(&target)?;
                    let target = runtime.array(handle);
                    let offsets = picked(runtime, target, &indices, &axes)?
                        .into_iter()
                        .flat_map(Array::offsets);
                    offsets
                        .zip(runtime.read_all(&source)?)
                        .try_for_each(|(offset, bits)| runtime.write(&target, offset, bits))?;
                    Ok(handle)
                })
            }
            Tensor::Yield | Tensor::ParallelInsertSlice => None,
        }
    }

    /// Makes the result of its operands, which are its elements.
    pub(super) fn assemble(&mut self) -> Emitted<Vec<Value>> {
        let (element, shape, count) =
            (self.output()?, self.shape(self.result_type()?)?, self.operands()?.len());
        self.by_helper(move |runtime, words| {
            let elements: Vec<_> = (0..count).map(|_| words.bits(element)).collect();
            runtime.build(element.bytes(), &shape, &elements)
        })
    }

    /// Fills the result, which is `tensor`, with `element(indices)`.
    fn generate(
        &mut self,
        tensor: Value,
        element: impl FnOnce(&mut Self, &[Value]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let ty = self.result_type()?;
        let shape = self.sizes(tensor, ty)?;
        self.for_each_point(&shape, &[], |this, indices, _| {
            let element = element(this, indices)?.pop()?;
            this.store(tensor, ty, At::Indices(indices), element).map(|()| Vec::new())
        })?;
        Some(vec![tensor])
    }

    fn pad(&mut self) -> Emitted<Vec<Value>> {
        let (source, ty, bytes) = (self.operand(0)?, self.operand_type(0)?, self.output()?.bytes());
        let low = self.fill(&self.ir.static_dims(self.op, "static_low"), &self.group(1)?)?;
        let high = self.fill(&self.ir.static_dims(self.op, "static_high"), &self.group(2)?)?;
        let sizes = self.sizes(source, ty)?;
        let shape = izip!(&low, &sizes, &high).map(|(&low, &size, &high)| {
            let end = self.ins().iadd(low, size);
            self.ins().iadd(end, high)
        });
        let shape: Vec<_> = shape.collect();
        let tensor =
            self.helper(&shape, move |runtime, words| runtime.build(bytes, &words.rest(), &[]));
        self.generate(tensor, |this, indices| {
            let inner: Vec<_> = indices
                .iter()
                .zip(&low)
                .map(|(&index, &low)| this.ins().isub(index, low))
                .collect();
            let always = this.constant(Repr::Int(1), 1);
            let is_inside = inner.iter().zip(&sizes).fold(always, |all, (&index, &size)| {
                let is_inside = this.ins().icmp(IntCC::UnsignedLessThan, index, size);
                this.ins().band(all, is_inside)
            });
            this.choose(is_inside, &[this.ir.element_type(ty)], |this, is_inside| {
                if is_inside {
                    Some(vec![this.load(source, ty, At::Indices(&inner))?])
                } else {
                    this.body(0, indices)
                }
            })
        })
    }

    /// Writes the op's source into its slice of `tensor`.
    pub(super) fn insert_slice_into(&mut self, tensor: Value) -> Emitted {
        let fixed = self.ir.static_slice(self.op);
        self.helper(
            &[vec![self.operand(0)?, tensor], self.operands_from(2)?].concat(),
            move |runtime, words| {
                let [source, target] = [(); 2].map(|()| runtime.array(words.word()));
                runtime.copy(&source, &target.slice(&read_slice(&fixed, words))?)
            },
        );
        Some(())
    }

    fn concat(&mut self) -> Emitted<Vec<Value>> {
        let axis = self.integer("dim")? as usize;
        self.by_helper(move |runtime, words| {
            let parts: Vec<_> = words.rest().into_iter().map(|part| runtime.array(part)).collect();
            let mut like = *parts.first().ok_or(Trap::ShapeMismatch)?;
            like.sizes[axis] = parts.iter().map(|part| part.sizes[axis]).sum();
            let whole = runtime.allocate_packed(like.element_bytes, like.shape())?;
            let mut window = whole;
            for part in &parts {
                window.sizes[axis] = part.sizes[axis];
                runtime.copy(part, &window)?;
                window.offset += part.sizes[axis] * whole.strides[axis];
            }
            runtime.handle(whole)
        })
    }

    fn gather(&mut self) -> Emitted<Vec<Value>> {
        let (axes, rank) = (self.integers("gather_dims")?, self.ir.rank(self.result_type()?)?);
        self.by_helper(move |runtime, words| {
            let [source, indices] = [(); 2].map(|()| runtime.array(words.word()));
            let slices = picked(runtime, source, &indices, &axes)?;
            let elements: Vec<_> =
                slices.iter().map(|slice| runtime.read_all(slice)).collect::<Trapping<_>>()?;
            let mut shape = indices.shape().to_vec();
            shape.pop();
            let keeps_rank = shape.len() + source.rank == rank;
            let sizes = (0..).zip(source.shape());
            shape.extend(sizes.filter_map(|(axis, &size)| {
                if axes.contains(&axis) { keeps_rank.then_some(1) } else { Some(size) }
            }));
            runtime.build(source.element_bytes, &shape, &elements.concat())
        })
    }
}
