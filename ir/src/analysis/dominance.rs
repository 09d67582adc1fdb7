//! Dominance between blocks, ops and values.

use rustc_hash::FxHashMap;

use crate::{Block, Definition, Ir, Op, Region, Value};

/// Dominator trees, each built when its region is first asked about. Editing ops leaves them
/// right; after editing the blocks or branches of a region, [`invalidate`](Self::invalidate) it.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    trees: FxHashMap<Region, Tree>,
}

/// Blocks are known by their position in reverse post-order.
#[derive(Clone, Debug)]
struct Tree {
    order: Vec<Block>,
    positions: FxHashMap<Block, usize>,
    parents: Vec<usize>,
    /// A block dominates those whose span lies within its own.
    spans: Vec<(usize, usize)>,
}

fn reverse_post_order(ir: &Ir, region: Region) -> Vec<Block> {
    let mut order = Vec::new();
    let mut path: Vec<_> = ir.blocks(region).first().map(|&entry| (entry, 0)).into_iter().collect();
    let mut seen: rustc_hash::FxHashSet<_> = path.iter().map(|&(entry, _)| entry).collect();
    while let Some((block, next)) = path.pop() {
        match ir.last_op(block).and_then(|last| ir.successors(last).get(next)) {
            Some(&successor) => {
                path.push((block, next + 1));
                if ir.parent_region(successor) == Some(region) && seen.insert(successor) {
                    path.push((successor, 0));
                }
            }
            None => order.push(block),
        }
    }
    order.reverse();
    order
}

impl Tree {
    /// The iterative algorithm of Cooper, Harvey and Kennedy.
    fn new(ir: &Ir, region: Region) -> Self {
        const UNSET: usize = usize::MAX;
        let order = reverse_post_order(ir, region);
        let positions: FxHashMap<_, _> = order.iter().copied().zip(0..).collect();
        let mut parents: Vec<_> =
            (0..order.len()).map(|at| if at == 0 { 0 } else { UNSET }).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (at, &block) in order.iter().enumerate().skip(1) {
                let predecessors = ir.block_uses(block).iter().rev();
                let parent = predecessors
                    .filter_map(|slot| positions.get(&ir.parent_block(slot.op)?).copied())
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
        Self { order, positions, parents, spans }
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

    fn tree(&mut self, ir: &Ir, region: Region) -> &Tree {
        self.trees.entry(region).or_insert_with(|| Tree::new(ir, region))
    }

    /// The reachable blocks of `region`, each after all that dominate it.
    pub fn reverse_post_order(&mut self, ir: &Ir, region: Region) -> &[Block] {
        &self.tree(ir, region).order
    }

    /// Whether control can get to `block` from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        ir.parent_region(block).is_some_and(|region| {
            ir.blocks(region)[0] == block || self.tree(ir, region).positions.contains_key(&block)
        })
    }

    /// The nearest other block that dominates `block`. Entry and unreachable blocks have none.
    pub fn immediate_dominator(&mut self, ir: &Ir, block: Block) -> Option<Block> {
        let tree = self.tree(ir, ir.parent_region(block)?);
        tree.positions.get(&block).filter(|&&at| at > 0).map(|&at| tree.order[tree.parents[at]])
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
        let tree = self.tree(ir, region);
        match (tree.positions.get(&a), tree.positions.get(&b)) {
            (_, None) => true,
            (None, _) => false,
            (Some(&a), Some(&b)) => (tree.spans[a].0..tree.spans[a].1).contains(&tree.spans[b].0),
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
