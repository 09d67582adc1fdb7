//! A user's file as cases and checks, for `check` and `reduce`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use irsmith_generators::entries;
use irsmith_oracles::{
    Case, Check, Counters, Focus, Judgement, NotPassed, Passes, Skip, SkipReason, Slot,
    distinct_constants, literals_in, registry,
};
use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Selection, Target};
use itertools::Itertools;

use super::shared::TargetArgs;
use crate::finding::Finding;
use crate::input::{display_name, load};
use crate::suite::{Part, RunLines, calls_for, has_main, modules, parts, place_in};
use crate::summary::{NotJudged, SKIPPED, Tally};
use crate::triage::Suspect;

/// The user is told of a function that gets fewer calls than this because they have many elements.
const FEW_CALLS: usize = 20;
const LARGE_CALL: usize = 1000;

/// A file's text, and what kind of file it is.
pub(super) enum Contents {
    Finding(Box<Finding>),
    Ir(String),
}

impl Contents {
    pub fn new(text: String, path: &Path) -> Result<Self> {
        let finding = Finding::parse(&text)
            .transpose()
            .with_context(|| format!("cannot check {}", path.display()))?;
        Ok(finding.map_or(Self::Ir(text), |finding| Self::Finding(Box::new(finding))))
    }

    /// The target that it is to be run on.
    pub fn selection(&self, args: &TargetArgs) -> Result<Selection> {
        let Self::Finding(finding) = self else { return Ok(args.selection()) };
        let recorded = args.selection_for(finding)?;
        Ok(if recorded.opt.is_none() && recorded.driver.is_none() {
            args.selection()
        } else {
            recorded
        })
    }
}

/// Cases that go through the same checks.
struct Group {
    /// The check that was asked for, and then the further oracles that apply.
    checks: Vec<Check>,
    /// Each with the line that it starts at, if the file has several.
    cases: Vec<(Option<u32>, Case)>,
}

/// What became of a file.
#[derive(Default)]
pub(super) struct Outcome {
    pub suspects: Vec<Suspect>,
    pub counters: Counters,
    /// Of the checks that were asked for.
    pub total: Tally,
    pub passes: BTreeMap<String, Tally>,
    pub not_judged: Vec<NotJudged>,
}

/// One file on one target.
pub(super) struct Subject<'a> {
    pub path: PathBuf,
    pub target: &'a dyn Target,
    /// What the command line says, as prepared for the target.
    pub pipelines: &'a [Pipeline],
    pub lowerings: &'a [Pipeline],
}

