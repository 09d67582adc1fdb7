//! `irsmith replay`

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use irsmith_oracles::{Counters, Failure, Skip, SkipReason};
use irsmith_targets::is_interrupted;
use itertools::Itertools;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Status;
use super::shared::{ReportArgs, TargetArgs, Targets, handle_interrupts};
use crate::bugs::{Key, Ledger, Replayed, Standing, Stored, read_findings, replay};
use crate::files::write_atomically;
use crate::summary::{Entry, NotJudged, SKIPPED, Summary};
use crate::triage::{Suspect, Triage};

/// Run a regression corpus; say what still fails and what is fixed
///
/// Findings of an external tool run on --opt, or else on the mlir-opt that found them. Findings of
/// the built-in code run on that, with the fault that --inject names.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  irsmith replay irsmith-out --opt build/bin/my-opt --junit results.xml"
)]
pub(super) struct Args {
    /// A folder of findings, or one finding
    #[arg(value_name = "DIR")]
    corpus: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let (started, known, budget) = (Instant::now(), self.report.known()?, self.target.budget());
        let corpus = read_findings(&self.corpus)?;
        ensure!(!corpus.is_empty(), "there is no .mlir file in {}", self.corpus.display());
        let baseline = self.report.baseline(&self.target)?;
        let mut targets = Targets::default();
        targets.open(&self.target.selection())?;
        let corpus = corpus.into_iter().map(|(path, stored)| {
            let skip = |reason, error: anyhow::Error| Skip { reason, words: format!("{error:#}") };
            let runnable =
                stored.map_err(|error| skip(SkipReason::Damaged, error)).and_then(|stored| {
                    let target =
                        self.target.selection_for(&stored.finding).and_then(|it| targets.open(&it));
                    Ok((target.map_err(|error| skip(SkipReason::NoTool, error))?, stored))
                });
            (path, runnable)
        });
        let corpus = corpus.collect_vec();
        let targets = targets.iter().collect_vec();
        let mut ledgers: Vec<_> =
            targets.iter().map(|&it| Ledger::open(it, budget, None, &known)).try_collect()?;

        let mut results = Results {
            summary: Summary::default(),
            counters: Counters::default(),
            suite: TestSuite::new("irsmith"),
            unjudged: 0,
        };
        for (path, runnable) in &corpus {
            let (target, stored) = match runnable {
                Ok((target, stored)) if !is_interrupted() => (*target, stored),
                Ok(_) => {
                    results.not_judged(path, SkipReason::Interrupted.into(), false);
                    continue;
                }
                Err(skip) => {
                    results.not_judged(path, skip.clone(), false);
                    continue;
                }
            };
            let replayed = replay(stored, targets[target], budget, &mut results.counters);
            let mut standing_of = |suspect: Suspect| {
                if ledgers[target].find(&Key::of(&suspect)).is_some() {
                    return Ok(Standing::Accepted);
                }
                let (mut alone, baseline) = ([suspect], baseline.as_deref().map(|it| it as _));
                Triage { baseline, ..Triage::new(targets[target], budget) }
                    .mark_inherited(&mut alone)?;
                anyhow::Ok(if alone[0].is_inherited {
                    Standing::Inherited
                } else {
                    Standing::Reported
                })
            };
            let is_listed = || known.iter().any(|it| it.finding.is_same_case(&stored.finding));
            match replayed.unwrap_or(Replayed::NotJudged(SkipReason::Interrupted.into())) {
                Replayed::Fails(suspect) => {
                    let failure = suspect.failure.clone();
                    let standing =
                        if is_listed() { Standing::Accepted } else { standing_of(*suspect)? };
                    results.fails(stored, &failure, None, standing);
                }
                Replayed::FailsDifferently(suspect) => {
                    let (failure, was) =
                        (suspect.failure.clone(), Entry::new(stored, 0).headline());
                    results.fails(stored, &failure, Some(was), standing_of(*suspect)?);
                }
                Replayed::Fixed => {
                    if let (Some(fault), None) = (&stored.finding.header.inject, self.target.inject)
                    {
                        note!(
                            "note: {} was found with --inject {fault}, which is off",
                            path.display()
                        );
                    }
                    results.summary.fixed.push(Entry::new(stored, 0));
                    results.add_test(path, TestCaseStatus::success());
                }
                // Refusing an input is one way to mend a pass, but only the user can say that it is meant.
                Replayed::NotJudged(skip) => {
                    let is_meant = skip.reason == SkipReason::Declined && is_listed();
                    results.not_judged(path, skip, is_meant);
                }
            }
        }
        let Results {
            summary: Summary { findings, known, baseline, fixed, not_judged, .. },
            counters,
            suite,
            unjudged,
        } = results;
        if let Some(path) = &self.junit {
            write_atomically(path, &Report::new("irsmith").add_test_suite(suite).to_string()?)?;
        }
        let untested = Vec::from_iter(
            (unjudged > 0).then(|| format!("{unjudged} of the files could not be judged")),
        );
        let totals = Summary::new(corpus.len() as u64, started.elapsed().as_secs_f64(), &counters);
        self.report.conclude(Summary {
            findings,
            known,
            baseline,
            fixed,
            not_judged,
            untested,
            ..totals
        })
    }
}

/// What the files have done so far.
struct Results {
    summary: Summary,
    counters: Counters,
    suite: TestSuite,
    /// How many were not judged, and should have been.
    unjudged: usize,
}

/// `text` without the two letters that XML forbids and `quick_junit` lets through.
fn for_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Results {
    fn add_test(&mut self, path: &Path, status: TestCaseStatus) {
        self.suite.add_test_case(TestCase::new(for_xml(&path.display().to_string()), status));
    }

    fn fails(
        &mut self,
        stored: &Stored,
        failure: &Failure,
        was: Option<String>,
        standing: Standing,
    ) {
        let mut entry = Entry { was, ..Entry::new(stored, 1) };
        if entry.was.is_some() || stored.finding.header.repeats.is_none() {
            (entry.kind, entry.message) = (failure.kind(), failure.message.clone());
        }
        let (list, mut status) = match standing {
            Standing::Accepted => (&mut self.summary.known, TestCaseStatus::skipped()),
            Standing::Inherited => (&mut self.summary.baseline, TestCaseStatus::skipped()),
            Standing::Reported => {
                (&mut self.summary.findings, TestCaseStatus::non_success(NonSuccessKind::Failure))
            }
        };
        list.push(entry);
        status.set_message(for_xml(&failure.message)).set_description(for_xml(&failure.detail));
        self.add_test(&stored.path, status);
    }

    fn not_judged(&mut self, path: &Path, skip: Skip, is_meant: bool) {
        let mut status = match skip.reason {
            SkipReason::Damaged => TestCaseStatus::non_success(NonSuccessKind::Error),
            _ => TestCaseStatus::skipped(),
        };
        status.set_message(for_xml(&skip.to_string()));
        self.add_test(path, status);
        self.unjudged += usize::from(!is_meant);
        self.counters.count(format!("{SKIPPED}{}", skip.reason));
        self.summary.not_judged.push(NotJudged::new(path, None, skip));
    }
}
