//! Whether a transformed module refines its source.
//!
//! For each call on which the source is defined and relies on nothing doubtful, the target must
//! end as the source does, have no undefined behaviour, and refine the source's results. A call
//! that the source cannot answer says nothing, and neither does one that we cannot run on the target.

use irsmith_interp::{
    Assumption, Limits, Mismatch, Outcome, Program, Refinement, Speculation, Stop, aborts_alike,
    refines,
};
use irsmith_ir::{Call, Kind, Module, Type};
use irsmith_passes::Pipeline;

use super::circumstances::{Machine, trials};
use super::waivers;
use crate::change::touched_ops;
use crate::{Divergence, Failure, NotPassed, SkipReason, Symptom, Verdict, Witness, diff, facts};

/// Enough for any generated program. Large arguments and a lone call, as in a user's file, get more.
const SEARCH_FUEL: u64 = 30_000;
const FUEL_AN_ELEMENT: u64 = 100;
const SINGLE_CALL_FUEL: u64 = 5_000_000;
/// No further call of a function is made once its source has used this much in all.
const FUEL_A_FUNCTION: u64 = 6_000_000;
/// A target that needs this many times its source's fuel, and then some, is taken not to end.
const SLOWDOWN: u64 = 200;
const SPARE_FUEL: u64 = 100_000;
/// One op can become a loop of thousands, as a division does when it is emulated.
const EXPANSION: u64 = 5_000;
const MAX_EXPANDED_FUEL: u64 = 10_000_000;
/// How many times as much a source gets if it is in the LLVM dialect.
const LOWERED_FUEL: u64 = 20;

fn fuel_for_source(program: &Program, call: &Call, is_lone: bool) -> u64 {
    let scale = if program.has_llvm() { LOWERED_FUEL } else { 1 };
    let base = if is_lone { SINGLE_CALL_FUEL } else { SEARCH_FUEL * scale };
    base + FUEL_AN_ELEMENT * scale * call.elements() as u64
}

/// The outcome of `call`, if it has one that a target can be held to.
pub(crate) fn expectation(program: &Program, call: &Call, is_lone: bool) -> Verdict<Outcome> {
    let limits = Machine::Usual.limits(fuel_for_source(program, call, is_lone));
    match Expected::of(program, call, limits)? {
        Expected::Returns(outcome) => Ok(*outcome),
        Expected::Aborts { .. } => Err(SkipReason::NoDefinedCall.because("an assertion fails")),
    }
}

pub(crate) fn fuel_for_target(expected: &Outcome) -> u64 {
    fuel_after(expected.fuel_used)
}

fn fuel_after(used: u64) -> u64 {
    used * SLOWDOWN + (used * EXPANSION).min(MAX_EXPANDED_FUEL) + SPARE_FUEL
}

/// How the source ends.
enum Expected {
    Returns(Box<Outcome>),
    Aborts { fuel_used: u64, printed: String },
}

impl Expected {
    fn of(program: &Program, call: &Call, limits: Limits) -> Verdict<Self> {
        match program.run_printing(&call.entry, &call.arguments, limits) {
            Ok(Outcome { doubtful: Some(why), .. })
            | Err((Stop::Aborted { doubtful: Some(why), .. }, _)) => {
                Err(SkipReason::DoubtfulSource.because(why))
            }
            Ok(outcome) => Ok(Self::Returns(Box::new(outcome))),
            Err((Stop::Aborted { fuel_used, .. }, printed)) => {
                Ok(Self::Aborts { fuel_used, printed })
            }
            Err((stop, _)) => Err(stop.into()),
        }
    }

    fn fuel_used(&self) -> u64 {
        match self {
            Self::Returns(outcome) => outcome.fuel_used,
            Self::Aborts { fuel_used, .. } => *fuel_used,
        }
    }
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

/// What the target owes beyond refining the source, and what it may take for granted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obligations {
    freeing: Freeing,
    may_delete_functions: bool,
    assumptions: Vec<Assumption>,
}

/// When the target must free every buffer that its caller cannot reach.
#[derive(Clone, Copy, Debug, Default)]
enum Freeing {
    #[default]
    Never,
    IfTheSourceDoes,
    Always,
}

impl Obligations {
    pub fn of(pipeline: &Pipeline) -> Self {
        let facts = || pipeline.steps.iter().map(|step| facts::about(&step.name));
        let freeing = match facts().rfind(|it| it.frees || !it.keeps_freeing) {
            Some(last) if last.frees => Freeing::Always,
            None if !pipeline.steps.is_empty() => Freeing::IfTheSourceDoes,
            _ => Freeing::Never,
        };
        Self {
            freeing,
            may_delete_functions: facts().any(|it| it.deletes_functions.is_some()),
            assumptions: pipeline.steps.iter().flat_map(facts::assumptions).collect(),
        }
    }

