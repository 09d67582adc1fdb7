func.func @f(%arg0: index, %arg1: index, %arg2: i32) -> i32 {
  %0 = scf.parallel (%arg3, %arg4) = (%arg1, %arg0) to (%arg0, %arg0) step (%arg1, %arg1) init (%arg2) -> i32 {
    scf.reduce(%arg2 : i32) {
    ^bb0(%arg5: i32, %arg6: i32):
      scf.reduce.return %arg5 : i32
    }
  }
  return %0 : i32
}
func.func @main() -> i32 {
  %c576460752303423487 = arith.constant 576460752303423487 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = call @f(%c576460752303423487, %c1, %c0_i32) : (index, index, i32) -> i32
  return %0 : i32
}
