//! Older spellings read as release 22's.

use irsmith_ir::{LlvmType, Module, ParseOptions, equivalent};

use crate::valid;

const ARGUMENTS: &str = "%i: index, %n: i32, %x: f32, %m: memref<?xf32>, %v: vector<4xf32>";

/// What release 16 prints, and what that means.
const CASES: &[(&str, &str)] = &[
    (r#""arith.maxf"(%x, %x) : (f32, f32) -> f32"#, "arith.maximumf %x, %x : f32"),
    (r#""memref.alloc"() {operand_segment_sizes = array<i32: 0, 0>} : () -> memref<i8>"#, "memref.alloc() : memref<i8>"),
    (r#""vector.splat"(%x) : (f32) -> vector<4xf32>"#, "vector.broadcast %x : f32 to vector<4xf32>"),
    (r#""vector.extract"(%v) {position = [1]} : (vector<4xf32>) -> f32"#, "vector.extract %v[1] : f32 from vector<4xf32>"),
    (
        r#""vector.extractelement"(%v, %n) : (vector<4xf32>, i32) -> f32"#,
        "%at = arith.index_cast %n : i32 to index  vector.extract %v[%at] : f32 from vector<4xf32>",
    ),
    (
        r#""memref.atomic_rmw"(%x, %m, %i) {kind = 9 : i64} : (f32, memref<?xf32>, index) -> f32"#,
        "memref.atomic_rmw mulf %x, %m[%i] : (f32, memref<?xf32>) -> f32",
    ),
    (
        r#""affine.for"(%i) ({ ^bb0(%j: index): "affine.yield"() : () -> () })
           {lower_bound = affine_map<() -> (0)>, step = 1 : index, upper_bound = affine_map<()[s] -> (s)>} : (index) -> ()"#,
        "affine.for %j = 0 to %i {}",
    ),
    (
        r#""memref.expand_shape"(%m) {reassociation = [[0, 1]]} : (memref<?xf32>) -> memref<?x3xf32>"#,
        "%0 = arith.constant 0 : index  %all = memref.dim %m, %0 : memref<?xf32>
         %3 = arith.constant 3 : index  %rows = arith.divui %all, %3 : index
         memref.expand_shape %m [[0, 1]] output_shape [%rows, 3] : memref<?xf32> into memref<?x3xf32>",
    ),
    (
        r#""scf.parallel"(%i, %i, %i, %x) ({ ^bb0(%j: index):
             "scf.reduce"(%x) ({ ^bb0(%a: f32, %b: f32): "scf.reduce.return"(%b) : (f32) -> () }) : (f32) -> ()
             "scf.yield"() : () -> ()
           }) {operand_segment_sizes = array<i32: 1, 1, 1, 1>} : (index, index, index, f32) -> f32"#,
        "scf.parallel (%j) = (%i) to (%i) step (%i) init (%x) -> f32 {
           scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): scf.reduce.return %b : f32 }
         }",
    ),
];

#[test]
fn release_16_reads_as_release_22() {
    let function = |body| format!("func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}");
    for (old, new) in CASES {
        let expected = valid(&function(new));
        let options = ParseOptions::new().release(16).context(expected.context().clone());
        let read = Module::parse_with(&function(old), &options).unwrap();
        assert!(equivalent(&read, &expected, false), "{read}is not\n{expected}");
        assert_eq!(read.audit(read.root()), Ok(()));
    }
}

#[test]
fn a_property_of_a_later_release_stays_a_property() {
    let op =
        r#""arith.trunci"(%n) <{later, overflowFlags = #arith.overflow<nsw>}> {tag} : (i32) -> i8"#;
    let text = valid(&format!("func.func @f(%n: i32) {{ %0 = {op} return }}")).to_string();
    assert!(text.contains(&op.replace("%n", "%arg0")), "{text}");
}

#[test]
fn a_function_of_the_llvm_dialect_has_a_name_and_a_signature() {
    let module = valid(
        r#""llvm.func"() <{sym_name = "f", function_type =
             !llvm.func<struct<"a,(", packed (i8, array<2 x ptr>)> (i64, ptr<3>, ...)>}> ({}) : () -> ()"#,
    );
    let function = module.lookup_symbol(module.root(), "f").unwrap();
    let (inputs, results) = module.function_signature(function).unwrap();
    let parse = |text| module.parse_type(text).unwrap();
    assert_eq!(inputs, [parse("i64"), parse("!llvm.ptr<3>")]);
    let fields = vec![parse("i8"), parse("!llvm.array<2 x ptr>")];
    assert_eq!(module.llvm_type(results[0]), Some(LlvmType::Struct { fields, is_packed: true }));
}
