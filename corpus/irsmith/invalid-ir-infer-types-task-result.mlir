// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: the erased types are not recovered
// pass: infer-types
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(infer-types)
// signature: the erased types are not recovered
// ops: 7
// reproduce: irsmith check FILE --pipeline 'builtin.module(infer-types)'

func.func @task_1(%arg0: !RT.future<i64>) {
  return
}
func.func @f(%arg0: i64) {
  %0 = "RT.dataflow_task"(%arg0) ({
    "RT.dataflow_yield"(%arg0) : (i64) -> ()
  }) : (i64) -> !RT.future<i64>
  call @task_1(%0) : (!RT.future<i64>) -> ()
  return
}
//
// output| module {
// output|   func.func @task_1(%arg0: !RT.future<i64>) {
// output|     return
// output|   }
// output|   func.func @f(%arg0: i64) {
// output|     %0 = "RT.dataflow_task"(%arg0) ({
// output|       "RT.dataflow_yield"(%arg0) : (i64) -> ()
// output|     }) : (i64) -> !irsmith.unknown
// output|     call @task_1(%0) : (!irsmith.unknown) -> ()
// output|     return
// output|   }
// output| }
//
// detail| `infer-types` rejected its input: error: 'func.call' op has conflicting types: !RT.future<i64> and i64
