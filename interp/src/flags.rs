//! Which fast-math flags a program has, to tell whether a pass has made one up.

use std::mem::{Discriminant, discriminant};

use irsmith_ir::{Ir, Op};
use itertools::Itertools;

use crate::arithmetic::{FastMath, FloatOp, Function, fast_math_of};
use crate::llvm::LlvmOp;
use crate::program::Code;

/// The flags of each float op, and for simple arithmetic which it is, in any dialect.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct FlagCensus(Vec<(Option<Discriminant<FloatOp>>, FastMath)>);

impl FlagCensus {
    pub fn of(ir: &Ir, ops: impl Iterator<Item = Op>, code: &[Code]) -> Self {
        let entry = |op: Op| match &code[op.index()] {
            Code::Elementwise(operation) => match operation.function {
                Function::Float(kind, _) => {
                    Some((Some(discriminant(&kind)), operation.flags.fast_math))
                }
                _ => Some((None, operation.flags.fast_math)).filter(|it| !it.1.is_empty()),
            },
            Code::Complex(_) | Code::Llvm(LlvmOp::Reduce(_)) => Some((None, fast_math_of(ir, op))),
            _ => None,
        };
        let entries: Vec<_> = ops.filter_map(entry).collect();
        Self(if entries.iter().all(|it| it.1.is_empty()) { Vec::new() } else { entries })
    }

    fn union(&self) -> FastMath {
        self.0.iter().map(|it| it.1).collect()
    }

    /// Whether `target` has a flag that this has nowhere, or has spread one to ops that lacked it.
    /// Otherwise a pass that only brings two flagged ops together would be blamed for what they may
    /// then do.
    pub fn is_exceeded_by(&self, target: &Self) -> bool {
        let has_spread = |(kind, flag): (Discriminant<FloatOp>, FastMath)| {
            let count = |census: &Self, has_flag| {
                let is_counted =
                    |it: &&(_, FastMath)| it.0 == Some(kind) && it.1.contains(flag) == has_flag;
                census.0.iter().filter(is_counted).count()
            };
            count(target, true) > count(self, true) && count(target, false) < count(self, false)
        };
        let flagged = target.0.iter().filter_map(|&(kind, flags)| Some((kind?, flags)));
        let pairs = flagged.flat_map(|(kind, flags)| flags.iter().map(move |flag| (kind, flag)));
        !self.union().contains(target.union())
            || pairs.unique_by(|it| (it.0, it.1.bits())).any(has_spread)
    }
}
