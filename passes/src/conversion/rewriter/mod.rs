//! The only way for a pattern to change the IR: what it can do to ops and values.

mod blocks;
mod copies;

use std::ops::Deref;

use irsmith_ir::{Attr, Block, Entity, InsertPoint, Ir, Location, NewOp, Op, Region, Value};

pub use self::blocks::BlockPoint;
use super::journal::Journal;
use super::{Call, Config, Event, Misuse, Observer, RewriteError, TypeConverter};

/// What the running pattern did that the driver must follow up.
#[derive(Default)]
pub(super) struct Touched {
    pub calls: usize,
    /// To be legalized before those that were modified or created.
    pub first: Option<Op>,
    pub modified: Vec<Op>,
    pub created: Vec<Op>,
    pub placed_blocks: Vec<Block>,
}

/// Edits the IR for a pattern, and dereferences to it.
///
/// With rollback, replaced and erased ops stay visible, along with their uses, until the
/// conversion ends. A call that returns a [`Misuse`] has changed nothing.
pub struct Rewriter<'r> {
    pub(super) journal: Journal<'r>,
    pub(super) config: Config,
    /// That of the running pattern.
    pub(super) converter: Option<&'r TypeConverter>,
    pub(super) recursion: usize,
    pub(super) touched: Touched,
    observer: Option<&'r mut dyn Observer>,
}

impl Deref for Rewriter<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.journal
    }
}

impl<'r> Rewriter<'r> {
    pub(super) fn new(
        ir: &'r mut Ir,
        config: Config,
        observer: Option<&'r mut dyn Observer>,
    ) -> Self {
        let (journal, touched) = (Journal::new(ir, config.omitted_undo), Touched::default());
        Self { journal, config, converter: None, recursion: 0, touched, observer }
    }

    pub(super) fn notify(&mut self, event: Event<'_>) {
        if let Some(observer) = &mut self.observer {
            observer.notify(&self.journal, event);
        }
    }

    fn record(&mut self, call: &Call) {
        self.touched.calls += 1;
        self.notify(Event::Call(call));
    }

    /// Runs `action`, and undoes it if it fails half way.
    fn atomically<T, E>(&mut self, action: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        let checkpoint = self.journal.checkpoint();
        action(self).inspect_err(|_| self.journal.roll_back(checkpoint))
    }

