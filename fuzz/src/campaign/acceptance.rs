//! Finding out which of the generator's features a tool accepts.

use arbitrary::Unstructured;
use irsmith_generators::{Config, Feature, Features, entropy, program};
use irsmith_ir::Module;
use irsmith_targets::{Target, TargetError};

const ROUNDS: u64 = 3;
const OPS: usize = 5;

/// Those of `wanted` that the target takes in small programs.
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
    let is_listed = |feature: Feature| dialects.iter().any(|dialect| dialect == feature.dialect());
    // A tool does not list the dialects that it has only as dependencies, so those are asked about.
    let mut allowed = wanted.filter(|feature| is_listed(feature) || feature.dialect() != "RT");
    let mut innocent = allowed.filter(|feature| is_listed(feature) && tool.matches_op_table());
    for round in 0..ROUNDS {
        let mut samples = Vec::new();
        for feature in allowed.filter(|feature| !innocent.contains(feature)).iter() {
            samples.extend(sample(feature, allowed, round).take(1 + 2 * round as usize));
        }
        let texts: Vec<_> = samples.iter().map(|(_, module)| tool.write(module)).collect();
        let mut rejected = Vec::new();
        for ((features, _), is_accepted) in samples.iter().zip(tool.accepts(&texts)?) {
            match is_accepted {
                true => features.iter().for_each(|feature| innocent.insert(feature)),
                false => rejected.push(*features),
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
    // A dialect of which nothing was seen to be accepted is not there.
    let is_there = |feature: Feature| {
        is_listed(feature) || innocent.iter().any(|it| it.dialect() == feature.dialect())
    };
    Ok(allowed.filter(is_there))
}

/// Small programs that use `feature`, each with all that it uses.
fn sample(
    feature: Feature,
    allowed: Features,
    round: u64,
) -> impl Iterator<Item = (Features, Module)> {
    let mut config = Config::default();
    (config.ops, config.calls, config.allowed, config.favoured) =
        (Some(OPS), 1, allowed, vec![feature]);
    (0..60).filter_map(move |attempt| {
        let bytes = entropy(round, feature.index() as u64 * 100 + attempt, config.bytes_needed());
        let program = program(&mut Unstructured::new(&bytes), &config);
        program.features.contains(feature).then_some((program.features, program.module))
    })
}
