//! The frames of a crash, and which of them tell it from others.

use std::fmt;
use std::hash::Hasher;
use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::symbols::{Function, locate};
use crate::diagnostics::pattern;

/// LLVM prints at most 256 frames; this many mean unbounded recursion.
const OVERFLOW_FRAMES: usize = 240;
/// How many frames LLVM's signal handler takes, with the kernel's return address.
const HANDLER_FRAMES: usize = 4;
/// How far down a stack anything is looked for.
const DEPTH: usize = 12;

/// Functions that report a crash.
const REPORTERS: [&str; 9] = [
    "PrintStackTrace",
    "SignalHandler",
    "report_fatal_error",
    "report_bad_alloc_error",
    "reportFatal",
    "llvm_unreachable",
    "__assert",
    "__glibcxx_assert",
    "__sanitizer",
];
/// Functions that call every pattern, folder, verifier or pass.
const DRIVERS: [&str; 5] = [
    "mlir::PatternApplicator::",
    "mlir::Operation::fold(",
    "OpToOpPassAdaptor",
    "mlir::verify(",
    "mlir::MlirOptMain",
];

#[derive(Clone, Debug, PartialEq, Eq)]
struct Frame {
    /// The file name of the program or library.
    module: String,
    function: Function,
    /// Where in the module it is, if that is known. It holds for one build only.
    address: Option<u64>,
}

impl Frame {
    fn name(&self) -> Option<&str> {
        match &self.function {
            Function::Named { name, .. } => Some(name),
            _ => None,
        }
    }

    fn mentions(&self, parts: &[&str]) -> bool {
        self.name().is_some_and(|name| parts.iter().any(|part| name.contains(part)))
    }

    fn is_in_runtime(&self) -> bool {
        let runtimes =
            ["libc.", "libc-", "libpthread", "libstdc++", "libc++", "libasan", "libubsan"];
        runtimes.iter().any(|library| self.module.starts_with(library))
    }

    fn is_in_probe(&self) -> bool {
        self.module.starts_with("irsmith-") || self.mentions(&["irsmith_probe::", "__wrap_"])
    }

    /// Whether it is an instance of a library's template for code of one pass.
    fn holds_callback(&self) -> bool {
        let arguments = self.name().and_then(|name| name.split_once('<'));
        arguments.is_some_and(|(_, rest)| {
            ["lambda", "$_", "(anonymous"].iter().any(|it| rest.contains(it))
        })
    }

    /// Whether it is a container, an accessor or a builder, which any bug can end up in.
    fn is_generic(&self) -> bool {
        static LIBRARY: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(llvm::|std::|__|mlir::detail::|mlir::[A-Z]\w*::)"));
        self.name().is_some_and(|name| LIBRARY.is_match(&bare_name(name))) && !self.holds_callback()
            || self.module.starts_with("libLLVM")
    }

    /// What stands for it in a signature. A function without a name is known by its size, which
    /// survives relinking as its address does not.
    fn label(&self) -> String {
        match &self.function {
            Function::Named { name, .. } if self.holds_callback() => {
                let mut hasher = fnv::FnvHasher::default();
                hasher.write(name.as_bytes());
                format!("{}#{:06x}", bare_name(name), hasher.finish() & 0xff_ffff)
            }
            Function::Named { name, .. } => bare_name(name),
            Function::Unnamed { offset, size } => format!("{}+{offset:#x}/{size:#x}", self.module),
            Function::Unknown { page_offset } => format!("{}+{page_offset:03x}", self.module),
        }
    }
}

/// The frames of a crash, innermost first, without those that only report it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stack {
    frames: Vec<Frame>,
    is_overflow: bool,
}

/// One line of a stack, in any of the forms that LLVM and the sanitizers print.
fn read_frame(line: &str, is_return_address: bool) -> Option<Frame> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x)^\s*\#?\d+\s+ (?:(?<module>\S+)\s+)? 0x[0-9a-f]*(?<page>[0-9a-f]{3})\b \s*(?:in\ )?
              (?<name>.*?) (?:\ \+\ (?<into>\d+))?
              (?:\s*\((?<path>/[^()]*)\+0x(?<offset>[0-9a-f]+)\).* | \s+\S+:\d+(?::\d+)?)?$",
        )
    });
    let parts = FRAME.captures(line)?;
    let part = |name| parts.name(name).map_or("", |it| it.as_str());
    let (path, hex) = (Path::new(part("path")), |name| u64::from_str_radix(part(name), 16).ok());
    let function = match part("name") {
        "" => hex("offset").and_then(|offset| locate(path, offset, is_return_address)),
        name => Some(Function::Named {
            name: name.to_owned(),
            offset: part("into").parse().unwrap_or(0),
        }),
    };
    Some(Frame {
        module: path
            .file_name()
            .map_or(part("module").into(), |it| it.to_string_lossy().into_owned()),
        function: function.unwrap_or(Function::Unknown { page_offset: hex("page")? }),
        address: hex("offset"),
    })
}

