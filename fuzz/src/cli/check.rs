//! `irsmith check`

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use arbitrary::Unstructured;
use irsmith_generators::{calls, entries, entropy};
use irsmith_ir::{Call, Module};
use irsmith_oracles::{
    Case, Check, Counters, Focus, NotPassed, Passes, Skip, SkipReason, registry,
};
use irsmith_passes::Pipeline;
use irsmith_targets::Target;
use irsmith_targets::harness::MAIN;
use itertools::Itertools;

use super::Status;
use super::shared::{PipelineArgs, ReportArgs, TargetArgs, default_out, handle_interrupts};
use crate::bugs::Store;
use crate::finding::{Finding, Header};
use crate::input::{display_name, load, read_text};
use crate::summary::{Entry, SKIPPED, Summary};
use crate::triage::{Effort, Suspect, Triage};

/// How many argument vectors are tried on each function of a file that has no `@main`.
const CALLS: usize = 200;
/// The user is told of a function that gets fewer calls than this because they have many elements.
const FEW_CALLS: usize = 20;
const LARGE_CALL: usize = 1000;

/// Put one file through the oracles
///
/// A file with an argument-free @main is judged on that. Otherwise arguments are searched for each
/// public function. A finding is checked as its header says, unless options say otherwise.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  irsmith check loop.mlir --opt mlir-opt-22 --pipeline scf-for-loop-peeling"
)]
pub(super) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Report what fails as it is; --known may then not recognise wrong code
    #[arg(long)]
    no_reduce: bool,
    /// Where findings go
    #[arg(long, value_name = "DIR", default_value = default_out())]
    out: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
}

/// A file, and what to test with it.
#[derive(clap::Args)]
pub(super) struct SubjectArgs {
    /// A .mlir file, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub target: TargetArgs,
    #[command(flatten)]
    pub passes: PipelineArgs,
}

pub(super) struct Subject {
    pub target: Box<dyn Target + Sync>,
    pub case: Case,
    /// The checks that were asked for.
    pub checks: Vec<Check>,
    /// The further oracles that apply to any file.
    pub extras: Vec<Check>,
}

fn has_main(module: &Module) -> bool {
    let entry = module.lookup_symbol(module.root(), MAIN).and_then(|it| module.entry_block(it, 0));
    entry.is_some_and(|entry| module.arguments(entry).is_empty())
}

fn calls_of(module: &Module) -> Vec<Call> {
    if has_main(module) {
        vec![Call::new(MAIN, Vec::new())]
    } else {
        calls(&mut Unstructured::new(&entropy(0, 0, 1 << 18)), module, CALLS)
    }
}

/// Wrong code shows only in a call, so a clean result must not hide that there were few.
fn note_what_is_not_called(module: &Module, calls: &[Call]) {
    if has_main(module) {
        return;
    }
    if entries(module).next().is_none() {
        eprintln!("note: there is no public top-level function to call, so wrong code cannot show");
    }
    let by_entry = calls.iter().into_group_map_by(|call| call.entry.as_str());
    for name in entries(module).filter_map(|function| module.symbol_name(function)) {
        match by_entry.get(name) {
            None => eprintln!(
                "note: @{name} is not called: its arguments are too large, or not numbers or shapes of them"
            ),
            Some(made) if made.len() < FEW_CALLS && made[0].elements() > LARGE_CALL => {
                eprintln!(
                    "note: @{name} has large arguments, so it is tried on only {}",
                    made.len()
                );
            }
            Some(_) => {}
        }
    }
}

impl SubjectArgs {
    pub fn load(&self) -> Result<Subject> {
        let text = read_text(&self.file)?;
        match Finding::parse(&text) {
            Some(finding) => finding
                .map_err(anyhow::Error::from)
                .and_then(|finding| self.load_finding(&finding, &self.file))
                .with_context(|| format!("cannot check {}", self.file.display())),
            None => self.load_plain(text),
        }
    }

    fn load_finding(&self, finding: &Finding, path: &Path) -> Result<Subject> {
        let mut selection = self.target.selection_for(finding)?;
        if selection.driver.is_none() {
            selection.opt = selection.opt.or(self.target.opt.clone());
        }
        let (target, recorded) = (selection.open()?, finding.check()?);
        let mut pipelines = self.passes.pipelines(&*target)?;
        if pipelines.is_empty() {
            pipelines.push(target.prepare(&recorded.pipeline)?);
        }
        let mut checks: Vec<_> =
            pipelines.into_iter().map(|pipeline| recorded.with_pipeline(pipeline)).collect();
        if let Some(lower) = self.passes.lower(&*target)? {
            checks.iter_mut().for_each(|check| check.lower = Some(lower.clone()));
        }
        Ok(Subject { target, case: finding.case(path)?, checks, extras: Vec::new() })
    }

