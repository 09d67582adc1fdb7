//! A worker's part: making the cases of one batch, and having them judged.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use arbitrary::Unstructured;
use irsmith_generators::{
    Config, Feature, Features, Guidance, Lesson, Repertoire, calls, conversion_case, entropy,
    graph_module, malformed_module, mutant, program, reuse_arguments, wild_module,
};
use irsmith_ir::{Call, Module, ParseOptions};
use irsmith_oracles::{
    Case, Change, Check, Cost, Counters, Effect, FailureKind, NotPassed, SkipReason,
};
use irsmith_targets::{Budget, Costs, Inputs, Target, TargetError, is_interrupted};
use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;

use super::backlog::Avoidance;
use super::definitions::{Assignment, Subject};
use super::feedback::{Kept, Observation};
use super::seeds::Seed;
use crate::summary::{SKIPPED, Tally, printable};
use crate::triage::Suspect;

/// How often, in percent, a case is a mutant of a program that did something new.
const KEPT_ODDS: f64 = 15.0;
/// The same for a pass that seldom does anything.
const PICKY_KEPT_ODDS: f64 = 35.0;
/// How often a mutant of a test also gets ops that were learned.
const EXTENDED_ODDS: f64 = 30.0;
const MAX_NOVEL: usize = 3;
/// How many of a batch's crashes keep the cases around them, and how many of those.
const MAX_WITH_NEIGHBOURS: usize = 3;
const NEIGHBOURS: usize = 24;

pub(super) struct Batch {
    pub arm: usize,
    pub check: Check,
    pub inputs: Inputs,
    pub cost: Cost,
    pub seed: u64,
    pub numbers: Vec<u64>,
    pub config: Config,
    pub favourites: Vec<(Feature, f64)>,
    pub shunned: Vec<(Feature, f64)>,
    pub familiar: BTreeSet<Effect>,
    pub kept: Vec<Kept>,
    pub is_picky: bool,
    pub budget: Budget,
    pub seeds: Vec<Seed>,
    pub seed_odds: u8,
    pub avoidances: Vec<Avoidance>,
    pub assignment: Assignment,
}

#[derive(Default)]
pub(super) struct BatchResult {
    pub arm: usize,
    pub cases: u64,
    pub counters: Counters,
    pub tally: Tally,
    /// A case on which irsmith itself panicked, as a file that says how.
    pub panic: Option<String>,
    pub observations: Vec<Observation>,
    /// How many cases the passes gave no output for.
    pub lost: u64,
    pub novel: Vec<Kept>,
    pub suspects: Vec<Suspect>,
    /// What the tool said about ops from definitions.
    pub lessons: Option<(Subject, Vec<Lesson>)>,
    /// About how many milliseconds it took, worked out without a clock.
    pub modelled_cost: f64,
}

/// One of `items`, in proportion to its weight.
pub(super) fn pick<T: Copy>(u: &mut Unstructured, items: &[(T, f64)]) -> Option<T> {
    let mut left = f64::from(u.arbitrary::<u16>().ok()?) / 65536.0
        * items.iter().map(|(_, weight)| weight).sum::<f64>();
    let reached = items.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    reached.map(|&(item, _)| item)
}

fn roll(u: &mut Unstructured, percent: f64) -> bool {
    f64::from(u.arbitrary::<u16>().unwrap_or(u16::MAX)) < percent * 655.36
}

