//! The ops of `cf` and `scf`.

use std::iter::repeat_n;

use itertools::Itertools;

use super::prelude::*;
use crate::{Scf, Tensor};

pub(crate) fn cond_branch(op: View) -> Check {
    let weights = op.array("branch_weights");
    if !weights.is_empty() {
        op.expect_count("weights", weights.len(), 2)?;
        ensure!(weights.iter().any(|&weight| weight != 0), "needs a weight that is not zero");
    }
    Ok(())
}

pub(crate) fn switch(op: View) -> Check {
    let sizes = op.array("case_operand_segments");
    op.expect_count("successors", op.successors().len(), sizes.len() + 1)?;
    op.expect_count("case values", op.count("case_values"), sizes.len())?;
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative number of operands for a case");
    op.expect_count(
        "operands for its cases",
        op.part(2).len(),
        sizes.iter().sum::<i64>() as usize,
    )?;
    match op.attr("case_values").and_then(|values| op.attr_type(values)) {
        Some(values) => op.expect_same_element(op.operand_type(0), values),
        None => Ok(()),
    }
}

/// Each region that is there yields the op's results, and with results none may be missing.
pub(crate) fn yields_results(op: View) -> Check {
    (0..op.regions().len()).try_for_each(|region| {
        op.expect_types("yielded values", op.yielded(region), op.types(op.results()))
    })
}

pub(crate) fn execute_region(op: View) -> Check {
    ensure!(op.block(0).is_some(), "needs a block");
    let terminators = op.ir.child_blocks(op.op).filter_map(|block| op.ir.last_op(block));
    terminators.filter(|&last| op.ir.kind(last) == Scf::Yield).try_for_each(|last| {
        op.expect_types("yielded values", op.ir.operands(last), op.types(op.results()))
    })
}

/// The body takes the induction variables and then the carried values, which become the results.
pub(super) fn carries(
    op: View,
    variables: impl Iterator<Item = Type> + Clone,
    initial: &[Value],
) -> Check {
    op.expect_types("results", op.results(), op.types(initial))?;
    op.expect_types("body arguments", op.arguments(0), variables.chain(op.types(initial)))
}

pub(crate) fn for_loop(op: View) -> Check {
    carries(op, repeat_n(op.operand_type(0), 1), op.part(3))?;
    yields_results(op)
}

pub(crate) fn forall(op: View) -> Check {
    let rank = op.array("staticUpperBound").len();
    for (group, name) in
        ["staticLowerBound", "staticUpperBound", "staticStep"].into_iter().enumerate()
    {
        op.expect_count("bounds or steps", op.array(name).len(), rank)?;
        op.expect_mixed(name, op.part(group))?;
    }
    let mapping = op.items("mapping");
    ensure!(
        mapping.iter().all(|&it| matches!(op.attr_kind(it), AttrKind::Dialect { .. })),
        "needs a mapping made of device attributes"
    );
    // One more entry may be a mask, which only its own dialect can tell.
    ensure!(
        mapping.is_empty() || (rank..=rank + 1).contains(&mapping.len()),
        "needs a mapping for each dimension"
    );
    carries(op, repeat_n(Type::INDEX, rank), op.part(3))
}

pub(crate) fn in_parallel(op: View) -> Check {
    let shared = op.parent().map_or(&[][..], |forall| forall.arguments(0));
    for inner in op.block(0).into_iter().flat_map(|block| op.ir.ops(block)) {
        if !matches!(op.ir.kind(inner), Kind::Unknown(_)) {
            ensure!(
                op.ir.kind(inner) == Tensor::ParallelInsertSlice,
                "may hold only parallel insertions"
            );
            let dest = op.ir.operands(inner).get(1);
            ensure!(
                dest.is_some_and(|dest| shared.contains(dest)),
                "may insert only into the loop's shared outputs"
            );
        }
    }
    Ok(())
}

pub(crate) fn index_switch(op: View) -> Check {
    op.expect_count("regions", op.regions().len(), op.array("cases").len() + 1)?;
    ensure!(op.array("cases").iter().all_unique(), "has the same case twice");
    yields_results(op)
}

pub(crate) fn parallel(op: View) -> Check {
    let steps = op.part(2);
    ensure!(!steps.is_empty(), "needs an induction variable");
    op.expect_count("lower bounds", op.part(0).len(), steps.len())?;
    op.expect_count("upper bounds", op.part(1).len(), steps.len())?;
    let mut constants = steps.iter().filter_map(|&step| op.as_int(op.ir.constant_value(step)?));
    ensure!(constants.all(|step| step > 0), "needs its constant steps to be positive");
    op.expect_types("body arguments", op.arguments(0), repeat_n(Type::INDEX, steps.len()))?;
    op.expect_types("results", op.results(), op.types(op.part(3)))?;
    yields_results(op)
}

pub(crate) fn reduce(op: View) -> Check {
    op.expect_count("regions", op.regions().len(), op.operands().len())?;
    for (region, ty) in op.types(op.operands()).enumerate() {
        op.expect_types("region arguments", op.arguments(region), repeat_n(ty, 2))?;
        ends_in(op, region, Scf::ReduceReturn)?;
        op.expect_types("reduced values", op.yielded(region), repeat_n(ty, 1))?;
    }
    Ok(())
}

fn ends_in(op: View, region: usize, kind: Scf) -> Check {
    ensure!(
        op.terminator(region).is_some_and(|last| last.kind() == kind),
        "needs region #{region} to end in '{}'",
        kind.name()
    );
    Ok(())
}

pub(crate) fn while_loop(op: View) -> Check {
    ends_in(op, 0, Scf::Condition)?;
    ends_in(op, 1, Scf::Yield)?;
    let (carried, results) = (op.types(op.operands()), op.types(op.results()));
    op.expect_types("arguments of its first region", op.arguments(0), carried.clone())?;
    op.expect_types(
        "values passed on by its condition",
        op.yielded(0).get(1..).unwrap_or_default(),
        results.clone(),
    )?;
    op.expect_types("arguments of its second region", op.arguments(1), results)?;
    op.expect_types("yielded values", op.yielded(1), carried)
}
