//! The indexing maps and bodies that the names of `linalg`'s ops imply.

use std::ops::Range;

use crate::AffineExpr::{Constant, Dim};
use crate::AffineOperator::{Add, Mul};
use crate::verify::View;
use crate::{AffineExpr, AffineMap, Arith, Context, Ir, Kind, Linalg, Op, Type};

fn picking(dims: u32, picked: impl IntoIterator<Item = u32>) -> AffineMap {
    AffineMap { dims, symbols: 0, results: picked.into_iter().map(Dim).collect() }
}

/// The maps of a product, unless it states others.
pub(crate) fn product_maps(kind: Linalg) -> Option<Vec<AffineMap>> {
    let (dims, picked): (_, [&[u32]; 3]) = match kind {
        Linalg::Dot => (1, [&[0], &[0], &[]]),
        Linalg::Matvec => (2, [&[0, 1], &[1], &[0]]),
        Linalg::Vecmat => (2, [&[1], &[1, 0], &[0]]),
        Linalg::Matmul => (3, [&[0, 2], &[2, 1], &[0, 1]]),
        Linalg::BatchMatmul => (4, [&[0, 1, 3], &[0, 3, 2], &[0, 1, 2]]),
        _ => return None,
    };
    Some(picked.map(|picked| picking(dims, picked.iter().copied())).into())
}

/// The position in the image, for each pair of an output loop and a window loop.
fn windows(op: View, outputs: Range<u32>, window: Range<u32>) -> Option<Vec<AffineExpr>> {
    let factors = |name| match op.attr(name) {
        None => Some(vec![1; outputs.len()]),
        Some(_) => (op.count(name) == outputs.len()).then(|| op.elements(name)),
    };
    let scaled = |(dim, factor)| AffineExpr::binary(Mul, Dim(dim), Constant(factor));
    let (strides, dilations) = (factors("strides")?, factors("dilations")?);
    let terms = outputs.zip(strides).map(scaled).zip(window.zip(dilations).map(scaled));
    Some(terms.map(|(output, offset)| AffineExpr::binary(Add, output, offset)).collect())
}

fn convolution(op: View, rank: u32) -> Option<Vec<AffineMap>> {
    let dims = 2 * rank;
    let image = AffineMap { dims, symbols: 0, results: windows(op, 0..rank, rank..dims)? };
    Some(vec![image, picking(dims, rank..dims), picking(dims, 0..rank)])
}

/// The loops are the batch, the outputs, the filter, the window and the channel.
fn channels_last(op: View, rank: u32) -> Option<Vec<AffineMap>> {
    let (filter, channel) = (rank + 1, 2 * rank + 2);
    let dims = channel + 1;
    let results =
        [vec![Dim(0)], windows(op, 1..filter, filter + 1..channel)?, vec![Dim(channel)]].concat();
    Some(vec![
        AffineMap { dims, symbols: 0, results },
        picking(dims, (filter + 1..dims).chain([filter])),
        picking(dims, 0..=filter),
    ])
}

/// The rank of an operand. A vector counts as a scalar.
pub(crate) fn operand_rank(op: View, ty: Type) -> usize {
    if op.is_vector(ty) { 0 } else { op.dims(ty).len() }
}

impl Ir {
    /// For each operand of a structured op, the map from its loops to the operand's indices.
    /// `None` if the attributes that decide them make no sense.
    pub fn loop_maps(&self, op: Op) -> Option<Vec<AffineMap>> {
        loop_maps(View::new(self, op))
    }
}

