//! The order in which cases count as simpler. Every accepted edit goes down in it, so reduction ends.

use irsmith_ir::{AttrKind, Datum, Module, Op, Traits, Type};
use irsmith_oracles::Case;
use irsmith_targets::harness::MAIN;

use super::Oddity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    /// How many kinds of [`Oddity`] it has. A believable case is worth more than a small one.
    oddities: usize,
    /// Ops, blocks and lines of patterns, by weight. A constant weighs less than what it replaces,
    /// and a parameter less still.
    structure: usize,
    /// Operands, results and arguments.
    connections: usize,
    types: usize,
    attributes: usize,
    inputs: usize,
}

impl Size {
    pub fn is_far_below(self, other: Self) -> bool {
        self.structure * 2 < other.structure
    }

    pub fn of(case: &Case) -> Self {
        let module = &case.module;
        let patterns = case.patterns().map(ToString::to_string).unwrap_or_default();
        let inputs = case.calls().iter().flat_map(|call| &call.arguments).map(datum_weight).sum();
        let mut size = Self {
            oddities: Oddity::all_in(case).len(),
            structure: patterns.lines().count(),
            connections: 0,
            types: 0,
            attributes: patterns.len(),
            inputs,
        };
        for op in module.walk(module.root()) {
            let arguments = module.child_blocks(op).flat_map(|block| module.arguments(block));
            let values: Vec<_> = module.results(op).iter().chain(arguments).collect();
            let weight = if module.traits(op).contains(Traits::CONSTANT) { 2 } else { 6 };
            size.structure += weight + 3 * module.child_blocks(op).count();
            size.connections += module.operands(op).len() + values.len();
            size.types += values
                .iter()
                .map(|&&value| type_weight(module, module.type_of(value)))
                .sum::<usize>();
            size.attributes += attribute_weight(module, op);
        }
        size
    }
}

/// `i32` is the plainest type.
fn type_weight(module: &Module, ty: Type) -> usize {
    let element = module.element_type(ty);
    let plainness =
        [Type::I32, Type::INDEX, Type::F32, Type::I1, Type::I64, Type::F64, Type::I8, Type::I16];
    let sizes = module
        .shape(ty)
        .unwrap_or_default()
        .iter()
        .map(|size| size.map_or(64, |size| size.clamp(0, 1 << 20) as usize));
    plainness.iter().position(|&plain| plain == element).unwrap_or(plainness.len())
        + sizes.sum::<usize>()
        + 8 * usize::from(module.layout(ty).is_some())
}

fn attribute_weight(module: &Module, op: Op) -> usize {
    let weigh = |&(_, attr)| match module.attr_kind(attr) {
        AttrKind::Integer { .. } => magnitude(module.as_int(attr).unwrap_or(0)),
        AttrKind::Dense { elements, .. } => {
            4 * elements.len() + usize::from(elements.iter().any(|&bits| bits != 0))
        }
        AttrKind::Type(_) | AttrKind::String { .. } | AttrKind::SymbolRef(_) => 1,
        _ => module.attr_to_string(attr).len(),
    };
    module.attributes(op).entries().iter().map(weigh).sum()
}

/// Exact for small numbers, so that 3 is simpler than 4, and logarithmic beyond.
fn magnitude(value: i128) -> usize {
    let size = value.unsigned_abs();
    2 * (size.min(16) as usize + size.checked_ilog2().unwrap_or(0) as usize)
        + usize::from(value < 0)
}

fn datum_weight(datum: &Datum) -> usize {
    match datum {
        // A round float has few bits set, however large its pattern is.
        Datum::Bits(bits) => {
            magnitude(*bits as i128) + if *bits >> 14 == 0 { 0 } else { bits.count_ones() as usize }
        }
        Datum::Shaped { elements, .. } => elements.iter().map(datum_weight).sum(),
        _ => 0,
    }
}

/// The ops of a reproducer, without the module and a `@main` that only calls another function.
pub(crate) fn count_ops(module: &Module) -> usize {
    let only_calls = |&main: &Op| {
        module.walk(main).any(|op| module.traits(op).contains(Traits::CALL))
            && module.walk(main).skip(1).all(|op| module.regions(op).is_empty())
    };
    let main = module.lookup_symbol(module.root(), MAIN).filter(only_calls);
    module.walk(module.root()).count() - 1 - main.map_or(0, |main| module.walk(main).count())
}
