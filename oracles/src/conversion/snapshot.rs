//! The exact state of the IR, taken with no facts of the undo log.

use irsmith_ir::{Attr, Block, Dictionary, Ir, Kind, Location, Op, Type, Use, Value};

/// One fact about the IR. Handles count, so an equal copy of an op does not pass for the op.
#[derive(Debug, PartialEq, Eq)]
enum Fact {
    Op(Op, Kind, Option<Block>),
    Attributes(Box<(Dictionary, Option<Attr>, Location)>),
    Operand(Value),
    Successor(Block),
    Region,
    Block(Block),
    Defines(Value, Type),
    UsedBy(Use),
}

/// Everything under an op, down to the order of use lists.
pub(crate) struct Snapshot(Vec<Fact>);

impl Snapshot {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut facts = Vec::with_capacity(256);
        let define = |facts: &mut Vec<_>, values: &[Value]| {
            for &value in values {
                facts.push(Fact::Defines(value, ir.type_of(value)));
                facts.extend(ir.uses(value).iter().copied().map(Fact::UsedBy));
            }
        };
        for op in ir.walk(root) {
            facts.push(Fact::Op(op, ir.kind(op), ir.parent_block(op)));
            let extras = (ir.attributes(op).clone(), ir.properties(op), ir.location(op).clone());
            if extras != Default::default() {
                facts.push(Fact::Attributes(Box::new(extras)));
            }
            facts.extend(ir.operands(op).iter().copied().map(Fact::Operand));
            facts.extend(ir.successors(op).iter().copied().map(Fact::Successor));
            define(&mut facts, ir.results(op));
            for &region in ir.regions(op) {
                facts.push(Fact::Region);
                for &block in ir.blocks(region) {
                    facts.push(Fact::Block(block));
                    facts.extend(ir.block_uses(block).iter().copied().map(Fact::UsedBy));
                    define(&mut facts, ir.arguments(block));
                }
            }
        }
        Self(facts)
    }

    /// A diff against the IR as it is now, unless nothing has changed.
    pub fn difference(&self, ir: &Ir, root: Op) -> Option<String> {
        let now = Self::new(ir, root);
        (self.0 != now.0).then(|| crate::diff(&self.text(ir), &now.text(ir)))
    }

    fn text(&self, ir: &Ir) -> String {
        let line = |fact: &Fact| match fact {
            Fact::Op(op, kind, block) => {
                let block = block.map(|block| format!(" in ^bb{}", block.index()));
                format!(
                    "op {} '{}'{}\n",
                    op.index(),
                    ir.kind_name(*kind),
                    block.unwrap_or_default()
                )
            }
            Fact::Attributes(extras) => {
                let entries = extras.0.entries().iter();
                let entries = entries.map(|&(name, attr)| (ir.text(name), ir.attr_to_string(attr)));
                format!("  has {:?} at {:?}\n", entries.collect::<Vec<_>>(), extras.2)
            }
            Fact::Operand(value) => format!("  takes %{}\n", value.index()),
            Fact::Successor(block) => format!("  branches to ^bb{}\n", block.index()),
            Fact::Region => "  has a region\n".to_owned(),
            Fact::Block(block) => format!("  holds ^bb{}\n", block.index()),
            Fact::Defines(value, ty) => {
                format!("    defines %{}: {}\n", value.index(), ir.type_to_string(*ty))
            }
            Fact::UsedBy(slot) => {
                format!("      used by op {}, #{}\n", slot.op.index(), slot.index)
            }
        };
        self.0.iter().map(line).collect()
    }
}
