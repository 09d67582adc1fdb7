//! Finding `llvm-tblgen` and MLIR's headers, and reading `.td` files with them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use irsmith_generators::Definitions;
use itertools::Itertools;

/// The releases whose suffixes are tried, best first.
const RELEASES: [u32; 9] = [22, 23, 24, 21, 20, 19, 18, 17, 16];
/// A file that every installation of MLIR's headers has.
const LANDMARK: &str = "mlir/IR/OpBase.td";
const ERROR_LINES: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct TableGen {
    program: PathBuf,
    /// MLIR's include folder, if there is one.
    pub headers: Option<PathBuf>,
}

/// The installed programs called `stem`, with or without the number of a release.
pub(super) fn installed(stem: &str) -> impl Iterator<Item = PathBuf> {
    let names = RELEASES.iter().map(move |release| format!("{stem}-{release}"));
    names.chain([stem.to_owned()]).filter_map(|name| which::which(name).ok())
}

/// The folder in whose `bin` the real `program` is.
fn prefix(program: &Path) -> Option<PathBuf> {
    Some(program.canonicalize().ok()?.parent()?.parent()?.to_owned())
}

impl TableGen {
    /// Prefers the installation that `tool` is part of.
    pub fn find(tool: Option<&Path>) -> Result<Self> {
        let own = tool.and_then(prefix).filter(|it| it.join("include").join(LANDMARK).exists());
        let program = match std::env::var_os("LLVM_TBLGEN") {
            Some(name) => which::which(name).ok(),
            None => (own.iter().map(|it| it.join("bin/llvm-tblgen")).filter(|it| it.exists()))
                .chain(installed("llvm-tblgen"))
                .next(),
        };
        let program = program.context(
            "cannot find llvm-tblgen, which reads .td files: install it (on Debian: llvm-22), or set LLVM_TBLGEN",
        )?;
        let others = [program.clone()].into_iter().chain(installed("llvm-config"));
        let prefixes = own.into_iter().chain(others.filter_map(|it| prefix(&it)));
        let headers = prefixes.map(|it| it.join("include")).find(|it| it.join(LANDMARK).exists());
        Ok(Self { program, headers })
    }

    pub fn read(&self, files: &[PathBuf], includes: &[PathBuf]) -> Result<Definitions> {
        let dumps: Vec<_> = files.iter().map(|file| self.dump(file, includes)).try_collect()?;
        Ok(Definitions::read(dumps.iter().map(String::as_str))?)
    }

    fn dump(&self, file: &Path, includes: &[PathBuf]) -> Result<String> {
        let path =
            file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        // A project includes its files by their paths from some folder above them.
        let folders = includes.iter().chain(&self.headers).map(PathBuf::as_path);
        let folders = folders.chain(path.ancestors().skip(1));
        let output = Command::new(&self.program)
            .arg("--dump-json")
            .args(folders.flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]))
            .arg(&path)
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {}", self.program.display()))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let advice = match errors.to_lowercase().contains("could not find include file") {
            true if self.headers.is_none() => {
                "\nInstall MLIR's headers (on Debian: libmlir-22-dev), or name their folder with -I."
            }
            true => "\nName the folder that has it with -I.",
            false => "",
        };
        let errors = errors.lines().take(ERROR_LINES).join("\n");
        ensure!(output.status.success(), "{} does not compile:\n{errors}{advice}", file.display());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
