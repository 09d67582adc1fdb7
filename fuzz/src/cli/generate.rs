//! `irsmith gen`

use std::path::PathBuf;

use anyhow::{Context, Result};
use arbitrary::Unstructured;
use irsmith_generators::{Config, Program, Repertoire, entropy, program};
use irsmith_interp::Limits;
use irsmith_ir::{Datum, Module, PrintOptions};
use irsmith_targets::harness::with_main;
use irsmith_targets::{Target, Tool};

use super::Status;
use super::shared::{GeneratorArgs, default_out};
use crate::campaign::{Sources, Studies, accepted_features, stock_tool};

/// How many programs are tried for one that has a call with definite results.
const ATTEMPTS: u64 = 64;
/// Programs from definitions get one more round of questions to the tool for every so many.
const PROGRAMS_A_ROUND: u64 = 50;
const MAX_ROUNDS: u64 = 40;

/// Write programs, one a file; those that irsmith can run have an argument-free @main
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  irsmith gen --count 100 --dialects arith,scf --ops 40 --out programs\n  irsmith gen --count 100 --opt my-opt --td MyOps.td -I include"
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
    /// What is learned of the dialects that come from definitions, if any were asked for.
    fn studies(&self, sources: &Sources, tool: Option<Tool>, seed: u64) -> Result<Option<Studies>> {
        if sources.td.is_empty() && sources.unmodelled().next().is_none() {
            return Ok(None);
        }
        let tool = tool.or_else(|| stock_tool(sources));
        let target = tool.as_ref().map(|tool| tool as &dyn Target);
        let mut studies = Studies::new(target, sources, [], None, seed)?;
        let rounds = (u64::from(self.count) / PROGRAMS_A_ROUND).min(MAX_ROUNDS);
        match &tool {
            Some(tool) => studies.study_further(tool, seed, rounds)?,
            None => note!("warning: many programs will be invalid, with no --opt to ask"),
        }
        Ok(Some(studies))
    }

    pub fn run(self) -> Result<Status> {
        let mut config = Config::default();
        (config.ops, config.allowed) =
            (self.generator.ops, self.generator.sources().allowed(self.generator.features()));
        let tool = self.opt.as_deref().map(Tool::new).transpose()?;
        if let Some(tool) = &tool {
            config.allowed = accepted_features(tool, config.allowed)?;
        } else if self.generator.is_for_all_dialects() {
            // No stock tool has it, so it is there only when asked for by name.
            config.allowed = config.allowed.filter(|feature| feature.dialect() != "RT");
        }
        let seed = self.generator.seed();
        let studies = self.studies(&self.generator.sources(), tool, seed)?;
        let repertoire = studies.as_ref().map(|studies| Repertoire::new(studies.own()));
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create {}", self.out.display()))?;
        for index in 0..u64::from(self.count) {
            let attempt = |attempt| {
                let bytes = entropy(seed, index * ATTEMPTS + attempt, config.bytes_needed());
                let u = &mut Unstructured::new(&bytes);
                match &repertoire {
                    Some(repertoire) => Some(repertoire.program(u, &config)?.0),
                    None => runnable(&program(u, &config)),
                }
            };
            let module = (0..ATTEMPTS)
                .find_map(attempt)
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
