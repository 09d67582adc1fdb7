//! The ops of `affine`.

use std::iter::repeat_n;

use super::control::{carries, yields_results};
use super::prelude::*;
use crate::dialects::enums::ATOMIC_KINDS;
use crate::{Affine, AffineMap, DYNAMIC};

/// The map and the group sizes of the lower and the upper bounds of `affine.parallel`.
pub(crate) const PARALLEL_BOUNDS: [(&str, &str); 2] =
    [("lowerBoundsMap", "lowerBoundsGroups"), ("upperBoundsMap", "upperBoundsGroups")];

/// `%memref[map(indices)]`
pub(crate) struct Access<'a> {
    pub memref: Value,
    pub map: &'a AffineMap,
    pub indices: &'a [Value],
}

/// The accesses of a load, store, prefetch or DMA, as far as there are operands for them.
pub(crate) fn accesses<'a>(op: View<'a>) -> impl Iterator<Item = Access<'a>> {
    let stored = op.row().operands.first().is_some_and(|part| part.name == "value");
    let mut rest = op.operands().get(stored.into()..).unwrap_or_default();
    op.row().attributes.iter().filter(|it| it.name.ends_with("map")).map_while(move |inherent| {
        let map = op.map(inherent.name);
        Some(Access {
            memref: *rest.split_off_first()?,
            map,
            indices: rest.split_off(..map.inputs())?,
        })
    })
}

pub(crate) fn apply(op: View) -> Check {
    let map = op.map("map");
    op.expect_count("operands", op.operands().len(), map.inputs())?;
    let wanted = if op.kind() == Affine::Apply { 1 } else { map.results.len().max(1) };
    op.expect_count("results in its map", map.results.len(), wanted)
}

pub(crate) fn apply_operands(op: View, Verifier { scopes, .. }: &mut Verifier) -> Check {
    for &symbol in &op.operands()[op.map("map").dims as usize..] {
        ensure!(
            scopes.is_symbol(op.ir, symbol, op.op) || !scopes.is_dim(op.ir, symbol, op.op),
            "uses a dimension as a symbol"
        );
    }
    Ok(())
}

pub(crate) fn access(op: View) -> Check {
    let map = op.map("map");
    op.expect_count("subscript operands", op.named("indices").len(), map.inputs())?;
    let Some(memref) = op.named_type("memref") else { return Ok(()) };
    op.expect_count("subscripts", map.results.len(), op.dims(memref).len())?;
    match op.named_type("value").or(op.named_type("result")) {
        Some(moved) if moved != op.element_type(memref) || op.kind() == Affine::VectorLoad => {
            op.expect_same_element(memref, moved)
        }
        _ => Ok(()),
    }
}

pub(crate) fn dma(op: View) -> Check {
    op.expect_count("memrefs", accesses(op).count(), op.row().attributes.len())?;
    ensure!(
        accesses(op).all(|it| TypeRule::MemRef.accepts(op.ir, op.ty(it.memref))),
        "needs ranked memrefs"
    );
    let counts = &op.operands()[accesses(op).map(|it| 1 + it.indices.len()).sum()..];
    let is_strided = op.kind() == Affine::DmaStart && counts.len() > 1;
    op.expect_types(
        "counts and strides",
        counts,
        repeat_n(Type::INDEX, if is_strided { 3 } else { 1 }),
    )
}

pub(crate) fn subscripts(op: View, Verifier { scopes, .. }: &mut Verifier) -> Check {
    let mut indices = accesses(op).flat_map(|access| access.indices);
    ensure!(
        indices.all(|&index| scopes.is_dim(op.ir, index, op.op)),
        "has a subscript that is neither a dimension nor a symbol"
    );
    Ok(())
}

