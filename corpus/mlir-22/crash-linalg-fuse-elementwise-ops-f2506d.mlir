// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::PatternApplicator::matchAndRewrite
// pass: linalg-fuse-elementwise-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(linalg-fuse-elementwise-ops)
// signature: libMLIR.so.22.1+273 < libMLIR.so.22.1+684 < libMLIR.so.22.1+ea7
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(linalg-fuse-elementwise-ops)'

func.func @g2(%arg0: tensor<i32>) -> tensor<i32> {
  %cst = arith.constant dense<0> : tensor<i32>
  %0 = linalg.copy ins(%cst : tensor<i32>) outs(%arg0 : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f28a4ab8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f28a4ab5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f28a4ab94f4
// detail| 3  libc.so.6       0x00007f289fa5a050
// detail| 4  libMLIR.so.22.1 0x00007f28ab4bb273
// detail| 5  libMLIR.so.22.1 0x00007f28ac6b6684
// detail| 6  libMLIR.so.22.1 0x00007f28aedbeea7
// detail| 7  libMLIR.so.22.1 0x00007f28aedbc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 8  libMLIR.so.22.1 0x00007f28af01a6d5
// detail| 9  libMLIR.so.22.1 0x00007f28af01854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 10 libMLIR.so.22.1 0x00007f28ac6f4c0e
// detail| 11 libMLIR.so.22.1 0x00007f28aed8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 12 libMLIR.so.22.1 0x00007f28aed8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 13 libMLIR.so.22.1 0x00007f28aed9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 14 libMLIR.so.22.1 0x00007f28aefd0c07
// detail| 15 libMLIR.so.22.1 0x00007f28aefcfd02
// detail| 16 libMLIR.so.22.1 0x00007f28aede0a13
// detail| 17 libMLIR.so.22.1 0x00007f28aede07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 18 libMLIR.so.22.1 0x00007f28aefc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 19 libMLIR.so.22.1 0x00007f28aefc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 20 libMLIR.so.22.1 0x00007f28aefc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 21 mlir-opt-22     0x0000562063f1c291 main + 865
// detail| 22 libc.so.6       0x00007f289fa4524a
// detail| 23 libc.so.6       0x00007f289fa45305 __libc_start_main + 133
// detail| 24 mlir-opt-22     0x0000562063f1be61 _start + 33
