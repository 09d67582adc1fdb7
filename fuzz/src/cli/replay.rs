//! `irsmith replay`

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use irsmith_oracles::{Counters, Failure, Objection, Target, TargetError, ToolError};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Status;
use super::shared::{ReportArgs, TargetArgs, handle_interrupts};
use crate::finding::{Stored, read_findings, write_atomically};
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
    Skipped(&'static str, String),
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let (started, known) = (Instant::now(), self.report.known()?);
        let mut targets = BTreeMap::new();
        if let Some(command) = &self.target.opt {
            targets.insert(Some(command.clone()), self.target.target()?);
        }
        let (mut summary, mut counters, mut suite) =
            (Summary::default(), Counters::default(), TestSuite::new("irsmith"));
        let corpus = read_findings(&self.corpus)?;
        anyhow::ensure!(!corpus.is_empty(), "there is no .mlir file in {}", self.corpus.display());
        for (path, stored) in &corpus {
            let replayed = match stored {
                Ok(stored) => self.replay(stored, &mut targets, &mut counters)?,
                Err(error) => Replayed::Skipped(DAMAGED, format!("{error:#}")),
            };
            let mut status = match (&replayed, stored) {
                (Replayed::Fails(failure), Ok(stored)) => {
                    let entry = Entry {
                        kind: failure.kind,
                        message: failure.message.clone(),
                        ..Entry::new(stored, 1)
                    };
                    let is_known = known.iter().any(|other| {
                        other.finding.identity().is_same_bug(&stored.finding.identity())
                    });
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
                (Replayed::Skipped(DAMAGED, _), _) => {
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
        targets: &mut BTreeMap<Option<String>, Target>,
        counters: &mut Counters,
    ) -> Result<Replayed> {
        let (check, case) = match finding.check().and_then(|check| Ok((check, finding.case(path)?)))
        {
            Ok(both) => both,
            Err(error) => return Ok(Replayed::Skipped(DAMAGED, error.to_string())),
        };
        let target = self.target.tool_for(finding).and_then(|command| {
            let key = command.map(str::to_owned);
            if !targets.contains_key(&key) {
                targets.insert(key.clone(), self.target.target_with(command)?);
            }
            Ok(&targets[&key])
        });
        let target = match target {
            Ok(target) => target,
            Err(error) => return Ok(Replayed::Skipped("no-tool", error.to_string())),
        };
        let verdicts = target.prepare(&check.pipeline).and_then(|pipeline| {
            target.judge(&check.with_pipeline(pipeline), &[case], self.target.pace(), counters)
        });
        Ok(match verdicts.map(|mut verdicts| verdicts.remove(0)) {
            // Refusing an input that it used to get wrong is one way to fix a pass.
            Ok(Ok(_) | Err(Objection::DECLINED)) => Replayed::Fixed,
            Ok(Err(Objection::Failed(failure))) => Replayed::Fails(failure),
            Ok(Err(objection)) => Replayed::Skipped(
                objection.reason().unwrap_or_default(),
                "it cannot be judged".to_owned(),
            ),
            Err(error @ TargetError::Tool(ToolError::Interrupted)) => return Err(error.into()),
            Err(error) => Replayed::Skipped("cannot-run", error.to_string()),
        })
    }
}

const DAMAGED: &str = "damaged";
