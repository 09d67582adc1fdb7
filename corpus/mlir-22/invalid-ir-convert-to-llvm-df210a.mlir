// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'llvm.extractelement' op operand #0 must be LLVM dialect-compatible vector type, but got '!llvm.array<1 x array<1 x vector<1xi32>>>'
// pass: convert-to-llvm
// pattern: VectorToElementsLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-llvm)
// signature: " _ must be LLVM dialect-compatible vector type, but got _"
// seen-with: convert-to-llvm
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f(%arg0: vector<1x1x1xi32>) -> i32 {
  %0 = vector.to_elements %arg0 : vector<1x1x1xi32>
  return %0 : i32
}
//
// output| "builtin.module"() ({
// output|   "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<i32 (array<1 x array<1 x vector<1xi32>>>)>, linkage = #llvm.linkage<external>, sym_name = "f", visibility_ = 0 : i64}> ({
// output|   ^bb0(%arg0: !llvm.array<1 x array<1 x vector<1xi32>>>):
// output|     %0 = "llvm.mlir.constant"() <{value = 0 : i64}> : () -> i64
// output|     %1 = "llvm.extractelement"(%arg0, %0) : (!llvm.array<1 x array<1 x vector<1xi32>>>, i64) -> i32
// output|     "llvm.return"(%1) : (i32) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'llvm.extractelement' op operand #0 must be LLVM dialect-compatible vector type, but got '!llvm.array<1 x array<1 x vector<1xi32>>>'
// detail|     %0 = vector.to_elements %arg0 : vector<1x1x1xi32>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %1 = "llvm.extractelement"(%arg0, %0) : (!llvm.array<1 x array<1 x vector<1xi32>>>, i64) -> i32
