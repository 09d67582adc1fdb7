//! Programs that are well formed by construction and terminate.
//!
//! A program is grown one production at a time from the values in scope. Each program draws on
//! only a few of the [`Feature`]s, which makes it dense in one kind of code and keeps a shallow
//! bug from hiding the rest. Ops are not guarded against undefined behaviour; `repair` runs the
//! finished program and mends only what is really executed.

mod affine;
mod affine_expr;
mod boundary;
mod branches;
mod builder;
mod calls;
mod casts;
mod complex;
mod features;
mod followers;
mod formulas;
mod linalg;
mod loops;
mod masks;
mod memref;
mod observe;
mod operands;
mod optional;
mod parallel;
mod partners;
mod rank_zero;
mod regions;
mod repair;
mod scalar;
mod slices;
mod swarm;
mod tasks;
mod tensor;
mod vector;
mod vector_memory;
mod vector_reduce;
mod views;

use arbitrary::Unstructured;
pub use features::{Feature, Features};
use irsmith_ir::{Call, Module};

use self::builder::Builder;
use self::features::Quirk;
use crate::choices::Choices;

/// The function that a generated program's calls start at.
const ENTRY: &str = "f";

/// What kind of programs to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// About how many ops a program has. `None` varies it from about 5 to 60.
    pub ops: Option<usize>,
    /// How many argument vectors to try on it.
    pub calls: usize,
    /// The features that may be used.
    pub allowed: Features,
    /// The features that should be common. With none, they are chosen at random.
    pub favoured: Vec<Feature>,
}

impl Default for Config {
    fn default() -> Self {
        Self { ops: None, calls: 12, allowed: Features::all(), favoured: Vec::new() }
    }
}

impl Config {
    /// How many random bytes are enough for a program.
    pub fn bytes_needed(&self) -> usize {
        2048 + self.ops.unwrap_or(60) * (40 + 2 * self.calls)
    }
}

/// A generated module and the calls to try on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The module. It verifies.
    pub module: Module,
    /// Calls of its function `@f`. Unless none could be found, the first has defined behaviour.
    pub calls: Vec<Call>,
    /// What went into it.
    pub features: Features,
}

/// The LLVM dialect mixes with no other but `scf`. It is chosen when it is favoured, and mostly
/// when it is all that is asked for.
fn is_in_llvm_dialect(u: &mut Unstructured, config: &Config) -> bool {
    let llvm = Quirk::Llvm.into();
    config.allowed.contains(llvm)
        && (config.favoured.contains(&llvm)
            || config
                .allowed
                .iter()
                .all(|it| ["llvm", "arith", "func", "scf"].contains(&it.dialect()))
                && u.chance(90))
}

/// Generates a program.
pub fn program(u: &mut Unstructured, config: &Config) -> Program {
    if is_in_llvm_dialect(u, config) {
        let ops = config.ops.unwrap_or_else(|| u.between(5, 60) as usize);
        let is_allowed = |name| config.allowed.iter().any(|it| it.name() == name);
        let has_regions = ["scf.if", "scf.for", "scf.forall"].into_iter().all(is_allowed);
        let module = crate::llvm::module(u, ENTRY, ops, has_regions);
        let calls = crate::calls(u, &module, config.calls.max(1));
        return Program { module, calls, features: [Quirk::Llvm.into()].into_iter().collect() };
    }
    let mut builder = Builder::new(u, config);
    let parameters = builder.entry_function(ENTRY);
    builder.add_optional_attributes();
    let (mut module, features) = builder.finish();
    let mut calls =
        crate::arguments::calls_with(u, &module, ENTRY, &parameters, config.calls.max(1));
    repair::make_defined(&mut module, &mut calls);
    Program { module, calls, features }
}
