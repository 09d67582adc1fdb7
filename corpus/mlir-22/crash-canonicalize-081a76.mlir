// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::TypedAttr::getType
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: mlir::TypedAttr::getType < mlir::arith::AddUIExtendedOp::fold
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f() -> i32 {
  %0 = ub.poison : i32
  %sum, %overflow = arith.addui_extended %0, %0 : i32, i1
  return %sum : i32
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f4c306b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f4c306b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f4c306b94f4
// detail| 3  libc.so.6       0x00007f4c2b25a050
// detail| 4  libMLIR.so.22.1 0x00007f4c3a88d907 mlir::TypedAttr::getType() const + 7
// detail| 5  libMLIR.so.22.1 0x00007f4c37703114 mlir::arith::AddUIExtendedOp::fold(mlir::arith::AddUIExtendedOpGenericAdaptor<llvm::ArrayRef<mlir::Attribute>>, llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 436
// detail| 6  libMLIR.so.22.1 0x00007f4c377cf811
// detail| 7  libMLIR.so.22.1 0x00007f4c377ceef0
// detail| 8  libMLIR.so.22.1 0x00007f4c3a9270f5 mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 309
// detail| 9  libMLIR.so.22.1 0x00007f4c3ac1a14d
// detail| 10 libMLIR.so.22.1 0x00007f4c3ac1854b mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*) + 1643
// detail| 11 libMLIR.so.22.1 0x00007f4c3ac2e045
// detail| 12 libMLIR.so.22.1 0x00007f4c3a98f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 13 libMLIR.so.22.1 0x00007f4c3a98ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 14 libMLIR.so.22.1 0x00007f4c3a99222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 15 libMLIR.so.22.1 0x00007f4c3abd0c07
// detail| 16 libMLIR.so.22.1 0x00007f4c3abcfd02
// detail| 17 libMLIR.so.22.1 0x00007f4c3a9e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 18 libMLIR.so.22.1 0x00007f4c3abc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 19 libMLIR.so.22.1 0x00007f4c3abc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 20 libMLIR.so.22.1 0x00007f4c3abc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 21 mlir-opt-22     0x000056338d934291 main + 865
// detail| 22 libc.so.6       0x00007f4c2b24524a
// detail| 23 libc.so.6       0x00007f4c2b245305 __libc_start_main + 133
// detail| 24 mlir-opt-22     0x000056338d933e61 _start + 33
