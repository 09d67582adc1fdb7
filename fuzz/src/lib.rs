//! Property-based and differential fuzzing for MLIR.
//!
//! Most users want the `irsmith` command. This library is for fuzzing from Rust: [`check_pass`]
//! puts a pass written on irsmith's [`ir`] through the oracles, [`check_target`] does the same
//! for any of the [`targets`], such as a real `mlir-opt`, and each [`Property`] is one of the checks on
//! irsmith's own code. All take plain bytes, which proptest or libFuzzer supply.
//!
//! The names that the manual shows are stable. Other items of the crates that are re-exported here
//! may change between releases.

/// Writes a line to standard error. Unlike `eprintln!`, it carries on when the reader has gone.
macro_rules! note {
    ($($text:tt)*) => {{
        let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{}\n", format_args!($($text)*)));
    }};
}

mod bugs;
mod campaign;
#[doc(hidden)]
pub mod cli;
mod files;
mod finding;
mod input;
mod properties;
#[doc(hidden)]
pub mod readers;
mod record;
mod reduce;
mod report;
mod suite;
mod summary;
mod triage;

pub use irsmith_generators as generators;
pub use irsmith_interp as interp;
pub use irsmith_ir as ir;
pub use irsmith_oracles as oracles;
pub use irsmith_passes as passes;
pub use irsmith_targets as targets;
pub use properties::{CheckError, Checked, Counterexample, Property, check_pass, check_target};
