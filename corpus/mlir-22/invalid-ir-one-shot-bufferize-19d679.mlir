// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'func.constant' op reference to function with mismatched type
// pass: one-shot-bufferize
// priority: low
// needs: exotic-type non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// signature: reference to function with mismatched type
// seen-with: one-shot-bufferize
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})'

func.func @g2(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: i32, %arg3: i1, %arg4: i32, %arg5: f32, %arg6: f32) -> (tensor<i32>, i32) {
  return %arg0, %arg2 : tensor<i32>, i32
}
func.func @g1() {
  %f = constant @g2 : (tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32)
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<i32, strided<[], offset: ?>>, memref<i32, strided<[], offset: ?>>, i32, i1, i32, f32, f32) -> (memref<i32, strided<[], offset: ?>>, i32), sym_name = "g2"}> ({
// output|   ^bb0(%arg0: memref<i32, strided<[], offset: ?>>, %arg1: memref<i32, strided<[], offset: ?>>, %arg2: i32, %arg3: i1, %arg4: i32, %arg5: f32, %arg6: f32):
// output|     "func.return"(%arg0, %arg2) : (memref<i32, strided<[], offset: ?>>, i32) -> ()
// output|   }) : () -> ()
// output|   "func.func"() <{function_type = () -> (), sym_name = "g1"}> ({
// output|     %0 = "func.constant"() <{value = @g2}> : () -> ((tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32))
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:6:10: error: 'func.constant' op reference to function with mismatched type
// detail|     %f = constant @g2 : (tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32)
// detail|          ^
// detail| <stdin>:6:10: note: see current operation: %0 = "func.constant"() <{value = @g2}> : () -> ((tensor<i32>, tensor<i32>, i32, i1, i32, f32, f32) -> (tensor<i32>, i32))
