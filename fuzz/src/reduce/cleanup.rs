//! Removing what nothing uses.

use irsmith_ir::{Module, Op, Traits};
use irsmith_oracles::Case;
use rustc_hash::FxHashSet;

use super::edit::{Edit, ops_backwards};
use super::{blocks, functions};

pub(super) fn edits(_: &Case) -> Vec<Edit> {
    vec![Edit::new(|case| sweep(case, &FxHashSet::default()))]
}

fn is_removable(module: &Module, op: Op) -> bool {
    let has_effect = |op| {
        let traits = module.traits(op);
        let harmless = Traits::NO_EFFECT
            | Traits::READS
            | Traits::ALLOCATES
            | Traits::RECURSIVE_EFFECTS
            | Traits::TERMINATOR;
        traits.intersects(Traits::WRITES | Traits::FREES | Traits::CALL)
            || !traits.intersects(harmless)
    };
    let is_foreign_value = module.kind(op).row().is_none()
        && !module.results(op).is_empty()
        && module.regions(op).is_empty();
    let is_unused = module.results(op).iter().all(|&result| module.uses(result).is_empty());
    let may_end_block = module.next_op(op).is_none() || module.traits(op).contains(Traits::SYMBOL);
    is_unused && !may_end_block && (is_foreign_value || !module.walk(op).any(has_effect))
}

/// The ops that are dead already. A bug may be about just those, so only [`edits`] removes them.
pub(super) fn unused_ops(module: &Module) -> FxHashSet<Op> {
    module.walk(module.root()).filter(|&op| is_removable(module, op)).collect()
}

/// Erases dead ops other than `spared`, unused private symbols, and unused parameters.
pub(super) fn sweep(case: &mut Case, spared: &FxHashSet<Op>) -> Option<()> {
    case.module.lifetime_error().is_none().then_some(())?;
    loop {
        let before = case.module.tombstones().len();
        let module = &mut case.module;
        for op in ops_backwards(module) {
            if !module.is_op_freed(op) && !spared.contains(&op) && is_removable(module, op) {
                module.erase_op(op);
            }
        }
        erase_unused_symbols(case);
        if case.module.tombstones().len() == before {
            break;
        }
    }
    if spared.is_empty() {
        blocks::erase_unused_arguments(&mut case.module);
    }
    functions::erase_unused_parameters(case);
    Some(())
}

/// Without calls to say where the program starts, a public symbol may be the point of the case. So
/// may one of another dialect, as a transform script is.
fn erase_unused_symbols(case: &mut Case) {
    let (module, calls) = (&mut case.module, case.stimulus.calls());
    let used: FxHashSet<_> =
        module.symbol_uses(module.root()).into_iter().map(|used| used.name).collect();
    for op in module.ops(module.body()).collect::<Vec<_>>() {
        let Some(name) = module.symbol_name(op) else { continue };
        let may_matter = calls.is_empty() || module.kind(op).row().is_none();
        let is_entry = calls.iter().any(|call| call.entry == name)
            || may_matter && module.inherent(op, "sym_visibility").is_none();
        if !is_entry && !used.contains(&module.name(name)) {
            module.erase_op(op);
        }
    }
}

#[test]
fn a_public_symbol_of_another_dialect_outlives_an_unused_function() {
    let text = r#"func.func @f() { return }
        func.func @unused() { return }
        "my.script"() <{sym_name = "start"}> : () -> ()"#;
    let options = irsmith_ir::ParseOptions::default().allow_unregistered(true);
    let calls = vec![irsmith_ir::Call::new("f", Vec::new())];
    let mut case = Case::new(Module::parse_with(text, &options).unwrap(), calls);
    sweep(&mut case, &FxHashSet::default()).unwrap();
    let left = case.module.ops(case.module.body()).filter_map(|op| case.module.symbol_name(op));
    assert_eq!(left.collect::<Vec<_>>(), ["f", "start"]);
}
