// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: dimensional operand cannot be used as a symbol
// pass: affine-simplify-min-max
// pattern: CanonicalizeSingleResultAffineMinMaxOp<mlir::affine::AffineMinOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// signature: bystander
// involves: affine.for
// seen-with: affine-simplify-min-max affine.for affine.min affine.store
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
// output| #map = affine_map<(d0)[s0] -> (d0 mod 3)>
// output| #map1 = affine_map<() -> ()>
// output| #map2 = affine_map<() -> (0)>
// output| #map3 = affine_map<() -> (7)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<index>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<index>):
// output|     "affine.for"() <{lowerBoundMap = #map2, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = #map3}> ({
// output|     ^bb0(%arg1: index):
// output|       %0 = "affine.apply"(%arg1, %arg1) <{map = #map}> : (index, index) -> index
// output|       "affine.store"(%0, %arg0) <{map = #map1}> : (index, memref<index>) -> ()
// output|       "affine.yield"() : () -> ()
// output|     }) : () -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:12: error: dimensional operand cannot be used as a symbol
// detail|       %0 = affine.min affine_map<(d0)[s0] -> (d0 mod 3)>(%arg1)[%arg1]
// detail|            ^
// detail| <stdin>:4:12: note: see current operation: %0 = "affine.apply"(%arg1, %arg1) <{map = affine_map<(d0)[s0] -> (d0 mod 3)>}> : (index, index) -> index
