// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(buffer-loop-hoisting))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(buffer-loop-hoisting))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::bufferization::hoistBuffersFromLoops
// pass: buffer-loop-hoisting
// priority: low
// needs: unreachable-block
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(buffer-loop-hoisting))
// signature: mlir::bufferization::hoistBuffersFromLoops
// seen-with: buffer-loop-hoisting
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(buffer-loop-hoisting))'

func.func @f() {
  cf.br ^bb2
^bb1:  // no predecessors
  %alloc = memref.alloc() : memref<1x1xi32>
  cf.br ^bb2
^bb2:  // 2 preds: ^bb0, ^bb1
  cf.br ^bb3
^bb3:  // 2 preds: ^bb2, ^bb3
  cf.br ^bb3
}
//
// detail| #0 mlir::bufferization::hoistBuffersFromLoops(mlir::Operation*)
// detail| #1 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #2 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #3 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool)
// detail| #4 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #5 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #6 mlir::PassManager::run(mlir::Operation*)
// detail| #7 libMLIR.so.22.1+0xe36/0x15e5
// detail| #8 libMLIR.so.22.1+0x3d1/0x49f
// detail| #9 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_de
// detail| #10 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #11 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #12 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #13 main
// detail| #14 libc.so.6+0x79/0xac
// detail| #15 __libc_start_main
// detail| #16 _start
