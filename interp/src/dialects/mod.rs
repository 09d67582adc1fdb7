//! What each op does, beyond elementwise arithmetic.

mod affine;
mod asynchronous;
mod bufferization;
mod complex;
mod core;
mod linalg;
mod linalg_named;
mod memref;
mod parallel;
mod print;
mod relayout;
mod reshape;
mod scalable;
mod scf;
mod storage;
mod tensor;
mod vector;
mod vector_memory;
mod vector_reduce;

pub(crate) use asynchronous::Object;
pub(crate) use complex::ComplexOp;
pub(crate) use linalg::{mark_accumulation, mark_reductions};
pub(crate) use linalg_named::LinalgOp;
pub use linalg_named::loops_of_linalg_op;
pub(crate) use scalable::ScalableOp;
