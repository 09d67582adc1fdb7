//! Small trees of related ops over a few leaves that repeat.
//!
//! An algebraic rewrite needs two or three particular ops and a repeated operand all at once, which
//! ops drawn one at a time seldom give it.

use std::sync::LazyLock;

use irsmith_ir::{Arith, Index, Kind, NewOp, Type, Value};
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::features::{Quirk, Table, Theme};
use crate::choices::Choices;
use crate::signature::Uniform;

/// Ops that cancel, absorb or distribute over one another, by a part of their names.
const FAMILIES: &[&[&str]] = &[
    &["add", "sub", "neg"],
    &["add", "sub", "mul", "neg"],
    &["mul", ".div"],
    &["mul", ".div", "rem", "sub"],
    &["div", "rem", "add", "mul", "abs"],
    &["shl", "shr"],
    &["shl", "shr", "and", "mul", ".div"],
    &["and", ".or", "xor"],
    &["and", ".or", "xor", "add", "sub"],
    &["min", "max"],
    &["min", "max", "abs", "add", "sub", "neg"],
    &["arith.", "index."],
];
/// The ops of each family.
static MEMBERS: LazyLock<Vec<FxHashSet<Kind>>> = LazyLock::new(|| {
    let members = |parts: &&[&str]| {
        let is_member = |name: &str| parts.iter().any(|part| name.contains(part));
        Kind::all().filter(|kind| kind.name().is_some_and(is_member)).collect()
    };
    FAMILIES.iter().map(members).collect()
});
/// How many parameters of one type the formulas of a function share.
const VARIABLES: usize = 3;

pub(super) fn register(table: &mut Table) {
    table.add_named(Theme::Formulas, 12, "integer-formula", Arith::AddI, formula);
    table.add_named(Theme::Formulas, 3, "float-formula", Arith::AddF, formula);
    table.add_named(Theme::Formulas, 2, "index-formula", Index::Add, formula);
}

struct Formula {
    ty: Type,
    kinds: Vec<Kind>,
    /// The cast by which the variables come from a narrower type, and that type.
    widening: Option<(Arith, Type)>,
    /// The variables before that.
    sources: Vec<Value>,
    leaves: Vec<Value>,
}

/// One tree of ops of the dialect and the type that `like` has.
fn formula(b: &mut Builder, like: Kind) -> Option<()> {
    let ty = match like {
        Kind::Index(_) => Type::INDEX,
        Kind::Arith(Arith::AddF) => b.float_type(),
        _ => b.integer_type(),
    };
    let family = &MEMBERS[b.u.below(FAMILIES.len())];
    let is_constant = b.u.chance(70) && b.quirk(Quirk::ConstantOperands);
    let fits = |&(kind, uniform): &(Kind, Uniform)| {
        let is_of_dialect = matches!(kind, Kind::Index(_)) == matches!(like, Kind::Index(_));
        (b.swarm.favours(kind) || is_of_dialect && family.contains(&kind))
            && uniform.results == 1
            && uniform.accepts(ty)
            && b.allows(kind)
    };
    let kinds: Vec<_> = Uniform::all().iter().copied().filter(fits).map(|(kind, _)| kind).collect();
    (!kinds.is_empty()).then_some(())?;
    let widening = match (ty, b.u.one_of(&[Arith::ExtSI, Arith::ExtUI])) {
        (Type::F64, _) => Some((Arith::ExtF, Type::F32)),
        (Type::I64, cast) => Some((cast, Type::I32)),
        (Type::I32 | Type::I16, cast) => Some((cast, Type::I8)),
        (Type::I8, cast) => Some((cast, Type::I1)),
        _ => None,
    };
    let widening = widening.filter(|&(cast, _)| b.u.chance(14) && b.allows(cast));
    let mut formula = Formula { ty, kinds, widening, sources: Vec::new(), leaves: Vec::new() };
    if is_constant {
        // A folder meets the extreme values only where they are its very operands.
        for _ in 0..3 {
            let first = b.boundary_constant(ty);
            let folded = formula.apply(b, first);
            b.define(folded, Vec::new());
        }
        return Some(());
    }
    let compares = b.allows(if ty.is_float() { Arith::CmpF } else { Arith::CmpI });
    let root = match b.u.below(12) {
        0..=2 if compares => {
            let depth = usize::from(widening.is_none() || b.u.chance(30));
            let test = formula.comparison(b, depth);
            other_predicates(b, test);
            test
        }
        3 if compares && b.allows(Arith::Select) => formula.selection(b),
        4 | 5 => formula.tree(b, 3),
        _ if widening.is_some() => formula.tree(b, 1),
        _ => formula.tree(b, 2),
    };
    let root = match widening.filter(|_| b.ir.type_of(root) == ty && b.u.chance(50)) {
        Some((_, narrow)) => b.convert(root, narrow),
        None => root,
    };
    b.define(root, Vec::new());
    Some(())
}

/// The comparison behind `test` by two more predicates, since a rewrite is as a rule about one.
fn other_predicates(b: &mut Builder, test: Value) -> Option<()> {
    let &[lhs, rhs] = b.ir.operands(b.ir.defining_op(test)?) else { return None };
    for _ in 0..2 {
        b.compare_with(lhs, rhs);
    }
    Some(())
}