    fn load_plain(&self, text: String) -> Result<Subject> {
        let target = self.target.selection().open()?;
        let (pipelines, lower) = (self.passes.pipelines(&*target)?, self.passes.lower(&*target)?);
        let is_split = crate::input::split(&text).len() > 1;
        let module = load(&text, &display_name(&self.file), target.syntax()).inspect_err(|_| {
            if is_split {
                eprintln!(
                    "note: a file is checked whole; `irsmith run --from` splits one at `// -----`"
                );
            }
        })?;
        ensure!(
            module.first_op(module.body()).is_some(),
            "{} holds no IR",
            display_name(&self.file)
        );
        let calls = calls_of(&module);
        note_what_is_not_called(&module, &calls);
        let mut case = Case::new(module, calls);
        if let Some(tool) = target.syntax() {
            if let Err(diagnostics) = tool.convert(text.as_bytes())? {
                bail!(
                    "the tool rejects {}:\n{}",
                    display_name(&self.file),
                    diagnostics.replace("<stdin>", &display_name(&self.file))
                );
            }
            case.text = Some(text);
        }
        let (mut checks, mut extras) = (Vec::new(), Vec::new());
        let pipelines = if pipelines.is_empty() { vec![Pipeline::default()] } else { pipelines };
        for pipeline in &pipelines {
            let slots = registry::slots(&*target, Focus::File(pipeline)).into_iter();
            let mut applicable = slots.filter_map(|(oracle, slot)| match slot.passes {
                Passes::Fixed(pipeline) => Some(Check::new(oracle, pipeline)),
                _ => None,
            });
            checks.extend(applicable.next());
            extras.extend(applicable.filter(|check| !extras.contains(check)).collect_vec());
        }
        checks.iter_mut().for_each(|check| check.lower = lower.clone());
        Ok(Subject { target, case, checks, extras })
    }
}

impl Subject {
    /// The failures of the checks that were asked for or, if there is none, the first of the others.
    /// `counters` gets a skip for each check asked for that could not be made.
    pub fn suspects(&self, triage: &Triage, counters: &mut Counters) -> Result<Vec<Suspect>> {
        let mut suspects = Vec::new();
        for (index, check) in self.checks.iter().chain(&self.extras).enumerate() {
            let is_extra = index >= self.checks.len();
            if is_extra && !suspects.is_empty() {
                break;
            }
            let cases = std::slice::from_ref(&self.case);
            match check.judge(triage.target, cases, triage.budget, counters)?.remove(0).verdict {
                Err(NotPassed::Failed(failure)) => suspects.push(Suspect {
                    check: check.clone(),
                    case: self.case.clone(),
                    failure: *failure,
                }),
                // Crashes and invalid IR were still ruled out, and those need no semantics.
                Err(NotPassed::Skipped(Skip {
                    reason: reason @ (SkipReason::UnsupportedOp | SkipReason::Declined),
                    words,
                })) if !is_extra => {
                    eprintln!(
                        "note: the output was not compared with the input ({reason}): {words}"
                    );
                }
                Err(NotPassed::Skipped(skip)) if !is_extra => {
                    counters.count(format!("{SKIPPED}{}", skip.reason))
                }
                _ => {}
            }
        }
        Ok(suspects)
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let (started, known, subject) =
            (Instant::now(), self.report.known()?, self.subject.load()?);
        let mut triage = Triage::new(&*subject.target, self.subject.target.budget());
        if self.no_reduce {
            triage.effort = Effort::None;
        }
        let (mut counters, mut store) = (Counters::default(), Store::open(&self.out)?);
        let (mut findings, mut accepted) = (Vec::new(), Vec::new());
        for suspect in subject.suspects(&triage, &mut counters)? {
            // Only the reduced case says which bug this is.
            let Ok(finding) = triage.run(suspect, &mut |_| ())? else { continue };
            match known.iter().find(|stored| stored.finding.key().is_same_bug(&finding.key())) {
                Some(stored) => accepted.push(Entry::new(stored, 1)),
                None => {
                    if !self.report.json {
                        let Header { kind, message, .. } = &finding.header;
                        eprintln!(
                            "{}",
                            format!("{kind}: {message}\n{}", finding.detail()).trim_end()
                        );
                    }
                    findings.push(Entry::new(&store.add(finding)?, 1));
                    store.configure_lit(&*subject.target)?;
                }
            }
        }
        findings.dedup_by(|a, b| a.path == b.path);
        let summary =
            Summary::new(subject.checks.len() as u64, started.elapsed().as_secs_f64(), &counters);
        self.report.conclude(&Summary { findings, known: accepted, ..summary })
    }
}
