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
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-forall-to-for)'

func.func @f(%arg0: index, %arg1: tensor<1xindex>) {
  %0 = scf.forall (%arg2) in (2) shared_outs(%arg3 = %arg1) -> (tensor<1xindex>) {
    scf.forall.in_parallel {
    }
  }
  %extracted = tensor.extract %0[%arg0] : tensor<1xindex>
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f151f4b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f151f4b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f151f4b94f4
// detail| 3  libc.so.6       0x00007f151a45a050
// detail| 4  libMLIR.so.22.1 0x00007f1528f19881
// detail| 5  libMLIR.so.22.1 0x00007f1528f2284e mlir::tensor::ExtractOp::verifyInvariantsImpl() + 78
// detail| 6  libMLIR.so.22.1 0x00007f1528ee4b14
// detail| 7  libMLIR.so.22.1 0x00007f1528ee396f
// detail| 8  libMLIR.so.22.1 0x00007f1529749ea1
// detail| 9  libMLIR.so.22.1 0x00007f152974a087
// detail| 10 libMLIR.so.22.1 0x00007f1529749707 mlir::verify(mlir::Operation*, bool) + 39
// detail| 11 libMLIR.so.22.1 0x00007f152978fa52 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1266
// detail| 12 libMLIR.so.22.1 0x00007f152978ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 13 libMLIR.so.22.1 0x00007f152979222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 14 libMLIR.so.22.1 0x00007f15299d0c07
// detail| 15 libMLIR.so.22.1 0x00007f15299cfd02
// detail| 16 libMLIR.so.22.1 0x00007f15297e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 17 libMLIR.so.22.1 0x00007f15299c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 18 libMLIR.so.22.1 0x00007f15299c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 19 libMLIR.so.22.1 0x00007f15299c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 20 mlir-opt-22     0x000055bb023e0291 main + 865
// detail| 21 libc.so.6       0x00007f151a44524a
// detail| 22 libc.so.6       0x00007f151a445305 __libc_start_main + 133
// detail| 23 mlir-opt-22     0x000055bb023dfe61 _start + 33
