//! The one way from a case that failed to a finding: confirmed alone, blamed on one pass, reduced,
//! and written up.

mod baseline;
mod blame;
mod confirm;
mod pattern;
mod shrink;

use std::time::Instant;

use irsmith_interp::{Limits, Program, Stop};
use irsmith_oracles::{
    Case, Check, Evidence, Failure, FailureKind, InLowering, Reproduction, SkipReason,
};
use irsmith_targets::{Budget, Target, TargetError, is_interrupted, lowers_with};

pub(crate) use self::blame::CANONICALIZE;
use self::shrink::Shrunk;
use crate::bugs::{is_same_symptom, may_be_recurrence};
use crate::finding::{Finding, Repeats, Test};
use crate::suite::calls_for;

/// A case, the check that it fails, and how.
#[derive(Clone, Debug)]
pub(crate) struct Suspect {
    pub check: Check,
    pub case: Case,
    pub failure: Failure,
    /// For a crash in a batch, the cases around it. One of those may be the real culprit.
    pub neighbours: Vec<Case>,
    /// Set once it is known not to fail every time.
    pub repeats: Option<Repeats>,
    /// Whether the baseline fails on the case in the same way.
    pub is_inherited: bool,
    /// The test that the case came from.
    pub source: Option<String>,
    /// Whether it was seen only on programs that no call can run.
    pub needs_undefined_input: bool,
}

impl Suspect {
    pub fn new(check: Check, case: Case, failure: Failure) -> Self {
        Self {
            check,
            case,
            failure,
            neighbours: Vec::new(),
            repeats: None,
            is_inherited: false,
            source: None,
            needs_undefined_input: false,
        }
    }
}

/// Whether each of some calls of `case` has undefined behaviour.
fn is_undefined(case: &Case) -> bool {
    const FUEL: u64 = 10_000;
    if case.patterns().is_some() || case.module.verify().is_err() {
        return false;
    }
    let (program, limits) = (Program::new(&case.module), Limits::default().with_fuel(FUEL));
    let calls = [case.calls(), &calls_for(&case.module)].concat();
    let mut stops = calls.iter().map(|it| program.run(&it.entry, &it.arguments, limits).err());
    !calls.is_empty() && stops.all(|stop| matches!(stop, Some(Stop::Undefined { .. })))
}

/// What is left of a suspect after a step of triage, or why it is dropped.
type Triaged<T = Suspect> = Result<Result<T, SkipReason>, TargetError>;

/// How far a case is reduced.
#[derive(Clone, Copy)]
pub(crate) enum Effort<'a> {
    /// Not at all.
    None,
    /// For a fixed number of batches, and no longer than until the time that this gives.
    Bounded(&'a (dyn Fn() -> Option<Instant> + Sync)),
    /// Until no edit helps.
    Unbounded,
}

#[derive(Clone, Copy)]
pub(crate) struct Triage<'a> {
    pub target: &'a dyn Target,
    /// Another build of the target. A new failure is not reduced to one that it has too.
    pub baseline: Option<&'a dyn Target>,
    /// How long a case that is judged alone may take.
    pub budget: Budget,
    pub effort: Effort<'a>,
    /// Whether the blame may go to a pass that the case was not run through.
    pub may_blame_others: bool,
}

impl<'a> Triage<'a> {
    /// With the usual effort, for a case that is all there is to do.
    pub fn new(target: &'a dyn Target, budget: Budget) -> Self {
        Self {
            target,
            baseline: None,
            budget,
            effort: Effort::Bounded(&|| None),
            may_blame_others: false,
        }
    }

    /// The finding that `suspect` comes to. `progress` hears of each smaller form of it.
    pub fn run(&self, suspect: Suspect, progress: &mut dyn FnMut(&Suspect)) -> Triaged<Finding> {
        let (mut best, is_inherited, source) = (None, suspect.is_inherited, suspect.source.clone());
        let was_undefined = is_undefined(&suspect.case);
        let triage = Self { baseline: self.baseline.filter(|_| !is_inherited), ..*self };
        let reduced = triage.examine(suspect, &mut |better| {
            progress(better);
            best = Some(better.clone());
        });
        // Unreduced is better than lost, once it is confirmed. A hang is confirmed last.
        let reduced = match (reduced, best.filter(|it| it.failure.kind() != FailureKind::Hang)) {
            (Err(TargetError::Interrupted), Some(best)) => Ok(best),
            (reduced, _) => reduced?,
        };
        Ok(reduced.map(|suspect| {
            // What only the reducer made undefined shows on an ordinary program too.
            let needs_undefined_input = was_undefined && is_undefined(&suspect.case);
            let suspect = Suspect { is_inherited, source, needs_undefined_input, ..suspect };
            self.write_up(&suspect, !self.is_late())
        }))
    }

    /// The file for `suspect` as it stands. With `may_run_tools` that takes longer, and says more.
    pub fn write_up(&self, suspect: &Suspect, may_run_tools: bool) -> Finding {
        let Suspect { check, case, failure, .. } = suspect;
        let (reproduction, evidence) = match check.oracle.build(self.target) {
            Some(oracle) => {
                (oracle.reproduction(failure), oracle.evidence(case, failure, may_run_tools))
            }
            None => (Reproduction::Irsmith, Evidence::default()),
        };
        let test = Test::new(suspect, self.target, reproduction, may_run_tools);
        Finding::new(suspect, self.target, &test, evidence)
    }

