//! Finding out which of the generator's features a tool accepts.

use arbitrary::Unstructured;
use irsmith_generators::{Config, Feature, Features, entropy, program};
use irsmith_passes::Pipeline;
use irsmith_targets::{Abort, Budget, Form, Target, TargetError};

const ROUNDS: u64 = 3;
const OPS: usize = 5;

/// Those of `wanted` that are in dialects of the tool's, and that it takes in small programs.
///
/// A feature that an accepted program uses is innocent. Among the others, the one in the most
/// rejected programs is dropped, until every rejection is explained. Later rounds look again at
/// whatever has not yet been seen in an accepted program.
pub(crate) fn accepted_features(
    target: &dyn Target,
    wanted: Features,
) -> Result<Features, TargetError> {
    let Some(tool) = target.syntax() else { return Ok(wanted) };
    let dialects = tool.dialects()?;
    let is_listed = |feature: Feature| {
        dialects.iter().any(|dialect| dialect == feature.dialect())
            || (dialects.is_empty() && feature.dialect() != "RT")
    };
    let mut allowed = wanted.filter(is_listed);
    if tool.matches_op_table() {
        return Ok(allowed);
    }
    let mut innocent = Features::default();
    for round in 0..ROUNDS {
        let mut samples = Vec::new();
        for feature in allowed.filter(|feature| !innocent.contains(feature)).iter() {
            samples.extend(sample(feature, allowed, round).take(1 + 2 * round as usize));
        }
        let texts: Vec<_> = samples.iter().map(|(_, text)| text.clone()).collect();
        let mut rejected = Vec::new();
        for ((features, _), answer) in samples.iter().zip(tool.print(
            &Pipeline::default(),
            &texts,
            Form::Generic,
            Budget::SEARCH,
        )?) {
            match answer {
                Err(Abort::Rejected(_) | Abort::Declined(_)) => rejected.push(*features),
                _ => features.iter().for_each(|feature| innocent.insert(feature)),
            }
        }
        let blame = |rejected: &[Features], feature| {
            rejected.iter().filter(|features| features.contains(feature)).count()
        };
        while let Some(worst) = allowed
            .iter()
            .filter(|&feature| !innocent.contains(feature) && blame(&rejected, feature) > 0)
            .max_by_key(|&feature| blame(&rejected, feature))
        {
            allowed = allowed.filter(|feature| feature != worst);
            rejected.retain(|features| !features.contains(worst));
        }
    }
    Ok(allowed)
}

/// Small programs that use `feature`, each with all that it uses.
fn sample(
    feature: Feature,
    allowed: Features,
    round: u64,
) -> impl Iterator<Item = (Features, String)> {
    let mut config = Config::default();
    (config.ops, config.calls, config.allowed, config.favoured) =
        (Some(OPS), 1, allowed, vec![feature]);
    (0..60).filter_map(move |attempt| {
        let bytes = entropy(round, feature.index() as u64 * 100 + attempt, config.bytes_needed());
        let program = program(&mut Unstructured::new(&bytes), &config);
        program.features.contains(feature).then(|| (program.features, program.module.to_string()))
    })
}
