//! The probe in a stock `mlir-opt`. `ci/test-examples` tries it on a project with known mistakes.

use irsmith::ir::Module;
use irsmith::passes::Pipeline;
use irsmith::targets::probe::{Depth, Without};
use irsmith::targets::{Budget, Target, Tool};

use crate::{Scratch, in_repository};

const TWO_SUMS: &str = "func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %one : i32
  %c = arith.ori %b, %zero : i32
  return %c : i32
}
";

fn check(scratch: &Scratch, options: &str) -> crate::Output {
    scratch.write("sums.mlir", TWO_SUMS);
    scratch.irsmith(&format!("check sums.mlir --pipeline canonicalize {options}"))
}

#[test]
fn a_tool_that_the_probe_cannot_enter_is_still_fuzzed_and_the_summary_says_so() {
    let scratch = Scratch::new();
    scratch.fake_tool("never", ":");
    check(&scratch, "--opt ./tool").exits(0).says("patterns were not checked");
    assert!(check(&scratch, "--opt ./tool --json").json()["patterns"].is_null());
    check(&scratch, "--opt ./tool --no-rollback").exits(2).says("--no-rollback needs the probe");
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn the_summary_says_which_patterns_fired_even_through_a_launcher() {
    let scratch = Scratch::new();
    scratch.script("launcher", "mlir-opt-22 \"$@\"");
    for tool in ["mlir-opt-22", "./launcher"] {
        let summary = check(&scratch, &format!("--opt {tool} --json")).exits(0).json();
        let has = |list: &str, name: &str| {
            summary["patterns"][list].as_array().unwrap().iter().any(|it| it == name)
        };
        assert!(has("fired", "AddIAddConstant") && has("unfired", "MulIMulIConstant"), "{summary}");
    }
    assert!(check(&scratch, "--opt mlir-opt-22 --no-probe --json").json()["patterns"].is_null());
    scratch.irsmith("doctor --opt mlir-opt-22").exits(0).says("preloaded");
}

#[test]
#[ignore = "needs MLIR 19 and 22"]
fn a_probe_that_does_not_fit_is_noticed_and_is_no_finding() {
    let scratch = Scratch::new();
    // It dies under the probe, as a tool would whose classes are laid out otherwise.
    let dies = "case $LD_PRELOAD in *irsmith-probe*) kill -SEGV $$;; esac";
    scratch.script("odd", &format!("{dies}\nexec mlir-opt-22 \"$@\""));
    check(&scratch, "--opt ./odd").exits(0).says("does not fit the tool");
    scratch.irsmith("doctor --opt ./odd").exits(0).says("does not fit the tool");
    scratch.irsmith("doctor --opt mlir-opt-19").exits(0).says("needs a tool built on MLIR 22");
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn patterns_and_folders_are_listed_in_order_and_can_be_turned_off() {
    let tool = Tool::new("mlir-opt-22").unwrap().with_probe();
    let module = Module::parse(TWO_SUMS).unwrap();
    let prepared = |pass: &str| tool.prepare(&pass.parse::<Pipeline>().unwrap()).unwrap();
    let applied = tool.probe().unwrap().applied(
        &prepared("canonicalize"),
        (&module).into(),
        Depth::Trace,
        Budget::CONFIRM,
    );
    let names: Vec<_> = applied.unwrap().into_iter().map(|it| it.pattern).collect();
    assert_eq!(names, ["AddIAddConstant", "fold arith.ori"]);

    let output = |pass: &str, off: &str| {
        let target = Without::new(&tool, vec![off.to_owned()]).unwrap();
        let run =
            target.run(&prepared(pass), &[(&module).into()], Budget::CONFIRM).unwrap().remove(0);
        run.output.unwrap().to_string()
    };
    assert_eq!(output("canonicalize", "none").matches("arith.addi").count(), 1);
    assert_eq!(output("canonicalize", "AddIAddConstant").matches("arith.addi").count(), 2);
    assert!(output("canonicalize", "fold arith.ori").contains("arith.ori"));
    assert!(!output("convert-func-to-llvm", "none").contains("func.func"));
    assert!(output("convert-func-to-llvm", "FuncOpConversion").contains("func.func"));
}

#[test]
#[ignore = "needs MLIR 22 with its headers, and the known bugs"]
fn invalid_ir_that_lasts_is_one_finding_with_its_pattern() {
    let input = crate::shared("known-bugs/peel-front-i32-loop.mlir");
    let pipeline = "scf-for-loop-peeling{peel-front=true}";
    let check = format!("check '{}' --opt mlir-opt-22 --pipeline '{pipeline}'", input.display());
    let found = Scratch::new().irsmith(&format!("{check} --json")).exits(1);
    assert_eq!(found.findings("kind"), ["invalid-ir"]);
    assert_eq!(found.findings("pattern"), ["ForLoopPeelingPattern"]);
}

#[test]
#[ignore = "needs MLIR 22 with its headers"]
fn upstreams_broken_patterns_are_still_found_and_named() {
    let corpus = in_repository("corpus/mlir-22-patterns");
    let replayed =
        Scratch::new().irsmith(&format!("replay {corpus} --opt mlir-opt-22 --json")).exits(1);
    assert_eq!((replayed.count("fixed"), replayed.count("not_judged")), (0, 0));
    assert!(replayed.findings("was").iter().all(|was| was == "null"), "{}", replayed.stdout);
    assert!(replayed.findings("kind").contains(&"rollback".to_owned()));
}
