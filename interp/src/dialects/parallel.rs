//! `scf.parallel`, `scf.forall` and `affine.parallel`.

use irsmith_ir::{Block, Op, Tensor, Value};

use crate::arithmetic::Combiner;
use crate::control::{Driver, Range};
use crate::machine::{Machine, Vals};
use crate::memory::Fork;
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Points, Shaped, Val, points, volume};

/// Runs a body once for each point, with no order between the runs.
struct Iterations {
    body: Block,
    lower: Dims,
    steps: Dims,
    points: Points,
    fork: Fork,
    started: u64,
}

impl Iterations {
    fn new(machine: &mut Machine<'_>, lower: Dims, upper: &[i64], steps: Dims) -> Step<Self> {
        let ranges = lower.iter().zip(upper).zip(&steps);
        let trips = ranges.map(|((&lower, &upper), &step)| {
            let trips = machine.trip_count(Range::of_indices(lower, upper, step))?;
            Ok(trips.try_into().unwrap_or(i64::MAX))
        });
        let trips: Dims = trips.collect::<Step<_>>()?;
        machine.check_affordable(volume(&trips).into())?;
        if trips.contains(&0) {
            // As a nest of loops, an empty space still takes the trips of its other dimensions.
            let others = trips.iter().map(|&count| count.unsigned_abs().max(1));
            machine.spend(others.fold(1, u64::saturating_mul))?;
        }
        let (body, fork) = (
            machine.body(0)?,
            machine.schedule.fork(machine.limits.memory, machine.memory.stack_mark())?,
        );
        Ok(Self { body, lower, steps, points: points(&trips), fork, started: 0 })
    }

    fn advance(&mut self, machine: &mut Machine<'_>) -> Option<Block> {
        machine.memory.pop_stack(self.fork.stack_mark);
        let Some(point) = self.points.next() else {
            machine.schedule.join(&self.fork);
            return None;
        };
        machine.schedule.start_sibling(&self.fork);
        self.started += 1;
        let indices = point.iter().zip(&self.lower).zip(&self.steps);
        let indices = indices.map(|((at, lower), step)| lower.wrapping_add(at.wrapping_mul(*step)));
        machine.set_all(machine.ir.arguments(self.body), indices.map(Val::index));
        Some(self.body)
    }
}

struct Parallel {
    iterations: Iterations,
    totals: Vals,
    /// For each reduction, the initial value and what each iteration gave.
    terms: Vec<Vec<Val>>,
    /// The `scf.reduce`, and which of its regions is running.
    reducing: Option<(Op, usize)>,
}

impl Driver for Parallel {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        let ir = machine.ir;
        self.reducing = match (self.reducing, terminator) {
            (Some((reduce, region)), Some(terminator)) => {
                let total = *ir.operands(terminator).first().ok_or(Halt::Unsupported)?;
                self.totals[region] = machine.get(total).clone();
                Some((reduce, region + 1))
            }
            (_, terminator) => terminator.map(|reduce| (reduce, 0)),
        };
        if let Some((reduce, region)) = self.reducing
            && region < self.totals.len()
        {
            let block = ir.entry_block(reduce, region).ok_or(Halt::Unsupported)?;
            let term =
                machine.get(*ir.operands(reduce).get(region).ok_or(Halt::Unsupported)?).clone();
            self.terms[region].push(term.clone());
            machine.set_all(ir.arguments(block), [self.totals[region].clone(), term]);
            return Ok(Some(block));
        }
        let reduce = self.reducing.take();
        let next = self.iterations.advance(machine);
        if next.is_none() {
            for (region, (total, terms)) in self.totals.iter_mut().zip(&self.terms).enumerate() {
                let Some(block) = reduce.and_then(|it| ir.entry_block(it.0, region)) else { break };
                *total = match machine.combiner_in(block) {
                    Some(combiner) => machine.reduce(combiner, terms)?,
                    None => machine.unspecified(total.clone()),
                };
            }
            machine.define_all(self.totals.drain(..))?;
        }
        Ok(next)
    }
}

struct AffineParallel {
    iterations: Iterations,
    /// What the iterations yielded, for each result.
    terms: Vec<Vec<Val>>,
}

impl Driver for AffineParallel {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        let ir = machine.ir;
        for (terms, &term) in
            self.terms.iter_mut().zip(terminator.map_or(&[][..], |it| ir.operands(it)))
        {
            terms.push(machine.get(term).clone());
        }
        let next = self.iterations.advance(machine);
        if next.is_some() {
            return Ok(next);
        }
        let reductions = machine.results().iter().zip(machine.array("reductions")?);
        for ((&result, &kind), terms) in reductions.zip(&mut self.terms) {
            let kind = ir.as_bits(kind).ok_or(Halt::Unsupported)?;
            let total = match Combiner::numbered(kind, machine.number(ir.type_of(result))?)? {
                Some(combiner) => {
                    terms.insert(0, combiner.identity());
                    machine.reduce(combiner, terms)?
                }
                None => terms.pop().filter(|_| terms.is_empty()).unwrap_or(Val::Poison),
            };
            machine.set(result, total);
        }
        Ok(None)
    }
}

