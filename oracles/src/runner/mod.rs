//! Machine code by way of MLIR's own lowering and `mlir-runner`.

mod link;
mod lowering;

use std::path::{Path, PathBuf};
use std::process::Command;

use irsmith_interp::Program;
use irsmith_ir::{Call, Datum, Module};
use irsmith_passes::Pipeline;
use itertools::Itertools;
pub use lowering::{lowering_for, lowers_with};

use self::link::{BOUNDARY, ENTRY, link};
use crate::case::source_of;
use crate::external::and_then_all;
use crate::harness::{RESULTS_MARK, read_value, with_printing_main};
use crate::meaning::{compare, expectation, misbehaviour};
use crate::tool::process::{Ending, Finished};
use crate::tool::{Form, Pace, Tool, ToolError, death, first_error, run_process};
use crate::{Case, Check, Objection, Oracle, Verdict, knowledge};

/// How many of a case's calls are compiled.
const MAX_CALLS: usize = 3;
/// LLVM writes nothing while it compiles, and may take this long over a batch.
const RUN: Pace = Pace::patient(std::time::Duration::from_secs(6));

/// What compiled code printed, or how it died.
type Run = Result<String, String>;

/// Why `mlir-runner` gave no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum RunError {
    #[error(transparent)]
    Tool(#[from] ToolError),
    #[error("cannot pass the arguments of @{0} or print its results")]
    Signature(String),
    #[error("MLIR cannot compile the module: {0}")]
    NotCompiled(String),
    #[error("the compiled program {0}")]
    Died(String),
}

/// An `mlir-runner`, with its runtime libraries and the `mlir-opt` that lowers for it.
pub struct Runner {
    program: PathBuf,
    libraries: PathBuf,
    opt: Tool,
}

impl Runner {
    /// Looks beside `tool`, then on the path, newest release first.
    pub fn find(tool: Option<&Tool>) -> Result<Self, ToolError> {
        let beside = tool
            .and_then(|tool| Some(tool.path().canonicalize().ok()?.with_file_name("mlir-runner")));
        let names = ["mlir-runner".to_owned()]
            .into_iter()
            .chain((20..=40).rev().map(|release| format!("mlir-runner-{release}")));
        let mut candidates =
            beside.into_iter().chain(names.filter_map(|name| which::which(name).ok()));
        candidates.find_map(|program| Self::at(&program)).ok_or(ToolError::NoRunner)
    }

    fn at(program: &Path) -> Option<Self> {
        let program = program.canonicalize().ok()?;
        let libraries = program.parent()?.with_file_name("lib");
        library(&libraries, "mlir_c_runner_utils").is_file().then_some(())?;
        let opt =
            Tool::from_words(vec![program.with_file_name("mlir-opt").to_str()?.to_owned()]).ok()?;
        Some(Self { program, libraries, opt })
    }

    /// Where `mlir-runner` is.
    pub fn path(&self) -> &Path {
        &self.program
    }

    /// Where the library that prints and copies for compiled code is.
    pub fn support_library(&self) -> PathBuf {
        library(&self.libraries, "mlir_c_runner_utils")
    }

    fn invoke(&self, text: &str, flags: &[&str]) -> Result<Finished, ToolError> {
        let wanted = [
            ("mlir_c_runner_utils", true),
            ("mlir_runner_utils", true),
            ("mlir_async_runtime", text.contains("mlirAsync")),
        ];
        let libraries = wanted
            .into_iter()
            .filter(|(_, is_wanted)| *is_wanted)
            .map(|(name, _)| library(&self.libraries, name));
        let mut command = Command::new(&self.program);
        command.args(flags).args(libraries.map(|path| format!("--shared-libs={}", path.display())));
        // Or LLVM leaves a dump for `perf` in the user's home.
        let dumps = tempfile::tempdir()
            .map_err(|error| ToolError::Io { tool: "mlir-runner".to_owned(), error })?;
        command.env("JITDUMPDIR", dumps.path());
        run_process("mlir-runner", command, text.as_bytes(), RUN)
    }

