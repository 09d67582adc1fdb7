//! Types that are yet to be inferred, and what the op table says that they must be.

use crate::dialects::Relation;
use crate::verify::View;
use crate::{Context, Ir, Op, Type, TypeKind, Value};

const PLACEHOLDER: &str = "irsmith.unknown";

/// What an op's row says of the type of one of its operands or results.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Derivation {
    /// It can be only this.
    Is(Type),
    SameAs(Value),
    ElementOf(Value),
    /// It has that value's shape, and holds `i1`.
    FlagsFor(Value),
    PayloadOf(Value),
}

/// The types that one is made of, and that inference looks into.
fn parts_mut(kind: &mut TypeKind) -> Vec<&mut Type> {
    match kind {
        TypeKind::Vector { element: part, .. }
        | TypeKind::Tensor { element: part, .. }
        | TypeKind::MemRef { element: part, .. }
        | TypeKind::AsyncValue(part)
        | TypeKind::Future(part)
        | TypeKind::ReturnPointer(part) => vec![part],
        TypeKind::Tuple(parts) => parts.iter_mut().collect(),
        TypeKind::Function { inputs, results } => inputs.iter_mut().chain(results).collect(),
        _ => Vec::new(),
    }
}

impl Context {
    /// `!irsmith.unknown`, a type or a part of one that is yet to be inferred.
    pub fn placeholder_type(&self) -> Type {
        self.ty(TypeKind::Dialect { name: self.name(PLACEHOLDER), body: None })
    }

    pub(crate) fn is_placeholder(&self, ty: Type) -> bool {
        matches!(*self.type_kind(ty), TypeKind::Dialect { name, body: None } if self.text(name) == PLACEHOLDER)
    }

    /// The element, payload, fields, or inputs and results of `ty`.
    #[doc(hidden)]
    pub fn type_parts(&self, ty: Type) -> Vec<Type> {
        parts_mut(&mut self.type_kind(ty).clone()).into_iter().map(|part| *part).collect()
    }

    /// `ty` with another type at one position of its [parts](Self::type_parts).
    #[doc(hidden)]
    pub fn with_type_part(&self, ty: Type, position: usize, new: Type) -> Type {
        let mut kind = self.type_kind(ty).clone();
        parts_mut(&mut kind).into_iter().skip(position).take(1).for_each(|part| *part = new);
        self.ty(kind)
    }

    /// Whether `ty` is a [placeholder](Self::placeholder_type) or has one in it.
    pub fn has_placeholder(&self, ty: Type) -> bool {
        self.is_placeholder(ty) || self.type_parts(ty).iter().any(|&it| self.has_placeholder(it))
    }

    /// The type that says all that `a` and `b` do, unless they differ where neither has a
    /// placeholder.
    #[doc(hidden)]
    pub fn unify(&self, a: Type, b: Type) -> Option<Type> {
        if a == b || self.is_placeholder(b) {
            return Some(a);
        }
        if self.is_placeholder(a) {
            return Some(b);
        }
        let (mut ours, mut theirs) = (self.type_kind(a).clone(), self.type_kind(b).clone());
        for (our, their) in parts_mut(&mut ours).into_iter().zip(parts_mut(&mut theirs)) {
            *our = self.unify(*our, *their)?;
            *their = *our;
        }
        (ours == theirs).then(|| self.ty(ours))
    }
}

impl Ir {
    /// Whether a placeholder is among the types that `op` is checked by: its own, those of its
    /// blocks and the ops in them, and those of the blocks or the parent that it hands values to.
    #[doc(hidden)]
    pub fn awaits_types(&self, op: Op) -> bool {
        let own = |op| {
            let blocks = self.child_blocks(op).chain(self.successors(op).iter().copied());
            let values = self.operands(op).iter().chain(self.results(op));
            let values = values.chain(blocks.flat_map(|block| self.arguments(block)));
            let signature = self.attribute(op, "function_type").and_then(|it| self.as_type(it));
            let literal = self.attribute(op, "value").and_then(|it| self.attr_type(it));
            values
                .map(|&it| self.type_of(it))
                .chain(signature)
                .chain(literal)
                .any(|ty| self.has_placeholder(ty))
        };
        let parent = self.parent_op(op).filter(|_| self.next_op(op).is_none());
        let children = self.child_blocks(op).flat_map(|block| self.ops(block));
        children.chain(parent).chain([op]).any(own)
    }

    /// The operands and results of `op` whose types its row derives, each with how.
    #[doc(hidden)]
    pub fn derivations(&self, op: Op) -> Vec<(Value, Derivation)> {
        let view = View::new(self, op);
        let mut found = Vec::new();
        for (position, part) in view.row().parts().enumerate() {
            for (index, &value) in view.part(position).iter().enumerate() {
                found.extend(part.rule.only_type(self).map(|ty| (value, Derivation::Is(ty))));
                let Some((relation, source)) = view.row().relation(position) else { continue };
                let sources = view.part(source);
                let derive = match relation {
                    Relation::Same(_) => Derivation::SameAs,
                    Relation::Element(_) => Derivation::ElementOf,
                    Relation::Bool(_) => Derivation::FlagsFor,
                    Relation::Payload(_) => Derivation::PayloadOf,
                };
                found.extend(sources.get(index).or(sources.first()).map(|&it| (value, derive(it))));
            }
        }
        found
    }
}
