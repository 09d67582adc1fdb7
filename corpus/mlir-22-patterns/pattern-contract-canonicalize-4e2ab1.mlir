// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: pattern-contract
// message: it leaves IR that does not verify ('arith.constant' op requires attribute 'value')
// pass: canonicalize
// pattern: RemoveStaticallyOobBufferLoads<mlir::amdgpu::RawBufferLoadOp>
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(canonicalize)
// signature: `RemoveStaticallyOobBufferLoads<mlir::amdgpu::RawBufferLoadOp>` leaves IR that does not verify
// seen-with: canonicalize
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: memref<1xf32>) {
  %c-1_i32 = arith.constant -1 : i32
  %0 = "amdgpu.raw_buffer_load"(%arg0, %c-1_i32) <{boundsCheck = true, operandSegmentSizes = array<i32: 1, 1, 0>}> : (memref<1xf32>, i32) -> memref<1xf32>
  "amdgpu.raw_buffer_store"(%0, %0, %c-1_i32, %c-1_i32) <{boundsCheck = false, operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (memref<1xf32>, memref<1xf32>, i32, i32) -> ()
  return
}
//
// custom| module {
// custom|   func.func @f(%arg0: memref<1xf32>) {
// custom|     %c-1_i32 = arith.constant -1 : i32
// custom|     %0 = amdgpu.raw_buffer_load %arg0[%c-1_i32] : memref<1xf32>, i32 -> memref<1xf32>
// custom|     amdgpu.raw_buffer_store {boundsCheck = false} %0 -> %0[%c-1_i32] sgprOffset %c-1_i32 : memref<1xf32> -> memref<1xf32>, i32
// custom|     return
// custom|   }
// custom| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,7 +2,7 @@
// detail|    "func.func"() <{function_type = (memref<1xf32>) -> (), sym_name = "f"}> ({
// detail|    ^bb0(%arg0: memref<1xf32>):
// detail|      %0 = "arith.constant"() <{value = -1 : i32}> : () -> i32
// detail| -    %1 = "amdgpu.raw_buffer_load"(%arg0, %0) <{boundsCheck = true, operandSegmentSizes = array<i32: 1, 1, 0>}> : (memref<1xf32>, i32) -> memref<1xf32>
// detail| +    %1 = "arith.constant"() : () -> memref<1xf32>
// detail|      "amdgpu.raw_buffer_store"(%1, %1, %0, %0) <{boundsCheck = false, operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (memref<1xf32>, memref<1xf32>, i32, i32) -> ()
// detail|      "func.return"() : () -> ()
// detail|    }) : () -> ()
