//! The handling of external tools, shown on scripts around `irsmith opt`.

use crate::{IRSMITH, Scratch};

/// A tool that does `action` when it has a pass to run on an input with `arith.xori`.
fn with_tool(action: &str) -> Scratch {
    let scratch = Scratch::new();
    let body = format!(
        "input=$(cat)\ncase \"$* $input\" in *cse*arith.xori*) {action};; esac\nprintf '%s\\n' \"$input\" | exec '{IRSMITH}' opt \"$@\""
    );
    scratch.script("tool", &body);
    scratch
}

const RUN: &str =
    "run --opt ./tool --pipeline cse --dialects arith --cases 24 --ops 8 --seed 2 --json";

#[test]
fn a_crash_does_not_lose_its_batch() {
    let scratch = with_tool("kill -SEGV $$");
    let found = scratch.irsmith(RUN).exits(1);
    assert_eq!(found.findings("kind"), ["crash"]);
    assert!(scratch.read(&found.findings("path")[0]).contains("arith.xori"));
    let (hits, verified) = (
        found.findings("hits")[0].parse::<u64>().unwrap(),
        found.json()["exercised"]["verify"].as_u64().unwrap(),
    );
    assert_eq!(hits + verified, 24);
}

#[test]
fn wrong_code_is_blamed_on_the_pass_and_confirmed_by_check() {
    let scratch = with_tool("input=$(echo \"$input\" | sed s/arith.xori/arith.ori/)");
    let found = scratch.irsmith(RUN).exits(1);
    assert_eq!(
        (found.findings("kind"), found.findings("pass")),
        (vec!["wrong-code".to_owned()], vec!["cse".to_owned()])
    );
    scratch
        .irsmith(&format!(
            "check {} --opt ./tool --pipeline cse --out again",
            found.findings("path")[0]
        ))
        .exits(1);
}

#[test]
fn a_hang_ends_with_its_whole_process_group() {
    let scratch = with_tool("sleep 600 & echo $! >> sleepers; wait");
    scratch.write(
        "x.mlir",
        "func.func @f(%a: i8) -> i8 {\n  %b = arith.xori %a, %a : i8\n  return %b : i8\n}",
    );
    assert_eq!(
        scratch
            .irsmith("check x.mlir --opt ./tool --pipeline cse --timeout 0.5 --json")
            .exits(1)
            .findings("kind"),
        ["hang"]
    );
    for pid in scratch.read("sleepers").lines() {
        let state = scratch.run("ps", &format!("-o stat= -p {pid}")).stdout;
        assert!(state.is_empty() || state.starts_with('Z'), "{pid} is still there: {state}");
    }
}

#[test]
fn a_campaign_that_judges_nothing_is_not_clean() {
    let scratch = Scratch::new();
    let body = format!(
        "input=$(cat)\ncase \"$input\" in *arith.*|*%arg*) echo 'error: no' >&2; exit 1;; esac\nprintf '%s\\n' \"$input\" | exec '{IRSMITH}' opt \"$@\""
    );
    scratch.script("tool", &body);
    scratch
        .irsmith("run --opt ./tool --pipeline cse --dialects arith --cases 8 --seed 1")
        .exits(2)
        .says("no case could be judged");
}

#[test]
fn a_tool_that_never_stops_writing_hangs_all_the_same() {
    let scratch = with_tool("while :; do echo retrying >&2; sleep 0.02; done");
    scratch.write(
        "x.mlir",
        "func.func @f(%a: i8) -> i8 {\n  %b = arith.xori %a, %a : i8\n  return %b : i8\n}",
    );
    let check = "check x.mlir --opt ./tool --pipeline cse --timeout 0.5 --no-reduce --json";
    assert_eq!(scratch.irsmith(check).exits(1).findings("kind"), ["hang"]);
}

#[test]
fn a_run_line_with_an_unknown_pass_is_named_and_left_out() {
    let scratch = Scratch::new();
    let run_line = "// RUN: my-opt %s --pass-pipeline='builtin.module(no-such-pass)'";
    scratch.write("test.mlir", format!("{run_line}\n{}", crate::SUM));
    let run = format!("run --opt \"'{IRSMITH}' opt\" --from test.mlir --cases 20 --seed 1");
    scratch.irsmith(&run).exits(0).says("no-such-pass");
}
