//! The bugs that a campaign has met, and the failures that are waiting to be looked at.
//!
//! Reducing a case costs as much as a thousand cases, so a failure that looks like a bug that is
//! there already is only counted. Where looks can deceive, as with wrong code, a dwindling sample
//! of those is reduced all the same, and so is any in which the pass did something new, within a
//! share of the campaign's time. A mistake about an accepted bug would make the run pass, so those
//! get more time.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use irsmith_oracles::{Check, Effect, FailureKind};
use irsmith_targets::Costs;

use super::batch::death_cost;
use crate::bugs::{Bucket, Bug, Key, Ledger, Standing, Unreduced};
use crate::finding::Finding;
use crate::record::Sighting;
use crate::summary::{Entry, tenths};
use crate::triage::{CANONICALIZE, Suspect};

/// How long an arm's second looks may take, for each unit of time spent on its new cases.
const SECOND_LOOK_SHARE: f64 = 0.2;
/// The same for failures that would otherwise be put down to an accepted bug.
const ACCEPTED_SHARE: f64 = 3.0;
/// How many failures are reduced before any is put down to an accepted bug unseen.
const ACCEPTED_SAMPLE: u32 = 4;
/// About how many milliseconds a reduction takes, where the clock may not be asked.
const REDUCTION_COST: f64 = 2000.0;
/// About how many milliseconds each failure of a known bug takes, and each case of a campaign.
const HIT_COST: f64 = 15.0;
const CASE_WORTH: f64 = 2.5;
/// The most failures of one bucket that wait for a reduction of their like.
const MAX_WAITING: usize = 12;

/// After how many cases, and how long, something was seen.
type Moment = (u64, Duration);

/// Ops of which a case should lack one, `odds` times in a hundred, to get past a known bug.
pub(super) struct Avoidance {
    pub ops: Vec<String>,
    pub odds: f64,
    /// The guilty pattern. Where that can be turned off, the ops can stay.
    pub pattern: Option<String>,
}

/// Goes with a failure to triage, and comes back with the result.
pub(super) struct Ticket {
    /// The arm that the failure came from, which pays for its triage.
    pub arm: usize,
    bucket: Bucket,
    seen: Moment,
    /// The bug that the failure was taken for.
    presumed: Option<usize>,
    pub modelled_cost: f64,
}

/// What this campaign has seen of one bug in the ledger.
#[derive(Clone, Default)]
struct History {
    hits: u64,
    /// How many failures were reduced and turned out to be this bug.
    confirmations: u32,
    first_seen: Option<Moment>,
    /// The buckets whose failures turned out to be this bug, such as those of other passes.
    buckets: Vec<Bucket>,
    /// The keys of the reduced cases that turned out to be it, which may not look like the one that is kept.
    variants: Vec<Key>,
    /// What the passes did in the failures that were taken for it and then reduced.
    effects: BTreeSet<Effect>,
}

impl History {
    fn count(&mut self, hits: u64, seen: Moment) {
        self.hits += hits;
        self.first_seen = Some(self.first_seen.map_or(seen, |first| first.min(seen)));
    }
}

/// A bug that is known to be there.
#[derive(Clone, Copy)]
struct Live<'a> {
    position: usize,
    bug: &'a Bug,
    key: &'a Key,
    history: &'a History,
}

