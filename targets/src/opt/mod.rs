//! An external `mlir-opt`: what it offers, and running pipelines in it.

mod batch;
mod bundle;
mod catalog;
mod nesting;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use irsmith_ir::{Context, Diagnostic, Module, ParseOptions, PrintOptions};
use irsmith_passes::Pipeline;
use itertools::Itertools;

use self::batch::{Batch, Reply};
use crate::crash::death;
use crate::diagnostics::{excerpt, first_error, last_error, normalize_message, pattern};
use crate::process::{Finished, find_program, run_process, split_command};
use crate::select::Opened;
use crate::{
    Abort, Budget, BytecodeTrip, Costs, Description, Form, Input, Pass, Run, Runner, Selection,
    Syntax, Target, TargetError, Trace,
};

/// The release that irsmith's op table describes.
const OP_TABLE_RELEASE: u32 = 22;
/// Flags that help but are not needed, so they are given only to a tool that lists them.
const OPTIONAL_FLAGS: &[&str] =
    &["--dump-pass-pipeline", "--mlir-disable-threading", "--allow-unregistered-dialect"];
/// The CPU time in which an optimised `mlir-opt` starts, and the most that any tool may take.
const USUAL_START: Duration = Duration::from_millis(60);
const LONGEST_START: Duration = Duration::from_secs(10);

pub(crate) fn open(selection: &Selection) -> Opened {
    let Some(command) = &selection.opt else { return Ok(None) };
    Ok(Some(Box::new(Tool::new(command)?)))
}

impl Form {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Generic => &["--mlir-print-op-generic"],
            Self::Custom => &[],
        }
    }
}

/// A program that takes `mlir-opt`'s flags.
pub struct Tool {
    words: Vec<String>,
    path: PathBuf,
    help: String,
    /// How many times longer than usual it takes to start, as a debug or sanitized build does.
    slowness: u32,
    version: OnceLock<(String, Option<u32>)>,
    /// The op that each pass has to be nested in, if any.
    anchors: Mutex<BTreeMap<String, Option<String>>>,
    /// For errors seen before, whether they are the verifier's and not the pass's own.
    verifier_errors: Mutex<BTreeMap<String, bool>>,
    runner: OnceLock<Option<Box<Runner>>>,
}

impl Tool {
    /// Finds the program of `command`, which is split into words as a shell would but never given
    /// to one.
    pub fn new(command: &str) -> Result<Self, TargetError> {
        Self::from_words(split_command(command)?)
    }

    pub(crate) fn from_words(words: Vec<String>) -> Result<Self, TargetError> {
        let path = find_program(&words[0])?;
        let mut tool = Self {
            words,
            path,
            help: String::new(),
            slowness: 1,
            version: OnceLock::new(),
            anchors: Mutex::default(),
            verifier_errors: Mutex::default(),
            runner: OnceLock::new(),
        };
        let help = tool.invoke(&["--help"], b"", Budget::with_timeout(LONGEST_START))?;
        tool.slowness = (help.cpu.div_duration_f32(USUAL_START) as u32).max(1);
        tool.help = help.text();
        Ok(tool)
    }

    /// Where the program is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn ask(&self, flag: &str) -> Result<String, TargetError> {
        Ok(self.invoke(&[flag], b"", Budget::CONFIRM)?.text())
    }

    fn versions(&self) -> &(String, Option<u32>) {
        self.version.get_or_init(|| catalog::version(&self.ask("--version").unwrap_or_default()))
    }

    /// The major version of the LLVM that it was built on.
    pub fn release(&self) -> Option<u32> {
        self.versions().1
    }

    /// Whether `--help` mentions `flag`.
    fn has_flag(&self, flag: &str) -> bool {
        self.help.contains(flag)
    }

    fn invoke(
        &self,
        flags: &[&str],
        input: &[u8],
        budget: Budget,
    ) -> Result<Finished, TargetError> {
        let mut command = Command::new(&self.path);
        command.args(&self.words[1..]);
        if !self.help.is_empty() {
            let is_given = |flag: &&&str| {
                self.words
                    .iter()
                    .any(|word| word.trim_start_matches('-') == flag.trim_start_matches('-'))
            };
            let wanted = OPTIONAL_FLAGS[1..].iter().filter(|flag| !is_given(flag));
            command.args(wanted.filter(|flag| self.has_flag(flag)));
        }
        command.args(
            flags.iter().filter(|flag| !OPTIONAL_FLAGS.contains(flag) || self.has_flag(flag)),
        );
        let stretch = if budget.is_provisional { self.slowness } else { 1 };
        let timeout = budget.timeout * stretch;
        run_process(&self.words[0], command, input, Budget { timeout, ..budget })
    }

    /// A pass that refuses its input fails with the verifier off too.
    fn is_verifier_error(
        &self,
        pipeline: &Pipeline,
        input: &str,
        stderr: &str,
        budget: Budget,
    ) -> Result<bool, TargetError> {
        let message = normalize_message(last_error(stderr));
        let names: Vec<_> = pipeline.steps.iter().map(|step| step.name.as_str()).collect();
        // Without the op's name, or a pass that refuses many ops would cost a run for each.
        let key = format!("{names:?} {}", message.split('\'').step_by(2).collect::<String>());
        let known =
            self.verifier_errors.lock().unwrap_or_else(PoisonError::into_inner).get(&key).copied();
        if let Some(known) = known.filter(|_| budget.is_provisional) {
            return Ok(known);
        }
        let flags = [Form::Generic.flags(), &["--verify-each=false"]].concat();
        let unverified = Batch { tool: self, pipeline, flags: &flags, budget }
            .run(&[input.to_owned()])?
            .remove(0);
        let is_verifier = matches!(unverified, Reply::Printed(_) | Reply::Died(_));
        self.verifier_errors
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(key, is_verifier);
        Ok(is_verifier)
    }
}

