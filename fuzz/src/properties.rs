//! The checks behind the libFuzzer targets and the proptest suites.
//!
//! Each takes the bytes that the fuzzer made up, and fails with a [`Counterexample`] that is
//! already a reduced finding, ready to be saved as a `.mlir` file.

use std::fmt;
use std::str::FromStr;

use arbitrary::Unstructured;
use irsmith_generators::{Config, conversion_case, program, wild_module};
use irsmith_ir::{Fault, Module, ParseOptions};
use irsmith_oracles::{Case, Check, Judgement, NotPassed, Skip, SkipReason, registry};
use irsmith_passes::{Pipeline, Step, passes};
use irsmith_targets::{Budget, Builtin, Closure, Target, TargetError};

use crate::finding::Finding;
use crate::triage::{Suspect, Triage};

/// A reduced case on which a property does not hold. It displays as the text of a finding.
#[derive(Clone, thiserror::Error)]
#[error("{}", .0.text)]
pub struct Counterexample(pub(crate) Box<Finding>);

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// A property of irsmith's own IR, passes and driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Property {
    /// The conversion driver keeps its promises on a random pattern set.
    Conversion,
    /// A random pipeline's output verifies and refines its input.
    Passes,
    /// A module is the same after printing and parsing.
    RoundTrip,
    /// Compiled code agrees with the interpreter.
    Differential,
    /// The parser survives any text, and what it accepts survives a round trip.
    Parser,
}

impl Property {
    /// Checks the case that `bytes` stand for.
    pub fn check(self, bytes: &[u8]) -> Result<(), Counterexample> {
        self.check_with(bytes, None)
    }

    /// The same with a planted fault switched on.
    pub fn check_with(self, bytes: &[u8], fault: Option<Fault>) -> Result<(), Counterexample> {
        let Some((check, case)) = self.case(bytes) else { return Ok(()) };
        in_process(check_case(&Builtin::new(fault), &[check], case))
    }

    fn case(self, bytes: &[u8]) -> Option<(Check, Case)> {
        let u = &mut Unstructured::new(bytes);
        Some(match self {
            Self::Conversion => {
                let (module, patterns) = conversion_case(u);
                (registry::CONVERSION.into(), Case::conversion(module, patterns))
            }
            Self::Passes => {
                let steps: Vec<_> = (0..u.int_in_range(1..=3).ok()?)
                    .filter_map(|_| u.choose(passes()).ok())
                    .map(|pass| Step::new(pass.name))
                    .collect();
                (
                    Check::new(registry::PASSES, Pipeline::new(steps)),
                    generated(u, &Config::default()),
                )
            }
            Self::RoundTrip if u.arbitrary().ok()? => {
                (registry::ROUND_TRIP.into(), Case::new(wild_module(u), Vec::new()))
            }
            Self::RoundTrip => (registry::ROUND_TRIP.into(), generated(u, &Config::default())),
            Self::Differential => (registry::JIT.into(), generated(u, &Config::default())),
            Self::Parser => {
                let text = std::str::from_utf8(bytes).ok()?;
                let module =
                    Module::parse_with(text, &ParseOptions::default().allow_unregistered(true))
                        .inspect_err(|error| drop(error.render(text)))
                        .ok()?;
                module.verify().inspect_err(|_| drop(module.to_string())).ok()?;
                (registry::ROUND_TRIP.into(), Case::new(module, Vec::new()))
            }
        })
    }
}

impl FromStr for Property {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        clap::ValueEnum::from_str(&name.replace('_', "-"), false)
    }
}

fn generated(u: &mut Unstructured, config: &Config) -> Case {
    let program = program(u, config);
    Case::new(program.module, program.calls)
}

/// What became of a case that did not fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checked {
    /// The pipeline changed it, and the output is right.
    Changed,
    /// The pipeline left it as it was.
    Unchanged,
    /// It could not be judged, as when the pass declines it.
    Skipped(Skip),
}

/// Why [`check_target`] did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// The target has a bug.
    #[error(transparent)]
    Found(#[from] Counterexample),
    /// The target could not be run.
    #[error(transparent)]
    Target(#[from] TargetError),
}

/// Checks what `pipeline` makes, in `target`, of the program that `bytes` stand for: it must end,
/// and its output must verify and refine its input. `pipeline` is as [`Target::prepare`] gives it.
///
/// A target that skips every case passes every time, so count what comes back.
pub fn check_target(
    bytes: &[u8],
    config: &Config,
    target: &dyn Target,
    pipeline: &Pipeline,
) -> Result<Checked, CheckError> {
    let case = generated(&mut Unstructured::new(bytes), config);
    check_case(target, &[Check::new(registry::PASSES, pipeline.clone())], case)
}

/// Checks a pass of your own, written in Rust on irsmith's IR, on the program that `bytes` stand
/// for: it must not panic or misuse the arena, and its output must verify, survive a round trip,
/// and refine its input. A pass that returns an error has declined, which is no failure;
/// [`check_target`] on a [`Closure`] tells how often that happens.
pub fn check_pass<E>(
    bytes: &[u8],
    config: &Config,
    pass: impl Fn(&mut Module) -> Result<(), E>,
) -> Result<(), Counterexample> {
    let target = Closure::new(|module| pass(module).map_err(|_| "it returned an error".to_owned()));
    let checks = [registry::PASSES, registry::ROUND_TRIP]
        .map(|it| Check::new(it, Step::new("rust-pass").into()));
    in_process(check_case(&target, &checks, generated(&mut Unstructured::new(bytes), config)))
}

/// The first failure among `checks`, or else what the first of them says.
fn check_case(target: &dyn Target, checks: &[Check], case: Case) -> Result<Checked, CheckError> {
    let mut first = None;
    for check in checks {
        let Judgement { verdict, change, .. } = check.judge_one(target, &case, Budget::CONFIRM)?;
        first.get_or_insert(match verdict {
            Ok(()) if change.is_some_and(|it| it.is_changed) => Checked::Changed,
            Ok(()) => Checked::Unchanged,
            // A fuzzer must see it, and knows the bytes.
            Err(NotPassed::Skipped(Skip { reason: SkipReason::IrsmithPanicked, words })) => {
                panic!("irsmith {words}")
            }
            Err(NotPassed::Skipped(skip)) => Checked::Skipped(skip),
            Err(NotPassed::Failed(failure)) => {
                let suspect = Suspect::new(check.clone(), case.clone(), *failure);
                match Triage::new(target, Budget::CONFIRM).run(suspect, &mut |_| ())? {
                    Ok(finding) => return Err(Counterexample(Box::new(finding)).into()),
                    Err(reason) => Checked::Skipped(reason.into()),
                }
            }
        });
    }
    Ok(first.unwrap_or(Checked::Unchanged))
}

/// Nothing has to be started or prepared for code in this process, so only a bug can come back.
fn in_process(result: Result<Checked, CheckError>) -> Result<(), Counterexample> {
    match result {
        Err(CheckError::Found(counterexample)) => Err(counterexample),
        Ok(_) | Err(CheckError::Target(_)) => Ok(()),
    }
}
