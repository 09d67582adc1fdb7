// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: the verifier crashes on the output: signal 11 in mlir::vector::ReductionOp::verifyInvariantsImpl
// pass: affine-super-vectorize
// priority: low
// needs: empty-loop non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))
// signature: bystander
// involves: affine.for virtual-vector-size= vectorize-reductions=
// seen-with: affine-super-vectorize affine.for arith.addi
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))'

#map = affine_map<()[s0] -> (0)>
func.func @f(%arg0: index) -> index {
  %0 = affine.for %arg1 = 0 to #map()[%arg0] iter_args(%arg2 = %arg0) -> (index) {
    %1 = arith.addi %arg2, %arg1 : index
    affine.yield %1 : index
  }
  return %0 : index
}
//
// detail| #0 libMLIR.so.22.1+0x21/0x254
// detail| #1 mlir::vector::ReductionOp::verifyInvariantsImpl()
// detail| #2 libMLIR.so.22.1+0x53/0x85
// detail| #3 libMLIR.so.22.1+0x3e/0xa8
// detail| #4 libMLIR.so.22.1+0x770/0x1b3e
// detail| #5 mlir::verify(mlir::Operation*, bool)
// detail| #6 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #7 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentInf
// detail| #8 mlir::detail::OpToOpPassAdaptor::runOnOperationImpl(bool)
// detail| #9 mlir::detail::OpToOpPassAdaptor::run(mlir::Pass*, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int)
// detail| #10 mlir::detail::OpToOpPassAdaptor::runPipeline(mlir::OpPassManager&, mlir::Operation*, mlir::AnalysisManager, bool, unsigned int, mlir::PassInstrumentor*, mlir::PassInstrumentation::PipelineParentIn
// detail| #11 mlir::PassManager::run(mlir::Operation*)
// detail| #12 libMLIR.so.22.1+0xe36/0x15e5
// detail| #13 libMLIR.so.22.1+0x3d1/0x49f
// detail| #14 mlir::splitAndProcessBuffer(std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, llvm::function_ref<llvm::LogicalResult(std::unique_ptr<llvm::MemoryBuffer, std::default_d
// detail| #15 mlir::MlirOptMain(llvm::raw_ostream&, std::unique_ptr<llvm::MemoryBuffer, std::default_delete<llvm::MemoryBuffer> >, mlir::DialectRegistry&, mlir::MlirOptMainConfig const&)
// detail| #16 mlir::MlirOptMain(int, char**, llvm::StringRef, llvm::StringRef, mlir::DialectRegistry&)
// detail| #17 mlir::MlirOptMain(int, char**, llvm::StringRef, mlir::DialectRegistry&)
// detail| #18 main
// detail| #19 libc.so.6+0x79/0xac
// detail| #20 __libc_start_main
// detail| #21 _start
