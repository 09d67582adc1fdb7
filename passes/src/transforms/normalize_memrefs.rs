//! `normalize-memrefs`
//!
//! Memrefs that flow into one another must keep one type, so such a family is normalised as a
//! whole, and only if every definition and use in it can be.

use irsmith_ir::{
    Affine, AffineExpr, AffineMap, AffineOperator, Definition, Fault, Func, Ir, Kind,
};
use irsmith_ir::{MemRef, Op, Traits, Type, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::PassInfo;
use crate::emit::{Cursor, Emit};
use crate::flow::{Function, forwarded};
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "normalize-memrefs",
    description: "Give memrefs with an affine layout the identity layout",
    options: &[],
    interests: &["layout-maps", "returned-buffer", "memref.alloc", "func.call_indirect"],
    run,
};

#[derive(Default)]
struct Families {
    ties: FxHashMap<Value, Vec<Value>>,
    /// The values whose every source is tied to them.
    received: FxHashSet<Value>,
    /// The operand slots that only hand a value to one that is tied to it.
    handed_on: FxHashSet<(Op, usize)>,
}

impl Families {
    fn tie(&mut self, a: Value, b: Value) {
        self.ties.entry(a).or_default().push(b);
        self.ties.entry(b).or_default().push(a);
    }

    fn hand_on(&mut self, ir: &Ir, op: Op, position: usize, receiver: Value) {
        self.tie(ir.operands(op)[position], receiver);
        self.handed_on.insert((op, position));
        self.received.insert(receiver);
    }

    fn add_function(&mut self, ir: &Ir, function: &Function) {
        let mut calls = function.calls.clone();
        if Fault::SymbolUserTakenForCall.is_on() {
            calls.extend(&function.other_users);
        } else if function.is_pinned() {
            return;
        }
        for (position, &argument) in function.arguments(ir).iter().enumerate() {
            self.received.insert(argument);
            calls.iter().for_each(|&call| self.hand_on(ir, call, position, argument));
        }
        let returns = function.returns(ir);
        for position in 0..ir.function_signature(function.op).unwrap_or_default().1.len() {
            let results: Vec<_> = calls.iter().map(|&call| ir.results(call)[position]).collect();
            let returned = returns.iter().map(|&op| ir.operands(op)[position]);
            let all: Vec<_> = returned.chain(results.iter().copied()).collect();
            all.windows(2).for_each(|pair| self.tie(pair[0], pair[1]));
            self.received.extend(results);
            self.handed_on.extend(returns.iter().map(|&op| (op, position)));
        }
    }

    /// Whether the definition and the uses of `value` can take another type.
    fn can_change(&self, ir: &Ir, value: Value) -> bool {
        let is_made_here = match ir.definition(value) {
            Definition::Result(op, _) => is_allocation(ir, op) || self.received.contains(&value),
            Definition::Argument(block, _) => {
                self.received.contains(&value)
                    && ir.block_uses(block).iter().all(|it| matches!(ir.kind(it.op), Kind::Cf(_)))
            }
        };
        is_made_here
            && ir.uses(value).iter().all(|slot| {
                self.handed_on.contains(&(slot.op, slot.index as usize))
                    || ir.traits(slot.op).contains(Traits::MEMREFS_NORMALIZABLE)
                        && (ir.kind(slot.op) == MemRef::Dealloc
                            || accessed_operand(ir, slot.op) == Some(slot.index as usize))
            })
    }
}

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let functions = Function::all(ir, root);
    let mut families = Families::default();
    let mut values = Vec::new();
    functions.iter().for_each(|function| families.add_function(ir, function));
    for op in ir.walk(root) {
        forwarded(ir, op).into_iter().for_each(|(at, to)| families.hand_on(ir, op, at, to));
        values.extend(ir.results(op));
        values.extend(ir.child_blocks(op).flat_map(|block| ir.arguments(block)));
    }
    let mut seen = FxHashSet::default();
    for first in values {
        let Some((layout, ty)) = normalized(ir, ir.type_of(first)).filter(|_| seen.insert(first))
        else {
            continue;
        };
        let (mut family, mut pending) = (Vec::new(), vec![first]);
        while let Some(value) = pending.pop() {
            family.push(value);
            let tied = families.ties.get(&value).into_iter().flatten();
            pending.extend(tied.filter(|&&other| seen.insert(other)));
        }
        if family.iter().all(|&value| families.can_change(ir, value)) {
            family.into_iter().for_each(|value| normalize(ir, value, &layout, ty));
        }
    }
    functions.iter().for_each(|function| function.update_signature(ir));
    Ok(())
}

