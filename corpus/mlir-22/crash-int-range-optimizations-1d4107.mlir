// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: LLVM ERROR: FIXME: Don't know how to create a constant for this type: !async.value<i1> in mlir::dataflow::IntegerValueRangeLattice::onUpdate
// pass: int-range-optimizations
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(int-range-optimizations)
// signature: LLVM ERROR: FIXME: Don't know how to create a constant for this type: _ < mlir::dataflow::IntegerValueRangeLattice::onUpdate < mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(int-range-optimizations)'

func.func @f(%arg0: !async.value<index>) {
  %false = arith.constant false
  %0:2 = async.execute (%arg0 as %arg1: !async.value<index>) -> !async.value<i1> {
    async.yield %false : i1
  }
  return
}
//
// detail| LLVM ERROR: FIXME: Don't know how to create a constant for this type: !async.value<i1>
// detail| PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace and instructions to reproduce the bug.
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f62ff2b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f62ff2b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f62ff2b94f4
// detail| 3  libc.so.6       0x00007f62f9e5a050
// detail| 4  libc.so.6       0x00007f62f9ea8eec
// detail| 5  libc.so.6       0x00007f62f9e59fb2 gsignal + 18
// detail| 6  libc.so.6       0x00007f62f9e44472 abort + 211
// detail| 7  libLLVM.so.22.1 0x00007f62ff1f9aa7 llvm::report_fatal_error(llvm::Twine const&, bool) + 423
// detail| 8  libMLIR.so.22.1 0x00007f6305c971f1 mlir::dataflow::IntegerValueRangeLattice::onUpdate(mlir::DataFlowSolver*) const + 577
// detail| 9  libMLIR.so.22.1 0x00007f6305c9d029 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors(mlir::ProgramPoint*, mlir::RegionBranchOpInterface, mlir::RegionSuccessor, llvm::Arra
// detail| 10 libMLIR.so.22.1 0x00007f6305c9bcba mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitOperation(mlir::Operation*) + 1082
// detail| 11 libMLIR.so.22.1 0x00007f6305c6ca66 mlir::DataFlowSolver::initializeAndRun(mlir::Operation*) + 262
// detail| 12 libMLIR.so.22.1 0x00007f63064326b7
// detail| 13 libMLIR.so.22.1 0x00007f630958f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 14 libMLIR.so.22.1 0x00007f630958ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 15 libMLIR.so.22.1 0x00007f630959222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 16 libMLIR.so.22.1 0x00007f63097d0c07
// detail| 17 libMLIR.so.22.1 0x00007f63097cfd02
// detail| 18 libMLIR.so.22.1 0x00007f63095e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 19 libMLIR.so.22.1 0x00007f63097c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 20 libMLIR.so.22.1 0x00007f63097c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 21 libMLIR.so.22.1 0x00007f63097c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 22 mlir-opt-22     0x0000559e6b3b5291 main + 865
// detail| 23 libc.so.6       0x00007f62f9e4524a
// detail| 24 libc.so.6       0x00007f62f9e45305 __libc_start_main + 133
// detail| 25 mlir-opt-22     0x0000559e6b3b4e61 _start + 33
