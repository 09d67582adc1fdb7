use std::collections::BTreeMap;

use arbitrary::Unstructured;
use irsmith_generators::{Config, Feature, Guidance, Program, Study, entropy, mutant, program};

pub fn programs(count: u64, config: Config) -> impl Iterator<Item = Program> {
    (0..count).map(move |case| {
        program(&mut Unstructured::new(&entropy(1, case, config.bytes_needed())), &config)
    })
}

#[test]
fn a_body_that_a_name_implies_uses_nothing_else() {
    let mut config = Config::default();
    let is_division = |it: &Feature| it.name().starts_with("linalg.div");
    config.favoured = Feature::all().filter(is_division).collect();
    let mut seen = 0;
    for Program { module, .. } in programs(300, config) {
        for op in
            module.walk(module.root()).filter(|&op| module.op_name(op).starts_with("linalg.div"))
        {
            let body = module.entry_block(op, 0).unwrap();
            let first = module.first_op(body).unwrap();
            assert_eq!(module.operands(first), &module.arguments(body)[..2], "{module}");
            seen += 1;
        }
    }
    assert!(seen > 100);
}

#[test]
fn a_trip_uses_only_its_own_tile_of_a_shared_tensor() {
    let mut config = Config::default();
    let is_insertion = |it: &Feature| it.name().ends_with("insert_slice");
    config.favoured = Feature::all().filter(is_insertion).collect();
    let mut seen = 0;
    for Program { module, .. } in programs(1000, config) {
        let loops = module.walk(module.root()).filter(|&op| module.op_name(op) == "scf.forall");
        let arguments = loops.flat_map(|op| module.arguments(module.entry_block(op, 0).unwrap()));
        for &shared in arguments.filter(|&&it| module.is_tensor(module.type_of(it))) {
            for user in module.uses(shared).iter().map(|slot| module.op_name(slot.op)) {
                let is_tile = ["tensor.extract_slice", "tensor.parallel_insert_slice"];
                assert!(is_tile.contains(&user), "{module}");
                seen += 1;
            }
        }
    }
    assert!(seen > 100);
}

#[test]
fn every_program_verifies() {
    let mut errors = BTreeMap::new();
    for Program { module, .. } in programs(4000, Config::default()) {
        module.audit(module.root()).unwrap();
        if let Err(error) = module.verify() {
            let text = module.to_string();
            let shortest = errors
                .entry(error.message[..error.message.len().min(45)].to_owned())
                .or_insert(text.clone());
            if text.len() < shortest.len() {
                *shortest = text;
            }
        }
    }
    assert!(
        errors.is_empty(),
        "{}",
        errors.iter().map(|(error, text)| format!("{error}\n{text}")).collect::<String>()
    );
}

#[test]
fn no_input_gives_a_tiny_program() {
    let module = program(&mut Unstructured::new(&[]), &Config::default()).module;
    module.verify().unwrap();
    assert!(module.walk(module.root()).count() <= 5, "{module}");
}

#[test]
fn most_programs_have_a_mutant() {
    let guidance = Guidance { focus: &[], study: &Study::default() };
    let mutated =
        programs(200, Config::default()).zip(0..).filter(|(Program { module, .. }, case)| {
            mutant(&mut Unstructured::new(&entropy(2, *case, 1024)), module, module, guidance)
                .is_some_and(|mutant| mutant.to_string() != module.to_string())
        });
    assert!(mutated.count() >= 160);
}
