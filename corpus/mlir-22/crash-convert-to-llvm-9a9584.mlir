// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: crash
// message: LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized. new ops: {arith.constant, arith.constant, arith.divsi, arith.muli, arith.cmpi, arith.cmpi, arith.cmpi, arith.cmpi, arith.andi, arith.addi, arith.select}, modified ops: {} in mlir::PatternApplicator::matchAndRewrite
// pass: convert-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: rollback-modes
// pipeline: builtin.module(convert-to-llvm)
// signature: LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized < libMLIR.so.22.1+027 < libMLIR.so.22.1+eca < mlir::PatternApplicator::matchAndRewrite
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = arith.ceildivsi %arg0, %arg0 : tensor<1xi32>
  return %0 : tensor<1xi32>
}
//
// detail| LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized. new ops: {arith.constant, arith.constant, arith.divsi, arith.muli, arith.cmpi, arith.cmpi, ar
// detail| PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace and instructions to reproduce the bug.
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f71b2eb8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f71b2eb5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f71b2eb94f4
// detail| 3  libc.so.6       0x00007f71ada5a050
// detail| 4  libc.so.6       0x00007f71adaa8eec
// detail| 5  libc.so.6       0x00007f71ada59fb2 gsignal + 18
// detail| 6  libc.so.6       0x00007f71ada44472 abort + 211
// detail| 7  libLLVM.so.22.1 0x00007f71b2df9aa7 llvm::report_fatal_error(llvm::Twine const&, bool) + 423
// detail| 8  libMLIR.so.22.1 0x00007f71bd40a027
// detail| 9  libMLIR.so.22.1 0x00007f71bd1beeca
// detail| 10 libMLIR.so.22.1 0x00007f71bd1bc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 11 libMLIR.so.22.1 0x00007f71bd400b5d
// detail| 12 libMLIR.so.22.1 0x00007f71bd400781 mlir::OperationConverter::convert(mlir::Operation*, bool) + 65
// detail| 13 libMLIR.so.22.1 0x00007f71bd40110e mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>) + 238
// detail| 14 libMLIR.so.22.1 0x00007f71bd40bf3e
// detail| 15 libMLIR.so.22.1 0x00007f71bd405eda
// detail| 16 libMLIR.so.22.1 0x00007f71bd406009 mlir::applyPartialConversion(mlir::Operation*, mlir::ConversionTarget const&, mlir::FrozenRewritePatternSet const&, mlir::ConversionConfig) + 89
// detail| 17 libMLIR.so.22.1 0x00007f71b99e299d
// detail| 18 libMLIR.so.22.1 0x00007f71b99e0acd
// detail| 19 libMLIR.so.22.1 0x00007f71bd18f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 20 libMLIR.so.22.1 0x00007f71bd18ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 21 libMLIR.so.22.1 0x00007f71bd19222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 22 libMLIR.so.22.1 0x00007f71bd3d0c07
// detail| 23 libMLIR.so.22.1 0x00007f71bd3cfd02
// detail| 24 libMLIR.so.22.1 0x00007f71bd1e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 25 libMLIR.so.22.1 0x00007f71bd3c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 26 libMLIR.so.22.1 0x00007f71bd3c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 27 libMLIR.so.22.1 0x00007f71bd3c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 28 mlir-opt-22     0x000055af5a31a291 main + 865
// detail| 29 libc.so.6       0x00007f71ada4524a
// detail| 30 libc.so.6       0x00007f71ada45305 __libc_start_main + 133
// detail| 31 mlir-opt-22     0x000055af5a319e61 _start + 33
