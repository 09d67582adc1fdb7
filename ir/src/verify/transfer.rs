//! The ops of `vector` that read, write or mask memory.

use std::iter::repeat_n;

use itertools::Itertools;

use super::memref::{expect_same_space, indexed};
use super::prelude::*;
use crate::{AffineExpr, Vector};

/// The types of the memory and of the vector that is moved.
fn base_and_vector(op: View) -> (Type, Type) {
    let base = op.named_type("base").unwrap_or(Type::INDEX);
    (base, op.named_type("value").or(op.named_type("result")).unwrap_or(base))
}

/// A write to a tensor returns the new tensor; one to a memref returns nothing.
fn writes(op: View, base: Type) -> Check {
    match op.named("value") {
        [] => Ok(()),
        _ => op.expect_types("results", op.results(), repeat_n(base, op.is_tensor(base).into())),
    }
}

pub(crate) fn access(op: View) -> Check {
    let (base, vector) = base_and_vector(op);
    let is_single = op.scalable_dims(vector).is_empty() && op.element_count(vector) == Some(1);
    let is_contiguous = op
        .strided_layout(base)
        .is_some_and(|it| it.strides.last().is_none_or(|&last| last == Some(1)));
    ensure!(is_single || is_contiguous, "needs a stride of one in the last dimension");
    if op.is_vector(op.element_type(base)) {
        ensure!(
            op.element_type(base) == vector,
            "needs the vector to be the element of its memref"
        );
    } else {
        op.expect_same_element(base, vector)?;
        ensure!(
            op.rank(base) >= op.rank(vector),
            "cannot move a vector of a higher rank than its memref"
        );
    }
    indexed(op)
}

pub(crate) fn masked_access(op: View) -> Check {
    let (base, vector) = base_and_vector(op);
    op.expect_same_element(base, vector)?;
    let is_packed = op.kind() == Vector::ExpandLoad || op.kind() == Vector::CompressStore;
    let compared = if is_packed { 1 } else { usize::MAX };
    for other in ["mask", "offsets"].into_iter().filter_map(|name| op.named_type(name)) {
        ensure!(
            op.dims(other).iter().take(compared).eq(op.dims(vector).iter().take(compared)),
            "needs {} to be shaped like {}",
            op.show(other),
            op.show(vector)
        );
    }
    writes(op, base).and_then(|()| indexed(op))
}

pub(crate) fn transfer(op: View) -> Check {
    let (base, vector) = base_and_vector(op);
    let (map, element) = (op.map("permutation_map"), op.element_type(base));
    indexed(op)?;
    writes(op, base)?;
    ensure!(
        map.symbols == 0 && map.dims as usize == op.dims(base).len(),
        "needs a map from the dimensions of its base"
    );
    let rank = op
        .dims(vector)
        .len()
        .checked_sub(op.lanes(element).len())
        .ok_or("cannot move a vector of a lower rank than its elements")?;
    op.expect_count("results in its map", map.results.len(), rank)?;
    op.expect_count("entries in 'in_bounds'", op.items("in_bounds").len(), rank)?;
    let may_broadcast = op.kind() == Vector::TransferRead;
    let mut picked =
        map.results.iter().filter(|&expr| !(may_broadcast && *expr == AffineExpr::Constant(0)));
    ensure!(
        picked.clone().all_unique() && picked.all(|expr| expr.as_dim().is_some()),
        "needs a map that picks distinct dimensions"
    );

    let last_bits = |ty| {
        let lanes = op.lanes(ty).last().map_or(1, |lanes| lanes.0);
        op.bit_width(op.element_type(ty)).map(|width| i128::from(width) * i128::from(lanes))
    };
    if let Some((whole, part)) = last_bits(vector).zip(last_bits(element)) {
        ensure!(
            whole.checked_rem(part) == Some(0),
            "needs its last dimension to cover whole elements"
        );
    }
    match op.named("mask") {
        [] => Ok(()),
        _ if op.is_vector(element) => {
            Err("cannot be masked when its elements are vectors".to_owned())
        }
        mask => op.expect_types("a mask", mask, repeat_n(op.transfer_mask_type(vector, map), 1)),
    }
}

/// The mask of a contraction has a dimension for each loop.
fn contraction_mask(op: View) -> Option<Type> {
    let mut loops = vec![None; op.items("iterator_types").len()];
    for (&map, ty) in op.items("indexing_maps").iter().zip(op.types(op.operands())).take(2) {
        for (dim, lanes) in op.as_affine_map(map)?.as_projection()?.into_iter().zip(op.lanes(ty)) {
            *loops.get_mut(dim)? = Some(lanes);
        }
    }
    Some(op.vector_of(&loops.into_iter().collect::<Option<Vec<_>>>()?, Type::I1))
}

pub(crate) fn mask(op: View) -> Check {
    super::control::yields_results(op)?;
    if !op.part(1).is_empty() {
        op.expect_types("a pass-through value", op.part(1), op.types(op.results()))?;
    }
    let ops: Vec<_> = op.block(0).into_iter().flat_map(|block| op.ir.ops(block)).take(3).collect();
    let masked = match ops[..] {
        [_] => return Ok(()),
        [masked, _] => op.at(masked),
        _ => return Err("masks at most one op".to_owned()),
    };
    ensure!(op.yielded(0) == masked.results(), "must yield the results of the op that it masks");
    let first = masked.operands().first().map(|&value| op.ty(value));
    let expected = match masked.kind() {
        Kind::Vector(Vector::Reduction | Vector::MultiDimReduction) => {
            first.map(|ty| op.with_element_type(ty, Type::I1))
        }
        Kind::Vector(Vector::TransferRead | Vector::TransferWrite) => {
            Some(op.transfer_mask_type(base_and_vector(masked).1, masked.map("permutation_map")))
        }
        Kind::Vector(Vector::OuterProduct | Vector::Gather) => {
            masked.named_type("result").map(|ty| op.with_element_type(ty, Type::I1))
        }
        Kind::Vector(Vector::Contraction) => contraction_mask(masked),
        Kind::Unknown(_) => None,
        other => return Err(format!("cannot mask '{}'", op.kind_name(other))),
    };
    expected.map_or(Ok(()), |ty| op.expect_types("a mask", op.part(0), repeat_n(ty, 1)))
}

pub(crate) fn type_cast(op: View) -> Check {
    expect_same_space(op)?;
    let flattened = |ty| {
        let is_plain = op.layout(ty).is_none()
            || op.strided_layout(ty) == Some(crate::StridedLayout::contiguous(op.dims(ty)));
        let element = op.element_type(ty);
        is_plain.then(|| ([op.dims(ty), op.dims(element)].concat(), op.element_type(element)))
    };
    let source = flattened(op.operand_type(0));
    ensure!(
        source.is_some() && source == flattened(op.result_type()),
        "needs contiguous memrefs of the same scalars and sizes"
    );
    Ok(())
}
