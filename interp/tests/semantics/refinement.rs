use irsmith_interp::{Refinement, refines};

use crate::run;

fn verdict(result: &str, source: &str, target: &str) -> String {
    match refines(&run(result, source).unwrap(), &run(result, target).unwrap()) {
        Refinement::Violated(it) if it.is_new_poison => "new poison".to_owned(),
        Refinement::Violated(it) => it.to_string(),
        other => format!("{other:?}"),
    }
}

const POISON: &str = "%r = ub.poison : f32";
const OPEN: &str = "%x = arith.constant 1.0 : f32  %r = math.exp %x : f32";

fn constant(value: &str) -> String {
    format!("%r = arith.constant {value} : f32")
}

#[test]
fn results() {
    let zero = &constant("0.0");
    assert_eq!(verdict("f32", POISON, zero), "Holds");
    assert_eq!(verdict("f32", OPEN, &constant("2.718")), "Holds");
    assert_eq!(verdict("f32", OPEN, zero), "result 0: expected 2.7076635..2.7289002, got 0.0");
    assert_eq!(verdict("f32", zero, POISON), "new poison");
    assert_eq!(verdict("f32", &constant("2.718"), OPEN), "Unknown");
    assert_eq!(verdict("f32", zero, &constant("-0.0")), "result 0: expected 0.0, got -0.0");
    assert_eq!(verdict("f32", &constant("0x7fc00000"), &constant("0xff800001")), "Holds");
}

#[test]
fn output() {
    let print = |body: &str| {
        format!(
            "{body} vector.print %r : f32 %v = vector.broadcast %r : f32 to vector<2xf32> vector.print %v : vector<2xf32>"
        )
    };
    let (large, small) = (&print(&constant("1.0e6")), &print(&constant("0.5")));
    assert_eq!(run("f32", large).unwrap().printed, "1e+06\n( 1e+06, 1e+06 )\n");
    assert_eq!(verdict("f32", &print(POISON), large), "Holds");
    assert_eq!(verdict("f32", large, &print(POISON)), "new poison");
    assert!(verdict("f32", small, &constant("0.5")).starts_with("printed output"));
}

#[test]
fn a_buffer_compares_with_a_tensor_but_not_with_a_scalar() {
    let tensor = run("tensor<1xindex>", "%r = tensor.from_elements %c2 : tensor<1xindex>").unwrap();
    let buffer =
        "%r = memref.alloc(%c1) : memref<?xindex>  memref.store %c2, %r[%c0] : memref<?xindex>";
    assert_eq!(refines(&tensor, &run("memref<?xindex>", buffer).unwrap()), Refinement::Holds);
    assert_eq!(
        refines(&tensor, &run("index", "%r = index.constant 2").unwrap()),
        Refinement::Unknown
    );
}
