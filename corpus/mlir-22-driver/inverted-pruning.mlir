// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: inverted-pruning: a pattern is tried out of turn; a pattern whose products cannot be legalized is tried first instead of never
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: inverted-pruning: out of step
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.a
// patterns| pattern t.a generates=(u.stuck)

func.func @f() {
  "t.a"() : () -> ()
  return
}
//
// detail| calls: applyPartialConversion
// detail| after 0 tries of patterns, which count from 0
// detail| expected: pattern 0 on 't.a'
// detail| MLIR tries: pattern 1 on 't.a'
