// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(buffer-results-to-out-params)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(buffer-results-to-out-params)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'func.constant' op reference to function with mismatched type
// pass: buffer-results-to-out-params
// priority: low
// needs: exotic-type
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(buffer-results-to-out-params)
// signature: reference to function with mismatched type
// seen-with: buffer-results-to-out-params
// ops: 7
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(buffer-results-to-out-params)'

func.func private @g2(%arg0: i32, %arg1: i32, %arg2: i32) -> (memref<1xi32>, memref<1x1xi32>, i32) {
  %0 = builtin.unrealized_conversion_cast to memref<1xi32>
  %1 = builtin.unrealized_conversion_cast to memref<1x1xi32>
  return %0, %1, %arg0 : memref<1xi32>, memref<1x1xi32>, i32
}
func.func @g1() {
  %f = constant @g2 : (i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32)
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (i32, i32, i32, memref<1xi32>, memref<1x1xi32>) -> i32, sym_name = "g2", sym_visibility = "private"}> ({
// output|   ^bb0(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: memref<1xi32>, %arg4: memref<1x1xi32>):
// output|     %1 = "builtin.unrealized_conversion_cast"() : () -> memref<1xi32>
// output|     %2 = "builtin.unrealized_conversion_cast"() : () -> memref<1x1xi32>
// output|     "memref.copy"(%1, %arg3) : (memref<1xi32>, memref<1xi32>) -> ()
// output|     "memref.copy"(%2, %arg4) : (memref<1x1xi32>, memref<1x1xi32>) -> ()
// output|     "func.return"(%arg0) : (i32) -> ()
// output|   }) : () -> ()
// output|   "func.func"() <{function_type = () -> (), sym_name = "g1"}> ({
// output|     %0 = "func.constant"() <{value = @g2}> : () -> ((i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32))
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:8:10: error: 'func.constant' op reference to function with mismatched type
// detail|     %f = constant @g2 : (i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32)
// detail|          ^
// detail| <stdin>:8:10: note: see current operation: %0 = "func.constant"() <{value = @g2}> : () -> ((i32, i32, i32) -> (memref<1xi32>, memref<1x1xi32>, i32))
