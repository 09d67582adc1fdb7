// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #1
// pass: convert-cf-to-spirv
// pattern: BranchOpPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-spirv)
// signature: bystander
// involves: cf.br cf.switch
// seen-with: cf.br cf.switch convert-cf-to-spirv
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-spirv)'

func.func @f(%arg0: i32, %arg1: index) -> index {
  cf.switch %arg0 : i32, [
    default: ^bb1,
    1: ^bb2(%arg1 : index)
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb2(%arg1 : index)
^bb2(%0: index):  // 2 preds: ^bb0, ^bb1
  return %0 : index
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, index) -> index, sym_name = "f"}> ({
// output|   ^bb0(%arg0: i32, %arg1: index):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg1) : (index) -> i32
// output|     "cf.switch"(%arg0, %arg1)[^bb1, ^bb2] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i32, index) -> ()
// output|   ^bb1:  // pred: ^bb0
// output|     "spirv.Branch"(%0)[^bb2] : (i32) -> ()
// output|   ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
// output|     %2 = "builtin.unrealized_conversion_cast"(%1) : (i32) -> index
// output|     "func.return"(%2) : (index) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:5: error: type mismatch for bb argument #0 of successor #1
// detail|     cf.switch %arg0 : i32, [
// detail|     ^
// detail| <stdin>:3:5: note: see current operation: "cf.switch"(%arg0, %arg1)[^bb1, ^bb2] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0,
