// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-tensor-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #0
// pass: convert-tensor-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-tensor-to-spirv)
// signature: bystander
// involves: cf.br
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-tensor-to-spirv)'

func.func @f(%arg0: index) -> index {
  cf.br ^bb1(%arg0 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb1
  cf.br ^bb1(%0 : index)
}
//
// detail| <stdin>:13:5: error: type mismatch for bb argument #0 of successor #0
// detail|     cf.br ^bb1(%arg0 : index)
// detail|     ^
// detail| <stdin>:13:5: note: see current operation: "cf.br"(%0)[^bb1] : (index) -> ()
