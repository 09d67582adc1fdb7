//! Property-based and differential fuzzing for MLIR.

pub mod conformance;
