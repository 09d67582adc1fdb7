//! `irsmith compare`

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use irsmith_generators::entries;
use irsmith_interp::format_datum;
use irsmith_ir::{Call, Module, ParseOptions, PrintOptions};
use irsmith_oracles::{Counters, Failure, NotPassed, Skip, SkipReason, judge_output};
use irsmith_passes::Pipeline;
use irsmith_targets::harness::parameter_types;
use irsmith_targets::{Runner, Syntax, Tool};
use itertools::Itertools;

use super::Status;
use super::shared::ReportArgs;
use crate::finding::Priority;
use crate::input::{InvalidIr, display_name, load, read_ir};
use crate::suite::{calls_for, has_main};
use crate::summary::{Entry, NotJudged, SKIPPED, Summary, Tally};

const EXAMPLES: &str = "\
Examples:
  irsmith compare before.mlir after.mlir
  my-opt --my-pass in.mlir | irsmith compare in.mlir - --opt my-opt";

/// Say whether one file refines another, and on which arguments it does not
///
/// If BEFORE has an argument-free @main, the two are compared on that. Otherwise arguments are
/// searched for each of its public functions. No pass is run.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The input of a transformation, or - for standard input
    before: PathBuf,
    /// Its output
    after: PathBuf,
    /// The passes that made AFTER, so that what is known about them applies
    #[arg(long, value_name = "PIPELINE")]
    pipeline: Option<Pipeline>,
    /// A tool that converts syntax which irsmith lacks [default: the mlir-opt beside mlir-runner]
    #[arg(long, value_name = "CMD")]
    opt: Option<String>,
    /// Print a summary as JSON, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let started = Instant::now();
        let tool = self.opt.as_deref().map(Tool::new).transpose()?;
        let (before, after) =
            (read(&self.before, tool.as_ref())?, read(&self.after, tool.as_ref())?);
        ensure!(
            before.first_op(before.body()).is_some(),
            "{} holds no IR",
            display_name(&self.before)
        );
        // Types compare only within one context.
        let text = after.print(&PrintOptions::default().generic(true).locations(true));
        let after =
            Module::parse_with(&text, &ParseOptions::default().context(before.context().clone()))?;

        let (pipeline, calls) = (self.pipeline.clone().unwrap_or_default(), calls_for(&before));
        let (mut counters, mut tally) = (Counters::default(), Tally::default());
        let judgement = judge_output(&pipeline, &before, &after, &calls, &mut counters);
        tally.observe(&judgement);
        if let Some(reason) = judgement.skip_reason() {
            counters.count(format!("{SKIPPED}{reason}"));
        }
        let mut summary = Summary::new(1, started.elapsed().as_secs_f64(), &counters);
        summary.passes.extend(pipeline.steps.iter().map(|step| (step.name.clone(), tally.clone())));
        let unjudged = judgement.unjudged.into_iter().chain(uncalled(&before, &calls));
        summary.not_judged.extend(unjudged.map(|(function, skip)| NotJudged {
            function: Some(function),
            ..NotJudged::new(&self.before, None, skip)
        }));
        match judgement.verdict {
            Ok(()) => {}
            Err(NotPassed::Failed(failure)) => {
                summary.findings.push(self.report(&before, *failure))
            }
            Err(NotPassed::Skipped(skip)) => {
                summary.untested.push(format!("the two could not be compared ({skip})"));
                summary.not_judged.push(NotJudged::new(&self.before, None, skip));
            }
        }
        ReportArgs::without_known(self.json).conclude(summary)
    }

    /// Shows the call that tells the two apart.
    fn report(&self, before: &Module, failure: Failure) -> Entry {
        let call = failure.witness().map(|witness| &witness.call);
        let message = match call {
            Some(call) => format!("{}, in {}", failure.message, spelt(before, call)),
            None => failure.message.clone(),
        };
        if !self.json {
            note!("{}: {message}\n{}", failure.kind(), failure.detail.trim_end());
        }
        Entry {
            kind: failure.kind(),
            function: call.map(|call| call.entry.clone()),
            pass: failure.pass.clone(),
            pattern: None,
            priority: Priority::High,
            needs: Default::default(),
            upstream: false,
            ops: before.walk(before.root()).count() - 1,
            hits: 1,
            path: self.after.clone(),
            program: None,
            message,
            was: None,
            after_cases: None,
            after_seconds: None,
        }
    }
}

/// Reads a file. Without `tool`, an installed `mlir-opt` converts what only a tool can.
fn read(path: &Path, tool: Option<&Tool>) -> Result<Module> {
    let syntax = tool.map(|tool| tool as &dyn Syntax);
    let (text, name) = (read_ir(path, syntax)?, display_name(path));
    load(&text, &name, syntax).or_else(|error| {
        let needs_tool = Module::parse(&text).is_err_and(|it| it.needs_tool());
        if tool.is_some() || !needs_tool || !error.is::<InvalidIr>() {
            return Err(error);
        }
        let installed = Runner::find(None).map(|runner| runner.path().with_file_name("mlir-opt"));
        let Some(installed) = installed.ok().and_then(|path| Tool::new(path.to_str()?).ok()) else {
            return Err(error);
        };
        note!("note: {name} is read through {}", installed.path().display());
        load(&text, &name, Some(&installed))
    })
}

/// `@f(1, [2, 3])`
fn spelt(module: &Module, call: &Call) -> String {
    let types = parameter_types(module, &call.entry).unwrap_or_default();
    let mut arguments =
        types.iter().zip(&call.arguments).map(|(&ty, it)| format_datum(module, ty, it));
    format!("@{}({})", call.entry, arguments.join(", "))
}

fn uncalled(module: &Module, calls: &[Call]) -> Vec<(String, Skip)> {
    let names =
        entries(module).filter(|_| !has_main(module)).filter_map(|it| module.symbol_name(it));
    let words = "its arguments are too large, or not numbers or shapes of them";
    let skip = Skip { reason: SkipReason::NoEntry, words: words.to_owned() };
    let uncalled = names.filter(|&name| calls.iter().all(|call| call.entry != name));
    uncalled.map(|name| (name.to_owned(), skip.clone())).collect()
}
