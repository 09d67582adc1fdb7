//! `linalg.generic`: any loops and maps, with a body that passes recognise or with any other.

use irsmith_ir::{Kind, Linalg, NewOp, Type, Value};

use super::space::{Channels, Space, Subscript};
use super::{ADD, COMBINERS, MULTIPLY, Operands, arithmetic, widened, wider};
use crate::choices::Choices;
use crate::program::builder::{Builder, Facts, Form};
use crate::program::features::{Table, Theme};

pub(super) fn register(table: &mut Table) {
    table.add(Theme::Linalg, 16, &[Linalg::Generic], pointwise);
    table.add_named(Theme::Linalg, 5, "generic-contraction", Linalg::Generic, contraction);
    table.add_named(Theme::Linalg, 3, "generic-convolution", Linalg::Generic, convolution);
}

/// The op, for operands that `space` indexes by its inputs' subscripts and then by `outputs`.
fn generic(b: &Builder, operands: &Operands, space: &Space, outputs: &[Vec<Subscript>]) -> NewOp {
    let maps = space.inputs.iter().chain(outputs).map(|subscripts| space.map(b, subscripts));
    let iterator = |dim| {
        let name = if space.reduced.contains(&dim) { "reduction" } else { "parallel" };
        b.ir.enum_attr("linalg.iterator_type", name)
    };
    (operands.segments(Linalg::Generic))
        .attribute("indexing_maps", b.ir.array_attr(maps))
        .attribute("iterator_types", b.ir.array_attr((0..space.sizes.len()).map(iterator)))
}

impl Builder<'_, '_> {
    /// Fills the body of a structured op with loops of `sizes`, and gives values of `elements`.
    /// It may read tensors and have regions of its own.
    pub(super) fn any_body(
        &mut self,
        sizes: &[i64],
        inputs: &[Value],
        elements: &[Type],
        mark: usize,
    ) -> Vec<Value> {
        self.frame.at.trips *= sizes.iter().product::<i64>();
        self.frame.at.parallel_level += 1;
        self.frame.at.scalars_only = !self.u.chance(25);
        inputs.iter().for_each(|&input| self.define(input, Vec::new()));
        while !sizes.is_empty() && self.u.chance(20) {
            let dim = self.u.below(sizes.len());
            let new = NewOp::new(Linalg::Index)
                .attribute("dim", self.ir.int_attr(Type::I64, dim as i128));
            let index = self.compute(new, Type::INDEX);
            self.define_with(index, Facts { range: Some((0, sizes[dim] - 1)), ..Facts::default() });
        }
        // Many rewrites want a body that only passes on its inputs, or those of the op around it.
        let captured = self.ir.block_owner(self.frame.at.block).and_then(|op| {
            let block = self.ir.parent_block(op).filter(|_| self.frame.at.depth > 1)?;
            Some(self.candidates(|it| self.ir.arguments(block).contains(&it)))
        });
        let odds = if captured.is_some() { 40 } else { 15 };
        let offered = [inputs, &captured.unwrap_or_default()].concat();
        let is_input = |this: &Self, ty| {
            offered.iter().copied().filter(|&it| this.ir.type_of(it) == ty).collect::<Vec<_>>()
        };
        let passed: Option<Vec<_>> =
            elements.iter().map(|&ty| self.u.any_of(&is_input(self, ty))).collect();
        if let Some(passed) = passed.filter(|_| self.u.chance(odds)) {
            return passed;
        }
        // As loops nest, so do structured ops.
        if !self.frame.at.scalars_only && self.allows(Linalg::Generic) && self.u.chance(35) {
            pointwise(self, Linalg::Generic.into());
        }
        let ops = self.u.one_of(&[1, 1, 2, 3, 0, 5]);
        self.statements(ops);
        self.outgoing(mark, &elements.iter().map(|&ty| Form::from(ty)).collect::<Vec<_>>())
    }
}

