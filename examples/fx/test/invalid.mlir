// RUN: fx-opt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{the fraction must leave a bit for the sign}}
func.func private @all_fraction(!fx.fixed<8, 8>)

// -----

func.func @too_large() {
  // expected-error @+1 {{does not fit its type}}
  %0 = fx.constant 128 : !fx.fixed<8, 4>
  return
}

// -----

func.func @empty_range(%x: !fx.fixed<8, 4>) {
  // expected-error @+1 {{has its bounds in the wrong order}}
  %0 = fx.clamp %x from 2 to 1 : !fx.fixed<8, 4>
  return
}
