// irsmith-finding: 1
// RUN: irsmith check %s --inject yield-takes-parent-types --out %t
// END.
//
// kind: invalid-ir
// message: the erased types are not recovered
// pass: infer-types
// version: irsmith 0.1.0
// inject: yield-takes-parent-types
// oracle: passes
// pipeline: builtin.module(infer-types)
// signature: the erased types are not recovered
// ops: 4
// reproduce: irsmith check FILE --pipeline 'builtin.module(infer-types)' --inject yield-takes-parent-types

func.func @f(%arg0: i32) -> tensor<i32> {
  %generated = tensor.generate {
    tensor.yield %arg0 : i32
  } : tensor<i32>
  return %generated : tensor<i32>
}
//
