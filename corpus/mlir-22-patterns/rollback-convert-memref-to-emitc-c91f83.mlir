// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: rollback
// message: it makes a change that rollback does not undo (forced, by failing the whole conversion; modified func.return, inserted arith.constant, changed the blocks of func.func)
// pass: convert-memref-to-emitc
// pattern: fold memref.extract_strided_metadata
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: patterns
// pipeline: builtin.module(convert-memref-to-emitc)
// signature: `fold memref.extract_strided_metadata` makes a change that rollback does not undo
// seen-with: convert-memref-to-emitc
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-memref-to-emitc)'

func.func @f(%arg0: memref<1xi32>) -> index {
  %0:4 = memref.extract_strided_metadata %arg0 : memref<1xi32> -> memref<i32>, index, index, index
  return %0#2 : index
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,7 +1,8 @@
// detail|  "builtin.module"() ({
// detail|    "func.func"() <{function_type = (memref<1xi32>) -> index, sym_name = "f"}> ({
// detail|    ^bb0(%arg0: memref<1xi32>):
// detail| -    %0:4 = "memref.extract_strided_metadata"(%arg0) : (memref<1xi32>) -> (memref<i32>, index, index, index)
// detail| -    "func.return"(%0#2) : (index) -> ()
// detail| +    %0 = "arith.constant"() <{value = 1 : index}> : () -> index
// detail| +    %1:4 = "memref.extract_strided_metadata"(%arg0) : (memref<1xi32>) -> (memref<i32>, index, index, index)
// detail| +    "func.return"(%0) : (index) -> ()
// detail|    }) : () -> ()
// detail|  }) : () -> ()
