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

#[test]
fn normalize_memrefs_rewrites_declarations_addresses_and_op_results() {
    let program = |ty: &str, subscripts: &str| {
        format!(
            "func.func private @outside({ty}) -> {ty}
             func.func @f(%m: {ty}, %i: index) -> i8 {{
               %address = func.constant @outside : ({ty}) -> {ty}
               %given = func.call_indirect %address(%m) : ({ty}) -> {ty}
               %aligned = memref.assume_alignment %given, 8 : {ty}
               %r = affine.load %aligned[{subscripts}] : {ty}
               return %r : i8
             }}"
        )
    };
    for (size, rows) in [("8", "2"), ("?", "?")] {
        let tiled = format!("memref<{size}xi8, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>");
        let plain = program(&format!("memref<{rows}x4xi8>"), "%i floordiv 4, %i mod 4");
        check("normalize-memrefs", &program(&tiled, "%i"), &plain);
    }
}

#[test]
fn normalize_memrefs_leaves_what_an_op_without_the_trait_depends_on() {
    let input = r#"
        #shifted = affine_map<(d0) -> (d0 + 1)>
        func.func @named(%m: memref<8xi8, #shifted>) { return }
        func.func @f(%m: memref<8xi8, #shifted>, %i: index) -> index {
          "some.launch"() {kernel = @named} : () -> ()
          %size = memref.dim %m, %i : memref<8xi8, #shifted>
          return %size : index
        }"#;
    check("normalize-memrefs", input, input);
}

#[test]
fn no_wide_integer_is_left_in_a_public_function() {
    let input = "
        func.func private @outside(i64) -> i64
        async.func @later(%a: i64) -> !async.value<i64> { return %a : i64 }
        func.func @f(%a: i64, %n: index, %c: i1, %v: !async.value<i64>, %g: !async.group) -> i64 {
          %wide = arith.index_cast %n : index to i64
          %w = async.call @later(%wide) : (i64) -> !async.value<i64>
          %either = arith.select %c, %v, %w : !async.value<i64>
          %rank = async.add_to_group %either, %g : !async.value<i64>
          %b = async.await %either : !async.value<i64>
          %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i64 {
            %quotient = arith.divsi %x, %b : i64
            %token, %y = async.execute -> !async.value<i64> { async.yield %quotient : i64 }
            %z = async.await %y : !async.value<i64>
            scf.yield %z : i64
          }
          cf.br ^exit(%r : i64)
        ^exit(%last: i64):
          %result = call @outside(%last) : (i64) -> i64
          return %result : i64
        }";
    for pipeline in ["arith-emulate-wide-int", "async-to-async-runtime,arith-emulate-wide-int"] {
        let output = run(pipeline, input).unwrap();
        assert!(
            !output.contains("i64") && output.contains("@f(%arg0: i32, %arg1: i32,"),
            "{output}"
        );
    }
}

const TILED_LOOP: &str = r#"
    func.func @f(%t: tensor<8xi32>) -> tensor<8xi32> {
      %r = scf.forall (%i) = (2) to (8) step (2) shared_outs(%out = %t) -> tensor<8xi32> {
        %at = affine.apply affine_map<(d0) -> (8 - d0)>(%i)
        %tile = tensor.extract_slice %out[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
        %future = "RT.make_ready_future"(%tile) : (tensor<2xi32>) -> !RT.future<tensor<2xi32>>
        %value = "RT.await_future"(%future) : (!RT.future<tensor<2xi32>>) -> tensor<2xi32>
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %value into %out[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
        }
      }
      return %r : tensor<8xi32>
    }"#;

#[test]
fn awaits_leave_a_loop_that_has_a_step_and_reads_its_output() {
    let output = run("hoist-await-future", TILED_LOOP).unwrap();
    let (first, second) = output.rsplit_once("= scf.forall").unwrap();
    assert!(
        first.contains("tensor<3x!RT.future") && !first.contains("RT.await_future"),
        "{output}"
    );
    assert!(second.contains("affine.apply") && second.contains("RT.await_future"), "{output}");
}

#[test]
fn an_offset_is_cloned_with_its_regions_and_with_what_they_capture() {
    let offset = "%zero = arith.constant 0 : index
        %two = arith.constant 2 : index
        %is_first = arith.cmpi eq, %i, %two : index
        %at = scf.if %is_first -> index { scf.yield %zero : index } else { scf.yield %i : index }";
    let input = TILED_LOOP.replace("%at = affine.apply affine_map<(d0) -> (8 - d0)>(%i)", offset);
    let output = run("hoist-await-future", &input).unwrap();
    let (first, second) = output.rsplit_once("= scf.forall").unwrap();
    assert!(first.contains("scf.forall") && !first.contains("RT.await_future"), "{output}");
    assert!(second.contains("scf.if") && second.contains("arith.constant 0"), "{output}");
}

#[test]
fn each_awaited_output_gets_its_own_loop_and_the_others_stay() {
    let input = r#"
        func.func @f(%t: tensor<4xi8>, %x: tensor<1xi8>) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
          %r:3 = scf.forall (%i) in (4) shared_outs(%a = %t, %b = %t, %c = %t)
              -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
            %future = "RT.make_ready_future"(%x) : (tensor<1xi8>) -> !RT.future<tensor<1xi8>>
            %y = "RT.await_future"(%future) : (!RT.future<tensor<1xi8>>) -> tensor<1xi8>
            %z = "RT.await_future"(%future) : (!RT.future<tensor<1xi8>>) -> tensor<1xi8>
            scf.forall.in_parallel {
              tensor.parallel_insert_slice %x into %a[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
              tensor.parallel_insert_slice %y into %b[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
              tensor.parallel_insert_slice %z into %c[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
            }
          }
          return %r#0, %r#1, %r#2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
        }"#;
    let output = run("hoist-await-future", input).unwrap();
    let counts = output.split("= scf.forall").skip(1).map(|it| {
        ["RT.await_future", "parallel_insert_slice"].map(|name| it.matches(name).count())
    });
    assert_eq!(counts.collect::<Vec<_>>(), [[0, 3], [1, 1], [1, 1]], "{output}");
}

#[test]
fn a_stack_allocation_is_not_inlined_into_a_cycle_of_branches() {
    let input = "
        func.func private @g() {
          %m = memref.alloca() : memref<4xi8>
          return
        }
        func.func @f(%again: i1) {
          cf.br ^loop
        ^loop:
          call @g() : () -> ()
          cf.cond_br %again, ^loop, ^exit
        ^exit:
          return
        }";
    check("inline", input, input);
}

#[test]
fn inlining_stops_at_the_limit_on_nesting() {
    let function = |name: &str, innermost: &str| {
        let (opening, closing) = ("scf.if %c {".repeat(130), "}".repeat(130));
        format!("func.func @{name}(%c: i1) {{ {opening} {innermost} {closing} return }}")
    };
    let input = function("g", "") + &function("f", "func.call @g(%c) : (i1) -> ()");
    check("inline", &input, &input);
}

#[test]
fn a_block_without_a_terminator_has_no_place_to_free_at() {
    let input = r#"func.func @f() {
          "t.graph"() ({ %m = memref.alloc() : memref<1xi8> }) : () -> ()
          return
        }"#;
    assert!(run("buffer-deallocation", input).unwrap_err().to_string().contains("no terminator"));
}

#[test]
fn a_layout_may_have_its_factor_on_either_side() {
    for sum in ["8 * i + j", "i * 8 + j"] {
        let input = format!("func.func private @f(memref<4x8xi8, affine_map<(i, j) -> ({sum})>>)");
        check("normalize-memrefs", &input, "func.func private @f(memref<32xi8>)");
    }
}

#[test]
fn a_loop_with_shared_outputs_becomes_branches_with_or_without_rollback() {
    let output = run("convert-scf-to-cf", TILED_LOOP).unwrap();
    assert!(!output.contains("scf.") && output.contains("tensor.insert_slice"), "{output}");
    assert_eq!(run("convert-scf-to-cf{allow-pattern-rollback=false}", TILED_LOOP).unwrap(), output);
}

#[test]
fn bufferize_leaves_no_tensor() {
    let input = "
        func.func @f(%t: tensor<?xi8>, %c: i1, %a: i8) -> tensor<?xi8> {
          %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
          %flat = tensor.collapse_shape %table [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
          %twice = arith.addi %flat, %flat : tensor<4xi8>
          %either = arith.select %c, %flat, %twice : tensor<4xi8>
          %padded = tensor.pad %t low[1] high[2] {
          ^bb0(%i: index):
            tensor.yield %a : i8
          } : tensor<?xi8> to tensor<?xi8>
          %both = tensor.concat dim(0) %either, %padded : (tensor<4xi8>, tensor<?xi8>) -> tensor<?xi8>
          %r = scf.forall (%i) in (1) shared_outs(%out = %both) -> tensor<?xi8> {
            scf.forall.in_parallel {
              tensor.parallel_insert_slice %flat into %out[%i] [4] [1] : tensor<4xi8> into tensor<?xi8>
            }
          }
          return %r : tensor<?xi8>
        }";
    let output = run("bufferize", input).unwrap();
    assert!(!output.contains("tensor"), "{output}");
}

#[test]
fn a_public_function_keeps_its_signature_while_its_callers_learn_who_frees() {
    let input = "
        func.func @make() -> memref<i8> {
          %new = memref.alloc() : memref<i8>
          return %new : memref<i8>
        }
        func.func @f() {
          %m = call @make() : () -> memref<i8>
          return
        }";
    let output = run("buffer-deallocation", input).unwrap();
    for expected in ["@make() -> memref<i8> {", "call @make_owning() : () -> (memref<i8>, i1)"] {
        assert!(output.contains(expected), "{output}");
    }
}

#[test]
fn a_step_that_turns_into_a_bad_constant_leaves_the_loop_valid() {
    let input = "
        func.func private @g(%step: index, %m: memref<i8>) {
          %zero = affine.apply affine_map<() -> (0)>()
          %also = index.sub %zero, %zero
          scf.parallel (%i, %j, %k) = (%zero, %zero, %zero) to (%step, %step, %step) step (%step, %zero, %also) {
            memref.copy %m, %m : memref<i8> to memref<i8>
          }
          return
        }
        func.func @f(%m: memref<i8>) {
          %zero = arith.constant 0 : index
          call @g(%zero, %m) : (index, memref<i8>) -> ()
          return
        }";
    for pass in ["canonicalize", "inline", "lower-affine"] {
        assert!(run(pass, input).unwrap().contains("arith.constant 1 : index"), "{pass}");
    }
}

#[test]
fn a_loop_that_cannot_become_branches_keeps_a_valid_step() {
    let input = "
        func.func @f(%n: index, %m: memref<index>) {
          %zero = arith.constant 0 : index
          %r = scf.parallel (%p) = (%n) to (%n) step (%n) init (%zero) -> index {
            scf.reduce(%zero : index) {
            ^bb0(%sum: index, %step: index):
              affine.for %k = 0 to 2 {
                scf.parallel (%i) = (%n) to (%n) step (%step) { memref.store %i, %m[] : memref<index> }
              }
              scf.reduce.return %sum : index
            }
          }
          return
        }";
    assert!(run("convert-scf-to-cf", input).unwrap().contains("step (%c1)"));
}

#[test]
fn code_motion_hoists_a_division_by_a_safe_constant() {
    let program = |before: &str, inside: &str| {
        format!(
            "func.func @f(%n: index, %m: memref<index>) {{
               %three = arith.constant 3 : index
               {before}
               scf.for %i = %n to %n step %three {{ {inside}  memref.store %q, %m[] : memref<index> }}
               return
             }}"
        )
    };
    let division = "%q = arith.divsi %n, %three : index";
    check("loop-invariant-code-motion", &program("", division), &program(division, ""));
}

#[test]
fn inline_takes_affine_ops_into_a_loop_if_their_symbols_stay_symbols() {
    let program = |argument: &str| {
        format!(
            "func.func private @g(%m: memref<4xi8>, %at: index, %a: i8) {{
               affine.store %a, %m[symbol(%at)] : memref<4xi8>
               return
             }}
             func.func @f(%m: memref<4xi8>, %n: index, %a: i8) {{
               affine.for %i = 0 to 4 {{
                 func.call @g(%m, {argument}, %a) : (memref<4xi8>, index, i8) -> ()
               }}
               return
             }}"
        )
    };
    assert!(!run("inline", &program("%n")).unwrap().contains("@g"));
    check("inline", &program("%i"), &program("%i"));
}

