//! Freeing, and the checks that find what would be memory errors in C++.

use std::fmt;

use super::Grave;
use crate::{Block, Definition, Ir, Op, Region, Use, Value};

/// Anything that the arena holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant is named as its handle is")]
pub enum Entity {
    Op(Op),
    Region(Region),
    Block(Block),
    Value(Value),
}

/// What the arena's client said that it was doing, such as `rollback`.
pub type Cause = &'static str;

/// The record of one op, block or value being freed, along with the parts that it owns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tombstone {
    /// What was freed.
    pub entity: Entity,
    /// What was going on.
    pub cause: Cause,
    /// The op or block whose erasure took this one with it.
    pub through: Option<Entity>,
}

/// A fault in how ops, blocks or values were freed. Each field describes an entity in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum LifetimeError {
    #[error("{entity} was freed again{now}; it was {freed}")]
    DoubleFree { entity: String, now: String, freed: String },
    #[error("{entity} was used{now} after it was {freed}")]
    UseAfterFree { entity: String, now: String, freed: String },
    #[error("{parent} was freed{now} while it still held {child}")]
    EraseOrder { parent: String, child: String, now: String },
    #[error("{entity} is neither in the module nor freed")]
    Leak { entity: String },
    #[error("the use list of {entity} does not match its users")]
    BrokenUseList { entity: String },
}

struct During(Cause);

impl fmt::Display for During {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { Ok(()) } else { write!(f, " during {}", self.0) }
    }
}

impl Ir {
    /// Says what is going on from now, for tombstones and errors. Returns the previous cause.
    pub fn set_cause(&mut self, cause: Cause) -> Cause {
        std::mem::replace(&mut self.cause, cause)
    }

    /// Everything freed so far, in order.
    pub fn tombstones(&self) -> &[Tombstone] {
        &self.tombstones
    }

    /// Whether `op` was freed. Unlike any other question about a freed op, this is no error.
    #[inline]
    pub fn is_op_freed(&self, op: Op) -> bool {
        self.ops[op.index()].grave.is_some()
    }

    /// Whether `block` was freed.
    pub fn is_block_freed(&self, block: Block) -> bool {
        self.blocks[block.index()].grave.is_some()
    }

    /// Whether `value` was freed.
    pub fn is_value_freed(&self, value: Value) -> bool {
        self.values[value.index()].grave.is_some()
    }

    /// Unlinks and frees `op` and all that it contains, children first.
    pub fn erase_op(&mut self, op: Op) {
        self.erase_tree(Entity::Op(op));
    }

    /// Unlinks and frees `block` and all that it contains, children first.
    pub fn erase_block(&mut self, block: Block) {
        self.erase_tree(Entity::Block(block));
    }

    /// Unlinks and frees `op` alone. It is an error if its regions still hold blocks.
    pub fn free_op(&mut self, op: Op) {
        self.free(Entity::Op(op), None);
    }

    /// Unlinks and frees `block` alone. It is an error if it still holds ops.
    pub fn free_block(&mut self, block: Block) {
        self.free(Entity::Block(block), None);
    }

    /// Removes and frees a block argument or op result. Those after it move down.
    pub fn erase_value(&mut self, value: Value) {
        let later = match self.definition(value) {
            Definition::Result(op, index) => {
                self.op_mut(op).results.remove(index as usize);
                self.results(op)[index as usize..].to_vec()
            }
            Definition::Argument(block, index) => {
                self.block_mut(block).arguments.remove(index as usize);
                self.arguments(block)[index as usize..].to_vec()
            }
        };
        for value in later {
            let (Definition::Result(_, index) | Definition::Argument(_, index)) =
                &mut self.value_mut(value).definition;
            *index -= 1;
        }
        self.free(Entity::Value(value), None);
    }

    /// Removes and frees region number `index` of `op`, with all that it contains.
    pub fn erase_region(&mut self, op: Op, index: usize) {
        let region = self.op_mut(op).rare_mut().regions.remove(index);
        self.erase_tree(Entity::Region(region));
    }