impl Stack {
    /// The first stack in `report`.
    pub fn read(report: &str) -> Self {
        let is_frame = |line: &&str| {
            line.trim_start_matches([' ', '#'])
                .split_once(' ')
                .is_some_and(|(number, rest)| number.parse::<u32>().is_ok() && rest.contains("0x"))
        };
        let lines = report.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
        let read = |(at, line)| read_frame(line, at != HANDLER_FRAMES);
        let mut frames = lines.enumerate().filter_map(read).collect_vec();
        let is_overflow = frames.len() >= OVERFLOW_FRAMES;
        // A stripped tool does not name its handler, but the C library always comes next.
        if report.contains("Stack dump") {
            let handler = frames.iter().take(HANDLER_FRAMES + 1).position(Frame::is_in_runtime);
            let is_nameless = frames.iter().all(|frame| frame.name().is_none());
            frames.drain(
                ..handler.unwrap_or(if is_nameless { HANDLER_FRAMES.min(frames.len()) } else { 0 }),
            );
        }
        let is_reporting = |frame: &Frame| {
            frame.is_in_runtime()
                || frame.mentions(&REPORTERS)
                || frame.name().is_some_and(|name| ["abort", "raise"].contains(&name))
                || frame.name().is_none() && frame.module.starts_with("libLLVM")
        };
        let frames = frames.into_iter().skip_while(is_reporting);
        Self { frames: frames.filter(|frame| !frame.is_in_probe()).collect(), is_overflow }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn is_in_verifier(&self) -> bool {
        let mut callers =
            self.frames.iter().skip_while(|frame| !frame.mentions(&["mlir::verify("]));
        callers.nth(1).is_some_and(|caller| caller.mentions(&["OpToOpPassAdaptor::run"]))
    }

    /// Whether it has names, and they show that no pass or parser was running.
    pub fn is_after_passes(&self) -> bool {
        let has = |parts: &[&str]| self.frames.iter().any(|frame| frame.mentions(parts));
        has(&["mlir::MlirOptMain", "llvm::llvm_shutdown"])
            && !has(&["OpToOpPassAdaptor", "parseSourceFile", "parseAsmSourceFile"])
    }

    /// Whether a pattern driver was running.
    pub fn is_in_pattern_driver(&self) -> bool {
        let drivers = ["mlir::applyPatternsGreedily", "mlir::OperationConverter::"];
        self.frames.iter().any(|frame| frame.mentions(&drivers))
    }

    pub fn innermost_name(&self) -> Option<String> {
        let mut own = self.above_driver().iter().filter(|frame| !frame.is_in_runtime());
        own.find_map(|frame| frame.name().map(bare_name))
    }

    fn above_driver(&self) -> &[Frame] {
        let frames = &self.frames[..self.frames.len().min(DEPTH)];
        let driver = frames.iter().position(|frame| frame.mentions(&DRIVERS));
        &frames[..driver.unwrap_or(frames.len())]
    }

    /// The labels of the frames that tell this crash from others, each with its address if it has no
    /// name. They are the first two that belong to one pass or dialect, and the library function
    /// that those had called.
    pub fn signature(
        &self,
        has_last_words: bool,
        is_assertion: bool,
    ) -> Vec<(String, Option<u64>)> {
        let describe =
            |frame: &Frame| (frame.label(), frame.address.filter(|_| frame.name().is_none()));
        if self.is_overflow {
            let cycle = self.frames.iter().skip(OVERFLOW_FRAMES / 2).map(Frame::label).min();
            return vec![(format!("stack overflow in {}", cycle.unwrap_or_default()), None)];
        }
        let frames = self.above_driver();
        // Without names, any frame may be an accessor, or a part of reporting an error.
        let is_stripped = frames.iter().all(|frame| frame.name().is_none());
        let wanted = 2
            + usize::from(is_stripped)
            + usize::from(is_assertion || is_stripped && has_last_words);
        let Some(first) = frames.iter().position(|frame| !frame.is_generic()) else {
            return self.frames.iter().take(wanted + 1).map(describe).collect();
        };
        let own = frames[first..].iter().filter(|frame| !frame.is_generic()).take(wanted);
        let own =
            own.take_while_inclusive(|frame| !frame.mentions(&["::matchAndRewrite(", "::fold("]));
        frames[..first].last().into_iter().chain(own).map(describe).collect()
    }

    /// Whether `label`, from a stored signature, could be of this stack. A bare address could be of
    /// any, since it holds for one build only.
    pub fn agrees_with(&self, label: &str) -> bool {
        static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\S*\+[0-9a-f]{3}$"));
        let is_it = |frame: &Frame| {
            frame.label() == label || frame.name().is_some_and(|it| bare_name(it) == label)
        };
        match label.strip_prefix("stack overflow in ") {
            Some(_) => self.is_overflow,
            None => {
                ADDRESS.is_match(label)
                    || REPORTERS.iter().any(|reporter| label.contains(reporter))
                    || self.frames.iter().take(DEPTH).any(is_it)
            }
        }
    }

    pub fn has_same_path(&self, other: &Self) -> bool {
        !self.is_empty() && self.above_driver() == other.above_driver()
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.frames.iter().enumerate().try_for_each(|(at, frame)| match frame.name() {
            Some(name) => writeln!(f, "#{at} {name}"),
            None => writeln!(f, "#{at} {}", frame.label()),
        })
    }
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
