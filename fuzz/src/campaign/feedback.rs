//! Learning what makes a pass act.
//!
//! A case earns more the rarer the patterns that it fired or, where those cannot be seen, the effects
//! that the pass had on it. A feature is favoured as far as
//! the cases that use it earn more than the rest. The pass's own name gives the first guess.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use irsmith_generators::{Feature, Features};
use irsmith_ir::{Call, Kind, Traits};
use irsmith_oracles::{Change, Effect, facts};

use super::choice::{names_feature, tokens};
use super::coverage::{Coverage, is_pattern};
use super::seeds::Seed;

const MAX_KEPT: usize = 24;
const MAX_SHUNNED: usize = 3;
/// In milliseconds: more than one failure's worth, or every feature of its case would be suspect.
const WASTE_TO_SHUN: f64 = 900.0;
/// How many cases it takes before what they show counts for as much as no evidence.
const PRIOR_CASES: f64 = 12.0;

#[derive(Clone, Copy, Default)]
struct Tally {
    cases: f64,
    earned: f64,
    /// The milliseconds that went into failures that end the tool.
    wasted: f64,
}

/// What one case taught.
pub(super) struct Observation {
    /// What went into it; nothing for a mutant.
    pub features: Features,
    /// What the passes did to it, unless it was skipped.
    pub change: Option<Change>,
    /// The patterns and folders that fired on it.
    pub fired: Vec<String>,
    /// The milliseconds that it cost by ending the tool.
    pub wasted: f64,
}

/// A program on which the pass did something rare.
#[derive(Clone)]
pub(super) struct Kept {
    pub text: Seed,
    pub calls: Arc<[Call]>,
    /// The ops that the pass acted on.
    pub focus: Vec<&'static str>,
}

pub(super) struct Feedback {
    guess: Vec<f64>,
    by_feature: Vec<Tally>,
    overall: Tally,
    seen: BTreeMap<Effect, u32>,
    cases: u64,
    changed: u64,
    /// Oldest first.
    pub kept: VecDeque<Kept>,
    pub coverage: Coverage,
}

/// Nearly any pass removes a dead or foldable scalar op on its way, so that says little.
pub(super) fn significance(effect: Effect) -> f64 {
    let is_scalar = |name| {
        Kind::from_name(name).is_some_and(|kind| {
            matches!(kind, Kind::Arith(_) | Kind::Index(_) | Kind::Math(_))
                || kind.traits().contains(Traits::ELEMENTWISE)
        })
    };
    match effect {
        Effect::Added(_) => 1.0,
        Effect::Removed(name) if is_scalar(name) => 0.1,
        Effect::Removed(_) => 0.3,
        _ => 0.6,
    }
}

/// Adds `total` to `guess`, to each feature as far as it `fits` and is common.
fn share_out(guess: &mut [f64], total: f64, fits: impl Fn(Feature) -> u32) {
    let part = |feature: Feature| f64::from(fits(feature)) * f64::from(feature.weight()).sqrt();
    let sum: f64 = Feature::all().map(part).sum();
    for feature in Feature::all().filter(|_| sum > 0.0) {
        guess[feature.index()] += total * part(feature) / sum;
    }
}

