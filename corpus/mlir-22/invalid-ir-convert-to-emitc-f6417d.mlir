// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-to-emitc)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'emitc.return' op expects parent op 'emitc.func'
// pass: convert-to-emitc
// pattern: ReturnOpConversion
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-emitc)
// signature: expects parent op 'emitc.func'
// seen-with: convert-to-emitc
// ops: 2
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-emitc)'

func.func @g1(%arg0: vector<3x4xi16>, %arg1: i16) -> i16 {
  return %arg1 : i16
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (vector<3x4xi16>, i16) -> i16, sym_name = "g1"}> ({
// output|   ^bb0(%arg0: vector<3x4xi16>, %arg1: i16):
// output|     "emitc.return"(%arg1) : (i16) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: 'emitc.return' op expects parent op 'emitc.func'
// detail|     return %arg1 : i16
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "emitc.return"(%arg1) : (i16) -> ()
