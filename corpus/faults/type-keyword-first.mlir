// irsmith-finding: 1
// RUN: irsmith check %s --inject type-keyword-first --out %t
// END.
//
// kind: round-trip
// message: the custom form does not parse: expected 'future', found '!'
// version: irsmith 0.1.0
// inject: type-keyword-first
// oracle: round-trip
// pipeline: builtin.module()
// signature: does not parse: expected _, found '!'
// ops: 2
// reproduce: irsmith check FILE --inject type-keyword-first

#map = affine_map<(d0, d1, d2) -> (-1 * 1, 0 ceildiv 0)>
#loc = loc(unknown)
#loc1 = loc(fused[])
#loc2 = loc("q\22\\":4294967295:0)
#loc3 = loc(fused<-1 : i2>[#loc, #loc1, #loc2])
module {
  module {
    %0 = unrealized_conversion_cast to (!irsmith.rec<_$.3, tuple<index, !irsmith.rec<_$.3>>>, !irsmith.rec<B4, tuple<vector<2x2xf8E4M3FNUZ>, !irsmith.rec<B4>>>) -> (memref<?x1099511627776x3xbf16, #map>, !RT.rtptr<tensor<f8E4M3FN>>, !async.value<!async.value<f64>>) loc(#loc)
  } loc(#loc3)
} loc(#loc)
//
// output| #map = affine_map<(d0, d1, d2) -> (-1 * 1, 0 ceildiv 0)>
// output| module {
// output|   module {
// output|     %0 = unrealized_conversion_cast to (!irsmith.rec<_$.3, tuple<index, !irsmith.rec<_$.3>>>, !irsmith.rec<B4, tuple<vector<2x2xf8E4M3FNUZ>, !irsmith.rec<B4>>>) -> (memref<?x1099511627776x3xbf16, #map>, !RT.rtptr<tensor<f8E4M3FN>>, !async.value<!async.value<f64>>)
// output|   }
// output| }
//
// detail| <input>:4:204: error: expected 'future', found '!'
// detail|   |
// detail| 4 | ..., !irsmith.rec<B4>>>) -> (memref<?x1099511627776x3xbf16, #map>, !RT.rtptr<tensor<f8E4M3FN>>, !async.value<!async.value<f64>>)
// detail|   |                                                                    ^
