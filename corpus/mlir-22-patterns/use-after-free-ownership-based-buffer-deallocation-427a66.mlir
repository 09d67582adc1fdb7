// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: use-after-free
// message: the pass uses an op after it is erased (scf.for)
// pass: ownership-based-buffer-deallocation
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(ownership-based-buffer-deallocation)
// signature: the pass uses an op after it is erased, in ownership-based-buffer-deallocation
// seen-with: ownership-based-buffer-deallocation
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(ownership-based-buffer-deallocation)'

func.func @g1(%arg0: i32) {
  %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %arg0) -> (i32) : i32 {
    scf.yield %arg1 : i32
  }
  cf.br ^bb1
^bb1:  // pred: ^bb0
  %1 = arith.cmpi slt, %0, %arg0 : i32
  cf.cond_br %1, ^bb2, ^bb2
^bb2:  // 2 preds: ^bb1, ^bb1
  return
}
//
// detail| The use:
// detail| #0 mlir::bufferization::DeallocationState::getMemrefsToRetain(mlir::Block*, mlir::Block*, mlir::ValueRange, llvm::SmallVectorImpl<mlir::Value>&) const
// detail| #1 libMLIR.so.22.1+0x1ff1/0x3224
// detail| #2 libMLIR.so.22.1+0x375/0x657
// detail| #3 mlir::WalkResult mlir::detail::walk<mlir::ForwardDominanceIterator<false> >(mlir::Operation*, llvm::function_ref<mlir::WalkResult(mlir::Block*)>, mlir::WalkOrder)
// detail| #4 mlir::bufferization::deallocateBuffersOwnershipBased(mlir::FunctionOpInterface, mlir::bufferization::DeallocationOptions, mlir::SymbolTableCollection&)
// detail| #5 libMLIR.so.22.1+0x6c/0x80
// detail| #6 mlir::WalkResult mlir::detail::walk<mlir::ForwardIterator>(mlir::Operation*, llvm::function_ref<mlir::WalkResult(mlir::Operation*)>, mlir::WalkOrder)
// detail| #7 libMLIR.so.22.1+0x84/0x141
// detail| #8 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #9 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #10 mlir::PassManager::run(mlir::Operation*)
// detail| #11 libMLIR.so.22.1+0xe36/0x15e5
// detail| #12 libMLIR.so.22.1+0x3d1/0x49f
// detail| #13 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #14 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #15 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #16 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #17 main
// detail| #18 libc.so.6+0x79/0xac
// detail| #19 __libc_start_main
// detail| #20 _start
// detail|
