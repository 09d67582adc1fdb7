//! Instructions and memory at ten times the size.

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::inputs::Shape;
use crate::jobs::{self, Phase};
use crate::process::{InstructionCounter, run};
use crate::table::{Goal, Row, Unit};

const USUAL_OPS: usize = 20_000;
const GOAL: Goal = Goal::AtMost(12.0);
/// Every job parses first, so those instructions are taken off the later ones.
const PHASES: [(&str, Phase); 4] = [
    ("parser", Phase::Parse),
    ("driver, scf to cf", Phase::LowerScf),
    ("driver, wide integers", Phase::ConvertTypes),
    ("interpreter", Phase::Interpret),
];

pub fn measure(scratch: &Path) -> Result<Vec<Row>> {
    let counter = InstructionCounter::find()?;
    let mut rows = Vec::new();
    for &shape in Shape::value_variants() {
        let write = |ops| jobs::write(scratch, shape, ops);
        let (empty, files) = (write(0)?, [write(10 * USUAL_OPS)?, write(USUAL_OPS)?]);
        let of_both = |measure: &dyn Fn(&Path) -> Result<f64>| -> Result<[f64; 2]> {
            Ok([measure(&files[0])?, measure(&files[1])?])
        };
        let mut reading = [0.0; 2];
        let count = if Shape::RUNNABLE.contains(&shape) { PHASES.len() } else { 1 };
        for &(name, phase) in &PHASES[..count] {
            let all = of_both(&|file| counter.count(&phase.command(file)?))?;
            let own = [0, 1].map(|at| all[at] - reading[at]);
            if phase == Phase::Parse {
                reading = all;
            }
            let peak = |file: &Path| Phase::memory(&run(&mut phase.command(file)?)?);
            let memory = of_both(&|file| Ok(peak(file)? - peak(&empty)?))?;
            let what = format!("{name}, {}", shape.name());
            rows.extend([
                Row::new(&what, Unit::Instructions, own[0], own[1], GOAL),
                Row::new(&what, Unit::Bytes, memory[0], memory[1], GOAL),
            ]);
        }
    }
    Ok(rows)
}
