//! `irsmith merge`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Status;
use crate::bugs::{Store, Stored, readable_findings};
use crate::record::Record;
use crate::summary::counted;

/// Join the output of several campaigns, without duplicates
///
/// Each bug keeps its smallest reproducer. A file that gives way to another is named. Merging the same campaign again changes nothing.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  irsmith merge shard-* --out all")]
pub(super) struct Args {
    /// Output folders, or folders of findings
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where they are joined; what is there already stays
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let store = Store::at(&self.out);
        let mut kept = store.read()?;
        let mut records: BTreeMap<_, _> = Record::read_all(&self.out)
            .into_iter()
            .map(|record| (record.id.clone(), record))
            .collect();
        for folder in &self.folders {
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
            let names = merge_findings(folder, &store, &mut kept)?;
            for mut record in Record::read_all(folder) {
                // One bug may have had another name there, if another pass led to the same crash.
                let rename = |(name, sighting): (String, _)| {
                    (names.get(&name).cloned().unwrap_or(name), sighting)
                };
                record.findings = record.findings.into_iter().map(rename).collect();
                if records.get(&record.id).is_none_or(|known| known.cases < record.cases) {
                    record.write(&self.out)?;
                    records.insert(record.id.clone(), record);
                }
            }
            store.adopt_tools(&Store::at(folder))?;
        }
        let cases = counted(records.values().map(|record| record.cases).sum(), "case");
        let (findings, campaigns) =
            (counted(kept.len() as u64, "finding"), counted(records.len() as u64, "campaign"));
        note!("{} has {findings} from {cases} of {campaigns}.", self.out.display());
        Ok(Status::Clean)
    }
}

/// Adds the findings in `folder` to those that are `kept` in `store`. Returns the name that each
/// has there.
fn merge_findings(
    folder: &Path,
    store: &Store,
    kept: &mut Vec<Stored>,
) -> Result<BTreeMap<String, String>> {
    let incoming = readable_findings(folder)?;
    let by_case = (0..kept.len()).into_group_map_by(|&at| kept[at].finding.ir());
    let twin = |new: &Stored| {
        let mut alike = by_case.get(&new.finding.ir())?.iter().copied();
        alike.find(|&at| kept[at].finding.is_same_case(&new.finding))
    };
    let twins: Vec<_> = incoming.iter().map(twin).collect();
    // Two findings in one folder were kept apart by a run that could tell, so each takes another place.
    let mut open: BTreeSet<_> = (0..kept.len()).collect();
    twins.iter().flatten().for_each(|at| _ = open.remove(at));
    let mut names = BTreeMap::new();
    for (mut new, twin) in incoming.into_iter().zip(twins) {
        let is_rival = |at: &usize| {
            let (old, new) = (&kept[*at].finding, &new.finding);
            let [a, b] =
                [old, new].map(|it| (&it.header.tool, &it.header.version, &it.header.inject));
            a == b && old.key.is_surely_same_bug(&new.key)
        };
        let name = new.name();
        let Some(at) = twin.or_else(|| open.iter().copied().find(is_rival)) else {
            kept.push(store.add_as(&name, new.finding)?);
            names.insert(name, kept[kept.len() - 1].name());
            continue;
        };
        let old = &mut kept[at];
        if new.finding.header.badness() < old.finding.header.badness() {
            note!(
                "{} gives way to {}, a better case of its bug.",
                old.path.display(),
                new.path.display()
            );
            new.finding.add_seen_with(&old.finding.key.traces());
            *old = Store::write(&old.path, new.finding)?;
        } else {
            if twin.is_none() {
                note!("{} is dropped: {} has its bug.", new.path.display(), old.path.display());
            }
            if !old.finding.key.accepts(&new.finding.key) {
                old.finding.add_seen_with(&new.finding.key.traces());
                Store::write(&old.path, old.finding.clone())?;
            }
        }
        open.remove(&at);
        names.insert(name, old.name());
    }
    Ok(names)
}
