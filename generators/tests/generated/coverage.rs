//! Which ops are generated, and how many of them matter to a result.

use std::collections::BTreeSet;

use irsmith_generators::{Config, Feature, Program};
use irsmith_interp::{Executed, Limits};
use irsmith_ir::{Kind, Module, Op, Traits, Value};
use itertools::Itertools;

use crate::programs::programs;

/// The ops that are never generated, and why. A name may end in `*`.
const NOT_GENERATED: &[(&str, &[&str])] = &[
    (
        "only passes make them, and chains of passes bring them in",
        &[
            "builtin.unrealized_conversion_cast",
            "async.runtime.*",
            "async.coro.*",
            "bufferization.dealloc_tensor",
            "affine.dma_*",
            "memref.dma_*",
            "memref.memory_space_cast",
            "vector.type_cast",
        ],
    ),
    (
        "they show an address or a byte layout, which differ between correct compilers",
        &["memref.extract_aligned_pointer_as_index", "memref.view"],
    ),
    ("they are hints that change no result", &["memref.distinct_objects"]),
    (
        "they are for 8-bit and smaller floats, which the engines do not compute with",
        &["arith.scaling_*"],
    ),
    ("the harness around a program prints its results with it", &["vector.print"]),
    (
        "no production is written for them; `--from` mutates files that have them",
        &["async.func", "async.call", "async.return"],
    ),
];

fn reason(name: &str) -> Option<&'static str> {
    let matches = |pattern: &&str| {
        pattern.strip_suffix('*').map_or(*pattern == name, |start| name.starts_with(start))
    };
    NOT_GENERATED
        .iter()
        .find(|(_, patterns)| patterns.iter().any(matches))
        .map(|&(reason, _)| reason)
}

fn names() -> impl Iterator<Item = &'static str> {
    Kind::all().filter_map(Kind::name)
}

#[test]
fn every_op_is_generated_or_has_a_reason() {
    let mut seen = BTreeSet::new();
    let favouring = |feature| {
        let mut config = Config::default();
        config.favoured = vec![feature];
        programs(40, config)
    };
    let all = programs(2000, Config::default()).chain(Feature::all().flat_map(favouring));
    for Program { module, .. } in all {
        seen.extend(module.walk(module.root()).filter_map(|op| module.kind(op).name()));
    }
    let wrong = names().filter(|name| seen.contains(name) == reason(name).is_some()).collect_vec();
    assert!(wrong.is_empty(), "generated though listed, or neither: {wrong:?}");
}

#[test]
fn the_page_on_op_coverage_is_current() {
    let list =
        |names: &mut dyn Iterator<Item = &str>| names.map(|name| format!("`{name}`")).join(" ");
    let mut page = "# Op coverage\n\nEvery op here is parsed, printed and verified. [Semantics](semantics.md) lists the few that the engines do not run.\n\
                    Any other op is kept exactly, in generic form, and may be [generated from its definition](generation.md#ops-from-definitions). This page is made from the op table by\n\
                    `UPDATE_DOCS=1 cargo test -p irsmith-generators coverage`.\n\n## Generated\n\n| Dialect | Ops |\n|---|---|\n"
        .to_owned();
    let generated =
        names().filter(|name| reason(name).is_none()).filter_map(|name| name.split_once('.'));
    for (dialect, ops) in &generated.chunk_by(|&(dialect, _)| dialect) {
        page += &format!("| {dialect} | {} |\n", list(&mut ops.map(|(_, op)| op)));
    }
    page += "\n## Not generated\n\n| Because | Ops |\n|---|---|\n";
    for &(why, _) in NOT_GENERATED {
        page += &format!(
            "| {why} | {} |\n",
            list(&mut names().filter(|name| reason(name) == Some(why)))
        );
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/op-coverage.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), page);
}

