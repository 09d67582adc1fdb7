// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'memref.copy' op requires the same shape for all operands
// pass: canonicalize
// pattern: fold memref.copy
// priority: low
// needs: undefined-input
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: requires the same shape for all operands
// seen-with: canonicalize
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1x2xf32>) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc(%c1, %c1, %c1) : memref<1x?x?x?xf32>
  memref.copy %arg0, %alloc : memref<1x1x1x2xf32> to memref<1x?x?x?xf32>
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1x1x1x2xf32>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1x1x1x2xf32>):
// output|     %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<1x1x1x1xf32>
// output|     "memref.copy"(%arg0, %0) : (memref<1x1x1x2xf32>, memref<1x1x1x1xf32>) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:5:5: error: 'memref.copy' op requires the same shape for all operands
// detail|     memref.copy %arg0, %alloc : memref<1x1x1x2xf32> to memref<1x?x?x?xf32>
// detail|     ^
// detail| <stdin>:5:5: note: see current operation: "memref.copy"(%arg0, %0) : (memref<1x1x1x2xf32>, memref<1x1x1x1xf32>) -> ()
