//! What is tested, and how.

use std::fmt;

use irsmith_ir::{Call, Module, PrintOptions};
use irsmith_passes::{PatternSet, Pipeline};
use serde::{Deserialize, Serialize};

/// A module, with all else that belongs to this one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The input.
    pub module: Module,
    /// The calls on which its meaning must be kept. With none, only crashes and the like count.
    pub calls: Vec<Call>,
    /// For the conversion oracles, what to convert it with.
    pub patterns: Option<PatternSet>,
    /// The text to give an external tool in place of the printed module: a user's own file.
    pub text: Option<String>,
}

impl Case {
    /// A module and the calls to try on it.
    pub fn new(module: Module, calls: Vec<Call>) -> Self {
        Self { module, calls, patterns: None, text: None }
    }

    /// `original` with another module.
    pub fn like(original: &Self, module: Module) -> Self {
        Self { patterns: original.patterns.clone(), ..Self::new(module, original.calls.clone()) }
    }

    /// A module and a pattern set.
    pub fn conversion(module: Module, patterns: PatternSet) -> Self {
        Self { patterns: Some(patterns), ..Self::new(module, Vec::new()) }
    }

    pub(crate) fn source(&self) -> String {
        self.text.clone().unwrap_or_else(|| source_of(&self.module))
    }
}

/// The custom form, which differs less between releases than the generic one does. It has no
/// aliases, so that it can be nested in another module.
pub(crate) fn source_of(module: &Module) -> String {
    module.print(&PrintOptions::default().aliases(false))
}

/// A property that cases are checked for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Oracle {
    /// The pipeline ends, and its output verifies and refines its input.
    #[default]
    Passes,
    /// After the pipeline, `mlir-runner` at `-O0` agrees with the interpreter.
    Compiled,
    /// The same at `-O3`.
    Optimized,
    /// Cranelift's code agrees with the interpreter.
    Jit,
    /// Printing and parsing give the same IR.
    RoundTrip,
    /// Writing and reading bytecode give the same IR.
    Bytecode,
    /// Two runs of the pipeline give the same text.
    Repeat,
    /// A conversion pass succeeds with `allow-pattern-rollback` off if it does with it on.
    RollbackModes,
    /// The verifier rejects a module that was made invalid on purpose.
    Rejection,
    /// The built-in conversion driver keeps its promises on a pattern set.
    Conversion,
    /// MLIR's conversion driver keeps its promises, and agrees with ours.
    MlirConversion,
}

impl fmt::Display for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// An oracle, and the passes that it is applied to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The property.
    pub oracle: Oracle,
    /// The passes under test; empty for an oracle that runs none.
    pub pipeline: Pipeline,
    /// Passes that are trusted to bring both input and output down to ops that we can run.
    pub lower: Option<Pipeline>,
    /// The signatures of findings in MLIR's conversion driver whose faults are to be gone around.
    pub avoided: Vec<String>,
}

impl Check {
    /// `oracle` on the output of `pipeline`.
    pub fn new(oracle: Oracle, pipeline: Pipeline) -> Self {
        Self { oracle, pipeline, ..Self::default() }
    }

    /// The same check on other passes.
    #[must_use]
    pub fn with_pipeline(&self, pipeline: Pipeline) -> Self {
        Self { pipeline, ..self.clone() }
    }
}

impl From<Oracle> for Check {
    fn from(oracle: Oracle) -> Self {
        Self::new(oracle, Pipeline::default())
    }
}
