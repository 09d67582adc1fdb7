//! The `vector` ops that read and write memrefs and tensors.

use irsmith_ir::{AffineExpr, Value, Vector};
use itertools::Itertools;

use super::storage::Storage;
use crate::arithmetic::signed;
use crate::machine::Machine;
use crate::memory::{View, packed_strides};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val, points, position, volume};

/// Which lanes take part. Without a mask, all do.
pub(super) struct Mask(Option<(Dims, Vec<bool>)>);

impl Mask {
    pub fn allows(&self, point: &[i64]) -> bool {
        let Some((shape, lanes)) = &self.0 else { return true };
        position(shape, point).is_some_and(|at| lanes.get(at) == Some(&true))
    }
}

/// `start` with `point` added to its trailing indices.
fn advanced(start: &[i64], point: &[i64]) -> Dims {
    let mut indices = Dims::from_slice(start);
    for (index, &step) in indices.iter_mut().rev().zip(point.iter().rev()) {
        *index = index.saturating_add(step);
    }
    indices
}

impl Machine<'_> {
    fn mask(&self, mask: Option<&Value>) -> Step<Mask> {
        let Some(&mask) = mask else { return Ok(Mask(None)) };
        let mask = self.get(mask).as_shaped()?;
        let lanes =
            mask.elements.iter().map(|lane| Ok(lane.definite(Reason::BranchOnPoison)? == 1));
        Ok(Mask(Some((mask.shape.clone(), lanes.collect::<Step<_>>()?))))
    }

    /// The mask and the pass-through value of a `vector.mask` around the op.
    fn masking_operands(&self) -> &[Value] {
        let parent = self.ir.parent_op(self.current).filter(|&it| self.ir.kind(it) == Vector::Mask);
        parent.map_or(&[], |parent| self.ir.operands(parent))
    }

    pub(super) fn masks_no_op(&self) -> bool {
        self.ir.child_blocks(self.current).all(|block| self.ir.ops(block).nth(1).is_none())
    }

    pub(super) fn enclosing_mask(&self) -> Step<Mask> {
        self.mask(self.masking_operands().first())
    }

    /// The offset of a lane. One that runs past its dimension goes on into the rest of the buffer.
    fn lane_offset(&self, view: &View, indices: &[i64]) -> i64 {
        view.locate(indices).unwrap_or_else(|_| {
            self.doubt("a vector access runs past the end of a dimension");
            let steps = indices
                .iter()
                .zip(&view.strides)
                .map(|(index, &stride)| index.wrapping_mul(stride));
            steps.fold(view.offset, i64::wrapping_add)
        })
    }

    pub(super) fn load_vector(&mut self, start: &[i64]) -> Step {
        let (view, shape) = (self.view(0)?, self.result_shape()?);
        self.check_alignment(0, |view| Ok(self.lane_offset(view, start)))?;
        if view.vector.is_some() {
            let element = self.load(&view, start)?;
            return self.define(element);
        }
        self.reserve(&shape)?;
        let lanes = points(&shape).map(|point| {
            match self.load_at(&view, self.lane_offset(&view, &advanced(start, &point))) {
                // This op alone may read out of bounds, for a value that means nothing.
                Err(Halt::Undefined(Reason::OutOfBounds)) => {
                    Ok(Val::Uninitialized(Some(self.current)))
                }
                lane => lane,
            }
        });
        let lanes = lanes.collect::<Step<_>>()?;
        self.define_lanes(lanes)
    }

    pub(super) fn store_vector(&mut self, start: &[i64]) -> Step {
        let (vector, view) = (self.operand(0)?.as_shaped()?.clone(), self.view(1)?);
        self.check_alignment(1, |view| Ok(self.lane_offset(view, start)))?;
        if view.vector.is_some() {
            return self.store(&view, start, &Val::Shaped(vector));
        }
        self.reserve(&vector.shape)?;
        points(&vector.shape).zip(&vector.elements).try_for_each(|(point, lane)| {
            self.store_at(&view, self.lane_offset(&view, &advanced(start, &point)), lane)
        })
    }

    /// The indices that each lane accesses, unless it is masked off. The operands are the base,
    /// its indices, an index vector for a gather or scatter, the mask, and a vector.
    fn lane_indices(&self, kind: Vector) -> Step<Vec<Option<Dims>>> {
        let [_, start @ .., mask, vector] = self.operands() else { return Err(Halt::Unsupported) };
        let (start, offsets) = match (kind, start) {
            (Vector::Gather | Vector::Scatter, [start @ .., offsets]) => (start, Some(*offsets)),
            _ => (start, None),
        };
        let (start, masks) =
            (self.indices(start)?, [self.mask(Some(mask))?, self.enclosing_mask()?]);
        let shape = &self.get(*vector).as_shaped()?.shape;
        self.reserve(shape)?;
        let mut packed = 0..;
        let lanes = points(shape).map(|point| {
            if !masks.iter().all(|mask| mask.allows(&point)) {
                return Ok(None);
            }
            let step = match (kind, offsets) {
                (_, Some(offsets)) => {
                    let bits = self
                        .get(offsets)
                        .as_shaped()?
                        .at(&point)?
                        .definite(Reason::PoisonAddress)?;
                    Dims::from_elem(
                        signed(bits, self.number(self.ir.type_of(offsets))?.width()) as i64,
                        1,
                    )
                }
                (Vector::MaskedLoad | Vector::MaskedStore, _) => point,
                _ => packed.next().into_iter().collect(),
            };
            // A base of rank 0 has only the one element.
            require(!start.is_empty() || step.iter().all(|&it| it == 0), Reason::OutOfBounds)?;
            let indices = advanced(&start, &step);
            let aligned = if offsets.is_some() { &indices } else { &start };
            self.check_alignment(0, |view| Ok(self.lane_offset(view, aligned)))?;
            Ok(Some(indices))
        });
        lanes.collect()
    }

    pub(super) fn masked_load(&mut self, kind: Vector) -> Step {
        let storage = Storage::new(self.operand(0)?)?;
        let indices = self.lane_indices(kind)?;
        let mut lanes = self.shaped(self.operands().len() - 1)?.elements.clone();
        for (lane, indices) in lanes.iter_mut().zip(indices) {
            *lane = match (indices, &storage) {
                (None, _) => continue,
                (Some(indices), Storage::Buffer(view)) => {
                    self.load_at(view, self.lane_offset(view, &indices))?
                }
                (Some(indices), _) => storage.read(self, &indices)?,
            };
        }
        self.define_lanes(lanes)
    }

    pub(super) fn masked_store(&mut self, kind: Vector) -> Step {
        let mut storage = Storage::new(self.operand(0)?)?;
        let indices = self.lane_indices(kind)?;
        if !indices.iter().flatten().all_unique() {
            return Err(Reason::Race.into());
        }
        let lanes = self.shaped(self.operands().len() - 1)?.elements.clone();
        for (lane, indices) in lanes.into_iter().zip(indices) {
            match (indices, &storage) {
                (None, _) => {}
                (Some(indices), Storage::Buffer(view)) => {
                    self.store_at(view, self.lane_offset(view, &indices), &lane)?
                }
                (Some(indices), _) => storage.write(self, &indices, lane)?,
            }
        }
        self.define_all(storage.into_result())
    }

    /// The indices of each element that a transfer of `vector` moves, unless it is masked off or
    /// out of bounds where that is allowed. Also how many lanes one element has.
    fn transferred(
        &self,
        vector: &[i64],
        bounds: &[i64],
        start: &[Value],
    ) -> Step<(Vec<Option<Dims>>, usize)> {
        let (map, start) = (self.map("permutation_map")?, self.indices(start)?);
        self.doubt_large_bounds(&start);
        let (shape, element) =
            vector.split_at_checked(map.results.len()).ok_or(Halt::Unsupported)?;
        let in_bounds = self.integers("in_bounds").unwrap_or_default();
        let masks = [self.mask(self.group(3).first())?, self.enclosing_mask()?];
        // The mask has the dimensions that are not broadcast, in the order of the source's.
        let moving = map.results.iter().enumerate().filter_map(|(axis, expr)| match *expr {
            AffineExpr::Dim(dim) if (dim as usize) < start.len().min(bounds.len()) => {
                Some((dim as usize, axis))
            }
            _ => None,
        });
        let moving = moving.sorted().collect_vec();
        // The dimensions whose end it may pass.
        let open =
            moving.iter().filter(|&&(_, axis)| in_bounds.get(axis).is_none_or(|&it| it == 0));
        let open = open.map(|&(dim, _)| dim).collect_vec();
        self.reserve(vector)?;
        let elements = points(shape).map(|point| {
            let mut indices = start.clone();
            for &(dim, axis) in &moving {
                indices[dim] = indices[dim].saturating_add(point[axis]);
            }
            let in_mask: Dims = moving.iter().map(|&(_, axis)| point[axis]).collect();
            masks.iter().all(|mask| mask.allows(&in_mask)).then_some(())?;
            if !open.iter().any(|&dim| indices[dim] >= bounds[dim]) {
                return Some(indices);
            }
            let mut dims = indices.iter().zip(bounds).enumerate();
            if dims.any(|(dim, (at, &bound))| !open.contains(&dim) && !(0..bound).contains(at)) {
                self.doubt("a transfer is out of bounds in a dimension where it must not be");
            }
            None
        });
        Ok((elements.collect(), volume(element) as usize))
    }

    pub(super) fn transfer_read(&mut self) -> Step {
        let storage = Storage::new(self.operand(0)?)?;
        let padding = self.get_all(self.group(2)).pop().ok_or(Halt::Unsupported)?;
        if self.masking_operands().len() > 1 {
            return Err(Halt::Unsupported);
        }
        let (elements, width) =
            self.transferred(&self.result_shape()?, storage.shape(), self.group(1))?;
        let mut lanes = Vec::new();
        for indices in elements {
            let element =
                indices.map_or(Ok(padding.clone()), |indices| storage.read(self, &indices))?;
            lanes.extend(element.lanes().iter().cycle().take(width).cloned());
        }
        self.define_lanes(lanes)
    }

    pub(super) fn transfer_write(&mut self) -> Step {
        let (vector, mut storage) =
            (self.operand(0)?.as_shaped()?.clone(), Storage::new(self.operand(1)?)?);
        let (elements, width) = self.transferred(&vector.shape, storage.shape(), self.group(2))?;
        let element_shape = self.element_shape(self.operand_type(1)?)?;
        for (indices, lanes) in elements.into_iter().zip(vector.elements.chunks(width.max(1))) {
            let Some(indices) = indices else { continue };
            let element = element_shape
                .as_ref()
                .map_or(lanes[0].clone(), |shape| Val::shaped(shape, lanes.to_vec()));
            storage.write(self, &indices, element)?;
        }
        self.define_all(storage.into_result())
    }

    /// Sees the trailing dimensions of a packed memref as part of its elements.
    pub(super) fn type_cast(&mut self, view: &mut View) -> Step {
        let (source, ty) = (self.operand_type(0)?, self.result_type()?);
        let element = self.layout(self.ir.element_type(ty))?;
        let lane = self.layout(self.ir.element_type(self.ir.element_type(ty)))?;
        let is_dense =
            element.size() == volume(&self.element_shape(ty)?.unwrap_or_default()) * lane.size();
        let start = self.element_pointer(source, view, view.offset)?;
        if view.vector.is_none() && !(is_dense && self.is_aligned(start, element.alignment)) {
            self.doubt("scalars are cast to vectors that have padding, or need more alignment");
        }
        view.base = view.base.wrapping_add(view.offset.wrapping_mul(view.cells_per_element()));
        view.offset = 0;
        view.sizes = self.static_shape(ty)?;
        view.strides = packed_strides(&view.sizes);
        view.vector = self.element_shape(ty)?;
        view.element = view.element.as_ref().and(Some(element));
        Ok(())
    }
}
