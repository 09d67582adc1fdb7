//! The `scf` dialect, and the loops that `affine` shares with it.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{Fault, Scf};
use itertools::izip;

use super::emit::block_arguments;
use super::{Emitted, Translator};
use crate::Trap;
use crate::repr::{INDEX, Repr};

impl Translator<'_, '_> {
    pub(super) fn scf(&mut self, kind: Scf) -> Emitted<Vec<Value>> {
        match kind {
            Scf::ExecuteRegion => self.region(0, &[], &self.result_types()),
            Scf::If => self.conditional(self.operand(0)?),
            Scf::IndexSwitch => self.index_switch(),
            Scf::For => {
                let bounds = [self.operand(0)?, self.operand(1)?, self.operand(2)?];
                let is_signed = self.attribute("unsignedCmp").is_none();
                self.counted_loop(self.input(0)?, is_signed, bounds, &self.operands_from(3)?)
            }
            Scf::While => self.while_loop(),
            Scf::Parallel => self.scf_parallel(),
            Scf::Forall => self.forall(),
            // The op around a terminator translates it.
            Scf::Yield | Scf::Condition | Scf::Reduce | Scf::ReduceReturn | Scf::InParallel => None,
        }
    }

    pub(super) fn conditional(&mut self, condition: Value) -> Emitted<Vec<Value>> {
        self.choose(condition, &self.result_types(), |this, holds| {
            let region = usize::from(!holds);
            this.ir
                .entry_block(this.op, region)
                .map_or(Some(Vec::new()), |_| this.body(region, &[]))
        })
    }

    fn index_switch(&mut self) -> Emitted<Vec<Value>> {
        let (selector, exit) = (self.operand(0)?, self.block_for(&self.result_types())?);
        for (position, case) in self.integers("cases")?.into_iter().enumerate() {
            let (is_it, other) =
                (self.ins().icmp_imm_s(IntCC::Equal, selector, case), self.block_for(&[])?);
            self.proceed_if(is_it, other);
            let results = self.body(position + 1, &[])?;
            self.jump(exit, &results);
            self.enter(other);
        }
        let results = self.body(0, &[])?;
        self.jump(exit, &results);
        Some(self.enter(exit))
    }

    fn check_step(&mut self, repr: Repr, is_signed: bool, step: Value) {
        let zero = self.constant(repr, 0);
        let is_positive = self.compare(
            if is_signed { IntCC::SignedLessThan } else { IntCC::NotEqual },
            repr,
            zero,
            step,
        );
        self.guard(is_positive, Trap::NonPositiveStep);
    }

    pub(super) fn counted_loop(
        &mut self,
        repr: Repr,
        is_signed: bool,
        [lower, upper, step]: [Value; 3],
        initial: &[Value],
    ) -> Emitted<Vec<Value>> {
        self.check_step(repr, is_signed, step);
        let is_signed = is_signed && !Fault::JitUnsignedLoopBound.is_on();
        let below = if is_signed { IntCC::SignedLessThan } else { IntCC::UnsignedLessThan };
        let test =
            |this: &mut Self, state: &[Value]| Some(this.compare(below, repr, state[0], upper));
        let last = self.repeat(&[&[lower], initial].concat(), test, |this, state| {
            this.burn_fuel();
            let carried = this.body(0, state)?;
            let next = this.ins().iadd(state[0], step);
            Some([vec![this.wrap(repr, next)], carried].concat())
        })?;
        Some(last[1..].to_vec())
    }

    fn while_loop(&mut self) -> Emitted<Vec<Value>> {
        let (ir, results) = (self.ir, self.result_types());
        let before = self.block_for(&ir.types_of(ir.operands(self.op)))?;
        let (after, exit) = (self.block_for(&results)?, self.block_for(&results)?);
        self.jump(before, &self.operands()?);
        let arguments = self.enter(before);
        self.burn_fuel();
        let yielded = self.body(0, &arguments)?;
        let (&condition, forwarded) = yielded.split_first()?;
        let forwarded = block_arguments(forwarded);
        self.ins().brif(condition, after, &forwarded, exit, &forwarded);
        let arguments = self.enter(after);
        let next = self.body(1, &arguments)?;
        self.jump(before, &next);
        Some(self.enter(exit))
    }

    /// Runs `body(induction variables, carried)` for the iterations of a parallel loop, in order.
    pub(super) fn parallel_loop(
        &mut self,
        [lower, upper, steps]: [Vec<Value>; 3],
        initial: &[Value],
        body: impl FnOnce(&mut Self, &[Value], &[Value]) -> Emitted<Vec<Value>>,
    ) -> Emitted<Vec<Value>> {
        let mut trips = Vec::new();
        for (&lower, &upper, &step) in izip!(&lower, &upper, &steps) {
            self.check_step(INDEX, true, step);
            let end = self.ins().smax(lower, upper);
            let span = self.ins().isub(end, lower);
            trips.push(self.ceiling_unsigned(INDEX, span, step));
        }
        self.for_each_point(&trips, initial, |this, point, carried| {
            this.burn_fuel();
            let variables = izip!(point, &lower, &steps).map(|(&count, &lower, &step)| {
                let distance = this.ins().imul(count, step);
                this.ins().iadd(lower, distance)
            });
            let variables: Vec<_> = variables.collect();
            body(this, &variables, carried)
        })
    }

    fn scf_parallel(&mut self) -> Emitted<Vec<Value>> {
        let (ir, bounds) = (self.ir, [self.group(0)?, self.group(1)?, self.group(2)?]);
        self.parallel_loop(bounds, &self.group(3)?, |this, variables, totals| {
            let reduce = this.block(ir.entry_block(this.op, 0)?, variables)?;
            let terms = this.values(ir.operands(reduce))?;
            let combined = totals.iter().zip(terms).enumerate().map(|(region, (&total, term))| {
                let terminator = this.block(ir.entry_block(reduce, region)?, &[total, term])?;
                this.values(ir.operands(terminator))?.pop()
            });
            combined.collect()
        })
    }

    fn forall(&mut self) -> Emitted<Vec<Value>> {
        let (ir, forall) = (self.ir, self.op);
        let mut list = |name, group| self.fill(&ir.static_dims(forall, name), &self.group(group)?);
        let bounds =
            [list("staticLowerBound", 0)?, list("staticUpperBound", 1)?, list("staticStep", 2)?];
        let (body, shared) = (ir.entry_block(forall, 0)?, self.group(3)?);
        let outputs: Vec<_> = shared.iter().map(|&tensor| self.duplicate(tensor)).collect();
        self.parallel_loop(bounds, &[], |this, variables, _| {
            let terminator = this.block(body, &[variables, &shared].concat())?;
            this.bind(ir.arguments(body).get(variables.len()..)?, &outputs);
            for insert in ir.child_blocks(terminator).flat_map(|block| ir.ops(block)) {
                this.op = insert;
                (ir.kind(insert) == irsmith_ir::Tensor::ParallelInsertSlice).then_some(())?;
                this.insert_slice_into(this.operand(1)?)?;
            }
            this.op = forall;
            Some(Vec::new())
        })?;
        Some(outputs)
    }
}
