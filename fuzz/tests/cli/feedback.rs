//! What a campaign learns of a pass, and what it needs set up.

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use irsmith::generators::{Config, Feature, Features, add_transform_script, entropy, program};
use irsmith::passes::passes;

use crate::Scratch;

#[test]
fn every_interest_of_a_pass_names_a_feature() {
    for interest in passes().iter().flat_map(|pass| pass.interests) {
        let names = |it: Feature| [it.name(), it.dialect()].contains(interest);
        assert!(Feature::all().any(names), "{interest}");
    }
}

#[test]
#[ignore = "needs mlir-opt-22 and its headers"]
fn a_second_campaign_starts_from_the_patterns_of_the_first() {
    let scratch = Scratch::new();
    let fired = |arguments: &str| -> BTreeSet<String> {
        let command = "run --opt mlir-opt-22 --pipeline linalg-fuse-elementwise-ops --json";
        let summary = scratch.irsmith(&format!("{command} {arguments}")).json();
        serde_json::from_value(summary["patterns"]["fired"].clone()).unwrap()
    };
    let first = fired("--cases 1000 --seed 1");
    let (second, fresh) =
        (fired("--cases 150 --seed 2"), fired("--cases 150 --seed 2 --out other"));
    let shared = |with: &BTreeSet<_>| first.intersection(with).count();
    assert!(10 * shared(&second) >= 9 * first.len(), "{first:?}\n{second:?}");
    assert!(shared(&fresh) < shared(&second), "{fresh:?}");
}

#[test]
#[ignore = "needs mlir-opt-19"]
fn without_the_probe_the_action_log_names_patterns_and_their_ops() {
    use irsmith::targets::{Syntax, Tool};
    let text =
        "module { func.func @f(%x: i8) -> i8 { %0 = arith.addi %x, %x : i8 return %0 : i8 } }";
    let (tool, pipeline) = (Tool::new("mlir-opt-19").unwrap(), "canonicalize".parse().unwrap());
    let attempts = tool.attempts(&pipeline, &[text.to_owned()]).unwrap();
    let on_sum = attempts.iter().filter(|it| it.root.as_deref() == Some("arith.addi"));
    assert!(on_sum.map(|it| &it.pattern).any(|it| it == "AddIAddConstant"), "{attempts:?}");
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn each_step_of_a_transform_script_does_its_work_on_some_program() {
    let mut config = Config::default();
    config.allowed = Features::of_dialects(&["linalg", "tensor"]);
    config.favoured = Feature::all().filter(|it| it.name() == "linalg.generic").collect();
    let scratch = Scratch::new();
    let mut waiting = vec![
        ("tile_using_for\"", "\"scf.for\""),
        ("tile_using_forall", "\"scf.forall\""),
        ("structured.fuse", "\"scf.for\""),
        ("structured.vectorize\"", "vector.transfer_write"),
        ("structured.interchange", "affine_map<(d0, d1) -> (d1, d0)>"),
    ];
    for number in 0..4000 {
        let bytes = entropy(1, number, config.bytes_needed());
        let u = &mut Unstructured::new(&bytes);
        let mut module = program(u, &config).module;
        add_transform_script(u, &mut module);
        let before = module.to_string();
        // With one step besides those that match or generalize, the effect is that step's.
        let count = |word| before.matches(word).count();
        let steps =
            count("structured.") - count("structured.match") - count("structured.generalize");
        let is_tried =
            |it: &(&str, &str)| steps == 1 && before.contains(it.0) && !before.contains(it.1);
        if let Some(at) = waiting.iter().position(is_tried) {
            scratch.write("in.mlir", &before);
            let flags = "--transform-interpreter --mlir-print-op-generic --mlir-print-local-scope";
            if scratch
                .run("mlir-opt-22", &format!("in.mlir {flags}"))
                .stdout
                .contains(waiting[at].1)
            {
                waiting.remove(at);
            }
        }
    }
    assert_eq!(waiting, []);
}
