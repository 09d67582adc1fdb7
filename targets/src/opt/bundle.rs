//! Several modules as one input.
//!
//! A tool sets up a new context for each input of a split file, which costs several times what a
//! small program does. Nested in one module they share that. But a pass that fails on one of them
//! loses all, so whatever does not come back whole is run again on its own.

use irsmith_passes::Pipeline;
use itertools::Itertools;

use super::batch::{Answer, Batch, Reply};
use crate::probe::Settings;
use crate::{Abort, Form, TargetError};

/// Keeps aliases out of the output, so that each nested module can be read by itself.
const LOCAL_SCOPE: &str = "--mlir-print-local-scope";
const START: &str = "\n  \"builtin.module\"() ";

/// What `batch` makes of each input, with up to `size` of them in a bundle.
pub(super) fn run(
    batch: &Batch,
    inputs: &[String],
    size: usize,
) -> Result<Vec<Answer>, TargetError> {
    if size < 2 || !batch.tool.has_flag(LOCAL_SCOPE) || batch.tool.nests_implicitly(batch.pipeline)
    {
        return batch.observe(inputs);
    }
    let nestable = inputs.iter().positions(|text| can_nest(text)).collect_vec();
    // Too few do not pay for starting the tool again for the others.
    if nestable.len() < inputs.len() / 3 {
        return batch.observe(inputs);
    }
    let groups = nestable.chunks(size);
    let wrap = |members: &[usize]| nest(members.iter().map(|&index| &inputs[index]));
    let flags = [Form::Generic.flags(), &[LOCAL_SCOPE]].concat();
    let probe = batch.probe.map(|settings| Settings { is_bundled: true, ..settings.clone() });
    let (pipeline, probe) = (&one_level_down(batch.pipeline), probe.as_ref());
    let nested = Batch { pipeline, flags: &flags, probe, ..*batch };
    let bundles = nested.observe(&groups.clone().map(wrap).collect_vec())?;

    let mut replies = vec![Answer::default(); inputs.len()];
    for (members, bundle) in groups.clone().zip(&bundles) {
        let Reply::Printed(text) = &bundle.reply else { continue };
        let modules = unpack(text);
        if modules.len() == members.len() {
            for (part, (&index, text)) in members.iter().zip(modules).enumerate() {
                let reports = Vec::from_iter(bundle.reports.get(part).cloned());
                replies[index] = Answer { reply: Reply::Printed(text), reports };
            }
        }
    }
    let rest = replies.iter().positions(|it| matches!(it.reply, Reply::NotRun)).collect_vec();
    let alone = batch.observe(&rest.iter().map(|&index| inputs[index].clone()).collect_vec())?;
    rest.into_iter().zip(alone).for_each(|(index, reply)| replies[index] = reply);

    // A crash that neither a member nor the same bundle shows again happens only now and then,
    // and this may be the one sighting of it.
    for (members, bundle) in groups.zip(bundles) {
        if matches!(bundle.reply, Reply::Died(Abort::Crashed(_)))
            && !members
                .iter()
                .any(|&index| matches!(replies[index].reply, Reply::Died(_) | Reply::NotRun))
            && !matches!(nested.run_alone(&wrap(members))?, Reply::Died(_))
        {
            replies[members[0]] = bundle;
        }
    }
    Ok(replies)
}

/// One input with all of `inputs` that can be nested, and the pipeline to run on it.
pub(super) fn of_all(pipeline: &Pipeline, inputs: &[String]) -> (Pipeline, String) {
    (one_level_down(pipeline), nest(inputs.iter().filter(|text| can_nest(text))))
}

fn nest<'a>(mut modules: impl Iterator<Item = &'a String>) -> String {
    format!("module {{\n{}}}", modules.join("\n"))
}

/// Aliases and resources, which come before and after a module, exist only at the top of a file.
fn can_nest(text: &str) -> bool {
    (text.starts_with("module {") || text.starts_with(START.trim_start())) && !text.contains("{-#")
}

fn one_level_down(pipeline: &Pipeline) -> Pipeline {
    let mut nested = pipeline.clone();
    nested.steps.iter_mut().for_each(|step| step.nest.insert(0, "builtin.module".to_owned()));
    nested
}

/// The modules directly inside the one that `text` is the generic form of.
fn unpack(text: &str) -> Vec<String> {
    let body = text.rsplit_once('\n').map_or("", |(body, _)| body);
    body.split(START).skip(1).map(|rest| format!("{}{rest}", START.trim_start())).collect()
}

#[test]
fn only_the_modules_directly_inside_are_unpacked() {
    let module = |indent: &str, body: &str| {
        format!("{indent}\"builtin.module\"() ({{\n{body}{indent}}}) : () -> ()\n")
    };
    let (empty, deep) = (module("  ", ""), module("  ", &module("    ", "")));
    let unpacked = unpack(module("", &format!("{deep}{empty}")).trim());
    assert_eq!(unpacked, [deep.trim(), empty.trim()]);
}
