//! The things that a campaign spends its time on, each with a share of it.

use std::sync::Arc;

use anyhow::Result;
use irsmith_generators::Features;
use irsmith_oracles::Passes as SlotPasses;
use irsmith_oracles::Share as SlotShare;
use irsmith_oracles::{Cost, Focus, OracleId, Slot, registry};
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Budget, Inputs, Target};

use super::choice::Candidate;
use super::corpus::Corpus;
use super::feedback::Feedback;
use super::seeds::{Sample, Seed, Suite};
use super::{Options, Studies};
use crate::summary::Tally;
use crate::triage::CANONICALIZE;

/// Which passes an arm runs.
pub(super) enum Passes {
    Fixed(Pipeline),
    /// One pass, with other options each time.
    One(Candidate),
    /// This many, drawn from the arms that have one.
    Drawn(std::ops::RangeInclusive<usize>),
}

/// How much of the time an arm gets.
#[derive(Clone, Copy)]
pub(super) enum Share {
    Fixed(f64),
    /// A part of what all arms with one pass get together: this much at first, and then as much as
    /// the pass is seen to do that others do not.
    Earned {
        prior: f64,
    },
}

pub(super) struct Arm {
    pub oracle: OracleId,
    pub inputs: Inputs,
    pub cost: Cost,
    pub passes: Passes,
    pub share: Share,
    /// The user's inputs to mutate.
    pub seeds: Arc<[Sample]>,
    /// How often, in percent, a case is made from one of those.
    pub seed_odds: u8,
    pub feedback: Feedback,
    /// Where its programs that fire a pattern are kept, and those from there that are yet to run.
    pub corpus: Option<Corpus>,
    pub inherited: Vec<Seed>,
    /// In milliseconds, with an estimate for batches that are still running.
    pub spent: f64,
    pub batches: u64,
    pub tally: Tally,
    pub judged: u64,
    pub cost_per_case: f64,
    /// The share of recent cases that the passes gave no output for.
    pub loss: f64,
}

impl Arm {
    fn new(
        target: &dyn Target,
        oracle: OracleId,
        inputs: Inputs,
        passes: Passes,
        share: Share,
    ) -> Option<Self> {
        let cost = oracle.build(target)?.cost();
        let feedback = match &passes {
            Passes::Fixed(pipeline) => {
                Feedback::new(pipeline.steps.iter().map(|step| (step.name.as_str(), "")))
            }
            Passes::One(pass) => Feedback::new([(pass.name.as_str(), pass.description.as_str())]),
            Passes::Drawn(_) => Feedback::new([]),
        };
        Some(Self {
            oracle,
            inputs,
            cost,
            passes,
            share,
            seeds: Arc::default(),
            seed_odds: 0,
            feedback,
            corpus: None,
            inherited: Vec::new(),
            spent: 0.0,
            batches: 0,
            tally: Tally::default(),
            judged: 0,
            cost_per_case: 0.0,
            loss: 0.0,
        })
    }

    /// Whether it runs one of the project's own passes.
    pub fn is_own(&self) -> bool {
        matches!(&self.passes, Passes::One(pass) if pass.is_own())
    }

    /// Whether it is one of many passes, and has yet to be tried.
    pub fn awaits_first_round(&self) -> bool {
        self.batches == 0 && matches!(self.share, Share::Earned { .. })
    }

    /// Whether its oracle is about patterns, and its passes have turned out to have none.
    pub fn judges_patterns_in_vain(&self) -> bool {
        self.oracle == registry::PATTERNS
            && self.judged > 0
            && !self.feedback.coverage.has_patterns()
    }

    /// With bundles of the size at which a larger one would save as much in setting up as it would
    /// lose by holding a case that fails.
    pub fn budget(&self) -> Budget {
        let size = match &self.passes {
            // A pass may act otherwise on the top-level module, so some batches go unbundled.
            _ if self.batches.is_multiple_of(8) => 1,
            Passes::Fixed(_) | Passes::One(_) if self.cost.can_bundle => {
                (0.8 / self.loss).sqrt().clamp(1.0, 20.0) as usize
            }
            _ => 1,
        };
        Budget::SEARCH.bundling(size)
    }
}

