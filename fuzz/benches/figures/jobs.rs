//! Work that this program does in a child process, to be measured alone or to keep the parent small.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;
use irsmith::interp::{Limits, Program};
use irsmith::ir::{Module, PrintOptions};
use irsmith::passes::Pipeline;

use crate::inputs::{Shape, programs};
use crate::process::{Finished, own_peak_memory, run};
use crate::start::Start;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Write a module of some shape
    #[command(hide = true)]
    Write { file: PathBuf, shape: Shape, ops: usize },
    /// Write generated programs
    #[command(hide = true)]
    WriteLines { file: PathBuf, lines: usize },
    /// Parse a file, do one thing with it, and print the peak memory
    #[command(hide = true)]
    Read { file: PathBuf, phase: Phase },
    /// Start a tool many times
    #[command(hide = true)]
    StartTool { opt: PathBuf, start: Start },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Phase {
    /// Nothing but parsing and verifying.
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
            Self::Read { file, phase } => {
                let text = std::fs::read_to_string(file)?;
                let mut module = Module::parse(&text)?;
                module.verify()?;
                phase.run(&mut module)?;
                println!("{}", own_peak_memory()?);
            }
            Self::StartTool { opt, start } => start.repeat(&opt)?,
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
        with_choice("read", file, self)
    }

    /// The peak memory that such a job printed, in bytes.
    pub fn memory(finished: &Finished) -> Result<f64> {
        Ok(finished.stdout.trim().parse()?)
    }
}

/// The job `name` on `file`, in one of its variants.
pub fn with_choice(name: &str, file: &Path, choice: impl ValueEnum) -> Result<Command> {
    let mut command = job(name, file)?;
    command.arg(choice.to_possible_value().expect("none is skipped").get_name());
    Ok(command)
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
