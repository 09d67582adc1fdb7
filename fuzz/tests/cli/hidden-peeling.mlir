func.func @stage0(%a: index, %b: index, %x: index) -> index {
  %uc0 = arith.cmpi slt, %x, %a : index
  %u0 = scf.if %uc0 -> index {
    %u0t0 = arith.subi %x, %a : index
    %u0t1 = arith.constant 3 : index
    %u0t1s = arith.addi %u0t1, %u0t0 : index
    scf.yield %u0t1s : index
  } else {
    scf.yield %x : index
  }
  %u1 = arith.xori %u0, %a : index
  %uc2 = arith.cmpi slt, %u1, %u1 : index
  %u2 = scf.if %uc2 -> index {
    %u2t0 = arith.muli %u1, %b : index
    %u2t1 = arith.addi %u2t0, %u1 : index
    scf.yield %u2t1 : index
  } else {
    scf.yield %u1 : index
  }
  %u3 = arith.andi %u2, %x : index
  %uc4 = arith.cmpi slt, %u3, %x : index
  %u4 = scf.if %uc4 -> index {
    %u4t0 = arith.xori %u3, %u0 : index
    %u4t1 = arith.ori %u4t0, %u3 : index
    scf.yield %u4t1 : index
  } else {
    scf.yield %u3 : index
  }
  %u5 = arith.muli %u4, %u1 : index
  %uc6 = arith.cmpi slt, %u5, %u1 : index
  %u6 = scf.if %uc6 -> index {
    %u6t0 = arith.constant 71 : index
    %u6t0s = arith.addi %u6t0, %u5 : index
    %u6t1 = arith.addi %u6t0s, %u4 : index
    scf.yield %u6t1 : index
  } else {
    scf.yield %u5 : index
  }
  %u7 = arith.xori %u6, %u5 : index
  %uc8 = arith.cmpi slt, %u7, %u3 : index
  %u8 = scf.if %uc8 -> index {
    %u8t0 = arith.subi %u7, %u5 : index
    %u8t1 = arith.xori %u8t0, %u6 : index
    scf.yield %u8t1 : index
  } else {
    scf.yield %u7 : index
  }
  %w0 = arith.addi %u8, %u5 : index
  %w1 = arith.constant 81 : index
  %w1s = arith.addi %w1, %w0 : index
  %w2 = arith.minui %w1s, %w0 : index
  %w3 = arith.muli %w2, %u8 : index
  %w4 = arith.muli %w3, %w2 : index
  %w5 = arith.xori %w4, %w1s : index
  %w6 = arith.xori %w5, %w4 : index
  %w7 = arith.xori %w6, %w3 : index
  %w8 = arith.subi %w7, %w5 : index
  %out = arith.addi %w8, %x : index
  return %out : index
}
func.func @stage1(%a: index, %b: index, %x: index) -> index {
  %u0 = arith.muli %x, %a : index
  %u1 = arith.muli %u0, %b : index
  %u2 = arith.addi %u1, %x : index
  %u3 = arith.xori %u2, %u1 : index
  %u4 = arith.xori %u3, %u0 : index
  %u5 = arith.xori %u4, %u1 : index
  %u6 = arith.subi %u5, %u4 : index
  %u7 = arith.addi %u6, %u4 : index
  %u8 = arith.subi %u7, %u5 : index
  %w0 = arith.constant 49 : index
  %w0s = arith.addi %w0, %u8 : index
  %w1 = arith.muli %w0s, %u7 : index
  %w2 = arith.xori %w1, %u7 : index
  %w3 = arith.xori %w2, %w0s : index
  %w4 = arith.muli %w3, %w1 : index
  %w5 = arith.maxsi %w4, %w1 : index
  %w6 = arith.constant 8 : index
  %w6s = arith.addi %w6, %w5 : index
  %w7 = arith.constant 22 : index
  %w7s = arith.addi %w7, %w6s : index
  %w8 = arith.muli %w7s, %w6s : index
  %out = arith.addi %w8, %x : index
  return %out : index
}
func.func @stage2(%a: index, %b: index, %x: index) -> index {
  %u0 = arith.constant 63 : index
  %u0s = arith.addi %u0, %x : index
  %u1 = arith.xori %u0s, %a : index
  %u2 = arith.constant 68 : index
  %u2s = arith.addi %u2, %u1 : index
  %u3 = arith.subi %u2s, %u1 : index
  %u4 = arith.minui %u3, %u0s : index
  %uc5 = arith.cmpi slt, %u4, %u3 : index
  %u5 = scf.if %uc5 -> index {
    %u5t0 = arith.muli %u4, %u2s : index
    %u5t1 = arith.subi %u5t0, %u2s : index
    scf.yield %u5t1 : index
  } else {
    scf.yield %u4 : index
  }
  %u6 = arith.addi %u5, %u2s : index
  %u7 = arith.muli %u6, %u5 : index
  %uc8 = arith.cmpi slt, %u7, %u0s : index
  %u8 = scf.if %uc8 -> index {
    %u8t0 = arith.xori %u7, %u4 : index
    %u8t1 = arith.xori %u8t0, %u7 : index
    scf.yield %u8t1 : index
  } else {
    scf.yield %u7 : index
  }
  %step = arith.constant 4 : index
  %sum = scf.for %i = %a to %b step %step iter_args(%acc = %u8) -> index {
    %l0 = arith.constant 73 : index
    %l0s = arith.addi %l0, %acc : index
    %l1 = arith.addi %l0s, %i : index
    %l2 = arith.subi %l1, %i : index
    %l3 = arith.xori %l2, %l0s : index
    %next = arith.addi %l3, %step : index
    scf.yield %next : index
  }
  %w0 = arith.subi %sum, %u8 : index
  %w1 = arith.subi %w0, %sum : index
  %wc2 = arith.cmpi slt, %w1, %sum : index
  %w2 = scf.if %wc2 -> index {
    %w2t0 = arith.xori %w1, %sum : index
    %w2t1 = arith.minui %w2t0, %sum : index
    scf.yield %w2t1 : index
  } else {
    scf.yield %w1 : index
  }
  %w3 = arith.andi %w2, %w1 : index
  %w4 = arith.addi %w3, %w1 : index
  %w5 = arith.xori %w4, %w2 : index
  %w6 = arith.addi %w5, %w2 : index
  %w7 = arith.subi %w6, %w5 : index
  %w8 = arith.subi %w7, %w5 : index
  %out = arith.addi %w8, %sum : index
  return %out : index
}
func.func @stage3(%a: index, %b: index, %x: index) -> index {
  %uc0 = arith.cmpi slt, %x, %a : index
  %u0 = scf.if %uc0 -> index {
    %u0t0 = arith.muli %x, %a : index
    %u0t1 = arith.xori %u0t0, %a : index
    scf.yield %u0t1 : index
  } else {
    scf.yield %x : index
  }
  %u1 = arith.subi %u0, %a : index
  %u2 = arith.muli %u1, %b : index
  %u3 = arith.xori %u2, %u1 : index
  %u4 = arith.subi %u3, %u2 : index
  %u5 = arith.addi %u4, %u1 : index
  %u6 = arith.addi %u5, %u3 : index
  %u7 = arith.xori %u6, %u5 : index
  %u8 = arith.addi %u7, %u5 : index
  %w0 = arith.constant 67 : index
  %w0s = arith.addi %w0, %u8 : index
  %w1 = arith.andi %w0s, %u7 : index
  %w2 = arith.muli %w1, %w0s : index
  %w3 = arith.muli %w2, %w0s : index
  %w4 = arith.subi %w3, %w1 : index
  %w5 = arith.constant 15 : index
  %w5s = arith.addi %w5, %w4 : index
  %w6 = arith.ori %w5s, %w4 : index
  %w7 = arith.maxsi %w6, %w5s : index
  %w8 = arith.addi %w7, %w6 : index
  %out = arith.addi %w8, %x : index
  return %out : index
}
func.func @stage4(%a: index, %b: index, %x: index) -> index {
  %u0 = arith.subi %x, %b : index
  %u1 = arith.minui %u0, %b : index
  %u2 = arith.constant 72 : index
  %u2s = arith.addi %u2, %u1 : index
  %uc3 = arith.cmpi slt, %u2s, %b : index
  %u3 = scf.if %uc3 -> index {
    %u3t0 = arith.muli %u2s, %u0 : index
    %u3t1 = arith.xori %u3t0, %u1 : index
    scf.yield %u3t1 : index
  } else {
    scf.yield %u2s : index
  }
  %u4 = arith.addi %u3, %u2s : index
  %uc5 = arith.cmpi slt, %u4, %u1 : index
  %u5 = scf.if %uc5 -> index {
    %u5t0 = arith.constant 15 : index
    %u5t0s = arith.addi %u5t0, %u4 : index
    %u5t1 = arith.subi %u5t0s, %u4 : index
    scf.yield %u5t1 : index
  } else {
    scf.yield %u4 : index
  }
  %u6 = arith.constant 32 : index
  %u6s = arith.addi %u6, %u5 : index
  %u7 = arith.xori %u6s, %u4 : index
  %uc8 = arith.cmpi slt, %u7, %x : index
  %u8 = scf.if %uc8 -> index {
    %u8t0 = arith.addi %u7, %u6s : index
    %u8t1 = arith.constant 41 : index
    %u8t1s = arith.addi %u8t1, %u8t0 : index
    scf.yield %u8t1s : index
  } else {
    scf.yield %u7 : index
  }
  %w0 = arith.subi %u8, %u7 : index
  %w1 = arith.subi %w0, %u8 : index
  %w2 = arith.subi %w1, %u7 : index
  %w3 = arith.xori %w2, %w1 : index
  %w4 = arith.subi %w3, %w0 : index
  %w5 = arith.muli %w4, %w2 : index
  %w6 = arith.ori %w5, %w2 : index
  %w7 = arith.xori %w6, %w5 : index
  %w8 = arith.addi %w7, %w4 : index
  %out = arith.addi %w8, %x : index
  return %out : index
}
func.func @main() -> (index, index, index, index, index) {
  %lo = arith.constant 9 : index
  %hi = arith.constant 7 : index
  %r = arith.constant 3 : index
  %r0 = func.call @stage0(%lo, %hi, %r) : (index, index, index) -> index
  %r1 = func.call @stage1(%lo, %hi, %r0) : (index, index, index) -> index
  %r2 = func.call @stage2(%lo, %hi, %r1) : (index, index, index) -> index
  %r3 = func.call @stage3(%lo, %hi, %r2) : (index, index, index) -> index
  %r4 = func.call @stage4(%lo, %hi, %r3) : (index, index, index) -> index
  return %r0, %r1, %r2, %r3, %r4 : index, index, index, index, index
}
