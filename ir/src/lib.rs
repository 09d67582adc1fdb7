//! An arena IR in MLIR's model, with its parser, printer and verifier.
//!
//! An [`Ir`] owns ops, regions, blocks and values, named by 32-bit handles. Types, attributes and
//! names are uniqued in a [`Context`] that clones of an `Ir` share, so a clone is cheap and every
//! handle means the same in both.

mod affine;
mod analysis;
mod arena;
mod context;
mod datum;
mod diagnostic;
mod dialects;
mod equivalence;
mod fault;
mod float;
pub mod limits;
mod module;
mod parser;
mod printer;
mod syntax;
mod verify;

pub use affine::{AffineExpr, AffineMap, AffineOperator, Constraint, IntegerSet};
pub use analysis::{DYNAMIC, Dominance, SEGMENT_SIZES, Slice, StridedLayout, SymbolUse};
#[doc(hidden)]
pub use analysis::{Derivation, Symbols};
pub use arena::{
    Block, BlockIter, BlockList, Cause, Definition, Entity, InsertPoint, Ir, LifetimeError,
    Mapping, NewOp, Op, Region, Tombstone, Use, Value,
};
pub use context::{
    Attr, AttrKind, Context, Dictionary, Dim, FloatKind, LlvmType, Location, Name, Scalar,
    Signedness, Type, TypeKind,
};
pub use datum::{Call, Datum};
pub use diagnostic::{Diagnostic, SourcePosition};
pub use dialects::{
    Affine, Arith, Arity, Async, Bufferization, Builtin, Cf, Func, Index, Kind, Linalg, Math,
    MemRef, Part, Row, Rt, Scf, Tensor, Traits, Ub, Vector,
};
pub use equivalence::equivalent;
pub use fault::{Fault, FaultGuard};
pub use module::Module;
pub use parser::ParseOptions;
pub use printer::PrintOptions;
