// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: the erased types are not recovered
// pass: infer-types
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(infer-types)
// signature: the erased types are not recovered
// ops: 9
// reproduce: irsmith check FILE --pipeline 'builtin.module(infer-types)'

func.func @g3(%arg0: i32, %arg1: (i32, i32) -> (i32, i1, i32)) {
  %0:3 = call_indirect %arg1(%arg0, %arg0) : (i32, i32) -> (i32, i1, i32)
  return
}
func.func @f(%arg0: i32, %arg1: (i32, i32) -> (i1, i32, i32)) {
  %0:3 = call_indirect %arg1(%arg0, %arg0) : (i32, i32) -> (i1, i32, i32)
  return
}
func.func @g4() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  return %c0_i32 : i32
}
//
