//! A tool's patterns keep the rewriter's rules, and can be rolled back at any point.

use irsmith_targets::probe::{Force, Probe, Settings};
use irsmith_targets::{Abort, Budget, Run, Target, TargetError};
use itertools::Itertools;

use super::count_patterns;
use super::inquiry::{Found, Inquiry, agree, first_look, is_fatal, leads};
use crate::{
    Case, Change, Check, Cost, Counters, Focus, Judgement, NotPassed, Oracle, OracleId, Passes,
    SkipReason, Slot, Verdict,
};

/// A tool's patterns keep the rewriter's rules, and can be rolled back at any point.
pub const PATTERNS: OracleId =
    OracleId::new("patterns", |target| Some(Box::new(Patterns { target, probe: target.probe()? })))
        .for_each_pattern();

/// How many suspects of a campaign's batch are looked into. One broken pattern makes many.
const MAX_INQUIRIES: usize = 3;

struct Patterns<'t> {
    target: &'t dyn Target,
    probe: &'t dyn Probe,
}

/// The cases of a batch on their way through the runs.
pub(super) struct Trial<'a> {
    pub probe: &'a dyn Probe,
    pub check: &'a Check,
    pub cases: &'a [Case],
    pub budget: Budget,
    /// `None` for a case against which there is nothing so far.
    pub verdicts: Vec<Option<NotPassed>>,
    inquiries_left: usize,
}

impl<'a> Trial<'a> {
    pub fn new(probe: &'a dyn Probe, check: &'a Check, cases: &'a [Case], budget: Budget) -> Self {
        let inquiries_left = if budget.is_provisional() { MAX_INQUIRIES } else { usize::MAX };
        Self { probe, check, cases, budget, verdicts: vec![None; cases.len()], inquiries_left }
    }

    pub fn run(&self, which: &[usize], settings: &Settings) -> Result<Vec<Run>, TargetError> {
        let inputs = which.iter().map(|&at| self.cases[at].input()).collect_vec();
        self.probe.observe(&self.check.pipeline, &inputs, settings, self.budget)
    }

    pub fn inquire(
        &mut self,
        at: usize,
        inquire: impl FnOnce(&Inquiry) -> Found,
    ) -> Result<(), TargetError> {
        let Some(left) = self.inquiries_left.checked_sub(1) else {
            self.verdicts[at] = Some(SkipReason::NotRun.into());
            return Ok(());
        };
        let Self { probe, check, budget, .. } = *self;
        let found = inquire(&Inquiry { probe, check, case: &self.cases[at], budget })?;
        // A reducer needs only the first candidate that fails, but that one it must not miss.
        self.inquiries_left = if budget.is_reducing() { found.is_none().into() } else { left };
        self.verdicts[at] = found.map(NotPassed::from);
        Ok(())
    }

    /// Skips a case whose `run` did not get far enough to be judged.
    pub fn skip_if_unfinished(&mut self, at: usize, run: &Run) {
        let skip = match &run.output {
            Err(abort @ (Abort::Rejected(_) | Abort::NotRun)) => abort.clone().into(),
            // That is for the oracle on the pass's output to report, without the probe's meddling.
            Err(abort) if is_fatal(run) => SkipReason::ToolDied.because(abort.to_string()),
            _ => return,
        };
        self.verdicts[at].get_or_insert(skip);
    }
}

impl Oracle for Patterns<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let mut trial = Trial::new(self.probe, check, cases, budget);
        let plain = first_look(check, budget);
        let runs = trial.run(&(0..cases.len()).collect_vec(), &plain)?;
        for (at, run) in runs.iter().enumerate() {
            count_patterns(&check.pipeline, &run.trace.patterns, counters);
            counters.add("oracle/patterns", (run.trace.patterns.attempts > 0).into());
            if !leads(run, &plain).is_empty() {
                trial.inquire(at, |inquiry| inquiry.follow_leads(run, &plain))?;
            }
            trial.skip_if_unfinished(at, run);
        }

        for settings in disturbances(&plain, budget) {
            let is_wanted = |&at: &usize| {
                let report = &runs[at].trace.patterns;
                trial.verdicts[at].is_none()
                    && !report.was_rescued
                    && (settings.force != Some(Force::Conversions) || report.conversions > 0)
            };
            let wanted = (0..cases.len()).filter(is_wanted).collect_vec();
            let plain_leads = |at: usize| leads(&runs[at], &plain);
            for (&at, run) in wanted.iter().zip(trial.run(&wanted, &settings)?) {
                let counter = match settings.force {
                    Some(Force::Conversions) => "oracle/forced-failure",
                    _ => "oracle/forced-rollback",
                };
                counters.add(counter, (run.trace.patterns.undone > 0).into());
                let has_news =
                    leads(&run, &settings).iter().any(|it| !plain_leads(at).contains(it));
                if has_news || run.trace.patterns.was_rescued || !agree(&runs[at], &run) {
                    trial.inquire(at, |inquiry| inquiry.explain(&run, &settings, &plain))?;
                }
            }
        }

        let judgement = |(case, run, verdict): (&Case, Run, Option<NotPassed>)| {
            let verdict: Verdict = verdict.map_or(Ok(()), Err);
            let fired = run.trace.patterns.fired;
            let change = run.output.ok().map(|output| match fired.is_empty() {
                true => Change::default(),
                false => Change { fired, ..Change::between(&case.module, &output) },
            });
            Judgement { change, ..verdict.into() }
        };
        Ok(itertools::izip!(cases, runs, trial.verdicts).map(judgement).collect())
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything => vec![
                Slot::new(Passes::Drawn(1..=1), 0.12),
                Slot::new(Passes::Each, 0.25 / self.target.passes().len().max(1) as f64),
            ],
            Focus::Pipeline(pipeline) | Focus::File(pipeline) if pipeline.steps.is_empty() => {
                Vec::new()
            }
            Focus::Pipeline(pipeline) | Focus::File(pipeline) => {
                vec![Slot::with_pipeline(pipeline, 0.25)]
            }
        }
    }

    fn cost(&self) -> Cost {
        Cost { case: 3.0, can_bundle: true, ..Cost::starting_tool(1.5) }
    }
}

/// The runs that must end as the `plain` one does. Each has the ops elsewhere in memory.
fn disturbances(plain: &Settings, budget: Budget) -> Vec<Settings> {
    // A forced rollback erases many ops, and overwriting them is cheaper than protecting them.
    let protects_erased = !budget.is_provisional();
    let settings = |(layout, force)| Settings { layout, force, protects_erased, ..plain.clone() };
    let all = [(1, Some(Force::Deep)), (2, Some(Force::Conversions)), (2, None), (3, None)];
    all.into_iter()
        .take(if budget.is_provisional() { 2 } else { all.len() })
        .map(settings)
        .collect()
}
