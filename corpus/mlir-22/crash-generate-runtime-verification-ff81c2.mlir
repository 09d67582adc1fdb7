// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(generate-runtime-verification)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: crash
// message: signal 11 in mlir::detail::OperandStorage::OperandStorage
// pass: generate-runtime-verification
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(generate-runtime-verification)
// signature: mlir::OpBuilder::create < mlir::cf::AssertOp::create < libMLIR.so.22.1+0x5eb/0xa17
// seen-with: generate-runtime-verification
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(generate-runtime-verification)'

func.func @f(%arg0: memref<3x1x2x1xi32>) {
  %subview = memref.subview %arg0[0, 0, 0, 0] [3, 1, 1, 1] [1, 1, 1, 1] : memref<3x1x2x1xi32> to memref<3x1x1x1xi32, strided<[2, 2, 1, 1]>>
  return
}
//
// detail| #0 mlir::detail::OperandStorage::OperandStorage(mlir::Operation*, mlir::OpOperand*, mlir::ValueRange)
// detail| #1 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::DictionaryAttr, mlir::OpaqueProperties, mlir::BlockRange, unsigned int)
// detail| #2 mlir::Operation::create(mlir::Location, mlir::OperationName, mlir::TypeRange, mlir::ValueRange, mlir::NamedAttrList&&, mlir::OpaqueProperties, mlir::BlockRange, mlir::RegionRange)
// detail| #3 mlir::Operation::create(mlir::OperationState const&)
// detail| #4 mlir::OpBuilder::create(mlir::OperationState const&)
// detail| #5 mlir::cf::AssertOp::create(mlir::OpBuilder&, mlir::Location, mlir::Value, llvm::StringRef)
// detail| #6 libMLIR.so.22.1+0x5eb/0xa17
// detail| #7 libMLIR.so.22.1+0x1ed/0x245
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
