//! A finding: one `.mlir` file that says what went wrong, reproduces it, and is a `lit` test.

mod header;
mod lit;
mod markdown;
mod tools;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use irsmith_interp::{format_datum, parse_datum};
use irsmith_ir::{Call, Diagnostic, Module, ParseOptions};
use irsmith_oracles::{Case, Check, Evidence, Failure, FailureKind, Witness, facts};
use irsmith_passes::{PatternSet, Pipeline, Step};
use irsmith_targets::harness::{MAIN, parameter_types};
use irsmith_targets::probe::FOLDER;
use irsmith_targets::{Description, Target};
use itertools::Itertools;
use regex::Regex;

pub(crate) use self::header::{Header, HeaderError, Priority, Repeats};
pub(crate) use self::lit::Test;
pub(crate) use self::tools::ToolFolders;
use crate::bugs::Key;
use crate::reduce::{Oddity, count_ops};
use crate::suite::calls_for;
use crate::triage::Suspect;

/// Why a file is not a finding that can be run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FindingError {
    #[error(transparent)]
    Header(#[from] HeaderError),
    #[error(transparent)]
    Ir(#[from] Diagnostic),
    #[error("its `{0}` line is wrong: {1}")]
    Field(&'static str, String),
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub header: Header,
    /// That of its case if it is new, and else as the header has it.
    pub key: Key,
    /// The whole file.
    pub text: String,
    /// A C++ program that shows it without irsmith.
    pub program: Option<String>,
}

impl Finding {
    /// The file for `suspect`, with this `lit` test and this further evidence.
    pub fn new(suspect: &Suspect, target: &dyn Target, test: &Test, evidence: Evidence) -> Self {
        let Suspect { check, case, failure, repeats, source, .. } = suspect;
        let (key, Description { version, command, .. }) = (Key::of(suspect), target.description());
        let (witness, mut needs) = (failure.witness(), oddities(check, case, &failure.message));
        // An oracle may vary the case's call, and it is the varied one that the file holds.
        let shown_by = witness.filter(|it| it.parameters.is_none());
        needs.extend(shown_by.into_iter().flat_map(|it| Oddity::in_call(&case.module, &it.call)));
        needs.extend(suspect.needs_undefined_input.then_some(Oddity::UndefinedInput));
        let mut header = Header {
            kind: failure.kind(),
            oracle: check.oracle,
            pass: failure.pass.clone(),
            pattern: failure.pattern.clone(),
            needs: Some(needs),
            is_upstream: is_projects_tool(&command) && !has_own_parts(check, case, failure),
            source: source.clone(),
            repeats: *repeats,
            tool: (!command.is_empty()).then(|| quoted(&command)),
            version,
            inject: target.planted_fault().map(|fault| fault.name().to_owned()),
            pipeline: check.pipeline.to_string(),
            flags: check.pipeline.flags().cloned().collect(),
            lower: check.lower.as_ref().map(Pipeline::to_string),
            constants: match witness.is_some_and(|it| it.parameters.is_some()) {
                true => check.constants.clone(),
                false => Vec::new(),
            },
            message: match repeats {
                Some(repeats) => {
                    format!("{} (it does not always happen: {repeats} runs alone)", failure.message)
                }
                None => failure.message.clone(),
            },
            signature: key.signature.clone(),
            involves: key.involves.clone(),
            seen_with: key.seen_with.clone(),
            ops: count_ops(&case.module),
            entry: witness.map(|witness| witness.call.entry.clone()),
            inputs: witness
                .map(|witness| format_arguments(&case.module, witness))
                .unwrap_or_default(),
            input_types: witness
                .iter()
                .flat_map(|it| it.parameters.iter().flatten())
                .map(|&ty| case.module.type_to_string(ty))
                .collect(),
            expected: witness.map(|witness| witness.expected.clone()),
            actual: witness.map(|witness| witness.actual.clone()),
            reproduce: String::new(),
            patterns: case.patterns().map(PatternSet::to_string),
        };
        header.reproduce = quoted(&header.command("FILE"));
        let shown = [
            ("custom", test.in_own_syntax()),
            ("output", failure.output.as_deref().unwrap_or(test.unverified_output())),
            ("detail", &failure.detail),
            ("valgrind", evidence.valgrind.as_deref().unwrap_or_default()),
        ];
        let appendix = shown.map(|(name, text)| header::comment_block(name, text)).concat();
        let body = test.text();
        let rest = format!("{}\n{}\n{appendix}", header.fields(), body.trim_end());
        Self {
            text: format!("{}{}{rest}", header::first_line(), test.directives(&header, &rest)),
            header,
            key,
            program: evidence.program,
        }
    }

    /// `None` if `text` does not claim to be a finding.
    pub fn parse(text: &str) -> Option<Result<Self, HeaderError>> {
        Some(Header::parse(text)?.map(|header| Self {
            key: Key::recorded(&header),
            header,
            text: text.to_owned(),
            program: None,
        }))
    }

    /// It with its priority, which an earlier release did not store.
    pub fn ranked(mut self, path: &Path) -> Self {
        if self.header.needs.is_none()
            && let (Ok(check), Ok(case)) = (self.check(), self.case(path))
        {
            self.header.needs = Some(oddities(&check, &case, &self.header.message));
        }
        self
    }

    /// Whether both run the same IR in the same way, and fail alike.
    pub fn is_same_case(&self, other: &Self) -> bool {
        let essence = |it: &Self| Header { seen_with: BTreeSet::new(), ..it.header.clone() };
        self.header.signature == other.header.signature
            && essence(self) == essence(other)
            && self.ir() == other.ir()
    }

    /// Notes what other cases of its bug were seen with, so that as a known bug it accepts them.
    pub fn add_seen_with(&mut self, more: &BTreeSet<String>) {
        self.key.seen_with.extend(more.iter().cloned());
        self.header.seen_with.clone_from(&self.key.seen_with);
        let start = format!("// {}: ", header::SEEN_WITH);
        let new =
            format!("{start}{}\n// ops: ", header::escape(&self.key.seen_with.iter().join(" ")));
        let others: String =
            self.text.split_inclusive('\n').filter(|it| !it.starts_with(&start)).collect();
        self.text = others.replacen("\n// ops: ", &format!("\n{new}"), 1);
    }

    /// The IR without the comments around it.
    pub fn ir(&self) -> String {
        self.text.lines().filter(|line| !line.starts_with("//")).join("\n").trim().to_owned()
    }

    /// What the pass made of the IR, if the file has that.
    pub fn output(&self) -> String {
        header::read_block("output", &self.text)
    }

    /// A diff, a stack, or the tool's own words.
    pub fn detail(&self) -> String {
        header::read_block("detail", &self.text)
    }

    pub fn check(&self) -> Result<Check, FindingError> {
        let pipeline = |name, text: &str| {
            text.parse::<Pipeline>().map_err(|error| FindingError::Field(name, error.to_string()))
        };
        let mut check = Check::new(
            self.header.oracle,
            pipeline("pipeline", &self.header.pipeline)?.with_flags(&self.header.flags),
        );
        check.lower =
            self.header.lower.as_deref().map(|text| pipeline("lower", text)).transpose()?;
        check.constants.clone_from(&self.header.constants);
        Ok(check)
    }

    /// Whether the verifier of one of upstream's dialects crashes on the input, before any pass.
    pub fn is_crash_of_upstream_verifier(&self) -> bool {
        static VERIFIER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\bmlir::(\w+)::\w+::verify").expect("the pattern is a literal")
        });
        let Header { kind, pass, signature, .. } = &self.header;
        (*kind, pass) == (FailureKind::Crash, &None)
            && VERIFIER
                .captures(signature)
                .is_some_and(|it| facts::is_upstream(&it[1].to_lowercase()))
    }

    /// A declaration of `entry` as it is after lowering, if the inputs are for that.
    fn lowered_signature(
        &self,
        entry: &str,
        like: &Module,
    ) -> Result<Option<Module>, FindingError> {
        if self.header.input_types.is_empty() {
            return Ok(None);
        }
        let text = format!(
            "func.func private @{}({})",
            like.attr_to_string(like.string_attr(entry)),
            self.header.input_types.join(", ")
        );
        let declared = Module::parse_with(&text, &ParseOptions::default());
        declared.map(Some).map_err(|error| FindingError::Field("input-type", error.message))
    }

    /// The case as it failed: without the `@main` that was added to supply its inputs.
    pub fn case(&self, path: &Path) -> Result<Case, FindingError> {
        let mut module = Module::parse_with(
            &self.text,
            &ParseOptions::default().file(path.display().to_string()).allow_unregistered(true),
        )?;
        if !self.header.oracle.takes_invalid_ir {
            module.verify()?;
        }
        if module.first_op(module.body()).is_none() && self.header.ops > 0 {
            return Err(FindingError::Field(
                "ops",
                "the file has no IR; it may have been cut short".to_owned(),
            ));
        }
        let mut calls = Vec::new();
        if let Some(entry) = &self.header.entry {
            let lowered = self.lowered_signature(entry, &module)?;
            calls.push(
                parse_call(lowered.as_ref().unwrap_or(&module), entry, &self.header.inputs)
                    .map_err(|why| FindingError::Field("input", why))?,
            );
            if let Some(main) = module.lookup_symbol(module.root(), MAIN).filter(|_| {
                entry != MAIN
                    && module
                        .symbol_uses(module.root())
                        .iter()
                        .all(|used| module.text(used.name) != MAIN)
            }) {
                module.erase_op(main);
            }
        }
        if self.header.kind == FailureKind::WrongCode
            && calls.is_empty()
            && self.header.lower.is_none()
        {
            calls = calls_for(&module);
        }
        let Some(patterns) = &self.header.patterns else { return Ok(Case::new(module, calls)) };
        let patterns = patterns
            .parse::<PatternSet>()
            .map_err(|error| FindingError::Field("patterns", error.to_string()))?;
        Ok(Case::conversion(module, patterns))
    }
}

