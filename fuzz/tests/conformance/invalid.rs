//! Files that MLIR rejects must be rejected, with a place and without a panic.

use std::panic::catch_unwind;

use irsmith::ir::{Module, ParseOptions};

use super::{Measure, Sample};

fn rejection(sample: &Sample) -> Result<(), String> {
    let options = ParseOptions::new().file(&sample.name);
    match Module::parse_with(&sample.text, &options).and_then(|module| module.verify()) {
        Ok(()) => Err("accepted".to_owned()),
        // That says nothing of the file: a valid one would get the same answer.
        Err(error) if error.needs_tool() => Err(format!("not judged: {error}")),
        Err(error) if error.location.is_none() => Err(format!("no location: {error}")),
        Err(_) => Ok(()),
    }
}

pub(super) fn measure(samples: &[Sample]) -> [Measure; 2] {
    let fate = |sample| catch_unwind(|| rejection(sample)).map_err(|_| "panicked".to_owned());
    let fates: Vec<_> = samples.iter().map(|sample| (sample.name.as_str(), fate(sample))).collect();
    [
        Measure::new(
            "invalid, rejected with a location",
            900,
            fates.iter().map(|(name, fate)| (*name, fate.clone().flatten())),
        ),
        Measure::new(
            "invalid, without a panic",
            1000,
            fates.into_iter().map(|(name, fate)| (name, fate.map(drop))),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_rejection_counts() {
        let sample = |name: &str, text: &str| Sample {
            name: name.into(),
            dialects: Vec::new(),
            text: text.into(),
        };
        let [rejected, calm] = measure(&[
            sample("unverifiable", "func.func @f() -> i32 { return }"),
            sample("valid", "func.func @f() { return }"),
            sample("foreign", "gpu.barrier"),
        ]);
        let failed: Vec<_> = rejected.failures.iter().map(|(name, _)| name).collect();
        assert_eq!(failed, ["valid", "foreign"]);
        assert!(!rejected.is_met() && calm.is_met());
    }
}
