// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: crash
// message: LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized. new ops: {arith.constant, arith.constant, arith.divsi, arith.muli, arith.cmpi, arith.cmpi, arith.cmpi, arith.cmpi, arith.andi, arith.addi, arith.select}, modified ops: {}
// pass: convert-to-llvm
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: rollback-modes
// pipeline: builtin.module(convert-to-llvm)
// signature: LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized < libMLIR.so.22.1+0x6e6/0x6e7 < libMLIR.so.22.1+0x89/0xd3
// seen-with: convert-to-llvm
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = arith.ceildivsi %arg0, %arg0 : tensor<1xi32>
  return %0 : tensor<1xi32>
}
//
// detail| LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized. new ops: {arith.constant, arith.constant, arith.divsi, arith.muli, arith.cmpi, arith.cmpi, ar
// detail| #0 libMLIR.so.22.1+0x6e6/0x6e7
// detail| #1 libMLIR.so.22.1+0x89/0xd3
// detail| #2 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #3 libMLIR.so.22.1+0x19c/0x201
// detail| #4 mlir::OperationConverter::convert(mlir::Operation*, bool)
// detail| #5 mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>)
// detail| #6 libMLIR.so.22.1+0xe3d/0xe9a
// detail| #7 libMLIR.so.22.1+0x149/0x216
// detail| #8 mlir::applyPartialConversion(mlir::Operation*, mlir::ConversionTarget const&, mlir::FrozenRewritePatternSet const&, mlir::ConversionConfig)
// detail| #9 libMLIR.so.22.1+0xac/0xcf
// detail| #10 libMLIR.so.22.1+0x1c/0x27
// detail| #11 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #12 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #13 mlir::PassManager::run(mlir::Operation*)
// detail| #14 libMLIR.so.22.1+0xe36/0x15e5
// detail| #15 libMLIR.so.22.1+0x3d1/0x49f
// detail| #16 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #17 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #18 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #19 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #20 main
// detail| #21 libc.so.6+0x79/0xac
// detail| #22 __libc_start_main
// detail| #23 _start
