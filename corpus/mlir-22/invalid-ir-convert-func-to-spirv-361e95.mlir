// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-func-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #0
// pass: convert-func-to-spirv
// pattern: FuncOpConversion
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-func-to-spirv)
// signature: bystander
// involves: cf.br
// seen-with: cf.br convert-func-to-spirv
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-func-to-spirv)'

func.func @f(%arg0: index) -> index {
  cf.br ^bb1(%arg0 : index)
^bb1(%0: index):  // pred: ^bb0
  return %0 : index
}
//
// output| "builtin.module"() ({
// output|   "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = (i32) -> i32, sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg0) : (i32) -> index
// output|     "cf.br"(%0)[^bb1] : (index) -> ()
// output|   ^bb1(%1: i32):  // pred: ^bb0
// output|     "spirv.ReturnValue"(%1) : (i32) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: type mismatch for bb argument #0 of successor #0
// detail|     cf.br ^bb1(%arg0 : index)
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "cf.br"(%0)[^bb1] : (index) -> ()
