//! A campaign: batches of cases on a pool of workers, and triage of whatever fails.
//!
//! Workers share nothing. One thread plans every job and absorbs every result, and all that the
//! campaign learns lives there. With `--cases` it absorbs results in the order of planning and
//! plans a fixed number of jobs ahead, so what it does is the same for any number of workers.

mod acceptance;
mod arm;
mod backlog;
mod batch;
mod cases;
mod choice;
mod corpus;
mod coverage;
mod definitions;
mod feedback;
mod heap;
mod plan;
mod progress;
mod seeds;
mod tested;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{OnceLock, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use irsmith_generators::Features;
use irsmith_oracles::SkipReason;
use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Driver, Target, TargetError, is_interrupted};

pub(crate) use self::acceptance::accepted_features;
use self::backlog::{Backlog, Ticket};
use self::batch::{Batch, BatchResult};
pub(crate) use self::choice::PassFilter;
pub(crate) use self::definitions::{Sources, Studies, dialects_defined_in, stock_tool};
use self::plan::Planner;
use self::progress::Progress;
use self::seeds::Suite;
use crate::bugs::{Ledger, Standing, Stored};
use crate::files::write_atomically;
use crate::finding::Finding;
use crate::record::Record;
use crate::summary::{SKIPPED, Summary};
use crate::triage::{Effort, Suspect, Triage};

/// How many jobs are planned ahead of the oldest unfinished one, when the order must be fixed.
const LOOK_AHEAD: u64 = 16;
/// How long triage may go on after the last case was generated.
const GRACE: Duration = Duration::from_secs(45);
/// The same for a campaign with only `--cases`, whose findings must not depend on the clock.
const UNTIMED_GRACE: Duration = Duration::from_secs(3600);
/// How long triage may take during the first round, for each unit of time spent on new cases.
const FIRST_ROUND_TRIAGE: f64 = 0.25;
const PANIC_FILE: &str = "irsmith-panic.txt";
const SAVE_EVERY: Duration = Duration::from_secs(5);

/// Part `index` of `count`: the cases whose numbers leave that remainder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

#[derive(Debug)]
pub(crate) struct Options {
    /// Prepared for the target. With none, the campaign chooses.
    pub pipelines: Vec<Pipeline>,
    /// The first says what the user's ops mean, and each is held to it.
    pub lowerings: Vec<Pipeline>,
    pub driver: Option<Driver>,
    pub from: Vec<PathBuf>,
    pub filter: PassFilter,
    pub features: Features,
    pub sources: Sources,
    pub ops: Option<usize>,
    pub seed: u64,
    pub shard: Shard,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    pub max_findings: Option<usize>,
    pub jobs: usize,
    /// How long a case that is judged alone may take.
    pub budget: Budget,
    pub out: PathBuf,
}

enum Job {
    Batch(Box<Batch>),
    Triage(Ticket, Box<Suspect>),
}

enum Done {
    Batch(Box<BatchResult>),
    Triage(Ticket, Result<Box<Finding>, SkipReason>),
}

struct Campaign<'a> {
    target: &'a dyn Target,
    options: &'a Options,
    planner: Planner,
    bugs: Backlog<'a>,
    record: Record,
    progress: Progress,
    started: Instant,
    saved: Instant,
    /// What has gone wrong, short of keeping the campaign from reporting.
    troubles: Vec<String>,
    /// Whether the target can still be run.
    is_broken: bool,
    /// When triage must stop. It is set when generation does.
    deadline: &'a OnceLock<Instant>,
}

/// Runs a campaign. `known` findings are counted, but do not fail it.
pub(crate) fn run(
    target: &(dyn Target + Sync),
    options: &Options,
    baseline: Option<&(dyn Target + Sync)>,
    known: &[Stored],
) -> Result<Summary> {
    let mut suite = Suite::read(target, &options.from, options.pipelines.is_empty())?;
    let not_judged = std::mem::take(&mut suite.left_out);
    let planner = Planner::new(target, options, suite)?;
    let bugs = Backlog::new(
        Ledger::open(target, options.budget, Some(&options.out), known)?,
        target.costs(),
    );
    let record =
        Record::new(campaign_id(target, options), target.description().version, options.seed);
    // Fails early if the folder cannot be written.
    record.write(&options.out)?;
    let (started, deadline) = (Instant::now(), OnceLock::new());
    let mut campaign = Campaign {
        target,
        options,
        planner,
        bugs,
        record,
        progress: Progress::new(options),
        started,
        saved: started,
        troubles: Vec::new(),
        is_broken: false,
        deadline: &deadline,
    };

    let worker = Worker {
        baseline,
        target,
        options,
        deadline: &deadline,
        end: options.time.map(|time| started + time),
    };
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(options.jobs).stack_size(16 << 20).build()?;
    let outcome = pool.in_place_scope(|scope| {
        // Jobs that are still running end early if their deadline has passed.
        campaign.drive(scope, worker).inspect_err(|_| _ = deadline.set(Instant::now()))
    });
    campaign.progress.finish();
    outcome?;
    campaign.save()?;
    let mut summary = Summary { not_judged, ..campaign.summary() };
    summary.note_probe(target);
    Ok(summary)
}