impl Target for Tool {
    fn description(&self) -> Description {
        let (version, program) = (self.versions().0.clone(), Some(self.path.clone()));
        Description { version, command: self.words.clone(), program }
    }

    fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        self.nest_if_needed(pipeline)
    }

    fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        let texts = inputs.iter().map(|&input| self.source(input)).collect_vec();
        let printed = self.print(pipeline, &texts, Form::Generic, budget)?;
        let read = |(input, text): (&Input, Result<String, Abort>)| {
            let output = text.and_then(|text| {
                self.read(&text, input.module.context()).map_err(|it| Abort::Unreadable(it.message))
            });
            let last_pass = pipeline.steps.last().map(|step| step.name.clone());
            Run {
                trace: Trace { last_pass, verified: output.is_ok().into(), ..Trace::default() },
                output,
            }
        };
        Ok(inputs.iter().zip(printed).map(read).collect())
    }

    fn nest(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        let steps: Vec<_> = pipeline.steps.iter().map(|step| self.nest_step(step)).try_collect()?;
        Ok(Pipeline::new(steps))
    }

    fn passes(&self) -> Vec<Pass> {
        catalog::passes(&self.help)
    }

    fn costs(&self) -> Costs {
        Costs { start: 60.0, case: 1.2, crash: 250.0, hang: 600.0, batch: 600.0 }
    }

    fn syntax(&self) -> Option<&dyn Syntax> {
        Some(self)
    }

    fn runner(&self) -> Option<&Runner> {
        self.runner.get_or_init(|| Runner::find(Some(self)).ok().map(Box::new)).as_deref()
    }
}

impl Syntax for Tool {
    fn dialects(&self) -> Result<Vec<String>, TargetError> {
        Ok(catalog::dialects(&self.ask("--show-dialects")?))
    }

    fn matches_op_table(&self) -> bool {
        self.release() == Some(OP_TABLE_RELEASE)
    }

    fn print(
        &self,
        pipeline: &Pipeline,
        texts: &[String],
        form: Form,
        budget: Budget,
    ) -> Result<Vec<Result<String, Abort>>, TargetError> {
        let batch = Batch { tool: self, pipeline, flags: form.flags(), budget };
        let replies =
            bundle::run(&batch, texts, if form == Form::Generic { budget.bundle } else { 1 })?;
        let interpret = |(reply, input): (Reply, &String)| {
            Ok(match reply {
                Reply::Printed(text) => Ok(text),
                Reply::Rejected(stderr) => Err(Abort::Rejected(first_error(&stderr).to_owned())),
                Reply::Failed(stderr)
                    if self.is_verifier_error(pipeline, input, &stderr, budget)? =>
                {
                    Err(Abort::VerifierFailed {
                        message: last_error(&stderr).to_owned(),
                        diagnostics: excerpt(&without_split_locations(&stderr)),
                    })
                }
                Reply::Failed(stderr) => Err(Abort::Declined(first_error(&stderr).to_owned())),
                Reply::Died(abort) => Err(abort),
                Reply::NotRun => Err(Abort::NotRun),
            })
        };
        replies.into_iter().zip(texts).map(interpret).collect()
    }

    fn convert(&self, file: &[u8]) -> Result<Result<String, String>, TargetError> {
        let finished = self.invoke(Form::Generic.flags(), file, Budget::CONFIRM)?;
        Ok(if finished.succeeded() { Ok(finished.text()) } else { Err(excerpt(&finished.stderr)) })
    }

    fn through_bytecode(
        &self,
        text: &str,
        budget: Budget,
    ) -> Result<Result<BytecodeTrip, Abort>, TargetError> {
        let budget = budget.thorough();
        // Bytecode holds affine maps as text, which each parse simplifies further. So both ways
        // parse twice.
        let once = self.invoke(Form::Generic.flags(), text.as_bytes(), budget)?;
        let direct = self.invoke(Form::Generic.flags(), &once.stdout, budget)?;
        if let Some(failed) = [&once, &direct].into_iter().find(|it| !it.succeeded()) {
            return Ok(Err(Abort::Rejected(first_error(&failed.stderr).to_owned())));
        }
        let mut last = self.invoke(&["--emit-bytecode"], text.as_bytes(), budget)?;
        if last.succeeded() {
            last = self.invoke(Form::Generic.flags(), &last.stdout, budget)?;
        }
        let reread = match death(last.ending, &last.stderr) {
            Some(abort) => return Ok(Err(abort)),
            None if last.succeeded() => Ok(last.text()),
            None => Err(first_error(&last.stderr).to_owned()),
        };
        Ok(Ok(BytecodeTrip { direct: direct.text(), reread }))
    }

    fn read(&self, text: &str, context: &Arc<Context>) -> Result<Module, Diagnostic> {
        let options = ParseOptions::default().allow_unregistered(true).context(context.clone());
        Module::parse_with(text, &self.release().into_iter().fold(options, ParseOptions::release))
    }

    /// The custom form, which differs less between releases than the generic one does. It has no
    /// aliases, so that it can be nested in another module.
    fn write(&self, module: &Module) -> String {
        module.print(&PrintOptions::default().aliases(false))
    }
}

/// Where in a batch a case stood is of no use to anyone, and differs from run to run.
fn without_split_locations(stderr: &str) -> String {
    static SPLIT: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| pattern(r"within split at <stdin>:\d+ offset "));
    SPLIT.replace_all(stderr, "<stdin>").into_owned()
}
