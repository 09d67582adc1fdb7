//! The oracles on an external tool.

use irsmith_ir::{Kind, Module, equivalent};
use irsmith_passes::Pipeline;
use itertools::{Itertools, izip};

use crate::builtin::judge_output;
use crate::case::source_of;
use crate::change::touched_ops;
use crate::meaning::UNSUPPORTED_OUTPUT;
use crate::tool::{Form, Pace, Tool, ToolError, normalize_message};
use crate::{
    Case, Change, Check, Counters, Failure, FailureKind, Objection, Oracle, Runner, Verdict,
    catching_panics, diff,
};

/// The option with which a conversion pass turns its driver's rollback off.
pub const ROLLBACK_OPTION: &str = "allow-pattern-rollback";

fn sources(cases: &[Case]) -> Vec<String> {
    cases.iter().map(Case::source).collect()
}

/// Runs `stage` on the values that are there, and keeps the objections in their places.
pub(crate) fn and_then_all<T, U>(
    verdicts: Vec<Verdict<T>>,
    stage: impl FnOnce(Vec<T>) -> Result<Vec<Verdict<U>>, ToolError>,
) -> Result<Vec<Verdict<U>>, ToolError> {
    let mut values = Vec::new();
    let places: Vec<Verdict> =
        verdicts.into_iter().map(|verdict| verdict.map(|value| values.push(value))).collect();
    let mut results = stage(values)?.into_iter();
    Ok(places
        .into_iter()
        .map(|place| place.and_then(|()| results.next().unwrap_or(Err(Objection::NOT_RUN))))
        .collect())
}

fn read_back(tool: &Tool, cases: &[Case], texts: Vec<Verdict<String>>) -> Vec<Verdict<Module>> {
    let read = |(case, text): (&Case, Verdict<String>)| {
        tool.read(&text?, case.module.context())
            .map_err(|_| Objection::Skipped("unreadable-output"))
    };
    cases.iter().zip(texts).map(read).collect()
}

pub(crate) fn transform(
    tool: &Tool,
    pipeline: &Pipeline,
    cases: &[Case],
    pace: Pace,
) -> Result<Vec<Verdict<Module>>, ToolError> {
    Ok(read_back(tool, cases, tool.run(pipeline, &sources(cases), Form::Generic, pace)?))
}

pub(crate) fn judge_passes<'r>(
    tool: &Tool,
    runner: impl FnOnce() -> Option<&'r Runner>,
    check: &Check,
    cases: &[Case],
    pace: Pace,
    counters: &mut Counters,
) -> Result<Vec<Verdict<Change>>, ToolError> {
    let outputs = transform(tool, &check.pipeline, cases, pace)?;
    counters.add("oracle/verify", outputs.iter().flatten().count() as u64);
    if let Some(lower) = &check.lower {
        return judge_lowered(tool, (&check.pipeline, lower), cases, outputs, pace, counters);
    }
    let mut verdicts = Vec::new();
    let mut foreign = Vec::new();
    for (case, output) in cases.iter().zip(outputs) {
        verdicts.push(output.and_then(|output| {
            // Our own panic says nothing about the tool.
            let judged = catching_panics(|| {
                Ok(judge_output(&check.pipeline, &case.module, &output, &case.calls, counters))
            });
            let verdict = judged.unwrap_or(Err(Objection::Skipped("irsmith-panicked")));
            if verdict == Err(Objection::Skipped(UNSUPPORTED_OUTPUT)) && may_compile(&output) {
                foreign.push((verdicts.len(), Change::between(&case.module, &output)));
            }
            verdict.map(|change| {
                let is_parsers = change.is_changed
                    && change.effects.is_empty()
                    && differs_only_in_affine_ops(&case.module, &output);
                if is_parsers { Change::default() } else { change }
            })
        }));
    }
    let Some(runner) = (!foreign.is_empty()).then(runner).flatten() else { return Ok(verdicts) };
    let to_compile = foreign.iter().map(|&(index, _)| cases[index].clone()).collect_vec();
    let compiled = runner.judge(
        tool,
        &Check::new(Oracle::Compiled, check.pipeline.clone()),
        &to_compile,
        pace,
    )?;
    for ((index, change), verdict) in foreign.into_iter().zip(compiled) {
        counters.add("oracle/compiled", verdict.is_ok().into());
        verdicts[index] = verdict.map(|()| change);
    }
    Ok(verdicts)
}

