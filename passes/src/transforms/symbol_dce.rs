//! `symbol-dce`

use irsmith_ir::{AttrKind, Ir, Op, Traits};
use rustc_hash::FxHashMap;

use crate::PassInfo;
use crate::flow::is_private;
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "symbol-dce",
    description: "Erase the private symbols that nothing live refers to",
    options: &[],
    interests: &["unused-function"],
    run,
};

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    for table in ir.post_order(root) {
        if ir.traits(table).contains(Traits::SYMBOL_TABLE) {
            dead_symbols(ir, table, |_| true).into_iter().for_each(|op| ir.erase_op(op));
        }
    }
    Ok(())
}

/// The private symbols of `table`, among those that `may_go`, that nothing else in it leads to.
pub(super) fn dead_symbols(ir: &Ir, table: Op, may_go: impl Fn(Op) -> bool) -> Vec<Op> {
    let members = || ir.child_blocks(table).flat_map(|block| ir.ops(block));
    let mut unreached = FxHashMap::default();
    let mut pending = Vec::new();
    for op in members() {
        match ir.symbol_name(op) {
            Some(name) if is_private(ir, op) && ir.results(op).is_empty() && may_go(op) => {
                unreached.insert(name, op);
            }
            _ => pending.push(op),
        }
    }
    // The table's own attributes may name its symbols, and so may a path from anywhere.
    for found in ir.symbol_uses(ir.ancestors(table).last().unwrap_or(table)) {
        if let AttrKind::SymbolRef(path) = ir.attr_kind(found.reference) {
            let names = path.iter().skip(usize::from(found.user != table));
            pending.extend(names.filter_map(|&name| unreached.remove(ir.text(name))));
        }
    }
    while let Some(op) = pending.pop() {
        let uses = ir.symbol_uses(op);
        pending.extend(uses.iter().filter_map(|found| unreached.remove(ir.text(found.name))));
    }
    members()
        .filter(|&op| ir.symbol_name(op).is_some_and(|it| unreached.contains_key(it)))
        .collect()
}
