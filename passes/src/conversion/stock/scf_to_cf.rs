//! Patterns that lower structured control flow to branches.

use irsmith_ir::{Arith, Block, Cf, DYNAMIC, Func, InsertPoint, Kind, NewOp, Op, Scf};
use irsmith_ir::{Tensor, Type, Value};

use crate::build::{branch, branch_if, integer, less, wrapping};
use crate::conversion::RewriteError::{self, NoMatch};
use crate::conversion::{BlockPoint, Pattern, Rewriter};

type Lowered<T = ()> = Result<T, RewriteError>;
type Lower = fn(&mut Lowering<'_, '_>) -> Lowered;

/// Lowers `scf.for`, `if`, `while`, `index_switch`, `execute_region`, `parallel` and `forall`.
/// They match only in regions that may hold several blocks.
pub fn scf_to_cf<'a>() -> Vec<Pattern<'a>> {
    let lowerings: [(Scf, Lower); 7] = [
        (Scf::For, lower_for),
        (Scf::If, lower_if),
        (Scf::While, lower_while),
        (Scf::IndexSwitch, lower_switch),
        (Scf::ExecuteRegion, lower_execute_region),
        (Scf::Parallel, lower_parallel),
        (Scf::Forall, lower_forall),
    ];
    let pattern = |(kind, lower): (Scf, Lower)| {
        Pattern::new(kind, move |rewriter, op, _| {
            match rewriter.parent_op(op).map(|parent| rewriter.kind(parent)) {
                Some(Kind::Func(Func::Func) | Kind::Scf(Scf::ExecuteRegion)) => {
                    lower(&mut Lowering { rewriter, op })
                }
                _ => Err(NoMatch),
            }
        })
    };
    lowerings.map(pattern).into()
}

/// Turns an `scf.forall` into `scf.for`s that carry its shared outputs.
pub(crate) fn forall_to_for<'a>() -> Pattern<'a> {
    Pattern::new(Scf::Forall, |rewriter, op, _| lower_forall(&mut Lowering { rewriter, op }))
}

struct Lowering<'a, 'r> {
    rewriter: &'a mut Rewriter<'r>,
    op: Op,
}

/// The blocks on either side of the op that is being lowered. `exit` receives its results.
struct Gap {
    head: Block,
    exit: Block,
}

impl Lowering<'_, '_> {
    fn emit(&mut self, point: InsertPoint, new: NewOp) -> Lowered<Op> {
        let location = self.rewriter.location(self.op).clone();
        Ok(self.rewriter.create(point, new.location(location))?)
    }

    fn value(&mut self, point: InsertPoint, new: NewOp) -> Lowered<Value> {
        self.emit(point, new).map(|op| self.rewriter.results(op)[0])
    }

    fn operands(&self, op: Op) -> Vec<Value> {
        self.rewriter.operands(op).to_vec()
    }

    fn entry(&self, region: usize) -> Lowered<Block> {
        self.rewriter.entry_block(self.op, region).ok_or(NoMatch)
    }

    /// The last op of `block`, if it is of this kind.
    fn terminator(&self, block: Block, kind: Scf) -> Lowered<Op> {
        let last = self.rewriter.live_ops(block).last();
        last.filter(|&op| self.rewriter.kind(op) == kind).ok_or(NoMatch)
    }

    fn replace_terminator(&mut self, old: Op, new: NewOp) -> Lowered {
        self.rewriter.replace_with_new(old, new)?;
        Ok(())
    }

    fn open_gap(&mut self) -> Lowered<Gap> {
        let head = self.rewriter.parent_block(self.op).ok_or(NoMatch)?;
        let tail = self.rewriter.split_block(InsertPoint::Before(self.op))?;
        let types = self.rewriter.types_of(self.rewriter.results(self.op));
        if types.is_empty() {
            return Ok(Gap { head, exit: tail });
        }
        let exit = self.rewriter.create_block(BlockPoint::Before(tail), &types)?;
        self.rewriter.inline_block(tail, InsertPoint::End(exit), &[])?;
        Ok(Gap { head, exit })
    }

    /// Makes each `scf.yield` that ends a block of the op branch to `exit`.
    fn yield_to(&mut self, exit: Block) -> Lowered {
        for block in self.rewriter.child_blocks(self.op).collect::<Vec<_>>() {
            if let Ok(last) = self.terminator(block, Scf::Yield) {
                self.replace_terminator(last, branch(exit, &self.operands(last)))?;
            }
        }
        Ok(())
    }

    /// Moves the op's blocks into the gap, and ends the head with `enter`.
    fn close_gap(&mut self, gap: &Gap, enter: NewOp) -> Lowered {
        self.emit(InsertPoint::End(gap.head), enter)?;
        for region in self.rewriter.regions(self.op).to_vec() {
            self.rewriter.inline_region(region, BlockPoint::Before(gap.exit))?;
        }
        let results = self.rewriter.arguments(gap.exit).to_vec();
        Ok(self.rewriter.replace(self.op, &results)?)
    }

