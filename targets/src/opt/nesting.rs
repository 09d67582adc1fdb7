//! Whether a tool takes a pipeline at all, and in which op each pass has to be nested for that.

use std::sync::PoisonError;

use irsmith_passes::{Pipeline, Step};

use super::Tool;
use super::batch::{Batch, Reply};
use crate::diagnostics::first_error;
use crate::{Budget, Form, Target, TargetError};

const TRIVIAL_INPUT: &str = "func.func @f() {\n  return\n}\n";

impl Tool {
    /// `pipeline` with each pass that cannot run on a module nested in the op that it needs.
    pub(super) fn nest_if_needed(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        if let Some(message) = self.complaint_about(&Pipeline::default())? {
            return Err(TargetError::Unusable { tool: self.words[0].clone(), message });
        }
        if self.complaint_about(pipeline)?.is_none() {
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
        let known =
            self.anchors.lock().unwrap_or_else(PoisonError::into_inner).get(&step.name).cloned();
        let anchor = match known {
            Some(anchor) => anchor,
            None => {
                self.complaint_about(&Pipeline::new([Step::new(&step.name)]))?.and_then(|message| {
                    let named = message
                        .split_once("restricted to '")
                        .and_then(|(_, rest)| rest.split('\'').next());
                    named
                        .or(message.contains("unable to schedule").then_some("func.func"))
                        .map(str::to_owned)
                })
            }
        };
        self.anchors
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(step.name.clone(), anchor.clone());
        Ok(anchor.into_iter().fold(step.clone(), Step::nested_in))
    }

    /// Why the tool will not run `pipeline` at all. What a pass does to the input is no such reason.
    fn complaint_about(&self, pipeline: &Pipeline) -> Result<Option<String>, TargetError> {
        let batch =
            Batch { tool: self, pipeline, flags: Form::Generic.flags(), budget: Budget::CONFIRM };
        let is_usage = |stderr: &str| pipeline.steps.is_empty() || !stderr.contains("<stdin>:");
        Ok(match batch.run(&[TRIVIAL_INPUT.to_owned()])?.remove(0) {
            Reply::Rejected(stderr) => Some(first_error(&stderr).to_owned()),
            Reply::Failed(stderr) if is_usage(&stderr) => Some(first_error(&stderr).to_owned()),
            Reply::Died(failure) if pipeline.steps.is_empty() => Some(failure.to_string()),
            Reply::Printed(text) if pipeline.steps.is_empty() && !text.contains("func.func") => {
                Some("it does not print it".to_owned())
            }
            _ => None,
        })
    }
}
