//! `irsmith reduce`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use irsmith_ir::PrintOptions;
use irsmith_oracles::Case;
use irsmith_targets::{Script, TargetError, is_interrupted};

use super::Status;
use super::shared::{PipelineArgs, TargetArgs, handle_interrupts};
use super::subject::{Contents, Subject};
use crate::files::write_atomically;
use crate::input::{display_name, load, read_ir};
use crate::reduce::{Interest, Test, count_ops, reduce};
use crate::triage::{Effort, Suspect, Triage};

const EXAMPLES: &str = "\
Examples:
  irsmith reduce big.mlir --opt mlir-opt-22 --pipeline canonicalize -o small.mlir
  irsmith reduce big.mlir --test ./still-crashes.sh -o small.mlir";

/// Shrink a failing file and its pipeline
///
/// The best result so far is always in the output file, so Ctrl-C loses nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A .mlir file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    passes: PipelineArgs,
    /// Shrink for as long as `CMD FILE` exits 0; --opt then only converts custom syntax
    #[arg(long, value_name = "CMD", conflicts_with_all = ["pipeline", "lower", "inject"])]
    test: Option<String>,
    /// Where the result goes
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        handle_interrupts()?;
        let (before, after) = match &self.test {
            Some(command) => self.by_script(command)?,
            None => self.by_oracles()?,
        };
        note!("Reduced {before} ops to {after} in {}.", self.output.display());
        ensure!(!is_interrupted(), "interrupted, so it may reduce further");
        Ok(Status::Clean)
    }

    fn by_oracles(&self) -> Result<(usize, usize)> {
        let (given, budget) = (self.target.selection().open()?, self.target.budget());
        let contents = Contents::new(read_ir(&self.file, given.syntax())?, &self.file)?;
        let selection = contents.selection(&self.target)?;
        let target = if selection == self.target.selection() { given } else { selection.open()? };
        let (pipelines, lowerings) =
            (self.passes.pipelines(&*target)?, self.passes.lowerings(&*target)?);
        let subject = Subject {
            path: self.file.clone(),
            target: &*target,
            pipelines: &pipelines,
            lowerings: &lowerings,
        };
        let triage = Triage { effort: Effort::Unbounded, ..Triage::new(&*target, budget) };
        let suspect = subject.judge(&contents, budget)?.suspects.into_iter().next();
        let suspect = suspect.with_context(|| {
            format!("{} does not fail, so there is nothing to reduce", self.file.display())
        })?;
        let save = |suspect: &Suspect| {
            write_atomically(&self.output, &triage.write_up(suspect, false).text)
        };
        save(&suspect)?;
        let before = count_ops(&suspect.case.module);
        // Whatever keeps the best so far from being written is reported by the last write.
        let finding = triage.run(suspect, &mut |better| _ = save(better))?;
        let finding =
            finding.map_err(|reason| anyhow!("the failure could not be confirmed ({reason})"))?;
        write_atomically(&self.output, &finding.text)?;
        Ok((before, finding.header.ops))
    }

    fn by_script(&self, command: &str) -> Result<(usize, usize)> {
        let (file, target) = (&self.file, self.target.selection().open()?);
        let module = load(&read_ir(file, target.syntax())?, &display_name(file), target.syntax())?;
        let folder = tempfile::tempdir()?;
        let scratch = folder
            .path()
            .join(file.file_name().filter(|_| file.is_file()).unwrap_or("input.mlir".as_ref()));
        let mut script = ByScript {
            script: Script::new(command)?,
            scratch: &scratch,
            output: &self.output,
            timeout: Duration::from_secs(300),
            error: None,
        };
        let (before, case) = (count_ops(&module), Case::new(module, Vec::new()));
        let started = std::time::Instant::now();
        ensure!(
            script.accepts(&case)?,
            "`{command}` does not exit 0 on {} as irsmith prints it, so there is nothing to reduce",
            file.display()
        );
        // A candidate may loop for ever where the original did not.
        script.timeout = started.elapsed() * 5 + Duration::from_secs(2);
        write_atomically(&self.output, &text_of(&case))?;
        if script.accepts(&Case::new(irsmith_ir::Module::new(), Vec::new()))? {
            note!("warning: `{command}` exits 0 on an empty module too");
        }
        let (best, ()) = reduce(case, (), &mut script);
        script.error.map_or(Ok((before, count_ops(&best.module))), Err)
    }
}

fn text_of(case: &Case) -> String {
    case.module.print(&PrintOptions::default().outer_module(false))
}

struct ByScript<'a> {
    script: Script,
    scratch: &'a Path,
    output: &'a Path,
    timeout: Duration,
    error: Option<anyhow::Error>,
}

impl ByScript<'_> {
    fn accepts(&self, case: &Case) -> Result<bool> {
        std::fs::write(self.scratch, text_of(case))
            .with_context(|| format!("cannot write {}", self.scratch.display()))?;
        Ok(self.script.accepts(self.scratch, self.timeout)?)
    }
}

impl Test for ByScript<'_> {
    type Evidence = ();

    fn batch_size(&self) -> usize {
        1
    }

    fn is_unbounded(&self) -> bool {
        true
    }

    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<()>>> {
        let interests = candidates
            .iter()
            .map(|case| Ok(if self.accepts(case)? { Interest::Shows(()) } else { Interest::Lost }));
        match interests.collect::<Result<_>>() {
            Ok(interests) if self.error.is_none() && !is_interrupted() => return Some(interests),
            Err(error) if !matches!(error.downcast_ref(), Some(TargetError::Interrupted)) => {
                self.error = Some(error)
            }
            _ => {}
        }
        None
    }

    fn improved(&mut self, case: &Case, (): &()) {
        self.error = write_atomically(self.output, &text_of(case)).err();
    }
}
