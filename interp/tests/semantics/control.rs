use irsmith_interp::{Limits, Program, Stop};
use irsmith_ir::{Datum, Module};

use crate::{eval, module};

fn count(ty: &str, unsigned: &str, [lower, upper, step]: [i64; 3], body: &str) -> String {
    let bounds = format!(
        "%l = arith.constant {lower} : {ty} %u = arith.constant {upper} : {ty} %s = arith.constant {step} : {ty}"
    );
    eval("index", &format!(
        "{bounds} %r = scf.for {unsigned} %i = %l to %u step %s iter_args(%n = %c0) -> index : {ty} {{
           {body} %m = index.add %n, %c1  scf.yield %m : index }}"
    ))
}

#[test]
fn counted_loops() {
    assert_eq!(count("i8", "", [-3, 4, 3], ""), "3");
    assert_eq!(count("i8", "", [9, 7, 4], ""), "0");
    assert_eq!(count("i8", "unsigned", [100, -56, 50], ""), "2");
    assert_eq!(count("i8", "", [9, 7, 0], ""), "NonPositiveStep");
    assert_eq!(count("i8", "", [-100, 100, 100], ""), "2?");
    assert_eq!(count("i8", "", [126, 127, 3], ""), "171?");
    assert_eq!(count("i64", "", [0, 1 << 60, 1], ""), "out-of-fuel");
    assert_eq!(count("i64", "", [0, 1 << 60, 1], "%q = index.divu %c1, %n"), "DivisionByZero");
}

#[test]
fn affine_expressions() {
    let apply = |expr, x: i64| {
        eval(
            "index",
            &format!("%x = index.constant {x} %r = affine.apply affine_map<(d0) -> ({expr})>(%x)"),
        )
    };
    assert_eq!(apply("d0 mod 4", -1), "3");
    assert_eq!(apply("d0 floordiv 4", -1), "-1");
    assert_eq!(apply("d0 ceildiv 4", i64::MIN), (i64::MIN / 4).to_string());
    assert_eq!(apply("d0 * 4", 1 << 62), "0?");
}

#[test]
fn a_branch_needs_a_definite_condition() {
    let branch = "%r = scf.if %p -> index { scf.yield %c0 : index } else { scf.yield %c1 : index }";
    assert_eq!(eval("index", &format!("%p = ub.poison : i1 {branch}")), "BranchOnPoison");
    let open =
        "%f = arith.constant 1.0 : f32 %e = math.exp %f : f32 %p = arith.cmpf olt, %e, %e : f32";
    assert_eq!(eval("index", &format!("{open} {branch}")), "indeterminate");
}

#[test]
fn an_unknown_op_matters_only_when_it_is_reached() {
    let guarded = |taken| {
        eval(
            "index",
            &format!(
                r#"%p = arith.constant {taken} scf.if %p {{ "my.op"() : () -> () }} %r = index.constant 7"#
            ),
        )
    };
    assert_eq!(guarded("false"), "7");
    assert_eq!(guarded("true"), "unsupported-op");
}

#[test]
fn casts_that_come_back_cancel() {
    let there = "%a:2 = builtin.unrealized_conversion_cast %c3 : index to f32, f32";
    assert_eq!(
        eval(
            "index",
            &format!(
                "{there} %r = builtin.unrealized_conversion_cast %a#0, %a#1 : f32, f32 to index"
            )
        ),
        "3"
    );
    assert_eq!(eval("f32", &format!("{there} %r = arith.negf %a#0 : f32")), "unsupported-op");
}

#[test]
fn recursion_keeps_each_call_apart_and_is_limited() {
    let module = Module::parse(
        "func.func @sum(%n: i32) -> i32 {
           %one = arith.constant 1 : i32
           cf.switch %n : i32, [default: ^more, 0: ^done]
         ^more:
           %less = arith.subi %n, %one : i32
           %rest = func.call @sum(%less) : (i32) -> i32
           %all = arith.addi %rest, %n : i32
           return %all : i32
         ^done:
           return %n : i32
         }",
    );
    let module = module.unwrap();
    let sum = |arguments: &[Datum]| {
        Program::new(&module).run("sum", arguments, Limits::default().with_fuel(1 << 30))
    };
    assert_eq!(sum(&[Datum::Bits(5000)]).unwrap().results, [Datum::Bits(12_502_500)]);
    assert_eq!(
        sum(&[Datum::Bits(1 << 30)]).unwrap_err().to_string(),
        "the limit of 10000 on call depth was exceeded in func.call at <input>:6:20"
    );
    assert!(matches!(sum(&[]), Err(Stop::BadArguments(_))));
}

#[test]
fn a_recursive_call_passes_its_own_arguments_and_results_all_at_once() {
    let module = Module::parse(
        "func.func @swap(%a: i32, %b: i32, %times: i32) -> (i32, i32) {
           %one = arith.constant 1 : i32
           cf.switch %times : i32, [default: ^more, 0: ^done]
         ^more:
           %less = arith.subi %times, %one : i32
           %x, %y = func.call @swap(%b, %a, %less) : (i32, i32, i32) -> (i32, i32)
           %sum = arith.addi %x, %a : i32
           return %y, %sum : i32, i32
         ^done:
           return %a, %b : i32, i32
         }",
    );
    let module = module.unwrap();
    let outcome =
        Program::new(&module).run("swap", &[1, 10, 3].map(Datum::Bits), Limits::default());
    // From the innermost call outwards: (10, 1), (1, 10 + 1), (11, 1 + 10), (11, 11 + 1).
    assert_eq!(outcome.unwrap().results, [11, 12].map(Datum::Bits));
}

#[test]
fn a_stop_says_where_and_keeps_the_output() {
    let module = module("index", "vector.print %c4 : index\n%r = index.divs %c1, %c0");
    let (stop, printed) =
        Program::new(&module).run_printing("main", &[], Limits::default()).unwrap_err();
    assert_eq!(printed, "4\n");
    assert!(stop.to_string().ends_with("in index.divs at <input>:3:6"), "{stop}");
}
