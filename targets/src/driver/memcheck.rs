//! Confirming a memory error under valgrind.

use std::io::{self, Read};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use serde::Serialize;

use super::install::executable;
use super::worker::Worker;
use crate::diagnostics::excerpt;
use crate::toolchain::{Llvm, find_program};

/// Loading MLIR under valgrind takes seconds, so one such worker serves the whole process.
static RUNNING: Mutex<Option<Memcheck>> = Mutex::new(None);

struct Memcheck {
    worker: Worker,
    log: std::fs::File,
}

impl Memcheck {
    fn start() -> io::Result<Self> {
        let valgrind = find_program("VALGRIND", &["valgrind"]).ok_or(io::ErrorKind::NotFound)?;
        let log = tempfile::NamedTempFile::new()?;
        let worker = Worker::spawn(
            Command::new(valgrind)
                .args(["--quiet", "--num-callers=8", "--undef-value-errors=no", "--leak-check=no"])
                .arg("--read-inline-info=no")
                .arg(
                    Llvm::find(None, &[])
                        .and_then(|it| executable(&it))
                        .map_err(io::Error::other)?,
                )
                .arg("--memcheck")
                .stderr(log.reopen()?),
        )?;
        Ok(Self { worker, log: log.into_file() })
    }
}

/// What valgrind has to say of one request, if it is installed.
pub(super) fn report(request: &impl Serialize) -> Option<String> {
    let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    let mut memcheck = running.take().or_else(|| Memcheck::start().ok())?;
    memcheck.worker.ask(request).ok()?;
    let mut log = Vec::new();
    memcheck.log.read_to_end(&mut log).ok()?;
    *running = Some(memcheck);
    // Each line starts with the number of the process.
    let log = String::from_utf8_lossy(&log);
    let mut lines = log.lines().map(|line| line.split_once("== ").map_or(line, |parts| parts.1));
    Some(excerpt(&lines.join("\n")))
}
