//! Reference semantics for MLIR, with poison, undefined behaviour and fuel.
