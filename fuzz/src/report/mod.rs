//! One self-contained HTML page about an output folder. The template escapes all that it is given.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use irsmith_ir::Kind;
use irsmith_oracles::Counters;
use itertools::Itertools;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::bugs::{Stored, readable_findings};
use crate::finding::Priority;
use crate::record::Record;
use crate::reduce::Oddity;
use crate::summary::{Patterns, SKIPPED};

/// The size of the plot's drawing area.
const PLOT: (f64, f64) = (640.0, 160.0);

#[derive(Serialize)]
struct Card {
    name: String,
    kind: String,
    title: String,
    pass: String,
    pattern: Option<String>,
    priority: Priority,
    needs: Vec<Oddity>,
    upstream: bool,
    message: String,
    version: String,
    pipeline: String,
    ops: usize,
    hits: Option<u64>,
    call: Option<String>,
    expected: Option<String>,
    actual: Option<String>,
    before: String,
    patterns: Option<String>,
    after: String,
    detail: String,
    command: String,
}

#[derive(Serialize)]
struct Dialect {
    name: &'static str,
    /// Each op of the table, and how often it was in a case.
    ops: Vec<(&'static str, u64)>,
    seen: usize,
}

fn card(stored: &Stored, records: &[Record]) -> Card {
    let (name, finding) = (stored.name(), &stored.finding);
    let header = finding.header.clone();
    Card {
        hits: records.iter().filter_map(|record| Some(record.findings.get(&name)?.hits)).sum1(),
        command: crate::finding::quoted(&header.command(&stored.path.display().to_string())),
        name,
        kind: header.kind.to_string(),
        title: finding.title().replace('`', ""),
        priority: header.priority(),
        pass: header.pass.unwrap_or_else(|| "(no pass)".to_owned()),
        pattern: header.pattern,
        needs: header.needs.into_iter().flatten().collect(),
        upstream: header.is_upstream,
        call: header.entry.map(|entry| format!("@{entry}({})", header.inputs.join(", "))),
        message: header.message,
        version: header.version,
        pipeline: header.pipeline,
        ops: header.ops,
        expected: header.expected,
        actual: header.actual,
        before: finding.ir(),
        patterns: header.patterns,
        after: finding.output(),
        detail: finding.detail(),
    }
}

/// The corners of a staircase that rises when a bug is first seen. Campaigns count as side by side.
fn staircase(records: &[Record], seconds: f64) -> (String, usize) {
    let mut first: BTreeMap<&str, f64> = BTreeMap::new();
    for (name, sighting) in records.iter().flat_map(|record| &record.findings) {
        let time = first.entry(name).or_insert(sighting.after_seconds);
        *time = time.min(sighting.after_seconds);
    }
    let point = |time: f64, count: usize| {
        format!(
            "{:.1},{:.1}",
            time / seconds.max(0.1) * PLOT.0,
            PLOT.1 * (1.0 - count as f64 / first.len().max(1) as f64)
        )
    };
    let steps = first
        .values()
        .sorted_by(|a, b| a.total_cmp(b))
        .enumerate()
        .flat_map(|(count, &time)| [point(time, count), point(time, count + 1)]);
    (
        [point(0.0, 0)].into_iter().chain(steps).chain([point(seconds, first.len())]).join(" "),
        first.len(),
    )
}

fn coverage(counters: &Counters) -> Vec<Dialect> {
    let ops = Kind::all()
        .filter_map(|kind| kind.name()?.split_once('.'))
        .chunk_by(|&(dialect, _)| dialect);
    let dialects = ops.into_iter().map(|(name, ops)| {
        let ops = ops.map(|(_, op)| (op, counters.get(&format!("op/{name}.{op}")))).collect_vec();
        Dialect { name, seen: ops.iter().filter(|(_, count)| *count > 0).count(), ops }
    });
    dialects.collect()
}

pub(crate) fn page(folder: &Path) -> Result<String> {
    let (mut findings, records) = (readable_findings(folder)?, Record::read_all(folder));
    ensure!(
        !findings.is_empty() || !records.is_empty(),
        "{} holds no findings and no record of a campaign",
        folder.display()
    );
    let mut counters = Counters::default();
    records.iter().for_each(|record| counters.merge(record.counters.clone()));
    findings.sort_by_key(|Stored { finding, .. }| {
        (finding.header.is_upstream, finding.header.priority(), finding.header.kind)
    });
    let cards = findings.iter().map(|stored| card(stored, &records)).collect_vec();
    let values_of =
        |field: fn(&Card) -> String| cards.iter().map(field).sorted().dedup().collect_vec();
    let mut passes: BTreeMap<&str, [u64; 3]> = BTreeMap::new();
    for (name, counts) in records.iter().flat_map(|record| &record.passes) {
        passes
            .entry(name)
            .or_default()
            .iter_mut()
            .zip(counts)
            .for_each(|(sum, count)| *sum += count);
    }
    let seconds = records.iter().map(|record| record.seconds).fold(0.0, f64::max);
    let (points, plotted) = staircase(&records, seconds);
    let counts = |prefix| {
        counters.group(prefix).sorted_by_key(|&(_, count)| std::cmp::Reverse(count)).collect_vec()
    };
    let values = context! {
        targets => records.iter().map(|record| &record.target).sorted().dedup().collect_vec(),
        campaigns => records.len(),
        cases => records.iter().map(|record| record.cases).sum::<u64>(),
        seconds => seconds.round() as u64,
        findings => findings.len(),
        filters => [("priority", values_of(|it| it.priority.to_string())), ("kind", values_of(|it| it.kind.clone())), ("pass", values_of(|it| it.pass.clone()))],
        cards,
        passes => passes.into_iter().collect_vec(),
        unfired => Patterns::unfired_by_pass(&counters),
        patterns => Patterns::counted_in(&counters),
        points, plotted, width => PLOT.0, height => PLOT.1,
        skipped => counts(SKIPPED),
        exercised => counts("oracle/"),
        dialects => coverage(&counters),
    };
    Ok(Environment::new().render_named_str("report.html", include_str!("report.html"), values)?)
}
