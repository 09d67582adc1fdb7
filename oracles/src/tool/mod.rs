//! An external `mlir-opt`: what it offers, and running pipelines in it.

mod batch;
mod bundle;
mod catalog;
pub(crate) mod diagnosis;
mod nesting;
mod pace;
pub(crate) mod process;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

pub use catalog::{ToolOption, ToolPass};
pub use diagnosis::normalize_message;
pub(crate) use diagnosis::{death, first_error, pattern};
use irsmith_ir::{Context, Diagnostic, Module, ParseOptions};
use irsmith_passes::Pipeline;
pub use pace::Pace;

use self::batch::{Batch, Fate};
use self::diagnosis::{excerpt, last_error};
use self::process::Finished;
use crate::{Failure, FailureKind, Objection, Verdict};

/// Flags that help but are not needed, so they are given only to a tool that lists them.
const OPTIONAL_FLAGS: &[&str] =
    &["--dump-pass-pipeline", "--mlir-disable-threading", "--allow-unregistered-dialect"];
/// The CPU time in which an optimised `mlir-opt` starts, and the most that any tool may take.
const USUAL_START: Duration = Duration::from_millis(60);
const LONGEST_START: Duration = Duration::from_secs(10);

/// Why a tool could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum ToolError {
    #[error("cannot split `{0}` into a command and its arguments")]
    BadCommand(String),
    #[error("cannot find the program `{0}`")]
    NotFound(String),
    #[error("cannot run `{tool}`: {error}")]
    Io { tool: String, error: io::Error },
    #[error("`{tool}` does not behave like mlir-opt on an empty function: {message}")]
    Unusable { tool: String, message: String },
    #[error("`{tool}` rejects the pipeline `{pipeline}`: {message}")]
    BadPipeline { tool: String, pipeline: String, message: String },
    #[error(
        "cannot find mlir-runner with its mlir-opt and runtime libraries (on Debian: mlir-22-tools and libmlir-22)"
    )]
    NoRunner,
    #[error("interrupted")]
    Interrupted,
}

/// What a tool made of a text, or the error with which it rejected it.
pub(crate) type Accepted<T> = Result<T, String>;

/// Which text a tool is to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Generic,
    Custom,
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
}

impl Tool {
    /// Finds the program of `command`, which is split into words as a shell would but never given
    /// to one.
    pub fn new(command: &str) -> Result<Self, ToolError> {
        Self::from_words(split_command(command)?)
    }

    pub(crate) fn from_words(words: Vec<String>) -> Result<Self, ToolError> {
        let path = find_program(&words[0])?;
        let mut tool = Self {
            words,
            path,
            help: String::new(),
            slowness: 1,
            version: OnceLock::new(),
            anchors: Mutex::default(),
            verifier_errors: Mutex::default(),
        };
        let help = tool.invoke(&["--help"], b"", Pace::patient(LONGEST_START))?;
        tool.slowness = (help.cpu.div_duration_f32(USUAL_START) as u32).max(1);
        tool.help = help.text();
        Ok(tool)
    }

