// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(canonicalize)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::TypedAttr::getType
// pass: canonicalize
// pattern: fold arith.addui_extended
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// signature: mlir::TypedAttr::getType < mlir::arith::AddUIExtendedOp::fold
// seen-with: canonicalize
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f() -> i32 {
  %0 = ub.poison : i32
  %sum, %overflow = arith.addui_extended %0, %0 : i32, i1
  return %sum : i32
}
//
// detail| #0 mlir::TypedAttr::getType() const
// detail| #1 mlir::arith::AddUIExtendedOp::fold(mlir::arith::AddUIExtendedOpGenericAdaptor<llvm::ArrayRef<mlir::Attribute> >, llvm::SmallVectorImpl<mlir::OpFoldResult>&)
// detail| #2 libMLIR.so.22.1+0x80/0xe0
// detail| #3 libMLIR.so.22.1+0x2f/0x99
// detail| #4 mlir::Operation::fold(llvm::SmallVectorImpl<mlir::OpFoldResult>&)
// detail| #5 libMLIR.so.22.1+0x29c/0x8e0
// detail| #6 mlir::applyPatternsGreedily(mlir::Region&, mlir::FrozenRewritePatternSet const&, mlir::GreedyRewriteConfig, bool*)
// detail| #7 libMLIR.so.22.1+0xe4/0x12f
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
