//! The comments at the top of a finding: one `// name: value` a line.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Write};

use irsmith_oracles::{FailureKind, OracleId};
use itertools::Itertools;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::reduce::Oddity;

const MAGIC: &str = "irsmith-finding";
const FORMAT: u32 = 1;
const UPSTREAM: &str = "upstream";
pub(super) const SEEN_WITH: &str = "seen-with";

#[derive(Debug, thiserror::Error)]
pub(crate) enum HeaderError {
    #[error("it has format version {0}, and this irsmith reads only up to {FORMAT}")]
    Version(String),
    #[error("its lines end in a carriage return alone; save it with LF or CRLF")]
    LineEnds,
    #[error("its `{0}` line is missing")]
    Missing(&'static str),
    #[error("its `{0}` line has the unknown value `{1}`")]
    Unknown(&'static str, String),
}

/// Whether a bug shows on ordinary input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Priority {
    High,
    Low,
}

impl fmt::Display for Priority {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How often a case failed when it was run alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeats {
    pub failed: u32,
    pub tried: u32,
}

impl Repeats {
    fn parse(text: &str) -> Option<Self> {
        let (failed, tried) = text.split_once(" of ")?;
        Some(Self {
            failed: failed.parse::<u8>().ok()?.into(),
            tried: tried.parse::<u8>().ok()?.into(),
        })
    }
}

impl fmt::Display for Repeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.failed, self.tried)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: FailureKind,
    pub oracle: OracleId,
    pub pass: Option<String>,
    /// The guilty pattern, or `fold OP` for a folder.
    pub pattern: Option<String>,
    /// The oddities that its case cannot do without. `None` if the file does not say.
    pub needs: Option<BTreeSet<Oddity>>,
    /// Whether it was found in a project's tool, and has none of that project's ops or passes.
    pub is_upstream: bool,
    /// The test that it came from.
    pub source: Option<String>,
    /// Set if it does not always happen.
    pub repeats: Option<Repeats>,
    /// The command of the external tool.
    pub tool: Option<String>,
    pub version: String,
    pub inject: Option<String>,
    pub pipeline: String,
    /// Flags of the tool that the pipeline is run with.
    pub flags: Vec<String>,
    pub lower: Option<String>,
    /// Constants of the user's tests, with which the lowered function is also called.
    pub constants: Vec<String>,
    pub message: String,
    pub signature: String,
    pub involves: Vec<String>,
    pub seen_with: BTreeSet<String>,
    pub ops: usize,
    pub entry: Option<String>,
    pub inputs: Vec<String>,
    /// The types of the inputs, where those are of the lowered function.
    pub input_types: Vec<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub reproduce: String,
    pub patterns: Option<String>,
}

pub(super) fn first_line() -> String {
    format!("// {MAGIC}: {FORMAT}\n")
}

/// A value that could not be read back from one line as it is becomes a JSON string.
pub(super) fn escape(text: &str) -> Cow<'_, str> {
    let is_plain =
        !text.starts_with('"') && text.trim() == text && !text.contains(char::is_control);
    if is_plain { text.into() } else { serde_json::Value::from(text).to_string().into() }
}

fn unescape(text: &str) -> String {
    serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())
}

/// `text` as comment lines that each start with `name|`.
pub(super) fn comment_block(name: &str, text: &str) -> String {
    let lines = text
        .split_terminator(['\n', '\r'])
        .map(|line| format!("// {name}| {line}").trim_end().to_owned() + "\n");
    if text.is_empty() { String::new() } else { format!("//\n{}", lines.collect::<String>()) }
}

pub(super) fn read_block(name: &str, text: &str) -> String {
    let prefix = format!("// {name}|");
    let lines = text.lines().filter_map(|line| line.strip_prefix(&prefix));
    lines.flat_map(|line| [line.strip_prefix(' ').unwrap_or(line), "\n"]).collect()
}

fn named<T: DeserializeOwned>(name: &'static str, text: String) -> Result<T, HeaderError> {
    T::deserialize(text.as_str().into_deserializer())
        .map_err(|_: value::Error| HeaderError::Unknown(name, text.clone()))
}

impl Header {
    pub fn priority(&self) -> Priority {
        if self.needs.iter().flatten().next().is_none() { Priority::High } else { Priority::Low }
    }

    /// How often its case is expected to fail, if not always. Two runs may agree by luck.
    pub fn chance(&self) -> Option<Repeats> {
        let even = Repeats { failed: 1, tried: 2 };
        self.repeats.or((self.kind == FailureKind::Nondeterminism).then_some(even))
    }

    /// Of two cases of one bug, the one for which this is less is kept.
    pub fn badness(&self) -> impl Ord + use<> {
        // What shows without the probe makes a test that needs no irsmith.
        let is_nameless = self.pattern.is_none();
        (
            self.repeats.is_some(),
            self.priority(),
            is_nameless,
            self.oracle.judges_each_pattern,
            self.ops,
        )
    }

