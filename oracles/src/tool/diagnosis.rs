//! Reading a tool's standard error: whether it crashed, and what makes this crash this one.

use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::process::{Ending, MAX_MEMORY, MAX_OUTPUT};
use crate::{Failure, FailureKind};

/// How many frames tell one crash from another.
const FRAMES: usize = 3;
/// LLVM prints at most 256 frames; this many mean unbounded recursion.
const OVERFLOW_FRAMES: usize = 240;
const DETAIL_LINES: usize = 40;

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

/// A verifier's message without the name of the op: a pass that builds several ops from a type
/// that they do not take has one bug. A message that names no op is about a return or some other
/// user of a wrong value, and says nothing of the bug.
pub(crate) fn verifier_signature(message: &str) -> String {
    static OP: LazyLock<Regex> = LazyLock::new(|| pattern(r"^'[\w.]+' op (operand|result)?"));
    match OP.is_match(message) {
        true => normalize_message(&OP.replace(message, "")),
        false => Failure::BYSTANDER.to_owned(),
    }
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

/// The crash or hang that ended a run, if one did.
pub(crate) fn death(ending: Ending, stderr: &str) -> Option<Failure> {
    let hang = |message: String| Some(Failure::new(FailureKind::Hang, message).with_signature(""));
    let status = match ending {
        Ending::Exited(status) => status,
        Ending::Stalled => return hang("it does not finish".to_owned()),
        Ending::OutOfMemory => return hang(format!("it grows past {} GiB", MAX_MEMORY >> 30)),
        Ending::TooMuchOutput => {
            return hang(format!("it writes more than {} MiB", MAX_OUTPUT >> 20));
        }
    };
    // A shell that wraps the tool reports a signal as 128 plus its number.
    let signal = status
        .signal()
        .or_else(|| status.code().filter(|code| (129..160).contains(code)).map(|code| code - 128));
    let is_last_words = |line: &&str| {
        [
            "LLVM ERROR",
            "Assertion `",
            "UNREACHABLE",
            "Sanitizer:",
            "panicked at",
            "terminate called",
        ]
        .iter()
        .any(|mark| line.contains(mark))
    };
    let last_words = stderr.lines().find(is_last_words).filter(|_| !status.success());
    let cause = match (last_words, signal) {
        (Some(line), _) => line.find("Assertion `").map_or(line, |at| &line[at..]).to_owned(),
        (None, Some(signal)) => format!("signal {signal}"),
        (None, None) => return None,
    };

    let frames = frames(stderr);
    let signature = if frames.len() >= OVERFLOW_FRAMES {
        format!(
            "stack overflow in {}",
            frames.iter().skip(OVERFLOW_FRAMES / 2).min().map_or("", String::as_str)
        )
    } else {
        // Which op a fatal error names depends on the case more than on the bug.
        static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"'[\w.]+'"));
        let words = last_words.map(|_| {
            normalize_message(
                &QUOTED.replace_all(cause.split(". ").next().unwrap_or_default(), "_"),
            )
        });
        words.into_iter().chain(telling_frames(&frames)).join(" < ")
    };
    let place = frames
        .iter()
        .find(|frame| !frame.contains('+'))
        .map(|frame| format!(" in {frame}"))
        .unwrap_or_default();
    let stack = stderr
        .lines()
        .skip_while(|line| !line.contains("Stack dump") && !is_last_words(line))
        .filter(|line| !line.contains("Program arguments"))
        .join("\n");
    Some(
        Failure::new(FailureKind::Crash, format!("{cause}{place}"))
            .with_signature(signature)
            .with_detail(excerpt(&stack)),
    )
}

