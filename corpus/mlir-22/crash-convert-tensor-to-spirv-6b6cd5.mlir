// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-tensor-to-spirv)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OperandStorage::OperandStorage
// pass: convert-tensor-to-spirv
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-tensor-to-spirv)
// signature: mlir::detail::OperandStorage::OperandStorage < mlir::Operation::create
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-tensor-to-spirv)'

func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi8> {
  %0 = arith.trunci %arg0 : tensor<1xi32> to tensor<1xi8>
  return %0 : tensor<1xi8>
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fd2d0ab8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fd2d0ab5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fd2d0ab94f4
// detail| 3  libc.so.6       0x00007fd2cba5a050
// detail| 4  libMLIR.so.22.1 0x00007fd2dad2f600 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange) + 208
// detail| 5  libMLIR.so.22.1 0x00007fd2dad259f5 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, un
// detail| 6  libMLIR.so.22.1 0x00007fd2dad25505 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, m
// detail| 7  libMLIR.so.22.1 0x00007fd2dad253e7 mlir::Operation::create(mlir::OperationState const&) + 247
// detail| 8  libMLIR.so.22.1 0x00007fd2dac8cae0 mlir::OpBuilder::create(mlir::OperationState const&) + 16
// detail| 9  libMLIR.so.22.1 0x00007fd2da23dbe8 mlir::spirv::BitwiseAndOp::create(mlir::OpBuilder&, mlir::Location, mlir::Type, mlir::Value, mlir::Value) + 184
// detail| 10 libMLIR.so.22.1 0x00007fd2d7580aa4
// detail| 11 libMLIR.so.22.1 0x00007fd2d7550625 llvm::LogicalResult mlir::ConversionPattern::dispatchTo1To1<mlir::OpConversionPattern<mlir::arith::TruncIOp>, mlir::arith::TruncIOp>(mlir::OpConversionPattern<mli
// detail| 12 libMLIR.so.22.1 0x00007fd2d755011e
// detail| 13 libMLIR.so.22.1 0x00007fd2dafff768 mlir::ConversionPattern::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&) const + 408
// detail| 14 libMLIR.so.22.1 0x00007fd2dadbeea7
// detail| 15 libMLIR.so.22.1 0x00007fd2dadbc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 16 libMLIR.so.22.1 0x00007fd2db000b5d
// detail| 17 libMLIR.so.22.1 0x00007fd2db000781 mlir::OperationConverter::convert(mlir::Operation*, bool) + 65
// detail| 18 libMLIR.so.22.1 0x00007fd2db00110e mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>) + 238
// detail| 19 libMLIR.so.22.1 0x00007fd2db00bf3e
// detail| 20 libMLIR.so.22.1 0x00007fd2db005eda
// detail| 21 libMLIR.so.22.1 0x00007fd2db006009 mlir::applyPartialConversion(mlir::Operation*, mlir::ConversionTarget const&, mlir::FrozenRewritePatternSet const&, mlir::ConversionConfig) + 89
// detail| 22 libMLIR.so.22.1 0x00007fd2d7858dcd
// detail| 23 libMLIR.so.22.1 0x00007fd2dad8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 24 libMLIR.so.22.1 0x00007fd2dad8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 25 libMLIR.so.22.1 0x00007fd2dad9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 26 libMLIR.so.22.1 0x00007fd2dafd0c07
// detail| 27 libMLIR.so.22.1 0x00007fd2dafcfd02
// detail| 28 libMLIR.so.22.1 0x00007fd2dade0a13
// detail| 29 libMLIR.so.22.1 0x00007fd2dade07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 30 libMLIR.so.22.1 0x00007fd2dafc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 31 libMLIR.so.22.1 0x00007fd2dafc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 32 libMLIR.so.22.1 0x00007fd2dafc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 33 mlir-opt-22     0x00005583e5537291 main + 865
// detail| 34 libc.so.6       0x00007fd2cba4524a
// detail| 35 libc.so.6       0x00007fd2cba45305 __libc_start_main + 133
// detail| 36 mlir-opt-22     0x00005583e5536e61 _start + 33
