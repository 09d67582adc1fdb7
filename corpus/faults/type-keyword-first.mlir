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
// ops: 4
// reproduce: irsmith check FILE --inject type-keyword-first

#loc = loc("a":4294967295:0)
#loc1 = loc(unknown)
#loc2 = loc(callsite(#loc at #loc1))
#loc3 = loc("z":0:1 to :4294967295)
#loc4 = loc("loc":1:4294967295)
#loc5 = loc(fused[#loc3, #loc4])
#loc6 = loc("\C3\A9\0A":0:0)
#loc7 = loc(fused[#loc2, #loc5, #loc6])
#loc8 = loc("_$.":12:0 to 0:1)
#loc9 = loc("B":1:12 to 4294967295:1)
#loc10 = loc("two words"(#loc9))
#loc11 = loc(callsite(#loc8 at #loc10))
#loc12 = loc("true":4294967295:1 to 1:4294967295)
#loc13 = loc("two words":4294967295:12)
#loc14 = loc(fused[#loc1, #loc12, #loc13])
#loc15 = loc("a"(#loc14))
#loc16 = loc("true":0:1 to :12)
#loc17 = loc("two words")
#loc18 = loc(callsite(#loc17 at #loc1))
#loc19 = loc("\C3\A9\0A":4294967295:0 to :12)
#loc20 = loc(fused<-1.3156444742584668e-192 : f64>[#loc1])
#loc21 = loc(fused[#loc19, #loc20])
func.func @i321(%arg0: !async.token loc(#loc7)) {
  builtin.module {
    %0:3 = "w$.\22q\22"(%0#2) <@"9"::@B::@loc> : (f32) -> (i32, !irsmith.rec<_$.7, tuple<!RT.rtptr<index>, !irsmith.rec<_$.7>>>, f32) loc(#loc11)
  } loc(#loc15)
  "w$.\22q\22"(%arg0) {"9" = [-2.160000e+02 : f16], _$. = #loc16, z = #wild.thing<"\22", #not.alias> : i128} : (!async.token) -> () loc(#loc18)
} loc(#loc21)
//
// output| #loc = loc("true":0:1 to :12)
// output| module {
// output|   func.func @i321(%arg0: !async.token) {
// output|     builtin.module {
// output|       %0:3 = "w$.\22q\22"(%0#2) <@"9"::@B::@loc> : (f32) -> (i32, !irsmith.rec<_$.7, tuple<!RT.rtptr<index>, !irsmith.rec<_$.7>>>, f32)
// output|     }
// output|     "w$.\22q\22"(%arg0) {"9" = [-2.160000e+02 : f16], _$. = #loc, z = #wild.thing<"\22", #not.alias> : i128} : (!async.token) -> ()
// output|   }
// output| }
//
// detail| <input>:5:92: error: expected 'future', found '!'
// detail|   |
// detail| 5 |       %0:3 = "w$.\22q\22"(%0#2) <@"9"::@B::@loc> : (f32) -> (i32, !irsmith.rec<_$.7, tuple<!RT.rtptr<index>, !irsmith.rec<_$.7>>>, f32)
// detail|   |                                                                                            ^
