//! Tests of pipelines, drivers and passes.

mod conversion;
mod inference;
mod pattern_set;
mod pipeline;
mod simplify;
mod transforms;
