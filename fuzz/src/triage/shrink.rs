//! Reducing a suspect's case and its pipeline while the failure stays.

use irsmith_ir::Module;
use irsmith_oracles::{
    Case, Check, Cost, Counters, Divergence, Failure, FailureKind, Judgement, NotPassed, Skip,
    SkipReason, Symptom,
};
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Budget, TargetError};
use itertools::Itertools;

use super::{Effort, Suspect, Triage};
use crate::bugs::{is_same_symptom, may_be_recurrence, may_be_same_damage};
use crate::finding::Repeats;
use crate::reduce::{Interest, Test, reduce};

/// How many runs the reduction of a failure that does not always happen may take.
const FLAKY_RUNS: u32 = 150;
/// How many of those a candidate that hangs counts for.
const RUNS_A_HANG: u32 = 15;
/// How many candidates may hang in the bounded reduction of something else. Each takes as long as
/// a hundred others.
const STRAY_HANGS: usize = 25;
/// After this many candidates in a row have crashed in the same pattern but at another place, the
/// place is taken to be a matter of chance.
const STRAY_CRASHES: usize = 8;

/// What a reduction in batches comes to.
pub(super) enum Shrunk {
    Fully(Suspect),
    /// It is a crash whose place depends on what else is in memory, which a batch does not keep.
    Erratic(Suspect),
}

impl Triage<'_> {
    pub(super) fn shrink_case(
        &self,
        suspect: Suspect,
        progress: &mut dyn FnMut(&Suspect),
    ) -> Shrunk {
        // A module that is invalid on purpose must stay so, in the same way. Only a verifier
        // without the fault can tell.
        let is_invalid = suspect.check.oracle.takes_invalid_ir;
        let flaw = flaw_of(&suspect.case.module).filter(|_| is_invalid);
        let Some(oracle) = suspect.check.oracle.build(self.target) else {
            return Shrunk::Fully(suspect);
        };
        if is_invalid && flaw.is_none() {
            return Shrunk::Fully(suspect);
        }
        let Suspect { check, case, failure, .. } = suspect;
        let (cost, bug) = (oracle.cost(), failure.clone());
        let mut test = SameSymptom {
            triage: self,
            check: &check,
            cost,
            bug,
            flaw,
            stray_hangs: 0,
            stray_crashes: 0,
            progress,
        };
        let (case, failure) = reduce(case, failure, &mut test);
        let shrunk =
            if test.stray_crashes > STRAY_CRASHES { Shrunk::Erratic } else { Shrunk::Fully };
        shrunk(Suspect::new(check, case, failure))
    }

    /// Reduces a case that does not always fail, or not in one way, as far as a fixed number of runs
    /// gets.
    pub(super) fn shrink_flaky(&self, suspect: Suspect) -> Result<Suspect, TargetError> {
        let tries = match suspect.repeats {
            Some(Repeats { failed: 0, .. }) => return Ok(suspect),
            Some(Repeats { failed, tried }) => 2 * tried.div_ceil(failed),
            None => 1,
        };
        let mut test = Sometimes { triage: self, suspect: &suspect, tries, runs_left: FLAKY_RUNS };
        let (case, failure) = reduce(suspect.case.clone(), suspect.failure.clone(), &mut test);
        let smaller = self.measure(Suspect::new(suspect.check.clone(), case, failure))?;
        Ok(match smaller.repeats {
            Some(Repeats { failed: 0, .. }) => suspect,
            repeats => Suspect { repeats: repeats.or(suspect.repeats), ..smaller },
        })
    }

    /// Drops each option, and each earlier pass, that the failure does not need.
    pub(super) fn shrink_pipeline(&self, mut suspect: Suspect) -> Result<Suspect, TargetError> {
        let mut tried = 0;
        while let Some(pipeline) = simpler_pipelines(&suspect.check.pipeline)
            .into_iter()
            .nth(tried)
            .filter(|_| !self.is_late())
        {
            match self.fails_alike(
                suspect.check.with_pipeline(pipeline),
                &suspect.case,
                &suspect.failure,
            )? {
                Some(simpler) => suspect = simpler,
                None => tried += 1,
            }
        }
        Ok(suspect)
    }
}

fn simpler_pipelines(pipeline: &Pipeline) -> Vec<Pipeline> {
    let mut simpler = Vec::new();
    for (index, step) in pipeline.steps.iter().enumerate() {
        let mut edit = |change: &dyn Fn(&mut Vec<Step>)| {
            let mut copy = pipeline.clone();
            change(&mut copy.steps);
            simpler.push(copy);
        };
        if index + 1 < pipeline.steps.len() {
            edit(&|steps| drop(steps.remove(index)));
        }
        (0..step.options.len())
            .for_each(|option| edit(&|steps| drop(steps[index].options.remove(option))));
    }
    simpler
}

