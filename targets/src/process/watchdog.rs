//! Ends a tool when irsmith does, even by `kill -9`.
//!
//! The kernel can signal a child when its parent dies, but not the children of a launcher. So a
//! small process is told the running process groups over a pipe, and kills them when that closes.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rustix::process::Pid;

const SCRIPT: &str = r#"while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf "$1""#;

pub(super) struct Watchdog(Mutex<(Child, BTreeSet<i32>)>);

impl Watchdog {
    /// It also removes `folder` in the end.
    pub fn start(folder: &Path) -> io::Result<Self> {
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", SCRIPT, "irsmith-watchdog"])
            .arg(folder)
            .current_dir("/")
            .process_group(0);
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        Ok(Self(Mutex::new((child, BTreeSet::new()))))
    }

    /// Has `group` watched while `work` runs.
    pub fn guard<T>(&self, group: Pid, work: impl FnOnce() -> T) -> T {
        self.update(|groups| groups.insert(group.as_raw_pid()));
        let result = work();
        self.update(|groups| groups.remove(&group.as_raw_pid()));
        result
    }

    fn update(&self, edit: impl FnOnce(&mut BTreeSet<i32>) -> bool) {
        let (child, groups) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        edit(groups);
        let line = format!("{}\n", groups.iter().format(" "));
        // If somebody has killed it, the limit on CPU time is left to end a tool.
        let _ = child.stdin.as_mut().map(|pipe| pipe.write_all(line.as_bytes()));
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).0.wait();
    }
}