    /// Runs modules in the LLVM dialect. An error in place of a run is why one does not compile.
    fn run_all(
        &self,
        modules: &[&str],
        optimize: bool,
    ) -> Result<Vec<Result<Run, String>>, ToolError> {
        if modules.is_empty() {
            return Ok(Vec::new());
        }
        let flags =
            ["-e", ENTRY, "--entry-point-result=void", if optimize { "--O3" } else { "--O0" }];
        let finished = self.invoke(&link(modules), &flags)?;
        let stdout = finished.text();
        let pieces = stdout.split(&format!("{BOUNDARY}\n")).collect_vec();
        let [_, complete @ .., _] = &pieces[..] else {
            if modules.len() == 1 {
                let crash = death(finished.ending, &finished.stderr).map(|failure| failure.message);
                return Ok(vec![Err(
                    crash.unwrap_or_else(|| first_error(&finished.stderr).to_owned())
                )]);
            }
            let (front, back) = modules.split_at(modules.len() / 2);
            return Ok([self.run_all(front, optimize)?, self.run_all(back, optimize)?].concat());
        };
        let mut runs = complete.iter().map(|&text| Ok(Ok(text.to_owned()))).collect_vec();
        if runs.len() < modules.len() {
            // One case may have damaged the heap for a later one, so only a lone death counts.
            let (culprit, rest) = modules[runs.len()..].split_at(1);
            runs.extend(match finished.ending {
                _ if modules.len() > 1 => self.run_all(culprit, optimize)?,
                Ending::Exited(status) => vec![Ok(Err(format!("died with {status}")))],
                // Tasks that wait for tasks can starve the runtime's pool, by no fault of the compiler.
                _ if modules[0].contains("mlirAsync") => {
                    vec![Err("its tasks do not finish".to_owned())]
                }
                _ => vec![Ok(Err("does not terminate".to_owned()))],
            });
            runs.extend(self.run_all(rest, optimize)?);
        }
        Ok(runs)
    }

    fn lower(&self, modules: &[Module]) -> Result<Vec<Verdict<String>>, ToolError> {
        self.opt.run(
            &lowering_for(modules),
            &modules.iter().map(|module| source_of(&without_dead_blocks(module))).collect_vec(),
            Form::Custom,
            Pace::SEARCH.thorough(),
        )
    }

    fn compile_and_run(
        &self,
        modules: &[Module],
        optimize: bool,
    ) -> Result<Vec<Verdict<Run>>, ToolError> {
        let is_lowered = |text: &String| {
            text.lines().all(|line| {
                !line.contains("unrealized_conversion_cast") && !line.starts_with("  func.")
            })
        };
        let lowered = self
            .lower(modules)?
            .into_iter()
            .map(|text| text.ok().filter(is_lowered).ok_or(Objection::Skipped("not-lowered")));
        and_then_all(lowered.collect(), |texts| {
            let runs = self.run_all(&texts.iter().map(String::as_str).collect_vec(), optimize)?;
            Ok(runs
                .into_iter()
                .map(|run| run.map_err(|_| Objection::Skipped("not-compiled")))
                .collect())
        })
    }

    /// What `call` prints, and its results.
    pub fn execute(&self, module: &Module, call: &Call) -> Result<(String, Vec<Datum>), RunError> {
        let unfit = || RunError::Signature(call.entry.clone());
        let harness =
            with_printing_main(module, ENTRY, std::slice::from_ref(call)).ok_or_else(unfit)?;
        let lowered = self
            .lower(&[harness])?
            .remove(0)
            .map_err(|objection| RunError::NotCompiled(objection.to_string()))?;
        let stdout = self
            .run_all(&[&lowered], false)?
            .remove(0)
            .map_err(RunError::NotCompiled)?
            .map_err(RunError::Died)?;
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
        tool: &Tool,
        pipeline: &Pipeline,
        text: &str,
    ) -> Result<Option<i64>, ToolError> {
        let Ok(lowered) =
            tool.run(pipeline, &[text.to_owned()], Form::Custom, Pace::CONFIRM)?.remove(0)
        else {
            return Ok(None);
        };
        Ok(self.invoke(&lowered, &["--entry-point-result=i64"])?.text().trim().parse().ok())
    }

