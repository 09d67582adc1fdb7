//! Random well-formed MLIR programs, inputs, pipelines and pattern sets.

#[allow(dead_code)]
mod choices;
mod conversion;
mod entropy;

pub use conversion::conversion_case;
pub use entropy::entropy;
