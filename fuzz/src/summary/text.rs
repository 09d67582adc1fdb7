//! A summary for a reader.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use irsmith_oracles::SkipReason;
use itertools::Itertools;

use super::{Entry, NotJudged, Summary, counted, printable};

/// With more passes than this, each gets only its commonest reason.
const FEW_PASSES: usize = 10;
/// The most names in a list of what never ran or was not judged. `--json` has them all.
const MAX_LISTED: usize = 40;

fn section(
    f: &mut Formatter<'_>,
    title: impl Display,
    lines: impl IntoIterator<Item = String>,
) -> fmt::Result {
    let lines = lines.into_iter().map(|line| format!("  {line}\n")).join("");
    if lines.is_empty() { Ok(()) } else { write!(f, "\n{title}:\n{lines}") }
}

fn counts(f: &mut Formatter<'_>, title: &str, counts: &BTreeMap<String, u64>) -> fmt::Result {
    section(f, title, counts.iter().map(|(name, count)| format!("{name:<24}{count:>8}")))
}

/// The first of `items`, and how many more there are.
fn abridged(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut items = items.into_iter().collect_vec();
    if items.len() > MAX_LISTED {
        let more = items.drain(MAX_LISTED..).count();
        items.push(format!("and {more} more, which --json lists"));
    }
    items
}

impl Display for NotJudged {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        self.function.iter().try_for_each(|name| write!(f, ": @{}", printable(name, 200)))?;
        let colon = if self.message.is_empty() { "" } else { ": " };
        write!(f, " ({}){colon}{}", self.reason, printable(&self.message, 300))
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (ops, hits) = (counted(self.ops as u64, "op"), counted(self.hits, "hit"));
        let low = (!self.needs.is_empty())
            .then(|| format!("low priority, as it needs: {}", self.needs.iter().format(", ")));
        let notes = [ops, hits]
            .into_iter()
            .chain(self.upstream.then(|| "upstream's".to_owned()))
            .chain(low);
        write!(f, "{}\n    {} ({})", self.headline(), self.path.display(), notes.format(", "))?;
        self.was
            .iter()
            .try_for_each(|was| write!(f, "\n    It fails differently now. It was {was}"))?;
        self.program.iter().try_for_each(|path| write!(f, "\n    {}", path.display()))
    }
}

impl Summary {
    fn write_passes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (ran, never): (Vec<_>, Vec<_>) = self.passes.iter().partition(|(_, it)| it.cases > 0);
        let width = ran.iter().map(|(name, _)| name.len()).max().unwrap_or(0).max(22);
        let reasons = if ran.len() > FEW_PASSES { 1 } else { usize::MAX };
        let rows = ran.iter().map(|(name, it)| {
            let row =
                format!("{name:<width$}{:>10}{:>10}{:>10}", it.cases, it.changed, it.compared);
            [row].into_iter().chain(it.reasons().take(reasons)).join("\n      ")
        });
        let titles = format!("{:width$}{:>10}{:>10}{:>10}", "", "cases", "changed", "compared");
        section(f, "Passes", (!ran.is_empty()).then_some(titles).into_iter().chain(rows))?;
        let names = abridged(never.iter().map(|(name, _)| (*name).clone())).join(", ");
        section(
            f,
            format!("Passes that never ran ({})", never.len()),
            (!never.is_empty()).then_some(names),
        )
    }

    fn write_conclusion(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.interrupted {
            return writeln!(f, "\nInterrupted: not all that was asked for was tested.");
        } else if !self.findings.is_empty() || !self.untested.is_empty() {
            return Ok(());
        }
        write!(
            f,
            "\nNothing {}found.",
            if self.known.is_empty() && self.baseline.is_empty() { "" } else { "new " }
        )?;
        let is_changed = self.passes.values().any(|it| it.changed > 0);
        if is_changed && self.passes.values().all(|it| it.compared == 0) {
            write!(
                f,
                " No output could be compared with its input, so wrong code would not have shown."
            )?;
        }
        writeln!(f)
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        writeln!(f, "{} in {:.1} s{seed}", counted(self.cases, "case"), self.seconds)?;
        self.write_passes(f)?;
        if let Some(patterns) = &self.patterns {
            let (fired, unfired) = (patterns.fired.len(), &patterns.unfired);
            let names = abridged(unfired.iter().cloned()).join(", ");
            let lines = [format!("{fired} of {} fired.", fired + unfired.len())].into_iter();
            section(
                f,
                "Patterns",
                lines.chain((!unfired.is_empty()).then(|| format!("Never fired: {names}"))),
            )?;
        }
        let unchecked = self.unchecked.iter().map(|it| format!("The tool has no probe, so {it}"));
        section(f, "Not checked", unchecked)?;
        counts(f, "Oracles exercised", &self.exercised)?;
        counts(f, "The two drivers", &self.drivers)?;
        counts(f, "Skipped", &self.skipped)?;
        let (declined, others): (Vec<_>, Vec<_>) =
            self.not_judged.iter().partition(|it| it.reason == SkipReason::Declined);
        for (title, items) in [("Not judged", others), ("Declined, and so not judged", declined)] {
            section(
                f,
                format!("{title} ({})", items.len()),
                abridged(items.iter().map(ToString::to_string)),
            )?;
        }
        for (title, entries) in [
            ("Fixed", &self.fixed),
            ("Known", &self.known),
            ("In the baseline too", &self.baseline),
            ("Findings", &self.findings),
        ] {
            section(
                f,
                format!("{title} ({})", entries.len()),
                entries.iter().map(Entry::to_string),
            )?;
        }
        self.write_conclusion(f)
    }
}
