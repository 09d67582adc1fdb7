// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' | FileCheck %s
// CHECK: module
// END.
//
// kind: invalid-ir
// message: 'affine.for' op expects region #0 to have 0 or 1 blocks
// pass: convert-cf-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-llvm)
// signature: expects region _ to have _ or _ blocks
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-llvm)'

func.func @f(%arg0: i1) {
  affine.for %arg1 = 1 to 1 {
    cf.assert %arg0, "holds"
  }
  return
}
//
// detail| <stdin>:3:5: error: 'affine.for' op expects region #0 to have 0 or 1 blocks
// detail|     affine.for %arg1 = 1 to 1 {
// detail|     ^
// detail| <stdin>:3:5: note: see current operation:
// detail| "affine.for"() <{lowerBoundMap = affine_map<() -> (1)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> (1)>}> ({
// detail| ^bb0(%arg1: index):
// detail|   "llvm.cond_br"(%arg0)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// detail| ^bb1:  // pred: ^bb0
// detail|   "affine.yield"() : () -> ()
// detail| ^bb2:  // pred: ^bb0
// detail|   %0 = "llvm.mlir.addressof"() <{global_name = @assert_msg}> : () -> !llvm.ptr
// detail|   %1 = "llvm.getelementptr"(%0) <{elem_type = !llvm.array<6 x i8>, noWrapFlags = 0 : i32, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr) -> !llvm.ptr
// detail|   "llvm.call"(%1) <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @puts, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i
// detail|   "llvm.call"() <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @abort, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i3
// detail|   "llvm.unreachable"() : () -> ()
// detail| }) : () -> ()
