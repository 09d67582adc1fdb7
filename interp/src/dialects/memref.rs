//! The `memref` dialect.

use std::rc::Rc;

use irsmith_ir::{AttrKind, Block, MemRef, Op, Type};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::arithmetic::Combiner;
use crate::control::Driver;
use crate::machine::Machine;
use crate::memory::{Owner, Pointer, Sharing, View, packed_strides};
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val, points, volume};

struct AllocaScope {
    stack_mark: usize,
}

impl Driver for AllocaScope {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        let Some(terminator) = terminator else { return machine.body(0).map(Some) };
        machine.memory.pop_stack(self.stack_mark);
        machine.forward(machine.ir.operands(terminator), machine.results());
        Ok(None)
    }
}

struct GenericAtomic;

impl Driver for GenericAtomic {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        let (view, indices) = (machine.view(0)?, machine.indices(machine.operands_from(1))?);
        let Some(terminator) = terminator else {
            let (body, old) = (machine.body(0)?, machine.peek(&view, &indices)?);
            machine.set_all(machine.ir.arguments(body), [old]);
            return Ok(Some(body));
        };
        let new =
            machine.get_all(machine.ir.operands(terminator)).pop().ok_or(Halt::Unsupported)?;
        let old = machine.update(&view, &indices, None, |_, _| Ok(new))?;
        machine.define(old).map(|()| None)
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn view(&self, position: usize) -> Step<Rc<View>> {
        self.operand(position)?.as_view().cloned()
    }

    /// Sets the result. A stride that no index can multiply is whatever the type says it is.
    fn define_view(&mut self, mut view: View) -> Step {
        let declared = self.ir.strided_layout(self.result_type()?).map(|layout| layout.strides);
        for ((stride, &size), declared) in
            view.strides.iter_mut().zip(&view.sizes).zip(declared.unwrap_or_default())
        {
            *stride = declared.filter(|_| size == 1).unwrap_or(*stride);
        }
        if self.check_view(self.result_type()?, &view).is_err() {
            self.doubt("a view does not have the offset or the strides that its type says");
        }
        self.define(view.into())
    }

    /// Notes the `alignment` of `op`, which made `view`.
    fn align(&mut self, view: &View, op: Op) {
        if let Some(alignment) =
            self.ir.attribute(op, "alignment").and_then(|it| self.ir.as_bits(it))
        {
            let buffer = &mut self.memory.buffers[view.buffer];
            buffer.alignment = buffer.alignment.max(alignment as u64);
        }
    }

