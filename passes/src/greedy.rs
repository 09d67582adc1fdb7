//! The greedy driver: erases, folds and rewrites until nothing changes.

use std::ops::Deref;

use indexmap::IndexSet;
use irsmith_ir::{Block, Dominance, InsertPoint, Ir, NewOp, Op, Value};
use rustc_hash::FxBuildHasher;

use crate::effects::is_dead;
use crate::fold::{Folded, StandIn, constant_op, fold};
use crate::registry::{PassResult, Stop};

/// Rewrites an op and returns `Some`, or changes nothing and returns `None`.
pub(crate) type Rewrite = fn(&mut Greedy<'_>, Op) -> Option<()>;

/// Far more rewrites for each op than patterns that make progress ever need.
const REWRITES_PER_OP: usize = 1000;

pub(crate) struct Settings {
    pub top_down: bool,
    pub erase_unreachable: bool,
    /// How often to go over all the ops. Stopping at a limit is no failure.
    pub max_sweeps: Option<usize>,
    pub max_rewrites_per_sweep: Option<usize>,
}

/// Applies `rewrites` to the ops inside `root`.
pub(crate) fn apply(
    ir: &mut Ir,
    root: Op,
    rewrites: &[Rewrite],
    settings: &Settings,
) -> PassResult {
    let mut budget = REWRITES_PER_OP * ir.walk(root).count();
    let mut greedy = Greedy { ir, root, worklist: IndexSet::default() };
    for _ in 0..settings.max_sweeps.unwrap_or(usize::MAX) {
        let pruned = settings.erase_unreachable && greedy.erase_unreachable_blocks();
        let mut ops =
            if settings.top_down { greedy.walk(root).collect() } else { greedy.post_order(root) };
        if settings.top_down {
            ops.reverse();
        }
        greedy.worklist = ops.into_iter().collect();
        let mut done = 0;
        while Some(done) != settings.max_rewrites_per_sweep
            && let Some(op) = greedy.worklist.pop()
        {
            if greedy.simplify(op, rewrites) {
                budget = budget.checked_sub(1).ok_or(Stop::Diverged)?;
                done += 1;
            }
        }
        if done == 0 && !pruned {
            break;
        }
    }
    Ok(())
}

/// Edits the IR, and notes which ops deserve another look. It dereferences to the IR.
pub(crate) struct Greedy<'a> {
    ir: &'a mut Ir,
    root: Op,
    worklist: IndexSet<Op, FxBuildHasher>,
}

impl Deref for Greedy<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl Greedy<'_> {
    fn simplify(&mut self, op: Op, rewrites: &[Rewrite]) -> bool {
        if op == self.root || self.is_op_freed(op) {
            return false;
        }
        if is_dead(self, op) {
            self.replace(op, &[]);
            return true;
        }
        match fold(self, op) {
            Some(Folded::InPlace(operands)) => self.edit(op).set_operands(op, &operands),
            Some(Folded::Results(stand_ins)) => {
                let types = self.types_of(self.results(op));
                let values =
                    stand_ins.into_iter().zip(types).map(|(stand_in, ty)| match stand_in {
                        StandIn::Value(value) => value,
                        StandIn::Constant(attr) => {
                            let constant = self.create_before(op, constant_op(self, op, attr, ty));
                            self.results(constant)[0]
                        }
                    });
                let values: Vec<_> = values.collect();
                self.replace(op, &values);
            }
            None => return rewrites.iter().any(|rewrite| rewrite(self, op).is_some()),
        }
        true
    }

    fn erase_unreachable_blocks(&mut self) -> bool {
        let mut dominance = Dominance::new();
        let blocks = self.post_order(self.root).into_iter().flat_map(|op| self.child_blocks(op));
        let unreachable: Vec<_> =
            blocks.filter(|&block| !dominance.is_reachable(self, block)).collect();
        unreachable.iter().for_each(|&block| self.ir.erase_block(block));
        !unreachable.is_empty()
    }

    fn revisit(&mut self, op: Op) {
        if self.is_within(op, self.root) {
            self.worklist.insert(op);
        }
    }

    /// Lends the IR to change `op`, whose operands may lose their last use.
    pub fn edit(&mut self, op: Op) -> &mut Ir {
        for operand in self.operands(op).to_vec() {
            self.defining_op(operand).into_iter().for_each(|definition| self.revisit(definition));
        }
        self.revisit(op);
        self.ir
    }

    pub fn create_before(&mut self, op: Op, new: NewOp) -> Op {
        let new = new.location(self.location(op).clone());
        let created = self.ir.build(InsertPoint::Before(op), new);
        self.revisit(created);
        created
    }

    pub fn replace_uses(&mut self, old: Value, new: Value) {
        self.uses(old).to_vec().into_iter().for_each(|slot| self.revisit(slot.op));
        self.ir.replace_all_uses(old, new);
    }

    /// Replaces the results of `op` and erases it. `values` may be empty if they are unused.
    pub fn replace(&mut self, op: Op, values: &[Value]) {
        for (at, &value) in values.iter().enumerate() {
            self.replace_uses(self.results(op)[at], value);
        }
        self.edit(op).erase_op(op);
    }

    /// Moves the ops of `block` to just before `op`, with `arguments` for those of the block.
    pub fn inline_before(&mut self, op: Op, block: Block, arguments: &[Value]) {
        for (at, &value) in arguments.iter().enumerate() {
            self.replace_uses(self.arguments(block)[at], value);
        }
        self.ir.move_ops(block, InsertPoint::Before(op));
        self.ir.erase_block(block);
    }
}
