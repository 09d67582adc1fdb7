//! Compiles MLIR to machine code through Cranelift.
//!
//! Arithmetic, control flow, addressing, loads and stores are machine code. Allocation, bulk copies
//! and printing are calls into a small runtime. Every division, access, call and loop is guarded, so
//! a bad program ends in a [`Trap`] and never in a signal. Poison is some arbitrary value.

mod compiled;
mod error;
mod repr;
mod runtime;
mod translate;

pub use compiled::{Compiled, Output};
pub use error::{Error, Trap, Trapped};
