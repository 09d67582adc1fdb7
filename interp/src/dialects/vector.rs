//! The `vector` dialect: the ops that only move lanes.

use irsmith_ir::{Value, Vector};

use crate::arithmetic::{FloatOp, Function};
use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::{Dims, Shaped, Val, points, position, volume};

impl Machine<'_> {
    pub(super) fn result_shape(&self) -> Step<Dims> {
        let ty = self.result_type()?;
        if self.ir.is_vector(ty) { self.static_shape(ty) } else { Ok(Dims::new()) }
    }

    /// Defines the result, a vector or a scalar, by its lanes.
    pub(super) fn define_lanes(&mut self, mut lanes: Vec<Val>) -> Step {
        let shape = self.result_shape()?;
        if self.reserve(&shape)? != lanes.len() {
            return Err(Halt::Unsupported);
        }
        let is_vector = self.ir.is_vector(self.result_type()?);
        self.define(if is_vector { Val::shaped(&shape, lanes) } else { lanes.remove(0) })
    }

    fn define_each(&mut self, lane: impl Fn(&Self, &[i64]) -> Step<Val>) -> Step {
        self.define(self.tabulate(&self.result_shape()?, |point| lane(self, point))?)
    }

    pub(crate) fn vector(&mut self, kind: Vector) -> Step {
        match kind {
            Vector::Print => self.vector_print(),
            // Nothing inside would put the pass-through value in the lanes that are off.
            Vector::Mask if self.operands().len() > 1 && self.masks_no_op() => {
                Err(Halt::Unsupported)
            }
            Vector::Mask => self.enter_once(0),
            Vector::Yield => self.leave(),
            Vector::FromElements => self.define_from_elements(),
            Vector::ToElements => self.define_all(self.shaped(0)?.elements.clone()),
            Vector::ShapeCast => self.define_reshaped(&self.result_shape()?),
            Vector::Step => self.define_each(|_, point| Ok(Val::index(point.iter().sum()))),
            Vector::Broadcast => self.define_each(Self::broadcast_lane),
            Vector::ConstantMask => {
                let mut bounds = self.integers("mask_dim_sizes")?;
                self.scale(self.result_type()?, &mut bounds);
                self.define_mask(&bounds)
            }
            Vector::CreateMask => {
                match self.operands().iter().find(|&&it| self.get(it).as_bits().is_none()) {
                    Some(&unknown) => {
                        self.define_each(|machine, _| Ok(machine.get(unknown).clone()))
                    }
                    None => self.define_mask(&self.indices(self.operands())?),
                }
            }
            Vector::Extract => self.extract(),
            Vector::Insert => self.insert(),
            Vector::ExtractStridedSlice => {
                let offsets = self.integers("offsets")?;
                self.define_each(|machine, point| {
                    machine.shaped(0)?.at(&shifted(point, &offsets)).cloned()
                })
            }
            Vector::InsertStridedSlice => self.insert_strided_slice(),
            Vector::Transpose => {
                let permutation = self.integers("permutation")?;
                self.define_each(|machine, point| {
                    let mut source = Dims::from_slice(point);
                    for (&dim, &index) in permutation.iter().zip(point) {
                        *source.get_mut(dim as usize).ok_or(Halt::Unsupported)? = index;
                    }
                    machine.shaped(0)?.at(&source).cloned()
                })
            }
            Vector::Shuffle => self.shuffle(),
            Vector::Interleave => {
                let (even, odd) = (&self.shaped(0)?.elements, &self.shaped(1)?.elements);
                self.define_lanes(itertools::interleave(even, odd).cloned().collect())
            }
            Vector::Deinterleave => {
                let (shape, lanes) = (self.result_shape()?, &self.shaped(0)?.elements);
                let half = |first| {
                    Val::shaped(&shape, lanes.iter().skip(first).step_by(2).cloned().collect())
                };
                self.define_all([0, 1].map(half))
            }
            Vector::BitCast => self.bitcast(),
            Vector::FMA => {
                let format = self.number(self.result_type()?)?.format().ok_or(Halt::Unsupported)?;
                let inputs = [self.operand(0)?, self.operand(1)?, self.operand(2)?];
                self.define(
                    self.apply(&Function::Float(FloatOp::MultiplyAdd, format).into(), &inputs)?,
                )
            }
            Vector::Reduction => self.reduction(),
            Vector::MultiDimReduction => self.multi_reduction(),
            Vector::Contraction => self.contraction(),
            Vector::OuterProduct => self.outer_product(),
            Vector::Scan => self.scan(),
            Vector::Load => self.load_vector(&self.indices(self.operands_from(1))?),
            Vector::Store => self.store_vector(&self.indices(self.operands_from(2))?),
            Vector::MaskedLoad | Vector::ExpandLoad | Vector::Gather => self.masked_load(kind),
            Vector::MaskedStore | Vector::CompressStore | Vector::Scatter => {
                self.masked_store(kind)
            }
            Vector::TransferRead => self.transfer_read(),
            Vector::TransferWrite => self.transfer_write(),
            Vector::TypeCast => self.derive(Self::type_cast),
        }
    }

    fn broadcast_lane(&self, point: &[i64]) -> Step<Val> {
        let Val::Shaped(source) = self.operand(0)? else { return self.operand(0).cloned() };
        let trailing = point.iter().skip(point.len().saturating_sub(source.shape.len()));
        let indices: Dims =
            trailing.zip(&source.shape).map(|(&index, &size)| index.min(size - 1)).collect();
        source.at(&indices).cloned()
    }

    pub(super) fn doubt_large_bounds(&self, bounds: &[i64]) {
        if self.program.has_small_masks
            && bounds.iter().any(|bound| bound.unsigned_abs() >= 1 << 30)
        {
            self.doubt("the pass assumes that the bounds of masks fit 32 bits");
        }
    }

    fn define_mask(&mut self, bounds: &[i64]) -> Step {
        self.doubt_large_bounds(bounds);
        self.define_each(|_, point| {
            let indices = point.iter().chain(&[0]);
            Ok(Val::bool(bounds.iter().zip(indices).all(|(bound, index)| index < bound)))
        })
    }

    /// The lanes of `vector` at the op's position, or what the op gives if there are none.
    fn lanes_at(
        &self,
        vector: &Shaped,
        dynamic: &[Value],
    ) -> Step<Result<std::ops::Range<usize>, Val>> {
        if let Some(&unknown) = dynamic.iter().find(|&&it| self.get(it).as_bits().is_none()) {
            return Ok(Err(self.get(unknown).clone()));
        }
        let indices = self.mixed("static_position", dynamic)?;
        let (outer, inner) =
            vector.shape.split_at_checked(indices.len()).ok_or(Halt::Unsupported)?;
        let count = volume(inner) as usize;
        Ok(position(outer, &indices).map(|at| at * count..(at + 1) * count).ok_or(Val::Poison))
    }

    fn extract(&mut self) -> Step {
        let source = self.shaped(0)?;
        self.define_lanes(match self.lanes_at(source, self.operands_from(1))? {
            Ok(range) => source.elements[range].to_vec(),
            Err(unknown) => self.filled(&self.result_shape()?, unknown)?.elements,
        })
    }

    fn insert(&mut self) -> Step {
        let mut target = self.duplicate(self.shaped(1)?)?;
        match self.lanes_at(&target, self.operands_from(2))? {
            Ok(range) => {
                let lanes = target.elements[range].iter_mut().zip(self.operand(0)?.lanes());
                lanes.for_each(|(lane, new)| *lane = new.clone());
            }
            Err(unknown) => target.elements.fill(unknown),
        }
        self.define(target.into())
    }

    fn insert_strided_slice(&mut self) -> Step {
        let (source, mut target) = (self.shaped(0)?, self.duplicate(self.shaped(1)?)?);
        let offsets = self.integers("offsets")?;
        for (mut point, lane) in points(&source.shape).zip(&source.elements) {
            point.insert_many(0, std::iter::repeat_n(0, offsets.len().saturating_sub(point.len())));
            target.put(&shifted(&point, &offsets), lane.clone())?;
        }
        self.define(target.into())
    }

    fn shuffle(&mut self) -> Step {
        let both = [&self.shaped(0)?.elements[..], &self.shaped(1)?.elements].concat();
        let row = volume(self.result_shape()?.get(1..).unwrap_or_default()) as usize;
        let poison = vec![Val::Poison; row];
        let pick = |at: i64| both.chunks(row.max(1)).nth(at as usize).unwrap_or(&poison);
        self.define_lanes(self.integers("mask")?.into_iter().flat_map(pick).cloned().collect())
    }

    /// Lanes are packed from the low bits up, as on a little-endian machine.
    fn bitcast(&mut self) -> Step {
        let (from, to) = (self.number(self.operand_type(0)?)?, self.number(self.result_type()?)?);
        if from == to {
            return self.define(self.operand(0)?.clone());
        }
        let (source, from_width) = (&self.shaped(0)?.elements, from.width() as usize);
        let lane = |at: usize| {
            let (start, end) = (at * to.width() as usize, (at + 1) * to.width() as usize);
            let (mut bits, mut next) = (0, start);
            while next < end {
                let width = (from_width - next % from_width).min(end - next);
                let whole = source.get(next / from_width).unwrap_or(&Val::Poison);
                let part = self.bits_of(whole, from, (next % from_width) as u32, width as u32);
                let Some(part) = part.as_bits() else { return part };
                bits |= part << (next - start);
                next += width;
            }
            Val::bits(bits)
        };
        self.define_lanes((0..self.reserve(&self.result_shape()?)?).map(lane).collect())
    }
}

/// `point` with `offsets` added to its leading indices.
fn shifted(point: &[i64], offsets: &[i64]) -> Dims {
    let offsets = offsets.iter().chain(std::iter::repeat(&0));
    point.iter().zip(offsets).map(|(index, &offset)| index.saturating_add(offset)).collect()
}
