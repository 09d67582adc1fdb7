// mlir-runner 22 segfaults in connectPHINodes on a switch without cases whose target has an
// argument and another predecessor. No pass is at fault, so this is a program and not a finding.
func.func @f(%condition: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %condition, ^switch, ^done(%a : i32)
^switch:
  cf.switch %a : i32, [default: ^done(%b : i32)]
^done(%value: i32):
  return %value : i32
}
func.func @main() -> i32 {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %result = func.call @f(%true, %one, %one) : (i1, i32, i32) -> i32
  return %result : i32
}
