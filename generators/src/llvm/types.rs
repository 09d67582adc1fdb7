//! The types of generated programs, and their sizes.

use std::fmt;

use arbitrary::Unstructured;
use irsmith_ir::{FloatKind, Scalar};
use itertools::Itertools;

use super::Writer;
use crate::choices::Choices;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ty {
    Scalar(Scalar),
    Pointer,
    Vector(usize, Scalar),
    Array(usize, Box<Ty>),
    Struct(Vec<Ty>),
}

impl Ty {
    pub const fn int(width: u32) -> Self {
        Self::Scalar(Scalar::Int(width))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Scalar(_) | Self::Vector(..))
    }

    /// A scalar, or the lanes of a vector.
    pub fn element(&self) -> Option<Scalar> {
        let (Self::Scalar(scalar) | Self::Vector(_, scalar)) = *self else { return None };
        Some(scalar)
    }

    /// A type of the same shape.
    pub fn with_element(&self, scalar: Scalar) -> Self {
        if let Self::Vector(length, _) = *self {
            Self::Vector(length, scalar)
        } else {
            Self::Scalar(scalar)
        }
    }

    /// The types in an array or a struct.
    pub fn members(&self) -> Vec<Self> {
        match self {
            Self::Array(length, element) => vec![Self::clone(element); *length],
            Self::Struct(fields) => fields.clone(),
            _ => Vec::new(),
        }
    }

    /// The size in bytes, unless it has padding. Where that lies is the target's choice, and MLIR's
    /// default data layout chooses otherwise than x86-64 does.
    pub fn dense_size(&self) -> Option<usize> {
        match self {
            Self::Scalar(scalar) => Some(scalar.width() as usize / 8),
            Self::Pointer => None,
            Self::Vector(length, scalar) => Some(length * scalar.width() as usize / 8),
            _ => {
                let mut end = 0;
                for member in self.members() {
                    end = Some(end).filter(|end| end % member.alignment() == 0)?
                        + member.dense_size()?;
                }
                (end % self.alignment() == 0).then_some(end)
            }
        }
    }

    fn alignment(&self) -> usize {
        let largest = self.members().iter().map(Self::alignment).max();
        largest.or_else(|| self.dense_size()).unwrap_or(8).max(1)
    }

    /// As it is written inside another type of the dialect.
    pub fn nested(&self) -> String {
        self.to_string().trim_start_matches("!llvm.").to_owned()
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(Scalar::Float(kind)) => f.write_str(kind.keyword()),
            Self::Scalar(scalar) => write!(f, "i{}", scalar.width()),
            Self::Pointer => f.write_str("!llvm.ptr"),
            Self::Vector(length, scalar) => write!(f, "vector<{length}x{}>", Self::Scalar(*scalar)),
            Self::Array(length, element) => {
                write!(f, "!llvm.array<{length} x {}>", element.nested())
            }
            Self::Struct(fields) => {
                write!(f, "!llvm.struct<({})>", fields.iter().map(Self::nested).join(", "))
            }
        }
    }
}

pub(super) fn draw_scalars(u: &mut Unstructured) -> Vec<Ty> {
    let mut scalars =
        (0..u.between(1, 3)).map(|_| Ty::int(u.one_of(&[32, 64, 8, 16]))).collect_vec();
    if u.chance(35) {
        scalars.push(Ty::Scalar(Scalar::Float(u.one_of(&[FloatKind::F32, FloatKind::F64]))));
    }
    scalars
}

impl Writer<'_, '_> {
    pub(super) fn scalar_type(&mut self) -> Ty {
        self.scalars[self.u.below(self.scalars.len())].clone()
    }

    pub(super) fn vector_type(&mut self) -> Ty {
        let scalar = self.scalar_type().element().unwrap_or(Scalar::Int(32));
        Ty::Vector(self.u.one_of(&[2, 4]), scalar)
    }

    /// A scalar, now and then a vector, or an aggregate of at most `depth` levels.
    pub(super) fn any_type(&mut self, depth: usize) -> Ty {
        match self.u.below(if depth == 0 { 5 } else { 9 }) {
            0..4 => self.scalar_type(),
            4 if self.u.chance(50) => self.vector_type(),
            4 => self.scalar_type(),
            _ => self.aggregate_type(depth - 1),
        }
    }

    pub(super) fn aggregate_type(&mut self, depth: usize) -> Ty {
        let length = self.u.between(1, 3) as usize;
        if self.u.chance(45) {
            return Ty::Array(length + 1, Box::new(self.any_type(depth)));
        }
        Ty::Struct((0..length).map(|_| self.any_type(depth)).collect())
    }
}
