// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(buffer-loop-hoisting))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::bufferization::hoistBuffersFromLoops
// pass: buffer-loop-hoisting
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(buffer-loop-hoisting))
// signature: mlir::bufferization::hoistBuffersFromLoops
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
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fa9312b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fa9312b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fa9312b94f4
// detail| 3  libc.so.6       0x00007fa92be5a050
// detail| 4  libMLIR.so.22.1 0x00007fa93867ecf1 mlir::bufferization::hoistBuffersFromLoops(mlir::Operation*) + 945
// detail| 5  libMLIR.so.22.1 0x00007fa93b58f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 6  libMLIR.so.22.1 0x00007fa93b58ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 7  libMLIR.so.22.1 0x00007fa93b5918a1 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool) + 401
// detail| 8  libMLIR.so.22.1 0x00007fa93b58f971 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1041
// detail| 9  libMLIR.so.22.1 0x00007fa93b58ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 10 libMLIR.so.22.1 0x00007fa93b59222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 11 libMLIR.so.22.1 0x00007fa93b7d0c07
// detail| 12 libMLIR.so.22.1 0x00007fa93b7cfd02
// detail| 13 libMLIR.so.22.1 0x00007fa93b5e0a13
// detail| 14 libMLIR.so.22.1 0x00007fa93b5e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 15 libMLIR.so.22.1 0x00007fa93b7c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 16 libMLIR.so.22.1 0x00007fa93b7c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 17 libMLIR.so.22.1 0x00007fa93b7c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 18 mlir-opt-22     0x0000560bc1a2d291 main + 865
// detail| 19 libc.so.6       0x00007fa92be4524a
// detail| 20 libc.so.6       0x00007fa92be45305 __libc_start_main + 133
// detail| 21 mlir-opt-22     0x0000560bc1a2ce61 _start + 33
