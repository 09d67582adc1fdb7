//! Deciding what the next batch is: the arm that is furthest behind its share goes next.

use std::collections::BTreeMap;

use anyhow::Result;
use arbitrary::Unstructured;
use irsmith_generators::{Config, entropy};
use irsmith_ir::{Module, ParseOptions};
use irsmith_oracles::{Check, Effect, distinct_constants, facts, registry};
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Budget, Costs, Inputs, Target};

use super::arm::{Arm, EARNED_TOTAL, Passes, Share, arms};
use super::backlog::Backlog;
use super::batch::{Batch, BatchResult, pick};
use super::cases::{Recipe, roll};
use super::choice::features_for;
use super::feedback::significance;
use super::seeds::Suite;
use super::{Options, Shard, Studies, accepted_features};

const MAX_BATCH: usize = 500;
/// With no tool to start, a random pipeline gets only a few cases, so that many are tried.
const DRAWN_CASES: u64 = 3;
/// One batch in this many still meets the known bugs that an oracle could step round, so that they can show in
/// other ways, and so can a new fault that takes the same calls.
const UNSTEERED_EVERY: u64 = 8;
/// A first round gives each pass this many cases. One batch in so many goes to other arms meanwhile.
const FIRST_ROUND_CASES: u64 = 20;
const FIRST_ROUND_PAUSE: u64 = 8;
/// How much of the passes' time goes to the project's own, if the tool has upstream's too.
const OWN_PART: f64 = 0.85;
/// What is left of an arm's share if it judges patterns and finds none. The pass itself may still
/// break the rules of erasure.
const PATTERNLESS_PART: f64 = 0.2;

/// The pass that runs a transform script which is in its input.
const SCRIPTED_PASS: &str = "transform-interpreter";

pub(super) struct Planner {
    arms: Vec<Arm>,
    /// Each arm's share as it stands.
    shares: Vec<f64>,
    config: Config,
    studies: Studies,
    lower: Option<Pipeline>,
    /// Whether the tool has passes or dialects of its own, which then come before upstream's.
    is_projects: bool,
    costs: Costs,
    seed: u64,
    shard: Shard,
    planned_cases: u64,
    batches: u64,
    most_cases: Option<u64>,
}

impl Planner {
    pub fn new(target: &dyn Target, options: &Options, suite: Suite) -> Result<Self> {
        let mut config = Config::default();
        config.ops = options.ops;
        config.allowed = accepted_features(target, options.sources.allowed(options.features))?;
        let parse = ParseOptions::default().allow_unregistered(true);
        let tests =
            suite.seeds.iter().filter_map(|seed| Module::parse_with(&seed.text, &parse).ok());
        let studies = Studies::new(
            Some(target),
            &options.sources,
            tests,
            options.lowerings.first(),
            options.seed,
        )?;
        let arms = arms(target, options, config.allowed, suite, &studies)?;
        let mut planner = Self {
            is_projects: arms.iter().any(Arm::is_own) || !options.lowerings.is_empty(),
            arms,
            studies,
            shares: Vec::new(),
            config,
            lower: options.lowerings.first().cloned(),
            costs: target.costs(),
            seed: options.seed,
            shard: options.shard,
            planned_cases: 0,
            batches: 0,
            most_cases: options.cases,
        };
        planner.update_shares();
        Ok(planner)
    }

    pub fn arms(&self) -> &[Arm] {
        &self.arms
    }

    pub fn is_in_first_round(&self) -> bool {
        self.arms.iter().any(|arm| self.is_urgent(arm))
    }

    /// In a project's tool, upstream's hundreds of passes are first tried only as their share allows.
    fn is_urgent(&self, arm: &Arm) -> bool {
        arm.awaits_first_round() && (arm.is_own() || !self.is_projects)
    }

    pub fn is_exhausted(&self) -> bool {
        self.most_cases.is_some_and(|most| self.planned_cases >= most)
    }

