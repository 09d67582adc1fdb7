//! `irsmith check`

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use irsmith_oracles::{Counters, Skip, SkipReason};
use irsmith_targets::{Target, TargetError, is_interrupted};
use itertools::Itertools;
use rayon::prelude::*;

use super::Status;
use super::shared::{
    PipelineArgs, ReportArgs, TargetArgs, Targets, default_out, handle_interrupts,
};
use super::subject::{Contents, Outcome, Subject};
use crate::bugs::{Key, Ledger, Standing};
use crate::input::{display_name, read_ir};
use crate::suite::test_files;
use crate::summary::{Entry, NotJudged, SKIPPED, Summary, Tally};
use crate::triage::{Effort, Suspect, Triage};

const EXAMPLES: &str = "\
Examples:
  irsmith check loop.mlir --opt mlir-opt-22 --pipeline scf-for-loop-peeling
  irsmith check test/ --opt my-opt";

/// Put files, or folders of tests, through the oracles
///
/// Each part of a split file and each IR dump in a log is judged. Without --pipeline, it goes
/// through the pipelines of its RUN lines or of its crash reproducer. An input with an argument-free
/// @main is judged on that; otherwise arguments are searched for each public function. A finding is
/// checked as its header says, unless options say otherwise.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Files of IR or bytecode, folders of tests, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    passes: PipelineArgs,
    /// Report what fails as it is; --known may then not recognise wrong code
    #[arg(long)]
    no_reduce: bool,
    /// Where findings go
    #[arg(long, value_name = "DIR", default_value = default_out())]
    out: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
}

/// A file, and the position of its target.
struct File {
    target: usize,
    path: PathBuf,
    contents: Contents,
}

/// The outcomes of all files together.
#[derive(Default)]
struct Totals {
    summary: Summary,
    counters: Counters,
    tally: Tally,
    /// How many inputs could not even be read.
    unread: u64,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let (started, known, budget) = (Instant::now(), self.report.known()?, self.target.budget());
        let mut totals = Totals::default();
        let (targets, files) = self.read_files(&mut totals)?;
        for (position, target) in targets.iter().enumerate() {
            let files = files.iter().filter(|file| file.target == position).collect_vec();
            if files.is_empty() {
                continue;
            }
            let (pipelines, lowerings) =
                (self.passes.pipelines(target)?, self.passes.lowerings(target)?);
            let judge = |File { path, contents, .. }: &&File| {
                ensure!(!is_interrupted(), TargetError::Interrupted);
                Subject { path: path.clone(), target, pipelines: &pipelines, lowerings: &lowerings }
                    .judge(contents, budget)
            };
            // Deeply nested IR needs a deep stack.
            let pool = rayon::ThreadPoolBuilder::new()
                .stack_size(64 << 20)
                .num_threads(usize::from(files.len() == 1));
            let outcomes: Vec<_> = pool.build()?.install(|| files.par_iter().map(judge).collect());
            let mut suspects = Vec::new();
            for (File { path, .. }, outcome) in files.into_iter().zip(outcomes) {
                if let Some(outcome) = self.unless_left_out(path, outcome, &mut totals)? {
                    suspects.extend(totals.add(outcome, self.paths.contains(path).then_some(path)));
                }
            }
            if totals.tally.lacks_comparison(true) && !lowerings.is_empty() {
                totals.summary.untested.push(
                    totals.tally.explain("no output could be compared through --lower".to_owned()),
                );
            }
            self.file_all(
                suspects,
                target,
                Ledger::open(target, budget, Some(&self.out), &known)?,
                &mut totals,
            )?;
        }
        let mut summary = totals.into_summary(started);
        let is_used =
            |(position, _): &(usize, _)| files.iter().any(|file| file.target == *position);
        targets.iter().enumerate().filter(is_used).for_each(|(_, it)| summary.note_probe(it));
        self.report.conclude(summary)
    }

    fn read_files(&self, totals: &mut Totals) -> Result<(Targets, Vec<File>)> {
        let paths: Vec<_> =
            self.paths.iter().map(|path| test_files(path)).flatten_ok().try_collect()?;
        ensure!(
            !paths.is_empty(),
            "there is no test in {}",
            self.paths.iter().map(|it| it.display()).join(", ")
        );
        let (mut targets, mut files) = (Targets::default(), Vec::new());
        targets.open(&self.target.selection())?;
        for path in paths {
            let text = read_ir(&path, targets.iter().next().and_then(|it| it.syntax()));
            let file = text.and_then(|text| Contents::new(text, &path)).and_then(|contents| {
                let selection = contents
                    .selection(&self.target)
                    .with_context(|| format!("cannot check {}", path.display()))?;
                Ok(File { target: targets.open(&selection)?, path: path.clone(), contents })
            });
            files.extend(self.unless_left_out(&path, file, totals)?);
        }
        Ok((targets, files))
    }

    /// Trouble with one of several files must not keep the others from being judged.
    fn unless_left_out<T>(
        &self,
        path: &Path,
        result: Result<T>,
        totals: &mut Totals,
    ) -> Result<Option<T>> {
        let error = match result {
            Ok(value) => return Ok(Some(value)),
            Err(error) => error,
        };
        let reason = match error.downcast_ref() {
            Some(TargetError::Interrupted) => SkipReason::Interrupted,
            Some(
                TargetError::Broken { .. } | TargetError::Unusable { .. } | TargetError::Io { .. },
            ) => return Err(error),
            _ if self.paths == [path] => return Err(error),
            _ => SkipReason::Damaged,
        };
        let words = format!("{error:#}").lines().next().unwrap_or_default().to_owned();
        let outcome = Outcome {
            not_judged: vec![NotJudged::new(path, None, Skip { reason, words })],
            ..Outcome::default()
        };
        totals.add(outcome, self.paths.iter().find(|it| *it == path));
        Ok(None)
    }

    fn file_all(
        &self,
        mut suspects: Vec<Suspect>,
        target: &dyn Target,
        mut ledger: Ledger,
        totals: &mut Totals,
    ) -> Result<()> {
        let mut triage = Triage::new(target, self.target.budget());
        if self.no_reduce {
            triage.effort = Effort::None;
        }
        let baseline = self.report.baseline(&self.target)?;
        triage.baseline = baseline.as_deref().map(|it| it as _);
        triage.mark_inherited(&mut suspects)?;
        let mut hits = Vec::new();
        for suspect in suspects {
            // Mostly only the reduced case says which bug this is.
            let key = Key::of(&suspect);
            let found = ledger.find(&key).filter(|&it| {
                let bug = &ledger.bugs()[it];
                // A stored finding learns of a new way to show its bug only from a reduced case.
                let is_plainly_it =
                    |known: &Key| known.accepts(&key) && !known.has_alibi_for(&suspect.failure);
                (bug.standing == Standing::Accepted || !key.is_ambiguous() && hits.contains(&it))
                    && bug.key().is_some_and(is_plainly_it)
            });
            if let Some(position) = found {
                hits.push(position);
                continue;
            }
            let seen = suspect.failure.message.clone();
            match triage.run(suspect, &mut |_| ()) {
                Ok(Ok(finding)) => {
                    let report = format!(
                        "{}: {}\n{}",
                        finding.header.kind,
                        finding.header.message,
                        finding.detail()
                    );
                    let position = ledger.file(finding)?;
                    if !self.report.json
                        && !hits.contains(&position)
                        && ledger.bugs()[position].standing == Standing::Reported
                    {
                        note!("{}", report.trim_end());
                    }
                    hits.push(position);
                }
                Ok(Err(reason)) => {
                    totals.counters.count(format!("{SKIPPED}{reason}"));
                    if reason == SkipReason::NotReproduced {
                        totals
                            .summary
                            .untested
                            .push(format!("a failure did not show again: {seen}"));
                    }
                }
                Err(TargetError::Interrupted) => {}
                Err(error) => return Err(error.into()),
            }
        }
        for (count, position) in hits.into_iter().sorted().dedup_with_count() {
            let bug = &ledger.bugs()[position];
            let list = match bug.standing {
                Standing::Accepted => &mut totals.summary.known,
                Standing::Inherited => &mut totals.summary.baseline,
                Standing::Reported => &mut totals.summary.findings,
            };
            list.push(Entry::new(&bug.stored, count as u64));
        }
        Ok(())
    }
}

