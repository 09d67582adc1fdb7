// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [-2], got [0]
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: [0]
// input: [-2]
// expected: [-2]
// actual: [0]
// signature: value
// involves: vector.multi_reduction
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: vector<1xi32>, %arg1: vector<1xi32>) -> vector<1xi32> {
  %0 = vector.multi_reduction <maxui>, %arg0, %arg1 [] : vector<1xi32> to vector<1xi32>
  return %0 : vector<1xi32>
}
func.func @main() -> vector<1xi32> {
  %cst = arith.constant dense<0> : vector<1xi32>
  %cst_0 = arith.constant dense<-2> : vector<1xi32>
  %0 = call @f(%cst, %cst_0) : (vector<1xi32>, vector<1xi32>) -> vector<1xi32>
  return %0 : vector<1xi32>
}
//
// output| module {
// output|   func.func @f(%arg0: vector<1xi32>, %arg1: vector<1xi32>) -> vector<1xi32> {
// output|     return %arg0 : vector<1xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,5 @@
// detail|  module {
// detail|    func.func @f(%arg0: vector<1xi32>, %arg1: vector<1xi32>) -> vector<1xi32> {
// detail| -    %0 = vector.multi_reduction <maxui>, %arg0, %arg1 [] : vector<1xi32> to vector<1xi32>
// detail| -    return %0 : vector<1xi32>
// detail| +    return %arg0 : vector<1xi32>
// detail|    }
// detail|  }
