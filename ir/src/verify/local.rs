//! Checks one op against its row, and the rules that hold for all ops.

use super::prelude::*;
use crate::analysis::group_range;
use crate::dialects::{Presence, Regions};
use crate::{Arity, Block, Part, Row, SEGMENT_SIZES, Traits};

/// Checks all that can be told from the op, its parent's kind and the outline of its regions.
pub(crate) fn locally(op: View) -> Result<(), String> {
    let row = op.kind().row();
    if !op.successors().is_empty() || op.kind().traits().contains(Traits::TERMINATOR) {
        terminator(op)?;
    }
    blocks(op)?;
    let Some(row) = row else { return Ok(()) };
    attributes(op, row)?;
    parts(op, row)?;
    regions(op, row)?;
    if let Some(count) = row.successors {
        op.expect_count("successors", op.successors().len(), count)?;
    }
    if let Some(parent) = row.parents.first() {
        let is_inside = op.parent().is_some_and(|parent| row.parents.contains(&parent.kind()));
        ensure!(is_inside, "must be directly inside an op such as '{}'", op.kind_name(*parent));
    }
    if row.traits.contains(Traits::ELEMENTWISE) {
        elementwise(op)?;
    }
    if row.traits.contains(Traits::SYMBOL) && op.attr("sym_name").is_some() {
        symbol(op)?;
    }
    row.verify.map_or(Ok(()), |hook| hook(op))
}

/// Checks only that the op has the attributes, values and regions that its row names.
pub(super) fn in_outline(op: View) -> Check {
    let Some(row) = op.kind().row() else { return Ok(()) };
    attributes(op, row)?;
    groups(op, row)?;
    regions(op, row)
}

fn terminator(op: View) -> Check {
    let ir = op.ir;
    ensure!(ir.next_op(op.op).is_none(), "must be the last op of its block");
    let region = ir.parent_block(op.op).and_then(|block| ir.parent_region(block));
    ensure!(
        op.successors().iter().all(|&successor| ir.parent_region(successor) == region),
        "branches to a block of another region"
    );
    ir.edges(op.op).try_for_each(|(successor, passed)| {
        op.expect_types("operands for a successor", passed, op.types(ir.arguments(successor)))
    })
}

fn blocks(op: View) -> Check {
    let ir = op.ir;
    let may_be =
        |op, traits| matches!(ir.kind(op), Kind::Unknown(_)) || ir.traits(op).contains(traits);
    for &region in op.regions() {
        let Some(&entry) = ir.blocks(region).first() else { continue };
        ensure!(ir.block_uses(entry).is_empty(), "has an entry block that is branched to");
        let is_terminated =
            |&block: &Block| ir.last_op(block).is_some_and(|last| may_be(last, Traits::TERMINATOR));
        let needs_none = ir.blocks(region).len() == 1 && may_be(op.op, Traits::NO_TERMINATOR);
        ensure!(
            needs_none || ir.blocks(region).iter().all(is_terminated),
            "has a block with no terminator"
        );
    }
    Ok(())
}

fn attributes(op: View, row: &Row) -> Check {
    let is_dictionary = |attr| matches!(op.ir.attr_kind(attr), AttrKind::Dictionary(_));
    ensure!(op.ir.properties(op.op).is_none_or(is_dictionary), "needs its properties to be named");
    for inherent in row.attributes {
        let (name, rule) = (inherent.name, inherent.rule);
        match op.attr(name) {
            Some(attr) => ensure!(
                rule.accepts(op.ir, attr),
                "needs '{name}' to be {}",
                rule.description(op.ir)
            ),
            None => {
                ensure!(inherent.presence != Presence::Required, "needs the attribute '{name}'")
            }
        }
    }
    Ok(())
}

/// The values of each part, in order.
type Groups<'a> = [&'a [Value]; Row::MAX_PARTS];

#[inline]
fn divide<'a>(
    what: &str,
    parts: &[Part],
    values: &'a [Value],
    sizes: Option<&[i64]>,
    groups: &mut [&'a [Value]],
) -> Check {
    let mut rest = values;
    for (index, part) in parts.iter().enumerate() {
        let size = match (sizes, part.arity) {
            (Some(sizes), _) => usize::try_from(sizes[index]).unwrap_or(usize::MAX),
            (None, Arity::One) => 1,
            (None, _) => group_range(parts, values.len(), index).len(),
        };
        let allowed = match part.arity {
            Arity::One => size == 1,
            Arity::Optional => size <= 1,
            Arity::Variadic => true,
        };
        match rest.split_off(..size).filter(|_| allowed) {
            Some(group) => groups[index] = group,
            None => return Err(format!("has the wrong number of {what} for '{}'", part.name)),
        }
    }
    ensure!(rest.is_empty(), "has too many {what}");
    Ok(())
}

