//! Drawing attributes that obey a rule, as text.

use irsmith_ir::{Dim, Type, TypeKind};
use itertools::Itertools;

use super::draw::Drawer;
use super::rule::{Builtin, Part, Rule, Wishes};
use super::{EnumDefinition, Sort};
use crate::choices::Choices;
use crate::mutate::{text, types};
use crate::numbers;

/// Where a reference to a symbol goes, until the draft is written.
pub(super) const SYMBOL: &str = "@symbol";
const MAX_LISTED: i64 = 64;

impl<'a> Drawer<'a, '_> {
    /// An attribute for an op whose types are like `like`.
    pub(super) fn attribute(&mut self, rule: &Rule, like: Type) -> Option<String> {
        let wishes = self.wishes(rule);
        for &wish in &wishes.0 {
            return match *wish {
                Rule::Builtin(family) => self.nested(|it| it.builtin(family, &wishes, like)),
                Rule::Defined(ref classes) => {
                    let class = self.u.any_of(classes)?;
                    self.instance(class, &wishes, like)
                }
                Rule::Enum(at) => {
                    let definition = &self.definitions.enums[at];
                    let value = self.cases(definition).iter().fold(0, |bits, it| bits | it.1);
                    Some(format!("{value} : i{}", definition.width))
                }
                Rule::Foreign => None,
                _ => continue,
            };
        }
        self.builtin(Builtin::NumberAttr, &wishes, like)
    }

    /// One case, or some of a set of flags.
    pub(super) fn cases(&mut self, definition: &'a EnumDefinition) -> Vec<&'a (String, i64)> {
        let count = if definition.separator.is_some() && self.u.chance(40) { 2 } else { 1 };
        let all = &definition.cases;
        let mut cases: Vec<_> =
            (0..count).filter_map(|_| all.get(self.u.below(all.len()))).dedup().collect();
        if cases.len() > 1 {
            cases.retain(|case| case.1 != 0);
        }
        cases
    }

    /// An integer that is as a rule small, or else near one that `like` mentions.
    pub(super) fn integer(&mut self, like: Type) -> i64 {
        match self.u.below(10) {
            0..=5 => self.u.one_of(&[0, 1, 2, 1, 0, 3, 4, -1]),
            6 => self.u.between(-9, 70),
            _ => {
                let mut hints = text::integers(&self.cx.type_to_string(like));
                hints.extend(self.cx.rank(like).map(|rank| rank as i64));
                text::near(self.u, 1, &hints)
            }
        }
    }

    /// The type of the numbers that a value of `like` may be made from.
    fn storage(&mut self, like: Type) -> Type {
        let element = self.cx.element_type(like);
        if self.cx.bit_width(element).is_some() {
            return element;
        }
        let mut choices = types::inside(self.cx, element);
        let numbers = text::integers(&self.cx.type_to_string(element));
        let sum = numbers.iter().fold(0, |sum: i64, &it| sum.saturating_add(it));
        let widths = numbers.into_iter().chain([sum]).filter(|it| (1..=128).contains(it));
        if choices.is_empty() || self.u.chance(20) {
            choices.extend(widths.map(|width| Type::int(width as u32)).chain([Type::I64]));
        }
        self.u.one_of(&choices)
    }

    fn number(&mut self, ty: Type, like: Type, wishes: &Wishes) -> Option<u128> {
        let scalar = types::scalar(self.cx, ty)?;
        Some(if ty.is_float() || (wishes.clamp("int", -1) == -1 && self.u.chance(15)) {
            numbers::number(self.u, scalar)
        } else {
            numbers::integer(scalar, wishes.clamp("int", self.integer(like)))
        })
    }

    /// The length of a list: as a rule a rank.
    fn length(&mut self, wishes: &Wishes, like: Type) -> usize {
        let rank = self.cx.rank(like).filter(|_| !self.u.chance(35));
        let length = rank.unwrap_or_else(|| self.u.one_of(&[1, 2, 0, 3, 1])) as i64;
        wishes.clamp("size", length).clamp(0, MAX_LISTED) as usize
    }

    /// Integers as ops take them: all alike, a permutation, a shape, or any.
    pub(super) fn integers(&mut self, length: usize, like: Type) -> Vec<i64> {
        let shape = self.cx.shape(like).unwrap_or_default();
        match self.u.below(7) {
            0 | 1 => vec![1; length],
            2 => vec![0; length],
            3 => (0..length as i64).collect(),
            4 => self.u.permutation(length).into_iter().map(|at| at as i64).collect(),
            5 if shape.len() == length => shape.iter().map(|size| size.unwrap_or(-1)).collect(),
            _ => (0..length).map(|_| self.integer(like)).collect(),
        }
    }

    fn builtin(&mut self, family: Builtin, wishes: &Wishes, like: Type) -> Option<String> {
        let (cx, typed) = (self.cx, wishes.of(Part::Type));
        Some(match family {
            Builtin::UnitAttr => "unit".to_owned(),
            Builtin::BoolAttr => self.u.chance(50).to_string(),
            Builtin::StringAttr => {
                format!("{:?}", self.u.one_of(&["a", "b", "x", "", "0", "+", "&"]))
            }
            Builtin::SymbolAttr => SYMBOL.to_owned(),
            Builtin::DictionaryAttr => "{}".to_owned(),
            Builtin::TypeAttr => {
                let like = if self.u.chance(50) { like } else { cx.element_type(like) };
                cx.type_to_string(self.ty(&typed, like)?)
            }
            Builtin::NumberAttr => {
                let is_typed = |at: &usize| {
                    let class = &self.definitions.classes[*at];
                    class.sort == Sort::Attribute
                        && class.interfaces.iter().any(|it| it == "TypedAttr")
                };
                let typed = (0..self.definitions.classes.len()).filter(is_typed).collect_vec();
                let is_foreign = matches!(cx.type_kind(like), TypeKind::Dialect { .. });
                let family = match self.u.any_of(&typed) {
                    Some(class) if is_foreign && self.u.chance(50) => {
                        return self.instance(class, wishes, like);
                    }
                    _ if cx.shape(like).is_some() => Builtin::ElementsAttr,
                    _ if like.is_float() => Builtin::FloatAttr,
                    _ => Builtin::IntegerAttr,
                };
                self.builtin(family, wishes, like)?
            }
            Builtin::IntegerAttr | Builtin::FloatAttr => {
                let storage = match (self.storage(like), family == Builtin::FloatAttr) {
                    (ty, is_float) if ty.is_float() == is_float => ty,
                    (_, true) => Type::F32,
                    (_, false) => Type::I64,
                };
                let ty = self.ty(&typed, storage)?;
                cx.attr_to_string(cx.number_attr(ty, self.number(ty, like, wishes)?))
            }
            Builtin::ElementsAttr => self.elements(wishes, like)?,
            Builtin::DenseArrayAttr(element) => {
                let length = self.length(wishes, like);
                let scalar = element.scalar()?;
                let items = self.integers(length, like).into_iter().map(|item| match element {
                    Type::I64 => item,
                    _ if element.is_float() => numbers::integer(scalar, item) as i64,
                    Type::I1 => item & 1,
                    _ => item.clamp(-128, 127),
                });
                cx.attr_to_string(cx.dense_array_attr(element, items))
            }
            Builtin::ArrayAttr => {
                let (rule, length) = (wishes.of(Part::Item), self.length(wishes, like));
                let items: Option<Vec<_>> =
                    (0..length).map(|_| self.attribute(&rule, like)).collect();
                format!("[{}]", items?.join(", "))
            }
            Builtin::MapAttr => {
                let dims =
                    (0..self.length(wishes, like)).map(|dim| format!("d{dim}")).collect_vec();
                let mut results = dims.clone();
                if self.u.chance(40) {
                    self.u.shuffle(&mut results);
                    results.truncate(1 + self.u.below(dims.len()));
                }
                format!("affine_map<({}) -> ({})>", dims.join(", "), results.join(", "))
            }
            _ => return None,
        })
    }

    fn elements(&mut self, wishes: &Wishes, like: Type) -> Option<String> {
        let cx = self.cx;
        let shape: Vec<Dim> = match cx.shape(like).filter(|_| !self.u.chance(10)) {
            Some(shape) => shape.iter().map(|size| size.or(Some(2))).collect(),
            None => {
                let mentioned = self.u.any_of(&text::integers(&cx.type_to_string(like)));
                vec![Some(
                    mentioned.filter(|it| (1..9).contains(it)).unwrap_or(self.u.between(1, 4)),
                )]
            }
        };
        let storage = self.storage(like);
        let wanted = match cx.is_vector(like) {
            true => cx.with_element_type(like, storage),
            false => cx.tensor_type(&shape, storage),
        };
        let ty = self.ty(&wishes.of(Part::Type), wanted)?;
        let (element, count) = (cx.element_type(ty), cx.element_count(ty).filter(|&it| it > 0)?);
        let scalar = types::scalar(cx, element)?;
        let bits = if count > MAX_LISTED || self.u.chance(35) {
            vec![self.number(element, like, wishes)?]
        } else {
            let items = self.integers(count as usize, like);
            items.into_iter().map(|item| numbers::integer(scalar, item)).collect()
        };
        Some(cx.attr_to_string(cx.dense_attr(ty, bits)))
    }

    /// An op that gives a constant of `ty`.
    pub(super) fn literal(&mut self, ty: Type) -> Option<String> {
        let name = self.cx.type_to_string(ty);
        if let Some(literal) = self.precedents.literal(self.u, &name) {
            return Some(literal.to_owned());
        }
        let value = self.cx.attr_to_string(types::constant(self.u, self.cx, ty)?);
        Some(format!("arith.constant {value}"))
    }
}
