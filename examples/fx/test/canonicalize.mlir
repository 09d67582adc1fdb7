// RUN: fx-opt %s -split-input-file -canonicalize | FileCheck %s

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @offsets
// CHECK: %[[C:.*]] = fx.constant 7
// CHECK: fx.add wrap %arg0, %[[C]]
func.func @offsets(%x: !q) -> !q {
  %ten = fx.constant 10 : !q
  %three = fx.constant 3 : !q
  %a = fx.add wrap %x, %ten : !q
  %b = fx.sub wrap %a, %three : !q
  return %b : !q
}

// -----

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @negations
// CHECK: fx.sub wrap %arg0, %arg1
// CHECK: fx.sub wrap %arg2, %arg1
func.func @negations(%x: !q, %y: !q, %z: !q) -> (!q, !q) {
  %minus = fx.neg wrap %y : !q
  %a = fx.add wrap %x, %minus : !q
  %difference = fx.sub wrap %y, %z : !q
  %b = fx.neg wrap %difference : !q
  return %a, %b : !q, !q
}

// -----

!whole = !fx.fixed<12, 0>
// CHECK-LABEL: @signs_cancel
// CHECK-NEXT: fx.mul wrap floor %arg0, %arg1
func.func @signs_cancel(%x: !whole, %y: !whole) -> !whole {
  %a = fx.neg wrap %x : !whole
  %b = fx.neg wrap %y : !whole
  %product = fx.mul wrap floor %a, %b : !whole
  return %product : !whole
}

// -----

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @shifts
// CHECK-DAG: fx.shl %arg0 by 5
// CHECK-DAG: fx.shr floor %arg0 by 3
func.func @shifts(%x: !q) -> (!q, !q) {
  %four = fx.constant 1024 : !q
  %half = fx.constant 128 : !q
  %a = fx.mul wrap floor %x, %four : !q
  %b = fx.shl %a by 3 : !q
  %c = fx.mul saturate floor %x, %half : !q
  %d = fx.shr floor %c by 2 : !q
  return %b, %d : !q, !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @clamps
// CHECK-NEXT: fx.clamp %arg0 from 3 to 90
// CHECK-NEXT: fx.clamp %arg0 to 5
func.func @clamps(%x: !q) -> (!q, !q) {
  %a = fx.clamp %x from -20 to 90 : !q
  %b = fx.clamp %a from 3 to 100 : !q
  %c = fx.clamp %x from -128 to 5 : !q
  return %b, %c : !q, !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @repeated_term
// CHECK: fx.shl
// CHECK: fx.sum
func.func @repeated_term(%x: !q, %y: !q) -> !q {
  %a = fx.mul saturate nearest %x, %y : !q
  %b = fx.sub saturate %x, %y : !q
  %sum = fx.sum %a, %b, %a, %y : !q
  return %sum : !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @greater_of
// CHECK-NEXT: fx.clamp %arg0 from 12
func.func @greater_of(%x: !q) -> !q {
  %bound = fx.constant 12 : !q
  %below = fx.cmp lt %bound, %x : !q
  %greater = fx.select %below, %x, %bound : !q
  return %greater : !q
}

// -----

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @short_loops
// CHECK-NEXT: fx.mul
// CHECK-NEXT: return
func.func @short_loops(%x: !q) -> !q {
  %once = fx.repeat 1 from %x : !q {
  ^bb0(%a: !q):
    %square = fx.mul saturate nearest %a, %a : !q
    fx.yield %square : !q
  }
  %idle = fx.repeat 5 from %once : !q {
  ^bb0(%b: !q):
    fx.yield %b : !q
  }
  return %idle : !q
}

// -----

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @invariant
// CHECK-NEXT: fx.shr
// CHECK-NEXT: fx.repeat
func.func @invariant(%x: !q, %y: !q) -> !q {
  %result = fx.repeat 4 from %x : !q {
  ^bb0(%a: !q):
    %step = fx.shr nearest %y by 2 : !q
    %next = fx.add saturate %a, %step : !q
    fx.yield %next : !q
  }
  return %result : !q
}
