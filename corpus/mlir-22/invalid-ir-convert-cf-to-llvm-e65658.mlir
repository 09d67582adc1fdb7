// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(convert-cf-to-llvm)' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: type mismatch for bb argument #0 of successor #0
// pass: convert-cf-to-llvm
// pattern: BranchOpLowering
// priority: low
// needs: unreachable-block
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-cf-to-llvm)
// signature: bystander
// involves: cf.br
// seen-with: cf.br convert-cf-to-llvm
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-cf-to-llvm)'

func.func @f(%arg0: index, %arg1: index) {
  cf.br ^bb2
^bb1(%0: i1, %1: index):  // no predecessors
  cf.br ^bb3(%arg1 : index)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg0 : index)
^bb3(%2: index):  // 2 preds: ^bb1, ^bb2
  cf.br ^bb4
^bb4:  // pred: ^bb3
  return
}
//
// output| "builtin.module"() ({
// output|   "func.func"() <{function_type = (index, index) -> (), sym_name = "f"}> ({
// output|   ^bb0(%arg0: index, %arg1: index):
// output|     %0 = "builtin.unrealized_conversion_cast"(%arg0) : (index) -> i64
// output|     "llvm.br"()[^bb2] : () -> ()
// output|   ^bb1(%1: i1, %2: index):  // no predecessors
// output|     "cf.br"(%arg1)[^bb3] : (index) -> ()
// output|   ^bb2:  // pred: ^bb0
// output|     "llvm.br"(%0)[^bb3] : (i64) -> ()
// output|   ^bb3(%3: i64):  // 2 preds: ^bb1, ^bb2
// output|     "llvm.br"()[^bb4] : () -> ()
// output|   ^bb4:  // pred: ^bb3
// output|     "func.return"() : () -> ()
// output|   }) : () -> ()
// output| }) : () -> ()
//
// detail| <stdin>:5:5: error: type mismatch for bb argument #0 of successor #0
// detail|     cf.br ^bb3(%arg1 : index)
// detail|     ^
// detail| <stdin>:5:5: note: see current operation: "cf.br"(%arg1)[^bb3] : (index) -> ()
