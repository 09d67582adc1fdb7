//! Pass pipelines, the rewrite drivers, and the built-in passes.
//!
//! A [`Pipeline`] is plain data, so it also describes what an external `mlir-opt` is to run.
//! [`Pipeline::run`] runs the built-in passes, which [`passes`] lists.

mod build;
pub mod conversion;
mod effects;
mod emit;
mod flow;
mod fold;
mod greedy;
mod pipeline;
mod registry;
#[doc(hidden)]
pub mod script;
mod steps;
mod transforms;

pub use pipeline::{Pipeline, PipelineSyntaxError, Step};
pub use registry::{PassError, PassInfo, PassOption, passes};
pub use script::{PatternSet, PatternSetError};
