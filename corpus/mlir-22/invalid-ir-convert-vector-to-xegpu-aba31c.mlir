// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'xegpu.create_nd_tdesc' op operand #0 must be non-0-ranked.memref of 1-bit signless integer or 4-bit signless integer or 8-bit signless integer or 16-bit signless integer or 32-bit signless integer or 64-bit signless integer or 1-bit signed integer or 8-bit signed integer or 16-bit signed integer or 32-bit signed integer or 64-bit signed integer or 1-bit unsigned integer or 8-bit unsigned integer or 16-bit unsigned integer or 32-bit unsigned integer or 64-bit unsigned integer or 16-bit float or 32-bit float or 64-bit float or bfloat16 type or tf32 type values or 64-bit unsigned integer or 32-bit unsigned integer or 64-bit signless integer or 32-bit signless integer, but got 'memref<1xindex>'
// pass: convert-vector-to-xegpu
// pattern: StoreLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-xegpu)
// signature: " _ must be non_-ranked.memref of _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit float or _-bit float or _-bit float or bfloat16 type or tf32 type values or _-bit unsigned integer or _-bit unsigned integer or _-bit signless integer or _-bit signless integer, but got _"
// seen-with: convert-vector-to-xegpu
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-xegpu)'

func.func @f(%arg0: vector<1xindex>, %arg1: memref<1xindex>, %arg2: index) {
  vector.store %arg0, %arg1[%arg2] : memref<1xindex>, vector<1xindex>
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (vector<1xindex>, memref<1xindex>, index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: vector<1xindex>, %arg1: memref<1xindex>, %arg2: index):
// output|     %0 = "xegpu.create_nd_tdesc"(%arg1) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<1xindex>) -> !xegpu.tensor_desc<1xindex, #xegpu.block_tdesc_attr<boundary_check = false>>
// output|     "xegpu.store_nd"(%arg0, %0, %arg2) <{const_offsets = array<i64: -9223372036854775808>}> : (vector<1xindex>, !xegpu.tensor_desc<1xindex, #xegpu.block_tdesc_attr<boundary_check = false>>, index) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: 'xegpu.create_nd_tdesc' op operand #0 must be non-0-ranked.memref of 1-bit signless integer or 4-bit signless integer or 8-bit signless integer or 16-bit signless integer or 32-bit
// detail|     vector.store %arg0, %arg1[%arg2] : memref<1xindex>, vector<1xindex>
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: %0 = "xegpu.create_nd_tdesc"(%arg1) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<1xindex>) -> !xegpu.tensor_desc<1xindex, #xegpu.block_tdesc_att
