//! Small parts of a program that may do what the whole does.

use irsmith_ir::{Func, Module, Op, Value};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::mend_signatures;

/// For each op of the public function of `module`, the module with only that op, those that it
/// needs, and those that touched its memory earlier. The function keeps its parameters.
pub fn slices(module: &Module) -> Vec<Module> {
    let is_plain = |&op: &Op| module.kind(op) == Func::Func && module.child_blocks(op).count() == 1;
    let used =
        module.symbol_uses(module.root()).iter().map(|it| module.text(it.name)).collect_vec();
    let is_unused = |&op: &Op| module.symbol_name(op).is_some_and(|name| !used.contains(&name));
    let Some(entry) = crate::entries(module).filter(is_plain).find(is_unused) else {
        return Vec::new();
    };
    let ops = module.child_blocks(entry).flat_map(|block| module.ops(block)).collect_vec();
    let Some((&exit, ops)) = ops.split_last() else { return Vec::new() };
    let ends =
        (0..ops.len()).filter(|&at| module.walk(ops[at]).any(|op| !module.operands(op).is_empty()));
    ends.map(|end| slice(module, entry, ops, ops[end], exit)).collect()
}

fn slice(module: &Module, entry: Op, ops: &[Op], last: Op, exit: Op) -> Module {
    let operands = |op| module.walk(op).flat_map(|inner| module.operands(inner)).copied();
    let (mut slice, mut needed) = (module.clone(), FxHashSet::<Value>::default());
    slice.set_operands(exit, module.results(last));
    for &op in ops.iter().rev() {
        let is_needed = op == last
            || module.results(op).iter().any(|result| needed.contains(result))
            || operands(op).any(|it| module.is_memref(module.type_of(it)) && needed.contains(&it));
        if is_needed {
            needed.extend(operands(op));
        } else {
            slice.erase_op(op);
        }
    }
    mend_signatures(&mut slice);
    let used = slice.symbol_uses(slice.root()).iter().map(|it| module.text(it.name)).collect_vec();
    for op in module.ops(module.body()).filter(|&op| op != entry) {
        if module.symbol_name(op).is_some_and(|name| !used.contains(&name)) {
            slice.erase_op(op);
        }
    }
    slice.compacted()
}
