//! Whether two modules are the same IR, decided without the printer.

use itertools::Itertools;

use crate::verify::View;
use crate::{Block, Module, Op, Value};

/// Pairs up the handles of two modules. Each stands for one on the other side.
struct Pairing(Vec<Option<usize>>);

impl Pairing {
    fn pair(&mut self, left: usize, right: usize) -> bool {
        *self.0[left].get_or_insert(right) == right
    }
}

struct Comparison<'a> {
    left: &'a Module,
    right: &'a Module,
    locations: bool,
    values: Pairing,
    blocks: Pairing,
}

impl Comparison<'_> {
    fn values(&mut self, left: &[Value], right: &[Value]) -> bool {
        left.len() == right.len()
            && left.iter().zip(right).all(|(&a, &b)| {
                self.values.pair(a.index(), b.index())
                    && self.left.type_of(a) == self.right.type_of(b)
                    && (!self.locations
                        || self.left.argument_location(a) == self.right.argument_location(b))
            })
    }

    fn blocks<'b, List: IntoIterator<Item = &'b Block>>(
        &mut self,
        left: List,
        right: List,
    ) -> bool {
        let mut pairs = left.into_iter().zip_longest(right);
        pairs.all(|pair| pair.both().is_some_and(|(a, b)| self.blocks.pair(a.index(), b.index())))
    }

    /// Compares all but the ops inside, of which it compares the number in each block.
    fn ops(&mut self, a: Op, b: Op) -> bool {
        let (left, right) = (self.left, self.right);
        left.kind(a) == right.kind(b)
            && View::new(left, a).entries().eq(View::new(right, b).entries())
            && left.properties(a) == right.properties(b)
            && (!self.locations || left.location(a) == right.location(b))
            && self.values(left.operands(a), right.operands(b))
            && self.values(left.results(a), right.results(b))
            && self.blocks(left.successors(a), right.successors(b))
            && left.regions(a).len() == right.regions(b).len()
            && (left.regions(a).iter().zip(right.regions(b)))
                .all(|(&a, &b)| self.blocks(left.blocks(a), right.blocks(b)))
            && left.child_blocks(a).zip(right.child_blocks(b)).all(|(a, b)| {
                self.values(left.arguments(a), right.arguments(b))
                    && left.ops(a).count() == right.ops(b).count()
            })
    }
}

/// Whether two modules that share a context have the same ops, wired the same way.
///
/// The order of use lists does not count, nor whether an attribute with its default value is
/// present.
pub fn equivalent(left: &Module, right: &Module, compare_locations: bool) -> bool {
    let mut comparison = Comparison {
        left,
        right,
        locations: compare_locations,
        values: Pairing(vec![None; left.value_capacity()]),
        blocks: Pairing(vec![None; left.block_capacity()]),
    };
    left.metadata() == right.metadata()
        && left.walk(left.root()).zip(right.walk(right.root())).all(|(a, b)| comparison.ops(a, b))
}
