use irsmith_ir::{Arith, Call, Datum};
use irsmith_oracles::{Case, Divergence, Effect, registry};
use irsmith_passes::Step;
use irsmith_targets::{Budget, Closure};

use super::parts::Cast;
use super::sameness::is_of_upstream_dialect;
use super::*;

/// What the oracles say of `pass` when it turns every `arith.addi` in `body` into `arith.subi`.
fn miscompile(pass: &str, ty: &str, body: &str) -> Suspect {
    let text = format!("func.func @f(%a: T, %b: T) -> T {{\n{body}\nreturn %r : T\n}}");
    let module = Module::parse(&text.replace('T', ty)).unwrap();
    let target = Closure::new(|module: &mut Module| {
        let sums = module.walk(module.root()).filter(|&op| module.kind(op) == Arith::AddI);
        sums.collect_vec().into_iter().for_each(|op| module.set_kind(op, Arith::SubI));
        Ok(())
    });
    let check = Check::new(registry::PASSES, Step::new(pass).into());
    let case = Case::new(module, vec![Call::new("f", vec![Datum::Bits(1), Datum::Bits(2)])]);
    let failure = check.judge_one(&target, &case, Budget::CONFIRM).unwrap().into_failure();
    Suspect::new(check, case, failure.unwrap())
}

const SUM: &str = "%r = arith.addi %a, %b : T";
const SUM_THEN_PRODUCT: &str = "%s = arith.addi %a, %b : T\n%r = arith.muli %s, %b : T";

fn crash(pass: &str, signature: &str) -> Suspect {
    let mut suspect = miscompile(pass, "i32", SUM);
    suspect.failure.symptom = Symptom::Crash(Box::new(Crash::without_stack("", signature)));
    suspect
}

#[test]
fn wrong_code_is_told_by_its_pass_and_the_ops_that_it_touched() {
    let key = |pass, body| Key::of(&miscompile(pass, "i32", body));
    assert_eq!(key("p", SUM_THEN_PRODUCT).involves, ["arith.addi"]);
    assert!(key("p", SUM).is_same_bug(&key("p", SUM_THEN_PRODUCT)));
    assert!(!key("p", SUM).is_same_bug(&key("q", SUM)));
}

#[test]
fn accepting_is_stricter_than_being_the_same_bug() {
    let key = |ty, body| Key::of(&miscompile("p", ty, body));
    assert!(key("i32", SUM_THEN_PRODUCT).accepts(&key("i32", SUM)));
    for other in [key("i32", SUM_THEN_PRODUCT), key("i16", SUM)] {
        assert!(key("i32", SUM).is_same_bug(&other) && !key("i32", SUM).accepts(&other));
    }
}

#[test]
fn an_op_that_went_from_a_loop_that_stayed_is_part_of_the_bug() {
    let body = "%r = scf.execute_region -> T {\n%s = arith.addi %a, %b : T\nscf.yield %s : T\n}";
    let mut suspect = miscompile("p", "i32", body);
    suspect.failure.touched.push("scf.execute_region".to_owned());
    assert_eq!(Key::of(&suspect).involves, ["arith.addi", "scf.execute_region"]);
    suspect.failure.effects.push(Effect::Removed("scf.execute_region"));
    assert_eq!(Key::of(&suspect).involves, ["scf.execute_region"]);
}

#[test]
fn a_crash_without_a_stack_is_told_by_its_pass_and_its_ops() {
    assert!(!Key::of(&crash("p", "Assertion")).is_same_bug(&Key::of(&crash("q", "Assertion"))));
    assert!(Key::of(&crash("p", "")).is_ambiguous());
}

#[test]
fn a_pass_that_trips_over_the_same_ops_has_one_bug() {
    let key = |kind, ops: &[&str]| {
        let outline = Some(ops.iter().map(|&it| it.to_owned()).collect());
        Key { kind, outline, signature: ops.join(" "), ..Key::of(&crash("p", "")) }
    };
    let on_loop = key(FailureKind::Crash, &["scf.for"]);
    assert!(on_loop.is_same_bug(&key(FailureKind::Hang, &["scf.for", "scf.if"])));
    assert!(!on_loop.is_same_bug(&key(FailureKind::Hang, &["scf.while", "scf.if"])));
    assert!(!on_loop.is_same_bug(&key(FailureKind::WrongCode, &["scf.for"])));
}

#[test]
fn a_pattern_is_one_bug_in_any_pass() {
    let key = |pass, pattern: &str| {
        let mut suspect = miscompile(pass, "i32", SUM);
        suspect.failure.pattern = Some(pattern.to_owned());
        Key::of(&suspect)
    };
    assert!(key("p", "A").is_same_bug(&key("q", "A")));
    assert!(!key("p", "A").is_same_bug(&key("p", "B")));
}

