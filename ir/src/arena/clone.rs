//! Deep copies of ops and regions.

use rustc_hash::FxHashMap;

use crate::{Block, InsertPoint, Ir, NewOp, Op, Region, Value};

/// What each value and block became in a copy. Whatever it lacks stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// Makes copies use `new` for `old`.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.values.insert(old, new);
    }

    /// What `value` became.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What `block` became.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

/// A copy in progress. Operands are filled in last, because a use may precede its definition.
struct Copier<'a> {
    ir: &'a mut Ir,
    /// Where the originals are, if not in `ir`.
    foreign: Option<&'a Ir>,
    mapping: &'a mut Mapping,
    copied: Vec<(Op, Op)>,
}

impl<'a> Copier<'a> {
    fn new(ir: &'a mut Ir, foreign: Option<&'a Ir>, mapping: &'a mut Mapping) -> Self {
        Self { ir, foreign, mapping, copied: Vec::new() }
    }

    fn source(&self) -> &Ir {
        self.foreign.unwrap_or(self.ir)
    }

    fn copy_shell(&mut self, op: Op) -> Op {
        let source = self.source();
        let new = NewOp::like(source, op)
            .results(source.results(op).iter().map(|&result| source.type_of(result)))
            .regions(source.regions(op).len());
        let copy = self.ir.create(new);
        for index in 0..self.ir.results(copy).len() {
            let old = self.source().results(op)[index];
            self.mapping.insert(old, self.ir.results(copy)[index]);
        }
        self.copied.push((op, copy));
        copy
    }

    fn copy_blocks(&mut self, from: Region) -> Vec<Block> {
        let originals = self.source().blocks(from).to_vec();
        originals.into_iter().map(|block| self.copy_block(block)).collect()
    }

    fn copy_block(&mut self, block: Block) -> Block {
        let copy = self.ir.create_block(&[]);
        self.mapping.blocks.insert(block, copy);
        for old in self.source().arguments(block).to_vec() {
            let (ty, location) = (self.source().type_of(old), self.source().argument_location(old));
            let new = self.ir.add_argument(copy, ty);
            self.ir.set_argument_location(new, location);
            self.mapping.insert(old, new);
        }
        let mut cursor = self.source().first_op(block);
        while let Some(op) = cursor {
            let shell = self.copy_shell(op);
            self.ir.insert(shell, InsertPoint::End(copy));
            cursor = self.source().next_op(op);
        }
        copy
    }

    fn finish(mut self) {
        let mut done = 0;
        while let Some(&(op, copy)) = self.copied.get(done) {
            for index in 0..self.ir.regions(copy).len() {
                let (from, to) = (self.source().regions(op)[index], self.ir.regions(copy)[index]);
                for (position, block) in self.copy_blocks(from).into_iter().enumerate() {
                    self.ir.insert_block(block, to, position);
                }
            }
            done += 1;
        }
        let (mut operands, mut successors) = (Vec::new(), Vec::new());
        for (op, copy) in std::mem::take(&mut self.copied) {
            operands.clear();
            operands
                .extend(self.source().operands(op).iter().map(|&value| self.mapping.value(value)));
            successors.clear();
            successors.extend(
                self.source().successors(op).iter().map(|&block| self.mapping.block(block)),
            );
            self.ir.set_operands(copy, &operands);
            self.ir.set_successors(copy, &successors);
        }
    }

    fn copy_op(mut self, op: Op) -> Op {
        let copy = self.copy_shell(op);
        self.finish();
        copy
    }
}

impl Ir {
    /// Copies `op` and all that it contains. The copy is in no block.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        Copier::new(self, None, mapping).copy_op(op)
    }

    /// Copies the blocks of `region`. The copies are in no region.
    pub fn clone_blocks(&mut self, region: Region, mapping: &mut Mapping) -> Vec<Block> {
        let mut copier = Copier::new(self, None, mapping);
        let blocks = copier.copy_blocks(region);
        copier.finish();
        blocks
    }

    /// Copies `op` from another arena that has the same context. `mapping` must cover every value
    /// that `op` uses and does not define.
    pub fn import_op(&mut self, source: &Ir, op: Op, mapping: &mut Mapping) -> Op {
        Copier::new(self, Some(source), mapping).copy_op(op)
    }
}
