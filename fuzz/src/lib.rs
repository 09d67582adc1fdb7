//! Property-based and differential fuzzing for MLIR.
//!
//! Most users want the `irsmith` command. This library is for fuzzing from Rust: [`check_pass`]
//! puts a pass written on irsmith's [`ir`] through the oracles, and each [`Property`] is one of
//! the checks on irsmith's own code. Both take plain bytes, which proptest or libFuzzer supply.

mod campaign;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod conformance;
mod finding;
mod input;
mod properties;
mod record;
mod reduce;
mod report;
mod summary;
mod triage;

pub use irsmith_generators as generators;
pub use irsmith_interp as interp;
pub use irsmith_ir as ir;
pub use irsmith_oracles as oracles;
pub use irsmith_passes as passes;
pub use properties::{Counterexample, Property, check_pass};
