//! Whether a run crashed, however the news arrives.
//!
//! A launcher may turn the signal into an exit code or lose it altogether, and a sanitizer may
//! report and carry on. So the tool's standard error counts as much as its status.

mod stack;
mod symbols;

use std::borrow::Cow;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;

use regex::Regex;
use rustix::process::Signal;

use self::stack::Stack;
pub use self::stack::bare_name;
use crate::Abort;
use crate::diagnostics::{excerpt, normalize_message, pattern};
use crate::process::{Ending, MAX_MEMORY, MAX_OUTPUT};

/// The signals that a program brings on itself.
const FAULTS: [Signal; 7] =
    [Signal::ILL, Signal::TRAP, Signal::ABORT, Signal::BUS, Signal::FPE, Signal::SEGV, Signal::SYS];
/// What stands between the parts of a signature.
const CALLED_BY: &str = " < ";

/// How a target died.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Its last words or its signal, and where, in a line.
    pub message: String,
    /// What stays the same across the cases that crash in this way, and across builds.
    pub signature: String,
    /// Its last words and its stack, with the names that could be found.
    pub report: String,
    /// Whether it may have been ended from outside, so that one sighting proves nothing.
    pub may_be_killed: bool,
    /// Where the signature's frames without names are. Two such functions may be of one size, but
    /// within one build this tells them apart.
    pub addresses: Vec<u64>,
    is_of_damaged_heap: bool,
    words: Option<String>,
    stack: Stack,
}

impl Crash {
    /// A crash of which no more is known.
    pub fn without_stack(message: impl Into<String>, signature: impl Into<String>) -> Self {
        let (message, signature) = (message.into(), signature.into());
        let (words, report) = (Some(signature.clone()), String::new());
        Self {
            message,
            signature,
            report,
            may_be_killed: false,
            addresses: Vec::new(),
            is_of_damaged_heap: false,
            words,
            stack: Stack::default(),
        }
    }

    /// Whether nothing in it contradicts the `signature` of a stored crash, which may be from
    /// another build of the tool or an earlier irsmith.
    pub fn agrees_with(&self, signature: &str) -> bool {
        let mut parts: Vec<_> = signature.split(CALLED_BY).filter(|it| !it.is_empty()).collect();
        // What was caught and put in words there may run on into a signal in this build.
        if let ([words, _, ..], None) = (&parts[..], &self.words)
            && words.contains(' ')
        {
            parts.remove(0);
        }
        let agrees =
            |part: &str| self.words.as_deref() == Some(part) || self.stack.agrees_with(part);
        let is_contradicted = signature.is_empty() && self.words.is_some();
        signature == self.signature || !is_contradicted && parts.into_iter().all(agrees)
    }

    /// Whether it came when the passes were done, as damage to the heap does. Its stack then says
    /// nothing of the cause.
    pub fn is_after_passes(&self) -> bool {
        self.stack.is_after_passes()
    }

    /// Whether the C library ended it, on finding that its heap was damaged some time before.
    pub fn is_of_damaged_heap(&self) -> bool {
        self.is_of_damaged_heap
    }

    /// Whether the tool chose to die, as it does at an assertion. A wild size makes it run out of
    /// memory, which is no choice.
    pub fn is_deliberate(&self) -> bool {
        self.words.as_ref().is_some_and(|words| !words.contains("out of memory"))
    }

    /// Whether both are in one named function, whoever called it.
    pub fn is_in_same_function(&self, other: &Self) -> bool {
        self.stack.innermost_name().is_some_and(|it| Some(it) == other.stack.innermost_name())
    }

    /// The innermost function that has a name.
    pub fn function(&self) -> Option<String> {
        self.stack.innermost_name()
    }

    /// Whether a pattern driver was running.
    pub fn is_in_pattern_driver(&self) -> bool {
        self.stack.is_in_pattern_driver()
    }

    /// Whether the verifier crashed on the output of a pass.
    pub fn is_in_verifier(&self) -> bool {
        self.stack.is_in_verifier()
    }

