// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #0
// pass: convert-cf-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-llvm)
// signature: bystander
// involves: cf.br
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-llvm)'

func.func @f(%arg0: index, %arg1: index) {
  cf.br ^bb2
^bb1(%0: i1, %1: index):  // no predecessors
  cf.br ^bb3(%arg1 : index)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg0 : index)
^bb3(%2: index):  // 2 preds: ^bb1, ^bb2
  cf.br ^bb4
^bb4:  // pred: ^bb3
  return
}
//
// detail| <stdin>:5:5: error: type mismatch for bb argument #0 of successor #0
// detail|     cf.br ^bb3(%arg1 : index)
// detail|     ^
// detail| <stdin>:5:5: note: see current operation: "cf.br"(%arg1)[^bb3] : (index) -> ()