    /// The type converter of the running pattern.
    pub fn converter(&self) -> Option<&'r TypeConverter> {
        self.converter
    }

    /// How the conversion runs.
    pub fn config(&self) -> Config {
        self.config
    }

    /// The ops that the running pattern has modified, and then those that it has created.
    pub fn products(&self) -> impl Iterator<Item = Op> {
        self.touched.modified.iter().chain(&self.touched.created).copied()
    }

    /// How many applications of the running pattern led to this one.
    pub fn recursion_depth(&self) -> usize {
        self.recursion
    }

    /// Whether `op` was erased or replaced, or lies inside something that was.
    pub fn is_erased(&self, op: Op) -> bool {
        self.journal.is_dead(Entity::Op(op))
    }

    /// Whether other values stand for `value`.
    pub fn is_replaced(&self, value: Value) -> bool {
        self.journal.replaced.contains(value)
    }

    /// Whether `op` is a cast that the driver made. Patterns may use its results, and no more.
    pub fn is_driver_cast(&self, op: Op) -> bool {
        self.journal.casts.contains(op)
    }

    /// The ops of `block` that are neither erased nor the driver's casts.
    pub fn live_ops(&self, block: Block) -> impl Iterator<Item = Op> {
        self.ops(block).filter(|&op| self.check_op(op).is_ok())
    }

    fn check_op(&self, op: Op) -> Result<(), Misuse> {
        if self.is_driver_cast(op) {
            return Err(Misuse::DriverCast);
        }
        self.check_live(Entity::Op(op))
    }

    fn check_live(&self, entity: Entity) -> Result<(), Misuse> {
        if self.journal.is_dead(entity) { Err(Misuse::Dead) } else { Ok(()) }
    }

    /// The block that `point` is in. With rollback, an erased op still marks a position.
    fn check_point(&self, point: InsertPoint) -> Result<Block, Misuse> {
        if let InsertPoint::Before(op) | InsertPoint::After(op) = point
            && self.is_driver_cast(op)
        {
            return Err(Misuse::DriverCast);
        }
        let block = self.block_at(point).ok_or(Misuse::Detached)?;
        self.check_live(Entity::Block(block)).map(|()| block)
    }

    fn check_references(&self, op: Op) -> Result<(), Misuse> {
        self.check_usable(self.operands(op), None)?;
        self.successors(op).iter().try_for_each(|&block| self.check_live(Entity::Block(block)))
    }

    /// `block`, then each block that encloses it.
    fn enclosing_blocks(&self, block: Block) -> impl Iterator<Item = Block> {
        std::iter::successors(Some(block), |&block| self.parent_block(self.block_owner(block)?))
    }

    /// Checks that nothing alive refers to an erased op or block, or to anything inside it,
    /// except for the uses of values that are `excused`.
    pub(super) fn check_unused(
        &self,
        root: Entity,
        excused: impl Fn(Value) -> bool,
    ) -> Result<(), Misuse> {
        let used = self.journal.tree(root).into_iter().any(|entity| {
            let (values, branches) = match entity {
                Entity::Op(op) => (self.results(op), &[][..]),
                Entity::Block(block) => (self.arguments(block), self.block_uses(block)),
                Entity::Region(_) | Entity::Value(_) => return false,
            };
            let values = values.iter().filter(|&&value| !excused(value));
            let mut uses = values.flat_map(|&value| self.uses(value)).chain(branches);
            uses.any(|slot| !self.is_erased(slot.op))
        });
        if used { Err(Misuse::StillUsed) } else { Ok(()) }
    }

    /// Finishes the erasure of something whose values have had their replacements.
    fn release(&mut self, root: Entity) -> Result<(), Misuse> {
        if !self.config.rollback {
            self.journal.retire(root);
        }
        self.check_unused(root, |value| self.is_replaced(value))
    }

    /// Creates an op.
    pub fn create(&mut self, point: InsertPoint, new: NewOp) -> Result<Op, Misuse> {
        self.create_around(point, new, &[])
    }

    /// Creates an op whose first regions take all the blocks of `regions`.
    pub fn create_around(
        &mut self,
        point: InsertPoint,
        new: NewOp,
        regions: &[Region],
    ) -> Result<Op, Misuse> {
        self.check_point(point)?;
        let op = self.atomically(|this| {
            let op = this.journal.build(point, new);
            this.check_references(op)?;
            for (at, &region) in regions.iter().enumerate() {
                let own = *this.regions(op).get(at).ok_or(Misuse::WrongCount)?;
                this.move_blocks(region, BlockPoint::End(own))?;
            }
            Ok(op)
        })?;
        self.touched.created.push(op);
        self.record(&Call::Create { op, point, adopted: regions.to_vec() });
        Ok(op)
    }

    /// Edits `op` in place. It is then legalized again.
    pub fn modify(&mut self, op: Op, edit: impl FnOnce(&mut Editor<'_>)) -> Result<(), Misuse> {
        self.check_op(op)?;
        self.atomically(|this| {
            edit(&mut Editor { ir: this.journal.edit(op), op });
            this.check_references(op)
        })?;
        if !self.touched.modified.contains(&op) {
            self.touched.modified.push(op);
        }
        self.record(&Call::Modify { op });
        Ok(())
    }

    /// Edits `op` in place, and takes the edit back.
    #[doc(hidden)]
    pub fn modify_and_cancel(
        &mut self,
        op: Op,
        edit: impl FnOnce(&mut Editor<'_>),
    ) -> Result<(), Misuse> {
        self.check_op(op)?;
        let checkpoint = self.journal.checkpoint();
        edit(&mut Editor { ir: self.journal.edit(op), op });
        let checked = self.check_references(op).map(|()| self.record(&Call::CancelModify { op }));
        self.journal.roll_back(checkpoint);
        checked
    }

    /// Moves `op` to `point`.
    pub fn move_op(&mut self, op: Op, point: InsertPoint) -> Result<(), Misuse> {
        self.check_op(op)?;
        self.check_point(InsertPoint::Before(op))?;
        let block = self.check_point(point)?;
        if [InsertPoint::Before(op), InsertPoint::After(op)].contains(&point)
            || self.block_owner(block).is_some_and(|owner| self.is_within(owner, op))
        {
            return Err(Misuse::IntoItself);
        }
        self.journal.move_op(op, Some(point));
        self.record(&Call::Move { op, point });
        Ok(())
    }

    /// Replaces each result of `op` by one value, of any type, and erases it.
    pub fn replace(&mut self, op: Op, values: &[Value]) -> Result<(), Misuse> {
        self.replace_with_groups(op, values.iter().map(|&value| vec![value]).collect())
    }

    /// Replaces `op` by a new op with as many results, which takes its place.
    pub fn replace_with_new(&mut self, op: Op, new: NewOp) -> Result<Op, Misuse> {
        let new = self.create(InsertPoint::Before(op), new.location(self.location(op).clone()))?;
        let results = self.results(new).to_vec();
        self.replace(op, &results).map(|()| new)
    }

    /// Replaces each result of `op` by any number of values, and erases it.
    pub fn replace_with_groups(&mut self, op: Op, values: Vec<Vec<Value>>) -> Result<(), Misuse> {
        self.remove(op, &values)?;
        self.record(&Call::Replace { op, values });
        Ok(())
    }

    /// Erases `op`. A result that is used to the end is materialized from nothing.
    pub fn erase(&mut self, op: Op) -> Result<(), Misuse> {
        self.remove(op, &vec![Vec::new(); self.results(op).len()])?;
        self.record(&Call::Erase { op });
        Ok(())
    }

    fn remove(&mut self, op: Op, groups: &[Vec<Value>]) -> Result<(), Misuse> {
        self.check_op(op)?;
        self.check_point(InsertPoint::Before(op))?;
        if self.journal.shielded.get(op) {
            return Err(Misuse::InsideLegalOp);
        }
        if groups.len() != self.results(op).len() {
            return Err(Misuse::WrongCount);
        }
        self.atomically(|this| {
            this.journal.erase(Entity::Op(op));
            this.check_usable(&groups.concat(), None)?;
            for (at, values) in groups.iter().enumerate() {
                this.replace_value(this.results(op)[at], values, InsertPoint::After(op))?;
            }
            this.release(Entity::Op(op))
        })
    }

    /// Makes `values` stand for `value` in all its uses, present and future. Its definition stays.
    pub fn replace_uses(&mut self, value: Value, values: &[Value]) -> Result<(), Misuse> {
        match self.owner(value) {
            Entity::Op(op) => self.check_op(op)?,
            block => self.check_live(block)?,
        }
        self.replace_value(value, values, self.after_definition(value))?;
        self.record(&Call::ReplaceUses { value, values: values.to_vec() });
        Ok(())
    }

    /// Lets `users` take `by`, a value of the same type, for `value`. They are not legalized again.
    /// As MLIR's `replaceUsesWithIf`, this is only for a conversion without rollback.
    pub fn replace_uses_in(&mut self, value: Value, by: Value, users: &[Op]) -> Result<(), Misuse> {
        if self.config.rollback {
            return Err(Misuse::SomeUses);
        }
        self.check_usable(&[value], None)?;
        self.check_usable(&[by], Some(value))?;
        users.iter().try_for_each(|&user| self.check_op(user))?;
        let mut slots = self.uses(value).to_vec();
        slots.retain(|slot| users.contains(&slot.op));
        for slot in &slots {
            self.journal.edit(slot.op).set_operand(slot.op, slot.index as usize, by);
        }
        self.record(&Call::ReplaceUsesIn { value, by, slots });
        Ok(())
    }

    /// The one value that stands for `value` now, as MLIR's `getRemappedValue` gives it.
    pub fn remapped_value(&mut self, value: Value) -> Result<Value, RewriteError> {
        let remapped = self.atomically(|this| match *this.remapped(value)? {
            [one] => Ok(one),
            _ => Err(RewriteError::NoMatch),
        })?;
        self.record(&Call::Remap { value, remapped });
        Ok(remapped)
    }

    /// Has `op` legalized before all else that the pattern made, and the pattern undone if that
    /// fails. This is MLIR's `legalize` as a pattern's last call.
    pub fn legalize_first(&mut self, op: Op) -> Result<(), Misuse> {
        self.check_op(op)?;
        self.touched.first = Some(op);
        self.record(&Call::Legalize { op });
        Ok(())
    }
}

/// The changes that can be made to an op in place. It dereferences to the IR.
pub struct Editor<'e> {
    ir: &'e mut Ir,
    op: Op,
}

