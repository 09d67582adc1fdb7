//! A user's tests, read as `lit` would run them. No `RUN` line is ever executed.

mod run_lines;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use arbitrary::Unstructured;
use irsmith_generators::{calls, entropy};
use irsmith_ir::{Call, Module, ParseOptions};
use irsmith_oracles::{Skip, SkipReason};
use irsmith_passes::Pipeline;
use irsmith_targets::harness::MAIN;
use irsmith_targets::{Abort, Budget, Form, Syntax, TargetError};
use itertools::Itertools;
use regex::Regex;

pub(crate) use self::run_lines::RunLines;
use crate::input::{display_name, files_below, read_text, split};

/// How many argument vectors are tried on each function of a file that has no `@main`.
const CALLS: usize = 200;
const SUFFIXES: [&str; 3] = ["mlir", "mlirbc", "fir"];
/// A file with another suffix is not looked into for `RUN` lines if it is larger than this.
const MAX_PEEK: u64 = 4 << 20;

/// `root` if it is a file, and else the tests below it: files of IR, and any other that a `RUN` line
/// gives to an `mlir-opt`-like tool.
pub(crate) fn test_files(root: &Path) -> Result<Vec<PathBuf>> {
    files_below(root, |path| {
        let is_small = || path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_PEEK);
        path.extension().is_some_and(|suffix| SUFFIXES.iter().any(|it| suffix == *it))
            || is_small() && read_text(path).is_ok_and(|text| run_lines::feeds_itself_to_opt(&text))
    })
}

/// A line of a test as a finding names it, with no folder of the user's machine.
pub(crate) fn place_in(path: &Path, line: Option<u32>) -> String {
    let name = display_name(path.file_name().map_or(path, Path::new));
    line.map_or_else(|| name.to_string(), |line| format!("{name}:{line}"))
}

/// One input in a file.
pub(crate) struct Part {
    /// The line that it starts at.
    pub line: u32,
    /// Its lines, with those that hold only a comment left empty.
    pub text: String,
    /// Whether it is there to be rejected.
    pub expects_error: bool,
    /// The pipeline that it names itself, as a crash reproducer or an IR dump does.
    pub pipeline: Option<String>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a literal")
}

/// The inputs in a file: the parts between `// -----` lines, or the dumps in a log.
pub(crate) fn parts(text: &str) -> Vec<Part> {
    static DUMP: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^// -----// IR Dump (?:Before \S+?(?:: | \()([\w-]+(?:\{.*\})?)|)")
    });
    let mut pieces = Vec::new();
    for (number, line) in (2..).zip(text.lines()) {
        if let Some(dump) = DUMP.captures(line) {
            pieces.push((number, String::new(), dump.get(1).map(|pass| pass.as_str().to_owned())));
        } else if let Some((_, piece, _)) = pieces.last_mut() {
            piece.extend([line, "\n"]);
        }
    }
    if pieces.is_empty() {
        let whole = || vec![(1, text.to_owned())];
        let split = if run_lines::keeps_whole(text) { whole() } else { split(text) };
        pieces.extend(split.into_iter().map(|(line, piece)| (line, piece, None)));
    }
    let part = |(line, piece, pipeline): (u32, String, Option<String>)| {
        let code =
            piece.lines().map(|line| if line.trim_start().starts_with("//") { "" } else { line });
        let (text, recorded) = without_reproducer(&code.map(|line| format!("{line}\n")).join(""));
        Part {
            line,
            text,
            expects_error: piece.contains("expected-error"),
            pipeline: recorded.or(pipeline),
        }
    };
    pieces.into_iter().map(part).filter(|part| !part.text.trim().is_empty()).collect()
}

/// `text` without the settings that a crash reproducer ends with, and the pipeline among them.
fn without_reproducer(text: &str) -> (String, Option<String>) {
    static SETTINGS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#",?\s*external_resources:\s*\{\s*mlir_reproducer:\s*\{[^}"]*pipeline:\s*"((?:[^"\\]|\\.)*)"[^}]*\}\s*\}"#,
        )
    });
    static EMPTY: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{-#\s*#-\}"));
    let Some(found) = SETTINGS.captures(text) else { return (text.to_owned(), None) };
    let pipeline = found[1].replace(r"\22", "\"").replace(r"\\", "\\");
    (EMPTY.replace(&SETTINGS.replace(text, ""), "").into_owned(), Some(pipeline))
}

