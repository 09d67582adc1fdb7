// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-vector-to-xegpu)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'xegpu.store' op operand #0 must be fixed-length vector of 1-bit signless integer or 4-bit signless integer or 8-bit signless integer or 16-bit signless integer or 32-bit signless integer or 64-bit signless integer or 1-bit signed integer or 8-bit signed integer or 16-bit signed integer or 32-bit signed integer or 64-bit signed integer or 1-bit unsigned integer or 8-bit unsigned integer or 16-bit unsigned integer or 32-bit unsigned integer or 64-bit unsigned integer or 16-bit float or 32-bit float or 64-bit float or bfloat16 type or tf32 type values or 1-bit signless integer or 4-bit signless integer or 8-bit signless integer or 16-bit signless integer or 32-bit signless integer or 64-bit signless integer or 1-bit signed integer or 8-bit signed integer or 16-bit signed integer or 32-bit signed integer or 64-bit signed integer or 1-bit unsigned integer or 8-bit unsigned integer or 16-bit unsigned integer or 32-bit unsigned integer or 64-bit unsigned integer or 16-bit float or 32-bit float or 64-bit float or bfloat16 type or tf32 type, but got 'vector<1xindex>'
// pass: convert-vector-to-xegpu
// pattern: ScatterLowering
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-vector-to-xegpu)
// signature: " _ must be fixed-length vector of _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit float or _-bit float or _-bit float or bfloat16 type or tf32 type values or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signless integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit signed integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit unsigned integer or _-bit float or _-bit float or _-bit float or bfloat16 type or tf32 type, but got _"
// seen-with: convert-vector-to-xegpu
// ops: 4
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-vector-to-xegpu)'

func.func @f(%arg0: memref<1xindex>, %arg1: vector<1xi1>, %arg2: index, %arg3: vector<1xindex>) {
  %cst = arith.constant dense<0> : vector<1xi32>
  vector.scatter %arg0[%arg2] [%cst], %arg1, %arg3 : memref<1xindex>, vector<1xi32>, vector<1xi1>, vector<1xindex>
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (memref<1xindex>, vector<1xi1>, index, vector<1xindex>) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: memref<1xindex>, %arg1: vector<1xi1>, %arg2: index, %arg3: vector<1xindex>):
// output|     %0 = "vector.broadcast"(%arg2) : (index) -> vector<1xindex>
// output|     %1 = "memref.extract_aligned_pointer_as_index"(%arg0) : (memref<1xindex>) -> index
// output|     %2 = "arith.index_cast"(%1) : (index) -> i64
// output|     "xegpu.store"(%arg3, %2, %0, %arg1) : (vector<1xindex>, i64, vector<1xindex>, vector<1xi1>) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:4:5: error: 'xegpu.store' op operand #0 must be fixed-length vector of 1-bit signless integer or 4-bit signless integer or 8-bit signless integer or 16-bit signless integer or 32-bit signless
// detail|     vector.scatter %arg0[%arg2] [%cst], %arg1, %arg3 : memref<1xindex>, vector<1xi32>, vector<1xi1>, vector<1xindex>
// detail|     ^
// detail| <stdin>:4:5: note: see current operation: "xegpu.store"(%arg3, %2, %0, %arg1) : (vector<1xindex>, i64, vector<1xindex>, vector<1xi1>) -> ()
