//! `hoist-await-future`
//!
//! An `scf.forall` that awaits a future only to insert its value waits once on every trip. Split
//! in two, the first loop starts all the work and the second collects it.

use irsmith_ir::{Arith, Block, DYNAMIC, Fault, InsertPoint, Ir, Mapping, NewOp, Op, Rt, Scf};
use irsmith_ir::{Tensor, Type, Value};
use itertools::izip;
use rustc_hash::FxHashSet;

use crate::PassInfo;
use crate::effects::effects;
use crate::emit::{Cursor, Emit};
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "hoist-await-future",
    description: "Split a forall into one that collects futures and one that awaits them",
    options: &[],
    interests: &["forall-of-futures"],
    run,
};

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    for op in ir.post_order(root) {
        while let Some(found) = Candidate::in_loop(ir, op).filter(|_| op != root) {
            found.split(ir);
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Constant(i64),
    Operand(Value),
}

struct Candidate {
    forall: Op,
    body: Block,
    awaiting: Op,
    terminator: Op,
    insertion: Op,
    /// Which of the shared outputs it inserts into.
    output: usize,
    /// The ops of the body that the insertion's offsets, sizes and strides come from, in order.
    index_ops: Vec<Op>,
}

impl Candidate {
    fn in_loop(ir: &Ir, forall: Op) -> Option<Self> {
        let body = ir.entry_block(forall, 0).filter(|_| ir.kind(forall) == Scf::Forall)?;
        let insertions = ir.entry_block(ir.last_op(body)?, 0)?;
        ir.ops(insertions).find_map(|insertion| Self::at(ir, forall, body, insertion))
    }

    fn at(ir: &Ir, forall: Op, body: Block, insertion: Op) -> Option<Self> {
        let terminator = ir.last_op(body)?;
        let [source, shared, indices @ ..] = ir.operands(insertion) else { return None };
        let output = shared_outputs(ir, forall, body).iter().position(|it| it == shared)?;
        let writes_there = |&op: &Op| ir.operands(op).get(1) == Some(shared);
        let in_body = |value| ir.defining_op(value).filter(|&op| ir.parent_block(op) == Some(body));
        let awaiting = in_body(*source).filter(|&op| ir.kind(op) == Rt::AwaitFuture)?;
        let fits = ir.ops(ir.parent_block(insertion)?).filter(writes_there).count() == 1
            && ir.uses(*source).len() == 1
            && ir.dense_array(forall, "staticStep").iter().all(|&step| step > 0)
            // Otherwise this is the second half of an earlier split.
            && in_body(ir.operands(awaiting)[0]).is_some_and(|op| ir.kind(op) != Tensor::Extract);
        let (mut needed, mut pending) = (FxHashSet::default(), indices.to_vec());
        while let Some(value) = pending.pop() {
            if let Some(op) = in_body(value).filter(|&op| needed.insert(op)) {
                if !effects(ir, op).is_empty() {
                    return None;
                }
                pending.extend(ir.walk(op).flat_map(|inner| ir.operands(inner)));
            }
        }
        let index_ops = ir.ops(body).filter(|op| needed.contains(op)).collect();
        fits.then_some(Self { forall, body, awaiting, terminator, insertion, output, index_ops })
    }

    fn split(&self, ir: &mut Ir) {
        // Whatever reads the shared output sees it as it was before the loop.
        let mut initials = ir.operand_group(self.forall, 3).to_vec();
        let (shared, initial) = (ir.operands(self.insertion)[1], initials[self.output]);
        ir.replace_all_uses(shared, initial);
        ir.set_operand(self.insertion, 1, shared);

        let future = ir.operands(self.awaiting)[0];
        let futures = self.empty_futures(ir, ir.type_of(future));
        let (futures_type, collected) = (ir.type_of(futures), ir.results(self.forall)[self.output]);
        let second = NewOp::like(ir, self.forall).operands(ir.operands(self.forall).to_vec());
        let second = second.results([ir.type_of(collected)]).regions(1);
        let second = ir.build(InsertPoint::After(self.forall), second);
        ir.set_operand_group(second, 3, &[initial]);
        ir.replace_all_uses(collected, ir.results(second)[0]);
        self.fill_second(ir, second, collected);

        let counters = self.counters(&mut Cursor::before(ir, self.terminator), self.body);
        initials[self.output] = futures;
        ir.set_operand_group(self.forall, 3, &initials);
        ir.set_type(shared, futures_type);
        ir.set_type(collected, futures_type);
        let rank = counters.len();
        let single = ir.tensor_type(&vec![Some(1); rank], ir.type_of(future));
        let single = NewOp::new(Tensor::FromElements).operands([future]).results([single]);
        let single = Cursor::before(ir, self.terminator).value(single);
        let all = |value| ir.dense_array_attr(Type::I64, vec![value; rank]);
        let insertion = NewOp::new(Tensor::ParallelInsertSlice)
            .segment([single])
            .segment([shared])
            .segment(counters)
            .segment([])
            .segment([])
            .attribute("static_offsets", all(DYNAMIC))
            .attribute("static_sizes", all(1))
            .attribute("static_strides", all(1));
        Cursor::before(ir, self.insertion).op(insertion);
        ir.erase_op(self.insertion);
        ir.erase_op(self.awaiting);
    }

    /// The lower bounds, upper bounds or steps.
    fn bounds(&self, ir: &Ir, group: usize) -> Vec<Bound> {
        let name = ["staticLowerBound", "staticUpperBound", "staticStep"][group];
        let mut dynamic = ir.operand_group(self.forall, group).iter();
        let bound = |&it: &i64| {
            if it == DYNAMIC {
                dynamic.next().map(|&it| Bound::Operand(it))
            } else {
                Some(Bound::Constant(it))
            }
        };
        ir.dense_array(self.forall, name).iter().filter_map(bound).collect()
    }

    /// The number of the trip in each dimension, from the induction variables of `body`.
    fn counters(&self, cursor: &mut Cursor, body: Block) -> Vec<Value> {
        let [lower, steps] = [0, 2].map(|group| self.bounds(cursor.ir, group));
        let variables = cursor.ir.arguments(body).to_vec();
        let count = |(mut counter, lower, step)| {
            for (kind, by, identity) in [(Arith::SubI, lower, 0), (Arith::DivUI, step, 1)] {
                if by != Bound::Constant(identity) {
                    let by = materialize(cursor, by);
                    counter = cursor.binary(kind, counter, by);
                }
            }
            counter
        };
        izip!(variables, lower, steps).map(count).collect()
    }

    /// A tensor with room for one future from each trip.
    fn empty_futures(&self, ir: &mut Ir, future: Type) -> Value {
        let [lower, upper, steps] = [0, 1, 2].map(|group| self.bounds(ir, group));
        let mut cursor = Cursor::before(ir, self.forall);
        let (mut shape, mut sizes) = (Vec::new(), Vec::new());
        for bounds in izip!(lower, upper, steps) {
            let trips = match bounds {
                (Bound::Constant(lower), Bound::Constant(upper), Bound::Constant(step)) => {
                    upper.max(lower).abs_diff(lower).div_ceil(step.unsigned_abs()).try_into().ok()
                }
                _ => None,
            };
            shape.push(trips);
            if trips.is_none() {
                let [lower, upper, step] =
                    <[_; 3]>::from(bounds).map(|it| materialize(&mut cursor, it));
                let upper = cursor.binary(Arith::MaxSI, upper, lower);
                let distance = cursor.binary(Arith::SubI, upper, lower);
                sizes.push(cursor.binary(Arith::CeilDivUI, distance, step));
            }
        }
        let ty = cursor.ir.tensor_type(&shape, future);
        cursor.value(NewOp::new(Tensor::Empty).operands(sizes).results([ty]))
    }

    fn fill_second(&self, ir: &mut Ir, second: Op, futures: Value) {
        let mut mapping = Mapping::default();
        let outputs = shared_outputs(ir, self.forall, self.body);
        // The other outputs stay with the first loop, so what reads them here reads their start.
        izip!(outputs, ir.operand_group(self.forall, 3))
            .for_each(|(&old, &new)| mapping.insert(old, new));
        let mut old = ir.arguments(self.body).to_vec();
        old.splice(old.len() - outputs.len().., [outputs[self.output]]);
        let body = ir.append_block(ir.regions(second)[0], &ir.types_of(&old));
        izip!(old, ir.arguments(body)).for_each(|(old, &new)| mapping.insert(old, new));
        let future = ir.operands(self.awaiting)[0];
        let (point, ty) = (InsertPoint::End(body), ir.type_of(future));
        let mut cursor = Cursor { point, ..Cursor::before(ir, self.awaiting) };
        let counters = self.counters(&mut cursor, body);
        let extraction = NewOp::new(Tensor::Extract).operands([futures]).operands(counters);
        let extracted = cursor.value(extraction.results([ty]));
        mapping.insert(future, extracted);
        let index_ops = if Fault::IndexOpsNotCloned.is_on() { &[] } else { &self.index_ops[..] };
        for &op in index_ops.iter().chain(&[self.awaiting]) {
            let copy = ir.clone_op(op, &mut mapping);
            ir.insert(copy, point);
        }
        let terminator = ir.build(point, NewOp::like(ir, self.terminator).regions(1));
        let insertions = ir.append_block(ir.regions(terminator)[0], &[]);
        let insertion = ir.clone_op(self.insertion, &mut mapping);
        ir.insert(insertion, InsertPoint::End(insertions));
    }
}

fn shared_outputs(ir: &Ir, forall: Op, body: Block) -> &[Value] {
    let arguments = ir.arguments(body);
    &arguments[arguments.len() - ir.results(forall).len()..]
}

fn materialize(cursor: &mut Cursor, bound: Bound) -> Value {
    match bound {
        Bound::Constant(value) => cursor.index(value),
        Bound::Operand(value) => value,
    }
}
