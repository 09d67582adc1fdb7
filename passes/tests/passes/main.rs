//! Tests of pipelines, drivers and passes.

mod pipeline;
