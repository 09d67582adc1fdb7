// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: cyclic-depth: a pattern is tried out of turn; the depth of an op in a cycle of patterns depends on the order of a hash table
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: cyclic-depth: out of step
// ops: 2
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| pattern t.a
// patterns| pattern t.a benefit=3 generates=(t.b)
// patterns| pattern t.b
// patterns| pattern t.b benefit=3 generates=(t.a)

"t.a"() : () -> ()
"t.b"() : () -> ()
//
// detail| calls: applyPartialConversion
// detail| after 2 tries of patterns, which count from 0
// detail| expected: pattern 2 on 't.b'
// detail| MLIR tries: pattern 3 on 't.b'
