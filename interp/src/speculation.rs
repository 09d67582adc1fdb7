//! Goes on, with poison, past ops that MLIR declares safe to run anywhere.
//!
//! Such an op is undefined on bad operands, and yet a pass may move it to where it gets them. A
//! run with [`Speculation::Poison`] shows whether anything then depends on it.

use irsmith_ir::{Affine, Kind, MemRef, Op, Scf, Tensor, Traits, Vector};

use crate::control::Scope;
use crate::machine::Machine;
use crate::stop::{Halt, Reason, Step};

/// How many loops one run may give up, each of which gets all the fuel.
const MAX_ABANDONED_LOOPS: u32 = 3;

/// What a run has gone on past.
#[derive(Default)]
pub(crate) struct Excused {
    ops: u32,
    loops: u32,
}

impl Machine<'_> {
    /// Goes on after the op that stopped with `halt`, or fails with that.
    pub(crate) fn speculate(&mut self, halt: Halt) -> Step {
        let op = match halt {
            Halt::OutOfFuel => self.abandon_loop().ok_or(halt)?,
            Halt::Undefined(reason) if self.is_declared_safe(reason) => self.current,
            Halt::Undefined(Reason::PoisonAddress | Reason::BranchOnPoison)
            | Halt::Indeterminate
                if self.excused.ops > 0 && self.only_passes_poison_on() =>
            {
                self.current
            }
            _ => return Err(halt),
        };
        self.excused.ops += 1;
        for &result in self.ir.results(op) {
            self.set(result, self.poison(self.ir.type_of(result))?);
        }
        self.next = self.ir.next_op(op);
        Ok(())
    }

    fn is_declared_safe(&self, reason: Reason) -> bool {
        use MemRef::{Cast, CollapseShape, ExpandShape, ReinterpretCast, Reshape, SubView, View};
        let is_on_tensor = |at| self.operand_type(at).is_ok_and(|ty| self.ir.is_tensor(ty));
        let is_bad_operand =
            matches!(reason, Reason::OutOfBounds | Reason::ShapeMismatch | Reason::PoisonAddress);
        match self.ir.kind(self.current) {
            // `DimOp::getSpeculatability` needs a constant index that is in range.
            Kind::Tensor(Tensor::Dim | Tensor::ParallelInsertSlice) => false,
            // TensorOps.td and MemRefOps.td give these the trait `Pure`.
            Kind::Tensor(_)
            | Kind::MemRef(
                Cast | CollapseShape | ExpandShape | ReinterpretCast | Reshape | SubView | View,
            ) => is_bad_operand,
            // Their `getSpeculatability` asks only that they work on a tensor.
            Kind::Vector(Vector::TransferRead) => is_bad_operand && is_on_tensor(0),
            Kind::Vector(Vector::TransferWrite) => is_bad_operand && is_on_tensor(1),
            // So does that of linalg's ops, and of its `pack` and `unpack`.
            _ if self.ir.op_name(self.current).starts_with("linalg.") => {
                let mut types = self.operands().iter().map(|&it| self.ir.type_of(it));
                reason == Reason::ShapeMismatch
                    && !self.results().is_empty()
                    && !types.any(|ty| self.ir.is_memref(ty))
            }
            // MemRefOps.td does not say what a negative size does, and `buffer-hoisting` moves an
            // allocation up as far as its operands allow.
            kind => reason == Reason::ShapeMismatch && kind.traits().contains(Traits::ALLOCATES),
        }
    }

    /// Whether the current op has a poison operand, and nothing but its results can show that.
    fn only_passes_poison_on(&self) -> bool {
        let manages_storage = Traits::ALLOCATES | Traits::FREES;
        self.operands().iter().flat_map(|&it| self.get(it).lanes()).any(|lane| lane.is_poison())
            && (self.ir.traits(self.current).intersects(manages_storage)
                || self.has_no_effect(self.current))
    }

    fn has_no_effect(&self, root: Op) -> bool {
        let ir = self.ir;
        ir.walk(root).all(|op| {
            let traits = ir.traits(op);
            let on_values = !ir.operands(op).iter().any(|&it| ir.is_memref(ir.type_of(it)));
            match ir.kind(op) {
                Kind::Linalg(_) | Kind::Vector(Vector::TransferRead | Vector::TransferWrite) => {
                    on_values
                }
                Kind::Scf(Scf::While) | Kind::Cf(_) | Kind::Async(_) => false,
                _ => traits.intersects(Traits::NO_EFFECT | Traits::RECURSIVE_EFFECTS),
            }
        })
    }

    /// Leaves the outermost counted loop without effects that is running in this call. SCFOps.td
    /// and AffineOps.td make one speculatable, however long it is.
    fn abandon_loop(&mut self) -> Option<Op> {
        let is_counted = |op| {
            matches!(
                self.ir.kind(op),
                Kind::Scf(Scf::For) | Kind::Affine(Affine::For | Affine::Parallel)
            ) && self.has_no_effect(op)
        };
        let op = self.ir.ancestors(self.current).filter(|&op| is_counted(op)).last()?;
        self.excused.loops += 1;
        if self.excused.loops > MAX_ABANDONED_LOOPS {
            return None;
        }
        while let Some(owner) = self.scopes.last().and_then(Scope::owner)
            && self.ir.is_within(owner, op)
        {
            self.scopes.pop();
            if matches!(self.ir.kind(owner), Kind::Linalg(_)) {
                self.linalg_points.pop();
            }
        }
        self.fuel.set(self.limits.fuel);
        Some(op)
    }
}
