//! The declaration of one op.

use super::{AttrRule, Traits, TypeRule};
use crate::{Context, Kind, Type};

/// How many values a [`Part`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
}

/// How the type of a part follows from the type of another, given by name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    Same(&'static str),
    Element(&'static str),
    /// The same shape, of `i1`.
    Bool(&'static str),
    /// The `T` of an `!async.value<T>` or of its like.
    Payload(&'static str),
}

impl Relation {
    pub const fn source(self) -> &'static str {
        let (Self::Same(name) | Self::Element(name) | Self::Bool(name) | Self::Payload(name)) =
            self;
        name
    }

    pub fn apply(self, context: &Context, source: Type) -> Option<Type> {
        match self {
            Self::Same(_) => Some(source),
            Self::Element(_) => Some(context.element_type(source)),
            Self::Bool(_) if source.scalar().is_some() => Some(Type::I1),
            Self::Bool(_) if context.is_placeholder(source) => Some(source),
            Self::Bool(_) => Some(context.with_element_type(source, Type::I1)),
            Self::Payload(_) => context.payload_type(source),
        }
    }
}

/// A declared operand or result.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Its name in the row.
    pub name: &'static str,
    /// How many values it stands for.
    pub arity: Arity,
    pub(crate) rule: TypeRule,
    pub(crate) relation: Option<Relation>,
}

impl Part {
    /// Whether a value of this type may stand here, as far as the part alone can tell. Given a
    /// scalar type, this says which element types an elementwise op takes.
    pub fn accepts(&self, context: &Context, ty: Type) -> bool {
        self.rule.accepts(context, ty)
    }

    /// The name of the part that this one must have the same type as.
    pub fn same_type_as(&self) -> Option<&'static str> {
        match self.relation {
            Some(Relation::Same(name)) => Some(name),
            _ => None,
        }
    }
}

/// A declared attribute.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherent {
    pub name: &'static str,
    pub rule: AttrRule,
    pub presence: Presence,
}

impl Inherent {
    /// Whether `attr` says no more than leaving it out would.
    pub fn is_default(&self, context: &Context, attr: crate::Attr) -> bool {
        self.presence == Presence::Defaulted && self.rule.is_default(context, attr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    Optional,
    /// Absent means the default of its rule.
    Defaulted,
}

/// How many blocks a declared region has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Regions {
    AnyBlocks,
    OneBlock,
    AtMostOneBlock,
    /// Any number of regions, of one block each. Only the last may be declared so.
    OneBlockEach,
}

/// How an op's custom form is read and written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Syntax {
    /// It has none.
    Generic,
    /// In the language of [`crate::syntax::format`].
    Format(&'static str),
    Hooks(&'static crate::syntax::Hooks),
}

/// All that the parser, printer, verifier and generator know of an op.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The groups of operands, in order.
    pub operands: &'static [Part],
    /// The groups of results, in order.
    pub results: &'static [Part],
    /// What holds for every such op.
    pub traits: Traits,
    /// Whether `operandSegmentSizes` divides the operands into their groups.
    pub has_segments: bool,
    /// Whether the generic form has its attributes between `<{` and `}>`.
    pub(crate) has_properties: bool,
    /// For each part that has a relation, the position of its source.
    sources: [u8; Self::MAX_PARTS],
    pub(crate) attributes: &'static [Inherent],
    pub(crate) regions: &'static [Regions],
    /// `None` for any number.
    pub(crate) successors: Option<usize>,
    /// The ops that it may be directly inside; any if empty.
    pub(crate) parents: &'static [Kind],
    /// What its blocks end in. The custom form may leave it out.
    pub(crate) terminator: Option<Kind>,
    pub(crate) syntax: Syntax,
    /// Checks the op and its own blocks, once it is known to match the rest of the row.
    pub(crate) verify: Option<crate::verify::LocalHook>,
    /// Checks the op against its surroundings: symbols and affine scopes.
    pub(crate) verify_in_place: Option<crate::verify::PlacedHook>,
}

macro_rules! setters {
    ($($name:ident($($argument:ident: $ty:ty)?) => $field:ident = $value:expr;)*) => {$(
        pub(super) const fn $name(mut self $(, $argument: $ty)?) -> Self {
            self.$field = $value;
            self
        }
    )*};
}

impl Row {
    /// The attributes that are optional or have a few cases, each with its values other than the
    /// default. Those are left out where there are too many to list.
    #[doc(hidden)]
    pub fn attribute_choices(
        &self,
        context: &Context,
    ) -> impl Iterator<Item = (&'static str, Vec<crate::Attr>)> {
        self.attributes.iter().filter_map(|attribute| {
            let mut values = attribute.rule.cases(context);
            values.retain(|&value| !attribute.is_default(context, value));
            let is_choice = attribute.presence != Presence::Required || values.len() > 1;
            is_choice.then_some((attribute.name, values))
        })
    }

    /// No row has more operands and results together.
    pub(crate) const MAX_PARTS: usize = 8;

