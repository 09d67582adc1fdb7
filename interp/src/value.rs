//! What a register or a memory cell holds.

use std::rc::Rc;

use irsmith_ir::{Op, Type};
use smallvec::SmallVec;

use crate::arithmetic::{Bounded, Format, Range};
use crate::memory::{Pointer, View, Whole};
use crate::stop::{Halt, Reason, Step};

/// Sizes, strides or indices, one for each dimension.
pub(crate) type Dims = SmallVec<[i64; 4]>;

/// A `u128` that is aligned like a pointer, which takes a quarter off the size of a [`Val`].
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(8))]
pub(crate) struct Word(pub u128);

#[derive(Clone, Debug)]
pub(crate) enum Val {
    /// A number, zero above the width of its type.
    Bits(Word),
    Poison,
    /// Poison from storage that was never written, with the op that first read it.
    Uninitialized(Option<Op>),
    Unspecified,
    Bounded(Rc<Bounded>),
    /// A struct, an array or a complex number.
    Aggregate(Rc<Vec<Val>>),
    Pointer(Pointer),
    /// An integer that depends on where a buffer lies.
    Address(u64),
    /// In memory, this byte of a value.
    Piece(Rc<Whole>, u32),
    /// A vector or a tensor.
    Shaped(Rc<Shaped>),
    MemRef(Rc<View>),
    Function(Op),
    /// A token, value, group, future or return pointer, by its place in the table of them.
    Object(usize),
    /// The inputs of an unrealized cast, which only a cast back to their types can use.
    Disguised(Rc<Vec<(Type, Val)>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Shaped {
    pub shape: Dims,
    /// In row-major order.
    pub elements: Vec<Val>,
}

impl Val {
    #[inline]
    pub fn bits(bits: u128) -> Self {
        Self::Bits(Word(bits))
    }

    #[inline]
    pub fn index(index: i64) -> Self {
        Self::bits(u128::from(index as u64))
    }

    pub fn bool(truth: bool) -> Self {
        Self::bits(truth.into())
    }

    pub fn shaped(shape: &[i64], elements: Vec<Self>) -> Self {
        Self::Shaped(Rc::new(Shaped { shape: shape.into(), elements }))
    }

    #[inline]
    pub fn as_bits(&self) -> Option<u128> {
        match self {
            Self::Bits(word) => Some(word.0),
            _ => None,
        }
    }

    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Poison | Self::Uninitialized(_))
    }

    pub fn aggregate(members: Vec<Self>) -> Self {
        Self::Aggregate(Rc::new(members))
    }

    /// Whether this stands in for a value of any type.
    pub fn is_unknown(&self) -> bool {
        self.is_poison() || matches!(self, Self::Unspecified)
    }

    /// The values that a float may have, if they are bounded.
    pub fn as_range(&self, format: Format) -> Option<Range> {
        match self {
            Self::Bounded(bounded) => Some(bounded.range),
            _ => Some(Range::of(format.decode(self.as_bits()?))),
        }
    }

    /// The low bits of an integer, be it an address or not.
    pub fn as_address(&self) -> Option<u64> {
        if let Self::Address(address) = *self {
            Some(address)
        } else {
            Some(self.as_bits()? as u64)
        }
    }

    pub fn as_pointer(&self) -> Step<Pointer> {
        if let Self::Pointer(pointer) = *self {
            Ok(pointer)
        } else {
            Err(self.unusable(Reason::PoisonAddress))
        }
    }

    /// A member of an aggregate. All those of an unknown one are unknown.
    pub fn member(&self, index: usize) -> Step<&Self> {
        match self {
            Self::Aggregate(members) => members.get(index).ok_or(Halt::Unsupported),
            unknown if unknown.is_unknown() => Ok(unknown),
            _ => Err(Halt::Unsupported),
        }
    }

    /// A value of the same shape with other [`lanes`](Self::lanes).
    pub fn with_lanes(&self, mut lanes: Vec<Self>) -> Self {
        match self {
            Self::Shaped(shaped) => Self::shaped(&shaped.shape, lanes),
            _ => lanes.pop().unwrap_or(Self::Poison),
        }
    }