/// What all arms with one pass get together, beside the fixed shares of the others.
pub(super) const EARNED_TOTAL: f64 = 1.0;

/// What `canonicalize` gets once there is a dialect of the user's, and what each lowering does.
const FOLDERS_SHARE: f64 = 2.0;
const LOWERING_SHARE: f64 = 0.5;
/// Up to this many passes get equal shares, since there is time enough for each.
const FEW_PASSES: usize = 24;

/// An arm for each slot of each oracle, and for each pipeline of the user's tests.
pub(super) fn arms(
    target: &dyn Target,
    options: &Options,
    features: Features,
    mut suite: Suite,
    studies: &Studies,
) -> Result<Vec<Arm>> {
    suite.pipelines.retain(|(pipeline, _)| options.filter.keeps(pipeline));
    let slots = match &options.pipelines[..] {
        [] => registry::slots(target, Focus::Everything),
        given => given.iter().flat_map(|it| registry::slots(target, Focus::Pipeline(it))).collect(),
    };
    let chosen = if options.pipelines.is_empty() {
        chosen_passes(target, options, features, &suite, studies)?
    } else {
        Vec::new()
    };
    let wants_passes = |(_, slot): &(_, Slot)| !matches!(slot.passes, SlotPasses::Fixed(_));
    anyhow::ensure!(
        !chosen.is_empty() || !suite.pipelines.is_empty() || !slots.iter().any(wants_passes),
        "the tool's --help lists no pass to choose that --passes and --skip-passes allow; name some with --pipeline"
    );
    let mut arms: Vec<_> = slots
        .into_iter()
        .flat_map(|(oracle, slot)| arms_of(target, oracle, slot, &chosen))
        .collect();

    let fixed = |oracle, pipeline, share| {
        Arm::new(target, oracle, Inputs::Programs, Passes::Fixed(pipeline), Share::Fixed(share))
    };
    // A pipeline's output, and beside that the patterns that it runs.
    let with_patterns = |pipeline: Pipeline, share: f64| -> Vec<Arm> {
        let arm = |(oracle, slot): (OracleId, Slot)| match slot.share {
            SlotShare::Fixed(part) if oracle == registry::PASSES || oracle.judges_each_pattern => {
                fixed(oracle, pipeline.clone(), share * part)
            }
            _ => None,
        };
        registry::slots(target, Focus::File(&pipeline)).into_iter().filter_map(arm).collect()
    };
    // A lowering is judged by where it disagrees with the dialect's folders, or with another.
    let has_dialect = !options.lowerings.is_empty() || !options.sources.td.is_empty();
    if has_dialect && options.pipelines.is_empty() {
        let folders =
            target.prepare(&Step::new(CANONICALIZE).into()).ok().map(|it| (it, FOLDERS_SHARE));
        let lowerings = options.lowerings.iter().map(|lower| (lower.clone(), LOWERING_SHARE));
        let wanted =
            lowerings.chain(folders).filter(|(pipeline, _)| options.filter.keeps(pipeline));
        arms.extend(wanted.flat_map(|(pipeline, share)| with_patterns(pipeline, share)));
    }
    if !suite.seeds.is_empty() {
        let seeds: Arc<[_]> = suite.seeds.into();
        let round_trip = fixed(registry::ROUND_TRIP, Pipeline::default(), 0.1)
            .filter(|_| !options.pipelines.is_empty());
        arms.extend(round_trip.map(|arm| Arm { seed_odds: 100, ..arm }));
        for arm in arms
            .iter_mut()
            .filter(|arm| matches!(arm.inputs, Inputs::Programs | Inputs::JitPrograms))
        {
            (arm.seeds, arm.seed_odds) = (seeds.clone(), arm.seed_odds.max(80));
        }
    }
    let share = 3.0 / suite.pipelines.len() as f64;
    for (pipeline, seeds) in suite.pipelines {
        let seeds: Arc<[_]> = seeds.into();
        let on_seeds = |arm| Arm { seeds: seeds.clone(), seed_odds: 95, ..arm };
        arms.extend(with_patterns(pipeline, share).into_iter().map(on_seeds));
    }
    for arm in arms.iter_mut().filter(|arm| arm.inputs == Inputs::Programs) {
        arm.corpus = match &arm.passes {
            _ if ![registry::PASSES, registry::PATTERNS].contains(&arm.oracle) => None,
            Passes::Fixed(pipeline) => Some(Corpus::new(options, &pipeline.to_string())),
            Passes::One(pass) => Some(Corpus::new(options, &pass.name)),
            Passes::Drawn(_) => None,
        };
        // Both write to one corpus, which is enough to run once.
        let corpus = arm.corpus.iter().filter(|_| arm.oracle == registry::PASSES);
        arm.inherited = corpus.flat_map(Corpus::read).collect();
    }
    Ok(arms)
}

