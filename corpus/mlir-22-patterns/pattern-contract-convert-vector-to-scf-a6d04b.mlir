// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: pattern-contract
// message: it leaves IR that does not verify ('vector.mask' op expects only one operation to mask)
// pass: convert-vector-to-scf
// pattern: lowering_n_d_unrolled::UnrollTransferReadConversion
// priority: low
// needs: non-default-option
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(convert-vector-to-scf{full-unroll=true})
// signature: `lowering_n_d_unrolled::UnrollTransferReadConversion` leaves IR that does not verify
// seen-with: convert-vector-to-scf
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-scf{full-unroll=true})'

func.func @f(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32, %arg3: vector<1x1xi1>) -> vector<1x1xi32> {
  %0 = vector.mask %arg3 {
    %1 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true, true]} : memref<1x1xi32>, vector<1x1xi32>
    vector.yield %1 : vector<1x1xi32>
  } : vector<1x1xi1> -> vector<1x1xi32>
  return %0 : vector<1x1xi32>
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,8 +2,12 @@
// detail|    "func.func"() <{function_type = (memref<1x1xi32>, index, i32, vector<1x1xi1>) -> vector<1x1xi32>, sym_name = "f"}> ({
// detail|    ^bb0(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32, %arg3: vector<1x1xi1>):
// detail|      %0 = "vector.mask"(%arg3) ({
// detail| -      %1 = "vector.transfer_read"(%arg0, %arg1, %arg1, %arg2) <{in_bounds = [true, true], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> (d0, d1)>}> : (memref<1x1xi32>, index, index, i32) -> vector<1x1xi32>
// detail| -      "vector.yield"(%1) : (vector<1x1xi32>) -> ()
// detail| +      %1 = "vector.broadcast"(%arg2) : (i32) -> vector<1x1xi32>
// detail| +      %2 = "arith.constant"() <{value = 0 : index}> : () -> index
// detail| +      %3 = "affine.apply"(%arg1) <{map = affine_map<()[s0] -> (s0)>}> : (index) -> index
// detail| +      %4 = "vector.transfer_read"(%arg0, %3, %arg1, %arg2) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (memref<1x1xi32>, index, index, i32) -> vector<1xi32>
// detail| +      %5 = "vector.insert"(%4, %1) <{static_position = array<i64: 0>}> : (vector<1xi32>, vector<1x1xi32>) -> vector<1x1xi32>
// detail| +      "vector.yield"(%5) : (vector<1x1xi32>) -> ()
// detail|      }) : (vector<1x1xi1>) -> vector<1x1xi32>
// detail|      "func.return"(%0) : (vector<1x1xi32>) -> ()
// detail|    }) : () -> ()
