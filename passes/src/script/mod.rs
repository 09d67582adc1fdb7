//! Pattern sets: a whole conversion as printable data, with patterns as scripts.

mod compile;
mod run;
mod simplify;
mod step;
mod text;

use irsmith_ir::{Scalar, Type};

pub use self::compile::{GLUE_DIALECT, MARK};
pub use self::step::{Action, BlockPick, Edit, Pick, Regions, Reshape, Results, Values};
pub use self::text::PatternSetError;
use self::text::keywords;
use crate::conversion::{Config, Direction};

/// A target, a type converter, patterns and the driver's settings. It can be applied to any
/// module that verifies, and reads and prints as the text that `docs/pattern-sets.md` describes.
///
/// ```
/// # use irsmith_passes::PatternSet;
/// let set: PatternSet = "pattern-set 1
///     illegal t.a
///     pattern t.a
///       erase root"
///     .parse()?;
/// assert_eq!(set.to_string().parse(), Ok(set));
/// # Ok::<(), irsmith_passes::PatternSetError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PatternSet {
    /// How the driver runs.
    pub config: Config,
    /// Whether MLIR's driver gets a listener, which changes how it moves ops.
    pub listener: bool,
    /// Whether MLIR's type converter is asked about values, and not only about their types.
    pub by_value: bool,
    #[doc(hidden)]
    pub types: Vec<TypeRule>,
    #[doc(hidden)]
    pub materializers: Vec<Materializer>,
    #[doc(hidden)]
    pub rules: Vec<LegalityRule>,
    #[doc(hidden)]
    pub stock: Vec<Stock>,
    #[doc(hidden)]
    pub scripts: Vec<Script>,
}

/// What a scalar type becomes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeRule {
    /// The type.
    pub from: Type,
    /// Its replacements, or `None` if it cannot be converted.
    pub to: Option<Vec<Type>>,
}

/// A callback that builds one op of the [`GLUE_DIALECT`], named after its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Materializer {
    /// When it is called.
    pub direction: Direction,
    /// When it does not decline.
    pub accepts: Accepts,
}

/// The requests that a [`Materializer`] serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Accepts {
    /// All.
    Any,
    /// Those with at least one input.
    Inputs,
    /// Those whose first result has this type.
    Only(Type),
    /// None.
    Never,
}

/// The legality of an op, a dialect, or `*`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LegalityRule {
    /// What it is about.
    pub name: String,
    /// When those ops are legal.
    pub when: When,
    /// Whether the contents of a legal op are legal too.
    pub recursive: bool,
}

keywords! {
    /// When an op is legal. All but the first two are decided op by op.
    When {
        /// Always.
        Legal = "legal",
        /// Never.
        Illegal = "illegal",
        /// When the types of its operands and results are.
        Typed = "typed",
        /// When it has been marked.
        Marked = "marked",
        /// When it has been marked twice.
        MarkedTwice = "marked-twice",
        /// The callback has no opinion.
        Undecided = "undecided",
    }

    /// A group of the driver's own patterns.
    Stock {
        /// [`functions`](crate::conversion::stock::functions)
        Functions = "functions",
        /// [`structural_scf`](crate::conversion::stock::structural_scf)
        Scf = "scf",
        /// [`scf_to_cf`](crate::conversion::stock::scf_to_cf)
        ScfToCf = "scf-to-cf",
    }
}

/// A pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script {
    /// The name of the op that it applies to, or `None` for any.
    pub root: Option<String>,
    /// Its benefit.
    pub benefit: u16,
    /// The ops that it claims to make.
    pub generates: Vec<String>,
    /// Whether it has the set's type converter.
    pub converter: bool,
    /// How often it may be applied to its own products.
    pub recursion: u8,
    /// What it does. It fails if in the end its root is untouched.
    pub actions: Vec<Action>,
}

impl PatternSet {
    /// Whether the patterns can change only how a program is written, and not what it does, given
    /// that each materialization regroups, zero-extends or truncates the bits of its inputs.
    #[doc(hidden)]
    pub fn preserves_meaning(&self) -> bool {
        let width = |ty: Type| match ty.scalar() {
            Some(Scalar::Int(width @ 2..=64)) => Some(width),
            _ => None,
        };
        let is_final = |ty: &Type| self.types.iter().all(|rule| rule.from != *ty);
        let keeps_bits = |rule: &TypeRule| {
            let to = rule.to.as_ref().filter(|to| to.iter().all(is_final))?;
            let total = to.iter().map(|&ty| width(ty)).sum::<Option<u32>>()?;
            (width(rule.from)?..=128).contains(&total).then_some(())
        };
        let is_harmless = |script: &Script| {
            script.actions.contains(&Action::Fail)
                || script.actions.iter().all(Action::preserves_meaning)
        };
        self.types.iter().all(|rule| keeps_bits(rule).is_some())
            && self.rules.iter().all(|rule| !rule.recursive)
            && (self.stock.contains(&Stock::Functions) || !self.stock.contains(&Stock::Scf))
            && self.scripts.iter().all(is_harmless)
    }
}
