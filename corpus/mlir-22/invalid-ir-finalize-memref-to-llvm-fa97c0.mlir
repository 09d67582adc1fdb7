// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'memref.get_global' op 'm1' does not reference a valid global memref
// pass: finalize-memref-to-llvm
// pattern: GlobalMemrefOpLowering
// priority: low
// needs: unreachable-block
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(finalize-memref-to-llvm)
// signature: _ does not reference a valid global memref
// seen-with: finalize-memref-to-llvm
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(finalize-memref-to-llvm)'

memref.global @m1 : memref<1x1xi32>
func.func @f() {
  return
^bb1:  // no predecessors
  %0 = memref.get_global @m1 : memref<1x1xi32>
  return
}
//
// output| "builtin.module"() ({
// output|   "llvm.mlir.global"() <{addr_space = 0 : i32, global_type = !llvm.array<1 x array<1 x i32>>, linkage = #llvm.linkage<external>, sym_name = "m1", visibility_ = 0 : i64}> ({
// output|   }) : () -> ()
// output|   "func.func"() <{function_type = () -> (), sym_name = "f"}> ({
// output|     "func.return"() : () -> ()
// output|   ^bb1:  // no predecessors
// output|     %0 = "memref.get_global"() <{name = @m1}> : () -> memref<1x1xi32>
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:6:10: error: 'memref.get_global' op 'm1' does not reference a valid global memref
// detail|     %0 = memref.get_global @m1 : memref<1x1xi32>
// detail|          ^
// detail| <stdin>:6:10: note: see current operation: %0 = "memref.get_global"() <{name = @m1}> : () -> memref<1x1xi32>
