//! Values as little-endian bytes, and back.
//!
//! A value that bytes cannot hold in full, such as a pointer with its provenance or a NaN whose
//! payload is open, is cut into [`Val::Piece`]s. They can be copied, and join up again when they
//! are loaded together.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Layout, Parts};
use crate::arithmetic::{Number, truncate};
use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::Val;

pub(crate) type Bytes = SmallVec<[Val; 8]>;

/// A value that is in memory as pieces.
#[derive(Debug)]
pub(crate) struct Whole {
    pub val: Val,
    layout: Rc<Layout>,
}

/// The value of which `bytes` are all the pieces, in order.
fn joined(bytes: &[Val]) -> Option<&Whole> {
    let Val::Piece(whole, 0) = bytes.first()? else { return None };
    let is_next = |(at, byte): (u32, &Val)| matches!(byte, Val::Piece(other, index) if *index == at && Rc::ptr_eq(whole, other));
    (whole.layout.stored == bytes.len() as u64 && (0..).zip(bytes).all(is_next)).then_some(whole)
}

impl Machine<'_> {
    /// The bytes of `val`. Padding is unwritten.
    pub(crate) fn encode(&mut self, layout: &Rc<Layout>, val: &Val) -> Step<Bytes> {
        self.afford_bytes(layout.stored)?;
        let mut bytes = Bytes::from_elem(Val::Uninitialized(None), layout.stored as usize);
        self.encode_into(layout, val, &mut bytes)?;
        Ok(bytes)
    }

    /// Pays for moving `count` bytes.
    pub(crate) fn afford_bytes(&self, count: u64) -> Step {
        if count > self.limits.memory { Err(Halt::TooLarge) } else { self.spend(count / 16) }
    }

    fn encode_into(&mut self, layout: &Rc<Layout>, val: &Val, bytes: &mut [Val]) -> Step {
        let bytes = &mut bytes[..layout.stored as usize];
        match (&layout.parts, val) {
            (_, Val::Poison | Val::Uninitialized(_) | Val::Unspecified) => bytes.fill(val.clone()),
            (Parts::Number(number), Val::Bits(word)) if !number.is_nan(word.0) => {
                for (byte, value) in bytes.iter_mut().zip({ word.0 }.to_le_bytes()) {
                    *byte = Val::bits(value.into());
                }
            }
            (Parts::Builtin { lowered, .. }, _) => {
                let val = self.lower(layout, val)?;
                self.encode_into(lowered, &val, bytes)?;
            }
            (Parts::Array { .. } | Parts::Struct(_), Val::Aggregate(members)) => {
                for (index, member) in (0..).zip(members.iter()) {
                    let (offset, layout) = layout.member(index)?;
                    self.encode_into(layout, member, &mut bytes[offset as usize..])?;
                }
            }
            (Parts::Vector { lane, .. }, _) if lane.bits().is_multiple_of(8) => {
                for (bytes, val) in bytes.chunks_mut(lane.stored as usize).zip(val.lanes()) {
                    self.encode_into(lane, val, bytes)?;
                }
            }
            (Parts::Vector { lane, .. }, _)
                if val.lanes().iter().all(|it| it.as_bits().is_some()) =>
            {
                let lanes = val.lanes().iter().filter_map(Val::as_bits);
                let mut bits = lanes.flat_map(|it| (0..lane.bits()).map(move |at| it >> at & 1));
                for byte in bytes {
                    *byte = Val::bits((0..8).zip(bits.by_ref()).map(|(at, bit)| bit << at).sum());
                }
            }
            (_, Val::Disguised(_)) => return Err(Halt::Unsupported),
            _ => {
                let whole = Rc::new(Whole { val: val.clone(), layout: layout.clone() });
                (0..).zip(bytes).for_each(|(at, byte)| *byte = Val::Piece(whole.clone(), at));
            }
        }
        Ok(())
    }

    /// The value that `bytes` hold.
    pub(crate) fn decode(&mut self, layout: &Layout, bytes: &[Val]) -> Step<Val> {
        let bytes = bytes.get(..layout.stored as usize).ok_or(Halt::Unsupported)?;
        let whole = joined(bytes);
        if let Some(whole) = whole.filter(|whole| *whole.layout == *layout) {
            return Ok(whole.val.clone());
        }
        Ok(match &layout.parts {
            Parts::Number(number) => match whole.map(|whole| &whole.val) {
                Some(pointer @ Val::Pointer(_)) if *number == Number::Int(64) => {
                    self.pointer_to_integer(pointer, 64)
                }
                _ => self.bits_in(bytes, 0, number.width()),
            },
            Parts::Pointer => match whole.map(|whole| &whole.val) {
                Some(address @ Val::Address(_)) => self.integer_to_pointer(address),
                _ => self.integer_to_pointer(&self.bits_in(bytes, 0, 64)),
            },
            Parts::Handle => self.bits_in(bytes, 0, 64),
            Parts::Builtin { lowered, .. } => {
                let val = self.decode(lowered, bytes)?;
                self.raise(layout, &val)?
            }
            &Parts::Vector { length, ref lane } => {
                self.reserve(&[length as i64])?;
                let lanes = (0..length).map(|at| match at * lane.bits() {
                    start if lane.bits().is_multiple_of(8) => {
                        self.decode(lane, &bytes[start as usize / 8..])
                    }
                    start => Ok(self.bits_in(bytes, start, lane.bits() as u32)),
                });
                Val::shaped(&[length as i64], lanes.collect::<Step<_>>()?)
            }
            Parts::Array { .. } | Parts::Struct(_) => {
                let count = self.reserve(&[layout.members().unwrap_or_default() as i64])?;
                let members = (0..count as u64).map(|index| {
                    let (offset, layout) = layout.member(index)?;
                    self.decode(layout, &bytes[offset as usize..])
                });
                Val::aggregate(members.collect::<Step<_>>()?)
            }
        })
    }

    /// The integer in `width` bits of `bytes`, from bit `start` on.
    fn bits_in(&self, bytes: &[Val], start: u64, width: u32) -> Val {
        let covered = &bytes[start as usize / 8..(start + u64::from(width)).div_ceil(8) as usize];
        let (mut bits, mut unwritten, mut is_open) = (0, 0, false);
        for (at, byte) in (0..).zip(covered) {
            match self.as_byte(byte) {
                Val::Bits(word) if at == 0 => bits = word.0 >> (start % 8),
                Val::Bits(word) => bits |= { word.0 }.unbounded_shl(at * 8 - start as u32 % 8),
                Val::Poison => return Val::Poison,
                Val::Uninitialized(_) => unwritten += 1,
                _ => is_open = true,
            }
        }
        let number = Val::bits(truncate(bits, width));
        match unwritten {
            _ if unwritten == covered.len() => covered[0].read_by(self.current),
            0 if !is_open => number,
            // The bytes that were written can still be got out of it.
            _ => self.unspecified(number),
        }
    }

    /// A cell of a buffer of bytes as a number.
    #[inline]
    pub(crate) fn as_byte(&self, cell: &Val) -> Val {
        let Val::Piece(whole, index) = cell else { return cell.clone() };
        let byte = |bits: u128| Val::bits(bits.unbounded_shr(index * 8) & 0xff);
        match &whole.val {
            Val::Bits(word) => self.unspecified(byte(word.0)),
            Val::Bounded(bounded) if !bounded.range.may_be_nan => {
                bounded.definite().map_or(Val::Unspecified, byte)
            }
            pointer @ Val::Pointer(_) => {
                self.pointer_to_integer(pointer, 64).as_bits().map_or(Val::Unspecified, byte)
            }
            _ => Val::Unspecified,
        }
    }
}