impl Live<'_> {
    /// Whether `check` runs the code that has this bug, as far as we can tell.
    fn concerns(self, check: &Check) -> bool {
        let runs = |pass: &String| check.pipeline.steps.iter().any(|step| step.name == *pass);
        let has_its_oracle = self.bug.stored.finding.header.oracle == check.oracle;
        self.key.pass.as_ref().map_or(has_its_oracle, runs)
            || self
                .history
                .buckets
                .iter()
                .any(|it| it.pass.as_ref().map_or(check.pipeline.steps.is_empty(), runs))
    }

    fn may_explain(self, failure: &Unreduced) -> bool {
        let buckets = &self.history.buckets;
        // A bug of the folders that has come through another pass may come through any.
        let is_shared = self.key.pass.as_deref() == Some(CANONICALIZE) && buckets.len() > 1;
        let runs_its_code = is_shared || self.concerns(&failure.suspect.check);
        [self.key]
            .into_iter()
            .chain(&self.history.variants)
            .any(|key| key.may_explain(failure, runs_its_code, buckets))
    }

    /// Whether `failure` has to be reduced before it can be counted for this bug.
    fn is_unproven_for(self, failure: &Unreduced) -> bool {
        let History { confirmations, buckets, .. } = self.history;
        match self.bug.standing {
            Standing::Accepted => {
                !buckets.contains(&Bucket::of(&failure.suspect))
                    || self.key.is_ambiguous() && *confirmations < ACCEPTED_SAMPLE
            }
            Standing::Inherited => false,
            Standing::Reported => self.key.is_ambiguous() && *confirmations == 0,
        }
    }

    /// Whether `failure` is worth a second look, if there is time.
    fn is_due_for(self, failure: &Unreduced) -> bool {
        let History { hits, confirmations, effects, .. } = self.history;
        let seen = &failure.suspect.failure;
        let is_odd = || seen.effects.iter().any(|it| !effects.contains(it));
        self.key.is_ambiguous()
            && match (&self.key.pattern, &seen.fired) {
                // That the guilty pattern has fired leaves less doubt than the ops do.
                (Some(_), Some(_)) => *hits >= 2 << (*confirmations).min(30),
                _ => *hits >= 1 << (confirmations / 2).min(30) || is_odd(),
            }
    }
}

struct Waiting {
    arm: usize,
    failure: Unreduced,
    size: usize,
    seen: Moment,
    /// How many failures it stands for; those that found no room are counted with it.
    weight: u64,
}

/// In milliseconds, with an estimate for what is still running.
#[derive(Clone, Copy, Default)]
struct Spent {
    searching: f64,
    triaging: f64,
    /// A part of that.
    second_looks: f64,
}

pub(super) struct Backlog<'t> {
    ledger: Ledger<'t>,
    /// One for each bug in the ledger.
    histories: Vec<History>,
    costs: Costs,
    waiting: BTreeMap<Bucket, Vec<Waiting>>,
    in_triage: Vec<Bucket>,
    /// How often each bucket's failures could not be confirmed, and how many were let go since.
    unconfirmed: BTreeMap<Bucket, (u32, u64)>,
    spent: Spent,
    spent_by_arm: BTreeMap<usize, Spent>,
}

impl<'t> Backlog<'t> {
    pub fn new(ledger: Ledger<'t>, costs: Costs) -> Self {
        Self {
            histories: vec![History::default(); ledger.bugs().len()],
            ledger,
            costs,
            waiting: BTreeMap::new(),
            in_triage: Vec::new(),
            unconfirmed: BTreeMap::new(),
            spent: Spent::default(),
            spent_by_arm: BTreeMap::new(),
        }
    }

    fn spend(&mut self, arm: usize, on: fn(&mut Spent) -> &mut f64, cost: f64) {
        *on(&mut self.spent) += cost;
        *on(self.spent_by_arm.entry(arm).or_default()) += cost;
    }

    fn has_time_for_second_look(
        &self,
        arm: usize,
        standing: Standing,
        is_generating: bool,
    ) -> bool {
        let own = self.spent_by_arm.get(&arm).copied().unwrap_or_default();
        match standing {
            Standing::Accepted => self.spent.second_looks < ACCEPTED_SHARE * self.spent.searching,
            Standing::Inherited => false,
            Standing::Reported => {
                is_generating && own.second_looks < SECOND_LOOK_SHARE * own.searching
            }
        }
    }

