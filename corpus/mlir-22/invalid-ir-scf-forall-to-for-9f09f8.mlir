// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: type of return operand 0 ('<<NULL TYPE>>') doesn't match function result type ('tensor<1xi32>') in function @f
// pass: scf-forall-to-for
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-forall-to-for)
// signature: bystander
// involves: scf.forall
// seen-with: invalid-ir#9f09f8 scf-forall-to-for scf.forall scf.parallel tensor.extract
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
// detail| <stdin>:7:5: error: type of return operand 0 ('<<NULL TYPE>>') doesn't match function result type ('tensor<1xi32>') in function @f
// detail|     return %0 : tensor<1xi32>
// detail|     ^
// detail| <stdin>:7:5: note: see current operation: "func.return"(<<UNKNOWN SSA VALUE>>) : (<<NULL TYPE>>) -> ()
