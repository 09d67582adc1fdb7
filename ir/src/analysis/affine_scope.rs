//! Which values the ops of `affine` may take as dimensions and symbols.

use rustc_hash::FxHashSet;

use crate::{Affine, Arith, Definition, Index, Ir, Kind, MemRef, Op, Tensor, Traits, Type, Value};

/// Whether `start` and all that it rests on pass `test`, which returns the values rested on.
fn holds_throughout<'a>(start: Value, mut test: impl FnMut(Value) -> Option<&'a [Value]>) -> bool {
    let Some(first) = test(start) else { return false };
    let (mut pending, mut seen) = (first.to_vec(), FxHashSet::default());
    while let Some(value) = pending.pop() {
        if seen.insert(value) {
            let Some(more) = test(value) else { return false };
            pending.extend(more);
        }
    }
    true
}

impl Ir {
    /// Whether `value` is fixed throughout the affine scope around `user`.
    pub fn is_affine_symbol(&self, value: Value, user: Op) -> bool {
        holds_throughout(value, |value| {
            if self.type_of(value) != Type::INDEX {
                return None;
            }
            if self.is_scope_level(value, user) {
                return Some(&[]);
            }
            let op = self.defining_op(value)?;
            match self.kind(op) {
                Kind::MemRef(MemRef::Dim) | Kind::Tensor(Tensor::Dim) => {
                    self.size_rests_on(op, user)
                }
                Kind::Unknown(_) => Some(self.operands(op)),
                _ => self.mlir_calls_pure(op).then(|| self.operands(op)),
            }
        })
    }

    /// Whether `value` is a symbol, an affine induction variable, or an affine function of those.
    pub fn is_affine_dim(&self, value: Value, user: Op) -> bool {
        holds_throughout(value, |value| match self.definition(value) {
            _ if self.type_of(value) != Type::INDEX => None,
            Definition::Result(op, _)
                if matches!(
                    self.kind(op),
                    Kind::Affine(Affine::Apply | Affine::DelinearizeIndex | Affine::LinearizeIndex)
                ) && !self.is_scope_level(value, user) =>
            {
                Some(self.operands(op))
            }
            Definition::Argument(block, position)
                if self.block_owner(block).is_some_and(|owner| {
                    self.kind(owner) == Affine::Parallel
                        || (self.kind(owner) == Affine::For && position == 0)
                }) =>
            {
                Some(&[])
            }
            _ => self.is_affine_symbol(value, user).then_some(&[]),
        })
    }

    /// Whether `value` is defined directly in, or outside, what may be the scope of `user`.
    fn is_scope_level(&self, value: Value, user: Op) -> bool {
        let Some(home) = self.defining_block(value).and_then(|block| self.block_owner(block))
        else {
            return false;
        };
        let may_be_scope = |op| {
            matches!(self.kind(op), Kind::Unknown(_))
                || self.traits(op).contains(Traits::AFFINE_SCOPE)
        };
        may_be_scope(home)
            || self.ancestors(user).skip(1).take_while(|&op| op != home).any(may_be_scope)
    }

    /// The values that must be symbols for the `dim` op to be one.
    fn size_rests_on(&self, dim: Op, user: Op) -> Option<&[Value]> {
        let &[mut source, index] = self.operands(dim) else { return None };
        if self.is_scope_level(source, user) {
            return Some(&[]);
        }
        let index = self.as_int(self.constant_value(index)?)? as usize;
        let mut maker = self.defining_op(source)?;
        // A block that cannot be reached may hold a cycle of casts.
        for _ in 0..self.op_capacity() {
            if self.kind(maker) != MemRef::Cast {
                break;
            }
            source = *self.operands(maker).first()?;
            maker = self.defining_op(source)?;
        }
        let sizes = match self.kind(maker) {
            Kind::MemRef(MemRef::Alloc) => self.operand_group(maker, 0),
            Kind::MemRef(MemRef::View | MemRef::SubView) => self.operand_group(maker, 2),
            _ => return None,
        };
        let shape = self.shape(self.type_of(source))?;
        match shape.get(index)? {
            Some(_) => Some(&[]),
            None => sizes
                .get(shape[..index].iter().filter(|size| size.is_none()).count())
                .map(std::slice::from_ref),
        }
    }

    /// MLIR hoists more than [`Traits::SPECULATABLE`] allows: of the ops without effects, all but
    /// some divisions.
    fn mlir_calls_pure(&self, op: Op) -> bool {
        let divisor = || self.as_int(self.constant_value(*self.operands(op).get(1)?)?);
        match self.kind(op) {
            Kind::Arith(Arith::DivSI | Arith::CeilDivSI) => {
                divisor().is_some_and(|it| it != 0 && it != -1)
            }
            Kind::Arith(Arith::DivUI | Arith::CeilDivUI) => divisor().is_some_and(|it| it != 0),
            Kind::Index(
                Index::DivS
                | Index::DivU
                | Index::CeilDivS
                | Index::CeilDivU
                | Index::FloorDivS
                | Index::RemS
                | Index::RemU,
            ) => false,
            Kind::Affine(Affine::If) => {
                self.walk(op).skip(1).all(|inner| self.traits(inner).contains(Traits::NO_EFFECT))
            }
            kind => kind.traits().contains(Traits::NO_EFFECT),
        }
    }
}