    pub(crate) fn memref(&mut self, kind: MemRef) -> Step {
        match kind {
            MemRef::Alloc | MemRef::Alloca => {
                let ty = self.result_type()?;
                let (sizes, symbols) =
                    (self.shape_with(ty, self.group(0))?, self.indices(self.group(1))?);
                let owner = if kind == MemRef::Alloc { Owner::Heap } else { Owner::Stack };
                let view = self.allocate(ty, &sizes, &symbols, owner)?;
                self.align(&view, self.current);
                self.define(view.into())
            }
            MemRef::Realloc => self.realloc(),
            MemRef::Dealloc => self.free(self.view(0)?.buffer),
            MemRef::AllocaScope => self.drive(AllocaScope { stack_mark: self.memory.stack_mark() }),
            MemRef::AllocaScopeReturn | MemRef::AtomicYield => self.leave(),
            MemRef::Load => {
                let indices = self.indices(self.operands_from(1))?;
                self.check_alignment(0, |view| view.locate(&indices))?;
                let element = self.load(&*self.view(0)?, &indices)?;
                self.define(element)
            }
            MemRef::Store => {
                let (element, indices) =
                    (self.operand(0)?.clone(), self.indices(self.operands_from(2))?);
                self.check_alignment(1, |view| view.locate(&indices))?;
                self.store(&*self.view(1)?, &indices, &element)
            }
            MemRef::AtomicRMW => self.atomic_rmw(),
            MemRef::GenericAtomicRMW => self.drive(GenericAtomic),
            MemRef::Copy => self.copy(&*self.view(0)?, &*self.view(1)?),
            MemRef::DmaStart => self.dma(),
            MemRef::DmaWait => self.finish_transfers(&(0, self.indices(self.group(1))?)),
            MemRef::Prefetch | MemRef::Global => Ok(()),
            MemRef::GetGlobal => {
                let global = self.global(self.symbol()?)?;
                self.define(global)
            }
            MemRef::Dim => self.define(self.dimension(&self.view(0)?.sizes)?),
            MemRef::Rank => self.define(Val::index(self.view(0)?.sizes.len() as i64)),
            MemRef::AssumeAlignment => self.assume_alignment(),
            MemRef::DistinctObjects => self.distinct_objects(),
            MemRef::MemorySpaceCast => self.define(self.operand(0)?.clone()),
            MemRef::Cast => {
                let Ok(view) = self.view(0) else { return self.define(self.operand(0)?.clone()) };
                self.check_view(self.result_type()?, &view)?;
                self.define_view(View::clone(&view))
            }
            MemRef::ExtractAlignedPointerAsIndex => {
                self.doubt("the address of a buffer is read");
                let view = self.view(0)?;
                self.define(Val::bits(
                    self.address(self.element_pointer(self.operand_type(0)?, &view, 0)?).into(),
                ))
            }
            MemRef::ExtractStridedMetadata => {
                let view = self.view(0)?;
                let base = View {
                    offset: 0,
                    sizes: Dims::new(),
                    strides: Dims::new(),
                    ..View::clone(&view)
                };
                let numbers =
                    [view.offset].into_iter().chain(view.sizes.clone()).chain(view.strides.clone());
                self.define_all([base.into()].into_iter().chain(numbers.map(Val::index)))
            }
            MemRef::SubView => self.derive(Self::subview),
            MemRef::ReinterpretCast => self.derive(Self::reinterpret),
            MemRef::CollapseShape => self.derive(Self::collapse),
            MemRef::ExpandShape => self.derive(Self::expand),
            MemRef::Reshape => self.derive(Self::reshape),
            MemRef::Transpose => self.derive(Self::transpose),
            MemRef::View => self.derive(Self::view_bytes),
        }
    }

    /// Defines the result as the first operand after `change`.
    pub(super) fn derive(&mut self, change: fn(&mut Self, &mut View) -> Step) -> Step {
        if self.operand(0)?.is_poison() {
            return self.define(self.operand(0)?.clone());
        }
        let mut view = View::clone(&*self.view(0)?);
        change(self, &mut view)?;
        self.define_view(view)
    }

    fn subview(&mut self, view: &mut View) -> Step {
        let slice = self.slice(1)?;
        self.check_within(&slice, &view.sizes)?;
        let mut strides = slice.strides;
        for ((stride, &start), &outer) in strides.iter_mut().zip(&slice.offsets).zip(&view.strides)
        {
            view.offset = view.offset.wrapping_add(start.wrapping_mul(outer));
            *stride = stride.wrapping_mul(outer);
        }
        let kept = self.kept_dims(self.result_type()?)?;
        (view.sizes, view.strides) =
            kept.iter().map(|&dim| (slice.sizes[dim], strides[dim])).unzip();
        Ok(())
    }

    fn reinterpret(&mut self, view: &mut View) -> Step {
        let (source, slice) = (self.operand_type(0)?, self.slice(1)?);
        if self.has_layout_map(source) && self.ir.strided_layout(source).is_none() {
            return Err(Halt::Unsupported);
        }
        view.offset = *slice.offsets.first().ok_or(Halt::Unsupported)?;
        // The verifier rejects a static one, and the lowering to LLVM takes addresses not to wrap.
        if view.offset < 0 {
            self.doubt("a memref is given a negative offset");
        }
        (view.sizes, view.strides) = (slice.sizes, slice.strides);
        self.check_shape(self.result_type()?, &view.sizes)
    }

    fn collapse(&mut self, view: &mut View) -> Step {
        let mut strides = Dims::new();
        for group in self.groups(view.sizes.len())? {
            let dims: Vec<_> = group.iter().copied().filter(|&dim| view.sizes[dim] != 1).collect();
            let is_contiguous = dims.windows(2).all(|pair| {
                view.strides[pair[0]] == view.strides[pair[1]].wrapping_mul(view.sizes[pair[1]])
            });
            require(is_contiguous || view.sizes.contains(&0), Reason::ShapeMismatch)?;
            strides.push(dims.last().or(group.first()).map_or(1, |&dim| view.strides[dim]));
        }
        (view.sizes, view.strides) = (self.collapsed_shape(&view.sizes)?, strides);
        Ok(())
    }

