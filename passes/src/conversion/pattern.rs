//! Conversion patterns.

use std::ops::Deref;

use irsmith_ir::{Kind, Op, Value};

use super::{RewriteError, Rewriter, TypeConverter};

type Rewrite<'a> = dyn Fn(&mut Rewriter<'_>, Op, &Operands) -> Result<(), RewriteError> + 'a;

/// For each operand of a pattern's root, the values that now stand for it: of the converted types
/// if the pattern has a converter, and otherwise the latest replacements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operands(pub(super) Vec<Vec<Value>>);

impl Deref for Operands {
    type Target = [Vec<Value>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A way to rewrite an op, and what the driver needs to know to choose it.
#[must_use]
#[non_exhaustive]
pub struct Pattern<'a> {
    /// What errors call it.
    pub name: String,
    /// The op that it applies to, or `None` for any.
    pub root: Option<Kind>,
    /// Decides between patterns of equal depth: the higher goes first.
    pub benefit: u16,
    /// The ops that it makes. They give its depth, and tell whether it can succeed at all.
    pub generates: Vec<Kind>,
    /// Whether it may be applied to what it made. It must then see to its own end.
    pub recursive: bool,
    /// Converts its operands, and materializes the values that it replaces.
    pub converter: Option<&'a TypeConverter>,
    pub(super) rewrite: Box<Rewrite<'a>>,
}

impl<'a> Pattern<'a> {
    /// A pattern for one kind of op. To succeed, `rewrite` replaces, erases or modifies that op.
    pub fn new(
        root: impl Into<Kind>,
        rewrite: impl Fn(&mut Rewriter<'_>, Op, &Operands) -> Result<(), RewriteError> + 'a,
    ) -> Self {
        let root = root.into();
        let name = root.name().unwrap_or("unregistered op").to_owned();
        Self { name, root: Some(root), ..Self::any(rewrite) }
    }

    /// A pattern for every op.
    pub fn any(
        rewrite: impl Fn(&mut Rewriter<'_>, Op, &Operands) -> Result<(), RewriteError> + 'a,
    ) -> Self {
        Self {
            name: "any op".to_owned(),
            root: None,
            benefit: 1,
            generates: Vec::new(),
            recursive: false,
            converter: None,
            rewrite: Box::new(rewrite),
        }
    }

    /// Sets the [`converter`](Self::converter).
    pub fn with_converter(self, converter: &'a TypeConverter) -> Self {
        Self { converter: Some(converter), ..self }
    }

    /// Sets the [`benefit`](Self::benefit).
    pub fn with_benefit(self, benefit: u16) -> Self {
        Self { benefit, ..self }
    }

    /// Adds to [`generates`](Self::generates).
    pub fn generating(mut self, kind: impl Into<Kind>) -> Self {
        self.generates.push(kind.into());
        self
    }
}
