// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'spirv.Constant' op result type ('f32') does not match value type ('bf16')
// pass: convert-math-to-spirv
// pattern: PowFOpPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-math-to-spirv)
// signature: " type (_) does not match value type (_)"
// seen-with: convert-math-to-spirv
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-math-to-spirv)'

func.func @f(%arg0: bf16) -> bf16 {
  %0 = math.powf %arg0, %arg0 : bf16
  return %0 : bf16
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (bf16) -> bf16, sym_name = "f"}> ({
// output|   ^bb0(%arg0: bf16):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg0) : (bf16) -> f32
// output|     %1 = "spirv.Constant"() <{value = 0.000000e+00 : f32}> : () -> f32
// output|     %2 = "spirv.FOrdLessThan"(%0, %1) : (f32, f32) -> i1
// output|     %3 = "spirv.Constant"() <{value = 1.000000e+00 : f32}> : () -> f32
// output|     %4 = "spirv.FRem"(%0, %3) : (f32, f32) -> f32
// output|     %5 = "spirv.FOrdNotEqual"(%4, %1) : (f32, f32) -> i1
// output|     %6 = "spirv.LogicalAnd"(%5, %2) : (i1, i1) -> i1
// output|     %7 = "spirv.Constant"() <{value = 0x7FC0 : bf16}> : () -> f32
// output|     %8 = "spirv.Select"(%6, %7, %0) : (i1, f32, f32) -> f32
// output|     %9 = "spirv.GL.FAbs"(%8) : (f32) -> f32
// output|     %10 = "spirv.ConvertFToS"(%0) : (f32) -> i32
// output|     %11 = "spirv.Constant"() <{value = 1 : i32}> : () -> i32
// output|     %12 = "spirv.BitwiseAnd"(%10, %11) : (i32, i32) -> i32
// output|     %13 = "spirv.IEqual"(%12, %11) : (i32, i32) -> i1
// output|     %14 = "spirv.GL.Pow"(%9, %0) : (f32, f32) -> f32
// output|     %15 = "spirv.FNegate"(%14) : (f32) -> f32
// output|     %16 = "spirv.LogicalAnd"(%2, %13) : (i1, i1) -> i1
// output|     %17 = "spirv.Select"(%16, %15, %14) : (i1, f32, f32) -> f32
// output|     %18 = "builtin.unrealized_conversion_cast"(%17) : (f32) -> bf16
// output|     "func.return"(%18) : (bf16) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'spirv.Constant' op result type ('f32') does not match value type ('bf16')
// detail|     %0 = math.powf %arg0, %arg0 : bf16
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %7 = "spirv.Constant"() <{value = 0x7FC0 : bf16}> : () -> f32
