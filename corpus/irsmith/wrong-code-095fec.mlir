// irsmith-finding: 1
// RUN: irsmith check %s --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected 707.70056374553..713.2511564023578, got inf
// priority: high
// version: irsmith 0.1.0
// oracle: jit
// pipeline: builtin.module()
// entry: f
// input: 1.7976931348623157e308
// expected: 707.70056374553..713.2511564023578
// actual: inf
// signature: value
// involves: math.asinh
// seen-with: f64 math.asinh
// ops: 3
// reproduce: irsmith check FILE

func.func @f(%arg0: f64) -> f64 {
  %0 = math.asinh %arg0 : f64
  return %0 : f64
}
func.func @main() -> f64 {
  %cst = arith.constant 1.7976931348623157e308 : f64
  %0 = call @f(%cst) : (f64) -> f64
  return %0 : f64
}
