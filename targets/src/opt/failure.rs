//! What is behind a pipeline that failed: a pass that declined, the verifier, or a crash that the
//! tool caught.

use std::sync::{LazyLock, PoisonError};

use itertools::Itertools;
use regex::Regex;

use super::batch::{Batch, Reply};
use crate::diagnostics::{excerpt, first_error, last_error, normalize_message, pattern};
use crate::{Abort, Crash, TargetError};

pub(super) const REPRODUCER_FLAG: &str = "mlir-pass-pipeline-crash-reproducer";
/// What a tool that writes reproducers says of a crash and of a failure alike.
const RECOVERED: &str = "Failures have been detected while processing an MLIR pass pipeline";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Pass,
    Verifier,
}

impl Batch<'_> {
    /// The output in `reply` to `input`, or why there is none.
    pub fn interpret(
        &self,
        reply: Reply,
        input: &str,
    ) -> Result<Result<String, Abort>, TargetError> {
        Ok(match reply {
            Reply::Printed(text) => Ok(text),
            Reply::Rejected(stderr) => Err(Abort::Rejected(first_error(&stderr).to_owned())),
            Reply::Failed(stderr) => Err(self.explain(input, &stderr)?),
            Reply::Died(abort) => Err(abort),
            Reply::NotRun => Err(Abort::NotRun),
        })
    }

    fn explain(&self, input: &str, stderr: &str) -> Result<Abort, TargetError> {
        if stderr.contains(RECOVERED) && !self.has_failed_pass(input)? {
            return Ok(Crash::without_stack(
                "a crash that the tool caught to write a reproducer",
                "",
            )
            .into());
        }
        let stderr = stderr.lines().filter(|line| !line.contains(RECOVERED)).join("\n");
        Ok(match self.cause(input, &stderr)? {
            Cause::Pass => Abort::Declined(first_error(&stderr).to_owned()),
            Cause::Verifier => Abort::VerifierFailed {
                message: last_error(&stderr).to_owned(),
                diagnostics: excerpt(&without_split_locations(&stderr)),
            },
        })
    }

    fn again_with(&self, flag: &str, input: &str) -> Result<Reply, TargetError> {
        let flags = &[self.flags, &[flag]].concat();
        Ok(Batch { flags, ..*self }.run(&[input.to_owned()])?.remove(0))
    }

    /// A pass that crashes never gets as far as having failed.
    fn has_failed_pass(&self, input: &str) -> Result<bool, TargetError> {
        let reply = self.again_with("--mlir-print-ir-after-failure", input)?;
        Ok(!matches!(reply, Reply::Failed(stderr) if !stderr.contains("IR Dump After")))
    }

    /// A pass that refuses its input fails with the verifier off too.
    fn cause(&self, input: &str, stderr: &str) -> Result<Cause, TargetError> {
        let message = normalize_message(last_error(stderr));
        let names = self.pipeline.steps.iter().map(|step| &step.name).join(",");
        // Without the op's name, or a pass that refuses many ops would cost a run for each.
        let key = format!("{names} {}", message.split('\'').step_by(2).collect::<String>());
        let causes = || self.tool.causes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = causes().get(&key).filter(|_| self.budget.is_provisional) {
            return Ok(known);
        }
        let cause = match self.again_with("--verify-each=false", input)? {
            Reply::Printed(_) | Reply::Died(_) => Cause::Verifier,
            _ => Cause::Pass,
        };
        causes().insert(key, cause);
        Ok(cause)
    }
}

/// Where in a batch a case stood is of no use to anyone, and differs from run to run.
fn without_split_locations(stderr: &str) -> String {
    static SPLIT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"within split at <stdin>:\d+ offset "));
    SPLIT.replace_all(stderr, "<stdin>").into_owned()
}
