// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: control flow depends on poison in cf.cond_br
// pass: convert-math-to-funcs
// pattern: IPowIOpLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-math-to-funcs)
// entry: f
// input: -1
// expected: defined behaviour
// actual: new undefined behaviour: control flow depends on poison in cf.cond_br
// signature: control flow depends on poison
// involves: arith.shrui math.ipowi
// seen-with: arith.shrui convert-math-to-funcs math.ipowi
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-math-to-funcs)'

func.func @f(%arg0: i32) -> i32 {
  %0 = arith.shrui %arg0, %arg0 : i32
  %1 = math.ipowi %arg0, %0 : i32
  return %1 : i32
}
func.func @main() -> i32 {
  %c-1_i32 = arith.constant -1 : i32
  %0 = call @f(%c-1_i32) : (i32) -> i32
  return %0 : i32
}
//
// output| module {
// output|   func.func @f(%arg0: i32) -> i32 {
// output|     %0 = arith.shrui %arg0, %arg0 : i32
// output|     %1 = call @__mlir_math_ipowi_i32(%arg0, %0) : (i32, i32) -> i32
// output|     return %1 : i32
// output|   }
// output|   func.func private @__mlir_math_ipowi_i32(%arg0: i32, %arg1: i32) -> i32 attributes {llvm.linkage = #llvm.linkage<linkonce_odr>} {
// output|     %c0_i32 = arith.constant 0 : i32
// output|     %c1_i32 = arith.constant 1 : i32
// output|     %c-1_i32 = arith.constant -1 : i32
// output|     %0 = arith.cmpi eq, %arg1, %c0_i32 : i32
// output|     cf.cond_br %0, ^bb1, ^bb2
// output|   ^bb1:  // pred: ^bb0
// output|     return %c1_i32 : i32
// output|   ^bb2:  // pred: ^bb0
// output|     %1 = arith.cmpi sle, %arg1, %c0_i32 : i32
// output|     cf.cond_br %1, ^bb3, ^bb12(%c1_i32, %arg0, %arg1 : i32, i32, i32)
// output|   ^bb3:  // pred: ^bb2
// output|     %2 = arith.cmpi eq, %arg0, %c0_i32 : i32
// output|     cf.cond_br %2, ^bb4, ^bb5
// output|   ^bb4:  // pred: ^bb3
// output|     %3 = arith.divsi %c1_i32, %c0_i32 : i32
// output|     return %3 : i32
// output|   ^bb5:  // pred: ^bb3
// output|     %4 = arith.cmpi eq, %arg0, %c1_i32 : i32
// output|     cf.cond_br %4, ^bb6, ^bb7
// output|   ^bb6:  // pred: ^bb5
// output|     return %c1_i32 : i32
// output|   ^bb7:  // pred: ^bb5
// output|     %5 = arith.cmpi eq, %arg0, %c-1_i32 : i32
// output|     cf.cond_br %5, ^bb8, ^bb11
// output|   ^bb8:  // pred: ^bb7
// output|     %6 = arith.andi %arg1, %c1_i32 : i32
// output|     %7 = arith.cmpi ne, %6, %c0_i32 : i32
// output|     cf.cond_br %7, ^bb9, ^bb10
// output|   ^bb9:  // pred: ^bb8
// output|     return %c-1_i32 : i32
// output|   ^bb10:  // pred: ^bb8
// output|     return %c1_i32 : i32
// output|   ^bb11:  // pred: ^bb7
// output|     return %c0_i32 : i32
// output|   ^bb12(%8: i32, %9: i32, %10: i32):  // 2 preds: ^bb2, ^bb16
// output|     %11 = arith.andi %10, %c1_i32 : i32
// output|     %12 = arith.cmpi ne, %11, %c0_i32 : i32
// output|     cf.cond_br %12, ^bb13, ^bb14(%8 : i32)
// output|   ^bb13:  // pred: ^bb12
// output|     %13 = arith.muli %8, %9 : i32
// output|     cf.br ^bb14(%13 : i32)
// output|   ^bb14(%14: i32):  // 2 preds: ^bb12, ^bb13
// output|     %15 = arith.shrui %10, %c1_i32 : i32
// output|     %16 = arith.cmpi eq, %15, %c0_i32 : i32
// output|     cf.cond_br %16, ^bb15, ^bb16
// output|   ^bb15:  // pred: ^bb14
// output|     return %14 : i32
// output|   ^bb16:  // pred: ^bb14
// output|     %17 = arith.muli %9, %9 : i32
// output|     cf.br ^bb12(%14, %17, %15 : i32, i32, i32)
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,59 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32) -> i32 {
// detail|      %0 = arith.shrui %arg0, %arg0 : i32
// detail| -    %1 = math.ipowi %arg0, %0 : i32
// detail| +    %1 = call @__mlir_math_ipowi_i32(%arg0, %0) : (i32, i32) -> i32
// detail|      return %1 : i32
// detail|    }
// detail| +  func.func private @__mlir_math_ipowi_i32(%arg0: i32, %arg1: i32) -> i32 attributes {llvm.linkage = #llvm.linkage<linkonce_odr>} {
// detail| +    %c0_i32 = arith.constant 0 : i32
// detail| +    %c1_i32 = arith.constant 1 : i32
// detail| +    %c-1_i32 = arith.constant -1 : i32
// detail| +    %0 = arith.cmpi eq, %arg1, %c0_i32 : i32
// detail| +    cf.cond_br %0, ^bb1, ^bb2
// detail| +  ^bb1:  // pred: ^bb0
// detail| +    return %c1_i32 : i32
// detail| +  ^bb2:  // pred: ^bb0
// detail| +    %1 = arith.cmpi sle, %arg1, %c0_i32 : i32
// detail| +    cf.cond_br %1, ^bb3, ^bb12(%c1_i32, %arg0, %arg1 : i32, i32, i32)
// detail| +  ^bb3:  // pred: ^bb2
// detail| +    %2 = arith.cmpi eq, %arg0, %c0_i32 : i32
// detail| +    cf.cond_br %2, ^bb4, ^bb5
// detail| +  ^bb4:  // pred: ^bb3
// detail| +    %3 = arith.divsi %c1_i32, %c0_i32 : i32
// detail| +    return %3 : i32
// detail| +  ^bb5:  // pred: ^bb3
// detail| +    %4 = arith.cmpi eq, %arg0, %c1_i32 : i32
// detail| +    cf.cond_br %4, ^bb6, ^bb7
// detail| +  ^bb6:  // pred: ^bb5
// detail| +    return %c1_i32 : i32
// detail| +  ^bb7:  // pred: ^bb5
// detail| +    %5 = arith.cmpi eq, %arg0, %c-1_i32 : i32
// detail| +    cf.cond_br %5, ^bb8, ^bb11
// detail| +  ^bb8:  // pred: ^bb7
// detail| +    %6 = arith.andi %arg1, %c1_i32 : i32
// detail| +    %7 = arith.cmpi ne, %6, %c0_i32 : i32
// detail| +    cf.cond_br %7, ^bb9, ^bb10
// detail| +  ^bb9:  // pred: ^bb8
// detail| +    return %c-1_i32 : i32
// detail| +  ^bb10:  // pred: ^bb8
// detail| +    return %c1_i32 : i32
// detail| +  ^bb11:  // pred: ^bb7
// detail| +    return %c0_i32 : i32
// detail| +  ^bb12(%8: i32, %9: i32, %10: i32):  // 2 preds: ^bb2, ^bb16
// detail| +    %11 = arith.andi %10, %c1_i32 : i32
// detail| +    %12 = arith.cmpi ne, %11, %c0_i32 : i32
// detail| +    cf.cond_br %12, ^bb13, ^bb14(%8 : i32)
// detail| +  ^bb13:  // pred: ^bb12
// detail| +    %13 = arith.muli %8, %9 : i32
// detail| +    cf.br ^bb14(%13 : i32)
// detail| +  ^bb14(%14: i32):  // 2 preds: ^bb12, ^bb13
// detail| +    %15 = arith.shrui %10, %c1_i32 : i32
// detail| +    %16 = arith.cmpi eq, %15, %c0_i32 : i32
// detail| +    cf.cond_br %16, ^bb15, ^bb16
// detail| +  ^bb15:  // pred: ^bb14
// detail| +    return %14 : i32
// detail| +  ^bb16:  // pred: ^bb14
// detail| +    %17 = arith.muli %9, %9 : i32
// detail| +    cf.br ^bb12(%14, %17, %15 : i32, i32, i32)
// detail| +  }
// detail|  }
