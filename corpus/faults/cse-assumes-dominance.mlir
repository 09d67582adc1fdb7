// irsmith-finding: 1
// RUN: irsmith check %s --inject cse-assumes-dominance --out %t
// END.
//
// kind: use-after-free
// message: a result of 'arith.constant' was used by 'graph.sink' after it was freed during cse
// pass: cse
// version: irsmith 0.1.0
// inject: cse-assumes-dominance
// oracle: passes
// pipeline: builtin.module(cse)
// ops: 3
// reproduce: irsmith check FILE --pipeline 'builtin.module(cse)' --inject cse-assumes-dominance

%false = arith.constant false
"graph.sink"(%false_0, %false, %false) : (i1, i1, i1) -> ()
%false_0 = arith.constant false
