//! Constraints on types and attributes, as far as they are understood.

use std::sync::Arc;

use irsmith_ir::{Context, Signedness, Type, TypeKind};

use super::Definitions;

#[derive(Debug)]
pub(super) enum Rule {
    All(Vec<Arc<Rule>>),
    Any(Vec<Arc<Rule>>),
    Not(Arc<Rule>),
    Of(Part, Arc<Rule>),
    Builtin(Builtin),
    /// One of these of [`Definitions::classes`].
    Defined(Vec<usize>),
    /// An integer attribute that holds a case of this one of [`Definitions::enums`].
    Enum(usize),
    /// A class that is defined in C++ alone, so that only a test can show its syntax.
    Foreign,
    Integer(Option<u32>, Option<Signedness>),
    Exactly(Type),
    /// What the getter with this name, in lower case and without `get`, gives is in this range.
    Measure(String, i64, i64),
    /// Some other C++.
    Unknown,
}

/// What of a type or attribute an inner rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Element,
    /// The type that an attribute has or holds.
    Type,
    /// Each item of an array.
    Item,
}

/// A family of builtin types or attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Builtin {
    Float,
    Complex,
    Tuple,
    Function,
    None,
    Tensor,
    MemRef,
    Vector,
    Ranked,
    Static,
    Scalable,
    UnitAttr,
    BoolAttr,
    NumberAttr,
    IntegerAttr,
    FloatAttr,
    StringAttr,
    SymbolAttr,
    TypeAttr,
    ArrayAttr,
    DictionaryAttr,
    DenseArrayAttr(Type),
    ElementsAttr,
    MapAttr,
}

impl Rule {
    pub const ANYTHING: Self = Self::All(Vec::new());

    /// Whether `ty` obeys the rule, or `None` if only the tool can tell.
    pub fn admits(&self, definitions: &Definitions, cx: &Context, ty: Type) -> Option<bool> {
        let kind = cx.type_kind(ty);
        let decide = |rules: &[Arc<Self>], decisive: bool| {
            let mut verdict = Some(!decisive);
            for rule in rules {
                match rule.admits(definitions, cx, ty) {
                    Some(it) if it == decisive => return Some(decisive),
                    Some(_) => {}
                    None => verdict = None,
                }
            }
            verdict
        };
        let class = || {
            let TypeKind::Dialect { name, .. } = *kind else { return None };
            let (dialect, mnemonic) = cx.text(name).split_once('.')?;
            definitions.classes.iter().position(|it| {
                it.sort == super::Sort::Type && it.dialect == dialect && it.mnemonic == mnemonic
            })
        };
        let is_foreign = matches!(kind, TypeKind::Dialect { .. });
        match self {
            Self::All(rules) => decide(rules, false),
            Self::Any(rules) => decide(rules, true),
            Self::Not(rule) => rule.admits(definitions, cx, ty).map(|it| !it),
            Self::Of(Part::Element, rule) => match *kind {
                TypeKind::Complex(element) => rule.admits(definitions, cx, element),
                _ => rule.admits(definitions, cx, cx.element_type(ty)),
            },
            Self::Builtin(family) => Some(family.has(cx, ty)),
            Self::Defined(classes) => Some(match class() {
                Some(class) => classes.contains(&class),
                // Some dialects' types have kinds of their own in our IR.
                None => classes.iter().map(|&it| &definitions.classes[it]).any(|it| {
                    cx.type_to_string(ty).starts_with(&format!("!{}.{}", it.dialect, it.mnemonic))
                }),
            }),
            Self::Foreign => (!is_foreign || class().is_some()).then_some(false),
            Self::Integer(wanted, sign) => Some(matches!(*kind,
                TypeKind::Integer { width, signedness }
                    if wanted.is_none_or(|it| it == width) && sign.is_none_or(|it| it == signedness))),
            Self::Exactly(wanted) => Some(*wanted == ty),
            Self::Measure(name, least, most) => {
                let measure = match name.as_str() {
                    "rank" => cx.rank(ty).map(|rank| rank as i64),
                    "numelements" => cx.element_count(ty),
                    "width" | "intorfloatbitwidth" => cx.bit_width(ty).map(i64::from),
                    _ => None,
                };
                Some((*least..=*most).contains(&measure?))
            }
            Self::Of(..) | Self::Enum(_) | Self::Unknown => None,
        }
    }
}

impl Builtin {
    fn has(self, cx: &Context, ty: Type) -> bool {
        match (self, cx.type_kind(ty)) {
            (Self::Float, TypeKind::Float(_))
            | (Self::Complex, TypeKind::Complex(_))
            | (Self::Tuple, TypeKind::Tuple(_))
            | (Self::Function, TypeKind::Function { .. })
            | (Self::None, TypeKind::None)
            | (Self::Tensor, TypeKind::Tensor { .. })
            | (Self::MemRef, TypeKind::MemRef { .. })
            | (Self::Vector, TypeKind::Vector { .. }) => true,
            (Self::Ranked, _) => cx.shape(ty).is_some(),
            (Self::Static, _) => cx.has_static_shape(ty),
            (Self::Scalable, _) => !cx.scalable_dims(ty).is_empty(),
            _ => false,
        }
    }
}

/// One way to obey a rule: a branch was chosen wherever it has several.
pub(super) struct Wishes<'a>(pub Vec<&'a Rule>);

impl<'a> Wishes<'a> {
    pub fn new(rule: &'a Rule, choose: &mut impl FnMut(usize) -> usize) -> Self {
        let (mut wishes, mut pending) = (Vec::new(), vec![rule]);
        while let Some(rule) = pending.pop() {
            match rule {
                Rule::All(rules) => pending.extend(rules.iter().rev().map(Arc::as_ref)),
                Rule::Any(rules) => pending.extend(rules.get(choose(rules.len())).map(Arc::as_ref)),
                _ => wishes.push(rule),
            }
        }
        Self(wishes)
    }

    pub fn has(&self, family: Builtin) -> bool {
        self.0.iter().any(|rule| matches!(rule, Rule::Builtin(it) if *it == family))
    }

    pub fn forbids(&self, family: Builtin) -> bool {
        let is_it = |rule: &Rule| matches!(rule, Rule::Builtin(it) if *it == family);
        self.0.iter().any(|rule| matches!(rule, Rule::Not(inner) if is_it(inner)))
    }

    /// All that is asked of `part`.
    pub fn of(&self, part: Part) -> Rule {
        let inner = self.0.iter().filter_map(|rule| match rule {
            Rule::Of(it, inner) if *it == part => Some(inner.clone()),
            _ => None,
        });
        Rule::All(inner.collect())
    }

    /// `value`, moved into the range that is asked of the measure `name`.
    pub fn clamp(&self, name: &str, value: i64) -> i64 {
        self.0.iter().fold(value, |value, rule| match rule {
            Rule::Measure(it, least, most) if it == name => value.max(*least).min(*most),
            _ => value,
        })
    }
}