    fn forbids_leaks(&self, expected: &Outcome) -> bool {
        match self.freeing {
            Freeing::Never => false,
            Freeing::IfTheSourceDoes => expected.leaked.is_empty(),
            Freeing::Always => true,
        }
    }
}

/// Checks that `target` refines `source` on `calls`, and on variations of them: near the constants
/// that only the target has, with buffers that alias, and on other machines. Both modules must
/// have one context.
pub fn check_refinement(source: &Module, target: &Module, calls: &[Call]) -> Verdict {
    let comparison = Comparison::new(source, source, target, Obligations::default());
    on_any_call(calls.chunk_by(|a, b| a.entry == b.entry).map(|calls| comparison.check(calls)))
}

/// A source and a target, ready to run.
pub(super) struct Comparison<'m> {
    /// The module whose functions the calls are for. The other two may have been lowered.
    original: &'m Module,
    source: &'m Module,
    target: &'m Module,
    programs: [Program<'m>; 2],
    obligations: Obligations,
}

impl<'m> Comparison<'m> {
    pub fn new(
        original: &'m Module,
        source: &'m Module,
        target: &'m Module,
        obligations: Obligations,
    ) -> Self {
        let [before, after] =
            [source, target].map(|module| Program::new(module).lowered_from(original));
        let before = obligations.assumptions.iter().copied().fold(before, Program::assuming);
        Self { original, source, target, programs: [before, after], obligations }
    }

    /// Makes `calls`, which are of one function.
    pub fn check(&self, calls: &[Call]) -> Verdict {
        self.check_calls(calls, calls.len() == 1)
    }

    /// The same with as much fuel for each call as a lone one gets.
    pub fn check_patiently(&self, calls: &[Call]) -> Verdict {
        self.check_calls(calls, true)
    }

    fn check_calls(&self, calls: &[Call], is_lone: bool) -> Verdict {
        let Self { original, source, target, .. } = *self;
        let [before, _] = &self.programs;
        let mut spent = 0;
        let judge = |(call, machine): (Call, Machine)| {
            (spent <= FUEL_A_FUNCTION).then_some(())?;
            let fuel = fuel_for_source(before, &call, is_lone);
            let expected = Expected::of(before, &call, machine.limits(fuel));
            spent += match &expected {
                Ok(expected) => expected.fuel_used(),
                Err(why) if why.skip_reason() == Some(SkipReason::OutOfFuel) => fuel,
                Err(_) => 0,
            };
            let verdict = expected.and_then(|it| self.check_call(&call, machine, &it));
            let on_machine =
                |it: Failure| Failure { message: format!("{}{machine}", it.message), ..it };
            Some(verdict.map_err(|it| it.map_failure(on_machine)))
        };
        let trials = trials(if before.has_llvm() { original } else { source }, target, calls);
        let verdicts = trials.into_iter().map_while(judge);
        on_any_call(verdicts).map_err(|not_passed| {
            not_passed.map_failure(|mut failure| {
                failure.touched = touched_ops(source, target);
                let (before, after) = (source.to_string(), target.to_string());
                failure.with_detail(diff(&before, &after)).with_output(after)
            })
        })
    }

    fn check_call(&self, call: &Call, machine: Machine, expected: &Expected) -> Verdict {
        let [_, after] = &self.programs;
        self.check_interface(call)?;
        let mut limits = machine.limits(fuel_after(expected.fuel_used()));
        let stop = match after.run_printing(&call.entry, &call.arguments, limits) {
            Err((stop @ (Stop::Undefined { .. } | Stop::OutOfFuel), _)) => stop,
            ended => return self.judge(call, expected, ended),
        };
        if let Some(why) = waivers::waiver(self.source, self.target, call, &stop) {
            return Err(SkipReason::DoubtfulOutput.because(why));
        }
        // The op that stopped may be one that a pass can run anywhere, if nothing depends on it.
        limits.speculation = Speculation::Poison;
        match self.judge(call, expected, after.run_printing(&call.entry, &call.arguments, limits)) {
            Err(NotPassed::Failed(_)) => Err(judge_stop(self.target, call, stop)),
            _ => Err(SkipReason::DoubtfulOutput
                .because(format!("nothing is seen to depend on this: {stop}"))),
        }
    }

