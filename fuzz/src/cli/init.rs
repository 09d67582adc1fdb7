//! `irsmith init`

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use irsmith_oracles::facts::is_upstream;
use irsmith_targets::{Syntax, Target, Tool};
use itertools::Itertools;
use regex::Regex;

use super::config::DEFAULT;
use super::{Status, print};
use crate::files::write_atomically;
use crate::input::read_text;

/// How deep in the project things are looked for.
const DEPTH: usize = 8;
/// What a pass that lowers a dialect to something that irsmith runs is named after.
const RUNNABLE: [&str; 8] =
    ["arith", "std", "standard", "scf", "linalg", "affine", "loops", "llvm"];

const FACTS: &str = r#"
# What irsmith cannot guess of a pass goes under its name:
# [my-pass]
# excludes = { "my.op" = "it runs after these are gone" }
# changes-meaning = "it approximates"
# changes-nothing = "it only reports"

# The numbers that the values of a type are lowered to, if not all are:
# ["!my.digit"]
# range = [0, 9]
"#;

/// Write an irsmith.toml for the project in this folder, from what can be found there
#[derive(clap::Args)]
#[command(after_help = "Example:\n  irsmith init --opt build/bin/my-opt")]
pub(super) struct Args {
    /// The project's tool [default: the *-opt that is built here, or that its tests name]
    #[arg(long, value_name = "CMD")]
    opt: Option<String>,
}

/// The files of the project, without those of other projects that it has a copy of.
fn project_files() -> Vec<PathBuf> {
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let others = [
            "third_party",
            "third-party",
            "external",
            "externals",
            "llvm-project",
            "Output",
            "irsmith-out",
        ];
        entry.depth() == 0 || !(name.starts_with('.') || others.contains(&&*name))
    };
    let entries = walkdir::WalkDir::new(".")
        .max_depth(DEPTH)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_ours);
    let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
    files.filter_map(|entry| Some(entry.path().strip_prefix(".").ok()?.to_owned())).collect()
}

fn with_suffix<'a>(
    files: &'a [PathBuf],
    suffixes: &'a [&str],
) -> impl Iterator<Item = &'a PathBuf> {
    files.iter().filter(|path| {
        path.extension().is_some_and(|it| suffixes.iter().any(|suffix| it == *suffix))
    })
}

/// The tool that the tests name most often, or else any that is built here.
fn find_tool(files: &[PathBuf], tests: &[&PathBuf]) -> Result<String> {
    let named = Regex::new(r"RUN: *([\w-]+-opt)\b")?;
    let name_in = |test: &&PathBuf| Some(named.captures(&read_text(test).ok()?)?[1].to_owned());
    let names = tests.iter().step_by(tests.len() / 200 + 1).filter_map(name_in).counts();
    let name = names.into_iter().map(|(name, count)| (count, name)).max().map(|(_, name)| name);
    let is_tool = |path: &PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        name.as_ref().map_or(file.ends_with("-opt"), |name| file == *name)
            && which::which(Path::new(".").join(path)).is_ok()
    };
    let by_bazel = name.iter().map(|name| Path::new("bazel-bin/tools").join(name));
    let built = files
        .iter()
        .cloned()
        .chain(by_bazel)
        .find(is_tool)
        .map(|path| format!("./{}", path.display()));
    let built = built.map(|path| crate::finding::quoted(&[path]));
    built
        .or(name.filter(|name| which::which(name).is_ok()))
        .context("cannot find a built *-opt here or on the path; name it with --opt")
}