    /// An effect that many passes have, such as folding, earns each of them little.
    fn update_shares(&mut self) {
        let mut spread: BTreeMap<Effect, f64> = BTreeMap::new();
        let earning = self.arms.iter().filter(|arm| matches!(arm.share, Share::Earned { .. }));
        earning
            .flat_map(|arm| arm.feedback.effects())
            .for_each(|effect| *spread.entry(effect).or_default() += 1.0);
        let merit = |arm: &Arm| {
            let Share::Earned { prior } = arm.share else { return 0.0 };
            let own: f64 =
                arm.feedback.effects().map(|effect| significance(effect) / spread[&effect]).sum();
            let judged = (arm.judged as f64 + 10.0) / (arm.tally.cases as f64 + 10.0);
            let patience = prior / (1.0 + arm.tally.cases as f64 / 150.0);
            // A pass that may change the meaning can show only crashes and invalid IR, which come early.
            let is_unbound = matches!(&arm.passes, Passes::One(pass) if facts::about(&pass.name).changes_meaning.is_some());
            (own.sqrt().min(3.0) * (0.15 + judged) + patience).max(0.02 * prior)
                * if is_unbound { 0.15 } else { 1.0 }
        };
        let merits: Vec<_> = self.arms.iter().map(merit).collect();
        let total = |is_own| {
            self.arms
                .iter()
                .zip(&merits)
                .filter(|(arm, _)| arm.is_own() == is_own)
                .map(|(_, merit)| merit)
                .sum::<f64>()
        };
        let (own, upstream) = (total(true), total(false));
        let own_part = if own == 0.0 {
            0.0
        } else if upstream == 0.0 {
            1.0
        } else {
            OWN_PART
        };
        let share = |(arm, merit): (&Arm, f64)| {
            if let Share::Fixed(share) = arm.share {
                share * if arm.judges_patterns_in_vain() { PATTERNLESS_PART } else { 1.0 }
            } else if arm.is_own() {
                EARNED_TOTAL * own_part * merit / own
            } else {
                EARNED_TOTAL * (1.0 - own_part) * merit / upstream
            }
        };
        self.shares = self.arms.iter().zip(merits.iter().copied()).map(share).collect();
    }

    pub fn next_batch(&mut self, bugs: &Backlog) -> Batch {
        let lag =
            |index: usize| (self.arms[index].spent + self.costs.batch / 2.0) / self.shares[index];
        // Ties are broken by the seed, so that short campaigns and shards try different passes.
        let bytes =
            entropy(!self.seed, self.planned_cases * self.shard.count + self.shard.index, 512);
        let u = &mut Unstructured::new(&bytes);
        let start = u.choose_index(self.arms.len()).unwrap_or(0);
        let order = (start..self.arms.len()).chain(0..start);
        let untried = order.clone().filter(|&it| self.is_urgent(&self.arms[it]));
        // Those that look promising come first.
        let rank =
            |&it: &usize| matches!(self.arms[it].share, Share::Earned { prior } if prior < 1.0);
        let first =
            untried.min_by_key(rank).filter(|_| !self.batches.is_multiple_of(FIRST_ROUND_PAUSE));
        let index = first.or_else(|| order.min_by(|&a, &b| lag(a).total_cmp(&lag(b)))).unwrap_or(0);
        let (steps, guide) = self.steps(u, index);

        let (arm, guide) = (&self.arms[index], &self.arms[guide]);
        let is_drawn = matches!(arm.passes, Passes::Drawn(_));
        let size = match arm.tally.cases {
            _ if is_drawn && !self.costs.favours_batches() => DRAWN_CASES,
            _ if arm.awaits_first_round() => FIRST_ROUND_CASES,
            0 => arm.cost.first_batch,
            _ => (self.costs.batch * arm.cost.starts / arm.cost_per_case)
                .clamp(12.0, MAX_BATCH as f64) as u64,
        };
        // What an earlier campaign kept is small, and steers all that follows.
        let size = size.max(arm.inherited.len().min(MAX_BATCH) as u64);
        let size = size.min(self.most_cases.map_or(u64::MAX, |most| most - self.planned_cases));
        let mut config = self.config.clone();
        config.allowed = features_for(&steps, config.allowed);
        if arm.inputs == Inputs::JitPrograms {
            config.allowed = config.allowed.in_op_table();
        }
        let needs_script = steps.iter().any(|step| step.name == SCRIPTED_PASS);
        let assignment = match arm.inputs {
            Inputs::Programs if !needs_script && arm.inherited.is_empty() => {
                self.studies.assign(u, &steps, arm.batches, arm.awaits_first_round())
            }
            _ => self.studies.assign_nothing(),
        };
        let mut check = Check::new(arm.oracle, Pipeline::new(steps));
        check.lower = self.lower.clone().filter(|_| arm.oracle == registry::PASSES);
        if check.lower.is_some() {
            check.constants = distinct_constants(self.studies.own().literals());
        }
        check.avoided.erratic = self.most_cases.is_some();
        let mut avoidances = bugs.avoidances(&check, arm.tally.cases);
        let can_turn_off = arm.oracle == registry::PASSES && arm.feedback.coverage.has_patterns();
        let guilty = avoidances.extract_if(.., |it| can_turn_off && it.pattern.is_some());
        // A pattern may have more bugs, so it is off only as often as its ops would be avoided.
        check.avoided.patterns =
            guilty.filter_map(|it| it.pattern.filter(|_| roll(u, it.odds))).collect();
        if arm.batches % UNSTEERED_EVERY != 0 {
            check.avoided.signatures = bugs.signatures();
        }
        let recipe = Recipe {
            inputs: arm.inputs,
            favourites: guide.feedback.favourites(),
            shunned: arm.feedback.shunned(),
            avoidances,
            kept: guide.feedback.kept.iter().cloned().collect(),
            is_picky: arm.feedback.is_picky(),
            frontier: guide.feedback.coverage.frontier(config.allowed),
            seeds: arm.seeds.clone(),
            seed_odds: arm.seed_odds,
            learned_odds: assignment.odds,
            needs_script,
            can_lower: check.lower.is_some(),
            config,
        };
        let mut batch = Batch {
            arm: index,
            cost: arm.cost,
            seed: self.seed,
            numbers: (self.planned_cases..self.planned_cases + size)
                .map(|case| case * self.shard.count + self.shard.index)
                .collect(),
            inherited: Vec::new(),
            familiar: arm.feedback.familiar(),
            budget: if arm.awaits_first_round() {
                Budget::SEARCH.stopping_at_first_crash()
            } else {
                arm.budget()
            },
            wants_log: arm.corpus.is_some() && arm.batches.is_power_of_two(),
            recipe,
            assignment,
            check,
        };
        let inherited = &mut self.arms[index].inherited;
        batch.inherited = inherited.split_off(inherited.len().saturating_sub(size as usize));
        self.planned_cases += size;
        self.batches += 1;
        self.arms[index].spent += self.costs.batch;
        self.arms[index].batches += 1;
        batch
    }

