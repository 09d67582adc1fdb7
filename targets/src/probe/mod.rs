//! The probe: C++ that goes into a tool, watches its patterns, and reports what they did.

mod install;
mod report;
mod settings;
mod without;

use irsmith_passes::Pipeline;

pub(crate) use self::install::{LOADER_LOG, preloadable};
pub use self::install::{NoProbe, Way, link_flags};
pub use self::report::{
    Applied, Attempt, Death, Erasure, ErasureEvent, Event, Observation, Offered, Phase, Report,
    Step, UndoCause, Undone,
};
pub(crate) use self::report::{Hello, take_reports};
pub use self::settings::{Depth, Force, Settings};
pub use self::without::Without;
use crate::{Budget, Input, Run, TargetError};

/// What stands before an op's name in the name of its folder.
pub const FOLDER: &str = "fold ";

/// A target that has the probe in it.
pub trait Probe {
    /// What `pipeline` makes of each input under `settings`. The probe's report is in each trace.
    fn observe(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        settings: &Settings,
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError>;

    /// Whether the user wants to know which patterns need rollback.
    fn is_leaving_rollback(&self) -> bool;

    /// Each pattern and folder that succeeded on `input`, in order, up to a crash if there is one.
    /// What each made is known only at [`Depth::Watch`].
    fn applied(
        &self,
        pipeline: &Pipeline,
        input: Input,
        depth: Depth,
        budget: Budget,
    ) -> Result<Vec<Applied>, TargetError> {
        let settings = Settings { depth, lists_order: true, ..Settings::default() };
        let runs = self.observe(pipeline, &[input], &settings, budget)?;
        Ok(runs.into_iter().flat_map(|run| run.trace.patterns.applied).collect())
    }
}
