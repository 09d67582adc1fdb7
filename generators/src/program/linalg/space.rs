//! The loops of a structured op, and how each operand is indexed by them.

use irsmith_ir::{AffineExpr, AffineMap, AffineOperator, Attr};

use crate::choices::Choices;
use crate::program::builder::Builder;

/// One index of an operand.
#[derive(Clone, Copy)]
pub(super) enum Subscript {
    Loop(usize),
    Reversed(usize),
    Constant(i64),
    /// The sum of two loops, each with its factor, as in a convolution.
    Window([(usize, i64); 2]),
}

pub(super) struct Space {
    pub sizes: Vec<i64>,
    pub reduced: Vec<usize>,
    pub inputs: Vec<Vec<Subscript>>,
    pub output: Vec<Subscript>,
}

pub(super) fn loops(dims: impl IntoIterator<Item = usize>) -> Vec<Subscript> {
    dims.into_iter().map(Subscript::Loop).collect()
}

impl Space {
    /// The least sizes of an operand that is indexed by `subscripts`.
    pub fn extents(&self, subscripts: &[Subscript]) -> Vec<i64> {
        let extent = |subscript: &Subscript| match *subscript {
            Subscript::Loop(dim) | Subscript::Reversed(dim) => self.sizes[dim],
            Subscript::Constant(at) => at + 1,
            Subscript::Window(terms) => {
                terms.iter().map(|&(dim, factor)| (self.sizes[dim] - 1) * factor).sum::<i64>() + 1
            }
        };
        subscripts.iter().map(extent).collect()
    }

    pub fn map(&self, b: &Builder, subscripts: &[Subscript]) -> Attr {
        let times = |dim: usize, factor| match factor {
            1 => AffineExpr::Dim(dim as u32),
            _ => AffineExpr::binary(
                AffineOperator::Mul,
                times_one(dim),
                AffineExpr::Constant(factor),
            ),
        };
        let sum = |a, b| AffineExpr::binary(AffineOperator::Add, a, b);
        let expr = |subscript: &Subscript| match *subscript {
            Subscript::Loop(dim) => times_one(dim),
            Subscript::Reversed(dim) => {
                sum(times(dim, -1), AffineExpr::Constant(self.sizes[dim] - 1))
            }
            Subscript::Constant(at) => AffineExpr::Constant(at),
            Subscript::Window([first, second]) => {
                sum(times(first.0, first.1), times(second.0, second.1))
            }
        };
        let results = subscripts.iter().map(expr).collect();
        b.ir.affine_map_attr(AffineMap { dims: self.sizes.len() as u32, symbols: 0, results })
    }

    fn kept(&self) -> Vec<usize> {
        (0..self.sizes.len()).filter(|dim| !self.reduced.contains(dim)).collect()
    }

    /// Loops over `sizes`, some of them reduced if `reduces`, with any inputs.
    pub fn pointwise(b: &mut Builder, sizes: Vec<i64>, reduces: bool) -> Self {
        let rank = sizes.len();
        let mut reduced = b.u.permutation(rank);
        reduced.truncate(if reduces { b.u.one_of(&[1, 1, 2, rank]) } else { 0 });
        let mut space = Self { sizes, reduced, inputs: Vec::new(), output: Vec::new() };
        let count = if reduces { b.u.one_of(&[1, 1, 2]) } else { b.u.one_of(&[1, 2, 1, 2, 3, 0]) };
        for input in 0..count {
            let mut subscripts = loops(0..rank);
            // The first input says how long each loop is.
            if input > 0 || (!reduces && b.u.chance(25)) {
                let odds = b.u.one_of(&[0, 30, 30, 100]);
                subscripts =
                    (0..rank).filter_map(|dim| space.any_subscript(b, dim, odds)).collect();
            }
            if b.u.chance(20) {
                b.u.shuffle(&mut subscripts);
            }
            space.inputs.push(subscripts);
        }
        space.output = loops(space.kept());
        if b.u.chance(20) {
            b.u.shuffle(&mut space.output);
        }
        space
    }

    fn any_subscript(&self, b: &mut Builder, dim: usize, odds: usize) -> Option<Subscript> {
        let other = b.u.below(self.sizes.len());
        Some(match b.u.below(8) {
            _ if !b.u.chance(odds) => Subscript::Loop(dim),
            0 | 1 => Subscript::Constant(b.u.one_of(&[0, 0, 1])),
            2 => Subscript::Reversed(dim),
            3 => Subscript::Loop(other),
            4 if other != dim => Subscript::Window([(dim.min(other), 1), (dim.max(other), 1)]),
            _ => return None,
        })
    }

    /// A product whose first operand has `first` sizes, if those are few enough.
    pub fn contraction(b: &mut Builder, first: &[i64]) -> Self {
        let mut sizes = match first.len() {
            1..=3 => first.to_vec(),
            _ => (0..b.u.one_of(&[2, 2, 3, 1])).map(|_| b.u.between(1, 3)).collect(),
        };
        // As in a matmul: batch, rows, columns, and then what is summed over.
        let (summed, columns) = (sizes.len() - 1, usize::from(b.u.chance(80)));
        sizes.splice(summed..summed, (0..columns).map(|_| b.u.between(1, 3)));
        let (last, batch) = (sizes.len() - 1, usize::from(summed == 2 && b.u.chance(75)));
        let mut operands = [
            loops((0..summed).chain([last])),
            loops((0..batch).chain([last]).chain(summed..last)),
            loops(0..last),
        ];
        operands.iter_mut().for_each(|it| {
            if b.u.chance(20) {
                b.u.shuffle(it)
            }
        });
        let [lhs, rhs, output] = operands;
        Self { sizes, reduced: vec![last], inputs: vec![lhs, rhs], output }
    }

    /// A convolution over `rank` dimensions, in the order of loops that MLIR's own have: with no
    /// channels, or with a batch and channels last.
    pub fn convolution(
        b: &mut Builder,
        rank: usize,
        channels: Channels,
        factors: [&[i64]; 2],
    ) -> Self {
        let mut sizes = Vec::new();
        let mut add = |count: usize, most: i64| -> Vec<usize> {
            sizes.extend((0..count).map(|_| b.u.between(1, most)));
            (sizes.len() - count..sizes.len()).collect()
        };
        let most = if rank > 1 { 2 } else { 3 };
        let has = usize::from(channels != Channels::None);
        let (batch, places, outer) = (add(has, 2), add(rank, most), add(has, 2));
        let (window, inner) = (add(rank, most), add(usize::from(channels == Channels::Mixed), 2));
        let slides = (0..rank).map(|at| {
            Subscript::Window([(places[at], factors[0][at]), (window[at], factors[1][at])])
        });
        let read = if channels == Channels::Mixed { &inner } else { &outer };
        let image =
            loops(batch.clone()).into_iter().chain(slides).chain(loops(read.clone())).collect();
        let filter = match channels {
            Channels::Pooled => window.clone(),
            _ => [window.clone(), inner.clone(), outer.clone()].concat(),
        };
        let output = loops([batch, places, outer].concat());
        Self {
            sizes,
            reduced: [window, inner].concat(),
            inputs: vec![image, loops(filter)],
            output,
        }
    }
}

fn times_one(dim: usize) -> AffineExpr {
    AffineExpr::Dim(dim as u32)
}

/// What a convolution does with the channels of its image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Channels {
    None,
    /// Each channel of the result sums over all of them.
    Mixed,
    /// Each has a filter of its own.
    Separate,
    /// Each is kept, and the filter gives only the size of the window.
    Pooled,
}
