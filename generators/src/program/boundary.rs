//! Between tensors and buffers. A buffer that a tensor stands for is never touched again.

use irsmith_ir::{AttrKind, Bufferization, Kind, MemRef, NewOp, Type, Value};

use super::builder::{Buffer, Builder, Facts, Form};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Tensors, 1, &[Bufferization::ToTensor], to_tensor);
    table.add(Theme::Tensors, 1, &[Bufferization::ToBuffer], to_buffer);
    table.add(Theme::Tensors, 1, &[Bufferization::MaterializeInDestination], materialize);
    table.add(Theme::Views, 1, &[Bufferization::Dealloc], deallocate);
}

impl Builder<'_, '_> {
    /// A filled buffer that does not come into scope.
    pub fn private_buffer(&mut self, form: &Form) -> Value {
        let buffer = self.allocate_on_heap(form);
        self.frame.visible.retain(|&value| value != buffer);
        buffer
    }

    fn flagged(&self, new: NewOp, name: &'static str) -> NewOp {
        new.attribute(name, self.ir.attr(AttrKind::Unit))
    }
}

fn to_tensor(b: &mut Builder, kind: Kind) -> Option<()> {
    b.allows(MemRef::Alloc).then_some(())?;
    let (sizes, element) = (b.shape(), b.element_type());
    let form = b.memref_form(sizes, element);
    let buffer = b.private_buffer(&form);
    let mut new = b.flagged(NewOp::new(kind).operands([buffer]), "restrict");
    if b.u.chance(50) {
        new = b.flagged(new, "writable");
    }
    b.produce(new, Form { ty: b.ir.tensor_type(b.ir.shape(form.ty)?, element), ..form });
    Some(())
}

fn to_buffer(b: &mut Builder, kind: Kind) -> Option<()> {
    b.allows(MemRef::Load).then_some(())?;
    let tensor = b.some_tensor();
    let ty = b.ir.memref_type(b.ir.shape(b.ir.type_of(tensor))?, b.element(tensor), None);
    let buffer = b.compute(b.flagged(NewOp::new(kind).operands([tensor]), "read_only"), ty);
    // No position is at this level, so nothing writes the buffer or passes it on.
    let index = b.add_buffer(Buffer { level: usize::MAX, ..Buffer::default() });
    b.learn(buffer, Facts { sizes: b.sizes(tensor), buffer: Some(index), ..Facts::default() });
    if b.u.chance(25) {
        return b.measure(MemRef::Dim.into(), buffer, true);
    }
    let indices = b.indices(&b.sizes(tensor));
    b.produce(NewOp::new(MemRef::Load).operands([buffer]).operands(indices), b.element(tensor));
    Some(())
}

fn materialize(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = Some(b.some_tensor()).filter(|&it| b.can_create(&b.form(it)))?;
    let form = b.form(source);
    if b.allows(MemRef::Alloc) && b.u.chance(50) {
        let ty = b.ir.memref_type(b.ir.shape(form.ty)?, b.element(source), None);
        let buffer = b.allocate_on_heap(&Form { ty, ..form });
        b.emit(b.flagged(NewOp::new(kind).operands([source, buffer]), "writable"));
        b.mark_written(buffer);
    } else {
        b.allows(irsmith_ir::Tensor::Empty).then_some(())?;
        let destination = b.empty_tensor(&form);
        b.produce(NewOp::new(kind).operands([source, destination]), form);
    }
    Some(())
}

/// Frees some of a few new buffers, unless they are retained. Only what it says of those is used.
fn deallocate(b: &mut Builder, kind: Kind) -> Option<()> {
    let element = b.element_type();
    let form = Form { ty: b.ir.memref_type(&[Some(1)], element, None), sizes: vec![1] };
    let mut buffers: Vec<_> = (0..b.u.between(1, 2)).map(|_| b.private_buffer(&form)).collect();
    if buffers.len() == 2 && b.u.chance(40) {
        let condition = b.condition();
        let either =
            NewOp::new(irsmith_ir::Arith::Select).operands([condition]).operands(buffers.clone());
        buffers.push(b.compute(either, form.ty));
    }
    let [freed, retained] = [3, 2]
        .map(|most| (0..b.u.between(0, most)).map(|_| b.u.one_of(&buffers)).collect::<Vec<_>>());
    let conditions: Vec<_> = freed.iter().map(|_| b.scalar(Type::I1)).collect();
    let forms = vec![Form::from(Type::I1); retained.len()];
    let new = NewOp::new(kind).segment(freed).segment(conditions).segment(retained);
    let op = b.emit(new.results(super::builder::types(&forms)));
    b.define_results(op, &forms);
    Some(())
}
