//! From a case that failed to a finding: confirmed alone, blamed on one pass, and reduced.

use std::time::Instant;

use irsmith_ir::Module;
use irsmith_oracles::{
    Case, Check, Counters, Failure, FailureKind, Objection, Oracle, Pace, Target, TargetError,
    Verdict, is_interrupted, lowering_for, lowers_with, normalize_message,
};
use irsmith_passes::{Pipeline, Step};

use crate::reduce::{Interest, Test, reduce};

/// The pass that runs every folder. Many other passes fold as they go, and share its bugs.
pub(crate) const CANONICALIZE: &str = "canonicalize";
/// Why wrong machine code that the pass under test has no part in is not reported.
pub(crate) const LOWERING_DISAGREES: &str = "lowering-disagrees";

/// A case, the check that it fails, and how.
#[derive(Clone, Debug)]
pub(crate) struct Suspect {
    pub check: Check,
    pub case: Case,
    pub failure: Failure,
}

pub(crate) struct Triage<'a> {
    pub target: &'a Target,
    /// How long a case that is judged alone may take.
    pub pace: Pace,
    /// When to settle for what has been reached.
    pub deadline: &'a (dyn Fn() -> Option<Instant> + Sync),
    /// Whether the blame may go to a pass that the case was not run through.
    pub may_blame_others: bool,
    /// Whether a reduction goes on until no edit helps, however many there are to try.
    pub is_tireless: bool,
}

