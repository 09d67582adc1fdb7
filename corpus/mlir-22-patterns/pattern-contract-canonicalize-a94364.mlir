// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: pattern-contract
// message: it changes the IR without telling the rewriter (modified func.return)
// pass: canonicalize
// pattern: ReplaceIfYieldWithConditionOrValue
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(canonicalize)
// signature: `ReplaceIfYieldWithConditionOrValue` changes the IR without telling the rewriter
// seen-with: canonicalize
// ops: 8
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(canonicalize)'

func.func @f(%arg0: i1, %arg1: i32) -> i1 {
  %true = arith.constant true
  %0 = arith.xori %arg0, %true : i1
  %1 = scf.if %0 -> (i1) {
    %2 = arith.cmpi ugt, %arg1, %arg1 : i32
    scf.yield %2 : i1
  } else {
    scf.yield %arg0 : i1
  }
  return %1 : i1
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -10,6 +10,6 @@
// detail|        %4 = "arith.constant"() <{value = false}> : () -> i1
// detail|        "scf.yield"(%4) : (i1) -> ()
// detail|      }) : (i1) -> i1
// detail| -    "func.return"(%3) : (i1) -> ()
// detail| +    "func.return"(%arg0) : (i1) -> ()
// detail|    }) : () -> ()
// detail|  }) : () -> ()
