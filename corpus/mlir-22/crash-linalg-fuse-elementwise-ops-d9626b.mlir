// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(linalg-fuse-elementwise-ops)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11
// pass: linalg-fuse-elementwise-ops
// pattern: FoldConstantTranspose
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(linalg-fuse-elementwise-ops)
// signature: libMLIR.so.22.1+0x3/0x41 < libMLIR.so.22.1+0x11c3/0x1389 < libMLIR.so.22.1+0x66/0xd3
// seen-with: linalg-fuse-elementwise-ops
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(linalg-fuse-elementwise-ops)'

func.func @g2(%arg0: tensor<i32>) -> tensor<i32> {
  %cst = arith.constant dense<0> : tensor<i32>
  %0 = linalg.copy ins(%cst : tensor<i32>) outs(%arg0 : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
//
// detail| #0 libMLIR.so.22.1+0x3/0x41
// detail| #1 libMLIR.so.22.1+0x11c3/0x1389
// detail| #2 libMLIR.so.22.1+0x66/0xd3
// detail| #3 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #4 libMLIR.so.22.1+0x824/0x8e0
// detail| #5 mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*)
// detail| #6 libMLIR.so.22.1+0x25d/0x324
// detail| #7 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #8 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #9 mlir::PassManager::run(mlir::Operation*)
// detail| #10 libMLIR.so.22.1+0xe36/0x15e5
// detail| #11 libMLIR.so.22.1+0x3d1/0x49f
// detail| #12 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #13 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #14 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #15 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #16 main
// detail| #17 libc.so.6+0x79/0xac
// detail| #18 __libc_start_main
// detail| #19 _start
