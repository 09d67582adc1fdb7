// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize{top-down=false})' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::DenseElementsAttr::getNumElements
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize{top-down=false})
// signature: mlir::DenseElementsAttr::getNumElements
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize{top-down=false})'

func.func @f(%arg0: i32) {
  cf.switch %arg0 : i32, [
    default: ^bb1
  ]
^bb1:  // pred: ^bb0
  cf.switch %arg0 : i32, [
    default: ^bb2,
    1: ^bb3
  ]
^bb2:  // pred: ^bb1
  return
^bb3:  // pred: ^bb1
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f64e64b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f64e64b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f64e64b94f4
// detail| 3  libc.so.6       0x00007f64e145a050
// detail| 4  libMLIR.so.22.1 0x00007f64f0699af5 mlir::DenseElementsAttr::getNumElements() const + 21
// detail| 5  libMLIR.so.22.1 0x00007f64ed92ad5a
// detail| 6  libMLIR.so.22.1 0x00007f64f07beea7
// detail| 7  libMLIR.so.22.1 0x00007f64f07bc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 8  libMLIR.so.22.1 0x00007f64f0a1a6d5
// detail| 9  libMLIR.so.22.1 0x00007f64f0a1854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 10 libMLIR.so.22.1 0x00007f64f0a2e045
// detail| 11 libMLIR.so.22.1 0x00007f64f078f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 12 libMLIR.so.22.1 0x00007f64f078ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 13 libMLIR.so.22.1 0x00007f64f079222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 14 libMLIR.so.22.1 0x00007f64f09d0c07
// detail| 15 libMLIR.so.22.1 0x00007f64f09cfd02
// detail| 16 libMLIR.so.22.1 0x00007f64f07e0a13
// detail| 17 libMLIR.so.22.1 0x00007f64f07e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 18 libMLIR.so.22.1 0x00007f64f09c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 19 libMLIR.so.22.1 0x00007f64f09c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 20 libMLIR.so.22.1 0x00007f64f09c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 21 mlir-opt-22     0x000055ddb52e1291 main + 865
// detail| 22 libc.so.6       0x00007f64e144524a
// detail| 23 libc.so.6       0x00007f64e1445305 __libc_start_main + 133
// detail| 24 mlir-opt-22     0x000055ddb52e0e61 _start + 33
