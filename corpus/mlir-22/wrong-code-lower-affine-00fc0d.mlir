// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(lower-affine)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(lower-affine,convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 1
// END.
//
// kind: wrong-code
// message: result 0: expected 1, got 0
// pass: lower-affine
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lower-affine)
// entry: f
// input: -9223372036854775808
// input: 0
// input: 1
// expected: 1
// actual: 0
// signature: value
// involves: affine.if
// seen-with: affine.if lower-affine
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lower-affine)'

#set = affine_set<()[s0] : (s0 ceildiv 5 >= 0)>
func.func @f(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
  %0 = affine.if #set()[%arg0] -> (i32) {
    affine.yield %arg1 : i32
  } else {
    affine.yield %arg2 : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %0 = call @f(%c-9223372036854775808, %c0_i32, %c1_i32) : (index, i32, i32) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
// output|     %c0 = arith.constant 0 : index
// output|     %c5 = arith.constant 5 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %0 = arith.cmpi sle, %arg0, %c0_0 : index
// output|     %1 = arith.subi %c0_0, %arg0 : index
// output|     %2 = arith.subi %arg0, %c1 : index
// output|     %3 = arith.select %0, %1, %2 : index
// output|     %4 = arith.divsi %3, %c5 : index
// output|     %5 = arith.subi %c0_0, %4 : index
// output|     %6 = arith.addi %4, %c1 : index
// output|     %7 = arith.select %0, %5, %6 : index
// output|     %8 = arith.cmpi sge, %7, %c0 : index
// output|     %9 = scf.if %8 -> (i32) {
// output|       scf.yield %arg1 : i32
// output|     } else {
// output|       scf.yield %arg2 : i32
// output|     }
// output|     return %9 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,11 +1,23 @@
// detail| -#set = affine_set<()[s0] : (s0 ceildiv 5 >= 0)>
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
// detail| -    %0 = affine.if #set()[%arg0] -> (i32) {
// detail| -      affine.yield %arg1 : i32
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c5 = arith.constant 5 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %0 = arith.cmpi sle, %arg0, %c0_0 : index
// detail| +    %1 = arith.subi %c0_0, %arg0 : index
// detail| +    %2 = arith.subi %arg0, %c1 : index
// detail| +    %3 = arith.select %0, %1, %2 : index
// detail| +    %4 = arith.divsi %3, %c5 : index
// detail| +    %5 = arith.subi %c0_0, %4 : index
// detail| +    %6 = arith.addi %4, %c1 : index
// detail| +    %7 = arith.select %0, %5, %6 : index
// detail| +    %8 = arith.cmpi sge, %7, %c0 : index
// detail| +    %9 = scf.if %8 -> (i32) {
// detail| +      scf.yield %arg1 : i32
// detail|      } else {
// detail| -      affine.yield %arg2 : i32
// detail| +      scf.yield %arg2 : i32
// detail|      }
// detail| -    return %0 : i32
// detail| +    return %9 : i32
// detail|    }
// detail|  }