    fn live(&self) -> impl Iterator<Item = Live<'_>> {
        let all = self.ledger.bugs().iter().zip(&self.histories).enumerate();
        all.filter_map(|(position, (bug, history))| {
            Some(Live { position, bug, key: bug.key()?, history })
        })
    }

    fn met(&self, standing: Standing) -> impl Iterator<Item = Live<'_>> {
        self.live().filter(move |it| it.history.hits > 0 && it.bug.standing == standing)
    }

    /// The bug that fits a failure best: the one that demands the most of it.
    fn presume(&self, failure: &Unreduced) -> Option<Live<'_>> {
        let fitting = self.live().filter(|it| it.may_explain(failure));
        fitting.max_by_key(|it| {
            (it.key.involves.len(), it.history.hits, std::cmp::Reverse(it.position))
        })
    }

    pub fn new_findings(&self) -> usize {
        self.met(Standing::Reported).count()
    }

    /// Those of them that are not upstream's.
    pub fn own_findings(&self) -> usize {
        self.met(Standing::Reported).filter(|it| !it.bug.stored.finding.header.is_upstream).count()
    }

    /// Whether triage has taken more than `share` of what the search has.
    pub fn has_taken(&self, share: f64) -> bool {
        self.spent.triaging > share * self.spent.searching
    }

    pub fn is_in_triage(&self) -> bool {
        !self.in_triage.is_empty()
    }

    fn entry(&self, position: usize) -> Entry {
        let history = &self.histories[position];
        let (after_cases, after_seconds) =
            history.first_seen.map(|(cases, time)| (cases, tenths(time.as_secs_f64()))).unzip();
        Entry {
            after_cases,
            after_seconds,
            ..Entry::new(&self.ledger.bugs()[position].stored, history.hits)
        }
    }

    /// The bugs that were met.
    pub fn entries(&self, standing: Standing) -> Vec<Entry> {
        self.met(standing).map(|it| self.entry(it.position)).collect()
    }

    pub fn sightings(&self) -> BTreeMap<String, Sighting> {
        let sighting = |Live { bug, history, .. }| {
            let (after_cases, time) = history.first_seen?;
            Some((
                bug.stored.name(),
                Sighting { hits: history.hits, after_cases, after_seconds: time.as_secs_f64() },
            ))
        };
        self.met(Standing::Reported).filter_map(sighting).collect()
    }

    /// The signatures of the bugs that were reported or accepted, and of the rules that they break.
    pub fn signatures(&self) -> Vec<String> {
        let all = self.ledger.bugs().iter().zip(&self.histories);
        let settled =
            all.filter(|(bug, history)| bug.standing == Standing::Accepted || history.hits > 0);
        let signatures = settled.flat_map(|(bug, history)| {
            let rules = history.buckets.iter().filter(|it| it.kind == FailureKind::PatternContract);
            rules.map(|it| &it.signature).chain([&bug.stored.finding.key.signature])
        });
        signatures.cloned().collect()
    }

    /// The more of an arm's time a bug has taken, the more of its cases avoid the bug's ops.
    pub fn avoidances(&self, check: &Check, cases: u64) -> Vec<Avoidance> {
        let avoidance = |Live { bug, key, history, .. }| {
            let wasted = history.hits as f64 * (HIT_COST + death_cost(self.costs, key.kind));
            Avoidance {
                ops: key.trigger.clone(),
                pattern: bug.stored.finding.header.pattern.clone(),
                odds: (100.0 * wasted / (wasted + CASE_WORTH * cases as f64)).min(92.0),
            }
        };
        // An oracle that judges each pattern steps round the pattern, and its ops can stay.
        let is_in_the_way = |it: &Live| {
            it.history.hits > 0
                && it.concerns(check)
                && !it.bug.stored.finding.header.oracle.judges_each_pattern
        };
        self.live().filter(is_in_the_way).map(avoidance).collect()
    }

    /// Takes the failures of a batch that cost `cost` and ended at `seen`.
    pub fn report(&mut self, arm: usize, suspects: Vec<Suspect>, cost: f64, seen: Moment) {
        self.spend(arm, |it| &mut it.searching, cost);
        for suspect in suspects {
            let (module, bucket) = (&suspect.case.module, Bucket::of(&suspect));
            self.ledger.try_related(bucket.kind, bucket.pass.as_deref());
            let size = module.walk(module.root()).count();
            let waiting = Waiting { arm, failure: Unreduced::new(suspect), size, seen, weight: 1 };
            self.waiting.entry(bucket).or_default().push(waiting);
        }
        let mut waiting = std::mem::take(&mut self.waiting);
        // What no bug explains is kept first, and then what is small.
        for queue in waiting.values_mut().filter(|queue| queue.len() > MAX_WAITING) {
            queue.sort_by_cached_key(|it| (self.presume(&it.failure).is_some(), it.size));
            for extra in queue.split_off(MAX_WAITING) {
                let presumed =
                    self.presume(&extra.failure).filter(|it| it.history.confirmations > 0);
                match presumed.map(|it| it.position) {
                    Some(bug) => self.histories[bug].count(extra.weight, extra.seen),
                    None => queue[MAX_WAITING - 1].weight += extra.weight,
                }
            }
        }
        self.waiting = waiting;
    }

    /// The next failure that is worth reducing. All that are not are counted on the way. Once it
    /// `is_late`, one that no bug explains is worth it only if its pass has no finding of its kind.
    pub fn next_suspect(
        &mut self,
        is_generating: bool,
        is_late: bool,
    ) -> Option<(Ticket, Suspect)> {
        let mut queues = std::mem::take(&mut self.waiting);
        queues.retain(|_, queue| !queue.is_empty());
        let next = queues
            .iter_mut()
            .find_map(|(bucket, queue)| self.next_in(bucket, queue, is_generating, is_late));
        self.waiting = queues;
        next
    }

    fn next_in(
        &mut self,
        bucket: &Bucket,
        queue: &mut Vec<Waiting>,
        is_generating: bool,
        is_late: bool,
    ) -> Option<(Ticket, Suspect)> {
        // A hang takes as long as ten other failures, so all but the first wait until the search has
        // caught up.
        let must_wait = is_generating
            && bucket.kind == FailureKind::Hang
            && self.has_taken(1.0)
            && self.live().any(|it| it.key.kind == FailureKind::Hang && it.history.hits > 0);
        if must_wait || self.in_triage.contains(bucket) {
            return None;
        }
        queue.sort_by_key(|waiting| std::cmp::Reverse(waiting.size));
        while let Some(Waiting { arm, failure, seen, weight, .. }) = queue.pop() {
            let of_its_pass = || {
                self.met(Standing::Reported)
                    .find(|it| it.key.kind == bucket.kind && it.concerns(&failure.suspect.check))
            };
            let modelled_cost = REDUCTION_COST + 10.0 * death_cost(self.costs, bucket.kind);
            let presumed = self.presume(&failure).or_else(|| of_its_pass().filter(|_| is_late));
            let is_worth_it = presumed.is_some_and(|it| {
                let has_time = self.has_time_for_second_look(arm, it.bug.standing, is_generating);
                !is_late && (it.is_unproven_for(&failure) || has_time && it.is_due_for(&failure))
            });
            let presumed = presumed.map(|it| it.position);
            if let Some(history) = presumed.map(|bug| &mut self.histories[bug]) {
                if !is_worth_it {
                    history.count(weight, seen);
                    continue;
                }
                history.effects.extend(&failure.suspect.failure.effects);
                self.spend(arm, |it| &mut it.second_looks, modelled_cost);
            } else if let Some((failures, let_go)) = self.unconfirmed.get_mut(bucket)
                && *let_go + 1 < 1 << (*failures).min(10)
            {
                *let_go += 1;
                continue;
            }
            if let Some(next) = queue.last_mut() {
                next.weight += weight - 1;
            }
            self.in_triage.push(bucket.clone());
            self.spend(arm, |it| &mut it.triaging, modelled_cost);
            return Some((
                Ticket { arm, bucket: bucket.clone(), seen, presumed, modelled_cost },
                failure.suspect,
            ));
        }
        None
    }

    /// Takes what triage made of a failure. Returns the entry of a bug that is met for the first time.
    pub fn settle(
        &mut self,
        ticket: Ticket,
        finding: Option<Finding>,
        cost: Option<f64>,
    ) -> Result<Option<Entry>> {
        self.in_triage.retain(|bucket| *bucket != ticket.bucket);
        let correction = cost.map_or(0.0, |cost| cost - ticket.modelled_cost);
        self.spend(ticket.arm, |it| &mut it.triaging, correction);
        if ticket.presumed.is_some() {
            self.spend(ticket.arm, |it| &mut it.second_looks, correction);
        }
        let Some(finding) = finding else {
            let (failures, let_go) = self.unconfirmed.entry(ticket.bucket).or_default();
            (*failures, *let_go) = (*failures + 1, 0);
            return Ok(None);
        };
        let key = finding.key.clone();
        let position = self.ledger.file(finding)?;
        self.histories.resize_with(self.ledger.bugs().len(), History::default);
        // Having been looked at twice in vain counts, whichever bug the failure turned out to be.
        if let Some(presumed) =
            ticket.presumed.filter(|&it| it != position && self.histories[position].hits > 0)
        {
            self.histories[presumed].confirmations += 1;
        }
        let history = &mut self.histories[position];
        if !history.buckets.contains(&ticket.bucket) {
            history.buckets.push(ticket.bucket);
        }
        if !history.variants.iter().any(|it| it.accepts(&key)) {
            history.variants.push(key);
        }
        history.confirmations += 1;
        history.count(1, ticket.seen);
        let is_new =
            history.hits == 1 && self.ledger.bugs()[position].standing == Standing::Reported;
        Ok(is_new.then(|| self.entry(position)))
    }
}
