// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(arith-int-range-narrowing)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 7 in mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments
// pass: arith-int-range-narrowing
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(arith-int-range-narrowing)
// signature: mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments < mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(arith-int-range-narrowing)'

func.func @f(%arg0: index) {
  affine.for %arg1 = %arg0 to 2 {
  }
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f2c97ab8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f2c97ab5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f2c97ab94f4
// detail| 3  libc.so.6       0x00007f2c92a5a050
// detail| 4  libMLIR.so.22.1 0x00007f2c9e4983ea
// detail| 5  libMLIR.so.22.1 0x00007f2c9e497d26 mlir::dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments(mlir::Operation*, mlir::RegionSuccessor const&, llvm::ArrayRef<mlir::dataflow::IntegerValueRang
// detail| 6  libMLIR.so.22.1 0x00007f2c9e49cfa2 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors(mlir::ProgramPoint*, mlir::RegionBranchOpInterface, mlir::RegionSuccessor, llvm::Arra
// detail| 7  libMLIR.so.22.1 0x00007f2c9e49c323 mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visitBlock(mlir::Block*) + 1491
// detail| 8  libMLIR.so.22.1 0x00007f2c9e49c40f mlir::dataflow::AbstractSparseForwardDataFlowAnalysis::visit(mlir::ProgramPoint*) + 63
// detail| 9  libMLIR.so.22.1 0x00007f2c9e46ca66 mlir::DataFlowSolver::initializeAndRun(mlir::Operation*) + 262
// detail| 10 libMLIR.so.22.1 0x00007f2c9ec2e4a7
// detail| 11 libMLIR.so.22.1 0x00007f2ca1d8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 12 libMLIR.so.22.1 0x00007f2ca1d8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 13 libMLIR.so.22.1 0x00007f2ca1d9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 14 libMLIR.so.22.1 0x00007f2ca1fd0c07
// detail| 15 libMLIR.so.22.1 0x00007f2ca1fcfd02
// detail| 16 libMLIR.so.22.1 0x00007f2ca1de03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 17 libMLIR.so.22.1 0x00007f2ca1fc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 18 libMLIR.so.22.1 0x00007f2ca1fc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 19 libMLIR.so.22.1 0x00007f2ca1fc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 20 mlir-opt-22     0x000055a9c059f291 main + 865
// detail| 21 libc.so.6       0x00007f2c92a4524a
// detail| 22 libc.so.6       0x00007f2c92a45305 __libc_start_main + 133
// detail| 23 mlir-opt-22     0x000055a9c059ee61 _start + 33
