//! Which values the ops of `affine` may take as dimensions and symbols.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Affine, Arith, Definition, Index, Ir, Kind, MemRef, Op, Tensor, Traits, Type, Value};

/// What is known of values, for users in some op. Without it, a chain of ops is walked for each link.
type Verdicts = FxHashMap<(Value, Option<Op>), bool>;

/// Whether `start` and all that it rests on pass `test`, which returns the values rested on.
fn holds_throughout<'a>(
    (known, scope): (&mut Verdicts, Option<Op>),
    start: Value,
    mut test: impl FnMut(Value) -> Option<&'a [Value]>,
) -> bool {
    let Some(first) = test(start) else { return false };
    if first.is_empty() {
        return true;
    }
    let (mut pending, mut seen) = (first.to_vec(), FxHashSet::from_iter([start]));
    while let Some(value) = pending.pop() {
        let more = match known.get(&(value, scope)) {
            Some(holds) => holds.then_some(&[][..]),
            None if seen.insert(value) => test(value),
            None => continue,
        };
        let Some(more) = more else {
            known.insert((start, scope), false);
            return false;
        };
        pending.extend(more);
    }
    known.extend(seen.into_iter().map(|value| ((value, scope), true)));
    true
}

/// Answers for as long as the IR does not change.
#[derive(Default)]
pub(crate) struct AffineScopes {
    symbols: Verdicts,
    dims: Verdicts,
}

impl AffineScopes {
    pub fn is_symbol(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        is_symbol(ir, &mut self.symbols, value, user)
    }

    pub fn is_dim(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        let known = (&mut self.dims, ir.parent_op(user));
        holds_throughout(known, value, |value| match ir.definition(value) {
            _ if ir.type_of(value) != Type::INDEX => None,
            Definition::Result(op, _)
                if matches!(
                    ir.kind(op),
                    Kind::Affine(Affine::Apply | Affine::DelinearizeIndex | Affine::LinearizeIndex)
                ) && !ir.is_scope_level(value, user) =>
            {
                Some(ir.operands(op))
            }
            Definition::Argument(block, position)
                if ir.block_owner(block).is_some_and(|owner| {
                    ir.kind(owner) == Affine::Parallel
                        || (ir.kind(owner) == Affine::For && position == 0)
                }) =>
            {
                Some(&[])
            }
            _ => is_symbol(ir, &mut self.symbols, value, user).then_some(&[]),
        })
    }
}

fn is_symbol(ir: &Ir, known: &mut Verdicts, value: Value, user: Op) -> bool {
    holds_throughout((known, ir.parent_op(user)), value, |value| {
        if ir.type_of(value) != Type::INDEX {
            return None;
        }
        if ir.is_scope_level(value, user) {
            return Some(&[]);
        }
        let op = ir.defining_op(value)?;
        match ir.kind(op) {
            Kind::MemRef(MemRef::Dim) | Kind::Tensor(Tensor::Dim) => ir.size_rests_on(op, user),
            Kind::Unknown(_) => Some(ir.operands(op)),
            _ => ir.mlir_calls_pure(op).then(|| ir.operands(op)),
        }
    })
}

impl Ir {
    /// Whether `value` is fixed throughout the affine scope around `user`.
    pub fn is_affine_symbol(&self, value: Value, user: Op) -> bool {
        AffineScopes::default().is_symbol(self, value, user)
    }

    /// Whether `value` is a symbol, an affine induction variable, or an affine function of those.
    pub fn is_affine_dim(&self, value: Value, user: Op) -> bool {
        AffineScopes::default().is_dim(self, value, user)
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
