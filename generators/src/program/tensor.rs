//! Making tensors, and reading and replacing their elements.

use irsmith_ir::{Arith, Bufferization, Kind, NewOp, Op, Tensor, Type, Value};

use super::builder::{Builder, Facts, Form, static_shape};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Tensors, 12, &[Tensor::Extract], extract);
    table.add(Theme::Tensors, 12, &[Tensor::Insert], insert);
    table.add(Theme::Tensors, 6, &[Tensor::FromElements], from_elements);
    table.add(Theme::Tensors, 3, &[Tensor::Splat], from_elements);
    table.add(Theme::Tensors, 3, &[Tensor::Generate], generate);
    table.add(Theme::Tensors, 3, &[Tensor::Pad], pad);
    table.add(Theme::Tensors, 2, &[Tensor::Concat], concatenate);
    table.add(Theme::Tensors, 1, &[Tensor::Reshape], reshape);
    table.add(Theme::Tensors, 2, &[Tensor::Dim, Tensor::Rank], measure);
    table.add(Theme::Tensors, 2, &[Tensor::Empty], overwrite_empty);
    table.add(Theme::Tensors, 1, &[Bufferization::AllocTensor], allocate_copy);
}

/// No tensor grows past this many elements.
const MAX_ELEMENTS: i64 = 150;

impl Builder<'_, '_> {
    pub fn tensor_form(&mut self, sizes: Vec<i64>, element: Type) -> Form {
        let shape =
            if self.allows(Tensor::Cast) { self.blurred(&sizes) } else { static_shape(&sizes) };
        Form { ty: self.ir.tensor_type(&shape, element), sizes }
    }

    /// A tensor in scope or, now and then, a new one.
    pub fn some_tensor(&mut self) -> Value {
        let is_tensor = |this: &Self, value| {
            this.ir.is_tensor(this.ir.type_of(value)) && this.element(value).scalar().is_some()
        };
        if let Some(found) = self.existing(is_tensor).filter(|_| !self.u.chance(15)) {
            return found;
        }
        let (sizes, element) = (self.shape(), self.element_type());
        let form = self.tensor_form(sizes, element);
        let tensor = self.value(&form);
        if self.ir.defining_op(tensor).is_some() && !self.frame.visible.contains(&tensor) {
            self.define(tensor, form.sizes);
        }
        tensor
    }

    /// A tensor whose elements mean nothing yet. It does not come into scope.
    pub fn empty_tensor(&mut self, form: &Form) -> Value {
        let sizes = self.dynamic_sizes(form);
        let empty = self.compute(NewOp::new(Tensor::Empty).operands(sizes), form.ty);
        self.learn(empty, Facts { sizes: form.sizes.clone(), ..Facts::default() });
        empty
    }

    /// Fills a region that computes an element from its indices, in any order.
    fn element_region(&mut self, op: Op, form: &Form) {
        let element = self.ir.element_type(form.ty);
        self.region(op, 0, &vec![Type::INDEX; form.sizes.len()], |this, indices, mark| {
            this.frame.at.parallel_level += 1;
            this.frame.at.trips *= form.sizes.iter().product::<i64>();
            if !this.u.chance(30) {
                for (&index, size) in indices.iter().zip(&form.sizes) {
                    this.define_with(
                        index,
                        Facts { range: Some((0, size - 1)), ..Facts::default() },
                    );
                }
                this.statements(1);
            }
            let item = this.outgoing(mark, &[element.into()]);
            this.emit(NewOp::new(Tensor::Yield).operands(item));
        });
    }
}

fn extract(b: &mut Builder, kind: Kind) -> Option<()> {
    let tensor = b.some_tensor();
    let indices = b.indices(&b.sizes(tensor));
    b.produce(NewOp::new(kind).operands([tensor]).operands(indices), b.element(tensor));
    Some(())
}

fn insert(b: &mut Builder, kind: Kind) -> Option<()> {
    let tensor = b.some_tensor();
    let (item, indices) = (b.scalar(b.element(tensor)), b.indices(&b.sizes(tensor)));
    b.produce(NewOp::new(kind).operands([item, tensor]).operands(indices), b.form(tensor));
    Some(())
}

fn from_elements(b: &mut Builder, kind: Kind) -> Option<()> {
    let (mut sizes, element) = (b.shape(), b.element_type());
    if kind == Tensor::FromElements && sizes.iter().product::<i64>() > 6 {
        sizes = vec![b.u.between(1, 4)];
    }
    let count = if kind == Tensor::Splat { 1 } else { sizes.iter().product() };
    let items: Vec<_> = (0..count).map(|_| b.scalar(element)).collect();
    b.produce(
        NewOp::new(kind).operands(items),
        Form { ty: b.ir.tensor_type(&static_shape(&sizes), element), sizes },
    );
    Some(())
}

