//! Editing ops and values in place, with use lists kept in step.

use smallvec::SmallVec;

use super::Uses;
use crate::{Attr, Block, Dictionary, InsertPoint, Ir, Kind, Location, Op, Type, Use, Value};

fn relist(uses: &mut Uses, slot: Use, position: usize) {
    uses.remove(slot);
    uses.insert(position.min(uses.len()), slot);
}

impl Ir {
    /// Replaces one operand of `op`.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let slot = Use { op, index: index as u32 };
        let old = std::mem::replace(&mut self.op_mut(op).operands[index], value);
        self.values[old.index()].uses.remove(slot);
        self.value_mut(value).uses.push(slot);
    }

    /// Replaces all the operands of `op`.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        // Letting go of a freed value is no error: ops that use each other are freed one by one.
        let old = std::mem::replace(&mut self.op_mut(op).operands, SmallVec::from_slice(values));
        for (index, value) in (0..).zip(old) {
            self.values[value.index()].uses.remove(Use { op, index });
        }
        for (index, &value) in (0..).zip(values) {
            self.value_mut(value).uses.push(Use { op, index });
        }
    }

    /// Replaces one successor of `op`.
    pub fn set_successor(&mut self, op: Op, index: usize, block: Block) {
        let slot = Use { op, index: index as u32 };
        let old = std::mem::replace(&mut self.op_mut(op).rare_mut().successors[index], block);
        self.blocks[old.index()].uses.remove(slot);
        self.block_mut(block).uses.push(slot);
    }

    /// Replaces all the successors of `op`.
    pub fn set_successors(&mut self, op: Op, blocks: &[Block]) {
        if blocks.is_empty() && self.successors(op).is_empty() {
            return;
        }
        let successors = &mut self.op_mut(op).rare_mut().successors;
        let old = std::mem::replace(successors, SmallVec::from_slice(blocks));
        for (index, block) in (0..).zip(old) {
            self.blocks[block.index()].uses.remove(Use { op, index });
        }
        for (index, &block) in (0..).zip(blocks) {
            self.block_mut(block).uses.push(Use { op, index });
        }
    }

    /// Moves an operand slot to `position` in its value's use list.
    pub fn reorder_use(&mut self, slot: Use, position: usize) {
        let value = self.operands(slot.op)[slot.index as usize];
        relist(&mut self.value_mut(value).uses, slot, position);
    }

    /// Moves a successor slot to `position` in its block's use list.
    pub fn reorder_block_use(&mut self, slot: Use, position: usize) {
        let block = self.successors(slot.op)[slot.index as usize];
        relist(&mut self.block_mut(block).uses, slot, position);
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        let uses = std::mem::take(&mut self.value_mut(old).uses);
        uses.iter().for_each(|slot| self.op_mut(slot.op).operands[slot.index as usize] = new);
        let new_uses = &mut self.value_mut(new).uses;
        uses.iter().for_each(|&slot| new_uses.push(slot));
    }

    /// Replaces the results of `op` by `values`, then erases it.
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        for (index, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.results(op)[index], value);
        }
        self.erase_op(op);
    }

    /// Turns `op` into another kind of op with the same parts.
    pub fn set_kind(&mut self, op: Op, kind: impl Into<Kind>) {
        self.op_mut(op).kind = kind.into();
    }

    /// Adds or replaces an attribute of `op`.
    pub fn set_attribute(&mut self, op: Op, name: &str, attr: Attr) {
        self.op_data(op);
        self.ops[op.index()].attributes.insert(&self.context, name, attr);
    }

    /// Removes and returns an attribute of `op`.
    pub fn remove_attribute(&mut self, op: Op, name: &str) -> Option<Attr> {
        self.op_data(op);
        self.ops[op.index()].attributes.remove(&self.context, name)
    }

    /// Replaces all the attributes of `op`.
    pub fn set_attributes(&mut self, op: Op, attributes: Dictionary) {
        self.op_mut(op).attributes = attributes;
    }

    /// Replaces the properties that the table does not declare.
    pub fn set_properties(&mut self, op: Op, properties: Option<Attr>) {
        if properties != self.properties(op) {
            self.op_mut(op).rare_mut().properties = properties;
        }
    }

    /// Replaces the location of `op`.
    pub fn set_location(&mut self, op: Op, location: Location) {
        self.op_mut(op).location = location;
    }

    /// Replaces the location attribute of a block argument.
    pub fn set_argument_location(&mut self, argument: Value, location: Option<Attr>) {
        self.value_mut(argument).location = location;
    }

    /// Changes the type of `value`.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.value_mut(value).ty = ty;
    }

    /// Gives each of two blocks the ops of the other, in constant time.
    pub fn swap_ops(&mut self, a: Block, b: Block) {
        let contents = |block| {
            let data = self.block_data(block);
            (data.first, data.last, data.label)
        };
        for (block, (first, last, label)) in [(a, contents(b)), (b, contents(a))] {
            let data = &mut self.blocks[block.index()];
            (data.first, data.last, data.label) = (first, last, label);
            self.blocks[label.index()].bearer = block;
        }
    }

    /// Moves the ops of `block` to `point`, in order.
    pub fn move_ops(&mut self, block: Block, mut point: InsertPoint) {
        for op in self.ops(block).collect::<Vec<_>>() {
            self.insert(op, point);
            point = InsertPoint::After(op);
        }
    }
}
