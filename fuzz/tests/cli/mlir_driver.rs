//! `--driver mlir`

use crate::{IRSMITH, Output, Scratch, in_repository};

/// Runs irsmith with `variables`, which are written as for `env`.
fn irsmith_with(scratch: &Scratch, variables: &str, arguments: &str) -> Output {
    scratch.run("env", &format!("{variables} {} {arguments}", shlex::try_quote(IRSMITH).unwrap()))
}

#[test]
fn what_is_missing_is_named_and_nothing_else_needs_it() {
    let scratch = Scratch::new();
    scratch
        .script("llvm-config", r#"printf '22.1.0\n%s\nlib\nroot\nYES\nOFF\n-DX\n' "$PWD/include""#);
    let variables = |config| format!("XDG_CACHE_HOME=cache CXX=./none LLVM_CONFIG=./{config}");
    let run = |config| irsmith_with(&scratch, &variables(config), "run --driver mlir").exits(2);
    run("none").says("install llvm-22-dev");
    run("llvm-config").says("install libmlir-22-dev");
    scratch.write("include/mlir/Transforms/DialectConversion.h", "");
    run("llvm-config").says("install g++");
    irsmith_with(&scratch, &variables("none"), "run --driver builtin --cases 20").exits(0);
}

#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn a_short_campaign_finds_the_same_faults_with_any_number_of_workers() {
    let scratch = Scratch::new();
    let run = |jobs| {
        let arguments =
            format!("run --driver mlir --cases 120 --seed 1 -j {jobs} --out {jobs} --json");
        irsmith_with(&scratch, "VALGRIND=", &arguments).exits(1)
    };
    let (alone, together) = (run(1), run(2));
    for field in ["message", "ops", "hits"] {
        assert_eq!(alone.findings(field), together.findings(field));
    }
    let drivers = &alone.json()["drivers"];
    assert_eq!(*drivers, together.json()["drivers"]);
    assert!(drivers["agreed"].as_u64() > Some(70) && drivers["unexplained"].is_null(), "{drivers}");

    let messages = alone.findings("message");
    let crash = messages.iter().position(|it| it.starts_with("undo-region-of-new-op: null"));
    let program = &alone.findings("program")[crash.unwrap()];
    assert!(scratch.read(program).contains("rewriter.inlineRegionBefore("));
    let report = scratch.read(program.replace(".cpp", ".md"));
    assert!(report.contains(".cpp") && report.contains("calls: "), "{report}");
    assert!(alone.findings("ops").iter().all(|ops| ops.parse::<u32>().unwrap() <= 10));
}

#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn each_stored_fault_still_shows_under_its_name() {
    let (scratch, corpus) = (Scratch::new(), in_repository("corpus/mlir-22-driver"));
    let replayed = scratch.irsmith(&format!("replay {corpus} --json")).exits(1);
    assert_eq!(replayed.json()["cases"], replayed.findings("path").len());
    for (path, message) in replayed.findings("path").iter().zip(replayed.findings("message")) {
        assert!(
            scratch.read(path).contains(&format!("// message: {message}\n")),
            "{path}: {message}"
        );
    }
}

#[test]
#[ignore = "needs MLIR's headers, a C++ compiler and valgrind"]
fn valgrind_confirms_a_use_of_freed_memory() {
    let scratch = Scratch::new();
    let stored = in_repository("corpus/mlir-22-driver/stale-unlegalized-ops.mlir");
    let path = scratch.irsmith(&format!("check {stored} --out a --json")).exits(1).findings("path");
    assert!(scratch.read(&path[0]).contains("// valgrind| Invalid read"));
}