/// The first frames with names, which stay the same from build to build. Where only a driver that
/// calls everything has one, addresses have to do.
fn telling_frames(frames: &[String]) -> Vec<String> {
    let is_driver = |frame: &&String| {
        ["walk", "Applicator", "Adaptor", "function_ref", "Pattern", "Operation::fold"]
            .iter()
            .any(|part| frame.contains(part))
    };
    let own = frames.iter().take(2 * FRAMES).take_while(|frame| !is_driver(frame));
    let named: Vec<_> =
        own.filter(|frame| !frame.contains('+')).take(FRAMES - 1).cloned().collect();
    if named.is_empty() { frames.iter().take(FRAMES).cloned().collect() } else { named }
}

/// The frames below those that report the crash: a function's bare name, or where there is none,
/// the part of the address that does not change from run to run.
fn frames(stderr: &str) -> Vec<String> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^\s*#?\d+\s+(?:(\S+)\s+)?0x[0-9a-f]+([0-9a-f]{3})\b\s*(?:in )?(.*)$")
    });
    let is_reporting = |module: &str, name: &str| {
        let names = [
            "PrintStackTrace",
            "SignalHandler",
            "report_fatal_error",
            "reportFatal",
            "llvm_unreachable",
            "abort",
            "raise",
            "__assert",
        ];
        module.starts_with("libc.")
            || name.contains("/libc.")
            || names.iter().any(|part| name.contains(part))
            || (name.is_empty() && module.starts_with("libLLVM"))
    };
    let all = stderr.lines().filter_map(|line| FRAME.captures(line));
    all.map(|parts| [1, 2, 3].map(|group| parts.get(group).map_or("", |it| it.as_str())))
        .skip_while(|&[module, _, name]| is_reporting(module, name))
        .map(|[module, offset, name]| match bare_name(name) {
            name if name.is_empty() => format!("{module}+{offset}"),
            name => name,
        })
        .collect()
}

/// A demangled function without its result type, template arguments and parameters.
pub(crate) fn bare_name(function: &str) -> String {
    let mut depth = 0usize;
    let outside = function
        .replace("(anonymous namespace)::", "")
        .chars()
        .filter(|&letter| {
            depth += usize::from(letter == '<');
            let keep = depth == 0;
            depth = depth.saturating_sub(usize::from(letter == '>'));
            keep
        })
        .collect::<String>();
    let head = outside.split(['(', '+']).next().unwrap_or_default();
    head.split_whitespace().last().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use std::process::ExitStatus;

    use super::*;

    fn segfault(base: u32, callee: &str) -> Failure {
        let stderr = format!(
            "Stack dump:\n0  libLLVM.so.22.1 0x0000{base:x}786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54\n\
             1  libc.so.6       0x0000{base:x}050\n2  libMLIR.so 0x0000{base:x}894 mlir::Foo {callee}<int>(mlir::Block*) const + 388\n\
             3  my-opt 0x0000{base:x}b62\n"
        );
        death(Ending::Exited(ExitStatus::from_raw(11)), &stderr).unwrap()
    }

    #[test]
    fn a_stack_is_the_same_wherever_the_tool_is_loaded() {
        assert_eq!(segfault(0x7f12, "a::b").signature, "a::b");
        assert_eq!(segfault(0x7f12, "a::b").signature, segfault(0x55aa, "a::b").signature);
        assert_ne!(segfault(0x7f12, "a::b").signature, segfault(0x7f12, "a::c").signature);
    }

    #[test]
    fn an_error_exit_is_no_crash() {
        assert_eq!(death(Ending::Exited(ExitStatus::from_raw(1 << 8)), "x:1:1: error: no"), None);
    }

    #[test]
    fn a_complaint_tells_a_bug_only_if_it_names_an_op() {
        let signature = verifier_signature;
        assert_eq!(
            signature("'x.add' op operand #0 is odd"),
            signature("'x.sub' op result #1 is odd")
        );
        assert_ne!(signature("'x.add' op operand #0 is odd"), Failure::BYSTANDER);
        assert_eq!(signature("a use comes before its definition"), Failure::BYSTANDER);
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
