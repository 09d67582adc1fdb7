//! Arguments for a function whose parameters are of types that we do not know.
//!
//! They are drawn for the lowered signature. But not every number need stand for a value of the
//! dialect's type: a residue modulo 17 is lowered to an `i32` below 17. So a failure counts only on
//! 0, 1, a number in the range that the project states, or one that a constant of the dialect's is
//! seen to lower to.

use arbitrary::Unstructured;
use irsmith_generators::{calls, entropy};
use irsmith_ir::{Call, Datum, Module, Type, TypeKind};
use irsmith_targets::harness::parameter_types;
use itertools::Itertools;

use super::constants::Claim;
use crate::{Case, facts};

/// How many calls are drawn for each function.
const CALLS: usize = 48;

/// Which numbers stand for values of unknown types.
#[derive(Clone, Copy)]
pub(super) enum Breadth {
    Any,
    /// Those below this.
    Below(u128),
}

impl Breadth {
    pub const ALL: [Self; 3] = [Self::Any, Self::Below(7), Self::Below(2)];
}

/// A parameter of the lowered function.
#[derive(Clone, Copy)]
struct Parameter {
    /// The type of the number, or of each element.
    storage: Type,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// Any number will do.
    Itself,
    /// Each number stands for a value of this type.
    Value(Type),
    /// The numbers are parts of a value.
    Part,
}

pub(super) struct Arguments<'a> {
    case: &'a Case,
    lowered: &'a Module,
    drawn: Vec<Call>,
}

fn is_foreign(module: &Module, ty: Type) -> bool {
    matches!(module.type_kind(module.element_type(ty)), TypeKind::Dialect { .. })
}

fn numbers(datum: &Datum) -> Vec<u128> {
    match datum {
        Datum::Bits(bits) => vec![*bits],
        Datum::Shaped { elements, .. } => elements.iter().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

fn map_numbers(datum: &mut Datum, map: &impl Fn(u128) -> u128) {
    match datum {
        Datum::Bits(bits) => *bits = map(*bits),
        Datum::Shaped { elements, .. } => elements.iter_mut().for_each(|it| map_numbers(it, map)),
        _ => {}
    }
}

impl<'a> Arguments<'a> {
    pub fn new(case: &'a Case, lowered: &'a Module) -> Self {
        let mut drawn = calls(&mut Unstructured::new(&entropy(0, 0, 1 << 14)), lowered, CALLS);
        let this = Self { case, lowered, drawn: Vec::new() };
        drawn.retain(|call| {
            let is_given = |given: &Call| given.entry == call.entry && this.is_declared(given);
            this.declared(&call.entry).is_some() && !case.calls().iter().any(is_given)
        });
        Self { drawn, ..this }
    }

    fn declared(&self, entry: &str) -> Option<&'a [Type]> {
        let module = &self.case.module;
        let name = |op| module.as_str(module.inherent(op, "sym_name")?);
        let function = module.ops(module.body()).find(|&op| name(op) == Some(entry))?;
        Some(module.function_signature(function)?.0)
    }

    /// Whether `call` has arguments of the types that the case's own `func.func` declares.
    pub fn is_declared(&self, call: &Call) -> bool {
        let module = &self.case.module;
        let is_known = |op| module.kind(op).row().is_some();
        module.lookup_symbol(module.root(), &call.entry).is_some_and(is_known)
            && self
                .declared(&call.entry)
                .is_some_and(|it| !it.iter().any(|&ty| is_foreign(module, ty)))
    }

    fn parameters(&self, entry: &str) -> Vec<Parameter> {
        let module = &self.case.module;
        let (declared, lowered) = (
            self.declared(entry).unwrap_or_default(),
            parameter_types(self.lowered, entry).unwrap_or_default(),
        );
        let describe = |(at, &ty): (usize, &Type)| {
            let storage = module.element_type(ty);
            let meaning = match declared.get(at).filter(|_| declared.len() == lowered.len()) {
                _ if storage.is_float() || !declared.iter().any(|&it| is_foreign(module, it)) => {
                    Meaning::Itself
                }
                Some(&it) if !is_foreign(module, it) => Meaning::Itself,
                Some(&it) if module.shape(it) == module.shape(ty) => {
                    Meaning::Value(module.element_type(it))
                }
                _ => Meaning::Part,
            };
            Parameter { storage, meaning }
        };
        lowered.iter().enumerate().map(describe).collect()
    }

    /// The range that the project states for the parameter at `position` of `entry`.
    fn range(&self, entry: &str, position: usize) -> Option<(i64, i64)> {
        let module = &self.case.module;
        let ty = module.element_type(*self.declared(entry)?.get(position)?);
        facts::range_of(&module.type_to_string(ty))
    }

    fn signed(&self, storage: Type, bits: u128) -> i128 {
        self.lowered.as_int(self.lowered.number_attr(storage, bits)).unwrap_or_default()
    }

    /// The case's own calls, and those that were drawn.
    pub fn calls(&self, breadth: Breadth) -> Vec<Call> {
        let narrow = |mut call: Call| {
            let parameters = self.parameters(&call.entry);
            for (at, (argument, Parameter { storage, meaning })) in
                call.arguments.iter_mut().zip(parameters).enumerate()
            {
                match (meaning, self.range(&call.entry, at), breadth) {
                    (Meaning::Itself, ..) | (_, None, Breadth::Any) => {}
                    (_, Some((low, high)), _) => map_numbers(argument, &|bits| {
                        let (low, high) = (i128::from(low), i128::from(high));
                        let inside = low
                            + self
                                .signed(storage, bits)
                                .wrapping_sub(low)
                                .rem_euclid(high - low + 1);
                        self.lowered
                            .as_bits(self.lowered.int_attr(storage, inside))
                            .unwrap_or_default()
                    }),
                    (_, None, Breadth::Below(limit)) => map_numbers(argument, &|bits| bits % limit),
                }
            }
            call
        };
        let mut calls =
            self.case.calls().iter().chain(&self.drawn).cloned().map(narrow).unique().collect_vec();
        calls.sort_by(|a, b| a.entry.cmp(&b.entry));
        calls
    }

    /// What has to hold for `call` to be one that the dialect allows. `None` if that cannot be told.
    pub fn claims(&self, call: &Call, spellings: &[String]) -> Option<Vec<Claim>> {
        let mut claims = Vec::new();
        for (at, (argument, Parameter { storage, meaning })) in
            call.arguments.iter().zip(self.parameters(&call.entry)).enumerate()
        {
            let open = numbers(argument).into_iter().filter(|&bits| bits > 1);
            // The numbers that stand for values are taken to be a range, so its ends will do.
            let Some((least, most)) =
                open.minmax_by_key(|&bits| self.signed(storage, bits)).into_option()
            else {
                continue;
            };
            match meaning {
                Meaning::Itself => {}
                _ if self.range(&call.entry, at).is_some() => {}
                Meaning::Part => return None,
                Meaning::Value(ty) => claims.extend(
                    [least, most]
                        .into_iter()
                        .dedup()
                        .map(|bits| self.claim(spellings, ty, storage, bits)),
                ),
            }
        }
        Some(claims)
    }

    fn claim(&self, spellings: &[String], ty: Type, storage: Type, bits: u128) -> Claim {
        let types = [ty, storage].map(|it| self.case.module.type_to_string(it));
        Claim::new(spellings, types, bits, self.signed(storage, bits))
    }
}
