//! Finding the installed MLIR, and building the C++ worker for it once.

use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::diagnostics::excerpt;

/// The C++ that makes a request's calls, for the worker and for stand-alone reproducers.
pub const REPLAY_HEADER: &str = include_str!("cpp/replay.h");
const SOURCES: [(&str, &str); 5] = [
    ("fields.h", include_str!("cpp/fields.h")),
    ("request.h", include_str!("cpp/request.h")),
    ("worker.cpp", include_str!("cpp/worker.cpp")),
    ("quarantine.h", include_str!("cpp/quarantine.h")),
    ("replay.h", REPLAY_HEADER),
];

/// The release whose rewriter the worker is written against.
const RELEASE: u32 = 22;

/// What that C++ is compiled with.
pub const COMPILE_FLAGS: [&str; 3] = ["-O1", "-std=c++20", "-fno-exceptions"];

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
pub(super) fn find_program(variable: &str, names: &[&str]) -> Option<PathBuf> {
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
pub(super) fn llvm_config(questions: &[&str]) -> Result<String, MlirDriverError> {
    let config = find_program("LLVM_CONFIG", &[&format!("llvm-config-{RELEASE}"), "llvm-config"]);
    let facts =
        Command::new(config.ok_or(MlirDriverError::NoLlvmConfig)?).args(questions).output()?;
    Ok(String::from_utf8_lossy(&facts.stdout).into_owned())
}

/// The worker for the installed MLIR, which is compiled unless it is in the cache.
pub(super) fn executable() -> Result<PathBuf, MlirDriverError> {
    let facts = llvm_config(&["--version", "--includedir", "--libdir", "--has-rtti"])?;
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