    /// The program and the arguments that it is always given.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Where the program is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn ask(&self, flag: &str) -> Result<String, ToolError> {
        Ok(self.invoke(&[flag], b"", Pace::CONFIRM)?.text())
    }

    fn versions(&self) -> &(String, Option<u32>) {
        self.version.get_or_init(|| catalog::version(&self.ask("--version").unwrap_or_default()))
    }

    /// The line in which it states its version.
    pub fn version(&self) -> &str {
        &self.versions().0
    }

    /// The major version of the LLVM that it was built on.
    pub fn release(&self) -> Option<u32> {
        self.versions().1
    }

    /// The passes that it lists.
    pub fn passes(&self) -> Vec<ToolPass> {
        catalog::passes(&self.help)
    }

    /// The dialects that it lists.
    pub fn dialects(&self) -> Result<Vec<String>, ToolError> {
        Ok(catalog::dialects(&self.ask("--show-dialects")?))
    }

    /// Whether `--help` mentions `flag`.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.help.contains(flag)
    }

    fn invoke(&self, flags: &[&str], input: &[u8], pace: Pace) -> Result<Finished, ToolError> {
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
        let stretch = if pace.only_suspects { self.slowness } else { 1 };
        let patience = pace.patience * stretch;
        run_process(&self.words[0], command, input, Pace { patience, ..pace })
    }

    /// The text that `pipeline` makes of each input.
    pub(crate) fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[String],
        form: Form,
        pace: Pace,
    ) -> Result<Vec<Verdict<String>>, ToolError> {
        let batch = Batch { tool: self, pipeline, flags: form.flags(), pace };
        let fates =
            bundle::run(&batch, inputs, if form == Form::Generic { pace.bundle } else { 1 })?;
        let judge = |(fate, input): (Fate, &String)| {
            let verdict = match fate {
                Fate::Printed(text) => Ok(text),
                Fate::Rejected(_) => Err(Objection::REJECTED),
                Fate::Failed(stderr)
                    if self.is_verifier_error(pipeline, input, &stderr, pace)? =>
                {
                    let message = last_error(&stderr);
                    let failure = Failure::new(FailureKind::InvalidIr, message)
                        .with_signature(diagnosis::verifier_signature(message));
                    Err(failure.with_detail(excerpt(&without_split_locations(&stderr))).into())
                }
                Fate::Failed(_) => Err(Objection::DECLINED),
                Fate::Died(failure) => Err(Objection::Failed(failure)),
                Fate::NotRun => Err(Objection::NOT_RUN),
            };
            Ok(verdict.map_err(|objection| objection.blaming(pipeline.steps.last())))
        };
        fates.into_iter().zip(inputs).map(judge).collect()
    }

    /// What the tool says when `pipeline` fails on `input`.
    pub(crate) fn refusal(
        &self,
        pipeline: &Pipeline,
        input: String,
    ) -> Result<Option<String>, ToolError> {
        let batch =
            Batch { tool: self, pipeline, flags: Form::Generic.flags(), pace: Pace::CONFIRM };
        Ok(match batch.run(&[input])?.remove(0) {
            Fate::Failed(stderr) => Some(first_error(&stderr).to_owned()),
            _ => None,
        })
    }

    /// A pass that refuses its input fails with the verifier off too.
    fn is_verifier_error(
        &self,
        pipeline: &Pipeline,
        input: &str,
        stderr: &str,
        pace: Pace,
    ) -> Result<bool, ToolError> {
        let message = normalize_message(last_error(stderr));
        let names: Vec<_> = pipeline.steps.iter().map(|step| step.name.as_str()).collect();
        // Without the op's name, or a pass that refuses many ops would cost a run for each.
        let key = format!("{names:?} {}", message.split('\'').step_by(2).collect::<String>());
        let known =
            self.verifier_errors.lock().unwrap_or_else(PoisonError::into_inner).get(&key).copied();
        if let Some(known) = known.filter(|_| pace.only_suspects) {
            return Ok(known);
        }
        let flags = [Form::Generic.flags(), &["--verify-each=false"]].concat();
        let unverified =
            Batch { tool: self, pipeline, flags: &flags, pace }.run(&[input.to_owned()])?.remove(0);
        let is_verifier = matches!(unverified, Fate::Printed(_) | Fate::Died(_));
        self.verifier_errors
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(key, is_verifier);
        Ok(is_verifier)
    }

    /// The generic form of each text or, as the outer error, why the tool rejects it.
    pub fn reread(
        &self,
        texts: &[String],
        pace: Pace,
    ) -> Result<Vec<Result<Verdict<String>, String>>, ToolError> {
        let batch = Batch {
            tool: self,
            pipeline: &Pipeline::default(),
            flags: Form::Generic.flags(),
            pace,
        };
        let judge = |fate| match fate {
            Fate::Printed(text) => Ok(Ok(text)),
            Fate::Rejected(stderr) | Fate::Failed(stderr) => Err(first_error(&stderr).to_owned()),
            Fate::Died(failure) => Ok(Err(Objection::Failed(failure))),
            Fate::NotRun => Ok(Err(Objection::NOT_RUN)),
        };
        Ok(batch.run(texts)?.into_iter().map(judge).collect())
    }

    /// The generic form of a user's file or, as the inner error, all that the tool says against it.
    pub fn convert(&self, text: &str) -> Result<Result<String, String>, ToolError> {
        let finished = self.invoke(Form::Generic.flags(), text.as_bytes(), Pace::CONFIRM)?;
        Ok(if finished.succeeded() { Ok(finished.text()) } else { Err(excerpt(&finished.stderr)) })
    }

    /// The generic form of `text`, by way of text and by way of bytecode.
    pub(crate) fn through_bytecode(
        &self,
        text: &str,
        pace: Pace,
    ) -> Result<Verdict<(String, Accepted<String>)>, ToolError> {
        let pace = pace.thorough();
        // Bytecode holds affine maps as text, which each parse simplifies further. So both ways
        // parse twice.
        let once = self.invoke(Form::Generic.flags(), text.as_bytes(), pace)?;
        let direct = self.invoke(Form::Generic.flags(), &once.stdout, pace)?;
        if !once.succeeded() || !direct.succeeded() {
            return Ok(Err(Objection::REJECTED));
        }
        let mut last = self.invoke(&["--emit-bytecode"], text.as_bytes(), pace)?;
        if last.succeeded() {
            last = self.invoke(Form::Generic.flags(), &last.stdout, pace)?;
        }
        Ok(match death(last.ending, &last.stderr) {
            Some(failure) => Err(failure.into()),
            None if last.succeeded() => Ok((direct.text(), Ok(last.text()))),
            None => Ok((direct.text(), Err(first_error(&last.stderr).to_owned()))),
        })
    }

    /// Parses the tool's generic output into `context`.
    pub fn read(&self, text: &str, context: &Arc<Context>) -> Result<Module, Diagnostic> {
        let options = ParseOptions::default().allow_unregistered(true).context(context.clone());
        Module::parse_with(text, &self.release().into_iter().fold(options, ParseOptions::release))
    }
}

