//! Ops and properties that are not in the op table.
//!
//! A tool verifies these ops and prints them in the generic form, in which they differ from
//! release to release. So they are known by name, and trusted in nothing: one that is malformed,
//! or that has a property which is not listed here, is unsupported.

use irsmith_ir::{Arith, AttrKind, Ir, Kind, Module, Op, Symbols};

use crate::dialects::{ComplexOp, LinalgOp, ScalableOp};
use crate::llvm;
use crate::program::Code;

/// Whether every property of `op` is one of `known`, or a set of flags that is empty.
pub(crate) fn has_only(ir: &Ir, op: Op, known: &[&str]) -> bool {
    let Some(properties) = ir.properties(op) else { return true };
    let AttrKind::Dictionary(fields) = ir.attr_kind(properties) else { return false };
    fields.entries().iter().all(|&(name, attr)| {
        known.contains(&ir.text(name))
            || matches!(ir.attr_kind(attr), AttrKind::Dialect { name, body: Some(body), .. }
                if &**body == "none" && ["arith.fastmath", "arith.overflow", "llvm.fastmath"].contains(&ir.text(*name)))
    })
}

/// Whether the interpreter follows all that later releases have added to an op of the table.
pub(crate) fn is_understood(ir: &Ir, op: Op) -> bool {
    let known: &[_] = match ir.kind(op) {
        Kind::Arith(Arith::ExtUI | Arith::UIToFP | Arith::IndexCastUI) => &["nonNeg"],
        _ => &[],
    };
    has_only(ir, op, known)
}

/// Whether every op of `module` that is not in the op table is one of these.
pub fn knows_every_op(module: &Module) -> bool {
    let mut symbols = Symbols::default();
    let mut others = module.walk(module.root()).filter(|&op| module.kind(op).row().is_none());
    others.all(|op| decode(module, op, &mut symbols).is_some())
}

pub(crate) fn decode<'m>(ir: &'m Ir, op: Op, symbols: &mut Symbols<'m>) -> Option<Code> {
    match ir.op_name(op).split_once('.')? {
        ("llvm", name) => llvm::decode(ir, op, name, symbols),
        ("complex", name) => ComplexOp::named(name)
            .filter(|_| has_only(ir, op, &["fastmath", "value"]))
            .map(Code::Complex),
        // The two were in `tensor` up to release 20.
        ("linalg", name) | ("tensor", name @ ("pack" | "unpack")) => {
            LinalgOp::decode(ir, op, name).map(Code::Linalg)
        }
        ("vector", name) => {
            ScalableOp::named(name).filter(|_| has_only(ir, op, &["pos"])).map(Code::Scalable)
        }
        _ => None,
    }
}
