//! Moving vectors to and from memrefs and tensors.

use irsmith_ir::{AffineExpr, AffineMap, Arith, Attr, Kind, NewOp, Op, Type, Value, Vector};

use super::builder::{Builder, Form};
use super::features::{Table, Theme};
use super::slices::projection;
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    let mut add = |weight, kinds: &[Vector], emit| table.add(Theme::Vectors, weight, kinds, emit);
    add(3, &[Vector::Load, Vector::Store], memory_access);
    add(2, &[Vector::MaskedLoad, Vector::MaskedStore, Vector::Gather], memory_access);
    add(1, &[Vector::ExpandLoad, Vector::CompressStore, Vector::Scatter], memory_access);
    add(8, &[Vector::TransferRead, Vector::TransferWrite], transfer);
}

/// Whether `kind` takes a tensor or a memref.
pub(super) fn is_access(kind: Kind) -> bool {
    use Vector as V;
    matches!(
        kind,
        Kind::Vector(
            V::Load
                | V::Store
                | V::MaskedLoad
                | V::MaskedStore
                | V::Gather
                | V::Scatter
                | V::ExpandLoad
                | V::CompressStore
                | V::TransferRead
                | V::TransferWrite
                | V::Mask
        )
    )
}

/// The numbers below the count of `sizes`, in order or not.
fn offsets(b: &mut Builder, sizes: &[i64]) -> Value {
    let (element, count) = (b.u.one_of(&[Type::INDEX, Type::I32]), sizes.iter().product::<i64>());
    let ty = b.vector_form(sizes, element).ty;
    if element == Type::INDEX && sizes.len() == 1 && b.allows(Vector::Step) && b.u.chance(30) {
        return b.compute(NewOp::new(Vector::Step), ty);
    }
    let count = count as usize;
    let order = if b.u.chance(60) { b.u.permutation(count) } else { (0..count).collect() };
    let attr = b.ir.dense_attr(ty, order.into_iter().map(|at| at as u128));
    b.compute(NewOp::new(Arith::Constant).attribute("value", attr), ty)
}

impl Builder<'_, '_> {
    /// Whether the elements along the last dimension of a buffer are next to one another.
    fn has_unit_stride(&self, buffer: Value) -> bool {
        let ty = self.ir.type_of(buffer);
        let is_mapped = self.ir.layout(ty).is_some_and(|it| self.ir.as_affine_map(it).is_some());
        let layout = self.ir.strided_layout(ty).filter(|_| !is_mapped);
        layout.is_some_and(|it| it.strides.last().is_none_or(|&stride| stride == Some(1)))
    }

    /// The vector that the production was chosen for, if memory can hold its elements.
    fn vector_to_store(&mut self) -> Option<Value> {
        self.take_subject(|this, value| {
            this.ir.is_vector(this.ir.type_of(value))
                && this.swarm.elements.contains(&this.element(value))
        })
    }

    /// A new tensor or buffer that has room for `vector`.
    fn room_for(&mut self, vector: Value, on_tensor: bool) -> Option<Value> {
        let mut sizes = self.sizes(vector);
        sizes.iter_mut().for_each(|size| *size += self.u.one_of(&[0, 0, 1, 2]));
        if sizes.len() < 3 && self.u.chance(25) {
            sizes.insert(0, self.u.between(1, 2));
        }
        if on_tensor {
            let form = self.tensor_form(sizes, self.element(vector));
            return Some(self.value(&form));
        }
        let form = self.memref_form(sizes, self.element(vector));
        self.new_buffer(&form)
    }
}

