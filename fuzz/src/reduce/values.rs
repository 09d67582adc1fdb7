//! Erasing ops, and standing something simpler in for their results.

use std::rc::Rc;

use irsmith_interp::{Limits, Program, parse_datum};
use irsmith_ir::{
    Arith, Attr, Builtin, Datum, Definition, InsertPoint, Kind, Module, NewOp, Op, Traits, Type,
    Value,
};
use irsmith_oracles::Case;

use super::edit::{Edit, alive, ops_backwards};
use super::functions;

const FUEL: u64 = 1_000_000;
const PLAIN_FLOATS: [&str; 5] = ["0.0", "1.0", "2.0", "0.5", "-1.0"];

/// What each value held when the failing call ran. With these, an edit keeps the behaviour.
#[derive(Clone)]
pub(super) struct Trace(Rc<Vec<Datum>>);

impl Trace {
    pub fn of(case: &Case) -> Self {
        let limits = Limits::default().with_fuel(FUEL).with_concrete_values();
        let values = case.calls().first().map(|call| {
            Program::new(&case.module).last_values(&call.entry, &call.arguments, limits)
        });
        Self(Rc::new(values.unwrap_or_default()))
    }

    /// The datum of `value`, with ones in place of what is not known.
    pub fn datum(&self, module: &Module, value: Value) -> Option<Datum> {
        let ty = module.type_of(value);
        let element = module.element_type(ty);
        element.scalar()?;
        let definite = |datum: &Datum| {
            if matches!(datum, Datum::Bits(_)) {
                datum.clone()
            } else {
                Datum::Bits((!element.is_float()).into())
            }
        };
        Some(match self.0.get(value.index()).unwrap_or(&Datum::Poison) {
            Datum::Shaped { shape, elements } => Datum::Shaped {
                shape: shape.clone(),
                elements: elements.iter().map(definite).collect(),
            },
            scalar if ty == element => definite(scalar),
            _ => {
                let shape: Vec<_> =
                    module.shape(ty)?.iter().map(|size| size.unwrap_or(1)).collect();
                let count = shape
                    .iter()
                    .try_fold(1usize, |count, &size| count.checked_mul(size as usize))
                    .filter(|&count| count <= 1 << 12)?;
                Datum::Shaped { elements: vec![definite(&Datum::Poison); count], shape }
            }
        })
    }
}

/// What to put in the place of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StandIn {
    /// Hides the value from the pass.
    Parameter,
    /// Shows it.
    Constant,
}

fn constant_attr(module: &Module, ty: Type, datum: &Datum) -> Option<Attr> {
    let bits = |datum: &Datum| if let Datum::Bits(bits) = *datum { Some(bits) } else { None };
    match datum {
        Datum::Shaped { elements, .. } => {
            (module.has_static_shape(ty) && !module.is_memref(ty)).then_some(())?;
            Some(module.dense_attr(ty, elements.iter().map(bits).collect::<Option<Vec<_>>>()?))
        }
        _ => Some(module.number_attr(ty, bits(datum)?)),
    }
}

/// A new value like `value`, of the preferred sort if possible, that `user` can see.
pub(super) fn stand_in(
    case: &mut Case,
    trace: &Trace,
    value: Value,
    user: Op,
    preferred: StandIn,
) -> Option<Value> {
    let (ty, datum) = (case.module.type_of(value), trace.datum(&case.module, value));
    let attr = datum.as_ref().and_then(|datum| constant_attr(&case.module, ty, datum));
    if (preferred == StandIn::Parameter || attr.is_none())
        && let Some(parameter) = functions::add_parameter(case, user, ty, datum)
    {
        return Some(parameter);
    }
    let module = &mut case.module;
    let scope = module.ancestors(user).skip(1).find(|&op| {
        module.traits(op).contains(Traits::FUNCTION) || module.kind(op).row().is_none()
    });
    let block = scope.and_then(|op| module.entry_block(op, 0)).filter(|&block| {
        module.ancestors(user).any(|op| {
            module.parent_block(op).and_then(|it| module.parent_region(it))
                == module.parent_region(block)
        })
    });
    let point = block.map_or(InsertPoint::Before(user), InsertPoint::Start);
    let new = match attr {
        Some(attr) => NewOp::new(Arith::Constant).attribute("value", attr),
        None if case.stimulus.calls().is_empty() => NewOp::new(Builtin::UnrealizedConversionCast),
        None => return None,
    };
    let op = module.build(point, new.results([ty]));
    Some(module.results(op)[0])
}

