//! What is under test, and the one way to put cases through it.

use std::sync::{Mutex, OnceLock, PoisonError};

use irsmith_ir::{Fault, Module};
use irsmith_passes::{PassError, Pipeline};

use crate::tool::{Pace, Tool, ToolError};
use crate::{
    Case, Change, Check, Counters, MlirDriver, MlirDriverError, Objection, Oracle, Runner, Verdict,
    builtin, catching_panics, check_conversion, external,
};

/// Why a target could not be asked. None of these is a finding.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after the error that it holds")]
pub enum TargetError {
    #[error(transparent)]
    Tool(#[from] ToolError),
    #[error(transparent)]
    Pass(#[from] PassError),
    #[error(transparent)]
    MlirDriver(#[from] MlirDriverError),
    #[error("the {0} oracle needs an external tool; name one with --opt")]
    NeedsTool(Oracle),
}

/// The built-in passes and driver, or an external `mlir-opt`.
#[derive(Default)]
pub struct Target {
    tool: Option<Tool>,
    fault: Option<Fault>,
    runner: OnceLock<Option<Runner>>,
    /// Workers that no thread is using.
    idle_drivers: Mutex<Vec<MlirDriver>>,
}

impl Target {
    /// irsmith's own code, with `fault` switched on while a case is judged.
    pub fn builtin(fault: Option<Fault>) -> Self {
        Self { fault, ..Self::default() }
    }

    /// An external tool.
    pub fn external(tool: Tool) -> Self {
        Self { tool: Some(tool), ..Self::default() }
    }

    /// The external tool, if that is what this is.
    pub fn tool(&self) -> Option<&Tool> {
        self.tool.as_ref()
    }

    /// The planted fault that is switched on.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// The means to compile and run the tool's output, if they are installed.
    pub fn runner(&self) -> Option<&Runner> {
        self.runner.get_or_init(|| Runner::find(Some(self.tool()?)).ok()).as_ref()
    }

    /// `pipeline` with each pass nested where it can run, or why it cannot run at all.
    pub fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        match &self.tool {
            Some(tool) => Ok(tool.prepare(pipeline)?),
            None => Ok(pipeline.validate().map(|()| pipeline.clone())?),
        }
    }

    /// What `pipeline` makes of each case's module.
    pub fn transform(
        &self,
        pipeline: &Pipeline,
        cases: &[Case],
        pace: Pace,
    ) -> Result<Vec<Verdict<Module>>, TargetError> {
        let _guard = Fault::inject(self.fault);
        Ok(match &self.tool {
            Some(tool) => external::transform(tool, pipeline, cases, pace)?,
            None => cases
                .iter()
                .map(|case| builtin::transform(pipeline, &case.module, &mut Counters::default()))
                .collect(),
        })
    }

    /// Why `pipeline` declines `case`, in the pass's own words.
    #[doc(hidden)]
    pub fn refusal(&self, pipeline: &Pipeline, case: &Case) -> Result<Option<String>, TargetError> {
        let _guard = Fault::inject(self.fault);
        Ok(match &self.tool {
            Some(tool) => tool.refusal(pipeline, case.source())?,
            None => pipeline.run(&mut case.module.clone()).err().map(|error| error.to_string()),
        })
    }

    /// One verdict for each case. `counters` learns which oracles were really exercised.
    pub fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        pace: Pace,
        counters: &mut Counters,
    ) -> Result<Vec<Verdict<Change>>, TargetError> {
        let _guard = Fault::inject(self.fault);
        let verdicts = match (&self.tool, check.oracle) {
            (Some(tool), Oracle::Passes) => {
                return Ok(external::judge_passes(
                    tool,
                    || self.runner(),
                    check,
                    cases,
                    pace,
                    counters,
                )?);
            }
            (None, Oracle::Passes) => {
                let judge = |case| builtin::judge_passes(&check.pipeline, case, counters);
                return Ok(cases.iter().map(judge).collect());
            }
            (_, Oracle::Conversion) => {
                let judge = |case: &Case| {
                    catching_panics(|| check_conversion(&case.module, patterns_of(case)?, counters))
                };
                return Ok(cases.iter().map(judge).map(without_change).collect());
            }
            (_, Oracle::MlirConversion) => {
                let idle = || self.idle_drivers.lock().unwrap_or_else(PoisonError::into_inner);
                let driver = idle().pop();
                let mut driver = driver.map_or_else(MlirDriver::new, Ok)?;
                driver.avoid(&check.avoided);
                driver.is_patient = ![Pace::SEARCH, Pace::REDUCE].contains(&pace);
                let judge = |case: &Case| {
                    catching_panics(|| driver.check(&case.module, patterns_of(case)?, counters))
                };
                let verdicts = cases.iter().map(judge).map(without_change).collect();
                idle().push(driver);
                return Ok(verdicts);
            }
            (_, Oracle::Jit) => each(cases, |case| builtin::check_jit(&case.module, &case.calls)),
            (_, Oracle::Rejection) => each(cases, |case| builtin::check_rejection(&case.module)),
            (None, Oracle::RoundTrip) => {
                each(cases, |case| builtin::check_round_trip(&case.module))
            }
            (Some(tool), Oracle::RoundTrip) => external::judge_round_trip(tool, cases, pace)?,
            (Some(tool), Oracle::Bytecode) => external::judge_bytecode(tool, cases, pace)?,
            (Some(tool), Oracle::Repeat) => {
                external::judge_repeat(tool, &check.pipeline, cases, pace)?
            }
            (Some(tool), Oracle::RollbackModes) => {
                external::judge_rollback_modes(tool, &check.pipeline, cases, pace)?
            }
            (Some(tool), Oracle::Compiled | Oracle::Optimized) => match self.runner() {
                Some(runner) => runner.judge(tool, check, cases, pace)?,
                None => vec![Err(Objection::Skipped("no-runner")); cases.len()],
            },
            (None, oracle) => return Err(TargetError::NeedsTool(oracle)),
        };
        let judged =
            verdicts.iter().filter(|verdict| !matches!(verdict, Err(Objection::Skipped(_))));
        counters.add(format!("oracle/{}", check.oracle), judged.count() as u64);
        Ok(verdicts.into_iter().map(without_change).collect())
    }
}

fn each(cases: &[Case], check: impl Fn(&Case) -> Verdict) -> Vec<Verdict> {
    cases.iter().map(|case| catching_panics(|| check(case))).collect()
}

fn without_change(verdict: Verdict) -> Verdict<Change> {
    verdict.map(|()| Change::default())
}

fn patterns_of(case: &Case) -> Verdict<&irsmith_passes::PatternSet> {
    case.patterns.as_ref().ok_or(Objection::Skipped("no-patterns"))
}
