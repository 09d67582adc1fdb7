//! From a suspicion about one case to a pattern and a rule.

use irsmith_ir::equivalent;
use irsmith_passes::Pipeline;
use irsmith_targets::probe::{Depth, Event, Force, Observation, Probe, Settings, UndoCause};
use irsmith_targets::{Abort, Budget, Run, TargetError};
use itertools::Itertools;

use super::rules::{self, Rule};
use crate::{Case, Check, Failure, FailureKind, Symptom, diff};

/// What the probe may spend on a case that is judged with care, and on a suspect: about 50 ms and
/// half a second.
const CAREFUL_CREDIT: u64 = 1 << 20;
const FULL_CREDIT: u64 = 1 << 23;
/// How many orders of the ops in memory a suspect is tried in.
const LAYOUTS: u32 = 6;
/// How many of a run's events are followed up.
const MAX_LEADS: usize = 4;

pub(super) type Found = Result<Option<Failure>, TargetError>;

/// The settings for a first look, which leaves alone the patterns that are known to be broken.
pub(super) fn first_look(check: &Check, budget: Budget) -> Settings {
    let known = check.avoided.signatures.iter().filter_map(|it| rules::pattern_in(it));
    Settings {
        depth: Depth::Watch,
        protects_erased: true,
        credit: if budget.is_provisional() { 0 } else { CAREFUL_CREDIT },
        spared: known.map(str::to_owned).collect(),
        ..Settings::default()
    }
}

/// Whether two runs end alike, as far as can be told.
pub(super) fn agree(left: &Run, right: &Run) -> bool {
    match (&left.output, &right.output) {
        (Ok(left), Ok(right)) => equivalent(left, right, false),
        (Err(Abort::NotRun), _) | (_, Err(Abort::NotRun)) => true,
        (Err(left), Err(right)) => std::mem::discriminant(left) == std::mem::discriminant(right),
        _ => false,
    }
}

/// How `run` differs from `expected`, for a reader.
pub(super) fn difference(expected: &Run, run: &Run) -> String {
    match (&expected.output, &run.output) {
        (_, Err(Abort::Crashed(crash))) => format!("{}\n{}", crash.message, crash.report),
        (Ok(expected), Ok(output)) => diff(&expected.to_string(), &output.to_string()),
        (_, Err(abort)) => abort.to_string(),
        (Err(abort), Ok(_)) => format!("Otherwise, {abort}"),
    }
}

/// The patterns to look at more closely because of `event`, or `None` if it can wait.
fn lead(event: &Event, run: &Run, settings: &Settings) -> Option<Vec<String>> {
    let is_spared = |name: &String| settings.spared.contains(name);
    match &event.observation {
        // Forcing each of the patterns back alone will tell which it was.
        Observation::Undone(undone) if undone.cause == UndoCause::Nested => None,
        Observation::Cycle { patterns } | Observation::Busy { patterns } => {
            Some(patterns.clone()).filter(|names| !names.iter().any(is_spared))
        }
        Observation::Attempt(attempt) if attempt.complaint.is_some() && !attempt.was_valid => {
            Some(run.trace.patterns.fired.clone()).filter(|names| !names.iter().any(is_spared))
        }
        // No pattern has the empty name, so that stands for the pass's own code.
        _ => Some(vec![event.pattern.clone().unwrap_or_default()]),
    }
}

/// The lists of patterns that `run` gives reason to look at, in order.
pub(super) fn leads(run: &Run, settings: &Settings) -> Vec<Vec<String>> {
    let report = &run.trace.patterns;
    let of_events = report.events.iter().filter_map(|event| lead(event, run, settings));
    let is_invalid = matches!(run.output, Err(Abort::VerifierFailed { .. }));
    let unspared = report.fired_patterns().filter(|name| !settings.spared.contains(name));
    let of_output = is_invalid.then(|| unspared.cloned().collect_vec());
    of_events.chain(of_output).filter(|it| !it.is_empty()).unique().take(MAX_LEADS).collect()
}

/// Runs one case alone, as often as it takes.
pub(super) struct Inquiry<'a> {
    pub probe: &'a dyn Probe,
    pub check: &'a Check,
    pub case: &'a Case,
    pub budget: Budget,
}