impl Totals {
    /// Returns its suspects. A file that the user has `named` has to be judged in full.
    fn add(&mut self, outcome: Outcome, named: Option<&PathBuf>) -> Vec<Suspect> {
        let Outcome { suspects, counters, total, passes, not_judged } = outcome;
        let count = |reason| not_judged.iter().filter(|it| it.reason == reason).count() as u64;
        let unread = count(SkipReason::Damaged)
            + u64::from(total.cases == 0 && count(SkipReason::NoPipeline) > 0);
        self.unread += unread;
        self.summary.untested.extend(match named.map(|path| display_name(path)) {
            _ if count(SkipReason::IrsmithPanicked) > 0 => {
                Some(total.explain("irsmith itself panicked, which is its own bug".to_owned()))
            }
            Some(name) if total.tested == 0 => {
                Some(total.explain(format!("no case could be judged in {name}")))
            }
            Some(name) if unread > 0 => Some(format!("not all of {name} could be read")),
            _ => None,
        });
        let deaths = not_judged.iter().filter(|it| it.reason == SkipReason::ToolDied);
        self.summary.untested.extend(deaths.map(ToString::to_string));
        self.counters.merge(counters);
        self.tally.merge(&total);
        passes
            .into_iter()
            .for_each(|(name, it)| self.summary.passes.entry(name).or_default().merge(&it));
        self.summary.not_judged.extend(not_judged);
        suspects
    }

    fn into_summary(self, started: Instant) -> Summary {
        let Self {
            summary: Summary { findings, known, baseline, not_judged, untested, passes, .. },
            counters,
            tally,
            unread,
        } = self;
        let counts = Summary::new(tally.cases, started.elapsed().as_secs_f64(), &counters);
        let mut summary =
            Summary { findings, known, baseline, not_judged, untested, passes, ..counts };
        summary.require_some_judged(tally.tested);
        let refused: u64 = [SkipReason::Declined, SkipReason::RejectedInput]
            .iter()
            .map(|it| counters.get(&format!("{SKIPPED}{it}")))
            .sum();
        if summary.untested.is_empty() && 2 * (unread + refused) > unread + tally.cases {
            summary.untested.push(
                tally.explain("most of the inputs could not be read or were refused".to_owned()),
            );
        }
        summary
    }
}
