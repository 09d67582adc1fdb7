// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: crash
// message: LLVM ERROR: op 'tensor.from_elements' folder rollback of IR modifications requested in mlir::OperationConverter::convert
// pass: convert-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: rollback-modes
// pipeline: builtin.module(convert-to-llvm)
// signature: LLVM ERROR: op _ folder rollback of IR modifications requested < mlir::OperationConverter::convert < mlir::OperationConverter::applyConversion
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f() -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %from_elements = tensor.from_elements %c0_i32 : tensor<i32>
  return %from_elements : tensor<i32>
}
//
// detail| LLVM ERROR: op 'tensor.from_elements' folder rollback of IR modifications requested
// detail| PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace and instructions to reproduce the bug.
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f16c92b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f16c92b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f16c92b94f4
// detail| 3  libc.so.6       0x00007f16c3e5a050
// detail| 4  libc.so.6       0x00007f16c3ea8eec
// detail| 5  libc.so.6       0x00007f16c3e59fb2 gsignal + 18
// detail| 6  libc.so.6       0x00007f16c3e44472 abort + 211
// detail| 7  libLLVM.so.22.1 0x00007f16c91f9aa7 llvm::report_fatal_error(llvm::Twine const&, bool) + 423
// detail| 8  libMLIR.so.22.1 0x00007f16d3809030
// detail| 9  libMLIR.so.22.1 0x00007f16d3800a65
// detail| 10 libMLIR.so.22.1 0x00007f16d3800781 mlir::OperationConverter::convert(mlir::Operation*, bool) + 65
// detail| 11 libMLIR.so.22.1 0x00007f16d380110e mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>) + 238
// detail| 12 libMLIR.so.22.1 0x00007f16d380bf3e
// detail| 13 libMLIR.so.22.1 0x00007f16d3805eda
// detail| 14 libMLIR.so.22.1 0x00007f16d3806009 mlir::applyPartialConversion(mlir::Operation*, mlir::ConversionTarget const&, mlir::FrozenRewritePatternSet const&, mlir::ConversionConfig) + 89
// detail| 15 libMLIR.so.22.1 0x00007f16cfde299d
// detail| 16 libMLIR.so.22.1 0x00007f16cfde0acd
// detail| 17 libMLIR.so.22.1 0x00007f16d358f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 18 libMLIR.so.22.1 0x00007f16d358ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 19 libMLIR.so.22.1 0x00007f16d359222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 20 libMLIR.so.22.1 0x00007f16d37d0c07
// detail| 21 libMLIR.so.22.1 0x00007f16d37cfd02
// detail| 22 libMLIR.so.22.1 0x00007f16d35e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 23 libMLIR.so.22.1 0x00007f16d37c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 24 libMLIR.so.22.1 0x00007f16d37c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 25 libMLIR.so.22.1 0x00007f16d37c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 26 mlir-opt-22     0x000055a6e9ba5291 main + 865
// detail| 27 libc.so.6       0x00007f16c3e4524a
// detail| 28 libc.so.6       0x00007f16c3e45305 __libc_start_main + 133
// detail| 29 mlir-opt-22     0x000055a6e9ba4e61 _start + 33
