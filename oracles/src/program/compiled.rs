//! After the pipeline, `mlir-runner` agrees with the interpreter on the input.

use irsmith_interp::Program;
use irsmith_ir::{Call, Module};
use irsmith_passes::Pipeline;
use irsmith_targets::harness::{RESULTS_MARK, read_value, with_printing_main};
use irsmith_targets::{
    Budget, Execution, Input, Runner, Target, TargetError, lowering_for, lowers_with,
};
use itertools::Itertools;

use super::and_then_all;
use super::refinement::{compare, expectation, no_result};
use crate::registry::{Built, JIT, PASSES};
use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, InLowering, Judgement, NotPassed,
    Oracle, OracleId, Passes, Reproduction, SkipReason, Slot, Verdict, facts,
};

/// After the pipeline, `mlir-runner` at `-O0` agrees with the interpreter.
pub const COMPILED: OracleId = OracleId::new("compiled", |target| build(target, false));
/// The same at `-O3`.
pub const OPTIMIZED: OracleId = OracleId::new("optimized", |target| build(target, true));

/// How many of a case's calls are compiled.
const MAX_CALLS: usize = 3;

fn build(target: &dyn Target, optimize: bool) -> Built<'_> {
    Some(Box::new(Compiled { target, runner: target.runner()?, optimize }))
}

struct Compiled<'t> {
    target: &'t dyn Target,
    runner: &'t Runner,
    optimize: bool,
}

impl Oracle for Compiled<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let comparable = |case| {
            let expected = Expected::of(case)?;
            let is_bound = |step| {
                facts::preserves_semantics(step)
                    && facts::broken_precondition(step, &expected.harness).is_none()
            };
            if check.pipeline.steps.iter().all(is_bound) {
                Ok(expected)
            } else {
                Err(SkipReason::Precondition.into())
            }
        };
        let verdicts = and_then_all(cases.iter().map(comparable).collect(), |expected| {
            let verdicts = self.compare(&check.pipeline, &expected, budget)?;
            self.blame(check, &expected, verdicts)
        })?;
        Ok(check.tally(verdicts, counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        let needs_pass = self.runner.is_of_another_release();
        match focus {
            Focus::Everything => vec![Slot::new(Passes::Drawn(needs_pass.into()..=1), 0.03)],
            Focus::File(pipeline) if needs_pass && pipeline.steps.is_empty() => Vec::new(),
            Focus::Pipeline(pipeline) if pipeline.steps.is_empty() => Vec::new(),
            Focus::File(_) if self.optimize => Vec::new(),
            // A file with no passes to test is a test of the lowering.
            Focus::Pipeline(pipeline) | Focus::File(pipeline) => {
                vec![Slot::with_pipeline(pipeline, 0.03)]
            }
        }
    }

    fn cost(&self) -> Cost {
        let cost = Cost { first_batch: 12, ..Cost::starting_tool(1.0) };
        if self.optimize { Cost { start: 250.0, case: 40.0, ..cost } } else { cost }
    }

    /// Wrong machine code may be the fault of the passes, of a lowering pass on what they made, or of
    /// our own interpreter, which the JIT would then contradict.
    fn sharper_checks(&self, check: &Check, case: &Case) -> Vec<Check> {
        let lowering = lowering_for([&case.module]);
        let whole = Pipeline::new([check.pipeline.steps.clone(), lowering.steps].concat());
        let alone = Some(check.pipeline.clone()).filter(|it| !it.steps.is_empty());
        let pipelines = alone.into_iter().chain([whole]);
        pipelines.map(|pipeline| Check::new(PASSES, pipeline)).chain([JIT.into()]).collect()
    }

    fn reproduction(&self, failure: &Failure) -> Reproduction {
        match failure.kind() {
            FailureKind::WrongCode if !self.optimize => Reproduction::Computes,
            _ => Reproduction::Irsmith,
        }
    }
}

