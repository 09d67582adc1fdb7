// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'spirv.CompositeInsert' op operand #1 must be vector of bool or 8/16/32/64-bit integer or 16/32/64-bit float or BFloat16 values of length 2/3/4/8/16 or any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or any SPIR-V cooperative matrix type or any SPIR-V matrix type or any SPIR-V tensorArm type, but got 'i32'
// pass: convert-vector-to-spirv
// pattern: VectorInsertOpConvert
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-spirv)
// signature: " _ must be vector of bool or _/_/_/_-bit integer or _/_/_-bit float or BFloat16 values of length _/_/_/_/_ or any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or any SPIR-V cooperative matrix type or any SPIR-V matrix type or any SPIR-V tensorArm type, but got _"
// seen-with: convert-vector-to-spirv
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-spirv)'

func.func @f(%arg0: vector<1xindex>, %arg1: index) -> vector<1xindex> {
  %0 = vector.insert %arg1, %arg0 [0] : index into vector<1xindex>
  return %0 : vector<1xindex>
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (vector<1xindex>, index) -> vector<1xindex>, sym_name = "f"}> ({
// output|   ^bb0(%arg0: vector<1xindex>, %arg1: index):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg0) : (vector<1xindex>) -> i32
// output|     %1 = "builtin.unrealized_conversion_cast"(%arg1) : (index) -> i32
// output|     %2 = "spirv.CompositeInsert"(%1, %0) <{indices = [0 : i32]}> : (i32, i32) -> i32
// output|     %3 = "builtin.unrealized_conversion_cast"(%2) : (i32) -> vector<1xindex>
// output|     "func.return"(%3) : (vector<1xindex>) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'spirv.CompositeInsert' op operand #1 must be vector of bool or 8/16/32/64-bit integer or 16/32/64-bit float or BFloat16 values of length 2/3/4/8/16 or any SPIR-V array type or an
// detail|     %0 = vector.insert %arg1, %arg0 [0] : index into vector<1xindex>
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %2 = "spirv.CompositeInsert"(%1, %0) <{indices = [0 : i32]}> : (i32, i32) -> i32
