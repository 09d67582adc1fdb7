// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: type of return operand 0 ('<<NULL TYPE>>') doesn't match function result type ('tensor<1xi32>') in function @f
// pass: scf-forall-to-for
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-forall-to-for)
// signature: bystander
// involves: scf.forall
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-forall-to-for)'

func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = scf.forall (%arg1) = (0) to (3) step (2) shared_outs(%arg2 = %arg0) -> (tensor<1xi32>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<1xi32>
}
//
// detail| <stdin>:63:5: error: type of return operand 0 ('<<NULL TYPE>>') doesn't match function result type ('tensor<1xi32>') in function @f
// detail|     return %0 : tensor<1xi32>
// detail|     ^
// detail| <stdin>:63:5: note: see current operation: "func.return"(<<UNKNOWN SSA VALUE>>) : (<<NULL TYPE>>) -> ()
