//! Building the C++ worker for the installed MLIR.

use std::path::PathBuf;

use crate::toolchain::{BuildError, Llvm, Workshop, build_once};

/// The C++ that makes a request's calls, for the worker and for stand-alone reproducers.
pub const REPLAY_HEADER: &str = include_str!("cpp/replay.h");
const SOURCES: [(&str, &str); 5] = [
    ("fields.h", include_str!("cpp/fields.h")),
    ("request.h", include_str!("cpp/request.h")),
    ("worker.cpp", include_str!("cpp/worker.cpp")),
    ("quarantine.h", include_str!("cpp/quarantine.h")),
    ("replay.h", REPLAY_HEADER),
];

/// What that C++ is compiled with.
pub const COMPILE_FLAGS: [&str; 3] = ["-O1", "-std=c++20", "-fno-exceptions"];

/// The worker for `llvm`, which is compiled unless it is in the cache.
pub(super) fn executable(llvm: &Llvm) -> Result<PathBuf, BuildError> {
    build_once("mlir-worker", &SOURCES, (llvm, COMPILE_FLAGS), |workshop| {
        let libraries = llvm.libraries.display();
        let mut compiler = llvm.compiler()?;
        compiler.args(COMPILE_FLAGS).args(["worker.cpp", "-o", Workshop::PRODUCT]);
        compiler.args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}")]);
        workshop.run(compiler.args(["-lMLIR", "-lLLVM"]))
    })
}
