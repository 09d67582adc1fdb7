//! Structured ops, on tensors or on buffers: what the generic one and the named ones share.

mod generic;
mod named;
mod rare;
mod relayout;
mod space;

use irsmith_ir::{Arith, Linalg, MemRef, NewOp, Tensor, Type, Value};

use super::builder::{Builder, Form, static_shape, types};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    generic::register(table);
    named::register(table);
    rare::register(table);
    relayout::register(table);
}

/// The operands of one structured op: all tensors, or all buffers.
struct Operands {
    on_tensors: bool,
    /// Whether every size is to be static.
    is_static: bool,
    /// The value that the op is built around, until an operand takes it.
    given: Option<Value>,
    /// Its sizes and element type, or else some that the program is likely to have.
    sizes: Vec<i64>,
    element: Type,
    inputs: Vec<Value>,
    outputs: Vec<Value>,
}

impl Operands {
    fn new(b: &mut Builder) -> Option<Self> {
        b.room_to_loop()?;
        let is_operand = |b: &Builder, value| {
            let is_container = b.ir.is_tensor(b.ir.type_of(value)) || b.is_buffer(value);
            is_container
                && b.element(value).scalar().is_some()
                && b.sizes(value).iter().product::<i64>() <= 64
        };
        let subject = b.take_subject(is_operand);
        let given = subject.or_else(|| b.existing(is_operand).filter(|_| !b.u.chance(25)));
        let in_memory =
            b.allows(MemRef::Alloc) && b.u.chance(if b.swarm.has(Theme::Memory) { 50 } else { 10 });
        Some(Self {
            on_tensors: given.map_or(!in_memory, |it| b.buffer(it).is_none()),
            is_static: false,
            given,
            sizes: given.map(|it| b.sizes(it)).unwrap_or_else(|| b.shape()),
            element: given.map(|it| b.element(it)).unwrap_or_else(|| b.element_type()),
            inputs: Vec::new(),
            outputs: Vec::new(),
        })
    }

    fn form(&self, b: &mut Builder, sizes: &[i64], element: Type) -> Form {
        let (shape, sizes) = (static_shape(sizes), sizes.to_vec());
        match (self.on_tensors, self.is_static) {
            (true, false) => b.tensor_form(sizes, element),
            (false, false) => b.memref_form(sizes, element),
            (true, true) => Form { ty: b.ir.tensor_type(&shape, element), sizes },
            (false, true) => Form { ty: b.ir.memref_type(&shape, element, None), sizes },
        }
    }

    fn fits(&self, b: &Builder, value: Value, sizes: &[i64], element: Type) -> bool {
        let ty = b.ir.type_of(value);
        (if self.on_tensors { b.ir.is_tensor(ty) } else { b.is_buffer(value) })
            && (!self.is_static || b.ir.has_static_shape(ty))
            && b.element(value) == element
            && b.facts(value).sizes == sizes
    }

    fn input(&mut self, b: &mut Builder, sizes: &[i64], element: Type) {
        let given = self.given.filter(|&it| self.fits(b, it, sizes, element));
        self.given = self.given.filter(|_| given.is_none());
        let found = given.or_else(|| {
            b.existing(|b, it| self.fits(b, it, sizes, element)).filter(|_| !b.u.chance(25))
        });
        let form = self.form(b, sizes, element);
        self.inputs.push(found.unwrap_or_else(|| b.value(&form)));
    }

    /// A destination that aliases no other operand. Unless it is read, it may be an empty tensor.
    fn output(&mut self, b: &mut Builder, sizes: &[i64], element: Type, is_read: bool) {
        let form = self.form(b, sizes, element);
        let is_usable = |b: &Builder, value| {
            let mut others = self.inputs.iter().chain(&self.outputs);
            let is_apart = b.is_writable(value)
                && others.all(|&it| b.facts(it).buffer != b.facts(value).buffer);
            self.fits(b, value, sizes, element) && (self.on_tensors || is_apart)
        };
        let found = self.given.filter(|&it| is_usable(b, it)).or_else(|| match self.on_tensors {
            true if !is_read && b.allows(Tensor::Empty) && b.u.chance(60) => {
                Some(b.empty_tensor(&form))
            }
            true if is_read && b.u.chance(35) => b.filled(&form),
            _ => b.existing(is_usable),
        });
        let value = found.unwrap_or_else(|| match self.on_tensors {
            true => b.value(&form),
            false => b.new_buffer(&form).unwrap_or_else(|| b.allocate_on_heap(&form)),
        });
        self.outputs.push(value);
    }

