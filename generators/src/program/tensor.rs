//! Making tensors, and reading and replacing their elements.

use irsmith_ir::{Arith, AttrKind, Bufferization, Kind, NewOp, Op, Tensor, Type, Value};

use super::builder::{Builder, Facts, Form, static_shape};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Tensors, 1, &[Tensor::Bitcast], bitcast);
    table.add(Theme::Tensors, 1, &[Tensor::Gather, Tensor::Scatter], gather_or_scatter);
    table.add(Theme::Tensors, 10, &[Tensor::Extract], extract);
    table.add(Theme::Tensors, 8, &[Tensor::Insert], insert);
    table.add(Theme::Tensors, 6, &[Tensor::FromElements], from_elements);
    table.add(Theme::Tensors, 3, &[Tensor::Splat], from_elements);
    table.add(Theme::Tensors, 3, &[Tensor::Generate], generate);
    table.add(Theme::Tensors, 5, &[Tensor::Pad], pad);
    table.add(Theme::Tensors, 3, &[Tensor::Concat], concatenate);
    table.add(Theme::Tensors, 2, &[Tensor::Reshape], reshape);
    table.add(Theme::Tensors, 6, &[Tensor::Dim], measure);
    table.add(Theme::Tensors, 1, &[Tensor::Rank], measure);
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
        let subject = self.take_subject(is_tensor);
        if let Some(found) =
            subject.or_else(|| self.existing(is_tensor).filter(|_| !self.u.chance(15)))
        {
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
        let blurred = self.tensor_form(form.sizes.clone(), self.ir.element_type(form.ty));
        let new = match blurred.ty != form.ty && self.u.chance(50) {
            true => NewOp::new(Tensor::Cast).operands([self.empty_tensor(&blurred)]),
            false => NewOp::new(Tensor::Empty).operands(self.dynamic_sizes(form)),
        };
        let empty = self.compute(new, form.ty);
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
    let indices = b.indices_into(tensor, &b.sizes(tensor));
    b.produce(NewOp::new(kind).operands([tensor]).operands(indices), b.element(tensor));
    Some(())
}

fn insert(b: &mut Builder, kind: Kind) -> Option<()> {
    let tensor = b.some_tensor();
    let (item, indices) = (b.scalar(b.element(tensor)), b.indices_into(tensor, &b.sizes(tensor)));
    b.produce(NewOp::new(kind).operands([item, tensor]).operands(indices), b.form(tensor));
    Some(())
}

fn from_elements(b: &mut Builder, kind: Kind) -> Option<()> {
    let (mut sizes, element) = (b.shape(), b.element_type());
    if kind == Tensor::FromElements && sizes.iter().product::<i64>() > 6 {
        sizes = vec![b.u.between(1, 4)];
    }
    if kind == Tensor::Splat {
        let (form, item) = (b.tensor_form(sizes, element), b.scalar(element));
        let new = NewOp::new(kind).operands([item]).operands(b.dynamic_sizes(&form));
        b.produce(new, form);
        return Some(());
    }
    let items: Vec<_> = (0..sizes.iter().product()).map(|_: i64| b.scalar(element)).collect();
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
    let source = Some(b.some_tensor()).filter(|&source| (1..4).contains(&b.sizes(source).len()))?;
    let (mut sizes, mut shape) = (b.sizes(source), b.ir.shape(b.ir.type_of(source))?.to_vec());
    (sizes.iter().map(|size| size + 3).product::<i64>() <= MAX_ELEMENTS).then_some(())?;
    let padding = b.u.chance(65).then(|| b.scalar(b.element(source)));
    let mut new = NewOp::new(kind).segment([source]);
    if b.u.chance(10) {
        new = new.attribute("nofold", b.ir.attr(AttrKind::Unit));
    }
    for name in ["static_low", "static_high"] {
        let (mut amounts, mut dynamic) = (Vec::new(), Vec::new());
        let is_absent = b.u.chance(30);
        for (size, dim) in sizes.iter_mut().zip(&mut shape) {
            let amount = if is_absent { 0 } else { b.u.one_of(&[0, 1, 1, 2]) };
            let known = b.mixed(amount, 20, &mut dynamic);
            *size += amount;
            *dim = dim.zip(known).map(|(dim, amount)| dim + amount);
            amounts.push(known);
        }
        new = new.segment(dynamic).attribute(name, b.dims_attr(&amounts));
    }
    let form = Form { ty: b.ir.tensor_type(&shape, b.element(source)), sizes };
    let op = b.emit(new.results([form.ty]).regions(1));
    // As a rule the padding is one value, often that of the padding before.
    let yielded = |op| b.ir.operands(b.ir.last_op(b.ir.entry_block(op, 0)?)?).first().copied();
    let earlier = b.ir.defining_op(source).filter(|&it| b.ir.kind(it) == kind).and_then(yielded);
    let earlier = earlier.filter(|&it| b.ir.defining_block(it) == Some(b.frame.entry));
    match padding.map(|it| earlier.unwrap_or(it)) {
        Some(padding) => b.region(op, 0, &vec![Type::INDEX; form.sizes.len()], |b, _, _| {
            b.emit(NewOp::new(Tensor::Yield).operands([padding]));
        }),
        None => b.element_region(op, &form),
    }
    b.define_results(op, &[form]);
    Some(())
}