/// The executed ops from which a chain of data or control leads to what the caller of `@f` sees.
/// All the memrefs that one op takes or makes are taken for aliases.
fn observed(module: &Module, executed: &Executed) -> usize {
    let entry = module.lookup_symbol(module.root(), "f").unwrap();
    let ops = module.walk(module.root()).filter(|&op| executed.contains(op)).collect_vec();
    let is_buffer = |value: &&Value| module.is_memref(module.type_of(**value));
    let parameters = |function| module.arguments(module.entry_block(function, 0).unwrap());
    let callee = |op| {
        module
            .symbol_uses(op)
            .first()
            .and_then(|used| module.lookup_symbol(op, module.text(used.name)))
    };
    let mut values: BTreeSet<Value> = parameters(entry).iter().filter(is_buffer).copied().collect();
    let mut live: BTreeSet<Op> = BTreeSet::new();
    loop {
        let before = (values.len(), live.len());
        for &op in ops.iter().rev() {
            let (traits, parent) = (module.traits(op), module.parent_op(op).unwrap());
            let needs = |value: &Value| values.contains(value);
            let touches_live_memory =
                !traits.contains(Traits::READS) || traits.contains(Traits::WRITES);
            let matters = module.results(op).iter().any(needs)
                || (touches_live_memory && module.operands(op).iter().filter(is_buffer).any(needs))
                || module.walk(op).skip(1).any(|inner| live.contains(&inner))
                || (traits.contains(Traits::TERMINATOR)
                    && (parent == entry
                        || live.contains(&parent)
                        || module.traits(parent).contains(Traits::TERMINATOR)));
            if !matters {
                continue;
            }
            live.insert(op);
            if let Some(function) = module
                .regions(op)
                .is_empty()
                .then(|| callee(op))
                .flatten()
                .filter(|&it| module.traits(it).contains(Traits::FUNCTION))
            {
                live.insert(function);
                values.extend(parameters(function).iter().filter(is_buffer));
            }
            // What is passed to a block counts only if the block's argument does.
            let is_unread = |index: usize| {
                (0..module.successors(op).len()).any(|edge| {
                    let range = module.successor_operand_range(op, edge).unwrap();
                    range.contains(&index)
                        && !values.contains(
                            &module.arguments(module.successors(op)[edge])[index - range.start],
                        )
                })
            };
            let operands = module
                .operands(op)
                .iter()
                .enumerate()
                .filter(|&(index, _)| !is_unread(index))
                .map(|(_, &value)| value)
                .collect_vec();
            values.extend(operands);
            values.extend(module.results(op).iter().filter(is_buffer));
        }
        if before == (values.len(), live.len()) {
            return live.iter().filter(|&&op| executed.contains(op)).count();
        }
    }
}

#[test]
fn most_ops_run_and_reach_a_result_and_few_programs_cannot_be_judged() {
    const PROGRAMS: u64 = 3000;
    let (mut all, mut reaching, mut unjudged) = (0, 0, 0);
    for Program { module, calls, .. } in programs(PROGRAMS, Config::default()) {
        let program = irsmith_interp::Program::new(&module);
        let outcomes = calls.iter().filter_map(|call| {
            program.run(&call.entry, &call.arguments, Limits::default().with_fuel(30_000)).ok()
        });
        let mut executed = Executed::default();
        outcomes
            .filter(|outcome| outcome.doubtful.is_none())
            .for_each(|outcome| executed.merge(&outcome.executed));
        unjudged += u64::from(executed.count() == 0);
        all += module
            .walk(module.root())
            .filter(|&op| !module.traits(op).intersects(Traits::SYMBOL | Traits::SYMBOL_TABLE))
            .count();
        reaching += observed(&module, &executed);
    }
    println!(
        "{reaching} of {all} ops reach a result; {unjudged} of {PROGRAMS} programs have no defined call"
    );
    assert!(reaching * 100 >= all * 70 && unjudged * 100 < PROGRAMS * 5);
}