    /// Whether there is a stack to tell it from other crashes by.
    pub fn has_stack(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Whether both came the same way from a driver to the same instruction, in one build.
    pub fn has_same_path(&self, other: &Self) -> bool {
        self.words == other.words && self.stack.has_same_path(&other.stack)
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
    let stderr = &*without_prefix(stderr);
    let signal =
        signal_of(status).or_else(|| signal_named_in(stderr).filter(|_| !status.success()));
    let start = start_of_report(stderr);
    if signal.is_none() && start.is_none() {
        return None;
    }
    let report = &stderr[start.unwrap_or(0)..];
    let last_words = start.and_then(|_| last_words(report));
    let stack = Stack::read(report);
    let cause = match (last_words, signal) {
        (Some(words), _) => words.to_owned(),
        (None, Some(signal)) => format!("signal {signal}"),
        (None, None) => "a fatal signal".to_owned(),
    };
    let words = last_words.map(without_particulars);
    let (frames, addresses): (Vec<_>, Vec<_>) = stack
        .signature(last_words.is_some(), last_words.is_some_and(is_assertion))
        .into_iter()
        .unzip();
    let place = stack.innermost_name().map(|name| format!(" in {name}")).unwrap_or_default();
    let first_line = report.lines().next().filter(|_| last_words.is_some());
    let crash = Crash {
        message: format!("{cause}{place}"),
        signature: words.iter().cloned().chain(frames).collect::<Vec<_>>().join(CALLED_BY),
        report: excerpt(format!("{}\n{stack}", first_line.unwrap_or_default()).trim()),
        may_be_killed: start.is_none() && signal.is_some_and(|it| !is_fault(it)),
        addresses: addresses.into_iter().flatten().collect(),
        is_of_damaged_heap: last_words.is_none() && DAMAGED_HEAP.is_match(stderr),
        words,
        stack,
    };
    Some(crash.into())
}

fn is_fault(signal: i32) -> bool {
    FAULTS.iter().any(|fault| fault.as_raw() == signal)
}

/// A shell passes a signal on as 128 plus its number, and a Python launcher as 256 less it.
fn signal_of(status: ExitStatus) -> Option<i32> {
    status.signal().or_else(|| match status.code()? {
        code @ 129..160 => Some(code - 128),
        code => Some(256 - code).filter(|&it| is_fault(it) || it == Signal::KILL.as_raw()),
    })
}

/// The signal that a wrapper has put in words, as a shell and Python do, and not in its status.
fn signal_named_in(stderr: &str) -> Option<i32> {
    static SHELL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)^(?:\S+: line \d+: +\d+ )?(Segmentation fault|Aborted|Illegal instruction|Bus error|Floating point exception)\b",
        )
    });
    static PYTHON: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^subprocess\.\w+: .* died with <Signals\.\w+: (\d+)>"));
    let Some(found) = SHELL.captures(stderr) else {
        return PYTHON.captures(stderr)?[1].parse().ok();
    };
    let signal = match &found[1] {
        "Segmentation fault" => Signal::SEGV,
        "Aborted" => Signal::ABORT,
        "Illegal instruction" => Signal::ILL,
        "Bus error" => Signal::BUS,
        _ => Signal::FPE,
    };
    Some(signal.as_raw())
}

/// `stderr` without what a wrapper has put before each line of a stack dump, such as a time.
fn without_prefix(stderr: &str) -> Cow<'_, str> {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?m)^([^"%\n]+)Stack dump(?::$| without)"#));
    let Some(found) = MARK.captures(stderr) else { return stderr.into() };
    let rests = stderr.lines().map(|line| line.get(found[1].len()..).unwrap_or_default());
    rests.flat_map(|rest| [rest, "\n"]).collect()
}

