//! Operands that may be either tensors or memrefs.

use std::rc::Rc;

use crate::machine::Machine;
use crate::memory::View;
use crate::stop::Step;
use crate::value::{Shaped, Val};

pub(super) enum Storage {
    /// Copied when it is first written.
    Tensor(Rc<Shaped>),
    Buffer(Rc<View>),
}

impl Storage {
    pub fn new(val: &Val) -> Step<Self> {
        match val {
            Val::MemRef(view) => Ok(Self::Buffer(view.clone())),
            other => other.as_shaped().cloned().map(Self::Tensor),
        }
    }

    pub fn shape(&self) -> &[i64] {
        match self {
            Self::Tensor(tensor) => &tensor.shape,
            Self::Buffer(view) => &view.sizes,
        }
    }

    pub fn read(&self, machine: &mut Machine<'_>, indices: &[i64]) -> Step<Val> {
        match self {
            Self::Tensor(tensor) => Ok(tensor.at(indices)?.read_by(machine.current)),
            Self::Buffer(view) => machine.load(view, indices),
        }
    }

    pub fn write(&mut self, machine: &mut Machine<'_>, indices: &[i64], element: Val) -> Step {
        match self {
            Self::Tensor(tensor) => {
                if Rc::strong_count(tensor) > 1 {
                    *tensor = Rc::new(machine.duplicate(tensor)?);
                }
                Rc::make_mut(tensor).put(indices, element)
            }
            Self::Buffer(view) => machine.store(view, indices, &element),
        }
    }

    /// What an op that wrote to this returns for it.
    pub fn into_result(self) -> Option<Val> {
        match self {
            Self::Tensor(tensor) => Some(Val::Shaped(tensor)),
            Self::Buffer(_) => None,
        }
    }
}