impl Subject<'_> {
    /// Puts each input in `contents` through its checks.
    pub fn judge(&self, contents: &Contents, budget: Budget) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        let groups = match contents {
            Contents::Finding(finding) => self
                .of_finding(finding)
                .with_context(|| format!("cannot check {}", self.path.display()))?,
            Contents::Ir(text) => self.of_ir(text, &mut outcome)?,
        };
        let mut done = Vec::new();
        for Group { checks, mut cases } in groups {
            // An oracle that runs no passes has no more to say the second time.
            let checks = checks
                .into_iter()
                .enumerate()
                .filter(|(at, check)| *at == 0 || !done.contains(&(check.clone(), cases[0].0)));
            let all = cases.clone();
            for (position, check) in checks.collect_vec() {
                if position > 0 && check.oracle.judges_each_pattern {
                    self.judge_patterns(check, &all, budget, &mut outcome)?;
                    continue;
                }
                let Some(&(first, _)) = cases.first() else { continue };
                cases = self.judge_all(&check, cases, position == 0, budget, &mut outcome)?;
                done.push((check, first));
            }
        }
        Ok(outcome)
    }

    /// Returns the cases that did not fail, since one failure would show under each further oracle.
    fn judge_all(
        &self,
        check: &Check,
        cases: Vec<(Option<u32>, Case)>,
        is_asked_for: bool,
        budget: Budget,
        outcome: &mut Outcome,
    ) -> Result<Vec<(Option<u32>, Case)>> {
        let (lines, cases): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        let judgements = check.judge(self.target, &cases, budget, &mut outcome.counters)?;
        let mut rest = Vec::new();
        for (line, case, judgement) in itertools::izip!(lines, cases, judgements) {
            if is_asked_for || judgement.skip_reason() == Some(SkipReason::IrsmithPanicked) {
                self.note(check, line, &judgement, outcome);
            }
            match judgement.into_failure() {
                Some(failure) => {
                    let source = Some(place_in(&self.path, line));
                    outcome
                        .suspects
                        .push(Suspect { source, ..Suspect::new(check.clone(), case, failure) });
                }
                None => rest.push((line, case)),
            }
        }
        Ok(rest)
    }

    /// One broken pattern may hide the next, so what failed is judged again without those found.
    fn judge_patterns(
        &self,
        mut check: Check,
        cases: &[(Option<u32>, Case)],
        budget: Budget,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let (mut lines, mut cases): (Vec<_>, Vec<_>) = cases.iter().cloned().unzip();
        let (mut counters, mut repeated) = (&mut outcome.counters, Counters::default());
        while !cases.is_empty() {
            let judgements = check.judge(self.target, &cases, budget, counters)?;
            let suspect = |(line, case, judgement): (_, _, Judgement)| {
                let suspect = Suspect::new(check.clone(), case, judgement.into_failure()?);
                Some((line, Suspect { source: Some(place_in(&self.path, line)), ..suspect }))
            };
            let failed: Vec<_>;
            (lines, failed) =
                itertools::izip!(lines, cases, judgements).filter_map(suspect).unzip();
            let signatures = failed.iter().map(|it| it.failure.symptom.signature().into_owned());
            check.avoided.signatures.extend(signatures);
            cases = failed.iter().map(|it| it.case.clone()).collect();
            outcome.suspects.extend(failed);
            counters = &mut repeated;
        }
        Ok(())
    }

    fn note(&self, check: &Check, line: Option<u32>, judgement: &Judgement, outcome: &mut Outcome) {
        outcome.total.observe(judgement);
        for name in check.pipeline.steps.iter().map(|step| &step.name).unique() {
            outcome.passes.entry(name.clone()).or_default().observe(judgement);
        }
        if let Err(NotPassed::Skipped(skip)) = &judgement.verdict {
            outcome.counters.count(format!("{SKIPPED}{}", skip.reason));
            outcome.not_judged.push(NotJudged::new(&self.path, line, skip.clone()));
        }
        for (function, skip) in &judgement.unjudged {
            let function = Some(function.clone());
            outcome
                .not_judged
                .push(NotJudged { function, ..NotJudged::new(&self.path, line, skip.clone()) });
        }
    }

    fn of_finding(&self, finding: &Finding) -> Result<Vec<Group>> {
        let (mut recorded, case) = (finding.check()?, finding.case(&self.path)?);
        recorded.lower = match self.lowerings.first() {
            Some(lower) => Some(lower.clone()),
            None => recorded.lower.map(|lower| self.target.prepare(&lower)).transpose()?,
        };
        let pipelines = match self.pipelines {
            [] => vec![self.target.prepare(&recorded.pipeline)?],
            given => given.to_vec(),
        };
        let group = |pipeline| Group {
            checks: vec![recorded.with_pipeline(pipeline)],
            cases: vec![(None, case.clone())],
        };
        Ok(pipelines.into_iter().map(group).collect())
    }

    fn of_ir(&self, text: &str, outcome: &mut Outcome) -> Result<Vec<Group>> {
        let parts = parts(text);
        let (is_split, name) = (parts.len() > 1, display_name(&self.path));
        ensure!(!parts.is_empty(), "{name} holds no IR");
        let mut leave_out = |line, reason, words| {
            outcome.not_judged.push(NotJudged::new(&self.path, line, Skip { reason, words }));
        };
        let mut usable = |pipeline: Result<Pipeline, String>| {
            let prepared =
                pipeline.and_then(|it| self.target.prepare(&it).map_err(|error| error.to_string()));
            prepared.map_err(|why| leave_out(None, SkipReason::NoPipeline, why)).ok()
        };
        let of_file = match (self.pipelines, RunLines::new(self.target).pipelines(text)) {
            ([], own) if own.is_empty() => vec![Pipeline::default()],
            ([], own) => own.into_iter().filter_map(&mut usable).collect(),
            (given, _) => given.to_vec(),
        };
        // Each further lowering is a pass like any other, judged through the first.
        let of_file = [&of_file[..], self.lowerings.get(1..).unwrap_or_default()].concat();
        let pipelines_of = |part: &Part| match &part.pipeline {
            Some(own) if self.pipelines.is_empty() => {
                Vec::from_iter(usable(own.parse().map_err(|error| format!("{error}"))))
            }
            _ => of_file.clone(),
        };
        let pipelines = parts.iter().map(pipelines_of).collect_vec();

        let texts = parts.iter().map(|part| part.text.clone()).collect_vec();
        let mut groups: Vec<(Pipeline, Vec<_>)> = Vec::new();
        for (part, module, pipelines) in
            itertools::izip!(parts, modules(&texts, self.target.syntax())?, pipelines)
        {
            let line = is_split.then_some(part.line);
            let module = match module {
                Ok(module) => module,
                Err(skip) if part.expects_error && skip.reason == SkipReason::Damaged => continue,
                Err(Skip { reason: SkipReason::Damaged, words: why }) if !is_split => {
                    // That shows the line, if it is our own parser that objects.
                    load(&part.text, &name, self.target.syntax())?;
                    bail!("the tool rejects {name}: {why}");
                }
                Err(skip) => {
                    outcome.not_judged.push(NotJudged::new(&self.path, line, skip));
                    continue;
                }
            };
            ensure!(is_split || module.first_op(module.body()).is_some(), "{name} holds no IR");
            let calls = calls_for(&module);
            let mut case = Case::new(module, calls);
            case.text = Some(part.text);
            if self.lowerings.is_empty() && pipelines.iter().any(|it| !it.steps.is_empty()) {
                outcome.not_judged.extend(self.uncalled(&case, line));
            }
            for pipeline in pipelines {
                match groups.iter_mut().find(|(known, _)| *known == pipeline) {
                    Some((_, cases)) => cases.push((line, case.clone())),
                    None => groups.push((pipeline, vec![(line, case.clone())])),
                }
            }
        }
        let cases = groups.iter().flat_map(|(_, cases)| cases);
        let constants = distinct_constants(cases.flat_map(|(_, case)| literals_in(&case.module)));
        let group = |(pipeline, cases)| Group { checks: self.checks(&pipeline, &constants), cases };
        Ok(groups.into_iter().map(group).collect())
    }

    fn checks(&self, pipeline: &Pipeline, constants: &[String]) -> Vec<Check> {
        let check = |(oracle, slot): (_, Slot)| {
            let Passes::Fixed(pipeline) = slot.passes else { return None };
            let mut check = Check::new(oracle, pipeline);
            check.lower =
                self.lowerings.first().cloned().filter(|_| !check.pipeline.steps.is_empty());
            check.constants.extend(check.lower.iter().flat_map(|_| constants).cloned());
            Some(check)
        };
        registry::slots(self.target, Focus::File(pipeline)).into_iter().filter_map(check).collect()
    }

    /// Wrong code shows only in a call, so a clean result must not hide that there was none.
    fn uncalled(&self, case: &Case, line: Option<u32>) -> Vec<NotJudged> {
        let module = &case.module;
        let by_entry = case.calls().iter().into_group_map_by(|call| call.entry.as_str());
        let names =
            entries(module).filter(|_| !has_main(module)).filter_map(|it| module.symbol_name(it));
        let uncalled = |name: &str| {
            let Some(made) = by_entry.get(name) else {
                let words = format!(
                    "@{name} is not called: its arguments are too large, or not numbers or shapes of them"
                );
                let skip = Skip { reason: SkipReason::NoEntry, words };
                return Some(NotJudged {
                    function: Some(name.to_owned()),
                    ..NotJudged::new(&self.path, line, skip)
                });
            };
            if made.len() < FEW_CALLS && made[0].elements() > LARGE_CALL {
                note!("note: @{name} has large arguments, so it is tried on only {}", made.len());
            }
            None
        };
        names.filter_map(uncalled).collect()
    }
}