    fn erase_tree(&mut self, root: Entity) {
        // Last child first, so that users go before definitions and use lists shrink from the end.
        let mut path = vec![root];
        while let Some(&entity) = path.last() {
            match self.last_child(entity).filter(|&child| self.grave(child).is_none()) {
                Some(child) => path.push(child),
                None => {
                    self.free(entity, (entity != root).then_some(root));
                    path.pop();
                }
            }
        }
    }

    fn last_child(&self, entity: Entity) -> Option<Entity> {
        let last_block = |region: &Region| self.regions[region.index()].blocks.last().copied();
        match entity {
            Entity::Op(op) => {
                self.ops[op.index()].regions().iter().rev().find_map(last_block).map(Entity::Block)
            }
            Entity::Region(region) => last_block(&region).map(Entity::Block),
            Entity::Block(block) => self.blocks[block.index()].last.map(Entity::Op),
            Entity::Value(_) => None,
        }
    }

    fn free(&mut self, entity: Entity, through: Option<Entity>) {
        let now = During(self.cause);
        if let Some(grave) = self.grave(entity) {
            let (entity, freed) = (self.describe(entity), self.epitaph(grave));
            return self.report(LifetimeError::DoubleFree { entity, now: now.to_string(), freed });
        }
        if let Some(child) = self.last_child(entity) {
            let (parent, child) = (self.describe(entity), self.describe(child));
            self.report(LifetimeError::EraseOrder { parent, child, now: now.to_string() });
        }
        self.tombstones.push(Tombstone { entity, cause: self.cause, through });
        let grave = Grave::new(self.tombstones.len() as u32);
        match entity {
            Entity::Op(op) => {
                self.detach(op);
                self.set_operands_aside(op);
                let data = &mut self.ops[op.index()];
                data.grave = grave;
                data.results.iter().for_each(|result| self.values[result.index()].grave = grave);
                data.regions().iter().for_each(|region| self.regions[region.index()].grave = grave);
            }
            Entity::Block(block) => {
                self.detach_block(block);
                let data = &mut self.blocks[block.index()];
                data.grave = grave;
                data.arguments
                    .iter()
                    .for_each(|argument| self.values[argument.index()].grave = grave);
            }
            Entity::Region(region) => self.regions[region.index()].grave = grave,
            Entity::Value(value) => self.values[value.index()].grave = grave,
        }
    }

    /// Takes `op` off all use lists, but lets it remember its operands and successors: code that
    /// wrongly reads a freed op then goes on to be reported, and does not index out of bounds.
    fn set_operands_aside(&mut self, op: Op) {
        let data = &self.ops[op.index()];
        for (index, value) in (0..).zip(&data.operands) {
            self.values[value.index()].uses.remove(Use { op, index });
        }
        for (index, block) in (0..).zip(data.successors()) {
            self.blocks[block.index()].uses.remove(Use { op, index });
        }
    }

    fn grave(&self, entity: Entity) -> Option<Grave> {
        match entity {
            Entity::Op(op) => self.ops[op.index()].grave,
            Entity::Region(region) => self.regions[region.index()].grave,
            Entity::Block(block) => self.blocks[block.index()].grave,
            Entity::Value(value) => self.values[value.index()].grave,
        }
    }

    #[cold]
    pub(super) fn touched_freed(&self, entity: Entity, grave: Grave) {
        self.first_error
            .get_or_init(|| self.use_after_free(entity, grave, During(self.cause).to_string()));
    }

    fn use_after_free(&self, entity: Entity, grave: Grave, now: String) -> LifetimeError {
        LifetimeError::UseAfterFree {
            entity: self.describe(entity),
            now,
            freed: self.epitaph(grave),
        }
    }

    fn report(&self, error: LifetimeError) {
        self.first_error.get_or_init(|| error);
    }

