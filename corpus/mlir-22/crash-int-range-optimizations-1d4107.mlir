// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(int-range-optimizations)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: LLVM ERROR: FIXME: Don't know how to create a constant for this type: !async.value<i1> in mlir::dataflow::IntegerValueRangeLattice::onUpdate
// pass: int-range-optimizations
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(int-range-optimizations)
// signature: LLVM ERROR: FIXME: Don't know how to create a constant for this type: _ < mlir::dataflow::IntegerValueRangeLattice::onUpdate < mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors
// seen-with: int-range-optimizations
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
// detail| #0 mlir::dataflow::IntegerValueRangeLattice::onUpdate(mlir::DataFlowSolver*) const
// detail| #1 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors(mlir::ProgramPoint*, mlir::RegionBranchOpInterface, mlir::RegionSuccessor, llvm::ArrayRef<mlir::dataflow::AbstractSparse
// detail| #2 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitOperation(mlir::Operation*)
// detail| #3 mlir::DataFlowSolver::initializeAndRun(mlir::Operation*)
// detail| #4 libMLIR.so.22.1+0x176/0x443
// detail| #5 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #6 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #7 mlir::PassManager::run(mlir::Operation*)
// detail| #8 libMLIR.so.22.1+0xe36/0x15e5
// detail| #9 libMLIR.so.22.1+0x3d1/0x49f
// detail| #10 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #11 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #12 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #13 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #14 main
// detail| #15 libc.so.6+0x79/0xac
// detail| #16 __libc_start_main
// detail| #17 _start
