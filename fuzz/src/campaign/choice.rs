//! Which passes a campaign may choose, and with which options.

use arbitrary::Unstructured;
use irsmith_generators::{Feature, Features};
use irsmith_oracles::{Target, ToolOption, ToolPass, knowledge};
use irsmith_passes::{Pipeline, Step, passes};

/// A pass, and the values worth trying for each of its options.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub name: String,
    pub description: String,
    options: Vec<(String, Vec<String>)>,
    pub has_rollback_option: bool,
}

pub(super) fn pass_names(target: &Target) -> Vec<String> {
    candidates(target).into_iter().map(|candidate| candidate.name).collect()
}

/// Every pass of the target.
pub(super) fn candidates(target: &Target) -> Vec<Candidate> {
    let Some(tool) = target.tool() else {
        let candidate = |pass: &irsmith_passes::PassInfo| {
            let values = |option: &irsmith_passes::PassOption| {
                option.values.iter().map(|&value| value.to_owned()).collect()
            };
            let options = pass
                .options
                .iter()
                .map(|option| (option.name.to_owned(), values(option)))
                .collect();
            Candidate {
                name: pass.name.to_owned(),
                description: pass.description.to_owned(),
                options,
                has_rollback_option: false,
            }
        };
        return passes().iter().map(candidate).collect();
    };
    let candidate = |ToolPass { name, description, options, .. }| {
        let facts = knowledge::about(&name);
        let has_rollback_option =
            options.iter().any(|option| option.name == irsmith_oracles::ROLLBACK_OPTION);
        let safe =
            options.into_iter().filter(|option| !facts.risky_options.contains_key(&option.name));
        let options = safe
            .map(|option| {
                (
                    option.name.clone(),
                    facts
                        .values
                        .get(&option.name)
                        .cloned()
                        .unwrap_or_else(|| plausible_values(option)),
                )
            })
            .collect();
        Candidate { name, description, options, has_rollback_option }
    };
    tool.passes().into_iter().map(candidate).collect()
}

fn plausible_values(option: ToolOption) -> Vec<String> {
    let is_for_debugging = tokens(&option.name)
        .any(|word| ["test", "print", "dump", "debug", "verbose"].contains(&word));
    let values: &[&str] = match option.placeholder.as_str() {
        _ if is_for_debugging => &[],
        _ if !option.values.is_empty() => return option.values,
        "" => &["true", "false"],
        "int" | "uint" | "long" | "ulong" if !option.name.contains("width") => {
            &["1", "2", "3", "4"]
        }
        _ => &[],
    };
    values.iter().map(|&value| value.to_owned()).collect()
}

/// Whether a campaign that is given no pipeline tries the pass.
pub(crate) fn is_chosen(name: &str, test_passes: bool) -> bool {
    knowledge::about(name).skip.is_none()
        || (test_passes && tokens(name).any(|word| word == "test"))
}

/// The words of a name or a sentence.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

impl Candidate {
    /// The pass, after what has to run before it. The first time it has its default options.
    pub fn steps(&self, u: &mut Unstructured, is_external: bool, is_first: bool) -> Vec<Step> {
        let facts = knowledge::about(&self.name);
        let mut step = Step::new(&self.name);
        let mut earlier = Vec::new();
        if is_external {
            step.options.extend(facts.always.clone());
            earlier = facts
                .after
                .as_ref()
                .and_then(|text| text.parse::<Pipeline>().ok())
                .unwrap_or_default()
                .steps;
        }
        let odds = if is_first { 0 } else { u.int_in_range(0..=2u8).unwrap_or(0) * 30 };
        for (name, values) in &self.options {
            if let (Ok(value), Ok(roll)) = (u.choose(values), u.int_in_range(0..=99u8))
                && roll < odds
            {
                step.options.push((name.clone(), value.clone()));
            }
        }
        [earlier, vec![step]].concat()
    }

    /// Whether its name says that it starts from a dialect of `absent`.
    pub fn is_about_any(&self, absent: &[String]) -> bool {
        let source = self.name.split("-to-").next().unwrap_or_default();
        tokens(source).any(|word| {
            absent
                .iter()
                .any(|dialect| tokens(dialect).next() == Some(word.trim_start_matches("open")))
        })
    }
}

/// Whether `pattern`, a dialect, an op or a feature, names `feature`.
pub(super) fn names_feature(pattern: &str, feature: Feature) -> bool {
    pattern == feature.name()
        || (feature.emits_op() && (pattern == feature.op_name() || pattern == feature.dialect()))
}

/// `allowed`, less what the documentation of any of `steps` rules out.
pub(super) fn features_for(steps: &[Step], allowed: Features) -> Features {
    let excluded: Vec<_> =
        steps.iter().flat_map(|step| knowledge::about(&step.name).excludes.keys()).collect();
    allowed.filter(|feature| {
        !excluded.iter().any(|&name| name == feature.name() || name == feature.op_name())
    })
}