/// Erases `ops`, which are in one block and in order. Their results get stand-ins where needed.
fn erase(case: &mut Case, trace: &Trace, ops: &[Op], preferred: StandIn) -> Option<()> {
    for &op in ops.iter().rev() {
        if case.module.is_op_freed(op) {
            continue;
        }
        for result in case.module.results(op).to_vec() {
            if !case.module.uses(result).is_empty() {
                let new = stand_in(case, trace, result, op, preferred)?;
                case.module.replace_all_uses(result, new);
            }
        }
        case.module.erase_op(op);
    }
    Some(())
}

/// The last op of a block may be a terminator that we do not know. Where its parent is unknown too,
/// the test has to tell.
fn is_erasable(module: &Module, op: Op) -> bool {
    let may_end_anyhow = |parent| {
        module.traits(parent).contains(Traits::NO_TERMINATOR) || module.kind(parent).row().is_none()
    };
    let is_spare = module.next_op(op).is_some() || module.parent_op(op).is_some_and(may_end_anyhow);
    is_spare && !module.traits(op).contains(Traits::TERMINATOR)
}

fn erasures_of(trace: &Trace, ops: Vec<Op>) -> [Edit; 2] {
    [StandIn::Parameter, StandIn::Constant].map(|preferred| {
        let (trace, ops) = (trace.clone(), ops.clone());
        Edit::sweeping(move |case| erase(case, &trace, &ops, preferred))
    })
}

/// Erases whole blocks' worth of ops, then halves, quarters and so on.
pub(super) fn runs(case: &Case) -> Vec<Edit> {
    let (module, trace) = (&case.module, Trace::of(case));
    let mut runs: Vec<(usize, Vec<Op>)> = Vec::new();
    for block in module.walk(module.root()).flat_map(|op| module.child_blocks(op)) {
        let is_entry =
            |op| case.calls().iter().any(|call| module.symbol_name(op) == Some(&call.entry));
        let ops: Vec<_> = module
            .ops(block)
            .filter(|&op| {
                is_erasable(module, op)
                    && !is_entry(op)
                    && !module.traits(op).contains(Traits::CONSTANT)
            })
            .collect();
        for length in std::iter::successors(Some(ops.len()), |length| {
            Some(length.div_ceil(2)).filter(|half| half < length)
        })
        .filter(|&length| length > 0)
        {
            runs.extend(
                ops.rchunks(length)
                    .map(|run| (run.iter().map(|&op| module.walk(op).count()).sum(), run.to_vec())),
            );
        }
    }
    runs.retain(|(weight, _)| *weight > 2);
    runs.sort_by_key(|(weight, _)| std::cmp::Reverse(*weight));
    runs.into_iter().flat_map(|(_, run)| erasures_of(&trace, run)).collect()
}

/// Erases single ops, or lets their users have one of their operands.
pub(super) fn erasures(case: &Case) -> Vec<Edit> {
    let (module, trace) = (&case.module, Trace::of(case));
    let mut edits = Vec::new();
    for op in ops_backwards(module)
        .into_iter()
        .filter(|&op| is_erasable(module, op) && !module.traits(op).contains(Traits::CONSTANT))
    {
        edits.extend(erasures_of(&trace, vec![op]));
        for (position, &result) in module.results(op).iter().enumerate() {
            let alike = (0..module.operands(op).len()).filter(|&index| {
                module.type_of(module.operands(op)[index]) == module.type_of(result)
            });
            edits.extend(alike.take(3).map(|index| {
                Edit::sweeping(move |case| {
                    let module = &mut case.module;
                    let (old, new) = (
                        *module.results(alive(module, op)?).get(position)?,
                        *module.operands(op).get(index)?,
                    );
                    module.replace_all_uses(old, new);
                    Some(())
                })
            }));
        }
    }
    edits
}

