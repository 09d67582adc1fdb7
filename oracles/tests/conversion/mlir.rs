use std::collections::BTreeMap;
use std::process::Command;

use irsmith_ir::Module;
use irsmith_oracles::{Counters, FailureKind, MlirDriver, Objection};
use irsmith_passes::PatternSet;

use crate::{cases, failure, setting};

#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn the_drivers_agree_but_for_known_faults() {
    let (mut driver, mut counters) = (MlirDriver::new().unwrap(), Counters::default());
    driver.steer(true);
    let mut unexplained = BTreeMap::<String, u64>::new();
    let count = setting("IRSMITH_CASES", 3000);
    for (module, set) in cases(setting("IRSMITH_SEED", 1), count) {
        match driver.check(&module, &set, &mut counters) {
            Err(Objection::Skipped(reason)) => counters.count(format!("skipped/{reason}")),
            Err(Objection::Failed(failure))
                if counters.get(&format!("mlir-driver/{}", failure.signature)) == 0 =>
            {
                *unexplained.entry(failure.message).or_default() += 1;
            }
            _ => {}
        }
    }
    counters.group("").for_each(|(name, times)| println!("{name} {times}"));
    println!("unexplained: {unexplained:#?}");
    let agreed = counters.get("mlir-driver/agreed");
    assert!(agreed > count * 3 / 4);
    assert!(unexplained.values().sum::<u64>() <= agreed / 1000);
    for fault in ["undo-region-of-new-op", "dropped-value", "undo-forgets-cast"] {
        assert!(counters.get(&format!("mlir-driver/{fault}")) > 0, "{fault} was not found");
    }
}

/// Builds and runs the reproducer of a case. Returns whether it exited well, and what it said.
fn reproduce(module: &Module, set: &PatternSet) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("case.cpp"), MlirDriver::reproducer(module, set)).unwrap();
    let build = "L=$(llvm-config-22 --prefix) && c++ -std=c++20 -Wall -Wextra -Werror \
        -isystem $L/include case.cpp -L$L/lib -lMLIR -lLLVM -Wl,-rpath,$L/lib";
    let built = Command::new("sh").args(["-c", build]).current_dir(&folder).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let ran = Command::new(folder.path().join("a.out")).output().unwrap();
    (ran.status.success(), String::from_utf8_lossy(&ran.stderr).into_owned())
}

#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn a_reproducer_makes_every_kind_of_call_and_shows_the_fault() {
    let module = Module::parse(
        r#"func.func @f(%x: i32) -> i32 {
          "t.busy"(%x) ({ ^bb0(%a: i32): "t.end"(%a) : (i32) -> () }) : (i32) -> ()
          %0 = "t.a"() : () -> i32
          return %0 : i32
        }"#,
    )
    .unwrap();
    let set: PatternSet = "pattern-set 1
        listener on
        type i32 (f16)
        callback source any
        callback target f16
        legal ok
        pattern t.busy converter generates=(ok.x)
          create ok.x original same clone
          move new root
          modify root mark
          signature body add
          convert-regions root
          replace-operand ok.x same
          split ok.br
          merge here
          add-block here ok.end (i8)
          erase-block new
          create ok.y none same inline
          fail
        pattern t.a converter
          rewrite root t.b none converted none
        pattern t.b converter
          rewrite root ok.x none () none"
        .parse()
        .unwrap();
    let verdict = MlirDriver::new().unwrap().check(&module, &set, &mut Counters::default());
    let failure = failure(verdict).unwrap();
    assert_eq!((failure.kind, &*failure.signature), (FailureKind::InvalidIr, "dropped-value"));

    let (verifies, output) = reproduce(&module, &set);
    assert!(output.contains("succeeded after 3 of 3 expected attempts"), "{output}");
    assert!(!verifies && output.contains("does not dominate"), "{output}");
}
