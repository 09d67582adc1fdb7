// irsmith-finding: 1
// RUN: mlir-opt %s --mlir-print-op-generic -o %t
// RUN: mlir-opt %s | mlir-opt --mlir-print-op-generic -o %t.again
// RUN: diff %t %t.again
// END.
//
// kind: round-trip
// message: its own output does not parse: result number not allowed in argument list
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: round-trip
// pipeline: builtin.module()
// signature: result number not allowed in argument list
// ops: 10
// reproduce: irsmith check FILE --opt mlir-opt-22

func.func @g4() -> (i16, i1) {
  %c0_i16 = arith.constant 0 : i16
  %false = arith.constant false
  return %c0_i16, %false : i16, i1
}
func.func @g2(%arg0: i16) {
  cf.br ^bb1
^bb1:  // pred: ^bb0
  %0:2 = call @g4() : () -> (i16, i1)
  "cf.switch"(%arg0, %0#0, %0#0)[^bb2, ^bb2] {case_operand_segments = array<i32: 1>, case_values = dense<4> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 1, 1>} : (i16, i16, i16) -> ()
^bb2(%1: i16):  // 2 preds: ^bb1, ^bb1
  cf.br ^bb3
^bb3:  // pred: ^bb2
  return
}
//
// custom| module {
// custom|   func.func @g4() -> (i16, i1) {
// custom|     %c0_i16 = arith.constant 0 : i16
// custom|     %false = arith.constant false
// custom|     return %c0_i16, %false : i16, i1
// custom|   }
// custom|   func.func @g2(%arg0: i16) {
// custom|     cf.br ^bb1
// custom|   ^bb1:  // pred: ^bb0
// custom|     %0:2 = call @g4() : () -> (i16, i1)
// custom|     cf.switch %arg0 : i16, [
// custom|       default: ^bb2(%0#0 : i16),
// custom|       4: ^bb2(%0#0 : i16)
// custom|     ]
// custom|   ^bb2(%1: i16):  // 2 preds: ^bb1, ^bb1
// custom|     cf.br ^bb3
// custom|   ^bb3:  // pred: ^bb2
// custom|     return
// custom|   }
// custom| }
//
// output| module {
// output|   func.func @g4() -> (i16, i1) {
// output|     %c0_i16 = arith.constant 0 : i16
// output|     %false = arith.constant false
// output|     return %c0_i16, %false : i16, i1
// output|   }
// output|   func.func @g2(%arg0: i16) {
// output|     cf.br ^bb1
// output|   ^bb1:  // pred: ^bb0
// output|     %0:2 = call @g4() : () -> (i16, i1)
// output|     cf.switch %arg0 : i16, [
// output|       default: ^bb2(%0#0 : i16),
// output|       4: ^bb2(%0#0 : i16)
// output|     ]
// output|   ^bb2(%1: i16):  // 2 preds: ^bb1, ^bb1
// output|     cf.br ^bb3
// output|   ^bb3:  // pred: ^bb2
// output|     return
// output|   }
// output| }
