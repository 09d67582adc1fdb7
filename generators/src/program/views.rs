//! The views of a buffer that have no counterpart on tensors.

use irsmith_ir::{Bufferization, Kind, MemRef, NewOp, Slice, StridedLayout, Type, TypeKind};

use super::builder::{Builder, Form, static_shape};
use super::features::{Quirk, Table, Theme};
use super::slices::Window;
use crate::choices::Choices;

/// Enough for any element.
const ALIGNMENT: i64 = 8;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Views, 2, &[MemRef::ExtractStridedMetadata], metadata);
    table.add(Theme::Views, 1, &[MemRef::Reshape], reshape);
    table.add_named(Theme::Views, 2, "size-of-view", MemRef::Dim, measure);
    table.add(Theme::Views, 1, &[MemRef::AssumeAlignment], assume_alignment);
    table.add(Theme::Views, 1, &[Bufferization::Clone], clone);
    table.add(Theme::Views, 2, &[MemRef::View], view_of_bytes);
    table.add(Theme::Views, 1, &[MemRef::MemorySpaceCast], space_cast);
    table.add(Theme::Views, 1, &[MemRef::DistinctObjects], distinct_objects);
}

/// A new buffer inside one of bytes. Nothing else reads those, so their layout does not show.
fn view_of_bytes(b: &mut Builder, kind: Kind) -> Option<()> {
    b.allows(MemRef::Alloc).then_some(())?;
    let (sizes, element, shift) = (b.shape(), b.element_type(), ALIGNMENT * b.u.between(0, 2));
    let width = b.ir.bit_width(element).filter(|it| it % 8 == 0 && element != Type::INDEX)?;
    let count = shift + sizes.iter().product::<i64>() * i64::from(width / 8) + b.u.between(0, 3);
    let bytes = b.memref_form(vec![count], Type::I8);
    let new = NewOp::new(MemRef::Alloc).segment(b.dynamic_sizes(&bytes)).segment([]);
    let new = new.attribute("alignment", b.ir.int_attr(Type::I64, ALIGNMENT.into()));
    let mut source = b.compute(new, bytes.ty);
    if b.allows(MemRef::Cast) && b.u.chance(25) {
        let ty = b.ir.memref_type(&[None], Type::I8, None);
        source = b.compute(NewOp::new(MemRef::Cast).operands([source]), ty);
    }
    let form = b.memref_form(sizes, element);
    let new = NewOp::new(kind).operands([source, b.exactly(shift)]);
    let new = new.operands(b.dynamic_sizes(&form));
    let view = b.compute(new, form.ty);
    // Like one on the stack, it is not the program's to free or to pass on.
    b.define_allocation(view, form.sizes, true);
    b.fill(view);
    Some(())
}

/// To another memory space and back, with a load on the way.
fn space_cast(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind)?;
    let (ty, sizes) = (b.ir.type_of(source), b.sizes(source));
    let mut elsewhere = b.ir.type_kind(ty).clone();
    let TypeKind::MemRef { space, .. } = &mut elsewhere else { return None };
    *space = Some(b.ir.int_attr(Type::I64, 1));
    let there = b.compute(NewOp::new(kind).operands([source]), b.ir.ty(elsewhere));
    if b.allows(MemRef::Load) && b.u.chance(50) {
        let new = NewOp::new(MemRef::Load).operands([there]).operands(b.indices(&sizes));
        b.produce(new, b.element(source));
    }
    b.derive(NewOp::new(kind).operands([there]), source, ty, sizes)
}

fn distinct_objects(b: &mut Builder, kind: Kind) -> Option<()> {
    b.allows(MemRef::Alloc).then_some(())?;
    let first = b.source_for(kind)?;
    let form = b.memref_form(b.sizes(first), b.element(first));
    let buffers = [first, b.allocate_on_heap(&form)];
    let op = b.emit(NewOp::new(kind).operands(buffers).results(b.ir.types_of(&buffers)));
    for (view, buffer) in b.ir.results(op).to_vec().into_iter().zip(buffers) {
        b.define_view(view, buffer, b.sizes(buffer));
    }
    Some(())
}

/// Another shape for a contiguous buffer, read from memory.
fn reshape(b: &mut Builder, kind: Kind) -> Option<()> {
    let source =
        b.source_for(kind).filter(|&it| b.can_create(&b.form(it)) && b.allows(MemRef::Alloca))?;
    let sizes = Some(b.refactored(&b.sizes(source))).filter(|sizes| sizes.len() <= 3)?;
    let ty = b.ir.memref_type(&[Some(sizes.len() as i64)], Type::INDEX, None);
    let list = b.compute(NewOp::new(MemRef::Alloca).segment([]).segment([]), ty);
    for (at, &size) in (0..).zip(&sizes) {
        let operands = [b.exactly(size), list, b.index(at)];
        b.emit(NewOp::new(MemRef::Store).operands(operands));
    }
    let form = b.memref_form(sizes, b.element(source));
    b.derive(NewOp::new(kind).operands([source, list]), source, form.ty, form.sizes)
}

fn measure(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind)?;
    b.measure(kind, source, true)
}

/// One number of a buffer's descriptor, or the buffer put together again from them all.
fn metadata(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind)?;
    let rank = b.sizes(source).len();
    let base = b.ir.memref_type(&[], b.element(source), None);
    let op = b.emit(
        NewOp::new(kind)
            .operands([source])
            .results([base])
            .results(vec![Type::INDEX; 1 + 2 * rank]),
    );
    if b.allows(MemRef::ReinterpretCast) && b.u.chance(50) {
        let results = b.ir.results(op).to_vec();
        let (offset, sizes, strides) =
            (&results[1..2], &results[2..2 + rank], &results[2 + rank..]);
        let unknown = vec![None; rank];
        let statics =
            Slice { offsets: vec![None], sizes: unknown.clone(), strides: unknown.clone() };
        let dynamics = [offset, sizes, strides].map(<[_]>::to_vec);
        let window = Window { statics, dynamics, ..Window::default() };
        let layout = StridedLayout { strides: unknown.clone(), offset: None };
        let ty = b.ir.reshaped(b.ir.type_of(source), &unknown, Some(layout));
        let new = b.with_window(NewOp::new(MemRef::ReinterpretCast).segment([results[0]]), window);
        return b.derive(new, source, ty, b.sizes(source));
    }
    // The stride of a dimension of size 1 is up to the compiler, and so is left unobserved.
    let shown = b.ir.results(op)[1 + b.u.below(1 + rank)];
    b.define(shown, Vec::new());
    Some(())
}

fn assume_alignment(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.source_for(kind)?;
    let new =
        NewOp::new(kind).operands([source]).attribute("alignment", b.ir.int_attr(Type::I32, 1));
    b.derive(new, source, b.ir.type_of(source), b.sizes(source))
}

/// A clone may share its source's memory, so neither is written afterwards: both are new, and
/// only a value read from the clone comes into scope.
fn clone(b: &mut Builder, kind: Kind) -> Option<()> {
    let (sizes, element) = (b.shape(), b.element_type());
    let form = Form { ty: b.ir.memref_type(&static_shape(&sizes), element, None), sizes };
    let source = b.private_buffer(&form);
    let copy = b.compute(NewOp::new(kind).operands([source]), form.ty);
    let indices = b.indices(&form.sizes);
    b.produce(NewOp::new(MemRef::Load).operands([copy]).operands(indices), element);
    if b.quirk(Quirk::Deallocation) {
        for at in b.u.permutation(2) {
            b.emit(NewOp::new(MemRef::Dealloc).operands([[source, copy][at]]));
        }
    }
    Some(())
}
