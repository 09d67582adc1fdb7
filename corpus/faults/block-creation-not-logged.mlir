// irsmith-finding: 1
// RUN: irsmith check %s --inject block-creation-not-logged --out %t
// END.
//
// kind: rollback
// message: a conversion that failed or only analysed changed the IR
// version: irsmith 0.1.0
// inject: block-creation-not-logged
// oracle: conversion
// pipeline: builtin.module()
// signature: a conversion that failed or only analysed changed the IR
// ops: 2
// reproduce: irsmith check FILE --inject block-creation-not-logged
//
// patterns| pattern-set 1
// patterns| mode analysis
// patterns| type i32 (i8,i8)
// patterns| stock functions

func.func @f(%arg0: i32, %arg1: f32, %arg2: i32) {
  return
}
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -8,4 +8,10 @@
// detail|      defines %0: i32
// detail|      defines %1: f32
// detail|      defines %2: i32
// detail| +  holds ^bb2
// detail| +    defines %3: i8
// detail| +    defines %4: i8
// detail| +    defines %5: f32
// detail| +    defines %6: i8
// detail| +    defines %7: i8
// detail|  op 2 'func.return' in ^bb1
