// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm{allow-pattern-rollback=false})' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm{allow-pattern-rollback=false})' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized. new ops: {arith.constant, arith.constant, arith.divsi, arith.muli, arith.cmpi, arith.cmpi, arith.cmpi, arith.cmpi, arith.andi, arith.addi, arith.select}, modified ops: {}
// pass: convert-to-llvm
// pattern: CeilDivSIOpConverter
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-llvm{allow-pattern-rollback=false})
// signature: LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized < libMLIR.so.22.1+0x6e6/0x6e7 < libMLIR.so.22.1+0x89/0xd3
// seen-with: convert-to-llvm
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm{allow-pattern-rollback=false})'

func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = arith.ceildivsi %arg0, %arg0 : tensor<1xi32>
  return %0 : tensor<1xi32>
}
//
// detail| LLVM ERROR: pattern '(anonymous namespace)::CeilDivSIOpConverter' produced IR that could not be legalized. new ops: {arith.constant, arith.constant, arith.divsi, arith.muli, arith.cmpi, arith.cmpi, ar
// detail| #0 libMLIR.so.22.1+0x6e6/0x6e7
// detail| #1 libMLIR.so.22.1+0x89/0xd3
// detail| #2 mlir::PatternApplicator::matchAndRewrite(mlir::Operation*, mlir::PatternRewriter&, llvm::function_ref<bool (mlir::Pattern const&)>, llvm::function_ref<void (mlir::Pattern const&)>, llvm::function_r
// detail| #3 libMLIR.so.22.1+0x19c/0x201
// detail| #4 mlir::OperationConverter::convert(mlir::Operation*, bool)
// detail| #5 mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>)
// detail| #6 libMLIR.so.22.1+0xe3d/0xe9a
// detail| #7 libMLIR.so.22.1+0x149/0x216
// detail| #8 libMLIR.so.22.1+0xac/0xcf
// detail| #9 libMLIR.so.22.1+0x1c/0x27
// detail| #10 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #11 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #12 mlir::PassManager::run(mlir::Operation*)
// detail| #13 libMLIR.so.22.1+0xe36/0x15e5
// detail| #14 libMLIR.so.22.1+0x3d1/0x49f
// detail| #15 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #16 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #17 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #18 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #19 main
// detail| #20 libc.so.6+0x79/0xac
// detail| #21 __libc_start_main
// detail| #22 _start