/// Merges values of one type, makes parameters of constants, and erases what is dead on its own.
pub(super) fn replacements(case: &Case) -> Vec<Edit> {
    let (module, trace) = (&case.module, Trace::of(case));
    let mut edits = Vec::new();
    for op in ops_backwards(module) {
        if is_erasable(module, op) {
            let trace = trace.clone();
            edits.push(Edit::new(move |case| erase(case, &trace, &[op], StandIn::Parameter)));
        }
        for (index, &operand) in module.operands(op).iter().enumerate() {
            let others = visible_values(module, op).filter(|&other| {
                other != operand && module.type_of(other) == module.type_of(operand)
            });
            edits.extend(others.take(4).map(|other| {
                Edit::sweeping(move |case| {
                    let module = &mut case.module;
                    module
                        .operands(alive(module, op)?)
                        .get(index)
                        .filter(|_| !module.is_value_freed(other))?;
                    module.set_operand(op, index, other);
                    Some(())
                })
            }));
            if matches!(module.definition(operand), Definition::Argument(..))
                || module.uses(operand).len() > 1
            {
                let trace = trace.clone();
                edits.push(Edit::sweeping(move |case| {
                    let old = *case.module.operands(alive(&case.module, op)?).get(index)?;
                    let new = stand_in(case, &trace, old, op, StandIn::Parameter)?;
                    case.module.set_operand(op, index, new);
                    Some(())
                }));
            }
        }
    }
    edits
}

/// The values of the blocks around `op` that come before it, nearest first.
fn visible_values(module: &Module, op: Op) -> impl Iterator<Item = Value> + '_ {
    let inside = module
        .ancestors(op)
        .enumerate()
        .take_while(|&(depth, it)| depth == 0 || !module.traits(it).contains(Traits::ISOLATED));
    inside.flat_map(|(_, op)| {
        let earlier = std::iter::successors(module.previous_op(op), |&op| module.previous_op(op));
        let arguments = module.parent_block(op).map_or(&[][..], |block| module.arguments(block));
        earlier.flat_map(|op| module.results(op)).chain(arguments).copied()
    })
}

/// Numbers nearer to zero than `value`.
pub(super) fn smaller(value: i128) -> impl Iterator<Item = i128> {
    let few = [0, 1, 2, -1, 3, value / 2, value - value.signum()];
    few.into_iter().filter(move |small| small.unsigned_abs() < value.unsigned_abs())
}

/// Brings the arguments of the call nearer to zero.
pub(super) fn inputs(case: &Case) -> Vec<Edit> {
    let module = &case.module;
    let Some((call, function)) = case
        .calls()
        .first()
        .and_then(|call| Some((call, module.lookup_symbol(module.root(), &call.entry)?)))
    else {
        return Vec::new();
    };
    let types = module.function_signature(function).map_or(&[][..], |(inputs, _)| inputs);
    let mut edits = Vec::new();
    for (position, (&ty, argument)) in types.iter().zip(&call.arguments).enumerate() {
        let simpler: Vec<_> = match argument {
            Datum::Bits(_) if ty.is_float() => {
                PLAIN_FLOATS.iter().filter_map(|text| parse_datum(module, ty, text).ok()).collect()
            }
            Datum::Bits(bits) => {
                let value = module
                    .as_int(module.number_attr(ty, *bits))
                    .filter(|_| ty != Type::I1)
                    .unwrap_or(1);
                smaller(value)
                    .filter_map(|small| module.as_bits(module.int_attr(ty, small)))
                    .map(Datum::Bits)
                    .collect()
            }
            Datum::Shaped { shape, elements } => vec![Datum::Shaped {
                shape: shape.clone(),
                elements: vec![Datum::Bits(0); elements.len()],
            }],
            _ => Vec::new(),
        };
        edits.extend(simpler.into_iter().map(|datum| {
            Edit::new(move |case| {
                *case.stimulus.calls_mut().first_mut()?.arguments.get_mut(position)? =
                    datum.clone();
                Some(())
            })
        }));
    }
    edits
}

/// Whether `kind` only hands values to the op around it.
pub(super) fn is_yield(kind: Kind) -> bool {
    kind.traits().contains(Traits::RETURN_LIKE)
}
