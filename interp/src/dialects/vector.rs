//! The ops on shaped values and memory that have no semantics yet.

use irsmith_ir::{Bufferization, Linalg, MemRef, Op, Tensor, Type, Vector};

use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::{Dims, Val};

impl Machine<'_> {
    pub(crate) fn vector(&mut self, kind: Vector) -> Step {
        if kind == Vector::Print { self.vector_print() } else { Err(Halt::Unsupported) }
    }
    pub(crate) fn memref(&mut self, _: MemRef) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn tensor(&mut self, _: Tensor) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn linalg(&mut self, _: Linalg) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn bufferization(&mut self, _: Bufferization) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn load_vector(&mut self, _: &[i64]) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn store_vector(&mut self, _: &[i64]) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn transfer(&mut self, _: [(usize, Dims); 2], _: &[i64]) -> Step {
        Err(Halt::Unsupported)
    }
    pub(crate) fn global(&mut self, _: Op) -> Step<Val> {
        Err(Halt::Unsupported)
    }
    pub(crate) fn global_type(&self, _: Op) -> Step<Type> {
        Err(Halt::Unsupported)
    }
    pub(crate) fn inserted_elements(&self, _: &[i64]) -> Step<Vec<(usize, Val)>> {
        Err(Halt::Unsupported)
    }
}
