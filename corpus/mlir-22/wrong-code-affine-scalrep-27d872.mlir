// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-scalrep))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm{force-32bit-vector-indices=false},finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 32
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [0, 32], got [0, 0]
// pass: affine-scalrep
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-scalrep))
// entry: f
// input: [0, 0]
// input: 0
// input: [31, 32]
// expected: [0, 32]
// actual: [0, 0]
// signature: value
// involves: affine.vector_store
// seen-with: affine-scalrep affine.store affine.vector_store
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-scalrep))'

func.func @f(%arg0: memref<2xindex>, %arg1: index, %arg2: vector<2xindex>) {
  affine.vector_store %arg2, %arg0[symbol(%arg1)] : memref<2xindex>, vector<2xindex>
  affine.store %arg1, %arg0[symbol(%arg1)] : memref<2xindex>
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<2xindex>
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  memref.store %c0, %alloc[%c0_0] : memref<2xindex>
  %c0_1 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %c0_1, %alloc[%c1] : memref<2xindex>
  %c0_2 = arith.constant 0 : index
  %cst = arith.constant dense<[31, 32]> : vector<2xindex>
  call @f(%alloc, %c0_2, %cst) : (memref<2xindex>, index, vector<2xindex>) -> ()
  %c1_3 = arith.constant 1 : index
  %0 = memref.load %alloc[%c1_3] : memref<2xindex>
  %1 = arith.index_cast %0 : index to i64
  return %1 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: memref<2xindex>, %arg1: index, %arg2: vector<2xindex>) {
// output|     affine.store %arg1, %arg0[symbol(%arg1)] : memref<2xindex>
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,5 @@
// detail|  module {
// detail|    func.func @f(%arg0: memref<2xindex>, %arg1: index, %arg2: vector<2xindex>) {
// detail| -    affine.vector_store %arg2, %arg0[symbol(%arg1)] : memref<2xindex>, vector<2xindex>
// detail|      affine.store %arg1, %arg0[symbol(%arg1)] : memref<2xindex>
// detail|      return
// detail|    }
