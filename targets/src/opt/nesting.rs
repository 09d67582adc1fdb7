//! Whether a tool takes a pipeline at all, and where each pass has to be nested for that.

use std::sync::PoisonError;

use irsmith_passes::{Pipeline, Step};
use itertools::Itertools;

use super::Tool;
use super::batch::{Batch, Reply};
use crate::diagnostics::first_error;
use crate::{Abort, Budget, Form, Target, TargetError};

/// The second is for a tool without the `func` dialect.
const TRIVIAL_INPUTS: [&str; 2] = ["func.func @f() {\n  return\n}\n", "module {\n}\n"];

/// Where a pass has to go in a pipeline.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Nesting {
    /// It runs on a module.
    Top,
    /// It runs on ops of this name.
    In(String),
    /// It is a registered pipeline that leaves its passes for the tool to nest, which the tool does
    /// only if it is given as a flag.
    Implicit,
}

impl Tool {
    /// `pipeline` with each pass that cannot run on a module nested in the op that it needs.
    pub(super) fn nest_if_needed(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        self.trivial_input()?;
        if pipeline.steps.is_empty() || self.complaint_about(pipeline)?.is_none() {
            return Ok(pipeline.clone());
        }
        let nested = self.nest(pipeline)?;
        match self.complaint_about(&nested)? {
            Some(message) => Err(TargetError::BadPipeline {
                tool: self.words[0].clone(),
                pipeline: pipeline.to_string(),
                message,
            }),
            None => Ok(nested),
        }
    }

    /// `step`, nested in the op that its pass needs unless it is nested already.
    pub(super) fn nest_step(&self, step: &Step) -> Result<Step, TargetError> {
        if !step.nest.is_empty() {
            return Ok(step.clone());
        }
        let nestings = || self.nestings.lock().unwrap_or_else(PoisonError::into_inner);
        let known = nestings().get(&step.name).cloned();
        let nesting = known.map_or_else(|| self.find_nesting(&step.name), Ok)?;
        nestings().insert(step.name.clone(), nesting.clone());
        Ok(match nesting {
            Nesting::In(op) => step.clone().nested_in(op),
            Nesting::Top | Nesting::Implicit => step.clone(),
        })
    }

    fn find_nesting(&self, pass: &str) -> Result<Nesting, TargetError> {
        let Some(message) = self.complaint_about(&Step::new(pass).into())? else {
            return Ok(Nesting::Top);
        };
        let anchor =
            message.split_once("restricted to '").and_then(|(_, it)| it.split('\'').next());
        Ok(match anchor {
            Some(_) if message.starts_with("LLVM ERROR") => Nesting::Implicit,
            Some(op) => Nesting::In(op.to_owned()),
            // It asks for an interface, which any dialect's functions may have.
            None if message.contains("unable to schedule") => Nesting::In("any".to_owned()),
            None => Nesting::Top,
        })
    }

    /// Whether the tool has to be given the passes of `pipeline` as flags.
    pub(super) fn nests_implicitly(&self, pipeline: &Pipeline) -> bool {
        let nestings = self.nestings.lock().unwrap_or_else(PoisonError::into_inner);
        pipeline.steps.iter().any(|step| nestings.get(&step.name) == Some(&Nesting::Implicit))
    }

    pub(super) fn pass_arguments(&self, pipeline: &Pipeline) -> Vec<String> {
        if !self.nests_implicitly(pipeline) {
            return vec![format!("--pass-pipeline={pipeline}")];
        }
        let as_flag = |step: &Step| match step
            .to_string()
            .strip_suffix('}')
            .and_then(|it| it.split_once('{'))
        {
            Some((name, options)) => format!("--{name}={options}"),
            None => format!("--{step}"),
        };
        pipeline.steps.iter().map(as_flag).collect_vec()
    }

    fn reply_to(&self, pipeline: &Pipeline, input: &str) -> Result<Reply, TargetError> {
        Batch {
            tool: self,
            pipeline,
            flags: Form::Generic.flags(),
            probe: None,
            budget: Budget::CONFIRM,
        }
        .run_alone(input)
    }

    /// Why the tool does not print `input` as it is told to.
    fn flaw_on(&self, input: &str) -> Result<Option<String>, TargetError> {
        Ok(match self.reply_to(&Pipeline::default(), input)? {
            Reply::Printed(text) if text.contains(super::batch::STARTED) => {
                Some("its errors come on standard output; does a wrapper have `2>&1`?".to_owned())
            }
            Reply::Printed(text) if text.contains("\"builtin.module\"") => None,
            Reply::Printed(_) | Reply::NotRun => Some(
                "it ignores --mlir-print-op-generic; does a wrapper drop its arguments?".to_owned(),
            ),
            Reply::Rejected(stderr) | Reply::Failed(stderr) => {
                Some(first_error(&stderr).to_owned())
            }
            Reply::Died(abort) => Some(abort.to_string()),
        })
    }

    fn trivial_input(&self) -> Result<&'static str, TargetError> {
        if let Some(input) = self.trivial_input.get() {
            return Ok(input);
        }
        let [function, module] = TRIVIAL_INPUTS;
        match self.flaw_on(function)? {
            None => Ok(self.trivial_input.get_or_init(|| function)),
            Some(_) if self.flaw_on(module)?.is_none() => {
                Ok(self.trivial_input.get_or_init(|| module))
            }
            Some(message) => Err(TargetError::Unusable { tool: self.words[0].clone(), message }),
        }
    }

    /// Fails if the tool no longer does what it did at first, as when it is being rebuilt.
    pub(super) fn check_health(&self) -> Result<(), TargetError> {
        let Some(input) = self.trivial_input.get() else { return Ok(()) };
        let broken = |message| TargetError::Broken { tool: self.words[0].clone(), message };
        self.flaw_on(input)?.map(broken).map_or(Ok(()), Err)
    }

    /// Why the tool will not run `pipeline` at all. What a pass does to the input is no such reason.
    fn complaint_about(&self, pipeline: &Pipeline) -> Result<Option<String>, TargetError> {
        Ok(match self.reply_to(pipeline, self.trivial_input()?)? {
            Reply::Rejected(stderr) => Some(first_error(&stderr).to_owned()),
            Reply::Failed(stderr)
                if !stderr.contains("<stdin>:") && !stderr.trim().is_empty()
                    || stderr.contains("unable to schedule") =>
            {
                Some(first_error(&stderr).to_owned())
            }
            Reply::Died(Abort::Crashed(crash))
                if crash.message.contains("did you intend to nest") =>
            {
                Some(crash.message)
            }
            _ => None,
        })
    }
}
