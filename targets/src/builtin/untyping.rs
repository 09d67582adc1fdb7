//! Takes types out of a module, for `infer-types` to find again.
//!
//! It has its own account of which types follow from which, so that a rule that the pass lacks
//! shows. Of the values that are linked, the first keeps its type and the others lose theirs.

use irsmith_ir::{Arith, Async, Func, Kind, MemRef, Module, Op, Rt, Scf, Tensor, Traits, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// The way that inference will mostly have to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

/// Gives a placeholder type to as many values as can be recovered, and says how many those are.
pub(crate) fn remove_types(module: &mut Module, direction: Direction) -> usize {
    let ops: Vec<_> = module.walk(module.root()).collect();
    let mut links = Links::default();
    let mut values = Vec::new();
    for &op in &ops {
        links.add(module, op);
        values.extend(module.results(op));
        values.extend(module.child_blocks(op).flat_map(|block| module.arguments(block)));
    }
    if direction == Direction::Backwards {
        values.reverse();
    }
    let (mut seen, mut untyped) = (FxHashSet::default(), Vec::new());
    for first in values {
        if !seen.insert(first) {
            continue;
        }
        // A constant's attribute still tells its type.
        if module.defining_op(first).is_some_and(|op| module.kind(op) == Arith::Constant) {
            untyped.push(first);
        }
        let mut pending = vec![first];
        while let Some(value) = pending.pop() {
            for &next in links.0.get(&value).into_iter().flatten().filter(|&&it| seen.insert(it)) {
                untyped.push(next);
                pending.push(next);
            }
        }
    }
    let unknown = module.placeholder_type();
    untyped.iter().for_each(|&value| module.set_type(value, unknown));
    for op in ops {
        if let Some((arguments, returned)) = boundary(module, op) {
            let signature =
                module.function_type(&module.types_of(arguments), &module.types_of(returned));
            let signature = module.type_attr(signature);
            module.set_attribute(op, "function_type", signature);
        }
    }
    untyped.len()
}

/// The arguments of a `func.func`, and what its first return gives.
fn boundary(module: &Module, function: Op) -> Option<(&[Value], &[Value])> {
    let mut terminators = module.child_blocks(function).filter_map(|block| module.last_op(block));
    let first = terminators.find(|&op| module.kind(op) == Func::Return)?;
    Some((module.arguments(module.entry_block(function, 0)?), module.operands(first)))
}

/// For each value, those whose type follows from its own.
#[derive(Default)]
struct Links(FxHashMap<Value, Vec<Value>>);

impl Links {
    fn one_way(&mut self, from: &[Value], to: &[Value]) {
        from.iter().zip(to).for_each(|(&from, &to)| self.0.entry(from).or_default().push(to));
    }

    fn both_ways(&mut self, a: &[Value], b: &[Value]) {
        self.one_way(a, b);
        self.one_way(b, a);
    }

    fn add(&mut self, ir: &Module, op: Op) {
        let (operands, results) = (ir.operands(op), ir.results(op));
        let parent = ir.parent_op(op).unwrap_or(op);
        let outer = ir.results(parent);
        let received =
            |op, region| ir.entry_block(op, region).map_or(&[][..], |it| ir.arguments(it));
        for (at, &successor) in ir.successors(op).iter().enumerate() {
            self.both_ways(ir.successor_operands(op, at), ir.arguments(successor));
        }
        match ir.kind(op) {
            Kind::Arith(Arith::CmpI | Arith::CmpF) => {
                self.both_ways(operands, &operands[1..]);
                self.one_way(operands, results);
            }
            Kind::Arith(Arith::Select) => {
                self.both_ways(&operands[1..], &[results[0]; 2]);
            }
            Kind::Arith(_) if ir.traits(op).contains(Traits::COMMUTATIVE) => {
                self.both_ways(operands, &[results[0]; 2]);
            }
            Kind::Func(Func::Call) => {
                let name = ir.attribute(op, "callee").and_then(|name| ir.as_symbol(name));
                let callee = name.and_then(|name| ir.lookup_symbol(op, name));
                let (arguments, returned) =
                    callee.and_then(|callee| boundary(ir, callee)).unwrap_or_default();
                self.both_ways(operands, arguments);
                self.both_ways(results, returned);
            }
            Kind::Func(Func::Return) => {
                self.both_ways(operands, boundary(ir, parent).unwrap_or_default().1);
            }
            Kind::Scf(Scf::For) => {
                self.both_ways(&operands[2..], received(op, 0));
                self.both_ways(&operands[3..], results);
            }
            Kind::Scf(Scf::While) => {
                self.both_ways(operands, received(op, 0));
                self.both_ways(results, received(op, 1));
            }
            Kind::Scf(Scf::Forall | Scf::Parallel) => {
                self.both_ways(ir.operand_group(op, 3), results);
            }
            Kind::Scf(Scf::Condition) => self.both_ways(&operands[1..], outer),
            Kind::Scf(Scf::Yield) if ir.kind(parent) == Scf::While => {
                self.both_ways(operands, ir.operands(parent));
            }
            Kind::Scf(Scf::Yield | Scf::Reduce) | Kind::Affine(irsmith_ir::Affine::Yield) => {
                self.both_ways(operands, outer);
            }
            Kind::Tensor(Tensor::Yield) => self.one_way(outer, operands),
            Kind::Tensor(Tensor::Insert | Tensor::InsertSlice) => {
                self.both_ways(&operands[1..], results);
            }
            Kind::Async(Async::Yield) => self.one_way(&outer[1..], operands),
            Kind::Async(Async::Execute) => self.one_way(ir.operand_group(op, 1), received(op, 0)),
            Kind::Tensor(Tensor::Extract)
            | Kind::MemRef(MemRef::Load)
            | Kind::Async(Async::Await)
            | Kind::Rt(Rt::AwaitFuture | Rt::MakeReadyFuture) => self.one_way(operands, results),
            Kind::MemRef(MemRef::Store) => self.one_way(&operands[1..2], operands),
            Kind::Linalg(_) => self.one_way(operands, received(op, 0)),
            _ => {}
        }
    }
}
