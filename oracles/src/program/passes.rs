//! The pipeline ends, and its output verifies and refines its input.

use irsmith_ir::{Call, Kind, Module, equivalent};
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::probe::Settings;
use irsmith_targets::{Budget, Inputs, Target, TargetError};
use itertools::{Itertools, izip};

use super::compiled::COMPILED;
use super::lowered::{compare_lowered, has_foreign_function};
use super::refinement::{Comparison, Obligations};
use super::{differs_only_in_affine_ops, output_of};
use crate::{
    Case, Change, Check, Cost, Counters, Failure, FailureKind, Focus, Judgement, NotPassed, Oracle,
    OracleId, Passes, Reproduction, Share, Skip, SkipReason, Slot, Verdict, facts,
};

/// The pipeline ends, and its output verifies and refines its input.
pub const PASSES: OracleId = OracleId::new("passes", |target| Some(Box::new(PassOutput(target))));

/// How many calls are made of a function that takes too long for the usual number.
const LONG_CALLS: usize = 12;

/// The functions on which no call could be judged.
pub(super) type Unjudged = Vec<(String, Skip)>;

struct PassOutput<'t>(&'t dyn Target);

impl Oracle for PassOutput<'_> {
    fn judge(
        &self,
        check: &Check,
        cases: &[Case],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        let inputs = cases.iter().map(Case::input).collect_vec();
        let (mut judgements, mut changed) = (Vec::new(), Vec::new());
        let runs = match self.0.probe().filter(|_| !check.avoided.patterns.is_empty()) {
            Some(probe) => {
                let settings =
                    Settings { off: check.avoided.patterns.clone(), ..Settings::default() };
                probe.observe(&check.pipeline, &inputs, &settings, budget)?
            }
            None => self.0.run(&check.pipeline, &inputs, budget)?,
        };
        let fired = runs.iter().map(|run| run.trace.patterns.fired.clone()).collect_vec();
        for (case, run) in cases.iter().zip(runs) {
            crate::rewrite::count_patterns(&check.pipeline, &run.trace.patterns, counters);
            counters.add("oracle/verify", run.trace.verified);
            counters.add("oracle/lifetime", run.trace.freed);
            counters.add("oracle/erase-order", run.trace.freed_nested);
            counters.add("oracle/inference", run.trace.inferred);
            // The input of a pass that infers types was the module without them.
            let unchanged = Change { is_changed: run.trace.inferred > 0, ..Change::default() };
            let judgement = match output_of(run) {
                Err(not_passed) => Err(not_passed).into(),
                Ok(output) if equivalent(&case.module, &output, false) => Judgement {
                    change: Some(unchanged),
                    ..check_anchors(&check.pipeline, &case.module).into()
                },
                Ok(output) => {
                    let change = Some(self.change(&case.module, &output));
                    changed.push(Changed { index: judgements.len(), case, output });
                    Judgement { change, ..Ok(()).into() }
                }
            };
            judgements.push(judgement);
        }
        let verdicts = match &check.lower {
            _ if !check.pipeline.steps.iter().all(facts::preserves_semantics) => {
                self.compare_in_parts(check, &changed, budget, counters)?
            }
            lower
                if lower.is_some()
                    || changed.iter().any(|it| has_foreign_function(&it.case.module)) =>
            {
                compare_lowered(self.0, check, &changed, budget, counters)?
            }
            _ => self.compare(&check.pipeline, &changed, budget, counters)?,
        };
        for (Changed { index, .. }, verdict) in changed.iter().zip(verdicts) {
            let judgement = &mut judgements[*index];
            let effects = judgement.change.iter().flat_map(|change| change.effects.clone());
            let verdict = verdict
                .map_err(|it| it.map_failure(|it| Failure { effects: effects.collect(), ..it }));
            judgement.verdict = verdict.map(|unjudged| judgement.unjudged = unjudged);
        }
        for (case, judgement, fired) in izip!(cases, &mut judgements, fired) {
            excuse_misuse(&check.pipeline, &case.module, judgement);
            if let Err(NotPassed::Failed(failure)) = &mut judgement.verdict
                && matches!(failure.kind(), FailureKind::WrongCode | FailureKind::InvalidIr)
            {
                failure.fired = self.0.probe().map(|_| fired.clone());
            }
            if let Some(change) = &mut judgement.change {
                change.fired = fired;
            }
        }
        Ok(judgements)
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        match focus {
            Focus::Everything => vec![
                Slot::new(Passes::Drawn(1..=4), 0.06).on(Inputs::Graphs),
                // Each new chain is another start of the target.
                match self.0.costs().favours_batches() {
                    true => Slot::new(Passes::Drawn(2..=3), 0.1),
                    false => Slot::new(Passes::Drawn(2..=4), 0.25),
                },
                Slot { inputs: Inputs::Programs, passes: Passes::Each, share: Share::Earned },
            ],
            // With no passes, what is left to judge is a parser that is not ours.
            Focus::Pipeline(pipeline) if pipeline.steps.is_empty() => {
                self.0.syntax().map(|_| Slot::without_passes(0.1)).into_iter().collect()
            }
            Focus::Pipeline(pipeline) => vec![
                Slot::with_pipeline(pipeline, 1.0),
                Slot::with_pipeline(pipeline, 0.03).on(Inputs::Graphs),
            ],
            Focus::File(pipeline) if pipeline.steps.is_empty() => Vec::new(),
            Focus::File(pipeline) => vec![Slot::with_pipeline(pipeline, 1.0)],
        }
    }

    fn cost(&self) -> Cost {
        let costs = self.0.costs();
        Cost { start: costs.start, case: costs.case, can_bundle: true, ..Cost::IN_PROCESS }
    }

    fn reproduction(&self, failure: &Failure) -> Reproduction {
        match failure.kind() {
            FailureKind::Crash | FailureKind::InvalidIr => Reproduction::Succeeds,
            FailureKind::Hang => Reproduction::Finishes,
            FailureKind::WrongCode => Reproduction::Computes,
            _ => Reproduction::Irsmith,
        }
    }
}