/// Whether `command`, with `file` as one more argument, exits 0 within a tool's limits.
#[doc(hidden)]
pub fn run_script(command: &str, file: &Path, pace: Pace) -> Result<bool, ToolError> {
    let words = split_command(command)?;
    let mut command = Command::new(find_program(&words[0])?);
    command.args(&words[1..]).arg(file);
    Ok(run_process(&words[0], command, b"", pace)?.succeeded())
}

fn split_command(command: &str) -> Result<Vec<String>, ToolError> {
    shlex::split(command)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| ToolError::BadCommand(command.to_owned()))
}

fn find_program(name: &str) -> Result<PathBuf, ToolError> {
    which::which(name).map_err(|_| ToolError::NotFound(name.to_owned()))
}

pub(crate) fn run_process(
    name: &str,
    command: Command,
    input: &[u8],
    pace: Pace,
) -> Result<Finished, ToolError> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::Interrupted => ToolError::Interrupted,
        _ => ToolError::Io { tool: name.to_owned(), error },
    };
    if process::is_interrupted() {
        return Err(ToolError::Interrupted);
    }
    let finished = process::run(command, input, pace.patience).map_err(failed)?;
    // LLVM aborts when it cannot write. That is our full disk, and not its bug.
    let is_mute = !finished.succeeded() && finished.stderr.is_empty();
    if finished.stderr.contains("IO failure on output stream") || (is_mute && !process::has_room())
    {
        return Err(failed(io::ErrorKind::StorageFull.into()));
    }
    Ok(finished)
}

/// Where in a batch a case stood is of no use to anyone, and differs from run to run.
fn without_split_locations(stderr: &str) -> String {
    static SPLIT: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| pattern(r"within split at <stdin>:\d+ offset "));
    SPLIT.replace_all(stderr, "<stdin>").into_owned()
}
