//! Affine expressions, maps and sets as data. Each engine evaluates them with its own arithmetic.

use itertools::Itertools;

/// An expression over dimensions and symbols. `a - b` is `a + b * -1`, as in MLIR.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// `d0`, `d1`, ...
    Dim(u32),
    /// `s0`, `s1`, ...
    Symbol(u32),
    /// An integer literal.
    Constant(i64),
    /// An operator and its left and right sides.
    Binary(AffineOperator, Box<[AffineExpr; 2]>),
}

/// The operator of an [`AffineExpr::Binary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineExpr {
    /// `lhs operator rhs`, as written: nothing is simplified.
    pub fn binary(operator: AffineOperator, lhs: Self, rhs: Self) -> Self {
        Self::Binary(operator, Box::new([lhs, rhs]))
    }

    /// Whether [`negated`](Self::negated) changes a literal and adds no `* -1`.
    pub(crate) fn absorbs_negation(&self) -> bool {
        match self {
            Self::Constant(value) => *value != i64::MIN,
            Self::Binary(AffineOperator::Mul, sides) => matches!(sides[1], Self::Constant(2..)),
            _ => false,
        }
    }

    /// What a minus sign before the expression stands for.
    pub(crate) fn negated(self) -> Self {
        match self {
            _ if !self.absorbs_negation() => {
                Self::binary(AffineOperator::Mul, self, Self::Constant(-1))
            }
            Self::Constant(value) => Self::Constant(-value),
            Self::Binary(operator, sides) => {
                let [lhs, factor] = *sides;
                Self::binary(operator, lhs, factor.negated())
            }
            Self::Dim(_) | Self::Symbol(_) => self,
        }
    }

    /// Calls `visit` on each dimension, symbol and constant, from left to right.
    pub(crate) fn for_each_leaf(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.for_each_leaf(visit)),
            leaf => visit(leaf),
        }
    }

    /// The position of the dimension that the expression is.
    pub fn as_dim(&self) -> Option<usize> {
        if let Self::Dim(dim) = *self { Some(dim as usize) } else { None }
    }

    /// Whether a dimension occurs in the expression.
    pub fn uses_dims(&self) -> bool {
        match self {
            Self::Binary(_, sides) => sides.iter().rev().any(Self::uses_dims),
            leaf => matches!(leaf, Self::Dim(_)),
        }
    }

    /// The value of a literal, or of sums and products of them.
    pub(crate) fn as_constant(&self) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Binary(AffineOperator::Add, sides) => {
                sides[0].as_constant()?.checked_add(sides[1].as_constant()?)
            }
            Self::Binary(AffineOperator::Mul, sides) => {
                sides[0].as_constant()?.checked_mul(sides[1].as_constant()?)
            }
            _ => None,
        }
    }
}

/// `(d0, ...)[s0, ...] -> (results)`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// One expression for each result.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// `(d0, ..., dn) -> (d0, ..., dn)`
    pub fn identity(dims: u32) -> Self {
        Self { dims, symbols: 0, results: (0..dims).map(AffineExpr::Dim).collect() }
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> Self {
        Self { dims: 0, symbols: 0, results: vec![AffineExpr::Constant(value)] }
    }

    /// Whether the map returns its dimensions in order.
    pub fn is_identity(&self) -> bool {
        self.results.len() == self.dims as usize
            && (0..).zip(&self.results).all(|(dim, result)| *result == AffineExpr::Dim(dim))
    }

    /// The dimensions that the map returns, if it has no symbols and returns distinct ones only.
    pub fn as_projection(&self) -> Option<Vec<usize>> {
        let dims: Vec<_> = self.results.iter().map(AffineExpr::as_dim).collect::<Option<_>>()?;
        let are_declared = dims.iter().all(|&dim| dim < self.dims as usize);
        (self.symbols == 0 && are_declared && dims.iter().all_unique()).then_some(dims)
    }

    /// The dimensions that the map returns, if it returns each exactly once.
    pub fn as_permutation(&self) -> Option<Vec<usize>> {
        self.as_projection().filter(|dims| dims.len() == self.dims as usize)
    }

    /// How many operands the map takes: its dimensions, then its symbols.
    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }
}

/// `expr == 0` or `expr >= 0`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether the comparison is `==`.
    pub is_equality: bool,
}

/// `(d0, ...)[s0, ...] : (constraints)`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// A point is in the set when all of these hold.
    pub constraints: Vec<Constraint>,
}
