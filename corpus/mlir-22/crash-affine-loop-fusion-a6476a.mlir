// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(affine-loop-fusion)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain
// pass: affine-loop-fusion
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(affine-loop-fusion)
// signature: mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain < mlir::affine::ComputationSliceState::isMaximal
// seen-with: affine-loop-fusion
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
// detail| #0 mlir::affine::FlatAffineValueConstraints::addAffineForOpDomain(mlir::affine::AffineForOp)
// detail| #1 mlir::affine::ComputationSliceState::isMaximal() const
// detail| #2 mlir::affine::getComputationSliceState(mlir::Operation*, mlir::Operation*, mlir::affine::FlatAffineValueConstraints const&, unsigned int, bool, mlir::affine::ComputationSliceState*)
// detail| #3 mlir::affine::computeSliceUnion(llvm::ArrayRef<mlir::Operation*>, llvm::ArrayRef<mlir::Operation*>, unsigned int, unsigned int, bool, mlir::affine::ComputationSliceState*)
// detail| #4 mlir::affine::canFuseLoops(mlir::affine::AffineForOp, mlir::affine::AffineForOp, unsigned int, mlir::affine::ComputationSliceState*, mlir::affine::FusionStrategy)
// detail| #5 libMLIR.so.22.1+0xa2a/0xf0d
// detail| #6 libMLIR.so.22.1+0x24e/0x370
// detail| #7 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder)
// detail| #8 void mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<void (mlir::Operation*)>, mlir::WalkOrder)
// detail| #9 libMLIR.so.22.1+0x37/0x52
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
