//! What is known about particular passes, from `passes.toml`. A pass needs no entry.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use irsmith_interp::Assumption;
use irsmith_ir::{Func, MemRef, Module};
use irsmith_passes::{Pipeline, Step};
use serde::Deserialize;

use crate::FailureKind;

/// One entry of the file. Each field that restricts a pass holds the reason.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct PassFacts {
    /// The passes that the entry is about, if its own name is only that of a group.
    pub passes: Vec<String>,
    /// Why it is meant to change nothing, so that a campaign in which it does not has still tested it.
    pub changes_nothing: Option<String>,
    /// Why a campaign does not choose it.
    pub skip: Option<String>,
    /// Why its output need not mean what its input did.
    pub changes_meaning: Option<String>,
    /// Options that change the meaning unless they have their defaults, each with why.
    pub risky_options: BTreeMap<String, String>,
    /// The values with which a risky option does no harm.
    pub safe_values: BTreeMap<String, Vec<String>>,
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
    /// Whether it must if its input does.
    pub keeps_freeing: bool,
    /// Why it may delete a public function.
    pub deletes_functions: Option<String>,
    /// What it takes for granted.
    pub assumes: Vec<Assumes>,
    /// Ops that a pass which is documented to come first removes, each with why. With one of them
    /// its output need not even verify.
    pub comes_after_removal_of: BTreeMap<String, String>,
    /// Pairs of options that undo each other's work, so that with both it need not end.
    pub opposed_options: Vec<[String; 2]>,
}

/// An assumption of a pass, and the options that it depends on.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Assumes {
    #[serde(with = "AssumptionName")]
    that: Assumption,
    /// An option that has to be turned on.
    only_with: Option<String>,
    /// An option that must not be turned off.
    unless_off: Option<String>,
}

#[derive(Deserialize)]
#[serde(remote = "Assumption", rename_all = "kebab-case")]
enum AssumptionName {
    SmallMasks,
    UnfusedFma,
    ReorderedLoops,
}

type Table = BTreeMap<String, PassFacts>;

const UPSTREAM_TEXT: &str = include_str!("passes.toml");

static UPSTREAM: LazyLock<Table> =
    LazyLock::new(|| by_pass(toml::from_str(UPSTREAM_TEXT).expect("a test reads passes.toml")));
static PROJECT: OnceLock<Project> = OnceLock::new();

/// What is known of a type of a project's own.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeFacts {
    /// The least and the greatest number that a value of it is lowered to.
    pub range: (i64, i64),
}

/// What a project knows of its passes and types.
#[derive(Debug, Default)]
pub struct Project {
    passes: Table,
    types: BTreeMap<String, TypeFacts>,
}

impl Project {
    /// Adds the entry `name`, which is a type's if it starts with `!`. What it leaves unsaid of one
    /// of upstream's passes stays as we know it.
    pub fn add(&mut self, name: &str, entry: toml::Table) -> Result<(), toml::de::Error> {
        if name.starts_with('!') {
            let facts: TypeFacts = entry.try_into()?;
            if facts.range.0 > facts.range.1 {
                return Err(serde::de::Error::custom("the range ends before it starts"));
            }
            self.types.insert(name.to_owned(), facts);
            return Ok(());
        }
        let theirs: PassFacts = entry.clone().try_into()?;
        theirs
            .after
            .iter()
            .try_for_each(|it| it.parse::<Pipeline>().map(drop))
            .map_err(serde::de::Error::custom)?;
        let upstream: BTreeMap<String, toml::Table> = toml::from_str(UPSTREAM_TEXT)?;
        let is_group = !theirs.passes.is_empty();
        for pass in if is_group { theirs.passes } else { vec![name.to_owned()] } {
            let names_it = |it: &&toml::Table| {
                it.get("passes")
                    .and_then(|it| it.as_array())
                    .is_some_and(|it| it.contains(&pass.as_str().into()))
            };
            let ours = upstream.get(&pass).or_else(|| upstream.values().find(names_it));
            let mut merged = ours.cloned().unwrap_or_default();
            merged.extend(entry.clone());
            if !is_group || !self.passes.contains_key(&pass) {
                self.passes.insert(pass, merged.try_into()?);
            }
        }
        Ok(())
    }

    /// Puts it on top of what we know. Only the first call in a process counts.
    pub fn install(self) {
        PROJECT.get_or_init(|| self);
    }
}

/// The range that the project states for the type `text`, or for all types of its name.
pub(crate) fn range_of(text: &str) -> Option<(i64, i64)> {
    let types = &PROJECT.get()?.types;
    Some(types.get(text).or_else(|| types.get(text.split('<').next()?))?.range)
}

/// Whether a release of MLIR has a pass or a dialect of this name.
pub fn is_upstream(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let lines = include_str!("upstream.txt").lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(str::split_whitespace).collect()
    });
    NAMES.contains(name) || name.starts_with("test-")
}

