//! Structured ops, on tensors or on buffers.

use irsmith_ir::{Arith, Kind, Linalg, NewOp, Tensor, Type, Value};

use super::builder::{Builder, Facts, Form, static_shape};
use super::features::{Table, Theme};
use crate::choices::Choices;

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Linalg, 14, &[Linalg::Generic], generic);
    table.add(Theme::Linalg, 3, &[Linalg::Fill, Linalg::Copy], named);
    table.add(Theme::Linalg, 1, &[Linalg::Add, Linalg::Sub, Linalg::Mul], named);
    table.add(
        Theme::Linalg,
        1,
        &[
            Linalg::Dot,
            Linalg::Matvec,
            Linalg::Vecmat,
            Linalg::Matmul,
            Linalg::BatchMatmul,
            Linalg::Conv1D,
            Linalg::Conv2D,
            Linalg::Conv1DNwcWcf,
        ],
        named,
    );
    table.add(
        Theme::Linalg,
        2,
        &[Linalg::Transpose, Linalg::Broadcast, Linalg::Reduce],
        rearrangement,
    );
}

/// The operands of one structured op: all tensors, or all buffers.
struct Operands {
    on_tensors: bool,
    element: Type,
    inputs: Vec<Value>,
}

impl Operands {
    fn new(b: &mut Builder) -> Option<Self> {
        b.room_to_loop()?;
        let on_tensors = !(b.allows(irsmith_ir::MemRef::Alloc)
            && b.u.chance(if b.swarm.has(Theme::Memory) { 60 } else { 15 }));
        Some(Self { on_tensors, element: b.element_type(), inputs: Vec::new() })
    }

    fn form(&self, b: &mut Builder, sizes: &[i64]) -> Form {
        if self.on_tensors {
            b.tensor_form(sizes.to_vec(), self.element)
        } else {
            b.memref_form(sizes.to_vec(), self.element)
        }
    }

    fn fits(&self, b: &Builder, value: Value, sizes: &[i64]) -> bool {
        let is_of_kind =
            if self.on_tensors { b.ir.is_tensor(b.ir.type_of(value)) } else { b.is_buffer(value) };
        is_of_kind && b.element(value) == self.element && b.facts(value).sizes == sizes
    }

    /// The sizes of something in scope, so that ops come to feed one another.
    fn likely_sizes(&self, b: &mut Builder) -> Vec<i64> {
        let found = b.existing(|b, value| self.fits(b, value, &b.sizes(value)));
        found.filter(|_| !b.u.chance(20)).map(|value| b.sizes(value)).unwrap_or_else(|| b.shape())
    }

    fn input(&mut self, b: &mut Builder, sizes: &[i64]) {
        let found = b.existing(|b, value| self.fits(b, value, sizes)).filter(|_| !b.u.chance(20));
        let form = self.form(b, sizes);
        self.inputs.push(found.unwrap_or_else(|| b.value(&form)));
    }

    /// A destination that aliases no input. Unless it is read, it may be an empty tensor.
    fn destination(&self, b: &mut Builder, sizes: &[i64], is_read: bool) -> Value {
        let form = self.form(b, sizes);
        if self.on_tensors && !is_read && b.allows(Tensor::Empty) && b.u.chance(60) {
            return b.empty_tensor(&form);
        }
        let apart = |b: &Builder, value| {
            b.is_writable(value)
                && self.inputs.iter().all(|&input| b.facts(input).buffer != b.facts(value).buffer)
        };
        let found = b.existing(|b, value| {
            self.fits(b, value, sizes) && (self.on_tensors || apart(b, value))
        });
        found.unwrap_or_else(|| {
            if self.on_tensors {
                b.value(&form)
            } else {
                b.new_buffer(&form).unwrap_or_else(|| b.allocate_on_heap(&form))
            }
        })
    }

    /// Emits the op; `body` makes the element to yield from the elements of the operands.
    fn finish(
        self,
        b: &mut Builder,
        new: NewOp,
        destination: Value,
        body: impl FnOnce(&mut Builder, &[Value], usize) -> Value,
    ) {
        let results: Vec<_> = self.on_tensors.then(|| b.form(destination)).into_iter().collect();
        let op = b.emit(new.results(super::builder::types(&results)).regions(1));
        b.region(op, 0, &vec![self.element; self.inputs.len() + 1], |b, arguments, mark| {
            let item = body(b, arguments, mark);
            b.emit(NewOp::new(Linalg::Yield).operands([item]));
        });
        b.mark_written(destination);
        b.define_results(op, &results);
    }
}

