// RUN: fx-opt %s -split-input-file -canonicalize | FileCheck %s

!q = !fx.fixed<16, 8>
// CHECK-LABEL: @constants
// CHECK: fx.constant -1088
func.func @constants() -> !q {
  %a = fx.constant 384 : !q
  %b = fx.constant 640 : !q
  %sum = fx.add saturate %a, %b : !q
  %product = fx.mul wrap nearest %sum, %b : !q
  %less = fx.sub saturate %product, %a : !q
  %half = fx.shr floor %less by 1 : !q
  %negated = fx.neg saturate %half : !q
  return %negated : !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0
func.func @identities(%x: !q) -> !q {
  %zero = fx.constant 0 : !q
  %one = fx.constant 16 : !q
  %a = fx.add saturate %x, %zero : !q
  %b = fx.sub wrap %a, %zero : !q
  %c = fx.mul saturate floor %b, %one : !q
  %d = fx.neg wrap %c : !q
  %e = fx.neg wrap %d : !q
  return %e : !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @bounded_constant
// CHECK: fx.constant 40
func.func @bounded_constant() -> !q {
  %a = fx.constant 25 : !q
  %b = fx.shl %a by 2 : !q
  %c = fx.clamp %b from -10 to 15 : !q
  %d = fx.sum %a, %c : !q
  return %d : !q
}

// -----

!q = !fx.fixed<8, 4>
// CHECK-LABEL: @equal_to_itself
// CHECK-NEXT: return %arg0
func.func @equal_to_itself(%x: !q, %y: !q) -> !q {
  %same = fx.cmp eq %x, %x : !q
  %chosen = fx.select %same, %x, %y : !q
  return %chosen : !q
}

// -----

!q = !fx.fixed<8, 4>
!wide = !fx.fixed<16, 8>
// CHECK-LABEL: @there_and_back
// CHECK-NEXT: return %arg0
func.func @there_and_back(%x: !q) -> !q {
  %wide = fx.convert wrap %x : !q to !wide
  %back = fx.convert saturate %wide : !wide to !q
  %bits = fx.to_bits %back : !q to i8
  %again = fx.from_bits %bits : i8 to !q
  return %again : !q
}
