// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-structures))' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(memref-expand,expand-strided-metadata,lower-affine,convert-scf-to-cf,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 0
// END.
//
// kind: wrong-code
// message: memory of argument 0: expected [0], got [2147483647]
// pass: affine-simplify-structures
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-simplify-structures))
// entry: f
// input: [2147483647]
// input: 9223372036854775806
// input: 0
// expected: [0]
// actual: [2147483647]
// signature: value
// involves: affine.if
// seen-with: affine-simplify-structures affine.if affine.store
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-simplify-structures))'

#set = affine_set<()[s0] : (s0 ceildiv 5 >= 0)>
func.func @f(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
  affine.if #set()[%arg1] {
    affine.store %arg2, %arg0[] : memref<i32>
  }
  return
}
func.func @main() -> i64 {
  %alloc = memref.alloc() : memref<i32>
  %c2147483647_i32 = arith.constant 2147483647 : i32
  memref.store %c2147483647_i32, %alloc[] : memref<i32>
  %c9223372036854775806 = arith.constant 9223372036854775806 : index
  %c0_i32 = arith.constant 0 : i32
  call @f(%alloc, %c9223372036854775806, %c0_i32) : (memref<i32>, index, i32) -> ()
  %0 = memref.load %alloc[] : memref<i32>
  %1 = arith.extsi %0 : i32 to i64
  return %1 : i64
}
//
// output| #set = affine_set<()[s0] : ((s0 + 4) floordiv 5 >= 0, -s0 + ((s0 + 4) floordiv 5) * 5 >= 0, s0 - ((s0 + 4) floordiv 5) * 5 + 4 >= 0)>
// output| module {
// output|   func.func @f(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
// output|     affine.if #set()[%arg1] {
// output|       affine.store %arg2, %arg0[] : memref<i32>
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,4 +1,4 @@
// detail| -#set = affine_set<()[s0] : (s0 ceildiv 5 >= 0)>
// detail| +#set = affine_set<()[s0] : ((s0 + 4) floordiv 5 >= 0, -s0 + ((s0 + 4) floordiv 5) * 5 >= 0, s0 - ((s0 + 4) floordiv 5) * 5 + 4 >= 0)>
// detail|  module {
// detail|    func.func @f(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
// detail|      affine.if #set()[%arg1] {