fn loop_maps(op: View) -> Option<Vec<AffineMap>> {
    let Kind::Linalg(kind) = op.kind() else { return None };
    if op.row().is_inherent("indexing_maps") && op.attr("indexing_maps").is_some() {
        return op
            .items("indexing_maps")
            .iter()
            .map(|&map| op.as_affine_map(map).cloned())
            .collect();
    }
    let rank_of = |value: Option<&crate::Value>| Some(operand_rank(op, op.ty(*value?)) as u32);
    let rank =
        rank_of(if kind == Linalg::Reduce { op.operands().first() } else { op.operands().last() })?;
    let all_but = |dropped: &[i64]| {
        let kept = picking(rank, (0..rank).filter(|&dim| !dropped.contains(&dim.into())));
        (kept.results.len() + dropped.len() == rank as usize).then_some(kept)
    };
    let identity = AffineMap::identity(rank);
    match kind {
        Linalg::Conv1D => convolution(op, 1),
        Linalg::Conv2D => convolution(op, 2),
        Linalg::Conv3D => convolution(op, 3),
        Linalg::Conv1DNwcWcf => channels_last(op, 1),
        Linalg::Conv2DNhwcHwcf => channels_last(op, 2),
        Linalg::Conv3DNdhwcDhwcf => channels_last(op, 3),
        Linalg::Broadcast => Some(vec![all_but(op.array("dimensions"))?, identity]),
        Linalg::Transpose => {
            let permutation = op.array("permutation");
            let position =
                |dim: u32| Some(permutation.iter().position(|&it| it == dim.into())? as u32);
            let inverse: Vec<_> = (0..rank).map(position).collect::<Option<_>>()?;
            (inverse.len() == permutation.len()).then(|| vec![picking(rank, inverse), identity])
        }
        Linalg::Reduce => {
            let kept =
                all_but(op.array("dimensions")).filter(|_| op.array("dimensions").is_sorted())?;
            Some([vec![identity; op.part(0).len()], vec![kept; op.part(1).len()]].concat())
        }
        Linalg::Map => Some(vec![identity; op.operands().len()]),
        Linalg::Add | Linalg::Sub | Linalg::Mul | Linalg::Copy | Linalg::Fill => {
            let map =
                |ty| if operand_rank(op, ty) == 0 { picking(rank, []) } else { identity.clone() };
            Some(op.types(op.operands()).map(map).collect())
        }
        _ => product_maps(kind),
    }
}

/// An op of an implied body. Values are numbered: the arguments, then the result of each step.
pub(crate) struct Step {
    pub kind: Kind,
    pub operands: Vec<usize>,
}

struct Body<'a> {
    cx: &'a Context,
    arguments: &'a [Type],
    /// The type of the output, and so of every step.
    ty: Type,
    unsigned: bool,
    steps: Vec<Step>,
}

impl Body<'_> {
    fn push(&mut self, kind: impl Into<Kind>, operands: &[usize]) -> usize {
        self.steps.push(Step { kind: kind.into(), operands: operands.to_vec() });
        self.arguments.len() + self.steps.len() - 1
    }

    fn cast(&mut self, argument: usize) -> Option<usize> {
        let (from, to) = (self.arguments[argument], self.ty);
        if from == to {
            return Some(argument);
        }
        let widens = self.cx.bit_width(to)? > self.cx.bit_width(from)?;
        let [signed, unsigned] = match (from.is_float(), to.is_float()) {
            _ if from == Type::INDEX || to == Type::INDEX => [Arith::IndexCast; 2],
            (true, true) if widens => [Arith::ExtF; 2],
            (true, true) => [Arith::TruncF; 2],
            (true, false) => [Arith::FPToSI, Arith::FPToUI],
            (false, true) => [Arith::SIToFP, Arith::UIToFP],
            (false, false) if widens => [Arith::ExtSI, Arith::ExtUI],
            (false, false) => [Arith::TruncI; 2],
        };
        Some(self.push(if self.unsigned { unsigned } else { signed }, &[argument]))
    }

    fn binary(&mut self, kind: Linalg, operands: [usize; 2]) -> Option<usize> {
        self.cx.bit_width(self.ty)?;
        let [float, integer, boolean] = match kind {
            Linalg::Add => [Arith::AddF, Arith::AddI, Arith::OrI],
            Linalg::Mul => [Arith::MulF, Arith::MulI, Arith::AndI],
            _ => [Arith::SubF, Arith::SubI, Arith::SubI],
        };
        let kind = match self.ty {
            Type::I1 => boolean,
            ty if ty.is_float() => float,
            _ => integer,
        };
        Some(self.push(kind, &operands))
    }
}

/// The body of a named op with these arguments, ending in its yield. `None` if the arguments do
/// not suit the op, or need ops from outside the table.
pub(crate) fn implied_body(
    cx: &Context,
    kind: Kind,
    arguments: &[Type],
    unsigned: bool,
) -> Option<Vec<Step>> {
    let Kind::Linalg(kind) = kind else { return None };
    let mut body = Body { cx, arguments, ty: *arguments.last()?, unsigned, steps: Vec::new() };
    let result = match (kind, arguments.len()) {
        (Linalg::Broadcast | Linalg::Transpose, 2) => 0,
        (Linalg::Copy | Linalg::Fill, 2) => body.cast(0)?,
        (Linalg::Add | Linalg::Sub | Linalg::Mul, 3) => body.binary(kind, [0, 1])?,
        (Linalg::Copy | Linalg::Fill, _) => return None,
        (_, 3) => {
            let factors = [body.cast(0)?, body.cast(1)?];
            let product = body.binary(Linalg::Mul, factors)?;
            body.binary(Linalg::Add, [2, product])?
        }
        _ => return None,
    };
    body.push(Linalg::Yield, &[result]);
    Some(body.steps)
}
