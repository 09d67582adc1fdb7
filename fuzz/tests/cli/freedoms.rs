//! The bounds on floats are sound: no legal use of a flag, and no order of a reduction, is blamed.

use std::fmt::Write;

use arbitrary::Unstructured;
use irsmith_generators::{calls, entropy};
use irsmith_ir::{Module, ParseOptions};
use irsmith_oracles::{NotPassed, check_refinement};
use itertools::Itertools;

use self::Tree::{Argument, Op};

const ARGUMENTS: u8 = 4;

#[derive(Clone)]
enum Tree {
    Argument(u8),
    Op(&'static str, Vec<Tree>),
}

fn binary(name: &'static str, left: &Tree, right: &Tree) -> Tree {
    Op(name, vec![left.clone(), right.clone()])
}

fn draw(u: &mut Unstructured, depth: u8) -> Tree {
    if depth == 0 || u.ratio(1, 5).unwrap() {
        return Argument(u.int_in_range(0..=ARGUMENTS - 1).unwrap());
    }
    let name = *u
        .choose(&[
            "arith.addf",
            "arith.addf",
            "arith.mulf",
            "arith.mulf",
            "arith.subf",
            "arith.divf",
        ])
        .unwrap();
    binary(name, &draw(u, depth - 1), &draw(u, depth - 1))
}

/// `tree` after some of the rewrites that `flags` allow.
fn rewrite(u: &mut Unstructured, tree: &Tree, flags: &str) -> Tree {
    let Op(name, operands) = tree else { return tree.clone() };
    let [left, right] = [0, 1].map(|at| rewrite(u, &operands[at], flags));
    let allows = |flag| flags.contains(flag) || flags == "fast";
    let commutes = matches!(*name, "arith.addf" | "arith.mulf");
    let (left, right) =
        if commutes && u.arbitrary().unwrap() { (right, left) } else { (left, right) };
    match (*name, &left) {
        _ if u.ratio(1, 4).unwrap() => binary(name, &left, &right),
        (_, Op(inner, pair)) if commutes && inner == name && allows("reassoc") => {
            binary(name, &pair[0], &binary(name, &pair[1], &right))
        }
        ("arith.mulf", Op(sum @ ("arith.addf" | "arith.subf"), pair)) if allows("reassoc") => {
            binary(sum, &binary(name, &pair[0], &right), &binary(name, &pair[1], &right))
        }
        ("arith.addf", Op("arith.mulf", pair)) if allows("contract") && !allows("arcp") => {
            Op("math.fma", vec![pair[0].clone(), pair[1].clone(), right])
        }
        ("arith.divf", _) if allows("arcp") => {
            binary("arith.mulf", &left, &binary(name, &Op("one", Vec::new()), &right))
        }
        _ => binary(name, &left, &right),
    }
}

/// Writes the ops of `tree`, and returns the name of its value.
fn write(text: &mut String, tree: &Tree, suffix: &str) -> String {
    match tree {
        Argument(number) => format!("%a{number}"),
        Op("one", _) => "%one".to_owned(),
        Op(name, operands) => {
            let operands = operands.iter().map(|it| write(text, it, suffix)).join(", ");
            let result = format!("%v{}", text.len());
            writeln!(text, "{result} = {name} {operands} {suffix}").unwrap();
            result
        }
    }
}

/// Two bodies that end in the name of their result. The second has no freedom left.
fn pair(u: &mut Unstructured, ty: &str) -> [(String, String); 2] {
    let (mut before, mut after) = (String::new(), String::new());
    if u.ratio(3, 4).unwrap() {
        let flags = *u
            .choose(&["fast", "reassoc", "contract", "arcp", "reassoc,contract", "nsz,contract"])
            .unwrap();
        let tree = draw(u, 3);
        let first = write(&mut before, &tree, &format!("fastmath<{flags}> : {ty}"));
        let second = write(&mut after, &rewrite(u, &tree, flags), &format!(": {ty}"));
        return [(before, first), (after, second)];
    }
    let (kind, name) = *u.choose(&[("add", "arith.addf"), ("mul", "arith.mulf")]).unwrap();
    let lanes = (0..u.int_in_range(2..=8).unwrap()).map(|_| draw(u, 0)).collect_vec();
    let (names, vector) = (
        lanes.iter().map(|it| write(&mut before, it, "")).join(", "),
        format!("vector<{}x{ty}>", lanes.len()),
    );
    before = format!(
        "%v = vector.from_elements {names} : {vector}\n%r = vector.reduction <{kind}>, %v : {vector} into {ty}\n"
    );
    let mut terms = lanes;
    while terms.len() > 1 {
        let [left, right] =
            [(); 2].map(|()| terms.swap_remove(u.choose_index(terms.len()).unwrap()));
        terms.push(binary(name, &left, &right));
    }
    let second = write(&mut after, &terms[0], &format!(": {ty}"));
    [(before, "%r".to_owned()), (after, second)]
}

#[test]
fn legal_rewrites_of_floats_are_never_blamed() {
    let (cases, mut compared) = (crate::cases_or(1500), 0);
    for case in 0..cases {
        let bytes = entropy(1, case, 2048);
        let u = &mut Unstructured::new(&bytes);
        let (ty, options) = (
            *u.choose(&["f32", "f64", "f16", "bf16"]).unwrap(),
            ParseOptions::default().context(Default::default()),
        );
        let parameters = (0..ARGUMENTS).map(|number| format!("%a{number}: {ty}")).join(", ");
        let [before, after] = pair(u, ty).map(|(body, result)| {
            let text = format!("func.func @f({parameters}) -> {ty} {{\n%one = arith.constant 1.0 : {ty}\n{body}return {result} : {ty}\n}}");
            Module::parse_with(&text, &options).unwrap()
        });
        match check_refinement(&before, &after, &calls(u, &before, 16)) {
            Err(NotPassed::Failed(failure)) => {
                panic!("case {case}: {failure}\n{:x?}", failure.witness())
            }
            verdict => compared += u64::from(verdict.is_ok()),
        }
    }
    assert!(compared * 100 >= cases * 99, "only {compared} were compared");
}
