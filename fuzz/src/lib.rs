//! Property-based and differential fuzzing for MLIR.
