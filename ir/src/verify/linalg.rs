//! The structured ops of `linalg`.

use super::prelude::*;
use crate::analysis::operand_rank;
use crate::{AffineExpr, AffineMap, AffineOperator, Linalg};

/// What the body sees of an operand.
fn scalar_of(op: View, ty: Type) -> Type {
    if op.is_vector(ty) { ty } else { op.element_type(ty) }
}

pub(crate) fn structured(op: View) -> Check {
    let (operands, outputs) = (op.types(op.operands()), op.types(op.part(1)));
    let has = |test: fn(&crate::Context, Type) -> bool| operands.clone().any(|ty| test(op.ir, ty));
    ensure!(
        !(has(crate::Context::is_tensor) && has(crate::Context::is_memref)),
        "cannot mix tensors and memrefs"
    );
    ensure!(!outputs.clone().any(|ty| op.is_vector(ty)), "needs tensors or memrefs as outputs");
    op.expect_types("results", op.results(), outputs.clone().filter(|&ty| op.is_tensor(ty)))?;
    op.expect_types(
        "body arguments",
        op.arguments(0),
        operands.clone().map(|ty| scalar_of(op, ty)),
    )?;
    op.expect_types("yielded values", op.yielded(0), outputs.map(|ty| scalar_of(op, ty)))?;
    if op.kind() == Linalg::Fill {
        op.expect_count("inputs", op.part(0).len(), 1)?;
        ensure!(operand_rank(op, op.operand_type(0)) == 0, "fills with a scalar");
    }

    let maps =
        op.ir.loop_maps(op.op).ok_or("has attributes that do not fit the ranks of its operands")?;
    op.expect_count("indexing maps", maps.len(), op.operands().len())?;
    let loops = match op.kind() {
        Kind::Linalg(Linalg::Generic) => op.items("iterator_types").len(),
        _ => maps.first().map_or(0, |map| map.dims as usize),
    };
    for (index, (map, ty)) in maps.iter().zip(operands).enumerate() {
        ensure!(
            (map.dims as usize, map.symbols, map.results.len()) == (loops, 0, operand_rank(op, ty)),
            "needs map #{index} to take {loops} loops to the dimensions of {}",
            op.show(ty)
        );
    }
    sizes_agree(op, &maps, loops)
}

/// The value of an index expression at a corner of the loop nest.
fn at_corner(expr: &AffineExpr, corner: &[i64]) -> Option<i64> {
    match expr {
        AffineExpr::Dim(dim) => corner.get(*dim as usize).copied(),
        AffineExpr::Symbol(_) => None,
        AffineExpr::Constant(value) => Some(*value),
        AffineExpr::Binary(operator, sides) => {
            let (lhs, rhs) = (at_corner(&sides[0], corner)?, at_corner(&sides[1], corner)?);
            match operator {
                AffineOperator::Add => lhs.checked_add(rhs),
                AffineOperator::Mul => lhs.checked_mul(rhs),
                AffineOperator::Mod => lhs.checked_rem_euclid(rhs),
                AffineOperator::FloorDiv => lhs.checked_div_euclid(rhs),
                AffineOperator::CeilDiv => {
                    lhs.checked_neg()?.checked_div_euclid(rhs)?.checked_neg()
                }
            }
        }
    }
}

/// Each loop takes its size from the first dimension that it indexes, and stays inside the others.
fn sizes_agree(op: View, maps: &[AffineMap], loops: usize) -> Check {
    let indexed = maps
        .iter()
        .zip(op.types(op.operands()))
        .flat_map(|(map, ty)| map.results.iter().zip(op.dims(ty)));
    let size_of =
        |dim| indexed.clone().find(|(expr, _)| expr.as_dim() == Some(dim)).map(|(_, &size)| size);
    let sizes: Vec<Dim> = (0..loops)
        .map(size_of)
        .collect::<Option<_>>()
        .ok_or("has a loop whose size no operand gives")?;
    if matches!(
        op.kind(),
        Kind::Linalg(Linalg::Broadcast | Linalg::Map | Linalg::Reduce | Linalg::Transpose)
    ) {
        let is_exact = |(expr, size): (&AffineExpr, &Dim)| {
            expr.as_dim().is_some_and(|dim| sizes[dim] == *size)
        };
        ensure!(
            indexed.clone().all(is_exact),
            "needs the sizes of its operands to match, dynamic ones too"
        );
    }
    let Some(last) = sizes.iter().map(|size| size.map(|size| size - 1)).collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    let first = vec![0; loops];
    for (expr, size) in
        indexed.clone().filter_map(|(expr, size)| Some((expr, size.filter(|&size| size > 0)?)))
    {
        let Some((a, b)) = at_corner(expr, &first).zip(at_corner(expr, &last)) else { continue };
        let fits = if expr.as_dim().is_some() { b == size - 1 } else { a.max(b) < size };
        ensure!(
            a.min(b) >= 0 && fits,
            "indexes {} to {} in a dimension of size {size}",
            a.min(b),
            a.max(b)
        );
    }
    Ok(())
}

fn enclosing(op: View<'_>) -> Result<View<'_>, String> {
    let parent =
        op.parent().filter(|parent| matches!(parent.kind(), Kind::Linalg(_) | Kind::Unknown(_)));
    parent.ok_or_else(|| "must be directly inside a structured op".to_owned())
}

pub(crate) fn index(op: View) -> Check {
    let loops = op.ir.loop_maps(enclosing(op)?.op).and_then(|maps| Some(maps.first()?.dims));
    ensure!(
        loops.is_none_or(|loops| op.int("dim") < loops.into()),
        "asks for a loop that its parent lacks"
    );
    Ok(())
}

pub(crate) fn yields(op: View) -> Check {
    enclosing(op).map(drop)
}
