// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::vector::ReductionOp::verifyInvariantsImpl
// pass: affine-super-vectorize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// signature: mlir::vector::ReductionOp::verifyInvariantsImpl < mlir::verify
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))'

#map = affine_map<()[s0] -> (0)>
func.func @f(%arg0: index) -> index {
  %0 = affine.for %arg1 = 0 to #map()[%arg0] iter_args(%arg2 = %arg0) -> (index) {
    %1 = arith.addi %arg2, %arg1 : index
    affine.yield %1 : index
  }
  return %0 : index
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fd8928b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fd8928b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fd8928b94f4
// detail| 3  libc.so.6       0x00007fd88d45a050
// detail| 4  libMLIR.so.22.1 0x00007fd89c6f1d51
// detail| 5  libMLIR.so.22.1 0x00007fd89c7328a7 mlir::vector::ReductionOp::verifyInvariantsImpl() + 519
// detail| 6  libMLIR.so.22.1 0x00007fd89c77c3f4
// detail| 7  libMLIR.so.22.1 0x00007fd89c77af0f
// detail| 8  libMLIR.so.22.1 0x00007fd89cb49ea1
// detail| 9  libMLIR.so.22.1 0x00007fd89cb49707 mlir::verify(mlir::Operation*, bool) + 39
// detail| 10 libMLIR.so.22.1 0x00007fd89cb8fa52 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1266
// detail| 11 libMLIR.so.22.1 0x00007fd89cb8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 12 libMLIR.so.22.1 0x00007fd89cb918a1 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool) + 401
// detail| 13 libMLIR.so.22.1 0x00007fd89cb8f971 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1041
// detail| 14 libMLIR.so.22.1 0x00007fd89cb8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 15 libMLIR.so.22.1 0x00007fd89cb9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 16 libMLIR.so.22.1 0x00007fd89cdd0c07
// detail| 17 libMLIR.so.22.1 0x00007fd89cdcfd02
// detail| 18 libMLIR.so.22.1 0x00007fd89cbe03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 19 libMLIR.so.22.1 0x00007fd89cdc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 20 libMLIR.so.22.1 0x00007fd89cdc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 21 libMLIR.so.22.1 0x00007fd89cdc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 22 mlir-opt-22     0x0000562383626291 main + 865
// detail| 23 libc.so.6       0x00007fd88d44524a
// detail| 24 libc.so.6       0x00007fd88d445305 __libc_start_main + 133
// detail| 25 mlir-opt-22     0x0000562383625e61 _start + 33
