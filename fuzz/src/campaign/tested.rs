//! What a campaign has tested, and what it was asked to and has not.

use std::collections::BTreeMap;

use irsmith_oracles::{Counters, facts, registry};
use irsmith_passes::Pipeline;

use super::Options;
use super::arm::{Arm, Passes};
use crate::summary::Tally;

/// If no more than one mutant in this many is accepted, the user's tests have not been used.
const FEW_MUTANTS: u64 = 20;

fn total<'a>(arms: impl IntoIterator<Item = &'a Arm>) -> Tally {
    let mut total = Tally::default();
    arms.into_iter().for_each(|arm| total.merge(&arm.tally));
    total
}

fn comparing(arms: &[Arm]) -> impl Iterator<Item = &Arm> {
    arms.iter().filter(|arm| arm.oracle == registry::PASSES)
}

/// Each pass that the campaign could have run. The passes of a fixed pipeline share its counts.
pub(super) fn by_pass(arms: &[Arm]) -> BTreeMap<String, Tally> {
    let mut passes: BTreeMap<String, Tally> = BTreeMap::new();
    for arm in comparing(arms) {
        let names = match &arm.passes {
            Passes::Fixed(pipeline) => pipeline.steps.iter().map(|step| &step.name).collect(),
            Passes::One(pass) => std::collections::BTreeSet::from([&pass.name]),
            Passes::Drawn(_) => continue,
        };
        names
            .into_iter()
            .for_each(|name| passes.entry(name.clone()).or_default().merge(&arm.tally));
    }
    passes
}

/// How many cases were judged, or checked for all that can be told of them.
pub(super) fn judged(arms: &[Arm]) -> u64 {
    arms.iter().map(|arm| arm.tally.tested).sum()
}

/// What keeps a campaign that found nothing from being a clean one.
pub(super) fn shortfalls(arms: &[Arm], options: &Options, counters: &Counters) -> Vec<String> {
    let of_passes = |name: String, tally: Tally, may_change_nothing: bool| {
        let what = if tally.cases == 0 {
            format!("{name} never ran; give the campaign more time or cases")
        } else if tally.changed + tally.failed == 0 && !(may_change_nothing && tally.tested > 0) {
            format!("{name} changed none of {} cases", tally.cases)
        } else if tally.lacks_comparison(!options.lowerings.is_empty()) {
            format!("{name} changed {} cases, but none could be compared", tally.changed)
        } else {
            return None;
        };
        Some(tally.explain(what))
    };
    let of_pipeline = |pipeline: &Pipeline| {
        let runs_it = |arm: &&Arm| matches!(&arm.passes, Passes::Fixed(it) if it == pipeline);
        let is_analysis =
            pipeline.steps.iter().all(|it| facts::about(&it.name).changes_nothing.is_some());
        of_passes(format!("`{pipeline}`"), total(comparing(arms).filter(runs_it)), is_analysis)
    };
    let mut shortfalls: Vec<_> = options.pipelines.iter().filter_map(of_pipeline).collect();
    let all = total(comparing(arms));
    if options.pipelines.is_empty() && all.cases > 0 {
        shortfalls.extend(of_passes("the passes".to_owned(), all.clone(), false));
    }
    let [accepted, rejected] =
        ["accepted", "rejected"].map(|it| counters.get(&format!("mutants/{it}")));
    if accepted * FEW_MUTANTS < rejected {
        shortfalls.push(all.explain(format!(
            "the tool accepted only {accepted} of {} mutants of --from",
            accepted + rejected
        )));
    }
    shortfalls
}