fn arithmetic(b: &mut Builder, [integer, float]: [Arith; 2], lhs: Value, rhs: Value) -> Value {
    let ty = b.ir.type_of(lhs);
    b.compute(NewOp::new(if ty.is_float() { float } else { integer }).operands([lhs, rhs]), ty)
}

const ADD: [Arith; 2] = [Arith::AddI, Arith::AddF];
const MULTIPLY: [Arith; 2] = [Arith::MulI, Arith::MulF];

fn generic(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut operands = Operands::new(b)?;
    let space = operands.likely_sizes(b);
    let rank = space.len();
    let sizes_of = |dims: &[usize]| dims.iter().map(|&dim| space[dim]).collect::<Vec<_>>();
    let order =
        |b: &mut Builder| if b.u.chance(25) { b.u.permutation(rank) } else { (0..rank).collect() };
    let mut maps = vec![order(b)];
    for _ in 0..b.u.below(2) {
        maps.push(order(b).into_iter().filter(|_| !b.u.chance(25)).collect());
    }
    maps.iter().for_each(|dims| operands.input(b, &sizes_of(dims)));
    let reduced = b.u.chance(30).then(|| b.u.below(rank)).filter(|_| rank > 0);
    let kept: Vec<_> = order(b).into_iter().filter(|&dim| Some(dim) != reduced).collect();
    let accumulates = reduced.is_some() || b.u.chance(20);
    let destination = operands.destination(b, &sizes_of(&kept), accumulates);
    maps.push(kept);

    let iterator = |dim| {
        b.ir.enum_attr(
            "linalg.iterator_type",
            if Some(dim) == reduced { "reduction" } else { "parallel" },
        )
    };
    let new = NewOp::new(kind)
        .segment(operands.inputs.clone())
        .segment([destination])
        .attribute("indexing_maps", b.projections_attr(rank, &maps))
        .attribute("iterator_types", b.ir.array_attr((0..rank).map(iterator)));
    let element = operands.element;
    operands.finish(b, new, destination, |b, arguments, mark| {
        b.frame.at.trips *= space.iter().product::<i64>();
        b.frame.at.parallel_level += 1;
        b.frame.at.scalars_only = true;
        let (previous, inputs) =
            (arguments[arguments.len() - 1], &arguments[..arguments.len() - 1]);
        inputs.iter().for_each(|&input| b.define(input, Vec::new()));
        if rank > 0 && b.u.chance(25) {
            let dim = b.u.below(rank);
            let index = b.compute(
                NewOp::new(Linalg::Index).attribute("dim", b.ir.int_attr(Type::I64, dim as i128)),
                Type::INDEX,
            );
            b.define_with(index, Facts { range: Some((0, space[dim] - 1)), ..Facts::default() });
        }
        let ops = b.u.below(4);
        b.statements(ops);
        let item = b.outgoing(mark, &[element.into()])[0];
        if accumulates { arithmetic(b, ADD, previous, item) } else { item }
    });
    Some(())
}

