//! The bugs that a run knows of, and where a new finding goes among them.
//!
//! What a stored finding says of itself may be stale: its bug may be fixed, or the tool rebuilt. So
//! one counts only if its case still fails as it did, and its key is worked out from that run.

use std::path::Path;

use anyhow::Result;
use irsmith_oracles::{Counters, FailureKind, Skip, SkipReason};
use irsmith_targets::{Budget, Target};

use super::{Key, Replayed, Store, Stored, replay};
use crate::finding::Finding;

/// Whether a bug fails the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// It is in a `--known` folder.
    Accepted,
    Reported,
}

enum State {
    /// Its case has not been run, as nothing like it has come up.
    Untried,
    Live(Key),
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
            Standing::Reported => key.is_same_bug(new),
        })
    }
}

pub(crate) struct Ledger<'t> {
    target: &'t dyn Target,
    budget: Budget,
    store: Store,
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
        let store = Store::at(out.unwrap_or(Path::new("")));
        let earlier = out.map(|_| store.read()).transpose()?.unwrap_or_default();
        let known = known.iter().map(|stored| (stored.clone(), Standing::Accepted));
        let all = known.chain(earlier.into_iter().map(|stored| (stored, Standing::Reported)));
        let bugs = all.map(|(stored, standing)| Bug { stored, standing, state: State::Untried });
        Ok(Self { target, budget, store, bugs: bugs.collect() })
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
                    State::Live(key)
                }
                Ok(Replayed::NotJudged(Skip { reason: SkipReason::NotReproduced, .. })) => {
                    State::Live(recorded.clone())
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

    /// Stores `finding` unless its bug has a case that is no larger. Returns the bug's position.
    pub fn file(&mut self, mut finding: Finding) -> Result<usize> {
        let Some(position) = self.find(&finding.key) else {
            let (state, stored) = (State::Live(finding.key.clone()), self.store.add(finding)?);
            self.store.record_tools(self.target)?;
            self.bugs.push(Bug { stored, standing: Standing::Reported, state });
            return Ok(self.bugs.len() - 1);
        };
        let Bug { stored, standing: Standing::Reported, state: State::Live(key) } =
            &mut self.bugs[position]
        else {
            return Ok(position);
        };
        let is_news = !finding.key.seen_with.is_subset(&key.seen_with);
        key.seen_with.extend(finding.key.seen_with.iter().cloned());
        let (old, new) = (&stored.finding.header, &finding.header);
        // Each test is to go on running on the tool that it was stored for.
        if new.ops >= old.ops || (&new.tool, &new.inject) != (&old.tool, &old.inject) {
            if !is_news {
                return Ok(position);
            }
            finding = stored.finding.clone();
        }
        finding.add_seen_with(&key.seen_with);
        *stored = Store::write(&stored.path, finding)?;
        Ok(position)
    }
}
