//! Random well-formed MLIR programs, inputs, pipelines and pattern sets.
