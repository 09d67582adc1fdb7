//! The `tensor` dialect.

use std::vec;

use irsmith_ir::{Block, Op, Tensor, Traits, Value};
use itertools::izip;

use super::reshape::Slice;
use crate::arithmetic::{Function, signed};
use crate::control::Driver;
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Shaped, Val, points, position};

/// Fills some of a tensor with what a region yields for their indices.
struct Generate {
    tensor: Shaped,
    missing: vec::IntoIter<Dims>,
    current: Dims,
}

impl Driver for Generate {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        if let Some(&[element]) = terminator.map(|op| machine.ir.operands(op)) {
            self.tensor.put(&self.current, machine.get(element).clone())?;
        }
        let Some(next) = self.missing.next() else {
            let elements = std::mem::take(&mut self.tensor.elements);
            return machine.define(Val::shaped(&self.tensor.shape, elements)).map(|()| None);
        };
        let body = machine.body(0)?;
        machine.set_all(machine.ir.arguments(body), next.iter().copied().map(Val::index));
        self.current = next;
        Ok(Some(body))
    }
}

impl Machine<'_> {
    pub(crate) fn shaped(&self, position: usize) -> Step<&Shaped> {
        Ok(self.operand(position)?.as_shaped()?)
    }

    /// Defines the result as the elements of the first operand in another shape.
    pub(super) fn define_reshaped(&mut self, shape: &[i64]) -> Step {
        let elements = self.shaped(0)?.elements.clone();
        require(self.reserve(shape)? == elements.len(), Reason::ShapeMismatch)?;
        self.define(Val::shaped(shape, elements))
    }

    pub(super) fn empty_tensor(&mut self, dynamic: &[Value]) -> Step {
        let shape = self.shape_with(self.result_type()?, dynamic)?;
        self.define(self.filled(&shape, Val::Uninitialized(None))?.into())
    }

    pub(super) fn define_from_elements(&mut self) -> Step {
        let shape = self.static_shape(self.result_type()?)?;
        self.define(Val::shaped(&shape, self.get_all(self.operands()).into_vec()))
    }

    pub(crate) fn tensor(&mut self, kind: Tensor) -> Step {
        match kind {
            Tensor::Empty => self.empty_tensor(self.operands()),
            Tensor::FromElements => self.define_from_elements(),
            Tensor::Splat => {
                let shape = self.shape_with(self.result_type()?, self.operands_from(1))?;
                self.define(self.filled(&shape, self.operand(0)?.clone())?.into())
            }
            Tensor::Generate => {
                let shape = self.shape_with(self.result_type()?, self.operands())?;
                self.generate(self.filled(&shape, Val::Poison)?, |_| true)
            }
            Tensor::Pad => self.pad(),
            Tensor::Yield => self.leave(),
            Tensor::Dim => self.define(self.dimension(&self.shaped(0)?.shape)?),
            Tensor::Rank => self.define(Val::index(self.shaped(0)?.shape.len() as i64)),
            Tensor::Cast => {
                let Ok(tensor) = self.shaped(0) else {
                    return self.define(self.operand(0)?.clone());
                };
                self.check_shape(self.result_type()?, &tensor.shape)?;
                self.define(self.operand(0)?.clone())
            }
            Tensor::Bitcast => {
                let (from, to) =
                    (self.number(self.operand_type(0)?)?, self.number(self.result_type()?)?);
                self.define(
                    self.apply(&Function::Bitcast { from, to }.into(), &[self.operand(0)?])?,
                )
            }
            Tensor::Extract => {
                let element = self.shaped(0)?.at(&self.indices(self.operands_from(1))?)?;
                self.define(self.whole_element(element.read_by(self.current))?)
            }
            Tensor::Insert => {
                let mut tensor = self.duplicate(self.shaped(1)?)?;
                tensor.put(&self.indices(self.operands_from(2))?, self.operand(0)?.clone())?;
                self.define(tensor.into())
            }
            Tensor::ExtractSlice => self.extract_slice(),
            Tensor::InsertSlice => {
                let mut tensor = self.duplicate(self.shaped(1)?)?;
                for (position, element) in self.inserted_elements(&tensor.shape)? {
                    tensor.elements[position] = element;
                }
                self.define(tensor.into())
            }
            // The enclosing `scf.forall` carries it out.
            Tensor::ParallelInsertSlice => Err(Halt::Unsupported),
            Tensor::CollapseShape => {
                self.define_reshaped(&self.collapsed_shape(&self.shaped(0)?.shape)?)
            }
            Tensor::ExpandShape => {
                self.define_reshaped(&self.expanded_shape(&self.shaped(0)?.shape)?)
            }
            Tensor::Reshape => {
                let shape =
                    self.spelled_shape(&self.shaped(1)?.elements, &self.shaped(0)?.shape)?;
                self.define_reshaped(&shape)
            }
            Tensor::Concat => self.concat(),
            Tensor::Gather => self.gather(),
            Tensor::Scatter => self.scatter(),
        }
    }

    /// An unwritten element of vector type is unwritten lane by lane.
    fn whole_element(&self, element: Val) -> Step<Val> {
        let ty = self.result_type()?;
        if self.ir.is_vector(ty) && element.is_poison() {
            return Ok(self.filled(&self.static_shape(ty)?, element)?.into());
        }
        Ok(element)
    }

    fn generate(&mut self, tensor: Shaped, is_missing: impl FnMut(&Dims) -> bool) -> Step {
        let missing: Vec<_> = points(&tensor.shape).filter(is_missing).collect();
        self.drive(Generate { tensor, missing: missing.into_iter(), current: Dims::new() })
    }

    fn pad(&mut self) -> Step {
        let source = self.operand(0)?.as_shaped()?.clone();
        let (low, high) =
            (self.mixed("static_low", self.group(1))?, self.mixed("static_high", self.group(2))?);
        if low.iter().chain(&high).any(|&amount| amount < 0) {
            self.doubt("a tensor is padded by a negative amount");
        }
        if self.ir.walk(self.current).skip(1).any(|op| self.changes_outer_memory(op)) {
            self.doubt("the body of a tensor.pad has an effect, and may run any number of times");
        }
        let sizes = izip!(&low, &source.shape, &high);
        let shape: Dims = sizes
            .map(|(low, &size, &high)| low.saturating_add(size).saturating_add(high))
            .collect();
        self.check_shape(self.result_type()?, &shape)?;
        let original = |point: &[i64]| {
            let inner: Dims =
                point.iter().zip(&low).map(|(index, &low)| index.saturating_sub(low)).collect();
            source.at(&inner).ok()
        };
        let padded =
            self.tabulate(&shape, |point| Ok(original(point).cloned().unwrap_or(Val::Poison)))?;
        self.generate(Shaped::clone(padded.as_shaped()?), |point| original(point).is_none())
    }

    /// Whether `op`, which is inside the current op, may have an effect that outlasts that one.
    fn changes_outer_memory(&self, op: Op) -> bool {
        let ir = self.ir;
        let is_local = |buffer| {
            ir.defining_op(buffer).is_some_and(|maker| {
                ir.traits(maker).contains(Traits::ALLOCATES)
                    && ir.ancestors(maker).any(|it| it == self.current)
            })
        };
        let is_on_own_data = |&operand: &Value| {
            let ty = ir.type_of(operand);
            ir.is_tensor(ty) || ir.is_memref(ty) && is_local(operand)
        };
        let is_outer = |&it: &Value| ir.is_memref(ir.type_of(it)) && !is_local(it);
        let (traits, operands) = (ir.traits(op), ir.operands(op));
        traits.contains(Traits::CALL)
            || traits.intersects(Traits::WRITES | Traits::FREES)
                && (operands.iter().any(is_outer) || !operands.iter().any(is_on_own_data))
    }

    fn extract_slice(&mut self) -> Step {
        let (source, slice) = (self.shaped(0)?, self.slice(1)?);
        self.check_within(&slice, &source.shape)?;
        self.reserve(&slice.sizes)?;
        let elements = points(&slice.sizes).map(|point| source.at(&slice.locate(&point)).cloned());
        let shape: Dims =
            self.kept_dims(self.result_type()?)?.iter().map(|&dim| slice.sizes[dim]).collect();
        self.define(Val::shaped(&shape, elements.collect::<Step<_>>()?))
    }

    /// The elements that an op inserts as a slice into a tensor of `shape`, with their positions.
    pub(super) fn inserted_elements(&self, shape: &[i64]) -> Step<Vec<(usize, Val)>> {
        let (source, slice) = (self.shaped(0)?, self.slice(2)?);
        self.check_within(&slice, shape)?;
        let sizes = self.kept_dims(self.operand_type(0)?)?.into_iter().map(|dim| slice.sizes[dim]);
        require(sizes.eq(source.shape.iter().copied()), Reason::ShapeMismatch)?;
        if slice.strides.iter().zip(&slice.sizes).any(|(&stride, &size)| stride == 0 && size > 1) {
            self.doubt("a slice is inserted with a stride of zero");
        }
        self.reserve(&slice.sizes)?;
        let place = |(point, element): (Dims, &Val)| {
            Ok((
                position(shape, &slice.locate(&point)).ok_or(Reason::OutOfBounds)?,
                element.clone(),
            ))
        };
        points(&slice.sizes).zip(&source.elements).map(place).collect()
    }

    fn concat(&mut self) -> Step {
        let axis = self.integer("dim")? as usize;
        let parts: Vec<_> =
            (0..self.operands().len()).map(|at| self.shaped(at)).collect::<Step<_>>()?;
        let mut shape = self.shaped(0)?.shape.clone();
        let length = |part: &Shaped| part.shape.get(axis).copied().unwrap_or(0);
        *shape.get_mut(axis).ok_or(Halt::Unsupported)? = parts.iter().copied().map(length).sum();
        self.check_shape(self.result_type()?, &shape)?;
        let mut tensor = self.filled(&shape, Val::Poison)?;
        let mut start = 0;
        for part in parts {
            shape[axis] = length(part);
            require(shape == part.shape, Reason::ShapeMismatch)?;
            for (mut point, element) in points(&part.shape).zip(&part.elements) {
                point[axis] += start;
                tensor.put(&point, element.clone())?;
            }
            start += length(part);
        }
        self.define(tensor.into())
    }

    /// The slices of `shape` that the last operand's coordinates along the `axes` pick out.
    fn picked_slices(&self, shape: &[i64], axes: &[i64]) -> Step<Vec<Slice>> {
        let last = self.operands().len().saturating_sub(1);
        let width = self.number(self.operand_type(last)?)?.width();
        let pick = |coordinates: &[Val]| {
            let (mut offsets, mut sizes) =
                (Dims::from_elem(0, shape.len()), Dims::from_slice(shape));
            for (&axis, coordinate) in axes.iter().zip(coordinates) {
                let coordinate = signed(coordinate.definite(Reason::PoisonAddress)?, width);
                *offsets.get_mut(axis as usize).ok_or(Halt::Unsupported)? = coordinate as i64;
                sizes[axis as usize] = 1;
            }
            self.reserve(&sizes)?;
            let slice = Slice { offsets, sizes, strides: Dims::from_elem(1, shape.len()) };
            self.check_within(&slice, shape).map(|()| slice)
        };
        let slices: Vec<_> =
            self.shaped(last)?.elements.chunks(axes.len().max(1)).map(pick).collect::<Step<_>>()?;
        let are_unique =
            || itertools::Itertools::all_unique(&mut slices.iter().map(|it| &it.offsets));
        require(!self.has("unique") || are_unique(), Reason::Race)?;
        Ok(slices)
    }

    fn gather(&mut self) -> Step {
        let (source, axes) = (self.shaped(0)?, self.integers("gather_dims")?);
        let mut elements = Vec::new();
        for slice in self.picked_slices(&source.shape, &axes)? {
            for point in points(&slice.sizes) {
                elements.push(source.at(&slice.locate(&point))?.clone());
            }
        }
        let mut shape = self.shaped(1)?.shape.clone();
        shape.pop();
        let keeps_rank =
            self.ir.rank(self.result_type()?) == Some(shape.len() + source.shape.len());
        for (axis, &size) in (0..).zip(&source.shape) {
            shape.extend(if axes.contains(&axis) { keeps_rank.then_some(1) } else { Some(size) });
        }
        self.define(Val::shaped(&shape, elements))
    }

    fn scatter(&mut self) -> Step {
        let mut tensor = self.duplicate(self.shaped(1)?)?;
        let mut elements = self.shaped(0)?.elements.iter();
        for slice in self.picked_slices(&tensor.shape, &self.integers("scatter_dims")?)? {
            for point in points(&slice.sizes) {
                tensor.put(
                    &slice.locate(&point),
                    elements.next().ok_or(Reason::ShapeMismatch)?.clone(),
                )?;
            }
        }
        self.define(tensor.into())
    }
}