impl Feedback {
    /// For passes with these names and descriptions.
    pub fn new<'a>(passes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut guess = vec![0.0; Feature::all().len()];
        let passes = Vec::from_iter(passes);
        for &(name, description) in &passes {
            let interests = irsmith_passes::passes()
                .iter()
                .filter(|pass| pass.name == name)
                .flat_map(|pass| pass.interests.iter().copied());
            let needs: Vec<_> =
                facts::about(name).needs.iter().map(String::as_str).chain(interests).collect();
            let stem = |word: &'a str| if word.starts_with("loop") { "for" } else { word };
            let words: BTreeSet<_> = tokens(name.trim_end_matches("-to-llvm")).map(stem).collect();
            let shares = |feature: Feature| {
                tokens(feature.name()).filter(|word| words.contains(word)).count()
            };
            for need in
                needs.iter().copied().chain(tokens(description).filter(|word| word.len() > 4))
            {
                share_out(&mut guess, 1.0, |feature| u32::from(names_feature(need, feature)));
            }
            share_out(&mut guess, 2.0, |feature| (shares(feature) as u32).pow(4));
        }
        Self {
            by_feature: vec![Tally::default(); guess.len()],
            guess,
            overall: Tally::default(),
            seen: BTreeMap::new(),
            cases: 0,
            changed: 0,
            kept: VecDeque::new(),
            coverage: Coverage::new(passes.iter().map(|it| it.0)),
        }
    }

    /// Whether the pass leaves nearly all programs alone, so that any other is worth keeping.
    pub fn is_picky(&self) -> bool {
        self.changed * 8 < self.cases
    }

    /// The effects that have been seen often enough to be dull.
    pub fn familiar(&self) -> BTreeSet<Effect> {
        self.seen.iter().filter(|&(_, &count)| count >= 3).map(|(&effect, _)| effect).collect()
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> + '_ {
        self.seen.keys().copied()
    }

    /// Takes in one case.
    pub fn observe(
        &mut self,
        &Observation { features, ref change, ref fired, wasted }: &Observation,
    ) {
        let change = change.as_ref();
        self.cases += 1;
        // A pass with patterns folds as it goes, and so changes nearly any program.
        let has_patterns = self.coverage.has_patterns();
        self.changed += u64::from(match has_patterns {
            true => fired.iter().any(|name| is_pattern(name)),
            false => change.is_some_and(|change| change.is_changed),
        });
        let mut earned: f64 =
            change.map_or(0.0, |change| if change.is_changed { 0.003 } else { 0.0 });
        for &effect in change.iter().flat_map(|change| &change.effects) {
            let count = self.seen.entry(effect).or_default();
            *count += 1;
            earned += significance(effect) / f64::from(*count).sqrt();
        }
        let earned =
            self.coverage.observe(fired) + if has_patterns { earned / 10.0 } else { earned };
        // Damped, or features that merely make programs large would win.
        let earned = earned.sqrt();
        let add = |tally: &mut Tally| {
            tally.cases += 1.0;
            tally.earned += earned;
            tally.wasted += wasted;
        };
        add(&mut self.overall);
        features.iter().for_each(|feature| add(&mut self.by_feature[feature.index()]));
    }

    pub fn keep(&mut self, kept: Kept) {
        self.kept.push_back(kept);
        if self.kept.len() > MAX_KEPT {
            self.kept.pop_front();
        }
    }

    /// Lets old evidence fade, since what was new then is no longer.
    pub fn age(&mut self) {
        for tally in self.by_feature.iter_mut().chain([&mut self.overall]) {
            for sum in [&mut tally.cases, &mut tally.earned, &mut tally.wasted] {
                *sum *= 0.93;
            }
        }
    }

    /// The features that keep ending the tool, each with how often, in percent, to do without it.
    /// An op's name cannot tell them: a hang that needs dead blocks has the ops of any branch.
    pub fn shunned(&self) -> Vec<(Feature, f64)> {
        let rate = |tally: &Tally| tally.wasted / (tally.cases + PRIOR_CASES);
        let mut suspects: Vec<_> = Feature::all()
            .map(|feature| (feature, &self.by_feature[feature.index()]))
            .filter(|(_, tally)| {
                tally.wasted > WASTE_TO_SHUN && rate(tally) > 2.0 * rate(&self.overall)
            })
            .map(|(feature, tally)| (feature, (100.0 - 200.0 / rate(tally)).min(85.0)))
            .collect();
        suspects.sort_by(|a, b| {
            rate(&self.by_feature[b.0.index()]).total_cmp(&rate(&self.by_feature[a.0.index()]))
        });
        suspects.truncate(MAX_SHUNNED);
        suspects
    }

    /// The features to favour, each with its share.
    pub fn favourites(&self) -> Vec<(Feature, f64)> {
        let mean = self.overall.earned / self.overall.cases.max(1.0);
        let lift = |tally: &Tally| {
            ((tally.earned - mean * tally.cases) / (tally.cases + PRIOR_CASES)).max(0.0).powi(2)
        };
        let lifts: Vec<_> = self.by_feature.iter().map(lift).collect();
        let share = |all: &[f64], feature: Feature| {
            all[feature.index()] / all.iter().sum::<f64>().max(f64::MIN_POSITIVE)
        };
        let shares = Feature::all()
            .map(|feature| (feature, share(&lifts, feature) + share(&self.guess, feature)));
        shares.filter(|&(_, share)| share > 0.001).collect()
    }
}
