//! Whole campaigns: how they use a second core, and how their memory grows.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::process::{Finished, IRSMITH, Missing, Running, irsmith, require};
use crate::table::{Goal, Row, Unit};

/// A campaign that has findings has still done its job.
const EXIT_CODES: [i32; 2] = [0, 1];

/// What `irsmith run --json` prints.
#[derive(serde::Deserialize)]
pub struct Summary {
    pub cases: f64,
    pub seconds: f64,
}

/// Starts `command`, which is some `irsmith run`.
pub fn start(command: &mut Command, time: Duration, out: &Path) -> Result<Running> {
    start_with_seed(command, 1, time, out)
}

pub fn start_with_seed(
    command: &mut Command,
    seed: u64,
    time: Duration,
    out: &Path,
) -> Result<Running> {
    command.args(["--json", &format!("--seed={seed}"), &format!("--time={}", time.as_secs_f64())]);
    Running::start(command.arg("--out").arg(out))
}

pub fn finish(campaign: Running) -> Result<(Summary, Finished)> {
    let finished = campaign.finish(&EXIT_CODES)?;
    Ok((serde_json::from_str(&finished.stdout)?, finished))
}

pub fn cores(time: Duration, scratch: &Path) -> Result<Vec<Row>> {
    let taskset = require("taskset", "util-linux")?;
    ensure!(std::thread::available_parallelism()?.get() > 1, Missing("it needs two cores".into()));
    // Pinned, or the planning thread of a campaign with one worker would have a core to itself.
    let rate = |cores, jobs| -> Result<f64> {
        let mut command = Command::new(&taskset);
        command.args(["--cpu-list", cores, IRSMITH, "run", "--jobs", jobs]);
        let (summary, _) = finish(start(&mut command, time, &scratch.join(jobs))?)?;
        Ok(summary.cases / summary.seconds)
    };
    let (one, two) = (rate("0", "1")?, rate("0,1", "2")?);
    let what = "built-in campaign on two cores, beside one";
    Ok(vec![Row::new(what, Unit::CasesASecond, two, one, Goal::AtLeast(1.8))])
}

pub fn memory(time: Duration, scratch: &Path) -> Result<Vec<Row>> {
    const MINUTE: Duration = Duration::from_secs(60);
    const WINDOW: Duration = Duration::from_secs(10);
    ensure!(time >= MINUTE + WINDOW, Missing("--memory-time must be at least 70s".into()));
    let (campaign, began) = (start(&mut irsmith("run"), time, scratch)?, Instant::now());
    let mut samples = Vec::new();
    while let Some(bytes) = campaign.memory() {
        samples.push((began.elapsed(), bytes));
        std::thread::sleep(Duration::from_millis(250));
    }
    let (_, finished) = finish(campaign)?;
    // One large case would swing a single sample.
    let median_before = |end: Duration| {
        let window = samples.iter().filter(|(at, _)| (end - WINDOW..end).contains(at));
        let mut sizes: Vec<_> = window.map(|&(_, bytes)| bytes).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 2).copied().context("the campaign ended early")
    };
    let (early, late) = (median_before(MINUTE)?, median_before(time)?);
    let what = format!("after {}, beside the first minute", humantime::format_duration(time));
    Ok(vec![
        Row::new(what, Unit::Bytes, late, early, Goal::AtMost(1.2)),
        Row::new("its peak", Unit::Bytes, finished.peak_memory, 500e6, Goal::AtMost(1.0)),
    ])
}
