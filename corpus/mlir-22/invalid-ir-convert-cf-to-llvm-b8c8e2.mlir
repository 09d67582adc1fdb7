// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'scf.for' op expects region #0 to have 0 or 1 blocks
// pass: convert-cf-to-llvm
// pattern: AssertOpLowering
// priority: low
// needs: pass-order
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-llvm)
// signature: expects region _ to have _ or _ blocks
// seen-with: convert-cf-to-llvm
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-llvm)'

func.func @f(%arg0: i1, %arg1: i32) {
  scf.for %arg2 = %arg1 to %arg1 step %arg1 : i32 {
    cf.assert %arg0, "holds"
  }
  return
}
//
// output| "builtin.module"() ({
// output|   "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void ()>, linkage = #llvm.linkage<external>, sym_name = "abort", visibility_ = 0 : i64}> ({
// output|   }) : () -> ()
// output|   "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void (ptr)>, linkage = #llvm.linkage<external>, sym_name = "puts", visibility_ = 0 : i64}> ({
// output|   }) : () -> ()
// output|   "llvm.mlir.global"() <{addr_space = 0 : i32, constant, global_type = !llvm.array<6 x i8>, linkage = #llvm.linkage<private>, sym_name = "assert_msg", value = dense<[104, 111, 108, 100, 115, 0]> : tensor<6xi8>, visibility_ = 0 : i64}> ({
// output|   }) : () -> ()
// output|   "func.func"() <{function_type = (i1, i32) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: i1, %arg1: i32):
// output|     "scf.for"(%arg1, %arg1, %arg1) ({
// output|     ^bb0(%arg2: i32):
// output|       "llvm.cond_br"(%arg0)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// output|     ^bb1:  // pred: ^bb0
// output|       "scf.yield"() : () -> ()
// output|     ^bb2:  // pred: ^bb0
// output|       %0 = "llvm.mlir.addressof"() <{global_name = @assert_msg}> : () -> !llvm.ptr
// output|       %1 = "llvm.getelementptr"(%0) <{elem_type = !llvm.array<6 x i8>, noWrapFlags = 0 : i32, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr) -> !llvm.ptr
// output|       "llvm.call"(%1) <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @puts, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
// output|       "llvm.call"() <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @abort, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
// output|       "llvm.unreachable"() : () -> ()
// output|     }) : (i32, i32, i32) -> ()
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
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
