//! Building the C++ worker, keeping it, and talking to it.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, thread};

use serde::Deserialize;

use super::request::Request;
use crate::tool::diagnosis::excerpt;

pub(super) const REPLAY_HEADER: &str = include_str!("cpp/replay.h");
const SOURCES: [(&str, &str); 3] = [
    ("worker.cpp", include_str!("cpp/worker.cpp")),
    ("quarantine.h", include_str!("cpp/quarantine.h")),
    ("replay.h", REPLAY_HEADER),
];

/// The release whose rewriter the worker is written against.
const RELEASE: u32 = 22;

pub(super) const COMPILE_FLAGS: [&str; 3] = ["-O1", "-std=c++20", "-fno-exceptions"];

/// Why MLIR's own driver cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum MlirDriverError {
    #[error(
        "cannot find the llvm-config of LLVM {RELEASE} or later: install llvm-{RELEASE}-dev, \
         or set LLVM_CONFIG"
    )]
    NoLlvmConfig,
    #[error("cannot find MLIR's headers in {}: install libmlir-{RELEASE}-dev", .0.display())]
    NoHeaders(PathBuf),
    #[error("cannot find a C++ compiler: install g++, or set CXX")]
    NoCompiler,
    #[error("cannot compile the worker for MLIR's driver:\n{0}")]
    Compile(String),
    #[error("cannot build or start the worker for MLIR's driver: {0}")]
    Io(#[from] io::Error),
}

/// The program that `variable` names, or else the first of `names` that is installed.
fn find_program(variable: &str, names: &[&str]) -> Option<PathBuf> {
    match env::var_os(variable) {
        Some(name) => which::which(name).ok(),
        None => names.iter().find_map(|name| which::which(name).ok()),
    }
}

fn cache_folder() -> io::Result<PathBuf> {
    let folder = (env::var_os("XDG_CACHE_HOME").map(PathBuf::from))
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .ok_or_else(|| io::Error::other("there is no home folder: set XDG_CACHE_HOME"))?
        .join("irsmith");
    fs::create_dir_all(&folder).map(|()| folder)
}

/// What `llvm-config` says, a line for each question.
pub(super) fn installation(questions: &[&str]) -> Result<String, MlirDriverError> {
    let config = find_program("LLVM_CONFIG", &[&format!("llvm-config-{RELEASE}"), "llvm-config"]);
    let facts =
        Command::new(config.ok_or(MlirDriverError::NoLlvmConfig)?).args(questions).output()?;
    Ok(String::from_utf8_lossy(&facts.stdout).into_owned())
}

/// The worker for the installed MLIR, which is compiled unless it is in the cache.
pub(super) fn executable() -> Result<PathBuf, MlirDriverError> {
    let facts = installation(&["--version", "--includedir", "--libdir", "--has-rtti"])?;
    let is_recent =
        |version: &str| version.split('.').next().and_then(|it| it.parse().ok()) >= Some(RELEASE);
    let (headers, libraries, rtti) = match *facts.lines().collect::<Vec<_>>() {
        [version, headers, libraries, rtti] if is_recent(version) => (headers, libraries, rtti),
        _ => return Err(MlirDriverError::NoLlvmConfig),
    };
    let header = fs::metadata(Path::new(headers).join("mlir/Transforms/DialectConversion.h"))
        .map_err(|_| MlirDriverError::NoHeaders(headers.into()))?;

    let mut key = DefaultHasher::new();
    (SOURCES, &facts, header.modified().ok()).hash(&mut key);
    let cache = cache_folder()?;
    let executable = cache.join(format!("mlir-worker-{:016x}", key.finish()));
    // Whoever comes second waits here, and then finds it built.
    let lock = File::create(cache.join("mlir-worker.lock"))?;
    lock.lock()?;
    if executable.exists() {
        return Ok(executable);
    }

    let compiler =
        find_program("CXX", &["c++", "g++", "clang++"]).ok_or(MlirDriverError::NoCompiler)?;
    let scratch = tempfile::tempdir_in(&cache)?;
    SOURCES.iter().try_for_each(|(name, text)| fs::write(scratch.path().join(name), text))?;
    let compiled = Command::new(compiler)
        .current_dir(scratch.path())
        .args(COMPILE_FLAGS)
        .args((rtti == "NO").then_some("-fno-rtti"))
        .args(["-isystem", headers, "worker.cpp", "-o", "worker", "-L", libraries])
        .args(["-lMLIR", "-lLLVM", &format!("-Wl,-rpath,{libraries}")])
        .output()?;
    if !compiled.status.success() {
        return Err(MlirDriverError::Compile(excerpt(&String::from_utf8_lossy(&compiled.stderr))));
    }
    fs::rename(scratch.path().join("worker"), &executable)?;
    Ok(executable)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ending {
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
pub(super) enum Departure {
    Pattern,
    Op,
    Operands,
}

/// What the worker saw.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Reply {
    pub ending: Ending,
    /// How many attempts came as expected.
    pub attempts: usize,
    pub departure: Option<Departure>,
    pub departing_pattern: usize,
    pub diagnostics: Vec<String>,
    pub verifies: bool,
    /// Whether every address and set of uses is as it was.
    pub unchanged: bool,
    pub module: String,
    /// The ops that were left, or found legalizable, by their place in the input; else -1.
    pub reported: Vec<i64>,
    /// Hashes of the IR as each attempt found it.
    pub fingerprints: Vec<u64>,
    pub events: Vec<ListenerEvent>,
    pub written_after_free: bool,
    pub freed_twice: bool,
    pub signal: i32,
    pub stack: Vec<Frame>,
}

/// An op was inserted or erased.
#[derive(Debug, Deserialize)]
pub(super) struct ListenerEvent {
    pub erased: bool,
    pub op: u64,
    pub children: Vec<u64>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Frame {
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
        // The worker makes the use of freed memory loud by itself.
        let mut process = Command::new(executable)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let replies = BufReader::new(process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { process, replies })
    }

    pub fn ask(&mut self, request: &Request) -> io::Result<Reply> {
        let requests = self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all(&line(request)?)?;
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

fn line(request: &Request) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(request)?;
    line.push(b'\n');
    Ok(line)
}

/// What valgrind has to say of one request, if it is installed.
pub(super) fn memcheck(executable: &Path, request: &Request) -> Option<String> {
    let mut process = Command::new(which::which("valgrind").ok()?)
        .args(["--quiet", "--num-callers=8", "--undef-value-errors=no", "--read-inline-info=no"])
        .arg(executable)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .ok()?;
    let (mut input, line) = (process.stdin.take()?, line(request).ok()?);
    let output = thread::scope(|scope| {
        scope.spawn(move || input.write_all(&line));
        process.wait_with_output()
    });
    Some(excerpt(&String::from_utf8_lossy(&output.ok()?.stderr)))
}
