//! A tool's conversion patterns work with `allowPatternRollback` off.

use irsmith_targets::probe::{Observation, Phase, Probe, Settings};
use irsmith_targets::{Abort, Budget, Run, Target, TargetError};
use itertools::Itertools;

use super::count_patterns;
use super::inquiry::{Found, Inquiry, difference, first_look, is_fatal, leads};
use super::patterns::Trial;
use super::rules::Rule;
use crate::{
    Case, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, Oracle, OracleId, Passes,
    SkipReason, Slot,
};

pub(crate) const NO_ROLLBACK: OracleId = OracleId::new("no-rollback", |target| {
    Some(Box::new(NoRollback { target, probe: target.probe()? }))
})
.for_each_pattern();

/// What MLIR dies with when it would have had to undo a pattern that succeeded.
const NOT_LEGALIZED: &str = "produced IR that could not be legalized";

struct NoRollback<'t> {
    target: &'t dyn Target,
    probe: &'t dyn Probe,
}

impl Oracle for NoRollback<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let mut trial = Trial::new(self.probe, check, cases, budget);
        let with = first_look(check, budget);
        // A known one would end the run, and hide those that come after it.
        let is_known = |it: &&String| it.contains(" rollback");
        let known = check.avoided.signatures.iter().filter(is_known);
        let off = known.filter_map(|it| super::rules::pattern_in(it)).map(str::to_owned).collect();
        let without = Settings { forbids_rollback: true, off, ..with.clone() };
        let with = Settings { forbids_rollback: false, ..without.clone() };

        let all = (0..cases.len()).collect_vec();
        let runs = trial.run(&all, &without)?;
        let has_ended_badly = |&at: &usize| runs[at].output.is_err();
        let doubtful = all.iter().copied().filter(has_ended_badly).collect_vec();
        let mut controls = trial.run(&doubtful, &with)?.into_iter();
        for (at, run) in runs.iter().enumerate() {
            let report = &run.trace.patterns;
            count_patterns(&check.pipeline, report, counters);
            let control = has_ended_badly(&at).then(|| controls.next()).flatten();
            if report.conversions == 0 && run.output.is_ok() {
                trial.verdicts[at] = Some(SkipReason::NoConversion.into());
                continue;
            }
            if !leads(run, &without).is_empty() || control.is_some_and(|it| is_worse(run, &it)) {
                trial.inquire(at, |inquiry| blame(inquiry, &with, &without))?;
            }
            trial.skip_if_unfinished(at, run);
        }
        Ok(check.tally(trial.verdicts.into_iter().map(|it| it.map_or(Ok(()), Err)), counters))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            _ if !self.probe.is_leaving_rollback() => Vec::new(),
            Focus::Everything => {
                vec![Slot::new(Passes::Each, 4.0 / self.target.passes().len().max(1) as f64)]
            }
            Focus::Pipeline(pipeline) | Focus::File(pipeline) if pipeline.steps.is_empty() => {
                Vec::new()
            }
            Focus::Pipeline(pipeline) | Focus::File(pipeline) => {
                vec![Slot::with_pipeline(pipeline, 2.0)]
            }
        }
    }

    fn cost(&self) -> Cost {
        Cost::starting_tool(0.5)
    }
}

/// A conversion that fails cleanly with rollback must not crash without it.
fn is_worse(run: &Run, control: &Run) -> bool {
    match (&run.output, &control.output) {
        (Ok(_) | Err(Abort::NotRun | Abort::Unreadable(_)), _) => false,
        (Err(_), Ok(_)) => true,
        (Err(_), Err(Abort::Declined(_) | Abort::Unreadable(_))) => is_fatal(run),
        (Err(_), Err(_)) => false,
    }
}

fn blame(inquiry: &Inquiry, with: &Settings, without: &Settings) -> Found {
    let (control, run) = (inquiry.run(with)?, inquiry.run(without)?);
    if let Some(failure) = inquiry.follow_leads(&run, without)? {
        let is_its_own = |event: &irsmith_targets::probe::Event| {
            event.pattern == failure.pattern && !matches!(event.observation, Observation::Undone(_))
        };
        if failure.kind() == FailureKind::Rollback {
            return Ok(Some(failure));
        // What is wrong with rollback on as well is for the other oracle.
        } else if !control.trace.patterns.events.iter().any(is_its_own)
            && failure.kind() != FailureKind::PatternContract
        {
            let needs = Rule::NeedRollback.broken_by(failure.pattern.as_deref(), &failure.message);
            let needs = Failure { pass: failure.pass, ..needs.with_detail(failure.detail) };
            return Ok(inquiry.if_new(needs));
        }
    }
    if !is_worse(&run, &control) {
        return Ok(None);
    }
    let (report, control_report) = (&run.trace.patterns, &control.trace.patterns);
    let failure = match (&run.output, &report.death) {
        (_, Some(death)) if death.phase == Phase::Probe => return Ok(None),
        (Err(Abort::Crashed(crash)), _) if crash.message.contains(NOT_LEGALIZED) => {
            let ops = crash.message.split_once("legalized. ").map_or("", |(_, ops)| ops);
            let ops = ops.split(" in ").next().unwrap_or_default();
            Rule::MakeIllegalOpsWithoutRollback.broken_by(report.crashed_in(), ops)
        }
        (Err(Abort::Crashed(_)), _) => {
            Rule::NeedRollback.broken_by(report.crashed_in(), "without it the tool crashes")
        }
        (Err(Abort::Declined(_)), _) => {
            let missed = control_report.fired_patterns().find(|it| !report.fired.contains(it));
            let how = "without it the conversion fails";
            Rule::NeedRollback.broken_by(missed.map(String::as_str), how)
        }
        (Err(Abort::Hung(_)), _) => {
            Rule::NeedRollback.broken_by(report.hung_in(), "without it the tool hangs")
        }
        _ => Rule::NeedRollback.broken_by(None, "without it the output does not verify"),
    };
    Ok(inquiry.if_new(failure.with_detail(difference(&control, &run))))
}
