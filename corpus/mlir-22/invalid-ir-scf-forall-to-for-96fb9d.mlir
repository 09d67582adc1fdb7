// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(scf-forall-to-for)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'scf.index_switch' op expected result #0 of each region to be 'tensor<1xindex>'
// pass: scf-forall-to-for
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(scf-forall-to-for)
// signature: expected result _ of each region to be _
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(scf-forall-to-for)'

func.func @f(%arg0: index, %arg1: tensor<1xindex>) {
  %0 = scf.index_switch %arg0 -> tensor<1xindex>
  default {
    %1 = scf.forall (%arg2) in (2) shared_outs(%arg3 = %arg1) -> (tensor<1xindex>) {
      scf.forall.in_parallel {
      }
    }
    scf.yield %1 : tensor<1xindex>
  }
  return
}
//
// detail| <stdin>:45:10: error: 'scf.index_switch' op expected result #0 of each region to be 'tensor<1xindex>'
// detail|     %0 = scf.index_switch %arg0 -> tensor<1xindex>
// detail|          ^
// detail| <stdin>:45:10: note: see current operation:
// detail| %0 = "scf.index_switch"(%arg0) <{cases = array<i64>}> ({
// detail|   %1 = "arith.constant"() <{value = 0 : index}> : () -> index
// detail|   %2 = "arith.constant"() <{value = 2 : index}> : () -> index
// detail|   %3 = "arith.constant"() <{value = 1 : index}> : () -> index
// detail|   "scf.for"(%1, %2, %3) ({
// detail|   ^bb0(%arg2: index):
// detail|     "scf.yield"() : () -> ()
// detail|   }) : (index, index, index) -> ()
// detail|   "scf.yield"(<<UNKNOWN SSA VALUE>>) : (<<NULL TYPE>>) -> ()
// detail| }) : (index) -> tensor<1xindex>
// detail| <stdin>:51:7: note: default region returns '<<NULL TYPE>>' here
// detail|       scf.yield %1 : tensor<1xindex>
// detail|       ^
