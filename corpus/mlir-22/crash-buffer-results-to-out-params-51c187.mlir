// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::BaseMemRefType::hasRank
// pass: buffer-results-to-out-params
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})
// signature: mlir::BaseMemRefType::hasRank < libMLIR.so.22.1+0xb/0xe1 < libMLIR.so.22.1+0x276/0x8b5
// seen-with: buffer-results-to-out-params
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-results-to-out-params{hoist-static-allocs=true})'

func.func private @g2() -> (memref<2xi64>, memref<2xi64>) {
  %alloc = memref.alloc() : memref<2xi64>
  return %alloc, %alloc : memref<2xi64>, memref<2xi64>
}
//
// detail| #0 mlir::BaseMemRefType::hasRank() const
// detail| #1 libMLIR.so.22.1+0xb/0xe1
// detail| #2 libMLIR.so.22.1+0x276/0x8b5
// detail| #3 mlir::WalkResult mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<mlir::WalkResult(mlir::Operation*)>, mlir::WalkOrder)
// detail| #4 mlir::bufferization::promoteBufferResultsToOutParams(mlir::ModuleOp, mlir::bufferization::BufferResultsToOutParamsOpts const&)
// detail| #5 libMLIR.so.22.1+0x42/0x7f
// detail| #6 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #7 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #8 mlir::PassManager::run(mlir::Operation*)
// detail| #9 libMLIR.so.22.1+0xe36/0x15e5
// detail| #10 libMLIR.so.22.1+0x3d1/0x49f
// detail| #11 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #12 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #13 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #14 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #15 main
// detail| #16 libc.so.6+0x79/0xac
// detail| #17 __libc_start_main
// detail| #18 _start
