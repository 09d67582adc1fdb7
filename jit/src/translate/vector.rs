//! The `vector` dialect, for vectors of fixed size: the ops that only move lanes.

use cranelift_codegen::ir::Value;
use irsmith_ir::{Type, Vector};

use super::emit::At;
use super::{Emitted, Translator};
use crate::runtime::indices_of;

/// The number of the lane at `indices` of `shape`.
fn lane_number(shape: &[i64], indices: impl IntoIterator<Item = i64>) -> i64 {
    shape.iter().zip(indices).fold(0, |number, (size, index)| number * size + index)
}

/// The first lane at a position, if it is in bounds.
fn first_lane(shape: &[i64], position: &[i64]) -> Option<i64> {
    let is_inside = position.iter().zip(shape).all(|(index, &size)| (0..size).contains(index));
    is_inside.then(|| lane_number(shape, position.iter().copied().chain(std::iter::repeat(0))))
}

impl Translator<'_, '_> {
    /// A result whose lane at `indices` is lane `source(indices)` of the operands laid end to end.
    fn pick(&mut self, source: impl Fn(&[i64]) -> i64) -> Emitted<Vec<Value>> {
        let (shape, bytes) = (self.shape(self.result_type()?)?, self.output()?.bytes());
        let lanes: Vec<_> =
            (0..shape.iter().product()).map(|lane| source(&indices_of(lane, &shape))).collect();
        self.by_helper(move |runtime, words| {
            let mut all = Vec::new();
            for operand in words.rest() {
                all.extend(runtime.read_all(&runtime.array(operand))?);
            }
            let lanes: Vec<_> =
                lanes.iter().map(|&lane| all.get(lane as usize).copied().unwrap_or(0)).collect();
            runtime.build(bytes, &shape, &lanes)
        })
    }

    pub(super) fn vector(&mut self, kind: Vector) -> Emitted<Vec<Value>> {
        let shape_of = |ty: Option<Type>| self.shape(ty?);
        let (source, result) = (shape_of(self.operand_type(0)), shape_of(self.result_type()));
        match kind {
            Vector::Print => self.vector_print(),
            Vector::Mask if self.operands()?.len() == 1 => self.body(0, &[]),
            Vector::FromElements => self.assemble(),
            Vector::ToElements => (0..source?.iter().product())
                .map(|lane| {
                    let lane = self.index(lane);
                    self.load(self.operand(0)?, self.operand_type(0)?, At::Position(lane))
                })
                .collect(),
            Vector::ShapeCast => {
                result.and_then(|shape| self.derive(move |_, array, _| array.packed(&shape)))
            }
            Vector::Step => {
                let shape = result?;
                let lanes: Vec<_> = (0..*shape.first()? as u128).collect();
                self.by_helper(move |runtime, _| runtime.build(8, &shape, &lanes))
            }
            Vector::Broadcast if !self.ir.is_vector(self.operand_type(0)?) => self.assemble(),
            Vector::Broadcast => {
                let source = source?;
                let added = result?.len().checked_sub(source.len())?;
                self.pick(|at| {
                    lane_number(
                        &source,
                        at[added..].iter().zip(&source).map(|(index, size)| index % size),
                    )
                })
            }
            Vector::ConstantMask | Vector::CreateMask => {
                let (shape, fixed) = (result?, self.integers("mask_dim_sizes").unwrap_or_default());
                self.by_helper(move |runtime, words| {
                    let bounds = [fixed.clone(), words.rest()].concat();
                    let is_set = |lane| {
                        indices_of(lane, &shape)
                            .iter()
                            .chain(&[0])
                            .zip(&bounds)
                            .all(|(index, bound)| index < bound)
                    };
                    let lanes: Vec<_> =
                        (0..shape.iter().product()).map(|lane| is_set(lane).into()).collect();
                    runtime.build(1, &shape, &lanes)
                })
            }
            Vector::Extract => self.extract(source?, result?),
            Vector::Insert => self.insert(result?),
            Vector::ExtractStridedSlice => {
                let (source, offsets) = (source?, self.integers("offsets")?);
                self.pick(|at| {
                    lane_number(
                        &source,
                        (0..at.len()).map(|dim| at[dim] + offsets.get(dim).unwrap_or(&0)),
                    )
                })
            }
            Vector::InsertStridedSlice => {
                let (source, result, offsets) = (source?, result?, self.integers("offsets")?);
                let padded = [vec![1; result.len().checked_sub(source.len())?], source].concat();
                self.pick(|at| {
                    let inner: Vec<_> =
                        at.iter().zip(&offsets).map(|(index, offset)| index - offset).collect();
                    first_lane(&padded, &inner).unwrap_or(
                        padded.iter().product::<i64>() + lane_number(&result, at.to_vec()),
                    )
                })
            }
            Vector::Transpose => {
                let (source, order) = (source?, self.integers("permutation")?);
                let axis_of = |dim| order.iter().position(|&it| it == dim);
                self.pick(|at| {
                    lane_number(
                        &source,
                        (0..at.len() as i64).filter_map(|dim| at.get(axis_of(dim)?).copied()),
                    )
                })
            }
            Vector::Shuffle => {
                let (result, mask) = (result?, self.integers("mask")?);
                (result.first() == Some(&(mask.len() as i64))).then_some(())?;
                self.pick(|at| {
                    lane_number(&result, [mask[at[0] as usize]].into_iter().chain(at[1..].to_vec()))
                })
            }
            Vector::Interleave => {
                let (count, result) = (source?.iter().product::<i64>(), result?);
                self.pick(|at| {
                    let lane = lane_number(&result, at.to_vec());
                    lane % 2 * count + lane / 2
                })
            }
            Vector::Deinterleave => {
                let result = result?;
                let mut half =
                    |first| self.pick(|at| 2 * lane_number(&result, at.to_vec()) + first);
                Some([half(0)?, half(1)?].concat())
            }
            Vector::BitCast => self.bitcast(result?),
            Vector::FMA => self.elementwise(|this, inputs| {
                Some(vec![this.fused_multiply_add(this.output()?, inputs)?])
            }),
            Vector::Reduction => self.reduction(&[0]),
            Vector::MultiDimReduction => self.reduction(&self.integers("reduction_dims")?),
            Vector::Contraction => self.contraction(),
            Vector::OuterProduct => self.outer_product(),
            Vector::Scan => self.scan(),
            Vector::Load => self.load_vector(&self.operands_from(1)?),
            Vector::Store => self.store_vector(&self.operands_from(2)?),
            Vector::MaskedLoad | Vector::ExpandLoad | Vector::Gather => {
                self.masked_access(kind, false)
            }
            Vector::MaskedStore | Vector::CompressStore | Vector::Scatter => {
                self.masked_access(kind, true)
            }
            Vector::TransferRead => self.transfer_read(),
            Vector::TransferWrite => self.transfer_write(),
            // A memref of vectors holds their handles, so it cannot alias one of scalars.
            Vector::TypeCast | Vector::Mask | Vector::Yield => None,
        }
    }