fn memory_access(b: &mut Builder, kind: Kind) -> Option<()> {
    let Kind::Vector(name) = kind else { return None };
    let stores = matches!(
        name,
        Vector::Store | Vector::MaskedStore | Vector::CompressStore | Vector::Scatter
    );
    let given = stores.then(|| b.vector_to_store()).flatten();
    let on_tensor = name == Vector::Gather && b.swarm.has(Theme::Tensors) && b.u.chance(50);
    let base = match given {
        Some(vector) => b.room_for(vector, false)?,
        None if on_tensor => b.some_tensor(),
        None => b.some_buffer(stores)?,
    };
    (on_tensor || b.has_unit_stride(base)).then_some(())?;
    let (mut room, is_plain) = (b.sizes(base), matches!(name, Vector::Load | Vector::Store));
    let rank = if is_plain && room.len() > 1 && b.u.chance(30) { 2 } else { 1 };
    let sizes = given.map(|vector| b.sizes(vector)).or_else(|| {
        Some(room[room.len().checked_sub(rank)?..].iter().map(|&it| b.u.between(1, it)).collect())
    });
    let mut sizes = sizes.filter(|sizes| sizes.len() == 1 || (is_plain && !sizes.is_empty()))?;
    room.iter_mut().rev().zip(sizes.iter().rev()).for_each(|(room, size)| *room -= size - 1);
    if name == Vector::Gather && b.u.chance(25) {
        sizes = b.refactored(&sizes);
    }
    let (indices, form) = (b.indices_into(base, &room), b.vector_form(&sizes, b.element(base)));
    let value = |b: &mut Builder| given.unwrap_or_else(|| b.value(&form));
    let new = match name {
        Vector::Load => NewOp::new(kind).operands([base]).operands(indices),
        Vector::Store => NewOp::new(kind).operands([value(b), base]).operands(indices),
        _ => NewOp::new(kind)
            .operands([base])
            .operands(indices)
            .operands(matches!(name, Vector::Gather | Vector::Scatter).then(|| offsets(b, &sizes)))
            .operands([b.some_mask(&sizes), value(b)]),
    };
    if stores {
        b.emit(new);
        b.mark_written(base);
    } else {
        b.produce(new, form);
    }
    Some(())
}

/// The elements that a transfer moves.
struct Place {
    indices: Vec<Value>,
    map: AffineMap,
    /// Of the vector.
    sizes: Vec<i64>,
    in_bounds: Attr,
}

impl Place {
    /// Along any dimensions of `whole`, perhaps past their ends. `wanted` are a vector's sizes.
    fn draw(b: &mut Builder, whole: Value, wanted: Option<Vec<i64>>, may_repeat: bool) -> Self {
        let extents = b.sizes(whole);
        let mut dims = if b.u.chance(25) {
            b.u.permutation(extents.len())
        } else {
            (0..extents.len()).collect()
        };
        let covers = wanted.is_none() && extents.iter().product::<i64>() <= 24 && b.u.chance(30);
        let rank = match &wanted {
            Some(sizes) => sizes.len(),
            None if covers => dims.len(),
            None if b.u.chance(3) => 0,
            None => dims.len().min(b.u.one_of(&[1, 2, 2, 3])),
        };
        dims.drain(..dims.len() - rank);
        let (mut room, mut sizes, mut in_bounds) = (extents.clone(), Vec::new(), Vec::new());
        for (at, &dim) in dims.iter().enumerate() {
            let most = if b.u.chance(60) { extents[dim].min(4) } else { 3 };
            let size = wanted.as_ref().map(|sizes| sizes[at]).or(covers.then_some(extents[dim]));
            let size = size.unwrap_or_else(|| b.u.between(1, most));
            let is_inside = size <= extents[dim] && (covers || b.u.chance(70));
            room[dim] -= if is_inside { size - 1 } else { 0 };
            sizes.push(size);
            in_bounds.push(is_inside && b.u.chance(75));
        }
        let mut map = projection(extents.len(), &dims);
        let may_repeat = may_repeat && !extents.is_empty();
        let odds = if may_repeat { b.u.one_of(&[10, 50]) } else { 0 };
        while sizes.len() < 4 && sizes.iter().product::<i64>() <= 16 && b.u.chance(odds) {
            let at = b.u.below(sizes.len() + 1);
            map.results.insert(at, AffineExpr::Constant(0));
            sizes.insert(at, b.u.between(1, 2));
            in_bounds.insert(at, true);
        }
        let in_bounds =
            b.ir.array_attr(in_bounds.iter().map(|&it| b.ir.int_attr(Type::I1, it.into())));
        Self { indices: b.indices_into(whole, &room), map, sizes, in_bounds }
    }

    /// That of the last transfer on `whole`, or of the write that made it: what forwarding and the
    /// removal of dead writes look for.
    fn again(b: &mut Builder, whole: Value, may_repeat: bool) -> Option<Self> {
        let is_transfer = |&op: &Op| {
            matches!(b.ir.kind(op), Kind::Vector(Vector::TransferRead | Vector::TransferWrite))
                && b.encloses_position(op)
        };
        let users = b.ir.uses(whole).iter().rev().map(|slot| slot.op);
        let writer = b.ir.defining_op(whole).filter(|&op| b.ir.kind(op) == Vector::TransferWrite);
        let op = users.chain(writer).find(is_transfer)?;
        let writes = b.ir.kind(op) == Vector::TransferWrite;
        let vector = if writes { b.ir.operands(op)[0] } else { b.ir.results(op)[0] };
        let map = b.ir.as_affine_map(b.ir.attribute(op, "permutation_map")?)?.clone();
        (may_repeat || map.results.iter().all(|it| it.as_dim().is_some())).then_some(Self {
            indices: b.ir.operand_group(op, 1 + usize::from(writes)).to_vec(),
            map,
            sizes: b.ir.shape(b.ir.type_of(vector))?.iter().flatten().copied().collect(),
            in_bounds: b.ir.attribute(op, "in_bounds")?,
        })
    }

