// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-simplification)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::BufferOriginAnalysis::isSameAllocation
// pass: buffer-deallocation-simplification
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-deallocation-simplification)
// signature: mlir::BufferOriginAnalysis::isSameAllocation
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-deallocation-simplification)'

func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<i32>, %arg2: i1) {
  %assume_align = memref.assume_alignment %arg0, 1 : memref<1x1xi32>
  %assume_align_0 = memref.assume_alignment %assume_align, 1 : memref<1x1xi32>
  %0 = scf.if %arg2 -> (memref<1x1xi32>) {
    scf.yield %assume_align_0 : memref<1x1xi32>
  } else {
    scf.yield %assume_align_0 : memref<1x1xi32>
  }
  %1:3 = bufferization.dealloc (%arg1, %arg1, %arg1, %arg1, %arg1, %arg1, %arg1 : memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>) if (%arg2, %arg2, %arg2, %arg2, %arg2, %arg2, %arg2) retain (%0, %0, %0 : memref<1x1xi32>, memref<1x1xi32>, memref<1x1xi32>)
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fdf81cb8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fdf81cb5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fdf81cb94f4
// detail| 3  libc.so.6       0x00007fdf7cc5a050
// detail| 4  libMLIR.so.22.1 0x00007fdf89087054
// detail| 5  libMLIR.so.22.1 0x00007fdf89086bae mlir::BufferOriginAnalysis::isSameAllocation(mlir::Value, mlir::Value) + 270
// detail| 6  libMLIR.so.22.1 0x00007fdf8907c411
// detail| 7  libMLIR.so.22.1 0x00007fdf8907c138
// detail| 8  libMLIR.so.22.1 0x00007fdf8bfbeea7
// detail| 9  libMLIR.so.22.1 0x00007fdf8bfbc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 10 libMLIR.so.22.1 0x00007fdf8c21a6d5
// detail| 11 libMLIR.so.22.1 0x00007fdf8c21854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 12 libMLIR.so.22.1 0x00007fdf8907bd61
// detail| 13 libMLIR.so.22.1 0x00007fdf8bf8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 14 libMLIR.so.22.1 0x00007fdf8bf8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 15 libMLIR.so.22.1 0x00007fdf8bf9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 16 libMLIR.so.22.1 0x00007fdf8c1d0c07
// detail| 17 libMLIR.so.22.1 0x00007fdf8c1cfd02
// detail| 18 libMLIR.so.22.1 0x00007fdf8bfe0a13
// detail| 19 libMLIR.so.22.1 0x00007fdf8bfe07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 20 libMLIR.so.22.1 0x00007fdf8c1c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 21 libMLIR.so.22.1 0x00007fdf8c1c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 22 libMLIR.so.22.1 0x00007fdf8c1c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 23 mlir-opt-22     0x000055c0ba309291 main + 865
// detail| 24 libc.so.6       0x00007fdf7cc4524a
// detail| 25 libc.so.6       0x00007fdf7cc45305 __libc_start_main + 133
// detail| 26 mlir-opt-22     0x000055c0ba308e61 _start + 33
