// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: expected offsets to be non-negative, but got -1
// pass: canonicalize
// pattern: ReinterpretCastOpConstantFolder
// priority: low
// needs: undefined-input
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: bystander
// involves: memref.reinterpret_cast
// seen-with: canonicalize memref.reinterpret_cast
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1xi32>) -> memref<1xi32, strided<[1], offset: ?>> {
  %c-1 = arith.constant -1 : index
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [1], strides: [1] : memref<1x1x1xi32> to memref<1xi32, strided<[1], offset: ?>>
  return %reinterpret_cast : memref<1xi32, strided<[1], offset: ?>>
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1xi32>) -> memref<1xi32, strided<[1], offset: ?>>, sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1xi32>):
// output|     %0 = "memref.reinterpret_cast"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -1>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (memref<1x1x1xi32>) -> memref<1xi32, strided<[1], offset: -1>>
// output|     %1 = "memref.cast"(%0) : (memref<1xi32, strided<[1], offset: -1>>) -> memref<1xi32, strided<[1], offset: ?>>
// output|     "func.return"(%1) : (memref<1xi32, strided<[1], offset: ?>>) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:25: error: expected offsets to be non-negative, but got -1
// detail|     %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [1], strides: [1] : memref<1x1x1xi32> to memref<1xi32, strided<[1], offset: ?>>
// detail|                         ^
// detail| <stdin>:4:25: note: see current operation: %0 = "memref.reinterpret_cast"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -1>, static_sizes = array<i64: 1>, static_s
