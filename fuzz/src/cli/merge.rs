//! `irsmith merge`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Status;
use crate::bugs::{Store, readable_findings};
use crate::record::Record;
use crate::summary::counted;

/// Join the output of several campaigns, without duplicates
///
/// Each bug keeps its smallest reproducer. Merging the same campaign again changes nothing.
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
        let mut store = Store::open(&self.out)?;
        let mut records: BTreeMap<_, _> = Record::read_all(&self.out)
            .into_iter()
            .map(|record| (record.id.clone(), record))
            .collect();
        for folder in &self.folders {
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
            let mut names = BTreeMap::new();
            for stored in readable_findings(folder)? {
                names.insert(stored.name(), store.add(stored.finding)?.name());
            }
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
            if let Ok(configuration) = std::fs::read_to_string(folder.join("findings/lit.cfg.py")) {
                store.adopt_lit_configuration(&configuration)?;
            }
        }
        let cases = counted(records.values().map(|record| record.cases).sum(), "case");
        let (findings, campaigns) = (
            counted(store.findings.len() as u64, "finding"),
            counted(records.len() as u64, "campaign"),
        );
        eprintln!("{} has {findings} from {cases} of {campaigns}.", self.out.display());
        Ok(Status::Clean)
    }
}
