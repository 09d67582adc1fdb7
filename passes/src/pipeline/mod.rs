//! Pass pipelines as data, in MLIR's textual syntax.

mod parse;

use std::fmt;

use itertools::Itertools;
pub use parse::PipelineSyntaxError;

/// The op that every pipeline starts at.
const ROOT: &str = "builtin.module";

/// Passes to run on a module, in order.
///
/// ```
/// # use irsmith_passes::Pipeline;
/// let pipeline: Pipeline = "func.func(cse), func.func(canonicalize{top-down=false})".parse()?;
/// assert_eq!(pipeline.to_string(), "builtin.module(func.func(cse,canonicalize{top-down=false}))");
/// # Ok::<(), irsmith_passes::PipelineSyntaxError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pipeline {
    /// The passes.
    pub steps: Vec<Step>,
}

/// One pass of a [`Pipeline`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The names of the ops that lead from the root module to those that the pass runs on.
    pub nest: Vec<String>,
    /// The name of the pass.
    pub name: String,
    /// Names and values, without enclosing quotes or braces. A bare flag has an empty value.
    pub options: Vec<(String, String)>,
    /// Flags of an external tool that the pass is run with. They are no part of a pipeline's text.
    pub flags: Vec<String>,
}

impl Pipeline {
    /// A pipeline of these steps.
    pub fn new(steps: impl IntoIterator<Item = Step>) -> Self {
        Self { steps: steps.into_iter().collect() }
    }

    /// The [flags](Step::flags) of all its steps, each once.
    pub fn flags(&self) -> impl Iterator<Item = &String> {
        self.steps.iter().flat_map(|step| &step.flags).unique()
    }

    /// The same passes, to be run with `flags`.
    #[must_use]
    pub fn with_flags(mut self, flags: &[String]) -> Self {
        self.steps.iter_mut().for_each(|step| step.flags = flags.to_vec());
        self
    }
}

impl From<Step> for Pipeline {
    fn from(step: Step) -> Self {
        Self::new([step])
    }
}

impl Step {
    /// A pass on the root module, with its default options.
    pub fn new(name: impl Into<String>) -> Self {
        Self { nest: Vec::new(), name: name.into(), options: Vec::new(), flags: Vec::new() }
    }

    /// Goes one level deeper, to the ops called `op`.
    #[must_use]
    pub fn nested_in(mut self, op: impl Into<String>) -> Self {
        self.nest.push(op.into());
        self
    }

    /// Adds an option.
    #[must_use]
    pub fn with_option(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.options.push((name.into(), value.into()));
        self
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{ROOT}(")?;
        let mut open: &[String] = &[];
        for (position, step) in self.steps.iter().enumerate() {
            let shared = open.iter().zip(&step.nest).take_while(|(a, b)| a == b).count();
            f.write_str(&")".repeat(open.len() - shared))?;
            f.write_str(if position == 0 { "" } else { "," })?;
            step.nest[shared..].iter().try_for_each(|op| write!(f, "{op}("))?;
            write!(f, "{step}")?;
            open = &step.nest;
        }
        f.write_str(&")".repeat(open.len() + 1))
    }
}

/// Prints the pass and its options, without the nest.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if self.options.is_empty() {
            return Ok(());
        }
        let options = self.options.iter().format_with(" ", |(name, value), emit| {
            if value.is_empty() {
                emit(name)
            } else if !value.contains([' ', '\t', '\n']) && !value.starts_with(['{', '"', '\'']) {
                emit(&format_args!("{name}={value}"))
            } else {
                emit(&format_args!("{name}={{{value}}}"))
            }
        });
        write!(f, "{{{options}}}")
    }
}
