//! The checks of the libFuzzer targets, under proptest.

use irsmith::generators::Config;
use irsmith::ir::{Arith, Module};
use irsmith::oracles::SkipReason;
use irsmith::targets::{Closure, Target, Tool};
use irsmith::{CheckError, Checked, Property, check_pass, check_target};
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
fn no_reader_panics_on_a_damaged_file() {
    let samples =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/samples")).unwrap();
    for sample in samples.map(|it| std::fs::read(it.unwrap().path()).unwrap()) {
        let damage = prop::collection::vec((0..sample.len(), any::<u8>()), 0..4);
        let check = |damage: Vec<(usize, u8)>| {
            let mut bytes = sample.clone();
            damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            let text = String::from_utf8_lossy(&bytes);
            irsmith::readers::user_file(&text);
            irsmith::readers::tool_output(&text);
            Ok(())
        };
        runner(100).run(&damage, check).unwrap();
    }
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
    // No command can run that pass, so no test may seem to.
    assert!(finding.contains("// UNSUPPORTED: true") && !finding.contains("RUN: irsmith"));
}

#[test]
fn the_caller_can_tell_that_a_pass_always_declines() {
    let (target, pipeline) =
        (Closure::new(|_| Err("not today".to_owned())), "mine".parse().unwrap());
    match check_target(&[7; 100], &Config::default(), &target, &pipeline).unwrap() {
        Checked::Skipped(skip) => {
            assert_eq!((skip.reason, &*skip.words), (SkipReason::Declined, "not today"))
        }
        other => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn bytes_can_drive_a_real_mlir_opt() {
    let tool = Tool::new("mlir-opt-22").unwrap();
    let pipeline = tool.prepare(&"scf-for-loop-peeling".parse().unwrap()).unwrap();
    let mut config = Config::default();
    config.allowed = irsmith::generators::Features::of_dialects(&["scf"]);
    let check = |case| {
        check_target(&irsmith::generators::entropy(1, case, 4096), &config, &tool, &pipeline)
    };
    let found = (0..400).find_map(|case| check(case).err());
    assert!(
        matches!(&found, Some(CheckError::Found(it)) if it.to_string().contains("scf.for")),
        "{found:?}"
    );
}
