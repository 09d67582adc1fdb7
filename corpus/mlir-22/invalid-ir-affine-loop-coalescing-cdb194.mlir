// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' -o %t 2>%t.log \
// RUN:   || not mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-coalescing))' --verify-each=false -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='Stack dump' --implicit-check-not=Sanitizer
// RUN: not grep -E 'Stack dump|Sanitizer|runtime error:|Assertion' %t.log
// CHECK: {{:[0-9]+}}: error:
// END.
//
// kind: invalid-ir
// message: 'affine.yield' op types mismatch between yield op and its parent
// pass: affine-loop-coalescing
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// signature: types mismatch between yield op and its parent
// seen-with: affine-loop-coalescing
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(affine-loop-coalescing))'

func.func @f(%arg0: index) {
  %0 = affine.for %arg1 = 0 to 4 iter_args(%arg2 = %arg0) -> (index) {
    %1 = affine.for %arg3 = 0 to 3 iter_args(%arg4 = %arg0) -> (index) {
      affine.yield %arg4 : index
    }
    affine.yield %1 : index
  }
  return
}
//
// detail| <stdin>:7:7: error: 'affine.yield' op types mismatch between yield op and its parent
// detail|       affine.yield %1 : index
// detail|       ^
// detail| <stdin>:7:7: note: see current operation: "affine.yield"(<<UNKNOWN SSA VALUE>>) : (<<NULL TYPE>>) -> ()
