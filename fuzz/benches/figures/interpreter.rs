//! `irsmith exec` and `xdsl-run` on one file.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{Finished, fastest, irsmith, require, run};
use crate::table::{Goal, Row, Unit};

const KERNEL: &str = include_str!("kernel.mlir");
const OPS_A_ROUND: u32 = 22;

/// Either takes a few seconds.
const OUR_ROUNDS: u32 = 5_000_000;
const XDSL_ROUNDS: u32 = 10_000;

pub fn measure(xdsl_run: &Path, scratch: &Path) -> Result<Vec<Row>> {
    let xdsl_run = require(xdsl_run, "xdsl from PyPI, or pass --xdsl-run")?;
    let file = scratch.join("kernel.mlir");
    std::fs::write(&file, KERNEL)?;
    let ours = |rounds: u32| {
        let mut command = irsmith("exec");
        command.arg(&file).arg(format!("--arg={rounds}"));
        command
    };
    let theirs = |rounds: u32| {
        let mut command = Command::new(&xdsl_run);
        command.arg(&file).arg("--verbose").arg(format!("--args={rounds} : index"));
        command
    };
    let commands = [ours(0), ours(OUR_ROUNDS), theirs(0), theirs(XDSL_ROUNDS)];
    let [our_start, our_run, their_start, their_run] = fastest(3, commands, |run| run.cpu)?;

    let (result, their_result) = (run(&mut ours(XDSL_ROUNDS))?.stdout, &their_run.stdout);
    let expected = format!("result: {} : i64", result.trim());
    ensure!(their_result.trim() == expected, "xDSL prints {their_result:?}, not {expected:?}");
    let rate = |rounds: u32, run: &Finished, start: &Finished| {
        f64::from(rounds * OPS_A_ROUND) / (run.cpu - start.cpu)
    };
    Ok(vec![Row::new(
        "executed ops, beside xDSL",
        Unit::OpsASecond,
        rate(OUR_ROUNDS, &our_run, &our_start),
        rate(XDSL_ROUNDS, &their_run, &their_start),
        Goal::AtLeast(1000.0),
    )])
}
