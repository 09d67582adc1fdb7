//! Dominance between blocks, ops and values.

use rustc_hash::FxHashMap;

use crate::{Block, Definition, Ir, Op, Region, Value};

/// Dominator trees, each built when its region is first asked about. Editing ops leaves them
/// right; after editing the blocks or branches of a region, [`invalidate`](Self::invalidate) it.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    trees: FxHashMap<Region, Tree>,
    /// By [`Block::index`], for all trees. An entry counts only if the tree has the block there.
    positions: Vec<u32>,
}

/// Blocks are known by their position in reverse post-order.
#[derive(Clone, Debug)]
struct Tree {
    order: Vec<Block>,
    parents: Vec<usize>,
    /// A block dominates those whose span lies within its own.
    spans: Vec<(usize, usize)>,
}

fn position(order: &[Block], positions: &[u32], block: Block) -> Option<usize> {
    let at = *positions.get(block.index())? as usize;
    (order.get(at) == Some(&block)).then_some(at)
}

fn append(order: &mut Vec<Block>, positions: &mut [u32], block: Block) {
    positions[block.index()] = order.len() as u32;
    order.push(block);
}

fn reverse_post_order(ir: &Ir, region: Region, positions: &mut [u32]) -> Vec<Block> {
    let (mut seen, mut finished, mut path) = (Vec::new(), Vec::new(), Vec::new());
    let mut reached = ir.blocks(region).first().copied();
    loop {
        if let Some(block) = reached.filter(|&it| position(&seen, positions, it).is_none()) {
            append(&mut seen, positions, block);
            path.push((
                block,
                ir.last_op(block).map_or(&[][..], |last| ir.successors(last)).iter(),
            ));
        }
        let Some((block, successors)) = path.last_mut() else { break };
        reached = successors.copied().find(|&it| ir.parent_region(it) == Some(region));
        if reached.is_none() {
            finished.push(*block);
            path.pop();
        }
    }
    let mut order = Vec::with_capacity(finished.len());
    finished.into_iter().rev().for_each(|block| append(&mut order, positions, block));
    order
}

impl Tree {
    /// The iterative algorithm of Cooper, Harvey and Kennedy.
    fn new(ir: &Ir, region: Region, positions: &mut Vec<u32>) -> Self {
        const UNSET: usize = usize::MAX;
        positions.resize(positions.len().max(ir.block_capacity()), 0);
        let order = reverse_post_order(ir, region, positions);
        let mut parents: Vec<_> =
            (0..order.len()).map(|at| if at == 0 { 0 } else { UNSET }).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (at, &block) in order.iter().enumerate().skip(1) {
                let predecessors = ir.block_uses(block).iter().rev();
                let parent = predecessors
                    .filter_map(|slot| position(&order, positions, ir.parent_block(slot.op)?))
                    .filter(|&predecessor| parents[predecessor] != UNSET)
                    .reduce(|mut a, mut b| {
                        while a != b {
                            (a, b) = (parents[a.max(b)], a.min(b));
                        }
                        a
                    })
                    .unwrap_or(0);
                changed |= std::mem::replace(&mut parents[at], parent) != parent;
            }
        }

        let mut sizes = vec![1; order.len()];
        for at in (1..order.len()).rev() {
            sizes[parents[at]] += sizes[at];
        }
        let mut spans = vec![(0, order.len()); order.len()];
        let mut free = vec![1; order.len()];
        for at in 1..order.len() {
            let start = free[parents[at]];
            spans[at] = (start, start + sizes[at]);
            free[parents[at]] += sizes[at];
            free[at] = start + 1;
        }
        Self { order, parents, spans }
    }
}

impl Dominance {
    /// Nothing is computed yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets the tree of `region`.
    pub fn invalidate(&mut self, region: Region) {
        self.trees.remove(&region);
    }

    /// The tree of `region`, and the position in it of each of `blocks` that is reachable.
    fn locate<const N: usize>(
        &mut self,
        ir: &Ir,
        region: Region,
        blocks: [Block; N],
    ) -> (&Tree, [Option<usize>; N]) {
        let Self { trees, positions } = self;
        let tree = trees.entry(region).or_insert_with(|| Tree::new(ir, region, positions));
        (tree, blocks.map(|block| position(&tree.order, positions, block)))
    }

    /// The reachable blocks of `region`, each after all that dominate it.
    pub fn reverse_post_order(&mut self, ir: &Ir, region: Region) -> &[Block] {
        &self.locate(ir, region, []).0.order
    }

    /// Whether control can get to `block` from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        ir.parent_region(block).is_some_and(|region| {
            ir.blocks(region)[0] == block || self.locate(ir, region, [block]).1 != [None]
        })
    }

    /// The nearest other block that dominates `block`. Entry and unreachable blocks have none.
    pub fn immediate_dominator(&mut self, ir: &Ir, block: Block) -> Option<Block> {
        let (tree, [at]) = self.locate(ir, ir.parent_region(block)?, [block]);
        at.filter(|&at| at > 0).map(|at| tree.order[tree.parents[at]])
    }

    /// Whether every path to `b` goes through `a`, which is in the same region. A block dominates
    /// itself, and every block dominates one that is unreachable.
    pub fn block_dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        if a == b {
            return true;
        }
        let Some(region) = ir.parent_region(a).filter(|&it| ir.parent_region(b) == Some(it)) else {
            return false;
        };
        let (tree, positions) = self.locate(ir, region, [a, b]);
        match positions {
            [_, None] => true,
            [None, _] => false,
            [Some(a), Some(b)] => (tree.spans[a].0..tree.spans[a].1).contains(&tree.spans[b].0),
        }
    }

    /// Whether `user` may take `value` as an operand, isolation aside.
    pub fn dominates(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        let Some(home) = ir.defining_block(value) else { return false };
        let region = ir.parent_region(home);
        let Some((user, block)) = ir
            .ancestors(user)
            .map_while(|op| Some((op, ir.parent_block(op)?)))
            .find(|&(_, block)| block == home || ir.parent_region(block) == region)
        else {
            return false;
        };
        match ir.definition(value) {
            Definition::Result(op, _) if block == home => {
                ir.comes_before(op, user) || region.is_some_and(|it| ir.is_graph_region(it))
            }
            _ => self.block_dominates(ir, home, block),
        }
    }
}
