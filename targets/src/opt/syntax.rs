//! A tool as a parser and a printer.

use std::sync::Arc;

use irsmith_ir::{Context, Diagnostic, Kind, Module, ParseOptions};
use irsmith_passes::Pipeline;
use itertools::Itertools;

use super::batch::{Answer, Batch, Reply};
use super::{
    ALLOW_UNREGISTERED, OP_TABLE_RELEASE, Printed, Tool, actions, bundle, catalog, flag_name,
};
use crate::crash::death;
use crate::diagnostics::{excerpt, first_error};
use crate::probe::{Offered, Settings};
use crate::process::Finished;
use crate::{Abort, Budget, BytecodeTrip, Flag, Form, Syntax, TargetError};

/// Parts of the names of [steering](Flag::Steering) flags.
const STEERING: [&str; 18] = [
    "mlir-",
    "load",
    "plugin",
    "split",
    "verify",
    "print",
    "dump",
    "debug",
    "emit",
    "file",
    "path",
    "reproducer",
    "help",
    "unregistered",
    "implicit-module",
    "output",
    "log-",
    "stats",
];

/// The tool is not told to allow unregistered dialects unless an input needs that, since a pass
/// that forgets to load a dialect would then go unnoticed.
fn needs_unregistered(stderr: &str) -> bool {
    ["allow-unregistered-dialect", "allow unregistered dialects"]
        .iter()
        .any(|it| stderr.contains(it))
}

/// Whether the op that `stderr` quotes is one of MLIR's own. A pass may load its dialect, and must
/// not then meet an op of it that was read as unregistered.
fn quotes_op_of_mlir(stderr: &str) -> bool {
    let mut quoted = stderr.lines().filter_map(|line| line.split('"').nth(1)).take(1);
    quoted.any(|name| Kind::from_name(name).is_some() && !name.starts_with("RT."))
}

impl Tool {
    /// Runs the tool on one `input` without passes.
    fn translate(
        &self,
        flags: &[&str],
        input: &[u8],
        budget: Budget,
    ) -> Result<Finished, TargetError> {
        let finished = self.invoke(flags, input, budget)?;
        if finished.stdout.is_empty() && needs_unregistered(&finished.stderr) {
            return self.invoke(&[flags, &[ALLOW_UNREGISTERED]].concat(), input, budget);
        }
        Ok(finished)
    }

    pub(super) fn print_with(
        &self,
        pipeline: &Pipeline,
        texts: &[String],
        form: Form,
        probe: Option<&Settings>,
        budget: Budget,
    ) -> Result<Vec<Printed>, TargetError> {
        let batch = Batch { tool: self, pipeline, flags: form.flags(), probe, budget };
        let lenient = Batch { flags: &[form.flags(), &[ALLOW_UNREGISTERED]].concat(), ..batch };
        let answers =
            bundle::run(&batch, texts, if form == Form::Generic { budget.bundle } else { 1 })?;
        let is_foreign = |answer: &Answer| {
            let Reply::Rejected(stderr) = &answer.reply else { return false };
            needs_unregistered(stderr) && (pipeline.steps.is_empty() || !quotes_op_of_mlir(stderr))
        };
        let foreign = texts.iter().zip(&answers).filter(|(_, answer)| is_foreign(answer));
        let mut again =
            lenient.observe(&foreign.map(|(text, _)| text.clone()).collect_vec())?.into_iter();
        let interpret = |(answer, text): (Answer, &String)| {
            let (batch, Answer { reply, mut reports }) = match is_foreign(&answer) {
                true => (&lenient, again.next().unwrap_or_default()),
                false => (&batch, answer),
            };
            Ok((batch.interpret(reply, text)?, reports.pop().unwrap_or_default()))
        };
        answers.into_iter().zip(texts).map(interpret).collect()
    }
}

impl Syntax for Tool {
    fn dialects(&self) -> Result<Vec<String>, TargetError> {
        Ok(catalog::dialects(&self.ask("--show-dialects")?))
    }

    fn matches_op_table(&self) -> bool {
        self.version().llvm == Some(OP_TABLE_RELEASE)
    }

    /// Up to our release the custom form has changed less than the generic one, which gained
    /// properties. Of a later one, or a snapshot, we know only that it reads the generic form.
    fn input_form(&self) -> Form {
        match self.version().llvm {
            Some(version @ (major, _))
                if major >= OP_TABLE_RELEASE.0 && version != OP_TABLE_RELEASE =>
            {
                Form::Generic
            }
            _ => Form::Custom,
        }
    }

    fn accepts(&self, texts: &[String]) -> Result<Vec<bool>, TargetError> {
        let (pipeline, flags) = (&Pipeline::default(), Form::Generic.flags());
        let replies = Batch { tool: self, pipeline, flags, probe: None, budget: Budget::SEARCH }
            .run(texts)?;
        Ok(replies.iter().map(|it| !matches!(it, Reply::Rejected(_) | Reply::Failed(_))).collect())
    }

