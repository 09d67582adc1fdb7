//! The pipelines in a test's `RUN` lines.

use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Flag, Syntax, Target};
use itertools::Itertools;

/// The words of each program in each `RUN` line, which may go on over several lines.
fn commands(text: &str) -> Vec<Vec<Vec<String>>> {
    let lines = text.lines().take_while(|line| !line.trim_end().ends_with(" END."));
    let lines = lines
        .filter_map(|line| Some(line.split_once("RUN:")?.1.trim()))
        .join("\n")
        .replace("\\\n", " ");
    let programs =
        |words: Vec<String>| words.split(|word| word == "|").map(<[_]>::to_vec).collect();
    lines.lines().filter_map(shlex::split).map(programs).collect()
}

fn is_opt(words: &[String]) -> bool {
    words
        .first()
        .is_some_and(|name| name.contains("-opt") || name.starts_with('%') && name.contains("opt"))
}

/// Whether a `RUN` line gives the file to a tool that is named as `mlir-opt` is.
pub(super) fn feeds_itself_to_opt(text: &str) -> bool {
    commands(text).iter().any(|line| is_opt(&line[0]) && line[0].iter().any(|word| word == "%s"))
}

/// Whether the file has `RUN` lines, and none of them splits it.
pub(super) fn keeps_whole(text: &str) -> bool {
    let commands = commands(text);
    !commands.is_empty()
        && !commands.iter().flatten().flatten().any(|it| it.contains("split-input-file"))
}

/// Reads `RUN` lines for one target.
pub(crate) struct RunLines<'t> {
    passes: Vec<String>,
    syntax: Option<&'t dyn Syntax>,
}

impl<'t> RunLines<'t> {
    pub fn new(target: &'t dyn Target) -> Self {
        Self {
            passes: target.passes().into_iter().map(|pass| pass.name).collect(),
            syntax: target.syntax(),
        }
    }

    /// Whether the target lists every pass of `pipeline`.
    pub fn knows(&self, pipeline: &Pipeline) -> bool {
        pipeline.steps.iter().all(|step| self.passes.contains(&step.name))
    }

    /// For each `RUN` line that gives the file to a tool, its pipeline or why it is left out.
    pub fn pipelines(&self, text: &str) -> Vec<Result<Pipeline, String>> {
        let of_line = |programs: Vec<Vec<String>>| {
            let (first, rest) = programs.split_first()?;
            // A line that is meant to fail shows nothing, and a temporary file is not this one.
            (first.first()? != "not" && first.iter().any(|word| word.contains("%s")))
                .then_some(())?;
            let chain = [first].into_iter().chain(rest.iter().take_while(|words| is_opt(words)));
            let steps: Result<Vec<_>, _> =
                chain.map(|words| self.steps(words)).flatten_ok().collect();
            let has_passes = steps.as_ref().is_ok_and(|steps| !steps.is_empty());
            (is_opt(first) || has_passes).then(|| steps.map(Pipeline::new))
        };
        commands(text).into_iter().filter_map(of_line).unique().collect()
    }

    fn steps(&self, words: &[String]) -> Result<Vec<Step>, String> {
        let (mut steps, mut flags) = (Vec::new(), Vec::new());
        let mut words = words.iter().skip(1).peekable();
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix('-').map(|flag| flag.trim_start_matches('-')) else {
                continue;
            };
            let (name, value) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut separate = || {
                words
                    .next_if(|next| !next.starts_with(['-', '%', '<', '>']) && !next.contains(">&"))
            };
            let text = match name {
                "pass-pipeline" | "p" => {
                    value.or_else(|| Some(separate()?)).unwrap_or_default().to_owned()
                }
                _ if self.passes.iter().any(|pass| pass == name) => {
                    format!("{name}{{{}}}", value.unwrap_or_default())
                }
                _ => {
                    let whole = match value.is_none().then(separate).flatten() {
                        Some(value) => format!("{word}={value}"),
                        None => word.clone(),
                    };
                    match self.syntax.map_or(Flag::Steering, |syntax| syntax.classify(&whole)) {
                        Flag::Harmless => flags.push(whole),
                        Flag::Steering => {}
                        Flag::Unknown => {
                            return Err(format!("the tool has no pass or flag `{name}`"));
                        }
                    }
                    continue;
                }
            };
            steps.extend(text.parse::<Pipeline>().map_err(|error| error.to_string())?.steps);
        }
        // A pass might write to it, or need what an earlier line wrote.
        let names_file = |(name, value): &&(String, String)| {
            value.contains(['%', '/']) || name.contains("file") || name.contains("path")
        };
        match steps.iter().flat_map(|step| &step.options).find(names_file) {
            Some((name, _)) => Err(format!("its option `{name}` names a file")),
            None => Ok(Pipeline::new(steps).with_flags(&flags).steps),
        }
    }
}

#[test]
fn run_lines_give_their_pipelines() {
    let text = "// RUN: my-opt %s -cse --my-pass=\"a=1 b=2\" -split-input-file \\\n// RUN:   -canonicalize | FileCheck %s -cse\n\
                // RUN: my-opt %s -pass-pipeline='builtin.module(func.func(cse))' | my-opt -cse | FileCheck %s\n\
                // RUN: my-opt %s --my-pass=out=%t\n// RUN: not my-opt %s -cse\n// RUN: rm -rf x\n";
    let reader = RunLines {
        passes: ["cse", "my-pass", "canonicalize"].map(str::to_owned).into(),
        syntax: None,
    };
    let found =
        reader.pipelines(text).into_iter().map(|it| it.map_or_else(|why| why, |it| it.to_string()));
    let expected = [
        "builtin.module(cse,my-pass{a=1 b=2},canonicalize)",
        "builtin.module(func.func(cse),cse)",
        "its option `out` names a file",
    ];
    assert_eq!(found.collect_vec(), expected);
}
