// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected -4611686018427387904, got 4611686018427387904
// pass: convert-index-to-llvm
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(convert-index-to-llvm)
// entry: f
// input: 0
// input: 0
// expected: -4611686018427387904
// actual: 4611686018427387904
// signature: value
// involves: index.ceildivs
// seen-with: builtin.unrealized_conversion_cast convert-index-to-llvm i64 index.ceildivs llvm.func llvm.return
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(convert-index-to-llvm)'

"llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<i64 (i64, i64)>, linkage = #llvm.linkage<external>, sym_name = "f", visibility_ = 0 : i64}> ({
^bb0(%arg0: i64, %arg1: i64):
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %c2 = arith.constant 2 : index
  %0 = index.ceildivs %c-9223372036854775808, %c2
  %1 = builtin.unrealized_conversion_cast %0 : index to i64
  "llvm.return"(%1) : (i64) -> ()
}) : () -> ()
//
// custom| module {
// custom|   llvm.func @f(%arg0: i64, %arg1: i64) -> i64 {
// custom|     %c-9223372036854775808 = arith.constant -9223372036854775808 : index
// custom|     %c2 = arith.constant 2 : index
// custom|     %0 = index.ceildivs %c-9223372036854775808, %c2
// custom|     %1 = builtin.unrealized_conversion_cast %0 : index to i64
// custom|     llvm.return %1 : i64
// custom|   }
// custom| }
//
// output| module {
// output|   "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<i64 (i64, i64)>, linkage = #llvm.linkage<external>, sym_name = "f", visibility_ = 0 : i64}> ({
// output|   ^bb0(%arg0: i64, %arg1: i64):
// output|     %c-9223372036854775808 = arith.constant -9223372036854775808 : index
// output|     %c2 = arith.constant 2 : index
// output|     %0 = "llvm.mlir.constant"() <{value = 4611686018427387904 : i64}> : () -> i64
// output|     %1 = builtin.unrealized_conversion_cast %0 : i64 to index
// output|     %2 = builtin.unrealized_conversion_cast %1 : index to i64
// output|     "llvm.return"(%2) : (i64) -> ()
// output|   }) : () -> ()
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -3,8 +3,9 @@
// detail|    ^bb0(%arg0: i64, %arg1: i64):
// detail|      %c-9223372036854775808 = arith.constant -9223372036854775808 : index
// detail|      %c2 = arith.constant 2 : index
// detail| -    %0 = index.ceildivs %c-9223372036854775808, %c2
// detail| -    %1 = builtin.unrealized_conversion_cast %0 : index to i64
// detail| -    "llvm.return"(%1) : (i64) -> ()
// detail| +    %0 = "llvm.mlir.constant"() <{value = 4611686018427387904 : i64}> : () -> i64
// detail| +    %1 = builtin.unrealized_conversion_cast %0 : i64 to index
// detail| +    %2 = builtin.unrealized_conversion_cast %1 : index to i64
// detail| +    "llvm.return"(%2) : (i64) -> ()
// detail|    }) : () -> ()
// detail|  }
