//! Measures irsmith beside its baselines: `cargo bench -p irsmith`. See `docs/figures.md`.

#[path = "../../src/allocator.rs"]
mod allocator;
mod campaign;
mod case_cost;
mod commands;
mod inputs;
mod interpreter;
mod jobs;
mod probe;
mod process;
mod release;
mod scaling;
mod start;
mod table;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::process::Missing;
use crate::table::Row;

// Jobs stand for steps of the command, so they get their memory as it does.
#[global_allocator]
static ALLOCATOR: allocator::ExitWhenFull = allocator::ExitWhenFull;

/// Measure irsmith beside its baselines. Exits with 1 unless each line was measured and met.
#[derive(Parser)]
#[command(bin_name = "cargo bench -p irsmith --", disable_help_subcommand = true)]
struct Options {
    /// The lines to measure [default: all]
    lines: Vec<Line>,
    /// How long the campaign of the `memory` line runs
    #[arg(long, value_name = "TIME", default_value = "30m", value_parser = humantime::parse_duration)]
    memory_time: Duration,
    /// How long the campaigns of the `release` line run
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = humantime::parse_duration)]
    release_time: Duration,
    /// The commit that the `release` line compares HEAD with
    #[arg(long, value_name = "COMMIT", default_value = "097373d")]
    release: String,
    /// How long each other campaign runs
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = humantime::parse_duration)]
    campaign_time: Duration,
    /// The mlir-opt to compare with; mlir-runner is looked for beside it
    #[arg(long, value_name = "PATH", default_value = "mlir-opt-22")]
    opt: PathBuf,
    /// xDSL's interpreter
    #[arg(long, value_name = "PATH", default_value = "xdsl-run")]
    xdsl_run: PathBuf,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
    #[command(subcommand)]
    job: Option<jobs::Job>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Line {
    /// CPU a case with mlir-opt, and irsmith's own share of it
    #[value(alias = "share")]
    Case,
    /// The time to build, and cases a CPU second on all of mlir-opt, beside an earlier release
    Release,
    /// Starting mlir-opt by a fork, beside a plain start
    Start,
    /// A case with the probe, beside one without, and the probe at ten times the size
    Probe,
    /// Parsing, verifying and printing, beside mlir-opt
    Text,
    /// Printing with aliases, beside printing without
    Aliases,
    /// Ops executed a second, beside xDSL
    Interpreter,
    /// The built-in campaign on two cores, beside one
    Cores,
    /// Parser, conversion driver and interpreter at ten times the size
    Scaling,
    /// Whole commands at ten times the size
    Commands,
    /// Memory at the end of a long campaign, beside its first minute
    Memory,
}

impl Line {
    fn measure(self, options: &Options) -> Result<Vec<Row>> {
        let scratch = tempfile::tempdir()?;
        let scratch = scratch.path();
        match self {
            Self::Case => case_cost::measure(&options.opt, options.campaign_time, scratch),
            Self::Release => {
                release::measure(&options.release, &options.opt, options.release_time, scratch)
            }
            Self::Start => start::measure(&options.opt),
            Self::Probe => probe::measure(&options.opt, options.campaign_time, scratch),
            Self::Text => text::round_trip(&options.opt, scratch),
            Self::Aliases => text::aliases(scratch),
            Self::Interpreter => interpreter::measure(&options.xdsl_run, scratch),
            Self::Cores => campaign::cores(options.campaign_time, scratch),
            Self::Scaling => scaling::measure(scratch),
            Self::Commands => commands::measure(scratch),
            Self::Memory => campaign::memory(options.memory_time, scratch),
        }
    }
}

fn main() -> Result<ExitCode> {
    allocator::give_back_freed_memory();
    let options = Options::parse();
    if let Some(job) = options.job {
        return job.run().map(|()| ExitCode::SUCCESS);
    }
    if !options.bench {
        return Ok(ExitCode::SUCCESS);
    }
    let is_selected = |line: &&Line| options.lines.is_empty() || options.lines.contains(line);
    let mut is_all_met = true;
    table::print_heading();
    for line in Line::value_variants().iter().filter(is_selected) {
        let name = line.to_possible_value().expect("no line is skipped");
        match line.measure(&options) {
            Ok(rows) => {
                rows.iter().for_each(|row| row.print(name.get_name()));
                is_all_met &= rows.iter().all(Row::is_met);
            }
            Err(error) => {
                let verdict = if error.is::<Missing>() { "not measured" } else { "failed" };
                println!("{}: {verdict}: {error:#}", name.get_name());
                is_all_met = false;
            }
        }
    }
    Ok(if is_all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
