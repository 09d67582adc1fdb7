//! The `irsmith` command.

mod check;
mod compare;
mod completions;
mod config;
mod doctor;
mod exec;
mod generate;
mod import;
mod init;
mod merge;
mod opt;
mod probe;
mod reduce;
mod replay;
mod run;
mod shared;
mod subject;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use irsmith_ir::Fault;

use crate::input::InvalidIr;

const EXAMPLES: &str = "\
Examples:
  irsmith init                                   draft an irsmith.toml for the project here
  irsmith run                                    fuzz the built-in passes for 30 s
  irsmith run --opt mlir-opt-22 --time 10m       hunt for bugs in all of a tool's passes
  irsmith run --opt my-opt --pipeline my-pass    fuzz one pass of your own
  irsmith replay irsmith-out --opt my-opt        see which findings are fixed

Exit codes: 0 nothing new was found; 1 findings, or rejected IR; 2 irsmith could not do the job.";

/// Property-based and differential fuzzing for MLIR.
#[derive(Parser)]
#[command(name = "irsmith", version, after_help = EXAMPLES)]
struct Cli {
    /// The project's settings [default: irsmith.toml, if it is in this folder]
    #[arg(long, value_name = "FILE", global = true)]
    config: Option<std::path::PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one in a process")]
enum Command {
    Init(init::Args),
    Run(run::Args),
    Check(check::Args),
    Compare(compare::Args),
    Reduce(reduce::Args),
    Replay(replay::Args),
    Merge(merge::Args),
    /// Write DIR/report.html, a self-contained page about the findings and campaigns in DIR
    #[command(after_help = "Example:\n  irsmith report irsmith-out")]
    Report {
        #[arg(value_name = "DIR")]
        folder: std::path::PathBuf,
    },
    Gen(generate::Args),
    Exec(exec::Args),
    Opt(opt::Args),
    Doctor(doctor::Args),
    Probe(probe::Args),
    Import(import::Args),
    /// List the faults that --inject knows
    #[command(after_help = "Example:\n  irsmith faults")]
    Faults,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  irsmith completions bash > ~/.local/share/bash-completion/completions/irsmith"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Clean = 0,
    /// There are findings, or the IR was rejected.
    Found = 1,
    /// Not all that was asked for was tested, and the summary has said so.
    Untested = COULD_NOT as isize,
}

const COULD_NOT: u8 = 2;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    // A deeply nested file needs more stack than a main thread is sure to have.
    let worker = std::thread::Builder::new().stack_size(64 << 20).spawn(|| {
        let words = config::apply(&Cli::command(), std::env::args_os().collect())?;
        dispatch(Cli::parse_from(words).command)
    });
    match worker.map(|worker| worker.join()) {
        Ok(Ok(Ok(status))) => return ExitCode::from(status as u8),
        Ok(Ok(Err(error))) => complain(&error),
        Ok(Err(_panic)) => {}
        Err(error) => complain(&error.into()),
    }
    ExitCode::from(COULD_NOT)
}

/// Whether `text` is a valid `irsmith.toml`.
pub(crate) fn is_valid_config(text: &str) -> bool {
    static CLI: LazyLock<clap::Command> = LazyLock::new(Cli::command);
    config::read(&CLI, text, config::DEFAULT.as_ref()).is_ok()
}

/// For the allocator, so it allocates nothing.
#[cold]
pub fn exit_without_memory(refused: usize) -> ! {
    let _ = writeln!(io::stderr(), "error: out of memory: the system refused {refused} more bytes");
    std::process::exit(COULD_NOT.into())
}

fn complain(error: &anyhow::Error) {
    match error.downcast_ref::<InvalidIr>() {
        Some(diagnostic) => note!("{}", diagnostic.0.trim_end()),
        None => note!("error: {error:#}"),
    }
}

/// Unlike `print!`, this carries on when the reader has gone, so that the exit code still tells.
fn print(text: impl std::fmt::Display) -> Result<()> {
    match write!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn dispatch(command: Command) -> Result<Status> {
    match command {
        Command::Init(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Reduce(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Report { folder } => {
            let path = folder.join("report.html");
            crate::files::write_atomically(&path, &crate::report::page(&folder)?)?;
            print(format_args!("{}\n", path.display())).map(|()| Status::Clean)
        }
        Command::Gen(args) => args.run(),
        Command::Exec(args) => args.run(),
        Command::Opt(args) => args.run(),
        Command::Doctor(args) => args.run(),
        Command::Probe(args) => args.run(),
        Command::Import(args) => args.run(),
        Command::Faults => {
            Fault::ALL.iter().try_for_each(|fault| {
                print(format_args!("{}\t{}\n", fault.name(), fault.description()))
            })?;
            Ok(Status::Clean)
        }
        Command::Completions { shell } => print(completions::script(shell)).map(|()| Status::Clean),
    }
}

#[test]
fn the_arguments_are_well_declared() {
    Cli::command().debug_assert();
}
