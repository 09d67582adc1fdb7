// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::memref::SubViewOp::getDroppedDims
// pass: fold-memref-alias-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(fold-memref-alias-ops)
// signature: mlir::memref::SubViewOp::getDroppedDims
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(fold-memref-alias-ops)'

func.func @f(%arg0: memref<1x2x1xi32>, %arg1: i32, %arg2: index) {
  %subview = memref.subview %arg0[%arg2, %arg2, 0] [2, 1, 1] [1, 1, %arg2] : memref<1x2x1xi32> to memref<2x1xi32, strided<[2, ?], offset: ?>>
  memref.store %arg1, %subview[%arg2, %arg2] : memref<2x1xi32, strided<[2, ?], offset: ?>>
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f05e30b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f05e30b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f05e30b94f4
// detail| 3  libc.so.6       0x00007f05de05a050
// detail| 4  libc.so.6       0x00007f05de170fd0
// detail| 5  libMLIR.so.22.1 0x00007f05ebc260f7 mlir::memref::SubViewOp::getDroppedDims() + 247
// detail| 6  libMLIR.so.22.1 0x00007f05ebce3dce
// detail| 7  libMLIR.so.22.1 0x00007f05ed3beea7
// detail| 8  libMLIR.so.22.1 0x00007f05ed3bc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 9  libMLIR.so.22.1 0x00007f05ed61a6d5
// detail| 10 libMLIR.so.22.1 0x00007f05ed61854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 11 libMLIR.so.22.1 0x00007f05ebce0278
// detail| 12 libMLIR.so.22.1 0x00007f05ed38f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 13 libMLIR.so.22.1 0x00007f05ed38ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 14 libMLIR.so.22.1 0x00007f05ed39222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 15 libMLIR.so.22.1 0x00007f05ed5d0c07
// detail| 16 libMLIR.so.22.1 0x00007f05ed5cfd02
// detail| 17 libMLIR.so.22.1 0x00007f05ed3e0a13
// detail| 18 libMLIR.so.22.1 0x00007f05ed3e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 19 libMLIR.so.22.1 0x00007f05ed5c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 20 libMLIR.so.22.1 0x00007f05ed5c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 21 libMLIR.so.22.1 0x00007f05ed5c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 22 mlir-opt-22     0x000055822d4c2291 main + 865
// detail| 23 libc.so.6       0x00007f05de04524a
// detail| 24 libc.so.6       0x00007f05de045305 __libc_start_main + 133
// detail| 25 mlir-opt-22     0x000055822d4c1e61 _start + 33
