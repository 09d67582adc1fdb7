// irsmith-finding: 1
// RUN: irsmith check %s --inject unsorted-dictionary --out %t
// END.
//
// kind: round-trip
// message: the custom form parses to other IR
// version: irsmith 0.1.0
// inject: unsorted-dictionary
// oracle: round-trip
// pipeline: builtin.module()
// signature: parses to other IR
// ops: 1
// reproduce: irsmith check FILE --inject unsorted-dictionary

#loc = loc("i32":0:12)
func.func nested @loc1(complex<i8>) -> i64 loc(#loc)
//
// output| module {
// output|   func.func nested @loc1(complex<i8>) -> i64
// output| }
//
// detail| --- expected
// detail| +++ actual
// detail| @@ -1,4 +1,4 @@
// detail|  "builtin.module"() ({
// detail| -  "func.func"() <{function_type = (complex<i8>) -> i64, sym_name = "loc1", sym_visibility = "nested"}> ({
// detail| +  "func.func"() <{sym_visibility = "nested", sym_name = "loc1", function_type = (complex<i8>) -> i64}> ({
// detail|    }) : () -> ()
// detail|  }) : () -> ()
