// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-llvm)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<6xindex>'
// pass: convert-vector-to-llvm
// pattern: VectorDeinterleaveOpLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-llvm)
// signature: " _ must be LLVM dialect-compatible vector type, but got _"
// seen-with: convert-vector-to-llvm
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-llvm)'

func.func @f(%arg0: vector<6xindex>, %arg1: index, %arg2: i32, %arg3: i1) -> i32 {
  %0:2 = scf.while (%arg4 = %arg2, %arg5 = %arg2) : (i32, i32) -> (i32, i32) {
    %1:2 = vector.deinterleave %arg0 : vector<6xindex> -> vector<3xindex>
    %2 = vector.extract %1#1[%arg1] : index from vector<3xindex>
    %3 = arith.index_cast %2 : index to i32
    scf.condition(%arg3) %arg2, %3 : i32, i32
  } do {
  ^bb0(%arg4: i32, %arg5: i32):
    scf.yield %arg2, %arg2 : i32, i32
  }
  return %0#0 : i32
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (vector<6xindex>, index, i32, i1) -> i32, sym_name = "f"}> ({
// output|   ^bb0(%arg0: vector<6xindex>, %arg1: index, %arg2: i32, %arg3: i1):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg1) : (index) -> i64
// output|     %1 = "builtin.unrealized_conversion_cast"(%arg0) : (vector<6xindex>) -> vector<6xi64>
// output|     %2:2 = "scf.while"(%arg2, %arg2) ({
// output|     ^bb0(%arg6: i32, %arg7: i32):
// output|       %3 = "llvm.mlir.poison"() : () -> vector<6xindex>
// output|       %4 = "llvm.shufflevector"(%1, %3) <{mask = array<i32: 0, 2, 4>}> : (vector<6xi64>, vector<6xindex>) -> vector<3xi64>
// output|       %5 = "llvm.shufflevector"(%1, %3) <{mask = array<i32: 1, 3, 5>}> : (vector<6xi64>, vector<6xindex>) -> vector<3xi64>
// output|       %6 = "llvm.extractelement"(%5, %0) : (vector<3xi64>, i64) -> i64
// output|       %7 = "builtin.unrealized_conversion_cast"(%6) : (i64) -> index
// output|       %8 = "arith.index_cast"(%7) : (index) -> i32
// output|       "scf.condition"(%arg3, %arg2, %8) : (i1, i32, i32) -> ()
// output|     }, {
// output|     ^bb0(%arg4: i32, %arg5: i32):
// output|       "scf.yield"(%arg2, %arg2) : (i32, i32) -> ()
// output|     }) : (i32, i32) -> (i32, i32)
// output|     "func.return"(%2#0) : (i32) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:14: error: 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<6xindex>'
// detail|       %1:2 = vector.deinterleave %arg0 : vector<6xindex> -> vector<3xindex>
// detail|              ^
// detail| <stdin>:4:14: note: see current operation: %4 = "llvm.shufflevector"(%1, %3) <{mask = array<i32: 0, 2, 4>}> : (vector<6xi64>, vector<6xindex>) -> vector<3xi64>
