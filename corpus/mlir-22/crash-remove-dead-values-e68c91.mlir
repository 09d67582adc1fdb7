// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(remove-dead-values)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11
// pass: remove-dead-values
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(remove-dead-values)
// signature: libMLIR.so.22.1+0xd95/0x1c78
// seen-with: remove-dead-values
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(remove-dead-values)'

func.func @f(%arg0: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.execute_region -> i32 {
    cf.switch %c0_i32 : i32, [
      default: ^bb2,
      0: ^bb1(%c0_i32 : i32)
    ]
  ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb2
    scf.yield %1 : i32
  ^bb2:  // pred: ^bb0
    cf.br ^bb1(%arg0 : i32)
  }
  return %0 : i32
}
//
// detail| #0 libMLIR.so.22.1+0xd95/0x1c78
// detail| #1 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #2 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #3 mlir::PassManager::run(mlir::Operation*)
// detail| #4 libMLIR.so.22.1+0xe36/0x15e5
// detail| #5 libMLIR.so.22.1+0x3d1/0x49f
// detail| #6 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_de
// detail| #7 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #8 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #9 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #10 main
// detail| #11 libc.so.6+0x79/0xac
// detail| #12 __libc_start_main
// detail| #13 _start
