//! Drawing types that obey a rule, and are as like a given type as the rule allows.
//!
//! Likeness stands in for the relations that only C++ states: most ops want operands and results
//! of one shape or of one element type.

use arbitrary::Unstructured;
use irsmith_ir::{Context, Dim, Signedness, Type, TypeKind};

use super::rule::{Builtin, Part, Rule, Wishes};
use super::{Definitions, Sort};
use crate::choices::Choices;
use crate::mutate::types;
use crate::{Restrictions, Study};

const CANDIDATES: usize = 8;
/// How deep types and attributes may be inside one another.
const MAX_DEPTH: usize = 4;

pub(crate) struct Drawer<'a, 'data> {
    pub u: &'a mut Unstructured<'data>,
    pub cx: &'a Context,
    pub definitions: &'a Definitions,
    /// What the tool has accepted so far, or the user's tests have.
    pub precedents: &'a Study,
    pub restrictions: &'a Restrictions,
    depth: usize,
}

impl<'a, 'data> Drawer<'a, 'data> {
    pub fn new(u: &'a mut Unstructured<'data>, cx: &'a Context, study: &'a Study) -> Self {
        let (definitions, restrictions) = (study.definitions(), study.restrictions());
        Self { u, cx, definitions, precedents: study, restrictions, depth: 0 }
    }

    /// Runs `draw` one level further in, unless that is too deep.
    pub(super) fn nested<T>(&mut self, draw: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let drawn = (self.depth <= MAX_DEPTH).then(|| draw(self)).flatten();
        self.depth -= 1;
        drawn
    }

    fn scalar(&mut self) -> Type {
        use Type as T;
        self.u.one_of(&[T::I32, T::F32, T::I32, T::F32, T::I64, T::I8, T::I16, T::INDEX, T::I1])
    }

    /// A type with nothing to go by.
    pub fn fresh_type(&mut self) -> Type {
        let (scalar, shape) = (self.scalar(), types::shape(self.u, None));
        let shape = if self.u.chance(15) { vec![None; shape.len()] } else { shape };
        match self.u.below(12) {
            0..=5 => Some(scalar),
            6..=9 => Some(self.cx.tensor_type(&shape, scalar)),
            10 => self.precedent(),
            _ => {
                let classes = &self.definitions.classes;
                let own = (0..classes.len()).filter(|&at| {
                    classes[at].sort == Sort::Type
                        && self.definitions.ops.iter().any(|op| op.dialect() == classes[at].dialect)
                });
                self.defined_type(&own.collect::<Vec<_>>(), &Wishes(Vec::new()), scalar)
            }
        }
        .unwrap_or(scalar)
    }

    fn precedent(&mut self) -> Option<Type> {
        self.cx.parse_type(self.precedents.any_type(self.u)?).ok()
    }

    fn may_be(&self, rule: &Rule, ty: Type) -> bool {
        rule.admits(self.definitions, self.cx, ty) != Some(false)
    }

