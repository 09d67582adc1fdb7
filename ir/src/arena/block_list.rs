//! The blocks of a region, in order.

use std::collections::VecDeque;
use std::ops::{Index, Range};

use crate::Block;

/// The blocks of a region, which read much like a slice.
// Passes split and merge blocks as they go along a region. So this is a ring that is open where it
// was last edited, and an edit costs only its distance from the one before.
#[derive(Clone, Debug, Default)]
pub struct BlockList {
    /// Most regions only ever have one block. It is then here, and `ring` is empty.
    lone: Option<Block>,
    ring: VecDeque<Block>,
    /// Where the region's first block is in `ring`.
    start: usize,
}

impl BlockList {
    /// How many blocks there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.ring.len() + usize::from(self.lone.is_some())
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The entry block.
    #[inline]
    pub fn first(&self) -> Option<&Block> {
        self.lone.as_ref().or_else(|| self.ring.get(self.start))
    }

    /// The block that is printed last.
    pub fn last(&self) -> Option<&Block> {
        self.iter().next_back()
    }

    /// The block, if there is exactly one.
    pub fn only(&self) -> Option<Block> {
        self.first().copied().filter(|_| self.len() == 1)
    }

    /// The blocks, from the entry on.
    #[inline]
    pub fn iter(&self) -> BlockIter<'_> {
        BlockIter { list: self, positions: 0..self.len() }
    }

    /// A copy, which can be read while the region is being edited.
    pub fn to_vec(&self) -> Vec<Block> {
        self.iter().copied().collect()
    }

    pub(super) fn position(&self, block: Block) -> Option<usize> {
        if self.lone == Some(block) {
            return Some(0);
        }
        let length = self.ring.len();
        let mut inwards = (0..length.div_ceil(2)).flat_map(|depth| [length - 1 - depth, depth]);
        inwards.find(|&at| self.ring[at] == block).map(|at| (at + length - self.start) % length)
    }

    pub(super) fn insert(&mut self, position: usize, block: Block) {
        if self.is_empty() && position == 0 {
            self.lone = Some(block);
            return;
        }
        self.ring.extend(self.lone.take());
        self.open_before(position);
        self.ring.push_back(block);
    }

    /// Returns where `block` was.
    pub(super) fn remove(&mut self, block: Block) -> Option<usize> {
        let position = self.position(block)?;
        if self.lone.take().is_some() {
            return Some(position);
        }
        self.open_before(position + 1);
        self.ring.pop_back();
        if position == 0 {
            self.start = 0;
        }
        Some(position)
    }

    /// Turns the ring until the blocks from `position` on are at its front.
    fn open_before(&mut self, position: usize) {
        let length = self.len();
        assert!(position <= length, "a region of {length} blocks has no position {position}");
        self.ring.rotate_left((self.start + position).checked_rem(length).unwrap_or(0));
        self.start = length - position;
    }
}

impl Index<usize> for BlockList {
    type Output = Block;

    #[inline]
    fn index(&self, position: usize) -> &Block {
        assert!(position < self.len(), "a region of {} blocks has no #{position}", self.len());
        let at = self.start + position;
        self.lone.as_ref().unwrap_or_else(|| &self.ring[at.checked_sub(self.len()).unwrap_or(at)])
    }
}

impl<'a> IntoIterator for &'a BlockList {
    type Item = &'a Block;
    type IntoIter = BlockIter<'a>;

    #[inline]
    fn into_iter(self) -> BlockIter<'a> {
        self.iter()
    }
}

/// Goes through a [`BlockList`].
#[derive(Clone, Debug)]
pub struct BlockIter<'a> {
    list: &'a BlockList,
    positions: Range<usize>,
}

impl<'a> Iterator for BlockIter<'a> {
    type Item = &'a Block;

    #[inline]
    fn next(&mut self) -> Option<&'a Block> {
        self.positions.next().map(|position| &self.list[position])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl DoubleEndedIterator for BlockIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.positions.next_back().map(|position| &self.list[position])
    }
}

#[test]
fn it_behaves_like_a_vector() {
    let (mut list, mut model) = (BlockList::default(), Vec::new());
    for step in 0..5_000u32 {
        let choice = (step.wrapping_mul(0x9e37_79b9) >> 8) as usize;
        let is_growing = step / 20 % 2 == 0;
        if model.is_empty() || choice.is_multiple_of(8) != is_growing {
            let (position, block) = (choice / 8 % (model.len() + 1), Block::at(step as usize));
            model.insert(position, block);
            list.insert(position, block);
        } else {
            let position = choice / 8 % model.len();
            assert_eq!(list.remove(model.remove(position)), Some(position));
        }
        assert_eq!(list.to_vec(), model);
        assert_eq!((list.first(), list.last()), (model.first(), model.last()));
        for (position, &block) in model.iter().enumerate() {
            assert_eq!((list[position], list.position(block)), (block, Some(position)));
        }
    }
}
