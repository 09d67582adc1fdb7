// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-for-to-gpu))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::AsmPrinter::Impl::printTypeImpl
// pass: convert-affine-for-to-gpu
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu))
// signature: mlir::AsmPrinter::Impl::printTypeImpl < mlir::OpAsmPrinter::printFunctionalType
// ops: 59
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(convert-affine-for-to-gpu))'

memref.global "private" constant @m1 : memref<4x2xi64> = dense<[[-3, -2], [-1, 0], [1, 2], [3, 4]]>
func.func @f(%arg0: i64, %arg1: memref<i64>) -> (i64, i64, i64) {
  %c9223372036720558079_i64 = arith.constant 9223372036720558079 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2147483648_i64 = arith.constant 2147483648 : i64
  %c2 = arith.constant 2 : index
  %c8_i64 = arith.constant 8 : i64
  %c0_i64 = arith.constant 0 : i64
  %c3_i64 = arith.constant 3 : i64
  %c-91_i64 = arith.constant -91 : i64
  %c144115188075855871_i64 = arith.constant 144115188075855871 : i64
  %c-2_i64 = arith.constant -2 : i64
  %c-134217729_i64 = arith.constant -134217729 : i64
  %0 = arith.cmpi ule, %arg0, %c144115188075855871_i64 : i64
  %1 = arith.select %0, %c-134217729_i64, %c-2_i64 : i64
  %2:2 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %1, %arg4 = %1) -> (i64, i64) {
    %6 = affine.for %arg5 = 2 to 1 iter_args(%arg6 = %arg4) -> (i64) {
      %alloc_0 = memref.alloc() : memref<4x2xi64>
      %7 = memref.get_global @m1 : memref<4x2xi64>
      memref.copy %7, %alloc_0 : memref<4x2xi64> to memref<4x2xi64>
      affine.for %arg7 = -2 to 1 {
        %12 = arith.cmpi ule, %arg3, %c-91_i64 : i64
        %13 = arith.extsi %12 : i1 to i64
        affine.store %13, %alloc_0[%arg2, %arg5 - 2] : memref<4x2xi64>
      }
      %c0_i64_1 = arith.constant 0 : i64
      %8 = affine.for %arg7 = 0 to 4 iter_args(%arg8 = %c0_i64_1) -> (i64) {
        %12 = affine.for %arg9 = 0 to 2 iter_args(%arg10 = %arg8) -> (i64) {
          %13 = affine.load %alloc_0[%arg7, %arg9] : memref<4x2xi64>
          %14 = arith.muli %arg10, %c3_i64 : i64
          %15 = arith.xori %14, %13 : i64
          affine.yield %15 : i64
        }
        affine.yield %12 : i64
      }
      %9 = arith.addi %arg6, %8 : i64
      %10 = affine.for %arg7 = 0 to 4 iter_args(%arg8 = %c0_i64) -> (i64) {
        %12 = affine.for %arg9 = 0 to 2 iter_args(%arg10 = %arg8) -> (i64) {
          %13 = affine.load %alloc_0[%arg7, %arg9] : memref<4x2xi64>
          %14 = arith.muli %arg10, %c3_i64 : i64
          %15 = arith.xori %14, %13 : i64
          affine.yield %15 : i64
        }
        affine.yield %12 : i64
      }
      %11 = arith.xori %9, %10 : i64
      memref.dealloc %alloc_0 : memref<4x2xi64>
      affine.yield %11 : i64
    }
    affine.yield %6, %c8_i64 : i64, i64
  }
  %3 = affine.load %arg1[] : memref<i64>
  %alloc = memref.alloc(%c2) : memref<4x?xi64>
  %4 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %c0_i64) -> (i64) {
    %6 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg3) -> (i64) {
      %7 = arith.addi %arg5, %c1_i64 : i64
      affine.store %7, %alloc[%arg2, %arg4] : memref<4x?xi64>
      affine.yield %7 : i64
    }
    affine.yield %6 : i64
  }
  %5 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %2#0) -> (i64) {
    %6 = affine.load %alloc[%arg2 + 1, 1] : memref<4x?xi64>
    affine.store %6, %arg1[] : memref<i64>
    affine.yield %c9223372036720558079_i64 : i64
  }
  memref.dealloc %alloc : memref<4x?xi64>
  return %2#1, %3, %5 : i64, i64, i64
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f638c4b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f638c4b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f638c4b94f4
// detail| 3  libc.so.6       0x00007f638745a050
// detail| 4  libMLIR.so.22.1 0x00007f639666b3ac mlir::AsmPrinter::Impl::printTypeImpl(mlir::Type) + 28
// detail| 5  libMLIR.so.22.1 0x00007f6396666460 mlir::OpAsmPrinter::printFunctionalType(mlir::Operation*) + 112
// detail| 6  libMLIR.so.22.1 0x00007f6396675038
// detail| 7  libMLIR.so.22.1 0x00007f639667480c
// detail| 8  libMLIR.so.22.1 0x00007f6396671949
// detail| 9  libMLIR.so.22.1 0x00007f639666f61d mlir::Operation::print(llvm::raw_ostream&, mlir::AsmState&) + 333
// detail| 10 libMLIR.so.22.1 0x00007f639666f30b mlir::Operation::print(llvm::raw_ostream&, mlir::OpPrintingFlags const&) + 203
// detail| 11 libMLIR.so.22.1 0x00007f63966dc1d2 mlir::Diagnostic::appendOp(mlir::Operation&, mlir::OpPrintingFlags const&) + 306
// detail| 12 libMLIR.so.22.1 0x00007f63967260ca mlir::Operation::emitError(llvm::Twine const&) + 202
// detail| 13 libMLIR.so.22.1 0x00007f63931f4cb1 mlir::convertAffineLoopNestToGPULaunch(mlir::affine::AffineForOp, unsigned int, unsigned int) + 3585
// detail| 14 libMLIR.so.22.1 0x00007f63931f8d38
// detail| 15 libMLIR.so.22.1 0x00007f639678f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 16 libMLIR.so.22.1 0x00007f639678ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 17 libMLIR.so.22.1 0x00007f63967918a1 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool) + 401
// detail| 18 libMLIR.so.22.1 0x00007f639678f971 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1041
// detail| 19 libMLIR.so.22.1 0x00007f639678ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 20 libMLIR.so.22.1 0x00007f639679222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 21 libMLIR.so.22.1 0x00007f63969d0c07
// detail| 22 libMLIR.so.22.1 0x00007f63969cfd02
// detail| 23 libMLIR.so.22.1 0x00007f63967e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 24 libMLIR.so.22.1 0x00007f63969c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 25 libMLIR.so.22.1 0x00007f63969c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 26 libMLIR.so.22.1 0x00007f63969c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 27 mlir-opt-22     0x0000556cb21b0291 main + 865
// detail| 28 libc.so.6       0x00007f638744524a
// detail| 29 libc.so.6       0x00007f6387445305 __libc_start_main + 133
// detail| 30 mlir-opt-22     0x0000556cb21afe61 _start + 33
