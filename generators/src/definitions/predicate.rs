//! Reading the C++ of a constraint. The few idioms of MLIR's own constraints cover most uses.

use std::sync::{Arc, LazyLock};

use irsmith_ir::{FloatKind, Signedness, Type};
use regex::Regex;

use super::rule::{Builtin, Part, Rule};
use super::{Definitions, is_same_class};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a literal")
}

fn all<const N: usize>(rules: [Rule; N]) -> Rule {
    Rule::All(rules.map(Arc::new).into())
}

fn any(rules: impl IntoIterator<Item = Rule>) -> Rule {
    Rule::Any(rules.into_iter().map(Arc::new).collect())
}

/// The pieces of `text` between those of its `separator`s that are outside all brackets.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in text.char_indices() {
        depth += i32::from("({".contains(letter)) - i32::from(")}".contains(letter));
        if depth == 0 && at >= start && text[at..].starts_with(separator) {
            pieces.push(&text[start..at]);
            start = at + separator.len();
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// `rule`, about the part of `$_self` that the expression `text` takes.
pub(super) fn about(text: &str, mut rule: Arc<Rule>) -> Arc<Rule> {
    if text.contains("getElementType") {
        rule = Arc::new(Rule::Of(Part::Element, rule));
    }
    if text.contains(".getType()") || text.contains("TypeAttr>($_self).getValue()") {
        rule = Arc::new(Rule::Of(Part::Type, rule));
    }
    rule
}

impl Definitions {
    /// The rule for a C++ condition that has no spaces.
    pub(super) fn condition(&self, text: &str) -> Arc<Rule> {
        for (separator, join) in [("||", Rule::Any as fn(_) -> _), ("&&", Rule::All)] {
            let pieces = split(text, separator);
            if pieces.len() > 1 {
                return Arc::new(join(pieces.iter().map(|it| self.condition(it)).collect()));
            }
        }
        if let Some(negated) = text.strip_prefix('!') {
            return Arc::new(match negated.ends_with("isNegative()") {
                true => Rule::Measure("int".to_owned(), 0, i64::MAX),
                false => Rule::Not(self.condition(negated)),
            });
        }
        match text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            Some(inner) if split(text, ")").len() == 2 => self.condition(inner),
            _ => about(text, Arc::new(self.atom(text).unwrap_or(Rule::Unknown))),
        }
    }

    fn atom(&self, text: &str) -> Option<Rule> {
        static ISA: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^[\w:]*isa<([\w:,]+)>\(|\.isa<([\w:,]+)>\(\)$"));
        static INTEGER: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\.is(Signless|Signed|Unsigned|)Int(\w*)\((\d*)\)$"));
        static MEASURE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\.(?:get)?(\w+)\(\)(==|>=|<=|>|<)(-?\d+)$"));
        if let Some(found) = ISA.captures(text) {
            let classes = found.get(1).or(found.get(2))?.as_str().split(',');
            return Some(any(classes.map(|class| self.class(class))));
        }
        if let Some(found) = INTEGER.captures(text) {
            let sign = match &found[1] {
                "Signless" => Some(Signedness::Signless),
                "Signed" => Some(Signedness::Signed),
                "Unsigned" => Some(Signedness::Unsigned),
                _ => None,
            };
            let index = found[2].contains("Index").then_some(Rule::Exactly(Type::INDEX));
            let float = found[2].contains("Float").then_some(Rule::Builtin(Builtin::Float));
            let integer = Rule::Integer(found[3].parse().ok(), sign);
            return Some(any([integer].into_iter().chain(index).chain(float)));
        }
        if let Some(found) = MEASURE.captures(text) {
            let bound: i64 = found[3].parse().ok()?;
            let (least, most) = match &found[2] {
                "==" => (bound, bound),
                ">=" => (bound, i64::MAX),
                ">" => (bound.saturating_add(1), i64::MAX),
                "<=" => (i64::MIN, bound),
                _ => (i64::MIN, bound.saturating_sub(1)),
            };
            return Some(Rule::Measure(found[1].to_lowercase(), least, most));
        }
        let method = text.rsplit('.').next()?.trim_end_matches("()");
        Some(match method {
            "true" => Rule::ANYTHING,
            "isIndex" => Rule::Exactly(Type::INDEX),
            "hasRank" => Rule::Builtin(Builtin::Ranked),
            "hasStaticShape" => Rule::Builtin(Builtin::Static),
            "isScalable" => Rule::Builtin(Builtin::Scalable),
            "isStrictlyPositive" => Rule::Measure("int".to_owned(), 1, i64::MAX),
            _ if method.ends_with("ValueSemantics>") => {
                any([Builtin::Tensor, Builtin::Vector].map(Rule::Builtin))
            }
            _ => float_named(method.strip_prefix("is")?)?,
        })
    }

    /// The rule for being of a C++ class.
    pub(super) fn class(&self, class: &str) -> Rule {
        let plain = class.trim_start_matches("::").trim_start_matches("mlir::");
        if let Some(rule) = builtin_class(plain) {
            return rule;
        }
        let name = class.rsplit("::").next().unwrap_or_default();
        let defined: Vec<_> = (0..self.classes.len())
            .filter(|&at| {
                let it = &self.classes[at];
                is_same_class(&it.class, class) || it.interfaces.iter().any(|it| it == name)
            })
            .collect();
        if !defined.is_empty() {
            return Rule::Defined(defined);
        }
        let bare = class.strip_suffix("Attr").unwrap_or(class);
        match self.enums.iter().position(|it| is_same_class(&it.class, bare)) {
            Some(at) => Rule::Enum(at),
            // C++ may attach an interface to any type.
            None if name.ends_with("Interface") => Rule::Unknown,
            None => Rule::Foreign,
        }
    }
}

/// `F32`, `BF16`, `Float8E5M2` and the like.
fn float_named(name: &str) -> Option<Rule> {
    let keyword = name.replace("Float", "F");
    let kind = FloatKind::ALL.iter().find(|it| it.keyword().eq_ignore_ascii_case(&keyword))?;
    Some(Rule::Exactly(Type::float(*kind)))
}

fn builtin_class(name: &str) -> Option<Rule> {
    use Builtin as B;
    let is = Rule::Builtin;
    let unranked = || Rule::Not(Arc::new(is(B::Ranked)));
    let elements_of = |rule| {
        let element = Arc::new(Rule::Of(Part::Element, Arc::new(rule)));
        all([is(B::ElementsAttr), Rule::Of(Part::Type, element)])
    };
    Some(match name {
        "Type" | "Attribute" => Rule::ANYTHING,
        "IntegerType" => Rule::Integer(None, None),
        "IndexType" => Rule::Exactly(Type::INDEX),
        "FloatType" => is(B::Float),
        "ComplexType" => is(B::Complex),
        "TupleType" => is(B::Tuple),
        "FunctionType" => is(B::Function),
        "NoneType" => is(B::None),
        "VectorType" => is(B::Vector),
        "TensorType" => is(B::Tensor),
        "RankedTensorType" => all([is(B::Tensor), is(B::Ranked)]),
        "UnrankedTensorType" => all([is(B::Tensor), unranked()]),
        "BaseMemRefType" => is(B::MemRef),
        "MemRefType" => all([is(B::MemRef), is(B::Ranked)]),
        "UnrankedMemRefType" => all([is(B::MemRef), unranked()]),
        "ShapedType" => any([B::Tensor, B::Vector, B::MemRef].map(is)),
        "UnitAttr" => is(B::UnitAttr),
        "BoolAttr" => is(B::BoolAttr),
        "TypedAttr" => is(B::NumberAttr),
        "IntegerAttr" => is(B::IntegerAttr),
        "FloatAttr" => is(B::FloatAttr),
        "StringAttr" => is(B::StringAttr),
        "SymbolRefAttr" | "FlatSymbolRefAttr" => is(B::SymbolAttr),
        "TypeAttr" => is(B::TypeAttr),
        "ArrayAttr" => is(B::ArrayAttr),
        "DictionaryAttr" => is(B::DictionaryAttr),
        "AffineMapAttr" | "AffineMap" => is(B::MapAttr),
        "ElementsAttr" | "DenseElementsAttr" | "DenseIntOrFPElementsAttr" => is(B::ElementsAttr),
        "DenseIntElementsAttr" => {
            elements_of(any([Rule::Integer(None, None), Rule::Exactly(Type::INDEX)]))
        }
        "DenseFPElementsAttr" => elements_of(is(B::Float)),
        "DenseBoolArrayAttr" => is(B::DenseArrayAttr(Type::I1)),
        "DenseI8ArrayAttr" => is(B::DenseArrayAttr(Type::I8)),
        "DenseI16ArrayAttr" => is(B::DenseArrayAttr(Type::I16)),
        "DenseI32ArrayAttr" => is(B::DenseArrayAttr(Type::I32)),
        "DenseI64ArrayAttr" | "DenseArrayAttr" => is(B::DenseArrayAttr(Type::I64)),
        "DenseF32ArrayAttr" => is(B::DenseArrayAttr(Type::F32)),
        "DenseF64ArrayAttr" => is(B::DenseArrayAttr(Type::F64)),
        _ => float_named(name.strip_suffix("Type")?)?,
    })
}
