//! The exact output of the built-in passes on small inputs.

use irsmith_ir::Module;
use irsmith_passes::{PassError, Pipeline};

fn run(pipeline: &str, input: &str) -> Result<String, PassError> {
    let mut module = Module::parse(input).unwrap();
    pipeline.parse::<Pipeline>().unwrap().run(&mut module)?;
    module.audit(module.root()).unwrap();
    module.verify().unwrap();
    Ok(module.to_string())
}

#[track_caller]
fn check(pipeline: &str, input: &str, expected: &str) {
    assert_eq!(run(pipeline, input).unwrap(), Module::parse(expected).unwrap().to_string());
}

#[test]
fn symbol_dce_erases_a_dead_cycle() {
    let input = "
        func.func private @a() { call @b() : () -> ()  return }
        func.func private @b() { call @a() : () -> ()  return }
        func.func private @used()
        func.func @f() { call @used() : () -> ()  return }";
    let expected = "
        func.func private @used()
        func.func @f() {
          call @used() : () -> ()
          return
        }";
    check("symbol-dce", input, expected);
}

#[test]
fn code_motion_leaves_a_division_in_its_loop() {
    let input = "
        func.func @f(%n: index, %a: index) -> index {
          %r = scf.for %i = %a to %n step %a iter_args(%x = %a) -> index {
            %sum = arith.addi %a, %n : index
            %quotient = arith.divui %sum, %n : index
            scf.yield %quotient : index
          }
          return %r : index
        }";
    let expected = "
        func.func @f(%arg0: index, %arg1: index) -> index {
          %0 = arith.addi %arg1, %arg0 : index
          %1 = scf.for %arg2 = %arg1 to %arg0 step %arg1 iter_args(%arg3 = %arg1) -> (index) {
            %2 = arith.divui %0, %arg0 : index
            scf.yield %2 : index
          }
          return %1 : index
        }";
    check("loop-invariant-code-motion", input, expected);
}

#[test]
fn inline_splices_several_blocks() {
    let input = "
        func.func private @g(%c: i1, %a: i8) -> i8 {
          cf.cond_br %c, ^yes, ^no
        ^yes:
          return %a : i8
        ^no:
          %b = arith.addi %a, %a : i8
          return %b : i8
        }
        func.func @f(%c: i1, %a: i8) -> i8 {
          %r = call @g(%c, %a) : (i1, i8) -> i8
          return %r : i8
        }";
    let expected = "
        func.func @f(%arg0: i1, %arg1: i8) -> i8 {
          cf.br ^bb1
        ^bb1:  // pred: ^bb0
          cf.cond_br %arg0, ^bb2, ^bb3
        ^bb2:  // pred: ^bb1
          cf.br ^bb4(%arg1 : i8)
        ^bb3:  // pred: ^bb1
          %0 = arith.addi %arg1, %arg1 : i8
          cf.br ^bb4(%0 : i8)
        ^bb4(%1: i8):  // 2 preds: ^bb2, ^bb3
          return %1 : i8
        }";
    check("inline", input, expected);
}

#[test]
fn lower_affine_corrects_a_negative_remainder() {
    let input = "
        func.func @f(%a: index) -> index {
          %r = affine.apply affine_map<(d0) -> (d0 mod 3)>(%a)
          return %r : index
        }";
    let expected = "
        func.func @f(%arg0: index) -> index {
          %c3 = arith.constant 3 : index
          %0 = arith.remsi %arg0, %c3 : index
          %c0 = arith.constant 0 : index
          %1 = arith.cmpi slt, %0, %c0 : index
          %2 = arith.addi %0, %c3 : index
          %3 = arith.select %1, %2, %0 : index
          return %3 : index
        }";
    check("lower-affine", input, expected);
}

