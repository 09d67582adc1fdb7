use std::collections::BTreeMap;
use std::process::Command;

use irsmith_ir::Module;
use irsmith_oracles::registry::MLIR_CONVERSION;
use irsmith_oracles::{Case, Check, Counters, Failure, FailureKind, NotPassed, Verdict};
use irsmith_passes::PatternSet;
use irsmith_targets::Budget;
use irsmith_targets::driver::MlirDriver;

use crate::{cases, failure, setting};

/// MLIR's driver, and the check that it is put through.
struct Driver(MlirDriver, Check);

impl Driver {
    fn new() -> Self {
        Self(MlirDriver::new().unwrap(), MLIR_CONVERSION.into())
    }

    fn check(&self, module: &Module, set: &PatternSet, counters: &mut Counters) -> Verdict {
        let case = Case::conversion(module.clone(), set.clone());
        self.1.judge(&self.0, &[case], Budget::SEARCH, counters).unwrap().remove(0).verdict
    }
}

fn signature(failure: Failure) -> String {
    failure.symptom.signature().into_owned()
}

#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn the_drivers_agree_but_for_known_faults() {
    let (mut driver, mut counters) = (Driver::new(), Counters::default());
    driver.1.avoided.erratic = true;
    let mut seen = BTreeMap::<String, u64>::new();
    let count = setting("IRSMITH_CASES", 2400);
    for (module, set) in cases(setting("IRSMITH_SEED", 1), count) {
        let Some(first) = failure(driver.check(&module, &set, &mut counters)) else { continue };
        let again = failure(driver.check(&module, &set, &mut Counters::default()));
        assert_eq!(again.map(signature), Some(signature(first.clone())), "{module}\n{set}");
        *seen.entry(signature(first)).or_default() += 1;
    }
    println!("{seen:#?}");
    let agreed = counters.get("drivers/agreed");
    assert!(agreed > count * 2 / 3);
    assert!(counters.get("drivers/unexplained") <= agreed / 1000);
    for fault in ["undo-region-of-new-op:", "dropped-replacement:", "undo-forgets-cast:"] {
        assert!(seen.keys().any(|it| it.starts_with(fault)), "{fault} was not found");
    }
}

fn check(driver: &Driver, module: &str, set: &str) -> Option<Failure> {
    let (module, set) = (Module::parse(module).unwrap(), set.parse().unwrap());
    let verdict = driver.check(&module, &set, &mut Counters::default());
    assert!(!matches!(verdict, Err(NotPassed::Skipped(_))), "{verdict:?}");
    failure(verdict)
}

#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn going_around_one_fault_shows_the_next_in_the_same_case() {
    let module = r#""t.a"() ({ "ok.end"() : () -> () }) : () -> ()
        "t.b"() ({}) : () -> ()"#;
    let set = "pattern-set 1
        legal ok
        pattern t.a
          create ok.x none same adopt
          fail
        pattern t.b
          rewrite root ok.x none same clone";
    let mut driver = Driver::new();
    for fault in ["undo-region-of-new-op: null dereference", "clone-empty-region: null dereference"]
    {
        let signature = signature(check(&driver, module, set).unwrap());
        assert!(signature.starts_with(fault), "{signature}");
        driver.1.avoided.signatures.push(signature);
    }
    assert_eq!(check(&driver, module, set), None);
}

/// Builds and runs the reproducer of a case. Returns whether it exited well, and what it said.
fn reproduce(module: &Module, set: &PatternSet, failure: &Failure) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    let (driver, case) =
        (MlirDriver::new().unwrap(), Case::conversion(module.clone(), set.clone()));
    let program =
        MLIR_CONVERSION.build(&driver).unwrap().evidence(&case, failure, false).program.unwrap();
    std::fs::write(folder.path().join("case.cpp"), program).unwrap();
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
        by-value on
        type i32 (f16)
        callback source any
        callback target f16
        legal ok
        pattern t.busy converter generates=(ok.x)
          create ok.x original same clone
          clone new
          move new root
          cancel root strip
          modify root mark
          modify root property
          remap root
          signature body add
          convert-regions root
          replace-operand ok.x same
          split ok.br
          merge here
          add-block here ok.end (i8)
          move-block new here
          erase-block new
          create ok.y none same inline
          fail
        pattern t.a converter
          rewrite root t.b none converted none
        pattern t.b converter
          rewrite root ok.x none () none"
        .parse()
        .unwrap();
    let verdict = Driver::new().check(&module, &set, &mut Counters::default());
    let failure = failure(verdict).unwrap();
    assert_eq!(failure.kind(), FailureKind::InvalidIr);
    assert!(failure.message.starts_with("dropped-replacement: the result has cyclic casts"));
    for words in ["cancelOpModification", "moveBlockBefore", ", clone,", "MLIR says: operand #0"] {
        assert!(failure.detail.contains(words), "{}", failure.detail);
    }

    let (verifies, output) = reproduce(&module, &set, &failure);
    assert!(output.contains("succeeded after 3 of 3 expected attempts"), "{output}");
    assert!(!verifies && output.contains("does not dominate"), "{output}");

    // The other calls need a full conversion without rollback.
    let module = Module::parse(
        r#"func.func @f(%x: i32) -> i32 {
          "t.a"(%x) : (i32) -> ()
          return %x : i32
        }"#,
    )
    .unwrap();
    let set: PatternSet = "pattern-set 1
        mode full
        rollback off
        legal ok
        legal func
        legal builtin
        pattern t.a
          rewrite root t.b original same none
          legalize
        pattern t.b
          replace-others ok.y
          erase root"
        .parse()
        .unwrap();
    let (verifies, output) = reproduce(&module, &set, &failure);
    assert!(verifies && output.contains("succeeded") && output.contains("ok.y"), "{output}");
}

/// Users' compilers may warn of anything, so only here are warnings errors.
#[test]
#[ignore = "needs MLIR's headers and a C++ compiler"]
fn the_worker_compiles_without_warnings() {
    let check = "c++ -std=c++20 -fsyntax-only -Wall -Wextra -Werror \
        -isystem $(llvm-config-22 --includedir) ../targets/src/driver/cpp/worker.cpp";
    let checked = Command::new("sh").args(["-c", check]).output().unwrap();
    assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
}
