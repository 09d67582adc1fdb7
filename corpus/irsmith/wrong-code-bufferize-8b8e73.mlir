// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: an address or a size is poison in bufferization.to_tensor
// pass: bufferize
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(bufferize)
// entry: g4
// input: [0]
// expected: defined behaviour
// actual: new undefined behaviour: an address or a size is poison in bufferization.to_tensor
// signature: an address or a size is poison
// involves: arith.select
// ops: 10
// reproduce: irsmith check FILE --pipeline 'builtin.module(bufferize)'

func.func @g5(%arg0: tensor<i32>) -> (tensor<i32>, i32) {
  %0 = ub.poison : i32
  return %arg0, %0 : tensor<i32>, i32
}
func.func @g4(%arg0: tensor<i32>) {
  %0 = ub.poison : i32
  %1 = arith.cmpi ule, %0, %0 : i32
  %2 = arith.select %1, %arg0, %arg0 : tensor<i32>
  %f = constant @g5 : (tensor<i32>) -> (tensor<i32>, i32)
  %3:2 = call_indirect %f(%2) : (tensor<i32>) -> (tensor<i32>, i32)
  return
}
func.func @main() {
  %cst = arith.constant dense<0> : tensor<i32>
  call @g4(%cst) : (tensor<i32>) -> ()
  return
}
//
