//! Which ops are generated, and how many of them matter to a result.

use std::collections::{BTreeMap, BTreeSet};

use irsmith_generators::{Config, Feature, Program};
use irsmith_interp::{Executed, Limits};
use irsmith_ir::{Arity, Kind, Module, Op, Traits, TypeKind, Value};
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
            "vector.type_cast",
        ],
    ),
    (
        "it shows an address, which differs between correct compilers",
        &["memref.extract_aligned_pointer_as_index"],
    ),
    (
        "they are for 8-bit and smaller floats, which the engines do not compute with",
        &["arith.scaling_*"],
    ),
    ("the harness around a program prints its results with it", &["vector.print"]),
];

/// The forms of generated ops that productions never give, and why. One is a sort of type, an
/// attribute's value, or an op with its optional operand or attribute.
const NO_SUCH_FORM: &[(&str, &[&str])] = &[
    (
        "they may hold anything, and mean nothing to the ops that irsmith models",
        &[
            "*_attrs",
            "builtin.module sym_*",
            "linalg.generic doc",
            "linalg.generic library_call",
            "ub.poison value",
        ],
    ),
    (
        "they are for other devices or for sparse tensors",
        &[
            "scf.forall mapping",
            "bufferization.alloc_tensor memory_space",
            "bufferization.alloc_tensor size_hint",
        ],
    ),
    (
        "they say what the default does, or only give a hint",
        &["*<cast_signed>", "cf.cond_br branch_weights", "RT.make_ready_future cloned"],
    ),
    ("the engines give them no meaning", &["vector.mask pass_thru"]),
    (
        "productions know the sizes, strides and aliases of every value, and would not with these",
        &[
            "memref.alloc symbols",
            "memref.alloca symbols",
            "bufferization.materialize_in_destination restrict",
            "scalable vector",
            "memref of vectors",
            "dimension of size 0",
        ],
    ),
];

fn reason_in(table: &[(&'static str, &[&str])], name: &str) -> Option<&'static str> {
    let matches = |pattern: &&str| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.contains(end),
        None => *pattern == name,
    };
    table.iter().find(|(_, patterns)| patterns.iter().any(matches)).map(|&(reason, _)| reason)
}

fn reason(name: &str) -> Option<&'static str> {
    reason_in(NOT_GENERATED, name)
}

fn names() -> impl Iterator<Item = &'static str> {
    Kind::all().filter_map(Kind::name)
}

/// The ops that have a production and are not in the op table.
fn other_names() -> impl Iterator<Item = &'static str> {
    let all = Feature::all().filter(|it| it.emits_op()).map(Feature::op_name);
    all.filter(|name| Kind::from_name(name).is_none()).sorted()
}

/// Each form that an op like `op` may take, with whether it does. Types and the cases of an
/// attribute are not told apart by op, since many ops share them.
fn forms(module: &Module, op: Op) -> Vec<(String, bool)> {
    let (name, Some(row)) = (module.op_name(op), module.kind(op).row()) else { return Vec::new() };
    let optional = row.operands.iter().enumerate().filter(|it| it.1.arity != Arity::One);
    let mut forms = Vec::new();
    for (group, part) in optional {
        forms.push((format!("{name} {}", part.name), !module.operand_group(op, group).is_empty()));
    }
    for ty in module.types_of(module.results(op)) {
        let (kind, shape) = (module.type_kind(ty), module.shape(ty));
        let sorts = [
            ("vector of rank 0", module.is_vector(ty) && module.rank(ty) == Some(0)),
            ("scalable vector", module.is_vector(ty) && module.type_to_string(ty).contains('[')),
            ("unranked tensor", module.is_tensor(ty) && shape.is_none()),
            ("unranked memref", module.is_memref(ty) && shape.is_none()),
            ("memory space", matches!(kind, TypeKind::MemRef { space: Some(_), .. })),
            (
                "memref of vectors",
                module.is_memref(ty) && module.is_vector(module.element_type(ty)),
            ),
            ("dimension of size 0", shape.is_some_and(|it| it.contains(&Some(0)))),
        ];
        forms.extend(sorts.map(|(sort, is)| (sort.to_owned(), is)));
    }
    for (attribute, values) in row.attribute_choices(module) {
        let value = module.attribute(op, attribute);
        forms.push((format!("{name} {attribute}"), value.is_some()));
        for &case in values.iter().filter(|_| values.len() > 1) {
            let form = format!("{attribute} = {}", module.attr_to_string(case));
            forms.push((form, value == Some(case)));
        }
    }
    forms
}

