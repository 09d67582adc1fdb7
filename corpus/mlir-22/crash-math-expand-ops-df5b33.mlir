// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::FloatType::getWidth
// pass: math-expand-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// signature: mlir::FloatType::getWidth < mlir::Type::getIntOrFloatBitWidth
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: index) -> index {
  %0 = math.ctlz %arg0 : index
  return %0 : index
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f49b02b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f49b02b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f49b02b94f4
// detail| 3  libc.so.6       0x00007f49aae5a050
// detail| 4  libMLIR.so.22.1 0x00007f49ba4db7d8 mlir::FloatType::getWidth() + 8
// detail| 5  libMLIR.so.22.1 0x00007f49ba547430 mlir::Type::getIntOrFloatBitWidth() const + 80
// detail| 6  libMLIR.so.22.1 0x00007f49b8dd154d
// detail| 7  libMLIR.so.22.1 0x00007f49ba5beea7
// detail| 8  libMLIR.so.22.1 0x00007f49ba5bc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 9  libMLIR.so.22.1 0x00007f49ba81a6d5
// detail| 10 libMLIR.so.22.1 0x00007f49ba81854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 11 libMLIR.so.22.1 0x00007f49b8dd42f8
// detail| 12 libMLIR.so.22.1 0x00007f49ba58f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 13 libMLIR.so.22.1 0x00007f49ba58ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 14 libMLIR.so.22.1 0x00007f49ba59222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 15 libMLIR.so.22.1 0x00007f49ba7d0c07
// detail| 16 libMLIR.so.22.1 0x00007f49ba7cfd02
// detail| 17 libMLIR.so.22.1 0x00007f49ba5e0a13
// detail| 18 libMLIR.so.22.1 0x00007f49ba5e06fe mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 19 libMLIR.so.22.1 0x00007f49ba7c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 20 libMLIR.so.22.1 0x00007f49ba7c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 21 libMLIR.so.22.1 0x00007f49ba7c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 22 mlir-opt-22     0x0000562f92ad8291 main + 865
// detail| 23 libc.so.6       0x00007f49aae4524a
// detail| 24 libc.so.6       0x00007f49aae45305 __libc_start_main + 133
// detail| 25 mlir-opt-22     0x0000562f92ad7e61 _start + 33