    fn classify(&self, flag: &str) -> Flag {
        let name = flag_name(flag);
        let is_listed =
            [' ', '=', '['].iter().any(|after| self.has_flag(&format!("\n  --{name}{after}")));
        if !flag.starts_with('-')
            || name.len() < 2
            || flag.contains(['/', '%'])
            || STEERING.iter().any(|part| name.contains(part))
        {
            Flag::Steering
        } else if is_listed {
            Flag::Harmless
        } else {
            Flag::Unknown
        }
    }

    fn arguments(&self, pipeline: &Pipeline) -> Vec<String> {
        let flags = pipeline.flags().filter(|flag| self.classify(flag) == Flag::Harmless).cloned();
        flags.chain(self.pass_arguments(pipeline)).collect()
    }

    fn print(
        &self,
        pipeline: &Pipeline,
        texts: &[String],
        form: Form,
        budget: Budget,
    ) -> Result<Vec<Result<String, Abort>>, TargetError> {
        let printed = self.print_with(pipeline, texts, form, None, budget)?;
        Ok(printed.into_iter().map(|(text, _)| text).collect())
    }

    fn print_unverified(
        &self,
        pipeline: &Pipeline,
        text: &str,
    ) -> Result<Option<String>, TargetError> {
        let flags = &[Form::Generic.flags(), &["--verify-each=false"]].concat();
        let reply = Batch { tool: self, pipeline, flags, budget: Budget::CONFIRM, probe: None }
            .run_alone(text)?;
        Ok(if let Reply::Printed(text) = reply { Some(text) } else { None })
    }

    fn attempts(&self, pipeline: &Pipeline, texts: &[String]) -> Result<Vec<Offered>, TargetError> {
        const LOG: &str = "--log-actions-to";
        let log = tempfile::NamedTempFile::new().ok().filter(|_| self.has_flag(LOG));
        let Some(log) = log else { return Ok(Vec::new()) };
        let flags = &[&*format!("{LOG}={}", log.path().display())];
        // Each input of a batch would start the log afresh.
        let (pipeline, text) = &bundle::of_all(pipeline, texts);
        Batch { tool: self, pipeline, flags, budget: Budget::SEARCH, probe: None }
            .run_alone(text)?;
        Ok(actions::attempts(&String::from_utf8_lossy(&std::fs::read(log).unwrap_or_default())))
    }

    fn expand(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        let steps: Vec<_> =
            pipeline.steps.iter().map(|step| self.passes_in(step)).flatten_ok().try_collect()?;
        Ok(Pipeline::new(steps))
    }

    fn convert(&self, file: &[u8]) -> Result<Result<String, String>, TargetError> {
        let finished = self.translate(Form::Generic.flags(), file, Budget::CONFIRM)?;
        Ok(if finished.has_output() { Ok(finished.text()) } else { Err(excerpt(&finished.stderr)) })
    }

    fn through_bytecode(
        &self,
        text: &str,
        budget: Budget,
    ) -> Result<Result<BytecodeTrip, Abort>, TargetError> {
        if !self.has_flag("--emit-bytecode") {
            return Ok(Err(Abort::Declined("it writes no bytecode".to_owned())));
        }
        let budget = budget.thorough();
        // Bytecode holds affine maps as text, which each parse simplifies further. So both ways
        // parse twice.
        let once = self.translate(Form::Generic.flags(), text.as_bytes(), budget)?;
        let direct = self.translate(Form::Generic.flags(), &once.stdout, budget)?;
        if let Some(failed) = [&once, &direct].into_iter().find(|it| !it.has_output()) {
            return Ok(Err(Abort::Rejected(first_error(&failed.stderr).to_owned())));
        }
        let mut last = self.translate(&["--emit-bytecode"], text.as_bytes(), budget)?;
        if last.has_output() {
            last = self.translate(Form::Generic.flags(), &last.stdout, budget)?;
        }
        let reread = match death(last.ending, &last.stderr) {
            Some(abort) => return Ok(Err(abort)),
            None if last.has_output() => Ok(last.text()),
            None => Err(first_error(&last.stderr).to_owned()),
        };
        Ok(Ok(BytecodeTrip { direct: direct.text(), reread }))
    }

    fn read(&self, text: &str, context: &Arc<Context>) -> Result<Module, Diagnostic> {
        let options = ParseOptions::default().allow_unregistered(true).context(context.clone());
        let options = self.release().into_iter().fold(options, ParseOptions::release);
        let mut module = Module::parse_with(text, &options)?;
        // Linalg's verifier leaves this cache behind. It is no change, and a mutant would outdate it.
        const CACHE: &str = "linalg.memoized_indexing_maps";
        if text.contains(CACHE) {
            for op in module.walk(module.root()).collect_vec() {
                module.remove_attribute(op, CACHE);
            }
        }
        Ok(module)
    }
}
