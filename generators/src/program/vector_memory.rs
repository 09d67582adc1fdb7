//! Moving vectors to and from memrefs and tensors.

use irsmith_ir::{AffineExpr, Arith, Kind, NewOp, Type, Value, Vector};

use super::builder::Builder;
use super::features::{Table, Theme};
use super::slices::projection;
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    let mut add = |weight, kinds: &[Vector], emit| table.add(Theme::Vectors, weight, kinds, emit);
    add(2, &[Vector::Load, Vector::Store, Vector::MaskedLoad, Vector::MaskedStore], memory_access);
    add(
        1,
        &[Vector::ExpandLoad, Vector::CompressStore, Vector::Gather, Vector::Scatter],
        memory_access,
    );
    add(4, &[Vector::TransferRead, Vector::TransferWrite], transfer);
}

fn some_mask(b: &mut Builder, sizes: &[i64]) -> Value {
    match b.u.below(3) {
        0 => b.mask(Vector::CreateMask.into(), sizes),
        1 => b.mask(Vector::ConstantMask.into(), sizes),
        _ => b.value(&b.vector_form(sizes, Type::I1)),
    }
}

/// The numbers below `count`, in order or not.
fn offsets(b: &mut Builder, count: i64) -> Value {
    let element = b.u.one_of(&[Type::INDEX, Type::I32]);
    let ty = b.vector_form(&[count], element).ty;
    let order = if b.u.chance(70) {
        b.u.permutation(count as usize)
    } else {
        (0..count as usize).collect()
    };
    let attr = b.ir.dense_attr(ty, order.into_iter().map(|at| at as u128));
    b.compute(NewOp::new(Arith::Constant).attribute("value", attr), ty)
}

fn memory_access(b: &mut Builder, kind: Kind) -> Option<()> {
    let stores = matches!(
        kind,
        Kind::Vector(Vector::Store | Vector::MaskedStore | Vector::CompressStore | Vector::Scatter)
    );
    let buffer = b.some_buffer(stores).filter(|&buffer| b.can_create(&b.form(buffer)))?;
    let mut room = b.sizes(buffer);
    let last = room.last_mut()?;
    let width = b.u.between(1, *last);
    *last -= width - 1;
    let (indices, form) = (b.indices(&room), b.vector_form(&[width], b.element(buffer)));
    let new = match kind {
        Kind::Vector(Vector::Load) => NewOp::new(kind).operands([buffer]).operands(indices),
        Kind::Vector(Vector::Store) => {
            NewOp::new(kind).operands([b.value(&form), buffer]).operands(indices)
        }
        _ => {
            let is_indexed = matches!(kind, Kind::Vector(Vector::Gather | Vector::Scatter));
            NewOp::new(kind)
                .operands([buffer])
                .operands(indices)
                .operands(is_indexed.then(|| offsets(b, width)))
                .operands([some_mask(b, &[width]), b.value(&form)])
        }
    };
    if stores {
        b.emit(new);
        b.mark_written(buffer);
    } else {
        b.produce(new, form);
    }
    Some(())
}

/// A transfer along any dimensions of a memref or tensor, which may run past their ends.
fn transfer(b: &mut Builder, kind: Kind) -> Option<()> {
    let writes = kind == Vector::TransferWrite;
    let on_tensor = b.swarm.has(Theme::Tensors) && b.u.chance(60);
    let whole = if on_tensor {
        b.some_tensor()
    } else {
        b.some_buffer(writes).filter(|&buffer| b.can_create(&b.form(buffer)))?
    };
    let (extents, element) = (b.sizes(whole), b.element(whole));
    let mut dims =
        if b.u.chance(30) { b.u.permutation(extents.len()) } else { (0..extents.len()).collect() };
    dims.drain(..dims.len().checked_sub(1 + b.u.below(dims.len().min(2)))?);
    let (mut room, mut sizes, mut in_bounds) = (extents.clone(), Vec::new(), Vec::new());
    for &dim in &dims {
        let inside = b.u.chance(50);
        let size = b.u.between(1, if inside { extents[dim].min(5) } else { 4 });
        room[dim] -= if inside { size - 1 } else { 0 };
        sizes.push(size);
        in_bounds.push(b.ir.int_attr(Type::I1, inside.into()));
    }
    // A mask has its dimensions in the order of the source's.
    let mut masked: Vec<_> = dims.iter().zip(&sizes).collect();
    masked.sort();
    let masked: Vec<_> = masked.into_iter().map(|(_, &size)| size).collect();
    let mask = b.u.chance(25).then(|| some_mask(b, &masked));
    let mut map = projection(extents.len(), &dims);
    if !writes && b.u.chance(15) {
        let at = b.u.below(sizes.len() + 1);
        map.results.insert(at, AffineExpr::Constant(0));
        sizes.insert(at, b.u.between(1, 2));
        in_bounds.insert(at, b.ir.int_attr(Type::I1, 1));
    }
    let (indices, form) = (b.indices(&room), b.vector_form(&sizes, element));
    let new = NewOp::new(kind)
        .attribute("permutation_map", b.ir.affine_map_attr(map))
        .attribute("in_bounds", b.ir.array_attr(in_bounds));
    if !writes {
        let padding = b.scalar(element);
        b.produce(new.segment([whole]).segment(indices).segment([padding]).segment(mask), form);
        return Some(());
    }
    let new = new.segment([b.value(&form)]).segment([whole]).segment(indices).segment(mask);
    if on_tensor {
        b.produce(new, b.form(whole));
    } else {
        b.emit(new);
        b.mark_written(whole);
    }
    Some(())
}
