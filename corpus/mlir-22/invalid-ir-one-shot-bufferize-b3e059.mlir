// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #1
// pass: one-shot-bufferize
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// signature: bystander
// involves: cf.br cf.cond_br bufferize-function-boundaries=
// seen-with: cf.br cf.cond_br one-shot-bufferize
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'

func.func @f(%arg0: tensor<4x1xindex>, %arg1: i1, %arg2: tensor<4x1xindex>) {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  cf.br ^bb2
^bb2:  // pred: ^bb1
  cf.br ^bb3
^bb3:  // pred: ^bb2
  cf.br ^bb4
^bb4:  // pred: ^bb3
  cf.cond_br %arg1, ^bb5(%arg0 : tensor<4x1xindex>), ^bb5(%arg2 : tensor<4x1xindex>)
^bb5(%0: tensor<4x1xindex>):  // 2 preds: ^bb4, ^bb4
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<4x1xindex, strided<[?, ?], offset: ?>>, i1, memref<4x1xindex, strided<[?, ?], offset: ?>>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<4x1xindex, strided<[?, ?], offset: ?>>, %arg1: i1, %arg2: memref<4x1xindex, strided<[?, ?], offset: ?>>):
// output|     %0 = "bufferization.to_tensor"(%arg2) : (memref<4x1xindex, strided<[?, ?], offset: ?>>) -> tensor<4x1xindex>
// output|     "cf.br"()[^bb1] : () -> ()
// output|   ^bb1:  // pred: ^bb0
// output|     "cf.br"()[^bb2] : () -> ()
// output|   ^bb2:  // pred: ^bb1
// output|     "cf.br"()[^bb3] : () -> ()
// output|   ^bb3:  // pred: ^bb2
// output|     "cf.br"()[^bb4] : () -> ()
// output|   ^bb4:  // pred: ^bb3
// output|     "cf.cond_br"(%arg1, %arg0, %0)[^bb5, ^bb5] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, memref<4x1xindex, strided<[?, ?], offset: ?>>, tensor<4x1xindex>) -> ()
// output|   ^bb5(%1: memref<4x1xindex, strided<[?, ?], offset: ?>>):  // 2 preds: ^bb4, ^bb4
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:11:5: error: type mismatch for bb argument #0 of successor #1
// detail|     cf.cond_br %arg1, ^bb5(%arg0 : tensor<4x1xindex>), ^bb5(%arg2 : tensor<4x1xindex>)
// detail|     ^
// detail| <stdin>:11:5: note: see current operation: "cf.cond_br"(%arg1, %arg0, %0)[^bb5, ^bb5] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, memref<4x1xindex, strided<[?, ?], offset: ?>>, tensor<4x1xind
