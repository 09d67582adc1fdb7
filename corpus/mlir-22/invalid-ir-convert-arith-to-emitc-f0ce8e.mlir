// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-emitc)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-emitc)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'emitc.constant' op result #0 must be type supported by EmitC, but got 'i33'
// pass: convert-arith-to-emitc
// pattern: ArithConstantOpConversionPattern
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-arith-to-emitc)
// signature: " _ must be type supported by EmitC, but got _"
// seen-with: convert-arith-to-emitc
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-arith-to-emitc)'

func.func @f() -> i33 {
  %c0_i33 = arith.constant 0 : i33
  return %c0_i33 : i33
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = () -> i33, sym_name = "f"}> ({
// output|     %0 = "emitc.constant"() <{value = 0 : i33}> : () -> i33
// output|     "func.return"(%0) : (i33) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:15: error: 'emitc.constant' op result #0 must be type supported by EmitC, but got 'i33'
// detail|     %c0_i33 = arith.constant 0 : i33
// detail|               ^
// detail| <stdin>:3:15: note: see current operation: %0 = "emitc.constant"() <{value = 0 : i33}> : () -> i33
