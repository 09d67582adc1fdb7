// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 7 in mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments
// pass: arith-int-range-narrowing
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-int-range-narrowing)
// signature: libMLIR.so.22.1+0xda/0x22f < mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments
// seen-with: arith-int-range-narrowing
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-int-range-narrowing)'

func.func @f(%arg0: index) {
  affine.for %arg1 = %arg0 to 2 {
  }
  return
}
//
// detail| #0 libMLIR.so.22.1+0xda/0x22f
// detail| #1 mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments(mlir::Operation*, mlir::RegionSuccessor const&, llvm::ArrayRef<mlir::dataflow::IntegerValueRangeLattice*>, unsigned int)
// detail| #2 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors(mlir::ProgramPoint*, mlir::RegionBranchOpInterface, mlir::RegionSuccessor, llvm::ArrayRef<mlir::dataflow::AbstractSparse
// detail| #3 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitBlock(mlir::Block*)
// detail| #4 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visit(mlir::ProgramPoint*)
// detail| #5 mlir::DataFlowSolver::initializeAndRun(mlir::Operation*)
// detail| #6 libMLIR.so.22.1+0x176/0x453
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
