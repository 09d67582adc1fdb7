//! Generated conversions on the built-in driver and on MLIR's.

mod builtin;
mod mlir;

use arbitrary::Unstructured;
use irsmith_generators::{conversion_case, entropy};
use irsmith_ir::Module;
use irsmith_oracles::{Failure, NotPassed, Verdict};
use irsmith_passes::PatternSet;

fn cases(seed: u64, count: u64) -> impl Iterator<Item = (Module, PatternSet)> {
    (0..count).map(move |case| conversion_case(&mut Unstructured::new(&entropy(seed, case, 4096))))
}

fn failure(verdict: Verdict) -> Option<Failure> {
    match verdict {
        Err(NotPassed::Failed(failure)) => Some(*failure),
        _ => None,
    }
}

/// A number from the environment, for the longer runs that the documentation reports.
fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}