impl Compiled<'_> {
    fn compare(
        &self,
        pipeline: &Pipeline,
        expected: &[Expected],
        budget: Budget,
    ) -> Result<Vec<Verdict>, TargetError> {
        let outputs = if pipeline.steps.is_empty() {
            expected.iter().map(|it| Ok(it.harness.clone())).collect()
        } else {
            let harnesses = expected.iter().map(|it| Input::from(&it.harness)).collect_vec();
            // A fault that shows only with the harness in place is not one of this case.
            let skip = |abort| SkipReason::NotLowered.because(format!("{abort}"));
            let runs = self.target.run(pipeline, &harnesses, budget)?;
            runs.into_iter().map(|run| run.output.map_err(skip)).collect()
        };
        let executions = and_then_all(outputs, |modules| {
            Ok(self.runner.run(&modules, self.optimize)?.into_iter().map(Ok).collect())
        })?;
        Ok(expected.iter().zip(executions).map(|(expected, it)| expected.compare(it?)).collect())
    }

    /// A pass is blamed only if the case comes out right without it.
    fn blame(
        &self,
        check: &Check,
        expected: &[Expected],
        mut verdicts: Vec<Verdict>,
    ) -> Result<Vec<Verdict>, TargetError> {
        let Some(last) = check.pipeline.steps.last() else { return Ok(verdicts) };
        let failed =
            verdicts.iter().positions(|it| matches!(it, Err(NotPassed::Failed(_)))).collect_vec();
        let harnesses = failed.iter().map(|&index| expected[index].harness.clone()).collect_vec();
        for (index, baseline) in failed.into_iter().zip(self.runner.run(&harnesses, self.optimize)?)
        {
            let (expected, verdict) = (&expected[index], verdicts[index].clone());
            verdicts[index] = verdict.map_err(|failed| match expected.compare(baseline) {
                Ok(()) => failed.blaming(Some(last)),
                // The way without the pass has the pass in it, so it may be guilty after all.
                Err(NotPassed::Failed(_))
                    if self.runner.shares_passes()
                        && lowers_with(&expected.harness, &last.name) =>
                {
                    let in_lowering =
                        Some(InLowering { oracle: check.oracle, pass: last.name.clone() });
                    failed.map_failure(|failure| Failure { in_lowering, ..failure })
                }
                Err(_) => SkipReason::LoweringDisagrees.into(),
            });
        }
        Ok(verdicts)
    }
}

/// A case's module with a function that prints the results of some calls, and what that prints.
struct Expected {
    harness: Module,
    calls: Vec<Call>,
    outcome: irsmith_interp::Outcome,
    /// The case's own module, to read the output by.
    module: Module,
}

impl Expected {
    fn of(case: &Case) -> Verdict<Self> {
        let program = Program::new(&case.module);
        let is_defined =
            |call: &&Call| expectation(&program, call, case.calls().len() == 1).is_ok();
        let calls = case.calls().iter().filter(is_defined).take(MAX_CALLS).cloned().collect_vec();
        if calls.is_empty() {
            return Err(SkipReason::NoDefinedCall.into());
        }
        let harness = with_printing_main(&case.module, Runner::ENTRY, &calls)
            .ok_or(SkipReason::UnsupportedSignature)?;
        let outcome =
            expectation(&Program::new(&harness), &Call::new(Runner::ENTRY, Vec::new()), true)?;
        Ok(Self { harness, calls, outcome, module: case.module.clone() })
    }

    fn compare(&self, execution: Execution) -> Verdict {
        let printed = match execution {
            Execution::Printed(printed) => printed,
            Execution::Died(how) => {
                return Err(no_result(&self.calls[0], format!("the compiled program {how}")).into());
            }
            Execution::NotLowered(why) => return Err(SkipReason::NotLowered.because(why)),
            Execution::NotCompiled(why) => return Err(SkipReason::NotCompiled.because(why)),
        };
        let mark = format!("{RESULTS_MARK}\n");
        let observed =
            |printed: &str| self.outcome.with_observed(Vec::new(), Vec::new(), printed.to_owned());
        let (expected, actual) =
            (self.outcome.printed.split(&mark).collect_vec(), printed.split(&mark).collect_vec());
        // The piece before the first mark is what the first call itself printed.
        for (index, expected) in expected.iter().enumerate() {
            let (call, actual) = (
                &self.calls[index.saturating_sub(1).min(self.calls.len() - 1)],
                actual.get(index).copied().unwrap_or_default(),
            );
            let verdict = compare(call, &observed(expected), &observed(actual));
            verdict.map_err(|not_passed| {
                not_passed.map_failure(|failure| self.explain(call, actual).unwrap_or(failure))
            })?;
        }
        Ok(())
    }

    /// The same mismatch in terms of the call's results, and not of the words that were printed.
    fn explain(&self, call: &Call, printed: &str) -> Option<Failure> {
        let expected = expectation(&Program::new(&self.module), call, true).ok()?;
        let mut words = printed.lines().filter_map(|line| line.parse().ok());
        let mut read = |ty| read_value(&self.module, ty, &mut words);
        let results = expected.result_types.iter().map(|&ty| read(ty)).collect::<Option<_>>()?;
        let memory = expected.memory.iter().map(|memory| read(memory.ty)).collect::<Option<_>>()?;
        match compare(
            call,
            &expected,
            &expected.with_observed(results, memory, expected.printed.clone()),
        ) {
            Err(NotPassed::Failed(failure)) => Some(*failure),
            _ => None,
        }
    }
}
