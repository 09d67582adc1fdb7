// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain
// pass: affine-loop-fusion
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(affine-loop-fusion)
// signature: mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain < mlir::affine::ComputationSliceState::isMaximal
// ops: 11
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(affine-loop-fusion)'

func.func @f(%arg0: memref<1x1xf32>, %arg1: i32, %arg2: f32) {
  %0 = affine.parallel (%arg3) = (0) to (2) step (3) reduce ("ori") -> (i32) {
    affine.store %arg2, %arg0[0, 0] : memref<1x1xf32>
    %1 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg2) -> (f32) {
      %3 = affine.load %arg0[0, 0] : memref<1x1xf32>
      affine.yield %3 : f32
    }
    %2 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg2) -> (f32) {
      %3 = affine.load %arg0[0, 0] : memref<1x1xf32>
      affine.yield %3 : f32
    }
    affine.yield %arg1 : i32
  }
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f9b628b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f9b628b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f9b628b94f4
// detail| 3  libc.so.6       0x00007f9b5d85a050
// detail| 4  libMLIR.so.22.1 0x00007f9b6971769a mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain(mlir::affine::AffineForOp) + 42
// detail| 5  libMLIR.so.22.1 0x00007f9b69727795 mlir::affine::ComputationSliceState::isMaximal() const + 213
// detail| 6  libMLIR.so.22.1 0x00007f9b6972c441 mlir::affine::getComputationSliceState(mlir::Operation*, mlir::Operation*, mlir::affine::FlatAffineValueConstraints const&, unsigned int, bool, mlir::affine::Comp
// detail| 7  libMLIR.so.22.1 0x00007f9b6972ae3e mlir::affine::computeSliceUnion(llvm::ArrayRef<mlir::Operation*>, llvm::ArrayRef<mlir::Operation*>, unsigned int, unsigned int, bool, mlir::affine::ComputationSli
// detail| 8  libMLIR.so.22.1 0x00007f9b697e14e1 mlir::affine::canFuseLoops(mlir::affine::AffineForOp, mlir::affine::AffineForOp, unsigned int, mlir::affine::ComputationSliceState*, mlir::affine::FusionStrategy)
// detail| 9  libMLIR.so.22.1 0x00007f9b697c20db
// detail| 10 libMLIR.so.22.1 0x00007f9b697bd34f
// detail| 11 mlir-opt-22     0x0000555d61b3f9a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 169
// detail| 12 mlir-opt-22     0x0000555d61b3f9a9 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder) + 169
// detail| 13 libMLIR.so.22.1 0x00007f9b697baa68
// detail| 14 libMLIR.so.22.1 0x00007f9b6cb8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 15 libMLIR.so.22.1 0x00007f9b6cb8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 16 libMLIR.so.22.1 0x00007f9b6cb9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 17 libMLIR.so.22.1 0x00007f9b6cdd0c07
// detail| 18 libMLIR.so.22.1 0x00007f9b6cdcfd02
// detail| 19 libMLIR.so.22.1 0x00007f9b6cbe03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 20 libMLIR.so.22.1 0x00007f9b6cdc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 21 libMLIR.so.22.1 0x00007f9b6cdc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 22 libMLIR.so.22.1 0x00007f9b6cdc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 23 mlir-opt-22     0x0000555d61b39291 main + 865
// detail| 24 libc.so.6       0x00007f9b5d84524a
// detail| 25 libc.so.6       0x00007f9b5d845305 __libc_start_main + 133
// detail| 26 mlir-opt-22     0x0000555d61b38e61 _start + 33
