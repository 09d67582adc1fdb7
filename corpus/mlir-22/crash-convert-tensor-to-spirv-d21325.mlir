// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-tensor-to-spirv)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-tensor-to-spirv)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OperandStorage::OperandStorage
// pass: convert-tensor-to-spirv
// pattern: TruncIPattern
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-tensor-to-spirv)
// signature: mlir::OpBuilder::create < mlir::spirv::BitwiseAndOp::create < libMLIR.so.22.1+0x1b3/0x1e9
// seen-with: convert-tensor-to-spirv
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-tensor-to-spirv)'

func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi8> {
  %0 = arith.trunci %arg0 : tensor<1xi32> to tensor<1xi8>
  return %0 : tensor<1xi8>
}
//
// detail| #0 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange)
// detail| #1 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, unsigned int)
// detail| #2 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, mlir::RegionRange)
// detail| #3 mlir::Operation::create(mlir::OperationState const&)
// detail| #4 mlir::OpBuilder::create(mlir::OperationState const&)
// detail| #5 mlir::spirv::BitwiseAndOp::create(mlir::OpBuilder&, mlir::Location, mlir::Type, mlir::Value, mlir::Value)
// detail| #6 libMLIR.so.22.1+0x1b3/0x1e9
// detail| #7 llvm::LogicalResult mlir::ConversionPattern::dispatchTo1To1<mlir::OpConversionPattern<mlir::arith::TruncIOp>, mlir::arith::TruncIOp>(mlir::OpConversionPattern<mlir::arith::TruncIOp> const&, mlir::a
// detail| #8 libMLIR.so.22.1+0x7d/0xa7
// detail| #9 mlir::ConversionPattern::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&) const
// detail| #10 libMLIR.so.22.1+0x66/0xd3
// detail| #11 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_
// detail| #12 libMLIR.so.22.1+0x19c/0x201
// detail| #13 mlir::OperationConverter::convert(mlir::Operation*, bool)
// detail| #14 mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>)
// detail| #15 libMLIR.so.22.1+0xe3d/0xe9a
// detail| #16 libMLIR.so.22.1+0x149/0x216
// detail| #17 libMLIR.so.22.1+0x1ec/0x32b
// detail| #18 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #19 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #20 mlir::PassManager::run(mlir::Operation*)
// detail| #21 libMLIR.so.22.1+0xe36/0x15e5
// detail| #22 libMLIR.so.22.1+0x3d1/0x49f
// detail| #23 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #24 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #25 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #26 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #27 main
// detail| #28 libc.so.6+0x79/0xac
// detail| #29 __libc_start_main
// detail| #30 _start
