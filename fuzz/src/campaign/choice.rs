//! Which passes a campaign may choose, and with which options.

use arbitrary::Unstructured;
use globset::GlobMatcher;
use irsmith_generators::{Feature, Features};
use irsmith_oracles::facts;
use irsmith_oracles::facts::PassFacts;
use irsmith_passes::{Pipeline, Step};
use irsmith_targets::{Domain, Pass, PassOption};

/// A pass, and the values worth trying for each of its options.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub name: String,
    pub description: String,
    options: Vec<(String, Vec<String>)>,
}

/// The values worth trying for `option` of the pass that `facts` are about.
fn values_to_try(option: PassOption, facts: &PassFacts) -> Vec<String> {
    let is_for_debugging = tokens(&option.name)
        .any(|word| ["test", "print", "dump", "debug", "verbose"].contains(&word));
    let is_count =
        |ty: &str| ["int", "uint", "long", "ulong"].contains(&ty) && !option.name.contains("width");
    let values: &[&str] = match (option.domain, facts.values.get(&option.name)) {
        (Domain::Samples(values), _) => return values,
        (_, Some(values)) => return values.clone(),
        _ if is_for_debugging => &[],
        (Domain::Cases(cases), _) => return cases,
        (Domain::Flag, _) => &["true", "false"],
        (Domain::Typed(ty), _) if is_count(&ty) => &["1", "2", "3", "4"],
        (Domain::Typed(_), _) => &[],
    };
    values.iter().map(|&value| value.to_owned()).collect()
}

/// Which passes a campaign that is given no pipeline tries.
#[derive(Debug, Default)]
pub(crate) struct PassFilter {
    /// If there are any, it tries just what they match, even a pass that it would otherwise leave out.
    pub only: Vec<GlobMatcher>,
    pub never: Vec<GlobMatcher>,
    pub test_passes: bool,
}

impl PassFilter {
    pub fn chooses(&self, name: &str) -> bool {
        !self.rules_out(name)
            && match name.starts_with("test-") || name.ends_with("-test") {
                _ if !self.only.is_empty() => self.asks_for(name),
                true => self.test_passes,
                false => facts::about(name).skip.is_none(),
            }
    }

    /// Whether it runs a pipeline that the user's tests have.
    pub fn keeps(&self, pipeline: &Pipeline) -> bool {
        let mut names = pipeline.steps.iter().map(|step| &*step.name);
        !names.clone().any(|name| self.rules_out(name))
            && (self.only.is_empty() || names.any(|name| self.asks_for(name)))
    }

    fn asks_for(&self, name: &str) -> bool {
        self.only.iter().any(|glob| glob.is_match(name))
    }

    fn rules_out(&self, name: &str) -> bool {
        self.never.iter().any(|glob| glob.is_match(name))
    }
}

/// The words of a name or a sentence.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

impl Candidate {
    pub fn new(Pass { name, description, options }: Pass) -> Self {
        let facts = facts::about(&name);
        let safe = options.into_iter().filter(|it| !facts.risky_options.contains_key(&it.name));
        let options =
            safe.map(|option| (option.name.clone(), values_to_try(option, facts))).collect();
        Self { name, description, options }
    }

    pub fn has_option(&self, wanted: &str) -> bool {
        self.options.iter().any(|(name, _)| name == wanted)
    }

    /// The pass, after what has to run before it. The first time it has its default options.
    pub fn steps(&self, u: &mut Unstructured, is_first: bool) -> Vec<Step> {
        let facts = facts::about(&self.name);
        let mut step = Step::new(&self.name);
        step.options.extend(facts.always.clone());
        let earlier = facts
            .after
            .as_ref()
            .and_then(|text| text.parse::<Pipeline>().ok())
            .unwrap_or_default()
            .steps;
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

    /// Whether it is the project's own, and not one that MLIR comes with.
    pub fn is_own(&self) -> bool {
        !facts::is_upstream(&self.name)
    }

    /// Whether it is upstream's, and its name says that it starts from a dialect of `absent`.
    pub fn is_about_any(&self, absent: &[String]) -> bool {
        let source = self.name.split("-to-").next().unwrap_or_default();
        !self.is_own()
            && tokens(source).any(|word| {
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
        steps.iter().flat_map(|step| facts::about(&step.name).excludes.keys()).collect();
    allowed.filter(|feature| {
        !excluded.iter().any(|&name| name == feature.name() || name == feature.op_name())
    })
}
