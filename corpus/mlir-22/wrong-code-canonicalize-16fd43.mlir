// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected 0, got poison
// pass: canonicalize
// pattern: fold arith.trunci
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: -32768
// expected: 0
// actual: poison
// signature: poison
// involves: arith.trunci
// seen-with: arith.trunci canonicalize i8
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i32) -> i1 {
  %0 = arith.trunci %arg0 : i32 to i8
  %1 = arith.trunci %0 overflow<nuw> : i8 to i1
  return %1 : i1
}
func.func @main() -> i1 {
  %c-32768_i32 = arith.constant -32768 : i32
  %0 = call @f(%c-32768_i32) : (i32) -> i1
  return %0 : i1
}
//
// output| module {
// output|   func.func @f(%arg0: i32) -> i1 {
// output|     %0 = arith.trunci %arg0 overflow<nuw> : i32 to i1
// output|     return %0 : i1
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,6 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32) -> i1 {
// detail| -    %0 = arith.trunci %arg0 : i32 to i8
// detail| -    %1 = arith.trunci %0 overflow<nuw> : i8 to i1
// detail| -    return %1 : i1
// detail| +    %0 = arith.trunci %arg0 overflow<nuw> : i32 to i1
// detail| +    return %0 : i1
// detail|    }
// detail|  }
