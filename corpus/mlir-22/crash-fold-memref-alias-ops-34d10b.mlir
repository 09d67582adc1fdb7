// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(fold-memref-alias-ops)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::memref::SubViewOp::getDroppedDims
// pass: fold-memref-alias-ops
// pattern: LoadOpOfSubViewOpFolder<mlir::memref::LoadOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(fold-memref-alias-ops)
// signature: mlir::memref::SubViewOp::getDroppedDims < libMLIR.so.22.1+0x169/0x8d6
// seen-with: fold-memref-alias-ops
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(fold-memref-alias-ops)'

func.func @f(%arg0: memref<1x1x1xi32>, %arg1: index) {
  %0 = scf.index_switch %arg1 -> index
  case -18 {
    %subview = memref.subview %arg0[0, %arg1, %arg1] [1, 1, 1] [%arg1, 1, 1] : memref<1x1x1xi32> to memref<1x1xi32, strided<[?, 1], offset: ?>>
    %1 = memref.load %subview[%arg1, %arg1] : memref<1x1xi32, strided<[?, 1], offset: ?>>
    %2 = arith.index_cast %1 : i32 to index
    scf.yield %2 : index
  }
  default {
    scf.yield %arg1 : index
  }
  return
}
//
// detail| #0 mlir::memref::SubViewOp::getDroppedDims()
// detail| #1 libMLIR.so.22.1+0x169/0x8d6
// detail| #2 libMLIR.so.22.1+0x66/0xd3
// detail| #3 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #4 libMLIR.so.22.1+0x824/0x8e0
// detail| #5 mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*)
// detail| #6 libMLIR.so.22.1+0x1a7/0x254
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
