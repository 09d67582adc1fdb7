// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-index-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-index-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'spirv.SConvert' op result #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit integer values, but got 'i4'
// pass: convert-index-to-spirv
// pattern: ConvertIndexCast<mlir::index::CastSOp, mlir::spirv::SConvertOp>
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-index-to-spirv)
// signature: " _ must be _/_/_/_-bit integer or fixed-length vector of _/_/_/_-bit integer values of length _/_/_/_/_ or Cooperative Matrix of _/_/_/_-bit integer values, but got _"
// seen-with: convert-index-to-spirv
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-index-to-spirv)'

func.func @f(%arg0: index) -> i4 {
  %0 = index.casts %arg0 : index to i4
  return %0 : i4
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index) -> i4, sym_name = "f"}> ({
// output|   ^bb0(%arg0: index):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg0) : (index) -> i32
// output|     %1 = "spirv.SConvert"(%0) : (i32) -> i4
// output|     "func.return"(%1) : (i4) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'spirv.SConvert' op result #0 must be 8/16/32/64-bit integer or fixed-length vector of 8/16/32/64-bit integer values of length 2/3/4/8/16 or Cooperative Matrix of 8/16/32/64-bit i
// detail|     %0 = index.casts %arg0 : index to i4
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %1 = "spirv.SConvert"(%0) : (i32) -> i4
