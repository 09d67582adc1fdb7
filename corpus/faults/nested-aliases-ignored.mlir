// irsmith-finding: 1
// RUN: irsmith check %s --inject nested-aliases-ignored --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected [0], got poison
// pass: buffer-deallocation
// version: irsmith 0.1.0
// inject: nested-aliases-ignored
// oracle: passes
// pipeline: builtin.module(buffer-deallocation)
// entry: f
// input: [0]
// input: 1
// input: 0
// expected: [0]
// actual: poison
// signature: poison
// involves: scf.if
// ops: 7
// reproduce: irsmith check FILE --pipeline 'builtin.module(buffer-deallocation)' --inject nested-aliases-ignored

func.func @f(%arg0: memref<1xindex>, %arg1: i1, %arg2: index) -> memref<1xindex> {
  %0 = scf.if %arg1 -> (memref<1xindex>) {
    %alloc = memref.alloc() : memref<1xindex>
    memref.store %arg2, %alloc[%arg2] : memref<1xindex>
    scf.yield %alloc : memref<1xindex>
  } else {
    scf.yield %arg0 : memref<1xindex>
  }
  return %0 : memref<1xindex>
}
func.func @main() -> memref<1xindex> {
  %alloc = memref.alloc() : memref<1xindex>
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  memref.store %c0, %alloc[%c0_0] : memref<1xindex>
  %true = arith.constant true
  %c0_1 = arith.constant 0 : index
  %0 = call @f(%alloc, %true, %c0_1) : (memref<1xindex>, i1, index) -> memref<1xindex>
  return %0 : memref<1xindex>
}
//
// output| module {
// output|   func.func @f(%arg0: memref<1xindex>, %arg1: i1, %arg2: index) -> memref<1xindex> {
// output|     %0:2 = scf.if %arg1 -> (memref<1xindex>, i1) {
// output|       %alloc = memref.alloc() : memref<1xindex>
// output|       memref.store %arg2, %alloc[%arg2] : memref<1xindex>
// output|       %true = arith.constant true
// output|       bufferization.dealloc (%alloc : memref<1xindex>) if (%true)
// output|       %false = arith.constant false
// output|       scf.yield %alloc, %false : memref<1xindex>, i1
// output|     } else {
// output|       %false = arith.constant false
// output|       scf.yield %arg0, %false : memref<1xindex>, i1
// output|     }
// output|     %1 = bufferization.dealloc (%0#0 : memref<1xindex>) if (%0#1) retain (%0#0 : memref<1xindex>)
// output|     return %0#0 : memref<1xindex>
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,12 +1,17 @@
// detail|  module {
// detail|    func.func @f(%arg0: memref<1xindex>, %arg1: i1, %arg2: index) -> memref<1xindex> {
// detail| -    %0 = scf.if %arg1 -> (memref<1xindex>) {
// detail| +    %0:2 = scf.if %arg1 -> (memref<1xindex>, i1) {
// detail|        %alloc = memref.alloc() : memref<1xindex>
// detail|        memref.store %arg2, %alloc[%arg2] : memref<1xindex>
// detail| -      scf.yield %alloc : memref<1xindex>
// detail| +      %true = arith.constant true
// detail| +      bufferization.dealloc (%alloc : memref<1xindex>) if (%true)
// detail| +      %false = arith.constant false
// detail| +      scf.yield %alloc, %false : memref<1xindex>, i1
// detail|      } else {
// detail| -      scf.yield %arg0 : memref<1xindex>
// detail| +      %false = arith.constant false
// detail| +      scf.yield %arg0, %false : memref<1xindex>, i1
// detail|      }
// detail| -    return %0 : memref<1xindex>
// detail| +    %1 = bufferization.dealloc (%0#0 : memref<1xindex>) if (%0#1) retain (%0#0 : memref<1xindex>)
// detail| +    return %0#0 : memref<1xindex>
// detail|    }
// detail|  }
