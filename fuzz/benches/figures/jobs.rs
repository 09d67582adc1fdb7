//! Work that this program does in a child process, to be measured alone or to keep the parent small.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;
use cpu_time::ProcessTime;
use irsmith::interp::{Limits, Program};
use irsmith::ir::{Module, PrintOptions};
use irsmith::passes::Pipeline;

use crate::inputs::{Shape, programs};
use crate::process::{Finished, own_peak_memory, run};

#[derive(clap::Subcommand)]
pub enum Job {
    /// Write a module of some shape
    #[command(hide = true)]
    Write { file: PathBuf, shape: Shape, ops: usize },
    /// Write generated programs
    #[command(hide = true)]
    WriteLines { file: PathBuf, lines: usize },
    /// Parse a file, do one thing with it, and print the CPU seconds of that and the peak memory
    #[command(hide = true)]
    Time { file: PathBuf, phase: Phase },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Phase {
    /// Nothing but parsing and verifying, which is then what is timed.
    Parse,
    PrintAliases,
    PrintInline,
    /// A conversion that splits blocks and moves regions.
    LowerScf,
    /// A conversion of every op and signature to other types.
    ConvertTypes,
    Interpret,
}

impl Job {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Write { file, shape, ops } => std::fs::write(file, shape.text(ops))?,
            Self::WriteLines { file, lines } => {
                std::fs::write(file, programs(|_, lines_so_far| lines_so_far >= lines))?;
            }
            Self::Time { file, phase } => {
                let text = std::fs::read_to_string(file)?;
                let before_parsing = ProcessTime::now();
                let mut module = Module::parse(&text)?;
                module.verify()?;
                let start = if phase == Phase::Parse { before_parsing } else { ProcessTime::now() };
                phase.run(&mut module)?;
                println!("{} {}", start.elapsed().as_secs_f64(), own_peak_memory()?);
            }
        }
        Ok(())
    }
}

impl Phase {
    fn run(self, module: &mut Module) -> Result<()> {
        match self {
            Self::Parse => {}
            Self::PrintAliases | Self::PrintInline => {
                black_box(module.print(&PrintOptions::new().aliases(self == Self::PrintAliases)));
            }
            Self::LowerScf => convert(module, "convert-scf-to-cf")?,
            Self::ConvertTypes => {
                convert(module, "arith-emulate-wide-int{widest-int-supported=32}")?;
            }
            Self::Interpret => {
                let limits = Limits::default().with_fuel(u64::MAX);
                black_box(Program::new(module).run("main", &[], limits)?);
            }
        }
        Ok(())
    }

    /// The job that does this with `file`.
    pub fn command(self, file: &Path) -> Result<Command> {
        let name = self.to_possible_value().expect("no phase is skipped");
        let mut command = job("time", file)?;
        command.arg(name.get_name());
        Ok(command)
    }

    /// The seconds that such a job printed.
    pub fn seconds(finished: &Finished) -> f64 {
        printed_number(finished, 0)
    }

    /// The peak memory that such a job printed, in bytes.
    pub fn memory(finished: &Finished) -> f64 {
        printed_number(finished, 1)
    }
}

fn printed_number(finished: &Finished, position: usize) -> f64 {
    let word = finished.stdout.split_whitespace().nth(position);
    word.and_then(|word| word.parse().ok()).expect("a job that succeeds prints its figures")
}

fn convert(module: &mut Module, pass: &str) -> Result<()> {
    Ok(pass.parse::<Pipeline>()?.steps.iter().try_for_each(|step| step.run(module))?)
}

fn job(name: &str, file: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(name).arg(file);
    Ok(command)
}

/// A file in `scratch` with about `ops` ops.
pub fn write(scratch: &Path, shape: Shape, ops: usize) -> Result<PathBuf> {
    let file = scratch.join(format!("{}-{ops}.mlir", shape.name()));
    run(job("write", &file)?.arg(shape.name()).arg(ops.to_string())).map(|_| file)
}

/// A file in `scratch` with about `lines` lines of generated programs.
pub fn write_lines(scratch: &Path, lines: usize) -> Result<PathBuf> {
    let file = scratch.join("lines.mlir");
    run(job("write-lines", &file)?.arg(lines.to_string())).map(|_| file)
}
