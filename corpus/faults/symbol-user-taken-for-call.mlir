// irsmith-finding: 1
// RUN: irsmith check %s --inject symbol-user-taken-for-call --out %t
// END.
//
// kind: crash
// message: panicked at transforms/normalize_memrefs.rs:41: index out of bounds: the len is 0 but the index is 0
// pass: normalize-memrefs
// version: irsmith 0.1.0
// inject: symbol-user-taken-for-call
// oracle: passes
// pipeline: builtin.module(normalize-memrefs)
// signature: transforms/normalize_memrefs.rs:41
// ops: 6
// reproduce: irsmith check FILE --pipeline 'builtin.module(normalize-memrefs)' --inject symbol-user-taken-for-call

func.func @g5(%arg0: memref<i32>, %arg1: memref<i32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  return %c0_i32 : i32
}
func.func @g4() {
  %f = constant @g5 : (memref<i32>, memref<i32>) -> i32
  return
}
