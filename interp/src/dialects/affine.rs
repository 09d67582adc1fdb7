//! Affine expressions, and the `affine` dialect.

use irsmith_ir::{Affine, AffineExpr, AffineMap, AffineOperator, AttrKind, Value};

use crate::control::Range;
use crate::machine::Machine;
use crate::program::Code;
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Dims, Val};

/// An index, or the poison or unspecified value that stands in its place.
type Index = Result<i64, Val>;

fn index_of(val: &Val) -> Index {
    val.as_bits()
        .map(|bits| bits as i64)
        .ok_or_else(|| if val.is_poison() { val.clone() } else { Val::Unspecified })
}

fn to_val(index: Index) -> Val {
    index.map_or_else(|unknown| unknown, Val::index)
}

impl<'p> Machine<'p> {
    fn operate(&self, operator: AffineOperator, a: i64, b: i64) -> Index {
        let (value, overflowed) = match operator {
            AffineOperator::Add => a.overflowing_add(b),
            AffineOperator::Mul => a.overflowing_mul(b),
            _ if b <= 0 => return self.divide_by_non_positive(operator, a, b),
            AffineOperator::Mod => (a.rem_euclid(b), false),
            AffineOperator::FloorDiv => (a.div_euclid(b), false),
            AffineOperator::CeilDiv => (a.div_euclid(b) + i64::from(a % b != 0), false),
        };
        if overflowed {
            self.doubt("an affine expression overflows");
        }
        Ok(value)
    }

    /// Gives what the code from `lower-affine`, which assumes a positive divisor, would.
    fn divide_by_non_positive(&self, operator: AffineOperator, a: i64, b: i64) -> Index {
        self.doubt("an affine divisor is not positive");
        let value = match operator {
            AffineOperator::Mod => {
                a.checked_rem(b).map(|it| if it < 0 { it.wrapping_add(b) } else { it })
            }
            AffineOperator::FloorDiv if a < 0 => (!a).checked_div(b).map(|it| !it),
            AffineOperator::CeilDiv if a > 0 => (a - 1).checked_div(b).map(|it| it + 1),
            _ => a.checked_div(b),
        };
        value.ok_or(Val::Poison)
    }

    /// `input` gives the dimensions and then the symbols. Only those that are used matter.
    fn evaluate(&self, expr: &AffineExpr, dims: u32, input: &impl Fn(usize) -> Index) -> Index {
        match expr {
            AffineExpr::Dim(dim) => input(*dim as usize),
            AffineExpr::Symbol(symbol) => input(dims as usize + *symbol as usize),
            AffineExpr::Constant(value) => Ok(*value),
            AffineExpr::Binary(operator, sides) => {
                let a = self.evaluate(&sides[0], dims, input)?;
                self.operate(*operator, a, self.evaluate(&sides[1], dims, input)?)
            }
        }
    }

    fn evaluate_on(&self, expr: &AffineExpr, dims: u32, operands: &[Value]) -> Index {
        let input =
            |at: usize| index_of(operands.get(at).map_or(&Val::Unspecified, |&it| self.get(it)));
        self.evaluate(expr, dims, &input)
    }

    /// Applies `map` to numbers.
    pub(crate) fn map_indices(&self, map: &AffineMap, inputs: &[i64]) -> Step<Dims> {
        let input = |at: usize| inputs.get(at).copied().ok_or(Val::Unspecified);
        let results = map.results.iter().map(|expr| self.evaluate(expr, map.dims, &input));
        results.collect::<Result<_, _>>().map_err(|it| it.unusable(Reason::PoisonAddress))
    }

