// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [0, 7], got [0, 0]
// pass: affine-scalrep
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-scalrep))
// entry: main
// input: [0, 0]
// input: [0]
// input: [7, 7]
// expected: [0, 7]
// actual: [0, 0]
// signature: value
// involves: affine.vector_store
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-scalrep))'

func.func @main(%arg0: memref<2xi32>, %arg1: vector<1xi32>, %arg2: vector<2xi32>) {
  affine.vector_store %arg2, %arg0[0] : memref<2xi32>, vector<2xi32>
  affine.vector_store %arg1, %arg0[0] : memref<2xi32>, vector<1xi32>
  return
}
//
// output| module {
// output|   func.func @main(%arg0: memref<2xi32>, %arg1: vector<1xi32>, %arg2: vector<2xi32>) {
// output|     affine.vector_store %arg1, %arg0[0] : memref<2xi32>, vector<1xi32>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,5 @@
// detail|  module {
// detail|    func.func @main(%arg0: memref<2xi32>, %arg1: vector<1xi32>, %arg2: vector<2xi32>) {
// detail| -    affine.vector_store %arg2, %arg0[0] : memref<2xi32>, vector<2xi32>
// detail|      affine.vector_store %arg1, %arg0[0] : memref<2xi32>, vector<1xi32>
// detail|      return
// detail|    }