    /// All but the first line.
    pub fn fields(&self) -> String {
        let mut text = String::new();
        let mut line = |name: &str, value: Option<&str>| {
            let _ = value
                .filter(|value| !value.is_empty())
                .map(|value| writeln!(text, "// {name}: {}", escape(value)));
        };
        line("kind", Some(&self.kind.to_string()));
        line("message", Some(&self.message));
        line("pass", self.pass.as_deref());
        line("pattern", self.pattern.as_deref());
        line("priority", Some(&self.priority().to_string()));
        line("needs", Some(&self.needs.iter().flatten().join(" ")));
        line("owner", self.is_upstream.then_some(UPSTREAM));
        line("from", self.source.as_deref());
        line("repeats", self.repeats.map(|it| it.to_string()).as_deref());
        line("tool", self.tool.as_deref());
        line("version", Some(&self.version));
        line("inject", self.inject.as_deref());
        line("oracle", Some(&self.oracle.to_string()));
        line("pipeline", Some(&self.pipeline));
        self.flags.iter().for_each(|flag| line("flag", Some(flag)));
        line("lower", self.lower.as_deref());
        self.constants.iter().for_each(|constant| line("constant", Some(constant)));
        line("entry", self.entry.as_deref());
        self.inputs.iter().for_each(|input| line("input", Some(input)));
        self.input_types.iter().for_each(|ty| line("input-type", Some(ty)));
        line("expected", self.expected.as_deref());
        line("actual", self.actual.as_deref());
        line("signature", Some(&self.signature));
        line("involves", Some(&self.involves.join(" ")));
        line(SEEN_WITH, Some(&self.seen_with.iter().join(" ")));
        line("ops", Some(&self.ops.to_string()));
        line("reproduce", Some(&self.reproduce));
        text + &comment_block("patterns", self.patterns.as_deref().unwrap_or_default())
    }

    /// `None` unless the comments that `text` starts with include the line that marks a finding.
    pub fn parse(text: &str) -> Option<Result<Self, HeaderError>> {
        let comments = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let comments = comments.map_while(|line| line.strip_prefix("//"));
        let fields: Vec<_> = comments
            .filter_map(|line| line.split_once(':'))
            .map(|(name, value)| (name.trim(), value.trim()))
            .collect();
        let all = |wanted: &'static str| {
            fields.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| unescape(value))
        };
        let optional = |name| all(name).next();
        let required = |name| optional(name).ok_or(HeaderError::Missing(name));
        let words = |name| {
            optional(name).unwrap_or_default().split_whitespace().map(str::to_owned).collect_vec()
        };
        let version = optional(MAGIC)?;
        let read = || {
            if version.contains('\r') {
                return Err(HeaderError::LineEnds);
            }
            if version != FORMAT.to_string() {
                return Err(HeaderError::Version(version));
            }
            Ok(Self {
                kind: named("kind", required("kind")?)?,
                oracle: required("oracle").and_then(|name| {
                    OracleId::named(&name).ok_or(HeaderError::Unknown("oracle", name))
                })?,
                pass: optional("pass"),
                pattern: optional("pattern"),
                needs: optional("priority").map(|_| {
                    words("needs").into_iter().filter_map(|it| named("needs", it).ok()).collect()
                }),
                is_upstream: optional("owner").is_some_and(|owner| owner == UPSTREAM),
                source: optional("from"),
                repeats: optional("repeats")
                    .map(|text| Repeats::parse(&text).ok_or(HeaderError::Unknown("repeats", text)))
                    .transpose()?,
                tool: optional("tool"),
                version: optional("version").unwrap_or_default(),
                inject: optional("inject"),
                pipeline: required("pipeline")?,
                flags: all("flag").collect(),
                lower: optional("lower"),
                constants: all("constant").collect(),
                message: optional("message").unwrap_or_default(),
                signature: optional("signature").unwrap_or_default(),
                involves: words("involves"),
                seen_with: words(SEEN_WITH).into_iter().collect(),
                ops: required("ops")
                    .and_then(|ops| ops.parse().map_err(|_| HeaderError::Unknown("ops", ops)))?,
                entry: optional("entry"),
                inputs: all("input").collect(),
                input_types: all("input-type").collect(),
                expected: optional("expected"),
                actual: optional("actual"),
                reproduce: required("reproduce")?,
                patterns: Some(read_block("patterns", text))
                    .filter(|patterns| !patterns.is_empty()),
            })
        };
        Some(read())
    }

    /// The `irsmith` command that shows the finding in `file`.
    pub fn command(&self, file: &str) -> Vec<String> {
        // Naming the pipeline would replace the recorded one, and its flags with it.
        let pipeline =
            Some(&self.pipeline).filter(|it| *it != "builtin.module()" && self.flags.is_empty());
        let options = [
            ("--opt", self.tool.as_ref()),
            ("--pipeline", pipeline),
            ("--inject", self.inject.as_ref()),
        ];
        let options =
            options.into_iter().filter_map(|(flag, value)| Some([flag, value?])).flatten();
        ["irsmith", "check", file].into_iter().chain(options).map(str::to_owned).collect()
    }
}