    /// The passes for a batch of arm `index`, and the arm whose experience should guide it.
    fn steps(&self, u: &mut Unstructured, index: usize) -> (Vec<Step>, usize) {
        let arm = &self.arms[index];
        match &arm.passes {
            Passes::Fixed(pipeline) => (pipeline.steps.clone(), index),
            Passes::One(pass) => (pass.steps(u, arm.batches == 0), index),
            Passes::Drawn(count) => {
                // A pass that lowers to what we cannot read would end the chain's use.
                let is_useful = |arm: &Arm| {
                    matches!(&arm.passes, Passes::One(pass) if pass.name != SCRIPTED_PASS)
                        && !arm.feedback.effects().any(|effect| effect == Effect::Added("other"))
                };
                let singles: Vec<_> = (0..self.arms.len())
                    .filter(|&other| is_useful(&self.arms[other]))
                    .map(|other| (other, self.shares[other]))
                    .collect();
                let drawn: Vec<_> = (0..u.int_in_range(count.clone()).unwrap_or(1))
                    .filter_map(|_| pick(u, &singles))
                    .collect();
                (
                    drawn.iter().flat_map(|&other| self.steps(u, other).0).collect(),
                    drawn.first().copied().unwrap_or(index),
                )
            }
        }
    }

    /// A pass with many shallow bugs must not take the time of the others.
    pub fn charge(&mut self, arm: usize, triage_cost: f64) {
        if matches!(self.arms[arm].share, Share::Earned { .. }) {
            self.arms[arm].spent += triage_cost / 2.0;
        }
    }

    pub fn learn(&mut self, result: BatchResult, cost: f64) -> Result<()> {
        let estimate = self.costs.batch;
        let arm = &mut self.arms[result.arm];
        let coverage = &mut arm.feedback.coverage;
        if let Some((subject, lessons)) = &result.lessons {
            let new = result.examples.keys().filter(|pattern| !coverage.has_example(pattern));
            self.studies.learn(*subject, lessons, new.count());
        }
        coverage.offer(&result.offered);
        coverage.note_attempts(result.attempts);
        for (pattern, example) in &result.examples {
            if let (true, Some(corpus)) = (coverage.keep(pattern, example), &arm.corpus)
                // Only the other arm cuts its programs down.
                && !(arm.oracle.judges_each_pattern && corpus.has(pattern))
            {
                corpus.write(pattern, &example.text)?;
            }
        }
        // A batch that could not run at all still counts, or its arm would be tried for ever.
        arm.spent += if result.cases == 0 { 0.0 } else { cost - estimate };
        arm.tally.merge(&result.tally);
        arm.loss = (arm.loss + result.lost as f64 / result.cases.max(1) as f64) / 2.0;
        // One hang, or one round of questions, must not make the next batches tiny.
        let most = if arm.cost_per_case > 0.0 { 1.5 * arm.cost_per_case } else { f64::MAX };
        arm.cost_per_case = (cost / result.cases.max(1) as f64).clamp(0.001, most);
        arm.feedback.age();
        for observation in &result.observations {
            arm.judged += u64::from(observation.change.is_some());
            arm.feedback.observe(observation);
        }
        result.novel.into_iter().for_each(|kept| arm.feedback.keep(kept));
        if matches!(arm.share, Share::Earned { .. }) || arm.oracle.judges_each_pattern {
            self.update_shares();
        }
        Ok(())
    }
}
