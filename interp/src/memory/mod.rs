//! Buffers and their lifetimes. A buffer is a row of cells, each holding one scalar or handle. In
//! a module that has the LLVM dialect, each holds one byte.

mod access;
mod bytes;
mod data_layout;
mod dma;
mod layout;
mod pointer;
mod schedule;

pub(crate) use access::Access;
pub(crate) use bytes::{Bytes, Whole};
pub(crate) use data_layout::{Layout, Parts};
use irsmith_ir::Op;
pub(crate) use layout::{View, packed_strides};
pub(crate) use pointer::Pointer;
use rustc_hash::FxHashMap;
pub(crate) use schedule::{Epoch, Epochs, Fork, Schedule};

use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

/// Who frees a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Heap,
    /// The innermost allocation scope.
    Stack,
    /// The function, as in LLVM.
    Frame,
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

/// What may be done to a buffer for now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rights {
    pub reads: bool,
    pub writes: bool,
}

impl Rights {
    pub const ALL: Self = Self { reads: true, writes: true };
    pub const READ: Self = Self { reads: true, writes: false };

    pub fn and(self, other: Self) -> Self {
        Self { reads: self.reads && other.reads, writes: self.writes && other.writes }
    }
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
    pub rights: Rights,
    pub made_by: Op,
    pub is_freed: bool,
    /// What its allocation guarantees, in bytes.
    pub alignment: u64,
}

impl Buffer {
    /// How many cells it has while it is live.
    pub fn size(&self) -> u64 {
        self.cells.len() as u64
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    /// Never reused, so that a dangling view stays dangling.
    pub buffers: Vec<Buffer>,
    pub globals: FxHashMap<Op, Val>,
    stack: Vec<usize>,
    frames: Vec<usize>,
    transfers: Vec<dma::Transfer>,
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
    fn add(&mut self, cells: usize, alignment: u64, owner: Owner, made_by: Op) -> usize {
        let buffer = self.buffers.len();
        self.buffers.push(Buffer {
            cells: vec![Val::Uninitialized(None); cells],
            history: Vec::new(),
            owner,
            sharing: Sharing::None,
            rights: Rights::ALL,
            made_by,
            is_freed: false,
            alignment,
        });
        match owner {
            Owner::Stack => self.stack.push(buffer),
            Owner::Frame => self.frames.push(buffer),
            _ => {}
        }
        buffer
    }

    /// The number of the next buffer.
    pub fn stack_mark(&self) -> usize {
        self.buffers.len()
    }

    /// Frees the [`Owner::Stack`] buffers made since `mark`.
    #[inline]
    pub fn pop_stack(&mut self, mark: usize) {
        while let Some(buffer) = self.stack.pop_if(|buffer| *buffer >= mark) {
            self.discard(buffer);
        }
    }

    /// Frees the [`Owner::Frame`] buffers made since `mark`.
    pub fn pop_frame(&mut self, mark: usize) {
        while let Some(buffer) = self.frames.pop_if(|buffer| *buffer >= mark) {
            self.discard(buffer);
        }
    }

    pub fn free(&mut self, buffer: usize, schedule: &Schedule) -> Step {
        let Buffer { owner, is_freed, history, .. } = &self.buffers[buffer];
        require(matches!(owner, Owner::Heap | Owner::Caller), Reason::InvalidFree)?;
        require(!is_freed, Reason::DoubleFree)?;
        let mut touches = history.iter().flat_map(|it| [it.read, it.written, it.updated.0]);
        require(!touches.any(|epoch| schedule.is_unordered(epoch)), Reason::Race)?;
        require(!self.is_in_transfer(buffer), Reason::Race)?;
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
            let buffer = match val {
                Val::MemRef(view) => Some(view.buffer),
                Val::Pointer(pointer) => pointer.target().ok(),
                Val::Piece(whole, 0) => {
                    pending.push(&whole.val);
                    None
                }
                Val::Aggregate(members) => {
                    pending.extend(members.iter());
                    None
                }
                _ => None,
            };
            if let Some(buffer) = buffer.filter(|&it| !std::mem::replace(&mut reached[it], true)) {
                pending
                    .extend(self.buffers[buffer].cells.iter().filter(|it| it.as_bits().is_none()));
            }
        }
        let unreached = self.buffers.iter().zip(reached).filter(|(_, reached)| !reached);
        unreached.filter(|(buffer, _)| is_lost(buffer)).map(|(buffer, _)| buffer.made_by).collect()
    }
}
