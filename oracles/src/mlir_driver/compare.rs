//! Judging what MLIR's driver did, by its own contract and against ours.

use irsmith_ir::{Func, Module, Op, ParseOptions};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{ConversionError, Mode};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::request::{Attempt, Request};
use super::worker::{Departure, Ending, Reply};
use crate::conversion::recording::Recording;
use crate::conversion::skeleton::same_but_for_casts;
use crate::conversion::text;
use crate::tool::diagnosis::{bare_name, normalize_message};
use crate::{Failure, FailureKind, Objection, Verdict, diff};

pub(super) const WRITTEN_AFTER_FREE: &str = "freed memory is written to";
pub(super) const TRACE: &str = "a pattern that was undone changes the result";
pub(super) const FREED_OP_REPORTED: &str = "the set of unlegalized ops holds an op that was freed";
pub(super) const ANALYSIS_NOTIFIES: &str = "an analysis notifies the listener of changes";
pub(super) const ANALYSIS_FAILS: &str = "an analysis fails for want of a materialization";
pub(super) const OTHER_CASTS: &str = "only one driver needs a cast that cannot be materialized";
const OTHER_OPS: &str = "patterns are tried on other ops";
pub(super) const OTHER_OPERANDS: &str = "a pattern is given operands of other types";
const OTHER_REPORT: &str = "other ops are reported as legalized or not";
const OTHER_RESULT: &str = "the result is not what the patterns' calls come to";
const GETS_PAST: &str = "a conversion gets past an op that cannot be legalized";

/// How it shows when the driver passes over an op.
pub(super) const MISSED_OPS: [&str; 4] = [OTHER_OPS, OTHER_REPORT, OTHER_RESULT, GETS_PAST];
/// How it shows when the driver loses track of what stands for a value.
pub(super) const WRONG_VALUES: [&str; 4] =
    [OTHER_CASTS, OTHER_OPERANDS, OTHER_RESULT, WRITTEN_AFTER_FREE];

/// One case, as both drivers ran it.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub module: &'a Module,
    pub set: &'a PatternSet,
    pub ours: &'a Recording,
    pub request: &'a Request,
    pub theirs: &'a Reply,
}

fn contract<T>(message: &str) -> Verdict<T> {
    Err(Failure::new(FailureKind::DriverContract, message).into())
}