    fn judge(
        &self,
        call: &Call,
        expected: &Expected,
        actual: Result<Outcome, (Stop, String)>,
    ) -> Verdict {
        match (expected, actual) {
            (Expected::Aborts { printed, .. }, Err((Stop::Aborted { .. }, actual))) => {
                if aborts_alike(printed, &actual, self.programs[1].has_llvm()) {
                    return Ok(());
                }
                let symptom =
                    Symptom::WrongCode(Divergence::Value, Witness::new(call, printed, actual));
                Err(Failure::new(symptom, "the output prints other text before it aborts").into())
            }
            (Expected::Aborts { .. }, Ok(_)) => {
                let what = "an assertion that fails in the input does not stop the output";
                let symptom = Symptom::WrongCode(
                    Divergence::NoResult(what.to_owned()),
                    Witness::new(call, "a failed assertion", "a result"),
                );
                Err(Failure::new(symptom, what).into())
            }
            (Expected::Returns(expected), Ok(Outcome { leaked, .. }))
                if self.obligations.forbids_leaks(expected) && !leaked.is_empty() =>
            {
                let message =
                    format!("a buffer from {} is never freed", self.target.op_name(leaked[0]));
                Err(Failure::new(
                    Symptom::BufferLeak(Witness::new(call, "no leak", "a leak")),
                    message,
                )
                .into())
            }
            (Expected::Returns(expected), Ok(actual)) => compare(call, expected, &actual),
            (_, Err((stop, _))) => Err(judge_stop(self.target, call, stop)),
        }
    }

    /// Checks that the target still has the function, and that the same data mean the same to it.
    fn check_interface(&self, call: &Call) -> Verdict {
        let Self { source, target, .. } = *self;
        let Some(function) = target.lookup_symbol(target.root(), &call.entry) else {
            if self.obligations.may_delete_functions || !is_deleted(source, target, &call.entry) {
                return Err(SkipReason::SignatureChanged.into());
            }
            return Err(no_result(call, "a public function is gone".to_owned()).into());
        };
        let before = source.lookup_symbol(source.root(), &call.entry).unwrap_or(source.root());
        // The interpreter knows what becomes of a signature in the LLVM dialect, and a function
        // in yet another dialect may still be compiled.
        if matches!(target.kind(function), Kind::Unknown(_))
            && source.kind(before) != target.kind(function)
        {
            return Ok(());
        }
        let (ours, theirs) =
            (source.function_signature(before), target.function_signature(function));
        let (ours, theirs) = (ours.unwrap_or_default(), theirs.unwrap_or_default());
        // A tensor may have become a memref.
        let outline = |&ty| {
            let map = source.layout(ty).and_then(|it| source.as_affine_map(it));
            (source.element_type(ty), source.shape(ty), map)
        };
        let may_be_equal = |(&a, &b): (&Type, &Type)| {
            let sizes =
                source.shape(a).into_iter().flatten().zip(source.shape(b).into_iter().flatten());
            sizes.filter_map(|(a, b)| a.zip(*b)).all(|(a, b)| a == b)
        };
        let is_same = ours.0.iter().map(outline).eq(theirs.0.iter().map(outline))
            && ours.1.iter().zip(theirs.1).all(may_be_equal);
        if is_same { Ok(()) } else { Err(SkipReason::SignatureChanged.into()) }
    }
}

/// Whether the function `name`, which other modules could call, is nowhere in `target`, and no op
/// of a dialect that we do not know can have taken its place.
fn is_deleted(source: &Module, target: &Module, name: &str) -> bool {
    let Some(function) = source.lookup_symbol(source.root(), name) else { return false };
    let visibility = source.inherent(function, "sym_visibility").and_then(|it| source.as_str(it));
    let linkage = source.inherent(function, "linkage");
    let may_stand_for_it = |op| {
        let is_foreign =
            matches!(target.kind(op), Kind::Unknown(_)) && !target.op_name(op).starts_with("llvm.");
        is_foreign || target.symbol_name(op) == Some(name)
    };
    visibility.is_none_or(|it| it == "public")
        && linkage.is_none_or(|it| source.enum_cases(it).eq(["external"]))
        && !target.walk(target.root()).any(may_stand_for_it)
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
        Stop::Aborted { .. } => no_result(call, "failed assertion".to_owned()).into(),
        Stop::BadArguments(_) => SkipReason::SignatureChanged.into(),
        Stop::OutOfFuel => no_result(call, "the output does not terminate".to_owned()).into(),
        Stop::Unsupported { .. } => SkipReason::UnsupportedOutput.because(stop.to_string()),
        other => other.into(),
    }
}
