//! What an op, with all that is inside it, may do besides giving results.

use irsmith_ir::{Ir, Op, Traits};

const ANYTHING: Traits =
    Traits::READS.union(Traits::WRITES).union(Traits::ALLOCATES).union(Traits::FREES);

/// Those of `READS`, `WRITES`, `ALLOCATES` and `FREES` that hold for `op` or its contents.
pub(crate) fn effects(ir: &Ir, op: Op) -> Traits {
    let mut found = Traits::empty();
    let mut pending = vec![op];
    while let Some(op) = pending.pop() {
        let traits = ir.traits(op);
        if !traits.intersects(ANYTHING | Traits::NO_EFFECT | Traits::RECURSIVE_EFFECTS) {
            return ANYTHING;
        }
        found |= traits & ANYTHING;
        if traits.contains(Traits::RECURSIVE_EFFECTS) {
            pending.extend(ir.child_blocks(op).flat_map(|block| ir.ops(block)));
        }
    }
    found
}

/// Whether `op` can be erased without anyone noticing.
pub(crate) fn is_dead(ir: &Ir, op: Op) -> bool {
    ir.results(op).iter().all(|&result| ir.uses(result).is_empty())
        && !ir.traits(op).intersects(Traits::TERMINATOR | Traits::SYMBOL)
        && !effects(ir, op).intersects(Traits::WRITES | Traits::FREES)
}
