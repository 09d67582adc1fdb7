// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(finalize-memref-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'memref.get_global' op 'm1' does not reference a valid global memref
// pass: finalize-memref-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(finalize-memref-to-llvm)
// signature: _ does not reference a valid global memref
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
// detail| <stdin>:76:10: error: 'memref.get_global' op 'm1' does not reference a valid global memref
// detail|     %0 = memref.get_global @m1 : memref<1x1xi32>
// detail|          ^
// detail| <stdin>:76:10: note: see current operation: %0 = "memref.get_global"() <{name = @m1}> : () -> memref<1x1xi32>
