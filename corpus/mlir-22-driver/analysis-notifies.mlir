// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: driver-contract
// message: analysis-notifies: an analysis notifies the listener of changes; an analysis commits the conversion of its copy
// version: MLIR 22.1.8
// oracle: mlir-conversion
// pipeline: builtin.module()
// signature: analysis-notifies: an analysis notifies the listener of changes
// ops: 2
// reproduce: irsmith check FILE
//
// patterns| pattern-set 1
// patterns| mode analysis
// patterns| listener on
// patterns| type i32 (f16,i64)
// patterns| stock functions

func.func @f(%arg0: i32) -> i32 {
  return %arg0 : i32
}
//
// detail| calls: applyAnalysisConversion, convertRegionTypes, modifyOpInPlace, create, replaceOp
