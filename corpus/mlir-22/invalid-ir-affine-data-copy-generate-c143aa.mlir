// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: operand #0 does not dominate this use
// pass: affine-data-copy-generate
// priority: low
// needs: out-of-bounds undefined-input
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// signature: bystander
// involves: affine.load affine.store memref.alloc
// seen-with: affine-data-copy-generate affine.load affine.store memref.alloc
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1x1xi32>, %arg1: i32) -> i32 {
  affine.store %arg1, %arg0[1, 1] : memref<1x1xi32>
  %alloc = memref.alloc() : memref<1x1xi32>
  %0 = affine.load %alloc[1, 0] : memref<1x1xi32>
  return %0 : i32
}
//
// output| #map = affine_map<() -> (1, 0)>
// output| #map1 = affine_map<() -> (0, 0)>
// output| #map2 = affine_map<() -> (1)>
// output| #map3 = affine_map<() -> (0)>
// output| #map4 = affine_map<() -> (1, 1)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1xi32>, i32) -> i32, sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1xi32>, %arg1: i32):
// output|     %0 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %2 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %3 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %4 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %5 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %6 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %7 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %8 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %9 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %10 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %11 = "arith.constant"() <{value = 0 : index}> : () -> index
// output|     %12 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1x1xi32, 1>
// output|     %13 = "affine.load"(%17) <{map = #map}> : (memref<1x1xi32>) -> i32
// output|     "affine.store"(%13, %12) <{map = #map1}> : (i32, memref<1x1xi32, 1>) -> ()
// output|     %14 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1x1xi32, 1>
// output|     %15 = "affine.apply"() <{map = #map2}> : () -> index
// output|     %16 = "affine.apply"() <{map = #map2}> : () -> index
// output|     "affine.store"(%arg1, %14) <{map = #map1}> : (i32, memref<1x1xi32, 1>) -> ()
// output|     %17 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1x1xi32>
// output|     %18 = "affine.apply"() <{map = #map2}> : () -> index
// output|     %19 = "affine.apply"() <{map = #map3}> : () -> index
// output|     %20 = "affine.load"(%12) <{map = #map1}> : (memref<1x1xi32, 1>) -> i32
// output|     %21 = "affine.load"(%14) <{map = #map1}> : (memref<1x1xi32, 1>) -> i32
// output|     "affine.store"(%21, %arg0) <{map = #map4}> : (i32, memref<1x1xi32>) -> ()
// output|     "memref.dealloc"(%14) : (memref<1x1xi32, 1>) -> ()
// output|     "memref.dealloc"(%12) : (memref<1x1xi32, 1>) -> ()
// output|     "func.return"(%20) : (i32) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:5:10: error: operand #0 does not dominate this use
// detail|     %0 = affine.load %alloc[1, 0] : memref<1x1xi32>
// detail|          ^
// detail| <stdin>:5:10: note: see current operation: %13 = "affine.load"(%17) <{map = affine_map<() -> (1, 0)>}> : (memref<1x1xi32>) -> i32
// detail| <stdin>:4:14: note: operand defined here (op in the same block)
// detail|     %alloc = memref.alloc() : memref<1x1xi32>
// detail|              ^
