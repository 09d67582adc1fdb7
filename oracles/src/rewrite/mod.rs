//! The rules of MLIR's rewriter, judged on what the probe reports of a tool's own patterns.
//!
//! A batch is first run with the probe looking only briefly, which costs little and can only raise
//! suspicion. A suspect is then run alone with all of the probe's credit on the pattern concerned.

mod inquiry;
pub(crate) mod no_rollback;
pub(crate) mod patterns;
mod rules;

use irsmith_passes::Pipeline;
use irsmith_targets::probe::{Offered, Report};

pub use self::rules::Consequence;
use crate::Counters;

/// Counts the patterns that a run of `pipeline` had, and those that fired.
pub(crate) fn count_patterns(pipeline: &Pipeline, report: &Report, counters: &mut Counters) {
    for Offered { pattern: name, root } in &report.offered {
        counters.count(format!("pattern/offered/{name}"));
        counters.count(format!("pattern/on/{}/{name}", root.as_deref().unwrap_or_default()));
        if let [only] = &pipeline.steps[..] {
            counters.count(format!("pattern/of/{}/{name}", only.name));
        }
    }
    report.fired_patterns().for_each(|name| counters.count(format!("pattern/fired/{name}")));
}
