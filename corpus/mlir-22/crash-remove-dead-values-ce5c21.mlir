// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OpToOpPassAdaptor::run
// pass: remove-dead-values
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: libMLIR.so.22.1+9d5 < mlir::detail::OpToOpPassAdaptor::run < mlir::detail::OpToOpPassAdaptor::runPipeline
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(remove-dead-values)'

func.func @f(%arg0: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.execute_region -> i32 {
    cf.switch %c0_i32 : i32, [
      default: ^bb2,
      0: ^bb1(%c0_i32 : i32)
    ]
  ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb2
    scf.yield %1 : i32
  ^bb2:  // pred: ^bb0
    cf.br ^bb1(%arg0 : i32)
  }
  return %0 : i32
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f8c8d6b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f8c8d6b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f8c8d6b94f4
// detail| 3  libc.so.6       0x00007f8c8825a050
// detail| 4  libMLIR.so.22.1 0x00007f8c97c439d5
// detail| 5  libMLIR.so.22.1 0x00007f8c9798f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 6  libMLIR.so.22.1 0x00007f8c9798ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 7  libMLIR.so.22.1 0x00007f8c9799222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 8  libMLIR.so.22.1 0x00007f8c97bd0c07
// detail| 9  libMLIR.so.22.1 0x00007f8c97bcfd02
// detail| 10 libMLIR.so.22.1 0x00007f8c979e0a13
// detail| 11 libMLIR.so.22.1 0x00007f8c979e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 12 libMLIR.so.22.1 0x00007f8c97bc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 13 libMLIR.so.22.1 0x00007f8c97bc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 14 libMLIR.so.22.1 0x00007f8c97bc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 15 mlir-opt-22     0x00005623c0f64291 main + 865
// detail| 16 libc.so.6       0x00007f8c8824524a
// detail| 17 libc.so.6       0x00007f8c88245305 __libc_start_main + 133
// detail| 18 mlir-opt-22     0x00005623c0f63e61 _start + 33
