//! The handling of external tools, shown on scripts around `irsmith opt`.

use crate::{IRSMITH, Scratch};

/// A tool that does `action` when it has a pass to run on an input with `arith.xori`.
fn with_tool(action: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.fake_tool("*cse*arith.xori*", action);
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
    scratch.write("sleepers", "");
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
    assert_ne!(scratch.read("sleepers"), "");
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
    let run = format!("run --opt \"'{IRSMITH}' opt\" --from test.mlir --cases 400 --seed 1");
    scratch.irsmith(&run).exits(0).says("no-such-pass");
}

const XOR: &str =
    "func.func @f(%a: i8, %b: i8) -> i8 {\n  %c = arith.xori %a, %b : i8\n  return %c : i8\n}\n";
const CHECK: &str = "check x.mlir --opt ./tool --pipeline cse --json";
/// Has the tool turn `arith.xori` into `arith.ori` on the types that match a regular expression.
fn wrong_on(types: &str) -> String {
    format!("input=$(echo \"$input\" | sed -E '/: ({types})$/s/arith.xori/arith.ori/')")
}

fn with_xor(action: &str) -> Scratch {
    let scratch = with_tool(action);
    scratch.write("x.mlir", XOR);
    scratch
}

#[test]
fn a_crash_is_seen_however_it_arrives() {
    let stack = "printf 'Stack dump:\\n0  tool 0x00005555 my::f()\\n' >&2";
    let ubsan = "echo 'p.cpp:1:2: runtime error: signed integer overflow: 1 + 2' >&2";
    for action in ["exit 245", "exit 139", &format!("{stack}; exit 0"), ubsan] {
        assert_eq!(
            with_xor(action).irsmith(CHECK).exits(1).findings("kind"),
            ["crash"],
            "{action}"
        );
    }
}

#[test]
fn a_crash_that_happens_only_now_and_then_is_a_finding_that_says_so() {
    let scratch = with_tool("echo >> runs; [ $(($(wc -l < runs) % 4)) = 1 ] && kill -SEGV $$");
    scratch.write("runs", "");
    let found = scratch.irsmith(&format!("{RUN} -j 1")).exits(1).says("does not always happen");
    assert_eq!(found.findings("kind"), ["crash"]);
    scratch.irsmith("replay irsmith-out --opt ./tool").exits(1);
}

#[test]
fn a_case_gives_way_only_to_one_that_still_fails() {
    let scratch = with_xor(&wrong_on("i8|i16"));
    scratch.write("y.mlir", XOR.replace("i8", "i16"));
    let first = scratch.irsmith(CHECK).exits(1).findings("path");
    scratch.fake_tool("*cse*arith.xori*", &wrong_on("i16"));
    let second = scratch.irsmith(&CHECK.replace("x.mlir", "y.mlir")).exits(1).findings("path");
    assert_ne!(first, second);
    let replayed = scratch.irsmith("replay irsmith-out --opt ./tool --json").exits(1);
    assert_eq!((replayed.findings("path"), replayed.count("fixed")), (second, 1));
    scratch.irsmith("merge irsmith-out --out all").exits(0).says("2 findings");
}

#[test]
fn a_known_bug_accepts_only_what_is_surely_itself() {
    let scratch = with_xor(&wrong_on("i8"));
    scratch.irsmith(&format!("{CHECK} --out known")).exits(1);
    scratch.irsmith(&format!("{CHECK} --known known")).exits(0);

    scratch.fake_tool("*cse*arith.xori*", &wrong_on("i8|i64"));
    scratch.write("x.mlir", XOR.replace("i8", "i64"));
    scratch.irsmith(&format!("{CHECK} --known known")).exits(1);

    scratch.fake_tool("*cse*arith.xori*", "kill -SEGV $$");
    scratch.irsmith("replay known --known known --opt ./tool").exits(1).says("fails differently");
}

#[test]
fn only_what_is_judged_and_passes_is_fixed() {
    let scratch = with_xor(&wrong_on("i8"));
    scratch.irsmith(CHECK).exits(1);
    let replay = || scratch.irsmith("replay irsmith-out --opt ./tool --json");
    scratch.fake_tool("*cse*arith.xori*", "echo '<stdin>:1:1: error: not today' >&2; exit 1");
    assert_eq!(replay().exits(2).says("declined").says("not today").count("fixed"), 0);
    scratch.script("tool", &format!("exec '{IRSMITH}' opt"));
    assert_eq!(replay().exits(2).says("drop its arguments").count("fixed"), 0);
    scratch.fake_tool("never", ":");
    assert_eq!(replay().exits(0).count("fixed"), 1);
}

#[test]
fn a_tool_that_breaks_half_way_fails_the_run() {
    let scratch = Scratch::new();
    scratch.write("runs", "");
    scratch.fake_tool(
        "*",
        "echo >> runs; [ $(wc -l < runs) -gt 25 ] && echo 'libfoo.so is missing' >&2 && exit 127",
    );
    let run =
        "run --opt ./tool --pipeline canonicalize --dialects arith --cases 5000 --seed 1 -j 1";
    scratch.irsmith(run).exits(2).says("has stopped working").says("libfoo.so");
}

#[test]
fn a_tool_writes_in_a_folder_of_its_own_and_still_finds_the_users_files() {
    let scratch = Scratch::new();
    scratch.write("deep/x.mlir", XOR);
    scratch.write("data", "");
    scratch.fake_tool(
        "*",
        "touch litter \"$TMPDIR/litter\"; [ -e x.mlir ] && [ -e ../data ] || exit 3",
    );
    scratch.write("tmp/.keep", "");
    let check =
        format!("TMPDIR=\"$PWD/../tmp\" '{IRSMITH}' check x.mlir --opt ../tool --pipeline cse");
    scratch
        .run("sh", &format!("-c {}", shlex::try_quote(&format!("cd deep; {check}")).unwrap()))
        .exits(0);
    for folder in ["deep", "tmp"] {
        assert_eq!(std::fs::read_dir(scratch.path(folder)).unwrap().count(), 1, "{folder}");
    }
}

#[test]
fn a_tool_that_sleeps_before_it_starts_does_not_hang() {
    let scratch = Scratch::new();
    scratch.fake_tool("*--help*|*cse*", "sleep 0.9");
    scratch
        .irsmith(
            "run --opt ./tool --pipeline cse --dialects arith --cases 24 --seed 2 --timeout 0.1",
        )
        .exits(0);
}

#[test]
fn junit_is_well_formed_whatever_the_tool_says() {
    let scratch = with_xor(r"printf 'LLVM ERROR: \357\277\276\n' >&2; exit 1");
    scratch.irsmith(CHECK).exits(1).says("\u{fffe}");
    scratch.irsmith("replay irsmith-out --opt ./tool --junit results.xml").exits(1);
    assert!(!scratch.read("results.xml").contains('\u{fffe}'));
}
