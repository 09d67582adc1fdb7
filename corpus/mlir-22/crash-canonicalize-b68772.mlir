// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::Operation::create
// pass: canonicalize
// pattern: CmpFIntToFPConst
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: mlir::OpBuilder::create < mlir::arith::ConstantIntOp::create < libMLIR.so.22.1+0x9b6/0x9da
// seen-with: canonicalize
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i32) -> i1 {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = arith.uitofp %arg0 : i32 to f32
  %1 = arith.cmpf false, %0, %cst : f32
  return %1 : i1
}
//
// detail| #0 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, mlir::RegionRange)
// detail| #1 mlir::Operation::create(mlir::OperationState const&)
// detail| #2 mlir::OpBuilder::create(mlir::OperationState const&)
// detail| #3 mlir::arith::ConstantIntOp::create(mlir::OpBuilder&, mlir::Location, long, unsigned int)
// detail| #4 libMLIR.so.22.1+0x9b6/0x9da
// detail| #5 +9f8
