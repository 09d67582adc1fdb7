//! The passes inside a registered pipeline.

use irsmith_passes::{Pipeline, Step};
use itertools::Itertools;

use super::{DUMP_PIPELINE, Tool};
use crate::{Budget, Syntax, TargetError};

impl Tool {
    /// The passes that `step` stands for, each with only the options that are not its defaults. It
    /// is `step` itself unless that is a registered pipeline whose passes can all be named.
    pub(super) fn passes_in(&self, step: &Step) -> Result<Vec<Step>, TargetError> {
        let Some(mut inner) = self
            .dumped(&step.clone().into())?
            .filter(|it| it.steps.iter().any(|it| it.name != step.name))
        else {
            return Ok(vec![step.clone()]);
        };
        let plain = {
            let mut plain = inner.clone();
            plain.steps.iter_mut().for_each(|step| step.options.clear());
            plain
        };
        let Some(defaults) = self.dumped(&plain)?.filter(|it| it.steps.len() == inner.steps.len())
        else {
            return Ok(vec![step.clone()]);
        };
        for (step, default) in inner.steps.iter_mut().zip(defaults.steps) {
            step.options.retain(|option| !default.options.contains(option));
        }
        Ok(inner.with_flags(&step.flags).steps)
    }

    /// `pipeline` as the tool has built it, with every option.
    fn dumped(&self, pipeline: &Pipeline) -> Result<Option<Pipeline>, TargetError> {
        let arguments = self.arguments(pipeline);
        let flags = arguments.iter().map(String::as_str).chain([DUMP_PIPELINE]).collect_vec();
        let stderr = self.invoke(&flags, b"", Budget::CONFIRM)?.stderr;
        let lines = stderr.lines().skip_while(|line| !line.starts_with("builtin.module("));
        let text = lines
            .take_while_inclusive(|line| {
                let is_last = line.starts_with(')') || line.starts_with('b') && line.ends_with(')');
                !is_last
            })
            .join("");
        Ok(text.parse().ok())
    }
}