/// MLIR's parser simplifies affine maps and merges their operands, by design.
fn differs_only_in_affine_ops(before: &Module, after: &Module) -> bool {
    let touched = touched_ops(before, after);
    !touched.is_empty() && touched.iter().all(|name| name.starts_with("affine."))
}

/// Whether the usual lowering has a chance with every dialect of `module`.
fn may_compile(module: &Module) -> bool {
    module.walk(module.root()).all(|op| match module.kind(op) {
        Kind::Unknown(name) => {
            let dialect = module.text(name).split('.').next().unwrap_or_default();
            ["llvm", "complex", "vector", "linalg", "memref", "arith", "math"].contains(&dialect)
        }
        _ => true,
    })
}

/// Compares "lower" with "pass, then lower". What goes wrong in the lowering is not the pass's
/// fault, and only makes the case one that we cannot judge.
fn judge_lowered(
    tool: &Tool,
    (pipeline, lower): (&Pipeline, &Pipeline),
    cases: &[Case],
    outputs: Vec<Verdict<Module>>,
    pace: Pace,
    counters: &mut Counters,
) -> Result<Vec<Verdict<Change>>, ToolError> {
    let mut verdicts = Vec::new();
    let (mut changed, mut texts) = (Vec::new(), Vec::new());
    for (case, output) in cases.iter().zip(outputs) {
        verdicts.push(output.map(|output| {
            if equivalent(&case.module, &output, false) {
                return Change::default();
            }
            let change = Change::between(&case.module, &output);
            if !case.calls.is_empty() {
                texts.extend([case.source(), source_of(&output)]);
                changed.push((verdicts.len(), output));
            }
            change
        }));
    }
    let lowered = tool.run(lower, &texts, Form::Generic, pace.thorough())?;
    for ((index, output), (before, after)) in changed.into_iter().zip(lowered.into_iter().tuples())
    {
        let case = &cases[index];
        let read = |text: Verdict<String>| tool.read(&text.ok()?, case.module.context()).ok();
        let judged = match read(before).zip(read(after)) {
            Some((before, after)) => judge_output(pipeline, &before, &after, &case.calls, counters),
            None => Err(Objection::Skipped("not-lowered")),
        };
        if let Err(objection) = judged {
            verdicts[index] = Err(objection.map_failure(|mut failure| {
                failure.touched = touched_ops(&case.module, &output);
                failure
                    .with_detail(diff(&case.module.to_string(), &output.to_string()))
                    .with_output(output.to_string())
            }));
        }
    }
    Ok(verdicts)
}

/// Checks that the tool reads its own custom form back as the IR that it printed.
pub(crate) fn judge_round_trip(
    tool: &Tool,
    cases: &[Case],
    pace: Pace,
) -> Result<Vec<Verdict>, ToolError> {
    let (nothing, sources) = (Pipeline::default(), sources(cases));
    let exact = read_back(tool, cases, tool.run(&nothing, &sources, Form::Generic, pace)?);
    let custom = tool.run(&nothing, &sources, Form::Custom, pace)?;
    let reread = and_then_all(custom.clone(), |texts| {
        Ok(tool.reread(&texts, pace)?.into_iter().map(Ok).collect())
    })?;
    let verdicts = izip!(cases, exact, custom, reread).map(|(case, exact, custom, reread)| {
        let (exact, custom) = (exact?, custom?);
        let fail = |message: String, signature: String| {
            Failure::new(FailureKind::RoundTrip, message)
                .with_signature(signature)
                .with_output(custom.clone())
        };
        let again = match reread? {
            Ok(text) => tool
                .read(&text?, case.module.context())
                .map_err(|_| Objection::Skipped("unreadable-output"))?,
            Err(error) => {
                return Err(fail(
                    format!("its own output does not parse: {error}"),
                    normalize_message(&error),
                )
                .into());
            }
        };
        if equivalent(&exact, &again, false) || differs_only_in_affine_ops(&exact, &again) {
            return Ok(());
        }
        let touched = touched_ops(&exact, &again);
        let failure = fail("its own output parses to other IR".to_owned(), touched.join(" "));
        let generic = irsmith_ir::PrintOptions::default().generic(true);
        Err(failure.with_detail(diff(&exact.print(&generic), &again.print(&generic))).into())
    });
    Ok(verdicts.collect())
}

