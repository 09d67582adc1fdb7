//! `irsmith gen`

use std::path::PathBuf;

use anyhow::{Context, Result};
use arbitrary::Unstructured;
use irsmith_generators::{Config, Program, entropy, program};
use irsmith_interp::Limits;
use irsmith_ir::{Datum, Module, PrintOptions};
use irsmith_targets::Tool;
use irsmith_targets::harness::with_main;

use super::Status;
use super::shared::{GeneratorArgs, default_out};
use crate::campaign::accepted_features;

/// How many programs are tried for one that has a call with definite results.
const ATTEMPTS: u64 = 64;

/// Write programs, one a file, each with an argument-free @main
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  irsmith gen --count 100 --dialects arith,scf --ops 40 --out programs"
)]
pub(super) struct Args {
    /// How many programs
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u32,
    /// Where they go
    #[arg(long, value_name = "DIR", default_value = default_out())]
    out: PathBuf,
    /// Use only what this tool accepts
    #[arg(long, value_name = "CMD")]
    opt: Option<String>,
    #[command(flatten)]
    generator: GeneratorArgs,
}

fn is_definite(datum: &Datum) -> bool {
    match datum {
        Datum::Shaped { elements, .. } => elements.iter().all(is_definite),
        _ => matches!(datum, Datum::Bits(_)),
    }
}

/// The program with a `@main` on whose results every correct compiler agrees.
fn runnable(Program { module, calls, .. }: &Program) -> Option<Module> {
    let program = irsmith_interp::Program::new(module);
    let is_settled = |call: &&irsmith_ir::Call| {
        let outcome =
            program.run(&call.entry, &call.arguments, Limits::default().with_fuel(1_000_000));
        outcome.is_ok_and(|it| {
            it.doubtful.is_none() && !it.results.is_empty() && it.results.iter().all(is_definite)
        })
    };
    // The first call is the tamest, so it is the last resort.
    with_main(module, calls.iter().cycle().skip(1).take(calls.len()).find(is_settled)?)
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut config = Config::default();
        (config.ops, config.allowed) = (self.generator.ops, self.generator.features()?);
        if let Some(command) = &self.opt {
            config.allowed = accepted_features(&Tool::new(command)?, config.allowed)?;
        } else if self.generator.is_for_all_dialects() {
            // No stock tool has it, so it is there only when asked for by name.
            config.allowed = config.allowed.filter(|feature| feature.dialect() != "RT");
        }
        let seed = self.generator.seed();
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create {}", self.out.display()))?;
        for index in 0..u64::from(self.count) {
            let attempt = |attempt| {
                program(
                    &mut Unstructured::new(&entropy(
                        seed,
                        index * ATTEMPTS + attempt,
                        config.bytes_needed(),
                    )),
                    &config,
                )
            };
            let module = (0..ATTEMPTS)
                .find_map(|number| runnable(&attempt(number)))
                .context("found no program that runs; try fewer --ops")?;
            let path = self.out.join(format!("{index:06}.mlir"));
            std::fs::write(&path, module.print(&PrintOptions::default()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        note!(
            "Wrote {} to {}, seed {seed}.",
            crate::summary::counted(self.count.into(), "program"),
            self.out.display()
        );
        Ok(Status::Clean)
    }
}
