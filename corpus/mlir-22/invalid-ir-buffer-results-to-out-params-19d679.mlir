// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-results-to-out-params)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'func.constant' op reference to function with mismatched type
// pass: buffer-results-to-out-params
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-results-to-out-params)
// signature: reference to function with mismatched type
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-results-to-out-params)'

func.func private @g2(%arg0: i32, %arg1: i32, %arg2: i32) -> (memref<1xi32>, memref<1x1xi32>, i32) {
  %0 = builtin.unrealized_conversion_cast to memref<1xi32>
  %1 = builtin.unrealized_conversion_cast to memref<1x1xi32>
  return %0, %1, %arg0 : memref<1xi32>, memref<1x1xi32>, i32
}
func.func @g1() {
  %f = constant @g2 : (i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32)
  return
}
//
// detail| <stdin>:8:10: error: 'func.constant' op reference to function with mismatched type
// detail|     %f = constant @g2 : (i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32)
// detail|          ^
// detail| <stdin>:8:10: note: see current operation: %0 = "func.constant"() <{value = @g2}> : () -> ((i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32))
