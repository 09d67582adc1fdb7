//! irsmith's test targets and the oracles that judge them.

mod conversion;
mod counters;
mod verdict;

pub use conversion::check_conversion;
pub use counters::Counters;
pub use verdict::{Failure, FailureKind, Objection, Verdict, diff};