/// Elementwise or reducing, with one result or several.
fn pointwise(b: &mut Builder, _: Kind) -> Option<()> {
    let mut operands = Operands::new(b)?;
    let reduces = !operands.sizes.is_empty() && b.u.chance(30);
    let space = Space::pointwise(b, operands.sizes.clone(), reduces);
    let element = |b: &mut Builder, usual| if b.u.chance(20) { b.element_type() } else { usual };
    for subscripts in &space.inputs {
        let element = if operands.inputs.is_empty() {
            operands.element
        } else {
            element(b, operands.element)
        };
        if subscripts.is_empty() && b.u.chance(50) {
            operands.inputs.push(b.scalar(element));
        } else {
            operands.input(b, &space.extents(subscripts), element);
        }
    }
    let (mut outputs, mut accumulating) = (Vec::new(), Vec::new());
    for _ in 0..b.u.one_of(&[1, 1, 1, 2, 2, 3]) {
        let mut subscripts = space.output.clone();
        if !outputs.is_empty() && b.u.chance(25) {
            b.u.shuffle(&mut subscripts);
        }
        let (element, is_read) = (element(b, operands.element), reduces || b.u.chance(30));
        operands.output(b, &space.extents(&subscripts), element, is_read);
        outputs.push(subscripts);
        accumulating.push(is_read);
    }
    let new = generic(b, &operands, &space, &outputs);
    let results = operands.finish(b, new, |b, arguments, mark| {
        let (inputs, previous) = arguments.split_at(space.inputs.len());
        // With no reduction, what a destination held is as good as an input.
        let held = previous.iter().zip(&accumulating).filter(|(_, is_read)| **is_read && !reduces);
        let inputs: Vec<_> = inputs.iter().chain(held.map(|it| it.0)).copied().collect();
        let mut items = b.any_body(&space.sizes, &inputs, &b.ir.types_of(previous), mark);
        for (item, &previous) in items.iter_mut().zip(previous).filter(|_| reduces) {
            let (combiner, mut pair) = (b.u.one_of(COMBINERS), [previous, *item]);
            b.u.shuffle(&mut pair);
            *item = arithmetic(b, combiner, pair[0], pair[1]);
        }
        items
    });
    // A result that nothing uses lets a pass drop its destination.
    if let Some(unused) = b.u.any_of(&results).filter(|_| results.len() > 1 && b.u.chance(40)) {
        b.frame.visible.retain(|&value| value != unused);
    }
    Some(())
}

fn contraction(b: &mut Builder, _: Kind) -> Option<()> {
    let operands = Operands::new(b)?;
    let space = Space::contraction(b, &operands.sizes);
    product(b, operands, &space, false)
}

fn convolution(b: &mut Builder, _: Kind) -> Option<()> {
    let operands = Operands::new(b)?;
    let channels =
        b.u.one_of(&[Channels::Mixed, Channels::None, Channels::Separate, Channels::Pooled]);
    let [strides, dilations] = [(); 2].map(|()| [(); 2].map(|()| b.u.one_of(&[1, 1, 2])));
    let rank = b.u.one_of(&[1, 1, 2]);
    let space = Space::convolution(b, rank, channels, [&strides, &dilations]);
    product(b, operands, &space, channels == Channels::Pooled)
}

/// A body that widens two elements, multiplies them and accumulates, or that nearly does.
fn product(b: &mut Builder, mut operands: Operands, space: &Space, is_pooling: bool) -> Option<()> {
    // With nothing to build around, the inputs are often narrower than the program's own elements.
    let narrow = match operands.element {
        Type::I32 | Type::I64 if operands.given.is_none() && b.u.chance(40) => Type::I8,
        element => element,
    };
    let wide = if narrow == operands.element { wider(b, narrow) } else { operands.element };
    space.inputs.iter().for_each(|it| operands.input(b, &space.extents(it), narrow));
    operands.output(b, &space.extents(&space.output), wide, true);
    let new = generic(b, &operands, space, std::slice::from_ref(&space.output));
    operands.finish(b, new, |b, items, _| {
        let (odds, is_unsigned) = (b.u.one_of(&[0, 0, 30]), b.u.chance(50));
        let factor = |b: &mut Builder, item| {
            let is_unsigned = is_unsigned != b.u.chance(odds);
            widened(b, item, wide, is_unsigned)
        };
        let apply = |b: &mut Builder, usual, mut pair: [Value; 2]| {
            let operator = if b.u.chance(odds) { b.u.one_of(COMBINERS) } else { usual };
            if b.u.chance(25) {
                pair.reverse();
            }
            arithmetic(b, operator, pair[0], pair[1])
        };
        let mut term = factor(b, items[0]);
        if !is_pooling {
            let other = factor(b, items[1]);
            term = apply(b, MULTIPLY, [term, other]);
        }
        let combiner = if is_pooling { b.u.one_of(COMBINERS) } else { ADD };
        vec![apply(b, combiner, [items[2], term])]
    });
    Some(())
}
