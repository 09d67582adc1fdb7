// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 8 in mlir::affine::loopUnrollByFactor
// pass: affine-loop-unroll
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
// signature: mlir::affine::loopUnrollByFactor
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))'

#map = affine_map<()[s0] -> (0)>
func.func @f(%arg0: memref<1xindex>, %arg1: index) {
  affine.for %arg2 = 0 to #map()[%arg1] {
    affine.store %arg2, %arg0[0] : memref<1xindex>
  }
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fbe0d8b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fbe0d8b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fbe0d8b94f4
// detail| 3  libc.so.6       0x00007fbe0885a050
// detail| 4  libMLIR.so.22.1 0x00007fbe147e9014 mlir::affine::loopUnrollByFactor(mlir::affine::AffineForOp, unsigned long, llvm::function_ref<void (unsigned int, mlir::Operation*, mlir::OpBuilder)>, bool) + 388
// detail| 5  libMLIR.so.22.1 0x00007fbe147c5fde
// detail| 6  libMLIR.so.22.1 0x00007fbe17b8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 7  libMLIR.so.22.1 0x00007fbe17b8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 8  libMLIR.so.22.1 0x00007fbe17b918a1 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool) + 401
// detail| 9  libMLIR.so.22.1 0x00007fbe17b8f971 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1041
// detail| 10 libMLIR.so.22.1 0x00007fbe17b8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 11 libMLIR.so.22.1 0x00007fbe17b9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 12 libMLIR.so.22.1 0x00007fbe17dd0c07
// detail| 13 libMLIR.so.22.1 0x00007fbe17dcfd02
// detail| 14 libMLIR.so.22.1 0x00007fbe17be03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 15 libMLIR.so.22.1 0x00007fbe17dc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 16 libMLIR.so.22.1 0x00007fbe17dc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 17 libMLIR.so.22.1 0x00007fbe17dc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 18 mlir-opt-22     0x000055e0d4d3b291 main + 865
// detail| 19 libc.so.6       0x00007fbe0884524a
// detail| 20 libc.so.6       0x00007fbe08845305 __libc_start_main + 133
// detail| 21 mlir-opt-22     0x000055e0d4d3ae61 _start + 33
