use crate::eval;

const BUFFER: &str = "memref<4xindex>";

fn with_buffer(body: &str) -> String {
    eval(
        BUFFER,
        &format!(
            "%r = memref.alloc() : {BUFFER} linalg.fill ins(%c0 : index) outs(%r : {BUFFER}) {body}"
        )
        .replace('$', BUFFER),
    )
}

#[test]
fn iterations_may_not_race() {
    let parallel =
        |body| with_buffer(&format!("scf.parallel (%i) = (%c0) to (%c3) step (%c1) {{ {body} }}"));
    assert_eq!(
        parallel("%x = memref.load %r[%c3] : $  memref.store %i, %r[%i] : $"),
        "[0, 1, 2, 0]"
    );
    assert_eq!(parallel("memref.store %i, %r[%c0] : $"), "Race");
    assert_eq!(parallel("%x = memref.load %r[%c2] : $  memref.store %x, %r[%i] : $"), "Race");
    assert_eq!(parallel("vector.print %i : index"), "[0, 0, 0, 0]?");
}

#[test]
fn atomic_updates_do_not_race_but_may_not_commute() {
    let update = |kind| {
        eval(
            "i8",
            &format!(
                "%m = memref.alloca() : memref<i8>
         %one = arith.constant 1 : i8
         memref.store %one, %m[] : memref<i8>
         scf.parallel (%i) = (%c0) to (%c4) step (%c1) {{
           %x = arith.index_cast %i : index to i8
           %old = memref.atomic_rmw {kind} %x, %m[] : (i8, memref<i8>) -> i8
         }}
         %r = memref.load %m[] : memref<i8>"
            ),
        )
    };
    assert_eq!(update("addi"), "7");
    assert_eq!(update("assign"), "unspecified");
}

#[test]
fn a_reduction_is_definite_only_if_it_commutes() {
    let reduce = |op| {
        eval("index", &format!(
        "%r = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%c1) -> index {{
           scf.reduce(%i : index) {{ ^bb0(%a: index, %b: index): %s = {op} %a, %b : index  scf.reduce.return %s : index }}
         }}"
    ))
    };
    assert_eq!(reduce("arith.addi"), "7");
    assert_eq!(reduce("arith.subi"), "unspecified");
}

#[test]
fn parallel_slices_may_not_overlap() {
    let forall = |offset| {
        eval("tensor<2xindex>", &format!(
        "%e = tensor.empty() : tensor<2xindex>
         %r = scf.forall (%i) in (2) shared_outs(%o = %e) -> tensor<2xindex> {{
           %s = tensor.from_elements %i : tensor<1xindex>
           scf.forall.in_parallel {{
             tensor.parallel_insert_slice %s into %o[{offset}] [1] [1] : tensor<1xindex> into tensor<2xindex>
           }}
         }}"
    ))
    };
    assert_eq!(forall("%i"), "[0, 1]");
    assert_eq!(forall("0"), "Race");
}

#[test]
fn only_an_await_orders_a_task() {
    let first = "%t = async.execute { memref.store %c1, %r[%c0] : $  async.yield }";
    let copy = "%x = memref.load %r[%c0] : $  memref.store %x, %r[%c1] : $";
    assert_eq!(
        with_buffer(&format!("{first} async.await %t : !async.token {copy}")),
        "[1, 1, 0, 0]"
    );
    assert_eq!(with_buffer(&format!("{first} {copy}")), "Race");
    let then = |after| {
        format!("%u = async.execute {after} {{ async.yield }} async.await %u : !async.token")
    };
    assert_eq!(with_buffer(&format!("{first} {} {copy}", then("[%t]"))), "[1, 1, 0, 0]");
    assert_eq!(with_buffer(&format!("{first} {} {copy}", then(""))), "Race");
}

#[test]
fn a_failed_task_fails_whoever_awaits_it() {
    let task =
        r#"%no = arith.constant false  %t = async.execute { cf.assert %no, "no"  async.yield }"#;
    let ask = "%r = async.runtime.is_error %t : !async.token";
    assert_eq!(eval("i1", &format!("{task} async.runtime.await %t : !async.token {ask}")), "1");
    assert_eq!(eval("i1", &format!("{task} async.await %t : !async.token {ask}")), "aborted");
}
