//! Cloning ops and regions.

use irsmith_ir::{Block, Entity, InsertPoint, Op, Region, Value};

use super::{BlockPoint, Rewriter};
use crate::conversion::{Call, Misuse};

impl Rewriter<'_> {
    /// Copies `op` and its contents to `point`. Nothing in it may have been replaced or erased.
    pub fn clone_op(&mut self, op: Op, point: InsertPoint) -> Result<Op, Misuse> {
        self.check_op(op)?;
        self.check_point(point)?;
        self.check_settled(&self.journal.tree(Entity::Op(op)))?;
        let copy = self.journal.clone_op(op, point);
        self.touch_copies(&self.journal.tree(Entity::Op(copy)));
        self.record(&Call::Clone { op, point, copy });
        Ok(copy)
    }

    /// Copies the blocks of `region` to `point`. Nothing in them may have been replaced or erased.
    pub fn clone_region(
        &mut self,
        region: Region,
        point: BlockPoint,
    ) -> Result<Vec<Block>, Misuse> {
        let (to, position) = self.check_transfer(region, point)?;
        self.check_settled(&self.trees(self.blocks(region)))?;
        let copies = self.journal.clone_blocks(region, to, position);
        self.touch_copies(&self.trees(&copies));
        self.touched.placed_blocks.extend(&copies);
        self.record(&Call::CloneRegion { region, point, copies: copies.clone() });
        Ok(copies)
    }

    fn trees<'b>(&self, blocks: impl IntoIterator<Item = &'b Block>) -> Vec<Entity> {
        blocks.into_iter().flat_map(|&block| self.journal.tree(Entity::Block(block))).collect()
    }

    fn touch_copies(&mut self, copies: &[Entity]) {
        self.touched.created.extend(copies.iter().filter_map(|&entity| match entity {
            Entity::Op(op) => Some(op),
            _ => None,
        }));
    }

    /// Checks that no rewrite is pending among `originals`, which a copy would miss.
    fn check_settled(&self, originals: &[Entity]) -> Result<(), Misuse> {
        let any_replaced = |values: &[Value]| values.iter().any(|&value| self.is_replaced(value));
        // A copy would go on using a value that is to be replaced by one in the original.
        let leads_inside = |&operand: &Value| {
            let is_inside = |&value: &Value| originals.contains(&self.owner(value));
            self.is_replaced(operand) && self.chain(operand).concat().iter().any(is_inside)
        };
        let is_pending = |&entity: &Entity| match entity {
            Entity::Op(op) => {
                self.check_op(op).is_err()
                    || any_replaced(self.results(op))
                    || self.operands(op).iter().any(leads_inside)
            }
            Entity::Block(block) => any_replaced(self.arguments(block)),
            Entity::Region(_) | Entity::Value(_) => false,
        };
        if originals.iter().any(is_pending) { Err(Misuse::PendingRewrites) } else { Ok(()) }
    }
}
