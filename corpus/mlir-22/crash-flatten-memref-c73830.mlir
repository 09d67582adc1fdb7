// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(flatten-memref)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::FloatType::getWidth
// pass: flatten-memref
// pattern: MemRefRewritePattern<mlir::memref::StoreOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(flatten-memref)
// signature: mlir::Type::getIntOrFloatBitWidth < libMLIR.so.22.1+0xb9/0x2f8 < libMLIR.so.22.1+0x5c1/0xd44
// seen-with: flatten-memref
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(flatten-memref)'

func.func @f(%arg0: memref<1x1x1xindex>, %arg1: index) {
  memref.store %arg1, %arg0[%arg1, %arg1, %arg1] : memref<1x1x1xindex>
  return
}
//
// detail| #0 mlir::FloatType::getWidth()
// detail| #1 mlir::Type::getIntOrFloatBitWidth() const
// detail| #2 libMLIR.so.22.1+0xb9/0x2f8
// detail| #3 libMLIR.so.22.1+0x5c1/0xd44
// detail| #4 libMLIR.so.22.1+0x66/0xd3
// detail| #5 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #6 libMLIR.so.22.1+0x824/0x8e0
// detail| #7 mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*)
// detail| #8 libMLIR.so.22.1+0x1b7/0x284
// detail| #9 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #10 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #11 mlir::PassManager::run(mlir::Operation*)
// detail| #12 libMLIR.so.22.1+0xe36/0x15e5
// detail| #13 libMLIR.so.22.1+0x3d1/0x49f
// detail| #14 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #15 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #16 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #17 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #18 main
// detail| #19 libc.so.6+0x79/0xac
// detail| #20 __libc_start_main
// detail| #21 _start
