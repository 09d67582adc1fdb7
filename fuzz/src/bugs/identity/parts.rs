//! The parts of a reduced case that say which bug it shows.

use std::collections::BTreeSet;

use irsmith_generators::has_implied_body;
use irsmith_ir::{Arith, Linalg, Module, Op, Traits, Type, Value};
use irsmith_oracles::{Case, Effect, Failure, is_significant};
use itertools::Itertools;

use crate::reduce::Oddity;

pub(super) const NAMED_STRUCTURED_OP: &str = "a named structured op";

/// Names for the sorts of buffer that passes have code of their own for, or forget. A reduction
/// leaves one only where the bug needs it.
fn odd_buffers(module: &Module) -> BTreeSet<String> {
    let operands = module.walk(module.root()).flat_map(|op| module.operands(op));
    let name = |&value: &Value| match module.type_of(value) {
        ty if !module.is_memref(ty) => None,
        ty if module.is_memref(module.element_type(ty)) => Some("!nested-memref"),
        ty => module.as_affine_map(module.layout(ty)?).map(|_| "!layout-map"),
    };
    operands.filter_map(name).map(str::to_owned).collect()
}

/// The names of the ops, and of the odd buffers, that say something about a module.
pub(super) fn significant_ops(module: &Module) -> BTreeSet<String> {
    module
        .walk(module.root())
        .filter(|&op| is_significant(module, op))
        .map(|op| module.op_name(op).to_owned())
        .chain(odd_buffers(module))
        .collect()
}

/// `touched`, and the computations that feed those ops. A reducer would have made a parameter of
/// any that did not matter, and a wrong analysis of one op shows in the rewrite of its user.
fn with_producers(module: &Module, touched: &[String]) -> Vec<String> {
    let is_touched = |&op: &Op| touched.iter().any(|name| name == module.op_name(op));
    let operands = module.walk(module.root()).filter(is_touched).flat_map(|op| module.operands(op));
    let producers = operands.filter_map(|&value| module.defining_op(value)).filter(|&op| {
        is_significant(module, op) && module.traits(op).contains(Traits::ELEMENTWISE)
    });
    let names = producers
        .map(|op| module.op_name(op).to_owned())
        .chain(touched.iter().cloned())
        .chain(odd_buffers(module));
    names.sorted().dedup().collect()
}

/// The names of the types that a reducer would have replaced if it could.
pub(super) fn unusual_types(module: &Module) -> impl Iterator<Item = String> {
    let values = module.walk(module.root()).flat_map(|op| module.operands(op));
    let types = values.map(|&value| module.element_type(module.type_of(value)));
    let unusual = types.filter(|ty| {
        ty.scalar().is_some() && ![Type::I1, Type::I32, Type::INDEX, Type::F32].contains(ty)
    });
    unusual.unique().map(|ty| module.type_to_string(ty))
}

/// The ops that a miscompile or a hang is about.
pub(super) fn involved_ops(module: &Module, failure: &Failure) -> Vec<String> {
    let mut involved = match &failure.touched[..] {
        [] => significant_ops(module).into_iter().collect(),
        touched => with_producers(module, touched),
    };
    let has_regions = |name: &String| {
        module
            .walk(module.root())
            .any(|op| module.op_name(op) == name && !module.regions(op).is_empty())
    };
    let is_gone = |name: &String| {
        failure.effects.iter().any(|it| matches!(it, Effect::Removed(op) if op == name))
    };
    // What is inside a loop that was rebuilt only came along, unless it went and the loop did not.
    if involved.iter().any(has_regions) {
        let stays = !involved.iter().any(|name| has_regions(name) && is_gone(name));
        involved.retain(|name| has_regions(name) || stays && is_gone(name));
    }
    involved
}

/// The ops in the bodies of `linalg.generic`, without the letter that tells floats from integers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Body {
    pub arithmetic: BTreeSet<String>,
    /// The sorts of those that give their one operand another type.
    pub casts: BTreeSet<Cast>,
}

/// How a cast treats an integer's highest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cast {
    Unsigned,
    Other,
}

impl Cast {
    fn of(module: &Module, op: Op) -> Self {
        let unsigned = [Arith::ExtUI, Arith::UIToFP, Arith::FPToUI, Arith::IndexCastUI];
        if unsigned.iter().any(|&it| module.kind(op) == it) { Self::Unsigned } else { Self::Other }
    }
}

impl Body {
    pub fn of(module: &Module) -> Self {
        let is_inside = |&op: &Op| {
            is_significant(module, op)
                && module.parent_op(op).is_some_and(|it| module.kind(it) == Linalg::Generic)
        };
        let mut body = Self::default();
        for op in module.walk(module.root()).filter(is_inside) {
            let is_cast = matches!((module.operands(op), module.results(op)),
                (&[from], &[to]) if module.type_of(from) != module.type_of(to));
            if is_cast {
                body.casts.insert(Cast::of(module, op));
            } else {
                let name = module.op_name(op);
                body.arithmetic.insert(name.strip_suffix(['i', 'f']).unwrap_or(name).to_owned());
            }
        }
        body
    }

    /// Whether a pattern would treat both alike. A reducer may leave arithmetic that does not
    /// matter, but a pattern that looks through a cast has code of its own for that.
    pub fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.arithmetic, &other.arithmetic);
        self.casts == other.casts && (a.is_subset(b) || b.is_subset(a))
    }

    /// Whether reducing a case with the `whole` body is likely to leave this one.
    pub fn may_be_left_of(&self, whole: &Self) -> bool {
        self.arithmetic.is_empty()
            || self.casts == whole.casts && self.arithmetic.is_subset(&whole.arithmetic)
    }
}

/// What a pass tripped over: an unreachable block, or else these sorts of op.
pub(super) fn outline(case: &Case, failure: &Failure) -> BTreeSet<String> {
    let module = &case.module;
    if Oddity::all_in(case).contains(&Oddity::UnreachableBlock) {
        return [Oddity::UnreachableBlock.to_string()].into();
    }
    let sort = |name: String| {
        let op = module.walk(module.root()).find(|&op| module.op_name(op) == name);
        op.and_then(|op| sort_of(module, op)).unwrap_or(name)
    };
    involved_ops(module, failure).into_iter().map(sort).collect()
}

/// A name for `op` and the ops that a pass would treat as it does, going by their interfaces.
fn sort_of(module: &Module, op: Op) -> Option<String> {
    let (dialect, name) = module.op_name(op).split_once('.')?;
    let has = |traits| module.traits(op).contains(traits) && module.regions(op).is_empty();
    let is_integer = |&it: &Value| !module.element_type(module.type_of(it)).is_float();
    let divides = ["div", "rem"].iter().any(|it| name.contains(it));
    let mut values = module.operands(op).iter().chain(module.results(op));
    let width = if values.any(|&it| module.is_vector(module.type_of(it))) { "vector " } else { "" };
    Some(match () {
        () if has_implied_body(module.op_name(op)) && !module.regions(op).is_empty() => {
            NAMED_STRUCTURED_OP.to_owned()
        }
        () if !module.successors(op).is_empty() => "a branch".to_owned(),
        () if has(Traits::ALLOCATES) => "an allocation".to_owned(),
        () if has(Traits::WRITES) => format!("a {width}write of {dialect}"),
        () if has(Traits::READS) => format!("a {width}read of {dialect}"),
        () if has(Traits::NO_EFFECT) && divides && module.results(op).iter().all(is_integer) => {
            "a division".to_owned()
        }
        () => return None,
    })
}
