// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: unreachable-blocks: other ops are reported as legalized or not; the ops of unreachable blocks are never legalized
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: unreachable-blocks: out of step
// ops: 4
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1

func.func @f() -> index {
  "t.c"()[^bb2] : () -> ()
^bb1:  // no predecessors
  "t.c"()[^bb2] : () -> ()
^bb2:  // 3 preds: ^bb0, ^bb1, ^bb2
  "t.a"()[^bb2] : () -> ()
}
//
// detail| calls: applyPartialConversion
