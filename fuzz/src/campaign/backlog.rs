//! The bugs that a campaign has met, and the failures that are waiting to be looked at.
//!
//! Reducing a case costs as much as a thousand cases, so a failure that looks like a known bug is
//! only counted. Where looks can deceive, as with wrong code, a dwindling sample of those is
//! reduced all the same, within a share of the campaign's time.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use irsmith_oracles::Check;
use irsmith_targets::Costs;

use super::batch::death_cost;
use crate::bugs::{Bucket, Key, Store, Stored, Unreduced, significant_ops};
use crate::finding::Finding;
use crate::record::Sighting;
use crate::summary::{Entry, tenths};
use crate::triage::{CANONICALIZE, Suspect};

/// How long second looks may take, for each unit of time spent on new cases.
const SECOND_LOOK_SHARE: f64 = 0.3;
/// About how many milliseconds a reduction takes, where the clock may not be asked.
const REDUCTION_COST: f64 = 2000.0;
/// The most failures of one bucket that wait for a reduction of their like.
const MAX_WAITING: usize = 12;

/// Ops of which a case should lack one, `odds` times in a hundred, to get past a known bug.
pub(super) struct Avoidance {
    pub ops: Vec<String>,
    pub odds: f64,
}

/// Goes with a failure to triage, and comes back with the result.
pub(super) struct Ticket {
    /// The arm that the failure came from, which pays for its triage.
    pub arm: usize,
    bucket: Bucket,
    seen: (u64, Duration),
    /// The bug that the failure was taken for.
    presumed: Option<usize>,
    pub modelled_cost: f64,
}

struct Bug {
    stored: Stored,
    key: Key,
    /// The ops of its reproducer.
    trigger: Vec<String>,
    is_known: bool,
    hits: u64,
    /// How many failures were reduced and turned out to be this bug.
    confirmations: u32,
    first_seen: Option<(u64, Duration)>,
    /// The other buckets of failure that turned out to be this bug, such as of other passes.
    aliases: Vec<Bucket>,
}

struct Waiting {
    arm: usize,
    failure: Unreduced,
    size: usize,
    seen: (u64, Duration),
    /// How many failures it stands for; those that found no room are counted with it.
    weight: u64,
}

pub(super) struct Backlog {
    store: Store,
    costs: Costs,
    bugs: Vec<Bug>,
    waiting: BTreeMap<Bucket, Vec<Waiting>>,
    in_triage: Vec<Bucket>,
    /// How often each bucket of failure could not be confirmed, and how many were let go since.
    unconfirmed: BTreeMap<Bucket, (u32, u64)>,
    searching: f64,
    second_looks: f64,
}

impl Bug {
    fn new(stored: Stored, is_known: bool) -> Self {
        let trigger = stored
            .finding
            .case(&stored.path)
            .map(|case| significant_ops(&case.module).into_iter().collect())
            .unwrap_or_default();
        Self {
            key: stored.finding.key(),
            stored,
            trigger,
            is_known,
            hits: 0,
            confirmations: 0,
            first_seen: None,
            aliases: Vec::new(),
        }
    }

    /// Whether `check` runs the code that has this bug, as far as we can tell.
    fn concerns(&self, check: &Check) -> bool {
        let runs = |pass: &String| check.pipeline.steps.iter().any(|step| step.name == *pass);
        let is_own =
            self.key.pass.as_ref().map_or(self.stored.finding.header.oracle == check.oracle, runs);
        is_own
            || self
                .aliases
                .iter()
                .any(|alias| alias.pass.as_ref().map_or(check.pipeline.steps.is_empty(), runs))
    }

    fn may_explain(&self, failure: &Unreduced) -> bool {
        // A bug of the folders that has come through another pass may come through any.
        let is_shared = self.key.pass.as_deref() == Some(CANONICALIZE) && self.aliases.len() > 1;
        self.key.may_explain(
            failure,
            is_shared || self.concerns(&failure.suspect.check),
            &self.aliases,
        )
    }

    fn entry(&self) -> Entry {
        let (after_cases, after_seconds) =
            self.first_seen.map(|(cases, time)| (cases, tenths(time.as_secs_f64()))).unzip();
        Entry { after_cases, after_seconds, ..Entry::new(&self.stored, self.hits) }
    }

