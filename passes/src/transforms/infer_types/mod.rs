//! `infer-types`
//!
//! Ops tie the types of values together. What is known spreads along the ties, in both directions,
//! until nothing more can be learnt. Only then is the module rewritten.

mod ties;

use std::collections::BTreeSet;

use irsmith_ir::{Arith, Attr, Diagnostic, Ir, Op, Type};
use rustc_hash::FxHashMap;

use self::ties::{Relation, Slot, Tie, slots, ties};
use crate::PassInfo;
use crate::registry::{Options, PassResult, Stop};

pub(super) const PASS: PassInfo = PassInfo {
    name: "infer-types",
    description: "Resolve placeholder types forwards and backwards, through calls and regions",
    options: &[],
    interests: &["tensor.generate", "tensor.pad", "func.call", "scf.for"],
    run,
};

/// A type that is tied to a part of itself would grow for ever. These limits end that.
const MAX_DEPTH: usize = 32;
const MAX_BREADTH: usize = 10_000;

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let mut open = slots(ir, root);
    open.retain(|&(op, slot)| {
        ir.has_placeholder(slot.written(ir)) || untyped_literal(ir, op).is_some()
    });
    if open.is_empty() {
        return Ok(());
    }
    let solved = solve(ir, &ties(ir, root))?;
    let (mut old, mut new, mut literals) = (Vec::new(), Vec::new(), Vec::new());
    for (op, slot) in open {
        let ty = solved.get(&slot).copied().unwrap_or_else(|| slot.written(ir));
        if ir.has_placeholder(ty) {
            return Err(Diagnostic::on(ir, op, "has a placeholder that nothing decides").into());
        }
        old.push((slot, slot.written(ir)));
        new.push((slot, ty));
        if let Some((literal, digits)) = untyped_literal(ir, op) {
            let typed = ir.parse_attr(&format!("{digits} : {}", ir.type_to_string(ty)));
            let unfit = |error: Diagnostic| format!("cannot hold {digits}: {}", error.message);
            let typed = typed.map_err(|error| Diagnostic::on(ir, op, &unfit(error)))?;
            literals.push((op, literal, typed));
        }
    }
    literals.iter().for_each(|&(op, _, typed)| ir.set_attribute(op, "value", typed));
    new.into_iter().for_each(|(slot, ty)| slot.write(ir, ty));
    // The ties may agree on a type that an op does not take.
    let verdict = ir.walk(root).try_for_each(|op| ir.verify_op(op));
    if verdict.is_err() {
        old.into_iter().for_each(|(slot, ty)| slot.write(ir, ty));
        literals.iter().for_each(|&(op, literal, _)| ir.set_attribute(op, "value", literal));
    }
    Ok(verdict?)
}

/// The number of an `arith.constant` that has no type yet, which the parser keeps as a string.
fn untyped_literal(ir: &Ir, op: Op) -> Option<(Attr, &str)> {
    let value = ir.attribute(op, "value").filter(|_| ir.kind(op) == Arith::Constant)?;
    ir.as_str(value).map(|digits| (value, digits))
}

/// The slots of which more is known than is written.
fn solve(ir: &Ir, ties: &[Tie]) -> Result<FxHashMap<Slot, Type>, Stop> {
    let mut touching: FxHashMap<Slot, Vec<usize>> = FxHashMap::default();
    for (at, tie) in ties.iter().enumerate() {
        tie.slots.iter().for_each(|&slot| touching.entry(slot).or_default().push(at));
    }
    let mut solved = FxHashMap::default();
    let mut round: BTreeSet<_> = (0..ties.len()).collect();
    while !round.is_empty() {
        for tie in std::mem::take(&mut round).into_iter().map(|at| &ties[at]) {
            let reject = |problem: &str| Stop::from(Diagnostic::on(ir, tie.op, problem));
            let before = tie
                .slots
                .map(|slot| solved.get(&slot).copied().unwrap_or_else(|| slot.written(ir)));
            let after = refine(ir, tie.relation, before).map_err(|clash| {
                let [a, b] = clash.map(|ty| ir.type_to_string(ty));
                reject(&format!("has conflicting types: {a} and {b}"))
            })?;
            for side in (0..2).filter(|&side| after[side] != before[side]) {
                if matches!(tie.slots[side], Slot::Fixed(_)) {
                    continue;
                }
                if !is_within_limits(ir, after[side]) {
                    return Err(reject("needs a type that is too large, or that holds itself"));
                }
                solved.insert(tie.slots[side], after[side]);
                round.extend(&touching[&tie.slots[side]]);
            }
        }
    }
    Ok(solved)
}

/// Both types with what each learns from the other, or the two types that cannot be one.
fn refine(ir: &Ir, relation: Relation, types: [Type; 2]) -> Result<[Type; 2], [Type; 2]> {
    let unify = |a, b| ir.unify(a, b).ok_or([a, b]);
    let ([whole, other], unknown) = (types, ir.placeholder_type());
    Ok(match relation {
        Relation::Same => [unify(whole, other)?; 2],
        // A part says nothing of what kind of type holds it.
        _ if whole == unknown => types,
        Relation::Part(at) => match ir.type_parts(whole).get(at) {
            Some(&part) => unify(part, other).map(|it| [ir.with_type_part(whole, at, it), it])?,
            None => types,
        },
        Relation::Element => {
            unify(ir.element_type(whole), other).map(|it| [ir.with_element_type(whole, it), it])?
        }
        Relation::Flags => [whole, unify(ir.with_element_type(whole, Type::I1), other)?],
        Relation::SameElement if other == unknown => types,
        Relation::SameElement => {
            let element = unify(ir.element_type(whole), ir.element_type(other))?;
            types.map(|ty| ir.with_element_type(ty, element))
        }
    })
}

fn is_within_limits(ir: &Ir, ty: Type) -> bool {
    let mut level = vec![ty];
    for _ in 0..MAX_DEPTH {
        level = level.iter().flat_map(|&ty| ir.type_parts(ty)).take(MAX_BREADTH).collect();
        if level.len() == MAX_BREADTH {
            break;
        }
    }
    level.is_empty()
}