#[inline]
fn groups<'a>(op: View<'a>, row: &Row) -> Result<Groups<'a>, String> {
    let sizes = row.has_segments.then(|| op.array(SEGMENT_SIZES));
    if let Some(sizes) = sizes {
        op.expect_count("operand segments", sizes.len(), row.operands.len())?;
    }
    let mut groups = Groups::default();
    divide("operands", row.operands, op.operands(), sizes, &mut groups)?;
    divide("results", row.results, op.results(), None, &mut groups[row.operands.len()..])?;
    Ok(groups)
}

fn parts(op: View, row: &Row) -> Check {
    let groups = groups(op, row)?;
    for (position, values) in groups[..row.operands.len() + row.results.len()].iter().enumerate() {
        let part = row.part(position);
        let name = part.name;
        let sources = row.relation(position).map(|(relation, source)| (relation, groups[source]));
        for (index, ty) in op.types(values).enumerate() {
            ensure!(
                part.accepts(op.ir, ty),
                "needs '{name}' to be {}, not {}",
                part.rule.description(),
                op.show(ty)
            );
            if let Some((relation, sources)) = sources
                && let Some(&source) = sources.get(index).or(sources.first())
            {
                ensure!(
                    relation.apply(op.ir, op.ty(source)) == Some(ty),
                    "has '{name}' of type {}, which does not go with '{}' of type {}",
                    op.show(ty),
                    relation.source(),
                    op.show(op.ty(source))
                );
            }
        }
    }
    Ok(())
}

fn regions(op: View, row: &Row) -> Check {
    let regions = op.regions();
    let repeats = row.regions.last() == Some(&Regions::OneBlockEach);
    if !repeats || regions.len() + 1 < row.regions.len() {
        op.expect_count("regions", regions.len(), row.regions.len())?;
    }
    for (index, &region) in regions.iter().enumerate() {
        let count = op.ir.blocks(region).len();
        match row.regions[index.min(row.regions.len() - 1)] {
            Regions::AnyBlocks => {}
            Regions::AtMostOneBlock if count == 0 => {}
            _ => op.expect_count("blocks in a region", count, 1)?,
        }
        if row.traits.contains(Traits::NO_REGION_ARGUMENTS) {
            op.expect_count("region arguments", op.arguments(index).len(), 0)?;
        }
        if let Some((kind, last)) = row.terminator.zip(op.terminator(index)) {
            ensure!(last.kind() == kind, "needs its regions to end in '{}'", op.kind_name(kind));
        }
    }
    Ok(())
}

fn elementwise(op: View) -> Check {
    let is_mapped = |&ty: &Type| ty.scalar().is_none() && (op.is_vector(ty) || op.is_tensor(ty));
    let (mut operands, mut results) =
        (op.types(op.operands()).filter(is_mapped), op.types(op.results()));
    let Some(first) = operands.next() else {
        ensure!(!results.any(|ty| is_mapped(&ty)), "cannot make a vector or tensor from scalars");
        return Ok(());
    };
    for ty in operands.chain(results).filter(|&ty| ty != first) {
        let is_alike = is_mapped(&ty) && op.is_vector(ty) == op.is_vector(first);
        ensure!(is_alike, "cannot mix {} and {}", op.show(first), op.show(ty));
        op.expect_compatible_shapes(first, ty)?;
    }
    Ok(())
}

fn symbol(op: View) -> Check {
    let visibility = op.attr("sym_visibility").map_or(Some("public"), |attr| op.ir.as_str(attr));
    ensure!(
        matches!(visibility, Some("public" | "private" | "nested")),
        "needs its visibility to be public, private or nested"
    );
    let is_declaration = op.row().traits.contains(Traits::FUNCTION) && op.block(0).is_none();
    ensure!(!is_declaration || visibility != Some("public"), "has no body, so it cannot be public");
    let parent = op.parent().and_then(|parent| parent.kind().row());
    ensure!(
        parent.is_none_or(|row| row.traits.contains(Traits::SYMBOL_TABLE)),
        "must be directly inside a symbol table"
    );
    Ok(())
}