/// `entries` under the name of each pass that they are about. A pass's own entry wins over a group's.
fn by_pass(mut entries: Table) -> Table {
    let groups: Vec<_> = entries.extract_if(.., |_, facts| !facts.passes.is_empty()).collect();
    for (_, facts) in groups {
        facts
            .passes
            .iter()
            .for_each(|pass| _ = entries.entry(pass.clone()).or_insert_with(|| facts.clone()));
    }
    entries
}

/// What is known about the pass of exactly this name.
pub fn about(name: &str) -> &'static PassFacts {
    static NOTHING: LazyLock<PassFacts> = LazyLock::new(PassFacts::default);
    PROJECT
        .get()
        .and_then(|it| it.passes.get(name))
        .or_else(|| UPSTREAM.get(name))
        .unwrap_or(&NOTHING)
}

/// Why `step`, with its options, need not preserve what a program does.
pub(crate) fn why_not_preserving(step: &Step) -> Option<String> {
    let facts = about(&step.name);
    let risk = |(name, value): &(String, String)| {
        let is_safe = facts.safe_values.get(name).is_some_and(|safe| safe.contains(value));
        facts.risky_options.get(name).filter(|_| !is_safe).map(|why| format!("{name} {why}"))
    };
    facts.changes_meaning.clone().or_else(|| step.options.iter().find_map(risk))
}

/// Whether `step`, with its options, is meant to preserve what a program does.
pub(crate) fn preserves_semantics(step: &Step) -> bool {
    why_not_preserving(step).is_none()
}

/// Why `step` is not meant for `module`.
pub(crate) fn broken_precondition(step: &Step, module: &Module) -> Option<String> {
    let PassFacts { excludes, needs_fresh_results, .. } = about(&step.name);
    let mut ops = (!excludes.is_empty()).then(|| module.walk(module.root())).into_iter().flatten();
    let excluded = ops.find_map(|op| excludes.get_key_value(module.op_name(op)));
    let why = excluded.map(|(op, why)| format!("{} is not meant for {op}: {why}", step.name));
    why.or_else(|| needs_fresh_results.clone().filter(|_| has_aliasing_callee(module)))
}

/// Whether the flag `name` of `step` is on, if it is given.
fn flag(step: &Step, name: &str) -> Option<bool> {
    let (_, value) = step.options.iter().rfind(|(option, _)| option == name)?;
    Some(!matches!(value.as_str(), "false" | "False" | "FALSE" | "0"))
}

/// What `step`, with its options, takes for granted.
pub(crate) fn assumptions(step: &Step) -> impl Iterator<Item = Assumption> {
    let holds = |it: &&Assumes| {
        it.only_with.as_ref().is_none_or(|name| flag(step, name) == Some(true))
            && it.unless_off.as_ref().is_none_or(|name| flag(step, name) != Some(false))
    };
    about(&step.name).assumes.iter().filter(holds).map(|it| it.that)
}

/// Why a failure of this `kind` on `module` is the fault of whoever ran `step` so.
pub(crate) fn misuse(step: &Step, module: &Module, kind: FailureKind) -> Option<String> {
    let facts = about(&step.name);
    match kind {
        FailureKind::Hang => {
            let are_on =
                |pair: &&[String; 2]| pair.iter().all(|name| flag(step, name) == Some(true));
            let [first, second] = facts.opposed_options.iter().find(are_on)?;
            Some(format!("{first} and {second} undo each other"))
        }
        FailureKind::InvalidIr | FailureKind::WrongCode | FailureKind::Leak => {
            let removed = |op| facts.comes_after_removal_of.get_key_value(module.op_name(op));
            let (op, why) = module.walk(module.root()).find_map(removed)?;
            Some(format!("{} is not meant for {op}: {why}", step.name))
        }
        _ => None,
    }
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
    fn facts_hold_for_the_passes_that_they_name_and_the_values_that_need_them() {
        assert!(!preserves_semantics(&Step::new("convert-arith-to-emitc")));
        assert!(preserves_semantics(&Step::new("my-to-emitc").with_option("index-bitwidth", "32")));
        let with_index =
            |width| Step::new("convert-arith-to-llvm").with_option("index-bitwidth", width);
        assert!(!preserves_semantics(&with_index("32")));
        assert!(preserves_semantics(&with_index("64")));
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
        assert!(broken_precondition(&step, &returning("%fresh")).is_none());
        assert!(broken_precondition(&step, &returning("%given")).is_some());
    }

    #[test]
    fn every_prerequisite_is_a_pipeline() {
        for after in UPSTREAM.values().filter_map(|facts| facts.after.as_ref()) {
            after.parse::<irsmith_passes::Pipeline>().unwrap();
        }
    }
}
