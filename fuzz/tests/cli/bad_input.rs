use crate::{SUM, Scratch};

#[test]
fn malformed_ir_is_shown_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("bad.mlir", SUM.replace("%a, %a", "%a, %nothing"));
    for (command, code) in
        [("opt bad.mlir", 1), ("exec bad.mlir", 1), ("check bad.mlir --pipeline cse", 2)]
    {
        scratch.irsmith(command).exits(code).says("bad.mlir:3:").says("arith.addi %a, %nothing");
    }
}

#[test]
fn a_job_that_cannot_be_done_names_its_cause() {
    let scratch = Scratch::new();
    scratch.write("sum.mlir", SUM);
    scratch.write("empty/notes.txt", "");
    for (command, cause) in [
        ("run --pipeline no-such-pass", "no-such-pass"),
        ("opt sum.mlir --no-such-pass", "no-such-pass"),
        ("run --pipeline 'func.func(cse'", "invalid pipeline"),
        ("run --opt no-such-tool", "no-such-tool"),
        ("run --opt false", "does not behave like mlir-opt"),
        ("run --inject no-such-fault", "irsmith faults"),
        ("run --dialects tosa", "tosa"),
        ("run --shard 2/2", "less than"),
        ("run --time soon", "soon"),
        ("run --from empty", "--from"),
        ("run --out sum.mlir/out", "cannot write"),
        ("check missing.mlir", "missing.mlir"),
        ("exec sum.mlir --entry other", "@other"),
        ("reduce sum.mlir --pipeline cse -o out.mlir", "does not fail"),
        ("replay empty", "no .mlir file"),
        ("report empty", "no findings"),
    ] {
        scratch.irsmith(command).exits(2).says(cause);
    }
}

#[test]
fn undefined_behaviour_is_reported_by_exec_and_not_judged_by_check() {
    let scratch = Scratch::new();
    scratch.write("ub.mlir", "func.func @main() -> i8 {\n  %z = arith.constant 0 : i8\n  %y = arith.addi %z, %z : i8\n  %q = arith.divui %z, %y : i8\n  return %q : i8\n}");
    scratch.irsmith("exec ub.mlir").exits(1).says("arith.divui at ub.mlir:4");
    scratch.irsmith("exec ub.mlir --engine jit").exits(1).says("division by zero");
    scratch.irsmith("check ub.mlir --pipeline canonicalize").exits(2).says("undefined-behaviour");
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let scratch = Scratch::new();
    scratch.write(
        "sum.mlir",
        format!("\u{feff}// größe\r\n{}", SUM.trim_end().replace('\n', "\r\n").replace("  ", "\t")),
    );
    assert_eq!(scratch.irsmith("exec sum.mlir").exits(0).stdout, "-14\n1\n");
}
