//! What the probe costs: in a campaign, in one run of the tool, and as the module grows.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use irsmith::targets::probe::{Depth, Force, Settings};
use irsmith::targets::{Budget, Form, Syntax, Tool};
use itertools::Itertools;

use crate::campaign;
use crate::inputs::Shape;
use crate::process::{Missing, irsmith, require_opt, run};
use crate::table::{Goal, Row, Unit};

const PASSES: [&str; 2] = ["canonicalize", "convert-to-llvm"];
const PROGRAMS: &str = "--count=500";
const SIZES: [usize; 2] = [10_000, 100_000];
const ROUNDS: usize = 3;

pub fn measure(opt: &Path, time: Duration, scratch: &Path) -> Result<Vec<Row>> {
    let opt = require_opt(opt)?;
    let tool = Tool::new(&shlex::try_quote(&opt.to_string_lossy())?)?.with_probe();
    let watch = Settings { depth: Depth::Watch, protects_erased: true, ..Settings::default() };
    let force = Settings { depth: Depth::Watch, force: Some(Force::Deep), ..Settings::default() };
    let cpu = |file: &Path, pass: &str, settings: Option<&Settings>| -> Result<f64> {
        let mut command = Command::new(&opt);
        command.args(["--mlir-disable-threading", "--split-input-file", "-o", "/dev/null"]);
        command.arg(format!("--{pass}")).arg(file);
        if let Some(settings) = settings {
            let way = tool.probe_way().map_err(|why| Missing(why.to_string()))?;
            command.envs(way.environment(settings));
        }
        let runs =
            (0..ROUNDS).map(|_| crate::process::Running::start(&mut command)?.finish(&[0, 1]));
        let fastest = runs.map_ok(|it| it.cpu).process_results(|cpus| cpus.reduce(f64::min))?;
        fastest.ok_or_else(|| anyhow!("nothing was run"))
    };

    let (programs, mut rows) = (split_file(&opt, scratch)?, Vec::new());
    for pass in PASSES {
        let [with, without] = [&[][..], &["--no-probe"]].map(|flags| -> Result<f64> {
            let mut command = irsmith("run");
            command.arg("--opt").arg(&opt).args(["--pipeline", pass]).args(flags);
            // In one folder, the second run would be spared the reduction of every finding.
            let out = scratch.join(pass.to_owned() + &flags.concat());
            let (summary, cost) = campaign::finish(campaign::start(&mut command, time, &out)?)?;
            Ok(cost.cpu / summary.cases)
        });
        let what = format!("{pass}: CPU a case of a campaign, beside --no-probe");
        rows.push(Row::new(what, Unit::Seconds, with?, without?, Goal::AtMost(2.0)));

        let bare = cpu(&programs, pass, None)?;
        for (name, settings) in [("watched", &watch), ("rolled back by force", &force)] {
            let what = format!("{pass}: the tool's CPU, {name}, beside no probe");
            let figure = cpu(&programs, pass, Some(settings))?;
            rows.push(Row::new(what, Unit::Seconds, figure, bare, Goal::AtMost(2.0)));
        }

        for shape in Shape::RUNNABLE {
            let file = scratch.join("large.mlir");
            let [small, large] = SIZES.map(|ops| -> Result<f64> {
                std::fs::write(&file, shape.text(ops))?;
                cpu(&file, pass, Some(&Settings { protects_erased: true, ..force.clone() }))
            });
            let what = format!("{pass}: all checks on {}, at ten times the size", shape.name());
            rows.push(Row::new(what, Unit::Seconds, large?, small?, Goal::AtMost(12.0)));
        }
    }
    Ok(rows)
}

/// Generated programs on which the passes neither crash nor hang, as the parts of one file.
fn split_file(opt: &Path, scratch: &Path) -> Result<std::path::PathBuf> {
    let (folder, file) = (scratch.join("programs"), scratch.join("programs.mlir"));
    run(irsmith("gen").args([PROGRAMS, "--seed=1", "--out"]).arg(&folder))?;
    let paths: Vec<_> = folder.read_dir()?.map_ok(|entry| entry.path()).try_collect()?;
    let mut texts: Vec<_> = paths.iter().sorted().map(std::fs::read_to_string).try_collect()?;
    let tool = Tool::new(&shlex::try_quote(&opt.to_string_lossy())?)?;
    for pass in PASSES {
        let outputs = tool.print(&pass.parse()?, &texts, Form::Generic, Budget::SEARCH)?;
        texts =
            texts.into_iter().zip(outputs).filter_map(|(it, out)| out.ok().and(Some(it))).collect();
    }
    ensure!(!texts.is_empty(), "no program was generated");
    std::fs::write(&file, texts.join("// -----\n"))?;
    Ok(file)
}
