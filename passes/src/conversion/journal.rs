//! The undo log. Every change that the driver makes, to the IR or to its own tables, is one entry.
//!
//! Nothing that existed at a checkpoint is freed until the conversion has succeeded for good, so
//! even committing can be undone.

use std::ops::Deref;

use irsmith_ir::{
    Attr, Block, Dictionary, Entity, Fault, InsertPoint, Ir, Location, Mapping, NewOp, Op, Region,
    Type, Use, Value,
};
use smallvec::SmallVec;

use super::tables::{Pages, Stack};
use super::{Direction, TypeConverter};

/// What stands for a value from now on.
pub(super) struct Replacement<'r> {
    pub values: Vec<Value>,
    pub converter: Option<&'r TypeConverter>,
}

/// A `builtin.unrealized_conversion_cast` that the driver made.
#[derive(Clone, Copy)]
pub(super) struct Cast<'r> {
    pub direction: Direction,
    pub converter: Option<&'r TypeConverter>,
    /// Whether others who need the same inputs as the same types may use it.
    pub shared: bool,
}

/// A length of the log.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(usize);

/// What each slot held, and where it was in the use list.
type Slots<T> = SmallVec<[(T, u32); 2]>;

enum Undo {
    CreatedOp(Op),
    CreatedBlock(Block),
    MovedOp(Op, InsertPoint),
    SwappedOps(Block, Block),
    MovedBlock(Block, Region, usize),
    /// What the slot held. It was first in the use list of that value.
    Operand(Use, Value),
    Operands(Op, Slots<Value>),
    Successors(Op, Slots<Block>),
    Attributes(Op, Box<(Dictionary, Option<Attr>, Location)>),
    Killed(Entity),
    Shielded(Op),
    Erased,
    Replaced(Value),
    Cast(Op),
    ConvertedRegion,
}

macro_rules! undo_steps {
    ($($step:ident,)*) => {
        /// One thing that rollback puts back.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs, reason = "each is named as its entry of the log, or a part of one")]
        pub enum UndoStep { $($step,)* Properties, Location }

        impl UndoStep {
            /// Every step.
            pub const ALL: &[Self] = &[$(Self::$step,)* Self::Properties, Self::Location];
        }

        impl Undo {
            fn step(&self) -> UndoStep {
                match self { $(Self::$step { .. } => UndoStep::$step,)* }
            }
        }
    };
}

undo_steps! {
    CreatedOp, CreatedBlock, MovedOp, SwappedOps, MovedBlock, Operand, Operands, Successors,
    Attributes, Killed, Shielded, Erased, Replaced, Cast, ConvertedRegion,
}

/// The IR and the driver's tables. The tables are read directly, but changed only by methods.
pub(super) struct Journal<'r> {
    ir: &'r mut Ir,
    log: Vec<Undo>,
    omitted: Option<UndoStep>,
    /// Erased ops and blocks, with all that is inside them.
    dead: Pages<bool>,
    /// The ops inside recursively legal ops.
    pub shielded: Pages<bool>,
    /// The ops and blocks that were themselves erased, oldest first.
    pub erased: Vec<Entity>,
    pub replaced: Stack<Value, Replacement<'r>>,
    pub casts: Stack<Op, Cast<'r>>,
    pub converted_regions: Vec<(Region, &'r TypeConverter)>,
}

impl Deref for Journal<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

/// The slots of `op` with their old positions, ordered so that each can go straight back.
fn by_position<T>(op: Op, saved: &[(T, u32)]) -> Vec<(usize, Use)> {
    let mut slots: Vec<_> =
        (0..).zip(saved).map(|(index, old)| (old.1 as usize, Use { op, index })).collect();
    slots.sort_unstable();
    slots
}

impl<'r> Journal<'r> {
    pub fn new(ir: &'r mut Ir, omitted: Option<UndoStep>) -> Self {
        Self {
            ir,
            log: Vec::new(),
            omitted,
            dead: Pages::default(),
            shielded: Pages::default(),
            erased: Vec::new(),
            replaced: Stack::new(),
            casts: Stack::new(),
            converted_regions: Vec::new(),
        }
    }

    pub fn is_dead(&self, entity: Entity) -> bool {
        self.dead.get(entity)
    }

    /// An op or block, and every op and block inside it, parents first.
    pub fn tree(&self, root: Entity) -> Vec<Entity> {
        let mut tree = Vec::new();
        let mut pending = vec![root];
        while let Some(entity) = pending.pop() {
            tree.push(entity);
            let first_child = pending.len();
            match entity {
                Entity::Op(op) => pending.extend(self.child_blocks(op).map(Entity::Block)),
                Entity::Block(block) => pending.extend(self.ops(block).map(Entity::Op)),
                Entity::Region(_) | Entity::Value(_) => {}
            }
            pending[first_child..].reverse();
        }
        tree
    }

