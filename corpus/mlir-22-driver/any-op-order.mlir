// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: any-op-order: a pattern is tried out of turn; depth does not count between a pattern for any op and a pattern for one op
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: any-op-order: out of step
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.b generates=(t.n)
// patterns| pattern *
// patterns| pattern t.n

func.func @f() {
  "t.b"() : () -> ()
  return
}
//
// detail| calls: applyPartialConversion
// detail| after 1 tries of patterns, which count from 0
// detail| expected: pattern 1 on ''
// detail| MLIR tries: pattern 0 on 't.b'