    /// Builds one `scf.for` inside another for each of `bounds`, around the body of the op.
    /// Returns the outermost loop, and the yield of the innermost, which hands on its arguments.
    fn nest_loops(&mut self, bounds: &[[Value; 3]], inits: &[Value]) -> Lowered<(Op, Op)> {
        let types = self.rewriter.types_of(inits);
        let (mut point, mut carried) = (InsertPoint::Before(self.op), inits.to_vec());
        let (mut loops, mut indices) = (Vec::new(), Vec::new());
        for bound in bounds {
            let new = NewOp::new(Scf::For).operands(*bound).operands(carried);
            let next = self.emit(point, new.results(types.clone()).regions(1))?;
            if !loops.is_empty() {
                let results = self.rewriter.results(next).to_vec();
                self.emit(point, NewOp::new(Scf::Yield).operands(results))?;
            }
            let region = BlockPoint::End(self.rewriter.regions(next)[0]);
            let body = self.rewriter.create_block(region, &[&[Type::INDEX], &*types].concat())?;
            indices.push(self.rewriter.arguments(body)[0]);
            (point, carried) =
                (InsertPoint::End(body), self.rewriter.arguments(body)[1..].to_vec());
            loops.push(next);
        }
        let outermost = *loops.first().ok_or(NoMatch)?;
        let last = self.emit(point, NewOp::new(Scf::Yield).operands(carried))?;
        // The body of a forall reads its shared outputs as they were at the start.
        let body = self.entry(0)?;
        indices.extend(inits.iter().take(self.rewriter.arguments(body).len() - bounds.len()));
        self.rewriter.inline_block(body, InsertPoint::Before(last), &indices)?;
        Ok((outermost, last))
    }

    /// Has the innermost loop of a nest yield `carried`, and the nest replace the op.
    fn finish_nest(&mut self, outermost: Op, last: Op, carried: Vec<Value>) -> Lowered {
        // An op edited in place would be legalized before the loop around it, whose lowering ends it.
        self.replace_terminator(last, NewOp::new(Scf::Yield).operands(carried))?;
        let results = self.rewriter.results(outermost).to_vec();
        Ok(self.rewriter.replace(self.op, &results)?)
    }
}

fn lower_for(it: &mut Lowering<'_, '_>) -> Lowered {
    let operands = it.operands(it.op);
    let &[lower, upper, step, ref inits @ ..] = &*operands else { return Err(NoMatch) };
    let body = it.entry(0)?;
    let last = it.terminator(body, Scf::Yield)?;
    let (index, yielded) =
        (*it.rewriter.arguments(body).first().ok_or(NoMatch)?, it.operands(last));
    let gap = it.open_gap()?;

    // Adding the step may wrap, so the test is on the distance that is left.
    let latch = InsertPoint::Before(last);
    let distance = it.value(latch, wrapping(it.rewriter, Arith::SubI, upper, index))?;
    let again = it.value(latch, less(it.rewriter, true, step, distance))?;
    let next = it.value(latch, wrapping(it.rewriter, Arith::AddI, index, step))?;
    let carried = [&[next], &*yielded].concat();
    it.replace_terminator(last, branch_if(again, (body, &carried), (gap.exit, &yielded)))?;

    let unsigned = it.rewriter.attribute(it.op, "unsignedCmp").is_some();
    let runs = it.value(InsertPoint::End(gap.head), less(it.rewriter, unsigned, lower, upper))?;
    it.close_gap(&gap, branch_if(runs, (body, &[&[lower], inits].concat()), (gap.exit, inits)))
}

fn lower_if(it: &mut Lowering<'_, '_>) -> Lowered {
    let (then, condition) = (it.entry(0)?, *it.operands(it.op).first().ok_or(NoMatch)?);
    let gap = it.open_gap()?;
    it.yield_to(gap.exit)?;
    it.close_gap(&gap, branch_if(condition, (then, &[]), (it.entry(1).unwrap_or(gap.exit), &[])))
}

fn lower_while(it: &mut Lowering<'_, '_>) -> Lowered {
    let (before, after) = (it.entry(0)?, it.entry(1)?);
    let test = it.terminator(before, Scf::Condition)?;
    let operands = it.operands(test);
    let (&condition, forwarded) = operands.split_first().ok_or(NoMatch)?;
    let gap = it.open_gap()?;
    it.yield_to(before)?;
    it.replace_terminator(test, branch_if(condition, (after, forwarded), (gap.exit, forwarded)))?;
    it.close_gap(&gap, branch(before, &it.operands(it.op)))
}

