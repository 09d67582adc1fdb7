//! A user's pass, written in Rust on irsmith's IR.

use irsmith_ir::Module;
use irsmith_passes::Pipeline;

use crate::{
    Abort, Budget, Description, Input, Run, Target, TargetError, Trace, catching_panics,
    check_output,
};

/// A function as a target with one pass, which any pipeline but the empty one stands for.
pub struct Closure<F>(F);

impl<F: Fn(&mut Module) -> Result<(), String>> Closure<F> {
    /// `pass` declines an input by returning the reason.
    pub fn new(pass: F) -> Self {
        Self(pass)
    }

    fn transform(&self, module: &Module) -> Result<Module, Abort> {
        let mut output = module.clone();
        catching_panics(|| {
            (self.0)(&mut output).map_err(Abort::Declined)?;
            check_output(&output)
        })??;
        Ok(output)
    }
}

impl<F: Fn(&mut Module) -> Result<(), String>> Target for Closure<F> {
    fn description(&self) -> Description {
        Description::in_process("a pass in Rust")
    }

    fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        Ok(pipeline.clone())
    }

    fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        _: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        let run = |input: &Input| {
            let Some(step) = pipeline.steps.last() else {
                return Run { output: Ok(input.module.clone()), trace: Trace::default() };
            };
            let output = self.transform(input.module);
            let (last_pass, verified) = (Some(step.name.clone()), output.is_ok().into());
            Run { output, trace: Trace { last_pass, verified, ..Trace::default() } }
        };
        Ok(inputs.iter().map(run).collect())
    }
}
