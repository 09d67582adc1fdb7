//! The checks of the libFuzzer targets, under proptest.

use irsmith::generators::Config;
use irsmith::ir::{Arith, Module};
use irsmith::{Property, check_pass};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

fn runner(cases: u32) -> TestRunner {
    // A counterexample is reduced already, so shrinking its bytes would only take time.
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })
}

fn holds(property: Property, cases: u32) {
    let outcome = runner(cases)
        .run(&prop::collection::vec(any::<u8>(), 0..3000), |bytes| Ok(property.check(&bytes)?));
    if let Err(
        proptest::test_runner::TestError::Fail(finding, _)
        | proptest::test_runner::TestError::Abort(finding),
    ) = outcome
    {
        panic!("{finding}");
    }
}

#[test]
fn conversion() {
    holds(Property::Conversion, 1000);
}

#[test]
fn passes() {
    holds(Property::Passes, 1000);
}

#[test]
fn round_trip() {
    holds(Property::RoundTrip, 1000);
}

#[test]
fn differential() {
    holds(Property::Differential, 300);
}

#[test]
fn parser() {
    let damage = prop::collection::vec((0..crate::SUM.len(), 32u8..127), 0..4);
    let check = |damage: Vec<(usize, u8)>| {
        let mut bytes = crate::SUM.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        Ok(Property::Parser.check(&bytes)?)
    };
    runner(2000).run(&damage, check).unwrap();
}

#[test]
fn a_wrong_pass_in_rust_is_caught_and_reduced() {
    let unsign = |module: &mut Module| {
        let maxima: Vec<_> =
            module.walk(module.root()).filter(|&op| module.kind(op) == Arith::MaxSI).collect();
        maxima.into_iter().for_each(|op| module.set_kind(op, Arith::MaxUI));
        Ok::<(), ()>(())
    };
    let mut verdicts = (0..2000).map(|case| {
        check_pass(&irsmith::generators::entropy(1, case, 4096), &Config::default(), unsign)
    });
    let finding = verdicts.find_map(Result::err).unwrap().to_string();
    assert!(
        finding.contains("// kind: wrong-code") && finding.contains("// involves: arith.maxsi\n"),
        "{finding}"
    );
}
