// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::AsmPrinter::Impl::printTypeImpl
// pass: convert-affine-for-to-gpu
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu))
// signature: mlir::OpAsmPrinter::printFunctionalType < libMLIR.so.22.1+0x607/0x632 < libMLIR.so.22.1+0x10b/0x32a
// seen-with: convert-affine-for-to-gpu
// ops: 10
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(convert-affine-for-to-gpu))'

func.func @f(%arg0: memref<i32>, %arg1: memref<1x2xi32>, %arg2: i32) {
  %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg2) -> (i32) {
    %2 = affine.for %arg5 = 0 to 1 iter_args(%arg6 = %arg2) -> (i32) {
      affine.yield %arg6 : i32
    }
    affine.yield %2 : i32
  }
  %1 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %0) -> (i32) {
    %2 = affine.load %arg1[0, 1] : memref<1x2xi32>
    affine.store %2, %arg0[] : memref<i32>
    affine.yield %2 : i32
  }
  return
}
//
// detail| #0 mlir::AsmPrinter::Impl::printTypeImpl(mlir::Type)
// detail| #1 mlir::OpAsmPrinter::printFunctionalType(mlir::Operation*)
// detail| #2 libMLIR.so.22.1+0x607/0x632
// detail| #3 libMLIR.so.22.1+0x10b/0x32a
// detail| #4 libMLIR.so.22.1+0x2d8/0x970
// detail| #5 mlir::Operation::print(llvm::raw_ostream&, mlir::AsmState&)
// detail| #6 mlir::Operation::print(llvm::raw_ostream&, mlir::OpPrintingFlags const&)
// detail| #7 mlir::Diagnostic::appendOp(mlir::Operation&, mlir::OpPrintingFlags const&)
// detail| #8 mlir::Operation::emitError(llvm::Twine const&)
// detail| #9 mlir::convertAffineLoopNestToGPULaunch(mlir::affine::AffineForOp, unsigned int, unsigned int)
// detail| #10 libMLIR.so.22.1+0xe7/0x115
// detail| #11 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #12 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #13 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool)
// detail| #14 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #15 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #16 mlir::PassManager::run(mlir::Operation*)
// detail| #17 libMLIR.so.22.1+0xe36/0x15e5
// detail| #18 libMLIR.so.22.1+0x3d1/0x49f
// detail| #19 libMLIR.so.22.1+0x142/0x1c3
// detail| #20 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #21 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #22 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #23 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #24 main
// detail| #25 libc.so.6+0x79/0xac
// detail| #26 __libc_start_main
// detail| #27 _start
