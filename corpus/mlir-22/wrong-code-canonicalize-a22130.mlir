// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [0], got [-7]
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: [-7]
// expected: [0]
// actual: [-7]
// signature: value
// involves: vector.multi_reduction
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: vector<1xi32>) -> vector<1xi32> {
  %0 = vector.multi_reduction <xor>, %arg0, %arg0 [] : vector<1xi32> to vector<1xi32>
  return %0 : vector<1xi32>
}
func.func @main() -> vector<1xi32> {
  %cst = arith.constant dense<-7> : vector<1xi32>
  %0 = call @f(%cst) : (vector<1xi32>) -> vector<1xi32>
  return %0 : vector<1xi32>
}
//
// output| module {
// output|   func.func @f(%arg0: vector<1xi32>) -> vector<1xi32> {
// output|     return %arg0 : vector<1xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,5 @@
// detail|  module {
// detail|    func.func @f(%arg0: vector<1xi32>) -> vector<1xi32> {
// detail| -    %0 = vector.multi_reduction <xor>, %arg0, %arg0 [] : vector<1xi32> to vector<1xi32>
// detail| -    return %0 : vector<1xi32>
// detail| +    return %arg0 : vector<1xi32>
// detail|    }
// detail|  }
