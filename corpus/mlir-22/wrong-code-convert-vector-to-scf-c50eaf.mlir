// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: control flow depends on poison in scf.if
// pass: convert-vector-to-scf
// pattern: lowering_n_d::TransferOpConversion<mlir::vector::TransferReadOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-scf)
// entry: f
// input: [[[0]]]
// input: 0
// input: 0
// input: [[0], [0], [0], [0]]
// expected: defined behaviour
// actual: new undefined behaviour: control flow depends on poison in scf.if
// signature: control flow depends on poison
// involves: vector.transfer_read
// seen-with: convert-vector-to-scf vector.transfer_read
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-scf)'

#map = affine_map<(d0, d1, d2) -> (d1, d0)>
func.func @f(%arg0: memref<1x1x1xi32>, %arg1: index, %arg2: i32, %arg3: vector<4x1xi1>) -> vector<1x4xi32> {
  %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %arg2, %arg3 {in_bounds = [true, false], permutation_map = #map} : memref<1x1x1xi32>, vector<1x4xi32>
  return %0 : vector<1x4xi32>
}
func.func @main() -> vector<1x4xi32> {
  %alloc = memref.alloc() : memref<1x1x1xi32>
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  memref.store %c0_i32, %alloc[%c0, %c0_0, %c0_1] : memref<1x1x1xi32>
  %c0_2 = arith.constant 0 : index
  %c0_i32_3 = arith.constant 0 : i32
  %cst = arith.constant dense<false> : vector<4x1xi1>
  %0 = call @f(%alloc, %c0_2, %c0_i32_3, %cst) : (memref<1x1x1xi32>, index, i32, vector<4x1xi1>) -> vector<1x4xi32>
  return %0 : vector<1x4xi32>
}
//
// output| #map = affine_map<(d0)[s0] -> (d0 + s0)>
// output| module {
// output|   func.func @f(%arg0: memref<1x1x1xi32>, %arg1: index, %arg2: i32, %arg3: vector<4x1xi1>) -> vector<1x4xi32> {
// output|     %c4 = arith.constant 4 : index
// output|     %c1 = arith.constant 1 : index
// output|     %c0 = arith.constant 0 : index
// output|     %alloca = memref.alloca() : memref<vector<1x4xi32>>
// output|     %alloca_0 = memref.alloca() : memref<vector<4x1xi1>>
// output|     memref.store %arg3, %alloca_0[] : memref<vector<4x1xi1>>
// output|     %0 = vector.type_cast %alloca : memref<vector<1x4xi32>> to memref<1xvector<4xi32>>
// output|     %1 = vector.type_cast %alloca_0 : memref<vector<4x1xi1>> to memref<4xvector<1xi1>>
// output|     scf.for %arg4 = %c0 to %c1 step %c1 {
// output|       %3 = affine.apply #map(%arg4)[%arg1]
// output|       %4 = memref.load %1[%arg4] : memref<4xvector<1xi1>>
// output|       %5 = vector.broadcast %arg2 : i32 to vector<4xi32>
// output|       %6 = scf.for %arg5 = %c0 to %c4 step %c1 iter_args(%arg6 = %5) -> (vector<4xi32>) {
// output|         %7 = affine.apply #map(%arg5)[%arg1]
// output|         %8 = affine.apply #map(%arg5)[%arg1]
// output|         %9 = arith.cmpi slt, %8, %c1 : index
// output|         %10 = vector.extract %4[%arg5] : i1 from vector<1xi1>
// output|         %11 = arith.andi %9, %10 : i1
// output|         %12 = scf.if %11 -> (vector<4xi32>) {
// output|           %13 = memref.load %arg0[%7, %3, %arg1] : memref<1x1x1xi32>
// output|           %14 = vector.insert %13, %arg6 [%arg5] : i32 into vector<4xi32>
// output|           scf.yield %14 : vector<4xi32>
// output|         } else {
// output|           scf.yield %arg6 : vector<4xi32>
// output|         }
// output|         scf.yield %12 : vector<4xi32>
// output|       }
// output|       memref.store %6, %0[%arg4] : memref<1xvector<4xi32>>
// output|     }
// output|     %2 = memref.load %alloca[] : memref<vector<1x4xi32>>
// output|     return %2 : vector<1x4xi32>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,36 @@
// detail| -#map = affine_map<(d0, d1, d2) -> (d1, d0)>
// detail| +#map = affine_map<(d0)[s0] -> (d0 + s0)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x1xi32>, %arg1: index, %arg2: i32, %arg3: vector<4x1xi1>) -> vector<1x4xi32> {
// detail| -    %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %arg2, %arg3 {in_bounds = [true, false], permutation_map = #map} : memref<1x1x1xi32>, vector<1x4xi32>
// detail| -    return %0 : vector<1x4xi32>
// detail| +    %c4 = arith.constant 4 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %alloca = memref.alloca() : memref<vector<1x4xi32>>
// detail| +    %alloca_0 = memref.alloca() : memref<vector<4x1xi1>>
// detail| +    memref.store %arg3, %alloca_0[] : memref<vector<4x1xi1>>
// detail| +    %0 = vector.type_cast %alloca : memref<vector<1x4xi32>> to memref<1xvector<4xi32>>
// detail| +    %1 = vector.type_cast %alloca_0 : memref<vector<4x1xi1>> to memref<4xvector<1xi1>>
// detail| +    scf.for %arg4 = %c0 to %c1 step %c1 {
// detail| +      %3 = affine.apply #map(%arg4)[%arg1]
// detail| +      %4 = memref.load %1[%arg4] : memref<4xvector<1xi1>>
// detail| +      %5 = vector.broadcast %arg2 : i32 to vector<4xi32>
// detail| +      %6 = scf.for %arg5 = %c0 to %c4 step %c1 iter_args(%arg6 = %5) -> (vector<4xi32>) {
// detail| +        %7 = affine.apply #map(%arg5)[%arg1]
// detail| +        %8 = affine.apply #map(%arg5)[%arg1]
// detail| +        %9 = arith.cmpi slt, %8, %c1 : index
// detail| +        %10 = vector.extract %4[%arg5] : i1 from vector<1xi1>
// detail| +        %11 = arith.andi %9, %10 : i1
// detail| +        %12 = scf.if %11 -> (vector<4xi32>) {
// detail| +          %13 = memref.load %arg0[%7, %3, %arg1] : memref<1x1x1xi32>
// detail| +          %14 = vector.insert %13, %arg6 [%arg5] : i32 into vector<4xi32>
// detail| +          scf.yield %14 : vector<4xi32>
// detail| +        } else {
// detail| +          scf.yield %arg6 : vector<4xi32>
// detail| +        }
// detail| +        scf.yield %12 : vector<4xi32>
// detail| +      }
// detail| +      memref.store %6, %0[%arg4] : memref<1xvector<4xi32>>
// detail| +    }
// detail| +    %2 = memref.load %alloca[] : memref<vector<1x4xi32>>
// detail| +    return %2 : vector<1x4xi32>
// detail|    }
// detail|  }
