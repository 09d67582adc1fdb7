// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: rollback
// message: it makes a change that rollback does not undo (forced, by failing the whole conversion; changed what follows arith.constant, changed the blocks of vector.mask, moved vector.outerproduct)
// pass: convert-memref-to-emitc
// pattern: fold vector.mask
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(convert-memref-to-emitc)
// signature: `fold vector.mask` makes a change that rollback does not undo
// seen-with: convert-memref-to-emitc
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-memref-to-emitc)'

func.func @f(%arg0: vector<2xi32>, %arg1: i32) {
  %cst = arith.constant dense<true> : vector<2xi1>
  %0 = vector.mask %cst {
    %1 = vector.outerproduct %arg0, %arg1, %arg0 : vector<2xi32>, i32
    vector.yield %1 : vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -2,9 +2,9 @@
// detail|    "func.func"() <{function_type = (vector<2xi32>, i32) -> (), sym_name = "f"}> ({
// detail|    ^bb0(%arg0: vector<2xi32>, %arg1: i32):
// detail|      %0 = "arith.constant"() <{value = dense<true> : vector<2xi1>}> : () -> vector<2xi1>
// detail| -    %1 = "vector.mask"(%0) ({
// detail| -      %2 = "vector.outerproduct"(%arg0, %arg1, %arg0) <{kind = #vector.kind<add>}> : (vector<2xi32>, i32, vector<2xi32>) -> vector<2xi32>
// detail| -      "vector.yield"(%2) : (vector<2xi32>) -> ()
// detail| +    %1 = "vector.outerproduct"(%arg0, %arg1, %arg0) <{kind = #vector.kind<add>}> : (vector<2xi32>, i32, vector<2xi32>) -> vector<2xi32>
// detail| +    %2 = "vector.mask"(%0) ({
// detail| +      "vector.yield"(<<NULL VALUE>>) : (<<NULL TYPE>>) -> ()
// detail|      }) : (vector<2xi1>) -> vector<2xi32>
// detail|      "func.return"() : () -> ()
// detail|    }) : () -> ()
