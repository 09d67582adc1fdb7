//! Machine code by way of MLIR's own lowering and `mlir-runner`.

mod link;
mod lowering;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use irsmith_ir::{Call, Datum, Module};
use irsmith_passes::Pipeline;
use itertools::Itertools;
pub use lowering::{lowering_for, lowers_with};

use self::link::{BOUNDARY, link};
use crate::crash::death;
use crate::diagnostics::first_error;
use crate::harness::{RESULTS_MARK, read_value, with_printing_main};
use crate::process::{Ending, Finished, Launcher, Start, Timeout};
use crate::{Budget, Form, Syntax, TargetError, Tool};

/// LLVM writes nothing while it compiles, and may take this long over a batch.
const RUN_TIMEOUT: Duration = Duration::from_secs(6);
/// A program sleeps only while it waits for its own tasks.
const DEADLOCK_TIMEOUT: Duration = Duration::from_secs(1);
/// What the runner is called, and was until release 19.
const NAMES: [&str; 2] = ["mlir-runner", "mlir-cpu-runner"];
/// Those whose LLVM dialect has opaque pointers.
const RELEASES: RangeInclusive<u32> = 17..=40;
/// The library that prints and copies for compiled code.
const SUPPORT_LIBRARY: &str = "mlir_c_runner_utils";

/// With these extensions, LLVM rounds to `bf16` by an instruction that takes subnormals for zero.
const KEEP_SUBNORMALS: &str = "--mattr=-avx512bf16,-avxneconvert";

/// What became of a module on its way to machine code and through it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Execution {
    /// It ran, and printed this.
    Printed(String),
    /// It did not end well, and this says how.
    Died(String),
    /// MLIR did not bring it to the LLVM dialect, for this reason.
    NotLowered(String),
    /// LLVM did not compile it, for this reason.
    NotCompiled(String),
}

/// Why `mlir-runner` gave no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum RunError {
    #[error(transparent)]
    Tool(#[from] TargetError),
    #[error("cannot pass the arguments of @{0} or print its results")]
    Signature(String),
    #[error("MLIR cannot compile the module: {0}")]
    NotCompiled(String),
    #[error("the compiled program {0}")]
    Died(String),
}

/// An `mlir-runner`, with its runtime libraries and the `mlir-opt` that lowers for it.
pub struct Runner {
    launcher: Launcher,
    libraries: PathBuf,
    opt: Tool,
    /// Whether it is of the release of the tool under test, if there is such a tool.
    has_same_release: Option<bool>,
}

impl Runner {
    /// The function that [`run`](Self::run) calls.
    pub const ENTRY: &str = link::ENTRY;

    /// Looks beside `tool`, then on the path, newest release first.
    pub fn find(tool: Option<&Tool>) -> Result<Self, TargetError> {
        let home = tool.and_then(|tool| tool.path().canonicalize().ok());
        let beside = home.iter().flat_map(|path| NAMES.map(|name| path.with_file_name(name)));
        let releases = [String::new()].into_iter().chain(RELEASES.rev().map(|it| format!("-{it}")));
        let on_path = releases
            .cartesian_product(NAMES)
            .filter_map(|(release, name)| which::which(format!("{name}{release}")).ok());
        beside
            .chain(on_path)
            .find_map(|program| Self::at(&program, tool))
            .ok_or(TargetError::NoRunner)
    }

    fn at(program: &Path, tool: Option<&Tool>) -> Option<Self> {
        let program = program.canonicalize().ok()?;
        let folder = program.parent()?.with_file_name("lib");
        library(&folder, SUPPORT_LIBRARY)?;
        let opt =
            Tool::from_words(vec![program.with_file_name("mlir-opt").to_str()?.to_owned()]).ok()?;
        opt.release().filter(|release| RELEASES.contains(release))?;
        let has_same_release = tool.map(|tool| tool.release() == opt.release());
        let mut launcher = Launcher::new(program.to_str()?).ok()?;
        launcher.ask_for_help(&["--help"]).ok()?;
        Some(Self { launcher, libraries: folder, opt, has_same_release })
    }

    /// Where `mlir-runner` is.
    pub fn path(&self) -> &Path {
        self.launcher.program()
    }

    /// Where the library that prints and copies for compiled code is.
    pub fn support_library(&self) -> PathBuf {
        library(&self.libraries, SUPPORT_LIBRARY).unwrap_or_default()
    }