impl Comparison<'_> {
    /// Returns MLIR's result, if it has one to compare.
    pub fn judge(&self) -> Verdict<Option<Module>> {
        if self.theirs.ending == Ending::Rejected {
            return Err(Objection::Skipped("rejected-by-mlir"));
        }
        self.check_attempts()?;
        self.check_survival()?;
        self.check_restored()?;
        self.check_outcome()?;
        self.check_listener()?;
        if self.theirs.ending != Ending::Converted {
            return Ok(None);
        }
        self.check_report()?;
        if self.set.config.mode == Mode::Analysis {
            Ok(None)
        } else {
            self.check_result().map(Some)
        }
    }

    fn lacks_materialization(&self) -> bool {
        self.theirs
            .diagnostics
            .iter()
            .any(|it| it.contains("unresolved") && it.contains("materialization"))
    }

    pub fn departure_is_pattern(&self) -> bool {
        self.theirs.departure == Some(Departure::Pattern)
    }

    /// MLIR looks for no symbol beyond an unregistered op with one region.
    fn hides_a_call(&self) -> bool {
        let ir = &self.ours.result;
        let is_opaque = |op| ir.kind(op).row().is_none() && ir.regions(op).len() == 1;
        ir.walk(ir.root()).any(|op| ir.kind(op) == Func::Call && ir.ancestors(op).any(is_opaque))
    }

    fn check_attempts(&self) -> Verdict {
        let is_alive = matches!(self.theirs.ending, Ending::Converted | Ending::Failed);
        match self.theirs.departure {
            Some(Departure::Pattern) => contract("a pattern is tried out of turn"),
            Some(Departure::Operands) => contract(OTHER_OPERANDS),
            Some(Departure::Op) => contract(OTHER_OPS),
            None if is_alive && self.theirs.attempts < self.request.attempts.len() => {
                contract(OTHER_OPS)
            }
            None => Ok(()),
        }
    }

    fn check_survival(&self) -> Verdict {
        let frames = self.theirs.stack.iter().filter(|frame| frame.library.starts_with("libMLIR"));
        let frames = frames.map(|frame| match bare_name(&frame.function) {
            name if name.is_empty() => format!("{}+{:#x}", frame.library, frame.offset),
            name => name,
        });
        let frames = frames.collect_vec();
        let place =
            frames.iter().find(|frame| !frame.contains('+')).map_or("the worker", String::as_str);
        let last_words = self.theirs.diagnostics.first().filter(|words| !words.is_empty());
        let failure = match (self.theirs.ending, last_words) {
            (Ending::Hung, _) => Failure::new(FailureKind::Hang, "the driver does not finish"),
            (Ending::Crashed, Some(words)) => {
                Failure::new(FailureKind::Crash, words).with_signature(without_names(words))
            }
            (Ending::Crashed, None) => Failure::new(
                FailureKind::Crash,
                format!("signal {} in {place}", self.theirs.signal),
            )
            .with_signature(place),
            _ if self.theirs.freed_twice => {
                Failure::new(FailureKind::DoubleFree, "memory is freed twice")
            }
            _ if self.theirs.written_after_free => {
                Failure::new(FailureKind::UseAfterFree, WRITTEN_AFTER_FREE)
            }
            _ => return Ok(()),
        };
        Err(failure.with_detail(frames.join("\n")).into())
    }

    fn check_restored(&self) -> Verdict {
        let states = &self.theirs.fingerprints;
        let mut attempts = self.request.attempts.iter().zip(states);
        let differs = |(attempt, state): (&Attempt, _)| {
            attempt.after.is_some_and(|before| states.get(before) != Some(state))
        };
        let is_undone = self.theirs.ending == Ending::Failed
            && self.set.config.rollback
            && !self.lacks_materialization();
        let message = if self.set.config.rollback && attempts.any(differs) {
            "undoing a pattern does not restore the IR"
        } else if (is_undone || self.set.config.mode == Mode::Analysis && self.theirs.verifies)
            && !self.theirs.unchanged
        {
            "a conversion that failed or only analysed changes the IR"
        } else {
            return Ok(());
        };
        Err(Failure::new(FailureKind::Rollback, message).with_detail(&self.theirs.module).into())
    }

    fn check_outcome(&self) -> Verdict {
        let converted = self.theirs.ending == Ending::Converted;
        if converted && !self.theirs.verifies {
            if self.hides_a_call() {
                return Err(Objection::Skipped("call-in-unregistered-op"));
            }
            let message = self.theirs.diagnostics.last().map_or("", String::as_str);
            let failure = Failure::new(
                FailureKind::InvalidIr,
                format!("the result does not verify: {message}"),
            );
            let failure = failure.with_signature(without_names(message));
            return Err(failure.with_detail(&self.theirs.module).into());
        }
        match (&self.ours.outcome, converted, self.lacks_materialization()) {
            (Ok(_), true, _)
            | (Err(ConversionError::Illegal { .. }), false, false)
            | (Err(ConversionError::Materialization { .. }), false, true) => Ok(()),
            (Ok(_), false, true) if self.set.config.mode == Mode::Analysis => {
                contract(ANALYSIS_FAILS)
            }
            (Ok(_), false, true) | (Err(ConversionError::Materialization { .. }), true, _) => {
                contract(OTHER_CASTS)
            }
            (Ok(_), ..) | (Err(ConversionError::Materialization { .. }), ..) => {
                contract("a conversion fails although every op can be legalized")
            }
            (Err(_), ..) => contract(GETS_PAST),
        }
    }

    fn check_listener(&self) -> Verdict {
        let events = &self.theirs.events;
        let is_undone = self.theirs.ending == Ending::Failed && self.set.config.rollback;
        if self.set.config.mode == Mode::Analysis && !events.is_empty() {
            return contract(ANALYSIS_NOTIFIES);
        } else if is_undone && !self.lacks_materialization() && !events.is_empty() {
            return contract("a conversion that was undone notifies the listener of changes");
        }
        let mut erased = FxHashSet::default();
        for event in events {
            let (kind, message) = if !event.erased {
                erased.remove(&event.op);
                continue;
            } else if !event.children.iter().all(|child| erased.contains(child)) {
                (FailureKind::EraseOrder, "an op is reported erased before an op inside it")
            } else if !erased.insert(event.op) {
                (FailureKind::DoubleFree, "an op is reported erased twice")
            } else {
                continue;
            };
            return Err(Failure::new(kind, message).into());
        }
        Ok(())
    }

    fn check_report(&self) -> Verdict {
        let ops: Vec<_> = self.module.walk(self.module.root()).collect();
        let reported =
            self.theirs.reported.iter().map(|&at| ops.get(usize::try_from(at).ok()?).copied());
        let reported: Option<FxHashSet<Op>> = reported.collect();
        let (Ok(left), Some(reported)) = (&self.ours.outcome, reported) else {
            return contract("an op that was not in the input is reported");
        };
        let agrees = match self.set.config.mode {
            Mode::Full => true,
            Mode::Analysis => {
                self.ours.visits.iter().all(|it| reported.contains(&it.op) != left.contains(&it.op))
            }
            Mode::Partial if reported.iter().any(|&op| self.ours.result.is_op_freed(op)) => {
                return Err(Failure::new(FailureKind::UseAfterFree, FREED_OP_REPORTED).into());
            }
            Mode::Partial => reported == left.iter().copied().collect(),
        };
        if agrees { Ok(()) } else { contract(OTHER_REPORT) }
    }

    fn check_result(&self) -> Verdict<Module> {
        let options = ParseOptions::default().context(self.module.context().clone());
        let Ok(result) = Module::parse_with(&self.theirs.module, &options) else {
            return Err(Objection::Skipped("unreadable-output"));
        };
        if self.ours.outcome.is_ok() && !same_but_for_casts(&self.ours.result, &result) {
            let detail = diff(&text(&self.ours.result), &text(&result));
            return Err(Failure::new(FailureKind::DriverContract, OTHER_RESULT)
                .with_detail(detail)
                .into());
        }
        Ok(result)
    }
}

/// A diagnostic without the op that it happens to name.
fn without_names(message: &str) -> String {
    let unquoted = message.split('\'').step_by(2).join("");
    normalize_message(unquoted.split(':').next().unwrap_or_default()).trim().to_owned()
}
