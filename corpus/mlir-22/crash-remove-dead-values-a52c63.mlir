// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OperandStorage::setOperands
// pass: remove-dead-values
// pattern: ParallelOpSingleOrZeroIterationDimsFolder
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: mlir::OpBuilder::clone < libMLIR.so.22.1+0x9c5/0xe98 < libMLIR.so.22.1+0x66/0xd3
// seen-with: remove-dead-values
// ops: 12
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(remove-dead-values)'

func.func @f(%arg0: memref<1x1xi32>, %arg1: i32) {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c1, %c1) step (%c1, %c1) {
    %0 = scf.parallel (%arg4) = (%arg2) to (%c1) step (%arg2) init (%arg1) -> i32 {
      scf.reduce(%c0_i32 : i32) {
      ^bb0(%arg5: i32, %arg6: i32):
        scf.reduce.return %arg5 : i32
      }
    }
    %1 = arith.addi %0, %0 : i32
    memref.store %1, %arg0[%arg2, %arg3] : memref<1x1xi32>
  }
  return
}
//
// detail| #0 mlir::detail::OperandStorage::setOperands(mlir::Operation*, mlir::ValueRange)
// detail| #1 mlir::Region::cloneInto(mlir::Region*, llvm::ilist_iterator<llvm::ilist_detail::node_options<mlir::Block, false, false, void, false, void>, false, false>, mlir::IRMapping&)
// detail| #2 mlir::Operation::clone(mlir::IRMapping&, mlir::Operation::CloneOptions)
// detail| #3 mlir::OpBuilder::clone(mlir::Operation&, mlir::IRMapping&)
// detail| #4 libMLIR.so.22.1+0x9c5/0xe98
// detail| #5 libMLIR.so.22.1+0x66/0xd3
// detail| #6 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #7 libMLIR.so.22.1+0x824/0x8e0
// detail| #8 mlir::applyOpPatternsGreedily(llvm::ArrayRef<mlir::Operation*>, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*, bool*)
// detail| #9 libMLIR.so.22.1+0x1907/0x1c78
// detail| #10 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #11 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #12 mlir::PassManager::run(mlir::Operation*)
// detail| #13 libMLIR.so.22.1+0xe36/0x15e5
// detail| #14 libMLIR.so.22.1+0x3d1/0x49f
// detail| #15 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #16 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #17 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #18 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #19 main
// detail| #20 libc.so.6+0x79/0xac
// detail| #21 __libc_start_main
// detail| #22 _start
