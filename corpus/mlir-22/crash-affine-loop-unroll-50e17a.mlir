// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 8 in mlir::affine::loopUnrollByFactor
// pass: affine-loop-unroll
// priority: low
// needs: empty-loop non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
// signature: mlir::affine::loopUnrollByFactor < libMLIR.so.22.1+0x2cd/0x33c
// seen-with: affine-loop-unroll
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
// detail| #0 mlir::affine::loopUnrollByFactor(mlir::affine::AffineForOp, unsigned long, llvm::function_ref<void (unsigned int, mlir::Operation*, mlir::OpBuilder)>, bool)
// detail| #1 libMLIR.so.22.1+0x2cd/0x33c
// detail| #2 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #3 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #4 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool)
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
