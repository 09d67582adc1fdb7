// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OperandStorage::setOperands
// pass: remove-dead-values
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: mlir::detail::OperandStorage::setOperands < mlir::Region::cloneInto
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
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f8c5feb8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f8c5feb5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f8c5feb94f4
// detail| 3  libc.so.6       0x00007f8c5aa5a050
// detail| 4  libMLIR.so.22.1 0x00007f8c6a12f7a5 mlir::detail::OperandStorage::setOperands(mlir::Operation*, mlir::ValueRange) + 213
// detail| 5  libMLIR.so.22.1 0x00007f8c6a136a66 mlir::Region::cloneInto(mlir::Region*, llvm::ilist_iterator<llvm::ilist_detail::node_options<mlir::Block, false, false, void, false, void>, false, false>, mlir::I
// detail| 6  libMLIR.so.22.1 0x00007f8c6a1278a6 mlir::Operation::clone(mlir::IRMapping&, mlir::Operation::CloneOptions) + 1286
// detail| 7  libMLIR.so.22.1 0x00007f8c6a08d148 mlir::OpBuilder::clone(mlir::Operation&, mlir::IRMapping&) + 56
// detail| 8  libMLIR.so.22.1 0x00007f8c690fc5d6
// detail| 9  libMLIR.so.22.1 0x00007f8c6a1beea7
// detail| 10 libMLIR.so.22.1 0x00007f8c6a1bc016 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir:
// detail| 11 libMLIR.so.22.1 0x00007f8c6a41a6d5
// detail| 12 libMLIR.so.22.1 0x00007f8c6a419000 mlir::applyOpPatternsGreedily(llvm::ArrayRef<mlir::Operation*>, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*, bool*) + 1728
// detail| 13 libMLIR.so.22.1 0x00007f8c6a444548
// detail| 14 libMLIR.so.22.1 0x00007f8c6a18f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 15 libMLIR.so.22.1 0x00007f8c6a18ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 16 libMLIR.so.22.1 0x00007f8c6a19222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 17 libMLIR.so.22.1 0x00007f8c6a3d0c07
// detail| 18 libMLIR.so.22.1 0x00007f8c6a3cfd02
// detail| 19 libMLIR.so.22.1 0x00007f8c6a1e0a13
// detail| 20 libMLIR.so.22.1 0x00007f8c6a1e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 21 libMLIR.so.22.1 0x00007f8c6a3c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 22 libMLIR.so.22.1 0x00007f8c6a3c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 23 libMLIR.so.22.1 0x00007f8c6a3c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 24 mlir-opt-22     0x000056542ef3f291 main + 865
// detail| 25 libc.so.6       0x00007f8c5aa4524a
// detail| 26 libc.so.6       0x00007f8c5aa45305 __libc_start_main + 133
// detail| 27 mlir-opt-22     0x000056542ef3ee61 _start + 33