    pub(crate) const fn new(
        operands: &'static [Part],
        results: &'static [Part],
        attributes: &'static [Inherent],
    ) -> Self {
        assert!(operands.len() + results.len() <= Self::MAX_PARTS, "raise `Row::MAX_PARTS`");
        let mut row = Self {
            operands,
            results,
            sources: [0; Self::MAX_PARTS],
            attributes,
            traits: Traits::empty(),
            has_segments: false,
            has_properties: true,
            regions: &[],
            successors: Some(0),
            parents: &[],
            terminator: None,
            syntax: Syntax::Generic,
            verify: None,
            verify_in_place: None,
        };
        let mut position = 0;
        while position < operands.len() + results.len() {
            row.sources[position] = match row.part(position).relation {
                Some(it) => row.part_named(it.source()).expect("a relation names a part") as u8,
                None => 0,
            };
            position += 1;
        }
        row
    }

    setters! {
        traits(traits: Traits) => traits = traits;
        segments() => has_segments = true;
        without_properties() => has_properties = false;
        regions(regions: &'static [Regions]) => regions = regions;
        successors(count: usize) => successors = Some(count);
        any_successors() => successors = None;
        inside(parents: &'static [Kind]) => parents = parents;
        format(format: &'static str) => syntax = Syntax::Format(format);
        custom(hooks: &'static crate::syntax::Hooks) => syntax = Syntax::Hooks(hooks);
        verify(hook: crate::verify::LocalHook) => verify = Some(hook);
        verify_in_place(hook: crate::verify::PlacedHook) => verify_in_place = Some(hook);
    }

    /// Adds to the traits.
    pub(super) const fn and(self, traits: Traits) -> Self {
        self.traits(self.traits.union(traits))
    }

    pub(super) const fn ends_in(mut self, terminator: Kind) -> Self {
        self.terminator = Some(terminator);
        self.and(Traits::SINGLE_BLOCK)
    }

    /// Whether `name` is one of the op's own attributes, which MLIR stores as properties.
    pub fn is_inherent(&self, name: &str) -> bool {
        self.inherent(name).is_some() || (self.has_segments && name == crate::SEGMENT_SIZES)
    }

    pub(crate) fn inherent(&self, name: &str) -> Option<&'static Inherent> {
        self.attributes.iter().find(|inherent| inherent.name == name)
    }

    /// The operands and then the results.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &'static Part> + use<> {
        self.operands.iter().chain(self.results)
    }

    #[inline]
    pub(crate) const fn part(&self, position: usize) -> &'static Part {
        match position.checked_sub(self.operands.len()) {
            None => &self.operands[position],
            Some(result) => &self.results[result],
        }
    }

    /// How the type of a part follows from that of another, and the position of that one.
    #[inline]
    pub(crate) fn relation(&self, position: usize) -> Option<(Relation, usize)> {
        Some((self.part(position).relation?, self.sources[position].into()))
    }

    /// The position of a part among [`parts`](Self::parts).
    pub(crate) const fn part_named(&self, name: &str) -> Option<usize> {
        let mut position = 0;
        while position < self.operands.len() + self.results.len() {
            if is_same(self.part(position).name, name) {
                return Some(position);
            }
            position += 1;
        }
        None
    }
}

/// `==`, which is not `const` on strings.
const fn is_same(a: &str, b: &str) -> bool {
    let (a, b, mut at) = (a.as_bytes(), b.as_bytes(), 0);
    while a.len() == b.len() && at < a.len() && a[at] == b[at] {
        at += 1;
    }
    at == a.len() && at == b.len()
}

/// `(operands) -> (results) {attributes}`
///
/// A part is `name: TypeRule`, then `[?]` or `[*]` unless there is exactly one, then
/// `= Relation(other)` if its type follows from another's. An attribute is `name: AttrRule`, then
/// `[?]` if it is optional or `[=]` if it has a default.
macro_rules! row {
    (($($operands:tt)*) -> ($($results:tt)*)
        $({$($name:ident: $rule:ident $(($($argument:expr),*))? $([$presence:tt])?),* $(,)?})?
    ) => {
        Row::new(row!(@parts $($operands)*), row!(@parts $($results)*), &[$($(
            $crate::dialects::Inherent {
                name: stringify!($name),
                rule: $crate::dialects::AttrRule::$rule $(($($argument),*))?,
                presence: row!(@presence $($presence)?),
            }
        ),*)?])
    };
    (@parts $($name:ident: $rule:ident $([$arity:tt])? $(= $relation:ident($of:ident))?),*) => {
        &[$($crate::Part {
            name: stringify!($name),
            arity: row!(@arity $($arity)?),
            rule: $crate::dialects::TypeRule::$rule,
            relation: row!(@relation $($relation $of)?),
        }),*]
    };
    (@arity) => { $crate::Arity::One };
    (@arity ?) => { $crate::Arity::Optional };
    (@arity *) => { $crate::Arity::Variadic };
    (@presence) => { $crate::dialects::Presence::Required };
    (@presence ?) => { $crate::dialects::Presence::Optional };
    (@presence =) => { $crate::dialects::Presence::Defaulted };
    (@relation) => { None };
    (@relation $relation:ident $of:ident) => {
        Some($crate::dialects::Relation::$relation(stringify!($of)))
    };
}
pub(super) use row;
