//! What a pattern can do to blocks and regions.

use irsmith_ir::{Block, Entity, InsertPoint, Region, Type, Value};

use super::Rewriter;
use crate::conversion::{Argument, Call, Misuse, RewriteError, Signature, SignatureChange};

/// A place for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockPoint {
    /// Just before a block.
    Before(Block),
    /// Last in a region.
    End(Region),
}

impl Rewriter<'_> {
    fn check_region(&self, region: Region) -> Result<(), Misuse> {
        self.check_live(Entity::Op(self.region_owner(region).ok_or(Misuse::Detached)?))
    }

    fn check_block_point(&self, point: BlockPoint) -> Result<(Region, usize), Misuse> {
        let (region, position) = match point {
            BlockPoint::Before(block) => self.block_position(block).ok_or(Misuse::Dead)?,
            BlockPoint::End(region) => (region, self.blocks(region).len()),
        };
        self.check_region(region).map(|()| (region, position))
    }

    /// Checks that the blocks of `from` can go to `point`.
    pub(super) fn check_transfer(
        &self,
        from: Region,
        point: BlockPoint,
    ) -> Result<(Region, usize), Misuse> {
        self.check_region(from)?;
        let (to, position) = self.check_block_point(point)?;
        let outer =
            |&region: &Region| self.parent_region(self.parent_block(self.region_owner(region)?)?);
        if std::iter::successors(Some(to), outer).any(|region| region == from) {
            return Err(Misuse::IntoItself);
        }
        Ok((to, position))
    }

    /// Creates an empty block.
    pub fn create_block(&mut self, point: BlockPoint, arguments: &[Type]) -> Result<Block, Misuse> {
        let (region, position) = self.check_block_point(point)?;
        let block = self.journal.build_block(region, position, arguments);
        self.touched.placed_blocks.push(block);
        self.record(&Call::CreateBlock { block, point });
        Ok(block)
    }

    /// Moves the ops from `point` on to a new block without arguments, just after their old one.
    pub fn split_block(&mut self, point: InsertPoint) -> Result<Block, Misuse> {
        let head = self.check_point(point)?;
        let (region, position) = self.check_block_point(BlockPoint::Before(head))?;
        let tail = self.journal.build_block(region, position + 1, &[]);
        let first = match point {
            InsertPoint::Before(op) => Some(op),
            InsertPoint::After(op) => self.next_op(op),
            InsertPoint::Start(block) => self.first_op(block),
            InsertPoint::End(_) => None,
        };
        // Only the shorter part moves, or splitting a long block at each op would be quadratic.
        let before = || self.ops(head).take_while(|&op| Some(op) != first);
        let after = || std::iter::successors(first, |&op| self.next_op(op));
        let shorter = before().zip(after()).count();
        let (moving, to): (Vec<_>, _) = match after().nth(shorter) {
            Some(_) => (before().collect(), head),
            None => (after().collect(), tail),
        };
        if to == head {
            self.journal.swap_ops(head, tail);
        }
        moving.into_iter().for_each(|op| self.journal.move_op(op, Some(InsertPoint::End(to))));
        self.record(&Call::SplitBlock { point, tail });
        Ok(tail)
    }

    fn move_contents(&mut self, block: Block, mut point: InsertPoint) {
        if let Some(empty) = self.block_at(point).filter(|&to| self.first_op(to).is_none()) {
            return self.journal.swap_ops(block, empty);
        }
        while let Some(op) = self.first_op(block) {
            self.journal.move_op(op, Some(point));
            point = InsertPoint::After(op);
        }
    }

    /// Moves the ops of `block` to `point`, replaces its arguments, and erases it. At the end of
    /// another block, this merges the two. Nothing alive may branch to `block`.
    pub fn inline_block(
        &mut self,
        block: Block,
        point: InsertPoint,
        arguments: &[Value],
    ) -> Result<(), Misuse> {
        self.check_block_point(BlockPoint::Before(block))?;
        if self.enclosing_blocks(self.check_point(point)?).any(|outer| outer == block) {
            return Err(Misuse::IntoItself);
        }
        if arguments.len() != self.arguments(block).len() {
            return Err(Misuse::WrongCount);
        }
        self.atomically(|this| {
            for (at, &value) in arguments.iter().enumerate() {
                this.replace_value(this.arguments(block)[at], &[value], point)?;
            }
            this.move_contents(block, point);
            this.discard_block(block)
        })?;
        self.record(&Call::InlineBlock { block, point, arguments: arguments.to_vec() });
        Ok(())
    }

    /// Erases `block` and its contents, to which nothing alive may refer.
    pub fn erase_block(&mut self, block: Block) -> Result<(), Misuse> {
        self.check_block_point(BlockPoint::Before(block))?;
        self.atomically(|this| this.discard_block(block))?;
        self.record(&Call::EraseBlock { block });
        Ok(())
    }

    fn discard_block(&mut self, block: Block) -> Result<(), Misuse> {
        self.journal.erase(Entity::Block(block));
        self.release(Entity::Block(block))
    }

    /// Moves `block` to `point`, in its own region or another.
    pub fn move_block(&mut self, block: Block, point: BlockPoint) -> Result<(), Misuse> {
        let (from, old) = self.check_block_point(BlockPoint::Before(block))?;
        let (to, position) = self.check_block_point(point)?;
        let holder = self.region_owner(to).and_then(|owner| self.parent_block(owner));
        if point == BlockPoint::Before(block)
            || holder.is_some_and(|holder| self.enclosing_blocks(holder).any(|it| it == block))
        {
            return Err(Misuse::IntoItself);
        }
        let position = position - usize::from(from == to && old < position);
        self.journal.move_block(block, Some((to, position)));
        self.touched.placed_blocks.push(block);
        self.record(&Call::MoveBlock { block, point });
        Ok(())
    }

    /// Moves all the blocks of `region` to `point`.
    pub fn inline_region(&mut self, region: Region, point: BlockPoint) -> Result<(), Misuse> {
        let blocks = self.move_blocks(region, point)?;
        self.touched.placed_blocks.extend(blocks);
        self.record(&Call::InlineRegion { region, point });
        Ok(())
    }

    pub(super) fn move_blocks(
        &mut self,
        region: Region,
        point: BlockPoint,
    ) -> Result<Vec<Block>, Misuse> {
        let (to, position) = self.check_transfer(region, point)?;
        let blocks = self.blocks(region).to_vec();
        for (offset, &block) in blocks.iter().enumerate() {
            self.journal.move_block(block, Some((to, position + offset)));
        }
        Ok(blocks)
    }

    /// Puts a block with a new signature in the place of `block`, and returns it. Branches go to
    /// the new block, but keep their operands. If the types stay the same, nothing happens.
    pub fn convert_signature(
        &mut self,
        block: Block,
        signature: Signature,
    ) -> Result<Block, Misuse> {
        let Some(change) = self.atomically(|this| this.change_signature(block, signature))? else {
            return Ok(block);
        };
        let new = change.new;
        self.record(&Call::ConvertSignature { change, with_converter: self.converter.is_some() });
        Ok(new)
    }

    /// Converts the signature of every block of `region`, and of each that a pattern puts there
    /// later. `entry` overrides the pattern's converter for the first block.
    pub fn convert_region_types(
        &mut self,
        region: Region,
        entry: Option<Signature>,
    ) -> Result<(), RewriteError> {
        let converter = self.converter.ok_or(Misuse::NoConverter)?;
        self.check_region(region)?;
        let blocks = self.blocks(region).to_vec();
        let changes = self.atomically(|this| {
            let mut changes = Vec::new();
            // The entry comes last, as in MLIR.
            for at in (1..blocks.len()).chain(0..blocks.len().min(1)) {
                let signature = (entry.clone().filter(|_| at == 0))
                    .or_else(|| Signature::converting(this, blocks[at], converter, 0))
                    .ok_or(RewriteError::NoMatch)?;
                changes.extend(this.change_signature(blocks[at], signature)?);
            }
            Ok::<_, RewriteError>(changes)
        })?;
        self.journal.note_converted_region(region, converter);
        self.touched.placed_blocks.retain(|block| !blocks.contains(block));
        self.record(&Call::ConvertRegion { region, entry, changes });
        Ok(())
    }

    fn change_signature(
        &mut self,
        old: Block,
        signature: Signature,
    ) -> Result<Option<SignatureChange>, Misuse> {
        self.check_region(self.parent_region(old).ok_or(Misuse::Dead)?)?;
        let (arguments, types) = (self.arguments(old).to_vec(), signature.types());
        if self.have_types(&arguments, &types) {
            return Ok(None);
        }
        let (region, position) = self.check_block_point(BlockPoint::Before(old))?;
        let new = self.journal.build_block(region, position + 1, &types);
        let stand_ins =
            signature.stand_ins(arguments.len(), self.arguments(new)).ok_or(Misuse::WrongCount)?;
        for argument in &signature.0 {
            if let &Argument::Converted(at, _) = argument {
                let location = self.argument_location(arguments[at]);
                for &value in &stand_ins[at] {
                    self.journal.set_argument_location(value, location);
                }
            }
        }
        self.move_contents(old, InsertPoint::End(new));
        for slot in self.block_uses(old).to_vec() {
            self.journal.edit(slot.op).set_successor(slot.op, slot.index as usize, new);
        }
        for (&argument, values) in arguments.iter().zip(&stand_ins) {
            self.replace_value(argument, values, InsertPoint::Start(new))?;
        }
        self.discard_block(old)?;
        Ok(Some(SignatureChange { old, new, signature }))
    }
}
