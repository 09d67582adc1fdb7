// irsmith-finding: 1
// RUN: irsmith check %s --inject jit-shift-without-sign --out %t
// END.
//
// kind: wrong-code
// message: the output does not terminate
// pass: convert-scf-to-cf
// version: irsmith 0.1.0
// inject: jit-shift-without-sign
// oracle: passes
// pipeline: builtin.module(convert-scf-to-cf)
// entry: f
// input: 576460752303423487
// input: 1
// input: 0
// expected: defined behaviour
// actual: the output does not terminate
// signature: the output does not terminate
// involves: scf.parallel
// ops: 5
// reproduce: irsmith check FILE --pipeline 'builtin.module(convert-scf-to-cf)' --inject jit-shift-without-sign

func.func @f(%arg0: index, %arg1: index, %arg2: i32) -> i32 {
  %0 = scf.parallel (%arg3, %arg4) = (%arg1, %arg0) to (%arg0, %arg0) step (%arg1, %arg1) init (%arg2) -> i32 {
    scf.reduce(%arg2 : i32) {
    ^bb0(%arg5: i32, %arg6: i32):
      scf.reduce.return %arg5 : i32
    }
  }
  return %0 : i32
}
func.func @main() -> i32 {
  %c576460752303423487 = arith.constant 576460752303423487 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = call @f(%c576460752303423487, %c1, %c0_i32) : (index, index, i32) -> i32
  return %0 : i32
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index, %arg2: i32) -> i32 {
// output|     %0 = arith.cmpi slt, %arg1, %arg0 : index
// output|     cf.cond_br %0, ^bb1(%arg1, %arg2 : index, i32), ^bb4(%arg2 : i32)
// output|   ^bb1(%1: index, %2: i32):  // 2 preds: ^bb0, ^bb3
// output|     %3 = arith.cmpi slt, %arg0, %arg0 : index
// output|     cf.cond_br %3, ^bb2(%arg0, %2 : index, i32), ^bb3(%2 : i32)
// output|   ^bb2(%4: index, %5: i32):  // 2 preds: ^bb1, ^bb2
// output|     %6 = arith.subi %arg0, %4 : index
// output|     %7 = arith.cmpi ult, %arg1, %6 : index
// output|     %8 = arith.addi %4, %arg1 : index
// output|     cf.cond_br %7, ^bb2(%8, %5 : index, i32), ^bb3(%5 : i32)
// output|   ^bb3(%9: i32):  // 2 preds: ^bb1, ^bb2
// output|     %10 = arith.subi %arg0, %1 : index
// output|     %11 = arith.cmpi ult, %arg1, %10 : index
// output|     %12 = arith.addi %1, %arg1 : index
// output|     cf.cond_br %11, ^bb1(%12, %9 : index, i32), ^bb4(%9 : i32)
// output|   ^bb4(%13: i32):  // 2 preds: ^bb0, ^bb3
// output|     return %13 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,11 +1,21 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index, %arg2: i32) -> i32 {
// detail| -    %0 = scf.parallel (%arg3, %arg4) = (%arg1, %arg0) to (%arg0, %arg0) step (%arg1, %arg1) init (%arg2) -> i32 {
// detail| -      scf.reduce(%arg2 : i32) {
// detail| -      ^bb0(%arg5: i32, %arg6: i32):
// detail| -        scf.reduce.return %arg5 : i32
// detail| -      }
// detail| -    }
// detail| -    return %0 : i32
// detail| +    %0 = arith.cmpi slt, %arg1, %arg0 : index
// detail| +    cf.cond_br %0, ^bb1(%arg1, %arg2 : index, i32), ^bb4(%arg2 : i32)
// detail| +  ^bb1(%1: index, %2: i32):  // 2 preds: ^bb0, ^bb3
// detail| +    %3 = arith.cmpi slt, %arg0, %arg0 : index
// detail| +    cf.cond_br %3, ^bb2(%arg0, %2 : index, i32), ^bb3(%2 : i32)
// detail| +  ^bb2(%4: index, %5: i32):  // 2 preds: ^bb1, ^bb2
// detail| +    %6 = arith.subi %arg0, %4 : index
// detail| +    %7 = arith.cmpi ult, %arg1, %6 : index
// detail| +    %8 = arith.addi %4, %arg1 : index
// detail| +    cf.cond_br %7, ^bb2(%8, %5 : index, i32), ^bb3(%5 : i32)
// detail| +  ^bb3(%9: i32):  // 2 preds: ^bb1, ^bb2
// detail| +    %10 = arith.subi %arg0, %1 : index
// detail| +    %11 = arith.cmpi ult, %arg1, %10 : index
// detail| +    %12 = arith.addi %1, %arg1 : index
// detail| +    cf.cond_br %11, ^bb1(%12, %9 : index, i32), ^bb4(%9 : i32)
// detail| +  ^bb4(%13: i32):  // 2 preds: ^bb0, ^bb3
// detail| +    return %13 : i32
// detail|    }
// detail|  }
