// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-loop-invariant-code-motion
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// signature: bystander
// involves: affine.for tensor.pad
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-invariant-code-motion))'

#map = affine_map<(d0) -> (0)>
func.func @f(%arg0: index, %arg1: tensor<1xindex>) {
  affine.for %arg2 = #map(%arg0) to 3 {
    %padded = tensor.pad %arg1 low[0] high[0] {
    ^bb0(%arg3: index):
      tensor.yield %arg2 : index
    } : tensor<1xindex> to tensor<1xindex>
  }
  return
}
//
// detail| <stdin>:27:9: error: operand #0 does not dominate this use
// detail|         tensor.yield %arg2 : index
// detail|         ^
// detail| <stdin>:27:9: note: see current operation: "tensor.yield"(%arg2) : (index) -> ()
// detail| <stdin>:24:5: note: operand defined as a block argument (block #0 neither in a parent nor in a child region)
// detail|     affine.for %arg2 = affine_map<(d0) -> (0)>(%arg0) to 3 {
// detail|     ^
