//! Finding an installed LLVM, and compiling C++ against it once.

use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::diagnostics::excerpt;

/// The first release whose rewriter irsmith's C++ is written against.
pub(crate) const RELEASE: u32 = 22;

/// Why irsmith's C++ cannot be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum BuildError {
    #[error("cannot find the llvm-config of LLVM {0}: install llvm-{0}-dev, or set LLVM_CONFIG")]
    NoLlvmConfig(u32),
    #[error("cannot find MLIR's headers in {}: install libmlir-{release}-dev", folder.display())]
    NoHeaders { folder: PathBuf, release: u32 },
    #[error("cannot find a C++ compiler: install g++, or set CXX")]
    NoCompiler,
    #[error("cannot find objcopy: install binutils, or set OBJCOPY")]
    NoObjcopy,
    #[error("irsmith's C++ does not compile against this MLIR:\n{0}")]
    Compile(String),
    #[error("cannot build or start irsmith's C++: {0}")]
    Io(#[from] io::Error),
}

/// The program that `variable` names, or else the first of `names` that is installed.
pub(crate) fn find_program(variable: &str, names: &[&str]) -> Option<PathBuf> {
    match env::var_os(variable) {
        Some(name) => which::which(name).ok(),
        None => names.iter().find_map(|name| which::which(name).ok()),
    }
}

/// An installed or built LLVM that has MLIR's headers.
#[derive(Debug, Hash)]
pub(crate) struct Llvm {
    pub version: String,
    pub libraries: PathBuf,
    pub has_assertions: bool,
    has_rtti: bool,
    /// Its definitions and folders of headers.
    flags: Vec<String>,
    installed: Option<SystemTime>,
}

impl Llvm {
    /// The one that `LLVM_CONFIG` names, or else the first of `preferred` and the path's that is of
    /// `release`. Without that, of any release that is recent enough.
    pub fn find(release: Option<u32>, preferred: &[PathBuf]) -> Result<Self, BuildError> {
        let usual = release.unwrap_or(RELEASE);
        let names = match env::var_os("LLVM_CONFIG") {
            Some(name) => vec![name.into()],
            None => {
                let on_path = [format!("llvm-config-{usual}").into(), "llvm-config".into()];
                [preferred, &on_path].concat()
            }
        };
        let is_wanted = |major: u32| release.map_or(major >= RELEASE, |wanted| major == wanted);
        for config in names.iter().filter_map(|name| which::which(name).ok()) {
            if let Some(llvm) = Self::ask(&config, is_wanted)? {
                return Ok(llvm);
            }
        }
        Err(BuildError::NoLlvmConfig(usual))
    }

    fn ask(config: &Path, is_wanted: impl Fn(u32) -> bool) -> Result<Option<Self>, BuildError> {
        let questions =
            "--version --includedir --libdir --obj-root --has-rtti --assertion-mode --cppflags";
        let answers = Command::new(config).args(questions.split(' ')).output()?.stdout;
        let answers = String::from_utf8_lossy(&answers);
        let [version, headers, libraries, root, rtti, assertions, flags] =
            *answers.lines().collect::<Vec<_>>()
        else {
            return Ok(None);
        };
        let major = version.split('.').next().and_then(|it| it.parse().ok());
        let Some(release) = major.filter(|&major| is_wanted(major)) else { return Ok(None) };

        // In a build tree, MLIR's headers are beside LLVM's and not among them.
        let (headers, root) = (Path::new(headers), Path::new(root));
        let folders = [
            headers.to_owned(),
            root.join("include"),
            headers.join("../../mlir/include"),
            root.join("tools/mlir/include"),
        ];
        let header = |folder: &PathBuf| {
            fs::metadata(folder.join("mlir/Transforms/DialectConversion.h")).ok()
        };
        let header = (folders.iter().find_map(header))
            .ok_or_else(|| BuildError::NoHeaders { folder: headers.into(), release })?;
        let folders = folders.iter().filter(|folder| folder.is_dir());
        let definitions = flags.split_whitespace().filter(|flag| flag.starts_with("-D"));
        Ok(Some(Self {
            version: version.to_owned(),
            libraries: libraries.into(),
            has_assertions: assertions == "ON",
            has_rtti: rtti != "NO",
            flags: (folders.map(|folder| format!("-isystem{}", folder.display())))
                .chain(definitions.map(str::to_owned))
                .collect(),
            installed: header.modified().ok(),
        }))
    }

    /// The C++ compiler, with the flags that the headers need.
    pub fn compiler(&self) -> Result<Command, BuildError> {
        let mut command = cxx()?;
        command.args(&self.flags).args((!self.has_rtti).then_some("-fno-rtti"));
        Ok(command)
    }
}

/// The C++ compiler.
pub(crate) fn cxx() -> Result<Command, BuildError> {
    find_program("CXX", &["c++", "g++", "clang++"]).map(Command::new).ok_or(BuildError::NoCompiler)
}

/// The file `NAME-KEY.EXTENSION` in irsmith's cache. If it is not there, `build` is to make
/// [`Workshop::PRODUCT`] from `sources`. All that it depends on beyond them goes in `recipe`.
pub(crate) fn build_once(
    file: &str,
    sources: &[(&str, &str)],
    recipe: impl Hash,
    build: impl FnOnce(&Workshop) -> Result<(), BuildError>,
) -> Result<PathBuf, BuildError> {
    let mut key = DefaultHasher::new();
    (sources, recipe).hash(&mut key);
    let (name, extension) = file.split_once('.').unwrap_or((file, ""));
    let cache = cache_folder()?;
    let product = cache.join(format!("{name}-{:016x}", key.finish())).with_extension(extension);
    // Whoever comes second waits here, and then finds it built.
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    if !product.exists() {
        let scratch = tempfile::tempdir_in(&cache)?;
        let folder = scratch.path();
        sources.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
        build(&Workshop(folder))?;
        fs::rename(folder.join(Workshop::PRODUCT), &product)?;
    }
    Ok(product)
}

/// A folder that holds the sources of one build.
pub(crate) struct Workshop<'a>(&'a Path);

impl Workshop<'_> {
    /// The file that a build has to make.
    pub const PRODUCT: &'static str = "product";

    pub fn run(&self, command: &mut Command) -> Result<(), BuildError> {
        let output = command.current_dir(self.0).output()?;
        match output.status.success() {
            true => Ok(()),
            false => Err(BuildError::Compile(excerpt(&String::from_utf8_lossy(&output.stderr)))),
        }
    }
}

fn cache_folder() -> io::Result<PathBuf> {
    let folder = (env::var_os("XDG_CACHE_HOME").map(PathBuf::from))
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .ok_or_else(|| io::Error::other("there is no home folder: set XDG_CACHE_HOME"))?
        .join("irsmith");
    fs::create_dir_all(&folder)?;
    std::path::absolute(folder)
}
