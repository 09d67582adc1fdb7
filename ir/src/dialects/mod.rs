//! The op table: one row of data for each op that irsmith knows.

mod affine;
mod arith;
mod asynchronous;
mod bufferization;
mod builtin;
mod cf;
mod func;
mod index;
mod linalg;
mod math;
mod memref;
mod rt;
mod scf;
mod tensor;
mod ub;
mod vector;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use self::{
    affine::Affine, arith::Arith, asynchronous::Async, bufferization::Bufferization,
    builtin::Builtin, cf::Cf, func::Func, index::Index, linalg::Linalg, math::Math, memref::MemRef,
    rt::Rt, scf::Scf, tensor::Tensor, ub::Ub, vector::Vector,
};
use crate::Name;

macro_rules! dialect {
    ($dialect:ident = $prefix:literal { $($op:ident = $name:literal,)* }) => {
        #[doc = concat!("The ops of `", $prefix, "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $dialect {
            $(#[doc = concat!("`", $prefix, ".", $name, "`")] $op,)*
        }

        impl $dialect {
            /// Every op of the dialect.
            pub const ALL: &[Self] = &[$(Self::$op),*];

            /// The op's full name.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$op => concat!($prefix, ".", $name),)*
                }
            }
        }
    };
}
use dialect;

macro_rules! kinds {
    ($($dialect:ident),*) => {
        /// Which op this is. Engines match on it exhaustively, so a forgotten op fails to compile.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Kind {
            $(#[doc = concat!("An op of [`", stringify!($dialect), "`].")] $dialect($dialect),)*
            /// An op outside the table, kept exactly as its generic form has it.
            Unknown(Name),
        }

        impl Kind {
            /// Every op in the table.
            pub fn all() -> impl Iterator<Item = Self> {
                std::iter::empty()$(.chain($dialect::ALL.iter().copied().map(Self::$dialect)))*
            }

            /// The name of an op in the table. [`Context::kind_name`](crate::Context::kind_name)
            /// names any op.
            pub const fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$dialect(op) => Some(op.name()),)*
                    Self::Unknown(_) => None,
                }
            }
        }

        $(
            impl From<$dialect> for Kind {
                fn from(op: $dialect) -> Self {
                    Self::$dialect(op)
                }
            }

            impl PartialEq<$dialect> for Kind {
                fn eq(&self, op: &$dialect) -> bool {
                    *self == Self::$dialect(*op)
                }
            }
        )*
    };
}

kinds!(
    Builtin,
    Func,
    Arith,
    Index,
    Math,
    Ub,
    Cf,
    Scf,
    MemRef,
    Affine,
    Tensor,
    Bufferization,
    Async,
    Vector,
    Linalg,
    Rt
);

impl Kind {
    /// Looks an op up in the table.
    pub fn from_name(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Kind>> =
            LazyLock::new(|| Kind::all().filter_map(|kind| Some((kind.name()?, kind))).collect());
        BY_NAME.get(name).copied()
    }
}
