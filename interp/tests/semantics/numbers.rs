use irsmith_interp::{Limits, Program, format_datum, parse_datum};
use irsmith_ir::{Datum, Module, Type};

use crate::{eval, module, run};

fn binary(ty: &str, a: &str, op: &str, b: &str, flags: &str) -> String {
    eval(
        ty,
        &format!(
            "%a = arith.constant {a} : {ty} %b = arith.constant {b} : {ty} %r = {op} %a, %b {flags} : {ty}"
        ),
    )
}

#[test]
fn integers() {
    for (a, op, b, flags, expected) in [
        ("127", "arith.addi", "1", "", "-128"),
        ("127", "arith.addi", "1", "overflow<nsw>", "poison"),
        ("127", "arith.addi", "1", "overflow<nuw>", "-128"),
        ("1", "arith.shli", "8", "", "poison"),
        ("7", "arith.divsi", "2", "exact", "poison"),
        ("-128", "arith.ceildivsi", "5", "", "-25"),
        ("5", "arith.floordivsi", "-2", "", "-3"),
        ("1", "arith.remui", "0", "", "DivisionByZero"),
        ("-128", "arith.divsi", "-1", "", "DivisionOverflow"),
        ("-128", "arith.remsi", "-1", "", "0?"),
        ("-1", "math.ipowi", "-3", "", "-1"),
    ] {
        assert_eq!(binary("i8", a, op, b, flags), expected, "{a} {op} {b} {flags}");
    }
}

#[test]
fn floats() {
    for (ty, a, op, b, flags, expected) in [
        ("f16", "2048.0", "arith.addf", "1.0", "", "2048.0"),
        ("f16", "2048.0", "arith.addf", "3.0", "", "2052.0"),
        ("f32", "0.1", "arith.addf", "0.2", "", "0.3"),
        ("f32", "1.0", "arith.addf", "1.0", "fastmath<nsz>", "2.0"),
        ("f32", "0.0", "arith.minimumf", "-0.0", "", "-0.0"),
        ("f32", "0.0", "arith.maxnumf", "-0.0", "", "-0.0..0.0"),
        ("f32", "0x7fc00000", "arith.maxnumf", "2.0", "", "2.0"),
        ("f32", "1.0", "math.copysign", "0x7fc00000", "", "unspecified"),
        ("f16", "2.0", "math.powf", "3.0", "", "7.652..8.35"),
        ("f32", "-2.0", "math.powf", "0.3", "", "nan"),
    ] {
        assert_eq!(binary(ty, a, op, b, flags), expected, "{a} {op} {b} {flags}");
    }
}

#[test]
fn a_nan_keeps_its_payload_to_itself_unless_values_must_be_concrete() {
    let body = "%nan = arith.constant 0x7fc00001 : f32  %r = arith.bitcast %nan : f32 to i32";
    assert_eq!(eval("i32", body), "unspecified");
    let concrete = Program::new(&module("i32", body)).run(
        "main",
        &[],
        Limits::default().with_concrete_values(),
    );
    assert_eq!(concrete.unwrap().results, [Datum::Bits(0x7fc0_0001)]);
}

#[test]
fn select_ignores_the_poison_that_it_does_not_choose() {
    let select = |sides| {
        eval(
            "index",
            &format!(
                "%p = ub.poison : index %t = arith.constant true %r = arith.select %t, {sides} : index"
            ),
        )
    };
    assert_eq!(select("%c2, %p"), "2");
    assert_eq!(select("%p, %c2"), "poison");
}

#[test]
fn a_float_reduction_is_definite_only_if_its_order_cannot_matter() {
    let sum = |lanes| {
        eval(
            "f32",
            &format!(
                "%v = arith.constant dense<{lanes}> : vector<3xf32> %r = vector.reduction <add>, %v : vector<3xf32> into f32"
            ),
        )
    };
    assert_eq!(sum("[1.5, 2.0, -8.25]"), "-4.75");
    assert_eq!(sum("[1.0e10, 1.0, -1.0e10]"), "-4768.372..4768.372");
    assert_eq!(sum("-0.0"), "-0.0..0.0");
}

#[test]
fn data_read_back_as_they_are_written() {
    let module = Module::new();
    for (ty, text) in [
        ("i1", "1"),
        ("i128", "-170141183460469231731687303715884105728"),
        ("bf16", "0.1"),
        ("f64", "-inf"),
        ("tensor<f32>", "[1e-45]"),
        ("tensor<?x3xi8>", "0x3:[]"),
        ("memref<2x?xi8>", "[[1, poison], [-3, 4]]"),
        ("memref<2xvector<2xindex>>", "[[1, 2], [3, unspecified]]"),
    ] {
        let ty = module.parse_type(ty).unwrap();
        assert_eq!(format_datum(&module, ty, &parse_datum(&module, ty, text).unwrap()), text);
    }
    for bits in (0..=0x7c00).step_by(7).map(Datum::Bits) {
        assert_eq!(
            parse_datum(&module, Type::F16, &format_datum(&module, Type::F16, &bits)),
            Ok(bits)
        );
    }
    for (ty, text) in
        [("i8", "256"), ("i8", "[1]"), ("tensor<2xi8>", "[1]"), ("tensor<?x?xi8>", "[[1], []]")]
    {
        assert!(parse_datum(&module, module.parse_type(ty).unwrap(), text).is_err(), "{text}");
    }
}

#[test]
fn a_stop_names_the_first_place_that_its_location_leads_to() {
    for location in [r#""a":3:8"#, r#""a":3:8 to 4:2"#, r#"fused["n"("a":3:8), "b":1:1]"#] {
        let body = format!("%r = arith.divui %c1, %c0 : index loc({location})");
        let message = run("index", &body).unwrap_err().to_string();
        assert!(message.ends_with("arith.divui at a:3:8"), "{message}");
    }
}