#[test]
fn every_op_and_every_form_is_generated_or_has_a_reason() {
    let (mut seen, mut is_taken) = (BTreeSet::new(), BTreeMap::<_, bool>::new());
    let favouring = |feature| {
        let mut config = Config::default();
        let always =
            Feature::all().filter(|it| ["optional-attributes", "arith.addf"].contains(&it.name()));
        config.favoured = always.chain([feature]).collect();
        programs(60, config)
    };
    let all = programs(2000, Config::default()).chain(Feature::all().flat_map(favouring));
    for Program { module, .. } in all {
        assert!(irsmith_interp::knows_every_op(&module), "{module}");
        for op in module.walk(module.root()) {
            seen.insert(module.op_name(op).to_owned());
            forms(&module, op)
                .into_iter()
                .for_each(|(form, is)| *is_taken.entry(form).or_default() |= is);
        }
    }
    let all = names().chain(other_names());
    let wrong = all.filter(|&name| seen.contains(name) == reason(name).is_some()).collect_vec();
    assert!(wrong.is_empty(), "generated though listed, or neither: {wrong:?}");
    is_taken.retain(|form, is_taken| !*is_taken && reason_in(NO_SUCH_FORM, form).is_none());
    assert!(is_taken.is_empty(), "never generated: {:#?}", is_taken.keys());
}

#[test]
fn the_page_on_op_coverage_is_current() {
    let list =
        |names: &mut dyn Iterator<Item = &str>| names.map(|name| format!("`{name}`")).join(" ");
    let mut page = "# Op coverage\n\nEvery op of the op table is parsed, printed and verified. [Semantics](semantics.md) lists the few that the engines do not run.\n\
                    Any other op is kept exactly, in generic form, and may be [generated from its definition](generation.md#ops-from-definitions). This page is made from the op table by\n\
                    `UPDATE_DOCS=1 cargo test -p irsmith-generators coverage`.\n\n## Generated\n\n| Dialect | Ops |\n|---|---|\n"
        .to_owned();
    let generated =
        names().filter(|name| reason(name).is_none()).filter_map(|name| name.split_once('.'));
    for (dialect, ops) in &generated.chunk_by(|&(dialect, _)| dialect) {
        page += &format!("| {dialect} | {} |\n", list(&mut ops.map(|(_, op)| op)));
    }
    page += "\nThese are not in the op table, and are known by name only. The interpreter runs them, and the JIT does not.\n\n\
             | Dialect | Ops |\n|---|---|\n";
    let others = other_names().filter_map(|name| name.split_once('.'));
    for (dialect, ops) in &others.chunk_by(|&(dialect, _)| dialect) {
        page += &format!("| {dialect} | {} |\n", list(&mut ops.map(|(_, op)| op)));
    }
    page += "\n## Not generated\n\n| Because | Ops |\n|---|---|\n";
    for &(why, _) in NOT_GENERATED {
        page += &format!(
            "| {why} | {} |\n",
            list(&mut names().filter(|name| reason(name) == Some(why)))
        );
    }
    page += "\n## Forms that productions leave out\n\n\
             Every other optional operand, optional attribute, enum case and sort of shaped type is generated. A campaign on a tool\n\
             may still draft these from the definitions.\n\n| Because | Forms |\n|---|---|\n";
    for &(why, forms) in NO_SUCH_FORM {
        page += &format!("| {why} | {} |\n", list(&mut forms.iter().copied()));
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
