//! What is made of a failure: its blame, its rank, and the files that are written.

use irsmith::ir::Module;
use irsmith::oracles::{Case, Check, FailureKind, registry};
use irsmith::targets::{Budget, Tool};

use crate::{IRSMITH, Scratch, shared};

fn function(op: &str, ty: &str) -> String {
    format!(
        "func.func @{op}(%a: {ty}, %b: {ty}) -> {ty} {{\n  %r = arith.{op} %a, %b : {ty}\n  return %r : {ty}\n}}\n"
    )
}

/// Makes `name`, which is `irsmith opt` with the `sed` script `edit` before `cse`.
fn miscompiler(scratch: &Scratch, name: &str, edit: &str) {
    let body =
        format!("case \"$*\" in *cse*) sed '{edit}';; *) cat;; esac | exec '{IRSMITH}' opt \"$@\"");
    scratch.script(name, &body);
}

#[test]
fn a_finding_is_low_only_if_it_needs_an_oddity_and_comes_last() {
    let scratch = Scratch::new();
    miscompiler(&scratch, "tool", "/i128/s/arith.andi/arith.ori/; s/arith.subi/arith.addi/");
    scratch.write("needs.mlir", function("andi", "i128"));
    scratch.write("only-has.mlir", function("subi", "i128"));
    let found = scratch
        .irsmith("check needs.mlir only-has.mlir --opt ./tool --pipeline cse --json")
        .exits(1);
    assert_eq!(found.findings("priority"), ["high", "low"]);
    let [high, low] = [0, 1].map(|at| scratch.read(&found.findings("path")[at]));
    assert!(high.contains("arith.subi") && !high.contains("i128"), "{high}");
    assert!(low.contains("// needs: exotic-type"), "{low}");
}

#[test]
fn the_ordinary_variant_is_found_though_it_needs_other_arguments() {
    // The tool is wrong only if the highest bit of the narrow type is set.
    for (narrow, argument) in [("i1", 1), ("i3", 4), ("i32", i64::MIN + (1 << 31))] {
        let scratch = Scratch::new();
        miscompiler(&scratch, "tool", "s/arith.extsi/arith.extui/");
        let body = format!(
            "func.func @f(%a: index) -> i64 {{
               %n = arith.index_cast %a : index to {narrow}
               %r = arith.extsi %n : {narrow} to i64
               return %r : i64
             }}
             func.func @main() -> i64 {{
               %a = arith.constant {argument} : index
               %r = func.call @f(%a) : (index) -> i64
               return %r : i64
             }}"
        );
        scratch.write("in.mlir", body);
        let found = scratch.irsmith("check in.mlir --opt ./tool --pipeline cse --json").exits(1);
        assert_eq!(found.findings("priority"), ["high"], "{narrow}");
    }
}

#[test]
fn a_finding_is_low_if_only_aliased_arguments_show_it() {
    let scratch = Scratch::new();
    // It moves the load after the store, as long as they have a parameter each.
    miscompiler(&scratch, "tool", "/memref.load/{h;d;}; /memref.store.*arg2/G");
    let body = "func.func @f(%arg0: memref<i32>, %arg1: memref<i32>, %arg2: i32) -> i32 {
        %r = memref.load %arg0[] : memref<i32>
        memref.store %arg2, %arg1[] : memref<i32>
        return %r : i32
      }";
    scratch.write("in.mlir", body);
    let found = scratch.irsmith("check in.mlir --opt ./tool --pipeline cse --json").exits(1);
    let finding = scratch.read(&found.findings("path")[0]);
    assert!(finding.contains("// needs: aliased-arguments"), "{finding}");
}

#[test]
fn a_crash_is_low_if_no_call_of_its_input_is_defined() {
    for (divisor, priority) in [(0, "low"), (3, "high")] {
        let scratch = Scratch::new();
        scratch.fake_tool("*cse*arith.divsi*", "kill -SEGV $$");
        let body = format!("%c = arith.constant {divisor} : i32\n%r = arith.divsi %x, %c : i32");
        scratch.write(
            "in.mlir",
            format!("func.func @f(%x: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}"),
        );
        let found = scratch.irsmith("check in.mlir --opt ./tool --pipeline cse --no-reduce --json");
        assert_eq!(found.exits(1).findings("priority"), [priority]);
    }
}

#[test]
fn only_what_the_baseline_gets_right_is_reported() {
    let scratch = Scratch::new();
    miscompiler(&scratch, "main", "s/arith.andi/arith.ori/");
    miscompiler(&scratch, "branch", "s/arith.andi/arith.ori/; s/arith.subi/arith.addi/");
    scratch.write("old.mlir", function("andi", "i32"));
    scratch.write("new.mlir", function("subi", "i32"));
    let check = |files| {
        scratch.irsmith(&format!(
            "check {files} --opt ./branch --baseline ./main --pipeline cse --json"
        ))
    };
    assert_eq!(check("old.mlir").exits(0).count("baseline"), 1);
    let found = check("old.mlir new.mlir").exits(1);
    assert_eq!((found.count("findings"), found.count("baseline")), (1, 1));
    assert!(scratch.read(&found.findings("path")[0]).contains("arith.subi"));
    scratch.irsmith("check old.mlir --opt ./branch --baseline ./missing").exits(2).says("missing");
}

