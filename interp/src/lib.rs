//! Reference semantics for MLIR, with poison, undefined behaviour and fuel.
//!
//! A [`Program`] runs a function to an [`Outcome`], or to a [`Stop`] that says why it could not.
//! A pass is right on some arguments if the outcome of its output [`refines`] that of its input.

mod arithmetic;
mod constants;
mod control;
mod dialects;
mod entry;
mod flags;
mod llvm;
mod machine;
mod memory;
mod observe;
mod outcome;
mod outside;
mod program;
mod refinement;
mod speculation;
mod stop;
mod text;
mod value;

#[doc(hidden)]
pub use dialects::loops_of_linalg_op;
pub use outcome::{Executed, Outcome, VisibleMemory};
#[doc(hidden)]
pub use outside::knows_every_op;
pub use program::{Alignment, Assumption, Limits, Program, Speculation, Strides};
pub use refinement::{Mismatch, Place, Refinement, aborts_alike, refines};
pub use stop::{Reason, Stop, site};
pub use text::{ParseDatumError, format_datum, parse_datum};