    fn expand(&mut self, view: &mut View) -> Step {
        let sizes = self.expanded_shape(&view.sizes)?;
        let mut strides = Dims::from_elem(1, sizes.len());
        for (group, mut stride) in self.groups(sizes.len())?.iter().zip(view.strides.clone()) {
            for &dim in group.iter().rev() {
                strides[dim] = stride;
                stride = stride.wrapping_mul(sizes[dim]);
            }
        }
        (view.sizes, view.strides) = (sizes, strides);
        Ok(())
    }

    fn reshape(&mut self, view: &mut View) -> Step {
        let sizes = self.load_all(&*self.view(1)?)?.elements;
        view.sizes = self.spelled_shape(&sizes, &view.sizes)?;
        view.strides = packed_strides(&view.sizes);
        Ok(())
    }

    fn transpose(&mut self, view: &mut View) -> Step {
        let permutation = self.map("permutation")?;
        view.sizes = self.map_indices(permutation, &view.sizes)?;
        view.strides = self.map_indices(permutation, &view.strides)?;
        Ok(())
    }

    fn view_bytes(&mut self, view: &mut View) -> Step {
        let (ty, shift, bytes) =
            (self.result_type()?, self.operand(1)?.as_index()?, volume(&view.sizes));
        view.base = view.base.wrapping_add(view.offset).wrapping_add(shift);
        view.offset = 0;
        view.sizes = self.shape_with(ty, self.operands_from(2))?;
        view.strides = packed_strides(&view.sizes);
        view.vector = self.element_shape(ty)?;
        let element = self.layout(self.ir.element_type(ty))?;
        if !self.is_aligned(Pointer::to(view.buffer, view.base), element.alignment) {
            self.doubt("a view is not aligned for its elements");
        }
        view.element = Some(element);
        self.check_shape(ty, &view.sizes)?;
        let needed = volume(&view.sizes).saturating_mul(view.cells_per_element() as u64);
        require(needed.saturating_add(shift as u64) <= bytes, Reason::OutOfBounds)
    }

    pub(crate) fn free(&mut self, buffer: usize) -> Step {
        if self.memory.buffers[buffer].sharing >= Sharing::Tensor {
            self.doubt("a buffer is freed while a tensor may live in it");
        }
        self.memory.free(buffer, &self.schedule)
    }

    fn realloc(&mut self) -> Step {
        let (old, ty) = (self.view(0)?, self.result_type()?);
        let new =
            self.allocate(ty, &self.shape_with(ty, self.operands_from(1))?, &[], Owner::Heap)?;
        self.align(&new, self.current);
        let sizes: Dims =
            old.sizes.iter().zip(&new.sizes).map(|(old, new)| *old.min(new)).collect();
        let common = |view: &View| View { sizes: sizes.clone(), ..view.clone() };
        self.copy(&common(&old), &common(&new))?;
        self.free(old.buffer)?;
        self.define(new.into())
    }

    pub(super) fn copy(&mut self, source: &View, target: &View) -> Step {
        require(source.sizes == target.sizes, Reason::ShapeMismatch)?;
        let contents = self.load_all(source)?;
        if source.buffer == target.buffer && !source.is_same(target) && overlap(source, target) {
            self.doubt("the source and the target of a copy overlap");
        }
        self.store_all(target, &contents)
    }

    fn atomic_rmw(&mut self) -> Step {
        let (kind, operand) = (self.integer("kind")? as u8, self.operand(0)?.clone());
        let number = self.number(self.operand_type(0)?)?;
        let combiner = Combiner::numbered(kind.into(), number)?;
        let commutes = combiner.is_some_and(|it| !it.rounds());
        let (view, indices) = (self.view(1)?, self.indices(self.operands_from(2))?);
        let old =
            self.update(
                &view,
                &indices,
                commutes.then_some(kind),
                |machine, old| match combiner {
                    Some(combiner) => machine.apply(&combiner.0, &[old, &operand]),
                    None => Ok(operand),
                },
            )?;
        self.define(old)
    }

