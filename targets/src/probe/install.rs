//! Building the probe, as a library to preload or as an object to link.

use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;

use super::Hello;
use crate::toolchain::{BuildError, Llvm, RELEASE, Workshop, build_once, find_program};

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("cpp/", $name)))),*] };
}

const SOURCES: [(&str, &str); 14] = sources!(
    "symbols.h",
    "protocol.h",
    "names.h",
    "arena.h",
    "snapshot.h",
    "session.h",
    "attempt.h",
    "spy.h",
    "driver.h",
    "greedy.h",
    "erasure.h",
    "conversion.h",
    "self_test.h",
    "probe.cpp"
);
const FLAGS: [&str; 6] =
    ["-O1", "-std=c++17", "-fno-exceptions", "-fPIC", "-fvisibility-inlines-hidden", "-c"];
/// As in `cpp/protocol.h`.
const PROTOCOL: u32 = 1;

/// The environment in which the dynamic loader names each library that it starts.
pub(crate) const LOADER_LOG: (&str, &str) = ("LD_DEBUG", "libs");

/// How the probe gets into a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    /// The tool was linked with it.
    Linked,
    /// As this library, by `LD_PRELOAD`.
    Preloaded(PathBuf),
}

/// Why a tool runs without the probe, and how to mend that.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum NoProbe {
    #[error("--no-probe was given")]
    Declined,
    #[error("the probe needs a tool built on MLIR {RELEASE} or later")]
    TooOld,
    #[error(
        "the tool does not load MLIR as a shared library: add what `irsmith probe --link-flags` \
         prints to its link line"
    )]
    Static,
    #[error(
        "the probe that is linked into the tool does not fit it or this irsmith: link it again \
         with what `irsmith probe --link-flags` prints, with LLVM_CONFIG set to the tool's own LLVM"
    )]
    StaleLink,
    #[error(
        "the probe for the headers of LLVM {0} does not fit the tool: set LLVM_CONFIG to the \
         tool's own LLVM, or add what `irsmith probe --link-flags` prints to its link line"
    )]
    Mismatch(String),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("the tool cannot be run: {0}")]
    Tool(String),
}

impl Hello {
    pub(crate) fn is_fit(&self) -> bool {
        self.fits && self.protocol == PROTOCOL
    }
}

/// The functions that the probe stands in front of.
fn hooks() -> impl Iterator<Item = &'static str> {
    let hooks = SOURCES[0].1.lines().filter(|line| line.starts_with("HOOK("));
    hooks.filter_map(|line| line.split('"').nth(1))
}

fn compile(llvm: &Llvm, workshop: &Workshop, more: &[&str]) -> Result<(), BuildError> {
    let mut compiler = llvm.compiler()?;
    compiler.args(FLAGS).args((!llvm.has_assertions).then_some("-DNDEBUG"));
    workshop.run(compiler.arg("probe.cpp").args(more))
}

/// The library for a tool of this `release`, and the version of the headers that it is built for.
/// `log` is what the tool wrote under [`LOADER_LOG`].
pub(crate) fn preloadable(release: u32, log: &str) -> Result<(PathBuf, String), NoProbe> {
    let loaded = log.lines().filter_map(|line| line.split_once("calling init: "));
    let is_mlir = |path: &&Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"libMLIR"))
    };
    let mlir = loaded.map(|(_, path)| Path::new(path)).find(is_mlir).ok_or(NoProbe::Static)?;
    let beside = mlir.canonicalize().map(|path| path.with_file_name("../bin/llvm-config"));
    let llvm = Llvm::find(Some(release), beside.ok().as_slice())?;

    // Its copies of MLIR's inline functions must not take the place of the tool's.
    let exports = format!("{{ global: {}; local: *; }};", hooks().join("; "));
    let sources = [&SOURCES[..], &[("exports", &exports)]].concat();
    let library = build_once("irsmith-probe.so", &sources, (&llvm, FLAGS), |workshop| {
        // A launcher script gets the library too, and must start although it has no MLIR.
        let objcopy = find_program("OBJCOPY", &["objcopy", "llvm-objcopy"]);
        let mut objcopy = Command::new(objcopy.ok_or(BuildError::NoObjcopy)?);
        compile(&llvm, workshop, &["-o", "probe.o"])?;
        workshop.run(objcopy.args(["--weaken", "probe.o"]))?;
        let link = ["-shared", "probe.o", "-Wl,--version-script=exports", "-Wl,--no-as-needed"];
        workshop.run(llvm.compiler()?.args(link).args(["-ldl", "-o", Workshop::PRODUCT]))
    })?;
    Ok((library, llvm.version))
}

/// The arguments that put the probe into a tool that links MLIR statically.
pub fn link_flags() -> Result<Vec<String>, BuildError> {
    let llvm = Llvm::find(None, &[])?;
    let object = build_once("irsmith-probe.o", &SOURCES, (&llvm, FLAGS), |workshop| {
        compile(&llvm, workshop, &["-DIRSMITH_LINKED", "-o", Workshop::PRODUCT])
    })?;
    // Once every call is wrapped, nothing else takes the real function out of its archive in time.
    let wrap = |symbol: &str| format!("-Wl,--wrap={symbol},--undefined={symbol}");
    Ok([object.display().to_string()].into_iter().chain(hooks().map(wrap)).collect())
}

#[test]
fn the_list_of_hooks_is_read_from_the_source() {
    assert!(hooks().contains("malloc") && hooks().any(|it| it.contains("matchAndRewrite")));
    assert!(hooks().all(|it| it.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')));
    assert!(SOURCES[1].1.contains(&format!("protocol = {PROTOCOL};")));
}
