//! Moving around the tree of ops.

use std::iter::successors;

use itertools::Itertools;

use crate::{Block, Definition, Ir, Op, Region, Value};

impl Ir {
    /// The block that holds `op`.
    #[inline]
    pub fn parent_block(&self, op: Op) -> Option<Block> {
        self.op_data(op).parent.map(|label| self.blocks[label.index()].bearer)
    }

    /// The region that holds `block`.
    #[inline]
    pub fn parent_region(&self, block: Block) -> Option<Region> {
        self.block_data(block).parent
    }

    /// The op that owns `region`.
    #[inline]
    pub fn region_owner(&self, region: Region) -> Option<Op> {
        self.region_data(region).parent
    }

    /// The op that owns the region that holds `block`.
    #[inline]
    pub fn block_owner(&self, block: Block) -> Option<Op> {
        self.region_owner(self.parent_region(block)?)
    }

    /// The op that directly encloses `op`.
    #[inline]
    pub fn parent_op(&self, op: Op) -> Option<Op> {
        self.block_owner(self.parent_block(op)?)
    }

    /// `op`, then each op that encloses it, innermost first.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> + '_ {
        successors(Some(op), |&op| self.parent_op(op))
    }

    /// Whether `op` is `ancestor` or lies inside it.
    pub fn is_within(&self, op: Op, ancestor: Op) -> bool {
        self.ancestors(op).any(|op| op == ancestor)
    }

    /// The block in which `value` is defined.
    pub fn defining_block(&self, value: Value) -> Option<Block> {
        match self.definition(value) {
            Definition::Result(op, _) => self.parent_block(op),
            Definition::Argument(block, _) => Some(block),
        }
    }

    /// The first op of `block`.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.block_data(block).first
    }

    /// The last op of `block`: its terminator, if it has one.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.block_data(block).last
    }

    /// The op after `op` in its block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.op_data(op).next
    }

    /// The op before `op` in its block.
    #[inline]
    pub fn previous_op(&self, op: Op) -> Option<Op> {
        self.op_data(op).previous
    }

    /// The ops of `block`, in order.
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + '_ {
        successors(self.first_op(block), |&op| self.next_op(op))
    }

    /// Whether `first` comes before `second`, which is in the same block.
    #[inline]
    pub fn comes_before(&self, first: Op, second: Op) -> bool {
        self.op_data(first).sequence < self.op_data(second).sequence
    }

    /// The entry block of region number `region` of `op`.
    #[inline]
    pub fn entry_block(&self, op: Op, region: usize) -> Option<Block> {
        self.blocks(*self.regions(op).get(region)?).first().copied()
    }

    /// The blocks of all the regions of `op`.
    pub fn child_blocks(&self, op: Op) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self.regions(op).iter().flat_map(|&region| self.blocks(region).iter().copied())
    }

    /// `root` and every op inside it, in textual order: parents first.
    pub fn walk(&self, root: Op) -> impl Iterator<Item = Op> + '_ {
        let (mut next, mut pending) = (Some(root), Vec::new());
        std::iter::from_fn(move || {
            let op = next.or_else(|| pending.pop())?;
            next = if op == root { None } else { self.next_op(op) };
            if !self.regions(op).is_empty() {
                pending.extend(next.take());
                pending.extend(self.child_blocks(op).rev().filter_map(|it| self.first_op(it)));
            }
            Some(op)
        })
    }

    /// Every op of the arena that is in a block, oldest first. Unlike a walk, this reads memory in
    /// order.
    #[doc(hidden)]
    pub fn placed_ops(&self) -> impl Iterator<Item = Op> + '_ {
        self.ops.iter().positions(|data| data.parent.is_some() && data.grave.is_none()).map(Op::at)
    }

    /// `root` and every op inside it, children before parents and siblings front to back.
    pub fn post_order(&self, root: Op) -> Vec<Op> {
        let mut order = Vec::new();
        let mut pending = vec![root];
        while let Some(op) = pending.pop() {
            order.push(op);
            pending.extend(self.child_blocks(op).flat_map(|block| self.ops(block)));
        }
        order.reverse();
        order
    }
}
