//! The `vector` ops that combine lanes.
use itertools::Itertools;

use crate::arithmetic::{Combiner, FastMath, FloatOp, Function, Number, Rounding, fast_math_of};
use crate::machine::{Machine, keyword};
use crate::stop::{Halt, Step};
use crate::value::{Dims, Val, points, position};

impl Machine<'_> {
    fn combiner(&self) -> Step<Combiner> {
        let kind = self.attribute("kind").ok().and_then(|kind| keyword(self.ir, kind));
        Combiner::named(kind.unwrap_or("add"), self.number(self.result_type()?)?)
    }

    /// The lanes of the first operand that no enclosing mask hides, with their indices.
    fn active_lanes(&self) -> Step<Vec<(Dims, Val)>> {
        let (source, mask) = (self.shaped(0)?, self.enclosing_mask()?);
        self.reserve(&source.shape)?;
        let lanes = points(&source.shape).zip(source.elements.iter().cloned());
        Ok(lanes.filter(|(point, _)| mask.allows(point)).collect())
    }

    pub(super) fn reduction(&mut self) -> Step {
        let lanes = self.active_lanes()?.into_iter().map(|(_, lane)| lane);
        let terms: Vec<_> = self.operand(1).ok().cloned().into_iter().chain(lanes).collect();
        let mut combiner = self.combiner()?;
        combiner.0.flags.fast_math = fast_math_of(self.ir, self.current);
        let total = self.reduce(combiner, &terms)?;
        self.define(if terms.is_empty() { self.unspecified(total) } else { total })
    }

    /// One list of terms for each lane of the accumulator, starting with that lane.
    fn accumulators(&self, position: usize) -> Step<Vec<Vec<Val>>> {
        Ok(self.operand(position)?.lanes().iter().map(|lane| vec![lane.clone()]).collect())
    }

    pub(super) fn multi_reduction(&mut self) -> Step {
        let (reduced, shape, combiner) =
            (self.integers("reduction_dims")?, self.result_shape()?, self.combiner()?);
        if reduced.is_empty() {
            // Its folder gives the source, and its lowering combines that with the accumulator.
            self.doubt("a vector is reduced over no dimensions");
        }
        // MLIR's verifier lets these through.
        let rank = self.shaped(0)?.shape.len() as i64;
        if !reduced.iter().all(|dim| (0..rank).contains(dim)) || !reduced.iter().all_unique() {
            return Err(Halt::Unsupported);
        }
        let mut terms = self.accumulators(1)?;
        for (point, lane) in self.active_lanes()? {
            let kept = (0..).zip(point).filter(|(dim, _)| !reduced.contains(dim));
            let kept: Dims = kept.map(|(_, index)| index).collect();
            position(&shape, &kept)
                .and_then(|at| terms.get_mut(at))
                .ok_or(Halt::Unsupported)?
                .push(lane);
        }
        self.define_lanes(
            terms.iter().map(|terms| self.reduce(combiner, terms)).collect::<Step<_>>()?,
        )
    }

    /// The operand at `position`, extended to the type of the result.
    fn promoted(&self, position: usize) -> Step<Val> {
        let function =
            match (self.number(self.operand_type(position)?)?, self.number(self.result_type()?)?) {
                (Number::Int(from), Number::Int(to)) => {
                    Function::Resize { is_signed: true, from, to }
                }
                (Number::Float(from), Number::Float(to)) => {
                    Function::FloatToFloat { from, to, rounding: Rounding::NearestEven }
                }
                _ => return Err(Halt::Unsupported),
            };
        self.apply(&function.into(), &[self.operand(position)?])
    }

    pub(super) fn contraction(&mut self) -> Step {
        let maps = self.array("indexing_maps")?.iter().map(|&map| self.ir.as_affine_map(map));
        let Some(&[left_map, right_map, result_map]) = maps.collect::<Option<Vec<_>>>().as_deref()
        else {
            return Err(Halt::Unsupported);
        };
        let (left, right) = (self.promoted(0)?, self.promoted(1)?);
        let (left, right, shape) = (left.as_shaped()?, right.as_shaped()?, self.result_shape()?);
        let mut loops = Dims::from_elem(1, left_map.dims as usize);
        let dims: Dims = (0..loops.len() as i64).collect();
        for (map, operand) in [(left_map, left), (right_map, right)] {
            for (dim, &size) in self.map_indices(map, &dims)?.into_iter().zip(&operand.shape) {
                *loops.get_mut(dim as usize).ok_or(Halt::Unsupported)? = size;
            }
        }
        self.reserve(&loops)?;

        let (combiner, mask) = (self.combiner()?, self.enclosing_mask()?);
        let mut multiply = Combiner::named("mul", self.number(self.result_type()?)?)?;
        if multiply.rounds() {
            multiply.0.flags.fast_math = FastMath::CONTRACT;
        }
        let mut terms = self.accumulators(2)?;
        for point in points(&loops).filter(|point| mask.allows(point)) {
            let a = left.at(&self.map_indices(left_map, &point)?)?.clone();
            let b = right.at(&self.map_indices(right_map, &point)?)?.clone();
            let product = self.apply(&multiply.0, &[&a, &b])?;
            let at = position(&shape, &self.map_indices(result_map, &point)?);
            at.and_then(|at| terms.get_mut(at)).ok_or(Halt::Unsupported)?.push(product);
        }
        self.define_lanes(
            terms.iter().map(|terms| self.reduce(combiner, terms)).collect::<Step<_>>()?,
        )
    }

    pub(super) fn outer_product(&mut self) -> Step {
        let (combiner, mask) = (self.combiner()?, self.enclosing_mask()?);
        let multiply = Combiner::named("mul", self.number(self.result_type()?)?)?;
        let (left, right) = (self.operand(0)?.lanes(), self.operand(1)?.lanes());
        let accumulator = self.operand(2).ok().map(Val::as_shaped).transpose()?;
        let product = self.tabulate(&self.result_shape()?, |point| {
            let lane = |lanes: &[Val], dim| {
                lanes
                    .get(point.get(dim).map_or(0, |&at: &i64| at as usize))
                    .cloned()
                    .ok_or(Halt::Unsupported)
            };
            let (a, b) = (&lane(left, 0)?, &lane(right, 1)?);
            match (accumulator.map(|it| it.at(point)).transpose()?, combiner.0.function) {
                (old, _) if !mask.allows(point) => Ok(old.cloned().unwrap_or(Val::Unspecified)),
                (None, _) => self.apply(&multiply.0, &[a, b]),
                (Some(old), Function::Float(FloatOp::Add, format)) => {
                    self.apply(&Function::Float(FloatOp::MultiplyAdd, format).into(), &[a, b, old])
                }
                (Some(old), _) => {
                    self.apply(&combiner.0, &[&self.apply(&multiply.0, &[a, b])?, old])
                }
            }
        })?;
        self.define(product)
    }

    pub(super) fn scan(&mut self) -> Step {
        let (source, initial, combiner) = (self.shaped(0)?, self.shaped(1)?, self.combiner()?);
        let (axis, is_inclusive) =
            (self.integer("reduction_dim")? as usize, self.integer("inclusive")? != 0);
        let length = *source.shape.get(axis).ok_or(Halt::Unsupported)?;
        let prefix = |others: &[i64], index: i64| {
            let mut terms =
                if is_inclusive { Vec::new() } else { vec![initial.at(others)?.clone()] };
            for earlier in 0..self.reserve(&[index + i64::from(is_inclusive)])? as i64 {
                let mut point = Dims::from_slice(others);
                point.insert(axis.min(others.len()), earlier);
                terms.push(source.at(&point)?.clone());
            }
            self.reduce(combiner, &terms)
        };
        let prefixes = self.tabulate(&source.shape, |point| {
            let mut others = Dims::from_slice(point);
            let index = others.remove(axis);
            prefix(&others, index)
        })?;
        let last = self.tabulate(&initial.shape, |others| prefix(others, length - 1))?;
        self.define_all([prefixes, last])
    }
}
