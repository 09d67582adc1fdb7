// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(ownership-based-buffer-deallocation)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::bufferization::DeallocationState::getMemrefsToRetain
// pass: ownership-based-buffer-deallocation
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: mlir::bufferization::DeallocationState::getMemrefsToRetain
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

func.func @f(%arg0: i32) {
  %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %arg0) -> (i32) : i32 {
    scf.yield %arg1 : i32
  }
  cf.br ^bb1
^bb1:  // pred: ^bb0
  %1 = arith.addi %arg0, %0 : i32
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f61c14b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f61c14b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f61c14b94f4
// detail| 3  libc.so.6       0x00007f61bc05a050
// detail| 4  libMLIR.so.22.1 0x00007f61c8837894 mlir::bufferization::DeallocationState::getMemrefsToRetain(mlir::Block*, mlir::Block*, mlir::ValueRange, llvm::SmallVectorImpl<mlir::Value>&) const + 388
// detail| 5  libMLIR.so.22.1 0x00007f61c88a8b62
// detail| 6  libMLIR.so.22.1 0x00007f61c88a6886
// detail| 7  libMLIR.so.22.1 0x00007f61c88a4f77 mlir::WalkResult mlir::detail::walk<mlir::ForwardDominanceIterator<false>>(mlir::Operation*, llvm::function_ref<mlir::WalkResult (mlir::Block*)>, mlir::WalkOrder)
// detail| 8  libMLIR.so.22.1 0x00007f61c88a3d62 mlir::bufferization::deallocateBuffersOwnershipBased(mlir::FunctionOpInterface, mlir::bufferization::DeallocationOptions, mlir::SymbolTableCollection&) + 418
// detail| 9  libMLIR.so.22.1 0x00007f61c88ab48d
// detail| 10 mlir-opt-22     0x0000555b8449ff6e mlir::WalkResult mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<mlir::WalkResult (mlir::Operation*)>, mlir::WalkOrder) + 126
// detail| 11 libMLIR.so.22.1 0x00007f61c88ab1c5
// detail| 12 libMLIR.so.22.1 0x00007f61cb78f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 13 libMLIR.so.22.1 0x00007f61cb78ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 14 libMLIR.so.22.1 0x00007f61cb79222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 15 libMLIR.so.22.1 0x00007f61cb9d0c07
// detail| 16 libMLIR.so.22.1 0x00007f61cb9cfd02
// detail| 17 libMLIR.so.22.1 0x00007f61cb7e0a13
// detail| 18 libMLIR.so.22.1 0x00007f61cb7e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 19 libMLIR.so.22.1 0x00007f61cb9c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 20 libMLIR.so.22.1 0x00007f61cb9c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 21 libMLIR.so.22.1 0x00007f61cb9c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 22 mlir-opt-22     0x0000555b84499291 main + 865
// detail| 23 libc.so.6       0x00007f61bc04524a
// detail| 24 libc.so.6       0x00007f61bc045305 __libc_start_main + 133
// detail| 25 mlir-opt-22     0x0000555b84498e61 _start + 33
