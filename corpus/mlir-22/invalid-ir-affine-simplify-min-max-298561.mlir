// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: dimensional operand cannot be used as a symbol
// pass: affine-simplify-min-max
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// signature: bystander
// involves: affine.for
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-simplify-min-max))'

#map = affine_map<(d0)[s0] -> (d0 mod 3)>
func.func @f(%arg0: memref<index>) {
  affine.for %arg1 = 0 to 7 {
    %0 = affine.min #map(%arg1)[%arg1]
    affine.store %0, %arg0[] : memref<index>
  }
  return
}
//
// detail| <stdin>:127:12: error: dimensional operand cannot be used as a symbol
// detail|       %0 = affine.min affine_map<(d0)[s0] -> (d0 mod 3)>(%arg1)[%arg1]
// detail|            ^
// detail| <stdin>:127:12: note: see current operation: %0 = "affine.apply"(%arg1, %arg1) <{map = affine_map<(d0)[s0] -> (d0 mod 3)>}> : (index, index) -> index
