//! `infer-types` on files with placeholders.

use irsmith_ir::Module;
use irsmith_passes::{PassError, Step};

/// Reads `program`, which has `$T` for each type, or part of one, that is left open.
fn parse(program: &str) -> Module {
    let module = Module::parse(&program.replace("$T", "!irsmith.unknown")).unwrap();
    module.verify_before_inference().unwrap();
    module
}

/// Checks that each `$T` in `program` comes out as `ty`.
#[track_caller]
fn resolves(program: &str, ty: &str) {
    let mut module = parse(program);
    Step::new("infer-types").run(&mut module).unwrap();
    module.verify().unwrap();
    assert_eq!(module.to_string(), parse(&program.replace("$T", ty)).to_string());
}

/// The line and the message of the error.
fn rejection(program: &str) -> (u32, String) {
    let mut module = parse(program);
    let before = module.to_string();
    let Err(PassError::Rejected { diagnostic, .. }) = Step::new("infer-types").run(&mut module)
    else {
        panic!("accepted:\n{module}");
    };
    assert_eq!(module.to_string(), before);
    (diagnostic.location.unwrap().line, diagnostic.message)
}

#[test]
fn types_spread_forwards_through_calls_branches_and_loops() {
    let program = "
        func.func private @g(%a: $T) -> $T {
          %one = arith.constant 1 : $T
          %less = arith.cmpi slt, %a, %one : $T
          cf.cond_br %less, ^exit(%a : $T), ^exit(%one : $T)
        ^exit(%r: $T):
          return %r : $T
        }
        func.func @f(%a: i8, %n: index, %t: tensor<4x$T>) -> $T {
          %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> $T {
            %item = tensor.extract %t[%i] : tensor<4x$T>
            %sum = arith.addi %x, %item : $T
            %y = func.call @g(%sum) : ($T) -> $T
            scf.yield %y : $T
          }
          return %r : $T
        }";
    resolves(program, "i8");
}

#[test]
fn types_spread_backwards_from_a_result() {
    let program = "
        func.func private @g($T) -> $T
        func.func @f(%c: i1, %a: $T) -> f32 {
          %r = scf.if %c -> $T {
            %b = func.call @g(%a) : ($T) -> $T
            scf.yield %b : $T
          } else {
            %half = arith.constant 0.5 : $T
            %product = arith.mulf %a, %half : $T
            scf.yield %product : $T
          }
          return %r : $T
        }";
    resolves(program, "f32");
}

#[test]
fn a_yield_that_does_not_forward_takes_a_part_of_its_parents_type() {
    let program = "
        func.func @f(%a: $T, %b: $T) -> (tensor<2xi16>, !async.value<i16>) {
          %t = tensor.generate { ^bb0(%i: index): tensor.yield %a : $T } : tensor<2x$T>
          %token, %v = async.execute -> !async.value<$T> { async.yield %b : $T }
          return %t, %v : tensor<2x$T>, !async.value<$T>
        }";
    resolves(program, "i16");
}

#[test]
fn a_task_may_yield_a_future_or_its_payload() {
    let task = |yielded: &str, result: &str| {
        format!(
            r#"func.func private @source() -> !RT.future<i32>
            func.func @f() -> {result} {{
              %r = "RT.dataflow_task"() ({{
                {yielded}
                "RT.dataflow_yield"(%y) : ($T) -> ()
              }}) : () -> {result}
              return %r : {result}
            }}"#
        )
    };
    let (future, number) = ("%y = func.call @source() : () -> $T", "%y = ub.poison : $T");
    resolves(&task(future, "!RT.future<i32>"), "!RT.future<i32>");
    resolves(&task(future, "!RT.future<!RT.future<i32>>"), "!RT.future<i32>");
    resolves(&task(number, "!RT.future<i32>"), "i32");
}

#[test]
fn a_guess_that_leads_to_a_conflict_is_taken_back() {
    let program = r#"func.func @f(%a: i32, %p: !RT.rtptr<!RT.future<!RT.future<i32>>>) {
        %r = "RT.dataflow_task"() ({ "RT.dataflow_yield"(%a) : (i32) -> () }) : () -> $T
        "RT.work_function_return"(%r, %p) : ($T, !RT.rtptr<!RT.future<!RT.future<i32>>>) -> ()
        return }"#;
    resolves(program, "!RT.future<i32>");
}

#[test]
fn an_op_says_that_its_result_is_a_future() {
    let program = r#"func.func @f(%a: i32) -> $T {
        %f = "RT.make_ready_future"(%a) : (i32) -> $T
        return %f : $T }"#;
    resolves(program, "!RT.future<i32>");
}

#[test]
fn types_spread_through_pointers_async_functions_and_vector_loads() {
    let pointers = r#"func.func @f(%out: !RT.rtptr<$T>, %in: !RT.rtptr<i32>) {
        %v = "RT.deref_work_function_argument_ptr_placeholder"(%in) : (!RT.rtptr<i32>) -> $T
        "RT.work_function_return"(%v, %out) : ($T, !RT.rtptr<$T>) -> ()
        return }"#;
    let asynchronous = "async.func @g(%a: i32) -> !async.value<$T> { async.return %a : i32 }";
    let load = "func.func @f(%t: tensor<4xi32>, %i: index) {
        %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4x$T>
        %v = vector.load %m[%i] : memref<4x$T>, vector<2x$T>
        return }";
    [pointers, asynchronous, load].into_iter().for_each(|program| resolves(program, "i32"));
}

#[test]
fn a_use_may_give_the_type_that_a_definition_leaves_open() {
    resolves(
        "func.func @f(%a: $T) -> i64 { %r = arith.extsi %a : i8 to i64  return %r : i64 }",
        "i8",
    );
}

#[test]
fn a_number_takes_the_type_that_its_use_gives() {
    resolves("func.func @f() -> i8 { %r = arith.constant -128 : $T  return %r : i8 }", "i8");
}

#[test]
fn a_subscript_may_rest_on_a_placeholder() {
    let program = "
        func.func @f(%c: i1, %m: memref<4xi8>, %n: $T) {
          scf.if %c {
            %i = \"arith.addi\"(%n, %n) : ($T, $T) -> index
            %item = affine.load %m[%i] : memref<4xi8>
          }
          return
        }";
    resolves(program, "index");
}

#[test]
fn the_parent_wins_so_a_conflict_is_at_the_producer() {
    let program = "func.func @f(%a: i8) -> i32 {
          %sum = arith.addi %a, %a : $T
          return %sum : $T
        }";
    assert_eq!(rejection(program), (2, "'arith.addi' op has conflicting types: i32 and i8".into()));
}

#[test]
fn what_has_no_solution_is_rejected_and_left_as_it_was() {
    for (body, problem) in [
        ("", "nothing decides"),
        ("%r = arith.addi %a, %float : $T", "not f32"),
        (
            "%big = arith.constant 300 : $T  %r:2 = arith.mulsi_extended %big, %byte : $T  %s = arith.addi %a, %big : $T",
            "cannot hold 300",
        ),
        ("func.call_indirect %a(%a) : ($T) -> ()", "holds itself"),
    ] {
        let (_, message) = rejection(&format!(
            "func.func @f(%a: $T, %float: f32, %byte: i8) {{ {body}\n return }}"
        ));
        assert!(message.contains(problem), "{message}");
    }
}
