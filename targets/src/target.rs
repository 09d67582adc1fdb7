//! What every target can be asked.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use irsmith_ir::{Context, Diagnostic, Fault, Module, PrintOptions};
use irsmith_passes::{PassError, Pipeline};

use crate::driver::MlirDriver;
use crate::probe::{NoProbe, Offered, Probe};
use crate::{Abort, Budget, BuildError, Input, Run, Runner};

/// Code under test. The methods with defaults are abilities that only some targets have, and an
/// oracle that needs one is built only for those.
pub trait Target {
    /// What a finding records about it.
    fn description(&self) -> Description;

    /// `pipeline` in the form in which it can run, or why it cannot.
    fn prepare(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError>;

    /// What `pipeline` makes of each input.
    fn run(
        &self,
        pipeline: &Pipeline,
        inputs: &[Input],
        budget: Budget,
    ) -> Result<Vec<Run>, TargetError>;

    /// Whether a campaign should give it such inputs.
    fn takes(&self, inputs: Inputs) -> bool {
        inputs == Inputs::Programs
    }

    /// A quick [`prepare`](Self::prepare) for passes that the target has listed itself.
    fn nest(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError> {
        Ok(pipeline.clone())
    }

    /// The passes that it offers.
    fn passes(&self) -> Vec<Pass> {
        Vec::new()
    }

    /// About what running it costs.
    fn costs(&self) -> Costs {
        Costs::IN_PROCESS
    }

    /// The planted fault that is to be on while it is tested.
    fn planted_fault(&self) -> Option<Fault> {
        None
    }

    /// Its own parser and printer, unless it works on irsmith's IR.
    fn syntax(&self) -> Option<&dyn Syntax> {
        None
    }

    /// The means to turn its output into machine code with MLIR.
    fn runner(&self) -> Option<&Runner> {
        None
    }

    /// The means to watch its patterns.
    fn probe(&self) -> Option<&dyn Probe> {
        None
    }

    /// Why it has no [`probe`](Self::probe), if it is a target that could have one.
    fn probe_obstacle(&self) -> Option<&NoProbe> {
        None
    }

    /// MLIR's conversion driver, where that is under test.
    fn mlir_driver(&self) -> Option<&MlirDriver> {
        None
    }
}

/// A parser and a printer of MLIR's text that are not irsmith's.
pub trait Syntax {
    /// The dialects that it lists.
    fn dialects(&self) -> Result<Vec<String>, TargetError>;

    /// Whether its ops are those of irsmith's op table, so that it need not be asked about each.
    fn matches_op_table(&self) -> bool;

    /// The form in which it is best given irsmith's modules.
    fn input_form(&self) -> Form;

    /// Whether it parses and verifies each of `texts`, with no dialect that it does not know.
    fn accepts(&self, texts: &[String]) -> Result<Vec<bool>, TargetError>;

    /// What `flag`, from a test or a finding, is to it.
    fn classify(&self, flag: &str) -> Flag;

    /// The arguments that make it run `pipeline`.
    fn arguments(&self, pipeline: &Pipeline) -> Vec<String>;

    /// The text that `pipeline` makes of each of `texts`.
    fn print(
        &self,
        pipeline: &Pipeline,
        texts: &[String],
        form: Form,
        budget: Budget,
    ) -> Result<Vec<Result<String, Abort>>, TargetError>;

    /// What `pipeline` makes of `text` with the verifier off, if that can be printed.
    fn print_unverified(
        &self,
        pipeline: &Pipeline,
        text: &str,
    ) -> Result<Option<String>, TargetError>;

    /// The patterns that `pipeline` tries on `texts`, by its action log, which does not say whether
    /// they succeed. There are none if it keeps no such log.
    fn attempts(&self, pipeline: &Pipeline, texts: &[String]) -> Result<Vec<Offered>, TargetError>;

    /// `pipeline` with each registered pipeline in it replaced by its passes.
    fn expand(&self, pipeline: &Pipeline) -> Result<Pipeline, TargetError>;

    /// The generic form of a user's file or, as the inner error, all that is said against it.
    fn convert(&self, file: &[u8]) -> Result<Result<String, String>, TargetError>;

    /// Sends `text` through bytecode.
    fn through_bytecode(
        &self,
        text: &str,
        budget: Budget,
    ) -> Result<Result<BytecodeTrip, Abort>, TargetError>;

    /// Parses its generic form into `context`.
    fn read(&self, text: &str, context: &Arc<Context>) -> Result<Module, Diagnostic>;

    /// `module` as it is given to the parser.
    fn write(&self, module: &Module) -> String {
        self.input_form().write(module)
    }

    /// The text of `input` that the parser gets.
    fn source(&self, input: Input) -> String {
        input.text.map_or_else(|| self.write(input.module), str::to_owned)
    }
}

/// A flag that is not a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// It may bear on what passes do, and can be passed on.
    Harmless,
    /// It steers what the tool reads, writes or loads, which is for irsmith to decide.
    Steering,
    /// The tool does not list it.
    Unknown,
}

/// Which text is to be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The form that any parser can read.
    Generic,
    /// The ops' own syntax.
    Custom,
}

