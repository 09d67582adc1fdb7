// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: control flow depends on poison in cf.cond_br
// pass: math-expand-ops
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// entry: f
// input: nan
// expected: defined behaviour
// actual: new undefined behaviour: control flow depends on poison in cf.cond_br
// signature: control flow depends on poison
// involves: math.ceil
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: bf16) {
  %0 = math.ceil %arg0 : bf16
  %1 = arith.cmpf ult, %0, %0 : bf16
  cf.cond_br %1, ^bb2, ^bb1
^bb1:  // pred: ^bb0
  return
^bb2:  // pred: ^bb0
  return
}
func.func @main() {
  %cst = arith.constant 0xFFC0 : bf16
  call @f(%cst) : (bf16) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: bf16) {
// output|     %cst = arith.constant 1.000000e+00 : bf16
// output|     %cst_0 = arith.constant 0.000000e+00 : bf16
// output|     %0 = arith.fptosi %arg0 : bf16 to i64
// output|     %1 = arith.sitofp %0 : i64 to bf16
// output|     %2 = math.copysign %1, %arg0 : bf16
// output|     %3 = arith.cmpf ogt, %arg0, %2 : bf16
// output|     %4 = arith.select %3, %cst, %cst_0 : bf16
// output|     %5 = arith.addf %2, %4 : bf16
// output|     %6 = arith.cmpf ult, %5, %5 : bf16
// output|     cf.cond_br %6, ^bb1, ^bb1
// output|   ^bb1:  // 2 preds: ^bb0, ^bb0
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,11 +1,16 @@
// detail|  module {
// detail|    func.func @f(%arg0: bf16) {
// detail| -    %0 = math.ceil %arg0 : bf16
// detail| -    %1 = arith.cmpf ult, %0, %0 : bf16
// detail| -    cf.cond_br %1, ^bb2, ^bb1
// detail| -  ^bb1:  // pred: ^bb0
// detail| -    return
// detail| -  ^bb2:  // pred: ^bb0
// detail| +    %cst = arith.constant 1.000000e+00 : bf16
// detail| +    %cst_0 = arith.constant 0.000000e+00 : bf16
// detail| +    %0 = arith.fptosi %arg0 : bf16 to i64
// detail| +    %1 = arith.sitofp %0 : i64 to bf16
// detail| +    %2 = math.copysign %1, %arg0 : bf16
// detail| +    %3 = arith.cmpf ogt, %arg0, %2 : bf16
// detail| +    %4 = arith.select %3, %cst, %cst_0 : bf16
// detail| +    %5 = arith.addf %2, %4 : bf16
// detail| +    %6 = arith.cmpf ult, %5, %5 : bf16
// detail| +    cf.cond_br %6, ^bb1, ^bb1
// detail| +  ^bb1:  // 2 preds: ^bb0, ^bb0
// detail|      return
// detail|    }
// detail|  }
