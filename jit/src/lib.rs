//! Compiles MLIR to machine code through Cranelift.
