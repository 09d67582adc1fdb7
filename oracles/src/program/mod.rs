//! The oracles on programs and on what passes make of them.

pub(crate) mod bytecode;
mod circumstances;
pub(crate) mod compiled;
pub(crate) mod jit;
mod lowered;
pub(crate) mod passes;
mod refinement;
pub(crate) mod rejection;
pub(crate) mod repeat;
pub(crate) mod rollback_modes;
pub(crate) mod round_trip;
mod waivers;

pub use self::lowered::{distinct_constants, literals_in};
use irsmith_ir::Module;
use irsmith_passes::Pipeline;
use irsmith_targets::{Abort, Budget, Form, Run, Syntax, TargetError, check_output};
pub use passes::judge_output;
pub use refinement::check_refinement;
pub use round_trip::check_round_trip;

use crate::change::touched_ops;
use crate::{Case, Failure, NotPassed, SkipReason, Verdict};

/// Checks that `module` has no lifetime error and verifies.
pub fn check_well_formed(module: &Module) -> Verdict {
    Ok(check_output(module)?)
}

/// The output of `run`, or else a skip or a failure of the pass that ran last.
fn output_of(Run { output, trace }: Run) -> Verdict<Module> {
    let pattern = match output {
        Err(Abort::Crashed(_)) => trace.patterns.crashed_in().map(str::to_owned),
        Err(Abort::Hung(_)) => trace.patterns.hung_in().map(str::to_owned),
        _ => None,
    };
    let blame = |failure| Failure { pass: trace.last_pass, pattern, ..failure };
    output.map_err(|abort| NotPassed::from(abort).map_failure(blame))
}

/// The text that `pipeline` makes of each case.
fn print_all(
    syntax: &dyn Syntax,
    pipeline: &Pipeline,
    cases: &[Case],
    form: Form,
    budget: Budget,
) -> Result<Vec<Verdict<String>>, TargetError> {
    let sources: Vec<_> = cases.iter().map(|case| syntax.source(case.input())).collect();
    let blame = |abort| NotPassed::from(abort).blaming(pipeline.steps.last());
    let texts = syntax.print(pipeline, &sources, form, budget)?;
    Ok(texts.into_iter().map(|text| text.map_err(blame)).collect())
}

/// Runs `stage` on the values that are there, and keeps the other verdicts in their places.
fn and_then_all<T, U>(
    verdicts: Vec<Verdict<T>>,
    stage: impl FnOnce(Vec<T>) -> Result<Vec<Verdict<U>>, TargetError>,
) -> Result<Vec<Verdict<U>>, TargetError> {
    let mut values = Vec::new();
    let places: Vec<Verdict> =
        verdicts.into_iter().map(|verdict| verdict.map(|value| values.push(value))).collect();
    let mut results = stage(values)?.into_iter();
    Ok(places
        .into_iter()
        .map(|place| place.and_then(|()| results.next().unwrap_or(Err(SkipReason::NotRun.into()))))
        .collect())
}

/// MLIR's parser simplifies affine maps and merges their operands, by design.
fn differs_only_in_affine_ops(before: &Module, after: &Module) -> bool {
    let touched = touched_ops(before, after);
    !touched.is_empty() && touched.iter().all(|name| name.starts_with("affine."))
}
