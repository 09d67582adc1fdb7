// irsmith-finding: 1
// RUN: irsmith check %s --inject yield-takes-parent-types --out %t
// END.
//
// kind: driver-contract
// message: the erased types were not recovered
// pass: infer-types
// version: irsmith 0.1.0
// inject: yield-takes-parent-types
// oracle: passes
// pipeline: builtin.module(infer-types)
// signature: the erased types were not recovered
// ops: 4
// reproduce: irsmith check FILE --pipeline 'builtin.module(infer-types)' --inject yield-takes-parent-types

func.func @f(%arg0: i32, %arg1: index) -> tensor<1x1x?xi32> {
  %generated = tensor.generate %arg1 {
  ^bb0(%arg2: index, %arg3: index, %arg4: index):
    tensor.yield %arg0 : i32
  } : tensor<1x1x?xi32>
  return %generated : tensor<1x1x?xi32>
}
