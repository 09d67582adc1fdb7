// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: LLVM ERROR: out of memory in llvm::report_bad_alloc_error
// pass: fold-memref-alias-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(fold-memref-alias-ops)
// signature: LLVM ERROR: out of memory < llvm::report_bad_alloc_error < mlir::memref::SubViewOp::getDroppedDims
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(fold-memref-alias-ops)'

func.func @f(%arg0: memref<1x1x1xi32>, %arg1: index) {
  %0 = scf.index_switch %arg1 -> index
  case -18 {
    %subview = memref.subview %arg0[0, %arg1, %arg1] [1, 1, 1] [%arg1, 1, 1] : memref<1x1x1xi32> to memref<1x1xi32, strided<[?, 1], offset: ?>>
    %1 = memref.load %subview[%arg1, %arg1] : memref<1x1xi32, strided<[?, 1], offset: ?>>
    %2 = arith.index_cast %1 : i32 to index
    scf.yield %2 : index
  }
  default {
    scf.yield %arg1 : index
  }
  return
}
//
// detail| LLVM ERROR: out of memory
// detail| Allocation failed
// detail| PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace and instructions to reproduce the bug.
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fe083eb8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fe083eb5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fe083eb94f4
// detail| 3  libc.so.6       0x00007fe07ee5a050
// detail| 4  libc.so.6       0x00007fe07eea8eec
// detail| 5  libc.so.6       0x00007fe07ee59fb2 gsignal + 18
// detail| 6  libc.so.6       0x00007fe07ee44472 abort + 211
// detail| 7  libLLVM.so.22.1 0x00007fe083df9ce5 llvm::report_bad_alloc_error(char const*, bool) + 117
// detail| 8  libLLVM.so.22.1 0x00007fe083e3bbf6
// detail| 9  libMLIR.so.22.1 0x00007fe08ca260d1 mlir::memref::SubViewOp::getDroppedDims() + 209
// detail| 10 libMLIR.so.22.1 0x00007fe08cae05aa
// detail| 11 libMLIR.so.22.1 0x00007fe08e1beea7
// detail| 12 libMLIR.so.22.1 0x00007fe08e1bc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 13 libMLIR.so.22.1 0x00007fe08e41a6d5
// detail| 14 libMLIR.so.22.1 0x00007fe08e41854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 15 libMLIR.so.22.1 0x00007fe08cae0278
// detail| 16 libMLIR.so.22.1 0x00007fe08e18f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 17 libMLIR.so.22.1 0x00007fe08e18ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 18 libMLIR.so.22.1 0x00007fe08e19222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 19 libMLIR.so.22.1 0x00007fe08e3d0c07
// detail| 20 libMLIR.so.22.1 0x00007fe08e3cfd02
// detail| 21 libMLIR.so.22.1 0x00007fe08e1e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 22 libMLIR.so.22.1 0x00007fe08e3c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 23 libMLIR.so.22.1 0x00007fe08e3c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 24 libMLIR.so.22.1 0x00007fe08e3c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 25 mlir-opt-22     0x00005568be731291 main + 865
// detail| 26 libc.so.6       0x00007fe07ee4524a
// detail| 27 libc.so.6       0x00007fe07ee45305 __libc_start_main + 133
// detail| 28 mlir-opt-22     0x00005568be730e61 _start + 33