    /// Compares the interpreter on each case with the machine code for what `check` makes of it.
    /// A pass is blamed only if the case comes out right without it.
    pub(crate) fn judge(
        &self,
        tool: &Tool,
        check: &Check,
        cases: &[Case],
        pace: Pace,
    ) -> Result<Vec<Verdict>, ToolError> {
        let comparable = |case| {
            let expected = Expected::of(case)?;
            let is_bound =
                |step| knowledge::keeps_meaning(step) && knowledge::admits(step, &expected.harness);
            if check.pipeline.steps.iter().all(is_bound) {
                Ok(expected)
            } else {
                Err(Objection::Skipped("precondition"))
            }
        };
        and_then_all(cases.iter().map(comparable).collect(), |expected| {
            let optimize = check.oracle == Oracle::Optimized;
            let harnesses =
                expected.iter().map(|it| Case::new(it.harness.clone(), Vec::new())).collect_vec();
            let outputs = match &check.pipeline.steps[..] {
                [] => harnesses.into_iter().map(|case| Ok(case.module)).collect(),
                _ => crate::external::transform(tool, &check.pipeline, &harnesses, pace)?,
            };
            // A fault that shows only with the harness in place is not one of this case.
            let outputs = outputs
                .into_iter()
                .map(|output| output.map_err(|_| Objection::Skipped("not-lowered")))
                .collect();
            let runs = and_then_all(outputs, |modules| self.compile_and_run(&modules, optimize))?;
            let mut verdicts = expected
                .iter()
                .zip(runs)
                .map(|(expected, run)| expected.compare(run?))
                .collect_vec();
            let Some(last) = check.pipeline.steps.last() else { return Ok(verdicts) };

            let failed = verdicts
                .iter()
                .positions(|verdict| matches!(verdict, Err(Objection::Failed(_))))
                .collect_vec();
            let baselines = self.compile_and_run(
                &failed.iter().map(|&index| expected[index].harness.clone()).collect_vec(),
                optimize,
            )?;
            for (index, baseline) in failed.into_iter().zip(baselines) {
                verdicts[index] = match baseline.and_then(|run| expected[index].compare(run)) {
                    Ok(()) => {
                        verdicts[index].clone().map_err(|objection| objection.blaming(Some(last)))
                    }
                    // The way without the pass has the pass in it, so it may be guilty after all.
                    Err(Objection::Failed(_))
                        if tool.release() == self.opt.release()
                            && lowers_with(&expected[index].harness, &last.name) =>
                    {
                        continue;
                    }
                    Err(_) => Err(Objection::Skipped("lowering-disagrees")),
                };
            }
            Ok(verdicts)
        })
    }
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

fn library(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("lib{name}{}", std::env::consts::DLL_SUFFIX))
}

/// A case's module with a function that prints the results of some calls, and what that prints.
struct Expected {
    harness: Module,
    calls: Vec<Call>,
    outcome: irsmith_interp::Outcome,
    /// The case's own module, to read the output by.
    module: Module,
}

impl Expected {
    fn of(case: &Case) -> Verdict<Self> {
        let program = Program::new(&case.module);
        let is_defined = |call: &&Call| expectation(&program, call, case.calls.len() == 1).is_ok();
        let calls = case.calls.iter().filter(is_defined).take(MAX_CALLS).cloned().collect_vec();
        if calls.is_empty() {
            return Err(Objection::Skipped("no-defined-call"));
        }
        let harness = with_printing_main(&case.module, ENTRY, &calls)
            .ok_or(Objection::Skipped("unsupported-signature"))?;
        let outcome = expectation(&Program::new(&harness), &Call::new(ENTRY, Vec::new()), true)?;
        Ok(Self { harness, calls, outcome, module: case.module.clone() })
    }

    fn compare(&self, run: Run) -> Verdict {
        let printed = run.map_err(|death| {
            misbehaviour(&self.calls[0], format!("the compiled program {death}"))
        })?;
        let mark = format!("{RESULTS_MARK}\n");
        let observed =
            |printed: &str| self.outcome.with_observed(Vec::new(), Vec::new(), printed.to_owned());
        let (expected, actual) =
            (self.outcome.printed.split(&mark).collect_vec(), printed.split(&mark).collect_vec());
        // The piece before the first mark is what the first call itself printed.
        for (index, expected) in expected.iter().enumerate() {
            let (call, actual) = (
                &self.calls[index.saturating_sub(1).min(self.calls.len() - 1)],
                actual.get(index).copied().unwrap_or_default(),
            );
            let verdict = compare(call, &observed(expected), &observed(actual));
            verdict.map_err(|objection| {
                objection.map_failure(|failure| self.explain(call, actual).unwrap_or(failure))
            })?;
        }
        Ok(())
    }

    /// The same mismatch in terms of the call's results, and not of the words that were printed.
    fn explain(&self, call: &Call, printed: &str) -> Option<crate::Failure> {
        let expected = expectation(&Program::new(&self.module), call, true).ok()?;
        let mut words = printed.lines().filter_map(|line| line.parse().ok());
        let mut read = |ty| read_value(&self.module, ty, &mut words);
        let results = expected.result_types.iter().map(|&ty| read(ty)).collect::<Option<_>>()?;
        let memory = expected.memory.iter().map(|memory| read(memory.ty)).collect::<Option<_>>()?;
        match compare(
            call,
            &expected,
            &expected.with_observed(results, memory, expected.printed.clone()),
        ) {
            Err(Objection::Failed(failure)) => Some(*failure),
            _ => None,
        }
    }
}
