// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: 'memref.generic_atomic_rmw' op needs a body without effects
// pass: bufferize
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(bufferize)
// signature: 'memref.generic_atomic_rmw' op needs a body without effects
// ops: 5
// reproduce: irsmith check FILE --pipeline 'builtin.module(bufferize)'

func.func @f(%arg0: tensor<1xi32>, %arg1: memref<1x1x1xi32>, %arg2: index) {
  %0 = memref.generic_atomic_rmw %arg1[%arg2, %arg2, %arg2] : memref<1x1x1xi32> {
  ^bb0(%arg3: i32):
    %extracted = tensor.extract %arg0[%arg2] : tensor<1xi32>
    memref.atomic_yield %extracted : i32
  }
  return
}
//
// output| module attributes {irsmith.interface = [@f]} {
// output|   func.func @f(%arg0: tensor<1xi32>, %arg1: memref<1x1x1xi32>, %arg2: index) {
// output|     %0 = bufferization.to_buffer %arg0 read_only : tensor<1xi32> to memref<1xi32>
// output|     %1 = "memref.generic_atomic_rmw"(%arg1, %arg2, %arg2, %arg2) ({
// output|     ^bb0(%arg3: i32):
// output|       %2 = memref.load %0[%arg2] : memref<1xi32>
// output|       memref.atomic_yield %2 : i32
// output|     }) : (memref<1x1x1xi32>, index, index, index) -> i32
// output|     return
// output|   }
// output| }
