//! The structured ops of `linalg`. Each runs its body over its loops.

use std::rc::Rc;

use irsmith_ir::{AffineExpr, AffineMap, Block, Ir, Kind, Linalg, Op};

use super::LinalgOp;
use super::memref::overlap;
use super::storage::Storage;
use crate::arithmetic::{FastMath, FloatOp, Function, Operation};
use crate::control::Driver;
use crate::machine::{Machine, keyword};
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Points, Shaped, Val, points};

struct Operand {
    storage: Storage,
    map: AffineMap,
}

struct Structured {
    operands: Vec<Operand>,
    first_output: usize,
    body: Block,
    points: Points,
}

impl Driver for Structured {
    fn resume(&mut self, machine: &mut Machine<'_>, terminator: Option<Op>) -> Step<Option<Block>> {
        let ir = machine.ir;
        if let Some(terminator) = terminator {
            let point = machine.linalg_points.pop().ok_or(Halt::Unsupported)?;
            for (output, &element) in
                self.operands[self.first_output..].iter_mut().zip(ir.operands(terminator))
            {
                let indices = machine.map_indices(&output.map, &point)?;
                output.storage.write(machine, &indices, machine.get(element).clone())?;
            }
        }
        let Some(point) = self.points.next() else {
            let outputs = self.operands.drain(self.first_output..);
            return machine
                .define_all(outputs.filter_map(|it| it.storage.into_result()))
                .map(|()| None);
        };
        for (operand, &argument) in self.operands.iter().zip(ir.arguments(self.body)) {
            if !ir.uses(argument).is_empty() {
                let indices = machine.map_indices(&operand.map, &point)?;
                let element = operand.storage.read(machine, &indices)?;
                machine.set(argument, element);
            }
        }
        machine.linalg_points.push(point);
        Ok(Some(self.body))
    }
}

fn indexes_by(map: &AffineMap, dim: usize) -> bool {
    fn uses(expr: &AffineExpr, dim: usize) -> bool {
        match expr {
            AffineExpr::Binary(_, sides) => sides.iter().any(|side| uses(side, dim)),
            _ => expr.as_dim() == Some(dim),
        }
    }
    map.results.iter().any(|expr| uses(expr, dim))
}

/// If `op` is a structured op that sums or multiplies floats into an output, marks that step as
/// one whose order is open. Tiling, interchange and vectorization all reorder it, and the last
/// fuses it with a product.
pub(crate) fn mark_reductions(ir: &Ir, op: Op, code: &mut [Code]) {
    let maps = match (&code[op.index()], ir.kind(op)) {
        (Code::Linalg(LinalgOp::Structured(maps)), _) => Some(maps.to_vec()),
        (_, Kind::Linalg(_)) if !ir.regions(op).is_empty() => ir.loop_maps(op),
        _ => None,
    };
    let Some((maps, body)) = maps.zip(ir.entry_block(op, 0)) else { return };
    for (last, map) in maps.iter().rev().enumerate() {
        if (0..map.dims as usize).any(|dim| !indexes_by(map, dim)) {
            mark_accumulation(ir, body, last, code);
        }
    }
}

/// Marks the sum or product, if there is one, that `body` yields in place of one of its arguments.
/// Both are counted from the `last`.
pub(crate) fn mark_accumulation(ir: &Ir, body: Block, last: usize, code: &mut [Code]) {
    let new = ir.last_op(body).and_then(|it| ir.operands(it).iter().nth_back(last));
    let Some((&new, old)) = new.zip(ir.arguments(body).iter().nth_back(last)) else { return };
    let float_op = |code: &[Code], op: Op| match code[op.index()] {
        Code::Elementwise(Operation { function: Function::Float(kind, _), .. })
            if ir.parent_block(op) == Some(body) =>
        {
            Some(kind)
        }
        _ => None,
    };
    let Some(step) = ir.defining_op(new).filter(|&it| ir.operands(it).contains(old)) else {
        return;
    };
    if let Some(FloatOp::Add | FloatOp::Mul) = float_op(code, step) {
        code[step.index()].allow(FastMath::REDUCES | FastMath::CONTRACT);
        for term in ir.operands(step).iter().filter_map(|&it| ir.defining_op(it)) {
            if let Some(FloatOp::Mul) = float_op(code, term) {
                code[term.index()].allow(FastMath::CONTRACT);
            }
        }
    }
}

