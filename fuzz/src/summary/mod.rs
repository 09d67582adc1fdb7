//! What `run`, `check` and `replay` report, as text and as JSON.

mod tally;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use irsmith_oracles::{Counters, FailureKind, Skip, SkipReason};
use irsmith_targets::Target;
use irsmith_targets::probe::NoProbe;
use itertools::Itertools;
use serde::Serialize;

pub(crate) use self::tally::Tally;
use crate::bugs::Stored;
use crate::finding::Priority;
use crate::reduce::Oddity;

/// The prefix of the counters of skipped cases.
pub(crate) const SKIPPED: &str = "skipped/";

#[derive(Debug, Default, Serialize)]
pub(crate) struct Summary {
    pub cases: u64,
    pub seconds: f64,
    pub interrupted: bool,
    pub skipped: BTreeMap<String, u64>,
    pub findings: Vec<Entry>,
    /// Findings that `--known` accepts.
    pub known: Vec<Entry>,
    /// Findings that the `--baseline` has too.
    pub baseline: Vec<Entry>,
    /// For `replay`, the findings that were judged and passed.
    pub fixed: Vec<Entry>,
    /// The files, parts of files and functions that could not be judged.
    pub not_judged: Vec<NotJudged>,
    /// What was asked for and not tested. Any of these makes the run fail.
    pub untested: Vec<String>,
    /// How many cases really exercised each oracle.
    pub exercised: BTreeMap<String, u64>,
    pub passes: BTreeMap<String, Tally>,
    /// `None` unless the target can tell.
    pub patterns: Option<Patterns>,
    /// What went unchecked because a tool has no probe, and how to mend that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<String>,
    /// For `--driver mlir`, how the cases came out that both drivers are bound to handle.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub drivers: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

/// The patterns that the passes were seen to have.
#[derive(Debug, Serialize)]
pub(crate) struct Patterns {
    pub fired: Vec<String>,
    pub unfired: Vec<String>,
}

impl Patterns {
    /// For each pass, the patterns that it has and that fired in no pass.
    pub fn unfired_by_pass(counters: &Counters) -> BTreeMap<&str, Vec<&str>> {
        let offered = counters.group("pattern/of/").filter_map(|(name, _)| name.split_once('/'));
        let unfired =
            offered.filter(|(_, pattern)| counters.get(&format!("pattern/fired/{pattern}")) == 0);
        unfired.into_group_map().into_iter().collect()
    }

    pub fn counted_in(counters: &Counters) -> Option<Self> {
        let names = |prefix| counters.group(prefix).map(|(name, _)| name.to_owned()).collect_vec();
        let (fired, mut unfired) = (names("pattern/fired/"), names("pattern/offered/"));
        unfired.retain(|name| fired.binary_search(name).is_err());
        (!fired.is_empty() || !unfired.is_empty()).then_some(Self { fired, unfired })
    }
}

/// Something of the user's that could not be judged.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct NotJudged {
    pub path: PathBuf,
    /// Where its part of the file starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    pub reason: SkipReason,
    pub message: String,
}

impl NotJudged {
    pub fn new(path: impl Into<PathBuf>, line: Option<u32>, Skip { reason, words }: Skip) -> Self {
        Self { path: path.into(), line, function: None, reason, message: words }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Entry {
    pub kind: FailureKind,
    pub pass: Option<String>,
    pub pattern: Option<String>,
    pub priority: Priority,
    /// Why its priority is low.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub needs: BTreeSet<Oddity>,
    /// Whether it has none of the project's own ops or passes in it.
    pub upstream: bool,
    /// The function that shows wrong code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    pub ops: usize,
    pub hits: u64,
    pub path: PathBuf,
    /// A C++ program that shows it without irsmith.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<PathBuf>,
    pub message: String,
    /// For `replay`, how it used to fail, if it now fails differently.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    /// For `run`, how many cases had been judged when it first showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_cases: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seconds: Option<f64>,
}

impl Entry {
    pub fn new(Stored { path, finding }: &Stored, hits: u64) -> Self {
        let header = &finding.header;
        Self {
            kind: header.kind,
            pass: header.pass.clone(),
            pattern: header.pattern.clone(),
            priority: header.priority(),
            needs: header.needs.clone().unwrap_or_default(),
            upstream: header.is_upstream,
            function: header.entry.clone(),
            ops: header.ops,
            hits,
            path: path.clone(),
            program: Some(path.with_extension("cpp")).filter(|program| program.exists()),
            message: header.message.clone(),
            was: None,
            after_cases: None,
            after_seconds: None,
        }
    }

    pub fn headline(&self) -> String {
        let pass = self.pass.as_ref().map(|pass| format!(" in {pass}")).unwrap_or_default();
        let pattern = self.pattern.as_ref().map(|it| format!(", by {it}")).unwrap_or_default();
        printable(
            &format!("{}{pass}{pattern}: {}", self.kind, printable(&self.message, 160)),
            usize::MAX,
        )
    }
}

/// At most `length` letters of `text`, and none that would steer a terminal.
pub(crate) fn printable(text: &str, length: usize) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(length).collect()
}

/// What is lost without the probe, and why it is missing.
pub(crate) fn without_probe(why: &NoProbe) -> String {
    format!("its patterns were not checked for rollback, erasure or the rewriter's rules: {why}")
}

pub(crate) fn tenths(seconds: f64) -> f64 {
    (seconds * 10.0).round() / 10.0
}

/// `1 case`, `2 cases`
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Summary {
    pub fn new(cases: u64, seconds: f64, counters: &Counters) -> Self {
        let group =
            |prefix| counters.group(prefix).map(|(name, count)| (name.to_owned(), count)).collect();
        Self {
            cases,
            seconds: tenths(seconds),
            interrupted: irsmith_targets::is_interrupted(),
            patterns: Patterns::counted_in(counters),
            skipped: group(SKIPPED),
            exercised: group("oracle/"),
            drivers: group("drivers/"),
            ..Self::default()
        }
    }

    /// Notes what went unchecked if `target` has no probe.
    pub fn note_probe(&mut self, target: &dyn Target) {
        if let Some(why) = target.probe_obstacle() {
            self.unchecked = Some(without_probe(why));
        }
    }

    /// Puts first what is most worth reading: the project's own wrong code on ordinary input.
    pub fn rank(&mut self) {
        for entries in [&mut self.findings, &mut self.known, &mut self.baseline] {
            entries.sort_by_cached_key(|it| (it.upstream, it.priority, it.kind, it.path.clone()));
        }
    }

    /// Notes that no case at all was judged, if that is so.
    pub fn require_some_judged(&mut self, judged: u64) {
        if judged == 0 && self.untested.is_empty() {
            let reasons =
                self.skipped.iter().map(|(reason, count)| format!("{reason} {count}")).join(", ");
            let reasons =
                if reasons.is_empty() { reasons } else { format!(" (skipped: {reasons})") };
            self.untested.push(format!("no case could be judged{reasons}"));
        }
    }
}
