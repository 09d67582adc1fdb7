//! Folders of findings. Each file appears whole or not at all.

use irsmith_targets::Target;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::Key;
use crate::files::write_atomically;
use crate::finding::{Finding, lit_configuration};

/// A finding and where it is.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub path: PathBuf,
    pub finding: Finding,
}

impl Stored {
    /// The name of its file, without the extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Every `.mlir` file at or below `root`, in order of path: a finding, or why it is none.
pub(crate) fn read_findings(root: &Path) -> Result<Vec<(PathBuf, Result<Stored>)>> {
    let read = |path: PathBuf| {
        let finding = crate::input::read_text(&path).and_then(|text| {
            Ok(Finding::parse(&text).ok_or_else(|| anyhow!("it has no irsmith header"))??)
        });
        let finding = finding.with_context(|| format!("{} is damaged", path.display()))?;
        let program = fs::read_to_string(path.with_extension("cpp")).ok();
        Ok(Stored { path, finding: Finding { program, ..finding } })
    };
    Ok(crate::input::mlir_files(root)?.into_iter().map(|path| (path.clone(), read(path))).collect())
}

/// The findings at or below `root`. A damaged file is named and left alone.
pub(crate) fn readable_findings(root: &Path) -> Result<Vec<Stored>> {
    let readable = |(_, stored): (_, Result<Stored>)| {
        stored.inspect_err(|error| eprintln!("warning: {error:#}")).ok()
    };
    Ok(read_findings(root)?.into_iter().filter_map(readable).collect())
}

/// The `findings` folder of an output folder.
pub(crate) struct Store {
    folder: PathBuf,
    pub findings: Vec<Stored>,
}

impl Store {
    /// Opens the folder, which need not exist yet.
    pub fn open(out: &Path) -> Result<Self> {
        let folder = out.join("findings");
        let findings = if folder.is_dir() { readable_findings(&folder)? } else { Vec::new() };
        Ok(Self { folder, findings })
    }

    /// Lets `lit` run the folder, on the tools that `target` has.
    pub fn configure_lit(&self, target: &dyn Target) -> Result<()> {
        self.adopt_lit_configuration(&lit_configuration(target))
    }

    /// A configuration that knows MLIR's tools also serves findings of the built-in code, but not
    /// the other way round, so the one that says more is kept.
    pub fn adopt_lit_configuration(&self, text: &str) -> Result<()> {
        let path = self.folder.join("lit.cfg.py");
        let is_poorer = fs::read_to_string(&path).is_ok_and(|known| {
            known.contains("mlir_c_runner_utils.") && !text.contains("mlir_c_runner_utils.")
        });
        if is_poorer { Ok(()) } else { write_atomically(&path, text) }
    }

    pub fn find(&self, key: &Key) -> Option<&Stored> {
        self.findings.iter().find(|stored| stored.finding.key().is_same_bug(key))
    }

    /// Adds `finding`, unless its bug is here already with a reproducer that is no larger.
    pub fn add(&mut self, finding: Finding) -> Result<Stored> {
        let key = finding.key();
        let path = match self.find(&key) {
            Some(known) if known.finding.header.ops <= finding.header.ops => {
                return Ok(known.clone());
            }
            Some(known) => known.path.clone(),
            None => self.folder.join(key.name()).with_extension("mlir"),
        };
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        write_atomically(&path, &finding.text)?;
        write_atomically(&path.with_extension("md"), &finding.markdown(&file))?;
        if let Some(program) = &finding.program {
            write_atomically(&path.with_extension("cpp"), program)?;
        }
        self.findings.retain(|stored| stored.path != path);
        self.findings.push(Stored { path, finding });
        Ok(self.findings[self.findings.len() - 1].clone())
    }
}
