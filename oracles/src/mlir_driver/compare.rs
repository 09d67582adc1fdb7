//! Judging what MLIR's driver did, by its own contract and against ours.

use irsmith_ir::{Func, Module, Op, ParseOptions};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{ConversionError, Mode};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::freedoms;
use super::request::{Attempt, Request};
use super::subject::Subject;
use super::worker::{Departure, Ending, Reply};
use crate::conversion::recording::Recording;
use crate::conversion::skeleton::{has_cyclic_casts, is_glue, same_but_for_casts};
use crate::conversion::text;
use crate::tool::diagnosis::{bare_name, normalize_message};
use crate::{Counters, Failure, FailureKind, Objection, Verdict, diff};

pub(super) const HANGS: &str = "the driver does not finish";
pub(super) const WRITTEN_AFTER_FREE: &str = "freed memory is written to";
pub(super) const CYCLIC_CASTS: &str = "the result has cyclic casts, which feed each other";
pub(super) const TRACE: &str = "a pattern that was rolled back leaves a trace";
pub(super) const DUPLICATE_CAST: &str = "a duplicate cast";
pub(super) const FREED_OP_REPORTED: &str = "the set of unlegalized ops holds an op that was freed";
pub(super) const ANALYSIS_NOTIFIES: &str = "an analysis notifies the listener of changes";
pub(super) const ANALYSIS_FAILS: &str = "an analysis fails for want of a materialization";
pub(super) const OTHER_CASTS: &str = "only one driver needs a cast that cannot be materialized";
pub(super) const OUT_OF_TURN: &str = "a pattern is tried out of turn";
pub(super) const OTHER_OPS: &str = "patterns are tried on other ops";
pub(super) const OTHER_OPERANDS: &str = "a pattern is given operands of other types";
pub(super) const OTHER_REPORT: &str = "other ops are reported as legalized or not";
pub(super) const OTHER_RESULT: &str = "the result is not what the patterns' calls come to";
pub(super) const GETS_PAST: &str = "a conversion gets past an op that cannot be legalized";

/// One case, as both drivers ran it.
pub(super) struct Comparison<'a> {
    module: &'a Module,
    set: &'a PatternSet,
    ours: &'a Recording,
    request: &'a Request<'a>,
    theirs: &'a Reply,
}

fn contract<T>(message: &str) -> Verdict<T> {
    Err(Failure::new(FailureKind::DriverContract, message).into())
}

fn parse(like: &Module, text: &str) -> Option<Module> {
    Module::parse_with(text, &ParseOptions::default().context(like.context().clone())).ok()
}

/// Checks that MLIR's result is the same when the patterns that it undid are `muted`.
pub(super) fn check_trace(case: &Subject<'_>, muted: &Reply, full: &Reply) -> Verdict {
    let is_alike = muted.ending == full.ending && muted.departure.is_none();
    if is_alike && muted.module == full.module {
        return Ok(());
    }
    let casts = |ir: &Module| ir.walk(ir.root()).filter(|&op| is_glue(ir, op)).count();
    let trace = match [muted, full].map(|reply| parse(&case.module, &reply.module)) {
        [Some(muted), Some(full)] if is_alike && same_but_for_casts(&muted, &full) => {
            if casts(&full) > casts(&muted) { DUPLICATE_CAST } else { "other casts" }
        }
        _ => "another result",
    };
    let failure = Failure::new(FailureKind::Rollback, format!("{TRACE}: {trace}"));
    Err(failure.with_detail(diff(&muted.module, &full.module)).into())
}

impl<'a> Comparison<'a> {
    pub fn new(case: &'a Subject<'_>, request: &'a Request<'a>, theirs: &'a Reply) -> Self {
        Self { module: &case.module, set: &case.set, ours: &case.ours, request, theirs }
    }

    /// Returns whether there was a result to compare.
    pub fn judge(&self, counters: &mut Counters) -> Verdict<bool> {
        if self.theirs.ending == Ending::Rejected {
            return Err(Objection::Skipped("rejected-by-mlir"));
        }
        self.check_attempts()?;
        self.check_survival()?;
        self.check_restored()?;
        self.check_outcome()?;
        self.check_listener()?;
        let undoes = |it: &Attempt<'_>| it.place.undone_with.is_some() && !it.calls.is_empty();
        counters.count("oracle/lifetime");
        counters.add("oracle/rollback", self.request.attempts.iter().any(undoes).into());
        counters.add("oracle/erase-order", self.theirs.events.iter().any(|it| it.erased).into());
        if self.theirs.ending != Ending::Converted {
            return Ok(false);
        }
        self.check_report()?;
        if self.set.config.mode == Mode::Analysis {
            return Ok(false);
        }
        self.check_result()?;
        counters.count("oracle/converted-result");
        Ok(true)
    }

