//! Folders of findings. Each file appears whole or not at all.

use irsmith_targets::Target;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::files::write_atomically;
use crate::finding::{Finding, ToolFolders};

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
    let is_mlir = |path: &Path| path.extension().is_some_and(|it| it == "mlir");
    let read = |path: PathBuf| {
        let finding = crate::input::read_text(&path).and_then(|text| {
            Ok(Finding::parse(&text).ok_or_else(|| anyhow!("it has no irsmith header"))??)
        });
        let finding = finding.with_context(|| format!("{} is damaged", path.display()))?;
        let finding = finding.ranked(&path);
        let program = fs::read_to_string(path.with_extension("cpp")).ok();
        Ok(Stored { path, finding: Finding { program, ..finding } })
    };
    Ok(crate::input::files_below(root, is_mlir)?
        .into_iter()
        .map(|path| (path.clone(), read(path)))
        .collect())
}

/// The findings at or below `root`. A damaged file is named and left alone.
pub(crate) fn readable_findings(root: &Path) -> Result<Vec<Stored>> {
    let readable = |(_, stored): (_, Result<Stored>)| {
        stored.inspect_err(|error| note!("warning: {error:#}")).ok()
    };
    Ok(read_findings(root)?.into_iter().filter_map(readable).collect())
}

/// The `findings` folder of an output folder, which need not exist yet.
pub(crate) struct Store(PathBuf);

impl Store {
    pub fn at(out: &Path) -> Self {
        Self(out.join("findings"))
    }

    pub fn read(&self) -> Result<Vec<Stored>> {
        if self.0.is_dir() { readable_findings(&self.0) } else { Ok(Vec::new()) }
    }

    /// Writes `finding` under a name that no other file has.
    pub fn add(&self, finding: Finding) -> Result<Stored> {
        self.add_as(&finding.key.name(), finding)
    }

    /// The same, with `name` if that is free.
    pub fn add_as(&self, name: &str, finding: Finding) -> Result<Stored> {
        let mut path = self.0.join(format!("{name}.mlir"));
        for number in 2.. {
            if !path.exists() {
                break;
            }
            path = self.0.join(format!("{name}-{number}.mlir"));
        }
        Self::write(&path, finding)
    }

    /// Writes `finding` and its companions at `path`, in the place of any that is there.
    pub fn write(path: &Path, finding: Finding) -> Result<Stored> {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        write_atomically(path, &finding.text)?;
        write_atomically(&path.with_extension("md"), &finding.markdown(&file))?;
        if let Some(program) = &finding.program {
            write_atomically(&path.with_extension("cpp"), program)?;
        }
        Ok(Stored { path: path.to_owned(), finding })
    }

    /// Lets `lit` run the findings of `target` on its own tools.
    pub fn record_tools(&self, target: &dyn Target) -> Result<()> {
        ToolFolders::of(target).add_to(&self.0)
    }

    /// The same for the tools that `other` knows.
    pub fn adopt_tools(&self, other: &Self) -> Result<()> {
        ToolFolders::read(&other.0).add_to(&self.0)
    }
}
