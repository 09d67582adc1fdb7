//! The ops that only scalable vectors have. `vector` and the LLVM dialect share them.

use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::Val;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ScalableOp {
    Scale,
    Extract,
    /// With the position of the part among the two operands.
    Insert(usize),
}

impl ScalableOp {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "vscale" => Some(Self::Scale),
            "scalable.extract" => Some(Self::Extract),
            "scalable.insert" => Some(Self::Insert(0)),
            _ => None,
        }
    }
}

impl Machine<'_> {
    pub(crate) fn scalable(&mut self, op: ScalableOp) -> Step {
        // The position of a part that is itself scalable is scaled too.
        let start = |part| {
            let scale = if self.ir.scalable_dims(part).is_empty() { 1 } else { self.limits.vscale };
            Ok::<_, Halt>((self.integer("pos")? as usize).saturating_mul(scale as usize))
        };
        match op {
            ScalableOp::Scale => self.define(Val::bits(self.limits.vscale.into())),
            ScalableOp::Extract => {
                let (start, count) =
                    (start(self.result_type()?)?, self.reserve(&self.result_shape()?)?);
                let lanes = self.shaped(0)?.elements.get(start..start.saturating_add(count));
                self.define_lanes(lanes.map_or_else(|| vec![Val::Poison; count], <[_]>::to_vec))
            }
            ScalableOp::Insert(position) => {
                let (start, part) = (start(self.operand_type(position)?)?, self.shaped(position)?);
                let mut whole = self.duplicate(self.shaped(1 - position)?)?;
                match whole.elements.get_mut(start..start.saturating_add(part.elements.len())) {
                    Some(lanes) => lanes.clone_from_slice(&part.elements),
                    None => whole.elements.fill(Val::Poison),
                }
                self.define(whole.into())
            }
        }
    }
}
