//! A worker's part: having the cases of one batch judged, and noting what they taught.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use arbitrary::Unstructured;
use irsmith_generators::{Features, Lesson, Repertoire, entropy, slices};
use irsmith_ir::Module;
use irsmith_oracles::{
    Case, Change, Check, Cost, Counters, Effect, FailureKind, Judgement, NotPassed, SkipReason,
};
use irsmith_targets::probe::Offered;
use irsmith_targets::{Budget, Costs, Input, Target, TargetError, is_interrupted};
use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;

use super::cases::{Maker, Origin, Recipe};
use super::coverage::{effects_as_fired, is_pattern};
use super::definitions::{Assignment, Subject};
use super::feedback::{Kept, Observation};
use super::seeds::Seed;
use crate::summary::{SKIPPED, Tally, printable};
use crate::triage::Suspect;

const MAX_NOVEL: usize = 3;
/// How many of a batch's programs that fire a new pattern are cut down, and to how many slices.
const MAX_SLICED: usize = 8;
const MAX_SLICES: usize = 24;
/// How many of a batch's crashes keep the cases around them, and how many of those.
const MAX_WITH_NEIGHBOURS: usize = 3;
const NEIGHBOURS: usize = 24;
/// The action log prints an op for each attempt, which is slow.
const MAX_LOGGED: usize = 30;

pub(super) struct Batch {
    pub arm: usize,
    pub check: Check,
    pub cost: Cost,
    pub seed: u64,
    pub numbers: Vec<u64>,
    pub recipe: Recipe,
    /// Programs of an earlier campaign, which take the place of the first cases.
    pub inherited: Vec<Seed>,
    pub assignment: Assignment,
    pub familiar: BTreeSet<Effect>,
    pub budget: Budget,
    /// Whether to learn from the action log, if there is no probe.
    pub wants_log: bool,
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
    /// The patterns that the passes have.
    pub offered: Vec<Offered>,
    /// Those that the action log shows them to try.
    pub attempts: Vec<Offered>,
    /// For patterns that had none or a much larger one, a program that fires them.
    pub examples: BTreeMap<String, Kept>,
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

fn kept(module: &Module, case: &Case) -> Kept {
    Kept { text: module.to_string().into(), calls: case.calls().into(), focus: Vec::new() }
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
        let (cases, origins) = self.cases();
        let mut judgements = self.check.judge(target, &cases, self.budget, &mut result.counters)?;

        result.cases = cases.len() as u64;
        result.modelled_cost = self.cost.start
            + self.cost.case * cases.len() as f64
            + target.costs().case * lessons.len() as f64
            + 25.0 * result.counters.get("oracle/compiled") as f64;
        result.lessons = Some((self.assignment.subject, lessons));
        result.offered = offered_in(&result.counters);
        if target.probe().is_none() {
            result.attempts = self.attempts(target, &cases, &judgements)?;
            for change in judgements.iter_mut().filter_map(|it| it.change.as_mut()) {
                change.fired = effects_as_fired(change);
            }
        }
        count_ops(&cases, &mut result.counters);
        self.find_examples(target, izip!(&cases, &origins, &judgements), &mut result)?;
        for (at, (origin, judgement)) in izip!(origins, judgements).enumerate() {
            self.take_in(target, (&cases, at), origin, judgement, &mut result);
        }
        Ok(result)
    }

    fn attempts(
        &self,
        target: &dyn Target,
        cases: &[Case],
        judgements: &[Judgement],
    ) -> Result<Vec<Offered>, TargetError> {
        let Some(tool) = target.syntax().filter(|_| self.wants_log) else { return Ok(Vec::new()) };
        // One case that fails would end the run for all.
        let passed = cases.iter().zip(judgements).filter(|it| it.1.verdict.is_ok());
        let texts = passed.take(MAX_LOGGED).map(|(case, _)| tool.write(&case.module));
        tool.attempts(&self.check.pipeline, &texts.collect_vec())
    }

    fn cases(&self) -> (Vec<Case>, Vec<Origin>) {
        let (recipe, study) = (&self.recipe, &self.assignment.study);
        let repertoire = (recipe.learned_odds > 0).then(|| Repertoire::new(study));
        let maker = Maker { recipe, study, repertoire };
        let case = |(at, &number): (usize, &u64)| {
            let bytes = entropy(self.seed, number, recipe.config.bytes_needed());
            let u = &mut Unstructured::new(&bytes);
            let inherited = self.inherited.get(at).and_then(|text| maker.inherited(u, text));
            inherited.unwrap_or_else(|| maker.case(u))
        };
        self.numbers.iter().enumerate().map(case).unzip()
    }

