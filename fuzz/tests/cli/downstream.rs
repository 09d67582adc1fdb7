//! Real projects' tools, and one that is linked statically as theirs are.

use std::path::PathBuf;

use crate::{Scratch, shared};

/// With `d` as the folder of inputs, and `bin` as that of the wheels' launchers.
fn scratch() -> Scratch {
    let (scratch, wheels) = (Scratch::new(), std::env::var_os("IRSMITH_WHEELS"));
    scratch.link("d", shared("faults/downstream"));
    scratch.link(
        "bin",
        PathBuf::from(wheels.expect("IRSMITH_WHEELS names the environment that ci/install makes"))
            .join("bin"),
    );
    scratch
}

#[test]
#[ignore = "needs MLIR's headers and archives, g++ and the shared faults"]
fn crashes_in_a_static_tool_are_told_apart_and_survive_relinking() {
    let scratch = Scratch::new();
    scratch.link("s", shared("faults/static-tool"));
    let build = format!("'{}' .", shared("faults/static-tool/build.sh").display());
    scratch.run("sh", &build).exits(0);
    scratch.run("strip", "static-opt -o stripped-opt").exits(0);
    let check = |tool: &str, pass: &str, more: &str| {
        scratch.irsmith(&format!("check s/g.mlir --opt ./{tool} --pipeline {pass} {more}"))
    };
    for tool in ["static-opt", "stripped-opt", "exported-opt"] {
        for (first, second) in [("segv-one", "segv-two"), ("assert-one", "assert-two")] {
            check(tool, first, &format!("--out k-{tool}")).exits(1);
            check(tool, second, &format!("--known k-{tool} --out k-{tool}")).exits(1);
        }
        let replayed = scratch.irsmith(&format!("replay k-{tool} --opt ./{tool} --json"));
        assert_eq!(replayed.count("findings"), 4, "{tool}");
    }
    check("static-opt", "segv-one", "").exits(1).says("signal 11 in segvOne");
    check("ubsan-opt", "overflow", "").exits(1).says("signed integer overflow");

    // The same link, with a function in front that moves all the others.
    scratch.write("more.cpp", "__attribute__((used, retain)) void more() { asm(\".skip 5000\"); }");
    let script = std::fs::read_to_string(shared("faults/static-tool/build.sh")).unwrap();
    let link =
        script.lines().filter(|line| line.starts_with("libs=") || line.ends_with("-o static-opt"));
    let link = link.collect::<Vec<_>>().join("\n").replace("g++ ", "g++ more.cpp ");
    scratch.script(
        "relink",
        &format!("set -e\nL=/usr/lib/llvm-22\n{link}\nstrip static-opt -o stripped-opt"),
    );
    scratch.run("sh", "relink").exits(0);
    for tool in ["static-opt", "stripped-opt"] {
        check(tool, "segv-one", &format!("--known k-{tool}")).exits(0);
        scratch.irsmith(&format!("replay k-{tool} --known k-{tool} --opt ./{tool}")).exits(0);
    }
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn crashes_of_a_stripped_heir_opt_are_told_apart() {
    let scratch = scratch();
    let check = |more| scratch.irsmith(&format!("check --opt bin/heir-opt {more} --json"));
    assert_eq!(
        check("d/heir-crash-a.mlir --pipeline canonicalize --out k").exits(1).findings("kind"),
        ["crash"]
    );
    check("d/heir-crash-a.mlir --pipeline canonicalize --known k").exits(0);
    assert_eq!(
        check("d/heir-crash-b.mlir --pipeline mlir-to-bfv --known k").exits(1).findings("kind"),
        ["crash"]
    );
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn heir_opt_takes_mutants_and_leaves_no_files() {
    let scratch = scratch();
    let run = |more| {
        scratch.irsmith(&format!("run --opt bin/heir-opt --seed 1 --cases 120 {more} --json"))
    };
    let summary = run("--from d/aligned-alloc.mlir --pipeline canonicalize").json();
    assert!(summary["passes"]["canonicalize"]["compared"].as_u64() > Some(30), "{summary}");
    let summary =
        run("--pipeline 'externalize-constants{threshold-elements=2}' --dialects tensor").json();
    assert!(summary["passes"]["externalize-constants"]["changed"].as_u64() > Some(0), "{summary}");
    assert_eq!(
        std::fs::read_dir(scratch.path("")).unwrap().count(),
        ["bin", "d", "irsmith-out"].len()
    );
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn a_registered_pipeline_and_a_run_lines_flag_are_given_as_lit_gives_them() {
    let scratch = scratch();
    scratch.irsmith("check d/implicit-nest.mlir --opt bin/heir-opt").exits(0).says("mlir-to-cggi");
    scratch.write("arguments", "");
    scratch.script("logged", "echo \"$*\" >> arguments; exec bin/iree-opt \"$@\"");
    scratch.irsmith("check d/run-flags.mlir --opt ./logged").exits(0);
    assert!(scratch.read("arguments").contains("--iree-gpu-test-target=gfx942 --pass-pipeline="));
}

#[test]
#[ignore = "needs the downstream wheels, lit-22 and the shared faults"]
fn bugs_show_behind_the_launcher_of_iree_opt() {
    let scratch = scratch();
    let kinds = |more| {
        scratch
            .irsmith(&format!("check --opt bin/iree-opt {more} --json"))
            .exits(1)
            .findings("kind")
    };
    assert_eq!(
        kinds("d/iree-divui-zero.mlir --pipeline iree-util-optimize-int-arithmetic"),
        ["crash"]
    );
    assert_eq!(
        kinds("d/missing-dependent-dialect.mlir --pipeline fold-memref-alias-ops"),
        ["invalid-ir"]
    );
    assert_eq!(
        scratch.irsmith("replay irsmith-out --opt bin/iree-opt --json").exits(1).count("findings"),
        2
    );
    let tested = scratch.run("lit-22", "-v irsmith-out/findings").exits(1).says("Failed: 2");
    tested.says("Stack dump").says("created with unregistered dialect");
}

#[test]
#[ignore = "needs the downstream wheels"]
fn a_dialect_that_a_tool_has_only_as_a_dependency_is_found() {
    let doctor = scratch().irsmith("doctor --opt bin/torch-mlir-opt").exits(0);
    let refused = doctor.stdout.lines().find(|line| line.contains("not accepted")).unwrap();
    assert!(!refused.contains("arith.addi") && refused.contains("async.execute"), "{refused}");
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn the_runner_is_found_beside_the_tool_with_versioned_libraries() {
    let scratch = Scratch::new();
    let prefix = PathBuf::from(scratch.run("llvm-config-22", "--prefix").stdout.trim());
    for (name, real) in [("mlir-opt", "mlir-opt"), ("mlir-cpu-runner", "mlir-runner")] {
        scratch.script(
            &format!("llvm/bin/{name}"),
            &format!("exec '{}' \"$@\"", prefix.join("bin").join(real).display()),
        );
    }
    scratch.write("llvm/lib/.keep", "");
    for name in ["c_runner_utils", "float16_utils", "apfloat_wrappers"] {
        let library = format!("lib/libmlir_{name}.so.22.1");
        scratch.link(&format!("llvm/{library}"), prefix.join(library));
    }
    scratch.irsmith("doctor --opt llvm/bin/mlir-opt").exits(0).says("llvm/bin/mlir-cpu-runner");
    scratch.write("sum.mlir", crate::SUM);
    assert_eq!(
        scratch.irsmith("exec sum.mlir --engine mlir --opt llvm/bin/mlir-opt").exits(0).stdout,
        "-14\n1\n"
    );
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn a_function_of_another_dialect_is_an_anchor_and_an_entry() {
    let check = "check d/util-func.mlir --opt bin/iree-opt --json --pipeline iree-util-simplify-global-accesses";
    let summary = scratch().irsmith(check).json();
    assert_eq!(summary["passes"]["iree-util-simplify-global-accesses"]["changed"], 1, "{summary}");
    assert!(!summary.to_string().contains("no-anchor-op"), "{summary}");
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn arguments_of_a_dialects_type_come_from_its_lowering() {
    let check = "check d/lower-opaque.mlir --opt bin/heir-opt --pipeline canonicalize --lower mod-arith-to-arith --json";
    assert_eq!(scratch().irsmith(check).exits(0).json()["passes"]["canonicalize"]["compared"], 1);
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn an_op_of_a_dialect_that_only_a_pass_loads_is_not_given_as_unregistered() {
    let scratch = scratch();
    let text = "func.func @f(%x: index) -> index {\n%y = index.add %x, %x\nreturn %y : index\n}";
    scratch.write("sum.mlir", text);
    scratch.irsmith("check sum.mlir --opt bin/heir-opt --pipeline lwe-to-openfhe").exits(2);
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn right_passes_of_heir_opt_are_not_blamed() {
    let scratch = scratch();
    for command in [
        "check d/result-type.mlir --pipeline mlir-to-bgv",
        "run --from d/named-body.mlir --pipeline cse --seed 1 --cases 100",
    ] {
        let output = scratch.irsmith(&format!("{command} --opt bin/heir-opt --json"));
        assert_eq!(output.count("findings"), 0, "{}", output.stdout);
    }
}

#[test]
#[ignore = "needs the downstream wheels and the shared faults"]
fn a_reduced_loop_keeps_a_valid_step() {
    let scratch = scratch();
    let reduce = "reduce d/step-zero.mlir --opt bin/heir-opt --pipeline convert-secret-for-to-static-for -o small.mlir";
    scratch.irsmith(reduce).exits(0);
    assert!(!scratch.read("small.mlir").contains("empty-loop"), "{}", scratch.read("small.mlir"));
}