    fn dma(&mut self) -> Step {
        let end_of =
            |position: usize| Ok::<_, Halt>(position + 1 + self.view(position)?.sizes.len());
        let indices = |position: usize| {
            self.indices(
                self.operands().get(position + 1..end_of(position)?).ok_or(Halt::Unsupported)?,
            )
        };
        let target = end_of(0)?;
        let count = end_of(target)?;
        let mut counts = self.indices(self.operands_from(end_of(count + 1)?))?;
        counts.insert(0, self.operand(count)?.as_index()?);
        let tag = count + 1;
        self.start_transfer(
            [(0, indices(0)?), (target, indices(target)?), (tag, indices(tag)?)],
            &counts,
        )
    }

    /// The documentation speaks of the buffer, and the lowering of the first element.
    fn assume_alignment(&mut self) -> Step {
        let (val, alignment) = (self.operand(0)?.clone(), self.stated_alignment().unwrap_or(1));
        let Val::MemRef(view) = &val else { return self.define(val) };
        let holds =
            |offset| {
                Ok::<_, Halt>(self.is_aligned(
                    self.element_pointer(self.operand_type(0)?, view, offset)?,
                    alignment,
                ))
            };
        match [holds(0)?, holds(view.offset)?] {
            [true, true] => self.define(val),
            // Older releases have no result, and make this undefined behaviour.
            verdicts => {
                self.doubt("a memref is not aligned as it is assumed to be");
                self.define(if verdicts.contains(&true) { val } else { Val::Poison })
            }
        }
    }

    /// The op is harmless, but no access may go through a result that overlaps another.
    fn distinct_objects(&mut self) -> Step {
        let mut results = self.get_all(self.operands());
        let views = self.operands().iter().enumerate();
        let views = views.filter_map(|(at, &it)| Some((at, self.get(it).as_view().ok()?)));
        for ((first, a), (second, b)) in views.tuple_combinations() {
            if a.buffer == b.buffer
                && self.reserve(&a.sizes).and(self.reserve(&b.sizes)).map(|_| overlap(a, b))?
            {
                (results[first], results[second]) = (Val::Poison, Val::Poison);
            }
        }
        self.define_all(results)
    }

    pub(crate) fn global_type(&self, global: Op) -> Step<Type> {
        self.ir
            .attribute(global, "type")
            .and_then(|it| self.ir.as_type(it))
            .ok_or(Halt::Unsupported)
    }

    /// The memref of a global, which is made when it is first needed.
    pub(crate) fn global(&mut self, global: Op) -> Step<Val> {
        if let Some(known) = self.memory.globals.get(&global) {
            return Ok(known.clone());
        }
        let (ir, ty) = (self.ir, self.global_type(global)?);
        if matches!(self.code[global.index()], Code::Unsupported) {
            return Err(Halt::Unsupported);
        }
        let initial = ir.attribute(global, "initial_value").ok_or(Halt::Unsupported)?;
        let view = self.allocate(ty, &self.static_shape(ty)?, &[], Owner::Global)?;
        self.align(&view, global);
        if *ir.attr_kind(initial) != AttrKind::Unit {
            // The initial value is there before anything that could race with it.
            let contents = self.elements(initial)?;
            let schedule = std::mem::take(&mut self.schedule);
            self.store_all(&view, &contents)?;
            self.schedule = schedule;
        }
        if ir.attribute(global, "constant").is_some() {
            self.memory.buffers[view.buffer].owner = Owner::Constant;
        }
        Ok(self.memory.globals.entry(global).or_insert(view.into()).clone())
    }
}

/// Whether two views of one buffer have an element in common.
pub(super) fn overlap(a: &View, b: &View) -> bool {
    let cells = |view: &View| -> FxHashSet<_> {
        let size = view.cells_per_element();
        let offsets = points(&view.sizes).filter_map(|point| view.locate(&point).ok());
        let starts = offsets.map(|offset| view.base.wrapping_add(offset.wrapping_mul(size)));
        starts.flat_map(|start| start..start.saturating_add(size)).collect()
    };
    !cells(a).is_disjoint(&cells(b))
}
