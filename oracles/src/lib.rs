//! irsmith's test targets and the oracles that judge them.
//!
//! A [`Target`] puts [`Case`]s through a [`Check`], and gives a [`Verdict`] on each: it passed, it
//! could not be judged and why, or it shows a [`Failure`].

mod builtin;
mod case;
mod change;
mod conversion;
mod counters;
mod doubt;
mod erasure;
mod external;
#[doc(hidden)]
pub mod harness;
#[doc(hidden)]
pub mod knowledge;
mod meaning;
mod mlir_driver;
mod panics;
mod runner;
mod target;
mod tool;
mod verdict;

pub use builtin::{check_round_trip, check_well_formed};
pub use case::{Case, Check, Oracle};
#[doc(hidden)]
pub use change::is_telling;
pub use change::{Change, Effect};
pub use conversion::check_conversion;
pub use counters::Counters;
#[doc(hidden)]
pub use external::ROLLBACK_OPTION;
pub use meaning::check_refinement;
pub use mlir_driver::{MlirDriver, MlirDriverError};
pub use panics::catching_panics;
#[doc(hidden)]
pub use runner::lowers_with;
pub use runner::{RunError, Runner, lowering_for};
pub use target::{Target, TargetError};
pub use tool::process::{interrupt, is_interrupted};
pub use tool::{Pace, Tool, ToolError, ToolOption, ToolPass};
#[doc(hidden)]
pub use tool::{normalize_message, run_script};
pub use verdict::{Failure, FailureKind, Objection, Verdict, Witness, diff};
