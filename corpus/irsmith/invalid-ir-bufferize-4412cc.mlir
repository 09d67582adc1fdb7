// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: invalid-ir
// message: 'affine.if' op has an operand #0 that cannot be a symbol
// pass: bufferize
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(bufferize)
// signature: 'affine.if' op has an operand _ that cannot be a symbol
// ops: 10
// reproduce: irsmith check FILE --pipeline 'builtin.module(bufferize)'

#set = affine_set<()[s0, s1] : (0 >= 0)>
#set1 = affine_set<()[s0] : (0 >= 0)>
func.func @f(%arg0: tensor<1xindex>, %arg1: index) {
  affine.if #set()[%arg1, %arg1] {
    %0 = affine.if #set1()[%arg1] -> (index) {
      affine.yield %arg1 : index
    } else {
      %extracted = tensor.extract %arg0[%arg1] : tensor<1xindex>
      affine.yield %extracted : index
    }
    affine.if #set1()[%0] {
    }
  }
  return
}
//
// output| #set = affine_set<()[s0, s1] : (0 >= 0)>
// output| #set1 = affine_set<()[s0] : (0 >= 0)>
// output| module attributes {irsmith.interface = [@f]} {
// output|   func.func @f(%arg0: tensor<1xindex>, %arg1: index) {
// output|     %0 = bufferization.to_buffer %arg0 read_only : tensor<1xindex> to memref<1xindex>
// output|     affine.if #set()[%arg1, %arg1] {
// output|       %1 = affine.if #set1()[%arg1] -> (index) {
// output|         affine.yield %arg1 : index
// output|       } else {
// output|         %2 = memref.load %0[%arg1] : memref<1xindex>
// output|         affine.yield %2 : index
// output|       }
// output|       affine.if #set1()[%1] {
// output|       }
// output|     }
// output|     return
// output|   }
// output| }
