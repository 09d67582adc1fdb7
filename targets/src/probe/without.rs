//! A target with some of its patterns turned off.

use irsmith_passes::Pipeline;

use super::{Probe, Settings};
use crate::{Budget, Costs, Description, Input, Pass, Run, Runner, Syntax, Target, TargetError};

/// A target whose [`run`](Target::run) does without some patterns and folders, in every pass and
/// driver. A check that passes on this and fails on the target itself needs one of them to fail.
pub struct Without<'t> {
    target: &'t dyn Target,
    probe: &'t dyn Probe,
    settings: Settings,
}

impl<'t> Without<'t> {
    /// `None` if `target` has no probe. `patterns` are named as in its reports.
    pub fn new(target: &'t dyn Target, patterns: Vec<String>) -> Option<Self> {
        let settings = Settings { off: patterns, ..Settings::default() };
        Some(Self { target, probe: target.probe()?, settings })
    }
}

impl Target for Without<'_> {
    fn description(&self) -> Description {
        self.target.description()
    }

    fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        self.target.prepare(pipeline)
    }

    fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        self.probe.observe(pipeline, inputs, &self.settings, budget)
    }

    fn passes(&self) -> Vec<Pass> {
        self.target.passes()
    }

    fn costs(&self) -> Costs {
        self.target.costs()
    }

    fn syntax(&self) -> Option<&dyn Syntax> {
        self.target.syntax()
    }

    fn runner(&self) -> Option<&Runner> {
        self.target.runner()
    }
}
