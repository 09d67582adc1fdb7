//! Texts that are wrong in one way, each with words that its error must have.

use irsmith_ir::{Module, ParseOptions};

/// Each is the body of a function with these arguments.
const ARGUMENTS: &str = "%i: index, %n: i32, %x: f32, %c: i1, %m: memref<4x4xf32>, %t: tensor<4xf32>, %v: vector<4xf32>";

const CASES: &[(&str, &str)] = &[
    ("arith.addi %n, %i : i32", "has the type i32 here, but index before"),
    ("arith.addi %n, %nobody : i32", "'%nobody' is not defined"),
    ("%n = arith.constant 1 : i32", "already defined"),
    ("%a, %b = arith.constant 1 : i32", "1 results, but 2 are named"),
    ("arith.constant 256 : i8", "out of range"),
    ("arith.constant 1 : f32", "a number with a point"),
    ("arith.constant dense<[1, 2]> : tensor<3xi8>", "shape"),
    ("arith.addf %n, %n : i32", "to be a float"),
    ("arith.extsi %n : i32 to i8", "cannot convert"),
    ("arith.addi %n, %n overflow<fast> : i32", "nsw"),
    ("%a = arith.addi %a, %n : i32", "not dominated"),
    ("cf.br ^nowhere\n^next:", "'^nowhere' is not defined"),
    ("cf.br ^next(%n : i32)\n^next:", "operands for a successor"),
    ("arith.constant 1 : i32\n^next:", "no terminator"),
    ("call @g() : () -> ()", "no such 'func.func'"),
    ("scf.if %c -> i32 { scf.yield %n : i32 }", "yielded values"),
    (
        "scf.for %j = %i to %i step %i iter_args(%a = %n) -> i32 { scf.yield %x : f32 }",
        "yielded values",
    ),
    ("scf.index_switch %i case 1 {} case 1 {} default {}", "same case twice"),
    ("memref.load %m[%i] : memref<4x4xf32>", "1 indices, but needs 2"),
    ("memref.alloc() : memref<?xf32>", "0 sizes"),
    (
        "memref.subview %m[1, 0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32>",
        "strided<[4, 1], offset: 4>",
    ),
    ("tensor.extract_slice %t[3] [2] [1] : tensor<4xf32> to tensor<2xf32>", "out of bounds"),
    (
        "tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>",
        "product",
    ),
    ("affine.for %j = 0 to 4 { affine.for %k = 0 to %j {} }", "cannot be a symbol"),
    (
        "scf.for %j = %i to %i step %i { affine.load %m[%j, 0] : memref<4x4xf32> }",
        "neither a dimension",
    ),
    ("affine.apply affine_map<(a, b) -> (a * b)>(%i, %i)", "not affine"),
    ("vector.extract %v[4] : f32 from vector<4xf32>", "outside its vector"),
    ("vector.reduction <xor>, %v : vector<4xf32> into f32", "cannot combine"),
    (
        "linalg.matvec ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)",
        "map #1",
    ),
    ("async.execute -> !async.value<i32> { async.yield %x : f32 }", "yielded values"),
    (r#""RT.await_future"(%n) : (i32) -> i32"#, "a future"),
];

#[test]
fn each_mistake_is_named_and_placed() {
    for (body, words) in CASES {
        let source = format!("func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}");
        let error = Module::parse(&source).and_then(|module| module.verify()).expect_err(body);
        assert!(error.message.contains(words), "{body}: {error}");
        assert!(error.location.is_some() && !error.needs_tool(), "{body}: {error}");
    }
}

#[test]
fn an_error_shows_its_line() {
    let source = "// -----\nfunc.func @f() -> i32 {\n  return\n}";
    let module =
        Module::parse_with(&source[9..], &ParseOptions::new().file("a.mlir").first_line(2))
            .unwrap();
    let text = module.verify().unwrap_err().render(source);
    assert!(
        text.starts_with("a.mlir:3:3: error: 'func.return' op has operands of types ()"),
        "{text}"
    );
    assert!(text.contains("3 |   return\n  |   ^"), "{text}");
}

#[test]
fn foreign_ops_are_told_from_mistakes() {
    assert_eq!(Module::parse("gpu.barrier").unwrap_err().foreign_op(), Some("gpu.barrier"));
    let generic = r#""gpu.barrier"() : () -> ()"#;
    assert!(Module::parse(generic).is_ok());
    assert!(
        !Module::parse_with(generic, &ParseOptions::new().allow_unregistered(false))
            .unwrap_err()
            .needs_tool()
    );
}
