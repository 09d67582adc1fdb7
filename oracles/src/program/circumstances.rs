//! What a caller or a machine is free to choose, beyond the values of the arguments.

use std::collections::BTreeSet;
use std::fmt;

use irsmith_interp::{Alignment, Limits, Strides, parse_datum};
use irsmith_ir::{AttrKind, Call, Datum, Module, Op, Scalar, Traits, Type};
use irsmith_targets::harness::parameter_types;
use itertools::Itertools;

/// Besides 1. LLVM requires a power of two.
const VSCALES: [u32; 2] = [2, 4];
/// How many of the calls are repeated in each other circumstance.
const REPEATED_CALLS: usize = 4;
const MAX_EXTRA_CALLS: usize = 8;
const CALLS_AN_INEXACT_ONE: usize = 8;

/// The machine on which a call is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Machine {
    Usual,
    Vscale(u32),
    LeastAligned,
    SpreadArguments,
}

impl Machine {
    pub fn limits(self, fuel: u64) -> Limits {
        let mut limits = Limits::default().with_fuel(fuel);
        match self {
            Self::Usual => {}
            Self::Vscale(vscale) => limits.vscale = vscale,
            Self::LeastAligned => limits.alignment = Alignment::Least,
            Self::SpreadArguments => limits.strides = Strides::Spread,
        }
        limits
    }
}

/// What is added to the message of a failure.
impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usual => Ok(()),
            Self::Vscale(vscale) => write!(f, ", if vscale is {vscale}"),
            Self::LeastAligned => f.write_str(", if buffers are no more aligned than they must be"),
            Self::SpreadArguments => {
                f.write_str(", if arguments have gaps where their types allow")
            }
        }
    }
}

/// `calls` on the usual machine, then whatever else could tell `target` from `source`.
pub(super) fn trials(source: &Module, target: &Module, calls: &[Call]) -> Vec<(Call, Machine)> {
    let first = &calls[..calls.len().min(REPEATED_CALLS)];
    let mut usual = calls.to_vec();
    if calls.len() > 1 {
        usual.extend(near_new_constants(source, target, calls));
        let share = calls.iter().take(calls.len().div_ceil(CALLS_AN_INEXACT_ONE));
        usual.extend(
            share.zip(0..).filter_map(|(call, round)| with_inexact_floats(source, call, round)),
        );
    }
    usual.extend(first.iter().flat_map(|call| with_aliases(source, call)).take(MAX_EXTRA_CALLS));
    let mut machines = Vec::new();
    let is_scalable = |it: &&Module| it.walk(it.root()).any(|op| depends_on_vscale(it, op));
    if [source, target].iter().any(is_scalable) {
        machines.extend(VSCALES.map(Machine::Vscale));
    }
    if target.walk(target.root()).any(|op| promises_alignment(target, op)) {
        machines.push(Machine::LeastAligned);
    }
    let types = first.iter().flat_map(|call| parameter_types(source, &call.entry)).flatten();
    if types.copied().any(|ty| has_open_layout(source, ty)) {
        machines.push(Machine::SpreadArguments);
    }
    let repeated = first.iter().cloned().cartesian_product(machines);
    usual.into_iter().map(|call| (call, Machine::Usual)).chain(repeated).collect()
}

fn depends_on_vscale(module: &Module, op: Op) -> bool {
    let mut values = module.operands(op).iter().chain(module.results(op));
    values.any(|&it| !module.scalable_dims(module.type_of(it)).is_empty())
        || module.op_name(op).ends_with(".vscale")
}

fn has_open_layout(module: &Module, ty: Type) -> bool {
    matches!(module.layout(ty).map(|it| module.attr_kind(it)),
        Some(AttrKind::Strided { strides, offset }) if offset.is_none() || strides.contains(&None))
}

fn promises_alignment(module: &Module, op: Op) -> bool {
    let name = module.op_name(op);
    let only_provides = module.traits(op).intersects(Traits::ALLOCATES | Traits::SYMBOL);
    matches!(name, "llvm.load" | "llvm.store" | "llvm.intr.assume" | "llvm.intr.memcpy")
        || !only_provides && module.inherent(op, "alignment").is_some()
}

