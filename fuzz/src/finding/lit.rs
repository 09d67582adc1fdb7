//! The `RUN` and `CHECK` lines that make a finding a test, which fails for as long as the bug is there.

use std::path::Path;

use irsmith_interp::{Limits, Place, Program};
use irsmith_ir::{Datum, Module, PrintOptions};
use irsmith_oracles::{Divergence, FailureKind, Reproduction, Symptom};
use irsmith_passes::Pipeline;
use irsmith_targets::harness::{MAIN, positions, with_main, with_probing_main};
use irsmith_targets::{Budget, Description, Form, Input, Target, lowering_for};
use itertools::Itertools;

use super::{Header, quoted};
use crate::triage::Suspect;

/// How many elements of a wrong tensor or buffer are tried for one that `mlir-runner` can show.
const MAX_PROBES: usize = 256;

/// A module to put in the file, and the way to test it.
pub(crate) struct Test {
    text: String,
    custom: String,
    unverified: String,
    /// The tool's words, as a test suite has them: `mlir-opt`, without a path or a release.
    opt: Vec<String>,
    /// Those that make it run the pipeline.
    arguments: Vec<String>,
    method: Method,
}

enum Method {
    /// The tool must succeed, or else refuse the input with a diagnostic.
    Succeeds,
    /// The same, in bounded time.
    Finishes,
    /// The tool must read what it prints.
    RoundTrips { bytecode: bool },
    /// `mlir-runner` must print `expected` after this further pipeline.
    Computes { lowering: Pipeline, expected: i64 },
    /// MLIR's own tools cannot show the bug.
    Irsmith,
    /// No command can.
    None,
}

