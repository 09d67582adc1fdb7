// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.for' op operand count (2) does not match with the total size (1) specified in attribute 'operandSegmentSizes'
// pass: ownership-based-buffer-deallocation
// priority: low
// needs: empty-loop
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: " count (_) does not match with the total size (_) specified in attribute _"
// seen-with: ownership-based-buffer-deallocation
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

func.func @f(%arg0: memref<1x1x1x1xindex>) -> memref<1x1x1x1xindex> {
  %0 = affine.for %arg1 = 1 to 0 iter_args(%arg2 = %arg0) -> (memref<1x1x1x1xindex>) {
    affine.yield %arg0 : memref<1x1x1x1xindex>
  }
  return %0 : memref<1x1x1x1xindex>
}
//
// output| #map = affine_map<() -> (1)>
// output| #map1 = affine_map<() -> (0)>
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1x1xindex>) -> memref<1x1x1x1xindex>, sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1x1xindex>):
// output|     %0 = "arith.constant"() <{value = false}> : () -> i1
// output|     %1 = "arith.constant"() <{value = false}> : () -> i1
// output|     %2:2 = "affine.for"(%arg0, %0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
// output|     ^bb0(%arg1: index, %arg2: memref<1x1x1x1xindex>, %arg3: i1):
// output|       %10 = "arith.constant"() <{value = false}> : () -> i1
// output|       %11:10 = "memref.extract_strided_metadata"(%arg2) : (memref<1x1x1x1xindex>) -> (memref<index>, index, index, index, index, index, index, index, index, index)
// output|       %12 = "bufferization.dealloc"(%11#0, %arg3, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (memref<index>, i1, memref<1x1x1x1xindex>) -> i1
// output|       "affine.yield"(%arg0, %12) : (memref<1x1x1x1xindex>, i1) -> ()
// output|     }) : (memref<1x1x1x1xindex>, i1) -> (memref<1x1x1x1xindex>, i1)
// output|     %3 = "scf.if"(%2#1) ({
// output|       "scf.yield"(%2#0) : (memref<1x1x1x1xindex>) -> ()
// output|     }, {
// output|       %9 = "bufferization.clone"(%2#0) : (memref<1x1x1x1xindex>) -> memref<1x1x1x1xindex>
// output|       "scf.yield"(%9) : (memref<1x1x1x1xindex>) -> ()
// output|     }) : (i1) -> memref<1x1x1x1xindex>
// output|     %4 = "arith.constant"() <{value = true}> : () -> i1
// output|     %5:10 = "memref.extract_strided_metadata"(%arg0) : (memref<1x1x1x1xindex>) -> (memref<index>, index, index, index, index, index, index, index, index, index)
// output|     %6:10 = "memref.extract_strided_metadata"(%2#0) : (memref<1x1x1x1xindex>) -> (memref<index>, index, index, index, index, index, index, index, index, index)
// output|     %7:10 = "memref.extract_strided_metadata"(%3) : (memref<1x1x1x1xindex>) -> (memref<index>, index, index, index, index, index, index, index, index, index)
// output|     %8 = "bufferization.dealloc"(%5#0, %6#0, %7#0, %1, %2#1, %4, %3) <{operandSegmentSizes = array<i32: 3, 3, 1>}> : (memref<index>, memref<index>, memref<index>, i1, i1, i1, memref<1x1x1x1xindex>) -> i1
// output|     "func.return"(%3) : (memref<1x1x1x1xindex>) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'affine.for' op operand count (2) does not match with the total size (1) specified in attribute 'operandSegmentSizes'
// detail|     %0 = affine.for %arg1 = 1 to 0 iter_args(%arg2 = %arg0) -> (memref<1x1x1x1xindex>) {
// detail|          ^
// detail| <stdin>:3:10: note: see current operation:
// detail| %2:2 = "affine.for"(%arg0, %0) <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = affine_map<() -> (0)>}> ({
// detail| ^bb0(%arg1: index, %arg2: memref<1x1x1x1xindex>, %arg3: i1):
// detail|   %10 = "arith.constant"() <{value = false}> : () -> i1
// detail|   %11:10 = "memref.extract_strided_metadata"(%arg2) : (memref<1x1x1x1xindex>) -> (memref<index>, index, index, index, index, index, index, index, index, index)
// detail|   %12 = "bufferization.dealloc"(%11#0, %arg3, %arg0) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (memref<index>, i1, memref<1x1x1x1xindex>) -> i1
// detail|   "affine.yield"(%arg0, %12) : (memref<1x1x1x1xindex>, i1) -> ()
// detail| }) : (memref<1x1x1x1xindex>, i1) -> (memref<1x1x1x1xindex>, i1)
