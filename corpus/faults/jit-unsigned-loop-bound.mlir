// irsmith-finding: 1
// RUN: irsmith check %s --inject jit-unsigned-loop-bound --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got 1
// version: irsmith 0.1.0
// inject: jit-unsigned-loop-bound
// oracle: jit
// pipeline: builtin.module()
// entry: f
// input: 1
// input: -2
// expected: 0
// actual: 1
// signature: value
// involves: scf.for
// ops: 4
// reproduce: irsmith check FILE --inject jit-unsigned-loop-bound

func.func @f(%arg0: i32, %arg1: i32) -> i32 {
  %0 = scf.for %arg2 = %arg1 to %arg0 step %arg0 iter_args(%arg3 = %arg0) -> (i32) : i32 {
    scf.yield %arg2 : i32
  }
  return %0 : i32
}
func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c-2_i32 = arith.constant -2 : i32
  %0 = call @f(%c1_i32, %c-2_i32) : (i32, i32) -> i32
  return %0 : i32
}