    fn count(&mut self, hits: u64, seen: (u64, Duration)) {
        self.hits += hits;
        self.first_seen = Some(self.first_seen.map_or(seen, |first| first.min(seen)));
    }
}

impl Backlog {
    /// Starts from the `known` findings, and from those that are in `out` already.
    pub fn new(out: &Path, known: Vec<Stored>, costs: Costs) -> Result<Self> {
        let store = Store::open(out)?;
        let earlier = store.findings.iter().map(|stored| Bug::new(stored.clone(), false));
        let bugs = known.into_iter().map(|stored| Bug::new(stored, true)).chain(earlier).collect();
        Ok(Self {
            store,
            costs,
            bugs,
            waiting: BTreeMap::new(),
            in_triage: Vec::new(),
            unconfirmed: BTreeMap::new(),
            searching: 0.0,
            second_looks: 0.0,
        })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    fn met(&self) -> impl Iterator<Item = &Bug> {
        self.bugs.iter().filter(|bug| bug.hits > 0)
    }

    pub fn new_findings(&self) -> usize {
        self.met().filter(|bug| !bug.is_known).count()
    }

    /// The bugs that were met: the new ones, and those that are accepted.
    pub fn entries(&self) -> (Vec<Entry>, Vec<Entry>) {
        let sorted = |is_known| {
            let mut entries: Vec<_> =
                self.met().filter(|bug| bug.is_known == is_known).map(Bug::entry).collect();
            entries.sort_by(|a, b| (a.kind, &a.path).cmp(&(b.kind, &b.path)));
            entries
        };
        (sorted(false), sorted(true))
    }

    pub fn sightings(&self) -> BTreeMap<String, Sighting> {
        let sighting = |bug: &Bug| {
            let (after_cases, time) = bug.first_seen?;
            Some((
                bug.stored.name(),
                Sighting { hits: bug.hits, after_cases, after_seconds: time.as_secs_f64() },
            ))
        };
        self.met().filter(|bug| !bug.is_known).filter_map(sighting).collect()
    }

    /// The signatures of the bugs that were reported or accepted.
    pub fn signatures(&self) -> Vec<String> {
        let settled = self.bugs.iter().filter(|bug| bug.is_known || bug.hits > 0);
        settled.map(|bug| bug.key.signature.clone()).collect()
    }

    /// The more of an arm's time a bug has taken, the more of its cases avoid the bug's ops.
    pub fn avoidances(&self, check: &Check, cases: u64) -> Vec<Avoidance> {
        let avoidance = |bug: &Bug| {
            let wasted = bug.hits as f64 * (15.0 + 2.0 * death_cost(self.costs, bug.key.kind));
            let involved: Vec<_> =
                bug.trigger.iter().filter(|op| bug.key.involves.contains(op)).cloned().collect();
            let ops = if involved.is_empty() { bug.trigger.clone() } else { involved };
            Avoidance { ops, odds: (100.0 * wasted / (wasted + cases as f64)).min(92.0) }
        };
        self.met().filter(|bug| bug.concerns(check)).map(avoidance).collect()
    }

    /// Takes the failures of a batch that cost `cost` and ended at `seen`.
    pub fn report(&mut self, arm: usize, suspects: Vec<Suspect>, cost: f64, seen: (u64, Duration)) {
        self.searching += cost;
        for suspect in suspects {
            let (module, bucket) = (&suspect.case.module, Bucket::of(&suspect.failure));
            let size = module.walk(module.root()).count();
            let waiting = Waiting { arm, failure: Unreduced::new(suspect), size, seen, weight: 1 };
            self.waiting.entry(bucket).or_default().push(waiting);
        }
        // What no known bug explains is kept first, and then what is small.
        for queue in self.waiting.values_mut().filter(|queue| queue.len() > MAX_WAITING) {
            queue.sort_by_cached_key(|waiting| {
                (presume(&self.bugs, waiting).is_some(), waiting.size)
            });
            for extra in queue.split_off(MAX_WAITING) {
                match presume(&self.bugs, &extra).filter(|&bug| self.bugs[bug].confirmations > 0) {
                    Some(bug) => self.bugs[bug].count(extra.weight, extra.seen),
                    None => queue[MAX_WAITING - 1].weight += extra.weight,
                }
            }
        }
    }

    /// The next failure that is worth reducing. All that are not are counted on the way. Once it
    /// `is_late`, only the first of a bucket that has no finding at all is.
    pub fn next_suspect(
        &mut self,
        is_generating: bool,
        is_late: bool,
    ) -> Option<(Ticket, Suspect)> {
        self.waiting.retain(|_, queue| !queue.is_empty());
        for (bucket, queue) in
            self.waiting.iter_mut().filter(|(bucket, _)| !self.in_triage.contains(bucket))
        {
            queue.sort_by_key(|waiting| std::cmp::Reverse(waiting.size));
            while let Some(waiting) = queue.pop() {
                let of_its_pass = || {
                    self.bugs.iter().position(|bug| {
                        bug.key.kind == bucket.kind && bug.concerns(&waiting.failure.suspect.check)
                    })
                };
                let presumed =
                    presume(&self.bugs, &waiting).or_else(|| of_its_pass().filter(|_| is_late));
                let modelled_cost = REDUCTION_COST + 10.0 * death_cost(self.costs, bucket.kind);
                if let Some(bug) = presumed.map(|bug| &mut self.bugs[bug]) {
                    let is_ambiguous = bug.key.is_ambiguous() && !is_late;
                    let is_due = bug.hits >= 1 << (bug.confirmations / 2).min(30)
                        && is_generating
                        && self.second_looks < SECOND_LOOK_SHARE * self.searching;
                    if !(is_ambiguous && (is_due || bug.confirmations == 0)) {
                        bug.count(waiting.weight, waiting.seen);
                        continue;
                    }
                    self.second_looks += modelled_cost;
                } else if let Some((_, let_go)) = self
                    .unconfirmed
                    .get_mut(bucket)
                    .filter(|(failures, let_go)| *let_go + 1 < 1 << (*failures).min(10))
                {
                    *let_go += 1;
                    continue;
                }
                if let Some(next) = queue.last_mut() {
                    next.weight += waiting.weight - 1;
                }
                self.in_triage.push(bucket.clone());
                return Some((
                    Ticket {
                        arm: waiting.arm,
                        bucket: bucket.clone(),
                        seen: waiting.seen,
                        presumed,
                        modelled_cost,
                    },
                    waiting.failure.suspect,
                ));
            }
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
        if let (Some(_), Some(cost)) = (ticket.presumed, cost) {
            self.second_looks += cost - ticket.modelled_cost;
        }
        let Some(finding) = finding else {
            let (failures, let_go) = self.unconfirmed.entry(ticket.bucket).or_default();
            (*failures, *let_go) = (*failures + 1, 0);
            return Ok(None);
        };
        let key = finding.key();
        let index = match self.bugs.iter().position(|bug| bug.key.is_same_bug(&key)) {
            Some(index) if self.bugs[index].is_known => index,
            Some(index) => {
                self.bugs[index].stored = self.store.add(finding)?;
                index
            }
            None => {
                self.bugs.push(Bug::new(self.store.add(finding)?, false));
                self.bugs.len() - 1
            }
        };
        // Having been looked at twice in vain counts, whichever bug the failure turned out to be.
        if let Some(presumed) =
            ticket.presumed.filter(|&presumed| presumed != index && self.bugs[index].hits > 0)
        {
            self.bugs[presumed].confirmations += 1;
        }
        let bug = &mut self.bugs[index];
        if !bug.aliases.contains(&ticket.bucket) {
            bug.aliases.push(ticket.bucket);
        }
        bug.confirmations += 1;
        bug.count(1, ticket.seen);
        Ok((bug.hits == 1 && !bug.is_known).then(|| bug.entry()))
    }
}

/// The known bug that fits a failure best: the one that demands the most of it.
fn presume(bugs: &[Bug], waiting: &Waiting) -> Option<usize> {
    (0..bugs.len())
        .rev()
        .filter(|&index| bugs[index].may_explain(&waiting.failure))
        .max_by_key(|&index| (bugs[index].key.involves.len(), bugs[index].hits))
}