fn campaign_id(target: &dyn Target, options: &Options) -> String {
    use std::hash::Hasher;
    let Options { pipelines, lowerings, driver, from, features, ops, seed, shard, .. } = options;
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(
        format!(
            "{:?}",
            (
                Some(target.description().command).filter(|words| !words.is_empty()),
                target.planted_fault(),
                pipelines,
                lowerings.first(),
                driver,
                from,
                features,
                ops
            )
        )
        .as_bytes(),
    );
    format!("{:08x}-seed-{seed}-shard-{}-of-{}", hasher.finish() >> 32, shard.index, shard.count)
}

/// What a job needs, on whichever thread it runs.
#[derive(Clone, Copy)]
struct Worker<'a> {
    baseline: Option<&'a (dyn Target + Sync)>,
    target: &'a (dyn Target + Sync),
    options: &'a Options,
    deadline: &'a OnceLock<Instant>,
    /// When generation stops.
    end: Option<Instant>,
}

impl Worker<'_> {
    fn work(self, job: Job) -> Result<Done, TargetError> {
        let deadline = || self.deadline.get().copied();
        let triage = Triage {
            effort: Effort::Bounded(&deadline),
            baseline: self.baseline.map(|it| it as _),
            // Our own passes do not fold as they go.
            may_blame_others: self.options.pipelines.is_empty() || self.target.syntax().is_some(),
            ..Triage::new(self.target, self.options.budget)
        };
        Ok(match job {
            Job::Batch(batch) => {
                let end = self.end.into_iter().chain(deadline()).min();
                let mut result = batch.run(self.target, end)?;
                triage.mark_inherited(&mut result.suspects)?;
                Done::Batch(Box::new(result))
            }
            Job::Triage(ticket, suspect) => {
                Done::Triage(ticket, triage.run(*suspect, &mut |_| ())?.map(Box::new))
            }
        })
    }
}

