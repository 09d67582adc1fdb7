//! What each op demands of the types around it. An op need only be right in outline.

use irsmith_ir::{Affine, Arith, Async, Bufferization, Derivation, Fault, Func, Ir, Kind, Linalg};
use irsmith_ir::{MemRef, Op, Rt, Scf, Symbols, Tensor, Traits, Type, TypeKind, Value, Vector};

use super::relation::{PAYLOAD, Relation};
use crate::flow::forwarded;

/// Something that has a type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Value(Value),
    /// The type of a function.
    Signature(Op),
    Fixed(Type),
}

impl Slot {
    pub fn written(self, ir: &Ir) -> Type {
        match self {
            Self::Value(value) => ir.type_of(value),
            Self::Signature(op) => {
                let (inputs, results) = ir.function_signature(op).unwrap_or_default();
                ir.function_type(inputs, results)
            }
            Self::Fixed(ty) => ty,
        }
    }

    pub fn write(self, ir: &mut Ir, ty: Type) {
        match self {
            Self::Value(value) => ir.set_type(value, ty),
            Self::Signature(op) => ir.set_attribute(op, "function_type", ir.type_attr(ty)),
            Self::Fixed(_) => {}
        }
    }
}

impl From<Value> for Slot {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Type> for Slot {
    fn from(ty: Type) -> Self {
        Self::Fixed(ty)
    }
}

pub(super) struct Tie {
    /// The op that demands it.
    pub op: Op,
    pub relation: Relation,
    pub slots: [Slot; 2],
}

/// Every slot that the pass may write, with the op that it belongs to.
pub(super) fn slots(ir: &Ir, root: Op) -> Vec<(Op, Slot)> {
    let mut slots = Vec::new();
    for op in ir.walk(root) {
        let arguments = ir.child_blocks(op).flat_map(|block| ir.arguments(block));
        slots.extend(ir.results(op).iter().chain(arguments).map(|&value| (op, value.into())));
        if ir.traits(op).contains(Traits::FUNCTION) {
            slots.push((op, Slot::Signature(op)));
        }
    }
    slots
}

/// The ties of return-like ops come first, outermost first. So what a parent knows of its results
/// wins, and a producer that disagrees is where the conflict is reported.
pub(super) fn ties(ir: &Ir, root: Op) -> Vec<Tie> {
    let (mut ties, mut symbols) = (Vec::new(), Symbols::default());
    for op in ir.walk(root) {
        let mut demands = Demands { ir, op, ties: &mut ties };
        demands.of_row();
        demands.of_symbols(referent(ir, op, &mut symbols));
        demands.of_regions();
        demands.of_parent();
        demands.of_containers();
        demands.of_holders();
    }
    ties.sort_by_cached_key(|tie| match ir.traits(tie.op).contains(Traits::RETURN_LIKE) {
        true => ir.ancestors(tie.op).count(),
        false => usize::MAX,
    });
    ties
}

/// The global or function that `op` names.
fn referent<'a>(ir: &'a Ir, op: Op, symbols: &mut Symbols<'a>) -> Option<Op> {
    let mut names = ["callee", "name", "value"].into_iter();
    symbols.lookup(ir, op, names.find_map(|name| ir.as_symbol(ir.attribute(op, name)?))?)
}

struct Demands<'a> {
    ir: &'a Ir,
    op: Op,
    ties: &'a mut Vec<Tie>,
}