/// The operands of the maps and sets of a loop or conditional are dimensions and then symbols.
pub(crate) fn bounds(op: View, Verifier { scopes, .. }: &mut Verifier) -> Check {
    let mut operands = op.operands().iter().enumerate();
    for inherent in op.row().attributes {
        let (dims, symbols) = op.affine_inputs(inherent.name);
        for (index, &value) in operands.by_ref().take(dims) {
            ensure!(
                scopes.is_dim(op.ir, value, op.op),
                "has an operand #{index} that cannot be a dimension"
            );
        }
        for (index, &value) in operands.by_ref().take(symbols) {
            ensure!(
                scopes.is_symbol(op.ir, value, op.op),
                "has an operand #{index} that cannot be a symbol"
            );
        }
    }
    Ok(())
}

pub(crate) fn for_loop(op: View) -> Check {
    for (group, name) in ["lowerBoundMap", "upperBoundMap"].into_iter().enumerate() {
        op.expect_count("operands for a bound", op.part(group).len(), op.map(name).inputs())?;
        ensure!(!op.map(name).results.is_empty(), "needs a result in '{name}'");
    }
    ensure!(op.int("step") >= 0, "cannot have a negative step");
    carries(op, repeat_n(Type::INDEX, 1), op.part(2))?;
    yields_results(op)
}

pub(crate) fn conditional(op: View) -> Check {
    let (dims, symbols) = op.affine_inputs("condition");
    op.expect_count("operands", op.operands().len(), dims + symbols)?;
    match op.block(1) {
        Some(_) => yields_results(op),
        None => op.expect_types("yielded values", op.yielded(0), op.types(op.results())),
    }
}

/// Whether a reduction of this kind applies to floats; `None` if to anything.
pub(super) fn reduces_floats(kind: i64) -> Option<bool> {
    let name = ATOMIC_KINDS[kind as usize];
    (name != "assign").then(|| name.ends_with('f'))
}

pub(crate) fn parallel(op: View) -> Check {
    let rank = op.items("steps").len();
    op.expect_types("body arguments", op.arguments(0), repeat_n(Type::INDEX, rank))?;
    for (map, groups) in PARALLEL_BOUNDS {
        op.expect_count("groups of bounds", op.count(groups), rank)?;
        let sizes = op.elements(groups);
        ensure!(sizes.iter().all(|&size| size > 0), "has an empty group of bounds");
        op.expect_count("bounds", op.map(map).results.len(), sizes.iter().sum::<i64>() as usize)?;
    }
    let inputs = PARALLEL_BOUNDS.iter().map(|(map, _)| op.map(map).inputs()).sum();
    op.expect_count("operands", op.operands().len(), inputs)?;
    op.expect_count("reductions", op.items("reductions").len(), op.results().len())?;
    for (kind, ty) in op.ints("reductions").into_iter().zip(op.types(op.results())) {
        let name = ATOMIC_KINDS[kind as usize];
        let fits = match op.type_kind(ty) {
            _ if name == "assign" => true,
            crate::TypeKind::Integer { signedness, .. } => match name {
                "maxs" | "mins" => *signedness == crate::Signedness::Signed,
                "maxu" | "minu" => *signedness == crate::Signedness::Unsigned,
                _ => reduces_floats(kind) == Some(false),
            },
            _ => ty.is_float() && reduces_floats(kind) == Some(true),
        };
        ensure!(fits, "cannot reduce {} with '{name}'", op.show(ty));
    }
    yields_results(op)
}

fn basis(op: View, indices: usize) -> Check {
    let size = op.array("static_basis").len();
    ensure!(
        indices == size || indices == size + 1,
        "needs an index for each element of its basis, and at most one more"
    );
    op.expect_mixed("static_basis", op.part(1))
}

pub(crate) fn delinearize(op: View) -> Check {
    ensure!(
        op.array("static_basis").iter().all(|&it| it > 0 || it == DYNAMIC),
        "needs a positive basis"
    );
    basis(op, op.results().len())
}

pub(crate) fn linearize(op: View) -> Check {
    basis(op, op.part(0).len())
}