fn lower_execute_region(it: &mut Lowering<'_, '_>) -> Lowered {
    let entry = it.entry(0)?;
    let gap = it.open_gap()?;
    it.yield_to(gap.exit)?;
    it.close_gap(&gap, branch(entry, &[]))
}

fn lower_switch(it: &mut Lowering<'_, '_>) -> Lowered {
    let cases = it.rewriter.dense_array(it.op, "cases").to_vec();
    if cases.is_empty() {
        return lower_execute_region(it);
    }
    let targets = (0..=cases.len()).map(|region| it.entry(region)).collect::<Lowered<Vec<_>>>()?;
    let gap = it.open_gap()?;
    it.yield_to(gap.exit)?;
    let widen = NewOp::new(Arith::IndexCast).operands(it.operands(it.op)).results([Type::I64]);
    let flag = it.value(InsertPoint::End(gap.head), widen)?;
    let ir = &**it.rewriter;
    let ty = ir.vector_type(&[Some(cases.len() as i64)], Type::I64);
    let switch = NewOp::new(Cf::Switch)
        .segment([flag])
        .segment([])
        .segment([])
        .successors(targets)
        .attribute("case_values", ir.dense_attr(ty, cases.iter().map(|&case| case as u128)))
        .attribute("case_operand_segments", ir.dense_array_attr(Type::I32, vec![0; cases.len()]));
    it.close_gap(&gap, switch)
}

fn lower_parallel(it: &mut Lowering<'_, '_>) -> Lowered {
    let [lower, upper, step, inits] =
        [0, 1, 2, 3].map(|n| it.rewriter.operand_group(it.op, n).to_vec());
    let bounds: Vec<_> = itertools::izip!(lower, upper, step).map(<[_; 3]>::from).collect();
    let reduce = it.terminator(it.entry(0)?, Scf::Reduce)?;
    let (outermost, last) = it.nest_loops(&bounds, &inits)?;
    let mut totals = it.operands(last);
    for (at, total) in totals.iter_mut().enumerate() {
        let combine = it.rewriter.entry_block(reduce, at).ok_or(NoMatch)?;
        let result = it.terminator(combine, Scf::ReduceReturn)?;
        let inputs = [*total, it.operands(reduce)[at]];
        it.rewriter.inline_block(combine, InsertPoint::Before(reduce), &inputs)?;
        *total = it.operands(result)[0];
        it.rewriter.erase(result)?;
    }
    it.rewriter.erase(reduce)?;
    it.finish_nest(outermost, last, totals)
}

fn lower_forall(it: &mut Lowering<'_, '_>) -> Lowered {
    let last = it.terminator(it.entry(0)?, Scf::InParallel)?;
    let rank = it.rewriter.dense_array(it.op, "staticStep").len();
    let shared = it.rewriter.arguments(it.entry(0)?).get(rank..).ok_or(NoMatch)?.to_vec();
    let mut insertions = Vec::new();
    for op in it.rewriter.live_ops(it.rewriter.entry_block(last, 0).ok_or(NoMatch)?) {
        let target = it.rewriter.operands(op).get(1);
        let target = shared.iter().position(|output| Some(output) == target);
        let is_insertion = it.rewriter.kind(op) == Tensor::ParallelInsertSlice;
        insertions.push((op, target.filter(|_| is_insertion).ok_or(NoMatch)?));
    }
    if rank == 0 {
        return Err(NoMatch);
    }
    let mut columns = [const { Vec::new() }; 3];
    for (n, name) in ["staticLowerBound", "staticUpperBound", "staticStep"].into_iter().enumerate()
    {
        let mut dynamic = it.rewriter.operand_group(it.op, n).to_vec().into_iter();
        for bound in it.rewriter.dense_array(it.op, name).to_vec() {
            let constant = integer(it.rewriter, Type::INDEX, bound.into());
            columns[n].push(match bound {
                DYNAMIC => dynamic.next().ok_or(NoMatch)?,
                _ => it.value(InsertPoint::Before(it.op), constant)?,
            });
        }
    }
    let [lower, upper, step] = columns;
    let bounds: Vec<_> = itertools::izip!(lower, upper, step).map(<[_; 3]>::from).collect();
    let inits = it.rewriter.operand_group(it.op, 3).to_vec();
    let (outermost, next) = it.nest_loops(&bounds, &inits)?;
    let mut outputs = it.operands(next);
    for (op, target) in insertions {
        let mut operands = it.operands(op);
        operands[1] = outputs[target];
        let new = NewOp::new(Tensor::InsertSlice)
            .dictionary(it.rewriter.attributes(op).clone())
            .operands(operands)
            .results([it.rewriter.type_of(outputs[target])]);
        outputs[target] = it.value(InsertPoint::Before(last), new)?;
    }
    it.rewriter.erase(last)?;
    it.finish_nest(outermost, next, outputs)
}