impl Campaign<'_> {
    fn drive<'scope>(
        &mut self,
        scope: &rayon::Scope<'scope>,
        worker: Worker<'scope>,
    ) -> Result<()> {
        let in_order = self.options.cases.is_some();
        // In process a batch is short, and a worker must not wait for the next to be planned.
        let spare =
            if self.target.costs().favours_batches() { 0 } else { self.options.jobs as u64 };
        let window = if in_order { LOOK_AHEAD } else { self.options.jobs as u64 + spare };
        let (sender, receiver) = mpsc::channel();
        let (mut planned, mut absorbed) = (0, 0);
        let mut arrived: BTreeMap<u64, (std::thread::Result<Result<Done, TargetError>>, Duration)> =
            BTreeMap::new();
        loop {
            while planned - absorbed < window
                && let Some(job) = self.next_job()
            {
                let sender = sender.clone();
                scope.spawn(move |_| {
                    let started = Instant::now();
                    let done = catch_unwind(AssertUnwindSafe(|| worker.work(job)));
                    // Fails only if the campaign has already ended with an error.
                    let _ = sender.send((planned, (done, started.elapsed())));
                });
                planned += 1;
            }
            if planned == absorbed {
                return Ok(());
            }
            let next = if in_order {
                arrived.remove(&absorbed)
            } else {
                arrived.pop_first().map(|(_, result)| result)
            };
            match next {
                Some((done, elapsed)) => {
                    absorbed += 1;
                    match done.map_err(|_| {
                        anyhow!("irsmith itself panicked, with --seed {}", self.options.seed)
                    })? {
                        Ok(done) => self.absorb(done, (!in_order).then_some(elapsed))?,
                        Err(TargetError::Interrupted) => {}
                        Err(error @ TargetError::Broken { .. }) => {
                            self.troubles.extend((!self.is_broken).then(|| error.to_string()));
                            self.is_broken = true;
                        }
                        Err(error) => return Err(error.into()),
                    }
                }
                None => arrived.extend(receiver.recv_timeout(Duration::from_millis(200))),
            }
            self.progress.update(
                self.record.cases,
                self.bugs.new_findings(),
                self.deadline.get().is_some(),
            );
            if self.saved.elapsed() > SAVE_EVERY {
                self.save()?;
                heap::release_free_pages();
            }
        }
    }

    fn has_enough(&self) -> bool {
        let found = match self.options.sources.td[..] {
            [] => self.bugs.new_findings(),
            _ => self.bugs.own_findings(),
        };
        self.options.max_findings.is_some_and(|most| found >= most)
    }

    fn next_job(&mut self) -> Option<Job> {
        let is_out_of_time = self.options.time.is_some_and(|time| self.started.elapsed() >= time);
        let is_generating = !(is_out_of_time || is_interrupted() || self.planner.is_exhausted());
        if self.has_enough() || self.is_broken {
            self.deadline.get_or_init(Instant::now);
            return None;
        }
        if !is_generating {
            let grace = if self.options.time.is_none() { UNTIMED_GRACE } else { GRACE };
            self.deadline.get_or_init(|| Instant::now() + grace);
        }
        let is_late = is_interrupted()
            || self.deadline.get().is_some_and(|&deadline| Instant::now() > deadline);
        // The bugs of the first passes must not keep the others from being tried at all.
        let may_triage = !(is_generating
            && self.planner.is_in_first_round()
            && self.bugs.has_taken(FIRST_ROUND_TRIAGE));
        if let Some((ticket, suspect)) =
            may_triage.then(|| self.bugs.next_suspect(is_generating, is_late)).flatten()
        {
            return Some(Job::Triage(ticket, Box::new(suspect)));
        }
        // In a fixed order, the finding that ends the campaign would wait for all that is planned.
        let may_be_done = self.options.max_findings.is_some()
            && self.options.cases.is_some()
            && self.bugs.is_in_triage();
        (is_generating && !may_be_done)
            .then(|| Job::Batch(Box::new(self.planner.next_batch(&self.bugs))))
    }

    /// `elapsed` is left out where decisions must not depend on the clock.
    fn absorb(&mut self, done: Done, elapsed: Option<Duration>) -> Result<()> {
        let measured = elapsed.map(|elapsed| elapsed.as_secs_f64() * 1000.0);
        match done {
            _ if self.has_enough() => {}
            Done::Batch(mut result) => {
                if let Some(case) = result.panic.take() {
                    self.note_panic(&case)?;
                }
                let cost = measured.unwrap_or(result.modelled_cost);
                self.record.cases += result.cases;
                self.record.counters.merge(std::mem::take(&mut result.counters));
                self.bugs.report(
                    result.arm,
                    std::mem::take(&mut result.suspects),
                    cost,
                    (self.record.cases, self.started.elapsed()),
                );
                self.planner.learn(*result, cost)?;
            }
            Done::Triage(ticket, mut outcome) => {
                // Whoever names passes is asking about those.
                if outcome.as_ref().is_ok_and(|it| it.is_crash_of_upstream_verifier())
                    && self.options.pipelines.iter().any(|it| !it.steps.is_empty())
                {
                    outcome = Err(SkipReason::RejectedInput);
                }
                self.planner.charge(ticket.arm, measured.unwrap_or(ticket.modelled_cost));
                if let Err(reason) = outcome {
                    self.record.counters.count(format!("{SKIPPED}{reason}"));
                }
                if let Some(entry) =
                    self.bugs.settle(ticket, outcome.ok().map(|finding| *finding), measured)?
                {
                    self.progress.announce(&entry);
                    self.save()?;
                }
            }
        }
        Ok(())
    }

    /// Keeps the first case on which irsmith itself panics.
    fn note_panic(&mut self, case: &str) -> Result<()> {
        let path = self.options.out.join(PANIC_FILE);
        let trouble = format!(
            "irsmith itself panicked, which is its own bug; {} has the case",
            path.display()
        );
        if !self.troubles.contains(&trouble) {
            write_atomically(&path, case)?;
            self.troubles.push(trouble);
        }
        Ok(())
    }

    fn summary(self) -> Summary {
        let (Record { cases, seconds, counters, .. }, arms) = (&self.record, self.planner.arms());
        let mut summary = Summary {
            findings: self.bugs.entries(Standing::Reported),
            known: self.bugs.entries(Standing::Accepted),
            baseline: self.bugs.entries(Standing::Inherited),
            passes: tested::by_pass(arms),
            seed: Some(self.options.seed),
            untested: self.troubles.clone(),
            ..Summary::new(*cases, *seconds, counters)
        };
        if !self.has_enough() && !summary.interrupted {
            summary.require_some_judged(tested::judged(arms));
            summary.untested.extend(tested::shortfalls(arms, self.options, counters));
        }
        summary
    }

    fn save(&mut self) -> Result<()> {
        self.record.passes = tested::by_pass(self.planner.arms())
            .into_iter()
            .map(|(name, it)| (name, [it.cases, it.changed, it.compared]))
            .collect();
        (self.record.seconds, self.record.findings) =
            (self.started.elapsed().as_secs_f64(), self.bugs.sightings());
        self.saved = Instant::now();
        self.record.write(&self.options.out)
    }
}