    fn take_in(
        &mut self,
        target: &dyn Target,
        (cases, at): (&[Case], usize),
        origin: Origin,
        judgement: Judgement,
        result: &mut BatchResult,
    ) {
        let case = &cases[at];
        result.tally.observe(&judgement);
        let is_rejected = judgement.skip_reason() == Some(SkipReason::RejectedInput);
        let answer = if is_rejected { "rejected" } else { "accepted" };
        match origin {
            Origin::User(_) => result.counters.count(format!("mutants/{answer}")),
            Origin::Learned => result.counters.count(format!("learned/{answer}")),
            Origin::Generated(_) | Origin::Inherited | Origin::Other => {}
        }
        result.lost += u64::from(judgement.verdict.as_ref().is_err_and(has_no_output));
        let fired = judgement.change.as_ref().map(|it| it.fired.clone()).unwrap_or_default();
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
                // A finding must show in the tool as it is.
                suspect.check.avoided.patterns.clear();
                if let Origin::User(place) = &origin {
                    suspect.source = Some(place.to_string());
                }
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
        result.observations.push(Observation { features, change, fired, wasted });
    }

    /// `case`, if what the passes did to it makes it worth mutating.
    fn novelty(&mut self, case: &Case, change: &Change, is_generated: bool) -> Option<Kept> {
        let is_rare = self.recipe.is_picky && is_generated;
        let mut effects = change.effects.clone();
        if !is_rare {
            effects.retain(|&effect| self.familiar.insert(effect));
        }
        let focus = effects.iter().map(|effect| effect.op_name()).collect_vec();
        (!focus.is_empty() || (is_rare && change.is_changed))
            .then(|| Kept { focus, ..kept(&case.module, case) })
    }

    /// Finds the smallest case for each pattern that wants one. Those for new patterns are cut down
    /// to the smallest slice that still fires it, in one more run of the tool.
    fn find_examples<'a>(
        &self,
        target: &dyn Target,
        judged: impl Iterator<Item = (&'a Case, &'a Origin, &'a Judgement)>,
        result: &mut BatchResult,
    ) -> Result<(), TargetError> {
        let sizes = &self.recipe.frontier.sizes;
        let mut offer = |pattern: &String, module: &Module, case: &Case| {
            let known = result.examples.get(pattern).map(|it| it.text.len());
            let most = known.or(sizes.get(pattern.as_str()).copied()).unwrap_or(usize::MAX);
            let example = (most > 0).then(|| kept(module, case)).filter(|it| it.text.len() < most);
            example.map(|it| result.examples.insert(pattern.clone(), it)).is_some()
        };
        let mut new = BTreeMap::new();
        for (at, (case, origin, judgement)) in judged.enumerate() {
            let has_failed = matches!(judgement.verdict, Err(NotPassed::Failed(_)));
            for pattern in judgement.change.iter().filter(|_| !has_failed).flat_map(|it| &it.fired)
            {
                let is_new = !sizes.contains_key(pattern.as_str()) && is_pattern(pattern);
                if offer(pattern, &case.module, case) && is_new && *origin != Origin::Inherited {
                    new.insert(pattern, (at, case));
                }
            }
        }
        let most = if self.check.oracle.judges_each_pattern { 0 } else { MAX_SLICED };
        let sliced = new.into_values().unique_by(|it| it.0).take(most);
        let parts = sliced.flat_map(|(_, case)| {
            slices(&case.module).into_iter().take(MAX_SLICES).map(move |part| (part, case))
        });
        let parts = parts.collect_vec();
        if !parts.is_empty() {
            let inputs = parts.iter().map(|it| Input::from(&it.0)).collect_vec();
            let runs = target.run(&self.check.pipeline, &inputs, Budget::REDUCE)?;
            for ((part, case), run) in parts.iter().zip(runs).filter(|it| it.1.output.is_ok()) {
                run.trace.patterns.fired.iter().for_each(|pattern| _ = offer(pattern, part, case));
            }
            result.modelled_cost += self.cost.start + target.costs().case * parts.len() as f64;
        }
        Ok(())
    }
}

fn offered_in(counters: &Counters) -> Vec<Offered> {
    let offered = |(root, pattern): (&str, &str)| Offered {
        pattern: pattern.to_owned(),
        root: (!root.is_empty()).then(|| root.to_owned()),
    };
    counters.group("pattern/on/").filter_map(|it| it.0.split_once('/')).map(offered).collect()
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
