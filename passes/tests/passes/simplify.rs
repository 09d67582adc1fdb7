//! `canonicalize`, `cse` and `convert-scf-to-cf` on small inputs.

use irsmith_ir::{Fault, Module};
use irsmith_passes::Pipeline;

fn run(pipeline: &str, text: &str) -> Module {
    let mut module = Module::parse(text).unwrap();
    pipeline.parse::<Pipeline>().unwrap().run(&mut module).unwrap();
    module
}

/// Each body is that of a function of `%x: i8` and `%c: i1` that returns `%r: i8`.
fn assert_becomes(pipeline: &str, before: &str, after: &str) {
    let function =
        |body| format!("func.func @f(%x: i8, %c: i1) -> i8 {{\n{body}\nreturn %r : i8\n}}");
    let result = run(pipeline, &function(before));
    result.verify().unwrap();
    result.audit(result.root()).unwrap();
    assert_eq!(result.to_string(), Module::parse(&function(after)).unwrap().to_string());
}

const SQUARE: &str = "%r = arith.muli %x, %x : i8";

#[test]
fn folds_constants_but_not_undefined_behaviour() {
    let divide = |op, a, b| {
        format!(
            "%a = arith.constant {a} : i8\n%b = arith.constant {b} : i8\n%r = arith.{op} %a, %b : i8"
        )
    };
    assert_becomes("canonicalize", &divide("floordivsi", -7, 2), "%r = arith.constant -4 : i8");
    assert_becomes("canonicalize", &divide("ceildivsi", -128, -3), "%r = arith.constant 43 : i8");
    for kept in [divide("divsi", -128, -1), divide("remui", 5, 0), divide("shli", 1, 8)] {
        assert_becomes("canonicalize", &kept, &kept);
    }
}

#[test]
fn folds_floats_and_vectors() {
    let floats = "%a = arith.constant 2.75 : f16\n%b = arith.mulf %a, %a : f16
        %r = arith.fptosi %b : f16 to i8";
    assert_becomes("canonicalize", floats, "%r = arith.constant 7 : i8");
    let vectors = "%a = arith.constant dense<[1, 100]> : vector<2xi8>
        %b = arith.addi %a, %a : vector<2xi8>\n%r = \"t.use\"(%b) : (vector<2xi8>) -> i8";
    let folded = "%b = arith.constant dense<[2, -56]> : vector<2xi8>
        %r = \"t.use\"(%b) : (vector<2xi8>) -> i8";
    assert_becomes("canonicalize", vectors, folded);
}

#[test]
fn takes_known_branches() {
    let branches = "%t = arith.constant true\ncf.cond_br %t, ^yes(%x : i8), ^no
        ^no: cf.br ^end(%x : i8)
        ^yes(%y: i8): %s = arith.muli %y, %y : i8\ncf.br ^end(%s : i8)\n^end(%r: i8):";
    assert_becomes("canonicalize", branches, SQUARE);
    let one_trip = "%lo = arith.constant 120 : i8\n%hi = arith.constant 127 : i8
        %r = scf.for %i = %lo to %hi step %lo iter_args(%y = %x) -> i8 : i8 {
          %s = arith.muli %y, %y : i8\nscf.yield %s : i8 }";
    assert_becomes("canonicalize", one_trip, SQUARE);
}

#[test]
fn cse_reuses_a_load_only_until_a_write() {
    let loads = |second: &str, sum: &str| {
        format!(
            "%m = memref.alloca() : memref<i8>\n%a = memref.load %m[] : memref<i8>\n{second}
            memref.store {sum}, %m[] : memref<i8>\n%r = memref.load %m[] : memref<i8>
            memref.store %a, %m[] : memref<i8>"
        )
    };
    assert_becomes("cse", &loads("%b = memref.load %m[] : memref<i8>", "%b"), &loads("", "%a"));
}

#[test]
fn cse_minds_earlier_users_in_a_graph_region() {
    let graph = "\"t.use\"(%b) : (i8) -> ()\n%a = arith.constant 1 : i8\n%b = arith.constant 1 : i8
        \"t.use\"(%a) : (i8) -> ()";
    let result = run("cse", graph);
    assert_eq!((result.audit(result.root()), result.walk(result.root()).count()), (Ok(()), 4));
    let _guard = Fault::inject(Some(Fault::CseAssumesDominance));
    let result = run("cse", graph);
    assert!(result.audit(result.root()).is_err());
}

#[test]
fn lowers_a_conditional_with_and_without_rollback() {
    let before = "%r = scf.if %c -> i8 { scf.yield %x : i8 } else {
        %s = arith.muli %x, %x : i8\nscf.yield %s : i8 }";
    let after = "cf.cond_br %c, ^yes, ^no\n^yes: cf.br ^end(%x : i8)
        ^no: %s = arith.muli %x, %x : i8\ncf.br ^end(%s : i8)\n^end(%r: i8):";
    assert_becomes("convert-scf-to-cf", before, after);
    assert_becomes("func.func(convert-scf-to-cf{allow-pattern-rollback=0})", before, after);
}

#[test]
fn rejects_wrong_options() {
    let error = |text: &str| text.parse::<Pipeline>().unwrap().validate().unwrap_err().to_string();
    assert_eq!(error("cse{x=1}"), "`cse` has no option `x`");
    assert_eq!(
        error("canonicalize{max-iterations=many}"),
        "option `max-iterations` of `canonicalize` takes an integer, not `many`"
    );
}
