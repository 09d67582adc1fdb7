// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #1
// pass: convert-cf-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-spirv)
// signature: bystander
// involves: cf.br cf.cond_br
// ops: 12
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-spirv)'

func.func @f(%arg0: index, %arg1: index, %arg2: i1, %arg3: i64, %arg4: i1, %arg5: index) {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  cf.br ^bb2(%arg0 : index)
^bb2(%0: index):  // 2 preds: ^bb1, ^bb8
  cf.br ^bb3
^bb3:  // pred: ^bb2
  cf.cond_br %arg2, ^bb4(%arg1, %0 : index, index), ^bb5(%arg0 : index)
^bb4(%1: index, %2: index):  // pred: ^bb3
  cf.br ^bb9
^bb5(%3: index):  // 2 preds: ^bb3, ^bb10
  cf.br ^bb7
^bb6(%4: i64):  // pred: ^bb10
  cf.br ^bb7
^bb7:  // 2 preds: ^bb5, ^bb6
  cf.br ^bb8
^bb8:  // pred: ^bb7
  cf.br ^bb2(%arg5 : index)
^bb9:  // pred: ^bb4
  cf.br ^bb10(%1 : index)
^bb10(%5: index):  // pred: ^bb9
  cf.cond_br %arg4, ^bb6(%arg3 : i64), ^bb5(%5 : index)
}
//
// detail| <stdin>:101:5: error: type mismatch for bb argument #0 of successor #1
// detail|     cf.cond_br %arg4, ^bb6(%arg3 : i64), ^bb5(%5 : index)
// detail|     ^
// detail| <stdin>:101:5: note: see current operation: "cf.cond_br"(%arg4, %arg3, %13)[^bb6, ^bb5] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i64, index) -> ()
