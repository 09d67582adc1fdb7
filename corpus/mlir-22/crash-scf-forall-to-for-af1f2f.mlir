// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::Type::getContext
// pass: scf-forall-to-for
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-forall-to-for)
// signature: mlir::Type::getContext < mlir::Type::print
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-forall-to-for)'

func.func @f(%arg0: tensor<1xi32>, %arg1: i1) {
  %0 = scf.if %arg1 -> (tensor<1xi32>) {
    %1 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0) -> (tensor<1xi32>) {
      scf.forall.in_parallel {
      }
    }
    scf.yield %1 : tensor<1xi32>
  } else {
    scf.yield %arg0 : tensor<1xi32>
  }
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f5db70b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f5db70b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f5db70b94f4
// detail| 3  libc.so.6       0x00007f5db205a050
// detail| 4  libMLIR.so.22.1 0x00007f5dc1346c73 mlir::Type::getContext() const + 3
// detail| 5  libMLIR.so.22.1 0x00007f5dc126ec5c mlir::Type::print(llvm::raw_ostream&) const + 44
// detail| 6  libMLIR.so.22.1 0x00007f5dc12dba33 mlir::DiagnosticArgument::print(llvm::raw_ostream&) const + 339
// detail| 7  libMLIR.so.22.1 0x00007f5dc12ddf2b mlir::SourceMgrDiagnosticHandler::emitDiagnostic(mlir::Diagnostic&) + 635
// detail| 8  libMLIR.so.22.1 0x00007f5dc12e4349
// detail| 9  libMLIR.so.22.1 0x00007f5dc12dc8a1 mlir::detail::DiagnosticEngineImpl::emit(mlir::Diagnostic&&) + 97
// detail| 10 libMLIR.so.22.1 0x00007f5dc12dc7f8 mlir::InFlightDiagnostic::report() + 24
// detail| 11 libMLIR.so.22.1 0x00007f5dc1350ad1 mlir::detail::verifyRegionBranchOpInterface(mlir::Operation*) + 1345
// detail| 12 libMLIR.so.22.1 0x00007f5dc02e7ac5
// detail| 13 libMLIR.so.22.1 0x00007f5dc02e5cdf
// detail| 14 libMLIR.so.22.1 0x00007f5dc1349f05
// detail| 15 libMLIR.so.22.1 0x00007f5dc134a087
// detail| 16 libMLIR.so.22.1 0x00007f5dc1349707 mlir::verify(mlir::Operation*, bool) + 39
// detail| 17 libMLIR.so.22.1 0x00007f5dc138fa52 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1266
// detail| 18 libMLIR.so.22.1 0x00007f5dc138ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 19 libMLIR.so.22.1 0x00007f5dc139222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 20 libMLIR.so.22.1 0x00007f5dc15d0c07
// detail| 21 libMLIR.so.22.1 0x00007f5dc15cfd02
// detail| 22 libMLIR.so.22.1 0x00007f5dc13e0a13
// detail| 23 libMLIR.so.22.1 0x00007f5dc13e07ce mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 24 libMLIR.so.22.1 0x00007f5dc15c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 25 libMLIR.so.22.1 0x00007f5dc15c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 26 libMLIR.so.22.1 0x00007f5dc15c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 27 mlir-opt-22     0x00005589612a0291 main + 865
// detail| 28 libc.so.6       0x00007f5db204524a
// detail| 29 libc.so.6       0x00007f5db2045305 __libc_start_main + 133
// detail| 30 mlir-opt-22     0x000055896129fe61 _start + 33
