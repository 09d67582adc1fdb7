//! Bad programs come back as traps.

use irsmith_ir::{Datum, Module};
use irsmith_jit::{Compiled, Error, Trap};

/// Runs `body`, which defines `%r` from `%x`, all of type `index`.
fn run(body: &str, x: i64, fuel: u64) -> Result<i64, Trap> {
    let text = format!(
        "func.func @f(%x: index) -> index {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           {body}
           return %r : index
         }}"
    );
    let module = Module::parse(&text).unwrap_or_else(|error| panic!("{error}"));
    let output = Compiled::new(&module).unwrap().run("f", &[Datum::Bits(x as u128)], fuel)?;
    let [Datum::Bits(bits)] = output.results[..] else { panic!("{output:?}") };
    Ok(bits as i64)
}

#[test]
fn divisions_are_guarded() {
    let divide = "%min = index.constant -9223372036854775808  %r = index.divs %min, %x";
    assert_eq!(run(divide, 2, 0), Ok(i64::MIN / 2));
    assert_eq!(run(divide, 0, 0), Err(Trap::DivisionByZero));
    assert_eq!(run(divide, -1, 0), Err(Trap::DivisionOverflow));
}

#[test]
fn wild_accesses_are_guarded() {
    let wild = "%m = memref.alloc() : memref<4xindex>
        %v = memref.reinterpret_cast %m to offset: [%x], sizes: [1], strides: [1]
            : memref<4xindex> to memref<1xindex, strided<[1], offset: ?>>
        memref.store %c1, %v[%c0] : memref<1xindex, strided<[1], offset: ?>>
        %r = memref.load %m[%x] : memref<4xindex>";
    assert_eq!(run(wild, 3, 0), Ok(1));
    for offset in [4, -1, 1 << 40, i64::MIN] {
        assert_eq!(run(wild, offset, 0), Err(Trap::BadAccess));
    }
}

#[test]
fn dead_and_unwritten_buffers_are_guarded() {
    let freed = "%m = memref.alloc(%x) : memref<?xindex>  memref.dealloc %m : memref<?xindex>";
    let load = "%r = memref.load %m[%c0] : memref<?xindex>";
    assert_eq!(run(&format!("{freed} {load}"), 1, 0), Err(Trap::BadAccess));
    assert_eq!(run(&format!("{freed} {load}"), 1 << 50, 0), Err(Trap::OutOfMemory));
    let twice = format!("{freed} memref.dealloc %m : memref<?xindex> {load}");
    assert_eq!(run(&twice, 1, 0), Err(Trap::DoubleFree));
    let unwritten = "%slot = memref.alloca() : memref<memref<?xindex>>
        %m = memref.load %slot[] : memref<memref<?xindex>>";
    assert_eq!(run(&format!("{unwritten} {load}"), 0, 0), Err(Trap::BadAccess));
}

#[test]
fn hangs_run_out_of_fuel() {
    let count = "%r = scf.for %i = %c0 to %x step %c1 iter_args(%a = %c0) -> index { scf.yield %i : index }";
    assert_eq!(run(count, 100, 100), Ok(99));
    assert_eq!(run(count, 101, 100), Err(Trap::OutOfFuel));
    assert_eq!(
        run("cf.br ^a ^a: cf.br ^a ^b: %r = index.constant 0", 0, 100),
        Err(Trap::OutOfFuel)
    );
}

#[test]
fn recursion_may_be_deep_but_not_endless() {
    let recurse = "%done = index.cmp eq(%x, %c0)
        %r = scf.if %done -> index { scf.yield %c0 : index } else {
          %less = index.sub %x, %c1
          %below = func.call @f(%less) : (index) -> index
          %sum = index.add %below, %c1
          scf.yield %sum : index
        }";
    assert_eq!(run(recurse, 50_000, u64::MAX), Ok(50_000));
    assert_eq!(run(recurse, -1, u64::MAX), Err(Trap::OutOfStack));
}

#[test]
fn an_unsupported_op_is_named() {
    let module =
        Module::parse("func.func @f(%x: f80) { %y = arith.negf %x : f80  return }").unwrap();
    assert!(
        matches!(Compiled::new(&module), Err(Error::Unsupported { name, .. }) if name == "func.func")
    );
}
