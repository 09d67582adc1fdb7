// irsmith-finding: 1
// RUN: irsmith check %s --inject results-not-normalized --out %t
// END.
//
// kind: invalid-ir
// message: 'func.call' op has results of types (memref<8xi32, affine_map<(d0) -> (d0 * 4)>>), but needs (memref<29xi32>)
// pass: normalize-memrefs
// version: irsmith 0.1.0
// inject: results-not-normalized
// oracle: passes
// pipeline: builtin.module(normalize-memrefs)
// signature: 'func.call' op has results of types (_)
// ops: 6
// reproduce: irsmith check FILE --pipeline 'builtin.module(normalize-memrefs)' --inject results-not-normalized

#map = affine_map<(d0) -> (d0 * 4)>
func.func @f() {
  %alloc = memref.alloc() : memref<8xi32, #map>
  %0 = call @g2(%alloc) : (memref<8xi32, #map>) -> memref<8xi32, #map>
  return
}
func.func private @g2(%arg0: memref<8xi32, #map>) -> memref<8xi32, #map> {
  return %arg0 : memref<8xi32, #map>
}
//
// output| #map = affine_map<(d0) -> (d0 * 4)>
// output| module {
// output|   func.func @f() {
// output|     %alloc = memref.alloc() : memref<29xi32>
// output|     %0 = call @g2(%alloc) : (memref<29xi32>) -> memref<8xi32, #map>
// output|     return
// output|   }
// output|   func.func private @g2(%arg0: memref<29xi32>) -> memref<29xi32> {
// output|     return %arg0 : memref<29xi32>
// output|   }
// output| }
