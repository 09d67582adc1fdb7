// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: division by zero or by poison in arith.ceildivsi
// pass: canonicalize
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(canonicalize)
// entry: f
// input: [[[0]]]
// input: [0, 0]
// input: [3, 3]
// expected: defined behaviour
// actual: new undefined behaviour: division by zero or by poison in arith.ceildivsi
// signature: division by zero or by poison
// involves: vector.multi_reduction
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1x1x1xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi32>) {
  %0 = vector.multi_reduction <xor>, %arg1, %arg2 [] : vector<2xi32> to vector<2xi32>
  %1 = arith.ceildivsi %0, %0 : vector<2xi32>
  affine.for %arg3 = 2 to 2 {
    %2 = vector.extract %1[1] : i32 from vector<2xi32>
    affine.store %2, %arg0[1, 0, 0] : memref<1x1x1xi32>
  }
  return
}
func.func @main() {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1] : memref<1x1x1xi32>
  %cst = arith.constant dense<0> : vector<2xi32>
  %cst_2 = arith.constant dense<3> : vector<2xi32>
  call @f(%alloc, %cst, %cst_2) : (memref<1x1x1xi32>, vector<2xi32>, vector<2xi32>) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: memref<1x1x1xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi32>) {
// output|     %0 = arith.ceildivsi %arg1, %arg1 : vector<2xi32>
// output|     affine.for %arg3 = 2 to 2 {
// output|       %1 = vector.extract %0[1] : i32 from vector<2xi32>
// output|       affine.store %1, %arg0[1, 0, 0] : memref<1x1x1xi32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,10 +1,9 @@
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x1xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi32>) {
// detail| -    %0 = vector.multi_reduction <xor>, %arg1, %arg2 [] : vector<2xi32> to vector<2xi32>
// detail| -    %1 = arith.ceildivsi %0, %0 : vector<2xi32>
// detail| +    %0 = arith.ceildivsi %arg1, %arg1 : vector<2xi32>
// detail|      affine.for %arg3 = 2 to 2 {
// detail| -      %2 = vector.extract %1[1] : i32 from vector<2xi32>
// detail| -      affine.store %2, %arg0[1, 0, 0] : memref<1x1x1xi32>
// detail| +      %1 = vector.extract %0[1] : i32 from vector<2xi32>
// detail| +      affine.store %1, %arg0[1, 0, 0] : memref<1x1x1xi32>
// detail|      }
// detail|      return
// detail|    }
