// irsmith-finding: 1
// RUN: irsmith check %s --inject inline-deletes-early --out %t
// END.
//
// kind: use-after-free
// message: 'func.func' was used during inline after it was freed during inline
// pass: inline
// version: irsmith 0.1.0
// inject: inline-deletes-early
// oracle: passes
// pipeline: builtin.module(inline)
// ops: 6
// reproduce: irsmith check FILE --pipeline 'builtin.module(inline)' --inject inline-deletes-early

func.func private @r1(%arg0: i32) -> i32 {
  %0 = call @r2(%arg0) : (i32) -> i32
  return %0 : i32
}
func.func @r2(%arg0: i32) -> i32 {
  %0 = call @r1(%arg0) : (i32) -> i32
  return %0 : i32
}