/// The `.td` files that define ops of `dialects`, and the folders that their includes are in.
fn find_definitions(
    files: &[PathBuf],
    dialects: &[String],
) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (defines_op, include) = (
        Regex::new(r"(?m)^def \w+\s*:\s*\w*Op\w*<|\blet (?:arguments|results)\s*=")?,
        Regex::new(r#"(?m)^include "([^"]+)""#)?,
    );
    let (mut definitions, mut folders) = (Vec::new(), BTreeSet::new());
    for path in with_suffix(files, &["td"]) {
        let text = read_text(path).unwrap_or_default();
        for name in include.captures_iter(&text).map(|found| PathBuf::from(&found[1])) {
            let found = files.iter().find(|file| file.ends_with(&name));
            folders.extend(found.and_then(|file| {
                Some(Path::new(".").join(file.ancestors().nth(name.components().count())?))
            }));
        }
        definitions.extend(defines_op.is_match(&text).then(|| path.clone()));
    }
    let folders = folders.into_iter().collect_vec();
    definitions.retain(|path| match crate::campaign::dialects_defined_in(path, &folders) {
        Ok(defined) => {
            !defined.is_empty() && defined.iter().all(|dialect| dialects.contains(dialect))
        }
        Err(_) => {
            note!(
                "note: {} is left out, as it does not compile alone. That is right if another file \
                 includes it; otherwise pass it to --td to see why.",
                path.display()
            );
            false
        }
    });
    Ok((definitions, folders))
}

/// The project's passes whose names say that they lower one of its dialects.
fn find_lowerings(tool: &Tool, dialects: &[String]) -> Vec<String> {
    let lowers_own = |name: &String| {
        let (from, to) =
            name.trim_start_matches("convert-").trim_start_matches("lower-").split_once("-to-")?;
        let rank = RUNNABLE.iter().position(|it| *it == to)?;
        dialects
            .iter()
            .any(|it| !is_upstream(it) && it.replace('_', "-") == from)
            .then(|| (from.to_owned(), rank, name.clone()))
    };
    let candidates = tool.passes().into_iter().filter_map(|pass| lowers_own(&pass.name)).sorted();
    candidates.dedup_by(|a, b| a.0 == b.0).map(|(.., name)| name).collect()
}

fn list<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> String {
    let items = paths
        .into_iter()
        .map(|it| toml::Value::from(it.as_ref().display().to_string()).to_string())
        .collect_vec();
    if items.len() > 3 {
        format!("[\n  {},\n]", items.join(",\n  "))
    } else {
        format!("[{}]", items.join(", "))
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !Path::new(DEFAULT).exists(),
            "there is an {DEFAULT} here already; edit it, or remove it first"
        );
        let files = project_files();
        let tests = with_suffix(&files, &["mlir", "fir"]).collect_vec();
        let command = self.opt.map_or_else(|| find_tool(&files, &tests), Ok)?;
        let tool = Tool::new(&command)?;
        tool.prepare(&Default::default())?;
        let dialects = tool.dialects()?;
        let (definitions, includes) = find_definitions(&files, &dialects)?;
        let is_for_tests =
            |folder: &&Path| folder.file_name().is_some_and(|it| it == "test" || it == "tests");
        let folder_of =
            |test: &&'_ PathBuf| test.ancestors().filter(is_for_tests).last().map(Path::to_owned);
        let suites = tests.iter().filter_map(folder_of).unique().collect_vec();

        let mut text = "# irsmith's settings for this project. Any option of `irsmith run` can stand here, and the\n# command line wins.\n".to_owned();
        writeln!(text, "opt = {}", toml::Value::from(command))?;
        writeln!(
            text,
            "\n# Tests to mutate, and whose RUN lines name pipelines.\nfrom = {}",
            list(suites)
        )?;
        writeln!(
            text,
            "\n# Definitions to generate ops from.\ntd = {}\ninclude = {}",
            list(definitions),
            list(includes)
        )?;
        writeln!(
            text,
            "\n# Passes that bring your ops down to ones that irsmith can run. Wrong code shows only with these."
        )?;
        match &find_lowerings(&tool, &dialects)[..] {
            [] => writeln!(text, "# lower = \"convert-my-to-arith\"")?,
            [only] => writeln!(text, "lower = {}", toml::Value::from(only.as_str()))?,
            several => several.iter().try_for_each(|it| {
                writeln!(text, "# lower = {}", toml::Value::from(it.as_str()))
            })?,
        }
        write_atomically(Path::new(DEFAULT), &(text + FACTS))?;
        print(format_args!("Wrote {DEFAULT}. Read it over, and then try `irsmith run`.\n"))
            .map(|()| Status::Clean)
    }
}
