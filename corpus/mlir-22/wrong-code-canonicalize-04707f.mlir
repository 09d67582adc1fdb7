// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got poison
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: -9223372036854775808
// expected: 0
// actual: poison
// signature: poison
// involves: arith.extsi arith.trunci
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i64) -> i1 {
  %0 = arith.trunci %arg0 : i64 to i32
  %1 = arith.extsi %0 : i32 to i64
  %2 = arith.trunci %1 overflow<nuw> : i64 to i1
  return %2 : i1
}
func.func @main() -> i1 {
  %c-9223372036854775808_i64 = arith.constant -9223372036854775808 : i64
  %0 = call @f(%c-9223372036854775808_i64) : (i64) -> i1
  return %0 : i1
}
//
// output| module {
// output|   func.func @f(%arg0: i64) -> i1 {
// output|     %0 = arith.trunci %arg0 overflow<nuw> : i64 to i1
// output|     return %0 : i1
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,6 @@
// detail|  module {
// detail|    func.func @f(%arg0: i64) -> i1 {
// detail| -    %0 = arith.trunci %arg0 : i64 to i32
// detail| -    %1 = arith.extsi %0 : i32 to i64
// detail| -    %2 = arith.trunci %1 overflow<nuw> : i64 to i1
// detail| -    return %2 : i1
// detail| +    %0 = arith.trunci %arg0 overflow<nuw> : i64 to i1
// detail| +    return %0 : i1
// detail|    }
// detail|  }
