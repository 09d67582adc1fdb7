//! Verdicts on a real `mlir-opt`, behind the wrappers and with the faults that users have.

use crate::{Scratch, in_repository, shared};

const PEEL: &str = "--opt mlir-opt-22 --pipeline scf-for-loop-peeling";

/// With `v` as the folder of inputs, and a copy of each wrapper that can be run.
fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.link("v", shared("faults/verdicts"));
    for tool in std::fs::read_dir(shared("faults/verdicts/tools")).unwrap().map(Result::unwrap) {
        let copy = scratch.path(tool.file_name());
        std::fs::write(&copy, std::fs::read(tool.path()).unwrap()).unwrap();
        std::fs::set_permissions(copy, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
    }
    scratch
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_crash_stays_itself_behind_any_wrapper() {
    let scratch = scratch();
    scratch
        .irsmith("check v/crash-canon.mlir --opt mlir-opt-22 --pipeline canonicalize --out k")
        .exits(1);
    let recovering = "mlir-opt-22 --mlir-pass-pipeline-crash-reproducer=r.mlir";
    for tool in ["./py-wrapper.py", "./tee-log.sh", "./warns.sh", recovering] {
        assert_eq!(
            scratch
                .irsmith(&format!("replay k --known k --opt '{tool}' --json"))
                .exits(0)
                .count("known"),
            1,
            "{tool}"
        );
    }
    scratch.script("recovers", &format!("exec {recovering} \"$@\""));
    assert_eq!(
        scratch.irsmith("replay k --opt ./recovers --json").exits(1).findings("kind"),
        ["crash"]
    );
    scratch.irsmith("check v/peel.mlir --opt ./recovers --pipeline transform-interpreter").exits(2);
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_miscompile_is_not_fixed_or_known_by_going_wrong_otherwise() {
    let scratch = scratch();
    scratch.irsmith(&format!("check v/peel.mlir {PEEL} --out k")).exits(1);
    for tool in ["declines-all.sh", "drops-args.sh"] {
        assert_eq!(
            scratch.irsmith(&format!("replay k --opt ./{tool} --json")).exits(2).count("fixed"),
            0
        );
    }
    scratch.irsmith("replay v/finding-no-entry-line.mlir").exits(1);
    let crashed = scratch.irsmith("replay k --known k --opt ./now-crashes.sh --json").exits(1);
    assert_eq!(crashed.findings("kind"), ["crash"]);
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn two_crashes_in_one_accessor_are_two_bugs() {
    let scratch = Scratch::new();
    let with_index = |body: &str| {
        format!(
            "func.func @f(%m: memref<2x2xindex>, %i: index) -> index {{\n{body}\nreturn %r : index\n}}"
        )
    };
    scratch.write("load.mlir", with_index("%r = memref.load %m[%i, %i] : memref<2x2xindex>"));
    let known = scratch
        .irsmith("check load.mlir --opt mlir-opt-22 --pipeline flatten-memref --out k --json")
        .exits(1);
    assert!(scratch.read(&known.findings("path")[0]).contains("getIntOrFloatBitWidth"));
    let other = in_repository("corpus/mlir-22/crash-math-expand-ops-f57404.mlir");
    scratch.irsmith(&format!("check {other} --known k")).exits(1);
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_regression_in_a_pass_with_known_bugs_is_new() {
    let scratch = scratch();
    let run = |more| {
        scratch.irsmith(&format!(
            "run --pipeline scf-for-loop-peeling --dialects scf,arith --seed 1 --cases 400 {more}"
        ))
    };
    run("--opt mlir-opt-22 --out k").exits(1);
    run("--opt mlir-opt-22 --known k").exits(0);
    run("--opt ./new-regression.sh --known k").exits(1);
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn check_takes_what_people_have() {
    let scratch = scratch();
    let kinds = |arguments: &str| {
        scratch.irsmith(&format!("check {arguments} --no-reduce --json")).exits(1).findings("kind")
    };
    assert_eq!(kinds("v/repro-crash.mlir --opt mlir-opt-22"), ["crash"]);
    assert_eq!(kinds("v/split-main.mlir --opt mlir-opt-22"), ["wrong-code"]);
    assert_eq!(kinds(&format!("v/split-modules.mlir {PEEL}")), ["wrong-code"]);
    scratch.run("mlir-opt-22", "v/peel.mlir --emit-bytecode -o peel.mlirbc").exits(0);
    assert_eq!(kinds(&format!("peel.mlirbc {PEEL}")), ["wrong-code"]);
    let dumps = scratch
        .run("mlir-opt-22", "v/peel.mlir -cse -scf-for-loop-peeling --mlir-print-ir-before-all");
    scratch.write("log.txt", dumps.stderr);
    assert_eq!(kinds("log.txt --opt mlir-opt-22"), ["wrong-code"]);
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_pass_that_may_change_meaning_excuses_no_other() {
    let scratch = scratch();
    let check = |pipeline: &str| {
        scratch.irsmith(&format!(
            "check v/peel.mlir --opt mlir-opt-22 --pipeline '{pipeline}' --no-reduce --json"
        ))
    };
    for pipeline in
        ["scf-for-loop-peeling,convert-linalg-to-std", "convert-linalg-to-std,scf-for-loop-peeling"]
    {
        assert_eq!(check(pipeline).exits(1).findings("pass"), ["scf-for-loop-peeling"]);
    }
    assert_eq!(
        check("convert-scf-to-emitc").json()["passes"]["convert-scf-to-emitc"]["compared"],
        0
    );
    let lowered = |width| check(&format!("convert-func-to-llvm{{index-bitwidth={width}}}")).json();
    assert_eq!(lowered(32)["skipped"]["changes-meaning"], 1);
    assert!(lowered(64)["skipped"]["changes-meaning"].is_null());
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_run_that_does_not_test_what_was_asked_for_fails() {
    let scratch = scratch();
    let run = |more| {
        scratch.irsmith(&format!("run --dialects arith --cases 60 --seed 1 {more}")).exits(2)
    };
    run("--opt mlir-opt-22 --pipeline cse --lower transform-interpreter")
        .says("none could be compared");
    run("--opt mlir-opt-22 --pipeline tosa-to-linalg").says("changed none");
    scratch.write("tests/good.mlir", crate::SUM);
    scratch.write("tests/bad.mlir", "my.op\n// -----\nmy.other\n");
    run("--opt mlir-opt-22 --pipeline cse --from tests").says("only 1 of the 3").says("my.op");
    scratch.script(
        "rejects",
        "case \"$*\" in *cse*) sed 's/@mine/@mine @/';; *) cat;; esac | mlir-opt-22 \"$@\"",
    );
    scratch.write("mine.mlir", crate::SUM.replace("@main", "@mine"));
    run("--opt ./rejects --pipeline cse --from mine.mlir").says("mutants of --from");
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_flaky_crash_in_a_batch_is_traced_to_its_case() {
    let scratch = scratch();
    let found = scratch.irsmith("run --opt ./flaky.sh --pipeline cse --dialects arith --cases 3000 --seed 1 --max-findings 1 --json");
    let finding = scratch.read(&found.exits(1).findings("path")[0]);
    assert!(finding.contains("does not always happen"), "{finding}");
}

#[test]
#[ignore = "needs mlir-opt-22, its headers, g++ and the shared faults"]
fn undefined_behaviour_that_a_sanitizer_sees_is_a_crash() {
    let scratch = scratch();
    let headers = scratch.run("llvm-config-22", "--includedir").stdout;
    let flags =
        "-std=c++17 -DNDEBUG -fno-exceptions -fPIC -shared -fsanitize=signed-integer-overflow";
    scratch.run("g++", &format!("{flags} -isystem {headers} v/ub-plugin.cpp -o ub.so")).exits(0);
    for options in ["", "halt_on_error=0"] {
        let run = "run --opt 'mlir-opt-22 --load-pass-plugin=./ub.so' --pipeline ub --dialects arith --cases 60 --seed 1 --json";
        let found = scratch
            .run("env", &format!("UBSAN_OPTIONS={options} '{}' {run}", crate::IRSMITH))
            .exits(1);
        assert_eq!(found.findings("kind"), ["crash"]);
        assert!(scratch.read(&found.findings("path")[0]).contains("arith.muli"));
    }
}

#[test]
#[ignore = "needs mlir-opt-19 and -22, lit-22 and the shared faults"]
fn each_test_in_a_folder_runs_on_its_own_tool() {
    let scratch = scratch();
    scratch
        .irsmith(
            "check v/crash-fusion-22-only.mlir --opt mlir-opt-22 --pipeline affine-loop-fusion",
        )
        .exits(1);
    scratch.irsmith("check v/crash-canon.mlir --opt mlir-opt-19 --pipeline canonicalize").exits(1);
    let tested = scratch.run("lit-22", "-v irsmith-out/findings").exits(1).says("Failed: 2");
    let logs: Vec<_> = tested.stdout.split("FAIL: ").skip(1).collect();
    assert!(logs.iter().all(|log| log.contains("Stack dump:")), "{}", tested.stdout);
    assert_eq!(scratch.irsmith("replay irsmith-out --json").exits(1).json()["cases"], 2);
}

#[test]
#[ignore = "needs mlir-opt-22 and the labelled findings"]
fn what_an_earlier_release_stored_still_serves() {
    let scratch = Scratch::new();
    scratch.link("old", shared("labelled-findings"));
    scratch.irsmith("merge old --out all").exits(0).says("128 findings").says("1 campaign");
    scratch.irsmith("report all").exits(0);
    assert_eq!(scratch.read("all/report.html").matches("<article").count(), 128);
    let replayed = scratch.irsmith("replay all --known old --timeout 0.5s --json");
    assert_eq!(replayed.findings("path"), [""; 0]);
    // Ten are false alarms, and one more quietens a signalling NaN, as `minnum` may.
    assert!(replayed.count("known") >= 117, "{}", replayed.stdout);
    scratch.irsmith("check old/findings/crash-buffer-hoisting-4a74db.mlir --known old").exits(0);
}