impl Form {
    /// Without aliases, so that the text can be nested in another module.
    pub(crate) fn write(self, module: &Module) -> String {
        module.print(&PrintOptions::default().aliases(false).generic(self == Self::Generic))
    }
}

/// The generic form of a module after two ways through a tool.
#[derive(Debug)]
pub struct BytecodeTrip {
    /// By way of text.
    pub direct: String,
    /// By way of bytecode, or the error with which that was rejected.
    pub reread: Result<String, String>,
}

/// A kind of generated input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// Functions that can be run.
    Programs,
    /// The same, for irsmith's own JIT.
    JitPrograms,
    /// Unregistered ops with every kind of type and attribute.
    Wild,
    /// Modules that are invalid on purpose.
    Malformed,
    /// Arithmetic in a graph region.
    Graphs,
    /// Modules with pattern sets.
    Conversions,
}

/// What a finding records about its target.
#[derive(Clone, Debug)]
pub struct Description {
    /// The line in which it states its version.
    pub version: String,
    /// The program and its arguments, as the user gave them. Empty if no command runs it.
    pub command: Vec<String>,
    /// Where that program is.
    pub program: Option<PathBuf>,
}

impl Description {
    pub(crate) fn in_process(version: impl Into<String>) -> Self {
        Self { version: version.into(), command: Vec::new(), program: None }
    }
}

/// A model of a target's speed, in milliseconds, for plans that must not depend on a clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// Starting it.
    pub start: f64,
    /// One case.
    pub case: f64,
    /// What a crash adds to a batch.
    pub crash: f64,
    /// What a hang adds.
    pub hang: f64,
    /// How long a batch should take, to be worth starting.
    pub batch: f64,
}

impl Costs {
    /// Of code that is called, and not started.
    pub const IN_PROCESS: Self = Self { start: 0.0, case: 0.3, crash: 0.0, hang: 0.0, batch: 20.0 };

    /// Whether many cases in a batch are cheaper than one at a time.
    pub fn favours_batches(self) -> bool {
        self.start > 0.0
    }
}

/// A pass or a registered pipeline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    /// Its name.
    pub name: String,
    /// What it does, in a line.
    pub description: String,
    /// Its options.
    pub options: Vec<PassOption>,
}

/// An option of a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassOption {
    /// Its name.
    pub name: String,
    /// What it may be set to.
    pub domain: Domain,
}

/// The values of an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// True or false.
    Flag,
    /// The cases of an enumeration.
    Cases(Vec<String>),
    /// Any value of the type with this name, such as `uint`.
    Typed(String),
    /// Values that the pass itself names as worth trying.
    Samples(Vec<String>),
}

/// Why a target could not be asked. None of these is a finding.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum TargetError {
    #[error("cannot split `{0}` into a command and its arguments")]
    BadCommand(String),
    #[error("cannot find the program `{0}`")]
    NotFound(String),
    #[error("cannot run `{tool}`: {error}")]
    Io { tool: String, error: io::Error },
    #[error("`{tool}` does not behave like mlir-opt on an empty function: {message}")]
    Unusable { tool: String, message: String },
    #[error("`{tool}` has stopped working: {message}")]
    Broken { tool: String, message: String },
    #[error("`{tool}` rejects the pipeline `{pipeline}`: {message}")]
    BadPipeline { tool: String, pipeline: String, message: String },
    #[error(
        "cannot find mlir-runner with its mlir-opt and runtime libraries (on Debian: mlir-22-tools)"
    )]
    NoRunner,
    #[error(transparent)]
    Pass(#[from] PassError),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("--no-rollback needs the probe, but {0}")]
    NeedsProbe(String),
    #[error("interrupted")]
    Interrupted,
}
