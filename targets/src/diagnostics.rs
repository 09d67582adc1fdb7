//! Reading a tool's messages.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

const DETAIL_LINES: usize = 40;

/// `text` without a terminal's escapes, which a sanitizer may be told to print.
pub(crate) fn without_colours(text: &str) -> String {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[0-9;]*m"));
    ESCAPE.replace_all(text, "").into_owned()
}

pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a literal")
}

/// A diagnostic without the names, numbers and types that vary from case to case.
pub fn normalize_message(message: &str) -> String {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(tensor|memref|vector)<.*>|!\w+\.\w+(<.*>)?|[@%^#!][\w.$#]+|"[^"]*"|'\w+'|\b(index|bf16|[su]?[if]\d+)\b|-?\b(0x[0-9a-f]+|\d+)\b"#,
        )
    });
    static LISTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"'?_'?(,? '?_'?)*"));
    LISTS
        .replace_all(&VARYING.replace_all(message.lines().next().unwrap_or_default(), "_"), "_")
        .into_owned()
}

/// The text of the last error. A pass may report errors and go on, but the verifier ends the run.
pub(crate) fn last_error(stderr: &str) -> &str {
    let error = stderr.lines().rev().find_map(|line| Some(line.split_once("error: ")?.1));
    error.unwrap_or_else(|| first_error(stderr))
}

/// The text of the first error, or else the first line.
pub(crate) fn first_error(stderr: &str) -> &str {
    let error = stderr.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    error.or_else(|| stderr.lines().find(|line| !line.trim().is_empty())).unwrap_or("no message")
}

pub(crate) fn excerpt(stderr: &str) -> String {
    stderr
        .lines()
        .take(DETAIL_LINES)
        .map(|line| line.chars().take(200).collect::<String>())
        .join("\n")
}

/// A verifier's message without the op that it starts with, or `None` if it names no op.
pub fn complaint_about_op(message: &str) -> Option<String> {
    static OP: LazyLock<Regex> = LazyLock::new(|| pattern(r"^'[\w.]+' op (operand|result)?"));
    OP.is_match(message).then(|| normalize_message(&OP.replace(message, "")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_complaint_tells_a_bug_only_if_it_names_an_op() {
        let about_add = complaint_about_op("'x.add' op operand #0 is odd");
        assert!(about_add.is_some());
        assert_eq!(about_add, complaint_about_op("'x.sub' op result #1 is odd"));
        assert_eq!(complaint_about_op("a use comes before its definition"), None);
    }

    #[test]
    fn the_verifier_has_the_last_word() {
        assert_eq!(
            last_error("a:1: error: cannot do this one\na:2: error: invalid\n  ^\n"),
            "invalid"
        );
    }

    #[test]
    fn messages_lose_what_varies() {
        let message =
            |ty| normalize_message(&format!("'func.return' op operand #1 has type '{ty}' in @g7"));
        assert_eq!(message("i32"), message("tensor<2x?xf32>"));
        assert!(message("i8").starts_with("'func.return' op operand"));
    }
}
