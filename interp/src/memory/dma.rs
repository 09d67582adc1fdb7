//! Transfers that do not block.
//!
//! The elements are copied at once, but until the tag is waited for, touching the target or
//! changing the source is a race.

use rustc_hash::FxHashSet;

use super::access::first_cell;
use super::{Memory, View};
use crate::machine::Machine;
use crate::stop::{Reason, Step, require};
use crate::value::Dims;

/// A buffer and one of its cells.
type Place = (usize, i64);

/// A transfer that has not been waited for.
pub(super) struct Transfer {
    tag: Place,
    read: FxHashSet<Place>,
    written: FxHashSet<Place>,
}

/// The position of a memref among the operands, and indices into it.
pub(crate) type Indexed = (usize, Dims);

impl Memory {
    pub(super) fn check_transfers(&self, place: Place, writes: bool) -> Step {
        let races =
            |it: &Transfer| it.written.contains(&place) || writes && it.read.contains(&place);
        require(!self.transfers.iter().any(races), Reason::Race)
    }

    pub(super) fn is_in_transfer(&self, buffer: usize) -> bool {
        let mut places = self.transfers.iter().flat_map(|it| it.read.iter().chain(&it.written));
        places.any(|place| place.0 == buffer)
    }
}

fn place(view: &View, offset: i64) -> Step<Place> {
    Ok((view.buffer, first_cell(view, offset)?))
}

impl Machine<'_> {
    fn tag(&self, (position, indices): &Indexed) -> Step<Place> {
        let view = self.operand(*position)?.as_view()?;
        require(!self.memory.buffers[view.buffer].is_freed, Reason::UseAfterFree)?;
        place(view, view.locate(indices)?)
    }

    /// `counts` holds the number of elements and perhaps a stride and a chunk size, for the side
    /// in slower memory.
    pub(crate) fn start_transfer(
        &mut self,
        [source, target, tag]: [Indexed; 3],
        counts: &[i64],
    ) -> Step {
        let space = |position| -> Step<i128> {
            let space = self.ir.memory_space(self.operand_type(position)?);
            Ok(space.and_then(|space| self.ir.as_int(space)).unwrap_or(0))
        };
        let source_is_slower = space(source.0)? <= space(target.0)?;
        let (count, stride, chunk) = match *counts {
            [count] => (count, 1, 1),
            [count, stride, chunk @ (1..)] => (count, stride, chunk),
            _ => return Err(Reason::ShapeMismatch.into()),
        };
        let [from, to] = [source.0, target.0].map(|at| self.operand(at)?.as_view().cloned());
        let (from, to) = (from?, to?);
        let (read, written) = Default::default();
        let mut transfer = Transfer { tag: self.tag(&tag)?, read, written };
        for at in 0..self.reserve(&[count])? as i64 {
            self.spend(self.memory.transfers.len() as u64)?;
            let strided = (at / chunk).wrapping_mul(stride).wrapping_add(at % chunk);
            let (read, write) = if source_is_slower { (strided, at) } else { (at, strided) };
            let read = from.locate(&source.1)?.wrapping_add(read);
            let write = to.locate(&target.1)?.wrapping_add(write);
            let element = self.load_at(&from, read)?;
            self.store_at(&to, write, &element)?;
            transfer.read.insert(place(&from, read)?);
            transfer.written.insert(place(&to, write)?);
        }
        self.spend(self.memory.transfers.len() as u64)?;
        self.memory.transfers.push(transfer);
        Ok(())
    }

    pub(crate) fn finish_transfers(&mut self, tag: &Indexed) -> Step {
        let tag = self.tag(tag)?;
        if !self.memory.transfers.iter().any(|transfer| transfer.tag == tag) {
            self.doubt("a transfer that was not started is waited for");
        }
        self.memory.transfers.retain(|transfer| transfer.tag != tag);
        Ok(())
    }
}
