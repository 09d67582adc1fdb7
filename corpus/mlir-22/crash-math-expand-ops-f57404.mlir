// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::FloatType::getWidth
// pass: math-expand-ops
// pattern: pattern math.ctlz
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// signature: mlir::Type::getIntOrFloatBitWidth < libMLIR.so.22.1+0x4c/0x23d < libMLIR.so.22.1+0x66/0xd3
// seen-with: math-expand-ops
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: index) -> index {
  %0 = math.ctlz %arg0 : index
  return %0 : index
}
//
// detail| #0 mlir::FloatType::getWidth()
// detail| #1 mlir::Type::getIntOrFloatBitWidth() const
// detail| #2 libMLIR.so.22.1+0x4c/0x23d
// detail| #3 libMLIR.so.22.1+0x66/0xd3
// detail| #4 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #5 libMLIR.so.22.1+0x824/0x8e0
// detail| #6 mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*)
// detail| #7 libMLIR.so.22.1+0x277/0x354
// detail| #8 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #9 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #10 mlir::PassManager::run(mlir::Operation*)
// detail| #11 libMLIR.so.22.1+0xe36/0x15e5
// detail| #12 libMLIR.so.22.1+0x3d1/0x49f
// detail| #13 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #14 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #15 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #16 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #17 main
// detail| #18 libc.so.6+0x79/0xac
// detail| #19 __libc_start_main
// detail| #20 _start
