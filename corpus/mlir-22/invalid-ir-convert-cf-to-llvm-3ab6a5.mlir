// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'scf.for' op expects region #0 to have 0 or 1 blocks
// pass: convert-cf-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-llvm)
// signature: expects region _ to have _ or _ blocks
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-llvm)'

func.func @f(%arg0: i1, %arg1: i32) {
  scf.for %arg2 = %arg1 to %arg1 step %arg1 : i32 {
    cf.assert %arg0, "holds"
  }
  return
}
//
// detail| <stdin>:3:5: error: 'scf.for' op expects region #0 to have 0 or 1 blocks
// detail|     scf.for %arg2 = %arg1 to %arg1 step %arg1 : i32 {
// detail|     ^
// detail| <stdin>:3:5: note: see current operation:
// detail| "scf.for"(%arg1, %arg1, %arg1) ({
// detail| ^bb0(%arg2: i32):
// detail|   "llvm.cond_br"(%arg0)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// detail| ^bb1:  // pred: ^bb0
// detail|   "scf.yield"() : () -> ()
// detail| ^bb2:  // pred: ^bb0
// detail|   %0 = "llvm.mlir.addressof"() <{global_name = @assert_msg}> : () -> !llvm.ptr
// detail|   %1 = "llvm.getelementptr"(%0) <{elem_type = !llvm.array<6 x i8>, noWrapFlags = 0 : i32, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr) -> !llvm.ptr
// detail|   "llvm.call"(%1) <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @puts, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i
// detail|   "llvm.call"() <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @abort, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i3
// detail|   "llvm.unreachable"() : () -> ()
// detail| }) : (i32, i32, i32) -> ()