    pub(crate) fn map(&self, name: &str) -> Step<&'p AffineMap> {
        self.ir.as_affine_map(self.attribute(name)?).ok_or(Halt::Unsupported)
    }

    /// The attribute `map`, which is looked up ahead of time.
    fn own_map(&self) -> Step<&'p AffineMap> {
        let Code::Map(map) = self.code[self.current.index()] else { return Err(Halt::Unsupported) };
        self.ir.as_affine_map(map).ok_or(Halt::Unsupported)
    }

    /// Applies `map` to operands. A result that is poison is undefined, for `reason`.
    pub(crate) fn map_operands(
        &self,
        map: &AffineMap,
        operands: &[Value],
        reason: Reason,
    ) -> Step<Dims> {
        let mut results = Dims::new();
        for expr in &map.results {
            results.push(
                self.evaluate_on(expr, map.dims, operands).map_err(|it| it.unusable(reason))?,
            );
        }
        Ok(results)
    }

    /// The indices of an access whose memref is the operand at `position`.
    fn access_indices(&self, position: usize) -> Step<Dims> {
        self.map_operands(self.own_map()?, self.operands_from(position + 1), Reason::PoisonAddress)
    }

    pub(crate) fn affine(&mut self, kind: Affine) -> Step {
        match kind {
            Affine::Apply | Affine::Min | Affine::Max => {
                let map = self.own_map()?;
                let pick = if kind == Affine::Max { i64::max } else { i64::min };
                let results =
                    map.results.iter().map(|it| self.evaluate_on(it, map.dims, self.operands()));
                let picked = results.reduce(|a, b| Ok(pick(a?, b?))).ok_or(Halt::Unsupported)?;
                self.define(to_val(picked))
            }
            Affine::For => self.affine_for(),
            Affine::If => self.enter_once(usize::from(!self.is_in_set()?)),
            Affine::Parallel => self.affine_parallel(),
            Affine::Yield => self.leave(),
            Affine::Load => {
                let view = self.operand(0)?.as_view()?.clone();
                let element = self.load(&view, &self.access_indices(0)?)?;
                self.define(element)
            }
            Affine::Store => {
                let view = self.operand(1)?.as_view()?.clone();
                self.store(&view, &self.access_indices(1)?, &self.operand(0)?.clone())
            }
            Affine::VectorLoad => self.load_vector(&self.access_indices(0)?),
            Affine::VectorStore => self.store_vector(&self.access_indices(1)?),
            Affine::DmaStart => self.affine_dma(),
            Affine::DmaWait => {
                let indices = self.map_operands(
                    self.map("tag_map")?,
                    self.operands_from(1),
                    Reason::PoisonAddress,
                )?;
                self.finish_transfers(&(0, indices))
            }
            Affine::Prefetch => Ok(()),
            Affine::DelinearizeIndex => self.delinearize(),
            Affine::LinearizeIndex => self.define(to_val(self.linearize()?)),
        }
    }

    fn affine_for(&mut self) -> Step {
        let (lower, upper) = (self.map("lowerBoundMap")?, self.map("upperBoundMap")?);
        let bounds =
            |map, start| self.map_operands(map, self.operands_from(start), Reason::BranchOnPoison);
        let range = Range::of_indices(
            bounds(lower, 0)?.into_iter().max().ok_or(Halt::Unsupported)?,
            bounds(upper, lower.inputs())?.into_iter().min().ok_or(Halt::Unsupported)?,
            self.integer("step")?,
        );
        self.enter_loop(range, self.operands_from(lower.inputs() + upper.inputs()))
    }

    fn is_in_set(&self) -> Step<bool> {
        let AttrKind::IntegerSet(set) = self.ir.attr_kind(self.attribute("condition")?) else {
            return Err(Halt::Unsupported);
        };
        set.constraints.iter().try_fold(true, |holds, constraint| {
            let value = self.evaluate_on(&constraint.expr, set.dims, self.operands());
            let value = value.map_err(|it| it.unusable(Reason::BranchOnPoison))?;
            Ok(holds && if constraint.is_equality { value == 0 } else { value >= 0 })
        })
    }

    fn affine_dma(&mut self) -> Step {
        let (source, target) = (self.map("src_map")?, self.map("dst_map")?);
        let target_at = 1 + source.inputs();
        let tag_at = target_at + 1 + target.inputs();
        let indices =
            |map, at| self.map_operands(map, self.operands_from(at + 1), Reason::PoisonAddress);
        let tag = self.map("tag_map")?;
        let counts = self.indices(self.operands_from(tag_at + 1 + tag.inputs()))?;
        let places = [
            (0, indices(source, 0)?),
            (target_at, indices(target, target_at)?),
            (tag_at, indices(tag, tag_at)?),
        ];
        self.start_transfer(places, &counts)
    }

    /// The basis without its outer bound, which is also returned if there is one.
    fn basis(&self, dynamic: &[Value], rank: usize) -> Step<(Option<i64>, Dims)> {
        let mut basis = self.mixed("static_basis", dynamic)?;
        Ok(((basis.len() == rank && rank > 0).then(|| basis.remove(0)), basis))
    }

    fn delinearize(&mut self) -> Step {
        let (outer, basis) = self.basis(self.operands_from(1), self.results().len())?;
        require(basis.iter().chain(&outer).all(|&size| size > 0), Reason::DivisionByZero)?;
        let mut rest = match index_of(self.operand(0)?) {
            Ok(index) => index,
            Err(unknown) => return self.define_all(std::iter::repeat(unknown)),
        };
        if basis.iter().chain(&outer).try_fold(1, |it, &size| i64::checked_mul(it, size)).is_none()
        {
            self.doubt("the product of a basis overflows");
        }
        let mut digits = Dims::new();
        for &size in basis.iter().rev() {
            digits.push(rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        if outer.is_some_and(|outer| !(0..outer).contains(&rest)) {
            self.doubt("an index exceeds the outer bound of its basis");
        }
        digits.push(rest);
        self.define_all(digits.into_iter().rev().map(Val::index))
    }

    fn linearize(&self) -> Step<Index> {
        let digits = self.group(0);
        let (outer, basis) = self.basis(self.group(1), digits.len())?;
        let is_disjoint = self.attribute("disjoint").is_ok_and(|it| self.ir.as_bits(it) != Some(0));
        let sizes = std::iter::once(outer).chain(basis.iter().copied().map(Some));
        Ok(digits.iter().zip(sizes).enumerate().try_fold(0, |total, (position, (&digit, size))| {
            let digit = index_of(self.get(digit))?;
            let is_bounded = is_disjoint || position == 0;
            if size.is_some_and(|size| size <= 0 || is_bounded && !(0..size).contains(&digit)) {
                self.doubt("an index exceeds its basis");
                if is_disjoint && position > 0 {
                    return Err(Val::Poison);
                }
            }
            let scaled = self.operate(AffineOperator::Mul, total, size.unwrap_or(1))?;
            self.operate(AffineOperator::Add, scaled, digit)
        }))
    }
}
