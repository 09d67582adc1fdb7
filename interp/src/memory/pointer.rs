//! Pointers and addresses.
//!
//! A pointer belongs to the buffer that it was derived from, wherever it points. An integer made
//! from one is a [`Val::Address`]: it can be computed with and turned back, but no result may
//! depend on it, since a pass is free to move buffers.

use std::rc::Rc;

use super::bytes::Bytes;
use super::{Access, Layout, Memory, Owner, View};
use crate::Alignment;
use crate::arithmetic::{Function, IntOp, Operation, truncate};
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val};

/// Each buffer is in the middle of a range of addresses with this many bits.
const SPAN_BITS: u32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pointer {
    /// None for null, and for what is derived from it.
    pub buffer: Option<u32>,
    /// In bytes.
    pub offset: i64,
}

impl Pointer {
    pub fn to(buffer: usize, offset: i64) -> Self {
        Self { buffer: Some(buffer as u32), offset }
    }

    pub fn advanced(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    /// The buffer, for an access.
    pub fn target(self) -> Step<usize> {
        Ok(self.buffer.ok_or(Reason::OutOfBounds)? as usize)
    }

    /// What it points to, as a memref without dimensions.
    pub fn view(self, element: Rc<Layout>) -> Step<View> {
        let (sizes, strides, element) = (Dims::new(), Dims::new(), Some(element));
        let (buffer, base) = (self.target()?, self.offset);
        Ok(View { buffer, base, offset: 0, sizes, strides, vector: None, element })
    }
}

/// The number of the buffer whose range has `address`, counted from 1.
fn span_of(address: u64) -> u64 {
    address.wrapping_add(1 << (SPAN_BITS - 1)) >> SPAN_BITS
}

impl Machine<'_> {
    pub(crate) fn address(&self, pointer: Pointer) -> u64 {
        let start = pointer.buffer.map_or(0, |buffer| {
            let skew = match self.limits.alignment {
                Alignment::Ample => 0,
                Alignment::Least => self.memory.buffers[buffer as usize].alignment,
            };
            ((u64::from(buffer) + 1) << SPAN_BITS) + skew % (1 << (SPAN_BITS - 2))
        });
        start.wrapping_add(pointer.offset as u64)
    }

    pub(crate) fn pointer_to_integer(&self, val: &Val, width: u32) -> Val {
        match *val {
            Val::Pointer(pointer) => {
                let address = truncate(self.address(pointer).into(), width);
                let is_definite = pointer.buffer.is_none() || self.limits.concrete;
                if is_definite { Val::bits(address) } else { Val::Address(address as u64) }
            }
            Val::Poison | Val::Uninitialized(_) => val.clone(),
            _ => Val::Unspecified,
        }
    }

    pub(crate) fn integer_to_pointer(&self, val: &Val) -> Val {
        let Some(address) = val.as_address() else { return val.clone() };
        let buffer = span_of(address).checked_sub(1);
        let buffer = buffer.filter(|&it| it < self.memory.buffers.len() as u64);
        let start = Pointer { buffer: buffer.map(|it| it as u32), offset: 0 };
        Val::Pointer(start.advanced(address.wrapping_sub(self.address(start)) as i64))
    }

    /// Applies `operation` to integers of which some are addresses.
    pub(crate) fn apply_to_addresses(&self, operation: &Operation, inputs: &[&Val]) -> Step<Val> {
        let Some(numbers) = inputs.iter().map(|it| it.as_address()).collect::<Option<Vec<_>>>()
        else {
            return Ok(Val::Unspecified);
        };
        let plain: Vec<_> = numbers.iter().map(|&number| Val::bits(number.into())).collect();
        let result = self.apply(operation, &plain.iter().collect::<Vec<_>>())?;
        let spans: Vec<_> = numbers.iter().map(|&number| span_of(number)).collect();
        let is_within_buffer = matches!(spans[..], [a, b] if a == b && a != 0);
        let is_pointer = |(&number, &span): (&u64, &u64)| span != 0 || number == 0;
        let are_pointers = numbers.iter().zip(&spans).all(is_pointer) && spans != [0, 0];
        Ok(match (operation.function, result.as_bits().map(u64::try_from)) {
            (Function::Int(IntOp::Sub, _) | Function::CompareInts { .. }, _)
                if is_within_buffer =>
            {
                result
            }
            (Function::CompareInts { predicate: 0 | 1, .. }, _) if are_pointers => result,
            (
                Function::Int(..) | Function::Divide { .. } | Function::Resize { .. },
                Some(Ok(bits)),
            ) => Val::Address(bits),
            _ => Val::Unspecified,
        })
    }

