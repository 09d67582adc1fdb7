//! The instructions and intrinsics on vectors.

use std::rc::Rc;

use super::Lanes;
use crate::arithmetic::{Combiner, FastMath, Flags, Operation, fast_math_of, truncate};
use crate::machine::Machine;
use crate::memory::{Access, Layout, Parts, Pointer};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::Val;

fn vector_of(lanes: Vec<Val>) -> Val {
    Val::shaped(&[lanes.len() as i64], lanes)
}

impl Machine<'_> {
    fn result_lanes(&self) -> Step<(usize, Rc<Layout>)> {
        match &self.result_layout()?.parts {
            Parts::Vector { length, lane } => Ok((self.reserve(&[*length as i64])?, lane.clone())),
            _ => Err(Halt::Unsupported),
        }
    }

    /// The lane of the first operand that operand `position` picks, or else what the op gives.
    fn picked_lane(&self, position: usize) -> Step<Result<usize, Val>> {
        let count = self.shaped(0)?.elements.len() as u128;
        Ok(match self.operand(position)? {
            Val::Bits(at) if { at.0 } < count => Ok(at.0 as usize),
            Val::Bits(_) => Err(Val::Poison),
            unknown if unknown.is_poison() => Err(unknown.clone()),
            _ => Err(Val::Unspecified),
        })
    }

    pub(super) fn extract_element(&mut self) -> Step {
        let lanes = &self.shaped(0)?.elements;
        self.define(self.picked_lane(1)?.map_or_else(|unknown| unknown, |at| lanes[at].clone()))
    }

    pub(super) fn insert_element(&mut self) -> Step {
        let mut vector = self.duplicate(self.shaped(0)?)?;
        match self.picked_lane(2)? {
            Ok(at) => vector.elements[at] = self.operand(1)?.clone(),
            Err(unknown) => vector.elements.fill(unknown),
        }
        self.define(vector.into())
    }

    pub(super) fn shuffle_vector(&mut self) -> Step {
        let (first, second) = (&self.shaped(0)?.elements, &self.shaped(1)?.elements);
        let pick =
            |&at: &i64| first.get(at as usize).or_else(|| second.get(at as usize - first.len()));
        // The mask of a scalable vector is a splat, written for a scale of 1.
        let mask = self.integers("mask")?;
        let lanes = mask.iter().cycle().take(self.result_lanes()?.0);
        self.define(vector_of(lanes.map(|at| pick(at).cloned().unwrap_or(Val::Poison)).collect()))
    }

    pub(super) fn reduce_vector(&mut self, name: &str) -> Step {
        let mut combiner = Combiner::named(name, self.number(self.result_type()?)?)?;
        let fast_math = fast_math_of(self.ir, self.current);
        combiner.0 = Operation { flags: Flags { fast_math, ..Flags::default() }, ..combiner.0 };
        let terms: Vec<_> =
            self.operands().iter().flat_map(|&it| self.get(it).lanes()).cloned().collect();
        self.spend(terms.len() as u64)?;
        let is_ordered = combiner.rounds() && !fast_math.contains(FastMath::REASSOC);
        self.define(if is_ordered {
            self.fold(&combiner.0, &terms)?
        } else {
            self.reduce(combiner, &terms)?
        })
    }

    pub(super) fn step_vector(&mut self) -> Step {
        let (count, lane) = self.result_lanes()?;
        let lanes = (0..count as u128).map(|at| Val::bits(truncate(at, lane.bits() as u32)));
        self.define(vector_of(lanes.collect()))
    }

    pub(super) fn active_lane_mask(&mut self) -> Step {
        let count = self.result_lanes()?.0 as u128;
        let lane = |at: u128| {
            Ok(match (self.operand(0)?, self.operand(1)?) {
                (Val::Bits(base), Val::Bits(end)) => {
                    Val::bool({ base.0 }.saturating_add(at) < { end.0 })
                }
                (unknown, _) | (_, unknown) if unknown.is_poison() => unknown.clone(),
                _ => Val::Unspecified,
            })
        };
        self.define(vector_of((0..count).map(lane).collect::<Step<_>>()?))
    }

    pub(super) fn deinterleave(&mut self) -> Step {
        let lanes = &self.shaped(0)?.elements;
        let half = |first| vector_of(lanes.iter().skip(first).step_by(2).cloned().collect());
        self.define(Val::aggregate(vec![half(0), half(1)]))
    }

    /// Where each enabled lane is. The operand at `position` points, and the next is the mask.
    fn lane_pointers(
        &self,
        lanes: Lanes,
        position: usize,
        lane: &Layout,
    ) -> Step<Vec<Option<Pointer>>> {
        if !lane.bits().is_multiple_of(8) || lane.stored != lane.size() {
            return Err(Halt::Unsupported);
        }
        let (pointers, mask) =
            (self.operand(position)?.lanes(), self.operand(position + 1)?.lanes());
        let (alignment, mut packed) = (self.stated_alignment().unwrap_or(1), 0..);
        let place = |(at, enabled): (usize, &Val)| {
            if enabled.definite(Reason::BranchOnPoison)? == 0 {
                return Ok(None);
            }
            let (pointer, index) = match lanes {
                Lanes::Contiguous => (pointers.first(), at as i64),
                Lanes::Packed => (pointers.first(), packed.next().unwrap_or_default()),
                Lanes::Scattered => (pointers.get(at), 0),
            };
            let pointer = pointer.ok_or(Halt::Unsupported)?.as_pointer()?;
            require(self.is_aligned(pointer, alignment), Reason::Misaligned)?;
            Ok(Some(pointer.advanced(index * lane.stored as i64)))
        };
        mask.iter().enumerate().map(place).collect()
    }

    pub(super) fn load_lanes(&mut self, lanes: Lanes) -> Step {
        let (count, lane) = self.result_lanes()?;
        let mut result =
            self.operand(2).map_or_else(|_| vec![Val::Poison; count], |it| it.lanes().to_vec());
        for (val, pointer) in result.iter_mut().zip(self.lane_pointers(lanes, 0, &lane)?) {
            if let Some(pointer) = pointer {
                *val = self.load_from(pointer, &lane, Access::Read)?;
            }
        }
        self.define(vector_of(result))
    }

    pub(super) fn store_lanes(&mut self, lanes: Lanes) -> Step {
        let (vector, layout) = (self.operand(0)?.clone(), self.operand_layout(0)?);
        let Parts::Vector { lane, .. } = &layout.parts else { return Err(Halt::Unsupported) };
        for (val, pointer) in vector.lanes().iter().zip(self.lane_pointers(lanes, 1, lane)?) {
            if let Some(pointer) = pointer {
                self.store_to(pointer, lane, val, Access::Write)?;
            }
        }
        Ok(())
    }
}
