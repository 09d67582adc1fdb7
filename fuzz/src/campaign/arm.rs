//! The things that a campaign spends its time on, each with a share of it.

use anyhow::Result;
use irsmith_generators::Features;
use irsmith_oracles::{Oracle, Pace, ROLLBACK_OPTION, Target};
use irsmith_passes::Pipeline;

use super::choice::{Candidate, candidates, is_chosen};
use super::feedback::Feedback;
use super::suite::{Seed, Suite};
use super::{Driver, Options};

/// Where an arm's cases come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Programs,
    /// Unregistered ops with every kind of type and attribute.
    Wild,
    Malformed,
    /// Arithmetic in a graph region.
    Graphs,
    Conversions,
}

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
    pub oracle: Oracle,
    pub source: Source,
    pub passes: Passes,
    pub share: Share,
    /// The user's inputs to mutate.
    pub seeds: Vec<Seed>,
    /// How often, in percent, a case is made from one of those.
    pub seed_odds: u8,
    pub feedback: Feedback,
    /// In milliseconds, with an estimate for batches that are still running.
    pub spent: f64,
    pub batches: u64,
    pub cases: u64,
    pub judged: u64,
    pub cost_per_case: f64,
    /// The share of recent cases that the passes gave no output for.
    pub loss: f64,
}

impl Arm {
    fn new(oracle: Oracle, passes: Passes, share: Share) -> Self {
        let source = match oracle {
            Oracle::Conversion | Oracle::MlirConversion => Source::Conversions,
            Oracle::Rejection => Source::Malformed,
            _ => Source::Programs,
        };
        let feedback = match &passes {
            Passes::Fixed(pipeline) => {
                Feedback::new(pipeline.steps.iter().map(|step| (step.name.as_str(), "")))
            }
            Passes::One(pass) => Feedback::new([(pass.name.as_str(), pass.description.as_str())]),
            Passes::Drawn(_) => Feedback::new([]),
        };
        Self {
            oracle,
            source,
            passes,
            share,
            seeds: Vec::new(),
            seed_odds: 0,
            feedback,
            spent: 0.0,
            batches: 0,
            cases: 0,
            judged: 0,
            cost_per_case: 0.0,
            loss: 0.0,
        }
    }

    /// How often a batch starts the tool. Each start needs a whole batch's time to pay for it.
    pub fn starts(&self) -> f64 {
        match self.oracle {
            Oracle::RoundTrip | Oracle::Bytecode => 3.0,
            Oracle::Repeat | Oracle::RollbackModes => 2.0,
            _ => 1.0,
        }
    }

    /// With bundles as large as keeps most of them from holding a case that is lost.
    pub fn pace(&self) -> Pace {
        let size = match (self.oracle, &self.passes) {
            // A pass may act otherwise on the top-level module, so some batches go unbundled.
            _ if self.batches.is_multiple_of(8) => 1,
            (Oracle::Passes, Passes::Fixed(_) | Passes::One(_)) => {
                (0.25 / self.loss).clamp(1.0, 16.0) as usize
            }
            _ => 1,
        };
        Pace::SEARCH.bundling(size)
    }

    fn fixed(oracle: Oracle, pipeline: &Pipeline, share: f64) -> Self {
        Self::new(oracle, Passes::Fixed(pipeline.clone()), Share::Fixed(share))
    }

    fn alone(oracle: Oracle, share: f64) -> Self {
        Self::fixed(oracle, &Pipeline::default(), share)
    }
}

/// What all arms with one pass get together, beside the fixed shares of the others.
pub(super) const EARNED_TOTAL: f64 = 1.0;

pub(super) fn arms(target: &Target, options: &Options, features: Features) -> Result<Vec<Arm>> {
    if let Some(driver) = options.driver {
        return Ok(vec![Arm::alone(
            if driver == Driver::Mlir { Oracle::MlirConversion } else { Oracle::Conversion },
            1.0,
        )]);
    }
    let suite = Suite::read(target, &options.from, options.pipelines.is_empty())?;
    let mut arms = match (target.tool(), &options.pipelines[..]) {
        (None, []) => builtin_arms(target),
        (Some(_), []) => tool_arms(target, options, features, &suite)?,
        (_, pipelines) => {
            pipelines.iter().flat_map(|pipeline| given_arms(target, pipeline)).collect()
        }
    };
    if !suite.seeds.is_empty() && !options.pipelines.is_empty() {
        arms.push(Arm { seed_odds: 100, ..Arm::alone(Oracle::RoundTrip, 0.1) });
    }
    for arm in
        arms.iter_mut().filter(|arm| arm.source == Source::Programs && !suite.seeds.is_empty())
    {
        (arm.seeds, arm.seed_odds) = (suite.seeds.clone(), arm.seed_odds.max(80));
    }
    let share = 3.0 / suite.pipelines.len() as f64;
    for (pipeline, seeds) in suite.pipelines {
        arms.push(Arm { seeds, seed_odds: 95, ..Arm::fixed(Oracle::Passes, &pipeline, share) });
    }
    Ok(arms)
}