    /// A position out of bounds gives poison, for which the first lanes do.
    fn extract(&mut self, source: Vec<i64>, result: Vec<i64>) -> Emitted<Vec<Value>> {
        let (position, element) = (self.ir.static_dims(self.op, "static_position"), self.output()?);
        let is_vector = self.ir.is_vector(self.result_type()?);
        let value = self.scalar_helper(
            self.repr(self.result_type()?)?,
            &self.operands()?,
            move |runtime, words| {
                let mut array = runtime.array(words.word());
                array.offset = first_lane(&source, &words.fill(&position)).unwrap_or(0);
                let lanes = runtime.read_all(&array.packed(&result)?)?;
                Ok(if is_vector {
                    runtime.build(element.bytes(), &result, &lanes)? as u128
                } else {
                    lanes[0]
                })
            },
        );
        Some(vec![value])
    }

    fn insert(&mut self, shape: Vec<i64>) -> Emitted<Vec<Value>> {
        let (position, element) = (self.ir.static_dims(self.op, "static_position"), self.output()?);
        let is_vector = self.ir.is_vector(self.operand_type(0)?);
        self.by_helper(move |runtime, words| {
            let part = if is_vector {
                runtime.read_all(&runtime.array(words.word()))?
            } else {
                vec![words.bits(element)]
            };
            let mut lanes = runtime.read_all(&runtime.array(words.word()))?;
            let first = first_lane(&shape, &words.fill(&position)).unwrap_or(0) as usize;
            lanes.iter_mut().skip(first).zip(part).for_each(|(lane, new)| *lane = new);
            runtime.build(element.bytes(), &shape, &lanes)
        })
    }

    fn bitcast(&mut self, shape: Vec<i64>) -> Emitted<Vec<Value>> {
        let (from, to) = (self.input(0)?, self.output()?);
        self.by_helper(move |runtime, words| {
            let lanes = runtime.read_all(&runtime.array(words.word()))?;
            let bits: Vec<_> = lanes
                .iter()
                .flat_map(|lane| (0..from.width()).map(move |bit| (lane >> bit & 1) as u8))
                .collect();
            let join =
                |bits: &[u8]| bits.iter().rev().fold(0, |lane, &bit| lane << 1 | u128::from(bit));
            runtime.build(
                to.bytes(),
                &shape,
                &bits.chunks(to.width() as usize).map(join).collect::<Vec<_>>(),
            )
        })
    }
}