fn flaw_of(module: &Module) -> Option<String> {
    module.verify().err().map(|error| error.message)
}

struct SameSymptom<'a> {
    triage: &'a Triage<'a>,
    check: &'a Check,
    cost: Cost,
    bug: Failure,
    flaw: Option<String>,
    stray_hangs: usize,
    stray_crashes: usize,
    progress: &'a mut dyn FnMut(&Suspect),
}

impl SameSymptom<'_> {
    /// Wrong code loses no output, so its candidates can share their way through the tool.
    fn can_bundle(&self) -> bool {
        self.cost.can_bundle && self.bug.kind() == FailureKind::WrongCode
    }
}

impl Test for SameSymptom<'_> {
    type Evidence = Failure;

    fn admits(&self, module: &Module) -> bool {
        flaw_of(module) == self.flaw
    }

    fn batch_size(&self) -> usize {
        match self.cost.start > 0.0 {
            // Each of these that still fails uses up all of the interpreter's fuel.
            true if matches!(self.bug.symptom, Symptom::WrongCode(Divergence::NoResult(_), _)) => {
                10
            }
            true if self.can_bundle() => 100,
            // Those after the first that fails are not run.
            true if matches!(self.bug.kind(), FailureKind::Crash | FailureKind::Hang) => 20,
            true => 40,
            false => 1,
        }
    }

    fn is_unbounded(&self) -> bool {
        matches!(self.triage.effort, Effort::Unbounded)
    }

    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<Failure>>> {
        let is_too_slow = self.stray_hangs > STRAY_HANGS && !self.is_unbounded();
        if self.triage.is_late() || is_too_slow || self.stray_crashes > STRAY_CRASHES {
            return None;
        }
        let budget = if self.can_bundle() { Budget::REDUCE.bundling(10) } else { Budget::REDUCE };
        let judgements =
            self.check.judge(self.triage.target, candidates, budget, &mut Counters::default());
        let interest = |judgement: Judgement| match judgement.verdict {
            Err(NotPassed::Failed(failure))
                if is_same_symptom(&self.bug, &failure) && failure.pass == self.bug.pass =>
            {
                Interest::Shows(*failure)
            }
            Err(NotPassed::Failed(failure)) if failure.kind() == FailureKind::Hang => {
                self.stray_hangs += 1;
                Interest::Lost
            }
            Err(NotPassed::Failed(failure)) if may_be_same_damage(&self.bug, &failure) => {
                self.stray_crashes += 1;
                Interest::Lost
            }
            Err(NotPassed::Skipped(Skip { reason: SkipReason::NotRun, .. })) => Interest::Untested,
            _ => Interest::Lost,
        };
        let mut interests = judgements.ok()?.into_iter().map(interest).collect_vec();
        let (places, shown): (Vec<_>, Vec<_>) = (interests.iter().enumerate())
            .filter_map(|(at, it)| {
                if let Interest::Shows(failure) = it {
                    Some((at, (&candidates[at], failure)))
                } else {
                    None
                }
            })
            .unzip();
        let inherited = self.triage.are_inherited(self.check, &shown).ok()?;
        places
            .into_iter()
            .zip(inherited)
            .filter(|it| it.1)
            .for_each(|(at, _)| interests[at] = Interest::Lost);
        Some(interests)
    }

    fn improved(&mut self, case: &Case, failure: &Failure) {
        (self.bug, self.stray_crashes) = (failure.clone(), 0);
        (self.progress)(&Suspect::new(self.check.clone(), case.clone(), failure.clone()));
    }
}

/// Tries each candidate alone, and several times.
struct Sometimes<'a> {
    triage: &'a Triage<'a>,
    suspect: &'a Suspect,
    tries: u32,
    runs_left: u32,
}

impl Test for Sometimes<'_> {
    type Evidence = Failure;

    fn batch_size(&self) -> usize {
        1
    }

    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<Failure>>> {
        let interest = |case| {
            for _ in 0..self.tries {
                self.runs_left =
                    self.runs_left.checked_sub(1).filter(|_| !self.triage.is_late())?;
                let Suspect { check, failure, .. } = self.suspect;
                // A candidate may hang instead, which is not worth waiting for.
                match self.triage.failure_of(check, case, Budget::SEARCH).ok()? {
                    Some(seen) if may_be_recurrence(failure, &seen) => {
                        return Some(Interest::Shows(seen));
                    }
                    Some(seen) if seen.kind() == FailureKind::Hang => {
                        self.runs_left = self.runs_left.saturating_sub(RUNS_A_HANG);
                        break;
                    }
                    _ => {}
                }
            }
            Some(Interest::Lost)
        };
        candidates.iter().map(interest).collect()
    }
}
