//! How often things happened, so that a clean run can show what it really exercised.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Counts by name. Names are grouped by a prefix: `oracle/rollback`, `committed/split-block`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Counters(BTreeMap<Cow<'static, str>, u64>);

impl Counters {
    /// Counts `name` once.
    pub fn count(&mut self, name: impl Into<Cow<'static, str>>) {
        self.add(name, 1);
    }

    /// Counts `name` a number of times.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, times: u64) {
        if times > 0 {
            *self.0.entry(name.into()).or_default() += times;
        }
    }

    /// Adds all of `other`.
    pub fn merge(&mut self, other: Self) {
        for (name, times) in other.0 {
            self.add(name, times);
        }
    }

    /// How often `name` was counted.
    pub fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// The counts whose names start with `prefix`, without it, in order of name.
    pub fn group<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, u64)> {
        self.0.iter().filter_map(move |(name, &times)| Some((name.strip_prefix(prefix)?, times)))
    }
}