/// A case whose output differs from it, and where in its batch it is.
pub(super) struct Changed<'c> {
    index: usize,
    pub case: &'c Case,
    pub output: Module,
}

impl PassOutput<'_> {
    fn change(&self, source: &Module, output: &Module) -> Change {
        let change = Change::between(source, output);
        let is_parsers = self.0.syntax().is_some()
            && change.effects.is_empty()
            && differs_only_in_affine_ops(source, output);
        if is_parsers { Change::default() } else { change }
    }

    /// Interprets each output or, where it has ops that we cannot run, has MLIR compile it.
    fn compare(
        &self,
        pipeline: &Pipeline,
        changed: &[Changed],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Verdict<Unjudged>>, TargetError> {
        let interpret = |Changed { case, output, .. }: &Changed| {
            check_output(pipeline, &case.module, output, case.calls(), budget, counters)
        };
        let mut verdicts = changed.iter().map(interpret).collect_vec();
        let is_foreign = |(it, verdict): (&Changed, &Verdict<_>)| {
            let reason = verdict.as_ref().err().and_then(|it| it.skip_reason());
            reason == Some(SkipReason::UnsupportedOutput) && may_compile(&it.output)
        };
        let foreign = changed.iter().zip(&verdicts).positions(is_foreign).collect_vec();
        if !foreign.is_empty() && self.0.runner().is_some() {
            let cases = foreign.iter().map(|&at| changed[at].case.clone()).collect_vec();
            let check = Check::new(COMPILED, pipeline.clone());
            let compiled = check.judge(self.0, &cases, budget, &mut Counters::default())?;
            for (at, Judgement { verdict, .. }) in foreign.into_iter().zip(compiled) {
                counters.add("oracle/compiled", verdict.is_ok().into());
                verdicts[at] = verdict.map(|()| Vec::new());
            }
        }
        Ok(verdicts)
    }

    /// Judges the passes before the first that may change what a program does, and those after it
    /// on its output.
    fn compare_in_parts(
        &self,
        check: &Check,
        changed: &[Changed],
        budget: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Verdict<Unjudged>>, TargetError> {
        let steps = &check.pipeline.steps;
        let (at, why) = steps
            .iter()
            .enumerate()
            .find_map(|(at, step)| Some((at, facts::why_not_preserving(step)?)))
            .unwrap_or_default();
        let skip = SkipReason::ChangesMeaning.because(format!("{}: {why}", steps[at].name));
        let mut verdicts = vec![Err(skip); changed.len()];
        let mut judge_part = |steps: &[Step], cases: Vec<(usize, Case)>| {
            let (places, cases): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
            let part = check.with_pipeline(Pipeline::new(steps.to_vec()));
            let mut own = Counters::default();
            for (place, judgement) in
                places.into_iter().zip(self.judge(&part, &cases, budget, &mut own)?)
            {
                if let Some(failure) = judgement.into_failure().filter(|it| it.witness().is_some())
                {
                    verdicts[place] = Err(failure.into());
                }
            }
            counters.add("oracle/refinement", own.get("oracle/refinement"));
            Ok::<_, TargetError>(())
        };
        if at + 1 < steps.len() {
            let inputs = changed.iter().map(|it| it.case.input()).collect_vec();
            let runs =
                self.0.run(&Pipeline::new(steps[..=at].to_vec()), &inputs, budget.thorough())?;
            let cases = changed.iter().zip(runs).enumerate();
            let cases = cases.filter_map(|(place, (it, run))| {
                Some((place, Case::like(it.case, run.output.ok()?)))
            });
            judge_part(&steps[at + 1..], cases.collect())?;
        }
        if at > 0 {
            judge_part(
                &steps[..at],
                changed.iter().map(|it| it.case.clone()).enumerate().collect(),
            )?;
        }
        Ok(verdicts)
    }
}

/// Judges `output` as what `pipeline` made of `source`, without running a pass. Both modules must
/// have one context.
pub fn judge_output(
    pipeline: &Pipeline,
    source: &Module,
    output: &Module,
    calls: &[Call],
    counters: &mut Counters,
) -> Judgement {
    let why = |step: &Step| Some(format!("{}: {}", step.name, facts::why_not_preserving(step)?));
    let (change, verdict) = match pipeline.steps.iter().find_map(why) {
        _ if equivalent(source, output, false) => (Change::default(), Ok(Vec::new())),
        Some(why) => {
            (Change::between(source, output), Err(SkipReason::ChangesMeaning.because(why)))
        }
        None => (
            Change::between(source, output),
            check_output(pipeline, source, output, calls, Budget::CONFIRM, counters),
        ),
    };
    let mut judgement = Judgement { change: Some(change), ..Ok(()).into() };
    judgement.verdict = verdict.map(|unjudged| judgement.unjudged = unjudged);
    excuse_misuse(pipeline, source, &mut judgement);
    judgement
}

fn excuse_misuse(pipeline: &Pipeline, source: &Module, judgement: &mut Judgement) {
    let Err(NotPassed::Failed(failure)) = &judgement.verdict else { return };
    if let Some(why) =
        pipeline.steps.iter().find_map(|step| facts::misuse(step, source, failure.kind()))
    {
        judgement.verdict = Err(SkipReason::Precondition.because(why));
    }
}

/// A pass nested in an op that the module lacks has not run at all.
fn check_anchors(pipeline: &Pipeline, module: &Module) -> Verdict {
    let has = |name: &String| {
        name == "any" || module.walk(module.root()).any(|op| module.op_name(op) == name)
    };
    if pipeline.steps.is_empty() || pipeline.steps.iter().any(|step| step.nest.iter().all(has)) {
        return Ok(());
    }
    Err(SkipReason::NoAnchorOp.into())
}

/// Judges the well-formed `output` that `pipeline` made of `source`, and that differs from it.
fn check_output(
    pipeline: &Pipeline,
    source: &Module,
    output: &Module,
    calls: &[Call],
    budget: Budget,
    counters: &mut Counters,
) -> Verdict<Unjudged> {
    check_lowered_output(pipeline, [source, source, output], calls, budget, counters)
}

/// Likewise for a source and an output that have both been lowered. The calls are those of the
/// `original`, if the lowering ends in the LLVM dialect.
pub(super) fn check_lowered_output(
    pipeline: &Pipeline,
    [original, source, output]: [&Module; 3],
    calls: &[Call],
    budget: Budget,
    counters: &mut Counters,
) -> Verdict<Unjudged> {
    if let Some(why) =
        pipeline.steps.iter().find_map(|step| facts::broken_precondition(step, source))
    {
        return Err(SkipReason::Precondition.because(why));
    }
    let last = pipeline.steps.last();
    let comparison = Comparison::new(original, source, output, Obligations::of(pipeline));
    let (mut unjudged, mut functions) = (Vec::new(), 0);
    for calls in calls.chunk_by(|a, b| a.entry == b.entry) {
        let mut verdict = comparison.check(calls);
        if verdict.as_ref().is_err_and(|it| it.skip_reason() == Some(SkipReason::OutOfFuel))
            && !budget.is_provisional()
            && calls.len() > 1
        {
            verdict = comparison.check_patiently(&calls[..calls.len().min(LONG_CALLS)]);
        }
        match verdict {
            Ok(()) => {}
            Err(NotPassed::Skipped(skip)) => unjudged.push((calls[0].entry.clone(), skip)),
            Err(failed) => return Err(failed.blaming(last)),
        }
        functions += 1;
    }
    if unjudged.len() == functions {
        return Err(unjudged
            .into_iter()
            .next()
            .map_or_else(no_entry, |(_, skip)| NotPassed::Skipped(skip)));
    }
    counters.count("oracle/refinement");
    Ok(unjudged)
}

fn no_entry() -> NotPassed {
    SkipReason::NoEntry.because("it has no public function that irsmith can call")
}

/// Whether the usual lowering has a chance with every dialect of `module`.
fn may_compile(module: &Module) -> bool {
    module.walk(module.root()).all(|op| match module.kind(op) {
        Kind::Unknown(name) => {
            let dialect = module.text(name).split('.').next().unwrap_or_default();
            ["llvm", "complex", "vector", "linalg", "memref", "arith", "math"].contains(&dialect)
        }
        _ => true,
    })
}