impl Demands<'_> {
    fn tie(&mut self, first: impl Into<Slot>, relation: Relation, second: impl Into<Slot>) {
        self.ties.push(Tie { op: self.op, relation, slots: [first.into(), second.into()] });
    }

    fn pairs(&mut self, firsts: &[Value], relation: Relation, seconds: &[Value]) {
        firsts.iter().zip(seconds).for_each(|(&first, &second)| self.tie(first, relation, second));
    }

    /// Ties `values` to the parts of a function type from `start` on.
    fn parts<'v>(
        &mut self,
        whole: Slot,
        start: usize,
        values: impl IntoIterator<Item = &'v Value>,
    ) {
        (start..).zip(values).for_each(|(at, &value)| self.tie(whole, Relation::Part(at), value));
    }

    fn indices(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.tie(Type::INDEX, Relation::Same, value));
    }

    fn of_row(&mut self) {
        for (value, derivation) in self.ir.derivations(self.op) {
            match derivation {
                Derivation::Is(ty) => self.tie(ty, Relation::Same, value),
                Derivation::SameAs(other) => self.tie(other, Relation::Same, value),
                Derivation::ElementOf(other) => self.tie(other, Relation::Element, value),
                Derivation::FlagsFor(other) => self.tie(other, Relation::Flags, value),
                Derivation::PayloadOf(other) => self.tie(other, PAYLOAD, value),
            }
        }
    }

    /// Functions, calls, and the ops whose type an attribute gives.
    fn of_symbols(&mut self, referent: Option<Op>) {
        let (ir, op) = (self.ir, self.op);
        let (operands, results) = (ir.operands(op), ir.results(op));
        let function = referent.filter(|&it| ir.function_signature(it).is_some());
        let given = match ir.kind(op) {
            Kind::Arith(Arith::Constant) => {
                ir.attribute(op, "value").and_then(|it| ir.attr_type(it)).map(Slot::Fixed)
            }
            Kind::MemRef(MemRef::GetGlobal) => {
                referent.and_then(|it| ir.as_type(ir.attribute(it, "type")?)).map(Slot::Fixed)
            }
            Kind::Func(Func::Constant) => function.map(Slot::Signature),
            _ => None,
        };
        if let Some(given) = given {
            self.tie(given, Relation::Same, results[0]);
        }
        match ir.kind(op) {
            Kind::Func(Func::Func) | Kind::Async(Async::Func) => {
                self.parts(Slot::Signature(op), 0, arguments(ir, op, 0));
            }
            Kind::Func(Func::Call) | Kind::Async(Async::Call) => {
                if let Some(callee) = function {
                    self.parts(Slot::Signature(callee), 0, operands.iter().chain(results));
                }
            }
            Kind::Func(Func::CallIndirect) => {
                let unknown = |count| vec![ir.placeholder_type(); count];
                let outline =
                    ir.function_type(&unknown(operands.len() - 1), &unknown(results.len()));
                self.tie(outline, Relation::Same, operands[0]);
                self.parts(operands[0].into(), 0, operands[1..].iter().chain(results));
            }
            _ => {}
        }
    }

    /// What the blocks of the op receive.
    fn of_regions(&mut self) {
        let (ir, op) = (self.ir, self.op);
        let (operands, results, received) = (ir.operands(op), ir.results(op), arguments(ir, op, 0));
        let last =
            |values: &'_ [Value]| values[values.len().saturating_sub(results.len())..].to_vec();
        for (at, receiver) in forwarded(ir, op) {
            self.tie(receiver, Relation::Same, operands[at]);
        }
        match ir.kind(op) {
            Kind::Scf(Scf::For) => self.pairs(&operands[..1], Relation::Same, received),
            Kind::Affine(Affine::For) => self.indices(received.get(..1).unwrap_or_default()),
            Kind::Affine(Affine::Parallel) | Kind::Tensor(Tensor::Generate | Tensor::Pad) => {
                self.indices(received);
            }
            Kind::Scf(Scf::Parallel) => {
                self.indices(received);
                self.pairs(&last(operands), Relation::Same, results);
            }
            Kind::Scf(Scf::Forall) => {
                self.indices(&received[..received.len().saturating_sub(results.len())]);
                self.pairs(&last(operands), Relation::Same, results);
                self.pairs(results, Relation::Same, &last(received));
            }
            Kind::Scf(Scf::Reduce) => {
                for (at, &term) in operands.iter().enumerate().take(ir.regions(op).len()) {
                    let total = ir.entry_block(op, at).and_then(|block| ir.last_op(block));
                    let total = total.map_or(&[][..], |it| ir.operands(it));
                    for &value in arguments(ir, op, at).iter().chain(total) {
                        self.tie(term, Relation::Same, value);
                    }
                }
            }
            Kind::Async(Async::Execute) => self.pairs(ir.operand_group(op, 1), PAYLOAD, received),
            Kind::MemRef(MemRef::GenericAtomicRMW) => self.pairs(results, Relation::Same, received),
            Kind::Linalg(_) => {
                self.pairs(operands, Relation::Element, received);
                self.pairs(&last(operands), Relation::Same, results);
            }
            _ => {}
        }
    }

    /// What a terminator owes its parent, besides the values that it merely forwards.
    fn of_parent(&mut self) {
        let (ir, op) = (self.ir, self.op);
        let Some(parent) = ir.parent_op(op) else { return };
        let (operands, outer) = (ir.operands(op), ir.results(parent));
        let signature = ir.function_signature(parent);
        match ir.kind(op) {
            Kind::Func(Func::Return) => {
                if let Some((inputs, _)) = signature {
                    self.parts(Slot::Signature(parent), inputs.len(), operands);
                }
            }
            _ if Fault::YieldTakesParentTypes.is_on()
                && ir.traits(op).contains(Traits::RETURN_LIKE) =>
            {
                self.pairs(outer, Relation::Same, operands);
            }
            // These are return-like, but what they take is only a part of their parent's results.
            Kind::Tensor(Tensor::Yield) => self.pairs(outer, Relation::Element, operands),
            Kind::Async(Async::Yield) => {
                self.pairs(outer.get(1..).unwrap_or_default(), PAYLOAD, operands);
            }
            Kind::Async(Async::Return) => {
                let (inputs, results) = signature.unwrap_or_default();
                let values =
                    (inputs.len()..).zip(results).filter(|&(_, &ty)| ir.payload_type(ty).is_some());
                for ((at, _), &value) in values.zip(operands) {
                    self.tie(Slot::Signature(parent), Relation::PayloadOfPart(at), value);
                }
            }
            Kind::Linalg(Linalg::Yield) => {
                let outputs = ir.operands(parent);
                let outputs = &outputs[outputs.len().saturating_sub(operands.len())..];
                self.pairs(outputs, Relation::Element, operands);
            }
            Kind::Affine(Affine::Yield)
            | Kind::Scf(Scf::Reduce)
            | Kind::MemRef(MemRef::AtomicYield) => self.pairs(outer, Relation::Same, operands),
            Kind::Rt(Rt::DataflowYield) => self.pairs(outer, Relation::Yielded, operands),
            _ => {}
        }
    }

    /// The ops that keep the element type while they change the shape.
    fn of_containers(&mut self) {
        let (ir, op) = (self.ir, self.op);
        let (operands, results) = (ir.operands(op), ir.results(op));
        match ir.kind(op) {
            Kind::Arith(Arith::AddUIExtended) => self.tie(results[0], Relation::Flags, results[1]),
            Kind::Tensor(Tensor::InsertSlice | Tensor::ParallelInsertSlice)
            | Kind::MemRef(MemRef::Copy) => {
                self.tie(operands[0], Relation::SameElement, operands[1]);
            }
            Kind::Tensor(Tensor::Concat) => {
                operands.iter().for_each(|&it| self.tie(it, Relation::SameElement, results[0]));
            }
            Kind::Tensor(
                Tensor::Cast
                | Tensor::CollapseShape
                | Tensor::ExpandShape
                | Tensor::ExtractSlice
                | Tensor::Pad
                | Tensor::Reshape,
            )
            | Kind::MemRef(
                MemRef::Cast
                | MemRef::CollapseShape
                | MemRef::ExpandShape
                | MemRef::Reshape
                | MemRef::SubView
                | MemRef::Transpose,
            )
            | Kind::Bufferization(
                Bufferization::Clone | Bufferization::ToBuffer | Bufferization::ToTensor,
            )
            | Kind::Vector(
                Vector::Broadcast | Vector::Extract | Vector::ShapeCast | Vector::Transpose,
            ) => self.tie(operands[0], Relation::SameElement, results[0]),
            Kind::Vector(Vector::Load) | Kind::Affine(Affine::VectorLoad) => {
                self.tie(operands[0], Relation::Lanes, results[0]);
            }
            Kind::Vector(Vector::Store) | Kind::Affine(Affine::VectorStore) => {
                self.tie(operands[1], Relation::Lanes, operands[0]);
            }
            _ => {}
        }
    }

    /// The ops that say that a value is a future or a pointer, whatever that holds.
    fn of_holders(&mut self) {
        let (ir, op) = (self.ir, self.op);
        let (operands, results) = (ir.operands(op), ir.results(op));
        let (holder, values, pointee): (fn(Type) -> TypeKind, _, _) = match ir.kind(op) {
            Kind::Async(Async::Execute) => {
                (TypeKind::AsyncValue, results.get(1..).unwrap_or_default(), None)
            }
            Kind::Async(Async::Await) if !results.is_empty() => {
                (TypeKind::AsyncValue, operands, None)
            }
            Kind::Rt(Rt::MakeReadyFuture) => (TypeKind::Future, results, None),
            Kind::Rt(Rt::AwaitFuture) => (TypeKind::Future, operands, None),
            Kind::Rt(Rt::BuildReturnPtrPlaceholder) => (TypeKind::ReturnPointer, results, None),
            Kind::Rt(
                Rt::DerefReturnPtrPlaceholder | Rt::DerefWorkFunctionArgumentPtrPlaceholder,
            ) => (TypeKind::ReturnPointer, operands, Some(results[0])),
            Kind::Rt(Rt::WorkFunctionReturn) => {
                (TypeKind::ReturnPointer, &operands[1..], Some(operands[0]))
            }
            _ => return,
        };
        for &value in values {
            self.tie(ir.ty(holder(ir.placeholder_type())), Relation::Same, value);
            pointee.into_iter().for_each(|it| self.tie(value, Relation::Pointee, it));
        }
    }
}

fn arguments(ir: &Ir, op: Op, region: usize) -> &[Value] {
    ir.entry_block(op, region).map_or(&[], |block| ir.arguments(block))
}