/// Lines with which a dying program says why. Each is anchored, since a diagnostic may quote
/// IR that holds any text.
static LAST_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?mx)^(?:
            (LLVM\ ERROR:.*)
          | [^\s"%<][^"\n]*?:\d+:\ [^\n]*?(Assertion\ [`'].*failed.*)
          | (Assertion\ failed:.*)
          | [^\s"%<][^"\n]*?(?::\d+|\)):\ (runtime\ error:.*)
          | (?:==\d+==\s*)?(?:ERROR|WARNING):\ (\w+Sanitizer:.*)
          | (UNREACHABLE\ executed.*)
          | (terminate\ called.*)
          | (thread\ .*panicked\ at.*)
        )"#,
    )
});

/// What glibc's allocator says before it aborts.
static DAMAGED_HEAP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^(?:(?:malloc|free|realloc|munmap_chunk|malloc_consolidate)\(\): |corrupted |double free or )",
    )
});

/// Where in `stderr` the tool starts to report a crash.
pub(crate) fn start_of_report(stderr: &str) -> Option<usize> {
    static STACK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^Stack dump(:$| without)"));
    [&LAST_WORDS, &STACK].into_iter().filter_map(|it| Some(it.find(stderr)?.start())).min()
}

fn last_words(report: &str) -> Option<&str> {
    let found = LAST_WORDS.captures(report)?;
    found.iter().skip(1).flatten().next().map(|words| words.as_str())
}

fn is_assertion(words: &str) -> bool {
    words.starts_with("Assertion")
}

/// Which op, type or number a message names depends on the case more than on the bug.
fn without_particulars(words: &str) -> String {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"'[\w.]+'"));
    let words = match words.strip_prefix("runtime error: ") {
        Some(what) => what.split(':').next().unwrap_or(what),
        None => words.split(". ").next().unwrap_or(words),
    };
    normalize_message(&QUOTED.replace_all(words, "_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEGV: i32 = 11;

    fn crash(status: i32, stderr: &str) -> Option<Crash> {
        match death(Ending::Exited(ExitStatus::from_raw(status)), stderr)? {
            Abort::Crashed(crash) => Some(*crash),
            other => panic!("{other:?}"),
        }
    }

    /// A dump with LLVM's handler on top of `functions`, in a tool that is loaded at `base`.
    fn dump(base: u32, functions: &[&str]) -> String {
        let handler = ["tool", "tool", "tool", "libc.so.6"].map(|module| (module, ""));
        let frames = handler.into_iter().chain(functions.iter().map(|&name| ("tool", name)));
        let lines = frames
            .enumerate()
            .map(|(at, (module, name))| format!("{at}  {module} 0x0000{base:x}{at:03x} {name}\n"));
        format!("Stack dump:\n0.\tProgram arguments: tool\n{}", lines.collect::<String>())
    }

    fn signature(functions: &[&str]) -> String {
        crash(SEGV, &dump(0x7f12, functions)).unwrap().signature
    }

    #[test]
    fn a_wrapper_may_put_a_crash_in_words_of_its_own() {
        let dump = dump(0x7f12, &["a::b() + 1"]);
        let prefixed: String = dump.lines().map(|line| format!("[opt] {line}\n")).collect();
        assert_eq!(crash(1 << 8, &prefixed).unwrap().signature, signature(&["a::b() + 1"]));
        for words in [
            "./w.sh: line 2:  77 Segmentation fault      my-opt",
            "subprocess.CalledProcessError: Command 'x' died with <Signals.SIGSEGV: 11>.",
        ] {
            assert_eq!(crash(1 << 8, words).unwrap().message, "signal 11");
        }
        for place in ["/a b/p.cpp:13:62", "(/x/libp.so+0x1234)"] {
            assert!(crash(0, &format!("{place}: runtime error: overflow")).is_some());
        }
    }

    #[test]
    fn a_bare_signal_is_not_an_assertion() {
        let assertion = crash(6, "opt: a.cpp:6: void f(): Assertion `x' failed.").unwrap();
        assert!(!assertion.agrees_with(&crash(SEGV, "").unwrap().signature));
    }

    #[test]
    fn a_crash_is_the_same_however_its_status_arrives_and_wherever_the_tool_is_loaded() {
        let functions = ["mlir::Foo a::b<int>(mlir::Block*) const + 388"];
        for (base, status) in
            [(0x55aa, SEGV), (1, (128 + SEGV) << 8), (2, (256 - SEGV) << 8), (3, 0), (4, 1 << 8)]
        {
            assert_eq!(
                crash(status, &dump(base, &functions)).unwrap().signature,
                signature(&functions)
            );
        }
        assert_eq!(crash((256 - SEGV) << 8, "").unwrap().message, "signal 11");
    }

    #[test]
    fn an_error_is_no_crash_whatever_it_quotes() {
        for status in [1 << 8, 255 << 8] {
            let stderr = "<stdin>:1:1: error: no\n  cf.assert %x, \"a.c:1: Assertion `x' failed\"\n\
                          %0 = \"t.op\"() {a = \"LLVM ERROR: a.c:1:2: runtime error: x\"}\n";
            assert_eq!(crash(status, stderr), None);
        }
    }

    #[test]
    fn sanitizers_and_assertions_are_crashes_whatever_the_status() {
        for (stderr, cause) in [
            ("p.cpp:13:62: runtime error: signed integer overflow: 1 + 2 cannot", "runtime error"),
            (
                "/usr/include/stl_vector.h:1123: T& std::vector<T>::at(int): Assertion '__n < size()' failed.",
                "Assertion '",
            ),
            ("my-opt: a.cpp:6: void f(bool): Assertion `ok && \"why\"' failed.", "Assertion `"),
            (
                "==12==ERROR: AddressSanitizer: heap-use-after-free on address 0x60",
                "AddressSanitizer",
            ),
        ] {
            assert!(crash(0, stderr).unwrap().message.starts_with(cause), "{stderr}");
        }
    }

    #[test]
    fn the_caller_of_an_accessor_tells_the_bug() {
        let through = |pattern| {
            signature(&["mlir::FloatType::getWidth()", "mlir::Type::getWidth()", pattern])
        };
        assert_ne!(through("A::matchAndRewrite()"), through("B::matchAndRewrite()"));
    }

    #[test]
    fn what_called_the_driver_does_not_tell_it() {
        let through = |pass| signature(&["my::Op::fold()", "mlir::Operation::fold()", pass]);
        assert_eq!(through("A::runOnOperation()"), through("B::runOnOperation()"));
    }

    #[test]
    fn lambdas_that_were_inlined_into_a_walk_are_told_apart() {
        let inlined = |pass| {
            signature(&[&format!(
                "void llvm::function_ref<void ()>::callback_fn<{pass}::run()::{{lambda()#1}}>(long)"
            )])
        };
        assert_ne!(inlined("A"), inlined("B"));
    }

    #[test]
    fn a_stored_signature_is_held_to_its_names_and_not_to_bare_addresses() {
        let crash =
            crash(SEGV, &dump(1, &["mlir::Type::isIndex()", "mlir::Builder::get()", "my::f()"]))
                .unwrap();
        assert!(crash.agrees_with("mlir::Type::isIndex < mlir::Builder::get"));
        assert!(crash.agrees_with("tool+786 < tool+053"));
        assert!(!crash.agrees_with("mlir::Type::isIndex < my::g"));
        assert!(crash.agrees_with("Assertion `x' failed. < my::f"));
        assert!(!crash.agrees_with("Assertion `x' failed."));
    }
}