/// Bytecode cannot be split, so the cases go into one module, which is halved if it fails.
pub(crate) fn judge_bytecode(
    tool: &Tool,
    cases: &[Case],
    pace: Pace,
) -> Result<Vec<Verdict>, ToolError> {
    let text = cases.iter().map(|case| source_of(&case.module)).join("\n");
    let verdict = tool.through_bytecode(&text, pace)?.and_then(|(direct, again)| match again {
        Ok(again) if again == direct => Ok(()),
        Ok(again) => {
            Err(Failure::new(FailureKind::RoundTrip, "its own bytecode reads as other IR")
                .with_detail(diff(&direct, &again))
                .into())
        }
        Err(error) => {
            let failure = Failure::new(
                FailureKind::RoundTrip,
                format!("its own bytecode is rejected: {error}"),
            );
            Err(failure.with_signature(normalize_message(&error)).into())
        }
    });
    if verdict.is_ok() || cases.len() <= 1 {
        return Ok(vec![verdict; cases.len()]);
    }
    let (front, back) = cases.split_at(cases.len() / 2);
    Ok([judge_bytecode(tool, front, pace)?, judge_bytecode(tool, back, pace)?].concat())
}

pub(crate) fn judge_repeat(
    tool: &Tool,
    pipeline: &Pipeline,
    cases: &[Case],
    pace: Pace,
) -> Result<Vec<Verdict>, ToolError> {
    let sources = sources(cases);
    let (first, second) = (
        tool.run(pipeline, &sources, Form::Generic, pace)?,
        tool.run(pipeline, &sources, Form::Generic, pace)?,
    );
    let judge = |(first, second): (Verdict<String>, Verdict<String>)| {
        let (first, second) = (first?, second?);
        let failure = || {
            Failure::new(FailureKind::Nondeterminism, "two runs give different output")
                .with_detail(diff(&first, &second))
        };
        if first == second {
            Ok(())
        } else {
            Err(Objection::from(failure()).blaming(pipeline.steps.last()))
        }
    };
    Ok(first.into_iter().zip(second).map(judge).collect())
}

/// That each mode's output is right is the business of the other oracles; this one compares
/// whether they succeed.
pub(crate) fn judge_rollback_modes(
    tool: &Tool,
    pipeline: &Pipeline,
    cases: &[Case],
    pace: Pace,
) -> Result<Vec<Verdict>, ToolError> {
    let sources = sources(cases);
    let run = |allowed: bool| {
        let mut pipeline = pipeline.clone();
        if let Some(step) = pipeline.steps.last_mut() {
            step.options.retain(|(name, _)| name != ROLLBACK_OPTION);
            step.options.push((ROLLBACK_OPTION.to_owned(), allowed.to_string()));
        }
        tool.run(&pipeline, &sources, Form::Generic, pace)
    };
    let judge = |verdicts: (Verdict<String>, Verdict<String>)| match verdicts {
        (Ok(_), Err(Objection::DECLINED)) | (Err(Objection::DECLINED), Ok(_)) => {
            let failure = Failure::new(
                FailureKind::DriverContract,
                format!("the conversion fails with only one value of {ROLLBACK_OPTION}"),
            );
            Err(Objection::from(failure).blaming(pipeline.steps.last()))
        }
        (with, without) => with.and(without).map(drop),
    };
    Ok(run(true)?.into_iter().zip(run(false)?).map(judge).collect())
}
