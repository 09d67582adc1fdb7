//! Shrinks a case while it stays interesting.
//!
//! Candidates come from [`Edit`]s of the IR, so each one verifies. Clones keep their handles, and
//! so the edits that worked in one batch can all be piled on one module for the next: an external
//! tool then starts a few dozen times, not thousands.

mod attributes;
mod blocks;
mod cleanup;
mod edit;
mod functions;
mod oddities;
mod redraw;
mod regions;
mod size;
mod types;
mod unregistered;
mod values;

use std::hash::{BuildHasher, RandomState};

use irsmith_generators::has_implied_body;
use irsmith_ir::{Module, Op};
use irsmith_oracles::Case;
use irsmith_targets::catching_panics;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::edit::{Edit, bold_edits, fine_edits};
pub(crate) use self::oddities::Oddity;
use self::size::Size;
pub(crate) use self::size::count_ops;

/// The most batches that a finding is given, so that a campaign goes on without looking at a clock.
const MAX_BATCHES: usize = 400;
/// The same for a conversion, whose candidates come one at a time and take a millisecond.
const MAX_CONVERSION_BATCHES: usize = 4000;

/// How many edits that were never tested are piled on one that worked.
const PILED_UNSEEN: usize = 4;
/// How many ops make a case large.
const LARGE: usize = 60;

/// What a test says about a candidate.
pub(crate) enum Interest<T> {
    /// It shows the bug, with this evidence.
    Shows(T),
    Lost,
    /// The test did not get to it.
    Untested,
}

/// Decides which candidates still show the bug.
pub(crate) trait Test {
    type Evidence;

    /// Whether `module` is fit to be tested.
    fn admits(&self, module: &Module) -> bool {
        module.verify().is_ok()
    }

    /// How many candidates it would like at once.
    fn batch_size(&self) -> usize;

    /// Whether to go on for as many batches as it takes.
    fn is_unbounded(&self) -> bool {
        false
    }

    /// `None` ends the reduction with the best case so far.
    fn test(&mut self, candidates: &[Case]) -> Option<Vec<Interest<Self::Evidence>>>;

    /// Hears of each case that is smaller than all before it.
    fn improved(&mut self, _case: &Case, _evidence: &Self::Evidence) {}
}

/// The smallest case found from `case`, for which `evidence` holds, and the evidence for that one.
pub(crate) fn reduce<T: Test>(
    case: Case,
    evidence: T::Evidence,
    test: &mut T,
) -> (Case, T::Evidence) {
    let case = Case::like(&case, case.module.compacted());
    let mut reducer = Reducer {
        size: Size::of(&case),
        best: case,
        evidence,
        test,
        tried: FxHashSet::default(),
        hasher: RandomState::new(),
        batches: 0,
    };
    reducer.run();
    (reducer.best, reducer.evidence)
}

/// The ops in each body that its op's name implies. A pass need not read such a body, so a case with
/// an edited one would show a bug where there is none.
pub(crate) fn implied_bodies(module: &Module) -> FxHashSet<Vec<String>> {
    let describe = |owner: Op| {
        let inside = module.walk(owner).skip(1).collect_vec();
        let arguments = module.child_blocks(owner).flat_map(|block| module.arguments(block));
        let values =
            arguments.chain(inside.iter().flat_map(|&op| module.results(op))).collect_vec();
        let line = |&op: &Op| {
            let operands =
                module.operands(op).iter().map(|it| values.iter().position(|&own| own == it));
            let constant = module.results(op).first().and_then(|&it| module.constant_value(it));
            format!("{} {:?} {constant:?}", module.op_name(op), operands.collect_vec())
        };
        let lines = inside.iter().map(line);
        (!inside.is_empty()).then(|| lines.chain([module.op_name(owner).to_owned()]).collect())
    };
    let owners = module.walk(module.root()).filter(|&op| has_implied_body(module.op_name(op)));
    owners.filter_map(describe).collect()
}

struct Reducer<'t, T: Test> {
    best: Case,
    size: Size,
    evidence: T::Evidence,
    test: &'t mut T,
    tried: FxHashSet<u64>,
    hasher: RandomState,
    batches: usize,
}

