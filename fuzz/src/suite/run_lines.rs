//! The pipelines in a test's `RUN` lines.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Flag, Syntax, Target};
use itertools::Itertools;
use regex::Regex;

use super::pattern;

/// Definitions that nest could otherwise make a line of any length.
const MAX_LINE: usize = 1 << 14;

/// The `RUN` lines, each of which may go on over several, with what `DEFINE` lines substitute.
fn expanded_lines(text: &str) -> Vec<String> {
    static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(RUN|DEFINE|REDEFINE):(.*)"));
    let lines = text.lines().take_while(|line| !line.trim_end().ends_with(" END."));
    let directives = lines.filter_map(|line| DIRECTIVE.captures(line));
    let directives = directives.map(|it| (&it[1] == "RUN", it[2].trim().to_owned()));
    let joined = directives.coalesce(|(is_run, line), next| match line.strip_suffix('\\') {
        Some(start) => Ok((is_run, format!("{start} {}", next.1))),
        None => Err(((is_run, line), next)),
    });
    let (mut definitions, mut runs) = (Vec::<(String, String)>::new(), Vec::new());
    for (is_run, line) in joined {
        if is_run {
            // As in `lit`, the latest goes first, so that it can use earlier ones.
            let expand = |line: String, (name, value): &(String, String)| match line.len() {
                ..MAX_LINE => line.replace(name, value),
                _ => line,
            };
            runs.push(definitions.iter().rev().fold(line, expand));
        } else if let Some((name, value)) = line.split_once('=').filter(|it| it.0.starts_with("%{"))
        {
            let definition = (name.trim().to_owned(), value.trim().to_owned());
            match definitions.iter_mut().find(|it| it.0 == definition.0) {
                Some(old) => *old = definition,
                None => definitions.push(definition),
            }
        }
    }
    runs
}

/// The words of each program in each `RUN` line.
fn commands(text: &str) -> Vec<Vec<Vec<String>>> {
    static PROGRAM: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:[^|"']|"[^"]*"|'[^']*')+"#));
    let programs = |line: &String| {
        PROGRAM.find_iter(line).map(|it| shlex::split(it.as_str())).collect::<Option<Vec<_>>>()
    };
    expanded_lines(text).iter().filter_map(programs).filter(|it| !it.is_empty()).collect()
}

/// The temporary file that the last of `programs` writes.
fn output_of(programs: &[Vec<String>]) -> Option<&String> {
    let mut pairs = programs.last()?.iter().tuple_windows();
    pairs.find_map(|(flag, file)| {
        (["-o", ">"].contains(&&**flag) && file.starts_with("%t")).then_some(file)
    })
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
        // The passes that each temporary file has been through.
        let mut written = BTreeMap::<String, Vec<Step>>::new();
        let of_line = |programs: Vec<Vec<String>>| {
            let (first, rest) = programs.split_first()?;
            let earlier = match first.iter().any(|word| word.contains("%s")) {
                true => Vec::new(),
                false => first.iter().find_map(|word| written.get(word))?.clone(),
            };
            // A line that is meant to fail shows nothing.
            (first.first()? != "not").then_some(())?;
            let chain = [first].into_iter().chain(rest.iter().take_while(|words| is_opt(words)));
            let steps: Result<Vec<_>, _> =
                chain.map(|words| self.steps(words)).flatten_ok().collect();
            let has_passes = steps.as_ref().is_ok_and(|steps| !steps.is_empty());
            (is_opt(first) || has_passes).then_some(())?;
            let steps = steps.map(|steps| [earlier, steps].concat());
            if let (Ok(steps), Some(file)) = (&steps, output_of(&programs))
                && rest.iter().all(|words| is_opt(words))
            {
                written.insert(file.clone(), steps.clone());
            }
            Some(steps.map(Pipeline::new))
        };
        commands(text).into_iter().filter_map(of_line).unique().collect()
    }

    fn steps(&self, words: &[String]) -> Result<Vec<Step>, String> {
        let (mut steps, mut flags) = (Vec::new(), Vec::new());
        let mut words = words.iter().skip(1).peekable();
        while let Some(word) = words.next() {
            if word.starts_with("%{")
                && !["%{fs-", "%{/", "%{pathsep"].iter().any(|it| word.starts_with(it))
            {
                return Err(format!("`{word}` is defined in the suite's configuration"));
            }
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

#[test]
fn definitions_and_temporary_files_are_followed() {
    let text = "// DEFINE: %{passes} = -cse\n// DEFINE: %{compile} = my-opt %s \\\n// DEFINE: %{passes}\n\
                // RUN: %{compile}| FileCheck %s\n// REDEFINE: %{passes} = -inline\n\
                // RUN: %{compile} -o %t\n// RUN: my-opt %t -cse\n// RUN: my-opt %s %{others}\n";
    let reader = RunLines { passes: ["cse", "inline"].map(str::to_owned).into(), syntax: None };
    let found =
        reader.pipelines(text).into_iter().map(|it| it.map_or_else(|why| why, |it| it.to_string()));
    let expected = [
        "builtin.module(cse)",
        "builtin.module(inline)",
        "builtin.module(inline,cse)",
        "`%{others}` is defined in the suite's configuration",
    ];
    assert_eq!(found.collect_vec(), expected);
}
