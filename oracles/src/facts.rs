//! What is known about particular passes, from `passes.toml`. A pass needs no entry.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use irsmith_ir::{Func, MemRef, Module};
use irsmith_passes::Step;
use serde::Deserialize;

/// One entry of the file. Each field that restricts a pass holds the reason.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct PassFacts {
    /// Why a campaign does not choose it.
    pub skip: Option<String>,
    /// Why its output need not mean what its input did.
    pub changes_meaning: Option<String>,
    /// Options that change the meaning unless they have their defaults, each with why.
    pub risky_options: BTreeMap<String, String>,
    /// Values to try for options whose type does not say what makes sense. An empty list keeps
    /// the default.
    pub values: BTreeMap<String, Vec<String>>,
    /// Options that are always given.
    pub always: BTreeMap<String, String>,
    /// A pipeline that has to run first for the pass to find work.
    pub after: Option<String>,
    /// Dialects, ops and generator features that it works on, where its name does not say.
    pub needs: Vec<String>,
    /// Ops and generator features that it is not meant for, each with why.
    pub excludes: BTreeMap<String, String>,
    /// Why it is not meant for a callee that returns a buffer which it did not allocate.
    pub needs_fresh_results: Option<String>,
    /// Whether its output must free every buffer that it does not return.
    pub frees: bool,
}

static FACTS: LazyLock<BTreeMap<String, PassFacts>> = LazyLock::new(|| {
    toml::from_str(include_str!("passes.toml")).expect("a test reads passes.toml")
});

/// What is known about the pass `name`: its own entry, or else that of the longest pattern with
/// one `*` that matches.
pub fn about(name: &str) -> &'static PassFacts {
    static NOTHING: LazyLock<PassFacts> = LazyLock::new(PassFacts::default);
    let matches = |pattern: &str| {
        pattern
            .split_once('*')
            .is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
    };
    let by_pattern = || {
        FACTS
            .iter()
            .filter(|(pattern, _)| matches(pattern))
            .max_by_key(|(pattern, _)| pattern.len())
    };
    FACTS.get(name).or_else(|| Some(by_pattern()?.1)).unwrap_or(&NOTHING)
}

/// Whether `step`, with its options, is meant to preserve what a program does.
pub(crate) fn preserves_semantics(step: &Step) -> bool {
    let facts = about(&step.name);
    facts.changes_meaning.is_none()
        && step.options.iter().all(|(name, _)| !facts.risky_options.contains_key(name))
}

/// Whether `module` is free of what `step` is not meant for.
pub(crate) fn admits(step: &Step, module: &Module) -> bool {
    let PassFacts { excludes, needs_fresh_results, .. } = about(&step.name);
    let is_excluded = |op| excludes.contains_key(module.op_name(op));
    (excludes.is_empty() || !module.walk(module.root()).any(is_excluded))
        && (needs_fresh_results.is_none() || !has_aliasing_callee(module))
}

fn has_aliasing_callee(module: &Module) -> bool {
    let used = module.symbol_uses(module.root());
    let callees =
        used.iter().filter_map(|it| module.lookup_symbol(module.root(), module.text(it.name)));
    let returns =
        callees.flat_map(|op| module.walk(op)).filter(|&op| module.kind(op) == Func::Return);
    returns.flat_map(|op| module.operands(op)).any(|&result| {
        let is_fresh =
            module.defining_op(result).is_some_and(|op| module.kind(op) == MemRef::Alloc);
        module.is_memref(module.type_of(result)) && !is_fresh
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_wins_over_a_pattern_and_an_unknown_pass_needs_none() {
        assert!(about("test-anything").skip.is_some());
        assert!(about("canonicalize").skip.is_none());
        assert!(preserves_semantics(&Step::new("my-own-pass").with_option("level", "2")));
        assert!(!preserves_semantics(
            &Step::new("convert-arith-to-llvm").with_option("index-bitwidth", "32")
        ));
    }

    #[test]
    fn a_pass_that_copies_results_is_not_held_to_a_callee_that_returns_its_argument() {
        let returning = |value| {
            let text = format!(
                "func.func @g(%given: memref<i8>) -> memref<i8> {{
                   %fresh = memref.alloc() : memref<i8>
                   %unused = func.call @g(%fresh) : (memref<i8>) -> memref<i8>
                   return {value} : memref<i8>
                 }}"
            );
            Module::parse(&text).unwrap()
        };
        let step = Step::new("ownership-based-buffer-deallocation");
        assert!(admits(&step, &returning("%fresh")));
        assert!(!admits(&step, &returning("%given")));
    }

    #[test]
    fn every_prerequisite_is_a_pipeline() {
        for after in FACTS.values().filter_map(|facts| facts.after.as_ref()) {
            after.parse::<irsmith_passes::Pipeline>().unwrap();
        }
    }
}