impl<T: Test> Reducer<'_, T> {
    /// Goes through all edits, boldest first, until none helps.
    fn run(&mut self) -> Option<()> {
        loop {
            self.best = Case::like(&self.best, self.best.module.compacted());
            // A large case has too many fine edits to list while bold ones still work.
            let mut edits = bold_edits(&self.best);
            let is_large = self.best.module.op_capacity() > LARGE;
            if is_large && self.try_edits(std::mem::take(&mut edits))? {
                continue;
            }
            edits.extend(fine_edits(&self.best));
            if !self.try_edits(edits)? {
                return Some(());
            }
        }
    }

    fn try_edits(&mut self, edits: Vec<Edit>) -> Option<bool> {
        let before = self.size;
        let mut waiting: Vec<_> = edits.into_iter().rev().collect();
        // Edits that worked on an earlier best, and so probably work on this one.
        let mut promising: Vec<Edit> = Vec::new();
        while !(waiting.is_empty() && promising.is_empty()) {
            // By now most of the list is stale, and the bold edits may work again.
            if promising.is_empty() && self.size.is_far_below(before) {
                break;
            }
            let mut batch = self.pile_up(&std::mem::take(&mut promising));
            let piled = batch.len();
            while batch.len() < self.test.batch_size().max(piled + 1)
                && let Some(edit) = waiting.pop()
            {
                batch.extend(
                    self.candidate(&self.best, &edit)
                        .map(|case| (edit, case))
                        .filter(|(_, case)| self.is_new(case)),
                );
            }
            if batch.is_empty() {
                continue;
            }
            self.batches += 1;
            let most =
                if self.best.patterns().is_some() { MAX_CONVERSION_BATCHES } else { MAX_BATCHES };
            (self.batches <= most || self.test.is_unbounded()).then_some(())?;
            let (edits, cases): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let interests = self.test.test(&cases)?;

            let (mut winners, mut untested, mut next) = (Vec::new(), Vec::new(), Vec::new());
            for (position, ((edit, case), interest)) in
                edits.into_iter().zip(cases).zip(interests).enumerate()
            {
                match interest {
                    Interest::Shows(evidence) => {
                        winners.push((Size::of(&case), edit, case, evidence))
                    }
                    Interest::Lost if position < piled => untested.push(edit),
                    Interest::Lost => _ = self.tried.insert(self.fingerprint(&case)),
                    // A test that stops at its first success would take these one run at a time.
                    Interest::Untested
                        if position >= piled
                            && !winners.is_empty()
                            && next.len() < PILED_UNSEEN =>
                    {
                        next.push(edit)
                    }
                    Interest::Untested => untested.push(edit),
                }
            }
            waiting.extend(untested.into_iter().rev());
            winners.sort_by_key(|winner| winner.0);
            let mut winners = winners.into_iter();
            if let Some((size, _, case, evidence)) = winners.next() {
                self.test.improved(&case, &evidence);
                (self.size, self.best, self.evidence) = (size, case, evidence);
                promising.extend(winners.map(|winner| winner.1).chain(next));
            }
        }
        Some(self.size < before)
    }

    /// The best case with the first of `edits`, with the first two, and so on; the last first.
    fn pile_up(&self, edits: &[Edit]) -> Vec<(Edit, Case)> {
        let mut piled: Vec<(Edit, Case)> = Vec::new();
        for edit in edits {
            let base = piled.last().map_or(&self.best, |(_, case)| case);
            piled.extend(self.candidate(base, edit).map(|case| (edit.clone(), case)));
        }
        piled.reverse();
        piled
    }

    /// `base` after `edit`, if that is valid and smaller.
    fn candidate(&self, base: &Case, edit: &Edit) -> Option<Case> {
        let mut case = base.clone();
        // An edit may name what an earlier one erased. The arena notes that, unless a missing
        // operand makes the edit panic first; either way there is no candidate.
        catching_panics(|| edit.apply(&mut case)).ok()??;
        let is_valid =
            case.module.audit(case.module.root()).is_ok() && self.test.admits(&case.module);
        let is_smaller = is_valid && Size::of(&case) < Size::of(base);
        (is_smaller && implied_bodies(&case.module).is_subset(&implied_bodies(&base.module)))
            .then_some(case)
    }

    fn fingerprint(&self, case: &Case) -> u64 {
        self.hasher.hash_one((
            case.module.to_string(),
            case.calls(),
            case.patterns().map(ToString::to_string),
        ))
    }

    fn is_new(&self, case: &Case) -> bool {
        !self.tried.contains(&self.fingerprint(case))
    }
}