impl Batch {
    /// Runs the batch, unless the campaign's time ran out at `end` while it was waiting.
    pub fn run(
        mut self,
        target: &dyn Target,
        end: Option<Instant>,
    ) -> Result<BatchResult, TargetError> {
        let mut result = BatchResult { arm: self.arm, ..BatchResult::default() };
        if is_interrupted() || end.is_some_and(|end| Instant::now() > end) {
            return Ok(result);
        }
        self.check.pipeline = target.nest(&self.check.pipeline)?;
        let lessons = self.assignment.ask(target)?;
        let study = self.assignment.study.clone();
        let repertoire = (self.assignment.odds > 0).then(|| Repertoire::new(&study));
        let (mut cases, mut origins) = (Vec::new(), Vec::new());
        for &number in &self.numbers {
            let bytes = entropy(self.seed, number, self.config.bytes_needed());
            let (case, origin) = self.case(&mut Unstructured::new(&bytes), repertoire.as_ref());
            cases.push(case);
            origins.push(origin);
        }
        let judgements = self.check.judge(target, &cases, self.budget, &mut result.counters)?;

        result.cases = cases.len() as u64;
        result.modelled_cost = self.cost.start
            + self.cost.case * cases.len() as f64
            + 25.0 * result.counters.get("oracle/compiled") as f64;
        result.modelled_cost += target.costs().case * lessons.len() as f64;
        result.lessons = Some((self.assignment.subject, lessons));
        count_ops(&cases, &mut result.counters);
        for (at, (case, origin, judgement)) in izip!(&cases, origins, judgements).enumerate() {
            result.tally.observe(&judgement);
            let is_rejected = judgement.skip_reason() == Some(SkipReason::RejectedInput);
            let answer = if is_rejected { "rejected" } else { "accepted" };
            match origin {
                Origin::User => result.counters.count(format!("mutants/{answer}")),
                Origin::Learned => result.counters.count(format!("learned/{answer}")),
                Origin::Generated(_) | Origin::Other => {}
            }
            result.lost += u64::from(judgement.verdict.as_ref().is_err_and(has_no_output));
            let mut wasted = 0.0;
            let change = match judgement.verdict {
                Ok(()) => {
                    let change = judgement.change.unwrap_or_default();
                    let is_generated = matches!(origin, Origin::Generated(_));
                    let novel = self.novelty(case, &change, is_generated);
                    result.novel.extend(novel.filter(|_| result.novel.len() < MAX_NOVEL));
                    Some(change)
                }
                Err(NotPassed::Failed(failure)) => {
                    wasted = death_cost(target.costs(), failure.kind());
                    let mut suspect = Suspect::new(self.check.clone(), case.clone(), *failure);
                    if suspect.failure.kind() == FailureKind::Crash
                        && result.suspects.len() < MAX_WITH_NEIGHBOURS
                    {
                        let others = cases.iter().enumerate().filter(|&(other, _)| other != at);
                        let nearest =
                            others.k_smallest_by_key(NEIGHBOURS, |&(other, _)| other.abs_diff(at));
                        suspect.neighbours = nearest.map(|(_, case)| case.clone()).collect();
                    }
                    result.suspects.push(suspect);
                    Some(Change::default())
                }
                Err(NotPassed::Skipped(skip)) => {
                    result.counters.count(format!("{SKIPPED}{}", skip.reason));
                    if skip.reason == SkipReason::IrsmithPanicked {
                        result.panic = Some(format!(
                            "// {}\n// pipeline: {}\n{}",
                            printable(&skip.words, 400),
                            self.check.pipeline,
                            case.module
                        ));
                    }
                    None
                }
            };
            let features = match origin {
                Origin::Generated(features) => features,
                _ => Features::default(),
            };
            result.modelled_cost += wasted;
            result.observations.push(Observation { features, change, wasted });
        }
        Ok(result)
    }

    fn case(&self, u: &mut Unstructured, repertoire: Option<&Repertoire>) -> (Case, Origin) {
        match self.inputs {
            Inputs::Conversions => {
                let (module, patterns) = conversion_case(u);
                (Case::conversion(module, patterns), Origin::Other)
            }
            Inputs::Wild => (Case::new(wild_module(u), Vec::new()), Origin::Other),
            Inputs::Graphs => (Case::new(graph_module(u), Vec::new()), Origin::Other),
            Inputs::Malformed => (Case::new(malformed_module(u), Vec::new()), Origin::Other),
            Inputs::Programs | Inputs::JitPrograms => {
                let avoidances = self.avoidances.iter().filter_map(|avoidance| {
                    roll(u, avoidance.odds).then(|| u.choose(&avoidance.ops).ok()).flatten()
                });
                let avoided: Vec<&str> = avoidances.map(String::as_str).collect();
                let kept_odds = if self.is_picky { PICKY_KEPT_ODDS } else { KEPT_ODDS };
                let mutant = if let Some(repertoire) =
                    repertoire.filter(|_| roll(u, self.assignment.odds.into()))
                {
                    self.learned(u, repertoire, &avoided).map(|case| (case, Origin::Learned))
                } else if roll(u, self.seed_odds.into()) {
                    self.mutant_of_seed(u, repertoire, &avoided).map(|case| (case, Origin::User))
                } else if roll(u, kept_odds) {
                    self.mutant_of_kept(u, &avoided).map(|case| (case, Origin::Other))
                } else {
                    None
                };
                mutant.unwrap_or_else(|| self.generated(u, &avoided))
            }
        }
    }

    /// `case`, if what the passes did to it makes it worth mutating.
    fn novelty(&mut self, case: &Case, change: &Change, is_generated: bool) -> Option<Kept> {
        let mut effects = change.effects.clone();
        if !(self.is_picky && is_generated) {
            effects.retain(|&effect| self.familiar.insert(effect));
        }
        let is_kept = !effects.is_empty() || (self.is_picky && is_generated && change.is_changed);
        is_kept.then(|| Kept {
            text: case.module.to_string().into(),
            calls: case.calls().into(),
            focus: effects.iter().map(|effect| effect.op_name()).collect(),
        })
    }

