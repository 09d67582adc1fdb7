//! How values are held in registers and in memory.

use cranelift_codegen::ir::{self as clif, types};
use irsmith_ir::{Context, FloatKind, Type, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repr {
    /// Zero-extended into the next machine integer.
    Int(u32),
    /// `f16` and `bf16` are held as their bits.
    Float(FloatKind),
    /// The runtime's number for an array or an async object, or the number of a function.
    Handle,
}

pub(crate) const INDEX: Repr = Repr::Int(64);

impl Repr {
    pub fn of(context: &Context, ty: Type) -> Option<Self> {
        use FloatKind::{BF16, F16, F32, F64};
        match *context.type_kind(ty) {
            TypeKind::Integer { width: width @ 1..=128, .. } => Some(Self::Int(width)),
            TypeKind::Index => Some(INDEX),
            TypeKind::Float(kind @ (F16 | BF16 | F32 | F64)) => Some(Self::Float(kind)),
            TypeKind::Vector { .. } | TypeKind::Tensor { .. } | TypeKind::MemRef { .. } => {
                let is_fixed = context.scalable_dims(ty).is_empty();
                let fits = context.rank(ty).is_none_or(|rank| rank <= crate::runtime::MAX_RANK);
                (is_fixed && fits).then_some(Self::Handle)
            }
            TypeKind::Function { .. } | TypeKind::AsyncToken | TypeKind::AsyncGroup => {
                Some(Self::Handle)
            }
            TypeKind::Dialect { name, .. } => {
                context.text(name).starts_with("async.").then_some(Self::Handle)
            }
            _ => context.payload_type(ty).map(|_| Self::Handle),
        }
    }

    /// How the elements of `ty` are held, or `ty` itself if it has none.
    pub fn of_elements(context: &Context, ty: Type) -> Option<Self> {
        Self::of(context, context.element_type(ty))
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(kind) => kind.width(),
            Self::Handle => 64,
        }
    }

    pub fn bytes(self) -> usize {
        self.width().next_power_of_two().max(8) as usize / 8
    }

    /// All the bits that a value may have set.
    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }

    pub fn clif(self) -> clif::Type {
        match (self, self.bytes()) {
            (Self::Float(FloatKind::F32), _) => types::F32,
            (Self::Float(FloatKind::F64), _) => types::F64,
            (_, 1) => types::I8,
            (_, 2) => types::I16,
            (_, 4) => types::I32,
            (_, 8) => types::I64,
            _ => types::I128,
        }
    }

    pub fn sign_extend(self, bits: u128) -> i128 {
        let sign = 1 << (self.width() - 1);
        (bits ^ sign).wrapping_sub(sign) as i128
    }
}