    pub(super) fn wishes<'r>(&mut self, rule: &'r Rule) -> Wishes<'r> {
        Wishes::new(rule, &mut |count| self.u.below(count))
    }

    pub(super) fn ty(&mut self, rule: &Rule, like: Type) -> Option<Type> {
        if self.may_be(rule, like) {
            return Some(like);
        }
        let (cx, mut candidates) = (self.cx, Vec::new());
        for _ in 0..CANDIDATES * 4 {
            let wishes = self.wishes(rule);
            let made = self.nested(|this| this.construct(&wishes, like));
            candidates.extend(made.filter(|&ty| self.may_be(rule, ty)));
            if candidates.len() == CANDIDATES || (self.depth > 0 && !candidates.is_empty()) {
                break;
            }
        }
        let likeness = |&ty: &Type| {
            let is_same_container = cx.with_element_type(like, cx.element_type(ty)) == ty;
            let is_same_element = cx.element_type(ty) == cx.element_type(like);
            (is_same_container, is_same_element, cx.shape(ty).is_some())
        };
        if self.u.chance(20) {
            candidates.pop()
        } else {
            candidates.into_iter().max_by_key(likeness)
        }
    }

    fn construct(&mut self, wishes: &Wishes, like: Type) -> Option<Type> {
        let (cx, element) = (self.cx, self.cx.element_type(like));
        let containers = [Builtin::Tensor, Builtin::MemRef, Builtin::Vector];
        if let Some(container) = containers.into_iter().find(|&it| wishes.has(it)) {
            return self.shaped(container, wishes, like);
        }
        for &wish in &wishes.0 {
            return match *wish {
                Rule::Exactly(ty) => Some(ty),
                Rule::Integer(width, sign) => {
                    let usual = self.u.one_of(&[32, 8, 64, 16]);
                    let own = cx.bit_width(element).filter(|_| !self.u.chance(30));
                    let width =
                        width.unwrap_or(wishes.clamp("width", own.unwrap_or(usual).into()) as u32);
                    let signedness = sign.unwrap_or(Signedness::Signless);
                    Some(cx.ty(TypeKind::Integer { width, signedness }))
                }
                Rule::Builtin(Builtin::Float) if element.is_float() => Some(element),
                Rule::Builtin(Builtin::Float) => {
                    Some(self.u.one_of(&[Type::F32, Type::F32, Type::F64, Type::F16]))
                }
                Rule::Builtin(Builtin::Complex) => {
                    let float = if element.is_float() { element } else { Type::F32 };
                    Some(cx.ty(TypeKind::Complex(self.ty(&wishes.of(Part::Element), float)?)))
                }
                Rule::Builtin(Builtin::Tuple) => Some(cx.ty(TypeKind::Tuple([like, like].into()))),
                Rule::Builtin(Builtin::Function) => Some(cx.function_type(&[like], &[like])),
                Rule::Builtin(Builtin::None) => Some(cx.ty(TypeKind::None)),
                Rule::Defined(_) | Rule::Foreign if self.may_be(wish, element) => Some(element),
                Rule::Defined(ref classes) if self.u.chance(50) => {
                    self.defined_type(classes, wishes, like)
                }
                Rule::Defined(_) | Rule::Foreign => self
                    .precedent()
                    .map(|ty| cx.element_type(ty))
                    .filter(|&ty| self.may_be(wish, ty)),
                _ => continue,
            };
        }
        let fresh = self.fresh_type();
        Some(cx.with_element_type(like, self.ty(&wishes.of(Part::Element), fresh)?))
    }

    fn defined_type(&mut self, classes: &[usize], wishes: &Wishes, like: Type) -> Option<Type> {
        let class = self.u.any_of(classes)?;
        self.cx.parse_type(&self.instance(class, wishes, like)?).ok()
    }

    fn shaped(&mut self, container: Builtin, wishes: &Wishes, like: Type) -> Option<Type> {
        let cx = self.cx;
        let element = self.ty(&wishes.of(Part::Element), cx.element_type(like))?;
        let mut shape = cx.shape(like).map_or_else(|| types::shape(self.u, None), <[Dim]>::to_vec);
        let rank = wishes.clamp("rank", shape.len() as i64).clamp(0, 8) as usize;
        if rank != shape.len() {
            let filler = self.u.one_of(&[Some(1), Some(1), None, Some(2)]);
            shape = if self.u.chance(50) { Vec::new() } else { shape };
            shape.resize(rank, filler);
        }
        if container == Builtin::Vector || wishes.has(Builtin::Static) {
            shape.iter_mut().for_each(|size| *size = size.or(Some(2)));
        }
        let count = shape.iter().flatten().fold(1, |count, &size| size.saturating_mul(count));
        if wishes.clamp("numelements", count) != count {
            shape = vec![Some(wishes.clamp("numelements", count))];
        }
        let ranked = (!wishes.forbids(Builtin::Ranked)).then(|| shape.clone().into());
        Some(cx.ty(match container {
            Builtin::Tensor => TypeKind::Tensor { shape: ranked, element, encoding: None },
            Builtin::MemRef => {
                TypeKind::MemRef { shape: ranked, element, layout: None, space: None }
            }
            _ => {
                let last = shape.len().checked_sub(1).filter(|_| wishes.has(Builtin::Scalable));
                let scalable = last.map(|dim| dim as u32).into_iter().collect();
                TypeKind::Vector { shape: shape.into(), scalable, element }
            }
        }))
    }
}
