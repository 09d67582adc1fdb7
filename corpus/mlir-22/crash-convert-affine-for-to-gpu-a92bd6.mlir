// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::Type::isSignlessIntOrIndex
// pass: convert-affine-for-to-gpu
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu))
// signature: mlir::Type::isSignlessIntOrIndex < mlir::arith::AddIOp::verifyInvariantsImpl
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(convert-affine-for-to-gpu))'

func.func @f(%arg0: i32) {
  affine.for %arg1 = 0 to 6 {
    %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg0) -> (i32) {
      %1 = arith.addi %arg3, %arg3 : i32
      affine.yield %1 : i32
    }
  }
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f04f82b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f04f82b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f04f82b94f4
// detail| 3  libc.so.6       0x00007f04f2e5a050
// detail| 4  libMLIR.so.22.1 0x00007f05025471b6 mlir::Type::isSignlessIntOrIndex() const + 22
// detail| 5  libMLIR.so.22.1 0x00007f04ff32c049
// detail| 6  libMLIR.so.22.1 0x00007f04ff32bf79 mlir::arith::AddIOp::verifyInvariantsImpl() + 297
// detail| 7  libMLIR.so.22.1 0x00007f04ff3cee04 llvm::LogicalResult mlir::op_definition_impl::verifyTraits<mlir::OpTrait::ZeroRegions<mlir::arith::AddIOp>, mlir::OpTrait::OneResult<mlir::arith::AddIOp>, mlir::O
// detail| 8  libMLIR.so.22.1 0x00007f04ff3ceda6
// detail| 9  libMLIR.so.22.1 0x00007f04ff3cd01f
// detail| 10 libMLIR.so.22.1 0x00007f0502549ea1
// detail| 11 libMLIR.so.22.1 0x00007f0502549707 mlir::verify(mlir::Operation*, bool) + 39
// detail| 12 libMLIR.so.22.1 0x00007f050258fa52 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1266
// detail| 13 libMLIR.so.22.1 0x00007f050258ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 14 libMLIR.so.22.1 0x00007f05025918a1 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool) + 401
// detail| 15 libMLIR.so.22.1 0x00007f050258f971 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1041
// detail| 16 libMLIR.so.22.1 0x00007f050258ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 17 libMLIR.so.22.1 0x00007f050259222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 18 libMLIR.so.22.1 0x00007f05027d0c07
// detail| 19 libMLIR.so.22.1 0x00007f05027cfd02
// detail| 20 libMLIR.so.22.1 0x00007f05025e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 21 libMLIR.so.22.1 0x00007f05027c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 22 libMLIR.so.22.1 0x00007f05027c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 23 libMLIR.so.22.1 0x00007f05027c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 24 mlir-opt-22     0x000055cbb6cbc291 main + 865
// detail| 25 libc.so.6       0x00007f04f2e4524a
// detail| 26 libc.so.6       0x00007f04f2e45305 __libc_start_main + 133
// detail| 27 mlir-opt-22     0x000055cbb6cbbe61 _start + 33
