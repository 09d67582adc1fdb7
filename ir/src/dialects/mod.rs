//! The op table: one row of data for each op that irsmith knows.

mod affine;
mod arith;
mod asynchronous;
mod bufferization;
mod builtin;
mod cf;
mod constraints;
pub(crate) mod enums;
mod func;
mod index;
mod linalg;
mod math;
mod memref;
mod row;
mod rt;
mod scf;
mod tensor;
mod traits;
mod ub;
mod vector;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use self::{
    affine::Affine, arith::Arith, asynchronous::Async, bufferization::Bufferization,
    builtin::Builtin, cf::Cf, func::Func, index::Index, linalg::Linalg, math::Math, memref::MemRef,
    rt::Rt, scf::Scf, tensor::Tensor, ub::Ub, vector::Vector,
};
pub(crate) use self::{
    constraints::{AttrRule, TypeRule},
    row::{Inherent, Presence, Regions, Relation, Syntax},
};
pub use self::{
    row::{Arity, Part, Row},
    traits::Traits,
};
use crate::Name;

/// What a table of rows needs in scope.
mod prelude {
    pub(super) use super::enums::*;
    pub(super) use super::row::{Regions::*, row};
    pub(super) use super::{Row, Traits as T, dialect};
    pub(super) use crate::{Kind, syntax, verify};

    /// Values that a terminator hands on.
    pub(super) const YIELD: Row = row! { (operands: Any[*]) -> () }
        .traits(T::PURE.union(T::TERMINATOR).union(T::RETURN_LIKE))
        .format("attrs { $operands^ : type($operands) }");

    /// The syntax of a conversion.
    pub(super) const CAST: &str = "$source attrs : type($source) to type($result)";
}

macro_rules! dialect {
    ($dialect:ident = $prefix:literal { $($op:ident = $name:literal: $row:expr,)* }) => {
        #[doc = concat!("The ops of `", $prefix, "`.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $dialect {
            $(#[doc = concat!("`", $prefix, ".", $name, "`")] $op,)*
        }

        impl $dialect {
            /// Every op of the dialect.
            pub const ALL: &[Self] = &[$(Self::$op),*];

            pub(super) const NAMES: &[&str] = &[$(concat!($prefix, ".", $name)),*];
            pub(super) const ROWS: &[Row] = &[$($row),*];

            /// The op's full name.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The op's declaration.
            #[inline]
            pub fn row(self) -> &'static Row {
                &Self::ROWS[self as usize]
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
            #[inline]
            pub fn name(self) -> Option<&'static str> {
                static NAMES: [&[&str]; DIALECTS] = [$($dialect::NAMES),*];
                self.position().map(|(dialect, op)| NAMES[dialect][op])
            }

            /// The declaration of an op in the table.
            #[inline]
            pub fn row(self) -> Option<&'static Row> {
                self.position().map(|(dialect, op)| &ROWS[dialect][op])
            }

            /// The number of the op's dialect, and its own within that. Indexing by these spares
            /// a jump on the dialect, which the processor cannot predict.
            #[inline]
            pub(crate) fn position(self) -> Option<(usize, usize)> {
                enum Dialect {
                    $($dialect,)*
                }
                match self {
                    $(Self::$dialect(op) => Some((Dialect::$dialect as usize, op as usize)),)*
                    Self::Unknown(_) => None,
                }
            }
        }

        pub(crate) const DIALECTS: usize = [$($dialect::NAMES),*].len();
        /// By [`Kind::position`].
        pub(crate) static ROWS: [&[Row]; DIALECTS] = [$($dialect::ROWS),*];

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
    /// What holds for every op of this kind. Nothing is known of an op outside the table.
    #[inline]
    pub fn traits(self) -> Traits {
        self.row().map_or(Traits::empty(), |row| row.traits)
    }

    /// Looks an op up in the table.
    pub fn from_name(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Kind>> =
            LazyLock::new(|| Kind::all().filter_map(|kind| Some((kind.name()?, kind))).collect());
        BY_NAME.get(name).copied()
    }
}