fn generate(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_loop()?;
    let (sizes, element) = (b.shape(), b.element_type());
    let form = b.tensor_form(sizes, element);
    let extents = b.dynamic_sizes(&form);
    let op = b.emit(NewOp::new(kind).operands(extents).results([form.ty]).regions(1));
    b.element_region(op, &form);
    b.define_results(op, &[form]);
    Some(())
}

fn pad(b: &mut Builder, kind: Kind) -> Option<()> {
    b.room_to_loop()?;
    let source = Some(b.some_tensor()).filter(|&source| (1..3).contains(&b.sizes(source).len()))?;
    let (mut sizes, mut shape) = (b.sizes(source), b.ir.shape(b.ir.type_of(source))?.to_vec());
    (sizes.iter().map(|size| size + 4).product::<i64>() <= MAX_ELEMENTS).then_some(())?;
    let mut new = NewOp::new(kind).segment([source]);
    for name in ["static_low", "static_high"] {
        let (mut amounts, mut dynamic) = (Vec::new(), Vec::new());
        for (size, dim) in sizes.iter_mut().zip(&mut shape) {
            let amount = b.u.one_of(&[0, 1, 0, 2]);
            let known = b.mixed(amount, 15, &mut dynamic);
            *size += amount;
            *dim = dim.zip(known).map(|(dim, amount)| dim + amount);
            amounts.push(known);
        }
        new = new.segment(dynamic).attribute(name, b.dims_attr(&amounts));
    }
    let form = Form { ty: b.ir.tensor_type(&shape, b.element(source)), sizes };
    let op = b.emit(new.results([form.ty]).regions(1));
    b.element_region(op, &form);
    b.define_results(op, &[form]);
    Some(())
}

fn concatenate(b: &mut Builder, kind: Kind) -> Option<()> {
    let first = b.some_tensor();
    let Form { ty, mut sizes } = b.form(first);
    let dim = b.u.below(sizes.len());
    (!sizes.is_empty()
        && sizes.iter().product::<i64>() * 2 <= MAX_ELEMENTS
        && b.can_create(&b.form(first)))
    .then_some(())?;
    let second = b.partner(first);
    let mut shape = b.ir.shape(ty)?.to_vec();
    sizes[dim] *= 2;
    shape[dim] = shape[dim].map(|size| size * 2);
    let new = NewOp::new(kind)
        .operands([first, second])
        .attribute("dim", b.ir.int_attr(Type::I64, dim as i128));
    b.produce(new, Form { ty: b.ir.reshaped(ty, &shape, None), sizes });
    Some(())
}

fn reshape(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.some_tensor();
    let mut sizes = b.sizes(source);
    if sizes.is_empty() || b.u.chance(50) {
        sizes = vec![sizes.iter().product()];
    }
    b.u.shuffle(&mut sizes);
    let list = b.ir.tensor_type(&[Some(sizes.len() as i64)], Type::INDEX);
    let attr = b.ir.dense_attr(list, sizes.iter().map(|&size| size as u128));
    let shape = b.compute(NewOp::new(Arith::Constant).attribute("value", attr), list);
    let form = b.tensor_form(sizes, b.element(source));
    b.produce(NewOp::new(kind).operands([source, shape]), form);
    Some(())
}

fn measure(b: &mut Builder, kind: Kind) -> Option<()> {
    let tensor = b.some_tensor();
    b.measure(kind, tensor, kind == Tensor::Dim)
}

/// An empty tensor into which every element is then inserted.
fn overwrite_empty(b: &mut Builder, _: Kind) -> Option<()> {
    let (size, element) = (b.u.between(1, 3), b.element_type());
    let form = b.tensor_form(vec![size], element);
    let mut tensor = b.empty_tensor(&form);
    for at in b.u.permutation(size as usize) {
        let (item, index) = (b.scalar(element), b.index(at as i64));
        tensor = b.compute(NewOp::new(Tensor::Insert).operands([item, tensor, index]), form.ty);
    }
    b.define(tensor, form.sizes);
    Some(())
}

fn allocate_copy(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.some_tensor();
    b.produce(NewOp::new(kind).segment([]).segment([source]).segment([]), b.form(source));
    Some(())
}
