// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::FloatType::getWidth
// pass: flatten-memref
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(flatten-memref)
// signature: mlir::FloatType::getWidth < mlir::Type::getIntOrFloatBitWidth
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(flatten-memref)'

func.func @f(%arg0: memref<1x1x1xindex>, %arg1: index) {
  memref.store %arg1, %arg0[%arg1, %arg1, %arg1] : memref<1x1x1xindex>
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fc3acab8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fc3acab5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fc3acab94f4
// detail| 3  libc.so.6       0x00007fc3a765a050
// detail| 4  libMLIR.so.22.1 0x00007fc3b6cdb7d8 mlir::FloatType::getWidth() + 8
// detail| 5  libMLIR.so.22.1 0x00007fc3b6d47430 mlir::Type::getIntOrFloatBitWidth() const + 80
// detail| 6  libMLIR.so.22.1 0x00007fc3b56d4bda
// detail| 7  libMLIR.so.22.1 0x00007fc3b56da842
// detail| 8  libMLIR.so.22.1 0x00007fc3b6dbeea7
// detail| 9  libMLIR.so.22.1 0x00007fc3b6dbc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 10 libMLIR.so.22.1 0x00007fc3b701a6d5
// detail| 11 libMLIR.so.22.1 0x00007fc3b701854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 12 libMLIR.so.22.1 0x00007fc3b56d3918
// detail| 13 libMLIR.so.22.1 0x00007fc3b6d8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 14 libMLIR.so.22.1 0x00007fc3b6d8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 15 libMLIR.so.22.1 0x00007fc3b6d9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 16 libMLIR.so.22.1 0x00007fc3b6fd0c07
// detail| 17 libMLIR.so.22.1 0x00007fc3b6fcfd02
// detail| 18 libMLIR.so.22.1 0x00007fc3b6de03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 19 libMLIR.so.22.1 0x00007fc3b6fc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 20 libMLIR.so.22.1 0x00007fc3b6fc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 21 libMLIR.so.22.1 0x00007fc3b6fc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 22 mlir-opt-22     0x000055e9b0bfc291 main + 865
// detail| 23 libc.so.6       0x00007fc3a764524a
// detail| 24 libc.so.6       0x00007fc3a7645305 __libc_start_main + 133
// detail| 25 mlir-opt-22     0x000055e9b0bfbe61 _start + 33
