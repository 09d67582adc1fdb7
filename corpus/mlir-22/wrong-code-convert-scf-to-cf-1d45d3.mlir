// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got 1
// pass: convert-scf-to-cf
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-cf)
// entry: f
// input: 0
// input: 1
// input: -9223372036854775808
// expected: 0
// actual: 1
// signature: value
// involves: scf.index_switch
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-scf-to-cf)'

func.func @f(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
  %0 = scf.index_switch %arg2 -> i32
  case 0 {
    scf.yield %arg1 : i32
  }
  default {
    scf.yield %arg0 : i32
  }
  return %0 : i32
}
func.func @main() -> i64 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %0 = call @f(%c0_i32, %c1_i32, %c-9223372036854775808) : (i32, i32, index) -> i32
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// output|     %0 = arith.index_cast %arg2 : index to i32
// output|     cf.switch %0 : i32, [
// output|       default: ^bb2,
// output|       0: ^bb1
// output|     ]
// output|   ^bb1:  // pred: ^bb0
// output|     cf.br ^bb3(%arg1 : i32)
// output|   ^bb2:  // pred: ^bb0
// output|     cf.br ^bb3(%arg0 : i32)
// output|   ^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
// output|     return %1 : i32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,12 +1,15 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i32, %arg2: index) -> i32 {
// detail| -    %0 = scf.index_switch %arg2 -> i32
// detail| -    case 0 {
// detail| -      scf.yield %arg1 : i32
// detail| -    }
// detail| -    default {
// detail| -      scf.yield %arg0 : i32
// detail| -    }
// detail| -    return %0 : i32
// detail| +    %0 = arith.index_cast %arg2 : index to i32
// detail| +    cf.switch %0 : i32, [
// detail| +      default: ^bb2,
// detail| +      0: ^bb1
// detail| +    ]
// detail| +  ^bb1:  // pred: ^bb0
// detail| +    cf.br ^bb3(%arg1 : i32)
// detail| +  ^bb2:  // pred: ^bb0
// detail| +    cf.br ^bb3(%arg0 : i32)
// detail| +  ^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
// detail| +    return %1 : i32
// detail|    }
// detail|  }