/// Debian's `mlir-opt-22` is a link to a plain `mlir-opt`.
fn program_name(path: &Path) -> String {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    real.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `lit` runs in another folder, so a script, or a flag such as `--load-pass-plugin=./x.so`, needs
/// a whole path.
fn anchored(word: &str) -> String {
    let (flag, value) = word.split_at(word.find('=').map_or(0, |at| at + 1));
    let file = Path::new(value).canonicalize().ok().filter(|path| path.is_file());
    file.map_or_else(|| word.to_owned(), |path| format!("{flag}{}", path.display()))
}

impl Test {
    /// With `may_run_tools`, it looks for a way to show wrong code with MLIR's tools alone.
    pub fn new(
        suspect: &Suspect,
        target: &dyn Target,
        reproduction: Reproduction,
        may_run_tools: bool,
    ) -> Self {
        let Suspect { check, case, failure, .. } = suspect;
        let with_inputs = failure
            .witness()
            .filter(|it| it.parameters.is_none())
            .and_then(|it| with_main(&case.module, &it.call));
        let module = with_inputs.unwrap_or_else(|| case.module.clone());
        let Description { command, program, .. } = target.description();
        let arguments = command.iter().skip(1).map(|word| anchored(word));
        let mut opt: Vec<_> =
            program.as_deref().map(program_name).into_iter().chain(arguments).collect();
        let (module, method) = match reproduction {
            // A pass that only its author's program has cannot be named on a command line.
            _ if opt.is_empty()
                && target.passes().is_empty()
                && !check.pipeline.steps.is_empty() =>
            {
                (module, Method::None)
            }
            _ if opt.is_empty() || suspect.repeats.is_some() => (module, Method::Irsmith),
            Reproduction::Succeeds
                if may_run_tools
                    && failure.kind() == FailureKind::Crash
                    && succeeds_without_probe(suspect, target) =>
            {
                (module, Method::Irsmith)
            }
            Reproduction::Succeeds => (module, Method::Succeeds),
            Reproduction::Finishes => (module, Method::Finishes),
            Reproduction::TextRoundTrip => (module, Method::RoundTrips { bytecode: false }),
            Reproduction::BytecodeRoundTrip => (module, Method::RoundTrips { bytecode: true }),
            Reproduction::Computes if may_run_tools => {
                shown_by_runner(suspect, target).unwrap_or((module, Method::Irsmith))
            }
            _ => (module, Method::Irsmith),
        };
        let syntax = target.syntax();
        let options = PrintOptions::default()
            .outer_module(false)
            .generic(syntax.is_some_and(|it| it.input_form() == Form::Generic))
            .locations(reproduction == Reproduction::IrsmithWithLocations);
        let text = module.print(&options);
        let is_foreign = |op| module.kind(op).row().is_none();
        if let Some(syntax) = syntax
            && !matches!(method, Method::Irsmith)
            && module.walk(module.root()).any(is_foreign)
            && syntax.accepts(std::slice::from_ref(&text)).is_ok_and(|accepted| accepted == [false])
        {
            opt.push("--allow-unregistered-dialect".to_owned());
        }
        let arguments = syntax.map(|it| it.arguments(&check.pipeline)).unwrap_or_default();
        // What the tool itself prints is for a reader, and is left out if it cannot.
        let print = |pipeline: &Pipeline, form| {
            syntax?
                .print(pipeline, std::slice::from_ref(&text), form, Budget::CONFIRM)
                .ok()?
                .pop()?
                .ok()
        };
        let is_generic = may_run_tools && text.contains("\"(");
        let custom = is_generic
            .then(|| print(&Pipeline::default(), Form::Custom))
            .flatten()
            .unwrap_or_default();
        let is_invalid = may_run_tools && failure.kind() == FailureKind::InvalidIr;
        let unverified = syntax
            .filter(|_| is_invalid)
            .and_then(|it| it.print_unverified(&check.pipeline, &text).ok()?)
            .unwrap_or_default();
        Self { text, custom, unverified, opt, arguments, method }
    }

    /// The IR as the tool prints it, if the file has ops in generic form.
    pub(super) fn in_own_syntax(&self) -> &str {
        &self.custom
    }

    /// The output that the tool's verifier rejects.
    pub(super) fn unverified_output(&self) -> &str {
        &self.unverified
    }

    /// The IR to put in the file.
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The lines for `lit`, ending with the one that keeps it from reading `rest` of the file.
    pub(super) fn directives(&self, header: &Header, rest: &str) -> String {
        let words =
            |words: &[String]| quoted(words).replace('%', "%%").replace(char::is_control, " ");
        let opt = words(&self.opt);
        let passes = |pipeline: &str| format!("--pass-pipeline={}", words(&[pipeline.to_owned()]));
        let argument = |word: &String| match word.split_once('=') {
            Some((flag, value)) => {
                format!("{}={}", words(&[flag.to_owned()]), words(&[value.to_owned()]))
            }
            None => words(std::slice::from_ref(word)),
        };
        let under_test = format!("{opt} %s {}", self.arguments.iter().map(argument).join(" "));
        // FileCheck reads the whole file, so its prefix must be one that nothing else there has.
        let prefix = (0..)
            .map(|count| format!("CHECK{}", "ED".repeat(count)))
            .find(|prefix| !rest.contains(prefix) && !under_test.contains(prefix))
            .unwrap_or_default();
        let file_check = if prefix == "CHECK" {
            "FileCheck %s".to_owned()
        } else {
            format!("FileCheck %s --check-prefix={prefix}")
        };
        // A pass that refuses its input does so with the verifier off too, and without a stack.
        let succeeds_or_refuses = |command: &str| {
            vec![
                format!("RUN: {command} -o %t 2>%t.log \\"),
                format!("RUN:   || not {command} --verify-each=false -o %t 2>&1 \\"),
                format!(
                    "RUN:   | {file_check} --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer"
                ),
                // A sanitizer or a wrapper may let a crash end with status 0.
                "RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log"
                    .to_owned(),
                format!("{prefix}: {{{{:[0-9]+}}}}: error:"),
            ]
        };
        let lines = match &self.method {
            Method::Succeeds => succeeds_or_refuses(&under_test),
            // That signal makes the tool print where it is stuck.
            Method::Finishes => succeeds_or_refuses(&format!("timeout --signal=ABRT 10 {under_test}")),
            Method::RoundTrips { bytecode } => vec![
                format!("RUN: {opt} %s --mlir-print-op-generic -o %t"),
                format!("RUN: {opt} %s{} | {opt} --mlir-print-op-generic -o %t.again", if *bytecode { " --emit-bytecode" } else { "" }),
                "RUN: diff %t %t.again".to_owned(),
            ],
            Method::Computes { lowering, expected } => vec![
                format!("RUN: {under_test} \\"),
                format!("RUN:   | {opt} {} \\", passes(&lowering.to_string())),
                "RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \\".to_owned(),
                format!("RUN:   | {file_check} --match-full-lines"),
                format!("{prefix}: {expected}"),
            ],
            Method::None => vec!["UNSUPPORTED: true".to_owned(), "RUN: false".to_owned()],
            Method::Irsmith => {
                let tool = (!self.opt.is_empty()).then(|| format!(" --opt {}", words(&[quoted(&self.opt)])));
                let inject = header.inject.iter().map(|fault| format!(" --inject {}", words(std::slice::from_ref(fault))));
                let options = tool.into_iter().chain(inject).collect::<String>();
                vec![match header.chance() {
                    // Only `replay` tries again and again.
                    Some(_) => format!("RUN: irsmith replay %s{options}"),
                    None => format!("RUN: irsmith check %s{options} --out %t"),
                }]
            }
        };
        lines
            .into_iter()
            .chain(["END.".to_owned(), String::new()])
            .map(|line| format!("// {line}").trim_end().to_owned() + "\n")
            .collect()
    }
}

/// What a pass reads from memory that it never wrote may be harmless in the tool as it is.
fn succeeds_without_probe(Suspect { check, case, .. }: &Suspect, target: &dyn Target) -> bool {
    let Some(tool) = target.syntax().filter(|_| target.probe().is_some()) else { return false };
    let (text, budget) = (tool.write(&case.module), Budget::CONFIRM.starting_afresh());
    let printed = tool.print(&check.pipeline, &[text], Form::Custom, budget);
    printed.is_ok_and(|outputs| outputs.iter().all(Result::is_ok))
}

fn main_result(module: &Module) -> Option<i64> {
    match Program::new(module).run(MAIN, &[], Limits::default()).ok()?.results[..] {
        [Datum::Bits(bits)] => Some(bits as i64),
        _ => None,
    }
}

/// A `@main` that returns the wrong element, if the real tools are seen to get that wrong with the
/// pass and right without it.
fn shown_by_runner(
    Suspect { check, case, failure, .. }: &Suspect,
    target: &dyn Target,
) -> Option<(Module, Method)> {
    let (tool, runner, witness) = (target.syntax()?, target.runner()?, failure.witness()?);
    // The runner would be waited for in vain.
    if let Symptom::WrongCode(Divergence::NoResult(_), _) = failure.symptom {
        return None;
    }
    let outcome = Program::new(&case.module)
        .run(&witness.call.entry, &witness.call.arguments, Limits::default())
        .ok()?;
    let place = witness.place.clone().unwrap_or(Place::Result(0));
    let datum = match &place {
        Place::Result(position) => outcome.results.get(*position)?,
        Place::Memory(name) => &outcome.memory.iter().find(|memory| memory.name == *name)?.contents,
        _ => return None,
    };
    let shape = if let Datum::Shaped { shape, .. } = datum { shape.clone() } else { Vec::new() };
    let probes = positions(&shape).flat_map(|indices| {
        [0, 1].map(|word| with_probing_main(&case.module, &witness.call, &place, &indices, word))
    });
    let probes: Vec<_> =
        probes.flatten().filter(|probe| main_result(probe).is_some()).take(MAX_PROBES).collect();
    let inputs: Vec<_> = probes.iter().map(Input::from).collect();
    let runs = target.run(&check.pipeline, &inputs, Budget::CONFIRM).ok()?;
    let (probe, output) = probes.into_iter().zip(runs).find_map(|(probe, run)| {
        let output = run.output.ok()?;
        (check.pipeline.steps.is_empty() || main_result(&output) != main_result(&probe))
            .then_some((probe, output))
    })?;

    let (expected, text) = (main_result(&probe)?, tool.write(&probe));
    let lowering = Pipeline::new(
        check
            .lower
            .iter()
            .flat_map(|lower| lower.steps.clone())
            .chain(lowering_for([&probe, &output]).steps),
    );
    let lowering_is_on_trial = failure
        .pass
        .as_ref()
        .is_none_or(|pass| lowering.steps.iter().any(|step| step.name == *pass));
    let can_pass = lowering_is_on_trial
        || runner.result_of_main(tool, &lowering, &text).ok()? == Some(expected);
    // As in the `RUN` line, the output of the pass has to survive being printed.
    let printed =
        tool.print(&check.pipeline, &[text], Form::Custom, Budget::CONFIRM).ok()?.pop()?;
    let with_pass = runner.result_of_main(tool, &lowering, &printed.ok()?).ok()?;
    // With no result at all, the test would fail for some other reason than a wrong one.
    let fails = with_pass.is_some_and(|actual| actual != expected);
    (can_pass && fails).then_some((probe, Method::Computes { lowering, expected }))
}
