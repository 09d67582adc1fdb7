//! Which parts of a run could have happened at the same time.
//!
//! Tasks and parallel iterations run one after another, each as soon as it is made. Time is cut
//! into epochs, and the running code knows the past epochs that nothing orders before it. Touching
//! a cell that was written in one of those, or writing one that was read, is a race.

use std::ops::Range;

use super::Memory;
use crate::stop::{Halt, Step};

pub(crate) type Epoch = u64;

/// A set of epochs, as ascending ranges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Epochs(Vec<Range<Epoch>>);

impl Epochs {
    fn push(&mut self, range: Range<Epoch>) {
        match self.0.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.0.push(range),
        }
    }

    /// Keeps only what is also in `other`.
    pub fn intersect(&mut self, other: &Self) {
        let (mut ours, mut theirs) = (0, 0);
        let mut common = Vec::new();
        while let (Some(a), Some(b)) = (self.0.get(ours), other.0.get(theirs)) {
            common.extend(Some(a.start.max(b.start)..a.end.min(b.end)).filter(|it| !it.is_empty()));
            if a.end < b.end { ours += 1 } else { theirs += 1 }
        }
        self.0 = common;
    }
}

/// The point at which concurrent work began.
#[derive(Clone, Debug)]
pub(crate) struct Fork {
    unordered: Epochs,
    start: Epoch,
    /// A task, and each iteration of a parallel loop, has a stack of its own from here on.
    pub stack_mark: usize,
}

#[derive(Default)]
pub(crate) struct Schedule {
    now: Epoch,
    unordered: Epochs,
    /// How many forks enclose the running code.
    depth: usize,
    /// How many ranges those forks keep.
    kept: u64,
    pub last_print: Epoch,
    /// The size in cells of the signals that have not yet been counted as memory.
    pub unclaimed: u64,
}

impl Schedule {
    /// Zero until something concurrent has started.
    #[inline]
    pub fn now(&self) -> Epoch {
        self.now
    }

    pub fn is_unordered(&self, epoch: Epoch) -> bool {
        let ranges = &self.unordered.0;
        ranges.get(ranges.partition_point(|it| it.end <= epoch)).is_some_and(|it| it.start <= epoch)
    }

    /// Whether anything else could be running.
    pub fn is_concurrent(&self) -> bool {
        self.depth > 0 || !self.unordered.0.is_empty()
    }

    /// What it costs to fork or to wait.
    pub fn size(&self) -> u64 {
        self.unordered.0.len() as u64
    }

    /// Fails if the forks in progress would keep more than `room` ranges.
    pub fn fork(&mut self, room: u64, stack_mark: usize) -> Step<Fork> {
        self.now += 1;
        self.depth += 1;
        self.kept += self.size();
        if self.kept > room {
            return Err(Halt::OutOfMemory);
        }
        Ok(Fork { unordered: self.unordered.clone(), start: self.now, stack_mark })
    }

    fn end(&mut self, fork: &Fork) {
        self.depth -= 1;
        self.kept -= fork.unordered.0.len() as u64;
    }

    /// Starts something that is unordered with all that ran since `fork`.
    pub fn start_sibling(&mut self, fork: &Fork) {
        self.now += 1;
        self.unordered.0.clone_from(&fork.unordered.0);
        self.unordered.push(fork.start..self.now);
    }

    /// Goes on from `fork` without waiting for what ran since.
    pub fn detach(&mut self, fork: Fork) {
        self.start_sibling(&fork);
        self.end(&fork);
    }

    /// Goes on after all that ran since `fork`.
    pub fn join(&mut self, fork: &Fork) {
        self.now += 1;
        self.end(fork);
        self.unordered.0.clone_from(&fork.unordered.0);
    }

    /// Announces the present. Returns what stays unordered for code that waits for it.
    pub fn signal(&mut self) -> Epochs {
        self.now += 1;
        let mut unordered = self.unordered.clone();
        unordered.push(self.now..Epoch::MAX);
        self.unclaimed += Memory::RECORD_CELLS + unordered.0.capacity() as u64;
        unordered
    }

    pub fn wait(&mut self, signal: &Epochs) {
        self.unordered.intersect(signal);
    }
}
