//! The bugs that a run knows of, and where a new finding goes among them.
//!
//! What a stored finding says of itself may be stale: its bug may be fixed, or the tool rebuilt. So
//! one counts only if its case still fails as it did, and its key is worked out from that run.

use std::path::Path;

use anyhow::Result;
use irsmith_oracles::{Counters, FailureKind, Skip, SkipReason};
use irsmith_targets::{Budget, Target};
use itertools::Itertools;

use super::{Key, Replayed, Store, Stored, replay};
use crate::finding::Finding;

/// The folder, in an output folder, of the bugs that the baseline has too.
const BASELINE_FOLDER: &str = "baseline";

/// Whether a bug fails the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It is in a `--known` folder.
    Accepted,
    /// The `--baseline` has it too.
    Inherited,
    Reported,
}

enum State {
    /// Its case has not been run, as nothing like it has come up.
    Untried,
    Live(Box<Key>),
    /// Its case no longer fails as it did.
    Stale,
}

pub(crate) struct Bug {
    pub stored: Stored,
    pub standing: Standing,
    state: State,
}

impl Bug {
    /// Its key, if it has been seen to be there in this run.
    pub fn key(&self) -> Option<&Key> {
        if let State::Live(key) = &self.state { Some(key) } else { None }
    }

    /// Whether a reduced case with `new` as its key needs no finding of its own.
    fn covers(&self, new: &Key) -> bool {
        self.key().is_some_and(|key| match self.standing {
            Standing::Accepted => key.accepts(new),
            Standing::Inherited | Standing::Reported => key.is_same_bug(new),
        })
    }
}

pub(crate) struct Ledger<'t> {
    target: &'t dyn Target,
    budget: Budget,
    store: Store,
    /// Where the bugs go that the baseline has too.
    inherited: Store,
    /// The accepted ones come first. None is ever removed, so that positions last.
    bugs: Vec<Bug>,
}

impl<'t> Ledger<'t> {
    /// Starts from the `known` findings, and from those that are in `out` already.
    pub fn open(
        target: &'t dyn Target,
        budget: Budget,
        out: Option<&Path>,
        known: &[Stored],
    ) -> Result<Self> {
        let root = out.unwrap_or(Path::new(""));
        let (store, inherited) = (Store::at(root), Store::at(&root.join(BASELINE_FOLDER)));
        let mut all = known.iter().map(|stored| (stored.clone(), Standing::Accepted)).collect_vec();
        for (store, standing) in [(&store, Standing::Reported), (&inherited, Standing::Inherited)]
            .into_iter()
            .filter(|_| out.is_some())
        {
            all.extend(store.read()?.into_iter().map(|stored| (stored, standing)));
        }
        let bugs = all.into_iter().map(|(stored, standing)| Bug {
            stored,
            standing,
            state: State::Untried,
        });
        Ok(Self { target, budget, store, inherited, bugs: bugs.collect() })
    }

    pub fn bugs(&self) -> &[Bug] {
        &self.bugs
    }

    /// Runs the stored findings that a failure of `kind` in `pass` could be a case of.
    pub fn try_related(&mut self, kind: FailureKind, pass: Option<&str>) {
        // Waiting for each stored hang in full would take minutes.
        let budget = if kind == FailureKind::Hang { Budget::SEARCH } else { self.budget };
        let is_due = |bug: &&mut Bug| {
            matches!(bug.state, State::Untried) && bug.stored.finding.key.is_related(kind, pass)
        };
        for bug in self.bugs.iter_mut().filter(is_due) {
            let recorded = &bug.stored.finding.key;
            bug.state = match replay(&bug.stored, self.target, budget, &mut Counters::default()) {
                Ok(Replayed::Fails(suspect)) => {
                    let mut key = Key::of(&suspect);
                    key.seen_with.extend(recorded.seen_with.iter().cloned());
                    key.pattern = key.pattern.or(recorded.pattern.clone());
                    key.is_inherited = bug.standing == Standing::Inherited;
                    State::Live(Box::new(key))
                }
                Ok(Replayed::NotJudged(Skip { reason: SkipReason::NotReproduced, .. })) => {
                    State::Live(Box::new(recorded.clone()))
                }
                _ => State::Stale,
            };
        }
    }

    /// The position of the bug that a case with `key` is another case of.
    pub fn find(&mut self, key: &Key) -> Option<usize> {
        self.try_related(key.kind, key.pass.as_deref());
        self.bugs.iter().position(|bug| bug.covers(key))
    }

    /// Stores `finding` unless its bug has a case that is no worse. Returns the bug's position.
    pub fn file(&mut self, mut finding: Finding) -> Result<usize> {
        let Some(position) = self.find(&finding.key) else {
            let (store, standing) = match finding.key.is_inherited {
                true => (&self.inherited, Standing::Inherited),
                false => (&self.store, Standing::Reported),
            };
            let (state, stored) = (State::Live(Box::new(finding.key.clone())), store.add(finding)?);
            store.record_tools(self.target)?;
            self.bugs.push(Bug { stored, standing, state });
            return Ok(self.bugs.len() - 1);
        };
        let Bug {
            stored,
            standing: Standing::Reported | Standing::Inherited,
            state: State::Live(key),
        } = &mut self.bugs[position]
        else {
            return Ok(position);
        };
        let (old, new) = (&stored.finding.header, &finding.header);
        // Each test is to go on running on the tool that it was stored for.
        let is_better =
            new.badness() < old.badness() && (&new.tool, &new.inject) == (&old.tool, &old.inject);
        let loser = if is_better {
            std::mem::replace(&mut **key, finding.key.clone())
        } else {
            finding.key.clone()
        };
        if !is_better && key.accepts(&loser) {
            return Ok(position);
        } else if !is_better {
            finding = stored.finding.clone();
        }
        key.seen_with.extend(if key.accepts(&loser) { loser.seen_with } else { loser.traces() });
        finding.add_seen_with(&key.seen_with);
        *stored = Store::write(&stored.path, finding)?;
        Ok(position)
    }
}
