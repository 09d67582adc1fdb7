use irsmith_interp::{Limits, Program, Stop, format_datum, parse_datum};
use irsmith_ir::Module;

use crate::{eval, module, run};

const ALLOC: &str = "%m = memref.alloc() : memref<4xindex>";
const FREE: &str = "memref.dealloc %m : memref<4xindex>";

fn load(index: &str) -> String {
    format!("%r = memref.load %m[{index}] : memref<4xindex>")
}

#[test]
fn misuse_is_undefined() {
    let first = load("%c0");
    assert_eq!(eval("index", &format!("{ALLOC} {}", load("%c4"))), "OutOfBounds");
    assert_eq!(eval("index", &format!("{ALLOC} {FREE} {first}")), "UseAfterFree");
    assert_eq!(eval("index", &format!("{ALLOC} {FREE} {FREE} {first}")), "DoubleFree");
    let stack = "%m = memref.alloca() : memref<4xindex>";
    assert_eq!(eval("index", &format!("{stack} {FREE} {first}")), "InvalidFree");
    let scope = "%m = memref.alloca_scope -> memref<4xindex> {
        %s = memref.alloca() : memref<4xindex>  memref.alloca_scope.return %s : memref<4xindex> }";
    assert_eq!(eval("index", &format!("{scope} {first}")), "UseAfterFree");
    assert_eq!(
        eval(
            "memref<?xi8>",
            "%n = index.constant 99999999999 %r = memref.alloc(%n) : memref<?xi8>"
        ),
        "limit-exceeded"
    );
}

#[test]
fn choosing_a_buffer_on_poison_is_doubtful() {
    let choose = |condition| {
        let choice = "%chosen = arith.select %p, %m, %m : memref<4xindex>";
        eval("index", &format!("{ALLOC} %p = {condition} {choice} %r = index.constant 1"))
    };
    assert_eq!(choose("arith.constant true"), "1");
    assert_eq!(choose("ub.poison : i1"), "1?");
}

#[test]
fn an_unwritten_element_is_poison_that_remembers_its_read() {
    let outcome = run("index", &format!("{ALLOC} {}", load("%c0"))).unwrap();
    assert!(outcome.uninitialized_read.is_some());
    let indirect = format!("{ALLOC} %i = memref.load %m[%c0] : memref<4xindex> {}", load("%i"));
    assert_eq!(eval("index", &indirect), "UninitializedRead");
}

#[test]
fn a_buffer_leaks_unless_it_is_freed_or_returned() {
    let leaks = |result, body: &str| run(result, body).unwrap().leaked.len();
    assert_eq!(leaks("index", &format!("{ALLOC} {}", load("%c0"))), 1);
    assert_eq!(leaks("index", &format!("{ALLOC} {} {FREE}", load("%c0"))), 0);
    assert_eq!(leaks("memref<4xindex>", "%r = memref.alloc() : memref<4xindex>"), 0);
}

#[test]
fn views_alias_their_source() {
    let body = "%r = memref.alloc() : memref<2x3xindex>
        %column = memref.subview %r[0, 1] [2, 1] [1, 1] : memref<2x3xindex> to memref<2xindex, strided<[3], offset: 1>>
        linalg.fill ins(%c4 : index) outs(%column : memref<2xindex, strided<[3], offset: 1>>)
        %flat = memref.collapse_shape %r [[0, 1]] : memref<2x3xindex> into memref<6xindex>
        memref.store %c2, %flat[%c3] : memref<6xindex>";
    assert_eq!(eval("memref<2x3xindex>", body), "[[poison, 4, poison], [2, 4, poison]]");
    let bytes = "%r = memref.alloc() : memref<3xi8>
        %word = memref.view %r[%c1][] : memref<3xi8> to memref<i16>
        %x = arith.constant 258 : i16
        memref.store %x, %word[] : memref<i16>";
    assert_eq!(eval("memref<3xi8>", bytes), "[poison, 2, 1]?");
}

#[test]
fn tensors_are_values() {
    let body = "%t = tensor.from_elements %c1, %c2, %c3 : tensor<3xindex>
        %changed = tensor.insert %c0 into %t[%c0] : tensor<3xindex>
        %ends = tensor.extract_slice %t[0] [2] [2] : tensor<3xindex> to tensor<2xindex>
        %r = tensor.pad %ends low[1] high[0] { ^bb0(%i: index): tensor.yield %c4 : index } : tensor<2xindex> to tensor<3xindex>";
    assert_eq!(eval("tensor<3xindex>", body), "[4, 1, 3]");
}

#[test]
fn arguments_and_public_globals_are_visible() {
    let module = Module::parse(
        r#"memref.global @seen : memref<i8> = dense<7>
           memref.global "private" @hidden : memref<i8> = dense<8>
           func.func @f(%x: i8, %m: memref<2x?xi8, strided<[1, ?], offset: 3>>) {
             affine.store %x, %m[1, 0] : memref<2x?xi8, strided<[1, ?], offset: 3>>
             return
           }"#,
    );
    let module = module.unwrap();
    let datum = |ty, text| parse_datum(&module, module.parse_type(ty).unwrap(), text).unwrap();
    let arguments = [datum("i8", "9"), datum("memref<2x2xi8>", "[[1, 2], [3, 4]]")];
    let outcome = Program::new(&module).run("f", &arguments, Limits::default()).unwrap();
    let memory = outcome
        .memory
        .iter()
        .map(|it| format!("{} {}", it.name, format_datum(&module, it.ty, &it.contents)));
    assert_eq!(memory.collect::<Vec<_>>(), ["argument 1 [[1, 2], [9, 4]]", "@seen [7]"]);
}

#[test]
fn all_that_a_run_piles_up_counts_as_memory() {
    let mut limits = Limits::default().with_fuel(1 << 24);
    limits.memory = 1000;
    let run = |body: &str| {
        let module = module("index", &format!("{body}\n%r = index.constant 0"));
        Program::new(&module).run("main", &[], limits).map(drop)
    };
    let repeated =
        |body| format!("%n = index.constant 20000 scf.for %i = %c0 to %n step %c1 {{ {body} }}");
    let splat = |at| format!("%t{at} = tensor.splat %c1 : tensor<100xindex>\n");
    for body in [
        repeated("%m = memref.alloc() : memref<1xi8> memref.dealloc %m : memref<1xi8>"),
        repeated("vector.print %c1 : index"),
        repeated("%token = async.execute { async.yield }"),
        (0..20).map(splat).collect(),
    ] {
        assert!(matches!(run(&body), Err(Stop::LimitExceeded { limit: "memory", .. })), "{body}");
    }
    assert_eq!(run(&repeated(&splat(0))), Ok(()));
}
