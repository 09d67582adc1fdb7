//! A finding as a report to paste into a tracker.

use std::path::Path;

use super::header::read_block;
use super::{Finding, quoted};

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

impl Finding {
    pub fn markdown(&self, file: &str) -> String {
        let header = &self.header;
        let culprit =
            header.pass.as_deref().map(|pass| format!(" in {}", code(pass))).unwrap_or_default();
        let mut text = format!(
            "# {}{culprit}\n\n{}\n\nSeen with {}.\n",
            header.kind,
            code(&header.message),
            code(&header.version)
        );
        if let (Some(entry), Some(expected), Some(actual)) =
            (&header.entry, &header.expected, &header.actual)
        {
            let call = format!("@{entry}({})", header.inputs.join(", "));
            text += &format!(
                "\n- Call: {}\n- Expected: {}\n- Actual: {}\n",
                code(&call),
                code(expected),
                code(actual)
            );
        }
        let direct = header.tool.iter().map(|tool| {
            let words = quoted(&[&[file.to_owned()], &header.flags[..]].concat());
            format!("{tool} {words} --pass-pipeline={}\n", quoted(&[&header.pipeline]))
        });
        let commands = direct.chain([quoted(&header.command(file))]).collect::<String>();
        text += &block(&format!("The input, {}:", code(file)), "mlir", &self.ir());
        text += &block("The patterns:", "", header.patterns.as_deref().unwrap_or_default());
        text += &block("To reproduce:", "sh", &commands);
        if self.program.is_some() {
            let program = Path::new(file).with_extension("cpp");
            text += &format!(
                "\nWithout irsmith: {} makes the same calls, and needs only MLIR. Its first lines \
                 say how to build it.\n",
                code(&program.to_string_lossy())
            );
        }
        text += &block("The output:", "mlir", &self.output());
        text += &block("Details:", "", &self.detail());
        text + &block("Under valgrind:", "", &read_block("valgrind", &self.text))
    }
}
