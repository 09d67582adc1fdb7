//! Cases for the conversion driver: a small module, and a pattern set that is about its ops.

mod module;
mod scripts;
mod sets;

use arbitrary::Unstructured;
use irsmith_ir::{Module, Type};
use irsmith_passes::PatternSet;

use crate::choices::Choices;

/// What a case is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    /// Mostly unregistered ops, on which patterns may do anything.
    Abstract,
    /// A program with an `@main`, and patterns that leave its meaning alone.
    Runnable,
}

impl Flavour {
    fn types(self) -> &'static [Type] {
        match self {
            Self::Abstract => &[Type::I32, Type::F32, Type::I16],
            Self::Runnable => &[Type::I32, Type::I8, Type::I16],
        }
    }
}

/// The unregistered ops of a module.
const SOURCE_OPS: [&str; 3] = ["t.a", "t.b", "t.c"];

/// A module that verifies, and a pattern set to apply to it.
pub fn conversion_case(u: &mut Unstructured<'_>) -> (Module, PatternSet) {
    let flavour = if u.chance(20) { Flavour::Runnable } else { Flavour::Abstract };
    let set = sets::pattern_set(u, flavour);
    (module::module(u, flavour), set)
}
