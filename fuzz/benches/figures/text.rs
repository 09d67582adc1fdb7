//! The parser, verifier and printer.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::inputs::Shape;
use crate::jobs::{self, Phase};
use crate::process::{InstructionCounter, fastest, irsmith, require_opt};
use crate::table::{Goal, Row, Unit};

const OPS: usize = 200_000;
const LINES: usize = 4_700_000;

/// `irsmith opt` and `mlir-opt`, from file to file.
pub fn round_trip(opt: &Path, scratch: &Path) -> Result<Vec<Row>> {
    let opt = require_opt(opt)?;
    let mut rows = Vec::new();
    for &shape in Shape::value_variants() {
        let input = jobs::write(scratch, shape, OPS)?;
        let commands = [irsmith("opt"), Command::new(&opt)].map(|mut command| {
            // Generated programs have some ops that irsmith reads only in generic form.
            command.args(["--mlir-disable-threading", "--allow-unregistered-dialect"]).arg(&input);
            command.arg("-o").arg(scratch.join("output.mlir"));
            command
        });
        let [ours, theirs] = fastest(5, commands, |run| run.cpu)?;
        let what = |measure| format!("{OPS} ops, {}: {measure}", shape.name());
        let (memory, their_memory) = (ours.peak_memory, theirs.peak_memory);
        rows.extend([
            Row::new(what("CPU"), Unit::Seconds, ours.cpu, theirs.cpu, Goal::TimesLess(4.0)),
            Row::new(what("memory"), Unit::Bytes, memory, their_memory, Goal::AtMost(1.0)),
        ]);
    }
    Ok(rows)
}

/// The instructions of printing alone: those of a job that does not print are taken off.
pub fn aliases(scratch: &Path) -> Result<Vec<Row>> {
    let counter = InstructionCounter::find()?;
    let input = jobs::write_lines(scratch, LINES)?;
    let count = |phase: Phase| counter.count(&phase.command(&input)?);
    let reading = count(Phase::Parse)?;
    Ok(vec![Row::new(
        format!("printing {LINES} lines, beside no aliases"),
        Unit::Instructions,
        count(Phase::PrintAliases)? - reading,
        count(Phase::PrintInline)? - reading,
        Goal::AtMost(1.02),
    )])
}
