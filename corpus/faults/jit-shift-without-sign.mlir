// irsmith-finding: 1
// RUN: irsmith check %s --inject jit-shift-without-sign --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected -1, got 63
// version: irsmith 0.1.0
// inject: jit-shift-without-sign
// oracle: jit
// pipeline: builtin.module()
// entry: f
// input: -2
// input: 1
// expected: -1
// actual: 63
// signature: value
// involves: arith.shrsi
// ops: 3
// reproduce: irsmith check FILE --inject jit-shift-without-sign

func.func @f(%arg0: i7, %arg1: i7) -> i7 {
  %0 = arith.shrsi %arg0, %arg1 : i7
  return %0 : i7
}
func.func @main() -> i7 {
  %c-2_i7 = arith.constant -2 : i7
  %c1_i7 = arith.constant 1 : i7
  %0 = call @f(%c-2_i7, %c1_i7) : (i7, i7) -> i7
  return %0 : i7
}