impl Formula {
    fn tree(&mut self, b: &mut Builder, depth: usize) -> Value {
        if depth == 0 {
            let leaf = self.variable(b);
            return if b.u.chance(12) { self.flipped(b, leaf) } else { leaf };
        }
        let first = self.tree(b, depth - 1);
        self.apply(b, first)
    }

    /// The negation or the complement, for which integers have no op of their own.
    fn flipped(&mut self, b: &mut Builder, value: Value) -> Value {
        let (kind, operands) = match b.u.below(3) {
            _ if self.ty.is_float() => (Arith::NegF, vec![value]),
            0 => (Arith::XOrI, vec![value, b.integer(self.ty, -1)]),
            _ => (Arith::SubI, vec![b.integer(self.ty, 0), value]),
        };
        if b.allows(kind) { b.compute(NewOp::new(kind).operands(operands), self.ty) } else { value }
    }

    /// One more op on `first`.
    fn apply(&mut self, b: &mut Builder, first: Value) -> Value {
        let kind = b.u.one_of(&self.kinds);
        let mut operands = vec![first];
        for _ in 1..Uniform::of(kind).map_or(1, |uniform| uniform.operands) {
            operands.push(self.beside(b, first, kind));
        }
        let has_constant = operands.iter().any(|&it| b.ir.constant_value(it).is_some());
        if b.u.chance(if has_constant { 12 } else { 35 }) {
            operands.reverse();
        }
        b.count_as_used(kind);
        let new = b.with_flags(NewOp::new(kind).operands(operands), kind, self.ty);
        b.compute(new, self.ty)
    }

    /// Another operand for the op of `kind` that takes `first`.
    fn beside(&mut self, b: &mut Builder, first: Value, kind: Kind) -> Value {
        let others: Vec<_> = self.leaves.iter().copied().filter(|&leaf| leaf != first).collect();
        match b.u.below(10) {
            _ if b.ir.constant_value(first).is_some() => self.constant(b, kind),
            0..=3 if !others.is_empty() => b.u.one_of(&others),
            4 | 5 if let Some(twin) = self.twin(b, first) => twin,
            0 | 2 | 4 | 6 => self.variable(b),
            _ => self.constant(b, kind),
        }
    }

    /// The op behind `value` with one of its operands replaced.
    fn twin(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let op = b.ir.defining_op(value).filter(|_| !self.leaves.contains(&value))?;
        let (kind, mut operands) = (b.ir.kind(op), b.ir.operands(op).to_vec());
        let changed = b.u.below(operands.len());
        let is_constant = b.ir.constant_value(operands[changed]).is_some();
        operands[changed] = if is_constant { self.constant(b, kind) } else { self.variable(b) };
        Some(b.compute(NewOp::new(kind).operands(operands), self.ty))
    }

    /// A parameter, if possible one that the formula does not have yet, widened if need be.
    fn variable(&mut self, b: &mut Builder) -> Value {
        let ty = self.widening.map_or(self.ty, |(_, narrow)| narrow);
        let is_free = |&value: &Value| b.ir.type_of(value) == ty && b.facts(value).range.is_none();
        let known: Vec<_> = b.ir.arguments(b.frame.entry).iter().copied().filter(is_free).collect();
        let unused: Vec<_> =
            known.iter().copied().filter(|it| !self.sources.contains(it)).collect();
        let leaf = (b.u.any_of(&unused))
            .or_else(|| (known.len() < VARIABLES).then(|| b.parameter(&ty.into(), None))?);
        let mut leaf = leaf.filter(|_| !b.u.chance(8)).unwrap_or_else(|| b.scalar(ty));
        self.sources.push(leaf);
        if let Some((cast, _)) = self.widening {
            leaf = b.compute(NewOp::new(cast).operands([leaf]), self.ty);
        }
        self.leaves.push(leaf);
        leaf
    }

    fn constant(&mut self, b: &mut Builder, user: Kind) -> Value {
        let width = i64::from(b.ir.bit_width(self.ty).unwrap_or(64));
        let leaf = match b.u.below(4) {
            0..=2 if super::scalar::is_shift(user) => {
                let amount = b.u.one_of(&[1, 2, 3, width / 2, width - 1]);
                b.integer(self.ty, amount.min(width - 1))
            }
            0 | 1 => {
                let value = b.u.one_of(&[1, 0, -1, 2, 1, 1, 4, 8]);
                b.integer(self.ty, value)
            }
            _ => b.constant(&self.ty.into()),
        };
        self.leaves.push(leaf);
        leaf
    }

    fn comparison(&mut self, b: &mut Builder, depth: usize) -> Value {
        let lhs = self.tree(b, depth);
        let rhs = match b.u.below(5) {
            0 => b.integer(self.ty, 0),
            1 if depth > 0 => self.leaves[0],
            _ => self.beside(b, lhs, Arith::CmpI.into()),
        };
        let test = b.compare_with(lhs, rhs);
        b.frame.visible.pop();
        test
    }

    /// A choice between what was compared, or between a leaf and something made from it.
    fn selection(&mut self, b: &mut Builder) -> Value {
        let test = self.comparison(b, 0);
        let compared = b.ir.defining_op(test).map_or(Vec::new(), |op| b.ir.operands(op).to_vec());
        let mut arms = [compared[0], compared[1]];
        if b.u.chance(60) {
            arms[1] = self.apply(b, arms[0]);
        }
        b.u.shuffle(&mut arms);
        b.compute(NewOp::new(Arith::Select).operands([test]).operands(arms), self.ty)
    }
}
