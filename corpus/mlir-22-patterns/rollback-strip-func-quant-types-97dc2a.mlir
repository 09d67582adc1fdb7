// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: rollback
// message: it makes a change that rollback does not undo (forced, by failing the whole conversion; changed the blocks of scf.if)
// pass: strip-func-quant-types
// pattern: fold scf.if
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(strip-func-quant-types)
// signature: `fold scf.if` makes a change that rollback does not undo
// seen-with: strip-func-quant-types
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(strip-func-quant-types)'

func.func @g1(%arg0: i32) -> i32 {
  %true = arith.constant true
  %0 = arith.xori %true, %true : i1
  %1 = scf.if %0 -> (i32) {
    scf.yield %arg0 : i32
  } else {
    scf.yield %arg0 : i32
  }
  return %1 : i32
}
//
// detail| The IR at that point:
// detail| "builtin.module"() ({
// detail|   "func.func"() <{function_type = (i32) -> i32, sym_name = "g1"}> ({
// detail|   ^bb0(%arg0: i32):
// detail|     %0 = "arith.constant"() <{value = true}> : () -> i1
// detail|     %1 = "arith.xori"(%0, %0) : (i1, i1) -> i1
// detail|     %2 = "scf.if"(%1) ({
// detail|       "scf.yield"(%arg0) : (i32) -> ()
// detail|     }, {
// detail|       "scf.yield"(%arg0) : (i32) -> ()
// detail|     }) : (i1) -> i32
// detail|     "func.return"(%2) : (i32) -> ()
// detail|   }) : () -> ()
// detail| }) : () -> ()
