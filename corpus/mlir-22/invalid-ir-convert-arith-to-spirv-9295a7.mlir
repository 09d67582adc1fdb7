// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'spirv.IAdd' op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit integer values, but got 'i1'
// pass: convert-arith-to-spirv
// pattern: ElementwiseArithOpPattern<mlir::arith::AddIOp, mlir::spirv::IAddOp>
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-arith-to-spirv)
// signature: " _ must be _/_/_/_-bit integer or fixed-length vector of _/_/_/_-bit integer values of length _/_/_/_/_ or Cooperative Matrix of _/_/_/_-bit integer values, but got _"
// seen-with: convert-arith-to-spirv
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-arith-to-spirv)'

func.func @f(%arg0: i1) {
  %0 = arith.addi %arg0, %arg0 : i1
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i1) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: i1):
// output|     %0 = "spirv.IAdd"(%arg0, %arg0) : (i1, i1) -> i1
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'spirv.IAdd' op operand #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit inte
// detail|     %0 = arith.addi %arg0, %arg0 : i1
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %0 = "spirv.IAdd"(%arg0, %arg0) : (i1, i1) -> i1
