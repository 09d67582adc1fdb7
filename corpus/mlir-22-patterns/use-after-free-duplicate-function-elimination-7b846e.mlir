// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: use-after-free
// message: the pass uses an op after it is erased (func.call)
// pass: duplicate-function-elimination
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(duplicate-function-elimination)
// signature: the pass uses an op after it is erased, in duplicate-function-elimination
// seen-with: duplicate-function-elimination
// ops: 12
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(duplicate-function-elimination)'

func.func private @g4(%arg0: i64) -> i64 {
  %0 = call @g5(%arg0) : (i64) -> i64
  %1 = call @g6(%0) : (i64) -> i64
  return %1 : i64
}
func.func private @g9(%arg0: i64) -> i64 {
  %0 = call @g5(%arg0) : (i64) -> i64
  %1 = call @g6(%0) : (i64) -> i64
  return %1 : i64
}
func.func private @g5(%arg0: i64) -> i64 {
  return %arg0 : i64
}
func.func private @g6(%arg0: i64) -> i64 {
  return %arg0 : i64
}
//
// detail| The use:
// detail| #0 libMLIR.so.22.1+0x185/0x716
// detail| #1 mlir::SymbolTable::replaceAllSymbolUses(mlir::Operation*, mlir::StringAttr, mlir::Operation*)
// detail| #2 mlir::SymbolUserMap::replaceAllUsesWith(mlir::Operation*, mlir::StringAttr)
// detail| #3 libMLIR.so.22.1+0x187/0x346
// detail| #4 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #5 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #6 mlir::PassManager::run(mlir::Operation*)
// detail| #7 libMLIR.so.22.1+0xe36/0x15e5
// detail| #8 libMLIR.so.22.1+0x3d1/0x49f
// detail| #9 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_de
// detail| #10 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #11 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #12 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #13 main
// detail| #14 libc.so.6+0x79/0xac
// detail| #15 __libc_start_main
// detail| #16 _start
// detail|
