//! Dialect conversion: rewriting ops with patterns until a target finds them legal.
//!
//! The driver behaves as MLIR's does, with a stronger promise: a pattern that fails, and a
//! conversion that fails for any reason, leave the IR exactly as it was, use-list order included.

mod commit;
mod error;
mod event;
mod journal;
mod legalize;
mod order;
mod pattern;
mod rewriter;
mod signature;
pub mod stock;
mod tables;
mod target;
mod types;
mod values;

use irsmith_ir::{Ir, Op};

pub use self::error::{ConversionError, Misuse, RewriteError};
#[doc(hidden)]
pub use self::event::{Call, Event, Observer, Rule, SignatureChange};
#[doc(hidden)]
pub use self::journal::UndoStep;
pub use self::pattern::{Operands, Pattern};
pub use self::rewriter::{BlockPoint, Editor, Rewriter};
pub use self::signature::{Argument, Signature};
pub use self::target::{Legality, Target};
pub use self::types::{Builder, Converted, Direction, TypeConverter};

/// What to do about ops that cannot be legalized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Fail on those that are illegal, and report the others.
    #[default]
    Partial,
    /// Fail on any.
    Full,
    /// Report them all, and change nothing.
    Analysis,
}

/// When an op that is not legal is folded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Folding {
    /// Before any pattern is tried.
    #[default]
    First,
    /// After every pattern has failed.
    Last,
    /// Never.
    Never,
}

/// How a conversion runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Config {
    /// What to do about ops that cannot be legalized.
    pub mode: Mode,
    /// When to fold.
    pub folding: Folding,
    /// With rollback, replacements and erasures wait until the conversion succeeds, and a pattern
    /// may fail at any point. Without, they happen at once, and a pattern must fail before it
    /// edits and make only what can be legalized.
    pub rollback: bool,
    /// Whether the type converter's callbacks replace the casts that are left at the end.
    pub materialize: bool,
    /// How many times patterns and folds may be tried. A try that makes much IR counts as several.
    pub budget: usize,
    /// A step that rollback leaves out, to show that the oracles notice.
    #[doc(hidden)]
    pub omitted_undo: Option<UndoStep>,
}

impl Default for Config {
    fn default() -> Self {
        Mode::default().into()
    }
}

impl From<Mode> for Config {
    fn from(mode: Mode) -> Self {
        let folding = Folding::default();
        Self {
            mode,
            folding,
            rollback: true,
            materialize: true,
            budget: 10_000_000,
            omitted_undo: None,
        }
    }
}

/// A target and the patterns that lead to it.
#[derive(Default)]
#[non_exhaustive]
pub struct Conversion<'a> {
    /// Which ops may stay.
    pub target: Target<'a>,
    /// The patterns. Among equals in depth and benefit, the first is tried first.
    pub patterns: Vec<Pattern<'a>>,
}

impl<'a> Conversion<'a> {
    /// A conversion with no patterns, to a target that knows no op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern.
    pub fn add(&mut self, pattern: Pattern<'a>) -> &mut Self {
        self.patterns.push(pattern);
        self
    }

    /// Converts `root` and the ops inside it. Returns those that could not be legalized and are
    /// still there. After an error the IR is as it was.
    pub fn run(
        &self,
        ir: &mut Ir,
        root: Op,
        config: impl Into<Config>,
    ) -> Result<Vec<Op>, ConversionError> {
        legalize::convert(self, Rewriter::new(ir, config.into(), None), root)
    }

    /// Like [`run`](Self::run), but tells `observer` of every step.
    #[doc(hidden)]
    pub fn run_observed(
        &self,
        ir: &mut Ir,
        root: Op,
        config: Config,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Op>, ConversionError> {
        legalize::convert(self, Rewriter::new(ir, config, Some(observer)), root)
    }
}