fn is_allocation(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op), Kind::MemRef(MemRef::Alloc | MemRef::Alloca))
}

/// The position of the memref of which `op` accesses one element. The subscripts follow it.
fn accessed_operand(ir: &Ir, op: Op) -> Option<usize> {
    match ir.kind(op) {
        Kind::MemRef(MemRef::Load) | Kind::Affine(Affine::Load | Affine::Prefetch) => Some(0),
        Kind::MemRef(MemRef::Store) | Kind::Affine(Affine::Store) => Some(1),
        _ => None,
    }
}

/// The layout map of `ty`, and a memref without one that holds all that it maps to.
fn normalized(ir: &Ir, ty: Type) -> Option<(AffineMap, Type)> {
    let layout = ir.as_affine_map(ir.layout(ty)?).filter(|map| map.symbols == 0)?;
    let sizes: Vec<_> =
        ir.shape(ty)?.iter().map(|size| size.filter(|&size| size > 0)).collect::<Option<_>>()?;
    let extent =
        |expr| range(expr, &sizes).filter(|&(low, _)| low >= 0)?.1.checked_add(1).map(Some);
    let shape = Some(layout.results.iter().map(extent).collect::<Option<_>>()?);
    let (element, space) = (ir.element_type(ty), ir.memory_space(ty));
    Some((layout.clone(), ir.ty(TypeKind::MemRef { shape, element, layout: None, space })))
}

/// Bounds on `expr`, both inclusive, for indices below `sizes`.
fn range(expr: &AffineExpr, sizes: &[i64]) -> Option<(i64, i64)> {
    let (operator, sides) = match expr {
        AffineExpr::Dim(dim) => return Some((0, sizes.get(*dim as usize)? - 1)),
        AffineExpr::Constant(value) => return Some((*value, *value)),
        AffineExpr::Symbol(_) => return None,
        AffineExpr::Binary(operator, sides) => (operator, sides),
    };
    let ((low, high), (by, by_high)) = (range(&sides[0], sizes)?, range(&sides[1], sizes)?);
    let ceiling = |value: i64| value.div_euclid(by) + i64::from(value % by != 0);
    Some(match operator {
        AffineOperator::Add => (low.checked_add(by)?, high.checked_add(by_high)?),
        _ if by != by_high => return None,
        AffineOperator::Mul if by < 0 => (high.checked_mul(by)?, low.checked_mul(by)?),
        AffineOperator::Mul => (low.checked_mul(by)?, high.checked_mul(by)?),
        _ if by <= 0 => return None,
        AffineOperator::Mod => (0, by - 1),
        AffineOperator::FloorDiv => (low.div_euclid(by), high.div_euclid(by)),
        AffineOperator::CeilDiv => (ceiling(low), ceiling(high)),
    })
}

fn substitute(expr: &AffineExpr, dims: &[AffineExpr]) -> AffineExpr {
    match expr {
        AffineExpr::Dim(dim) => dims[*dim as usize].clone(),
        AffineExpr::Binary(operator, sides) => {
            AffineExpr::binary(*operator, substitute(&sides[0], dims), substitute(&sides[1], dims))
        }
        _ => expr.clone(),
    }
}

fn normalize(ir: &mut Ir, value: Value, layout: &AffineMap, ty: Type) {
    if Fault::ResultsNotNormalized.is_on()
        && ir.defining_op(value).is_some_and(|op| ir.kind(op) == Func::Call)
    {
        return;
    }
    ir.set_type(value, ty);
    for slot in ir.uses(value).to_vec() {
        let Some(position) = accessed_operand(ir, slot.op) else { continue };
        if let Some(map) = ir.attribute(slot.op, "map").and_then(|attr| ir.as_affine_map(attr))
            && matches!(ir.kind(slot.op), Kind::Affine(_))
        {
            let results = layout.results.iter().map(|it| substitute(it, &map.results)).collect();
            let composed = ir.affine_map_attr(AffineMap { results, ..*map });
            ir.set_attribute(slot.op, "map", composed);
        } else {
            let mut operands = ir.operands(slot.op).to_vec();
            let indices = operands.split_off(position + 1);
            operands.extend(Cursor::before(ir, slot.op).affine_map(layout, &indices));
            ir.set_operands(slot.op, &operands);
        }
    }
}
