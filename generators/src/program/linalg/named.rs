//! The named structured ops. Each gets exactly the body that its name implies.

use irsmith_ir::{Arith, Kind, Linalg, NewOp, Type, Value};

use super::space::{Channels, Space, loops};
use super::{ADD, COMBINERS, MULTIPLY, Operands, arithmetic, widened, wider};
use crate::choices::Choices;
use crate::program::builder::Builder;
use crate::program::features::{Table, Theme};

pub(super) fn register(table: &mut Table) {
    use Linalg as L;
    let mut add = |weight, kinds: &[Linalg], emit| table.add(Theme::Linalg, weight, kinds, emit);
    add(4, &[L::Fill, L::Copy], elementwise);
    add(1, &[L::Add, L::Sub, L::Mul], elementwise);
    add(2, &[L::Map], map);
    add(3, &[L::Matmul], product);
    add(1, &[L::Dot, L::Matvec, L::Vecmat, L::BatchMatmul], product);
    add(1, &[L::Conv1D, L::Conv2D, L::Conv3D], convolution);
    add(1, &[L::Conv1DNwcWcf, L::Conv2DNhwcHwcf, L::Conv3DNdhwcDhwcf], convolution);
    add(3, &[L::Transpose, L::Broadcast, L::Reduce], rearrangement);
}

/// Named ops compute on neither indices nor single bits as they do on other integers.
pub(super) fn numbers(b: &mut Builder) -> Option<Operands> {
    Operands::new(b).filter(|operands| ![Type::INDEX, Type::I1].contains(&operands.element))
}

/// Says that narrower operands are unsigned, if so.
fn with_cast(b: &Builder, new: NewOp, is_unsigned: bool) -> NewOp {
    match is_unsigned {
        true => new.attribute("cast", b.ir.enum_attr("linalg.type_fn", "cast_unsigned")),
        false => new,
    }
}

fn elementwise(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut operands = numbers(b)?;
    let (sizes, element) = (operands.sizes.clone(), operands.element);
    let wide = if kind == Linalg::Copy { wider(b, element) } else { element };
    match kind {
        Kind::Linalg(Linalg::Fill) => operands.inputs.push(b.scalar(element)),
        Kind::Linalg(Linalg::Copy) => operands.input(b, &sizes, element),
        _ => (0..2).for_each(|_| operands.input(b, &sizes, element)),
    }
    operands.output(b, &sizes, wide, false);
    let is_unsigned = wide != element && b.u.chance(40);
    let new = with_cast(b, operands.segments(kind), is_unsigned);
    operands.finish(b, new, |b, items, _| {
        let operator = match kind {
            Kind::Linalg(Linalg::Add) => ADD,
            Kind::Linalg(Linalg::Sub) => [Arith::SubI, Arith::SubF],
            Kind::Linalg(Linalg::Mul) => MULTIPLY,
            _ => return vec![widened(b, items[0], wide, is_unsigned)],
        };
        vec![arithmetic(b, operator, items[0], items[1])]
    });
    Some(())
}

fn map(b: &mut Builder, kind: Kind) -> Option<()> {
    let mut operands = Operands { is_static: true, ..Operands::new(b)? };
    let (sizes, element, count) = (operands.sizes.clone(), operands.element, 1 + b.u.below(2));
    (0..count).for_each(|_| operands.input(b, &sizes, element));
    operands.output(b, &sizes, element, false);
    let new =
        NewOp::new(kind).operands([operands.inputs.clone(), operands.outputs.clone()].concat());
    operands.finish(b, new, |b, items, mark| b.any_body(&sizes, &items[..count], &[element], mark));
    Some(())
}

/// Finishes an op whose body multiplies and accumulates.
pub(super) fn accumulate(
    b: &mut Builder,
    kind: Kind,
    mut operands: Operands,
    space: &Space,
    describe: impl FnOnce(&mut Builder, NewOp) -> NewOp,
) {
    let (narrow, has_cast) =
        (operands.element, kind == Linalg::Matmul || kind == Linalg::BatchMatmul);
    let wide = wider(b, narrow);
    space.inputs.iter().for_each(|it| operands.input(b, &space.extents(it), narrow));
    operands.output(b, &space.extents(&space.output), wide, true);
    let is_unsigned = has_cast && wide != narrow && b.u.chance(40);
    let new = describe(b, with_cast(b, operands.segments(kind), is_unsigned));
    operands.finish(b, new, |b, items, _| {
        let [lhs, rhs]: [Value; 2] = [0, 1].map(|at| widened(b, items[at], wide, is_unsigned));
        let product = arithmetic(b, MULTIPLY, lhs, rhs);
        vec![arithmetic(b, ADD, items[2], product)]
    });
}

