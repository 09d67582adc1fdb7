//! MLIR's own conversion driver as a target.
//!
//! Each case runs first with a detour around every known fault that it could meet, so what fails
//! then is new, and no known fault can hide it. It then runs again without each of those detours.

mod compare;
mod detours;
mod faults;
mod freedoms;
mod install;
mod memcheck;
mod reproducer;
mod request;
mod subject;
mod worker;

use std::borrow::Cow;
use std::path::PathBuf;

use irsmith_ir::Module;
use irsmith_passes::PatternSet;
use itertools::Itertools;

use self::compare::Comparison;
use self::faults::{KnownFault, UNREACHABLE_BLOCKS};
pub use self::install::MlirDriverError;
use self::request::Request;
use self::subject::Subject;
use self::worker::{Reply, Worker};
use crate::conversion::count_actions;
use crate::{Counters, Objection, Verdict};

/// How many times longer a case may take when a hang is to be confirmed.
const PATIENT: usize = 25;

/// Runs pattern sets on the installed MLIR's conversion driver, through a worker process.
pub struct MlirDriver {
    executable: PathBuf,
    worker: Worker,
    avoided: Vec<&'static str>,
    /// Whether a hang is to be confirmed, and not only suspected.
    pub(crate) is_patient: bool,
}

impl MlirDriver {
    /// What to [`avoid`](Self::avoid) so that verdicts are the same in every process: a fault that
    /// depends on addresses.
    pub const ERRATIC: &str = faults::ERRATIC;

    /// Starts a worker. The first time for an installation of MLIR, this compiles it.
    pub fn new() -> Result<Self, MlirDriverError> {
        let executable = install::executable()?;
        let worker = Worker::start(&executable)?;
        Ok(Self { worker, executable, avoided: Vec::new(), is_patient: false })
    }

    /// The installed release, such as `MLIR 22.1.8`.
    pub fn version() -> Result<String, MlirDriverError> {
        Ok(format!("MLIR {}", install::llvm_config(&["--version"])?.trim()))
    }

    /// From now on, goes around just the known faults that these signatures of failures name.
    pub fn avoid(&mut self, signatures: &[String]) {
        let faults = signatures.iter().filter_map(|signature| KnownFault::blamed_in(signature));
        self.avoided = faults.map(|fault| fault.name).collect();
    }

    /// Applies `set` to `module`, which verifies, with our driver, and has MLIR's repeat the calls
    /// that the patterns made. Checks that MLIR keeps its own promises and agrees with ours, in
    /// both rollback modes where the patterns need no rollback.
    ///
    /// A set that breaks a precondition is skipped. `counters` gains what
    /// [`check_conversion`](crate::check_conversion) would add, `drivers/compared`, and one of
    /// `drivers/` `agreed`, `agreed-with-detour`, `known-fault`, `freedom` and `unexplained`.
    pub fn check(&mut self, module: &Module, set: &PatternSet, counters: &mut Counters) -> Verdict {
        let verdict = self.examine(module, set, counters);
        counters.count(match &verdict {
            Ok(false) => "drivers/agreed",
            Ok(true) => "drivers/agreed-with-detour",
            Err(Objection::Failed(failure)) => match KnownFault::blamed_in(&failure.signature) {
                Some(_) => "drivers/known-fault",
                None => "drivers/unexplained",
            },
            Err(Objection::Skipped(reason)) if reason.starts_with("freedom") => "drivers/freedom",
            Err(_) => return verdict.map(drop),
        });
        counters.count("drivers/compared");
        verdict.map(drop)
    }

    /// Returns whether the drivers are known to agree only with a detour.
    fn examine(
        &mut self,
        module: &Module,
        set: &PatternSet,
        counters: &mut Counters,
    ) -> Verdict<bool> {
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
        &mut self,
        case: &Subject<'_>,
        risked: Option<&KnownFault>,
        counters: &mut Counters,
    ) -> Verdict<Vec<&'static KnownFault>> {
        let (mut request, near) = case.request(risked)?;
        request.patience *= if self.is_patient { PATIENT } else { 1 };
        let theirs = self.ask(&request)?;
        let mut verdict = Comparison::new(case, &request, &theirs).judge(counters);
        if verdict == Ok(true) && request.mute(|_| true) {
            counters.count("oracle/failing-pattern");
            verdict = compare::check_trace(case, &self.ask(&request)?, &theirs).map(|()| true);
        }
        let mut failure = match verdict {
            Ok(_) => return Ok(near),
            Err(Objection::Failed(failure)) => *failure,
            Err(objection) => return Err(objection),
        };
        case.check_ours()?;
        let methods = case.request(risked)?.0.methods();
        let diagnostics = theirs.diagnostics.iter().filter(|line| !line.is_empty());
        let diagnostics = diagnostics.map(|line| format!("MLIR says: {line}\n")).join("");
        failure.detail = format!("calls: {}\n{diagnostics}{}", methods.join(", "), failure.detail);
        failure.message.insert_str(0, case.mode_note());
        failure.touched = methods.into_iter().map(str::to_owned).sorted().collect();
        Err(match risked {
            Some(fault) => fault.label(failure),
            None => failure,
        }
        .into())
    }

    fn ask(&mut self, request: &Request<'_>) -> Verdict<Reply> {
        let reply = self.worker.ask(request).or_else(|_| {
            self.worker = Worker::start(&self.executable)?;
            self.worker.ask(request)
        });
        reply.map_err(|_| Objection::Skipped("worker-lost"))
    }

    /// What valgrind reports on a case that failed with `message`: `None` if it is not installed,
    /// and empty if it saw no invalid access. It takes seconds, so it is for confirming a finding.
    pub fn memcheck(module: &Module, set: &PatternSet, message: &str) -> Option<String> {
        replay(module, set, message, |mut runs| memcheck::report(runs.pop()?.1))?
    }

    /// A C++ program that needs only MLIR, and makes the calls of a case that failed with
    /// `message`. `None` if MLIR would not be given the case.
    pub fn reproducer(module: &Module, set: &PatternSet, message: &str) -> Option<String> {
        replay(module, set, message, |runs| reproducer::source(message, &runs))
    }
}

fn unless_skipped<T>(verdict: Verdict<T>) -> Verdict<Option<T>> {
    match verdict {
        Err(Objection::Skipped(_)) => Ok(None),
        verdict => verdict.map(Some),
    }
}

/// Hands over the runs that show a failure, each with a title. The one that fails is the last, and
/// any before it are what it differs from.
fn replay<T>(
    module: &Module,
    set: &PatternSet,
    message: &str,
    take: impl FnOnce(Vec<(&'static str, Request<'_>)>) -> T,
) -> Option<T> {
    let risked = KnownFault::named_in(message);
    let given = Subject::new(Cow::Borrowed(module), Cow::Borrowed(set)).ok()?;
    let is_whole = risked.is_some_and(|fault| fault.name == UNREACHABLE_BLOCKS.name);
    let pruned = given.without_unreachable_blocks().ok()?.filter(|_| !is_whole);
    let case = pruned.as_ref().unwrap_or(&given);
    let other = case.in_other_mode().filter(|other| message.contains(other.mode_note()));

    let mut runs = Vec::new();
    if message.contains(compare::TRACE) {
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
