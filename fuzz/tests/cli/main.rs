//! The `irsmith` command and library, used as their users do.

mod accepted_by_mlir;
mod bad_input;
mod builtin;
mod config;
mod corpus;
mod definitions;
mod downstream;
mod fake_tools;
mod feedback;
mod freedoms;
mod interruptions;
mod lowered;
mod meaning;
mod mlir_driver;
mod probe;
mod properties;
mod real_mlir;
mod terminal;
mod triage;
mod verdicts;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const IRSMITH: &str = env!("CARGO_BIN_EXE_irsmith");

/// A folder to run commands in.
struct Scratch(TempDir);

struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        std::fs::set_permissions(
            self.path(name),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    }

    /// Makes `tool`, which is `irsmith opt` after `action`. That has the input in `$input`, and is
    /// taken if the arguments and the input, in that order, match the shell pattern `when`.
    fn fake_tool(&self, when: &str, action: &str) {
        let body = format!(
            "input=$(cat)\ncase \"$* $input\" in {when}) {action};; esac\nprintf '%s\\n' \"$input\" | exec '{IRSMITH}' opt \"$@\""
        );
        self.script("tool", &body);
    }

    /// Makes `name` a link to `path`.
    fn link(&self, name: &str, path: impl AsRef<Path>) {
        std::os::unix::fs::symlink(path, self.path(name)).unwrap();
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `program` with `arguments`, which are split as a shell would.
    fn run(&self, program: &str, arguments: &str) -> Output {
        Command::new(program)
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .into()
    }

    fn irsmith(&self, arguments: &str) -> Output {
        self.run(IRSMITH, arguments)
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

impl Output {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no `{words}` in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}\n{}\n{}", self.stdout, self.stderr))
    }

    /// How many entries the summary's list `name` has.
    #[track_caller]
    fn count(&self, name: &str) -> usize {
        self.json()[name].as_array().unwrap().len()
    }

    /// The kinds of the findings, less those of the probe, which may say why a pass went wrong.
    fn kinds_of_output(&self) -> Vec<String> {
        let is_of_probe = |kind: &String| ["pattern-contract", "use-after-free"].contains(&&**kind);
        self.findings("kind").into_iter().filter(|kind| !is_of_probe(kind)).collect()
    }

    /// One field of each finding in the summary.
    #[track_caller]
    fn findings(&self, field: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        self.json()["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| text(&finding[field]))
            .collect()
    }
}

/// A path in the repository, quoted for [`Scratch::run`].
fn in_repository(path: &str) -> String {
    shlex::try_quote(&format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap().into_owned()
}

/// A path in the folder that has LLVM's tests and the known faults.
fn shared(path: &str) -> PathBuf {
    let folder = std::env::var_os("IRSMITH_SHARED")
        .expect("IRSMITH_SHARED names the folder with upstream-tests and known-bugs");
    PathBuf::from(folder).join(path)
}

/// How many cases a test of many tries: `usual`, unless `IRSMITH_CASES` asks for a measurement.
fn cases_or(usual: u64) -> u64 {
    std::env::var("IRSMITH_CASES").map_or(usual, |count| count.parse().unwrap())
}

const SUM: &str = "func.func @main() -> (i32, i1) {\n  %a = arith.constant -7 : i32\n  %b = arith.addi %a, %a : i32\n  \
                   %c = arith.cmpi slt, %b, %a : i32\n  return %b, %c : i32, i1\n}\n";