/// The trip count of each loop: the size of every dimension that it indexes directly.
fn loop_sizes(operands: &[Operand]) -> Step<Dims> {
    let mut sizes = vec![None; operands.first().map_or(0, |it| it.map.dims as usize)];
    for Operand { storage, map } in operands {
        for (expr, &size) in map.results.iter().zip(storage.shape()) {
            if let AffineExpr::Dim(dim) = *expr {
                let known = sizes.get_mut(dim as usize).ok_or(Halt::Unsupported)?;
                require(*known.get_or_insert(size) == size, Reason::ShapeMismatch)?;
            }
        }
    }
    sizes.into_iter().collect::<Option<_>>().ok_or(Halt::Unsupported)
}

impl Machine<'_> {
    pub(crate) fn linalg(&mut self, kind: Linalg) -> Step {
        match kind {
            Linalg::Yield => self.leave(),
            Linalg::Index => {
                let dim = self.integer("dim")? as usize;
                let index = self.linalg_points.last().and_then(|point| point.get(dim));
                self.define(Val::index(*index.ok_or(Halt::Unsupported)?))
            }
            Linalg::Generic
            | Linalg::Map
            | Linalg::Reduce
            | Linalg::Broadcast
            | Linalg::Transpose
            | Linalg::Fill
            | Linalg::Copy
            | Linalg::Add
            | Linalg::Sub
            | Linalg::Mul
            | Linalg::Dot
            | Linalg::Matvec
            | Linalg::Vecmat
            | Linalg::Matmul
            | Linalg::BatchMatmul
            | Linalg::Conv1D
            | Linalg::Conv2D
            | Linalg::Conv3D
            | Linalg::Conv1DNwcWcf
            | Linalg::Conv2DNhwcHwcf
            | Linalg::Conv3DNdhwcDhwcf => {
                self.structured(self.ir.loop_maps(self.current).ok_or(Halt::Unsupported)?)
            }
        }
    }

    pub(super) fn structured(&mut self, maps: Vec<AffineMap>) -> Step {
        let (ir, body) = (self.ir, self.body(0)?);
        let operands = self.operands().iter().zip(maps).map(|(&value, map)| {
            let (ty, val) = (ir.type_of(value), self.get(value));
            let storage = if ir.is_tensor(ty) || ir.is_memref(ty) {
                Storage::new(val)?
            } else {
                Storage::Tensor(Rc::new(Shaped { shape: Dims::new(), elements: vec![val.clone()] }))
            };
            Ok(Operand { storage, map })
        });
        let operands: Vec<_> = operands.collect::<Step<_>>()?;
        let outputs = ir.last_op(body).map_or(0, |terminator| ir.operands(terminator).len());
        let first_output = operands.len().checked_sub(outputs).ok_or(Halt::Unsupported)?;
        for output in first_output..operands.len() {
            operands[..output]
                .iter()
                .try_for_each(|other| self.check_independent(other, &operands[output]))?;
        }
        let sizes = loop_sizes(&operands)?;
        let outputs = operands.iter().zip(ir.arguments(body)).skip(first_output);
        for (output, _) in outputs.filter(|&(_, &old)| !ir.uses(old).is_empty()) {
            self.check_parallel_loops(&output.map, &sizes)?;
        }
        self.drive(Structured { operands, first_output, body, points: points(&sizes) })
    }

    /// The iterations of a loop that is declared parallel must not update one element.
    fn check_parallel_loops(&self, output: &AffineMap, sizes: &[i64]) -> Step {
        let loops = self.array("iterator_types").unwrap_or_default().iter().zip(sizes);
        let races = loops.enumerate().any(|(dim, (&kind, &size))| {
            size > 1 && keyword(self.ir, kind) == Some("parallel") && !indexes_by(output, dim)
        });
        require(!races || sizes.contains(&0), Reason::Race)
    }

    /// The loops may run in any order, so an output may only alias what it updates in place.
    fn check_independent(&self, other: &Operand, output: &Operand) -> Step {
        if let (Storage::Buffer(a), Storage::Buffer(b)) = (&other.storage, &output.storage)
            && a.buffer == b.buffer
            && !(a.is_same(b) && other.map == output.map && output.map.is_identity())
        {
            self.reserve(&a.sizes).and(self.reserve(&b.sizes))?;
            if overlap(a, b) {
                self.doubt("an output of a structured op overlaps another operand");
            }
        }
        Ok(())
    }
}
