// irsmith-finding: 1
// RUN: mlir-opt --allow-unregistered-dialect %s --pass-pipeline='builtin.module(convert-func-to-emitc)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.load' op operand cannot be used as a symbol
// pass: convert-func-to-emitc
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-emitc)
// signature: " cannot be used as a symbol"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-emitc)'

#map = affine_map<()[s0] -> (0, 0, 0)>
func.func @f(%arg0: index, %arg1: memref<1x1x1xf32>) {
  %0 = "affine.load"(%arg1, %arg0) {map = #map} : (memref<1x1x1xf32>, index) -> f32
  return
}
//
// detail| <stdin>:4:10: error: 'affine.load' op operand cannot be used as a symbol
// detail|     %0 = "affine.load"(%arg1, %arg0) {map = #map} : (memref<1x1x1xf32>, index) -> f32
// detail|          ^
// detail| <stdin>:4:10: note: see current operation: %0 = "affine.load"(%arg1, %arg0) <{map = affine_map<()[s0] -> (0, 0, 0)>}> : (memref<1x1x1xf32>, index) -> f32
