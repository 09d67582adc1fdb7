// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: new undefined behaviour: control flow depends on poison in scf.if
// pass: lower-affine
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(lower-affine)
// entry: f
// input: -9223372036854775808
// expected: defined behaviour
// actual: new undefined behaviour: control flow depends on poison in scf.if
// signature: control flow depends on poison
// involves: affine.if
// ops: 6
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(lower-affine)'

#set = affine_set<()[s0] : (s0 ceildiv 6 >= 0)>
#set1 = affine_set<()[s0, s1] : (s0 * 3 >= 0)>
func.func @f(%arg0: index) {
  affine.if #set()[%arg0] {
    affine.if #set1()[%arg0, %arg0] {
    }
  }
  return
}
func.func @main() {
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  call @f(%c-9223372036854775808) : (index) -> ()
  return
}
//
// output| module {
// output|   func.func @f(%arg0: index) {
// output|     %c0 = arith.constant 0 : index
// output|     %c6 = arith.constant 6 : index
// output|     %c0_0 = arith.constant 0 : index
// output|     %c1 = arith.constant 1 : index
// output|     %0 = arith.cmpi sle, %arg0, %c0_0 : index
// output|     %1 = arith.subi %c0_0, %arg0 : index
// output|     %2 = arith.subi %arg0, %c1 : index
// output|     %3 = arith.select %0, %1, %2 : index
// output|     %4 = arith.divsi %3, %c6 : index
// output|     %5 = arith.subi %c0_0, %4 : index
// output|     %6 = arith.addi %4, %c1 : index
// output|     %7 = arith.select %0, %5, %6 : index
// output|     %8 = arith.cmpi sge, %7, %c0 : index
// output|     scf.if %8 {
// output|       %c0_1 = arith.constant 0 : index
// output|       %c3 = arith.constant 3 : index
// output|       %9 = arith.muli %arg0, %c3 overflow<nsw> : index
// output|       %10 = arith.cmpi sge, %9, %c0_1 : index
// output|       scf.if %10 {
// output|       }
// output|     }
// output|     return
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,9 +1,24 @@
// detail| -#set = affine_set<()[s0] : (s0 ceildiv 6 >= 0)>
// detail| -#set1 = affine_set<()[s0, s1] : (s0 * 3 >= 0)>
// detail|  module {
// detail|    func.func @f(%arg0: index) {
// detail| -    affine.if #set()[%arg0] {
// detail| -      affine.if #set1()[%arg0, %arg0] {
// detail| +    %c0 = arith.constant 0 : index
// detail| +    %c6 = arith.constant 6 : index
// detail| +    %c0_0 = arith.constant 0 : index
// detail| +    %c1 = arith.constant 1 : index
// detail| +    %0 = arith.cmpi sle, %arg0, %c0_0 : index
// detail| +    %1 = arith.subi %c0_0, %arg0 : index
// detail| +    %2 = arith.subi %arg0, %c1 : index
// detail| +    %3 = arith.select %0, %1, %2 : index
// detail| +    %4 = arith.divsi %3, %c6 : index
// detail| +    %5 = arith.subi %c0_0, %4 : index
// detail| +    %6 = arith.addi %4, %c1 : index
// detail| +    %7 = arith.select %0, %5, %6 : index
// detail| +    %8 = arith.cmpi sge, %7, %c0 : index
// detail| +    scf.if %8 {
// detail| +      %c0_1 = arith.constant 0 : index
// detail| +      %c3 = arith.constant 3 : index
// detail| +      %9 = arith.muli %arg0, %c3 overflow<nsw> : index
// detail| +      %10 = arith.cmpi sge, %9, %c0_1 : index
// detail| +      scf.if %10 {
// detail|        }
// detail|      }
// detail|      return
