//! Refinement in a dialect that we cannot run: a pass's input and its output are both lowered, and
//! the results are interpreted.
//!
//! The lowering has no reference of its own. But it is kept from [folding](hiding), so where a pass
//! folds, the dialect's folders and its lowering are held to each other.

mod arguments;
mod constants;
mod functions;
mod hiding;

use irsmith_ir::{Call, Module, equivalent};
use irsmith_passes::Pipeline;
use irsmith_targets::harness::parameter_types;
use irsmith_targets::{Budget, Input, Target, TargetError};
use itertools::Itertools;

use self::arguments::{Arguments, Breadth};
use self::constants::{Claim, Proof};
pub use self::constants::{distinct_constants, literals_in};
use self::functions::as_func;
pub(super) use self::functions::has_foreign_function;
use self::hiding::with_hidden_operands;
use super::passes::{Changed, Unjudged, check_lowered_output};
use crate::change::touched_ops;
use crate::{Check, Counters, Failure, NotPassed, SkipReason, Symptom, Verdict, Witness, diff};

/// What goes wrong in the lowering is not the pass's fault, and only makes the case one that we
/// cannot judge.
pub(super) fn compare_lowered(
    target: &dyn Target,
    check: &Check,
    changed: &[Changed],
    budget: Budget,
    counters: &mut Counters,
) -> Result<Vec<Verdict<Unjudged>>, TargetError> {
    let pairs = match &check.lower {
        Some(lower) => lower_pairs(target, lower, changed, budget.thorough())?,
        None => changed.iter().map(|it| Ok([it.case.module.clone(), it.output.clone()])).collect(),
    };
    let mut compare = |changed, pair: Verdict<[Module; 2]>| match pair {
        Ok(pair) => attempts(check, changed, pair.map(as_func), budget, counters),
        Err(skip) => vec![(Err(skip), Vec::new())],
    };
    let attempts =
        changed.iter().zip(pairs).map(|(changed, pair)| compare(changed, pair)).collect_vec();
    let claims = attempts.iter().flatten().flat_map(|(_, claims)| claims).collect_vec();
    let proofs = match &check.lower {
        Some(lower) => constants::test(target, lower, &claims, budget.thorough())?,
        None => vec![Proof::Unknown; claims.len()],
    };
    let mut proofs = proofs.into_iter();
    let settle = |attempts: Vec<(Verdict<Unjudged>, Vec<Claim>)>| {
        let (mut first_valid, mut unproved) = (None, None);
        for (verdict, claims) in attempts {
            match proofs.by_ref().take(claims.len()).zip(claims).max_by_key(|it| it.0) {
                None | Some((Proof::Holds, _)) => first_valid = first_valid.or(Some(verdict)),
                Some((Proof::Refuted, _)) => {}
                Some((Proof::Unknown, claim)) => unproved = unproved.or(Some(claim.ty)),
            }
        }
        match (first_valid, unproved) {
            (Some(verdict @ Err(NotPassed::Failed(_))), _) | (Some(verdict), None) => verdict,
            // It may be wrong code, so passing on small numbers is not enough.
            (_, Some(ty)) => Err(SkipReason::BadArguments.because(format!(
                "the results differ on a number that may not be a {ty}; state its range"
            ))),
            (None, None) => Err(SkipReason::BadArguments.into()),
        }
    };
    Ok(attempts.into_iter().map(settle).collect())
}

/// The input and the output of each case, lowered.
fn lower_pairs(
    target: &dyn Target,
    lower: &Pipeline,
    changed: &[Changed],
    budget: Budget,
) -> Result<Vec<Verdict<[Module; 2]>>, TargetError> {
    let run = |inputs: Vec<Input>| {
        let outputs = target.run(lower, &inputs, budget)?.into_iter();
        let outputs = outputs.map(|run| {
            run.output.map_err(|abort| SkipReason::NotLowered.because(abort.to_string()))
        });
        Ok::<_, TargetError>(
            outputs.tuples().map(|(before, after)| Ok([before?, after?])).collect_vec(),
        )
    };
    let hidden = changed
        .iter()
        .flat_map(|it| [&it.case.module, &it.output])
        .map(with_hidden_operands)
        .collect_vec();
    let mut pairs = run(hidden.iter().map(|module| Input::from(&**module)).collect())?;
    // An op may need an operand to be a constant, or the lowering may not handle calls.
    let was_hidden =
        |at: usize| hidden[2 * at..][..2].iter().any(|it| matches!(it, std::borrow::Cow::Owned(_)));
    let failed = (0..pairs.len()).filter(|&at| pairs[at].is_err() && was_hidden(at)).collect_vec();
    let plain =
        failed.iter().flat_map(|&at| [changed[at].case.input(), Input::from(&changed[at].output)]);
    for (&at, pair) in failed.iter().zip(run(plain.collect())?) {
        pairs[at] = pair;
    }
    Ok(pairs)
}

/// Verdicts on ever narrower arguments, up to the first that needs no proof. Each failure stands
/// only if the claims that come with it hold.
fn attempts(
    check: &Check,
    Changed { case, output, .. }: &Changed,
    [before, after]: [Module; 2],
    budget: Budget,
    counters: &mut Counters,
) -> Vec<(Verdict<Unjudged>, Vec<Claim>)> {
    if equivalent(&before, &after, false) {
        return vec![(Ok(Vec::new()), Vec::new())];
    }
    let arguments = Arguments::new(case, &before);
    let explain = |mut failure: Failure| {
        if let Symptom::WrongCode(_, witness) | Symptom::BufferLeak(witness) = &mut failure.symptom
        {
            let is_given =
                |call: &Call| call.entry == witness.call.entry && arguments.is_declared(call);
            let lowered = parameter_types(&before, &witness.call.entry).map(<[_]>::to_vec);
            witness.parameters = lowered.filter(|_| !case.calls().iter().any(is_given));
        }
        Failure { touched: touched_ops(&case.module, output), ..failure }
            .with_detail(diff(&case.module.to_string(), &output.to_string()))
            .with_output(output.to_string())
    };
    let mut attempts = Vec::new();
    for breadth in Breadth::ALL {
        let verdict = check_lowered_output(
            &check.pipeline,
            [&case.module, &before, &after],
            &arguments.calls(breadth),
            budget,
            counters,
        );
        let claims = match &verdict {
            Err(NotPassed::Failed(failure)) => {
                let seen = literals_in(&case.module).chain(literals_in(output));
                let spellings = distinct_constants(seen.chain(check.constants.iter().cloned()));
                let claims = |witness: &Witness| arguments.claims(&witness.call, &spellings);
                failure.witness().map_or(Some(Vec::new()), claims)
            }
            _ => Some(Vec::new()),
        };
        let Some(claims) = claims else { continue };
        let is_settled = claims.is_empty();
        attempts.push((verdict.map_err(|it| it.map_failure(explain)), claims));
        if is_settled {
            break;
        }
    }
    attempts
}
