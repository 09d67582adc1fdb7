//! MLIR's own conversion driver as a target.

mod compare;
mod faults;
mod freedoms;
mod reproducer;
mod request;
mod worker;

use std::path::PathBuf;

use irsmith_ir::{Module, equivalent};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::ConversionError;
use itertools::Itertools;

use self::compare::Comparison;
use self::faults::KnownFault;
use self::request::{Call, Request, Undone};
pub use self::worker::MlirDriverError;
use self::worker::{Ending, Reply, Worker};
use crate::conversion::recording::Recording;
use crate::conversion::{count_actions, judge, variants};
use crate::{Counters, Failure, FailureKind, Objection, Verdict, diff};

/// How many times slower than usual the worker may be under valgrind.
const MEMCHECK_SLOWDOWN: usize = 1000;
/// How many times longer a case may take before a suspected hang is believed.
const SECOND_CHANCE: usize = 4;

/// Runs pattern sets on the installed MLIR's conversion driver, through a worker process.
pub struct MlirDriver {
    executable: PathBuf,
    worker: Worker,
    steers: bool,
    /// The known faults that were reported, if it steers.
    met: Vec<&'static KnownFault>,
}

impl MlirDriver {
    /// Starts a worker. The first time for an installation of MLIR, this compiles it.
    pub fn new() -> Result<Self, MlirDriverError> {
        let executable = worker::executable()?;
        Ok(Self { worker: Worker::start(&executable)?, executable, steers: false, met: Vec::new() })
    }

    /// The installed release, such as `MLIR 22.1.8`.
    pub fn version() -> Result<String, MlirDriverError> {
        Ok(format!("MLIR {}", worker::installation(&["--version"])?.trim()))
    }

    /// Forgets which known faults were met, and says whether from now on to go around each that
    /// has been reported once, where there is a way. A verdict then depends on the cases before,
    /// which suits a campaign but not a reducer.
    pub fn steer(&mut self, steers: bool) {
        self.steers = steers;
        self.met.clear();
    }

    /// Applies `set` to `module`, which verifies, with our driver, and has MLIR's repeat the calls
    /// that the patterns made. Checks that MLIR keeps its own promises and agrees with ours, in
    /// both rollback modes where the patterns need no rollback.
    ///
    /// A set that breaks a precondition is skipped. `counters` gains what
    /// [`check_conversion`](crate::check_conversion) would add, and `mlir-driver/<event>`.
    pub fn check(&mut self, module: &Module, set: &PatternSet, counters: &mut Counters) -> Verdict {
        let ours = record(module, set)?;
        self.compare(module, set, &ours, counters)?;
        count_actions(set, &ours, counters);
        if let Some((other, ours)) = other_mode(module, set, &ours) {
            let mut aside = Counters::default();
            match self.compare(module, &other, &ours, &mut aside) {
                Err(Objection::Failed(mut failure)) => {
                    counters.merge(aside);
                    let mode = if other.config.rollback { "with" } else { "without" };
                    failure.message = format!("only {mode} rollback, {}", failure.message);
                    return Err(Objection::Failed(failure));
                }
                compared => counters.add("oracle/rollback-modes", compared.is_ok().into()),
            }
        }
        counters.count("mlir-driver/agreed");
        Ok(())
    }

    fn compare(
        &mut self,
        module: &Module,
        set: &PatternSet,
        ours: &Recording,
        counters: &mut Counters,
    ) -> Verdict {
        let (request, theirs) = self.ask(module, set, ours, Undone::Repeated)?;
        let case = Comparison { module, set, ours, request: &request, theirs: &theirs };
        let failure = match self.judge(&case, counters) {
            Err(Objection::Failed(failure)) => *failure,
            verdict => return verdict,
        };
        let calls = request.calls().filter_map(Call::method).unique().join(", ");
        let diagnostics = theirs.diagnostics.iter().filter(|line| !line.is_empty());
        let diagnostics = diagnostics.map(|line| format!("MLIR says: {line}\n")).join("");
        let detail = format!("calls: {calls}\n{diagnostics}{}", failure.detail);
        let mut failure = failure.with_detail(detail);
        if let Some(fault) = faults::explain(&case, &failure) {
            counters.count(format!("mlir-driver/{}", fault.name));
            failure.message = format!("{}: {}", failure.message, fault.cause);
            failure.signature = fault.name.to_owned();
            if self.steers && !self.met.iter().any(|met| met.name == fault.name) {
                self.met.push(fault);
            }
        } else if failure.message == compare::OTHER_CASTS {
            return Err(Objection::Skipped("freedom-in-casts"));
        }
        Err(failure.into())
    }

