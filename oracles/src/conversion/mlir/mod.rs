//! MLIR's own conversion driver, held to its promises and compared with ours.
//!
//! Each case runs first with a detour around every known fault that it could meet, so what fails
//! then is new, and no known fault can hide it. It then runs again without each of those detours.

mod compare;
mod detours;
mod faults;
mod freedoms;
mod reproducer;
mod request;
mod subject;
mod symptom;

use std::borrow::Cow;

use irsmith_ir::Module;
use irsmith_passes::PatternSet;
use irsmith_targets::driver::{MlirDriver, Reply};
use irsmith_targets::{Budget, Driver, TargetError};
use itertools::Itertools;

use self::compare::Comparison;
use self::faults::{ERRATIC, KnownFault, UNREACHABLE_BLOCKS};
use self::request::Request;
use self::subject::Subject;
pub use self::symptom::DriverSymptom;
use self::symptom::Sign;
use super::{count_actions, judge_each, slots};
use crate::{
    Case, Check, Counters, Evidence, Failure, FailureKind, Focus, Judgement, NotPassed, Oracle,
    OracleId, SkipReason, Slot, Symptom, Verdict,
};

/// MLIR's conversion driver keeps its promises, and agrees with ours.
pub const MLIR_CONVERSION: OracleId =
    OracleId::new("mlir-conversion", |target| Some(Box::new(TheirDriver(target.mlir_driver()?))))
        .on_driver(Driver::Mlir);

/// How many times longer a case may take when a hang is to be confirmed.
const CONFIRMING: usize = 25;
/// The same under valgrind.
const UNDER_VALGRIND: usize = 500;

struct TheirDriver<'t>(&'t MlirDriver);

impl Oracle for TheirDriver<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let known = check.avoided.signatures.iter().filter_map(|it| KnownFault::blamed_in(it));
        let experiment = Experiment {
            driver: self.0,
            avoided: known
                .map(|fault| fault.name)
                .chain(ERRATIC.into_iter().filter(|_| check.avoided.erratic))
                .collect(),
            slowdown: if budget.is_provisional() { 1 } else { CONFIRMING },
        };
        Ok(judge_each(cases, |module, set| experiment.check(module, set, counters)))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        slots(focus)
    }

    fn evidence(&self, case: &Case, failure: &Failure, may_be_slow: bool) -> Evidence {
        let is_memory_error = matches!(
            failure.kind(),
            FailureKind::Crash | FailureKind::UseAfterFree | FailureKind::DoubleFree
        );
        let gather = |mut runs: Vec<(_, Request)>| {
            let program = Some(reproducer::source(&failure.message, &runs));
            let failing = runs.pop().filter(|_| may_be_slow && is_memory_error);
            let report = failing.and_then(|(_, request)| {
                self.0.memcheck(&Request { patience: request.patience * UNDER_VALGRIND, ..request })
            });
            let valgrind =
                report.map(|it| if it.is_empty() { "no invalid access".to_owned() } else { it });
            Evidence { program, valgrind }
        };
        replay(case, failure, gather).unwrap_or_default()
    }
}

struct Experiment<'t> {
    driver: &'t MlirDriver,
    /// The known faults that are always gone around.
    avoided: Vec<&'static str>,
    slowdown: usize,
}

