//! This tree beside an earlier release: how long each takes to build, and its cases a CPU second.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::campaign;
use crate::process::{require, require_opt, run};
use crate::table::{Goal, Row, Unit};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// With seed 1, the release 097373d waits for one stalled program for nearly all of its time.
const SEED: u64 = 2;

/// A release build from nothing.
struct Build {
    program: PathBuf,
    cpu: f64,
}

impl Build {
    fn of(revision: &str, folder: &Path) -> Result<Self> {
        let git = require("git", "git")?;
        run(Command::new(&git).args(["clone", "--quiet", "--no-checkout", ROOT]).arg(folder))?;
        run(Command::new(&git).args(["checkout", "--quiet", revision]).current_dir(folder))?;
        let cargo = |arguments: &[&str]| {
            let mut cargo = Command::new(env!("CARGO"));
            run(cargo.args(arguments).current_dir(folder).env_remove("CARGO_TARGET_DIR"))
        };
        cargo(&["fetch", "--locked"])?;
        let cpu = cargo(&["build", "--release", "--locked", "--bin=irsmith"])?.cpu;
        Ok(Self { program: folder.join("target/release/irsmith"), cpu })
    }
}

pub fn measure(release: &str, opt: &Path, time: Duration, scratch: &Path) -> Result<Vec<Row>> {
    let opt = require_opt(opt)?;
    let new = Build::of("HEAD", &scratch.join("new"))?;
    let old = Build::of(release, &scratch.join("old"))?;
    // Side by side, so that both see the same machine.
    let [ours, theirs] = [&new, &old].map(|build| {
        let mut command = Command::new(&build.program);
        command.args(["run", "--jobs=1", "--opt"]).arg(&opt);
        campaign::start_with_seed(&mut command, SEED, time, &build.program.with_file_name("out"))
    });
    let rate = |running| campaign::finish(running).map(|(summary, cost)| summary.cases / cost.cpu);
    let (ours, theirs) = (rate(ours?)?, rate(theirs?)?);
    Ok(vec![
        Row::new("CPU to build", Unit::Seconds, new.cpu, old.cpu, Goal::AtMost(0.6)),
        Row::new("all passes, by CPU time", Unit::CasesASecond, ours, theirs, Goal::AtLeast(2.0)),
    ])
}
