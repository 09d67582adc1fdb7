// Loops, branches, calls, memory, integers and floats, in ops that xDSL's interpreter also has.
// Either branch has two ops, so each round executes 22.
func.func @mix(%a: i64, %b: i64) -> i64 {
  %factor = arith.constant 48271 : i64
  %modulus = arith.constant 2147483647 : i64
  %product = arith.muli %a, %factor : i64
  %sum = arith.addi %product, %b : i64
  %mixed = arith.remsi %sum, %modulus : i64
  return %mixed : i64
}
func.func @main(%rounds: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %one = arith.constant 1 : i64
  %mask = arith.constant 63 : i64
  %middle = arith.constant 1073741824 : i64
  %half = arith.constant 0.5 : f64
  %table = memref.alloc() : memref<64xi64>
  scf.for %i = %c0 to %c64 step %c1 {
    memref.store %one, %table[%i] : memref<64xi64>
  }
  %last:2 = scf.for %i = %c0 to %rounds step %c1 iter_args(%state = %one, %level = %half) -> (i64, f64) {
    %round = arith.index_cast %i : index to i64
    %low = arith.andi %state, %mask : i64
    %slot = arith.index_cast %low : i64 to index
    %old = memref.load %table[%slot] : memref<64xi64>
    %salt = arith.xori %old, %round : i64
    %mixed = func.call @mix(%state, %salt) : (i64, i64) -> i64
    %is_low = arith.cmpi slt, %mixed, %middle : i64
    %next = scf.if %is_low -> (i64) {
      %raised = arith.addi %mixed, %low : i64
      scf.yield %raised : i64
    } else {
      %lowered = arith.subi %mixed, %low : i64
      scf.yield %lowered : i64
    }
    %halved = arith.shrsi %next, %one : i64
    memref.store %halved, %table[%slot] : memref<64xi64>
    %damped = arith.mulf %level, %half : f64
    %lifted = arith.addf %damped, %half : f64
    %odd = arith.ori %next, %one : i64
    scf.yield %odd, %lifted : i64, f64
  }
  memref.dealloc %table : memref<64xi64>
  return %last#0 : i64
}