impl Deref for Editor<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl Editor<'_> {
    /// Replaces all the operands.
    pub fn set_operands(&mut self, values: &[Value]) {
        self.ir.set_operands(self.op, values);
    }

    /// Replaces a successor.
    ///
    /// # Panics
    /// If the op has no such successor.
    pub fn set_successor(&mut self, index: usize, block: Block) {
        self.ir.set_successor(self.op, index, block);
    }

    /// Replaces the operands that a branch forwards to one successor.
    pub fn set_successor_operands(&mut self, index: usize, values: &[Value]) {
        self.ir.set_successor_operands(self.op, index, values);
    }

    /// Replaces the operands that a branch forwards to each of its successors.
    pub fn set_all_successor_operands(&mut self, values: &[Vec<Value>]) {
        self.ir.set_all_successor_operands(self.op, values);
    }

    /// Adds or replaces an attribute.
    pub fn set_attribute(&mut self, name: &str, attr: Attr) {
        self.ir.set_attribute(self.op, name, attr);
    }

    /// Removes an attribute.
    pub fn remove_attribute(&mut self, name: &str) {
        self.ir.remove_attribute(self.op, name);
    }

    /// Replaces the properties of an unregistered op.
    pub fn set_properties(&mut self, properties: Attr) {
        self.ir.set_properties(self.op, Some(properties));
    }

    /// Replaces the location.
    pub fn set_location(&mut self, location: Location) {
        self.ir.set_location(self.op, location);
    }
}
