//! Uniqued names, types and attributes.

mod attributes;
mod dictionary;
mod interner;
mod llvm;
mod types;

pub use llvm::LlvmType;

use std::sync::Mutex;

use rustc_hash::FxHashMap;

pub use attributes::{Attr, AttrKind, Location};
pub use dictionary::Dictionary;
use interner::Interner;
pub use types::{Dim, FloatKind, Scalar, Signedness, Type, TypeKind};

use crate::Kind;

/// A uniqued string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

/// Append-only storage in which equal names, types and attributes get equal handles.
#[derive(Default)]
pub struct Context {
    names: Interner<Box<str>>,
    types: Interner<TypeKind>,
    attributes: Interner<AttrKind>,
    /// The part of each recursive type that is not in its key.
    bodies: Mutex<FxHashMap<Type, Type>>,
}

impl Context {
    /// The handle of `text`.
    pub fn name(&self, text: &str) -> Name {
        Name(self.names.intern_borrowed(text, || text.into()))
    }

    /// The text of `name`.
    #[inline]
    pub fn text(&self, name: Name) -> &str {
        self.names.get(name.0)
    }

    /// The op called `name`, whether or not the op table has it.
    pub fn kind_named(&self, name: &str) -> Kind {
        Kind::from_name(name).unwrap_or_else(|| Kind::Unknown(self.name(name)))
    }

    /// The full name of any op.
    pub fn kind_name(&self, kind: Kind) -> &str {
        match kind {
            Kind::Unknown(name) => self.text(name),
            known => known.name().unwrap_or_default(),
        }
    }
}
