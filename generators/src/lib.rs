//! Random well-formed MLIR programs, inputs, mutations and pattern sets.
//!
//! Every choice comes from an [`arbitrary::Unstructured`], so libFuzzer, proptest and a campaign's
//! [`entropy`] drive the same generators. Zero or exhausted input gives the simplest choice.

mod arguments;
mod choices;
mod conversion;
mod entropy;
mod graph;
mod mutate;
mod numbers;
mod program;
mod signature;
mod wild;

pub use arguments::calls;
#[doc(hidden)]
pub use arguments::entries;
pub use conversion::conversion_case;
pub use entropy::entropy;
pub use graph::graph_module;
pub use mutate::mutant;
pub use program::{Config, Feature, Features, Program, program};
pub use wild::{malformed_module, wild_module};
