//! Random well-formed MLIR programs, inputs, mutations and pattern sets.
//!
//! Every choice comes from an [`arbitrary::Unstructured`], so libFuzzer, proptest and a campaign's
//! [`entropy`] drive the same generators. Zero or exhausted input gives the simplest choice.

mod arguments;
mod choices;
mod conversion;
mod definitions;
mod entropy;
mod graph;
mod learned;
mod llvm;
mod mutate;
mod numbers;
mod program;
mod restrictions;
mod signature;
mod transform;
mod wild;

#[doc(hidden)]
pub use arguments::entries;
pub use arguments::{calls, reuse_arguments};
pub use conversion::conversion_case;
pub use definitions::{Definitions, RecordsError};
pub use entropy::entropy;
pub use graph::graph_module;
pub use learned::{Answer, Lesson, Question, Repertoire, Study};
pub use mutate::{Guidance, mutant, slices};
pub use program::{Config, Feature, Features, Program, program};
pub use restrictions::{Restrictions, has_implied_body};
pub use transform::add_transform_script;
pub use wild::{malformed_module, wild_module};