    pub fn build(&mut self, point: InsertPoint, new: NewOp) -> Op {
        let op = self.ir.build(point, new);
        self.log.push(Undo::CreatedOp(op));
        op
    }

    pub fn build_block(&mut self, region: Region, position: usize, arguments: &[Type]) -> Block {
        let block = self.ir.create_block(arguments);
        self.ir.insert_block(block, region, position);
        if !Fault::BlockCreationNotLogged.is_on() {
            self.log.push(Undo::CreatedBlock(block));
        }
        block
    }

    /// For the arguments of a block that was just built, which need no undoing.
    pub fn set_argument_location(&mut self, argument: Value, location: Option<Attr>) {
        self.ir.set_argument_location(argument, location);
    }

    pub fn clone_blocks(&mut self, from: Region, to: Region, position: usize) -> Vec<Block> {
        let copies = self.ir.clone_blocks(from, &mut Mapping::default());
        for (offset, &copy) in copies.iter().enumerate() {
            self.ir.insert_block(copy, to, position + offset);
            self.note_copy(Entity::Block(copy));
        }
        copies
    }

    pub fn clone_op(&mut self, op: Op, point: InsertPoint) -> Op {
        let copy = self.ir.clone_op(op, &mut Mapping::default());
        self.ir.insert(copy, point);
        self.note_copy(Entity::Op(copy));
        copy
    }

    fn note_copy(&mut self, root: Entity) {
        for entity in self.tree(root) {
            match entity {
                Entity::Op(op) => self.log.push(Undo::CreatedOp(op)),
                Entity::Block(block) => self.log.push(Undo::CreatedBlock(block)),
                Entity::Region(_) | Entity::Value(_) => {}
            }
        }
    }

    /// Moves `op` to `point`, or unlinks it.
    pub fn move_op(&mut self, op: Op, point: Option<InsertPoint>) {
        let end = self.parent_block(op).map(InsertPoint::End);
        if let Some(old) = self.next_op(op).map(InsertPoint::Before).or(end) {
            self.log.push(Undo::MovedOp(op, old));
        }
        match point {
            Some(point) => self.ir.insert(op, point),
            None => self.ir.detach(op),
        }
    }

    pub fn swap_ops(&mut self, a: Block, b: Block) {
        self.ir.swap_ops(a, b);
        self.log.push(Undo::SwappedOps(a, b));
    }

    /// Moves `block` to a position in a region, or unlinks it.
    pub fn move_block(&mut self, block: Block, place: Option<(Region, usize)>) {
        if let Some((region, position)) = self.ir.detach_block(block) {
            self.log.push(Undo::MovedBlock(block, region, position));
        }
        if let Some((region, position)) = place {
            self.ir.insert_block(block, region, position);
        }
    }

    pub fn replace_uses(&mut self, old: Value, new: Value) {
        for slot in self.uses(old).to_vec() {
            self.log.push(Undo::Operand(slot, old));
            self.ir.set_operand(slot.op, slot.index as usize, new);
        }
    }

    /// Saves the operands, successors and attributes of `op`, and lends the IR to change them.
    pub fn edit(&mut self, op: Op) -> &mut Ir {
        self.save_operands(op);
        self.save_successors(op);
        let saved = (self.attributes(op).clone(), self.properties(op), self.location(op).clone());
        self.log.push(Undo::Attributes(op, Box::new(saved)));
        self.ir
    }

    fn save_operands(&mut self, op: Op) {
        let saved = (0..).zip(self.operands(op));
        let saved = saved
            .map(|(index, &to)| (to, self.use_position(Use { op, index }).unwrap_or(0) as u32));
        self.log.push(Undo::Operands(op, saved.collect()));
    }

    fn save_successors(&mut self, op: Op) {
        let saved = (0..).zip(self.successors(op));
        let saved = saved.map(|(index, &to)| {
            (to, self.block_use_position(Use { op, index }).unwrap_or(0) as u32)
        });
        self.log.push(Undo::Successors(op, saved.collect()));
    }

    /// Marks an op or block to be freed at the end. An erased block is unlinked at once.
    pub fn erase(&mut self, root: Entity) {
        self.erased.push(root);
        self.log.push(Undo::Erased);
        let marked = if Fault::DeadOpsLegalized.is_on() { vec![root] } else { self.tree(root) };
        for entity in marked {
            if !self.dead.set(entity, true) {
                self.log.push(Undo::Killed(entity));
            }
        }
        if let Entity::Block(block) = root {
            self.move_block(block, None);
            if Fault::BlockErasedAtOnce.is_on() {
                self.ir.erase_block(block);
            }
        }
    }

