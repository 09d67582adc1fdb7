use irsmith::ir::Fault;

use crate::{SUM, Scratch};

#[test]
fn a_clean_campaign_exercises_all_five_invariants() {
    let summary = Scratch::new().irsmith("run --cases 6000 --seed 1 --json").exits(0).json();
    assert_eq!(summary["cases"], 6000);
    for oracle in
        ["rollback", "lifetime", "erase-order", "round-trip", "jit", "verify", "refinement"]
    {
        assert!(summary["exercised"][oracle].as_u64() > Some(50), "{oracle}: {summary}");
    }
}

#[test]
fn every_planted_fault_is_found_and_reduced() {
    let mut sizes = Vec::new();
    for fault in Fault::ALL.iter().map(|fault| fault.name()) {
        let scratch = Scratch::new();
        let found = scratch.irsmith(&format!(
            "run --inject {fault} --cases 100000 --seed 1 --max-findings 1 --json"
        ));
        let sizes_here = found.findings("ops").into_iter().map(|ops| ops.parse::<usize>().unwrap());
        sizes.push((sizes_here.min().unwrap_or_else(|| panic!("{fault} is not found")), fault));
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2].0 <= 8 && sizes[sizes.len() - 1].0 <= 20, "{sizes:?}");
}

#[test]
fn a_seed_gives_the_same_findings_for_any_number_of_workers() {
    let run = |jobs| {
        let scratch = Scratch::new();
        let found = scratch
            .irsmith(&format!(
                "run --inject block-erased-at-once --cases 4000 --seed 7 -j {jobs} --json"
            ))
            .exits(1);
        (
            found.findings("hits"),
            found.findings("path").into_iter().map(|path| scratch.read(path)).collect::<Vec<_>>(),
        )
    };
    assert_eq!(run(1), run(3));
}

#[test]
fn generated_programs_run_alike_on_both_engines() {
    let scratch = Scratch::new();
    scratch.irsmith("gen --count 20 --seed 3 --out programs").exits(0);
    for index in 0..20 {
        let [interpreted, compiled] = ["interp", "jit"].map(|engine| {
            scratch
                .irsmith(&format!("exec programs/{index:06}.mlir --engine {engine}"))
                .exits(0)
                .stdout
        });
        assert!(!interpreted.is_empty());
        assert_eq!(interpreted, compiled);
    }
}

#[test]
fn opt_takes_the_flags_of_mlir_opt() {
    let scratch = Scratch::new();
    scratch.write("two.mlir", format!("{SUM}// -----\n{SUM}"));
    scratch
        .irsmith(
            "opt two.mlir -canonicalize --split-input-file --mlir-print-op-generic -o out.mlir",
        )
        .exits(0);
    let output = scratch.read("out.mlir");
    assert_eq!(output.matches("value = -14 : i32").count(), 2, "{output}");
    assert_eq!(output.matches("// -----").count(), 1);
}

#[test]
fn reduce_keeps_what_a_script_asks_for() {
    let scratch = Scratch::new();
    scratch.write("sum.mlir", SUM);
    scratch.irsmith("reduce sum.mlir --test 'grep -q arith.cmpi' -o small.mlir").exits(0);
    let small = scratch.read("small.mlir");
    assert!(small.contains("arith.cmpi") && !small.contains("arith.addi"), "{small}");
}

#[test]
fn loops_over_an_empty_space_with_one_huge_side_are_no_finding() {
    let scratch = Scratch::new();
    scratch.write("empty.mlir", include_str!("empty-space.mlir"));
    scratch.irsmith("check empty.mlir --pipeline convert-scf-to-cf").exits(2).says("out-of-fuel");
}

const MOD_3: &str = "func.func @kernel(%a: index) -> index {
  %m = affine.apply affine_map<(d0) -> (d0 mod 3)>(%a)
  %r = affine.for %i = 0 to TRIPS iter_args(%s = %m) -> index {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  return %r : index
}
";
const WRONG_MOD: &str = "--inject mod-below-zero --json";

#[test]
fn a_long_function_is_judged_and_one_that_is_too_long_is_named() {
    let scratch = Scratch::new();
    let check = |trips| {
        scratch.write("two.mlir", MOD_3.replace("TRIPS", trips) + "func.func @helper() { return }");
        scratch.irsmith(&format!("check two.mlir --pipeline lower-affine --no-reduce {WRONG_MOD}"))
    };
    assert_eq!(check("65536").exits(1).findings("function"), ["kernel"]);
    let named = &check("1000000000").exits(0).json()["not_judged"][0];
    assert_eq!((&named["function"], &named["reason"]), (&"kernel".into(), &"out-of-fuel".into()));
}

#[test]
fn check_takes_split_files_run_lines_reproducers_and_dumps() {
    let scratch = Scratch::new();
    let wrong = MOD_3.replace("TRIPS", "2");
    let settings = r#"{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(lower-affine)" } } #-}"#;
    for (name, text) in [
        (
            "split/a.test",
            format!(
                "// RUN: my-opt %s -lower-affine -split-input-file | FileCheck %s\n{SUM}// -----\n{wrong}"
            ),
        ),
        ("reproducer/a.mlir", format!("{wrong}{settings}")),
        (
            "dump/a.mlir",
            format!(
                "noise\n// -----// IR Dump Before LowerAffine (lower-affine) //----- //\n{wrong}"
            ),
        ),
    ] {
        scratch.write(name, text);
        let folder = name.split('/').next().unwrap();
        let found = scratch.irsmith(&format!("check {folder} {WRONG_MOD}")).exits(1);
        assert_eq!(found.findings("pass"), ["lower-affine"]);
    }
}

#[test]
fn a_run_that_changes_nothing_has_not_tested_its_pass() {
    let scratch = Scratch::new();
    let run = |pipeline| {
        scratch.irsmith(&format!(
            "run --pipeline '{pipeline}' --dialects arith --cases 200 --seed 1 --json"
        ))
    };
    run("lower-affine").exits(2).says("changed none of");
    run("memref.alloca_scope(cse)").exits(2).says("no-anchor-op");
    let passes = run("canonicalize").exits(0).json()["passes"].clone();
    let [cases, changed, compared] =
        ["cases", "changed", "compared"].map(|it| passes["canonicalize"][it].as_u64().unwrap());
    assert!(cases == 200 && cases >= changed && changed >= compared && compared > 50, "{passes}");
}

#[test]
fn a_run_stops_soon_after_its_last_finding() {
    let run = "run --driver builtin --inject block-erased-at-once --max-findings 1 --cases 3000 --seed 1 --json";
    assert!(Scratch::new().irsmith(run).exits(1).json()["cases"].as_u64() < Some(1500));
}
