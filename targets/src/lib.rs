//! The code that irsmith tests, and the means to run it.
//!
//! A [`Target`] takes inputs and a [`Budget`], and says for each how the run ended and what was seen
//! on the way. It judges nothing: that is for the oracles.

mod budget;
mod builtin;
mod closure;
mod crash;
pub mod diagnostics;
pub mod driver;
pub mod harness;
mod opt;
mod panics;
pub mod probe;
mod process;
mod run;
mod runner;
mod select;
mod target;
mod toolchain;

pub use budget::Budget;
pub use builtin::{Builtin, check_output};
pub use closure::Closure;
pub use crash::{Crash, bare_name};
pub use opt::Tool;
#[doc(hidden)]
pub use opt::read_any_output;
pub use panics::catching_panics;
pub use process::{Script, interrupt, is_interrupted};
pub use run::{Abort, Input, Run, Trace};
pub use runner::{Execution, RunError, Runner, lowering_for, lowers_with};
pub use select::{Driver, Selection};
pub use target::{
    BytecodeTrip, Costs, Description, Domain, Flag, Form, Inputs, Pass, PassOption, Syntax, Target,
    TargetError,
};
pub use toolchain::BuildError;
