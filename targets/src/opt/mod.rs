//! An external `mlir-opt`: what it offers, and running pipelines in it.

mod actions;
mod batch;
mod bundle;
mod catalog;
mod expansion;
mod failure;
mod nesting;
mod probing;
mod syntax;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use irsmith_passes::Pipeline;
use itertools::Itertools;

use self::catalog::Version;
use self::failure::{Cause, REPRODUCER_FLAG};
use self::nesting::Nesting;
use crate::probe::{Hello, NoProbe, Probe, Report, Settings, Way};
use crate::process::{Ending, Finished, Launcher, Timeout, split_command};
use crate::select::Opened;
use crate::{
    Abort, Budget, Costs, Description, Form, Input, Pass, Run, Runner, Selection, Syntax, Target,
    TargetError, Trace,
};

/// The release that irsmith's op table describes.
const OP_TABLE_RELEASE: (u32, u32) = (22, 1);
const DUMP_PIPELINE: &str = "--dump-pass-pipeline";
const NO_THREADS: &str = "--mlir-disable-threading";
const ALLOW_UNREGISTERED: &str = "--allow-unregistered-dialect";
/// Flags that help but are not needed, so they are given only to a tool that lists them.
const OPTIONAL_FLAGS: [&str; 3] = [DUMP_PIPELINE, NO_THREADS, ALLOW_UNREGISTERED];
/// The CPU time in which an optimised `mlir-opt` starts.
const USUAL_START: Duration = Duration::from_millis(60);

pub(crate) fn open(selection: &Selection) -> Opened {
    let Some(command) = &selection.opt else { return Ok(None) };
    let tool = Tool { is_leaving_rollback: selection.no_rollback, ..Tool::new(command)? };
    let tool = if selection.no_probe { tool } else { tool.with_probe() };
    if selection.no_rollback {
        tool.probe_way().map_err(|why| TargetError::NeedsProbe(why.to_string()))?;
    }
    Ok(Some(Box::new(tool)))
}

/// Gives `text` to each reader of a tool's output, for fuzzing those.
pub fn read_any_output(text: &str) {
    drop((catalog::passes(text), catalog::dialects(text), catalog::version(text)));
    let mut stderr = text.to_owned();
    drop(crate::probe::take_reports(&mut stderr, batch::STARTED));
    drop(crate::crash::death(Ending::Exited(ExitStatus::from_raw(11)), &stderr));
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
    launcher: Launcher,
    help: String,
    /// How many times longer than usual it takes to start, as a debug or sanitized build does.
    slowness: u32,
    /// How long it may sleep before it starts, as one in a container does.
    usual_sleep: Duration,
    version: OnceLock<Version>,
    /// The smallest input that it has been seen to take.
    trivial_input: OnceLock<&'static str>,
    /// Where each pass has to go in a pipeline.
    nestings: Mutex<BTreeMap<String, Nesting>>,
    /// What was behind each error that was seen before.
    causes: Mutex<BTreeMap<String, Cause>>,
    /// The pipelines on which it crashes when it is asked to print them.
    undumpable: Mutex<Vec<Pipeline>>,
    runner: OnceLock<Option<Box<Runner>>>,
    probe: OnceLock<Result<(Way, Hello), NoProbe>>,
    is_leaving_rollback: bool,
}

/// The text that a pipeline made of one input, and what the probe saw.
type Printed = (Result<String, Abort>, Report);

/// A flag without its dashes and its value.
fn flag_name(flag: &str) -> &str {
    flag.trim_start_matches('-').split('=').next().unwrap_or_default()
}

/// The user's flags, less the one with which the tool would catch its own crash, and say no more
/// than that a pass failed.
fn given_flags(words: &[String]) -> impl Iterator<Item = &str> {
    let hides_crashes = |word: &str| word.contains('=') && flag_name(word) == REPRODUCER_FLAG;
    words[1..].iter().map(String::as_str).filter(move |word| !hides_crashes(word))
}

impl Tool {
    /// Finds the program of `command`, which is split into words as a shell would but never given
    /// to one.
    pub fn new(command: &str) -> Result<Self, TargetError> {
        Self::from_words(split_command(command)?)
    }

    pub(crate) fn from_words(words: Vec<String>) -> Result<Self, TargetError> {
        let mut launcher = Launcher::new(&words[0])?;
        let help = launcher.ask_for_help(&given_flags(&words).chain(["--help"]).collect_vec())?;
        Ok(Self {
            launcher,
            words,
            help: help.text(),
            slowness: (help.cpu.div_duration_f32(USUAL_START) as u32).max(1),
            usual_sleep: 2 * help.asleep,
            version: OnceLock::new(),
            trivial_input: OnceLock::new(),
            nestings: Mutex::default(),
            causes: Mutex::default(),
            undumpable: Mutex::default(),
            runner: OnceLock::new(),
            probe: Err(NoProbe::Declined).into(),
            is_leaving_rollback: false,
        })
    }