/// `call` with each pair of buffers that look alike made one. MLIR's alias analysis takes it that
/// two arguments may alias, unless an attribute says otherwise.
fn with_aliases(module: &Module, call: &Call) -> Vec<Call> {
    let function = module.lookup_symbol(module.root(), &call.entry);
    let types = parameter_types(module, &call.entry).unwrap_or_default();
    let attributes = function.and_then(|it| module.as_array(module.inherent(it, "arg_attrs")?));
    let has_attributes = |at: usize| {
        let attributes = attributes.and_then(|it| it.get(at)).map(|&it| module.attr_kind(it));
        matches!(attributes, Some(AttrKind::Dictionary(fields)) if !fields.is_empty())
    };
    let buffers = types.iter().zip(&call.arguments).enumerate().filter_map(|(at, (&ty, datum))| {
        let is_buffer = module.is_memref(ty) || module.llvm_type(ty).is_some();
        let Datum::Shaped { shape, .. } = datum else { return None };
        (is_buffer && !has_attributes(at)).then(|| (at, (module.element_type(ty), shape)))
    });
    let alike = buffers.collect_vec().into_iter().tuple_combinations().filter(|(a, b)| a.1 == b.1);
    let aliased = |((earlier, _), (later, _)): ((usize, _), (usize, _))| {
        let mut call = call.clone();
        call.arguments[later] = Datum::Alias(earlier);
        call
    };
    alike.take(MAX_EXTRA_CALLS).map(aliased).collect()
}

/// `call` with floats of one size that use every bit of their significands, if it has any floats.
/// Boundary values and small integers hardly ever show a rounding that was added or left out.
fn with_inexact_floats(module: &Module, call: &Call, round: u32) -> Option<Call> {
    fn replace(datum: &mut Datum, next: &mut dyn FnMut() -> Option<Datum>) -> Option<()> {
        match datum {
            Datum::Shaped { elements, .. } => {
                elements.iter_mut().try_for_each(|it| replace(it, next))
            }
            _ => next().map(|it| *datum = it),
        }
    }
    let (mut call, mut angle) = (call.clone(), f64::from(round) * 100.0);
    let types = parameter_types(module, &call.entry)?.iter().map(|&ty| module.element_type(ty));
    for (ty, datum) in types.zip(&mut call.arguments).filter(|(ty, _)| ty.is_float()) {
        replace(datum, &mut || {
            angle += 1.0;
            parse_datum(module, ty, &((angle * angle / 7.0) % 8.0 - 3.9).to_string()).ok()
        })?;
    }
    (angle > f64::from(round) * 100.0).then_some(call)
}

fn integer_constants(module: &Module) -> BTreeSet<i128> {
    module
        .walk(module.root())
        .filter_map(|op| module.as_int(module.inherent(op, "value")?))
        .collect()
}

/// A constant that a pass made up is often a threshold, so each is tried, with its neighbours, in
/// place of an argument.
fn near_new_constants(source: &Module, target: &Module, calls: &[Call]) -> Vec<Call> {
    let Some((base, types)) =
        calls.first().and_then(|call| Some((call, parameter_types(source, &call.entry)?)))
    else {
        return Vec::new();
    };
    let is_integer =
        |&(_, ty): &(usize, &Type)| matches!(ty.scalar(), Some(Scalar::Int(2..) | Scalar::Index));
    let positions: Vec<_> = types.iter().enumerate().filter(is_integer).collect();
    let (old, new) = (integer_constants(source), integer_constants(target));
    let values: Vec<_> = new
        .difference(&old)
        .flat_map(|&value| [0, -1, 1].map(|step| value.wrapping_add(step)))
        .collect();
    let pairs = (0..positions.len())
        .flat_map(|shift| values.iter().zip(positions.iter().cycle().skip(shift)));
    let with = |(&value, &(position, &ty)): (&i128, &(usize, &Type))| {
        let mut call = base.clone();
        *call.arguments.get_mut(position)? =
            Datum::Bits(source.as_bits(source.int_attr(ty, value))?);
        Some(call)
    };
    pairs.filter_map(with).take(MAX_EXTRA_CALLS).collect()
}
