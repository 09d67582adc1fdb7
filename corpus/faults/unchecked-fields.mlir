// irsmith-finding: 1
// RUN: irsmith check %s --inject unchecked-fields --out %t
// END.
//
// kind: invalid-ir
// message: the verifier accepts a module that is invalid
// version: irsmith 0.1.0
// inject: unchecked-fields
// oracle: rejection
// pipeline: builtin.module()
// signature: the verifier accepts a module that is invalid
// ops: 4
// reproduce: irsmith check FILE --inject unchecked-fields

"func.func"() ({
^bb0(%arg0: i32, %arg1: i1):
  %c0_i32 = arith.constant 0 : i32
  cf.br ^bb1
^bb1:  // pred: ^bb0
  return %c0_i32 : i32
}) {arg_attrs = [{unowned}, {unowned}], function_type = (i32, i1) -> i32, sym_name = "victim"} : () -> ()
