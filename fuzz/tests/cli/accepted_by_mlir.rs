use arbitrary::Unstructured;
use irsmith::generators::{Config, Feature, entropy, program};
use irsmith::passes::{PassInfo, Step, passes};

use crate::Scratch;

/// How many changed programs each pass gives, and among how many they are looked for.
const OUTPUTS: usize = 80;
const PROGRAMS: u64 = 2000;

/// What `pass` makes of programs that favour its interests, where that is a change.
fn outputs(pass: &PassInfo) -> Vec<String> {
    let is_wanted = |feature: &Feature| {
        [feature.name(), feature.dialect()].iter().any(|name| pass.interests.contains(name))
    };
    let mut config = Config::default();
    config.allowed = config.allowed.filter(|feature| feature.dialect() != "RT");
    let wanted: Vec<_> = config.allowed.iter().filter(is_wanted).collect();
    let output = |number| {
        let bytes = entropy(1, number, config.bytes_needed());
        let u = &mut Unstructured::new(&bytes);
        config.favoured = (0..2).filter_map(|_| u.choose(&wanted).ok().copied()).collect();
        let mut module = program(u, &config).module;
        let before = module.to_string();
        Step::new(pass.name).run(&mut module).ok()?;
        Some(module.to_string()).filter(|after| *after != before)
    };
    (0..PROGRAMS).filter_map(output).take(OUTPUTS).collect()
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_accepts_every_production() {
    let (scratch, mut config, mut programs) = (Scratch::new(), Config::default(), Vec::new());
    config.allowed = config.allowed.filter(|feature| feature.dialect() != "RT");
    for (feature, number) in itertools::iproduct!(config.allowed.iter().collect::<Vec<_>>(), 0..6) {
        let bytes = entropy(feature.index() as u64, number, config.bytes_needed());
        config.favoured = vec![feature];
        programs.push(program(&mut Unstructured::new(&bytes), &config).module.to_string());
    }
    for some in programs.chunks(200) {
        scratch.write("some.mlir", some.join("// -----\n"));
        scratch.run("mlir-opt-22", "some.mlir --split-input-file -o accepted.mlir").exits(0);
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_accepts_what_the_passes_make() {
    let scratch = Scratch::new();
    // Only irsmith has these two, and they need its own ops and types.
    for pass in
        passes().iter().filter(|it| !["hoist-await-future", "infer-types"].contains(&it.name))
    {
        let (outputs, file) = (outputs(pass), format!("{}.mlir", pass.name));
        assert_eq!(outputs.len(), OUTPUTS, "{} changes too few programs", pass.name);
        scratch.write(&file, outputs.join("// -----\n"));
        scratch.run("mlir-opt-22", &format!("{file} --split-input-file -o accepted.mlir")).exits(0);
    }
}