    fn lacks_materialization(&self) -> bool {
        self.theirs
            .diagnostics
            .iter()
            .any(|it| it.contains("unresolved") && it.contains("materialization"))
    }

    /// MLIR looks for no symbol beyond an unregistered op with one region.
    fn hides_a_call(&self) -> bool {
        let ir = &self.ours.result;
        let is_opaque = |op| ir.kind(op).row().is_none() && ir.regions(op).len() == 1;
        ir.walk(ir.root()).any(|op| ir.kind(op) == Func::Call && ir.ancestors(op).any(is_opaque))
    }

    fn check_attempts(&self) -> Verdict {
        let is_alive = matches!(self.theirs.ending, Ending::Converted | Ending::Failed);
        let expected = self.request.attempts.get(self.theirs.attempts);
        let message = match self.theirs.departure {
            Some(Departure::Pattern) => OUT_OF_TURN,
            Some(Departure::Operands) => OTHER_OPERANDS,
            Some(Departure::Op) => OTHER_OPS,
            None if is_alive && expected.is_some() => OTHER_OPS,
            None => return Ok(()),
        };
        let expected = expected.map_or("nothing more".to_owned(), |attempt| {
            let groups = attempt.operands.iter().map(|group| format!(" ({})", group.join(", ")));
            let root = &self.request.patterns[attempt.pattern].root;
            format!("pattern {} on '{root}'{}", attempt.pattern, groups.format(""))
        });
        let found = self.theirs.departure.map_or("nothing more", |_| &self.theirs.departing);
        let detail = format!(
            "after {} tries of patterns, which count from 0\nexpected: {expected}\nMLIR tries: {found}",
            self.theirs.attempts
        );
        Err(Failure::new(FailureKind::DriverContract, message).with_detail(detail).into())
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
            (Ending::Hung, _) => Failure::new(FailureKind::Hang, HANGS),
            (Ending::Crashed, Some(words)) => {
                Failure::new(FailureKind::Crash, words).with_signature(without_names(words))
            }
            (Ending::Crashed, None) if self.theirs.is_null_access => {
                Failure::new(FailureKind::Crash, format!("null dereference in {place}"))
            }
            (Ending::Crashed, None) => Failure::new(
                FailureKind::Crash,
                format!("signal {} in {place}", self.theirs.signal),
            ),
            _ if self.theirs.freed_twice => {
                Failure::new(FailureKind::DoubleFree, "memory is freed twice")
            }
            _ if self.theirs.written_after_free && !self.request.excused.writes_after_free => {
                Failure::new(FailureKind::UseAfterFree, WRITTEN_AFTER_FREE)
            }
            _ => return Ok(()),
        };
        Err(failure.with_detail(frames.join("\n")).into())
    }

    fn check_restored(&self) -> Verdict {
        let states = &self.theirs.fingerprints;
        let mut attempts = self.request.attempts.iter().zip(states);
        let differs = |(attempt, state): (&Attempt<'_>, _)| {
            let position =
                |serial| self.request.attempts.partition_point(|it| it.place.serial < serial);
            attempt.place.after.is_some_and(|before| states.get(position(before)) != Some(state))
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
                return Err(Objection::Skipped("freedom-in-symbols"));
            }
            if let Some(result) = parse(self.module, &self.theirs.module) {
                self.check_casts(&result)?;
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
                match freedoms::may_lack_casts(self.set) {
                    true => Err(Objection::Skipped("freedom-in-casts")),
                    false => contract(OTHER_CASTS),
                }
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
        let (Ok(left), Some(mut reported)) = (&self.ours.outcome, reported) else {
            return contract("an op that was not in the input is reported");
        };
        reported.retain(|op| !self.request.excused.reported_ops.contains(op));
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

    /// In a graph region, cyclic casts even verify.
    fn check_casts(&self, result: &Module) -> Verdict {
        if !has_cyclic_casts(result) {
            return Ok(());
        }
        Err(Failure::new(FailureKind::InvalidIr, CYCLIC_CASTS).with_detail(text(result)).into())
    }

    fn check_result(&self) -> Verdict {
        let result = parse(self.module, &self.theirs.module)
            .ok_or(Objection::Skipped("unreadable-output"))?;
        self.check_casts(&result)?;
        if self.ours.outcome.is_ok() && !same_but_for_casts(&self.ours.result, &result) {
            let detail = diff(&text(&self.ours.result), &text(&result));
            return Err(Failure::new(FailureKind::DriverContract, OTHER_RESULT)
                .with_detail(detail)
                .into());
        }
        Ok(())
    }
}

/// A diagnostic without the op that it happens to name.
fn without_names(message: &str) -> String {
    let unquoted = message.split('\'').step_by(2).join("");
    normalize_message(unquoted.split(':').next().unwrap_or_default()).trim().to_owned()
}