#[test]
fn canonicalize_keeps_one_of_each_constant_at_the_top() {
    let input = "
        func.func @f(%c: i1, %m: memref<i8>) -> i8 {
          scf.if %c {
            %one = arith.constant 1 : i8
            memref.store %one, %m[] : memref<i8>
          }
          %again = arith.constant 1 : i8
          return %again : i8
        }";
    let expected = "
        func.func @f(%c: i1, %m: memref<i8>) -> i8 {
          %one = arith.constant 1 : i8
          scf.if %c { memref.store %one, %m[] : memref<i8> }
          return %one : i8
        }";
    check("canonicalize", input, expected);
}

#[test]
fn types_do_not_change_under_an_unknown_branch() {
    let input = r#"func.func @f(%a: i64) {
        "some.br"(%a)[^next] : (i64) -> ()
      ^next(%b: i64):
        return
    }"#;
    let error = run("arith-emulate-wide-int", input).unwrap_err().to_string();
    assert!(error.contains("`some.br` is not understood"), "{error}");
}

#[test]
fn buffer_hoisting_leaves_what_is_freed_under_another_name() {
    let program = "func.func @f(%c: i1, %other: memref<i32>) {
        %either = scf.if %c -> memref<i32> {
          %new = memref.alloc() : memref<i32>
          scf.yield %new : memref<i32>
        } else {
          scf.yield %other : memref<i32>
        }
        memref.dealloc %either : memref<i32>
        return
      }";
    check("buffer-hoisting", program, program);
}