fn builtin_arms(target: &Target) -> Vec<Arm> {
    let passes = candidates(target);
    let share = Share::Fixed(1.0 / passes.len() as f64);
    let others = [
        Arm::alone(Oracle::Conversion, 0.7),
        Arm::alone(Oracle::Jit, 0.5),
        Arm {
            source: Source::Graphs,
            ..Arm::new(Oracle::Passes, Passes::Drawn(1..=4), Share::Fixed(0.06))
        },
        Arm::alone(Oracle::RoundTrip, 0.1),
        Arm { source: Source::Wild, ..Arm::alone(Oracle::RoundTrip, 0.12) },
        Arm::alone(Oracle::Rejection, 0.04),
        Arm::new(Oracle::Passes, Passes::Drawn(2..=4), Share::Fixed(0.25)),
    ];
    others
        .into_iter()
        .chain(passes.into_iter().map(|pass| Arm::new(Oracle::Passes, Passes::One(pass), share)))
        .collect()
}

fn tool_arms(
    target: &Target,
    options: &Options,
    features: Features,
    suite: &Suite,
) -> Result<Vec<Arm>> {
    let is_present = |dialect: &String| {
        features.iter().any(|feature| feature.dialect() == dialect)
            || suite.seeds.iter().any(|seed| seed.contains(&format!("\"{dialect}.")))
    };
    let dialects = target.tool().map(|tool| tool.dialects()).transpose()?.unwrap_or_default();
    let absent: Vec<_> = dialects
        .into_iter()
        .filter(|dialect| !is_present(dialect) && !["builtin", "test"].contains(&dialect.as_str()))
        .collect();
    let passes: Vec<_> = candidates(target)
        .into_iter()
        .filter(|pass| is_chosen(&pass.name, options.test_passes))
        .collect();
    anyhow::ensure!(
        !passes.is_empty() || !suite.pipelines.is_empty(),
        "the tool's --help lists no passes to choose from; name some with --pipeline"
    );

    let mut arms = vec![
        Arm::new(Oracle::Passes, Passes::Drawn(2..=3), Share::Fixed(0.1)),
        Arm::new(Oracle::Compiled, Passes::Drawn(0..=1), Share::Fixed(0.03)),
        Arm::new(Oracle::Optimized, Passes::Drawn(0..=1), Share::Fixed(0.03)),
        Arm::new(Oracle::Repeat, Passes::Drawn(1..=1), Share::Fixed(0.02)),
        Arm::alone(Oracle::RoundTrip, 0.025),
        Arm::alone(Oracle::Bytecode, 0.008),
    ];
    for pass in passes {
        let prior = if pass.is_about_any(&absent) { 0.02 } else { 1.0 };
        if pass.has_rollback_option {
            arms.push(Arm::new(
                Oracle::RollbackModes,
                Passes::One(pass.clone()),
                Share::Fixed(0.004 * prior),
            ));
        }
        arms.push(Arm::new(Oracle::Passes, Passes::One(pass), Share::Earned { prior }));
    }
    Ok(arms)
}

/// Only what can be blamed on the user's passes, or with none, on the parser and printer.
fn given_arms(target: &Target, pipeline: &Pipeline) -> Vec<Arm> {
    let has_rollback_option = |pass: &Candidate| {
        pass.has_rollback_option && pipeline.steps.last().is_some_and(|step| step.name == pass.name)
    };
    let shares: &[(Oracle, f64)] = match (target.tool(), &pipeline.steps[..]) {
        (None, []) => &[(Oracle::RoundTrip, 1.0)],
        (None, _) => &[(Oracle::Passes, 1.0)],
        (Some(_), []) => {
            &[(Oracle::RoundTrip, 1.0), (Oracle::Passes, 0.1), (Oracle::Bytecode, 0.1)]
        }
        (Some(_), _) => &[
            (Oracle::Passes, 1.0),
            (Oracle::Compiled, 0.03),
            (Oracle::Optimized, 0.03),
            (Oracle::Repeat, 0.02),
        ],
    };
    let mut arms: Vec<_> =
        shares.iter().map(|&(oracle, share)| Arm::fixed(oracle, pipeline, share)).collect();
    if target.tool().is_none() && !pipeline.steps.is_empty() {
        arms.push(Arm { source: Source::Graphs, ..Arm::fixed(Oracle::Passes, pipeline, 0.03) });
    }
    let is_set = pipeline
        .steps
        .iter()
        .flat_map(|step| &step.options)
        .any(|(name, _)| name == ROLLBACK_OPTION);
    if !is_set && candidates(target).iter().any(has_rollback_option) {
        arms.push(Arm::fixed(Oracle::RollbackModes, pipeline, 0.1));
    }
    arms
}
