//! Lets `lit` run a folder of findings, each on the tools that found it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use irsmith_targets::Target;

use super::quoted;
use crate::files::write_atomically;
use crate::input::read_text;

const TABLE: &str = "tools.json";
const CONFIGURATION: (&str, &str) = ("lit.cfg.py", include_str!("lit.cfg.py"));

/// For each command in a finding's `tool` line, the folders that its `RUN` lines' programs are in.
#[derive(Default)]
pub(crate) struct ToolFolders(BTreeMap<String, Vec<PathBuf>>);

impl ToolFolders {
    pub fn of(target: &dyn Target) -> Self {
        let (description, runner) =
            (target.description(), target.runner().map(|it| it.path().to_owned()));
        let programs =
            [description.program, runner, std::env::current_exe().ok()].into_iter().flatten();
        let folders =
            programs.filter_map(|path| Some(path.canonicalize().ok()?.parent()?.to_owned()));
        Self(
            [(quoted(&description.command), folders.filter(|it| it.to_str().is_some()).collect())]
                .into(),
        )
    }

    /// What `folder` knows. Where it knows nothing, `lit` looks for a tool on the path.
    pub fn read(folder: &Path) -> Self {
        let text = read_text(&folder.join(TABLE)).unwrap_or_default();
        Self(serde_json::from_str(&text).unwrap_or_default())
    }

    pub fn add_to(self, folder: &Path) -> Result<()> {
        let mut all = Self::read(folder).0;
        all.extend(self.0);
        write_atomically(&folder.join(TABLE), &serde_json::to_string_pretty(&all)?)?;
        write_atomically(&folder.join(CONFIGURATION.0), CONFIGURATION.1)
    }
}
