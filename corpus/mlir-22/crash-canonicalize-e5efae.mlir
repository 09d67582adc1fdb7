// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::Operation::create
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: mlir::Operation::create < mlir::Operation::create
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i32) -> i1 {
  %cst = arith.constant 0.000000e+00 : f32
  %0 = arith.uitofp %arg0 : i32 to f32
  %1 = arith.cmpf false, %0, %cst : f32
  return %1 : i1
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f68224b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f68224b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f68224b94f4
// detail| 3  libc.so.6       0x00007f681d05a050
// detail| 4  libMLIR.so.22.1 0x00007f682c7254c7 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, m
// detail| 5  libMLIR.so.22.1 0x00007f682c7253e7 mlir::Operation::create(mlir::OperationState const&) + 247
// detail| 6  libMLIR.so.22.1 0x00007f682c68cae0 mlir::OpBuilder::create(mlir::OperationState const&) + 16
// detail| 7  libMLIR.so.22.1 0x00007f68295012af mlir::arith::ConstantIntOp::create(mlir::OpBuilder&, mlir::Location, long, unsigned int) + 143
// detail| 8  libMLIR.so.22.1 0x00007f68295c08b7
// detail| 9  (error)         0x00007fffdb8cb408