    fn segments(&self, kind: impl Into<irsmith_ir::Kind>) -> NewOp {
        NewOp::new(kind).segment(self.inputs.clone()).segment(self.outputs.clone())
    }

    /// Emits the op; `body` makes the elements to yield from the elements of the operands.
    fn finish(
        self,
        b: &mut Builder,
        new: NewOp,
        body: impl FnOnce(&mut Builder, &[Value], usize) -> Vec<Value>,
    ) -> Vec<Value> {
        let results = if self.on_tensors { b.forms(&self.outputs) } else { Vec::new() };
        let op = b.emit(new.results(types(&results)).regions(1));
        let elements: Vec<_> =
            self.inputs.iter().chain(&self.outputs).map(|&it| b.element(it)).collect();
        self.outputs.iter().for_each(|&it| b.update_buffer(it, |buffer| buffer.reserved = true));
        b.region(op, 0, &elements, |b, arguments, mark| {
            let items = body(b, arguments, mark);
            b.emit(NewOp::new(Linalg::Yield).operands(items));
        });
        for &output in &self.outputs {
            b.update_buffer(output, |buffer| (buffer.reserved, buffer.written) = (false, true));
        }
        b.define_results(op, &results);
        b.ir.results(op).to_vec()
    }
}

impl Builder<'_, '_> {
    /// A tensor of `form` that `linalg.fill` has filled.
    pub fn filled(&mut self, form: &Form) -> Option<Value> {
        (self.allows(Linalg::Fill) && self.allows(Tensor::Empty)).then_some(())?;
        let element = self.ir.element_type(form.ty);
        let item = if self.u.chance(50) { self.integer(element, 0) } else { self.scalar(element) };
        let (inputs, outputs) = (vec![item], vec![self.empty_tensor(form)]);
        let sizes = form.sizes.clone();
        let operands = Operands {
            on_tensors: true,
            is_static: false,
            given: None,
            sizes,
            element,
            inputs,
            outputs,
        };
        let new = operands.segments(Linalg::Fill);
        operands.finish(self, new, |_, items, _| vec![items[0]]).pop()
    }
}

/// An op on integers, and its counterpart on floats.
type Operator = [Arith; 2];

const ADD: Operator = [Arith::AddI, Arith::AddF];
const MULTIPLY: Operator = [Arith::MulI, Arith::MulF];
/// Those with which a reduction may be done in any order.
const COMBINERS: &[Operator] = &[
    ADD,
    ADD,
    ADD,
    MULTIPLY,
    [Arith::MaxSI, Arith::MaximumF],
    [Arith::MinSI, Arith::MinimumF],
    [Arith::MaxUI, Arith::MaximumF],
    [Arith::MinUI, Arith::MinimumF],
    [Arith::XOrI, Arith::AddF],
    [Arith::AndI, Arith::MulF],
];

fn arithmetic(b: &mut Builder, [integer, float]: Operator, lhs: Value, rhs: Value) -> Value {
    let ty = b.ir.type_of(lhs);
    b.compute(NewOp::new(if ty.is_float() { float } else { integer }).operands([lhs, rhs]), ty)
}

/// A type that `element` can be widened to, or `element` itself.
fn wider(b: &mut Builder, element: Type) -> Type {
    let choices: &[Type] = match element {
        Type::I8 | Type::I16 => &[Type::I32, Type::I32, Type::I64, Type::F32],
        Type::I32 => &[Type::I64, Type::I64, Type::F64],
        Type::F16 | Type::BF16 => &[Type::F32],
        Type::F32 => &[Type::F64],
        _ => &[],
    };
    b.u.any_of(choices).filter(|_| b.u.chance(40)).unwrap_or(element)
}

/// `value` as a `to`, which is its own type or a [`wider`] one.
fn widened(b: &mut Builder, value: Value, to: Type, is_unsigned: bool) -> Value {
    let from = b.ir.type_of(value);
    let kind = match (from.is_float(), to.is_float(), is_unsigned) {
        _ if from == to => return value,
        (true, ..) => Arith::ExtF,
        (_, true, true) => Arith::UIToFP,
        (_, true, false) => Arith::SIToFP,
        (_, false, true) => Arith::ExtUI,
        (_, false, false) => Arith::ExtSI,
    };
    b.compute(NewOp::new(kind).operands([value]), to)
}
