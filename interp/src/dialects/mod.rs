//! What each op does, beyond elementwise arithmetic.

mod affine;
mod asynchronous;
mod bufferization;
mod core;
mod linalg;
mod memref;
mod parallel;
mod print;
mod reshape;
mod scf;
mod storage;
mod tensor;
mod vector;
mod vector_memory;
mod vector_reduce;

pub(crate) use asynchronous::Object;
