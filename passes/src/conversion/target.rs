//! Which ops a conversion may leave behind.

use irsmith_ir::{Ir, Op};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a target thinks of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Legality {
    /// It stays.
    Legal,
    /// It must go.
    Illegal,
    /// It is offered to patterns, but a partial conversion may leave it.
    Unknown,
}

impl From<bool> for Legality {
    fn from(legal: bool) -> Self {
        if legal { Self::Legal } else { Self::Illegal }
    }
}

type Judge<'a> = dyn Fn(&Ir, Op) -> Legality + 'a;

enum Ruling<'a> {
    Fixed(Legality),
    Dynamic(Box<Judge<'a>>),
}

/// Rules on legality, by name: of an op (`scf.for`), else of its dialect (`scf`), else `*`.
/// A later rule for a name replaces an earlier one.
#[derive(Default)]
pub struct Target<'a> {
    rulings: FxHashMap<String, Ruling<'a>>,
    recursive: FxHashSet<String>,
}

impl<'a> Target<'a> {
    /// Lets these ops stay.
    pub fn legal(&mut self, name: &str) -> &mut Self {
        self.rule(name, Ruling::Fixed(Legality::Legal))
    }

    /// Demands that these ops go.
    pub fn illegal(&mut self, name: &str) -> &mut Self {
        self.rule(name, Ruling::Fixed(Legality::Illegal))
    }

    /// Decides op by op, with a `bool` or a [`Legality`].
    pub fn dynamic<L: Into<Legality>>(
        &mut self,
        name: &str,
        judge: impl Fn(&Ir, Op) -> L + 'a,
    ) -> &mut Self {
        self.rule(name, Ruling::Dynamic(Box::new(move |ir, op| judge(ir, op).into())))
    }

    /// Makes everything inside an op of this name legal, whenever that op is.
    pub fn recursive(&mut self, op: &str) -> &mut Self {
        self.recursive.insert(op.to_owned());
        self
    }

    fn rule(&mut self, name: &str, ruling: Ruling<'a>) -> &mut Self {
        self.rulings.insert(name.to_owned(), ruling);
        self
    }

    fn ruling(&self, op: &str) -> &Ruling<'a> {
        let dialect = op.split_once('.').map_or(op, |(dialect, _)| dialect);
        let ruling = [op, dialect, "*"].into_iter().find_map(|name| self.rulings.get(name));
        ruling.unwrap_or(&Ruling::Fixed(Legality::Unknown))
    }

    /// What the target thinks of `op` itself, whatever encloses it.
    pub fn legality(&self, ir: &Ir, op: Op) -> Legality {
        match self.ruling(ir.op_name(op)) {
            Ruling::Fixed(legality) => *legality,
            Ruling::Dynamic(judge) => judge(ir, op),
        }
    }

    /// What the target thinks of all ops of this name, unless it decides op by op.
    pub(super) fn fixed_legality(&self, op: &str) -> Option<Legality> {
        match self.ruling(op) {
            Ruling::Fixed(legality) => Some(*legality),
            Ruling::Dynamic(_) => None,
        }
    }

    pub(super) fn shields_contents(&self, ir: &Ir, op: Op) -> bool {
        self.recursive.contains(ir.op_name(op)) && self.legality(ir, op) == Legality::Legal
    }
}