    /// The bits of a number that must be known to go on. Poison is undefined, for `reason`.
    #[inline]
    pub fn definite(&self, reason: Reason) -> Step<u128> {
        self.as_bits().ok_or_else(|| self.unusable(reason))
    }

    /// An index, size or stride that must be known to go on.
    #[inline]
    pub fn as_index(&self) -> Step<i64> {
        Ok(self.definite(Reason::PoisonAddress)? as i64)
    }

    pub fn as_shaped(&self) -> Step<&Rc<Shaped>> {
        match self {
            Self::Shaped(shaped) => Ok(shaped),
            Self::Poison | Self::Uninitialized(_) | Self::Unspecified => Err(Halt::Indeterminate),
            _ => Err(Halt::Unsupported),
        }
    }

    pub fn as_view(&self) -> Step<&Rc<View>> {
        match self {
            Self::MemRef(view) => Ok(view),
            other => Err(other.unusable(Reason::PoisonAddress)),
        }
    }

    /// Why a run cannot go on when it needs this to be a definite value of another kind.
    #[cold]
    pub fn unusable(&self, reason: Reason) -> Halt {
        match *self {
            Self::Uninitialized(Some(read)) => Halt::UninitializedRead(read),
            Self::Poison | Self::Uninitialized(None) => Halt::Undefined(reason),
            Self::Unspecified | Self::Bounded(_) | Self::Address(_) => Halt::Indeterminate,
            _ => Halt::Unsupported,
        }
    }

    /// A copy of a stored value, which remembers `op` if that is the first to read it unwritten.
    #[inline]
    pub fn read_by(&self, op: Op) -> Self {
        match self {
            Self::Uninitialized(None) => Self::Uninitialized(Some(op)),
            other => other.clone(),
        }
    }

    /// The elements of a vector or tensor, or else the value itself.
    pub fn lanes(&self) -> &[Self] {
        match self {
            Self::Shaped(shaped) => &shaped.elements,
            scalar => std::slice::from_ref(scalar),
        }
    }
}

impl Shaped {
    /// Where the element at `indices` is, if they are in bounds.
    pub fn position(&self, indices: &[i64]) -> Step<usize> {
        position(&self.shape, indices).ok_or(Halt::Undefined(Reason::OutOfBounds))
    }

    pub fn at(&self, indices: &[i64]) -> Step<&Val> {
        self.elements.get(self.position(indices)?).ok_or(Halt::Unsupported)
    }

    pub fn put(&mut self, indices: &[i64], element: Val) -> Step {
        let position = self.position(indices)?;
        *self.elements.get_mut(position).ok_or(Halt::Unsupported)? = element;
        Ok(())
    }
}

impl From<Shaped> for Val {
    fn from(shaped: Shaped) -> Self {
        Self::Shaped(Rc::new(shaped))
    }
}

/// The row-major position of `indices` in `shape`, if they are in bounds.
pub(crate) fn position(shape: &[i64], indices: &[i64]) -> Option<usize> {
    shape.iter().zip(indices).try_fold(0usize, |position, (&size, &index)| {
        let next = position.wrapping_mul(size as usize).wrapping_add(index as usize);
        (0..size).contains(&index).then_some(next)
    })
}

/// The number of elements in `shape`, saturating.
pub(crate) fn volume(shape: &[i64]) -> u64 {
    shape.iter().fold(1, |volume: u64, &size| volume.saturating_mul(size.max(0) as u64))
}

/// Counts through the indices of a shape in row-major order.
pub(crate) struct Points {
    shape: Dims,
    next: Option<Dims>,
}

pub(crate) fn points(shape: &[i64]) -> Points {
    let first = shape.iter().all(|&size| size > 0).then(|| Dims::from_elem(0, shape.len()));
    Points { shape: shape.into(), next: first }
}

impl Iterator for Points {
    type Item = Dims;

    fn next(&mut self) -> Option<Dims> {
        let next = self.next.as_mut()?;
        let point = Dims::from_slice(next);
        for (index, &size) in next.iter_mut().zip(&self.shape).rev() {
            *index += 1;
            if *index < size {
                return Some(point);
            }
            *index = 0;
        }
        self.next = None;
        Some(point)
    }
}
