// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::BaseMemRefType::hasRank
// pass: buffer-results-to-out-params
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})
// signature: mlir::BaseMemRefType::hasRank
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})'

func.func private @g2() -> (memref<2xi64>, memref<2xi64>) {
  %alloc = memref.alloc() : memref<2xi64>
  return %alloc, %alloc : memref<2xi64>, memref<2xi64>
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fb92c0b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fb92c0b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fb92c0b94f4
// detail| 3  libc.so.6       0x00007fb926c5a050
// detail| 4  libMLIR.so.22.1 0x00007fb9362cceb3 mlir::BaseMemRefType::hasRank() const + 3
// detail| 5  libMLIR.so.22.1 0x00007fb932b0963c
// detail| 6  libMLIR.so.22.1 0x00007fb933482487
// detail| 7  mlir-opt-22     0x00005568f49b1f6e mlir::WalkResult mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<mlir::WalkResult (mlir::Operation*)>, mlir::WalkOrder) + 126
// detail| 8  libMLIR.so.22.1 0x00007fb933481c01 mlir::bufferization::promoteBufferResultsToOutParams(mlir::ModuleOp, mlir::bufferization::BufferResultsToOutParamsOpts const&) + 2721
// detail| 9  libMLIR.so.22.1 0x00007fb933484bf3
// detail| 10 libMLIR.so.22.1 0x00007fb93638f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 11 libMLIR.so.22.1 0x00007fb93638ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 12 libMLIR.so.22.1 0x00007fb93639222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 13 libMLIR.so.22.1 0x00007fb9365d0c07
// detail| 14 libMLIR.so.22.1 0x00007fb9365cfd02
// detail| 15 libMLIR.so.22.1 0x00007fb9363e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 16 libMLIR.so.22.1 0x00007fb9365c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 17 libMLIR.so.22.1 0x00007fb9365c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 18 libMLIR.so.22.1 0x00007fb9365c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 19 mlir-opt-22     0x00005568f49ab291 main + 865
// detail| 20 libc.so.6       0x00007fb926c4524a
// detail| 21 libc.so.6       0x00007fb926c45305 __libc_start_main + 133
// detail| 22 mlir-opt-22     0x00005568f49aae61 _start + 33
