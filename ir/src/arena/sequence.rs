//! A list for uses, which are mostly edited in order, from one end to the other.

use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use smallvec::{Array, SmallVec};

/// A slice with room at both ends, which is searched outwards from where it was last used.
pub(super) struct Sequence<A: Array> {
    /// Those before `start` are spare.
    items: SmallVec<A>,
    start: u32,
    /// The position of the last edit or search that was not at the end. It is only a hint.
    recent: AtomicU32,
}

impl<A: Array> Default for Sequence<A> {
    fn default() -> Self {
        Self { items: SmallVec::new(), start: 0, recent: 0.into() }
    }
}

impl<A: Array<Item: Copy>> Clone for Sequence<A> {
    fn clone(&self) -> Self {
        Self {
            items: SmallVec::from_slice(self),
            start: 0,
            recent: self.recent.load(Relaxed).into(),
        }
    }
}

impl<A: Array> Deref for Sequence<A> {
    type Target = [A::Item];

    #[inline]
    fn deref(&self) -> &[A::Item] {
        &self.items[self.start as usize..]
    }
}

impl<T: Copy + PartialEq, A: Array<Item = T>> Sequence<A> {
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Takes time in proportion to the item's distance from the end or from the recent position.
    pub fn position(&self, item: T) -> Option<usize> {
        let (items, recent) = (&**self, self.recent.load(Relaxed) as usize);
        let mut candidates = (1..=items.len()).flat_map(|distance| {
            [items.len() - distance, recent + distance - 1, recent.wrapping_sub(distance)]
        });
        let position = candidates.find(|&at| items.get(at) == Some(&item))?;
        if position + 1 < items.len() {
            self.recent.store(position as u32, Relaxed);
        }
        Some(position)
    }

    /// Moves whichever side of `position` is shorter.
    pub fn insert(&mut self, position: usize, item: T) {
        let length = self.len();
        if position < length {
            *self.recent.get_mut() = position as u32;
        }
        if position >= length / 2 || (self.start == 0 && !self.items.spilled()) {
            return self.items.insert(self.start as usize + position, item);
        }
        if self.start == 0 {
            self.items.insert_many(0, std::iter::repeat_n(item, length / 2));
            self.start = (length / 2) as u32;
        }
        let start = self.start as usize;
        self.items.copy_within(start..start + position, start - 1);
        self.items[start - 1 + position] = item;
        self.start -= 1;
    }

    /// Returns where `item` was.
    pub fn remove(&mut self, item: T) -> Option<usize> {
        let (position, start, length) = (self.position(item)?, self.start as usize, self.len());
        if position >= length / 2 || !self.items.spilled() {
            self.items.remove(start + position);
        } else {
            self.items.copy_within(start..start + position, start + 1);
            self.start += 1;
            if start > 2 * length {
                self.items.drain(..std::mem::take(&mut self.start) as usize);
            }
        }
        Some(position)
    }
}

#[test]
fn it_behaves_like_a_vector() {
    let (mut sequence, mut model) = (Sequence::<[u32; 2]>::default(), Vec::new());
    for step in 0..20_000u32 {
        let choice = (step.wrapping_mul(0x9e37_79b9) >> 8) as usize;
        // It grows and drains by turns, at the front or anywhere.
        let is_growing = step / 250 % 2 == 0;
        let at = |length: usize| if step / 500 % 2 == 0 { choice / 4 % length } else { 0 };
        if model.is_empty() || choice.is_multiple_of(4) != is_growing {
            let position = at(model.len() + 1);
            model.insert(position, step);
            sequence.insert(position, step);
        } else {
            let position = at(model.len());
            assert_eq!(sequence.remove(model.remove(position)), Some(position));
        }
        assert_eq!(*sequence, model);
        assert_eq!(*sequence.clone(), model);
        assert_eq!(sequence.position(u32::MAX), None);
    }
}
