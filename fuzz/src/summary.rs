//! What `run`, `check` and `replay` report, as text and as JSON.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use irsmith_oracles::{Counters, FailureKind};
use itertools::Itertools;
use serde::Serialize;

use crate::bugs::Stored;

/// The prefix of the counters of skipped cases.
pub(crate) const SKIPPED: &str = "skipped/";

#[derive(Debug, Default, Serialize)]
pub(crate) struct Summary {
    pub cases: u64,
    pub seconds: f64,
    pub skipped: BTreeMap<String, u64>,
    pub findings: Vec<Entry>,
    /// Findings that `--known` accepts.
    pub known: Vec<Entry>,
    /// For `replay`, the findings that no longer fail.
    pub fixed: Vec<Entry>,
    /// How many cases really exercised each oracle.
    pub exercised: BTreeMap<String, u64>,
    /// For `--driver mlir`, how the cases came out that both drivers are bound to handle.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub drivers: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Entry {
    pub kind: FailureKind,
    pub pass: Option<String>,
    pub ops: usize,
    pub hits: u64,
    pub path: PathBuf,
    /// A C++ program that shows it without irsmith.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<PathBuf>,
    pub message: String,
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
            ops: header.ops,
            hits,
            path: path.clone(),
            program: Some(path.with_extension("cpp")).filter(|program| program.exists()),
            message: header.message.clone(),
            after_cases: None,
            after_seconds: None,
        }
    }

    pub fn headline(&self) -> String {
        let culprit = self.pass.as_ref().map(|pass| format!(" in {pass}")).unwrap_or_default();
        let message: String =
            self.message.chars().filter(|letter| !letter.is_control()).take(160).collect();
        format!("{}{culprit}: {message}", self.kind)
    }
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
            skipped: group(SKIPPED),
            exercised: group("oracle/"),
            drivers: group("drivers/"),
            ..Self::default()
        }
    }

    pub fn judged(&self) -> u64 {
        self.cases.saturating_sub(self.skipped.values().sum())
    }

    pub fn reasons(&self) -> String {
        self.skipped.iter().map(|(reason, count)| format!("{reason} {count}")).join(", ")
    }

    pub fn text(&self) -> String {
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let mut text = format!("{} in {:.1} s{seed}\n", counted(self.cases, "case"), self.seconds);
        for (title, counts) in [
            ("Oracles exercised", &self.exercised),
            ("The two drivers", &self.drivers),
            ("Skipped", &self.skipped),
        ] {
            if !counts.is_empty() {
                let _ = writeln!(
                    text,
                    "\n{title}:\n{}",
                    counts.iter().map(|(name, count)| format!("  {name:<24}{count:>8}")).join("\n")
                );
            }
        }
        for (title, entries) in
            [("Fixed", &self.fixed), ("Known", &self.known), ("Findings", &self.findings)]
        {
            let lines = |entry: &Entry| {
                let program = entry.program.iter().map(|path| format!("\n    {}", path.display()));
                format!(
                    "  {}\n    {} ({}, {}){}",
                    entry.headline(),
                    entry.path.display(),
                    counted(entry.ops as u64, "op"),
                    counted(entry.hits, "hit"),
                    program.format("")
                )
            };
            if !entries.is_empty() {
                let _ = writeln!(
                    text,
                    "\n{title} ({}):\n{}",
                    entries.len(),
                    entries.iter().map(lines).join("\n")
                );
            }
        }
        if self.findings.is_empty() && self.judged() > 0 {
            text +=
                if self.known.is_empty() { "\nNothing found.\n" } else { "\nNothing new found.\n" };
        }
        text
    }
}
