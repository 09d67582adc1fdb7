//! `irsmith replay`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use irsmith_oracles::{Counters, Failure, NotPassed, Skip, SkipReason};
use irsmith_targets::{Selection, Target, TargetError};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Status;
use super::shared::{ReportArgs, TargetArgs, handle_interrupts};
use crate::bugs::{Stored, read_findings};
use crate::files::write_atomically;
use crate::summary::{Entry, SKIPPED, Summary};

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

enum Replayed {
    Fails(Box<Failure>),
    Fixed,
    Skipped(SkipReason, String),
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let (started, known) = (Instant::now(), self.report.known()?);
        let mut targets = vec![(self.target.selection(), self.target.selection().open()?)];
        let (mut summary, mut counters, mut suite) =
            (Summary::default(), Counters::default(), TestSuite::new("irsmith"));
        let corpus = read_findings(&self.corpus)?;
        anyhow::ensure!(!corpus.is_empty(), "there is no .mlir file in {}", self.corpus.display());
        for (path, stored) in &corpus {
            let replayed = match stored {
                Ok(stored) => self.replay(stored, &mut targets, &mut counters)?,
                Err(error) => Replayed::Skipped(SkipReason::Damaged, format!("{error:#}")),
            };
            let mut status = match (&replayed, stored) {
                (Replayed::Fails(failure), Ok(stored)) => {
                    let entry = Entry {
                        kind: failure.kind(),
                        message: failure.message.clone(),
                        ..Entry::new(stored, 1)
                    };
                    let is_known = known
                        .iter()
                        .any(|other| other.finding.key().is_same_bug(&stored.finding.key()));
                    if is_known { &mut summary.known } else { &mut summary.findings }.push(entry);
                    if is_known {
                        TestCaseStatus::skipped()
                    } else {
                        TestCaseStatus::non_success(NonSuccessKind::Failure)
                    }
                }
                (Replayed::Fixed, Ok(stored)) => {
                    if let Some(fault) = stored
                        .finding
                        .header
                        .inject
                        .as_ref()
                        .filter(|_| self.target.inject.is_none())
                    {
                        eprintln!(
                            "note: {} was found with --inject {fault}, which is off",
                            path.display()
                        );
                    }
                    summary.fixed.push(Entry::new(stored, 0));
                    TestCaseStatus::success()
                }
                (Replayed::Skipped(SkipReason::Damaged, _), _) => {
                    TestCaseStatus::non_success(NonSuccessKind::Error)
                }
                _ => TestCaseStatus::skipped(),
            };
            match replayed {
                Replayed::Fails(failure) => {
                    _ = status.set_message(failure.message).set_description(failure.detail)
                }
                Replayed::Skipped(reason, why) => {
                    eprintln!("warning: {} was skipped ({reason}): {why}", path.display());
                    counters.count(format!("{SKIPPED}{reason}"));
                    status.set_message(why);
                }
                Replayed::Fixed => {}
            }
            suite.add_test_case(TestCase::new(path.display().to_string(), status));
        }
        if let Some(path) = &self.junit {
            write_atomically(path, &Report::new("irsmith").add_test_suite(suite).to_string()?)?;
        }
        let Summary { findings, known, fixed, .. } = summary;
        let status = self.report.conclude(&Summary {
            findings,
            known,
            fixed,
            ..Summary::new(corpus.len() as u64, started.elapsed().as_secs_f64(), &counters)
        })?;
        let unjudged: u64 = counters.group(SKIPPED).map(|(_, count)| count).sum();
        anyhow::ensure!(
            unjudged == 0 || status == Status::Found,
            "{unjudged} of the files could not be replayed"
        );
        Ok(status)
    }

    fn replay(
        &self,
        Stored { path, finding }: &Stored,
        targets: &mut Vec<(Selection, Box<dyn Target + Sync>)>,
        counters: &mut Counters,
    ) -> Result<Replayed> {
        let (check, case) = match finding.check().and_then(|check| Ok((check, finding.case(path)?)))
        {
            Ok(both) => both,
            Err(error) => return Ok(Replayed::Skipped(SkipReason::Damaged, error.to_string())),
        };
        let target = self.target.selection_for(finding).and_then(|selection| {
            let open = targets.iter().position(|(known, _)| *known == selection);
            if open.is_none() {
                targets.push((selection.clone(), selection.open()?));
            }
            Ok(&*targets[open.unwrap_or(targets.len() - 1)].1)
        });
        let target = match target {
            Ok(target) => target,
            Err(error) => return Ok(Replayed::Skipped(SkipReason::NoTool, error.to_string())),
        };
        let verdicts = target.prepare(&check.pipeline).and_then(|pipeline| {
            check.with_pipeline(pipeline).judge(target, &[case], self.target.budget(), counters)
        });
        Ok(match verdicts.map(|mut verdicts| verdicts.remove(0).verdict) {
            // Refusing an input that it used to get wrong is one way to fix a pass.
            Ok(Ok(_) | Err(NotPassed::Skipped(Skip { reason: SkipReason::Declined, .. }))) => {
                Replayed::Fixed
            }
            Ok(Err(NotPassed::Failed(failure))) => Replayed::Fails(failure),
            Ok(Err(NotPassed::Skipped(skip))) => {
                Replayed::Skipped(skip.reason, "it cannot be judged".to_owned())
            }
            Err(error @ TargetError::Interrupted) => return Err(error.into()),
            Err(error) => Replayed::Skipped(SkipReason::CannotRun, error.to_string()),
        })
    }
}
