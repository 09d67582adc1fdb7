// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate{skip-non-unit-stride-loops=true}))' | FileCheck %s
// CHECK: module
// END.
//
// kind: crash
// message: signal 11 in mlir::Type::isIndex
// pass: affine-data-copy-generate
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate{skip-non-unit-stride-loops=true}))
// signature: mlir::Type::isIndex < mlir::affine::canonicalizeMapAndOperands
// ops: 25
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate{skip-non-unit-stride-loops=true}))'

memref.global "private" constant @m1 : memref<2x1x1x2xi64> = dense<[[[[-9223372036854775808, 1]]], [[[5, 6]]]]>
func.func @f(%arg0: index, %arg1: f32, %arg2: i64, %arg3: memref<2x1x1xindex>, %arg4: tensor<1x1x1xf32>) -> (i64, i64, i64, i64, i64) {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant 5.000000e+00 : f32
  %0 = affine.load %arg3[1, 0, 0] : memref<2x1x1xindex>
  %alloc = memref.alloc() : memref<2x1x1x2xi64>
  %alloc_1 = memref.alloc() : memref<2x1x1x2xi64>
  %1 = memref.get_global @m1 : memref<2x1x1x2xi64>
  memref.copy %1, %alloc : memref<2x1x1x2xi64> to memref<2x1x1x2xi64>
  %2 = affine.load %alloc[(-(symbol(%arg0) + symbol(%arg0))) mod 2, 0, 0, 1] : memref<2x1x1x2xi64>
  %c0 = arith.constant 0 : index
  %extracted = tensor.extract %arg4[%c0, %0, %0] : tensor<1x1x1xf32>
  %3 = arith.muli %arg0, %arg0 : index
  %c64 = arith.constant 64 : index
  %4 = arith.remui %3, %c64 : index
  %5 = affine.load %alloc_1[(-(symbol(%arg0) + symbol(%arg0))) mod 2, 0, 0, 1] : memref<2x1x1x2xi64>
  %6 = arith.muli %arg0, %3 : index
  %7 = affine.load %alloc[(-(symbol(%4) + symbol(%4))) mod 2, 0, 0, 1] : memref<2x1x1x2xi64>
  %8 = arith.cmpi ne, %6, %6 : index
  %9 = arith.select %8, %arg1, %cst_0 : f32
  %10 = affine.load %alloc[(-(symbol(%arg0) + symbol(%arg0))) mod 2, 0, 0, 1] : memref<2x1x1x2xi64>
  %11 = affine.load %alloc[(symbol(%0) + symbol(%0) + symbol(%0) * 3) mod 2, 0, 0, ((symbol(%0) + symbol(%0)) mod 6) mod 2] : memref<2x1x1x2xi64>
  %12 = arith.cmpf ole, %9, %extracted : f32
  %13 = arith.select %12, %11, %arg2 : i64
  return %2, %5, %7, %10, %13 : i64, i64, i64, i64, i64
}
//
// detail| Stack dump:
// detail| Stack dump without symbol names (ensure you have llvm-symbolizer in your PATH or set the environment var `LLVM_SYMBOLIZER_PATH` to point to it):
// detail| 0  libLLVM.so.22.1 0x00007f20bd0b8786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
// detail| 1  libLLVM.so.22.1 0x00007f20bd0b5fd3 llvm::sys::RunSignalHandlers() + 131
// detail| 2  libLLVM.so.22.1 0x00007f20bd0b94f4
// detail| 3  libc.so.6       0x00007f20b805a050
// detail| 4  libMLIR.so.22.1 0x00007f20c7346e03 mlir::Type::isIndex() const + 3
// detail| 5  libMLIR.so.22.1 0x00007f20c3f3a4c3 mlir::affine::canonicalizeMapAndOperands(mlir::AffineMap*, llvm::SmallVectorImpl<mlir::Value>*) + 515
// detail| 6  libMLIR.so.22.1 0x00007f20c3ff0ce4 mlir::affine::createCanonicalizedAffineForOp(mlir::OpBuilder, mlir::Location, mlir::ValueRange, mlir::AffineMap, mlir::ValueRange, mlir::AffineMap, long) + 564
// detail| 7  libMLIR.so.22.1 0x00007f20c3ff337f
// detail| 8  libMLIR.so.22.1 0x00007f20c3ff03a5
// detail| 9  libMLIR.so.22.1 0x00007f20c3feef1c
// detail| 10 libMLIR.so.22.1 0x00007f20c3fee86a mlir::affine::affineDataCopyGenerate(llvm::ilist_iterator<llvm::ilist_detail::node_options<mlir::Operation, false, false, void, false, void>, false, false>, llvm:
// detail| 11 libMLIR.so.22.1 0x00007f20c3fad540
// detail| 12 libMLIR.so.22.1 0x00007f20c3fabe9f
// detail| 13 libMLIR.so.22.1 0x00007f20c738f937 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 983
// detail| 14 libMLIR.so.22.1 0x00007f20c738ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 15 libMLIR.so.22.1 0x00007f20c73918a1 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool) + 401
// detail| 16 libMLIR.so.22.1 0x00007f20c738f971 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int) + 1041
// detail| 17 libMLIR.so.22.1 0x00007f20c738ff67 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::Pas
// detail| 18 libMLIR.so.22.1 0x00007f20c739222b mlir::PassManager::run(mlir::Operation*) + 731
// detail| 19 libMLIR.so.22.1 0x00007f20c75d0c07
// detail| 20 libMLIR.so.22.1 0x00007f20c75cfd02
// detail| 21 libMLIR.so.22.1 0x00007f20c73e03f8 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, llvm::function_ref<llvm::LogicalResult (std::unique_ptr<
// detail| 22 libMLIR.so.22.1 0x00007f20c75c71fc mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer>>, mlir::DialectRegistry&, mlir::MlirOptMainConfi
// detail| 23 libMLIR.so.22.1 0x00007f20c75c7539 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&) + 425
// detail| 24 libMLIR.so.22.1 0x00007f20c75c77d8 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&) + 312
// detail| 25 mlir-opt-22     0x0000558f11bc9291 main + 865
// detail| 26 libc.so.6       0x00007f20b804524a
// detail| 27 libc.so.6       0x00007f20b8045305 __libc_start_main + 133
// detail| 28 mlir-opt-22     0x0000558f11bc8e61 _start + 33