    fn examine(&self, suspect: Suspect, progress: &mut dyn FnMut(&Suspect)) -> Triaged {
        // Waiting for a hang takes longer than an interrupted user will.
        if is_interrupted() && suspect.failure.kind() == FailureKind::Hang {
            return Ok(Err(SkipReason::Interrupted));
        }
        let Some(mut confirmed) = self.confirm(suspect)? else {
            return Ok(Err(SkipReason::NotReproduced));
        };
        if confirmed.repeats.is_some() {
            progress(&confirmed);
            return Ok(Ok(self.shrink_flaky(confirmed)?));
        }
        // Such a failure is pursued as one of the lowering. It concerns the pass only if the reduced
        // case needs that, and so may not be one to report at all.
        let in_lowering = confirmed.failure.in_lowering.take();
        if let Some(in_lowering) = &in_lowering {
            confirmed.check = in_lowering.oracle.into();
        }
        let blamed = match self.blame(self.expand(confirmed)?)? {
            Ok(blamed) => blamed,
            Err(reason) => return Ok(Err(reason)),
        };
        let progress = if in_lowering.is_some() { &mut |_: &Suspect| () } else { progress };
        progress(&blamed);
        let mut forms = vec![blamed.clone()];
        let shrunk = self.shrink_case(blamed, &mut |better| {
            progress(better);
            forms.push(better.clone());
        });
        let mut reduced = match shrunk {
            Shrunk::Fully(smallest) => self.last_that_holds(forms, smallest)?,
            Shrunk::Erratic(smallest) => {
                self.shrink_flaky(self.last_that_holds(forms, smallest)?)?
            }
        };
        if reduced.repeats.is_some() {
            return Ok(Ok(reduced));
        }
        if let Some(InLowering { pass, .. }) = in_lowering
            && (!lowers_with(&reduced.case.module, &pass)
                || reduced.failure.pass.as_ref().is_some_and(|other| *other != pass))
        {
            return Ok(Err(SkipReason::LoweringDisagrees));
        }
        // A hang was only suspected until now, and nothing else is left to do when interrupted.
        let is_hang = reduced.failure.kind() == FailureKind::Hang;
        if self.is_late() && !is_hang {
            if matches!(self.effort, Effort::None) {
                reduced.name_pattern(self.target, self.budget)?;
            }
            return Ok(Ok(reduced));
        }
        let reduced = self.shrink_pipeline(reduced)?;
        if is_hang {
            match self.failure_of(&reduced.check, &reduced.case, self.budget)? {
                None => return Ok(Err(SkipReason::Slow)),
                Some(failure) if failure.kind() == FailureKind::Hang => {}
                // It was only slow to fail, as a sanitizer is in writing its report.
                Some(failure) => return self.examine(Suspect { failure, ..reduced }, progress),
            }
        }
        let mut blamed = self.shift_blame(reduced)?;
        if self.is_misread(&blamed) {
            return Ok(Err(SkipReason::ReadOtherwise));
        }
        blamed.name_pattern(self.target, self.budget)?;
        Ok(Ok(blamed))
    }

    /// `smallest`, or else the latest of its earlier `forms` that fails alone, as the first does.
    ///
    /// A batch can pin a death on the wrong candidate, take a refusal for invalid IR, or show what
    /// happens only to a nested module.
    fn last_that_holds(
        &self,
        mut forms: Vec<Suspect>,
        smallest: Suspect,
    ) -> Result<Suspect, TargetError> {
        let holds = |it: &Suspect| {
            let budget = match it.failure.kind() {
                // A fork finds other garbage on its stack than the user's own run will.
                FailureKind::Crash => self.budget.starting_afresh(),
                FailureKind::InvalidIr | FailureKind::WrongCode => self.budget,
                _ => return Ok(true),
            };
            let failure = self.failure_of(&it.check, &it.case, budget)?;
            Ok::<_, TargetError>(failure.is_some_and(|new| may_be_recurrence(&it.failure, &new)))
        };
        if holds(&smallest)? {
            return Ok(smallest);
        }
        let (mut good, mut bad) = (0, forms.len());
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *(if holds(&forms[middle])? { &mut good } else { &mut bad }) = middle;
        }
        Ok(forms.swap_remove(good))
    }

    fn failure_of(
        &self,
        check: &Check,
        case: &Case,
        budget: Budget,
    ) -> Result<Option<Failure>, TargetError> {
        Ok(check.judge_one(self.target, case, budget)?.into_failure())
    }

    /// Waiting for a hang in full each time would take minutes.
    fn budget_for(&self, failure: &Failure) -> Budget {
        if failure.kind() == FailureKind::Hang { Budget::SEARCH } else { self.budget }
    }

    /// `case` under `check`, if that fails in the way that `like` does.
    fn fails_alike(
        &self,
        check: Check,
        case: &Case,
        like: &Failure,
    ) -> Result<Option<Suspect>, TargetError> {
        let failure = self.failure_of(&check, case, self.budget_for(like))?;
        let failure = failure.filter(|failure| is_same_symptom(like, failure));
        Ok(failure.map(|failure| Suspect::new(check, case.clone(), failure)))
    }

    fn is_late(&self) -> bool {
        is_interrupted()
            || match self.effort {
                Effort::None => true,
                Effort::Bounded(deadline) => deadline().is_some_and(|it| Instant::now() > it),
                Effort::Unbounded => false,
            }
    }
}
