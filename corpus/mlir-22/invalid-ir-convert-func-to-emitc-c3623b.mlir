// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-emitc)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-emitc)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'emitc.call' op operand #0 must be variadic of type supported by EmitC, but got 'memref<1x2x2xindex>'
// pass: convert-func-to-emitc
// pattern: CallOpConversion
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-emitc)
// signature: " _ must be variadic of type supported by EmitC, but got _"
// seen-with: convert-func-to-emitc
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-emitc)'

func.func @f(%arg0: index, %arg1: memref<1x2x2xindex>) {
  call @g1(%arg1, %arg0) : (memref<1x2x2xindex>, index) -> ()
  return
}
func.func @g1(%arg0: memref<1x2x2xindex>, %arg1: index) {
  return
}
//
// output| "builtin.module"() ({
// output|   "emitc.func"() <{function_type = (index, memref<1x2x2xindex>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg2: index, %arg3: memref<1x2x2xindex>):
// output|     "emitc.call"(%arg3, %arg2) <{callee = @g1}> : (memref<1x2x2xindex>, index) -> ()
// output|     "emitc.return"() : () -> ()
// output|   }) : () -> ()
// output|   "emitc.func"() <{function_type = (memref<1x2x2xindex>, index) -> (), sym_name = "g1"}> ({
// output|   ^bb0(%arg0: memref<1x2x2xindex>, %arg1: index):
// output|     "emitc.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: 'emitc.call' op operand #0 must be variadic of type supported by EmitC, but got 'memref<1x2x2xindex>'
// detail|     call @g1(%arg1, %arg0) : (memref<1x2x2xindex>, index) -> ()
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "emitc.call"(%arg1, %arg0) <{callee = @g1}> : (memref<1x2x2xindex>, index) -> ()