impl Experiment<'_> {
    /// Applies `set` to `module`, which verifies, with our driver, and has MLIR's repeat the calls
    /// that the patterns made. Checks that MLIR keeps its own promises and agrees with ours, in
    /// both rollback modes where the patterns need no rollback.
    ///
    /// A set that breaks a precondition is skipped. `counters` gains what
    /// [`check_conversion`](crate::check_conversion) would add, `drivers/compared`, and one of
    /// `drivers/` `agreed`, `agreed-with-detour`, `known-fault`, `freedom` and `unexplained`.
    fn check(&self, module: &Module, set: &PatternSet, counters: &mut Counters) -> Verdict {
        let verdict = self.examine(module, set, counters);
        counters.count(match &verdict {
            Ok(false) => "drivers/agreed",
            Ok(true) => "drivers/agreed-with-detour",
            Err(NotPassed::Failed(failure)) => match &failure.symptom {
                Symptom::Driver(symptom) if symptom.known_fault().is_some() => {
                    "drivers/known-fault"
                }
                _ => "drivers/unexplained",
            },
            Err(NotPassed::Skipped(skip)) if freedoms::ALL.contains(&skip.reason) => {
                "drivers/freedom"
            }
            Err(_) => return verdict.map(drop),
        });
        counters.count("drivers/compared");
        verdict.map(drop)
    }

    /// Returns whether the drivers are known to agree only with a detour.
    fn examine(&self, module: &Module, set: &PatternSet, counters: &mut Counters) -> Verdict<bool> {
        let given = Subject::new(Cow::Borrowed(module), Cow::Borrowed(set))?;
        let pruned = given.without_unreachable_blocks()?;
        let case = pruned.as_ref().unwrap_or(&given);
        let near = self.compare(case, None, counters)?;
        count_actions(set, &case.ours, counters);
        let mut risks = near.into_iter().map(|fault| (case, fault)).collect_vec();
        risks.extend(pruned.is_some().then_some((&given, UNREACHABLE_BLOCKS)));

        let (other, aside) = (case.in_other_mode(), &mut Counters::default());
        if let Some(other) = &other
            && let Some(near) = unless_skipped(self.compare(other, None, aside))?
        {
            counters.count("oracle/rollback-modes");
            risks.extend(near.into_iter().map(|fault| (other, fault)));
        }

        let mut took_detour = false;
        for (case, fault) in risks {
            took_detour |= self.avoided.contains(&fault.name)
                || unless_skipped(self.compare(case, Some(fault), aside))?.is_none();
        }
        Ok(took_detour)
    }

    /// Runs a case with a detour around each known fault but one that is `risked`, and returns
    /// those that needed one.
    fn compare(
        &self,
        case: &Subject<'_>,
        risked: Option<&'static KnownFault>,
        counters: &mut Counters,
    ) -> Verdict<Vec<&'static KnownFault>> {
        let (mut request, near) = case.request(risked)?;
        request.patience *= self.slowdown;
        let theirs = self.ask(&request)?;
        let mut verdict = Comparison::new(case, &request, &theirs).judge(counters);
        if verdict == Ok(true) && request.mute(|_| true) {
            counters.count("oracle/failing-pattern");
            verdict = compare::check_trace(case, &self.ask(&request)?, &theirs).map(|()| true);
        }
        let mut failure = match verdict {
            Ok(_) => return Ok(near),
            Err(NotPassed::Failed(failure)) => *failure,
            Err(skipped) => return Err(skipped),
        };
        case.check_ours()?;
        let methods = case.request(risked)?.0.methods();
        let diagnostics = theirs.diagnostics.iter().filter(|line| !line.is_empty());
        let diagnostics = diagnostics.map(|line| format!("MLIR says: {line}\n")).join("");
        failure.detail = format!("calls: {}\n{diagnostics}{}", methods.join(", "), failure.detail);
        failure.touched = methods.into_iter().map(str::to_owned).sorted().collect();
        Err(attribute(failure, case, risked).into())
    }

    fn ask(&self, request: &Request<'_>) -> Verdict<Reply> {
        self.driver.ask(request).map_err(|error| SkipReason::WorkerLost.because(error.to_string()))
    }
}

/// Notes in `failure` the mode that it takes, and the fault whose detour cures it.
fn attribute(mut failure: Failure, case: &Subject, risked: Option<&'static KnownFault>) -> Failure {
    let Symptom::Driver(symptom) = &mut failure.symptom else { return failure };
    (symptom.risked, symptom.is_mode_switched) = (risked, case.is_switched);
    let message = format!("{}{}", case.mode_note(), failure.message);
    failure.message = match (symptom.known_fault(), risked) {
        (Some(KnownFault { name, cause, .. }), _) => {
            failure.touched.clear();
            format!("{name}: {message}; {cause}")
        }
        (None, Some(fault)) => format!("{message} (near {})", fault.name),
        (None, None) => message,
    };
    failure
}

fn unless_skipped<T>(verdict: Verdict<T>) -> Verdict<Option<T>> {
    match verdict {
        Err(NotPassed::Skipped(_)) => Ok(None),
        verdict => verdict.map(Some),
    }
}

/// Hands over the runs that show a failure, each with a title. The one that fails is the last, and
/// any before it are what it differs from.
fn replay<T>(
    case: &Case,
    failure: &Failure,
    take: impl FnOnce(Vec<(&'static str, Request<'_>)>) -> T,
) -> Option<T> {
    let Symptom::Driver(symptom) = &failure.symptom else { return None };
    let (module, set, risked) = (&case.module, case.patterns()?, symptom.risked);
    let given = Subject::new(Cow::Borrowed(module), Cow::Borrowed(set)).ok()?;
    let is_whole = risked.is_some_and(|fault| fault.name == UNREACHABLE_BLOCKS.name);
    let pruned = given.without_unreachable_blocks().ok()?.filter(|_| !is_whole);
    let case = pruned.as_ref().unwrap_or(&given);
    let other = case.in_other_mode().filter(|_| symptom.is_mode_switched);

    let mut runs = Vec::new();
    if matches!(symptom.sign, Sign::Trace(_)) {
        let (mut muted, _) = case.request(risked).ok()?;
        muted.mute(|_| true);
        runs.push(("with the patterns that are undone failing at once", muted));
    }
    for case in [case].into_iter().chain(&other) {
        let title = if case.set.config.rollback { "with rollback" } else { "without rollback" };
        runs.push((title, case.request(risked).ok()?.0));
    }
    Some(take(runs))
}