fn oddities(check: &Check, case: &Case, message: &str) -> BTreeSet<Oddity> {
    let is_optional = |step: &Step| {
        step.options.iter().any(|(name, _)| !facts::about(&step.name).always.contains_key(name))
    };
    let mut oddities = Oddity::all_in(case);
    oddities
        .extend(check.pipeline.steps.iter().any(is_optional).then_some(Oddity::NonDefaultOption));
    let has_split_block = message.ends_with("to have 0 or 1 blocks");
    oddities.extend(has_split_block.then_some(Oddity::PassOrder));
    oddities
}

/// Whether `command` is more than a stock `mlir-opt`.
fn is_projects_tool(command: &[String]) -> bool {
    let name = |word: &String| {
        Path::new(word).file_name().is_some_and(|it| it.to_string_lossy().starts_with("mlir-opt"))
    };
    command.first().is_some_and(|program| !name(program))
        || command.iter().any(|word| word.contains("-plugin"))
}

/// Whether a failure has a pass or an op in it that is not upstream's. A type counts only where no
/// pass runs, as upstream's passes take any type alike, and a guilty folder settles it.
fn has_own_parts(check: &Check, case: &Case, failure: &Failure) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(["!#])(\w+)\.\w"#).expect("the pattern is a literal"));
    let steps = &check.pipeline.steps;
    let has_own_pass = steps.iter().any(|step| !facts::is_upstream(&step.name));
    match failure.pattern.as_deref().and_then(|it| it.strip_prefix(FOLDER)) {
        // A pass may feed a folder nonsense, but cannot make it break the rules of rollback.
        Some(op) if !has_own_pass || failure.kind() == FailureKind::Rollback => {
            return !facts::is_upstream(op.split('.').next().unwrap_or(op));
        }
        _ if has_own_pass => return true,
        _ => {}
    }
    // The probe saw each pattern make the same of the same IR, so only the driver's order varies.
    let is_nameless = check.oracle.judges_each_pattern && failure.pattern.is_none();
    if is_nameless && failure.kind() == FailureKind::Nondeterminism {
        return false;
    }
    let texts =
        [&case.module.to_string(), failure.output.as_deref().unwrap_or_default()].join("\n");
    let mut names = NAME.captures_iter(&texts).filter(|it| &it[1] == "\"" || steps.is_empty());
    names.any(|name| !facts::is_upstream(&name[2]))
}

/// `words` as a shell would need them.
pub(crate) fn quoted(words: &[impl AsRef<str>]) -> String {
    let is_plain = |word: &str| {
        !word.is_empty()
            && word
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_=./,+:".contains(letter))
    };
    let quote = |word: &str| {
        if is_plain(word) {
            word.to_owned()
        } else {
            shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned()
        }
    };
    words.iter().map(|word| quote(word.as_ref())).join(" ")
}

fn format_arguments(module: &Module, Witness { call, parameters, .. }: &Witness) -> Vec<String> {
    let types =
        parameters.as_deref().or_else(|| parameter_types(module, &call.entry)).unwrap_or_default();
    types.iter().zip(&call.arguments).map(|(&ty, datum)| format_datum(module, ty, datum)).collect()
}

/// The call of `entry` with arguments as `exec` prints values.
pub(crate) fn parse_call(
    module: &Module,
    entry: &str,
    arguments: &[String],
) -> Result<Call, String> {
    let types =
        parameter_types(module, entry).ok_or_else(|| format!("there is no function @{entry}"))?;
    if types.len() != arguments.len() {
        return Err(format!(
            "@{entry} takes {} arguments, but {} are given",
            types.len(),
            arguments.len()
        ));
    }
    let data = types
        .iter()
        .zip(arguments)
        .map(|(&ty, text)| parse_datum(module, ty, text).map_err(|error| error.to_string()));
    Ok(Call::new(entry, data.try_collect()?))
}