    fn generated(&self, u: &mut Unstructured, avoided: &[&str]) -> (Case, Origin) {
        let mut config = self.config.clone();
        if !avoided.is_empty() {
            config.allowed = config
                .allowed
                .filter(|feature| !(feature.emits_op() && avoided.contains(&feature.op_name())));
        }
        for &(shunned, odds) in &self.shunned {
            if roll(u, odds) {
                config.allowed = config.allowed.filter(|feature| feature != shunned);
            }
        }
        let count = u.choose(&[0, 1, 1, 2, 2, 3]).copied().unwrap_or(0);
        config.favoured = (0..count).filter_map(|_| pick(u, &self.favourites)).collect();
        let program = program(u, &config);
        (Case::new(program.module, program.calls), Origin::Generated(program.features))
    }

    /// A program with ops from definitions, if a few tries give one without the `avoided` ops.
    fn learned(
        &self,
        u: &mut Unstructured,
        repertoire: &Repertoire,
        avoided: &[&str],
    ) -> Option<Case> {
        let is_clear = |module: &Module| {
            module.walk(module.root()).all(|op| !avoided.contains(&module.op_name(op)))
        };
        let mut programs = (0..4).map_while(|_| repertoire.program(u, &self.config, &[]));
        let (module, calls) = programs.find(|(module, _)| is_clear(module))?;
        Some(self.case_of(u, module, &calls))
    }

    fn mutant_of_seed(
        &self,
        u: &mut Unstructured,
        repertoire: Option<&Repertoire>,
        avoided: &[&str],
    ) -> Option<Case> {
        let [seed, donor] = [(); 2].map(|()| draw(u, &self.seeds, |seed| seed, avoided));
        let module = self.mutant(u, [seed?, donor?], &[])?;
        let extended =
            repertoire.filter(|_| roll(u, EXTENDED_ODDS)).and_then(|it| it.extended(u, &module));
        Some(self.case_of(u, extended.unwrap_or(module), &[]))
    }

    fn mutant_of_kept(&self, u: &mut Unstructured, avoided: &[&str]) -> Option<Case> {
        let [kept, donor] = [(); 2].map(|()| draw(u, &self.kept, |kept| &kept.text, avoided));
        let kept = kept?;
        let module = self.mutant(u, [&kept.text, &donor?.text], &kept.focus)?;
        Some(self.case_of(u, module, &kept.calls))
    }

    fn mutant(&self, u: &mut Unstructured, texts: [&Seed; 2], focus: &[&str]) -> Option<Module> {
        let options = ParseOptions::default().allow_unregistered(true).context(Arc::default());
        let [module, donor] = texts.map(|text| Module::parse_with(text, &options).ok());
        let (module, guidance) = (module?, Guidance { focus, study: &self.assignment.study });
        Some(mutant(u, &module, &donor?, guidance).unwrap_or(module))
    }

    /// `module` with calls. `old` are those of the program that it was made from.
    fn case_of(&self, u: &mut Unstructured, module: Module, old: &[Call]) -> Case {
        // Without a way down to ops that we can run, only what needs no semantics is checked.
        let is_runnable = self.check.lower.is_some()
            || module.walk(module.root()).all(|op| module.kind(op).row().is_some());
        let mut calls = if is_runnable { calls(u, &module, self.config.calls) } else { Vec::new() };
        // Only the old calls keep indices and bounds in the ranges that the program was built for.
        for (call, old) in calls.iter_mut().zip(old).step_by(2) {
            reuse_arguments(&module, call, old);
        }
        Case::new(module, calls)
    }
}

/// One of `pool` whose text has none of the `avoided` ops, if a few tries find one.
fn draw<'p, T>(
    u: &mut Unstructured,
    pool: &'p [T],
    text: impl Fn(&T) -> &Seed,
    avoided: &[&str],
) -> Option<&'p T> {
    let is_clear = |item: &&T| !avoided.iter().any(|op| text(item).contains(op));
    (0..4).filter_map(|_| u.choose(pool).ok()).find(is_clear)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Generated(Features),
    /// A mutant of one of the user's inputs.
    User,
    /// Made of ops from definitions.
    Learned,
    Other,
}

fn has_no_output(not_passed: &NotPassed) -> bool {
    match not_passed {
        NotPassed::Failed(failure) => failure.kind() != FailureKind::WrongCode,
        NotPassed::Skipped(skip) => {
            matches!(skip.reason, SkipReason::Declined | SkipReason::RejectedInput)
        }
    }
}

/// What a failure costs a batch in milliseconds, by ending the tool or keeping it busy.
pub(super) fn death_cost(costs: Costs, kind: FailureKind) -> f64 {
    match kind {
        FailureKind::Hang => costs.hang,
        FailureKind::Crash => costs.crash,
        _ => 0.0,
    }
}

fn count_ops(cases: &[Case], counters: &mut Counters) {
    let mut counts: FxHashMap<&str, u64> = FxHashMap::default();
    for Case { module, .. } in cases {
        module
            .walk(module.root())
            .for_each(|op| *counts.entry(module.op_name(op)).or_default() += 1);
    }
    for (name, count) in counts {
        counters.add(format!("op/{name}"), count);
    }
}
