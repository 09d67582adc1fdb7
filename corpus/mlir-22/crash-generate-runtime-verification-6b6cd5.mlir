// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OperandStorage::OperandStorage
// pass: generate-runtime-verification
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(generate-runtime-verification)
// signature: mlir::detail::OperandStorage::OperandStorage < mlir::Operation::create
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(generate-runtime-verification)'

func.func @f(%arg0: memref<3x1x2x1xi32>) {
  %subview = memref.subview %arg0[0, 0, 0, 0] [3, 1, 1, 1] [1, 1, 1, 1] : memref<3x1x2x1xi32> to memref<3x1x1x1xi32, strided<[2, 2, 1, 1]>>
  return
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007fe21fab8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007fe21fab5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007fe21fab94f4
// detail| 3  libc.so.6       0x00007fe21aa5a050
// detail| 4  libMLIR.so.22.1 0x00007fe229d2f600 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange) + 208
// detail| 5  libMLIR.so.22.1 0x00007fe229d259f5 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, un
// detail| 6  libMLIR.so.22.1 0x00007fe229d25505 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, m
// detail| 7  libMLIR.so.22.1 0x00007fe229d253e7 mlir::Operation::create(mlir::OperationState const&) + 247
// detail| 8  libMLIR.so.22.1 0x00007fe229c8cae0 mlir::OpBuilder::create(mlir::OperationState const&) + 16
// detail| 9  libMLIR.so.22.1 0x00007fe226f2c4f5 mlir::cf::AssertOp::create(mlir::OpBuilder&, mlir::Location, mlir::Value, llvm::StringRef) + 101
// detail| 10 libMLIR.so.22.1 0x00007fe2286f817c
// detail| 11 libMLIR.so.22.1 0x00007fe22a034b7e
// detail| 12 libMLIR.so.22.1 0x00007fe229d8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 13 libMLIR.so.22.1 0x00007fe229d8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 14 libMLIR.so.22.1 0x00007fe229d9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 15 libMLIR.so.22.1 0x00007fe229fd0c07
// detail| 16 libMLIR.so.22.1 0x00007fe229fcfd02
// detail| 17 libMLIR.so.22.1 0x00007fe229de03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 18 libMLIR.so.22.1 0x00007fe229fc71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 19 libMLIR.so.22.1 0x00007fe229fc7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 20 libMLIR.so.22.1 0x00007fe229fc77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 21 mlir-opt-22     0x0000560e58054291 main + 865
// detail| 22 libc.so.6       0x00007fe21aa4524a
// detail| 23 libc.so.6       0x00007fe21aa45305 __libc_start_main + 133
// detail| 24 mlir-opt-22     0x0000560e58053e61 _start + 33
