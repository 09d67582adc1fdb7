//! What a project asks the generator and the mutator to keep away from.

use irsmith_ir::{Module, Op};

/// Names of ops and attributes. A name that ends in `*` stands for all that start as it does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restrictions {
    /// Ops that are neither generated nor copied, such as `my.debug_*`.
    pub ops_left_out: Vec<String>,
    /// Attributes that are never changed, added or removed: `layout` on any op, or
    /// `my.load.layout` on that one.
    pub attributes_left_alone: Vec<String>,
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

impl Restrictions {
    /// Whether the op with this name is left out.
    pub fn leaves_out(&self, op: &str) -> bool {
        self.ops_left_out.iter().any(|pattern| matches(pattern, op))
    }

    /// Whether this attribute of this op is left alone.
    pub fn leaves_alone(&self, op: &str, attribute: &str) -> bool {
        self.attributes_left_alone.iter().any(|pattern| {
            matches(pattern, attribute) || matches(pattern, &format!("{op}.{attribute}"))
        })
    }
}

/// Whether the body of the op with this name follows from its name and attributes. Passes go by
/// those, so another body would make a right pass look wrong.
pub fn has_implied_body(op: &str) -> bool {
    op.strip_prefix("linalg.").is_some_and(|name| !["generic", "map", "reduce"].contains(&name))
}

/// Whether `op` is directly inside such a body.
pub(crate) fn is_in_implied_body(module: &Module, op: Op) -> bool {
    module.parent_op(op).is_some_and(|parent| has_implied_body(module.op_name(parent)))
}
