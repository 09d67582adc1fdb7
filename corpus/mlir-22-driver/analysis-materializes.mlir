// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: analysis-materializes: an analysis fails for want of a materialization; an analysis materializes the casts of its copy
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: analysis-materializes: an analysis fails for want of a materialization
// ops: 3
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| mode analysis
// patterns| legal ok
// patterns| pattern t.b
// patterns|   rewrite root ok.x none (f16) none

func.func @f() -> f32 {
  %0 = "t.b"() : () -> f32
  return %0 : f32
}
//
// detail| calls: applyAnalysisConversion, create, replaceOp
// detail| MLIR says: failed to legalize unresolved materialization from ('f16') to ('f32') that remained live after conversion
