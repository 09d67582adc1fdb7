//! Talking to the C++ worker.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// MLIR did not accept the input.
    #[default]
    Rejected,
    Converted,
    Failed,
    Crashed,
    Hung,
}

/// How the driver first did other than the request expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Departure {
    Pattern,
    Op,
    Operands,
}

/// What the worker saw.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub ending: Ending,
    /// How many attempts came as expected.
    pub attempts: usize,
    pub departure: Option<Departure>,
    /// The try that was not expected.
    pub departing: String,
    pub diagnostics: Vec<String>,
    pub verifies: bool,
    /// Whether every address and set of uses is as it was.
    pub unchanged: bool,
    pub module: String,
    /// The ops that were left, or found legalizable, by their place in the input; else -1.
    pub reported: Vec<i64>,
    /// Hashes of the IR as each attempt that is watched found it.
    pub fingerprints: Vec<u64>,
    pub events: Vec<ListenerEvent>,
    pub written_after_free: bool,
    pub freed_twice: bool,
    pub signal: i32,
    /// Whether the signal came of an access to the first page.
    pub is_null_access: bool,
    pub stack: Vec<Frame>,
}

/// An op was inserted or erased.
#[derive(Debug, Deserialize)]
pub struct ListenerEvent {
    pub erased: bool,
    pub op: u64,
    pub children: Vec<u64>,
}

#[derive(Debug, Deserialize)]
pub struct Frame {
    pub library: String,
    pub function: String,
    pub offset: u64,
}

/// A running worker. It outlives crashes and hangs of the driver, and ends with its input.
pub(super) struct Worker {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(executable: &Path) -> io::Result<Self> {
        let mut command = Command::new(executable);
        // The worker's quarantine covers what is freed during a conversion. These cover the rest,
        // and memory that is read before it is written.
        command.env("MALLOC_PERTURB_", "165").env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
        Self::spawn(command.stderr(Stdio::null()))
    }

    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { process, replies })
    }

    pub fn ask(&mut self, request: &impl Serialize) -> io::Result<Reply> {
        let requests = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut line = serde_json::to_vec(request)?;
        line.push(b'\n');
        requests.write_all(&line)?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        Ok(serde_json::from_str(&reply)?)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes the worker's input first. It can fail only if the worker is gone already.
        let _ = self.process.wait();
    }
}
