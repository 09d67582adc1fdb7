//! Time and memory at ten times the size.

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::inputs::Shape;
use crate::jobs::{self, Phase};
use crate::process::{Finished, fastest};
use crate::table::{Goal, Row, Unit};

const USUAL_OPS: usize = 20_000;
const GOAL: Goal = Goal::AtMost(12.0);

pub fn measure(scratch: &Path) -> Result<Vec<Row>> {
    let phases: [(_, _, &[Shape]); 4] = [
        ("parser", Phase::Parse, Shape::value_variants()),
        ("driver, scf to cf", Phase::LowerScf, &Shape::RUNNABLE),
        ("driver, wide integers", Phase::ConvertTypes, &Shape::RUNNABLE),
        ("interpreter", Phase::Interpret, &Shape::RUNNABLE),
    ];
    let mut rows = Vec::new();
    for (name, phase, shapes) in phases {
        for &shape in shapes {
            let job = |ops| phase.command(&jobs::write(scratch, shape, ops)?);
            let jobs = [job(0)?, job(USUAL_OPS)?, job(10 * USUAL_OPS)?];
            let [empty, usual, large] = fastest(5, jobs, Phase::seconds)?;
            let what = |measure| format!("{name}, {}: {measure}", shape.name());
            let cpu = Phase::seconds;
            let memory = |job: &Finished| Phase::memory(job) - Phase::memory(&empty);
            rows.extend([
                Row::new(what("CPU"), Unit::Seconds, cpu(&large), cpu(&usual), GOAL),
                Row::new(what("memory"), Unit::Bytes, memory(&large), memory(&usual), GOAL),
            ]);
        }
    }
    Ok(rows)
}
