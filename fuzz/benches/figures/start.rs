//! What it costs to start the tool, by a fork and as a shell would.

use std::path::Path;

use anyhow::{Result, ensure};
use irsmith::ir::Module;
use irsmith::passes::Pipeline;
use irsmith::targets::{Budget, Target, Tool};

use crate::jobs;
use crate::process::{fastest, require_opt};
use crate::table::{Goal, Row, Unit};

const RUNS: u32 = 100;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Start {
    /// Only what irsmith asks of any tool at first, which is taken off the others.
    Never,
    Forked,
    Plain,
}

impl Start {
    /// Has `opt` print an empty module many times.
    pub fn repeat(self, opt: &Path) -> Result<()> {
        let tool = Tool::new(&shlex::try_quote(&opt.to_string_lossy())?)?;
        ensure!(tool.is_forked(), "the tool cannot be forked");
        let (runs, budget) = match self {
            Self::Never => (0, Budget::CONFIRM),
            Self::Forked => (RUNS, Budget::CONFIRM),
            Self::Plain => (RUNS, Budget::CONFIRM.starting_afresh()),
        };
        let module = Module::parse("module {}")?;
        for _ in 0..=runs {
            tool.run(&Pipeline::default(), &[(&module).into()], budget)?;
        }
        Ok(())
    }
}

pub fn measure(opt: &Path) -> Result<Vec<Row>> {
    let opt = require_opt(opt)?;
    let job = |start| jobs::with_choice("start-tool", &opt, start);
    let jobs = [job(Start::Never)?, job(Start::Forked)?, job(Start::Plain)?];
    let [never, forked, plain] = fastest(3, jobs, |it| it.cpu)?.map(|it| it.cpu / f64::from(RUNS));
    let what = "CPU of a forked start, beside a plain one";
    Ok(vec![Row::new(what, Unit::Seconds, forked - never, plain - never, Goal::AtMost(0.25))])
}
