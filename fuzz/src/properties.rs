//! The checks behind the libFuzzer targets and the proptest suites.
//!
//! Each takes the bytes that the fuzzer made up, and fails with a [`Counterexample`] that is
//! already a reduced finding, ready to be saved as a `.mlir` file.

use std::fmt;
use std::str::FromStr;

use arbitrary::Unstructured;
use irsmith_generators::{Config, conversion_case, program, wild_module};
use irsmith_ir::{Fault, Module, ParseOptions};
use irsmith_oracles::{
    Case, Check, Counters, Failure, Objection, Oracle, Pace, Target, Verdict, catching_panics,
    check_refinement, check_round_trip, check_well_formed,
};
use irsmith_passes::{Pipeline, Step, passes};

use crate::finding::Finding;
use crate::reduce::{Interest, Test, reduce};
use crate::triage::{Suspect, Triage, is_same_bug};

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
        let target = Target::builtin(fault);
        let verdicts = target.judge(
            &check,
            std::slice::from_ref(&case),
            Pace::CONFIRM,
            &mut Counters::default(),
        );
        let Some(failure) =
            verdicts.into_iter().flatten().find_map(|verdict| verdict.err()?.into_failure())
        else {
            return Ok(());
        };
        let suspect = Suspect { check, case, failure };
        let triage = Triage {
            target: &target,
            pace: Pace::CONFIRM,
            deadline: &|| None,
            may_blame_others: false,
            is_tireless: false,
        };
        let reduced =
            triage.run(suspect.clone(), &mut |_| ()).ok().and_then(Result::ok).unwrap_or(suspect);
        Err(Counterexample(Box::new(Finding::new(&reduced, &target, false))))
    }

    fn case(self, bytes: &[u8]) -> Option<(Check, Case)> {
        let u = &mut Unstructured::new(bytes);
        Some(match self {
            Self::Conversion => {
                let (module, patterns) = conversion_case(u);
                (Oracle::Conversion.into(), Case::conversion(module, patterns))
            }
            Self::Passes => {
                let steps: Vec<_> = (0..u.int_in_range(1..=3).ok()?)
                    .filter_map(|_| u.choose(passes()).ok())
                    .map(|pass| Step::new(pass.name))
                    .collect();
                (Check::new(Oracle::Passes, Pipeline::new(steps)), generated(u, &Config::default()))
            }
            Self::RoundTrip if u.arbitrary().ok()? => {
                (Oracle::RoundTrip.into(), Case::new(wild_module(u), Vec::new()))
            }
            Self::RoundTrip => (Oracle::RoundTrip.into(), generated(u, &Config::default())),
            Self::Differential => (Oracle::Jit.into(), generated(u, &Config::default())),
            Self::Parser => {
                let text = std::str::from_utf8(bytes).ok()?;
                let module =
                    Module::parse_with(text, &ParseOptions::default().allow_unregistered(true))
                        .inspect_err(|error| drop(error.render(text)))
                        .ok()?;
                module.verify().inspect_err(|_| drop(module.to_string())).ok()?;
                (Oracle::RoundTrip.into(), Case::new(module, Vec::new()))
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

/// Checks a pass of your own, written in Rust on irsmith's IR, on the program that `bytes` stand
/// for: it must not panic or misuse the arena, and its output must verify, survive a round trip,
/// and refine its input. A pass that returns an error has declined, which is no failure.
pub fn check_pass<E>(
    bytes: &[u8],
    config: &Config,
    pass: impl Fn(&mut Module) -> Result<(), E>,
) -> Result<(), Counterexample> {
    let judge = |case: &Case| {
        catching_panics(|| {
            let mut output = case.module.clone();
            pass(&mut output).map_err(|_| Objection::DECLINED)?;
            check_well_formed(&output)?;
            check_round_trip(&output)?;
            check_refinement(&case.module, &output, &case.calls)
        })
    };
    let mut case = generated(&mut Unstructured::new(bytes), config);
    let Err(Objection::Failed(failure)) = judge(&case) else { return Ok(()) };
    case.calls = failure.witness.iter().map(|witness| witness.call.clone()).collect();
    let (case, failure) = reduce(case, (*failure).clone(), &mut OwnPass { judge, bug: *failure });
    let suspect = Suspect { check: Check::default(), case, failure };
    Err(Counterexample(Box::new(Finding::new(&suspect, &Target::builtin(None), false))))
}

struct OwnPass<F> {
    judge: F,
    bug: Failure,
}

impl<F: Fn(&Case) -> Verdict> Test for OwnPass<F> {
    type Evidence = Failure;

    fn batch_size(&self) -> usize {
        1
    }

    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<Failure>>> {
        let failures = candidates.iter().map(|case| {
            (self.judge)(case)
                .err()?
                .into_failure()
                .filter(|failure| is_same_bug(&self.bug, failure))
        });
        Some(failures.map(|failure| failure.map_or(Interest::Lost, Interest::Shows)).collect())
    }
}