fn product(b: &mut Builder, kind: Kind) -> Option<()> {
    let operands = numbers(b)?;
    let (mut maps, rank): ([&[usize]; 3], _) = match kind {
        Kind::Linalg(Linalg::Dot) => ([&[0], &[0], &[]], 1),
        Kind::Linalg(Linalg::Matvec) => ([&[0, 1], &[1], &[0]], 2),
        Kind::Linalg(Linalg::Vecmat) => ([&[1], &[1, 0], &[0]], 2),
        Kind::Linalg(Linalg::Matmul) => ([&[0, 2], &[2, 1], &[0, 1]], 3),
        _ => ([&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]], 4),
    };
    // A matmul's operands may be transposed, or broadcast.
    match (b.u.below(10), rank) {
        (0, 3) => maps[0] = &[2, 0],
        (1, 3) => maps[1] = &[1, 2],
        (2, 3) => maps[0] = &[2],
        (0, 4) => maps[0] = &[0, 3, 1],
        (1, 4) => maps[1] = &[0, 2, 3],
        (2, 4) => maps[1] = &[3, 2],
        _ => {}
    }
    let mut sizes: Vec<_> = (0..rank).map(|_| b.u.between(1, 3)).collect();
    if operands.sizes.len() == maps[0].len() {
        maps[0].iter().zip(&operands.sizes).for_each(|(&dim, &size)| sizes[dim] = size);
    }
    let [lhs, rhs, output] = maps.map(|dims| loops(dims.iter().copied()));
    let space = Space { sizes, reduced: vec![rank - 1], inputs: vec![lhs, rhs], output };
    accumulate(b, kind, operands, &space, |b, new| match rank {
        3 | 4 => new.attribute("indexing_maps", b.projections_attr(rank, &maps.map(<[_]>::to_vec))),
        _ => new,
    });
    Some(())
}

fn convolution(b: &mut Builder, kind: Kind) -> Option<()> {
    let operands = numbers(b)?;
    let (rank, channels) = match kind {
        Kind::Linalg(Linalg::Conv1D) => (1, Channels::None),
        Kind::Linalg(Linalg::Conv2D) => (2, Channels::None),
        Kind::Linalg(Linalg::Conv3D) => (3, Channels::None),
        Kind::Linalg(Linalg::Conv1DNwcWcf) => (1, Channels::Mixed),
        Kind::Linalg(Linalg::Conv2DNhwcHwcf) => (2, Channels::Mixed),
        _ => (3, Channels::Mixed),
    };
    let most = if channels == Channels::None || rank == 3 { 1 } else { 2 };
    let [strides, dilations] =
        [(); 2].map(|()| (0..rank).map(|_| b.u.between(1, most)).collect::<Vec<_>>());
    let space = Space::convolution(b, rank, channels, [&strides, &dilations]);
    accumulate(b, kind, operands, &space, |b, new| {
        let ty = b.ir.tensor_type(&[Some(rank as i64)], Type::I64);
        let listed = |values: &[i64]| b.ir.dense_attr(ty, values.iter().map(|&it| it as u128));
        match channels {
            Channels::None => new,
            _ => new
                .attribute("strides", listed(&strides))
                .attribute("dilations", listed(&dilations)),
        }
    });
    Some(())
}

/// A transpose, broadcast or reduction along listed dimensions.
fn rearrangement(b: &mut Builder, kind: Kind) -> Option<()> {
    // These ops demand that a size be dynamic on both sides or on neither.
    let mut operands = Operands { is_static: true, ..Operands::new(b)? };
    let (input, element) = (operands.sizes.clone(), operands.element);
    let mut listed = b.u.permutation(input.len());
    let mut output = listed.iter().map(|&dim| input[dim]).collect::<Vec<_>>();
    if kind == Linalg::Broadcast {
        let count = if input.len() > 2 { 1 } else { b.u.one_of(&[1, 1, 2, 0]) };
        listed = b.u.permutation(input.len() + count)[..count].to_vec();
        listed.sort_unstable();
        output.clone_from(&input);
        listed.iter().for_each(|&dim| output.insert(dim, b.u.between(1, 3)));
    } else if kind == Linalg::Reduce {
        listed.truncate(b.u.one_of(&[1, 1, 2]));
        listed.sort_unstable();
        output =
            (0..input.len()).filter(|dim| !listed.contains(dim)).map(|dim| input[dim]).collect();
    }
    (kind == Linalg::Broadcast || !input.is_empty()).then_some(())?;
    operands.input(b, &input, element);
    operands.output(b, &output, element, kind == Linalg::Reduce);
    let name = if kind == Linalg::Transpose { "permutation" } else { "dimensions" };
    let listed = b.ir.dense_array_attr(Type::I64, listed.into_iter().map(|dim| dim as i64));
    let new = NewOp::new(kind)
        .operands([operands.inputs[0], operands.outputs[0]])
        .attribute(name, listed);
    operands.finish(b, new, |b, items, _| {
        let combiner = b.u.one_of(COMBINERS);
        vec![if kind == Linalg::Reduce {
            arithmetic(b, combiner, items[1], items[0])
        } else {
            items[0]
        }]
    });
    Some(())
}
