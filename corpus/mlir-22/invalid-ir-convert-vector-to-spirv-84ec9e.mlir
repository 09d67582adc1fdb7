// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'spirv.CompositeInsert' op operand #1 must be vector of bool or 8/16/32/64-bit integer or 16/32/64-bit float or BFloat16 values of length 2/3/4/8/16 or any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or any SPIR-V cooperative matrix type or any SPIR-V matrix type or any SPIR-V tensorArm type, but got 'i32'
// pass: convert-vector-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-spirv)
// signature: " _ must be vector of bool or _/_/_/_-bit integer or _/_/_-bit float or BFloat16 values of length _/_/_/_/_ or any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or any SPIR-V cooperative matrix type or any SPIR-V matrix type or any SPIR-V tensorArm type, but got _"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-spirv)'

func.func @f(%arg0: vector<1xindex>, %arg1: index) -> vector<1xindex> {
  %0 = vector.insert %arg1, %arg0 [0] : index into vector<1xindex>
  return %0 : vector<1xindex>
}
//
// detail| <stdin>:3:10: error: 'spirv.CompositeInsert' op operand #1 must be vector of bool or 8/16/32/64-bit integer or 16/32/64-bit float or BFloat16 values of length 2/3/4/8/16 or any SPIR-V array type or an
// detail|     %0 = vector.insert %arg1, %arg0 [0] : index into vector<1xindex>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %2 = "spirv.CompositeInsert"(%1, %0) <{indices = [0 : i32]}> : (i32, i32) -> i32