    fn judge(&mut self, case: &Comparison<'_>, counters: &mut Counters) -> Verdict {
        let Comparison { module, set, ours, theirs, .. } = *case;
        let result = case.judge()?;
        let undid = ours.attempts().iter().any(|it| !it.2 && !it.1.steps.is_empty());
        counters.count("oracle/lifetime");
        counters.add("oracle/rollback", (undid && set.config.rollback).into());
        counters.add("oracle/erase-order", theirs.events.iter().any(|event| event.erased).into());
        let Some(result) = result else { return Ok(()) };
        counters.count("oracle/converted-result");
        counters.add("mlir-driver/same-casts", equivalent(&ours.result, &result, false).into());
        if undid {
            let (_, muted) = self.ask(module, set, ours, Undone::Muted)?;
            if muted.ending == Ending::Converted && muted.departure.is_none() {
                counters.count("oracle/failing-pattern");
                if muted.module != theirs.module {
                    let failure = Failure::new(FailureKind::Rollback, compare::TRACE);
                    return Err(failure.with_detail(diff(&muted.module, &theirs.module)).into());
                }
            }
        }
        Ok(())
    }

    fn ask(
        &mut self,
        module: &Module,
        set: &PatternSet,
        ours: &Recording,
        undone: Undone,
    ) -> Verdict<(Request, Reply)> {
        let mut request = Request::new(module, set, ours, undone)
            .ok_or(Objection::Skipped("unnamed-constant"))?;
        self.met.iter().filter_map(|fault| fault.detour).for_each(|detour| detour(&mut request));
        let mut reply = self.exchange(&request)?;
        if reply.ending == Ending::Hung {
            request.patience *= SECOND_CHANCE;
            reply = self.exchange(&request)?;
        }
        Ok((request, reply))
    }

    fn exchange(&mut self, request: &Request) -> Verdict<Reply> {
        let reply = self.worker.ask(request).or_else(|_| {
            self.worker = Worker::start(&self.executable)?;
            self.worker.ask(request)
        });
        reply.map_err(|_| Objection::Skipped("worker-lost"))
    }

    /// What valgrind reports on a case: `None` if it is not installed, and empty if it saw no
    /// invalid access. It takes seconds, so it is for confirming a finding.
    pub fn memcheck(module: &Module, set: &PatternSet) -> Option<String> {
        let ours = Recording::new(module, set, true);
        let mut request = Request::new(module, set, &ours, Undone::Repeated)?;
        request.patience *= MEMCHECK_SLOWDOWN;
        worker::memcheck(&worker::executable().ok()?, &request)
    }

    /// A C++ program that needs only MLIR, and makes the calls of a case. Given any argument, it
    /// runs in the other rollback mode, if the case can.
    pub fn reproducer(module: &Module, set: &PatternSet) -> String {
        let ours = Recording::new(module, set, true);
        let request = |set, ours| Request::new(module, set, ours, Undone::Repeated);
        let other = other_mode(module, set, &ours);
        let other = other.as_ref().and_then(|(set, ours)| request(set, ours));
        reproducer::source(request(set, &ours).as_ref(), other.as_ref())
    }
}

/// Runs our driver, and lets through only a case whose calls MLIR is bound to handle.
fn record(module: &Module, set: &PatternSet) -> Verdict<Recording> {
    let ours = Recording::new(module, set, true);
    let is_valid = judge::judge(module, set, &ours, &mut Counters::default())?.is_some();
    let is_legal = match ours.outcome {
        Ok(_) | Err(ConversionError::Materialization { .. }) => is_valid,
        Err(ConversionError::Illegal { .. }) => true,
        Err(_) => false,
    };
    let objection = if is_legal { freedoms::taken(set, &ours) } else { Some("illegal-script") };
    objection.map_or(Ok(ours), |reason| Err(Objection::Skipped(reason)))
}

/// The case in the other rollback mode, if it succeeds without undoing anything in both.
fn other_mode(
    module: &Module,
    set: &PatternSet,
    ours: &Recording,
) -> Option<(PatternSet, Recording)> {
    let other = variants::in_other_mode(set, ours)?;
    let recording = record(module, &other).ok().filter(|recording| recording.outcome.is_ok())?;
    Some((other, recording))
}
