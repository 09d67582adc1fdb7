// irsmith-finding: 1
// RUN: mlir-opt %s --pass-pipeline='builtin.module(math-expand-ops)' \
// RUN:   | mlir-opt --pass-pipeline='builtin.module(convert-math-to-llvm,convert-math-to-libm,convert-vector-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN:   | mlir-runner --entry-point-result=i64 --shared-libs=%mlir_c_runner_utils \
// RUN:   | FileCheck %s --match-full-lines
// CHECK: 2147483648
// END.
//
// kind: wrong-code
// message: result 0: expected -0.0, got -1.0
// pass: math-expand-ops
// pattern: pattern math.round
// priority: high
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(math-expand-ops)
// entry: f
// input: -0.49999997
// expected: -0.0
// actual: -1.0
// signature: value
// involves: math.roundeven
// seen-with: math-expand-ops math.roundeven
// ops: 3
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(math-expand-ops)'

func.func @f(%arg0: f32) -> f32 {
  %0 = math.roundeven %arg0 : f32
  return %0 : f32
}
func.func @main() -> i64 {
  %cst = arith.constant -0.49999997 : f32
  %0 = call @f(%cst) : (f32) -> f32
  %1 = arith.bitcast %0 : f32 to i32
  %2 = arith.cmpf uno, %0, %0 : f32
  %3 = arith.extui %1 : i32 to i64
  %4 = arith.extui %2 : i1 to i64
  return %3 : i64
}
//
// output| module {
// output|   func.func @f(%arg0: f32) -> f32 {
// output|     %cst = arith.constant 5.000000e-01 : f32
// output|     %cst_0 = arith.constant 1.000000e+00 : f32
// output|     %c0_i32 = arith.constant 0 : i32
// output|     %c1_i32 = arith.constant 1 : i32
// output|     %c-1_i32 = arith.constant -1 : i32
// output|     %c23_i32 = arith.constant 23 : i32
// output|     %c31_i32 = arith.constant 31 : i32
// output|     %c127_i32 = arith.constant 127 : i32
// output|     %c4194304_i32 = arith.constant 4194304 : i32
// output|     %c8388607_i32 = arith.constant 8388607 : i32
// output|     %c255_i32 = arith.constant 255 : i32
// output|     %0 = arith.bitcast %arg0 : f32 to i32
// output|     %1 = math.copysign %cst, %arg0 : f32
// output|     %2 = arith.addf %arg0, %1 : f32
// output|     %3 = arith.fptosi %2 : f32 to i64
// output|     %4 = arith.sitofp %3 : i64 to f32
// output|     %5 = math.copysign %4, %2 : f32
// output|     %6 = arith.bitcast %arg0 : f32 to i32
// output|     %7 = arith.shrui %6, %c23_i32 : i32
// output|     %8 = arith.andi %7, %c255_i32 : i32
// output|     %9 = arith.subi %8, %c127_i32 : i32
// output|     %10 = arith.cmpi sge, %9, %c23_i32 : i32
// output|     %11 = arith.select %10, %arg0, %5 : f32
// output|     %12 = arith.bitcast %11 : f32 to i32
// output|     %13 = arith.shrui %0, %c23_i32 : i32
// output|     %14 = arith.andi %13, %c255_i32 : i32
// output|     %15 = arith.subi %14, %c127_i32 : i32
// output|     %16 = arith.shrui %12, %c23_i32 : i32
// output|     %17 = arith.andi %16, %c255_i32 : i32
// output|     %18 = arith.subi %17, %c127_i32 : i32
// output|     %19 = arith.cmpi eq, %18, %c0_i32 : i32
// output|     %20 = arith.subi %18, %c1_i32 : i32
// output|     %21 = arith.maxsi %20, %c0_i32 : i32
// output|     %22 = arith.minsi %21, %c31_i32 : i32
// output|     %23 = arith.shrui %c8388607_i32, %22 : i32
// output|     %24 = arith.andi %12, %23 : i32
// output|     %25 = arith.cmpi ne, %24, %c0_i32 : i32
// output|     %26 = arith.ori %25, %19 : i1
// output|     %27 = arith.cmpi eq, %15, %c-1_i32 : i32
// output|     %28 = arith.maxsi %15, %c0_i32 : i32
// output|     %29 = arith.minsi %28, %c31_i32 : i32
// output|     %30 = arith.shrui %c4194304_i32, %29 : i32
// output|     %31 = arith.select %27, %c0_i32, %30 : i32
// output|     %32 = arith.maxsi %15, %c0_i32 : i32
// output|     %33 = arith.minsi %32, %c31_i32 : i32
// output|     %34 = arith.shrui %c8388607_i32, %33 : i32
// output|     %35 = arith.andi %0, %34 : i32
// output|     %36 = arith.cmpi eq, %35, %31 : i32
// output|     %37 = arith.cmpi sge, %15, %c-1_i32 : i32
// output|     %38 = arith.cmpi slt, %15, %c23_i32 : i32
// output|     %39 = arith.andi %36, %38 : i1
// output|     %40 = arith.andi %39, %37 : i1
// output|     %41 = math.copysign %cst_0, %arg0 : f32
// output|     %42 = arith.subf %11, %41 : f32
// output|     %43 = arith.andi %26, %40 : i1
// output|     %44 = arith.select %43, %42, %11 : f32
// output|     %45 = math.copysign %44, %arg0 : f32
// output|     return %45 : f32
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,6 +1,62 @@
// detail|  module {
// detail|    func.func @f(%arg0: f32) -> f32 {
// detail| -    %0 = math.roundeven %arg0 : f32
// detail| -    return %0 : f32
// detail| +    %cst = arith.constant 5.000000e-01 : f32
// detail| +    %cst_0 = arith.constant 1.000000e+00 : f32
// detail| +    %c0_i32 = arith.constant 0 : i32
// detail| +    %c1_i32 = arith.constant 1 : i32
// detail| +    %c-1_i32 = arith.constant -1 : i32
// detail| +    %c23_i32 = arith.constant 23 : i32
// detail| +    %c31_i32 = arith.constant 31 : i32
// detail| +    %c127_i32 = arith.constant 127 : i32
// detail| +    %c4194304_i32 = arith.constant 4194304 : i32
// detail| +    %c8388607_i32 = arith.constant 8388607 : i32
// detail| +    %c255_i32 = arith.constant 255 : i32
// detail| +    %0 = arith.bitcast %arg0 : f32 to i32
// detail| +    %1 = math.copysign %cst, %arg0 : f32
// detail| +    %2 = arith.addf %arg0, %1 : f32
// detail| +    %3 = arith.fptosi %2 : f32 to i64
// detail| +    %4 = arith.sitofp %3 : i64 to f32
// detail| +    %5 = math.copysign %4, %2 : f32
// detail| +    %6 = arith.bitcast %arg0 : f32 to i32
// detail| +    %7 = arith.shrui %6, %c23_i32 : i32
// detail| +    %8 = arith.andi %7, %c255_i32 : i32
// detail| +    %9 = arith.subi %8, %c127_i32 : i32
// detail| +    %10 = arith.cmpi sge, %9, %c23_i32 : i32
// detail| +    %11 = arith.select %10, %arg0, %5 : f32
// detail| +    %12 = arith.bitcast %11 : f32 to i32
// detail| +    %13 = arith.shrui %0, %c23_i32 : i32
// detail| +    %14 = arith.andi %13, %c255_i32 : i32
// detail| +    %15 = arith.subi %14, %c127_i32 : i32
// detail| +    %16 = arith.shrui %12, %c23_i32 : i32
// detail| +    %17 = arith.andi %16, %c255_i32 : i32
// detail| +    %18 = arith.subi %17, %c127_i32 : i32
// detail| +    %19 = arith.cmpi eq, %18, %c0_i32 : i32
// detail| +    %20 = arith.subi %18, %c1_i32 : i32
// detail| +    %21 = arith.maxsi %20, %c0_i32 : i32
// detail| +    %22 = arith.minsi %21, %c31_i32 : i32
// detail| +    %23 = arith.shrui %c8388607_i32, %22 : i32
// detail| +    %24 = arith.andi %12, %23 : i32
// detail| +    %25 = arith.cmpi ne, %24, %c0_i32 : i32
// detail| +    %26 = arith.ori %25, %19 : i1
// detail| +    %27 = arith.cmpi eq, %15, %c-1_i32 : i32
// detail| +    %28 = arith.maxsi %15, %c0_i32 : i32
// detail| +    %29 = arith.minsi %28, %c31_i32 : i32
// detail| +    %30 = arith.shrui %c4194304_i32, %29 : i32
// detail| +    %31 = arith.select %27, %c0_i32, %30 : i32
// detail| +    %32 = arith.maxsi %15, %c0_i32 : i32
// detail| +    %33 = arith.minsi %32, %c31_i32 : i32
// detail| +    %34 = arith.shrui %c8388607_i32, %33 : i32
// detail| +    %35 = arith.andi %0, %34 : i32
// detail| +    %36 = arith.cmpi eq, %35, %31 : i32
// detail| +    %37 = arith.cmpi sge, %15, %c-1_i32 : i32
// detail| +    %38 = arith.cmpi slt, %15, %c23_i32 : i32
// detail| +    %39 = arith.andi %36, %38 : i1
// detail| +    %40 = arith.andi %39, %37 : i1
// detail| +    %41 = math.copysign %cst_0, %arg0 : f32
// detail| +    %42 = arith.subf %11, %41 : f32
// detail| +    %43 = arith.andi %26, %40 : i1
// detail| +    %44 = arith.select %43, %42, %11 : f32
// detail| +    %45 = math.copysign %44, %arg0 : f32
// detail| +    return %45 : f32
// detail|    }
// detail|  }
