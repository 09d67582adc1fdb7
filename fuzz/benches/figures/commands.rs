//! The instructions of whole commands at ten times the size.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::inputs::{self, Shape};
use crate::process::{InstructionCounter, Running, irsmith};
use crate::table::{Goal, Row, Unit};

/// A command on an input of some size, which it writes into a folder.
type Job = fn(usize, &Path) -> Result<Command>;

/// Each with its usual size.
const JOBS: [(&str, usize, Job); 6] = [
    ("check, by ops", 2_000, |ops, folder| {
        on_file("check", "--pipeline=canonicalize", &Shape::Functions.text(ops), folder)
    }),
    ("reduce, by ops", 500, |ops, folder| {
        on_file(
            "reduce",
            &format!("{MISCOMPILING} --output=reduced.mlir"),
            &inputs::with_negative_remainder(ops),
            folder,
        )
    }),
    ("merge, by findings", 100, merge),
    ("bufferize, by equal operands", 10_000, |count, folder| {
        on_file("opt", "--bufferize", &inputs::equal_operands(count), folder)
    }),
    ("canonicalize, by cases of a switch", 5_000, |count, folder| {
        on_file("opt", "--canonicalize", &inputs::switch(count), folder)
    }),
    ("lower-affine, by chained applies", 2_000, |count, folder| {
        on_file("opt", "--lower-affine", &inputs::affine_chain(count), folder)
    }),
];
const MISCOMPILING: &str = "--pipeline=lower-affine --inject=mod-below-zero";

fn on_file(name: &str, options: &str, text: &str, folder: &Path) -> Result<Command> {
    fs::write(folder.join("input.mlir"), text)?;
    let mut command = irsmith(name);
    command.arg("input.mlir").args(options.split(' ')).current_dir(folder);
    Ok(command)
}

/// Two shards that have found the same `count` bugs, each with a case of its own.
fn merge(count: usize, folder: &Path) -> Result<Command> {
    let mut check = on_file("check", MISCOMPILING, &inputs::with_negative_remainder(0), folder)?;
    Running::start(check.arg("--out=found"))?.finish(&[1])?;
    let found = folder.join("found/findings").read_dir()?.map_ok(|entry| entry.path());
    let mut found = found.filter_ok(|path| path.extension().is_some_and(|it| it == "mlir"));
    let finding = fs::read_to_string(found.next().context("nothing was found")??)?;
    for (shard, bug) in ["a", "b"].into_iter().cartesian_product(0..count) {
        let text = finding.replace("// pass: lower-affine", &format!("// pass: p{bug}"));
        let text = format!("{text}func.func private @{shard}{bug}()\n");
        fs::create_dir_all(folder.join(shard))?;
        fs::write(folder.join(format!("{shard}/{bug}.mlir")), text)?;
    }
    let mut command = irsmith("merge");
    command.args(["a", "b", "--out=all"]).current_dir(folder);
    Ok(command)
}

pub fn measure(scratch: &Path) -> Result<Vec<Row>> {
    let counter = InstructionCounter::find()?;
    let row = |(what, usual, job): (&str, usize, Job)| {
        let count =
            |size| counter.count(&job(size, tempfile::tempdir_in(scratch)?.keep().as_ref())?);
        let what = format!("{what}: {}, beside {usual}", 10 * usual);
        Ok(Row::new(
            what,
            Unit::Instructions,
            count(10 * usual)?,
            count(usual)?,
            Goal::AtMost(12.0),
        ))
    };
    JOBS.into_iter().map(row).collect()
}
