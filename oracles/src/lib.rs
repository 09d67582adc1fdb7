//! The oracles that judge what irsmith's targets did.
//!
//! A [`Check`] names an oracle and the passes that it is applied to. It gives a [`Verdict`] on each
//! [`Case`]: it passed, it could not be judged and why, or it shows a [`Failure`].

mod case;
mod change;
mod check;
mod conversion;
mod counters;
mod diff;
#[doc(hidden)]
pub mod facts;
mod failure;
mod oracle;
mod program;
pub mod registry;
mod rewrite;
mod skip;
mod verdict;

pub use case::{Case, Stimulus};
#[doc(hidden)]
pub use change::is_significant;
pub use change::{Change, Effect};
pub use check::{Check, KnownBugs};
pub use conversion::check_conversion;
pub use counters::Counters;
pub use diff::diff;
pub use failure::{Complaint, Divergence, Failure, FailureKind, InLowering, Symptom, Witness};
pub use oracle::{Cost, Evidence, Focus, Oracle, Passes, Reproduction, Share, Slot};
pub use program::{check_refinement, check_round_trip, check_well_formed, judge_output};
#[doc(hidden)]
pub use program::{distinct_constants, literals_in};
pub use registry::OracleId;
#[doc(hidden)]
pub use rewrite::Consequence;
pub use skip::{Skip, SkipReason};
pub use verdict::{Judgement, NotPassed, Verdict};
