//! What a campaign did, kept beside its findings for `merge` and `report`.
//!
//! Each campaign has a file of its own, named after its options, seed and shard. Running it again
//! replaces that file, so a shard that was killed and requeued is counted once.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use irsmith_oracles::Counters;
use serde::{Deserialize, Serialize};

use crate::files::write_atomically;

const FORMAT: u32 = 1;
const FOLDER: &str = "campaigns";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u32,
    pub id: String,
    /// The tool and its version.
    pub target: String,
    pub seed: u64,
    pub cases: u64,
    pub seconds: f64,
    pub counters: Counters,
    /// For each pass, how many cases it ran on, changed, and had compared.
    #[serde(default)]
    pub passes: BTreeMap<String, [u64; 3]>,
    /// By the name of the finding's file, without its extension.
    pub findings: BTreeMap<String, Sighting>,
}

/// How one campaign met one bug.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub hits: u64,
    pub after_cases: u64,
    pub after_seconds: f64,
}

impl Record {
    pub fn new(id: String, target: String, seed: u64) -> Self {
        Self {
            format: FORMAT,
            id,
            target,
            seed,
            cases: 0,
            seconds: 0.0,
            counters: Counters::default(),
            passes: BTreeMap::new(),
            findings: BTreeMap::new(),
        }
    }

    pub fn write(&self, out: &Path) -> Result<()> {
        let name: String = self
            .id
            .chars()
            .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
            .collect();
        write_atomically(
            &out.join(FOLDER).join(name).with_extension("json"),
            &serde_json::to_string_pretty(self)?,
        )
    }

    /// The records in an output folder, in order of name. A damaged one is named and left alone.
    pub fn read_all(out: &Path) -> Vec<Self> {
        let files = walkdir::WalkDir::new(out.join(FOLDER))
            .max_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let read = |path: &Path| {
            let record: Self = serde_json::from_str(&crate::input::read_text(path)?)?;
            ensure!(record.format == FORMAT, "it has format version {}", record.format);
            Ok(record)
        };
        let paths = files
            .map(walkdir::DirEntry::into_path)
            .filter(|path| path.extension().is_some_and(|it| it == "json"));
        paths
            .filter_map(|path| {
                read(&path)
                    .inspect_err(|error: &anyhow::Error| {
                        note!("warning: {} is damaged: {error:#}", path.display())
                    })
                    .ok()
            })
            .collect()
    }
}
