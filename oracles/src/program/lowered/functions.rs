//! Other dialects' functions, such as `util.func`, as the `func` ops that we can run.

use irsmith_ir::{Dictionary, Func, Module, Op};
use itertools::Itertools;

/// Whether `op` is a named region with a function type, of a dialect that we do not know.
fn is_foreign_function(module: &Module, op: Op) -> bool {
    let ty = module.inherent(op, "function_type").and_then(|it| module.as_type(it));
    module.kind(op).row().is_none()
        && module.regions(op).len() == 1
        && module.inherent(op, "sym_name").is_some()
        && ty.is_some_and(|ty| module.signature(ty).is_some())
}

pub(in crate::program) fn has_foreign_function(module: &Module) -> bool {
    module.ops(module.body()).any(|op| is_foreign_function(module, op))
}

/// `module` with such functions, their returns and the calls of them turned into `func`'s, if that
/// verifies.
pub(super) fn as_func(module: Module) -> Module {
    let functions =
        module.ops(module.body()).filter(|&op| is_foreign_function(&module, op)).collect_vec();
    if functions.is_empty() {
        return module;
    }
    let mut new = module.clone();
    let mut turn = |op, kind: Func, kept: &[&str]| {
        new.set_kind(op, kind);
        new.set_properties(op, None);
        new.set_attributes(op, Dictionary::default());
        for (name, attr) in kept.iter().filter_map(|name| Some((name, module.inherent(op, name)?)))
        {
            new.set_attribute(op, name, attr);
        }
    };
    let is_named =
        |op, ending| module.kind(op).row().is_none() && module.op_name(op).ends_with(ending);
    for &function in &functions {
        turn(function, Func::Func, &["sym_name", "sym_visibility", "function_type"]);
        let terminators = module.child_blocks(function).filter_map(|block| module.last_op(block));
        terminators.filter(|&op| is_named(op, "return")).for_each(|op| turn(op, Func::Return, &[]));
    }
    let calls = module
        .walk(module.root())
        .filter(|&op| is_named(op, ".call") && module.inherent(op, "callee").is_some());
    calls.for_each(|op| turn(op, Func::Call, &["callee"]));
    if new.verify().is_ok() { new } else { module }
}
