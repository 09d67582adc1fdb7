// irsmith-finding: 1
// RUN: irsmith check %s --inject async-value-unconverted --out %t
// END.
//
// kind: invalid-ir
// message: 'async.execute' op has yielded values of types (i32, i32), but needs (i64)
// pass: arith-emulate-wide-int
// version: irsmith 0.1.0
// inject: async-value-unconverted
// oracle: passes
// pipeline: builtin.module(arith-emulate-wide-int)
// signature: 'async.execute' op has yielded values of types (_), but needs (_)
// ops: 4
// reproduce: irsmith check FILE --pipeline 'builtin.module(arith-emulate-wide-int)' --inject async-value-unconverted

func.func @f(%arg0: i64) {
  %0:2 = async.execute -> !async.value<i64> {
    async.yield %arg0 : i64
  }
  return
}
//
// output| module {
// output|   func.func @f(%arg0: i64) {
// output|     %c32_i64 = arith.constant 32 : i64
// output|     %0 = arith.shrui %arg0, %c32_i64 : i64
// output|     %1 = arith.trunci %arg0 : i64 to i32
// output|     %2 = arith.trunci %0 : i64 to i32
// output|     %3:2 = "async.execute"() ({
// output|       async.yield %1, %2 : i32, i32
// output|     }) {operandSegmentSizes = array<i32: 0, 0>} : () -> (!async.token, !async.value<i64>)
// output|     return
// output|   }
// output| }