#[test]
fn normalize_memrefs_follows_calls() {
    let input = "
        #tiled = affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>
        func.func private @g() -> memref<8xi8, #tiled> {
          %m = memref.alloc() : memref<8xi8, #tiled>
          return %m : memref<8xi8, #tiled>
        }
        func.func @f(%i: index, %a: i8) {
          %m = call @g() : () -> memref<8xi8, #tiled>
          affine.store %a, %m[%i] : memref<8xi8, #tiled>
          return
        }";
    let expected = "
        func.func private @g() -> memref<2x4xi8> {
          %alloc = memref.alloc() : memref<2x4xi8>
          return %alloc : memref<2x4xi8>
        }
        func.func @f(%arg0: index, %arg1: i8) {
          %0 = call @g() : () -> memref<2x4xi8>
          affine.store %arg1, %0[%arg0 floordiv 4, %arg0 mod 4] : memref<2x4xi8>
          return
        }";
    check("normalize-memrefs", input, expected);
}

#[test]
fn wide_integers_are_split_inside_async_values() {
    let input = "
        func.func private @f(%a: i64) -> i64 {
          %token, %value = async.execute -> !async.value<i64> { async.yield %a : i64 }
          %r = async.await %value : !async.value<i64>
          return %r : i64
        }";
    let expected = "
        func.func private @f(%arg0: i32, %arg1: i32) -> (i32, i32) {
          %0:3 = async.execute -> (!async.value<i32>, !async.value<i32>) {
            async.yield %arg0, %arg1 : i32, i32
          }
          %1 = async.await %0#1 : !async.value<i32>
          %2 = async.await %0#2 : !async.value<i32>
          return %1, %2 : i32, i32
        }";
    check("arith-emulate-wide-int", input, expected);
}

#[test]
fn a_yielded_buffer_is_freed_by_its_receiver() {
    let input = "
        func.func @f(%c: i1, %given: memref<i8>) {
          %r = scf.if %c -> memref<i8> {
            %new = memref.alloc() : memref<i8>
            scf.yield %new : memref<i8>
          } else {
            scf.yield %given : memref<i8>
          }
          return
        }";
    let expected = "
        func.func @f(%arg0: i1, %arg1: memref<i8>) {
          %0:2 = scf.if %arg0 -> (memref<i8>, i1) {
            %alloc = memref.alloc() : memref<i8>
            %true = arith.constant true
            %1 = bufferization.dealloc (%alloc : memref<i8>) if (%true) retain (%alloc : memref<i8>)
            scf.yield %alloc, %1 : memref<i8>, i1
          } else {
            %false = arith.constant false
            scf.yield %arg1, %false : memref<i8>, i1
          }
          bufferization.dealloc (%0#0 : memref<i8>) if (%0#1)
          return
        }";
    check("buffer-deallocation", input, expected);
}

#[test]
fn a_call_decides_the_placeholders_of_its_callee() {
    let program = |ty: &str| {
        format!(
            "func.func private @g(%a: {ty}) -> {ty} {{ return %a : {ty} }}
             func.func @f(%a: {ty}) -> i8 {{
               %r = call @g(%a) : ({ty}) -> {ty}
               return %r : {ty}
             }}"
        )
    };
    check("infer-types", &program("!irsmith.unknown"), &program("i8"));
}

#[test]
fn deallocation_declines_input_that_frees() {
    let input = "func.func @f() {
        %m = memref.alloc() : memref<i8>
        memref.dealloc %m : memref<i8>
        return
    }";
    let error = run("buffer-deallocation", input).unwrap_err().to_string();
    assert_eq!(error, "`buffer-deallocation` declined: `memref.dealloc` already frees memory");
}

#[test]
fn a_parallel_loop_becomes_branches_with_or_without_rollback() {
    let input = "func.func @f(%a: i32, %n: index) {
        %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> i32 {
          scf.reduce(%a : i32) {
          ^bb0(%left: i32, %right: i32):
            scf.reduce.return %left : i32
          }
        }
        return
    }";
    let output = run("convert-scf-to-cf", input).unwrap();
    assert!(!output.contains("scf."), "{output}");
    assert_eq!(run("convert-scf-to-cf{allow-pattern-rollback=false}", input).unwrap(), output);
}
