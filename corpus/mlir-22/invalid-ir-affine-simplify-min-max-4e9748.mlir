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
// signature: dimensional operand cannot be used as a symbol
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-simplify-min-max))'

#map = affine_map<(d0) -> (d0 mod 4, 4)>
func.func @f(%arg0: memref<1x1xindex>) {
  affine.for %arg1 = 0 to 8 {
    %0 = affine.min #map(%arg1)
    affine.store %0, %arg0[0, 0] : memref<1x1xindex>
  }
  return
}
//
// detail| <stdin>:5:12: error: dimensional operand cannot be used as a symbol
// detail|       %0 = affine.min #map(%arg1)
// detail|            ^
// detail| <stdin>:5:12: note: see current operation: %0 = "affine.apply"(%arg1) <{map = affine_map<()[s0] -> (s0 mod 4)>}> : (index) -> index
