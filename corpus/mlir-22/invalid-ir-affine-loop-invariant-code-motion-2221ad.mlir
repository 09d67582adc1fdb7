// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-loop-invariant-code-motion
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// signature: bystander
// involves: affine.for tensor.pad
// seen-with: affine-loop-invariant-code-motion affine.for tensor.pad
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
// output| #map = affine_map<(d0) -> (0)>
// output| #map1 = affine_map<() -> (3)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index, tensor<1xindex>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: index, %arg1: tensor<1xindex>):
// output|     %0 = "tensor.pad"(%arg1) <{operandSegmentSizes = array<i32: 1, 0, 0>, static_high = array<i64: 0>, static_low = array<i64: 0>}> ({
// output|     ^bb0(%arg3: index):
// output|       "tensor.yield"(%arg2) : (index) -> ()
// output|     }) : (tensor<1xindex>) -> tensor<1xindex>
// output|     "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 1, 0, 0>, step = 1 : index, upperBoundMap = #map1}> ({
// output|     ^bb0(%arg2: index):
// output|       "affine.yield"() : () -> ()
// output|     }) : (index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:6:9: error: operand #0 does not dominate this use
// detail|         tensor.yield %arg2 : index
// detail|         ^
// detail| <stdin>:6:9: note: see current operation: "tensor.yield"(%arg2) : (index) -> ()
// detail| <stdin>:3:5: note: operand defined as a block argument (block #0 neither in a parent nor in a child region)
// detail|     affine.for %arg2 = affine_map<(d0) -> (0)>(%arg0) to 3 {
// detail|     ^
