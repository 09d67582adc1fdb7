//! Ops that are loop nests over indexing maps: `linalg`, and the reductions of `vector`.

use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{AffineExpr, AffineMap, Arith, Linalg, Type};
use itertools::izip;

use super::emit::At;
use super::{Emitted, Translator};
use crate::repr::Repr;

#[derive(Clone)]
struct Operand {
    value: Value,
    ty: Type,
    map: AffineMap,
    /// Whether this is an array to index, or else the same value at every point.
    is_indexed: bool,
}

/// The map that picks `dims` of `loops`.
fn projection(loops: usize, dims: impl IntoIterator<Item = usize>) -> AffineMap {
    let mut map = AffineMap::identity(loops as u32);
    map.results = dims.into_iter().map(|dim| AffineExpr::Dim(dim as u32)).collect();
    map
}

impl Translator<'_, '_> {
    /// The trip counts of the loops, from the dimensions that they index directly.
    fn loop_sizes(&mut self, operands: &[Operand]) -> Emitted<Vec<Value>> {
        let mut sizes = vec![None; operands.first()?.map.dims as usize];
        for operand in operands.iter().filter(|it| it.is_indexed) {
            for (expr, size) in
                operand.map.results.iter().zip(self.sizes(operand.value, operand.ty)?)
            {
                if let AffineExpr::Dim(dim) = *expr {
                    sizes.get_mut(dim as usize)?.get_or_insert(size);
                }
            }
        }
        sizes.into_iter().collect()
    }

    fn element_at(&mut self, operand: &Operand, point: &[Value]) -> Emitted<Value> {
        if !operand.is_indexed {
            return Some(operand.value);
        }
        let indices = self.apply(&operand.map, point)?;
        self.load(operand.value, operand.ty, At::Indices(&indices))
    }

    fn store_at(&mut self, operand: &Operand, point: &[Value], element: Value) -> Emitted {
        let indices = self.apply(&operand.map, point)?;
        self.store(operand.value, operand.ty, At::Indices(&indices), element)
    }

    pub(super) fn linalg(&mut self, kind: Linalg) -> Emitted<Vec<Value>> {
        match kind {
            Linalg::Yield => None,
            Linalg::Index => Some(vec![*self.point.get(self.integer("dim")? as usize)?]),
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
            | Linalg::Conv3DNdhwcDhwcf => self.structured(),
        }
    }

    fn structured(&mut self) -> Emitted<Vec<Value>> {
        let (ir, op) = (self.ir, self.op);
        let operands = izip!(self.operands()?, ir.types_of(ir.operands(op)), ir.loop_maps(op)?);
        let operands = operands.map(|(value, ty, map)| Operand {
            value,
            ty,
            map,
            is_indexed: ir.is_tensor(ty) || ir.is_memref(ty),
        });
        let mut operands: Vec<_> = operands.collect();
        let body = ir.entry_block(op, 0)?;
        let first_output = operands.len().checked_sub(ir.operands(ir.last_op(body)?).len())?;
        let mut results = Vec::new();
        for output in operands[first_output..].iter_mut().filter(|it| ir.is_tensor(it.ty)) {
            output.value = self.duplicate(output.value);
            results.push(output.value);
        }
        let sizes = self.loop_sizes(&operands)?;
        self.for_each_point(&sizes, &[], |this, point, _| {
            this.burn_fuel();
            for (operand, argument) in operands.iter().zip(ir.arguments(body)) {
                if !ir.uses(*argument).is_empty() {
                    let element = this.element_at(operand, point)?;
                    this.bind(&[*argument], &[element]);
                }
            }
            let outer = std::mem::replace(&mut this.point, point.to_vec());
            let yielded = this.body(0, &[])?;
            this.point = outer;
            operands[first_output..]
                .iter()
                .zip(yielded)
                .try_for_each(|(output, element)| this.store_at(output, point, element))?;
            Some(Vec::new())
        })?;
        Some(results)
    }

    /// The op of `arith` that `name` stands for, or else the op's `kind`.
    fn combining_op(&self, name: Option<&str>) -> Emitted<Arith> {
        let is_float = matches!(self.output()?, Repr::Float(_));
        Some(match name.or_else(|| self.keyword("kind")).unwrap_or("add") {
            "add" if is_float => Arith::AddF,
            "mul" if is_float => Arith::MulF,
            "add" => Arith::AddI,
            "mul" => Arith::MulI,
            "and" => Arith::AndI,
            "or" => Arith::OrI,
            "xor" => Arith::XOrI,
            other => {
                *Arith::ALL.iter().find(|op| op.name().strip_prefix("arith.") == Some(other))?
            }
        })
    }

    fn vector_operand(&self, position: usize, map: AffineMap) -> Emitted<Operand> {
        let (value, ty) = (self.operand(position)?, self.operand_type(position)?);
        Some(Operand { value, ty, map, is_indexed: self.ir.is_vector(ty) })
    }

