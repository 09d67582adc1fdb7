// irsmith-finding: 1
// RUN: mlir-opt --allow-unregistered-dialect %s --pass-pipeline='builtin.module(convert-scf-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.store' op operand cannot be used as a symbol
// pass: convert-scf-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-spirv)
// signature: " cannot be used as a symbol"
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-scf-to-spirv)'

#map = affine_map<()[s0] -> (0, 1)>
func.func @f(%arg0: index) {
  %alloc = memref.alloc() : memref<1x1xindex>
  "affine.store"(%arg0, %alloc, %arg0) {map = #map} : (index, memref<1x1xindex>, index) -> ()
  return
}
//
// detail| <stdin>:5:5: error: 'affine.store' op operand cannot be used as a symbol
// detail|     "affine.store"(%arg0, %alloc, %arg0) {map = #map} : (index, memref<1x1xindex>, index) -> ()
// detail|     ^
// detail| <stdin>:5:5: note: see current operation: "affine.store"(%0, %1, %0) <{map = affine_map<()[s0] -> (0, 1)>}> : (index, memref<1x1xindex>, index) -> ()
