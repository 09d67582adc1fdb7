//! The oracles for the built-in conversion driver.

pub(crate) mod judge;
pub(crate) mod mlir;
mod model;
pub(crate) mod recording;
mod refinement;
pub(crate) mod rules;
pub(crate) mod search;
pub(crate) mod skeleton;
mod snapshot;
pub(crate) mod variants;

use irsmith_ir::{InsertPoint, Module, PrintOptions};
use irsmith_passes::PatternSet;
use irsmith_passes::conversion::{Call, ConversionError, Mode, Rule};
use irsmith_targets::{Budget, Driver, Inputs, TargetError};
use itertools::Itertools;

use self::recording::{Purpose, Recording, Step};
use crate::verdict::panic_is_crash;
use crate::{
    Case, Check, Counters, Failure, FailureKind, Focus, Judgement, Oracle, OracleId, SkipReason,
    Slot, Verdict,
};

/// The built-in conversion driver keeps its promises on a pattern set.
pub const CONVERSION: OracleId = OracleId::new("conversion", |target| {
    target.mlir_driver().is_none().then(|| Box::new(OurDriver) as _)
})
.on_driver(Driver::Builtin);

struct OurDriver;

impl Oracle for OurDriver {
    fn judge(
        &self,
        _: &Check,
        cases: &[Case],
        _: Budget,
        counters: &mut Counters,
    ) -> Result<Vec<Judgement>, TargetError> {
        Ok(judge_each(cases, |module, set| check_conversion(module, set, counters)))
    }

    fn slots(&self, focus: Focus) -> Vec<Slot> {
        slots(focus)
    }
}

fn judge_each(
    cases: &[Case],
    mut check: impl FnMut(&Module, &PatternSet) -> Verdict,
) -> Vec<Judgement> {
    let judge = |case: &Case| {
        panic_is_crash(|| check(&case.module, case.patterns().ok_or(SkipReason::NoPatterns)?))
            .into()
    };
    cases.iter().map(judge).collect()
}

fn slots(focus: Focus) -> Vec<Slot> {
    match focus {
        Focus::Everything => vec![Slot::without_passes(0.7).on(Inputs::Conversions)],
        Focus::Pipeline(_) | Focus::File(_) => Vec::new(),
    }
}

/// Applies `set` to a copy of `module`, which verifies, and checks every promise of the driver.
///
/// A conversion that fails is judged like any other. `counters` gains `oracle/<name>` for each
/// oracle that had something to judge, `committed/<action>` and `rolled-back/<action>` for each
/// call to the rewriter, and `conversion/<outcome>`.
pub fn check_conversion(module: &Module, set: &PatternSet, counters: &mut Counters) -> Verdict {
    let run = Recording::new(module, set, Purpose::Judging);
    let is_valid = judge::judge(module, set, &run, counters)?.is_some();
    variants::check_decoys(module, set, &run, counters)?;
    variants::check_analysis(module, set, &run, counters)?;
    if is_valid && run.outcome.is_ok() && set.config.mode != Mode::Analysis {
        variants::check_other_mode(module, set, &run, counters)?;
        if refinement::is_promised(module, set) {
            refinement::check(module, &run.result, counters)?;
        }
    }
    count_actions(set, &run, counters);
    Ok(())
}

pub(crate) fn count_actions(set: &PatternSet, run: &Recording, counters: &mut Counters) {
    counters.count(match run.outcome {
        Ok(_) if set.config.mode == Mode::Analysis => "conversion/analysed",
        Ok(_) => "conversion/succeeded",
        Err(ConversionError::Illegal { .. }) => "conversion/illegal-op",
        Err(ConversionError::Materialization { .. }) => "conversion/no-materialization",
        Err(_) => "conversion/misuse",
    });
    let commits = run.outcome.is_ok() && set.config.mode != Mode::Analysis;
    let calls = run.attempts().into_iter().flat_map(|(_, attempt, stands)| {
        let fate = if commits && stands { "committed" } else { "rolled-back" };
        attempt.steps.iter().map(move |step| (fate, action_name(attempt.rule, step)))
    });
    for (times, (fate, action)) in calls.sorted_unstable().dedup_with_count() {
        counters.add(format!("{fate}/{action}"), times as u64);
    }
}

fn action_name(rule: Rule, step: &Step) -> &'static str {
    let branches = step.parts.as_ref().is_some_and(|parts| !parts.successors.is_empty());
    match &step.call {
        Call::Create { .. } if rule == Rule::Fold => "fold-to-constant",
        Call::Modify { .. } if rule == Rule::Fold => "fold-in-place",
        Call::Create { adopted, .. } if !adopted.is_empty() => "create-around",
        Call::Create { .. } => "create",
        Call::Clone { .. } => "clone",
        Call::CancelModify { .. } => "cancel-modify",
        Call::MoveBlock { .. } => "move-block",
        Call::Modify { .. } if branches => "modify-branch",
        Call::Modify { .. } => "modify",
        Call::Move { .. } => "move",
        Call::Replace { values, .. } if values.iter().any(|it| it.len() != 1) => "replace-1-to-n",
        Call::Replace { .. } => "replace",
        Call::Erase { .. } => "erase",
        Call::ReplaceUses { .. } => "replace-uses",
        Call::ReplaceUsesIn { .. } => "replace-some-uses",
        Call::Remap { .. } => "remap",
        Call::Legalize { .. } => "legalize",
        Call::CreateBlock { .. } => "create-block",
        Call::SplitBlock { .. } => "split-block",
        Call::InlineBlock { point: InsertPoint::End(_), .. } => "merge-block",
        Call::InlineBlock { .. } => "inline-block",
        Call::EraseBlock { .. } => "erase-block",
        Call::InlineRegion { .. } => "inline-region",
        Call::CloneRegion { .. } => "clone-region",
        Call::ConvertSignature { .. } => "convert-signature",
        Call::ConvertRegion { .. } => "convert-region",
    }
}

fn broken<T>(promise: &str) -> Verdict<T> {
    Err(Failure::broken(FailureKind::DriverContract, promise).into())
}

/// The generic form, which even IR that does not verify has.
pub(crate) fn text(module: &Module) -> String {
    module.print(&PrintOptions::new().generic(true))
}
