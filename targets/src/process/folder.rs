//! A private folder for a tool to run in.
//!
//! Some passes write files where they run. But the user's command, its wrapper and its options may
//! name files by relative paths. So the folder starts as links to all that the current folder and a
//! few of its parents hold, and what a tool adds is removed after each run.

use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many times a relative path may start with `..`.
const PARENTS: usize = 4;
/// How many entries of the current folder get links, and how many of a parent's.
const MAX_LINKS: [usize; 2] = [50_000, 1000];

pub(super) struct PrivateFolder {
    /// What stands for the current folder.
    pub current: PathBuf,
    /// What `TMPDIR` is set to.
    pub temporary: PathBuf,
    /// When those two last changed, as of the last sweep.
    swept: [Option<SystemTime>; 2],
}

impl PrivateFolder {
    pub fn create(inside: &Path) -> io::Result<Self> {
        let root = tempfile::tempdir_in(inside)?.keep();
        let (mut current, temporary) = (root.join("up"), root.join("tmp"));
        fs::create_dir(&temporary)?;
        fs::create_dir(&current)?;
        let real = std::env::current_dir().unwrap_or_default();
        let levels: Vec<_> = real.ancestors().take(PARENTS + 1).collect();
        for (height, level) in levels.iter().enumerate().rev() {
            let below = height.checked_sub(1).and_then(|it| levels[it].file_name());
            let entries = fs::read_dir(level).into_iter().flatten().flatten();
            for entry in
                entries.take(MAX_LINKS[height.min(1)]).filter(|it| Some(&*it.file_name()) != below)
            {
                symlink(entry.path(), current.join(entry.file_name()))?;
            }
            if let Some(name) = below {
                current.push(name);
                fs::create_dir(&current)?;
            }
        }
        Ok(Self { current, temporary, swept: [None; 2] })
    }

    /// Removes what a tool has left.
    pub fn sweep(&mut self) -> io::Result<()> {
        for (folder, swept) in [&self.current, &self.temporary].into_iter().zip(&mut self.swept) {
            if Some(fs::metadata(folder)?.modified()?) == *swept {
                continue;
            }
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                match entry.file_type()? {
                    kind if kind.is_symlink() => {}
                    kind if kind.is_dir() => fs::remove_dir_all(entry.path())?,
                    _ => fs::remove_file(entry.path())?,
                }
            }
            *swept = Some(fs::metadata(folder)?.modified()?);
        }
        Ok(())
    }
}