    fn invoke(&self, text: &str, flags: &[&str]) -> Result<Finished, TargetError> {
        let wanted = [SUPPORT_LIBRARY, "mlir_runner_utils"].into_iter();
        let wanted = wanted.chain(text.contains("mlirAsync").then_some("mlir_async_runtime"));
        let libraries = wanted.filter_map(|name| library(&self.libraries, name));
        let mut command = self.launcher.command();
        command.args(flags).args(libraries.map(|path| format!("--shared-libs={}", path.display())));
        let timeout = Timeout { sleep: DEADLOCK_TIMEOUT, ..RUN_TIMEOUT.into() };
        self.launcher.run(command, text.as_bytes(), timeout, Start::Forked)
    }

    /// Runs modules in the LLVM dialect.
    fn run_all(&self, modules: &[&str], optimize: bool) -> Result<Vec<Execution>, TargetError> {
        if modules.is_empty() {
            return Ok(Vec::new());
        }
        let mut flags = vec![
            "-e",
            Self::ENTRY,
            "--entry-point-result=void",
            if optimize { "--O3" } else { "--O0" },
        ];
        flags.extend(cfg!(target_arch = "x86_64").then_some(KEEP_SUBNORMALS));
        let finished = self.invoke(&link(modules), &flags)?;
        let stdout = finished.text();
        let pieces = stdout.split(BOUNDARY).collect_vec();
        let [_, complete @ .., _] = &pieces[..] else {
            return self.run_apart(modules, &finished, optimize);
        };
        let mut runs =
            complete.iter().map(|&text| Execution::Printed(text.to_owned())).collect_vec();
        if runs.len() < modules.len() {
            // One case may have damaged the heap for a later one, so only a lone death counts.
            let (culprit, rest) = modules[runs.len()..].split_at(1);
            runs.extend(match finished.ending {
                // Tasks that wait for tasks can starve the runtime's pool, by no fault of the compiler.
                Ending::Stalled if culprit[0].contains("mlirAsync") => {
                    vec![Execution::NotCompiled("its tasks do not finish".to_owned())]
                }
                _ if modules.len() > 1 => self.run_all(culprit, optimize)?,
                Ending::Exited(status) => vec![Execution::Died(format!("died with {status}"))],
                _ => vec![Execution::Died("does not terminate".to_owned())],
            });
            runs.extend(self.run_all(rest, optimize)?);
        }
        Ok(runs)
    }

    /// Runs those of `modules` that can be compiled, when together they `failed` to start.
    fn run_apart(
        &self,
        modules: &[&str],
        failed: &Finished,
        optimize: bool,
    ) -> Result<Vec<Execution>, TargetError> {
        let missing = missing_symbols(&failed.stderr);
        let lacking = |module: &str| missing.iter().find(|it| module.contains(&format!("@{it}(")));
        let linkable = modules.iter().copied().filter(|it| lacking(it).is_none()).collect_vec();
        if linkable.len() < modules.len() {
            let mut runs = self.run_all(&linkable, optimize)?.into_iter();
            let outcome = |module: &&str| match lacking(module) {
                Some(name) => Some(Execution::NotCompiled(format!("no library defines {name}"))),
                None => runs.next(),
            };
            return Ok(modules.iter().filter_map(outcome).collect());
        }
        if modules.len() == 1 {
            let crash = death(failed.ending, &failed.stderr).map(|abort| abort.to_string());
            let why = crash.unwrap_or_else(|| first_error(&failed.stderr).to_owned());
            return Ok(vec![Execution::NotCompiled(why)]);
        }
        let (front, back) = modules.split_at(modules.len() / 2);
        Ok([self.run_all(front, optimize)?, self.run_all(back, optimize)?].concat())
    }

    /// Lowers, compiles and runs the function [`ENTRY`](Self::ENTRY) of each module.
    pub fn run(&self, modules: &[Module], optimize: bool) -> Result<Vec<Execution>, TargetError> {
        let texts = modules.iter().map(|it| self.opt.write(&without_dead_blocks(it))).collect_vec();
        let (budget, mut lowering) = (Budget::SEARCH.thorough(), lowering_for(modules));
        // Where another release lacks a pass, one of the others does its work.
        lowering.steps.retain(|step| self.opt.has_flag(&format!("--{} ", step.name)));
        let lowered = self.opt.print(&lowering, &texts, Form::Custom, budget)?;
        let is_left_over =
            |line: &str| line.contains("unrealized_conversion_cast") || line.starts_with("  func.");
        let lowered = lowered.into_iter().map(|text| match text {
            Ok(text) if text.lines().any(is_left_over) => {
                Err("casts or functions remain".to_owned())
            }
            text => text.map_err(|abort| abort.to_string()),
        });
        let lowered = lowered.collect_vec();
        let ready = lowered.iter().flatten().map(String::as_str).collect_vec();
        let mut runs = self.run_all(&ready, optimize)?.into_iter();
        let outcome = |text: Result<_, _>| {
            text.map_or_else(|why| Some(Execution::NotLowered(why)), |_| runs.next())
        };
        Ok(lowered.into_iter().filter_map(outcome).collect())
    }

