// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: wrong-code
// message: the output does not terminate
// pass: arith-emulate-wide-int
// version: irsmith 0.1.0
// oracle: passes
// pipeline: builtin.module(arith-emulate-wide-int)
// entry: f
// input: 11
// input: 1
// input: 7
// input: 1
// expected: defined behaviour
// actual: the output does not terminate
// signature: the output does not terminate
// involves: scf.while
// ops: 11
// reproduce: irsmith check FILE --pipeline 'builtin.module(arith-emulate-wide-int)'

func.func @f(%arg0: i32, %arg1: i64, %arg2: i64, %arg3: i32) {
  %0 = scf.while (%arg4 = %arg1) : (i64) -> i64 {
    %1 = arith.cmpi slt, %arg4, %arg2 : i64
    scf.condition(%1) %arg4 : i64
  } do {
  ^bb0(%arg4: i64):
    scf.for %arg5 = %arg3 to %arg0 step %arg3 : i32 {
      %2 = arith.divsi %arg4, %arg4 : i64
      %3 = arith.divsi %2, %2 : i64
    }
    %1 = arith.addi %arg4, %arg1 : i64
    scf.yield %1 : i64
  }
  return
}
func.func @main() {
  %c11_i32 = arith.constant 11 : i32
  %c1_i64 = arith.constant 1 : i64
  %c7_i64 = arith.constant 7 : i64
  %c1_i32 = arith.constant 1 : i32
  call @f(%c11_i32, %c1_i64, %c7_i64, %c1_i32) : (i32, i64, i64, i32) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: i32, %arg1: i64, %arg2: i64, %arg3: i32) {
// output|     %c32_i64 = arith.constant 32 : i64
// output|     %0 = arith.shrui %arg2, %c32_i64 : i64
// output|     %1 = arith.trunci %arg2 : i64 to i32
// output|     %2 = arith.trunci %0 : i64 to i32
// output|     %c32_i64_0 = arith.constant 32 : i64
// output|     %3 = arith.shrui %arg1, %c32_i64_0 : i64
// output|     %4 = arith.trunci %arg1 : i64 to i32
// output|     %5 = arith.trunci %3 : i64 to i32
// output|     %6:2 = scf.while (%arg4 = %4, %arg5 = %5) : (i32, i32) -> (i32, i32) {
// output|       %7 = arith.cmpi ult, %arg4, %1 : i32
// output|       %8 = arith.cmpi slt, %arg5, %2 : i32
// output|       %9 = arith.cmpi eq, %arg5, %2 : i32
// output|       %10 = arith.select %9, %7, %8 : i1
// output|       scf.condition(%10) %arg4, %arg5 : i32, i32
// output|     } do {
// output|     ^bb0(%arg4: i32, %arg5: i32):
// output|       scf.for %arg6 = %arg3 to %arg0 step %arg3 : i32 {
// output|         %c31_i32 = arith.constant 31 : i32
// output|         %12 = arith.shrsi %arg5, %c31_i32 : i32
// output|         %c31_i32_1 = arith.constant 31 : i32
// output|         %13 = arith.shrsi %arg5, %c31_i32_1 : i32
// output|         %14 = arith.xori %arg4, %12 : i32
// output|         %15 = arith.xori %arg5, %12 : i32
// output|         %16 = arith.subi %14, %12 : i32
// output|         %17 = arith.subi %15, %12 : i32
// output|         %18 = arith.cmpi ult, %14, %12 : i32
// output|         %19 = arith.extui %18 : i1 to i32
// output|         %20 = arith.subi %17, %19 : i32
// output|         %21 = arith.xori %arg4, %13 : i32
// output|         %22 = arith.xori %arg5, %13 : i32
// output|         %23 = arith.subi %21, %13 : i32
// output|         %24 = arith.subi %22, %13 : i32
// output|         %25 = arith.cmpi ult, %21, %13 : i32
// output|         %26 = arith.extui %25 : i1 to i32
// output|         %27 = arith.subi %24, %26 : i32
// output|         %c0 = arith.constant 0 : index
// output|         %c64 = arith.constant 64 : index
// output|         %c1 = arith.constant 1 : index
// output|         %c0_i32 = arith.constant 0 : i32
// output|         %28:4 = scf.for %arg7 = %c0 to %c64 step %c1 iter_args(%arg8 = %16, %arg9 = %20, %arg10 = %c0_i32, %arg11 = %c0_i32) -> (i32, i32, i32, i32) {
// output|           %c1_i32 = arith.constant 1 : i32
// output|           %c31_i32_8 = arith.constant 31 : i32
// output|           %62 = arith.shli %arg8, %c1_i32 : i32
// output|           %63 = arith.shli %arg9, %c1_i32 : i32
// output|           %64 = arith.shli %arg10, %c1_i32 : i32
// output|           %65 = arith.shli %arg11, %c1_i32 : i32
// output|           %66 = arith.shrui %arg8, %c31_i32_8 : i32
// output|           %67 = arith.ori %63, %66 : i32
// output|           %68 = arith.shrui %arg9, %c31_i32_8 : i32
// output|           %69 = arith.ori %64, %68 : i32
// output|           %70 = arith.shrui %arg10, %c31_i32_8 : i32
// output|           %71 = arith.ori %65, %70 : i32
// output|           %72 = arith.cmpi uge, %69, %23 : i32
// output|           %73 = arith.cmpi uge, %71, %27 : i32
// output|           %74 = arith.cmpi eq, %71, %27 : i32
// output|           %75 = arith.select %74, %72, %73 : i1
// output|           %76 = arith.subi %69, %23 : i32
// output|           %77 = arith.subi %71, %27 : i32
// output|           %78 = arith.cmpi ult, %69, %23 : i32
// output|           %79 = arith.extui %78 : i1 to i32
// output|           %80 = arith.subi %77, %79 : i32
// output|           %81 = arith.select %75, %76, %69 : i32
// output|           %82 = arith.select %75, %80, %71 : i32
// output|           %83 = arith.extui %75 : i1 to i32
// output|           %84 = arith.ori %62, %83 : i32
// output|           scf.yield %84, %67, %81, %82 : i32, i32, i32, i32
// output|         }
// output|         %29 = arith.xori %12, %13 : i32
// output|         %30 = arith.xori %28#0, %29 : i32
// output|         %31 = arith.xori %28#1, %29 : i32
// output|         %32 = arith.subi %30, %29 : i32
// output|         %33 = arith.subi %31, %29 : i32
// output|         %34 = arith.cmpi ult, %30, %29 : i32
// output|         %35 = arith.extui %34 : i1 to i32
// output|         %36 = arith.subi %33, %35 : i32
// output|         %c31_i32_2 = arith.constant 31 : i32
// output|         %37 = arith.shrsi %36, %c31_i32_2 : i32
// output|         %c31_i32_3 = arith.constant 31 : i32
// output|         %38 = arith.shrsi %36, %c31_i32_3 : i32
// output|         %39 = arith.xori %32, %37 : i32
// output|         %40 = arith.xori %36, %37 : i32
// output|         %41 = arith.subi %39, %37 : i32
// output|         %42 = arith.subi %40, %37 : i32
// output|         %43 = arith.cmpi ult, %39, %37 : i32
// output|         %44 = arith.extui %43 : i1 to i32
// output|         %45 = arith.subi %42, %44 : i32
// output|         %46 = arith.xori %32, %38 : i32
// output|         %47 = arith.xori %36, %38 : i32
// output|         %48 = arith.subi %46, %38 : i32
// output|         %49 = arith.subi %47, %38 : i32
// output|         %50 = arith.cmpi ult, %46, %38 : i32
// output|         %51 = arith.extui %50 : i1 to i32
// output|         %52 = arith.subi %49, %51 : i32
// output|         %c0_4 = arith.constant 0 : index
// output|         %c64_5 = arith.constant 64 : index
// output|         %c1_6 = arith.constant 1 : index
// output|         %c0_i32_7 = arith.constant 0 : i32
// output|         %53:4 = scf.for %arg7 = %c0_4 to %c64_5 step %c1_6 iter_args(%arg8 = %41, %arg9 = %45, %arg10 = %c0_i32_7, %arg11 = %c0_i32_7) -> (i32, i32, i32, i32) {
// output|           %c1_i32 = arith.constant 1 : i32
// output|           %c31_i32_8 = arith.constant 31 : i32
// output|           %62 = arith.shli %arg8, %c1_i32 : i32
// output|           %63 = arith.shli %arg9, %c1_i32 : i32
// output|           %64 = arith.shli %arg10, %c1_i32 : i32
// output|           %65 = arith.shli %arg11, %c1_i32 : i32
// output|           %66 = arith.shrui %arg8, %c31_i32_8 : i32
// output|           %67 = arith.ori %63, %66 : i32
// output|           %68 = arith.shrui %arg9, %c31_i32_8 : i32
// output|           %69 = arith.ori %64, %68 : i32
// output|           %70 = arith.shrui %arg10, %c31_i32_8 : i32
// output|           %71 = arith.ori %65, %70 : i32
// output|           %72 = arith.cmpi uge, %69, %48 : i32
// output|           %73 = arith.cmpi uge, %71, %52 : i32
// output|           %74 = arith.cmpi eq, %71, %52 : i32
// output|           %75 = arith.select %74, %72, %73 : i1
// output|           %76 = arith.subi %69, %48 : i32
// output|           %77 = arith.subi %71, %52 : i32
// output|           %78 = arith.cmpi ult, %69, %48 : i32
// output|           %79 = arith.extui %78 : i1 to i32
// output|           %80 = arith.subi %77, %79 : i32
// output|           %81 = arith.select %75, %76, %69 : i32
// output|           %82 = arith.select %75, %80, %71 : i32
// output|           %83 = arith.extui %75 : i1 to i32
// output|           %84 = arith.ori %62, %83 : i32
// output|           scf.yield %84, %67, %81, %82 : i32, i32, i32, i32
// output|         }
// output|         %54 = arith.xori %37, %38 : i32
// output|         %55 = arith.xori %53#0, %54 : i32
// output|         %56 = arith.xori %53#1, %54 : i32
// output|         %57 = arith.subi %55, %54 : i32
// output|         %58 = arith.subi %56, %54 : i32
// output|         %59 = arith.cmpi ult, %55, %54 : i32
// output|         %60 = arith.extui %59 : i1 to i32
// output|         %61 = arith.subi %58, %60 : i32
// output|       }
// output|       %7 = arith.addi %arg4, %4 : i32
// output|       %8 = arith.addi %arg5, %5 : i32
// output|       %9 = arith.cmpi ult, %7, %arg4 : i32
// output|       %10 = arith.extui %9 : i1 to i32
// output|       %11 = arith.addi %8, %10 : i32
// output|       scf.yield %7, %11 : i32, i32
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,16 +1,145 @@
// detail|  module {
// detail|    func.func @f(%arg0: i32, %arg1: i64, %arg2: i64, %arg3: i32) {
// detail| -    %0 = scf.while (%arg4 = %arg1) : (i64) -> i64 {
// detail| -      %1 = arith.cmpi slt, %arg4, %arg2 : i64
// detail| -      scf.condition(%1) %arg4 : i64
// detail| +    %c32_i64 = arith.constant 32 : i64
// detail| +    %0 = arith.shrui %arg2, %c32_i64 : i64
// detail| +    %1 = arith.trunci %arg2 : i64 to i32
// detail| +    %2 = arith.trunci %0 : i64 to i32
// detail| +    %c32_i64_0 = arith.constant 32 : i64
// detail| +    %3 = arith.shrui %arg1, %c32_i64_0 : i64
// detail| +    %4 = arith.trunci %arg1 : i64 to i32
// detail| +    %5 = arith.trunci %3 : i64 to i32
// detail| +    %6:2 = scf.while (%arg4 = %4, %arg5 = %5) : (i32, i32) -> (i32, i32) {
// detail| +      %7 = arith.cmpi ult, %arg4, %1 : i32
// detail| +      %8 = arith.cmpi slt, %arg5, %2 : i32
// detail| +      %9 = arith.cmpi eq, %arg5, %2 : i32
// detail| +      %10 = arith.select %9, %7, %8 : i1
// detail| +      scf.condition(%10) %arg4, %arg5 : i32, i32
// detail|      } do {
// detail| -    ^bb0(%arg4: i64):
// detail| -      scf.for %arg5 = %arg3 to %arg0 step %arg3 : i32 {
// detail| -        %2 = arith.divsi %arg4, %arg4 : i64
// detail| -        %3 = arith.divsi %2, %2 : i64
// detail| +    ^bb0(%arg4: i32, %arg5: i32):
// detail| +      scf.for %arg6 = %arg3 to %arg0 step %arg3 : i32 {
// detail| +        %c31_i32 = arith.constant 31 : i32
// detail| +        %12 = arith.shrsi %arg5, %c31_i32 : i32
// detail| +        %c31_i32_1 = arith.constant 31 : i32
// detail| +        %13 = arith.shrsi %arg5, %c31_i32_1 : i32
// detail| +        %14 = arith.xori %arg4, %12 : i32
// detail| +        %15 = arith.xori %arg5, %12 : i32
// detail| +        %16 = arith.subi %14, %12 : i32
// detail| +        %17 = arith.subi %15, %12 : i32
// detail| +        %18 = arith.cmpi ult, %14, %12 : i32
// detail| +        %19 = arith.extui %18 : i1 to i32
// detail| +        %20 = arith.subi %17, %19 : i32
// detail| +        %21 = arith.xori %arg4, %13 : i32
// detail| +        %22 = arith.xori %arg5, %13 : i32
// detail| +        %23 = arith.subi %21, %13 : i32
// detail| +        %24 = arith.subi %22, %13 : i32
// detail| +        %25 = arith.cmpi ult, %21, %13 : i32
// detail| +        %26 = arith.extui %25 : i1 to i32
// detail| +        %27 = arith.subi %24, %26 : i32
// detail| +        %c0 = arith.constant 0 : index
// detail| +        %c64 = arith.constant 64 : index
// detail| +        %c1 = arith.constant 1 : index
// detail| +        %c0_i32 = arith.constant 0 : i32
// detail| +        %28:4 = scf.for %arg7 = %c0 to %c64 step %c1 iter_args(%arg8 = %16, %arg9 = %20, %arg10 = %c0_i32, %arg11 = %c0_i32) -> (i32, i32, i32, i32) {
// detail| +          %c1_i32 = arith.constant 1 : i32
// detail| +          %c31_i32_8 = arith.constant 31 : i32
// detail| +          %62 = arith.shli %arg8, %c1_i32 : i32
// detail| +          %63 = arith.shli %arg9, %c1_i32 : i32
// detail| +          %64 = arith.shli %arg10, %c1_i32 : i32
// detail| +          %65 = arith.shli %arg11, %c1_i32 : i32
// detail| +          %66 = arith.shrui %arg8, %c31_i32_8 : i32
// detail| +          %67 = arith.ori %63, %66 : i32
// detail| +          %68 = arith.shrui %arg9, %c31_i32_8 : i32
// detail| +          %69 = arith.ori %64, %68 : i32
// detail| +          %70 = arith.shrui %arg10, %c31_i32_8 : i32
// detail| +          %71 = arith.ori %65, %70 : i32
// detail| +          %72 = arith.cmpi uge, %69, %23 : i32
// detail| +          %73 = arith.cmpi uge, %71, %27 : i32
// detail| +          %74 = arith.cmpi eq, %71, %27 : i32
// detail| +          %75 = arith.select %74, %72, %73 : i1
// detail| +          %76 = arith.subi %69, %23 : i32
// detail| +          %77 = arith.subi %71, %27 : i32
// detail| +          %78 = arith.cmpi ult, %69, %23 : i32
// detail| +          %79 = arith.extui %78 : i1 to i32
// detail| +          %80 = arith.subi %77, %79 : i32
// detail| +          %81 = arith.select %75, %76, %69 : i32
// detail| +          %82 = arith.select %75, %80, %71 : i32
// detail| +          %83 = arith.extui %75 : i1 to i32
// detail| +          %84 = arith.ori %62, %83 : i32
// detail| +          scf.yield %84, %67, %81, %82 : i32, i32, i32, i32
// detail| +        }
// detail| +        %29 = arith.xori %12, %13 : i32
// detail| +        %30 = arith.xori %28#0, %29 : i32
// detail| +        %31 = arith.xori %28#1, %29 : i32
// detail| +        %32 = arith.subi %30, %29 : i32
// detail| +        %33 = arith.subi %31, %29 : i32
// detail| +        %34 = arith.cmpi ult, %30, %29 : i32
// detail| +        %35 = arith.extui %34 : i1 to i32
// detail| +        %36 = arith.subi %33, %35 : i32
// detail| +        %c31_i32_2 = arith.constant 31 : i32
// detail| +        %37 = arith.shrsi %36, %c31_i32_2 : i32
// detail| +        %c31_i32_3 = arith.constant 31 : i32
// detail| +        %38 = arith.shrsi %36, %c31_i32_3 : i32
// detail| +        %39 = arith.xori %32, %37 : i32
// detail| +        %40 = arith.xori %36, %37 : i32
// detail| +        %41 = arith.subi %39, %37 : i32
// detail| +        %42 = arith.subi %40, %37 : i32
// detail| +        %43 = arith.cmpi ult, %39, %37 : i32
// detail| +        %44 = arith.extui %43 : i1 to i32
// detail| +        %45 = arith.subi %42, %44 : i32
// detail| +        %46 = arith.xori %32, %38 : i32
// detail| +        %47 = arith.xori %36, %38 : i32
// detail| +        %48 = arith.subi %46, %38 : i32
// detail| +        %49 = arith.subi %47, %38 : i32
// detail| +        %50 = arith.cmpi ult, %46, %38 : i32
// detail| +        %51 = arith.extui %50 : i1 to i32
// detail| +        %52 = arith.subi %49, %51 : i32
// detail| +        %c0_4 = arith.constant 0 : index
// detail| +        %c64_5 = arith.constant 64 : index
// detail| +        %c1_6 = arith.constant 1 : index
// detail| +        %c0_i32_7 = arith.constant 0 : i32
// detail| +        %53:4 = scf.for %arg7 = %c0_4 to %c64_5 step %c1_6 iter_args(%arg8 = %41, %arg9 = %45, %arg10 = %c0_i32_7, %arg11 = %c0_i32_7) -> (i32, i32, i32, i32) {
// detail| +          %c1_i32 = arith.constant 1 : i32
// detail| +          %c31_i32_8 = arith.constant 31 : i32
// detail| +          %62 = arith.shli %arg8, %c1_i32 : i32
// detail| +          %63 = arith.shli %arg9, %c1_i32 : i32
// detail| +          %64 = arith.shli %arg10, %c1_i32 : i32
// detail| +          %65 = arith.shli %arg11, %c1_i32 : i32
// detail| +          %66 = arith.shrui %arg8, %c31_i32_8 : i32
// detail| +          %67 = arith.ori %63, %66 : i32
// detail| +          %68 = arith.shrui %arg9, %c31_i32_8 : i32
// detail| +          %69 = arith.ori %64, %68 : i32
// detail| +          %70 = arith.shrui %arg10, %c31_i32_8 : i32
// detail| +          %71 = arith.ori %65, %70 : i32
// detail| +          %72 = arith.cmpi uge, %69, %48 : i32
// detail| +          %73 = arith.cmpi uge, %71, %52 : i32
// detail| +          %74 = arith.cmpi eq, %71, %52 : i32
// detail| +          %75 = arith.select %74, %72, %73 : i1
// detail| +          %76 = arith.subi %69, %48 : i32
// detail| +          %77 = arith.subi %71, %52 : i32
// detail| +          %78 = arith.cmpi ult, %69, %48 : i32
// detail| +          %79 = arith.extui %78 : i1 to i32
// detail| +          %80 = arith.subi %77, %79 : i32
// detail| +          %81 = arith.select %75, %76, %69 : i32
// detail| +          %82 = arith.select %75, %80, %71 : i32
// detail| +          %83 = arith.extui %75 : i1 to i32
// detail| +          %84 = arith.ori %62, %83 : i32
// detail| +          scf.yield %84, %67, %81, %82 : i32, i32, i32, i32
// detail| +        }
// detail| +        %54 = arith.xori %37, %38 : i32
// detail| +        %55 = arith.xori %53#0, %54 : i32
// detail| +        %56 = arith.xori %53#1, %54 : i32
// detail| +        %57 = arith.subi %55, %54 : i32
// detail| +        %58 = arith.subi %56, %54 : i32
// detail| +        %59 = arith.cmpi ult, %55, %54 : i32
// detail| +        %60 = arith.extui %59 : i1 to i32
// detail| +        %61 = arith.subi %58, %60 : i32
// detail|        }
// detail| -      %1 = arith.addi %arg4, %arg1 : i64
// detail| -      scf.yield %1 : i64
// detail| +      %7 = arith.addi %arg4, %4 : i32
// detail| +      %8 = arith.addi %arg5, %5 : i32
// detail| +      %9 = arith.cmpi ult, %7, %arg4 : i32
// detail| +      %10 = arith.extui %9 : i1 to i32
// detail| +      %11 = arith.addi %8, %10 : i32
// detail| +      scf.yield %7, %11 : i32, i32
// detail|      }
// detail|      return
// detail|    }