/// The arms that fill `slot`. `chosen` are the target's passes, each with how promising it looks.
fn arms_of(
    target: &dyn Target,
    oracle: OracleId,
    slot: Slot,
    chosen: &[(Candidate, f64)],
) -> Vec<Arm> {
    let arm = |passes, prior: f64| {
        let share = match slot.share {
            SlotShare::Fixed(share) => Share::Fixed(share * prior),
            SlotShare::Earned if chosen.len() <= FEW_PASSES => {
                Share::Fixed(EARNED_TOTAL / chosen.len() as f64)
            }
            SlotShare::Earned => Share::Earned { prior },
        };
        Arm::new(target, oracle, slot.inputs, passes, share)
    };
    let each = |is_wanted: &dyn Fn(&Candidate) -> bool| {
        let wanted = chosen.iter().filter(|(pass, _)| is_wanted(pass));
        wanted.filter_map(|(pass, prior)| arm(Passes::One(pass.clone()), *prior)).collect()
    };
    match slot.passes {
        SlotPasses::Fixed(ref pipeline) => {
            Vec::from_iter(arm(Passes::Fixed(pipeline.clone()), 1.0))
        }
        SlotPasses::Drawn(ref count) => Vec::from_iter(arm(Passes::Drawn(count.clone()), 1.0)),
        SlotPasses::Each => each(&|_| true),
        SlotPasses::EachWithOption(option) => each(&|pass| pass.has_option(option)),
    }
}

/// The passes to choose among. One that starts from a dialect which no input has looks unpromising.
fn chosen_passes(
    target: &dyn Target,
    options: &Options,
    features: Features,
    suite: &Suite,
    studies: &Studies,
) -> Result<Vec<(Candidate, f64)>> {
    let is_present = |dialect: &String| {
        ["builtin", "test"].contains(&dialect.as_str())
            || features.iter().any(|feature| feature.dialect() == dialect)
            || studies.own().definitions().dialects().any(|own| own == dialect)
            || suite.seeds.iter().any(|seed| seed.text.contains(&format!("\"{dialect}.")))
    };
    let mut absent = target.syntax().map(|it| it.dialects()).transpose()?.unwrap_or_default();
    absent.retain(|dialect| !is_present(dialect));
    let (defined, absent): (Vec<_>, Vec<_>) =
        absent.into_iter().partition(|it| studies.has_upstream(it));
    let passes = target.passes().into_iter().filter(|pass| options.filter.chooses(&pass.name));
    let weigh = |pass: Candidate| {
        let prior = match () {
            () if pass.is_about_any(&absent) => 0.02,
            () if pass.is_about_any(&defined) => 0.2,
            () => 1.0,
        };
        (pass, prior)
    };
    Ok(passes.map(Candidate::new).map(weigh).collect())
}
