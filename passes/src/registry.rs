//! What a built-in pass is, and how a pipeline of them is checked and run.

use irsmith_ir::{Diagnostic, Ir, Module, Op};

use crate::transforms::PASSES;
use crate::{Pipeline, Step};

/// The built-in passes, in order of name.
pub fn passes() -> &'static [PassInfo] {
    PASSES
}

/// A built-in pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassInfo {
    /// Its name in pipelines.
    pub name: &'static str,
    /// What it does, in a line.
    pub description: &'static str,
    /// The options that it takes.
    pub options: &'static [PassOption],
    /// The dialects (`scf`) and ops (`scf.for`) that it works on. Empty if any op will do.
    pub interests: &'static [&'static str],
    /// Runs it on the ops inside one op.
    pub(crate) run: fn(&mut Ir, Op, &Options<'_>) -> PassResult,
}

/// An option of a built-in pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassOption {
    /// Its name.
    pub name: &'static str,
    /// What it does, in a line.
    pub description: &'static str,
    /// Values worth trying, the default first. If that is a number, any integer is allowed;
    /// otherwise only these are.
    pub values: &'static [&'static str],
}

/// Why a pipeline did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum PassError {
    /// The pipeline is wrong.
    #[error("there is no built-in pass called `{pass}`")]
    UnknownPass { pass: String },
    /// The pipeline is wrong.
    #[error("`{pass}` has no option `{option}`")]
    UnknownOption { pass: String, option: String },
    /// The pipeline is wrong.
    #[error("option `{option}` of `{pass}` takes {expected}, not `{value}`")]
    InvalidOption { pass: String, option: String, value: String, expected: String },
    /// The pass cannot handle this input and said so, which is no bug.
    #[error("`{pass}` declined: {reason}")]
    Declined { pass: String, reason: String },
    /// The input has a mistake that only the pass can see, such as types in conflict.
    #[error("`{pass}` rejected its input: {diagnostic}")]
    Rejected { pass: String, diagnostic: Box<Diagnostic> },
    /// The pass used up its budget of rewrites, which is a bug.
    #[error("`{pass}` did not terminate")]
    Diverged { pass: String },
    /// The pass broke the rules of its driver, which is a bug.
    #[error("`{pass}` misused its driver: {reason}")]
    Misuse { pass: String, reason: String },
}

/// Why a pass stopped. [`Step::run`] adds the name of the pass to make a [`PassError`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Declined(String),
    Rejected(Box<Diagnostic>),
    Diverged,
    Misuse(String),
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Rejected(diagnostic.into())
    }
}

pub(crate) type PassResult = Result<(), Stop>;

/// The options of one step, known to be valid.
pub(crate) struct Options<'a> {
    pass: &'static PassInfo,
    given: &'a [(String, String)],
}

impl Options<'_> {
    /// The value of an option that the pass declares.
    pub fn text(&self, name: &str) -> &str {
        match self.given.iter().rfind(|(given, _)| given == name) {
            Some((_, value)) => value,
            None => self.pass.option(name).map_or("", |option| option.values[0]),
        }
    }

    pub fn flag(&self, name: &str) -> bool {
        matches!(self.text(name), "" | "true" | "1")
    }

    pub fn integer(&self, name: &str) -> i64 {
        self.text(name).parse().unwrap_or_default()
    }
}

impl PassInfo {
    fn option(&self, name: &str) -> Option<&'static PassOption> {
        self.options.iter().find(|option| option.name == name)
    }
}

impl PassOption {
    /// What the option takes, if that is not `value`.
    fn objection_to(&self, value: &str) -> Option<String> {
        if self.values[0].parse::<i64>().is_ok() {
            return value.parse::<i64>().is_err().then(|| "an integer".to_owned());
        }
        let short_flag = self.values.contains(&"true") && matches!(value, "" | "0" | "1");
        (!short_flag && !self.values.contains(&value)).then(|| self.values.join(" or "))
    }
}

impl Step {
    fn resolve(&self) -> Result<Options<'_>, PassError> {
        let name = || self.name.clone();
        let pass = PASSES
            .iter()
            .find(|pass| pass.name == self.name)
            .ok_or_else(|| PassError::UnknownPass { pass: name() })?;
        for (option, value) in &self.options {
            let Some(declared) = pass.option(option) else {
                return Err(PassError::UnknownOption { pass: name(), option: option.clone() });
            };
            if let Some(expected) = declared.objection_to(value) {
                let (option, value) = (option.clone(), value.clone());
                return Err(PassError::InvalidOption { pass: name(), option, value, expected });
            }
        }
        Ok(Options { pass, given: &self.options })
    }

    /// The ops that this step runs on. In a nest, `any` stands for every op with regions.
    fn anchors(&self, module: &Module) -> Vec<Op> {
        self.nest.iter().fold(vec![module.root()], |parents, name| {
            let blocks = parents.iter().flat_map(|&parent| module.child_blocks(parent));
            blocks
                .flat_map(|block| module.ops(block))
                .filter(|&op| match name.as_str() {
                    "any" => !module.regions(op).is_empty(),
                    name => module.op_name(op) == name,
                })
                .collect()
        })
    }

    /// Whether this is `infer-types`, whose input need only pass
    /// [`Module::verify_before_inference`].
    pub fn infers_types(&self) -> bool {
        self.name == "infer-types"
    }

    /// Runs the built-in pass of this name on a module that verifies.
    pub fn run(&self, module: &mut Module) -> Result<(), PassError> {
        let options = self.resolve()?;
        let previous = module.set_cause(options.pass.name);
        let outcome = self
            .anchors(module)
            .into_iter()
            .try_for_each(|anchor| (options.pass.run)(module, anchor, &options));
        module.set_cause(previous);
        outcome.map_err(|stop| {
            let pass = self.name.clone();
            match stop {
                Stop::Declined(reason) => PassError::Declined { pass, reason },
                Stop::Rejected(diagnostic) => PassError::Rejected { pass, diagnostic },
                Stop::Diverged => PassError::Diverged { pass },
                Stop::Misuse(reason) => PassError::Misuse { pass, reason },
            }
        })
    }
}

impl Pipeline {
    /// Checks that every pass is built in and that its options are right.
    pub fn validate(&self) -> Result<(), PassError> {
        self.steps.iter().try_for_each(|step| step.resolve().map(drop))
    }

    /// Runs the built-in passes on a module that verifies, up to the first that fails.
    pub fn run(&self, module: &mut Module) -> Result<(), PassError> {
        self.validate()?;
        self.steps.iter().try_for_each(|step| step.run(module))
    }
}