struct Forall {
    iterations: Iterations,
    /// Each shared tensor, and the iteration that wrote each of its elements.
    outputs: Vec<(Shaped, Vec<u64>)>,
    shared: Vec<Value>,
}

impl Forall {
    fn insert(&mut self, machine: &mut Machine<'_>, op: Op) -> Step {
        machine.current = op;
        machine.executed.insert(op);
        let target = machine
            .operands()
            .get(1)
            .filter(|_| machine.ir.kind(op) == Tensor::ParallelInsertSlice);
        let shared = self.shared.iter().position(|shared| Some(shared) == target);
        let (output, writers) = &mut self.outputs[shared.ok_or(Halt::Unsupported)?];
        for (position, element) in machine.inserted_elements(&output.shape)? {
            let writer = std::mem::replace(&mut writers[position], self.iterations.started);
            require(writer == 0 || writer == self.iterations.started, Reason::Race)?;
            output.elements[position] = element;
        }
        Ok(())
    }
}

impl Driver for Forall {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        let (ir, forall) = (machine.ir, machine.current);
        let blocks = terminator.into_iter().flat_map(|op| ir.child_blocks(op));
        blocks.flat_map(|block| ir.ops(block)).try_for_each(|op| self.insert(machine, op))?;
        machine.current = forall;
        let next = self.iterations.advance(machine);
        if next.is_none() {
            machine.define_all(self.outputs.drain(..).map(|(output, _)| output.into()))?;
        }
        Ok(next)
    }
}

impl Machine<'_> {
    /// What `block` computes, if that is one combining op on its two arguments.
    fn combiner_in(&self, block: Block) -> Option<Combiner> {
        let ir = self.ir;
        let op = ir.defining_op(*ir.operands(ir.last_op(block)?).first()?)?;
        let (&[a, b], Code::Elementwise(operation)) = (ir.arguments(block), &self.code[op.index()])
        else {
            return None;
        };
        Combiner::new(*operation).filter(|_| ir.operands(op) == [a, b] || ir.operands(op) == [b, a])
    }

    pub(crate) fn scf_parallel(&mut self) -> Step {
        let [lower, upper, steps] = [0, 1, 2].map(|group| self.indices(self.group(group)));
        let iterations = Iterations::new(self, lower?, &upper?, steps?)?;
        let totals = self.get_all(self.group(3));
        let terms = totals.iter().map(|initial| vec![initial.clone()]).collect();
        self.drive(Parallel { iterations, totals, terms, reducing: None })
    }

    pub(crate) fn scf_forall(&mut self) -> Step {
        let lower = self.mixed("staticLowerBound", self.group(0))?;
        let upper = self.mixed("staticUpperBound", self.group(1))?;
        let steps = self.mixed("staticStep", self.group(2))?;
        let iterations = Iterations::new(self, lower, &upper, steps)?;
        let shared =
            self.ir.arguments(iterations.body).get(upper.len()..).ok_or(Halt::Unsupported)?;
        self.forward(self.group(3), shared);
        let outputs = shared.iter().map(|&tensor| {
            let output = self.duplicate(self.get(tensor).as_shaped()?)?;
            let writers = vec![0; output.elements.len()];
            Ok((output, writers))
        });
        let outputs = outputs.collect::<Step<_>>()?;
        self.drive(Forall { iterations, outputs, shared: shared.to_vec() })
    }

    pub(crate) fn affine_parallel(&mut self) -> Step {
        let (lower, upper) = (self.map("lowerBoundsMap")?, self.map("upperBoundsMap")?);
        let bounds = |map, start, groups, pick: fn(i64, i64) -> i64| -> Step<Dims> {
            let all = self.map_operands(map, self.operands_from(start), Reason::BranchOnPoison)?;
            let mut all = all.into_iter();
            let group =
                |size| all.by_ref().take(size as usize).reduce(pick).ok_or(Halt::Unsupported);
            self.integers(groups)?.into_iter().map(group).collect()
        };
        let upper = bounds(upper, lower.inputs(), "upperBoundsGroups", i64::min)?;
        let lower = bounds(lower, 0, "lowerBoundsGroups", i64::max)?;
        let iterations = Iterations::new(self, lower, &upper, self.integers("steps")?)?;
        self.drive(AffineParallel { iterations, terms: vec![Vec::new(); self.results().len()] })
    }
}
