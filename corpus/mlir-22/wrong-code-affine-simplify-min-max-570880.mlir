// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [[[0, 0]]], got [[[0, 9223372036854743040]]]
// pass: affine-simplify-min-max
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// entry: f
// input: [[[0, 0]]]
// input: -9223372036854743041
// expected: [[[0, 0]]]
// actual: [[[0, 9223372036854743040]]]
// signature: value
// involves: affine.min arith.subi
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-simplify-min-max))'

#map = affine_map<()[s0] -> (s0, 4)>
#map1 = affine_map<()[s0] -> (0, s0)>
func.func @f(%arg0: memref<1x1x2xindex>, %arg1: index) {
  %c65535 = arith.constant 65535 : index
  %0 = affine.min #map()[%arg1]
  %1 = arith.subi %0, %c65535 : index
  %2 = affine.min #map1()[%1]
  affine.store %2, %arg0[0, 0, 1] : memref<1x1x2xindex>
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<1x1x2xindex>
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %c0_1 = arith.constant 0 : index
  %c0_2 = arith.constant 0 : index
  memref.store %c0, %alloc[%c0_0, %c0_1, %c0_2] : memref<1x1x2xindex>
  %c0_3 = arith.constant 0 : index
  %c0_4 = arith.constant 0 : index
  %c0_5 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %c0_3, %alloc[%c0_4, %c0_5, %c1] : memref<1x1x2xindex>
  %c-9223372036854743041 = arith.constant -9223372036854743041 : index
  call @f(%alloc, %c-9223372036854743041) : (memref<1x1x2xindex>, index) -> ()
  %c0_6 = arith.constant 0 : index
  %c0_7 = arith.constant 0 : index
  %c1_8 = arith.constant 1 : index
  %0 = memref.load %alloc[%c0_6, %c0_7, %c1_8] : memref<1x1x2xindex>
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| #map = affine_map<()[s0] -> (4, s0)>
// output| module {
// output|   func.func @f(%arg0: memref<1x1x2xindex>, %arg1: index) {
// output|     %c65535 = arith.constant 65535 : index
// output|     %0 = affine.min #map()[%arg1]
// output|     %1 = arith.subi %0, %c65535 : index
// output|     affine.store %1, %arg0[0, 0, 1] : memref<1x1x2xindex>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,12 +1,10 @@
// detail| -#map = affine_map<()[s0] -> (s0, 4)>
// detail| -#map1 = affine_map<()[s0] -> (0, s0)>
// detail| +#map = affine_map<()[s0] -> (4, s0)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<1x1x2xindex>, %arg1: index) {
// detail|      %c65535 = arith.constant 65535 : index
// detail|      %0 = affine.min #map()[%arg1]
// detail|      %1 = arith.subi %0, %c65535 : index
// detail| -    %2 = affine.min #map1()[%1]
// detail| -    affine.store %2, %arg0[0, 0, 1] : memref<1x1x2xindex>
// detail| +    affine.store %1, %arg0[0, 0, 1] : memref<1x1x2xindex>
// detail|      return
// detail|    }
// detail|  }