    fn describe(&self, entity: Entity) -> String {
        match entity {
            Entity::Op(op) => format!("'{}'", self.kind_name(self.ops[op.index()].kind)),
            Entity::Region(_) => "a region".to_owned(),
            Entity::Block(_) => "a block".to_owned(),
            Entity::Value(value) => match self.values[value.index()].definition {
                Definition::Result(op, _) => {
                    format!("a result of {}", self.describe(Entity::Op(op)))
                }
                Definition::Argument(..) => "a block argument".to_owned(),
            },
        }
    }

    fn epitaph(&self, grave: Grave) -> String {
        let Tombstone { cause, through, .. } = self.tombstones[grave.get() as usize - 1];
        match through {
            Some(ancestor) => {
                format!("freed{} as part of {}", During(cause), self.describe(ancestor))
            }
            None => format!("freed{}", During(cause)),
        }
    }

    /// The first double free, use after free or wrong order of erasure so far.
    pub fn lifetime_error(&self) -> Option<&LifetimeError> {
        self.first_error.get()
    }

    /// Checks the arena's whole history and present state: there was no [`lifetime_error`],
    /// nothing under `root` refers to what was freed, all else was freed, and use lists are exact.
    ///
    /// [`lifetime_error`]: Self::lifetime_error
    pub fn audit(&self, root: Op) -> Result<(), LifetimeError> {
        let mut reached_ops = vec![false; self.ops.len()];
        let mut reached_blocks = vec![false; self.blocks.len()];
        let mut value_uses = vec![0; self.values.len()];
        let mut block_uses = vec![0; self.blocks.len()];
        for op in self.walk(root).take_while(|_| self.lifetime_error().is_none()) {
            reached_ops[op.index()] = true;
            self.child_blocks(op).for_each(|block| reached_blocks[block.index()] = true);
            for &value in self.operands(op) {
                self.check_reference(op, Entity::Value(value))?;
                value_uses[value.index()] += 1;
            }
            for &block in self.successors(op) {
                self.check_reference(op, Entity::Block(block))?;
                block_uses[block.index()] += 1;
            }
        }
        if let Some(error) = self.lifetime_error() {
            return Err(error.clone());
        }

        let ops = reached_ops
            .into_iter()
            .enumerate()
            .map(|(at, reached)| (Entity::Op(Op::at(at)), reached));
        let blocks = reached_blocks
            .into_iter()
            .enumerate()
            .map(|(at, reached)| (Entity::Block(Block::at(at)), reached));
        if let Some((leaked, _)) =
            ops.chain(blocks).find(|&(entity, reached)| !reached && self.grave(entity).is_none())
        {
            return Err(LifetimeError::Leak { entity: self.describe(leaked) });
        }

        for (at, (data, count)) in self.values.iter().zip(value_uses).enumerate() {
            let holds = |slot: &Use| {
                self.ops[slot.op.index()].operands.get(slot.index as usize) == Some(&Value::at(at))
            };
            self.check_use_list(Entity::Value(Value::at(at)), &data.uses, count, holds)?;
        }
        for (at, (data, count)) in self.blocks.iter().zip(block_uses).enumerate() {
            let holds = |slot: &Use| {
                self.ops[slot.op.index()].successors().get(slot.index as usize)
                    == Some(&Block::at(at))
            };
            self.check_use_list(Entity::Block(Block::at(at)), &data.uses, count, holds)?;
        }
        Ok(())
    }

    fn check_reference(&self, user: Op, entity: Entity) -> Result<(), LifetimeError> {
        match self.grave(entity) {
            Some(grave) if self.lifetime_error().is_none() => {
                Err(self.use_after_free(entity, grave, format!(" by '{}'", self.op_name(user))))
            }
            _ => Ok(()),
        }
    }

    fn check_use_list(
        &self,
        entity: Entity,
        uses: &[Use],
        count: usize,
        holds: impl Fn(&Use) -> bool,
    ) -> Result<(), LifetimeError> {
        if uses.len() == count && uses.iter().all(holds) {
            Ok(())
        } else {
            Err(LifetimeError::BrokenUseList { entity: self.describe(entity) })
        }
    }
}
