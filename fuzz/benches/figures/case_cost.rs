//! What one case costs with `mlir-opt`, beside the usual way: lowering and running each program
//! with and without the pass.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use irsmith::ir::Module;
use irsmith::passes::Step;
use irsmith::targets::{Runner, Tool, lowering_for};
use itertools::Itertools;

use crate::campaign;
use crate::process::{Missing, irsmith, require_opt, run};
use crate::table::{Goal, Row, Unit};

const PASS: &str = "cse";
const OPS: &str = "--ops=100";
const BASELINE_PROGRAMS: usize = 60;

pub fn measure(opt: &Path, time: Duration, scratch: &Path) -> Result<Vec<Row>> {
    let opt = require_opt(opt)?;
    let tool = Tool::new(&shlex::try_quote(&opt.to_string_lossy())?)?;
    let runner = Runner::find(Some(&tool))
        .map_err(|_| Missing("install mlir-runner and its libraries (libmlir-22)".into()))?;
    let baseline = baseline(&opt, &runner, &scratch.join("programs"))?;

    let mut command = irsmith("run");
    command.arg("--opt").arg(&opt).args(["--pipeline", PASS, OPS]);
    let (summary, cost) = campaign::finish(campaign::start(&mut command, time, scratch)?)?;
    let (all, own) = (cost.cpu / summary.cases, cost.own_cpu / summary.cases);
    let what = "CPU a case, beside lowering and running it twice";
    Ok(vec![
        Row::new(what, Unit::Seconds, all, baseline, Goal::TimesLess(100.0)),
        Row::new("irsmith's share of that", Unit::Seconds, own, all, Goal::AtMost(1.0 / 3.0)),
    ])
}

/// The mean CPU seconds a program, of those that MLIR can lower and run.
fn baseline(opt: &Path, runner: &Runner, folder: &Path) -> Result<f64> {
    let count = format!("--count={BASELINE_PROGRAMS}");
    run(irsmith("gen").args([&count, OPS, "--seed=1", "--out"]).arg(folder))?;
    let files: Vec<_> = folder.read_dir()?.map_ok(|entry| entry.path()).try_collect()?;
    let (costs, failures): (Vec<_>, Vec<_>) =
        files.iter().map(|file| lower_and_run_twice(opt, runner, file)).partition_result();
    ensure!(costs.len() > failures.len(), "most programs do not run; one: {:#}", failures[0]);
    eprintln!(
        "(the baseline is the mean of the {} programs of {} that run)",
        costs.len(),
        files.len()
    );
    Ok(costs.iter().sum::<f64>() / costs.len() as f64)
}

fn lower_and_run_twice(opt: &Path, runner: &Runner, file: &Path) -> Result<f64> {
    let text = with_entry(&std::fs::read_to_string(file)?)?;
    std::fs::write(file, &text)?;
    let lowering = lowering_for([&Module::parse(&text)?]);
    let mut with_pass = lowering.clone();
    with_pass.steps.insert(0, Step::new(PASS));

    let (lowered, library) = (file.with_extension("lowered"), runner.support_library());
    let library_path = library.to_string_lossy();
    let mut libraries = vec!["mlir_c_runner_utils"];
    libraries.extend(text.contains("async.").then_some("mlir_async_runtime"));
    let libraries =
        libraries.iter().map(|name| library_path.replace("mlir_c_runner_utils", name)).join(",");
    let mut cpu = 0.0;
    for pipeline in [lowering, with_pass] {
        let mut lower = Command::new(opt);
        lower.arg("--mlir-disable-threading").arg(format!("--pass-pipeline={pipeline}"));
        cpu += run(lower.arg(file).arg("-o").arg(&lowered))?.cpu;
        // Tasks that wait for tasks can starve the runtime's pool for ever.
        let mut execute = Command::new("timeout");
        execute.arg("10").arg(runner.path()).args(["-e", "entry", "--entry-point-result=void"]);
        execute.arg(format!("--shared-libs={libraries}")).arg(&lowered);
        // Or LLVM leaves a dump for `perf` in the user's home.
        cpu += run(execute.env("JITDUMPDIR", file.with_file_name("")))?.cpu;
    }
    Ok(cpu)
}

/// `program` with an `@entry` that calls `@main` and returns nothing, as `mlir-runner` needs.
fn with_entry(program: &str) -> Result<String> {
    let module = Module::parse(program)?;
    let (_, results) = module
        .lookup_symbol(module.root(), "main")
        .and_then(|main| module.function_signature(main))
        .context("a program has no @main")?;
    let types = results.iter().map(|&ty| module.type_to_string(ty)).join(", ");
    let unclosed = program.trim_end().strip_suffix('}').context("a program is no module")?;
    Ok(format!(
        "{unclosed}func.func @entry() {{\n  call @main() : () -> ({types})\n  return\n}}\n}}\n"
    ))
}
