//! Judging what MLIR's driver did, by its own contract and against ours.

use irsmith_ir::{Func, Module, Op, ParseOptions};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{ConversionError, Mode};
use irsmith_targets::bare_name;
use irsmith_targets::driver::{Departure, Ending, Reply};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::freedoms;
use super::request::{Attempt, Request};
use super::subject::Subject;
use super::symptom::{Leftover, Sign};
use crate::conversion::recording::Recording;
use crate::conversion::skeleton::{has_cyclic_casts, is_glue, same_but_for_casts};
use crate::conversion::text;
use crate::{Counters, FailureKind, SkipReason, Verdict, diff};

/// One case, as both drivers ran it.
pub(super) struct Comparison<'a> {
    module: &'a Module,
    set: &'a PatternSet,
    ours: &'a Recording,
    request: &'a Request<'a>,
    theirs: &'a Reply,
}

fn contract<T>(message: &'static str) -> Verdict<T> {
    Err(Sign::Other(FailureKind::DriverContract, message).into())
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
            if casts(&full) > casts(&muted) {
                Leftover::DuplicateCast
            } else {
                Leftover::OtherCasts
            }
        }
        _ => Leftover::AnotherResult,
    };
    Err(Sign::Trace(trace).with_detail(diff(&muted.module, &full.module)))
}

impl<'a> Comparison<'a> {
    pub fn new(case: &'a Subject<'_>, request: &'a Request<'a>, theirs: &'a Reply) -> Self {
        Self { module: &case.module, set: &case.set, ours: &case.ours, request, theirs }
    }

    /// Returns whether there was a result to compare.
    pub fn judge(&self, counters: &mut Counters) -> Verdict<bool> {
        if self.theirs.ending == Ending::Rejected {
            return Err(SkipReason::RejectedByMlir.into());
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
        let sign = match self.theirs.departure {
            Some(Departure::Pattern) => Sign::OutOfTurn,
            Some(Departure::Operands) => Sign::OtherOperands,
            Some(Departure::Op) => Sign::OtherOps,
            None if is_alive && expected.is_some() => Sign::OtherOps,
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
        Err(sign.with_detail(detail))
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
        let sign = match (self.theirs.ending, last_words) {
            (Ending::Hung, _) => Sign::Hangs,
            (Ending::Crashed, Some(words)) => Sign::FatalError(words.clone()),
            (Ending::Crashed, None) if self.theirs.is_null_access => {
                Sign::NullDereference(place.to_owned().into())
            }
            (Ending::Crashed, None) => Sign::Signal(self.theirs.signal, place.to_owned()),
            _ if self.theirs.freed_twice => {
                Sign::Other(FailureKind::DoubleFree, "memory is freed twice")
            }
            _ if self.theirs.written_after_free && !self.request.excused.writes_after_free => {
                Sign::WrittenAfterFree
            }
            _ => return Ok(()),
        };
        Err(sign.with_detail(frames.join("\n")))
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
        Err(Sign::Other(FailureKind::Rollback, message).with_detail(&self.theirs.module))
    }

    fn check_outcome(&self) -> Verdict {
        let converted = self.theirs.ending == Ending::Converted;
        if converted && !self.theirs.verifies {
            if self.hides_a_call() {
                return Err(SkipReason::FreedomInSymbols.into());
            }
            if let Some(result) = parse(self.module, &self.theirs.module) {
                self.check_casts(&result)?;
            }
            let words = self.theirs.diagnostics.last().cloned().unwrap_or_default();
            return Err(Sign::Invalid(words.into()).with_detail(&self.theirs.module));
        }
        match (&self.ours.outcome, converted, self.lacks_materialization()) {
            (Ok(_), true, _)
            | (Err(ConversionError::Illegal { .. }), false, false)
            | (Err(ConversionError::Materialization { .. }), false, true) => Ok(()),
            (Ok(_), false, true) if self.set.config.mode == Mode::Analysis => {
                Err(Sign::AnalysisFails.into())
            }
            (Ok(_), false, true) | (Err(ConversionError::Materialization { .. }), true, _) => {
                match freedoms::may_lack_casts(self.set) {
                    true => Err(SkipReason::FreedomInCasts.into()),
                    false => Err(Sign::OtherCasts.into()),
                }
            }
            (Ok(_), ..) | (Err(ConversionError::Materialization { .. }), ..) => {
                contract("a conversion fails although every op can be legalized")
            }
            (Err(_), ..) => Err(Sign::GetsPast.into()),
        }
    }

    fn check_listener(&self) -> Verdict {
        let events = &self.theirs.events;
        let is_undone = self.theirs.ending == Ending::Failed && self.set.config.rollback;
        if self.set.config.mode == Mode::Analysis && !events.is_empty() {
            return Err(Sign::AnalysisNotifies.into());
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
            return Err(Sign::Other(kind, message).into());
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
                return Err(Sign::FreedOpReported.into());
            }
            Mode::Partial => reported == left.iter().copied().collect(),
        };
        if agrees { Ok(()) } else { Err(Sign::OtherReport.into()) }
    }

    /// In a graph region, cyclic casts even verify.
    fn check_casts(&self, result: &Module) -> Verdict {
        if !has_cyclic_casts(result) {
            return Ok(());
        }
        Err(Sign::CyclicCasts.with_detail(text(result)))
    }

    fn check_result(&self) -> Verdict {
        let result = parse(self.module, &self.theirs.module).ok_or(SkipReason::UnreadableOutput)?;
        self.check_casts(&result)?;
        if self.ours.outcome.is_ok() && !same_but_for_casts(&self.ours.result, &result) {
            let detail = diff(&text(&self.ours.result), &text(&result));
            return Err(Sign::OtherResult.with_detail(detail));
        }
        Ok(())
    }
}
