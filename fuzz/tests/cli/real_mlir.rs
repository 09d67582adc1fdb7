use crate::{Scratch, in_repository, shared};

#[test]
#[ignore = "needs mlir-opt-16, -19 and -22, and the known bugs"]
fn check_is_right_about_each_known_bug_on_each_release() {
    let (scratch, mut wrong) = (Scratch::new(), Vec::new());
    for entry in std::fs::read_dir(shared("known-bugs")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let field = |name: &str| {
            text.lines().find_map(|line| line.strip_prefix(&format!("// {name}:"))).unwrap().trim()
        };
        for (releases, expected) in [(field("bad"), vec![field("kind")]), (field("good"), vec![])] {
            for release in releases.split_whitespace() {
                // A release whose pass leaves the file as it is cannot have miscompiled it.
                let print = |pipeline| {
                    scratch
                        .run(
                            &format!("mlir-opt-{release}"),
                            &format!("'{}' --pass-pipeline='{pipeline}'", path.display()),
                        )
                        .stdout
                };
                let is_untouched = expected == ["wrong-code"]
                    && print(field("pipeline")) == print("builtin.module()");
                let expected = if is_untouched { Vec::new() } else { expected.clone() };
                let (file, pipeline) = (path.display(), field("pipeline"));
                let output = Scratch::new().irsmith(&format!(
                    "check '{file}' --opt mlir-opt-{release} --pipeline '{pipeline}' \
                     --timeout 1s --no-reduce --json"
                ));
                if output.code != expected.len() as i32 || output.kinds_of_output() != expected {
                    wrong.push(format!(
                        "{} on {release}: {}{}",
                        path.display(),
                        output.stdout,
                        output.stderr
                    ));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn mlir_accepts_every_generated_program() {
    let scratch = Scratch::new();
    scratch.irsmith("gen --count 3000 --seed 1 --out programs").exits(0);
    // The tool's time grows faster than the length of a split file.
    for first in (0..3000).step_by(200) {
        let read = |index| scratch.read(format!("programs/{index:06}.mlir"));
        let programs: Vec<_> = (first..first + 200).map(read).collect();
        scratch.write("some.mlir", programs.join("// -----\n"));
        scratch.run("mlir-opt-22", "some.mlir --split-input-file -o out.mlir").exits(0);
    }
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn exec_prints_the_same_through_mlir() {
    let scratch = Scratch::new();
    scratch.write("sum.mlir", crate::SUM);
    assert_eq!(scratch.irsmith("exec sum.mlir --engine mlir").exits(0).stdout, "-14\n1\n");
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn the_peeling_miscompile_is_found_and_confirmed() {
    let (scratch, options) =
        (Scratch::new(), "--opt mlir-opt-22 --pipeline scf-for-loop-peeling --json");
    let found = scratch.irsmith(&format!("run {options} --cases 600 --seed 1")).exits(1);
    let (_, path) = found
        .findings("kind")
        .into_iter()
        .zip(found.findings("path"))
        .find(|(kind, _)| kind == "wrong-code")
        .unwrap();
    assert_eq!(
        scratch.irsmith(&format!("check {path} {options} --out again")).exits(1).findings("pass"),
        ["scf-for-loop-peeling"]
    );
}

#[test]
#[ignore = "needs mlir-opt-22, its headers and g++"]
fn correct_passes_get_no_finding() {
    // Not upstream's `cse`, which merges the `linalg.index` ops of nested structured ops.
    const PASSES: [&str; 3] = ["commute", "reassociate", "refine"];

    let scratch = Scratch::new();
    scratch.write("Legal.cpp", include_str!("Legal.cpp"));
    let headers = scratch.run("llvm-config-22", "--includedir").stdout;
    let flags = "-std=c++17 -fno-exceptions -fPIC -shared -Wall -Werror";
    scratch.run("g++", &format!("{flags} -isystem {headers} Legal.cpp -o legal.so")).exits(0);
    let cases = std::env::var("IRSMITH_CASES").map_or(3000, |count| count.parse().unwrap());
    let pipelines = PASSES.map(|pass| format!("--pipeline {pass}")).join(" ");
    let tool = "'mlir-opt-22 --load-pass-plugin=./legal.so'";
    let run = format!("run --opt {tool} {pipelines} --cases {cases} --seed 1 --json");
    let summary = scratch.irsmith(&run).exits(0).json();
    println!("{summary}");
    assert!(summary["exercised"]["refinement"].as_u64().unwrap() > cases / 4, "{summary}");
}

#[test]
#[ignore = "needs mlir-opt-19 and -22, mlir-runner-22 and lit-22"]
fn a_finding_fails_as_a_lit_test_until_its_bug_is_fixed() {
    let scratch = Scratch::new();
    let input = shared("known-bugs/expand-ceildivsi-min.mlir");
    let path = scratch
        .irsmith(&format!(
            "check '{}' --opt mlir-opt-19 --pipeline arith-expand --json",
            input.display()
        ))
        .exits(1)
        .findings("path")
        .remove(0);
    assert!(scratch.read(&path).contains("| mlir-runner"));
    scratch.run("lit-22", &format!("-v {path}")).exits(1).says("expected string not found");
    let fixed = scratch.run("llvm-config-22", "--bindir").stdout;
    scratch.run("lit-22", &format!("-v {path} --param bin={fixed}")).exits(0);
    scratch.irsmith("replay irsmith-out --opt mlir-opt-22").exits(0).says("Fixed (1)");
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn a_crash_without_rollback_is_reproduced_with_that_option_and_without_irsmith() {
    let scratch = Scratch::new();
    let run = "run --opt mlir-opt-22 --pipeline convert-to-llvm --dialects tensor,arith,func \
               --cases 1500 --seed 1 --json";
    let paths = scratch.irsmith(run).exits(1).findings("path");
    let texts = paths.iter().map(|path| scratch.read(path));
    let crashes: Vec<_> = texts.filter(|it| it.contains("// message: LLVM ERROR")).collect();
    assert!(!crashes.is_empty());
    for text in crashes {
        let test = text.split("// END.").next().unwrap();
        assert!(test.contains("allow-pattern-rollback=false"), "{text}");
        assert!(!test.contains("RUN: irsmith"), "{text}");
    }
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn the_stored_bugs_of_mlir_still_fail() {
    let summary = Scratch::new()
        .irsmith(&format!("replay {} --timeout 1s --json", in_repository("corpus/mlir-22")))
        .exits(1)
        .json();
    assert_eq!(
        summary["findings"].as_array().unwrap().len() as u64,
        summary["cases"].as_u64().unwrap(),
        "{summary}"
    );
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn a_crash_of_the_runner_is_named() {
    let file = in_repository("corpus/mlir-22-runner/switch-with-operands.mlir");
    Scratch::new().irsmith(&format!("exec {file} --engine mlir")).exits(2).says("connectPHINodes");
}

#[test]
#[ignore = "needs mlir-opt-22 and chromium"]
fn a_browser_shows_the_report() {
    let scratch = Scratch::new();
    scratch.irsmith("run --inject block-erased-at-once --cases 2000 --seed 1").exits(1);
    scratch.irsmith("report irsmith-out").exits(0);
    let is_root = scratch.run("id", "-u").stdout.trim() == "0";
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --user-data-dir=profile";
    let page = scratch
        .run(
            "chromium",
            &format!(
                "{flags} {} --dump-dom irsmith-out/report.html",
                if is_root { "--no-sandbox" } else { "" }
            ),
        )
        .exits(0);
    page.says("Findings, the most pressing first").says("<polyline").says("<article id=");
}

#[test]
#[ignore = "needs mlir-opt-22 and mlir-runner-22"]
fn interpreter_jit_and_runner_agree_but_for_known_bugs() {
    use irsmith::generators::{Config, Features, entropy, program};
    use irsmith::oracles::{Case, Check, Counters, NotPassed, Skip, SkipReason, registry};
    use irsmith::targets::{Budget, Target, Tool};

    /// The ops that `corpus/mlir-22` shows MLIR to lower wrongly.
    const MISLOWERED: [&str; 5] = [
        "index.ceildivs",
        "scf.index_switch",
        "arith.minimumf",
        "arith.maximumf",
        "arith.floordivsi",
    ];

    let count = std::env::var("IRSMITH_PROGRAMS").map_or(200, |count| count.parse().unwrap());
    let mut config = Config::default();
    config.allowed = Features::of_dialects(&["func", "index", "ub", "cf", "scf"]);
    let generate = |case| {
        program(
            &mut arbitrary::Unstructured::new(&entropy(1, case, config.bytes_needed())),
            &config,
        )
    };
    let cases: Vec<_> =
        (0..count).map(generate).map(|program| Case::new(program.module, program.calls)).collect();
    let (target, mut counters) = (Tool::new("mlir-opt-22").unwrap(), Counters::default());
    for oracle in [registry::JIT, registry::COMPILED] {
        for batch in cases.chunks(100) {
            for (case, judgement) in batch.iter().zip(
                Check::from(oracle).judge(&target, batch, Budget::CONFIRM, &mut counters).unwrap(),
            ) {
                match judgement.verdict {
                    Ok(()) => counters.count(format!("{oracle}/agree")),
                    Err(NotPassed::Skipped(Skip { reason: SkipReason::NotCompiled, .. })) => {
                        let error =
                            target.runner().unwrap().execute(&case.module, &case.calls()[0]).err();

                        counters
                            .count(format!("{oracle}/{:?}", error.map(|error| error.to_string())));
                    }
                    Err(NotPassed::Skipped(Skip { reason, .. })) => {
                        counters.count(format!("{oracle}/{reason}"))
                    }
                    Err(failure) => {
                        let text = case.module.to_string();
                        let culprit = MISLOWERED
                            .iter()
                            .find(|op| oracle == registry::COMPILED && text.contains(*op));
                        counters.count(format!(
                            "{oracle}/{}",
                            culprit.unwrap_or_else(|| panic!("{failure}\n{text}"))
                        ));
                    }
                }
            }
        }
    }
    println!("{counters:?}");
    assert!(counters.get("compiled/agree") * 10 >= count * 9);
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn six_functions_reduce_to_the_loop_that_is_peeled_wrongly() {
    let scratch = Scratch::new();
    scratch.write("large.mlir", include_str!("hidden-peeling.mlir"));
    scratch
        .irsmith(
            "reduce large.mlir --opt mlir-opt-22 --pipeline scf-for-loop-peeling -o small.mlir",
        )
        .exits(0);
    let small = scratch.read("small.mlir");
    assert!(
        small.contains("scf.for")
            && small.lines().filter(|line| !line.starts_with("//")).count() <= 20,
        "{small}"
    );
}

#[test]
#[ignore = "needs mlir-opt-22 and the shared faults"]
fn a_forked_tool_crashes_as_one_that_is_started_anew() {
    use irsmith::targets::{Abort, Budget, Form, Syntax, Target, Tool};
    let tool = Tool::new("mlir-opt-22").unwrap();
    assert!(tool.is_forked());
    let crashing = crate::shared("faults/verdicts/crash-canon.mlir");
    let texts = [std::fs::read_to_string(crashing).unwrap(), crate::SUM.to_owned()];
    let pipeline = tool.prepare(&"canonicalize".parse().unwrap()).unwrap();
    let [forked, plain] = [Budget::CONFIRM, Budget::CONFIRM.starting_afresh()].map(|budget| {
        match &tool.print(&pipeline, &texts, Form::Generic, budget).unwrap()[..] {
            [Err(Abort::Crashed(crash)), Ok(text)] => (crash.signature.clone(), text.clone()),
            other => panic!("{other:?}"),
        }
    });
    assert_eq!(forked, plain);

    let scratch = Scratch::new();
    scratch.script("launcher", "mlir-opt-22 \"$@\"");
    scratch.irsmith("doctor --opt ./launcher").exits(0).says("started anew");
}
