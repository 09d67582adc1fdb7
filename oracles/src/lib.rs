//! irsmith's test targets and the oracles that judge them.

mod counters;
mod verdict;

pub use counters::Counters;
pub use verdict::{Failure, FailureKind, Objection, Verdict, diff};
