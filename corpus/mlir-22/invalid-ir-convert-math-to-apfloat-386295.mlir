// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-math-to-apfloat)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'arith.extui' op operand type 'i64' and result type 'i64' are cast incompatible
// pass: convert-math-to-apfloat
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-math-to-apfloat)
// signature: " type _ and result type _ are cast incompatible"
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-math-to-apfloat)'

func.func @f(%arg0: f64) -> i1 {
  %0 = math.isnormal %arg0 : f64
  return %0 : i1
}
//
// detail| <stdin>:28:10: error: 'arith.extui' op operand type 'i64' and result type 'i64' are cast incompatible
// detail|     %0 = math.isnormal %arg0 : f64
// detail|          ^
// detail| <stdin>:28:10: note: see current operation: %1 = "arith.extui"(%0) : (i64) -> i64
