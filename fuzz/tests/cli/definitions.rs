//! Programs from a dialect's definitions, and mutants of its tests.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::{Scratch, shared};

/// The ops of `dialect` in those of the programs in `folder` that `mlir-opt-22` accepts, and how
/// many programs that is.
fn accepted(scratch: &Scratch, folder: &str, dialect: &str) -> (BTreeSet<String>, usize) {
    let files = std::fs::read_dir(scratch.path(folder)).unwrap().map(|it| it.unwrap().path());
    scratch.write("all.mlir", files.sorted().map(|it| scratch.read(it)).join("// -----\n"));
    let printed =
        scratch.run("mlir-opt-22", "--split-input-file --mlir-print-op-generic all.mlir").stdout;
    let names = printed.split('"').filter(|word| word.starts_with(&format!("{dialect}.")));
    (names.map(str::to_owned).collect(), printed.matches("\"builtin.module\"").count())
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn most_ops_of_upstream_dialects_come_from_their_definitions_alone() {
    for (dialect, defined) in [("tosa", 94), ("shape", 40), ("emitc", 49)] {
        let scratch = Scratch::new();
        scratch
            .irsmith(&format!("gen --dialects {dialect} --count 300 --seed 1 --out out"))
            .exits(0);
        let (ops, programs) = accepted(&scratch, "out", dialect);
        println!("{dialect}: {} of {defined} ops, {programs} of 300 programs", ops.len());
        assert!(
            ops.len() * 100 >= defined * 80 && programs >= 180,
            "{dialect}: {programs} {ops:?}"
        );
    }
}

const SHAPE: &str = "/usr/lib/llvm-22/include/mlir/Dialect/Shape/IR/ShapeOps.td";

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn a_campaign_learns_the_same_on_any_number_of_workers() {
    let summaries = [1, 3].map(|jobs| {
        let options = "--opt mlir-opt-22 --pipeline cse --seed 2 --cases 900 --json";
        Scratch::new()
            .irsmith(&format!("run {options} --td {SHAPE} -j {jobs}"))
            .says("defined ops")
            .json()
    });
    assert_eq!(summaries[0]["passes"], summaries[1]["passes"]);
    assert_eq!(summaries[0]["exercised"], summaries[1]["exercised"]);
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn definitions_that_cannot_be_used_get_one_message() {
    let scratch = Scratch::new();
    let dialect = "include \"mlir/IR/OpBase.td\"\ndef My : Dialect { let name = \"my\"; }\n";
    scratch.write("empty.td", dialect);
    scratch.write("my.td", format!("{dialect}def My_NopOp : Op<My, \"nop\">;\n"));
    scratch.write("broken.td", format!("{dialect}def My_NopOp : Op<Mine, \"nop\">;\n"));
    scratch.write("lost.td", "include \"Elsewhere.td\"\n");
    for (file, words) in [
        ("absent.td", "cannot read absent.td"),
        ("broken.td", "broken.td:3:"),
        ("lost.td", "with -I"),
        ("empty.td", "define no ops"),
        ("my.td", "does not have the dialect `my`"),
    ] {
        for command in ["run --cases 10", "gen"] {
            scratch
                .irsmith(&format!("{command} --opt mlir-opt-22 --td {file}"))
                .exits(2)
                .says(words);
        }
    }
    scratch.irsmith("run --cases 10 --td my.td").exits(2).says("--opt");
    scratch.irsmith("gen --td my.td --out out").exits(0).says("no --opt");
    assert!(scratch.read("out/000000.mlir").contains("\"my.nop\""));
}

#[test]
fn a_missing_tablegen_is_named() {
    let scratch = Scratch::new();
    scratch.write("my.td", "");
    let command = format!("LLVM_TBLGEN=no-such-program '{}' gen --td my.td", crate::IRSMITH);
    scratch.run("env", &command).exits(2).says("cannot find llvm-tblgen");
}

#[test]
#[ignore = "needs MLIR 22 and IRSMITH_SHARED"]
fn the_body_of_a_named_op_is_never_mutated() {
    let scratch = Scratch::new();
    scratch.link("named.mlir", shared("faults/downstream/named-body.mlir"));
    let options = "--opt mlir-opt-22 --pipeline cse --dialects arith --seed 1 --cases 600";
    scratch.irsmith(&format!("run {options} --from named.mlir")).exits(0);
}
