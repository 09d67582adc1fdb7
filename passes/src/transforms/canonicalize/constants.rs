//! Gathering scalar constants.

use std::collections::hash_map::Entry;

use irsmith_ir::{InsertPoint, Ir, Op, Traits};
use rustc_hash::FxHashMap;

/// Leaves one of each scalar constant, at the start of the isolated region that it is in.
pub(super) fn gather(ir: &mut Ir, root: Op) {
    let (mut kept, mut ends) = (FxHashMap::default(), FxHashMap::default());
    for op in ir.walk(root).skip(1).collect::<Vec<_>>() {
        let &[result] = ir.results(op) else { continue };
        if ir.constant_value(result).is_none() || ir.type_of(result).scalar().is_none() {
            continue;
        }
        let is_border = |op| {
            op == root || ir.traits(op).contains(Traits::ISOLATED) || ir.kind(op).row().is_none()
        };
        let outermost = ir.ancestors(op).find(|&it| ir.parent_op(it).is_some_and(is_border));
        let Some(region) = outermost.and_then(|it| ir.parent_region(ir.parent_block(it)?)) else {
            continue;
        };
        match kept.entry((region, ir.kind(op), ir.attributes(op).clone())) {
            Entry::Occupied(first) => ir.replace_op(op, &[*first.get()]),
            Entry::Vacant(entry) => {
                entry.insert(result);
                let entry_block = ir.blocks(region)[0];
                let (point, is_there) = match ends.insert(region, op) {
                    Some(last) => (InsertPoint::After(last), ir.next_op(last) == Some(op)),
                    None => (InsertPoint::Start(entry_block), ir.first_op(entry_block) == Some(op)),
                };
                if !is_there {
                    ir.insert(op, point);
                }
            }
        }
    }
}
