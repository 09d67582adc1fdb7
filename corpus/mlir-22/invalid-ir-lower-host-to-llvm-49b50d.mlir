// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lower-host-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'func.return' op expects parent op 'func.func'
// pass: lower-host-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lower-host-to-llvm)
// signature: expects parent op 'func.func'
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lower-host-to-llvm)'

func.func @f() {
  cf.br ^bb1
^bb1:  // 2 preds: ^bb0, ^bb1
  cf.br ^bb1
^bb2:  // no predecessors
  return
^bb3:  // pred: ^bb3
  cf.br ^bb3
}
//
// detail| <stdin>:19:5: error: 'func.return' op expects parent op 'func.func'
// detail|     return
// detail|     ^
// detail| <stdin>:19:5: note: see current operation: "func.return"() : () -> ()
