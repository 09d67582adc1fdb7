// irsmith-finding: 1
// RUN: irsmith check %s --inject index-ops-not-cloned --out %t
// END.
//
// kind: invalid-ir
// message: 'tensor.parallel_insert_slice' op has an operand #2 that is not defined in the isolated region around it
// pass: hoist-await-future
// version: irsmith 0.1.0
// inject: index-ops-not-cloned
// oracle: passes
// pipeline: builtin.module(hoist-await-future)
// signature: 'tensor.parallel_insert_slice' op has an operand _ that is not defined in the isolated region around it
// ops: 8
// reproduce: irsmith check FILE --pipeline 'builtin.module(hoist-await-future)' --inject index-ops-not-cloned

func.func @f(%arg0: tensor<1xindex>) {
  %0 = scf.forall (%arg1) in (4) shared_outs(%arg2 = %arg0) -> (tensor<1xindex>) {
    %1 = arith.subi %arg1, %arg1 : index
    %2 = "RT.make_ready_future"(%arg0) : (tensor<1xindex>) -> !RT.future<tensor<1xindex>>
    %3 = "RT.await_future"(%2) : (!RT.future<tensor<1xindex>>) -> tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %3 into %arg2[%1] [1] [1] : tensor<1xindex> into tensor<1xindex>
    }
  }
  return
}
//
// output| module {
// output|   func.func @f(%arg0: tensor<1xindex>) {
// output|     %0 = tensor.empty() : tensor<4x!RT.future<tensor<1xindex>>>
// output|     %1 = scf.forall (%arg1) in (4) shared_outs(%arg2 = %0) -> (tensor<4x!RT.future<tensor<1xindex>>>) {
// output|       %3 = arith.subi %arg1, %arg1 : index
// output|       %4 = "RT.make_ready_future"(%arg0) : (tensor<1xindex>) -> !RT.future<tensor<1xindex>>
// output|       %from_elements = tensor.from_elements %4 : tensor<1x!RT.future<tensor<1xindex>>>
// output|       scf.forall.in_parallel {
// output|         tensor.parallel_insert_slice %from_elements into %arg2[%arg1] [1] [1] : tensor<1x!RT.future<tensor<1xindex>>> into tensor<4x!RT.future<tensor<1xindex>>>
// output|       }
// output|     }
// output|     %2 = scf.forall (%arg1) in (4) shared_outs(%arg2 = %arg0) -> (tensor<1xindex>) {
// output|       %extracted = tensor.extract %1[%arg1] : tensor<4x!RT.future<tensor<1xindex>>>
// output|       %3 = "RT.await_future"(%extracted) : (!RT.future<tensor<1xindex>>) -> tensor<1xindex>
// output|       scf.forall.in_parallel {
// output|         tensor.parallel_insert_slice %3 into %arg2[%3] [1] [1] : tensor<1xindex> into tensor<1xindex>
// output|       }
// output|     }
// output|     return
// output|   }
// output| }
