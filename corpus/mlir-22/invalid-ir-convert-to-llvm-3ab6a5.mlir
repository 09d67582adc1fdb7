// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: invalid-ir
// message: 'scf.for' op expects region #0 to have 0 or 1 blocks
// pass: convert-to-llvm
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: rollback-modes
// pipeline: builtin.module(convert-to-llvm)
// signature: expects region _ to have _ or _ blocks
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-to-llvm)'

func.func @f(%arg0: i32) {
  scf.for %arg1 = %arg0 to %arg0 step %arg0 : i32 {
    memref.alloca_scope {
    }
  }
  return
}
//
// detail| <stdin>:3:5: error: 'scf.for' op expects region #0 to have 0 or 1 blocks
// detail|     scf.for %arg1 = %arg0 to %arg0 step %arg0 : i32 {
// detail|     ^
// detail| <stdin>:3:5: note: see current operation:
// detail| "scf.for"(%arg0, %arg0, %arg0) ({
// detail| ^bb0(%arg1: i32):
// detail|   %0 = "llvm.intr.stacksave"() : () -> !llvm.ptr
// detail|   "llvm.br"()[^bb1] : () -> ()
// detail| ^bb1:  // pred: ^bb0
// detail|   "llvm.intr.stackrestore"(%0) : (!llvm.ptr) -> ()
// detail|   "llvm.br"()[^bb2] : () -> ()
// detail| ^bb2:  // pred: ^bb1
// detail|   "scf.yield"() : () -> ()
// detail| }) : (i32, i32, i32) -> ()
