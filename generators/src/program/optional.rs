//! Attributes that a finished op may be given, whatever its operands are.

use irsmith_ir::{Traits, Type};
use itertools::Itertools;

use super::builder::Builder;
use super::features::Quirk;
use crate::choices::Choices;
use crate::restrictions::is_in_implied_body;

/// Each of their listed values is true of any op that a production gives.
const HINTS: &[&str] = &["alignment", "no_inline", "nontemporal", "roundingmode", "unique"];

impl Builder<'_, '_> {
    pub fn add_optional_attributes(&mut self) {
        let mut names = Vec::new();
        if self.quirk(Quirk::OptionalAttributes) {
            names.extend(HINTS);
        }
        if self.quirk(Quirk::FastMath) {
            names.push("fastmath");
        }
        if names.is_empty() {
            return;
        }
        for op in self.ir.walk(self.ir.root()).collect_vec() {
            let Some(row) = self.ir.kind(op).row().filter(|_| !is_in_implied_body(&self.ir, op))
            else {
                continue;
            };
            let is_allocation = self.ir.traits(op).contains(Traits::ALLOCATES);
            for (name, mut values) in row.attribute_choices(&self.ir).collect_vec() {
                if is_allocation && name == "alignment" {
                    values.extend([8, 16, 64].map(|bytes| self.ir.int_attr(Type::I64, bytes)));
                }
                let is_open = names.contains(&name) && self.ir.attribute(op, name).is_none();
                if let Some(value) = self.u.any_of(&values).filter(|_| is_open && self.u.chance(35))
                {
                    self.ir.set_attribute(op, name, value);
                }
            }
        }
    }
}