    /// Combines the product of `factors` at each point into the result, which `map` indexes and
    /// which starts as the operand at `start`, if there is one.
    fn accumulate(
        &mut self,
        factors: &[Operand],
        start: usize,
        map: AffineMap,
    ) -> Emitted<Vec<Value>> {
        let (ty, repr) = (self.result_type()?, self.output()?);
        let (combine, multiply) = (self.combining_op(None)?, self.combining_op(Some("mul"))?);
        let (is_indexed, start) = (self.ir.is_vector(ty), self.operand(start));
        let value = match (is_indexed, start) {
            (true, Some(start)) => self.duplicate(start),
            (true, None) => self.arbitrary(ty)?,
            (false, start) => start.unwrap_or_else(|| self.neutral(combine, repr)),
        };
        let mask = self.enclosing_mask().map(|(value, ty)| Operand {
            value,
            ty,
            map: AffineMap::identity(map.dims),
            is_indexed: true,
        });
        let sizes = self.loop_sizes(factors)?;
        self.for_each_point(&sizes, &[value], |this, point, carried| {
            let result = Operand { value: carried[0], ty, map, is_indexed };
            let mut product = None;
            for factor in factors {
                let (lane, from) =
                    (this.element_at(factor, point)?, Repr::of_elements(this.ir, factor.ty)?);
                let lane = if let Repr::Int(_) = repr {
                    this.resize(true, from, repr, lane)
                } else {
                    this.convert_float(from, repr, lane)?
                };
                product = product
                    .map_or(Some(lane), |product| this.binary(multiply, repr, product, lane));
            }
            let old = this.element_at(&result, point)?;
            let mut new = if is_indexed && start.is_none() {
                product?
            } else {
                this.binary(combine, repr, old, product?)?
            };
            if let Some(mask) = &mask {
                let is_active = this.element_at(mask, point)?;
                new = this.ins().select(is_active, new, old);
            }
            if is_indexed {
                this.store_at(&result, point, new).map(|()| carried.to_vec())
            } else {
                Some(vec![new])
            }
        })
    }

    pub(super) fn reduction(&mut self, reduced: &[i64]) -> Emitted<Vec<Value>> {
        let rank = self.ir.rank(self.operand_type(0)?)?;
        let kept = projection(rank, (0..rank).filter(|&dim| !reduced.contains(&(dim as i64))));
        self.accumulate(&[self.vector_operand(0, projection(rank, 0..rank))?], 1, kept)
    }

    pub(super) fn contraction(&mut self) -> Emitted<Vec<Value>> {
        let maps = self.ir.as_array(self.attribute("indexing_maps")?)?;
        let map = |position: usize| self.ir.as_affine_map(*maps.get(position)?).cloned();
        self.accumulate(
            &[self.vector_operand(0, map(0)?)?, self.vector_operand(1, map(1)?)?],
            2,
            map(2)?,
        )
    }

    pub(super) fn outer_product(&mut self) -> Emitted<Vec<Value>> {
        let rank = self.ir.rank(self.result_type()?)?;
        let factors = [
            self.vector_operand(0, projection(rank, [0]))?,
            self.vector_operand(1, projection(rank, 1..rank))?,
        ];
        self.accumulate(&factors, 2, projection(rank, 0..rank))
    }

    /// The second result serves as the running total of each line.
    pub(super) fn scan(&mut self) -> Emitted<Vec<Value>> {
        let (axis, is_inclusive) =
            (self.integer("reduction_dim")? as usize, self.integer("inclusive")? != 0);
        let (rank, repr, combine) =
            (self.ir.rank(self.result_type()?)?, self.output()?, self.combining_op(None)?);
        let source = self.vector_operand(0, projection(rank, 0..rank))?;
        let initial =
            self.vector_operand(1, projection(rank, (0..rank).filter(|&dim| dim != axis)))?;
        let [prefixes, totals] = [&source, &initial]
            .map(|like| Operand { value: self.duplicate(like.value), ..like.clone() });
        let sizes = self.loop_sizes(std::slice::from_ref(&source))?;
        self.for_each_point(&sizes, &[], |this, point, _| {
            let (index, mut from) = (*point.get(axis)?, point.to_vec());
            if !is_inclusive {
                let previous = this.ins().iadd_imm_s(index, -1);
                from[axis] = this.ins().select(index, previous, index);
            }
            let (total, lane) =
                (this.element_at(&totals, point)?, this.element_at(&source, &from)?);
            let combined = this.binary(combine, repr, total, lane)?;
            let prefix =
                this.ins().select(index, combined, if is_inclusive { lane } else { total });
            this.store_at(&prefixes, point, prefix)?;
            this.store_at(&totals, point, prefix).map(|()| Vec::new())
        })?;
        Some(vec![prefixes.value, totals.value])
    }
}
