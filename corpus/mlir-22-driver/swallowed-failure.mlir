// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: swallowed-failure: patterns are tried on other ops; a conversion of a value that returns a null type succeeds, with no types
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: swallowed-failure: out of step
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| by-value on
// patterns| type i16 impossible
// patterns| pattern t.b converter

func.func @f(%arg0: i16) {
  "t.b"(%arg0) : (i16) -> ()
  return
}
//
// detail| calls: applyPartialConversion
// detail| after 0 tries of patterns, which count from 0
// detail| expected: nothing more
// detail| MLIR tries: pattern 0 on 't.b' ()
