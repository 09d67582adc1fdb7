// irsmith-finding: 1
// RUN: irsmith check %s --inject unused-alias --out %t
// END.
//
// kind: round-trip
// message: the custom form does not parse: the alias '#map' is never used
// version: irsmith 0.1.0
// inject: unused-alias
// oracle: round-trip
// pipeline: builtin.module()
// signature: does not parse: the alias _ is never used
// ops: 2
// reproduce: irsmith check FILE --inject unused-alias

#loc = loc(unknown)
affine.for %arg0 = 4 to 5 {
  affine.yield loc(#loc)
} {"wild.two words" = 0 : ui33} loc(#loc)
//
// output| #map = affine_map<() -> (4)>
// output| #map1 = affine_map<() -> (5)>
// output| module {
// output|   affine.for %arg0 = 4 to 5 {
// output|   } {"wild.two words" = 0 : ui33}
// output| }
//
// detail| <input>:1:1: error: the alias '#map' is never used
// detail|   |
// detail| 1 | #map = affine_map<() -> (4)>
// detail|   | ^