/// The module of each of `texts`, or why there is none. `tool` has the last word on what is valid.
pub(crate) fn modules(
    texts: &[String],
    tool: Option<&dyn Syntax>,
) -> Result<Vec<Result<Module, Skip>>, TargetError> {
    let damaged = |words| Skip { reason: SkipReason::Damaged, words };
    let ours = |text: &String| {
        let module = Module::parse_with(text, &ParseOptions::default().allow_unregistered(true));
        module
            .and_then(|module| module.verify().map(|()| module))
            .map_err(|error| damaged(error.message))
    };
    let Some(tool) = tool else { return Ok(texts.iter().map(ours).collect()) };
    let read = |(text, generic): (_, Result<String, _>)| match generic {
        Ok(generic) => ours(text)
            .or_else(|_| tool.read(&generic, &Arc::default()).map_err(|it| damaged(it.message))),
        Err(Abort::Rejected(words) | Abort::Declined(words)) => Err(damaged(words)),
        // The oracles are to see that it crashes.
        Err(abort) => ours(text).map_err(|_| Skip {
            reason: SkipReason::ToolDied,
            words: format!("the tool dies on reading it: {abort}"),
        }),
    };
    let printed = tool.print(&Pipeline::default(), texts, Form::Generic, Budget::CONFIRM)?;
    Ok(texts.iter().zip(printed).map(read).collect())
}

/// Whether `module` is judged on one call of `@main`, and not on arguments that are searched for.
pub(crate) fn has_main(module: &Module) -> bool {
    let entry = module.lookup_symbol(module.root(), MAIN).and_then(|it| module.entry_block(it, 0));
    entry.is_some_and(|entry| module.arguments(entry).is_empty())
}

/// The calls to try on a user's module.
pub(crate) fn calls_for(module: &Module) -> Vec<Call> {
    if has_main(module) {
        vec![Call::new(MAIN, Vec::new())]
    } else {
        calls(&mut Unstructured::new(&entropy(0, 0, 1 << 18)), module, CALLS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Vec<(u32, String, Option<String>)> {
        parts(text)
            .into_iter()
            .map(|it| (it.line, it.text.trim().to_owned(), it.pipeline))
            .collect()
    }

    #[test]
    fn a_file_is_split_unless_its_run_lines_take_it_whole() {
        assert_eq!(parts("a\n// -----\nb\n// -----\n// nothing\n").len(), 2);
        assert_eq!(parts("// RUN: my-opt %s --split-input-file\na\n// -----\nb\n").len(), 2);
        assert_eq!(parts("// RUN: my-opt %s\na\n// -----\nb\n").len(), 1);
    }

    #[test]
    fn a_log_gives_each_dump_and_the_pass_that_came_next() {
        let log = "noise\n// -----// IR Dump Before CSE (cse) //----- //\na\n\
                   // -----// IR Dump After CSE (cse) //----- //\nb\n\
                   // -----// IR Dump Before Inliner: inline{max-iterations=4} ('builtin.module' operation) //----- //\nc\n";
        let named = |pass: &str| Some(pass.to_owned());
        let expected =
            [(3, "a", named("cse")), (5, "b", None), (7, "c", named("inline{max-iterations=4}"))];
        assert_eq!(outline(log), expected.map(|(line, text, pass)| (line, text.to_owned(), pass)));
    }

    #[test]
    fn a_reproducer_gives_its_pipeline_and_loses_its_settings() {
        let text = "a\n{-#\n external_resources: {\n mlir_reproducer: {\n pipeline: \"builtin.module(p{x=1})\",\n verify_each: true\n }\n }\n#-}\n";
        assert_eq!(outline(text), [(1, "a".to_owned(), Some("builtin.module(p{x=1})".to_owned()))]);
    }
}