impl Triage<'_> {
    fn judge(&self, check: &Check, case: &Case, pace: Pace) -> Result<Verdict, TargetError> {
        let mut verdicts =
            self.target.judge(check, std::slice::from_ref(case), pace, &mut Counters::default())?;
        Ok(verdicts.remove(0).map(drop))
    }

    /// `case` under `check`, if that fails in the way that `like` does.
    fn fails_alike(
        &self,
        check: Check,
        case: &Case,
        like: &Failure,
    ) -> Result<Option<Suspect>, TargetError> {
        let pace = if like.kind == FailureKind::Hang { Pace::SEARCH } else { self.pace };
        let failure = self.judge(&check, case, pace)?.err().and_then(Objection::into_failure);
        Ok(failure.filter(|failure| is_same_bug(like, failure)).map(|failure| Suspect {
            check,
            case: case.clone(),
            failure,
        }))
    }

    pub fn is_late(&self) -> bool {
        is_interrupted() || (self.deadline)().is_some_and(|deadline| Instant::now() > deadline)
    }

    /// The whole way. `progress` hears of each smaller form of the suspect.
    pub fn run(
        &self,
        suspect: Suspect,
        progress: &mut dyn FnMut(&Suspect),
    ) -> Result<Result<Suspect, &'static str>, TargetError> {
        let Some(confirmed) =
            self.fails_alike(suspect.check.clone(), &suspect.case, &suspect.failure)?
        else {
            return Ok(Err("not-reproduced"));
        };
        let (confirmed, lowering_pass) = without_lowering_pass(confirmed);
        let blamed = match self.blame(confirmed)? {
            Ok(blamed) => blamed,
            Err(reason) => return Ok(Err(reason)),
        };
        // Until it is reduced, such a case may not be one to report at all.
        let progress = if lowering_pass.is_some() { &mut |_: &Suspect| () } else { progress };
        progress(&blamed);
        let mut reduced = self.reduce(blamed.clone(), progress);
        // A batch can pin a death on the wrong candidate, take a refusal for invalid IR, or show
        // what happens only to a nested module.
        if matches!(
            reduced.failure.kind,
            FailureKind::Crash | FailureKind::InvalidIr | FailureKind::WrongCode
        ) && self.fails_alike(reduced.check.clone(), &reduced.case, &reduced.failure)?.is_none()
        {
            reduced = blamed;
        }
        if let Some(pass) = lowering_pass
            && (!lowers_with(&reduced.case.module, &pass)
                || reduced.failure.pass.as_ref().is_some_and(|other| *other != pass))
        {
            return Ok(Err(LOWERING_DISAGREES));
        }
        // A hang was only suspected until now, and nothing else is left to do when interrupted.
        let is_hang = reduced.failure.kind == FailureKind::Hang;
        if self.is_late() && !is_hang {
            return Ok(Ok(reduced));
        }
        let reduced = self.drop_options(reduced)?;
        if is_hang
            && !matches!(
                self.judge(&reduced.check, &reduced.case, self.pace)?,
                Err(Objection::Failed(_))
            )
        {
            return Ok(Err("slow"));
        }
        Ok(Ok(self.shift_blame(reduced)?))
    }

    /// Cuts the pipeline after the first pass whose output is wrong, and where it can, starts from
    /// that pass's own input.
    pub fn blame(&self, suspect: Suspect) -> Result<Result<Suspect, &'static str>, TargetError> {
        let mut suspect = self.blame_lowering(suspect)?;
        let steps = suspect.check.pipeline.steps.clone();
        if let Some(witness) = &suspect.failure.witness {
            suspect.case.calls.retain(|call| *call == witness.call);
            if suspect.case.calls.is_empty() {
                suspect.case.calls.push(witness.call.clone());
            }
        }
        for length in 1..steps.len() {
            let check = suspect.check.with_pipeline(Pipeline::new(steps[..length].to_vec()));
            let pace =
                if suspect.failure.kind == FailureKind::Hang { Pace::SEARCH } else { self.pace };
            if let Err(Objection::Failed(failure)) = self.judge(&check, &suspect.case, pace)? {
                return self.blame(Suspect { check, failure: *failure, ..suspect });
            }
        }
        if suspect.failure.witness.is_none() {
            suspect.case.calls.clear();
        }
        let Some((guilty, earlier @ [_, ..])) = steps.split_last() else { return Ok(Ok(suspect)) };
        let input = self
            .target
            .transform(
                &Pipeline::new(earlier.to_vec()),
                std::slice::from_ref(&suspect.case),
                self.pace,
            )?
            .remove(0);
        let Ok(input) = input else { return Ok(Ok(suspect)) };
        let (check, case) = (
            suspect.check.with_pipeline(Pipeline::new([guilty.clone()])),
            Case::like(&suspect.case, input),
        );
        Ok(match self.judge(&check, &case, Pace::SEARCH)? {
            Err(Objection::Failed(failure)) if failure.kind == suspect.failure.kind => {
                Ok(Suspect { check, case, failure: *failure })
            }
            // An earlier pass left the program relying on something that this one may break.
            Err(Objection::Skipped(_)) if suspect.failure.kind == FailureKind::WrongCode => {
                Err("doubtful-intermediate")
            }
            _ => Ok(suspect),
        })
    }

    /// Wrong machine code with no pass under test may be the fault of a lowering pass whose output
    /// we can still interpret, or of our own interpreter, which the JIT would then contradict.
    fn blame_lowering(&self, suspect: Suspect) -> Result<Suspect, TargetError> {
        if !matches!(suspect.check.oracle, Oracle::Compiled | Oracle::Optimized) {
            return Ok(suspect);
        }
        let lowering = lowering_for([&suspect.case.module]).steps.into_iter().take_while(|step| {
            step.name != "convert-vector-to-llvm" && !step.name.ends_with("-to-llvm")
        });
        let pipeline = if suspect.check.pipeline.steps.is_empty() {
            Pipeline::new(lowering)
        } else {
            suspect.check.pipeline.clone()
        };
        for check in [Check::new(Oracle::Passes, pipeline), Oracle::Jit.into()] {
            if self.target.prepare(&check.pipeline).is_ok()
                && let Err(Objection::Failed(failure)) =
                    self.judge(&check, &suspect.case, self.pace)?
                && failure.kind == FailureKind::WrongCode
            {
                return Ok(Suspect { check, failure: *failure, ..suspect });
            }
        }
        Ok(suspect)
    }

    fn reduce(&self, suspect: Suspect, progress: &mut dyn FnMut(&Suspect)) -> Suspect {
        // A module that is invalid on purpose must stay so, in the same way. Only a verifier
        // without the fault can tell.
        let is_rejection = suspect.check.oracle == Oracle::Rejection;
        let flaw = flaw_of(&suspect.case.module).filter(|_| is_rejection);
        if is_rejection && flaw.is_none() {
            return suspect;
        }
        let Suspect { check, case, failure } = suspect;
        let mut test =
            SameBug { triage: self, check: &check, bug: failure.clone(), flaw, progress };
        let (case, failure) = reduce(case, failure, &mut test);
        Suspect { check, case, failure }
    }

    /// Drops each option, and each earlier pass, that the failure does not need.
    fn drop_options(&self, mut suspect: Suspect) -> Result<Suspect, TargetError> {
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

    /// A failure that shows without the pass is not that pass's, and one that the folders show on
    /// their own would otherwise be reported once for every pass that folds.
    fn shift_blame(&self, suspect: Suspect) -> Result<Suspect, TargetError> {
        if suspect.check.oracle != Oracle::Passes
            || self.target.tool().is_none() && !self.may_blame_others
        {
            return Ok(suspect);
        }
        let folders = self.may_blame_others.then(|| Pipeline::new([Step::new(CANONICALIZE)]));
        let folders = folders.filter(|pipeline| {
            suspect.failure.pass.as_deref() != Some(CANONICALIZE)
                && self.target.prepare(pipeline).is_ok()
        });
        for pipeline in [Pipeline::default()].into_iter().chain(folders) {
            if let Some(shifted) = self.fails_alike(
                suspect.check.with_pipeline(pipeline),
                &suspect.case,
                &suspect.failure,
            )? && shifted.failure.witness == suspect.failure.witness
            {
                return Ok(shifted);
            }
        }
        Ok(suspect)
    }
}

