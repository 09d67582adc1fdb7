// irsmith-finding: 1
// RUN: irsmith check %s --inject successor-operands-out-of-step --out %t
// END.
//
// kind: invalid-ir
// message: 'cf.cond_br' op has operands for a successor of types (index), but needs (i32, i32)
// pass: arith-emulate-wide-int
// version: irsmith 0.1.0
// inject: successor-operands-out-of-step
// oracle: passes
// pipeline: builtin.module(arith-emulate-wide-int)
// signature: 'cf.cond_br' op has operands for a successor of types (_), but needs (_)
// ops: 6
// reproduce: irsmith check FILE --pipeline 'builtin.module(arith-emulate-wide-int)' --inject successor-operands-out-of-step

func.func @f(%arg0: i64, %arg1: index, %arg2: i1, %arg3: index) -> i64 {
  cf.br ^bb1(%arg0 : i64)
^bb1(%0: i64):  // 3 preds: ^bb0, ^bb2, ^bb4
  return %0 : i64
^bb2:  // no predecessors
  cf.cond_br %arg2, ^bb4(%arg1 : index), ^bb1(%arg0 : i64)
^bb3:  // no predecessors
  cf.br ^bb4(%arg3 : index)
^bb4(%1: index):  // 2 preds: ^bb2, ^bb3
  cf.br ^bb1(%arg0 : i64)
}
//
// output| module {
// output|   func.func @f(%arg0: i64, %arg1: index, %arg2: i1, %arg3: index) -> i64 {
// output|     %c32_i64 = arith.constant 32 : i64
// output|     %0 = arith.shrui %arg0, %c32_i64 : i64
// output|     %1 = arith.trunci %arg0 : i64 to i32
// output|     %2 = arith.trunci %0 : i64 to i32
// output|     cf.br ^bb1(%1, %2 : i32, i32)
// output|   ^bb1(%3: i32, %4: i32):  // 3 preds: ^bb0, ^bb2, ^bb4
// output|     %5 = arith.extui %3 : i32 to i64
// output|     %6 = arith.extui %4 : i32 to i64
// output|     %c32_i64_0 = arith.constant 32 : i64
// output|     %7 = arith.shli %6, %c32_i64_0 : i64
// output|     %8 = arith.ori %5, %7 : i64
// output|     return %8 : i64
// output|   ^bb2:  // no predecessors
// output|     "cf.cond_br"(%arg2, %arg1, %arg1)[^bb4, ^bb1] {operandSegmentSizes = array<i32: 1, 1, 1>} : (i1, index, index) -> ()
// output|   ^bb3:  // no predecessors
// output|     cf.br ^bb4(%arg3 : index)
// output|   ^bb4(%9: index):  // 2 preds: ^bb2, ^bb3
// output|     cf.br ^bb1(%1, %2 : i32, i32)
// output|   }
// output| }
