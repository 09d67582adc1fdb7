//! Allocations, globals, address arithmetic, and accesses through pointers.

use std::rc::Rc;

use irsmith_ir::{LlvmType, Op, Type};

use crate::arithmetic::{Combiner, FloatOp, Function, IntOp, Number, signed};
use crate::machine::{Machine, keyword};
use crate::memory::{Access, Bytes, Layout, Owner, Parts, Pointer, Rights};
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// In `rawConstantIndices`, marks an index that an operand supplies.
const DYNAMIC_INDEX: i64 = i32::MIN as i64;
/// The bits of `noWrapFlags`.
const IN_BOUNDS: i64 = 1;
const NO_SIGNED_WRAP: i64 = 2;
const NO_UNSIGNED_WRAP: i64 = 4;
/// How many initializers of globals may be running at once.
const MAX_INITIALIZERS: usize = 32;

/// Promises about other accesses than the one that has them.
const UNCHECKED: [&str; 5] =
    ["alias_scopes", "noalias_scopes", "tbaa", "invariant", "invariantGroup"];

impl Machine<'_> {
    /// The op's `elem_type`, or else what the typed pointer `ty` points to.
    fn pointee(&self, ty: Type) -> Step<Rc<Layout>> {
        let stated = self.attribute("elem_type").ok().and_then(|it| self.ir.as_type(it));
        let implied = || match self.ir.llvm_type(ty)? {
            LlvmType::Pointer { pointee } => pointee,
            _ => None,
        };
        self.layout(stated.or_else(implied).ok_or(Halt::Unsupported)?)
    }

    pub(super) fn doubt_unchecked_promises(&self) {
        if UNCHECKED.iter().any(|name| self.has(name)) {
            self.doubt("a promise about aliasing or invariance is not checked");
        }
    }

    pub(super) fn alloca(&mut self) -> Step {
        let element = self.pointee(self.result_type()?)?;
        let count = self.operand(0)?.definite(Reason::PoisonAddress)?;
        let size = u64::try_from(count).unwrap_or(u64::MAX).saturating_mul(element.size());
        let alignment = self.stated_alignment().unwrap_or(element.alignment);
        let pointer = self.allocate_bytes(size, alignment, Owner::Frame)?;
        self.define(Val::Pointer(pointer))
    }

    pub(super) fn save_stack(&mut self) -> Step {
        let marker = self.allocate_bytes(0, 1, Owner::Frame)?;
        self.define(Val::Pointer(marker))
    }

    pub(super) fn restore_stack(&mut self) -> Step {
        let marker = self.operand(0)?.as_pointer()?.target()?;
        self.memory.pop_frame(marker + 1);
        Ok(())
    }

    /// Outside its lifetime, and at the start of it, an allocation holds nothing.
    pub(super) fn mark_lifetime(&mut self, rights: Rights) -> Step {
        let Val::Pointer(Pointer { buffer: Some(buffer), offset: 0 }) = *self.operand(0)? else {
            self.doubt("the lifetime of something other than an allocation is marked");
            return Ok(());
        };
        let size = self.memory.buffers[buffer as usize].size();
        let bytes = Bytes::from_elem(Val::Uninitialized(None), size as usize);
        self.memory.buffers[buffer as usize].rights = Rights::ALL;
        self.write_bytes(Pointer::to(buffer as usize, 0), bytes, Access::Write)?;
        self.memory.buffers[buffer as usize].rights = rights;
        Ok(())
    }

    pub(crate) fn global_layout(&self, global: Op) -> Step<(Type, Rc<Layout>)> {
        let ty = self.ir.inherent(global, "global_type").and_then(|it| self.ir.as_type(it));
        let ty = ty.ok_or(Halt::Unsupported)?;
        Ok((ty, self.layout(ty)?))
    }

    /// Whether other modules can see `global`, which this one defines.
    pub(crate) fn is_exported(&self, global: Op) -> bool {
        let linkage = self.ir.inherent(global, "linkage").and_then(|it| keyword(self.ir, it));
        linkage == Some("external") && self.has_initializer(global)
    }

    fn has_initializer(&self, global: Op) -> bool {
        self.ir.inherent(global, "value").is_some() || self.ir.entry_block(global, 0).is_some()
    }

    /// A pointer to a function or to a global, which is made when it is first needed.
    pub(crate) fn address_of(&mut self, symbol: Op) -> Step<Val> {
        let ir = self.ir;
        if let Some(known) = self.memory.globals.get(&symbol) {
            return Ok(known.clone());
        }
        if ir.op_name(symbol) == "llvm.func" {
            return Ok(Val::Function(symbol));
        }
        if matches!(self.code[symbol.index()], Code::Unsupported) || !self.has_initializer(symbol) {
            return Err(Halt::Unsupported);
        }
        let (_, layout) = self.global_layout(symbol)?;
        let alignment = ir.inherent(symbol, "alignment").and_then(|it| ir.as_bits(it));
        let alignment = alignment.map_or(layout.alignment, |it| it as u64);
        let pointer = self.allocate_bytes(layout.size(), alignment, Owner::Global)?;
        self.memory.globals.insert(symbol, Val::Pointer(pointer));
        // The initial value is there before anything that could race with it.
        let schedule = std::mem::take(&mut self.schedule);
        let initial = match ir.inherent(symbol, "value") {
            Some(value) => self.constant(&layout, value)?,
            None => self.run_initializer(symbol)?,
        };
        self.store_to(pointer, &layout, &initial, Access::Write)?;
        self.schedule = schedule;
        if ir.inherent(symbol, "constant").is_some() {
            self.memory.buffers[pointer.target()?].owner = Owner::Constant;
        }
        Ok(Val::Pointer(pointer))
    }

    fn run_initializer(&mut self, global: Op) -> Step<Val> {
        let initializers =
            self.running_functions.iter().filter(|&&it| self.ir.op_name(it) == "llvm.mlir.global");
        if initializers.count() >= MAX_INITIALIZERS {
            return Err(Halt::TooDeep);
        }
        let (current, next) = (self.current, self.next);
        self.enter_function(
            global,
            self.ir.entry_block(global, 0).ok_or(Halt::Unsupported)?,
            None,
        )?;
        self.run()?;
        (self.current, self.next) = (current, next);
        self.returned.take().and_then(|mut it| it.pop()).ok_or(Halt::Unsupported)
    }

    pub(super) fn get_element_pointer(&mut self) -> Step {
        let element = self.pointee(self.operand_type(0)?)?;
        let indices = self.integers("rawConstantIndices")?;
        let older = if self.has("inbounds") { IN_BOUNDS | NO_SIGNED_WRAP } else { 0 };
        let flags = self.integer("noWrapFlags").unwrap_or(older);
        let lane = |at: usize| self.offset_pointer(&element, &indices, flags, at);
        self.define(match self.operands().iter().find_map(|&it| self.get(it).as_shaped().ok()) {
            Some(vector) => self.tabulate(&vector.shape, |point| lane(point[0] as usize))?,
            None => lane(0)?,
        })
    }

    fn offset_pointer(
        &self,
        element: &Rc<Layout>,
        indices: &[i64],
        flags: i64,
        lane: usize,
    ) -> Step<Val> {
        let lane_of =
            |position| self.operand(position).map(|it| it.lanes().get(lane).unwrap_or(it));
        let mut pointer = match lane_of(0)? {
            Val::Pointer(pointer) => *pointer,
            unknown if unknown.is_unknown() => return Ok(unknown.clone()),
            _ => return Err(Halt::Unsupported),
        };
        let (mut layout, mut positions) = (element, 1..);
        for (depth, &index) in indices.iter().enumerate() {
            let index = match (index, positions.start) {
                (DYNAMIC_INDEX, position) => {
                    let (val, width) =
                        (lane_of(position)?, self.number(self.operand_type(position)?)?.width());
                    let Some(bits) = val.as_address() else { return Ok(val.clone()) };
                    positions.next();
                    signed(bits.into(), width.min(64)) as i64
                }
                _ => index,
            };
            let (step, wraps);
            (layout, (step, wraps)) = match &layout.parts {
                _ if depth == 0 => (layout, index.overflowing_mul(layout.size() as i64)),
                Parts::Array { element, .. } | Parts::Vector { lane: element, .. } => {
                    (element, index.overflowing_mul(element.size() as i64))
                }
                _ => layout
                    .member(index as u64)
                    .map(|(offset, field)| (field, (offset as i64, false)))?,
            };
            let moved = pointer.advanced(step);
            let leaves = || !self.is_in_bounds(pointer) || !self.is_in_bounds(moved);
            if flags != 0 && wraps
                || flags & NO_UNSIGNED_WRAP != 0 && step < 0
                || flags & IN_BOUNDS != 0 && step != 0 && leaves()
            {
                return Ok(Val::Poison);
            }
            pointer = moved;
        }
        Ok(Val::Pointer(pointer))
    }

    /// Whether `pointer` is in its buffer or at the end of it. The buffer need not be live.
    fn is_in_bounds(&self, pointer: Pointer) -> bool {
        let buffer = pointer.buffer.map(|buffer| &self.memory.buffers[buffer as usize]);
        buffer.is_some_and(|buffer| buffer.is_freed || pointer.offset as u64 <= buffer.size())
    }

    /// The pointer that is operand `position`, for an access to a value of `layout`.
    fn accessed(&self, position: usize, layout: &Layout) -> Step<Pointer> {
        self.doubt_unchecked_promises();
        let pointer = self.operand(position)?.as_pointer()?;
        self.check_extent(pointer, layout.stored)?;
        let alignment = self.stated_alignment().unwrap_or_else(|| layout.implied_alignment());
        require(self.is_aligned(pointer, alignment), Reason::Misaligned).map(|()| pointer)
    }

    fn is_atomic(&self) -> bool {
        self.integer("ordering").is_ok_and(|ordering| ordering != 0)
    }

    pub(super) fn load_value(&mut self) -> Step {
        let layout = self.result_layout()?;
        let pointer = self.accessed(0, &layout)?;
        let val = if self.is_atomic() && self.schedule.is_concurrent() {
            let seen = self.load_from(pointer, &layout, Access::Atomic)?;
            self.unspecified(seen)
        } else {
            self.load_from(pointer, &layout, Access::Read)?
        };
        self.define(val)
    }

    pub(super) fn store_value(&mut self) -> Step {
        let (val, layout) = (self.operand(0)?.clone(), self.operand_layout(0)?);
        let pointer = self.accessed(1, &layout)?;
        if self.is_atomic() {
            return self.update(&pointer.view(layout)?, &[], None, |_, _| Ok(val)).map(drop);
        }
        self.store_to(pointer, &layout, &val, Access::Write)
    }

    pub(super) fn read_modify_write(&mut self) -> Step {
        /// By the number of `bin_op`, the updates that are a combiner's.
        const COMBINERS: [&str; 21] = [
            "", "add", "", "and", "", "or", "xor", "maxsi", "minsi", "maxui", "minui", "add", "",
            "maxnumf", "minnumf", "", "", "", "", "maximumf", "minimumf",
        ];
        let (kind, layout) = (self.integer("bin_op")? as usize, self.operand_layout(1)?);
        let (operand, pointer) = (self.operand(1)?.clone(), self.accessed(0, &layout)?);
        let number = self.number(self.operand_type(1)?);
        let combiner =
            COMBINERS.get(kind).and_then(|name| Combiner::named(name, number.ok()?).ok());
        let function = match (kind, number, combiner) {
            (0, ..) => None,
            (.., Some(combiner)) => Some(combiner.0.function),
            (2, Ok(Number::Int(width)), _) => Some(Function::Int(IntOp::Sub, width)),
            (4, Ok(Number::Int(width)), _) => Some(Function::Int(IntOp::Nand, width)),
            (12, Ok(Number::Float(format)), _) => Some(Function::Float(FloatOp::Sub, format)),
            _ => return Err(Halt::Unsupported),
        };
        let commutes = combiner.is_some_and(|it| !it.rounds()).then_some(kind as u8 | 0x40);
        let old =
            self.update(&pointer.view(layout)?, &[], commutes, |machine, old| match function {
                Some(function) => machine.apply(&function.into(), &[old, &operand]),
                None => Ok(operand),
            })?;
        self.define(old)
    }

    pub(super) fn compare_and_exchange(&mut self) -> Step {
        let (layout, expected, new) =
            (self.operand_layout(1)?, self.operand(1)?.clone(), self.operand(2)?.clone());
        let matches = |old: &Val| match (old, &expected) {
            (Val::Bits(a), Val::Bits(b)) => Ok({ a.0 } == { b.0 }),
            (Val::Pointer(a), Val::Pointer(b)) => Ok(a == b),
            _ => Err(Halt::Indeterminate),
        };
        if self.has("weak") {
            self.doubt("a weak exchange may fail for no reason");
        }
        let view = self.accessed(0, &layout)?.view(layout)?;
        let old = self
            .update(&view, &[], None, |_, old| Ok(if matches(old)? { new } else { old.clone() }))?;
        let succeeded = Val::bool(matches(&old)?);
        self.define(Val::aggregate(vec![old, succeeded]))
    }

    /// The target, the source or the byte, and the length of a `memcpy` or its kin.
    pub(super) fn bulk_operands(&self) -> Step<[Val; 3]> {
        self.doubt_unchecked_promises();
        let length = self.integer("len").map(Val::index).or_else(|_| self.operand(2).cloned())?;
        Ok([self.promised_operand(0, 0)?, self.promised_operand(1, 1)?, length])
    }

    pub(super) fn copy_bytes(&mut self, [to, from, length]: &[Val; 3], may_overlap: bool) -> Step {
        let length @ 1.. = length.as_index()? as u64 else { return Ok(()) };
        let (to, from) = (to.as_pointer()?, from.as_pointer()?);
        let bytes = self.read_bytes(from, length, Access::Read)?;
        let overlaps =
            to.buffer == from.buffer && (1..length).contains(&to.offset.abs_diff(from.offset));
        require(may_overlap || !overlaps, Reason::BrokenPromise)?;
        self.write_bytes(to, bytes, Access::Write)
    }

    pub(super) fn fill_bytes(&mut self, [to, byte, length]: &[Val; 3]) -> Step {
        let length @ 1.. = length.as_index()? as u64 else { return Ok(()) };
        let byte = match byte.as_bits() {
            Some(bits) => Val::bits(bits & 0xff),
            None if byte.is_poison() => byte.clone(),
            None => Val::Unspecified,
        };
        self.check_extent(to.as_pointer()?, length)?;
        self.write_bytes(to.as_pointer()?, Bytes::from_elem(byte, length as usize), Access::Write)
    }
}
