//! The tool must see the same IR in a valid file after irsmith has read, verified and written it.
//!
//! "The same" is judged by the tool alone: it prints both texts in the generic form.

use irsmith::ir::{Diagnostic, Module, ParseOptions, PrintOptions};
use irsmith::targets::{Abort, Budget, Form, Syntax, TargetError, Tool};
use rayon::prelude::*;

use super::{Measure, Sample};

/// The dialects of which irsmith has the custom form of every op.
const COMPLETE_DIALECTS: [&str; 13] = [
    "builtin",
    "func",
    "arith",
    "index",
    "math",
    "ub",
    "cf",
    "scf",
    "memref",
    "affine",
    "tensor",
    "bufferization",
    "async",
];

const BATCH: usize = 128;

/// A text, or why there is none.
type Text = Result<String, String>;

/// The tool's generic form of each text that there is.
fn generic_forms(tool: &Tool, texts: &[Text]) -> Result<Vec<Text>, TargetError> {
    let present: Vec<_> = texts.iter().flatten().cloned().collect();
    let mut answers =
        tool.print(&Default::default(), &present, Form::Generic, Budget::SEARCH)?.into_iter();
    let mut next = || match answers.next() {
        Some(Ok(text)) => Ok(text.trim().to_owned()),
        Some(Err(Abort::Rejected(error))) => Err(format!("the tool rejects it: {error}")),
        _ => Err("the tool crashed or hung".to_owned()),
    };
    Ok(texts.iter().map(|text| text.clone().and_then(|_| next())).collect())
}

fn rewrite(name: &str, text: &str, generic: bool) -> Result<String, Diagnostic> {
    let module = Module::parse_with(text, &ParseOptions::new().file(name))?;
    module.verify()?;
    Ok(module.print(&PrintOptions::new().generic(generic)))
}

fn compare(expected: &Text, actual: &Text) -> Result<(), String> {
    let (expected, actual) = (expected.as_ref()?, actual.as_ref()?);
    match expected.lines().zip(actual.lines()).find(|(expected, actual)| expected != actual) {
        Some((expected, actual)) => {
            Err(format!("`{}` became `{}`", expected.trim(), actual.trim()))
        }
        None if expected == actual => Ok(()),
        None => Err("the number of lines changed".to_owned()),
    }
}

struct Outcome<'a> {
    sample: &'a Sample,
    generic: Result<(), String>,
    /// `None` if the file has custom syntax that irsmith does not claim to read.
    custom: Option<Result<(), String>>,
}

fn is_covered(sample: &Sample) -> bool {
    sample.dialects.iter().all(|dialect| COMPLETE_DIALECTS.contains(&dialect.as_str()))
}

fn judge<'a>(samples: &'a [Sample], tool: &Tool) -> Result<Vec<Outcome<'a>>, TargetError> {
    let originals: Vec<_> = samples.iter().map(|sample| Ok(sample.text.clone())).collect();
    let expected = generic_forms(tool, &originals)?;

    let from_generic = |(sample, text): (&Sample, &Text)| {
        rewrite(&sample.name, text.as_ref()?, true).map_err(|it| it.to_string())
    };
    let generic =
        generic_forms(tool, &Vec::from_iter(samples.iter().zip(&expected).map(from_generic)))?;

    // On a few files the tool's own print and parse change the IR. What it makes of its own generic
    // form is then the right answer for ours.
    let differing = |(ours, theirs): (&Text, &Text)| {
        if ours == theirs { Err(String::new()) } else { theirs.clone() }
    };
    let reread =
        generic_forms(tool, &Vec::from_iter(generic.iter().zip(&expected).map(differing)))?;

    let rewritten: Vec<_> =
        samples.iter().map(|sample| rewrite(&sample.name, &sample.text, false)).collect();
    let texts: Vec<_> =
        rewritten.iter().map(|text| text.clone().map_err(|it| it.to_string())).collect();
    let custom = generic_forms(tool, &texts)?;

    let outcome = |(index, sample): (usize, _)| Outcome {
        sample,
        generic: compare(
            if reread[index].is_ok() { &reread[index] } else { &expected[index] },
            &generic[index],
        ),
        custom: (is_covered(sample)
            || !rewritten[index].as_ref().is_err_and(Diagnostic::needs_tool))
        .then(|| compare(&expected[index], &custom[index])),
    };
    Ok(samples.iter().enumerate().map(outcome).collect())
}

pub(super) fn measure(samples: &[Sample], tool: &Tool) -> Result<Vec<Measure>, TargetError> {
    let batches: Vec<_> =
        samples.par_chunks(BATCH).map(|batch| judge(batch, tool)).collect::<Result<_, _>>()?;
    let outcomes = || batches.iter().flatten();
    let custom = |covered| {
        let chosen = outcomes().filter(move |it| is_covered(it.sample) == covered);
        chosen.filter_map(|it| Some((it.sample.name.as_str(), it.custom.clone()?)))
    };
    Ok(vec![
        Measure::new(
            "generic form",
            995,
            outcomes().map(|it| (it.sample.name.as_str(), it.generic.clone())),
        ),
        Measure::new("custom form, the thirteen dialects", 950, custom(true)),
        Measure::new("custom form, other files read without a tool", 950, custom(false)),
    ])
}
