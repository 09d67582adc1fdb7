//! Getting the probe into a tool, and running the tool with it.

use irsmith_passes::Pipeline;

use super::Tool;
use crate::probe::{
    Depth, Hello, LOADER_LOG, NoProbe, Probe, Settings, Way, preloadable, take_reports,
};
use crate::toolchain::RELEASE;
use crate::{Budget, Input, Run, TargetError};

impl Tool {
    /// The same tool, with the probe in it if it can get in. That is tried when it is first needed.
    #[must_use]
    pub fn with_probe(self) -> Self {
        Self { probe: std::sync::OnceLock::new(), ..self }
    }

    /// How the probe gets in, or why it does not.
    pub fn probe_way(&self) -> Result<&Way, &NoProbe> {
        self.attached().map(|(way, _)| way)
    }

    /// Whether the probe notices each use of an erased op. It cannot where the tool has an
    /// allocator of its own, as it does with a sanitizer.
    pub fn guards_erased_ops(&self) -> bool {
        self.attached().is_ok_and(|(_, hello)| hello.guards_ops)
    }

    fn attached(&self) -> Result<&(Way, Hello), &NoProbe> {
        self.probe.get_or_init(|| self.attach()).as_ref()
    }

    /// The probe is trusted only once it has passed its self-test inside this very tool.
    fn attach(&self) -> Result<(Way, Hello), NoProbe> {
        let release = self.release().filter(|&it| it >= RELEASE).ok_or(NoProbe::TooOld)?;
        let (linked, log) = self.test_probe(&Way::Linked)?;
        match linked {
            Some(hello) if hello.is_fit() => return Ok((Way::Linked, hello)),
            // With a shared MLIR, linking reaches only the tool's own calls.
            _ if log.contains("/libMLIR") => {}
            Some(_) => return Err(NoProbe::StaleLink),
            None => {}
        }
        let (library, version) = preloadable(release, &log)?;
        let is_same_release = (self.version().llvm)
            .is_some_and(|(major, minor)| version.starts_with(&format!("{major}.{minor}.")));
        let way = Way::Preloaded(library);
        match self.test_probe(&way)?.0.filter(|hello| is_same_release && hello.is_fit()) {
            Some(hello) => Ok((way, hello)),
            None => Err(NoProbe::Mismatch(version)),
        }
    }

    /// The result of the self-test if there is one, and the rest of standard error.
    fn test_probe(&self, way: &Way) -> Result<(Option<Hello>, String), NoProbe> {
        let mut environment =
            way.environment(&Settings { depth: Depth::SelfTest, ..Settings::default() });
        environment.push((LOADER_LOG.0, LOADER_LOG.1.into()));
        let mut finished = self
            .invoke_in(&environment, &[], b"module {}\n", Budget::CONFIRM.starting_afresh())
            .map_err(|error| NoProbe::Tool(error.to_string()))?;
        let mut reports = take_reports(&mut finished.stderr, "\0").into_iter().flatten().peekable();
        let has_spoken = reports.peek().is_some();
        let hello = reports.find_map(|report| report.hello).filter(|_| finished.has_output());
        Ok((hello.or(has_spoken.then(Hello::default)), finished.stderr))
    }
}

impl Probe for Tool {
    fn observe(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        settings: &Settings,
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError> {
        self.run_with(pipeline, inputs, Some(settings), budget)
    }

    fn is_leaving_rollback(&self) -> bool {
        self.is_leaving_rollback
    }
}
