// irsmith-finding: 1
// RUN: mlir-opt %s --mlir-print-op-generic -o %t
// RUN: mlir-opt %s | mlir-opt --mlir-print-op-generic -o %t.again
// RUN: diff %t %t.again
// END.
//
// kind: round-trip
// message: its own output does not parse: custom op 'cf.switch' integer value too large
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: round-trip
// pipeline: builtin.module()
// signature: custom op 'cf.switch' integer value too large
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22

func.func @g1(%arg0: i64) {
  cf.switch %arg0 : i64, [
    default: ^bb1,
    -1: ^bb1
  ]
^bb1:  // 2 preds: ^bb0, ^bb0
  return
}
//
// output| module {
// output|   func.func @g1(%arg0: i64) {
// output|     cf.switch %arg0 : i64, [
// output|       default: ^bb1,
// output|       18446744073709551615: ^bb1
// output|     ]
// output|   ^bb1:  // 2 preds: ^bb0, ^bb0
// output|     return
// output|   }
// output| }
