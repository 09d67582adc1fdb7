//! Converting types, and materializing values of one type from those of another.

use std::fmt;
use std::ops::Deref;

use irsmith_ir::{Context, InsertPoint, Ir, NewOp, Op, Type, Value};

use super::journal::Journal;

/// What a rule of a [`TypeConverter`] says of a type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Converted {
    /// It becomes these types: none, one or several.
    To(Vec<Type>),
    /// It cannot be converted.
    Impossible,
    /// The next rule decides.
    Undecided,
}

/// Which way a value crosses between converted and unconverted code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Back to the original type, for a user that was not converted.
    Source,
    /// To the converted types, for a pattern.
    Target,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Source => "source",
            Self::Target => "target",
        })
    }
}

type TypeRule = dyn Fn(&Context, &TypeConverter, Type) -> Converted;
type Materializer = dyn Fn(&mut Builder<'_, '_>, &[Value], &[Type]) -> Option<Vec<Value>>;

/// Rules and callbacks, each tried in the order of adding. A type that no rule decides stays.
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<TypeRule>>,
    materializers: Vec<(Direction, Box<Materializer>)>,
}

impl TypeConverter {
    /// A converter that leaves every type as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which is given the whole converter for the types nested in its own.
    pub fn rule(
        &mut self,
        rule: impl Fn(&Context, &Self, Type) -> Converted + 'static,
    ) -> &mut Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Adds a rule for one type.
    pub fn map(&mut self, from: Type, to: impl Into<Vec<Type>>) -> &mut Self {
        let to = to.into();
        self.rule(
            move |_, _, ty| {
                if ty == from { Converted::To(to.clone()) } else { Converted::Undecided }
            },
        )
    }

    /// Adds a callback that builds values of the given types from the given inputs, or declines.
    /// What it builds is not checked for legality, and is undone if it declines.
    pub fn materialize(
        &mut self,
        direction: Direction,
        build: impl Fn(&mut Builder<'_, '_>, &[Value], &[Type]) -> Option<Vec<Value>> + 'static,
    ) -> &mut Self {
        self.materializers.push((direction, Box::new(build)));
        self
    }

    /// What `ty` becomes, unless it cannot be converted.
    pub fn convert(&self, context: &Context, ty: Type) -> Option<Vec<Type>> {
        for rule in &self.rules {
            match rule(context, self, ty) {
                Converted::To(types) => return Some(types),
                Converted::Impossible => return None,
                Converted::Undecided => {}
            }
        }
        Some(vec![ty])
    }

    /// What each of `types` becomes.
    pub fn convert_each(&self, context: &Context, types: &[Type]) -> Option<Vec<Vec<Type>>> {
        types.iter().map(|&ty| self.convert(context, ty)).collect()
    }

    /// Whether `ty` stays as it is.
    pub fn is_legal(&self, context: &Context, ty: Type) -> bool {
        self.convert(context, ty).is_some_and(|types| types == [ty])
    }

    /// Whether the types of all `values` stay as they are.
    pub fn are_legal(&self, ir: &Ir, values: &[Value]) -> bool {
        values.iter().all(|&value| self.is_legal(ir, ir.type_of(value)))
    }

    pub(super) fn materializers(&self, wanted: Direction) -> impl Iterator<Item = &Materializer> {
        let callbacks = self.materializers.iter();
        callbacks.filter(move |(direction, _)| *direction == wanted).map(|(_, build)| &**build)
    }
}

/// Where a materialization builds its ops. It dereferences to the IR.
pub struct Builder<'b, 'r> {
    pub(super) journal: &'b mut Journal<'r>,
    pub(super) cast: Op,
}

impl Builder<'_, '_> {
    /// Builds an op after those built so far, and returns its results.
    pub fn build(&mut self, new: NewOp) -> Vec<Value> {
        let new = new.location(self.location(self.cast).clone());
        let op = self.journal.build(InsertPoint::Before(self.cast), new);
        self.results(op).to_vec()
    }
}

impl Deref for Builder<'_, '_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.journal
    }
}
