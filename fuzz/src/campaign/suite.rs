//! A user's `lit` suite as a source of inputs and pipelines. No `RUN` line is ever executed.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use irsmith_passes::Pipeline;
use irsmith_targets::{Budget, Form, Target};
use itertools::Itertools;

use crate::input::{load, mlir_files, read_text, split};

/// Larger inputs cost more than their mutants tell.
const MAX_SEED_BYTES: usize = 40_000;

/// The text of a module that verifies, which we can parse without the tool.
pub(super) type Seed = Arc<str>;

#[derive(Default)]
pub(super) struct Suite {
    pub seeds: Vec<Seed>,
    /// Each pipeline of a `RUN` line, with the seeds of the files that have it.
    pub pipelines: Vec<(Pipeline, Vec<Seed>)>,
}

impl Suite {
    pub fn read(target: &dyn Target, paths: &[PathBuf], with_pipelines: bool) -> Result<Self> {
        let (mut parts, mut pipelines) = (Vec::new(), Vec::new());
        let passes = target.passes().into_iter().map(|pass| pass.name).collect_vec();
        for path in paths.iter().map(|path| mlir_files(path)).flatten_ok() {
            let path = path?;
            let Ok(text) = read_text(&path).inspect_err(|error| eprintln!("warning: {error:#}"))
            else {
                continue;
            };
            for (line, part) in split(&text).iter().filter(|(_, it)| !it.contains("expected-error"))
            {
                let code =
                    part.lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
                if code.len() > MAX_SEED_BYTES {
                    let place = format!("{}:{line}", path.display());
                    eprintln!(
                        "warning: {place} is left out: it is over the limit of {MAX_SEED_BYTES} bytes"
                    );
                } else if !code.trim().is_empty() {
                    parts.push((pipelines.len(), code));
                }
            }
            pipelines.push(if with_pipelines { pipelines_in(&text, &passes) } else { Vec::new() });
        }

        let (files, texts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let modules: Vec<_> = match target.syntax() {
            Some(tool) => {
                let read =
                    |answer: Result<String, _>| tool.read(&answer.ok()?, &Arc::default()).ok();
                tool.print(&Pipeline::default(), &texts, Form::Generic, Budget::SEARCH)?
                    .into_iter()
                    .map(read)
                    .collect()
            }
            None => texts.iter().map(|text| load(text, "", None).ok()).collect(),
        };
        let mut suite = Self::default();
        for (file, module) in files.into_iter().zip(modules) {
            let Some(seed) = module
                .filter(|module| module.verify().is_ok())
                .map(|module| Seed::from(module.to_string()))
            else {
                continue;
            };
            suite.seeds.push(seed.clone());
            for pipeline in &pipelines[file] {
                match suite.pipelines.iter_mut().find(|(known, _)| known == pipeline) {
                    Some((_, seeds)) => seeds.push(seed.clone()),
                    None => suite.pipelines.push((pipeline.clone(), vec![seed.clone()])),
                }
            }
        }
        // Asking the tool takes long, so only a pipeline with a pass that it does not list is tried.
        suite.pipelines.retain(|(pipeline, _)| {
            let warn = |error: &_| eprintln!("warning: a RUN line is left out: {error}");
            pipeline.steps.iter().all(|step| passes.contains(&step.name))
                || target.prepare(pipeline).inspect_err(warn).is_ok()
        });
        if !paths.is_empty() && suite.seeds.is_empty() {
            let error = texts.first().and_then(|text| load(text, "<part>", target.syntax()).err());
            let why = error.map(|error| format!("; the first, without its comments:\n{error}"));
            let (count, why) = (texts.len(), why.unwrap_or_default());
            bail!("--from gave no valid input among {count} parts of .mlir files{why}");
        }
        if !paths.is_empty() {
            eprintln!(
                "Read {} of {} inputs and {} pipelines from --from.",
                suite.seeds.len(),
                texts.len(),
                suite.pipelines.len()
            );
        }
        Ok(suite)
    }
}

/// The pipelines that the `RUN` lines of a file give to the first program of each command.
fn pipelines_in(text: &str, passes: &[String]) -> Vec<Pipeline> {
    let commands = text
        .lines()
        .filter_map(|line| Some(line.split_once("RUN:")?.1.trim()))
        .join("\n")
        .replace("\\\n", " ");
    let pipeline_of = |command: &str| {
        let words = shlex::split(command)?;
        let mut words = words.iter().map(String::as_str).take_while(|&word| word != "|");
        let mut steps = Vec::new();
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix('-').map(|flag| flag.trim_start_matches('-')) else {
                continue;
            };
            let (name, value) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let text = match name {
                "pass-pipeline" | "p" => value.or_else(|| words.next())?.to_owned(),
                _ if passes.iter().any(|pass| pass == name) => {
                    format!("{name}{{{}}}", value.unwrap_or_default())
                }
                _ => continue,
            };
            steps.extend(text.parse::<Pipeline>().ok()?.steps);
        }
        // An option with a substitution or a path in it names a file, which a pass might write.
        let names_file = steps.iter().flat_map(|step| &step.options).any(|(name, value)| {
            value.contains(['%', '/']) || name.contains("file") || name.contains("path")
        });
        (!steps.is_empty() && !names_file).then(|| Pipeline::new(steps))
    };
    commands.lines().filter_map(pipeline_of).collect()
}

#[test]
fn run_lines_give_their_pipelines() {
    let text = "// RUN: my-opt %s -cse --my-pass=\"a=1 b=2\" -split-input-file \\\n// RUN:   -canonicalize | FileCheck %s -cse\n\
                // RUN: my-opt %s -pass-pipeline='builtin.module(func.func(cse))'\n// RUN: my-opt --my-pass=out=%t\n// RUN: rm -rf x\n";
    let found = pipelines_in(text, &["cse", "my-pass", "canonicalize"].map(str::to_owned))
        .iter()
        .map(Pipeline::to_string)
        .collect_vec();
    assert_eq!(
        found,
        ["builtin.module(cse,my-pass{a=1 b=2},canonicalize)", "builtin.module(func.func(cse))"]
    );
}
