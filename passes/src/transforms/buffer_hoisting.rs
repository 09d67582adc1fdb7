//! `buffer-hoisting`

use irsmith_ir::{Affine, InsertPoint, Ir, Kind, MemRef, Op, Scf, Traits};

use crate::PassInfo;
use crate::flow::is_in_cycle;
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "buffer-hoisting",
    description: "Move allocations of a fixed size up out of branches, but never out of loops",
    options: &[],
    interests: &["memref.alloc", "carried-buffers", "scf.if", "scf.index_switch"],
    run,
};

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let has_frees = ir.walk(root).any(|op| ir.traits(op).contains(Traits::FREES));
    for op in ir.post_order(root) {
        // What is freed under another name would leak on the paths that did not allocate it before.
        if ir.kind(op) == MemRef::Alloc
            && ir.operands(op).is_empty()
            && !(has_frees && is_forwarded(ir, op))
        {
            hoist(ir, root, op);
        }
    }
    Ok(())
}

fn is_forwarded(ir: &Ir, allocation: Op) -> bool {
    ir.uses(ir.results(allocation)[0]).iter().any(|slot| {
        ir.traits(slot.op).intersects(Traits::TERMINATOR | Traits::CALL)
            || ir.results(slot.op).iter().any(|&result| ir.is_memref(ir.type_of(result)))
    })
}

fn hoist(ir: &mut Ir, root: Op, allocation: Op) {
    let users = ir.uses(ir.results(allocation)[0]).iter().map(|slot| slot.op);
    let frees: Vec<_> = users.filter(|&op| ir.traits(op).contains(Traits::FREES)).collect();
    while let Some(above) = place_above(ir, root, allocation) {
        // A buffer that its own branch frees would leak on the others, so that moves out too.
        match frees[..] {
            [] => {}
            [free]
                if ir.kind(free) == MemRef::Dealloc
                    && ir.parent_block(free) == ir.parent_block(allocation)
                    && ir.parent_op(allocation) == Some(above) =>
            {
                ir.insert(free, InsertPoint::After(above));
            }
            _ => return,
        }
        ir.insert(allocation, InsertPoint::Before(above));
    }
}

/// An op that comes before `op` on every path, and after which `op` runs at most once.
fn place_above(ir: &Ir, root: Op, op: Op) -> Option<Op> {
    let (block, parent) = (ir.parent_block(op)?, ir.parent_op(op)?);
    let entry = ir.blocks(ir.parent_region(block)?)[0];
    if block != entry {
        return ir.last_op(entry).filter(|_| !is_in_cycle(ir, block));
    }
    let runs_once = matches!(
        ir.kind(parent),
        Kind::Scf(Scf::If | Scf::IndexSwitch | Scf::ExecuteRegion) | Kind::Affine(Affine::If)
    );
    (runs_once && parent != root).then_some(parent)
}
