// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-arith-to-apfloat)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'arith.extui' op operand type 'i64' and result type 'i64' are cast incompatible
// pass: convert-arith-to-apfloat
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-arith-to-apfloat)
// signature: " type _ and result type _ are cast incompatible"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-arith-to-apfloat)'

func.func @f(%arg0: f64) -> f64 {
  %0 = arith.mulf %arg0, %arg0 : f64
  return %0 : f64
}
//
// detail| <stdin>:30:10: error: 'arith.extui' op operand type 'i64' and result type 'i64' are cast incompatible
// detail|     %0 = arith.mulf %arg0, %arg0 : f64
// detail|          ^
// detail| <stdin>:30:10: note: see current operation: %1 = "arith.extui"(%0) : (i64) -> i64
