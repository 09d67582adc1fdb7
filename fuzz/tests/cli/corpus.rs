use irsmith::ir::Fault;

use crate::{Scratch, in_repository};

const FAULT: &str = "block-erased-at-once";

fn with_findings() -> (Scratch, String) {
    let scratch = Scratch::new();
    let path = scratch
        .irsmith(&format!("run --inject {FAULT} --cases 3000 --seed 1 --out a --json"))
        .exits(1)
        .findings("path")
        .remove(0);
    (scratch, path)
}

#[test]
fn each_stored_fault_fails_with_the_fault_and_passes_without() {
    let scratch = Scratch::new();
    for fault in Fault::ALL.iter().map(|fault| fault.name()) {
        scratch
            .irsmith(&format!(
                "replay {} --inject {fault}",
                in_repository(&format!("corpus/faults/{fault}.mlir"))
            ))
            .exits(1);
    }
    let summary = scratch
        .irsmith(&format!("replay {} --json", in_repository("corpus/faults")))
        .exits(0)
        .json();
    assert_eq!(summary["fixed"].as_array().unwrap().len(), Fault::ALL.len());
}

#[test]
fn the_bugs_found_in_our_own_code_stay_fixed() {
    Scratch::new().irsmith(&format!("replay {}", in_repository("corpus/irsmith"))).exits(0);
}

#[test]
fn known_bugs_do_not_fail_a_run_or_a_replay() {
    let (scratch, path) = with_findings();
    scratch.irsmith(&format!("check {path} --inject {FAULT} --out c")).exits(1);
    scratch
        .irsmith(&format!("run --inject {FAULT} --cases 3000 --seed 1 --known a --out b"))
        .exits(0)
        .says("Known");
    scratch.irsmith(&format!("replay a --inject {FAULT} --known a")).exits(0);
}

#[test]
fn a_damaged_file_is_named_and_the_rest_still_replay() {
    let (scratch, path) = with_findings();
    scratch.write("a/findings/cut.mlir", &scratch.read(&path)[..60]);
    scratch.write(
        "a/findings/windows.mlir",
        format!("\u{feff}{}", scratch.read(&path).replace('\n', "\r\n")),
    );
    let replayed = scratch
        .irsmith(&format!("replay a --inject {FAULT} --json --junit results.xml"))
        .exits(1)
        .says("cut.mlir");
    assert!(replayed.findings("path").contains(&"a/findings/windows.mlir".to_owned()));
    assert!(scratch.read("results.xml").contains("errors=\"1\""));
}

#[test]
fn merging_counts_no_bug_and_no_campaign_twice() {
    let (scratch, _) = with_findings();
    scratch
        .irsmith(&format!("run --inject {FAULT} --cases 1000 --seed 1 --shard 1/2 --out b"))
        .exits(1);
    let once = scratch.irsmith("merge a b --out all").exits(0).says("4000 cases of 2 campaigns");
    let again = scratch.irsmith("merge a b a --out all").exits(0);
    assert_eq!(again.stderr.lines().last(), once.stderr.lines().last());
}

#[test]
fn merging_keeps_every_distinct_bug_and_names_what_it_drops() {
    let scratch = Scratch::new();
    let merge = format!("merge {} --out all", in_repository("corpus/faults"));
    scratch.irsmith(&merge).exits(0).says(&format!("has {} findings", Fault::ALL.len()));
    let larger =
        scratch.read(format!("all/findings/{FAULT}.mlir")).replace("// ops: ", "// ops: 1");
    scratch.write("other/larger.mlir", larger);
    scratch.irsmith("merge other --out all").exits(0).says("other/larger.mlir is dropped");
}

#[test]
fn a_second_bug_with_the_same_key_is_stored_beside_the_first() {
    let scratch = Scratch::new();
    for fault in [FAULT, "pending-cast-erased"] {
        scratch
            .irsmith(&format!("run --driver builtin --seed 1 --cases 500 --inject {fault}"))
            .exits(1);
    }
    for fault in [FAULT, "pending-cast-erased"] {
        scratch.irsmith(&format!("replay irsmith-out --inject {fault}")).exits(1);
    }
}

#[test]
fn replay_follows_links_and_leaves_the_output_of_lit_alone() {
    let (scratch, _) = with_findings();
    scratch.write("linked/Output/left-by-lit.mlir", "");
    scratch.link("linked/below", scratch.path("a"));
    scratch.link("linked/loop", scratch.path("linked"));
    let cases = |folder| {
        scratch.irsmith(&format!("replay {folder} --json")).exits(0).json()["cases"].clone()
    };
    assert_eq!(cases("linked"), cases("a"));
}

#[test]
fn text_in_a_finding_stays_text_in_the_report() {
    let (scratch, path) = with_findings();
    scratch.write(
        &path,
        scratch.read(&path).replace("// message: ", "// message: <script>alert(1)</script>"),
    );
    scratch.irsmith("report a").exits(0);
    let page = scratch.read("a/report.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script"));
}

#[test]
fn a_finding_cannot_name_a_program_to_run() {
    let (scratch, path) = with_findings();
    scratch.write(
        &path,
        scratch.read(&path).replace("// version: ", "// tool: touch ran\n// version: "),
    );
    scratch.irsmith(&format!("check {path}")).exits(2).says("--opt");
    assert!(!scratch.path("ran").exists());
}

#[test]
fn the_bytes_of_a_failure_become_a_finding() {
    let (scratch, fault) = (Scratch::new(), Fault::from_name(FAULT));
    let mut inputs = (0..5000).map(|case| irsmith::generators::entropy(1, case, 2048));
    scratch.write(
        "crash-1",
        inputs
            .find(|bytes| irsmith::Property::Conversion.check_with(bytes, fault).is_err())
            .unwrap(),
    );
    scratch.irsmith(&format!("import conversion crash-1 --inject {FAULT} --out corpus")).exits(1);
    scratch.irsmith(&format!("replay corpus --inject {FAULT}")).exits(1);
}