impl Inquiry<'_> {
    fn pipeline(&self) -> &Pipeline {
        &self.check.pipeline
    }

    pub fn run(&self, settings: &Settings) -> Result<Run, TargetError> {
        let (inputs, budget) = ([self.case.input()], self.budget.thorough());
        Ok(self.probe.observe(self.pipeline(), &inputs, settings, budget)?.remove(0))
    }

    /// `failure` as one of this check, unless it is known.
    pub fn if_new(&self, mut failure: Failure) -> Option<Failure> {
        // A registered pipeline runs passes of other names, which a user cannot be told to run.
        let is_step = |name: &String| self.pipeline().steps.iter().any(|step| step.name == *name);
        let last = || self.pipeline().steps.last().map(|step| step.name.clone());
        failure.pass = failure.pass.filter(is_step).or_else(last);
        // Or one known bug would hide its like in every other pass.
        if let (Symptom::Broken { signature, .. }, None, Some(pass)) =
            (&mut failure.symptom, &failure.pattern, &failure.pass)
        {
            *signature = format!("{signature}, in {pass}");
        }
        let signature = failure.symptom.signature();
        (!self.check.avoided.signatures.iter().any(|known| *known == signature)).then_some(failure)
    }

    /// The first rule that is proved to be broken when the leads of `run` are followed.
    pub fn follow_leads(&self, run: &Run, settings: &Settings) -> Found {
        for focus in leads(run, settings) {
            let closer =
                Settings { focus, credit: FULL_CREDIT, protects_erased: true, ..settings.clone() };
            let again = self.run(&closer)?;
            let events = again.trace.patterns.events.iter();
            let proofs = events.filter(|event| lead(event, &again, settings).is_some());
            // Only failing a conversion at every step shows which step was at fault.
            let is_in_focus = |it: &Failure| {
                settings.force == Some(Force::Conversions)
                    || closer.focus.contains(&it.pattern.clone().unwrap_or_default())
            };
            let mut failures = proofs.filter_map(rules::judge).filter(is_in_focus);
            if let Some(mut failure) = failures.find_map(|failure| self.if_new(failure)) {
                if let (FailureKind::UseAfterFree, Err(Abort::Crashed(crash))) =
                    (failure.kind(), &again.output)
                {
                    failure.detail = format!("The use:\n{}\n\n{}", crash.report, failure.detail);
                }
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Why `run`, under `settings`, is not what the case gives under `plain` ones.
    pub fn explain(&self, run: &Run, settings: &Settings, plain: &Settings) -> Found {
        // What goes wrong in other ways after a forced rollback comes of that rollback.
        let found = self.follow_leads(run, settings)?;
        if found.as_ref().is_some_and(|it| it.kind() == FailureKind::Rollback) {
            return Ok(found);
        }
        let plain = Settings { lists_steps: true, credit: FULL_CREDIT, ..plain.clone() };
        let expected = self.run(&plain)?;
        if expected.trace.patterns.was_rescued || is_fatal(&expected) {
            return self.follow_leads(&expected, &plain);
        }
        for layout in 1..LAYOUTS {
            let moved = Settings { layout, ..plain.clone() };
            let other = self.run(&moved)?;
            if is_fatal(&other) || other.trace.patterns.was_rescued {
                return self.follow_leads(&other, &moved);
            } else if !agree(&expected, &other) {
                return Ok(self.if_new(address_dependence(&expected, &other)));
            }
        }
        match settings.force {
            Some(force) => self.blame_state(&expected, force, &plain),
            None => Ok(found),
        }
    }

    /// The pattern that need only be undone once for the pass to end otherwise than `expected`.
    fn blame_state(&self, expected: &Run, force: Force, plain: &Settings) -> Found {
        let upset_by = |force, only: &[String]| -> Result<Option<Run>, TargetError> {
            let forced =
                Settings { force: Some(force), force_only: only.to_vec(), ..plain.clone() };
            let run =
                self.run(&Settings { lists_steps: false, credit: CAREFUL_CREDIT, ..forced })?;
            let is_upset = !agree(expected, &run) || run.trace.patterns.was_rescued;
            Ok(Some(run).filter(|run| is_upset && !matches!(run.output, Err(Abort::Hung(_)))))
        };
        let fired = expected.trace.patterns.fired_patterns().cloned().collect_vec();
        let forces = [Force::Single, force].into_iter().dedup();
        for force in forces.skip(usize::from(force == Force::Conversions)) {
            let Some(mut run) = upset_by(force, &[])? else { continue };
            // A whole conversion cannot be undone for some of its patterns only.
            let mut suspects = if force == Force::Conversions { &[] } else { &fired[..] };
            while suspects.len() > 1 {
                let (front, back) = suspects.split_at(suspects.len() / 2);
                (suspects, run) = match upset_by(force, front)? {
                    Some(run) => (front, run),
                    None => upset_by(force, back)?.map_or((&[][..], run), |run| (back, run)),
                };
            }
            let touched = run.trace.patterns.events.iter().find_map(rules::judge);
            let (how, detail) = match touched.filter(|_| run.trace.patterns.was_rescued) {
                Some(failure) => (format!("then {}", failure.message), String::new()),
                None if is_fatal(&run) => ("the tool crashes".into(), difference(expected, &run)),
                None => ("the pass ends otherwise".into(), difference(expected, &run)),
            };
            let pattern = suspects.first().map(String::as_str);
            let failure = Rule::KeepStateOutside.broken_by(pattern, &format!("forced; {how}"));
            return Ok(self.if_new(failure.with_detail(detail)));
        }
        Ok(None)
    }
}

pub(super) fn is_fatal(run: &Run) -> bool {
    matches!(run.output, Err(Abort::Crashed(_) | Abort::Hung(_)))
}

/// The blame goes to the first pattern that made two things of the same IR.
fn address_dependence(left: &Run, right: &Run) -> Failure {
    let mut steps = left.trace.patterns.steps.iter().zip(&right.trace.patterns.steps);
    let parting = steps.find(|(left, right)| left != right);
    let pattern = parting
        .filter(|(left, right)| (&left.pattern, left.before) == (&right.pattern, right.before))
        .map(|(step, _)| step.pattern.as_str());
    let failure = Rule::DependOnAddresses.broken_by(pattern, "with the ops elsewhere in memory");
    failure.with_detail(difference(left, right))
}
