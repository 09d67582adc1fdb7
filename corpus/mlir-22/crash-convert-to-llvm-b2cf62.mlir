// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm{allow-pattern-rollback=false})' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-to-llvm{allow-pattern-rollback=false})' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: LLVM ERROR: op 'tensor.from_elements' folder rollback of IR modifications requested in mlir::OperationConverter::convert
// pass: convert-to-llvm
// pattern: fold tensor.from_elements
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-to-llvm{allow-pattern-rollback=false})
// signature: LLVM ERROR: op _ folder rollback of IR modifications requested < libMLIR.so.22.1+0x5bf/0x5d8 < libMLIR.so.22.1+0xa4/0x201
// seen-with: convert-to-llvm
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm{allow-pattern-rollback=false})'

func.func @f() -> tensor<i32> {
  %c0_i32 = arith.constant 0 : i32
  %from_elements = tensor.from_elements %c0_i32 : tensor<i32>
  return %from_elements : tensor<i32>
}
//
// detail| LLVM ERROR: op 'tensor.from_elements' folder rollback of IR modifications requested
// detail| #0 libMLIR.so.22.1+0x5bf/0x5d8
// detail| #1 libMLIR.so.22.1+0xa4/0x201
// detail| #2 mlir::OperationConverter::convert(mlir::Operation*, bool)
// detail| #3 mlir::OperationConverter::applyConversion(llvm::ArrayRef<mlir::Operation*>)
// detail| #4 libMLIR.so.22.1+0xe3d/0xe9a
// detail| #5 libMLIR.so.22.1+0x149/0x216
// detail| #6 libMLIR.so.22.1+0xac/0xcf
// detail| #7 libMLIR.so.22.1+0x1c/0x27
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
