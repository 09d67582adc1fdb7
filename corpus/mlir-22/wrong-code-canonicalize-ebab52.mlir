// irsmith-finding: 1
// RUN: irsmith check %s --opt mlir-opt --out %t
// END.
//
// kind: wrong-code
// message: result 0: expected -4611686018427387904, got 4611686018427387904
// pass: canonicalize
// pattern: fold index.ceildivs
// priority: low
// needs: extreme-constant
// tool: mlir-opt-22
// version: Debian LLVM version 22.1.8
// oracle: passes
// pipeline: builtin.module(func.func(canonicalize))
// entry: main
// expected: -4611686018427387904
// actual: 4611686018427387904
// signature: value
// involves: index.ceildivs
// seen-with: canonicalize index.ceildivs
// ops: 5
// reproduce: irsmith check FILE --opt mlir-opt-22 --pipeline 'builtin.module(func.func(canonicalize))'

func.func @main() -> index {
  %idx-9223372036854775808 = index.constant -9223372036854775808
  %idx2 = index.constant 2
  %0 = index.ceildivs %idx-9223372036854775808, %idx2
  return %0 : index
}
//
// output| module {
// output|   func.func @main() -> index {
// output|     %idx4611686018427387904 = index.constant 4611686018427387904
// output|     return %idx4611686018427387904 : index
// output|   }
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,8 +1,6 @@
// detail|  module {
// detail|    func.func @main() -> index {
// detail| -    %idx-9223372036854775808 = index.constant -9223372036854775808
// detail| -    %idx2 = index.constant 2
// detail| -    %0 = index.ceildivs %idx-9223372036854775808, %idx2
// detail| -    return %0 : index
// detail| +    %idx4611686018427387904 = index.constant 4611686018427387904
// detail| +    return %idx4611686018427387904 : index
// detail|    }
// detail|  }