fn concatenate(b: &mut Builder, kind: Kind) -> Option<()> {
    let first = b.some_tensor();
    let (mut sizes, element) = (b.sizes(first), b.element(first));
    let dim = b.u.below(sizes.len());
    (!sizes.is_empty() && sizes.iter().product::<i64>() * 3 <= MAX_ELEMENTS).then_some(())?;
    let mut parts = vec![first];
    for _ in 0..b.u.one_of(&[1, 1, 2, 0]) {
        if b.u.chance(50) {
            sizes[dim] = b.u.between(1, 2);
        }
        let form = b.tensor_form(sizes.clone(), element);
        parts.push(b.value(&form));
    }
    b.u.shuffle(&mut parts);
    sizes[dim] = parts.iter().map(|&part| b.sizes(part)[dim]).sum();
    let new =
        NewOp::new(kind).operands(parts).attribute("dim", b.ir.int_attr(Type::I64, dim as i128));
    let form = b.tensor_form(sizes, element);
    b.produce(new, form);
    Some(())
}

fn reshape(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.some_tensor();
    let back = b.earlier_sizes(source).filter(|_| b.u.chance(40));
    let same = Some(b.sizes(source)).filter(|_| b.u.chance(15));
    let sizes = back.or(same).unwrap_or_else(|| b.refactored(&b.sizes(source)));
    (1..=4).contains(&sizes.len()).then_some(())?;
    let list = b.ir.tensor_type(&[Some(sizes.len() as i64)], Type::INDEX);
    let shape = if b.allows(Tensor::FromElements) && b.u.chance(50) {
        NewOp::new(Tensor::FromElements)
            .operands(sizes.iter().map(|&it| b.exactly(it)).collect::<Vec<_>>())
    } else {
        let attr = b.ir.dense_attr(list, sizes.iter().map(|&size| size as u128));
        NewOp::new(Arith::Constant).attribute("value", attr)
    };
    let (shape, form) = (b.compute(shape, list), b.tensor_form(sizes, b.element(source)));
    b.produce(NewOp::new(kind).operands([source, shape]), form);
    Some(())
}

/// From integers and back only, since the bits of a float that was computed may be those of any NaN.
fn bitcast(b: &mut Builder, kind: Kind) -> Option<()> {
    let source = b.some_tensor();
    let to = match b.element(source) {
        Type::I32 => b.u.one_of(&[Type::F32, Type::I32]),
        Type::I64 => b.u.one_of(&[Type::F64, Type::I64]),
        Type::F32 if b.comes_from(source, kind) => Type::I32,
        Type::F64 if b.comes_from(source, kind) => Type::I64,
        _ => return None,
    };
    b.produce(NewOp::new(kind).operands([source]), b.form_with(source, to));
    Some(())
}

/// Takes or replaces distinct slices along one dimension.
fn gather_or_scatter(b: &mut Builder, kind: Kind) -> Option<()> {
    let whole = Some(b.some_tensor()).filter(|&it| b.ir.has_static_shape(b.ir.type_of(it)))?;
    let (mut sizes, element) = (b.sizes(whole), b.element(whole));
    let dim = b.u.below(sizes.len());
    let mut picked = b.u.permutation(*sizes.get(dim)? as usize);
    picked.truncate(1 + b.u.below(3));
    let list = b.ir.tensor_type(&[Some(picked.len() as i64), Some(1)], Type::INDEX);
    sizes[dim] = 1;
    sizes.insert(0, picked.len() as i64);
    let part = Form { ty: b.ir.tensor_type(&static_shape(&sizes), element), sizes };
    let picked = b.ir.dense_attr(list, picked.into_iter().map(|at| at as u128));
    let indices = b.compute(NewOp::new(Arith::Constant).attribute("value", picked), list);
    let dims = b.ir.dense_array_attr(Type::I64, [dim as i64]);
    if kind == Tensor::Gather {
        b.produce(NewOp::new(kind).operands([whole, indices]).attribute("gather_dims", dims), part);
    } else {
        let new = NewOp::new(kind).operands([b.value(&part), whole, indices]);
        let new =
            new.attribute("scatter_dims", dims).attribute("unique", b.ir.attr(AttrKind::Unit));
        b.produce(new, b.form(whole));
    }
    Some(())
}

fn measure(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut tensor = b.some_tensor();
    if b.allows(Tensor::Empty) && b.u.chance(12) {
        tensor = b.empty_tensor(&b.form(tensor));
    }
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
    if b.allows(Tensor::Dim) && !b.sizes(source).is_empty() && b.u.chance(30) {
        // One that has no contents can only be measured.
        let form = b.form(source);
        let new = NewOp::new(kind).segment(b.dynamic_sizes(&form)).segment([]).segment([]);
        let fresh = b.compute(new, form.ty);
        b.learn(fresh, Facts { sizes: form.sizes, ..Facts::default() });
        return b.measure(Tensor::Dim.into(), fresh, true);
    }
    b.produce(NewOp::new(kind).segment([]).segment([source]).segment([]), b.form(source));
    Some(())
}
