// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::memref::SubViewOp::getDroppedDims
// pass: generate-runtime-verification
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(generate-runtime-verification)
// signature: mlir::memref::SubViewOp::getDroppedDims < mlir::memref::DimOp::fold
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(generate-runtime-verification)'

func.func @f(%arg0: memref<1x1x3x3xi32>, %arg1: index) -> tensor<1xi32> {
  %generated = tensor.generate {
  ^bb0(%arg2: index):
    %subview = memref.subview %arg0[0, %arg1, %arg2, %arg1] [1, %arg2, 1, 3] [%arg2, 1, 1, 1] : memref<1x1x3x3xi32> to memref<1x?x3xi32, strided<[?, 9, 1], offset: ?>>
    %0 = memref.load %subview[%arg1, %arg1, %arg1] : memref<1x?x3xi32, strided<[?, 9, 1], offset: ?>>
    tensor.yield %0 : i32
  } : tensor<1xi32>
  return %generated : tensor<1xi32>
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f9298cb8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f9298cb5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f9298cb94f4
// detail| 3  libc.so.6       0x00007f929385a050
// detail| 4  libc.so.6       0x00007f9293970a89
// detail| 5  libMLIR.so.22.1 0x00007f92a18260f7 mlir::memref::SubViewOp::getDroppedDims() + 247
// detail| 6  libMLIR.so.22.1 0x00007f92a1826ddf mlir::memref::DimOp::fold(mlir::memref::DimOpGenericAdaptor<llvm::ArrayRef<mlir::Attribute>>) + 543
// detail| 7  libMLIR.so.22.1 0x00007f92a1809aae
// detail| 8  libMLIR.so.22.1 0x00007f92a1808cf0
// detail| 9  libMLIR.so.22.1 0x00007f92a2f270f5 mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&) + 309
// detail| 10 libMLIR.so.22.1 0x00007f92a2e8cd29 mlir::OpBuilder::tryFold(mlir::Operation*, llvm::SmallVectorImpl<mlir::Value>&, llvm::SmallVectorImpl<mlir::Operation*>*) + 201
// detail| 11 libMLIR.so.22.1 0x00007f92a18f5988
// detail| 12 libMLIR.so.22.1 0x00007f92a18f7829
// detail| 13 libMLIR.so.22.1 0x00007f92a3234b7e
// detail| 14 libMLIR.so.22.1 0x00007f92a2f8f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 15 libMLIR.so.22.1 0x00007f92a2f8ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 16 libMLIR.so.22.1 0x00007f92a2f9222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 17 libMLIR.so.22.1 0x00007f92a31d0c07
// detail| 18 libMLIR.so.22.1 0x00007f92a31cfd02
// detail| 19 libMLIR.so.22.1 0x00007f92a2fe0a13
// detail| 20 libMLIR.so.22.1 0x00007f92a2fe06fe mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 21 libMLIR.so.22.1 0x00007f92a31c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 22 libMLIR.so.22.1 0x00007f92a31c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 23 libMLIR.so.22.1 0x00007f92a31c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 24 mlir-opt-22     0x0000558d2d3db291 main + 865
// detail| 25 libc.so.6       0x00007f929384524a
// detail| 26 libc.so.6       0x00007f9293845305 __libc_start_main + 133
// detail| 27 mlir-opt-22     0x0000558d2d3dae61 _start + 33