#[test]
fn one_pattern_has_a_bug_for_each_sort_of_body_and_one_template_for_each_dialect() {
    let key = |pattern: &str, body: &[&str]| Key {
        pattern: Some(pattern.to_owned()),
        body: Body {
            arithmetic: body.iter().map(|&op| op.to_owned()).collect(),
            ..Body::default()
        },
        ..Key::of(&miscompile("p", "i32", SUM))
    };
    assert!(key("A", &["add", "mul"]).is_same_bug(&key("A", &["add"])));
    assert!(!key("A", &["add", "mul"]).is_same_bug(&key("A", &["sub"])));
    let mut widening = key("A", &["add", "mul"]);
    widening.body.casts.insert(Cast::Unsigned);
    assert!(!key("A", &["add", "mul"]).is_same_bug(&widening));
    assert!(key("A<x::MinOp, 1>", &[]).is_same_bug(&key("A<x::MaxOp, 2>", &[])));
    assert!(!key("A<x::SliceOp>", &[]).is_same_bug(&key("A<y::ViewOp>", &[])));
}

#[test]
fn the_verifiers_words_join_the_patterns_of_one_conversion_but_not_those_of_canonicalize() {
    let key = |pass, pattern: &str, words: &str| {
        let mut suspect = miscompile(pass, "i32", SUM);
        suspect.failure.symptom = Symptom::InvalidIr(Complaint::Specific(words.to_owned()));
        suspect.failure.pattern = Some(pattern.to_owned());
        Key::of(&suspect)
    };
    assert!(key("p", "A", "odd").is_same_bug(&key("p", "B", "odd")));
    assert!(!key("p", "A", "odd").is_same_bug(&key("p", "B", "even")));
    assert!(!key("p", "A", "odd").is_same_bug(&key("q", "B", "odd")));
    assert!(!key("canonicalize", "A", "odd").is_same_bug(&key("canonicalize", "B", "odd")));
    let folder = |op| key("canonicalize", &format!("fold {op}"), "odd");
    assert!(
        folder("x.a").is_same_bug(&folder("x.b")) && !folder("x.a").is_same_bug(&folder("y.a"))
    );
}

#[test]
fn only_a_function_of_an_upstream_dialect_makes_its_crashes_one_bug() {
    assert!(is_of_upstream_dialect("mlir::memref::SubViewOp::getDroppedDims"));
    for function in ["mlir::FloatType::getWidth", "mlir::detail::A::A", "mlir::mine::AddOp::f"] {
        assert!(!is_of_upstream_dialect(function), "{function}");
    }
}

#[test]
fn before_reduction_a_bug_may_explain_only_a_failure_with_its_ops_in_its_code() {
    let mut key = Key::of(&miscompile("p", "i32", SUM));
    let failure = Unreduced::new(miscompile("p", "i8", SUM_THEN_PRODUCT));
    assert!(key.may_explain(&failure, true, &[]) && !key.may_explain(&failure, false, &[]));
    key.involves.push("scf.for".to_owned());
    assert!(!key.may_explain(&failure, true, &[]));
}

#[test]
fn a_bug_that_was_never_seen_to_give_a_wrong_value_does_not_explain_one() {
    let value = miscompile("p", "i32", SUM);
    let mut poison = value.clone();
    let witness = value.failure.witness().unwrap().clone();
    poison.failure.symptom = Symptom::WrongCode(Divergence::Poison, witness);
    let explains = |bug, failure: &Suspect| {
        Key::of(bug).may_explain(&Unreduced::new(failure.clone()), true, &[])
    };
    assert!(explains(&value, &poison) && !explains(&poison, &value));
}

#[test]
fn a_guilty_pattern_explains_a_failure_in_any_pass_but_only_if_it_fired() {
    let key = Key { pattern: Some("A".to_owned()), ..Key::of(&miscompile("p", "i32", SUM)) };
    let having_fired = |pattern: &str| {
        let mut suspect = miscompile("q", "i32", SUM);
        suspect.failure.fired = Some(vec![pattern.to_owned()]);
        Unreduced::new(suspect)
    };
    assert!(key.may_explain(&having_fired("A"), false, &[]));
    assert!(!key.may_explain(&having_fired("B"), true, &[]));
}

#[test]
fn a_reduction_may_go_from_poison_to_a_wrong_value_but_not_back_or_to_a_crash() {
    let value = miscompile("p", "i32", SUM).failure;
    let mut poison = value.clone();
    poison.symptom = Symptom::WrongCode(Divergence::Poison, value.witness().unwrap().clone());
    assert!(is_same_symptom(&poison, &value) && !is_same_symptom(&value, &poison));
    assert!(!is_same_symptom(&value, &crash("p", "").failure));
    let bucket = |failure| Bucket::of(&Suspect { failure, ..crash("p", "") });
    assert_eq!(bucket(value), bucket(poison));
}

#[test]
fn a_stray_crash_gives_way_to_a_crash_of_any_pass_that_it_went_through() {
    let mut stray = crash("last", "somewhere");
    stray.check.pipeline.steps.insert(0, Step::new("first"));
    stray.repeats = Some(crate::finding::Repeats { failed: 0, tried: 16 });
    let is_explained_by = |pass| Key::of(&stray).is_same_bug(&Key::of(&crash(pass, "elsewhere")));
    assert!(is_explained_by("first") && is_explained_by("last") && !is_explained_by("other"));
}
