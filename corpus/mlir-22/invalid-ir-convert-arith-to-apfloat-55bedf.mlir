// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-apfloat)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-apfloat)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'arith.extui' op operand type 'i64' and result type 'i64' are cast incompatible
// pass: convert-arith-to-apfloat
// pattern: BinaryArithOpToAPFloatConversion<mlir::arith::MulFOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-arith-to-apfloat)
// signature: " type _ and result type _ are cast incompatible"
// seen-with: convert-arith-to-apfloat
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-arith-to-apfloat)'

func.func @f(%arg0: f64) -> f64 {
  %0 = arith.mulf %arg0, %arg0 : f64
  return %0 : f64
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, i64, i64) -> i64, sym_name = "_mlir_apfloat_multiply", sym_visibility = "private"}> ({
// output|   }) : () -> ()
// output|   "func.func"() <{function_type = (f64) -> f64, sym_name = "f"}> ({
// output|   ^bb0(%arg0: f64):
// output|     %0 = "arith.bitcast"(%arg0) : (f64) -> i64
// output|     %1 = "arith.extui"(%0) : (i64) -> i64
// output|     %2 = "arith.bitcast"(%arg0) : (f64) -> i64
// output|     %3 = "arith.extui"(%2) : (i64) -> i64
// output|     %4 = "arith.constant"() <{value = 3 : i32}> : () -> i32
// output|     %5 = "func.call"(%4, %1, %3) <{callee = @_mlir_apfloat_multiply}> : (i32, i64, i64) -> i64
// output|     %6 = "arith.trunci"(%5) <{overflowFlags = #arith.overflow<none>}> : (i64) -> i64
// output|     %7 = "arith.bitcast"(%6) : (i64) -> f64
// output|     "func.return"(%7) : (f64) -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:3:10: error: 'arith.extui' op operand type 'i64' and result type 'i64' are cast incompatible
// detail|     %0 = arith.mulf %arg0, %arg0 : f64
// detail|          ^
// detail| <stdin>:3:10: note: see current operation: %1 = "arith.extui"(%0) : (i64) -> i64