const NARROWED: &str = "func.func @f(%a: index, %n: i32) -> (index, i32) {
  %zero = arith.constant 0 : i32
  %0 = arith.index_cast %a : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.addi %n, %zero : i32
  return %1, %2 : index, i32
}
";

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn wrong_code_is_one_finding_of_its_pattern_in_whichever_pass_that_runs() {
    let scratch = Scratch::new();
    scratch.write("casts.mlir", NARROWED);
    let found = scratch
        .irsmith(
            "check casts.mlir --opt mlir-opt-22 --pipeline canonicalize --pipeline inline --json",
        )
        .exits(1);
    assert_eq!(found.findings("pattern"), ["IndexCastOfIndexCast"]);
    let report = scratch.read(found.findings("path")[0].replace(".mlir", ".md"));
    assert!(report.starts_with("# `IndexCastOfIndexCast` in"), "{report}");
    assert!(report.contains("fuzzer") && !report.contains("/usr/"), "{report}");
    assert_eq!(scratch.irsmith("replay irsmith-out --json").exits(1).findings("was"), ["null"]);
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn a_registered_pipeline_is_blamed_down_to_its_pass() {
    let scratch = Scratch::new();
    scratch.write("casts.mlir", NARROWED);
    let check = "check casts.mlir --opt mlir-opt-22 --pipeline buffer-deallocation-pipeline --json";
    assert_eq!(scratch.irsmith(check).exits(1).findings("pass"), ["canonicalize"]);
}

#[test]
#[ignore = "needs mlir-opt-22, lit-22 and the shared faults"]
fn the_test_of_a_crash_passes_once_the_pass_succeeds_or_refuses() {
    let scratch = Scratch::new();
    let input = shared("faults/verdicts/crash-fusion-22-only.mlir");
    let check =
        format!("check '{}' --opt mlir-opt-22 --pipeline affine-loop-fusion", input.display());
    scratch.irsmith(&check).exits(1);
    scratch.run("lit-22", "irsmith-out/findings").exits(1);
    for (fix, code) in
        [("exit 0", 0), ("echo 'f.mlir:3:5: error: no' >&2; exit 1", 0), ("exit 1", 1)]
    {
        scratch.script("fixed/mlir-opt", fix);
        let bin = scratch.path("fixed");
        scratch
            .run("lit-22", &format!("-v irsmith-out/findings --param 'bin={}'", bin.display()))
            .exits(code);
    }
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn a_known_pattern_does_not_excuse_another_that_the_verifier_rejects_in_the_same_words() {
    let scratch = Scratch::new();
    let function = |result: &str, op: &str| {
        format!(
            "func.func @f(%part: tensor<?x2xi32>, %whole: tensor<1x2x2x2xi32>) -> {result} {{
               %c1 = arith.constant 1 : index
               %r = {op}
               return %r : {result}
             }}"
        )
    };
    let (part, whole) = ("tensor<?x2xi32>", "tensor<1x2x2x2xi32>");
    let window = "%whole[0, 1, 0, %c1] [1, %c1, 2, 1] [1, 1, 1, 1]";
    scratch.write(
        "old.mlir",
        function(part, &format!("tensor.extract_slice {window} : {whole} to {part}")),
    );
    let insertion = format!("tensor.insert_slice %part into {window} : {part} into {whole}");
    scratch.write("new.mlir", function(whole, &insertion));
    let check =
        |rest| scratch.irsmith(&format!("check --opt mlir-opt-22 --pipeline canonicalize {rest}"));
    check("old.mlir --out known").exits(1).says("cast incompatible");
    check("old.mlir --known known").exits(0);
    check("new.mlir --known known").exits(1).says("cast incompatible");
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn a_folder_that_keeps_a_conversion_from_ending_is_named_at_first_sight() {
    let mask = "vector.mask %m { vector.yield } : vector<1xi1>";
    let text = format!("func.func @f(%m: vector<1xi1>) {{\n{mask}\nreturn\n}}");
    let tool = Tool::new("mlir-opt-22").unwrap().with_probe();
    let case = Case::new(Module::parse(&text).unwrap(), Vec::new());
    let check = Check::new(registry::PASSES, "memref-expand".parse().unwrap());
    let failure = check.judge_one(&tool, &case, Budget::SEARCH).unwrap().into_failure().unwrap();
    assert_eq!(
        (failure.kind(), failure.pattern.as_deref()),
        (FailureKind::Hang, Some("fold vector.mask"))
    );
}

#[test]
#[ignore = "needs mlir-opt-19"]
fn an_attribute_that_an_older_release_ignores_is_no_wrong_code() {
    let scratch = Scratch::new();
    let (narrow, wide) = ("tensor<1x1x1xi8>", "tensor<1x1x1xi32>");
    let text = format!(
        "func.func @f(%a: {narrow}, %sum: {wide}) -> {wide} {{
           %r = linalg.batch_matmul {{cast = #linalg.type_fn<cast_unsigned>}}
                  ins(%a, %a : {narrow}, {narrow}) outs(%sum : {wide}) -> {wide}
           return %r : {wide}
         }}"
    );
    scratch.write("in.mlir", text);
    let found = scratch.irsmith("check in.mlir --opt mlir-opt-19 --pipeline cse --json");
    assert_eq!(
        (found.count("findings"), &found.json()["skipped"]["read-otherwise"]),
        (0, &1.into())
    );
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn a_pass_that_uses_a_freedom_which_an_earlier_one_left_is_not_blamed() {
    let scratch = Scratch::new();
    let text = "func.func @f(%a: f16, %b: f16) -> f16 {
        %sum = arith.addf %a, %b : f16
        %square = arith.mulf %sum, %sum : f16
        return %square : f16
    }";
    scratch.write("in.mlir", text);
    let pipeline = "arith-emulate-unsupported-floats{source-types=f16},canonicalize";
    let found =
        scratch.irsmith(&format!("check in.mlir --opt mlir-opt-22 --pipeline '{pipeline}' --json"));
    assert_eq!(
        (found.count("findings"), &found.json()["skipped"]["doubtful-intermediate"]),
        (0, &1.into())
    );
}
