// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-data-copy-generate))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::Type::isIndex
// pass: affine-data-copy-generate
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// signature: mlir::Type::isIndex < mlir::affine::canonicalizeMapAndOperands < mlir::affine::createCanonicalizedAffineForOp
// seen-with: affine-data-copy-generate
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<2x1x1xindex>, %arg1: memref<1x1x1x1xi32>) -> i32 {
  %0 = affine.load %arg0[1, 0, 0] : memref<2x1x1xindex>
  %1 = affine.load %arg1[symbol(%0) mod 2, 0, 0, 0] : memref<1x1x1x1xi32>
  return %1 : i32
}
//
// detail| #0 mlir::Type::isIndex() const
// detail| #1 mlir::affine::canonicalizeMapAndOperands(mlir::AffineMap*, llvm::SmallVectorImpl<mlir::Value>*)
// detail| #2 mlir::affine::createCanonicalizedAffineForOp(mlir::OpBuilder, mlir::Location, mlir::ValueRange, mlir::AffineMap, mlir::ValueRange, mlir::AffineMap, long)
// detail| #3 libMLIR.so.22.1+0x21e/0x7c7
// detail| #4 libMLIR.so.22.1+0x11f4/0x173f
// detail| #5 libMLIR.so.22.1+0x47b/0x4da
// detail| #6 mlir::affine::affineDataCopyGenerate(llvm::ilist_iterator<llvm::ilist_detail::node_options<mlir::Operation, false, false, void, false, void>, false, false>, llvm::ilist_iterator<llvm::ilist_detail:
// detail| #7 libMLIR.so.22.1+0x34f/0x374
// detail| #8 libMLIR.so.22.1+0x11e/0x4cb
// detail| #9 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #10 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #11 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool)
// detail| #12 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #13 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #14 mlir::PassManager::run(mlir::Operation*)
// detail| #15 libMLIR.so.22.1+0xe36/0x15e5
// detail| #16 libMLIR.so.22.1+0x3d1/0x49f
// detail| #17 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #18 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #19 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #20 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #21 main
// detail| #22 libc.so.6+0x79/0xac
// detail| #23 __libc_start_main
// detail| #24 _start
