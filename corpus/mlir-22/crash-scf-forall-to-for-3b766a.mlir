// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::tensor::ExtractOp::verifyInvariantsImpl
// pass: scf-forall-to-for
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-forall-to-for)
// signature: mlir::tensor::ExtractOp::verifyInvariantsImpl
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-forall-to-for)'

func.func @f(%arg0: i32, %arg1: tensor<1xi32>, %arg2: index) {
  %0 = scf.parallel (%arg3) = (%arg2) to (%arg2) step (%arg2) init (%arg0) -> i32 {
    %1 = scf.forall (%arg4) in (3) shared_outs(%arg5 = %arg1) -> (tensor<1xi32>) {
      scf.forall.in_parallel {
      }
    }
    %extracted = tensor.extract %1[%arg3] : tensor<1xi32>
    scf.reduce(%extracted : i32) {
    ^bb0(%arg4: i32, %arg5: i32):
      scf.reduce.return %arg4 : i32
    }
  }
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f2a4c2b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f2a4c2b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f2a4c2b94f4
// detail| 3  libc.so.6       0x00007f2a46e5a050
// detail| 4  libMLIR.so.22.1 0x00007f2a55d19881
// detail| 5  libMLIR.so.22.1 0x00007f2a55d2284e mlir::tensor::ExtractOp::verifyInvariantsImpl() + 78
// detail| 6  libMLIR.so.22.1 0x00007f2a55ce4b14
// detail| 7  libMLIR.so.22.1 0x00007f2a55ce396f
// detail| 8  libMLIR.so.22.1 0x00007f2a56549ea1
// detail| 9  libMLIR.so.22.1 0x00007f2a5654a087
// detail| 10 libMLIR.so.22.1 0x00007f2a56549707 mlir::verify(mlir::Operation*, bool) + 39
// detail| 11 libMLIR.so.22.1 0x00007f2a5658fa52 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1266
// detail| 12 libMLIR.so.22.1 0x00007f2a5658ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 13 libMLIR.so.22.1 0x00007f2a5659222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 14 libMLIR.so.22.1 0x00007f2a567d0c07
// detail| 15 libMLIR.so.22.1 0x00007f2a567cfd02
// detail| 16 libMLIR.so.22.1 0x00007f2a565e0a13
// detail| 17 libMLIR.so.22.1 0x00007f2a565e06fe mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 18 libMLIR.so.22.1 0x00007f2a567c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 19 libMLIR.so.22.1 0x00007f2a567c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 20 libMLIR.so.22.1 0x00007f2a567c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 21 mlir-opt-22     0x000056402982d291 main + 865
// detail| 22 libc.so.6       0x00007f2a46e4524a
// detail| 23 libc.so.6       0x00007f2a46e45305 __libc_start_main + 133
// detail| 24 mlir-opt-22     0x000056402982ce61 _start + 33