    /// Makes what was erased vanish from the rest of the IR: it is in no block and uses nothing.
    pub fn retire(&mut self, root: Entity) {
        for entity in self.tree(root) {
            let Entity::Op(op) = entity else { continue };
            if !self.operands(op).is_empty() {
                self.save_operands(op);
                self.ir.set_operands(op, &[]);
            }
            if !self.successors(op).is_empty() {
                self.save_successors(op);
                self.ir.set_successors(op, &[]);
            }
        }
        if let Entity::Op(op) = root {
            self.move_op(op, None);
        }
    }

    pub fn shield_contents(&mut self, parent: Op) {
        for op in self.ir.walk(parent).skip(1) {
            if !self.shielded.set(op, true) {
                self.log.push(Undo::Shielded(op));
            }
        }
    }

    pub fn note_replacement(&mut self, value: Value, replacement: Replacement<'r>) {
        self.replaced.push(value, replacement);
        if !(Fault::ArgumentReplacementNotLogged.is_on() && self.defining_op(value).is_none()) {
            self.log.push(Undo::Replaced(value));
        }
    }

    pub fn note_cast(&mut self, op: Op, cast: Cast<'r>) {
        self.casts.push(op, cast);
        self.log.push(Undo::Cast(op));
    }

    pub fn note_converted_region(&mut self, region: Region, converter: &'r TypeConverter) {
        self.converted_regions.push((region, converter));
        self.log.push(Undo::ConvertedRegion);
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.log.len())
    }

    /// Undoes all that happened since `checkpoint`, newest first.
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        let cause = self.ir.set_cause("rollback");
        let mut entries = self.log.split_off(checkpoint.0);
        if Fault::RollbackFreesParentFirst.is_on() {
            entries.sort_by_key(
                |entry| matches!(entry, &Undo::CreatedOp(op) if self.entry_block(op, 0).is_some()),
            );
        }
        entries.into_iter().rev().for_each(|entry| self.undo(entry));
        self.ir.set_cause(cause);
    }

    fn undo(&mut self, entry: Undo) {
        let ir = &mut *self.ir;
        match entry {
            _ if self.omitted == Some(entry.step()) => {}
            Undo::CreatedOp(op) => ir.free_op(op),
            Undo::CreatedBlock(block) => ir.free_block(block),
            Undo::MovedOp(op, point) => ir.insert(op, point),
            Undo::SwappedOps(a, b) => ir.swap_ops(a, b),
            Undo::MovedBlock(block, region, position) => ir.insert_block(block, region, position),
            Undo::Operand(slot, value) => {
                ir.set_operand(slot.op, slot.index as usize, value);
                ir.reorder_use(slot, 0);
            }
            Undo::Operands(op, saved) => {
                ir.set_operands(op, &saved.iter().map(|old| old.0).collect::<Vec<_>>());
                by_position(op, &saved).into_iter().for_each(|(at, slot)| ir.reorder_use(slot, at));
            }
            Undo::Successors(op, saved) => {
                ir.set_successors(op, &saved.iter().map(|old| old.0).collect::<Vec<_>>());
                for (at, slot) in by_position(op, &saved) {
                    ir.reorder_block_use(slot, at);
                }
            }
            Undo::Attributes(..) if Fault::EditNotRestored.is_on() => {}
            Undo::Attributes(op, saved) => {
                let (attributes, properties, location) = *saved;
                ir.set_attributes(op, attributes);
                if self.omitted != Some(UndoStep::Properties) {
                    ir.set_properties(op, properties);
                }
                if self.omitted != Some(UndoStep::Location) {
                    ir.set_location(op, location);
                }
            }
            Undo::Killed(entity) => _ = self.dead.set(entity, false),
            Undo::Shielded(op) => _ = self.shielded.set(op, false),
            Undo::Erased => _ = self.erased.pop(),
            Undo::Replaced(value) => {
                self.replaced.remove(value);
                if Fault::RollbackLosesCachedCast.is_on() {
                    for slot in ir.uses(value) {
                        if let Some(cast) = self.casts.get_mut(slot.op) {
                            cast.shared = false;
                        }
                    }
                }
            }
            Undo::Cast(op) => self.casts.remove(op),
            Undo::ConvertedRegion => _ = self.converted_regions.pop(),
        }
    }

    /// Frees an op or block and its contents. There is no way back.
    pub fn free(&mut self, entity: Entity) {
        let cause = self.ir.set_cause("commit");
        match entity {
            Entity::Op(op) => self.ir.erase_op(op),
            Entity::Block(block) => self.ir.erase_block(block),
            Entity::Region(_) | Entity::Value(_) => {}
        }
        self.ir.set_cause(cause);
    }
}
