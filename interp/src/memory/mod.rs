//! Buffers and their lifetimes. A buffer is a row of cells, each holding one scalar or handle.

mod access;
mod layout;
mod schedule;

use irsmith_ir::Op;
pub(crate) use layout::{View, packed_strides};
use rustc_hash::FxHashMap;
pub(crate) use schedule::{Epoch, Epochs, Fork, Schedule};

use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// Who frees a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Heap,
    Stack,
    /// An argument, which the function may free but need not.
    Caller,
    Global,
    Constant,
    /// The storage of a tensor.
    Tensor,
}

/// How much of a buffer another value may share after bufferization.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sharing {
    None,
    /// A clone may be the same buffer, so writes are suspect.
    Clone,
    /// A tensor lives in it, so writes and frees are suspect.
    Tensor,
    /// A tensor lives in it and may be updated in place, so any access is suspect.
    WritableTensor,
}

/// When a cell was last touched.
#[derive(Clone, Copy, Default)]
struct History {
    read: Epoch,
    written: Epoch,
    /// An atomic update and its kind.
    updated: (Epoch, u8),
}

pub(crate) struct Buffer {
    cells: Vec<Val>,
    /// Empty until the buffer is touched after something concurrent has started.
    history: Vec<History>,
    pub owner: Owner,
    pub sharing: Sharing,
    pub made_by: Op,
    pub is_freed: bool,
}

#[derive(Default)]
pub(crate) struct Memory {
    /// Never reused, so that a dangling view stays dangling.
    pub buffers: Vec<Buffer>,
    pub globals: FxHashMap<Op, Val>,
    stack: Vec<usize>,
    live_cells: u64,
}

impl Memory {
    /// What the record of a buffer or a task counts as. It is kept to the end of the run.
    pub const RECORD_CELLS: u64 = 4;

    pub fn claim(&mut self, cells: u64, limit: u64) -> Step {
        self.live_cells = self.live_cells.saturating_add(cells);
        if self.live_cells > limit { Err(Halt::OutOfMemory) } else { Ok(()) }
    }

    pub fn release(&mut self, cells: u64) {
        self.live_cells -= cells;
    }

    /// Adds a buffer of unwritten cells, which have been claimed.
    fn add(&mut self, cells: usize, owner: Owner, made_by: Op) -> usize {
        let buffer = self.buffers.len();
        self.buffers.push(Buffer {
            cells: vec![Val::Uninitialized(None); cells],
            history: Vec::new(),
            owner,
            sharing: Sharing::None,
            made_by,
            is_freed: false,
        });
        if owner == Owner::Stack {
            self.stack.push(buffer);
        }
        buffer
    }

    pub fn stack_mark(&self) -> usize {
        self.stack.len()
    }

    /// Frees the stack buffers made since `mark`.
    pub fn pop_stack(&mut self, mark: usize) {
        while let Some(buffer) = (self.stack.len() > mark).then(|| self.stack.pop()).flatten() {
            self.discard(buffer);
        }
    }

    pub fn free(&mut self, buffer: usize, schedule: &Schedule) -> Step {
        let Buffer { owner, is_freed, history, .. } = &self.buffers[buffer];
        require(matches!(owner, Owner::Heap | Owner::Caller), Reason::InvalidFree)?;
        require(!is_freed, Reason::DoubleFree)?;
        let mut touches = history.iter().flat_map(|it| [it.read, it.written, it.updated.0]);
        require(!touches.any(|epoch| schedule.is_unordered(epoch)), Reason::Race)?;
        self.discard(buffer);
        Ok(())
    }

    fn discard(&mut self, buffer: usize) {
        let buffer = &mut self.buffers[buffer];
        self.live_cells -= std::mem::take(&mut buffer.cells).len() as u64;
        buffer.history = Vec::new();
        buffer.is_freed = true;
    }

    /// The ops that made the heap buffers which are neither freed nor reachable from `roots`.
    pub fn leaks<'v>(&'v self, roots: impl Iterator<Item = &'v Val>) -> Vec<Op> {
        let is_lost = |buffer: &Buffer| buffer.owner == Owner::Heap && !buffer.is_freed;
        if !self.buffers.iter().any(is_lost) {
            return Vec::new();
        }
        let mut reached = vec![false; self.buffers.len()];
        let mut pending: Vec<_> = roots.chain(self.globals.values()).collect();
        while let Some(val) = pending.pop() {
            if let Val::MemRef(view) = val
                && !std::mem::replace(&mut reached[view.buffer], true)
            {
                let cells = self.buffers[view.buffer].cells.iter();
                pending.extend(cells.filter(|cell| matches!(cell, Val::MemRef(_))));
            }
        }
        let unreached = self.buffers.iter().zip(reached).filter(|(_, reached)| !reached);
        unreached.filter(|(buffer, _)| is_lost(buffer)).map(|(buffer, _)| buffer.made_by).collect()
    }
}
