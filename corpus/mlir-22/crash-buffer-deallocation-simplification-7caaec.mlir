// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-simplification)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(buffer-deallocation-simplification)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::BufferOriginAnalysis::isSameAllocation
// pass: buffer-deallocation-simplification
// pattern: RemoveDeallocMemrefsContainedInRetained
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-deallocation-simplification)
// signature: libMLIR.so.22.1+0xa4/0x2d6 < libMLIR.so.22.1+0xd0/0x21e
// seen-with: buffer-deallocation-simplification
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-deallocation-simplification)'

func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<i32>, %arg2: i1) {
  %assume_align = memref.assume_alignment %arg0, 1 : memref<1x1xi32>
  %assume_align_0 = memref.assume_alignment %assume_align, 1 : memref<1x1xi32>
  %0 = scf.if %arg2 -> (memref<1x1xi32>) {
    scf.yield %assume_align_0 : memref<1x1xi32>
  } else {
    scf.yield %assume_align_0 : memref<1x1xi32>
  }
  %1:3 = bufferization.dealloc (%arg1, %arg1, %arg1, %arg1, %arg1, %arg1, %arg1 : memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>, memref<i32>) if (%arg2, %arg2, %arg2, %arg2, %arg2, %arg2, %arg2) retain (%0, %0, %0 : memref<1x1xi32>, memref<1x1xi32>, memref<1x1xi32>)
  return
}
//
// detail| #0 libMLIR.so.22.1+0xa4/0x2d6
// detail| #1 mlir::BufferOriginAnalysis::isSameAllocation(mlir::Value, mlir::Value)
// detail| #2 libMLIR.so.22.1+0xd0/0x21e
// detail| #3 libMLIR.so.22.1+0x1e7/0x3ee
// detail| #4 libMLIR.so.22.1+0x66/0xd3
// detail| #5 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #6 libMLIR.so.22.1+0x824/0x8e0
// detail| #7 mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*)
// detail| #8 libMLIR.so.22.1+0xa80/0xb60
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
