//! A finding as a report to paste into a tracker.

use std::path::Path;
use std::sync::LazyLock;

use irsmith_oracles::FailureKind;
use itertools::Itertools;
use regex::Regex;

use super::header::read_block;
use super::{Finding, Header, quoted};
use crate::bugs::Key;

/// A run of backticks that `text` does not have, so that nothing in it can end the code.
fn fence(text: &str, at_least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

fn code(text: &str) -> String {
    let (text, fence) = (text.replace(char::is_control, " "), fence(text, 1));
    if fence.len() == 1 { format!("`{text}`") } else { format!("{fence} {text} {fence}") }
}

fn block(title: &str, language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    if text.trim().is_empty() {
        String::new()
    } else {
        format!("\n{title}\n\n{fence}{language}\n{}\n{fence}\n", text.trim_end())
    }
}

/// `text` with each path of this machine cut down to its file name.
fn without_paths(text: &str) -> String {
    static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)(^|[\s='"(])(?:\.{0,2}/[\w.+@~-][^\s/'"]*)+/([\w.+-])"#)
            .expect("the pattern is a literal")
    });
    FOLDERS.replace_all(text, "$1$2").into_owned()
}

impl Finding {
    /// What went wrong, by whose fault, and on which op.
    pub fn title(&self) -> String {
        let header = &self.header;
        let what = match header.kind {
            FailureKind::WrongCode => "miscompiles",
            FailureKind::Crash => "crashes on",
            FailureKind::InvalidIr => "makes invalid IR of",
            FailureKind::Hang => "hangs on",
            FailureKind::RoundTrip => "does not round-trip",
            FailureKind::Nondeterminism => "gives varying output on",
            FailureKind::Rollback => "does not survive rollback on",
            _ => "breaks a rule of the rewriter on",
        };
        let culprit = match (&header.pattern, &header.pass) {
            (Some(pattern), Some(pass)) => format!("{} in {}", code(pattern), code(pass)),
            (Some(name), None) | (None, Some(name)) => code(name),
            (None, None) => "MLIR".to_owned(),
        };
        let ops = self
            .case(Path::new(""))
            .map(|case| Key::trigger_in(&case.module, &header.involves))
            .unwrap_or_default();
        let ops = ops.iter().take(3).map(|op| code(op)).join(" with ");
        format!("{culprit} {what} {}", if ops.is_empty() { "this input" } else { &ops })
    }

    /// The `RUN` lines as commands that show the fault, and check nothing.
    fn commands(&self, file: &str) -> String {
        let lines = self
            .text
            .lines()
            .take_while(|&line| line != "// END.")
            .filter_map(|line| line.strip_prefix("// RUN: "));
        let script = lines
            .take_while(|line| {
                !line.trim_start().starts_with("||") && !line.contains("| FileCheck")
            })
            .join("\n");
        let script = script
            .trim_end_matches([' ', '\\'])
            .trim_end_matches(" -o %t")
            .trim_end_matches(" --out %t");
        let pieces = script.split("%%").map(|piece| {
            piece
                .replace("%s", &quoted(&[file]))
                .replace("%t", "out.mlir")
                .replace("%mlir_c_runner_utils", "libmlir_c_runner_utils.so")
        });
        pieces.collect_vec().join("%")
    }

    fn why_expected(&self) -> Option<String> {
        let Header { entry: Some(entry), expected: Some(expected), actual: Some(actual), .. } =
            &self.header
        else {
            return None;
        };
        let source = match &self.header.lower {
            Some(lower) => format!(
                "what the input gives when it is lowered by {} with nothing folded. The actual one is what the \
                 output gives, lowered in the same way. So if the rewrite is right, the lowering is wrong",
                code(lower)
            ),
            None => "what the input gives when each op is interpreted as its documentation says. On this call \
                     the input has no undefined behaviour"
                .to_owned(),
        };
        let call = format!("@{entry}({})", self.header.inputs.join(", "));
        Some(format!(
            "\n- Call: {}\n- Expected: {}\n- Actual: {}\n\nThe expected value is {source}.\n",
            code(&call),
            code(expected),
            code(actual)
        ))
    }

    pub fn markdown(&self, file: &str) -> String {
        let header = &self.header;
        let source = header
            .source
            .as_deref()
            .map(|test| format!(", starting from {}", code(test)))
            .unwrap_or_default();
        let mut text = format!(
            "# {}\n\n{}\n\nThe fuzzer irsmith found and reduced this{source}, with {}.\n",
            self.title(),
            code(&without_paths(&header.message)),
            code(&header.version)
        );
        if let Some(needs) = header.needs.as_ref().filter(|it| !it.is_empty()) {
            text += &format!(
                "No variant was found that does without: {}.\n",
                needs.iter().format(", ").to_string().replace('-', " ")
            );
        }
        text += &self.why_expected().unwrap_or_default();
        let input = Some(read_block("custom", &self.text))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.ir());
        text += &block(&format!("The input, {}:", code(file)), "mlir", &input);
        text += &block("The patterns:", "", header.patterns.as_deref().unwrap_or_default());
        let (mut commands, tool) = (self.commands(file), header.tool.as_deref());
        if let Some(tool) =
            tool.filter(|_| commands.starts_with("irsmith ") && header.pass.is_some())
        {
            let words = quoted(&[&[file.to_owned()], &header.flags[..]].concat());
            commands = format!(
                "{tool} {words} --pass-pipeline={}\n{commands}",
                quoted(&[&header.pipeline])
            );
        }
        text += &block("To reproduce:", "sh", &without_paths(&commands));
        if self.program.is_some() {
            let program = Path::new(file).with_extension("cpp");
            text += &format!(
                "\nWithout irsmith: {} makes the same calls, and needs only MLIR. Its first lines \
                 say how to build it.\n",
                code(&program.to_string_lossy())
            );
        }
        text += &block("The output:", "mlir", &self.output());
        text += &block("Details:", "", &without_paths(&self.detail()));
        text + &block("Under valgrind:", "", &without_paths(&read_block("valgrind", &self.text)))
    }
}

#[test]
fn a_report_names_files_and_not_folders() {
    let text = "/home/me/build/my-opt --load-pass-plugin=/home/me/p.so ./bin/x 'a / b' lib+0x1/0x2 // note";
    assert_eq!(without_paths(text), "my-opt --load-pass-plugin=p.so x 'a / b' lib+0x1/0x2 // note");
}
