//! Whether a transformed module refines its source.
//!
//! For each call on which the source is defined and relies on nothing doubtful, the target must
//! end, have no undefined behaviour, and refine the source's results. A call that the source
//! cannot answer says nothing, and neither does one that we cannot run on the target.

use std::collections::BTreeSet;

use irsmith_interp::{Limits, Mismatch, Outcome, Program, Refinement, Stop, refines};
use irsmith_ir::{Call, Datum, Module, Scalar, Type};
use irsmith_targets::harness::parameter_types;

use super::waivers::is_waived;
use crate::change::touched_ops;
use crate::{Divergence, Failure, NotPassed, SkipReason, Symptom, Verdict, Witness, diff};

/// Enough for any generated program. Large arguments and a lone call, as in a user's file, get more.
const SEARCH_FUEL: u64 = 30_000;
const FUEL_AN_ELEMENT: u64 = 100;
const SINGLE_CALL_FUEL: u64 = 5_000_000;
/// A target that needs this many times its source's fuel, and then some, is taken not to end.
const SLOWDOWN: u64 = 200;
const SPARE_FUEL: u64 = 100_000;
/// One op can become a loop of thousands, as a division does when it is emulated.
const EXPANSION: u64 = 5_000;
const MAX_EXPANDED_FUEL: u64 = 10_000_000;
const MAX_EXTRA_CALLS: usize = 8;

/// The outcome of `call`, if a target can be held to it.
pub(crate) fn expectation(program: &Program, call: &Call, is_lone: bool) -> Verdict<Outcome> {
    let base = if is_lone { SINGLE_CALL_FUEL } else { SEARCH_FUEL };
    let fuel = base + FUEL_AN_ELEMENT * call.elements() as u64;
    match program.run(&call.entry, &call.arguments, Limits::default().with_fuel(fuel)) {
        Ok(outcome) if outcome.doubtful.is_some() => Err(SkipReason::DoubtfulSource.into()),
        Ok(outcome) => Ok(outcome),
        Err(stop) => Err(stop.into()),
    }
}

pub(crate) fn fuel_for_target(expected: &Outcome) -> u64 {
    let expanded = (expected.fuel_used * EXPANSION).min(MAX_EXPANDED_FUEL);
    expected.fuel_used * SLOWDOWN + expanded + SPARE_FUEL
}

/// Combines the verdicts on several calls: any failure fails, and else one judged call is enough.
pub(crate) fn on_any_call(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let mut combined = None;
    for verdict in verdicts {
        match verdict {
            Err(NotPassed::Failed(_)) => return verdict,
            Ok(()) => combined = Some(verdict),
            Err(_) => combined = combined.or(Some(verdict)),
        }
    }
    combined.unwrap_or(Ok(()))
}

/// What the target owes beyond refining the source.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Obligations {
    pub frees_buffers: bool,
}

/// Checks that `target` refines `source` on `calls`, and on calls near the constants that only
/// the target has. Both modules must have one context.
pub fn check_refinement(source: &Module, target: &Module, calls: &[Call]) -> Verdict {
    check_obligations(source, target, calls, Obligations::default())
}

pub(crate) fn check_obligations(
    source: &Module,
    target: &Module,
    calls: &[Call],
    obligations: Obligations,
) -> Verdict {
    let programs = (Program::new(source), Program::new(target));
    let is_lone = calls.len() == 1;
    let extra = if is_lone { Vec::new() } else { calls_near_new_constants(source, target, calls) };
    let verdict = on_any_call(calls.iter().chain(&extra).map(|call| {
        let expected = expectation(&programs.0, call, is_lone)?;
        if !takes_same_arguments(source, target, &call.entry) {
            return Err(SkipReason::SignatureChanged.into());
        }
        match programs.1.run(
            &call.entry,
            &call.arguments,
            Limits::default().with_fuel(fuel_for_target(&expected)),
        ) {
            Ok(actual) if obligations.frees_buffers && !actual.leaked.is_empty() => {
                let message =
                    format!("a buffer from {} is never freed", target.op_name(actual.leaked[0]));
                let witness = Witness::new(call, "no leak", "a leak");
                Err(Failure::new(Symptom::BufferLeak(witness), message).into())
            }
            Ok(actual) => compare(call, &expected, &actual),
            Err(stop) if is_waived(source, target, call, &stop) => {
                Err(SkipReason::DoubtfulOutput.into())
            }
            Err(stop) => Err(judge_stop(target, call, stop)),
        }
    }));
    verdict.map_err(|not_passed| {
        not_passed.map_failure(|mut failure| {
            failure.touched = touched_ops(source, target);
            let (before, after) = (source.to_string(), target.to_string());
            failure.with_detail(diff(&before, &after)).with_output(after)
        })
    })
}

pub(crate) fn compare(call: &Call, expected: &Outcome, actual: &Outcome) -> Verdict {
    match refines(expected, actual) {
        Refinement::Holds => Ok(()),
        Refinement::Unknown => Err(SkipReason::IncomparableResults.into()),
        Refinement::Violated(mismatch) => Err(wrong_result(call, mismatch).into()),
    }
}

fn wrong_result(call: &Call, mismatch: Mismatch) -> Failure {
    let message = mismatch.to_string();
    let divergence = if mismatch.is_new_poison { Divergence::Poison } else { Divergence::Value };
    let witness = Witness {
        place: Some(mismatch.place),
        ..Witness::new(call, mismatch.expected, mismatch.actual)
    };
    Failure::new(Symptom::WrongCode(divergence, witness), message)
}

/// A run that should have ended well did not.
fn misbehaviour(call: &Call, divergence: Divergence, what: String) -> Failure {
    let witness = Witness::new(call, "defined behaviour", &what);
    Failure::new(Symptom::WrongCode(divergence, witness), what)
}

/// A run trapped, died or did not end, as `what` says.
pub(crate) fn no_result(call: &Call, what: String) -> Failure {
    misbehaviour(call, Divergence::NoResult(what.clone()), what)
}

/// The verdict on a call that stopped in `target` and not in its source.
fn judge_stop(target: &Module, call: &Call, stop: Stop) -> NotPassed {
    match stop {
        Stop::Undefined { op, reason, .. } => {
            let message = format!("new undefined behaviour: {reason} in {}", target.op_name(op));
            misbehaviour(call, Divergence::Undefined(reason), message).into()
        }
        Stop::OutOfFuel => no_result(call, "the output does not terminate".to_owned()).into(),
        Stop::Unsupported { .. } => SkipReason::UnsupportedOutput.because(stop.to_string()),
        other => other.into(),
    }
}

/// Whether the same data mean the same to both. A tensor may have become a memref.
fn takes_same_arguments(source: &Module, target: &Module, entry: &str) -> bool {
    let Some((ours, theirs)) = parameter_types(source, entry).zip(parameter_types(target, entry))
    else {
        // A function in another dialect may still be compiled.
        return target.lookup_symbol(target.root(), entry).is_some();
    };
    let outline = |ty| {
        (
            source.element_type(ty),
            source.shape(ty),
            source.layout(ty).and_then(|it| source.as_affine_map(it)),
        )
    };
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(&a, &b)| outline(a) == outline(b))
}

fn integer_constants(module: &Module) -> BTreeSet<i128> {
    module
        .walk(module.root())
        .filter_map(|op| module.as_int(module.attribute(op, "value")?))
        .collect()
}

/// A constant that a pass made up is often a threshold, so each is tried, with its neighbours, in
/// place of an argument.
fn calls_near_new_constants(source: &Module, target: &Module, calls: &[Call]) -> Vec<Call> {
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
