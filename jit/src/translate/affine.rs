//! Affine expressions, and the `affine` dialect.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use irsmith_ir::{Affine, AffineExpr, AffineMap, AffineOperator, AttrKind};
use itertools::izip;

use super::elementwise::ATOMIC_KINDS;
use super::{Emitted, Translator};
use crate::repr::{INDEX, Repr};

impl<'m> Translator<'_, 'm> {
    /// The floored quotient and its remainder. A divisor below one means nothing, and counts as one.
    fn floor_divide(&mut self, a: Value, divisor: Value) -> (Value, Value) {
        let one = self.index(1);
        let divisor = self.ins().smax(divisor, one);
        // For a negative dividend, floor(a / d) is the complement of (complement of a) / d.
        let sign = self.ins().sshr_imm_s(a, 63);
        let folded = self.ins().bxor(a, sign);
        let quotient = self.ins().udiv(folded, divisor);
        let quotient = self.ins().bxor(quotient, sign);
        let product = self.ins().imul(quotient, divisor);
        (quotient, self.ins().isub(a, product))
    }

    fn expression(&mut self, expr: &AffineExpr, dims: u32, inputs: &[Value]) -> Emitted<Value> {
        let (operator, sides) = match expr {
            AffineExpr::Dim(dim) => return inputs.get(*dim as usize).copied(),
            AffineExpr::Symbol(symbol) => {
                return inputs.get(dims as usize + *symbol as usize).copied();
            }
            AffineExpr::Constant(value) => return Some(self.index(*value)),
            AffineExpr::Binary(operator, sides) => (operator, sides),
        };
        let (a, b) =
            (self.expression(&sides[0], dims, inputs)?, self.expression(&sides[1], dims, inputs)?);
        Some(match operator {
            AffineOperator::Add => self.ins().iadd(a, b),
            AffineOperator::Mul => self.ins().imul(a, b),
            AffineOperator::FloorDiv => self.floor_divide(a, b).0,
            AffineOperator::Mod => self.floor_divide(a, b).1,
            AffineOperator::CeilDiv => {
                let (floor, remainder) = self.floor_divide(a, b);
                let above = self.ins().iadd_imm_s(floor, 1);
                self.ins().select(remainder, above, floor)
            }
        })
    }

    pub(super) fn apply(&mut self, map: &AffineMap, inputs: &[Value]) -> Emitted<Vec<Value>> {
        map.results.iter().map(|expr| self.expression(expr, map.dims, inputs)).collect()
    }

    pub(super) fn map(&self, name: &str) -> Emitted<&'m AffineMap> {
        self.ir.as_affine_map(self.attribute(name)?)
    }

    /// Applies the map called `name` to the operands from `start` on.
    fn apply_named(&mut self, name: &str, start: usize) -> Emitted<Vec<Value>> {
        self.apply(self.map(name)?, &self.operands_from(start)?)
    }

    fn extreme(
        &mut self,
        is_greatest: bool,
        values: impl IntoIterator<Item = Value>,
    ) -> Emitted<Value> {
        values
            .into_iter()
            .reduce(|a, b| if is_greatest { self.ins().smax(a, b) } else { self.ins().smin(a, b) })
    }

    pub(super) fn affine(&mut self, kind: Affine) -> Emitted<Vec<Value>> {
        match kind {
            Affine::Apply | Affine::Min | Affine::Max => {
                let results = self.apply_named("map", 0)?;
                Some(vec![self.extreme(kind == Affine::Max, results)?])
            }
            Affine::For => {
                let upper_start = self.map("lowerBoundMap")?.inputs();
                let initial =
                    self.operands_from(upper_start + self.map("upperBoundMap")?.inputs())?;
                let (lower, upper) = (
                    self.apply_named("lowerBoundMap", 0)?,
                    self.apply_named("upperBoundMap", upper_start)?,
                );
                let bounds = [
                    self.extreme(true, lower)?,
                    self.extreme(false, upper)?,
                    self.index(self.integer("step")?),
                ];
                self.counted_loop(INDEX, true, bounds, &initial)
            }
            Affine::If => {
                let condition = self.is_in_set()?;
                self.conditional(condition)
            }
            Affine::Parallel => self.affine_parallel(),
            Affine::Load => self.apply_named("map", 1).and_then(|at| self.load_element_at(&at)),
            Affine::Store => self.apply_named("map", 2).and_then(|at| self.store_element_at(&at)),
            Affine::VectorLoad => {
                self.apply_named("map", 1).and_then(|start| self.load_vector(&start))
            }
            Affine::VectorStore => {
                self.apply_named("map", 2).and_then(|start| self.store_vector(&start))
            }
            Affine::DmaStart => {
                let target = 1 + self.map("src_map")?.inputs();
                let counts =
                    target + 2 + self.map("dst_map")?.inputs() + self.map("tag_map")?.inputs();
                let ends = [
                    (0, self.apply_named("src_map", 1)?),
                    (target, self.apply_named("dst_map", target + 1)?),
                ];
                self.dma(ends, &self.operands_from(counts)?)
            }
            Affine::DmaWait | Affine::Prefetch => Some(Vec::new()),
            Affine::DelinearizeIndex => {
                let (mut rest, mut digits) = (self.operand(0)?, Vec::new());
                let basis = self.basis(&self.operands_from(1)?)?;
                for &size in basis.iter().rev().take(self.result_types().len().checked_sub(1)?) {
                    let (quotient, digit) = self.floor_divide(rest, size);
                    digits.insert(0, digit);
                    rest = quotient;
                }
                Some([vec![rest], digits].concat())
            }
            Affine::LinearizeIndex => {
                let (digits, basis) = (self.group(0)?, self.basis(&self.group(1)?)?);
                let (&first, rest) = digits.split_first()?;
                let sizes = basis.get(basis.len().checked_sub(rest.len())?..)?;
                Some(vec![rest.iter().zip(sizes).fold(first, |total, (&digit, &size)| {
                    let scaled = self.ins().imul(total, size);
                    self.ins().iadd(scaled, digit)
                })])
            }
            Affine::Yield => None,
        }
    }

    fn basis(&mut self, dynamic: &[Value]) -> Emitted<Vec<Value>> {
        self.fill(&self.ir.static_dims(self.op, "static_basis"), dynamic)
    }

    fn is_in_set(&mut self) -> Emitted<Value> {
        let AttrKind::IntegerSet(set) = self.ir.attr_kind(self.attribute("condition")?) else {
            return None;
        };
        let (operands, always) = (self.operands()?, self.constant(Repr::Int(1), 1));
        set.constraints.iter().try_fold(always, |all, constraint| {
            let value = self.expression(&constraint.expr, set.dims, &operands)?;
            let condition =
                if constraint.is_equality { IntCC::Equal } else { IntCC::SignedGreaterThanOrEqual };
            let holds = self.ins().icmp_imm_s(condition, value, 0);
            Some(self.ins().band(all, holds))
        })
    }

    fn grouped_bounds(
        &mut self,
        map: &str,
        groups: &str,
        start: usize,
        is_lower: bool,
    ) -> Emitted<Vec<Value>> {
        let mut all = self.apply_named(map, start)?.into_iter();
        self.integers(groups)?
            .into_iter()
            .map(|size| self.extreme(is_lower, all.by_ref().take(size as usize)))
            .collect()
    }

    fn affine_parallel(&mut self) -> Emitted<Vec<Value>> {
        let upper_start = self.map("lowerBoundsMap")?.inputs();
        let bounds = [
            self.grouped_bounds("lowerBoundsMap", "lowerBoundsGroups", 0, true)?,
            self.grouped_bounds("upperBoundsMap", "upperBoundsGroups", upper_start, false)?,
            self.integers("steps")?.into_iter().map(|step| self.index(step)).collect(),
        ];
        let reductions = self.integers("reductions")?.into_iter().zip(self.result_types());
        let reductions =
            reductions.map(|(kind, ty)| Some((*ATOMIC_KINDS.get(kind as usize)?, self.repr(ty)?)));
        let reductions: Vec<_> = reductions.collect::<Emitted<_>>()?;
        let initial: Vec<_> = reductions
            .iter()
            .map(|&(kind, repr)| self.neutral(kind.unwrap_or(irsmith_ir::Arith::AddI), repr))
            .collect();
        self.parallel_loop(bounds, &initial, |this, variables, totals| {
            let terms = izip!(this.body(0, variables)?, totals, reductions);
            terms
                .map(|(term, &total, (kind, repr))| {
                    kind.map_or(Some(term), |kind| this.binary(kind, repr, total, term))
                })
                .collect()
        })
    }
}
