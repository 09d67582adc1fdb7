//! The steps of a script that act on blocks.

use irsmith_ir::{Block, InsertPoint, Type, Use};

use super::Halt::{Fail, Skip};
use super::{Acted, Run, cycled, require};
use crate::conversion::{Argument, BlockPoint, Signature};
use crate::script::{BlockPick, Regions, Reshape};

impl Run<'_, '_> {
    pub(super) fn splice(&mut self, name: &str, how: Option<Regions>) -> Acted {
        let head = self.block(BlockPick::Here)?;
        self.open_region(head)?;
        let region = self.ir.regions(self.root).first().copied();
        if how.is_some() {
            let ends_openly =
                |block| self.ir.live_ops(block).last().is_some_and(|op| self.is_unregistered(op));
            require(self.is_unregistered(self.root) && region.is_some())?;
            require(self.ir.child_blocks(self.root).all(ends_openly))?;
        }
        let tail = self.ir.split_block(InsertPoint::Before(self.root))?;
        let mut successors = vec![tail];
        if let (Some(how), Some(region)) = (how, region) {
            let mut blocks = self.ir.blocks(region).to_vec();
            match how {
                Regions::Clone => {
                    blocks = self.ir.clone_region(region, BlockPoint::Before(tail))?
                }
                _ => self.ir.inline_region(region, BlockPoint::Before(tail))?,
            }
            successors.extend(blocks.first());
        }
        self.ir.create(InsertPoint::End(head), self.named(name).successors(successors))?;
        self.new_block = Some(tail);
        Ok(())
    }

    pub(super) fn merge(&mut self, block: Block) -> Acted {
        let ir = &*self.ir;
        let edges: Vec<_> = ir.block_uses(block).iter().filter(|it| self.is_live(it.op)).collect();
        let &[&Use { op: branch, .. }] = &*edges else { return Err(Skip) };
        let into = ir.parent_block(branch).filter(|&into| into != block).ok_or(Skip)?;
        require(ir.successors(branch).len() == 1 && ir.results(branch).is_empty())?;
        let arguments = cycled(ir.operands(branch), ir.arguments(block).len())?;
        self.ir.erase(branch)?;
        Ok(self.ir.inline_block(block, InsertPoint::End(into), &arguments)?)
    }

    pub(super) fn add_block(&mut self, beside: Block, name: &str, types: &[Type]) -> Acted {
        let block = self.ir.create_block(BlockPoint::End(self.open_region(beside)?), types)?;
        let terminator = self.named(name).operands(self.ir.arguments(block).to_vec());
        self.ir.create(InsertPoint::End(block), terminator)?;
        self.new_block = Some(block);
        Ok(())
    }

    pub(super) fn move_block(&mut self, block: Block, after: Block) -> Acted {
        let ir = &*self.ir;
        let (from, to) = (self.open_region(block)?, self.open_region(after)?);
        require(block != after && ir.blocks(from)[0] != block)?;
        if from != to {
            let inside = ir.ops(block).flat_map(|op| ir.walk(op));
            let mut operands = inside.flat_map(|op| ir.operands(op));
            let ends_openly = |block| {
                let last = ir.live_ops(block).last();
                last.is_some_and(|op| self.is_unregistered(op))
            };
            require(operands.all(|&value| ir.defining_block(value) == Some(block)))?;
            require(ir.block_uses(block).is_empty() && ends_openly(block) && ends_openly(after))?;
            require(ir.ops(block).all(|op| ir.successors(op).is_empty()))?;
        }
        let mut later = ir.blocks(to).iter().skip_while(|&&other| other != after).skip(1);
        let next = later.find(|&&other| other != block);
        let point = next.map_or(BlockPoint::End(to), |&next| BlockPoint::Before(next));
        Ok(self.ir.move_block(block, point)?)
    }

    pub(super) fn erase_block(&mut self, block: Block) -> Acted {
        let blocks = self.ir.blocks(self.open_region(block)?);
        let owner = self.ir.block_owner(block).ok_or(Skip)?;
        require(blocks[0] != block || blocks.len() == 1 && self.is_unregistered(owner))?;
        // A refusal changes nothing, and only says that the block is still needed.
        self.ir.erase_block(block).or(Err(Skip))
    }

    pub(super) fn inline_body(&mut self) -> Acted {
        let (ir, block) = (&*self.ir, self.block(BlockPick::Body)?);
        require(ir.child_blocks(self.root).count() == 1 && self.is_unregistered(self.root))?;
        let arguments = cycled(&self.adaptor.concat(), ir.arguments(block).len())?;
        let last = ir.live_ops(block).last();
        self.ir.inline_block(block, InsertPoint::Before(self.root), &arguments)?;
        let given = last.map_or(&[][..], |last| self.ir.operands(last));
        self.new_values = given.iter().map(|&value| vec![value]).collect();
        Ok(())
    }

    pub(super) fn reshape(&mut self, block: Block, reshape: Reshape) -> Acted {
        let ir = &*self.ir;
        let owner = ir.block_owner(block).ok_or(Skip)?;
        let is_entry = ir.blocks(self.open_region(block)?)[0] == block;
        require(ir.block_uses(block).iter().all(|edge| self.is_unregistered(edge.op)))?;
        require(self.is_unregistered(owner) || !is_entry)?;
        let types = ir.types_of(ir.arguments(block));
        let mut arguments: Vec<_> =
            (0..).zip(types).map(|(at, ty)| Argument::Converted(at, vec![ty])).collect();
        match reshape {
            Reshape::Convert => {
                let converter = ir.converter().ok_or(Skip)?;
                arguments = Signature::converting(ir, block, converter, 0).ok_or(Fail)?.0;
            }
            Reshape::Drop => _ = arguments.drain(..arguments.len().min(1)),
            Reshape::Add => arguments.insert(0, Argument::Added(Type::I1)),
            Reshape::Reverse => arguments.reverse(),
            Reshape::Remap => {
                let values =
                    self.adaptor.first().filter(|values| !values.is_empty()).ok_or(Skip)?;
                require(self.is_unregistered(owner) && self.sees(owner, values))?;
                *arguments.first_mut().ok_or(Skip)? = Argument::Replaced(0, values.clone());
            }
        }
        self.new_block = Some(self.ir.convert_signature(block, Signature(arguments))?);
        Ok(())
    }
}
