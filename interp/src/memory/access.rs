//! Loads and stores, with their checks.

use super::{History, Owner, Pointer, Sharing, View};
use crate::arithmetic::{Number, truncate};
use crate::machine::Machine;
use crate::stop::{Reason, Step, require};
use crate::value::{Shaped, Val, points, volume};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// Part of an atomic update, which has been checked as a whole.
    Atomic,
}

impl Machine<'_> {
    #[inline]
    pub(super) fn cell(&mut self, buffer: usize, cell: i64, access: Access) -> Step<&mut Val> {
        let state = &self.memory.buffers[buffer];
        require(!state.is_freed, Reason::UseAfterFree)?;
        require((cell as u64) < state.cells.len() as u64, Reason::OutOfBounds)?;
        let writes = access != Access::Read;
        require(!writes || state.owner != Owner::Constant, Reason::WriteToConstant)?;
        let has_right = if writes { state.rights.writes } else { state.rights.reads };
        require(has_right, Reason::BrokenPromise)?;
        if state.sharing == Sharing::WritableTensor || writes && state.sharing != Sharing::None {
            self.doubt("a buffer is accessed while a tensor or a clone may share it");
        }
        if !self.memory.transfers.is_empty() {
            self.memory.check_transfers((buffer, cell), writes)?;
        }
        if self.schedule.now() != 0 && access != Access::Atomic {
            self.record(buffer, cell as usize, writes)?;
        }
        Ok(&mut self.memory.buffers[buffer].cells[cell as usize])
    }

    fn record(&mut self, buffer: usize, cell: usize, writes: bool) -> Step {
        let (schedule, buffer) = (&self.schedule, &mut self.memory.buffers[buffer]);
        buffer.history.resize(buffer.cells.len(), History::default());
        let history = &mut buffer.history[cell];
        let races_with_read = schedule.is_unordered(history.read);
        let changed = [history.written, history.updated.0].map(|at| schedule.is_unordered(at));
        require(changed == [false; 2] && !(writes && races_with_read), Reason::Race)?;
        if writes {
            history.written = schedule.now();
        } else if !races_with_read {
            // Of two unordered reads the earlier one is kept: it races with more of what follows.
            history.read = schedule.now();
        }
        Ok(())
    }

    /// Replaces an element atomically with `update(old)`, and returns the old one. Updates of one
    /// `kind` commute with each other; `None` commutes with nothing.
    pub(crate) fn update(
        &mut self,
        view: &View,
        indices: &[i64],
        kind: Option<u8>,
        update: impl FnOnce(&Self, &Val) -> Step<Val>,
    ) -> Step<Val> {
        let offset = view.locate(indices)?;
        let old = self.read(view, offset, Access::Atomic)?;
        let mut new = update(self, &old)?;
        let is_concurrent = self.schedule.is_concurrent();
        if is_concurrent {
            let (schedule, buffer) = (&self.schedule, &mut self.memory.buffers[view.buffer]);
            buffer.history.resize(buffer.cells.len(), History::default());
            let history = &mut buffer.history[first_cell(view, offset)? as usize];
            let touched = [history.read, history.written].map(|at| schedule.is_unordered(at));
            require(touched == [false; 2], Reason::Race)?;
            let (earlier, earlier_kind) = history.updated;
            if !schedule.is_unordered(earlier) {
                history.updated = (schedule.now(), kind.unwrap_or(u8::MAX));
            } else if kind != Some(earlier_kind) {
                new = self.unspecified(new);
            }
        }
        self.write(view, offset, &new, Access::Atomic)?;
        Ok(if is_concurrent { self.unspecified(old) } else { old })
    }

    #[inline]
    pub(crate) fn load(&mut self, view: &View, indices: &[i64]) -> Step<Val> {
        self.read(view, view.locate(indices)?, Access::Read)
    }

    #[inline]
    pub(crate) fn store(&mut self, view: &View, indices: &[i64], val: &Val) -> Step {
        self.write(view, view.locate(indices)?, val, Access::Write)
    }

    /// Reads the element that is about to be updated atomically.
    pub(crate) fn peek(&mut self, view: &View, indices: &[i64]) -> Step<Val> {
        self.read(view, view.locate(indices)?, Access::Atomic)
    }

    /// Loads by offset, checking only the bounds of the buffer.
    pub(crate) fn load_at(&mut self, view: &View, offset: i64) -> Step<Val> {
        self.read(view, offset, Access::Read)
    }

    pub(crate) fn store_at(&mut self, view: &View, offset: i64, val: &Val) -> Step {
        self.write(view, offset, val, Access::Write)
    }

    fn read(&mut self, view: &View, offset: i64, access: Access) -> Step<Val> {
        let first = first_cell(view, offset)?;
        if let Some(layout) = &view.element {
            return self.load_from(Pointer::to(view.buffer, first), layout, access);
        }
        let Some(shape) = &view.vector else { return self.read_cell(view, first, access) };
        let cells = (0..self.reserve(shape)? as i64).map(|lane| first + lane);
        let lanes = cells.map(|cell| self.read_cell(view, cell, access)).collect::<Step<_>>()?;
        Ok(Val::shaped(shape, lanes))
    }

    fn write(&mut self, view: &View, offset: i64, val: &Val, access: Access) -> Step {
        let first = first_cell(view, offset)?;
        if let Some(layout) = &view.element {
            return self.store_to(Pointer::to(view.buffer, first), layout, val, access);
        }
        let Some(shape) = &view.vector else {
            return self.cell(view.buffer, first, access).map(|cell| *cell = val.clone());
        };
        self.spend(volume(shape))?;
        for (lane, val) in (0..volume(shape) as i64).zip(val.lanes().iter().cycle()) {
            *self.cell(view.buffer, first + lane, access)? = val.clone();
        }
        Ok(())
    }

    #[inline]
    fn read_cell(&mut self, view: &View, cell: i64, access: Access) -> Step<Val> {
        let op = self.current;
        Ok(match self.cell(view.buffer, cell, access)?.read_by(op) {
            piece @ Val::Piece(..) => self.as_byte(&piece),
            val => val,
        })
    }

    /// `width` bits of a number, from bit `start` up.
    pub(crate) fn bits_of(&self, val: &Val, number: Number, start: u32, width: u32) -> Val {
        let bits = match val {
            Val::Bounded(bounded) => bounded.definite(),
            unknown if unknown.is_poison() => return unknown.clone(),
            _ => val.as_bits(),
        };
        let Some(bits) = bits else { return Val::Unspecified };
        let part = Val::bits(truncate(bits >> start, width));
        if number.is_nan(bits) { self.unspecified(part) } else { part }
    }

    /// All the elements of `view`.
    pub(crate) fn load_all(&mut self, view: &View) -> Step<Shaped> {
        self.reserve(&view.sizes)?;
        let elements = points(&view.sizes).map(|point| self.load(view, &point));
        Ok(Shaped { elements: elements.collect::<Step<_>>()?, shape: view.sizes.clone() })
    }

    pub(crate) fn store_all(&mut self, view: &View, contents: &Shaped) -> Step {
        require(view.sizes == contents.shape, Reason::ShapeMismatch)?;
        self.spend(contents.elements.len() as u64)?;
        let mut elements = points(&view.sizes).zip(&contents.elements);
        elements.try_for_each(|(point, element)| self.store(view, &point, element))
    }
}

#[inline]
pub(super) fn first_cell(view: &View, offset: i64) -> Step<i64> {
    let cell =
        offset.checked_mul(view.cells_per_element()).and_then(|it| it.checked_add(view.base));
    // The margin lets the cells of one element be counted without overflow.
    Ok(cell.filter(|&cell| cell < i64::MAX / 2).ok_or(Reason::OutOfBounds)?)
}