fn named(b: &mut Builder, kind: Kind) -> Option<()> {
    let Kind::Linalg(name) = kind else { return None };
    let mut operands = Operands::new(b).filter(|operands| operands.element != Type::INDEX)?;
    let sizes = operands.likely_sizes(b);
    let [m, n, k] =
        [0, 1, 2].map(|dim| sizes.get(dim).copied().unwrap_or_else(|| b.u.between(1, 3)));
    let [stride, dilation] = [(); 2].map(|()| b.u.between(1, 2));
    let (inputs, output) = match name {
        Linalg::Fill => (vec![], sizes),
        Linalg::Copy => (vec![sizes.clone()], sizes),
        Linalg::Dot => (vec![vec![m], vec![m]], vec![]),
        Linalg::Matvec => (vec![vec![m, n], vec![n]], vec![m]),
        Linalg::Vecmat => (vec![vec![m], vec![m, n]], vec![n]),
        Linalg::Matmul => (vec![vec![m, n], vec![n, k]], vec![m, k]),
        Linalg::Conv1D => (vec![vec![m + k - 1], vec![k]], vec![m]),
        Linalg::BatchMatmul => (vec![vec![stride, m, n], vec![stride, n, k]], vec![stride, m, k]),
        Linalg::Conv2D => (vec![vec![m + stride - 1, n + k - 1], vec![stride, k]], vec![m, n]),
        Linalg::Conv1DNwcWcf => {
            let (m, n) = (m.min(3), n.min(2));
            let width = (m - 1) * stride + (k - 1) * dilation + 1;
            (vec![vec![1, width, n], vec![k, n, 2]], vec![1, m, 2])
        }
        _ => (vec![sizes.clone(), sizes.clone()], sizes),
    };
    inputs.iter().for_each(|sizes| operands.input(b, sizes));
    if name == Linalg::Fill {
        operands.inputs.push(b.scalar(operands.element));
    }
    let contracts =
        !matches!(name, Linalg::Fill | Linalg::Copy | Linalg::Add | Linalg::Sub | Linalg::Mul);
    let destination = operands.destination(b, &output, contracts);
    let mut new = NewOp::new(kind).segment(operands.inputs.clone()).segment([destination]);
    let per_dimension =
        |value: i64| b.ir.dense_attr(b.ir.tensor_type(&[Some(1)], Type::I64), [value as u128]);
    new = match name {
        Linalg::Matmul => new.attribute(
            "indexing_maps",
            b.projections_attr(3, &[vec![0, 2], vec![2, 1], vec![0, 1]]),
        ),
        Linalg::BatchMatmul => new.attribute(
            "indexing_maps",
            b.projections_attr(4, &[vec![0, 1, 3], vec![0, 3, 2], vec![0, 1, 2]]),
        ),
        Linalg::Conv1DNwcWcf => new
            .attribute("strides", per_dimension(stride))
            .attribute("dilations", per_dimension(dilation)),
        _ => new,
    };
    operands.finish(b, new, destination, |b, items, _| match name {
        Linalg::Fill | Linalg::Copy => items[0],
        Linalg::Add => arithmetic(b, ADD, items[0], items[1]),
        Linalg::Sub => arithmetic(b, [Arith::SubI, Arith::SubF], items[0], items[1]),
        Linalg::Mul => arithmetic(b, MULTIPLY, items[0], items[1]),
        _ => {
            let product = arithmetic(b, MULTIPLY, items[0], items[1]);
            arithmetic(b, ADD, items[2], product)
        }
    });
    Some(())
}

/// A transpose, broadcast or reduction along listed dimensions.
fn rearrangement(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut operands = Operands::new(b)?;
    let whole = Some(operands.likely_sizes(b)).filter(|sizes| !sizes.is_empty())?;
    let dim = b.u.below(whole.len());
    let mut less = whole.clone();
    less.remove(dim);
    let (input, output, name, listed) = if kind == Linalg::Transpose {
        let order = b.u.permutation(whole.len());
        let permuted = order.iter().map(|&dim| whole[dim]).collect();
        (whole, permuted, "permutation", order)
    } else if kind == Linalg::Broadcast {
        (less, whole, "dimensions", vec![dim])
    } else {
        (whole, less, "dimensions", vec![dim])
    };
    // These ops demand that a size be dynamic on both sides or on neither.
    let exact = |b: &Builder, sizes: Vec<i64>| {
        let shape = static_shape(&sizes);
        Form {
            ty: if operands.on_tensors {
                b.ir.tensor_type(&shape, operands.element)
            } else {
                b.ir.memref_type(&shape, operands.element, None)
            },
            sizes,
        }
    };
    let (input, output) = (exact(b, input), exact(b, output));
    let source = b.value(&input);
    let destination =
        if operands.on_tensors { b.value(&output) } else { b.allocate_on_heap(&output) };
    operands.inputs.push(source);
    let listed = b.ir.dense_array_attr(Type::I64, listed.into_iter().map(|dim| dim as i64));
    let new = NewOp::new(kind).operands([source, destination]).attribute(name, listed);
    operands.finish(b, new, destination, |b, items, _| {
        if kind == Linalg::Reduce { arithmetic(b, ADD, items[1], items[0]) } else { items[0] }
    });
    Some(())
}
