//! The IR through its public API.

mod analysis;
mod arena;
mod limits;
mod rejections;
mod releases;
mod text;

use irsmith_ir::{Kind, Module, Op};

/// Reads and verifies `source`.
#[track_caller]
fn valid(source: &str) -> Module {
    let checked = Module::parse(source).and_then(|module| module.verify().map(|()| module));
    checked.unwrap_or_else(|error| panic!("{}", error.render(source)))
}

/// The ops of this kind, in textual order.
fn find(module: &Module, kind: impl Into<Kind>) -> Vec<Op> {
    let kind = kind.into();
    module.walk(module.root()).filter(|&op| module.kind(op) == kind).collect()
}
