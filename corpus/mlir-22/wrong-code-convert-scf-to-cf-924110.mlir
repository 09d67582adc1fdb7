// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-scf-to-cf)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-scf-to-cf,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got -9223372036854775808
// pass: convert-scf-to-cf
// pattern: IndexSwitchLowering
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-scf-to-cf)
// entry: f
// input: -9223372036854775808
// input: 0
// expected: 0
// actual: -9223372036854775808
// signature: value
// involves: scf.index_switch
// seen-with: convert-scf-to-cf scf.index_switch
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-scf-to-cf)'

func.func @f(%arg0: index, %arg1: index) -> index {
  %0 = scf.index_switch %arg0 -> index
  case 0 {
    scf.yield %arg0 : index
  }
  default {
    scf.yield %arg1 : index
  }
  return %0 : index
}
func.func @main() -> i64 {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %c0 = arith.constant 0 : index
  %0 = call @f(%c-9223372036854775808, %c0) : (index, index) -> index
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: index, %arg1: index) -> index {
// output|     %0 = arith.index_cast %arg0 : index to i32
// output|     cf.switch %0 : i32, [
// output|       default: ^bb2,
// output|       0: ^bb1
// output|     ]
// output|   ^bb1:  // pred: ^bb0
// output|     cf.br ^bb3(%arg0 : index)
// output|   ^bb2:  // pred: ^bb0
// output|     cf.br ^bb3(%arg1 : index)
// output|   ^bb3(%1: index):  // 2 preds: ^bb1, ^bb2
// output|     return %1 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,12 +1,15 @@
// detail|  module {
// detail|    func.func @f(%arg0: index, %arg1: index) -> index {
// detail| -    %0 = scf.index_switch %arg0 -> index
// detail| -    case 0 {
// detail| -      scf.yield %arg0 : index
// detail| -    }
// detail| -    default {
// detail| -      scf.yield %arg1 : index
// detail| -    }
// detail| -    return %0 : index
// detail| +    %0 = arith.index_cast %arg0 : index to i32
// detail| +    cf.switch %0 : i32, [
// detail| +      default: ^bb2,
// detail| +      0: ^bb1
// detail| +    ]
// detail| +  ^bb1:  // pred: ^bb0
// detail| +    cf.br ^bb3(%arg0 : index)
// detail| +  ^bb2:  // pred: ^bb0
// detail| +    cf.br ^bb3(%arg1 : index)
// detail| +  ^bb3(%1: index):  // 2 preds: ^bb1, ^bb2
// detail| +    return %1 : index
// detail|    }
// detail|  }