    /// Makes a buffer of `size` unwritten bytes.
    pub(crate) fn allocate_bytes(
        &mut self,
        size: u64,
        alignment: u64,
        owner: Owner,
    ) -> Step<Pointer> {
        if size > self.limits.memory {
            return Err(Halt::TooLarge);
        }
        self.spend(size / 32)?;
        self.memory.claim(size + Memory::RECORD_CELLS, self.limits.memory)?;
        Ok(Pointer::to(self.memory.add(size as usize, alignment, owner, self.current), 0))
    }

    pub(crate) fn read_bytes(&mut self, from: Pointer, count: u64, access: Access) -> Step<Bytes> {
        self.check_extent(from, count)?;
        let cells = (0..count as i64).map(|at| from.offset + at);
        cells.map(|cell| Ok(self.cell(from.target()?, cell, access)?.clone())).collect()
    }

    pub(crate) fn write_bytes(&mut self, to: Pointer, bytes: Bytes, access: Access) -> Step {
        self.check_extent(to, bytes.len() as u64)?;
        for (at, byte) in (0..).zip(bytes) {
            *self.cell(to.target()?, to.offset + at, access)? = byte;
        }
        Ok(())
    }

    /// Checks that `count` bytes from `start` on are in its buffer, and pays for them.
    pub(crate) fn check_extent(&self, start: Pointer, count: u64) -> Step {
        if count == 0 {
            return Ok(());
        }
        let buffer = &self.memory.buffers[start.target()?];
        require(!buffer.is_freed, Reason::UseAfterFree)?;
        let end = (start.offset as u64).checked_add(count);
        require(end.is_some_and(|end| end <= buffer.size()), Reason::OutOfBounds)?;
        self.afford_bytes(count)
    }

    pub(crate) fn load_from(
        &mut self,
        from: Pointer,
        layout: &Layout,
        access: Access,
    ) -> Step<Val> {
        let bytes = self.read_bytes(from, layout.stored, access)?;
        self.decode(layout, &bytes)
    }

    pub(crate) fn store_to(
        &mut self,
        to: Pointer,
        layout: &Rc<Layout>,
        val: &Val,
        access: Access,
    ) -> Step {
        let bytes = self.encode(layout, val)?;
        self.write_bytes(to, bytes, access)
    }

    pub(crate) fn is_aligned(&self, pointer: Pointer, alignment: u64) -> bool {
        self.address(pointer).is_multiple_of(alignment.max(1))
    }

    /// Where the element at `offset` of a memref of type `ty` would be in a lowered program.
    pub(crate) fn element_pointer(
        &self,
        ty: irsmith_ir::Type,
        view: &View,
        offset: i64,
    ) -> Step<Pointer> {
        let size = self.layout(self.ir.element_type(ty))?.size() as i64;
        let base = match view.element {
            Some(_) => view.base,
            None => (view.base / view.cells_per_element().max(1)).wrapping_mul(size),
        };
        Ok(Pointer::to(view.buffer, base.wrapping_add(offset.wrapping_mul(size))))
    }

    /// The op's `alignment`, if it states one.
    pub(crate) fn stated_alignment(&self) -> Option<u64> {
        self.integer("alignment").ok().filter(|&it| it > 0).map(|it| it as u64)
    }

    /// Checks the op's `alignment` against an element of the memref that is operand `position`.
    pub(crate) fn check_alignment(
        &self,
        position: usize,
        offset: impl FnOnce(&View) -> Step<i64>,
    ) -> Step {
        let (Some(alignment), Val::MemRef(view)) =
            (self.stated_alignment(), self.operand(position)?)
        else {
            return Ok(());
        };
        let pointer = self.element_pointer(self.operand_type(position)?, view, offset(view)?)?;
        require(self.is_aligned(pointer, alignment), Reason::Misaligned)
    }
}
