// RUN: fx-opt %s -split-input-file -convert-fx-to-arith | FileCheck %s

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @arithmetic(%arg0: i16, %arg1: i16) -> i16
// CHECK: arith.addi %arg0, %arg1 : i16
// CHECK: arith.muli
// CHECK: arith.shrsi
// CHECK: arith.addi
// CHECK: arith.constant 32767
// CHECK-NOT: fx.
func.func @arithmetic(%x: !q, %y: !q) -> !q {
  %a = fx.add wrap %x, %y : !q
  %b = fx.mul wrap nearest %a, %y : !q
  %c = fx.neg wrap %b : !q
  %d = fx.add saturate %c, %x : !q
  return %d : !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @choices
// CHECK: arith.shli
// CHECK: arith.maxsi
// CHECK: arith.minsi
// CHECK: arith.cmpi slt
// CHECK: arith.select
func.func @choices(%x: !q, %y: !q) -> !q {
  %a = fx.shl %x by 2 : !q
  %b = fx.clamp %a from -32 to 48 : !q
  %less = fx.cmp lt %b, %y : !q
  %c = fx.select %less, %b, %y : !q
  return %c : !q
}

// -----

!q = !fx.fixed<8, 4>
!wide = !fx.fixed<24, 12>
// CHECK-LABEL: @formats(%arg0: i8, %arg1: i24) -> i24
// CHECK: arith.shli
// CHECK: arith.trunci {{.*}} to i24
// CHECK: arith.addi
func.func @formats(%bits: i8, %y: !wide) -> i24 {
  %x = fx.from_bits %bits : i8 to !q
  %wide = fx.convert saturate %x : !q to !wide
  %sum = fx.sum %wide, %y : !wide
  %out = fx.to_bits %sum : !wide to i24
  return %out : i24
}

// -----

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @decay
// CHECK: scf.for {{.*}} -> (i16)
// CHECK: arith.shrsi
// CHECK: scf.yield
func.func @decay(%x: !q) -> !q {
  %result = fx.repeat 3 from %x : !q {
  ^bb0(%a: !q):
    %part = fx.shr nearest %a by 2 : !q
    %rest = fx.sub saturate %a, %part : !q
    fx.yield %rest : !q
  }
  return %result : !q
}
