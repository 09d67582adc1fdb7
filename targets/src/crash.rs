//! Reading a tool's standard error: whether it crashed, and what makes this crash this one.

use std::os::unix::process::ExitStatusExt;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::Abort;
use crate::diagnostics::{excerpt, normalize_message, pattern};
use crate::process::{Ending, MAX_MEMORY, MAX_OUTPUT};

/// How many frames tell one crash from another.
const FRAMES: usize = 3;
/// LLVM prints at most 256 frames; this many mean unbounded recursion.
const OVERFLOW_FRAMES: usize = 240;

/// How a target died.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Its last words or its signal, and where, in a line.
    pub message: String,
    /// What stays the same across the cases that crash in this way.
    pub signature: String,
    /// The stack, as the target printed it.
    pub stack: String,
}

impl Crash {
    /// A crash of which no more is known.
    pub fn without_stack(message: impl Into<String>, signature: impl Into<String>) -> Self {
        Self { message: message.into(), signature: signature.into(), stack: String::new() }
    }
}

/// The crash or hang that ended a run, if one did.
pub(crate) fn death(ending: Ending, stderr: &str) -> Option<Abort> {
    let hang = |message: String| Some(Abort::Hung(message));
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
    Some(Crash { message: format!("{cause}{place}"), signature, stack: excerpt(&stack) }.into())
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
pub fn bare_name(function: &str) -> String {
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

    fn segfault(base: u32, callee: &str) -> Crash {
        let stderr = format!(
            "Stack dump:\n0  libLLVM.so.22.1 0x0000{base:x}786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54\n\
             1  libc.so.6       0x0000{base:x}050\n2  libMLIR.so 0x0000{base:x}894 mlir::Foo {callee}<int>(mlir::Block*) const + 388\n\
             3  my-opt 0x0000{base:x}b62\n"
        );
        match death(Ending::Exited(ExitStatus::from_raw(11)), &stderr) {
            Some(Abort::Crashed(crash)) => *crash,
            other => panic!("{other:?}"),
        }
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
}