    /// Where the program is.
    pub fn path(&self) -> &Path {
        self.launcher.program()
    }

    /// Whether it is started by a fork, which is several times quicker.
    pub fn is_forked(&self) -> bool {
        self.launcher.can_fork()
    }

    fn ask(&self, flag: &str) -> Result<String, TargetError> {
        Ok(self.invoke(&[flag], b"", Budget::CONFIRM)?.text())
    }

    fn version(&self) -> &Version {
        self.version.get_or_init(|| catalog::version(&self.ask("--version").unwrap_or_default()))
    }

    /// The major version of the LLVM that it was built on.
    pub fn release(&self) -> Option<u32> {
        self.version().llvm.map(|(major, _)| major)
    }

    /// Whether `--help` mentions `flag`.
    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.help.contains(flag)
    }

    fn invoke(
        &self,
        flags: &[&str],
        input: &[u8],
        budget: Budget,
    ) -> Result<Finished, TargetError> {
        self.invoke_in(&[], flags, input, budget)
    }

    fn invoke_in(
        &self,
        environment: &[(&str, OsString)],
        flags: &[&str],
        input: &[u8],
        budget: Budget,
    ) -> Result<Finished, TargetError> {
        let is_given =
            |flag: &str| self.words.iter().any(|word| flag_name(word) == flag_name(flag));
        let is_wanted =
            |flag: &&str| !OPTIONAL_FLAGS.contains(flag) || self.has_flag(flag) && !is_given(flag);
        let mut command = self.launcher.command();
        command.args(given_flags(&self.words));
        command.args([NO_THREADS].iter().chain(flags).copied().filter(is_wanted));
        command.envs(environment.iter().cloned());
        let stretch = if budget.is_provisional { self.slowness } else { 1 };
        self.launcher.run(
            command,
            input,
            Timeout { usual_sleep: self.usual_sleep, ..(budget.timeout * stretch).into() },
            budget.start,
        )
    }

    /// The generic form of what `pipeline` makes of each input. Another release's syntax may differ
    /// from ours in either form, so what it rejects in one is tried in the other.
    fn print_modules(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        probe: Option<&Settings>,
        budget: Budget,
    ) -> Result<Vec<Printed>, TargetError> {
        let texts = inputs.iter().map(|&input| self.source(input)).collect_vec();
        let mut printed = self.print_with(pipeline, &texts, Form::Generic, probe, budget)?;
        // An older release would read our generic form, and take its numbers for other enum cases.
        if self.input_form() == Form::Generic {
            let is_rejected = |&at: &usize| {
                matches!(printed[at].0, Err(Abort::Rejected(_))) && inputs[at].text.is_none()
            };
            let rejected = (0..inputs.len()).filter(is_rejected).collect_vec();
            let texts =
                rejected.iter().map(|&at| Form::Custom.write(inputs[at].module)).collect_vec();
            for (at, again) in rejected.into_iter().zip(self.print_with(
                pipeline,
                &texts,
                Form::Generic,
                probe,
                budget,
            )?) {
                if !matches!(again.0, Err(Abort::Rejected(_))) {
                    printed[at] = again;
                }
            }
        }
        Ok(printed)
    }

    fn run_with(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        probe: Option<&Settings>,
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        let read = |(input, (text, patterns)): (&Input, Printed)| {
            let output = text.and_then(|text| {
                self.read(&text, input.module.context()).map_err(|it| Abort::Unreadable(it.message))
            });
            let last_pass = pipeline.steps.last().map(|step| step.name.clone());
            let verified = output.is_ok().into();
            Run { trace: Trace { last_pass, verified, patterns, ..Trace::default() }, output }
        };
        let probe = probe.filter(|_| !pipeline.steps.is_empty());
        let printed = self.print_modules(pipeline, inputs, probe, budget)?;
        Ok(inputs.iter().zip(printed).map(read).collect())
    }
}

impl Target for Tool {
    fn description(&self) -> Description {
        let (version, program) = (self.version().line.clone(), Some(self.path().to_owned()));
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
        self.run_with(pipeline, inputs, Some(&Settings::default()), budget)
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

    fn probe(&self) -> Option<&dyn Probe> {
        self.probe_way().is_ok().then_some(self)
    }

    fn probe_obstacle(&self) -> Option<&NoProbe> {
        self.probe_way().err()
    }

    fn runner(&self) -> Option<&Runner> {
        self.runner.get_or_init(|| Runner::find(Some(self)).ok().map(Box::new)).as_deref()
    }
}
