// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(expand-realloc)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(expand-realloc)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: slice along dimension 0 runs out-of-bounds: 1 >= 1
// pass: expand-realloc
// pattern: ExpandReallocOpPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(expand-realloc)
// signature: bystander
// involves: memref.realloc
// seen-with: expand-realloc memref.realloc
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(expand-realloc)'

func.func @f(%arg0: memref<2xi32>) {
  %0 = memref.realloc %arg0 : memref<2xi32> to memref<1xi32>
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<2xi32>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<2xi32>):
// output|     %0 = "arith.constant"() <{value = 2 : index}> : () -> index
// output|     %1 = "arith.constant"() <{value = 1 : index}> : () -> index
// output|     %2 = "arith.cmpi"(%0, %1) <{predicate = 6 : i64}> : (index, index) -> i1
// output|     %3 = "scf.if"(%2) ({
// output|       %5 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1xi32>
// output|       %6 = "memref.subview"(%5) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<1xi32>) -> memref<2xi32, strided<[1]>>
// output|       "memref.copy"(%arg0, %6) : (memref<2xi32>, memref<2xi32, strided<[1]>>) -> ()
// output|       "memref.dealloc"(%arg0) : (memref<2xi32>) -> ()
// output|       "scf.yield"(%5) : (memref<1xi32>) -> ()
// output|     }, {
// output|       %4 = "memref.reinterpret_cast"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}> : (memref<2xi32>) -> memref<1xi32>
// output|       "scf.yield"(%4) : (memref<1xi32>) -> ()
// output|     }) : (i1) -> memref<1xi32>
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: slice along dimension 0 runs out-of-bounds: 1 >= 1
// detail|     %0 = memref.realloc %arg0 : memref<2xi32> to memref<1xi32>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %6 = "memref.subview"(%5) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = arra
