//! `irsmith exec`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use irsmith_interp::{Limits, Program, Stop, format_datum, site};
use irsmith_ir::{Call, Datum, Module};
use irsmith_jit::{Compiled, Trap, Trapped};
use irsmith_targets::{RunError, Runner, Syntax, Tool};

use super::{Status, complain, print};
use crate::finding::parse_call;
use crate::input::{InvalidIr, display_name, load, read_ir};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The reference interpreter, which detects undefined behaviour
    Interp,
    /// Machine code through Cranelift
    Jit,
    /// Machine code through mlir-opt and mlir-runner
    Mlir,
}

/// Run a function, and print what it prints and then each result on a line
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  irsmith exec program.mlir --engine mlir\n  irsmith exec program.mlir --entry f --arg -3 --arg '[1, 2]'"
)]
pub(super) struct Args {
    /// A .mlir file, or - for standard input
    file: PathBuf,
    /// The function to run
    #[arg(long, value_name = "NAME", default_value = "main")]
    entry: String,
    /// An argument, written as results are printed; may be repeated
    #[arg(long = "arg", value_name = "VALUE", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// What runs it
    #[arg(long, default_value = "interp")]
    engine: Engine,
    /// About how many ops may be executed
    #[arg(long, value_name = "N", default_value_t = 500_000_000)]
    fuel: u64,
    /// A tool that converts syntax which irsmith lacks, and beside which to look for mlir-runner
    #[arg(long, value_name = "CMD")]
    opt: Option<String>,
}

/// What a program printed, and its results or what it did wrong.
type Run = (String, Result<Vec<Datum>, String>);

impl Args {
    pub fn run(self) -> Result<Status> {
        let tool = self.opt.as_deref().map(Tool::new).transpose()?;
        let syntax = tool.as_ref().map(|tool| tool as &dyn Syntax);
        let module = match load(&read_ir(&self.file, syntax)?, &display_name(&self.file), syntax) {
            Err(error) if error.is::<InvalidIr>() => {
                complain(&error);
                return Ok(Status::Found);
            }
            loaded => loaded?,
        };
        let call = parse_call(&module, self.entry.trim_start_matches('@'), &self.arguments)
            .map_err(|why| anyhow!(why))?;
        let (printed, results) = match self.engine {
            Engine::Interp => self.interpret(&module, &call)?,
            Engine::Jit => self.compile_and_run(&module, &call)?,
            Engine::Mlir => match Runner::find(tool.as_ref())?.execute(&module, &call) {
                Err(error @ RunError::Died(_)) => (String::new(), Err(error.to_string())),
                run => run.map(|(printed, results)| (printed, Ok(results)))?,
            },
        };
        print(printed)?;
        let results = match results {
            Ok(results) => results,
            Err(fault) => {
                note!("error: {fault}");
                return Ok(Status::Found);
            }
        };
        let signature = module
            .lookup_symbol(module.root(), &call.entry)
            .and_then(|function| module.function_signature(function));
        for (&ty, datum) in signature.unwrap_or_default().1.iter().zip(&results) {
            print(format_datum(&module, ty, datum) + "\n")?;
        }
        Ok(Status::Clean)
    }

    fn compile_and_run(&self, module: &Module, call: &Call) -> Result<Run> {
        let compiled = Compiled::locating_traps(module).map_err(|error| match error {
            irsmith_jit::Error::Unsupported { op, .. } => {
                anyhow!("cannot compile {}; try --engine interp", site(module, op))
            }
            other => other.into(),
        })?;
        let Trapped { trap, op, printed, .. } =
            match compiled.run_printing(&call.entry, &call.arguments, self.fuel) {
                Ok(output) => return Ok((output.printed, Ok(output.results))),
                Err(trapped) => trapped,
            };
        let why = op.map_or(trap.to_string(), |op| format!("{trap} in {}", site(module, op)));
        match trap {
            // As in the interpreter, a limit is not the program's fault.
            Trap::OutOfFuel | Trap::OutOfStack | Trap::OutOfMemory | Trap::Internal => {
                print(printed).and(Err(anyhow!(why)))
            }
            _ => Ok((printed, Err(why))),
        }
    }

    fn interpret(&self, module: &Module, call: &Call) -> Result<Run> {
        let limits = Limits::default().with_fuel(self.fuel).with_concrete_values();
        match Program::new(module).run_printing(&call.entry, &call.arguments, limits) {
            Ok(outcome) => {
                outcome.leaked.iter().take(5).for_each(|&op| {
                    note!("warning: leak: the buffer from {} is never freed", site(module, op))
                });
                Ok(match outcome.uninitialized_read {
                    Some(op) => (
                        outcome.printed,
                        Err(format!(
                            "undefined behaviour: uninitialised read in {}",
                            site(module, op)
                        )),
                    ),
                    None => (outcome.printed, Ok(outcome.results)),
                })
            }
            Err((stop @ (Stop::Undefined { .. } | Stop::Aborted { .. }), printed)) => {
                Ok((printed, Err(stop.to_string())))
            }
            Err((stop, printed)) => print(printed).and(Err(stop.into())),
        }
    }
}