    /// The same elements, in a vector whose dimensions have another order.
    fn permuted(mut self, b: &mut Builder) -> Self {
        let order = b.u.permutation(self.sizes.len());
        let in_bounds = b.ir.as_array(self.in_bounds).unwrap_or_default();
        self.in_bounds = b.ir.array_attr(order.iter().map(|&dim| in_bounds[dim]));
        self.sizes = order.iter().map(|&dim| self.sizes[dim]).collect();
        self.map.results = order.iter().map(|&dim| self.map.results[dim].clone()).collect();
        self
    }

    /// A mask has the dimensions that are not repeated, in the order of the source's.
    fn mask_sizes(&self) -> Vec<i64> {
        let dims = self.map.results.iter().zip(&self.sizes);
        let mut moving: Vec<_> =
            dims.filter_map(|(expr, &size)| Some((expr.as_dim()?, size))).collect();
        moving.sort_unstable();
        moving.into_iter().map(|(_, size)| size).collect()
    }
}

pub(super) fn transfer(b: &mut Builder, kind: Kind) -> Option<()> {
    let writes = kind == Vector::TransferWrite;
    let given = writes.then(|| b.vector_to_store()).flatten();
    let source = given
        .and_then(|it| b.ir.defining_op(it))
        .filter(|&op| b.ir.kind(op) == Vector::TransferRead);
    let origin = source
        .map(|op| b.ir.operands(op)[0])
        .filter(|&it| b.buffer(it).is_none() || b.is_writable(it));
    let on_tensor = match b.subject {
        Some(subject) => b.ir.is_tensor(b.ir.type_of(subject)),
        None => b.swarm.has(Theme::Tensors) && b.u.chance(65),
    };
    let whole = match (given, origin.filter(|_| b.u.chance(50))) {
        (Some(vector), Some(origin)) if b.sizes(origin).len() >= b.sizes(vector).len() => origin,
        (Some(vector), _) => b.room_for(vector, on_tensor)?,
        _ if on_tensor => b.some_tensor(),
        _ => b.some_buffer(writes)?,
    };
    let layout = b.ir.layout(b.ir.type_of(whole));
    layout.is_none_or(|it| b.ir.as_affine_map(it).is_none()).then_some(())?;
    let wanted = given.map(|vector| b.sizes(vector));
    let again = Place::again(b, whole, !writes)
        .filter(|it| wanted.as_ref().is_none_or(|sizes| *sizes == it.sizes) && b.u.chance(60));
    let again =
        again.map(|it| if wanted.is_none() && b.u.chance(30) { it.permuted(b) } else { it });
    let place = again.unwrap_or_else(|| Place::draw(b, whole, wanted, !writes));

    let (element, masked) = (b.element(whole), place.mask_sizes());
    let mask =
        (!b.is_masking && !masked.is_empty() && b.u.chance(35)).then(|| b.some_mask(&masked));
    let ty = b.ir.vector_type(&super::builder::static_shape(&place.sizes), element);
    let form = Form { ty, sizes: place.sizes };
    let new = NewOp::new(kind)
        .attribute("permutation_map", b.ir.affine_map_attr(place.map))
        .attribute("in_bounds", place.in_bounds);
    if writes {
        let vector = given.unwrap_or_else(|| b.value(&form));
        let new = new.segment([vector]).segment([whole]).segment(place.indices).segment(mask);
        b.emit_maskable(new, b.buffer(whole).is_none().then(|| b.form(whole)), &masked);
        b.mark_written(whole);
        // What was written is read or written again next.
        if b.buffer(whole).is_some() && b.u.chance(35) {
            b.subject = Some(whole);
            let next = b.u.one_of(&[Vector::TransferRead, Vector::TransferWrite]);
            b.allows(next).then(|| transfer(b, next.into()));
            b.subject = None;
        }
    } else {
        let padding = b.scalar(element);
        let new = new.segment([whole]).segment(place.indices).segment([padding]).segment(mask);
        b.emit_maskable(new, Some(form), &masked);
    }
    Some(())
}