    /// What `call` prints, and its results.
    pub fn execute(&self, module: &Module, call: &Call) -> Result<(String, Vec<Datum>), RunError> {
        let unfit = || RunError::Signature(call.entry.clone());
        let harness = with_printing_main(module, Self::ENTRY, std::slice::from_ref(call))
            .ok_or_else(unfit)?;
        let stdout = match self.run(&[harness], false)?.remove(0) {
            Execution::Printed(stdout) => stdout,
            Execution::Died(how) => return Err(RunError::Died(how)),
            Execution::NotLowered(why) | Execution::NotCompiled(why) => {
                return Err(RunError::NotCompiled(why));
            }
        };
        let (printed, words) =
            stdout.rsplit_once(&format!("{RESULTS_MARK}\n")).ok_or_else(unfit)?;
        let mut words = words.lines().filter_map(|line| line.parse().ok());
        let function = module
            .lookup_symbol(module.root(), &call.entry)
            .and_then(|op| module.function_signature(op))
            .ok_or_else(unfit)?;
        let results =
            function.1.iter().map(|&ty| read_value(module, ty, &mut words)).collect::<Option<_>>();
        Ok((printed.to_owned(), results.ok_or_else(unfit)?))
    }

    /// What `@main` of `text` returns, as an `i64`, after `tool` has run `pipeline` on it, which
    /// must end in the LLVM dialect. `None` if any of that fails.
    pub fn result_of_main(
        &self,
        tool: &dyn Syntax,
        pipeline: &Pipeline,
        text: &str,
    ) -> Result<Option<i64>, TargetError> {
        let Ok(lowered) =
            tool.print(pipeline, &[text.to_owned()], Form::Custom, Budget::CONFIRM)?.remove(0)
        else {
            return Ok(None);
        };
        Ok(self.invoke(&lowered, &["--entry-point-result=i64"])?.text().trim().parse().ok())
    }

    /// Whether the passes that lower for it are the very ones that the tool under test has.
    pub fn shares_passes(&self) -> bool {
        self.has_same_release == Some(true)
    }

    /// Whether a bug in its lowering is of no concern to the tool under test.
    pub fn is_of_another_release(&self) -> bool {
        self.has_same_release == Some(false)
    }
}

/// The functions that LLVM's JIT says it cannot find.
fn missing_symbols(stderr: &str) -> Vec<&str> {
    let list = stderr.split_once("Symbols not found: [").and_then(|(_, rest)| rest.split_once(']'));
    list.iter().flat_map(|(names, _)| names.split(',')).map(str::trim).collect()
}

/// MLIR's conversion driver leaves unreachable blocks as they are, and the runner cannot read them.
fn without_dead_blocks(module: &Module) -> Module {
    let (mut module, mut dominance) = (module.clone(), irsmith_ir::Dominance::new());
    let blocks =
        module.post_order(module.root()).into_iter().flat_map(|op| module.child_blocks(op));
    let dead = blocks.filter(|&block| !dominance.is_reachable(&module, block)).collect_vec();
    dead.into_iter().for_each(|block| module.erase_block(block));
    module
}

/// The library `name` in `folder`. Only a development package has it without a version.
fn library(folder: &Path, name: &str) -> Option<PathBuf> {
    let start = format!("lib{name}{}", std::env::consts::DLL_SUFFIX);
    let entries = std::fs::read_dir(folder).ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&start));
    named.map(|entry| entry.path()).filter(|path| path.is_file()).min()
}

#[test]
fn the_symbols_that_the_jit_lacks_are_read_from_its_error() {
    let stderr = "JIT session error: Symbols not found: [ __ocml_cos_f32, zork ]\nError: Failed";
    assert_eq!(missing_symbols(stderr), ["__ocml_cos_f32", "zork"]);
    assert!(missing_symbols("Error: Failed").is_empty());
}
