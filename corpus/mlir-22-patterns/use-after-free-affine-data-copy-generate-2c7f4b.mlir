// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: use-after-free
// message: the pass uses an op after it is erased (affine.load)
// pass: affine-data-copy-generate
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// signature: the pass uses an op after it is erased, in affine-data-copy-generate
// seen-with: affine-data-copy-generate
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-data-copy-generate))'

func.func @f(%arg0: memref<1xindex>, %arg1: memref<1xindex>) -> index {
  %0 = affine.load %arg0[0] : memref<1xindex>
  %1 = affine.load %arg1[%0] : memref<1xindex>
  return %1 : index
}
//
// detail| The use:
// detail| #0 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange)
// detail| #1 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, unsigned int)
// detail| #2 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, mlir::RegionRange)
// detail| #3 mlir::Operation::create(mlir::OperationState const&)
// detail| #4 mlir::OpBuilder::create(mlir::OperationState const&)
// detail| #5 mlir::affine::AffineApplyOp::create(mlir::OpBuilder&, mlir::Location, mlir::AffineMap, mlir::ValueRange)
// detail| #6 libMLIR.so.22.1+0xa92/0x173f
// detail| #7 libMLIR.so.22.1+0x47b/0x4da
// detail| #8 mlir::affine::affineDataCopyGenerate(llvm::ilist_iterator<llvm::ilist_detail::node_options<mlir::Operation, false, false, void, false, void>, false, false>, llvm::ilist_iterator<llvm::ilist_detail:
// detail| #9 libMLIR.so.22.1+0x34f/0x374
// detail| #10 libMLIR.so.22.1+0x11e/0x4cb
// detail| #11 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #12 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #13 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool)
// detail| #14 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #15 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #16 mlir::PassManager::run(mlir::Operation*)
// detail| #17 libMLIR.so.22.1+0xe36/0x15e5
// detail| #18 libMLIR.so.22.1+0x3d1/0x49f
// detail| #19 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #20 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #21 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #22 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #23 main
// detail| #24 libc.so.6+0x79/0xac
// detail| #25 __libc_start_main
// detail| #26 _start
// detail|
