// irsmith-finding: 1
// RUN: irsmith check %s --inject shadowed-names --out %t
// END.
//
// kind: round-trip
// message: the generic form does not parse: '%4' has the type memref<*xsi7> here, but tensor<1xi32> before
// version: irsmith 0.1.0
// inject: shadowed-names
// oracle: round-trip
// pipeline: builtin.module()
// signature: does not parse: _ has the type _ before
// ops: 13
// reproduce: irsmith check FILE --inject shadowed-names

#map = affine_map<(d0, d1)[s0, s1] -> (s1 * s1, 7 ceildiv ((0 floordiv 0) * 2))>
#map1 = affine_map<()[s0, s1] -> (s0)>
#loc = loc(unknown)
#loc1 = loc("_$.":12:4294967295 to :1)
#loc2 = loc(fused<false>[#loc1, #loc, #loc])
#loc3 = loc(callsite(#loc at #loc2))
#loc4 = loc("a":1:4294967295)
#loc5 = loc(fused[#loc4])
#loc6 = loc("loc":1:1)
#loc7 = loc(callsite(#loc5 at #loc6))
#loc8 = loc(fused[])
#loc9 = loc("two words":1:12 to 0:4294967295)
#loc10 = loc(callsite(#loc9 at #loc))
#loc11 = loc("two words":1:0 to 12:12)
#loc12 = loc("z"(#loc11))
#loc13 = loc("q\22\\":4294967295:4294967295 to :0)
#loc14 = loc("loc":1:4294967295 to 12:4294967295)
#loc15 = loc("B"(#loc14))
#loc16 = loc(callsite(#loc13 at #loc15))
#loc17 = loc("two words":0:1 to 1:0)
#loc18 = loc("true":12:4294967295)
#loc19 = loc("q\22\\":12:12 to 4294967295:0)
#loc20 = loc(callsite(#loc8 at #loc19))
#loc21 = loc("z":12:0)
#loc22 = loc("two words"(#loc21))
#loc23 = loc("true")
#loc24 = loc("\C3\A9\0A"(#loc23))
#loc25 = loc("q\22\\":4294967295:1)
%0 = "wild.a.b"(%0) ({
^bb0(%arg0: memref<ui33> loc(#loc3)):
  %1:2 = "w$.\22q\22"(%1#1) ({
  ^bb0(%arg1: complex<i8>, %arg2: tuple<!irsmith.rec<"two words2", tuple<tensor<1099511627776xindex, false>, !irsmith.rec<"two words2">>>>):
    %3 = "wild.with space"(%2#0, %arg1) : (tensor<1xi32>, complex<i8>) -> memref<*xsi7> loc(#loc7)
  }, {
    %3 = builtin.unrealized_conversion_cast to !irsmith.rec<i3214, tuple<tensor<f128>, !irsmith.rec<i3214>>> loc(#loc)
    %4:2 = "other._"(%3, %1#0, %5) <#wild.thing<">"> : i64> {i32 = #map} : (!irsmith.rec<i3214, tuple<tensor<f128>, !irsmith.rec<i3214>>>, ui128, tensor<0x1x1xui128, @loc::@B::@"two words">) -> (none, !async.group) loc(#loc8)
    %5 = builtin.unrealized_conversion_cast to tensor<0x1x1xui128, @loc::@B::@"two words"> loc(#loc)
    %cst = arith.constant 0.000000e+00 : f32 loc(#loc)
  }) {B = @loc::@a, loc = #wild.thing<"\22", #not.alias>, "\C3\A9\0A" = [{B = strided<[?, 1], offset: ?>, "two words" = -1305788056787331732577673347370670278722 : i200}, distinct[1]<#other< spaced >>]} : (memref<ui7, 1>) -> (ui128, memref<ui7, 1>) loc(#loc10)
  %2:3 = "wild.a.b"(%arg0, %2#0) ({
  ^bb0(%arg1: memref<1xui64>, %arg2: i32 loc(#loc12)):
  }) {i32 = #map1} : (memref<ui33>, tensor<1xi32>) -> (tensor<1xi32>, () -> (), !RT.future<i0>) loc(#loc)
  builtin.module {
  } loc(#loc16)
}, {
^bb0(%arg0: f32 loc(#loc17), %arg1: !wild.thing loc(#loc18)):
  "wild.op"(%0, %arg1, %0)[^bb1] : (i32, !wild.thing, i32) -> () loc(#loc20)
^bb1:  // pred: ^bb0
  "other._"(%0) {"two words" = dense<0> : tensor<1xui33>} : (i32) -> () loc(#loc22)
^bb2(%1: !async.value<i128>):  // pred: ^bb2
  "wild.a.b"(%1)[^bb2] {i32 = dense<> : tensor<0xi64>} : (!async.value<i128>) -> () loc(#loc24)
}) {a = dense<[[[0.000000e+00, 0.000000e+00, -1.812500e+00]], [[0.000000e+00, 9.375000e-01, 0xFD]], [[0.000000e+00, 7.812500e-02, 5.625000e-01]]]> : tensor<3x1x3xf8E3M4>, true = dense_resource<blob> : tensor<2xf32>} : (i32) -> i32 loc(#loc25)
%c0_i32 = arith.constant 0 : i32 loc(#loc)
//
// output| #map = affine_map<(d0, d1)[s0, s1] -> (s1 * s1, 7 ceildiv ((0 floordiv 0) * 2))>
// output| #map1 = affine_map<()[s0, s1] -> (s0)>
// output| #loc = loc(unknown)
// output| #loc1 = loc("_$.":12:4294967295 to :1)
// output| #loc2 = loc(fused<false>[#loc1, #loc, #loc])
// output| #loc3 = loc(callsite(#loc at #loc2))
// output| #loc4 = loc("a":1:4294967295)
// output| #loc5 = loc(fused[#loc4])
// output| #loc6 = loc("loc":1:1)
// output| #loc7 = loc(callsite(#loc5 at #loc6))
// output| #loc8 = loc(fused[])
// output| #loc9 = loc("two words":1:12 to 0:4294967295)
// output| #loc10 = loc(callsite(#loc9 at #loc))
// output| #loc11 = loc("two words":1:0 to 12:12)
// output| #loc12 = loc("z"(#loc11))
// output| #loc13 = loc("q\22\\":4294967295:4294967295 to :0)
// output| #loc14 = loc("loc":1:4294967295 to 12:4294967295)
// output| #loc15 = loc("B"(#loc14))
// output| #loc16 = loc(callsite(#loc13 at #loc15))
// output| #loc17 = loc("two words":0:1 to 1:0)
// output| #loc18 = loc("true":12:4294967295)
// output| #loc19 = loc("q\22\\":12:12 to 4294967295:0)
// output| #loc20 = loc(callsite(#loc8 at #loc19))
// output| #loc21 = loc("z":12:0)
// output| #loc22 = loc("two words"(#loc21))
// output| #loc23 = loc("true")
// output| #loc24 = loc("\C3\A9\0A"(#loc23))
// output| #loc25 = loc("q\22\\":4294967295:1)
// output| "builtin.module"() ({
// output|   %0 = "wild.a.b"(%0) ({
// output|   ^bb0(%arg2: memref<ui33> loc(#loc3)):
// output|     %3:2 = "w$.\22q\22"(%3#1) ({
// output|     ^bb0(%arg5: complex<i8>, %arg6: tuple<!irsmith.rec<"two words2", tuple<tensor<1099511627776xindex, false>, !irsmith.rec<"two words2">>>>):
// output|       %4 = "wild.with space"(%4#0, %arg5) : (tensor<1xi32>, complex<i8>) -> memref<*xsi7> loc(#loc7)
// output|     }, {
// output|       %0 = "builtin.unrealized_conversion_cast"() : () -> !irsmith.rec<i3214, tuple<tensor<f128>, !irsmith.rec<i3214>>> loc(#loc)
// output|       %1:2 = "other._"(%0, %3#0, %2) <#wild.thing<">"> : i64> {i32 = #map} : (!irsmith.rec<i3214, tuple<tensor<f128>, !irsmith.rec<i3214>>>, ui128, tensor<0x1x1xui128, @loc::@B::@"two words">) -> (none, !async.group) loc(#loc8)
// output|       %2 = "builtin.unrealized_conversion_cast"() : () -> tensor<0x1x1xui128, @loc::@B::@"two words"> loc(#loc)
// output|       %3 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32 loc(#loc)
// output|     }) {B = @loc::@a, loc = #wild.thing<"\22", #not.alias>, "\C3\A9\0A" = [{B = strided<[?, 1], offset: ?>, "two words" = -1305788056787331732577673347370670278722 : i200}, distinct[1]<#other< spaced >>]} : (memref<ui7, 1>) -> (ui128, memref<ui7, 1>) loc(#loc10)
// output|     %4:3 = "wild.a.b"(%arg2, %4#0) ({
// output|     ^bb0(%arg3: memref<1xui64>, %arg4: i32 loc(#loc12)):
// output|     }) {i32 = #map1} : (memref<ui33>, tensor<1xi32>) -> (tensor<1xi32>, () -> (), !RT.future<i0>) loc(#loc)
// output|     "builtin.module"() ({
// output|     ^bb0:
// output|     }) : () -> () loc(#loc16)
// output|   }, {
// output|   ^bb0(%arg0: f32 loc(#loc17), %arg1: !wild.thing loc(#loc18)):
// output|     "wild.op"(%0, %arg1, %0)[^bb1] : (i32, !wild.thing, i32) -> () loc(#loc20)
// output|   ^bb1:  // pred: ^bb0
// output|     "other._"(%0) {"two words" = dense<0> : tensor<1xui33>} : (i32) -> () loc(#loc22)
// output|   ^bb2(%2: !async.value<i128>):  // pred: ^bb2
// output|     "wild.a.b"(%2)[^bb2] {i32 = dense<> : tensor<0xi64>} : (!async.value<i128>) -> () loc(#loc24)
// output|   }) {a = dense<[[[0.000000e+00, 0.000000e+00, -1.812500e+00]], [[0.000000e+00, 9.375000e-01, 0xFD]], [[0.000000e+00, 7.812500e-02, 5.625000e-01]]]> : tensor<3x1x3xf8E3M4>, true = dense_resource<blob> : tensor<2xf32>} : (i32) -> i32 loc(#loc25)
// output|   %1 = "arith.constant"() <{value = 0 : i32}> : () -> i32 loc(#loc)
// output| }) : () -> () loc(#loc)
//
// detail| <input>:34:7: error: '%4' has the type memref<*xsi7> here, but tensor<1xi32> before
// detail|    |
// detail| 34 |       %4 = "wild.with space"(%4#0, %arg5) : (tensor<1xi32>, complex<i8>) -> memref<*xsi7> loc(#loc7)
// detail|    |       ^