/// Wrong machine code that comes out with or without a pass, because the lowering has that pass too,
/// is pursued as a fault of the lowering. It is this pass's concern only if the reduced case needs it.
fn without_lowering_pass(suspect: Suspect) -> (Suspect, Option<String>) {
    let is_unblamed =
        suspect.failure.pass.is_none() && suspect.failure.kind == FailureKind::WrongCode;
    let Some(last) = suspect.check.pipeline.steps.last().filter(|_| is_unblamed) else {
        return (suspect, None);
    };
    let pass = last.name.clone();
    let oracle = if suspect.check.oracle == Oracle::Optimized {
        Oracle::Optimized
    } else {
        Oracle::Compiled
    };
    (Suspect { check: oracle.into(), ..suspect }, Some(pass))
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

/// Wrong code may turn from poison or a trap into a wrong value, which is the plainest way to show
/// it. Otherwise the signature must stay.
pub(crate) fn is_same_bug(original: &Failure, new: &Failure) -> bool {
    let got_plainer = new.kind == FailureKind::WrongCode && new.signature == Failure::WRONG_VALUE;
    // Any complaint about a bystander would let a reduction slide to the shallowest such bug.
    let is_same_complaint = new.signature != Failure::BYSTANDER
        || normalize_message(&original.message) == normalize_message(&new.message);
    original.kind == new.kind
        && (original.signature == new.signature && is_same_complaint || got_plainer)
}

fn flaw_of(module: &Module) -> Option<String> {
    module.verify().err().map(|error| error.message)
}

struct SameBug<'a> {
    triage: &'a Triage<'a>,
    check: &'a Check,
    bug: Failure,
    flaw: Option<String>,
    progress: &'a mut dyn FnMut(&Suspect),
}

impl SameBug<'_> {
    /// Wrong code loses no output, so its candidates can share their way through the tool.
    fn can_bundle(&self) -> bool {
        self.bug.kind == FailureKind::WrongCode && self.check.oracle == Oracle::Passes
    }
}

impl Test for SameBug<'_> {
    type Evidence = Failure;

    fn admits(&self, module: &Module) -> bool {
        flaw_of(module) == self.flaw
    }

    fn batch_size(&self) -> usize {
        let is_external = self.triage.target.tool().is_some() && self.check.oracle != Oracle::Jit;
        match is_external {
            true if self.can_bundle() => 100,
            true => 40,
            false => 1,
        }
    }

    fn is_tireless(&self) -> bool {
        self.triage.is_tireless
    }

    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<Failure>>> {
        if self.triage.is_late() {
            return None;
        }
        let pace = if self.can_bundle() { Pace::REDUCE.bundling(10) } else { Pace::REDUCE };
        let verdicts = self
            .triage
            .target
            .judge(self.check, candidates, pace, &mut Counters::default())
            .ok()?;
        let interest = |verdict| match verdict {
            Err(Objection::Failed(failure))
                if is_same_bug(&self.bug, &failure) && failure.pass == self.bug.pass =>
            {
                Interest::Shows(*failure)
            }
            Err(Objection::NOT_RUN) => Interest::Untested,
            _ => Interest::Lost,
        };
        Some(verdicts.into_iter().map(interest).collect())
    }

    fn improved(&mut self, case: &Case, failure: &Failure) {
        self.bug = failure.clone();
        (self.progress)(&Suspect {
            check: self.check.clone(),
            case: case.clone(),
            failure: failure.clone(),
        });
    }
}
