//! Affine expressions over the values in scope, with the range that each can take.

use irsmith_ir::{AffineExpr, AffineMap, AffineOperator, Attr, NewOp, Type, Value};

use super::builder::{AffineRole, Builder};
use crate::choices::Choices;

/// The operands of a map under construction.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

impl Inputs {
    pub fn counts(&self) -> (u32, u32) {
        (self.dims.len() as u32, self.symbols.len() as u32)
    }

    pub fn operands(&self) -> impl Iterator<Item = Value> + '_ {
        self.dims.iter().chain(&self.symbols).copied()
    }
}

/// An expression in the form that MLIR's parser would leave it in: constants last and folded.
#[derive(Clone)]
pub(super) struct Term {
    pub expr: AffineExpr,
    pub range: Option<(i64, i64)>,
}

impl Term {
    pub fn constant(value: i64) -> Self {
        Self { expr: AffineExpr::Constant(value), range: Some((value, value)) }
    }

    /// `self operator constant`, where a divisor is positive.
    pub fn by(self, operator: AffineOperator, constant: i64) -> Self {
        let apply = |value: i64| match operator {
            AffineOperator::Add => value + constant,
            AffineOperator::Mul => value * constant,
            AffineOperator::Mod => value.rem_euclid(constant),
            AffineOperator::FloorDiv => value.div_euclid(constant),
            AffineOperator::CeilDiv => -(-value).div_euclid(constant),
        };
        let range = match operator {
            AffineOperator::Mod => Some((0, constant - 1)),
            _ => self
                .range
                .map(|(low, high)| (apply(low).min(apply(high)), apply(low).max(apply(high)))),
        };
        match (self.expr, operator, constant) {
            (AffineExpr::Constant(value), ..) => Self::constant(apply(value)),
            (_, AffineOperator::Mod, 1) => Self::constant(0),
            (expr, AffineOperator::Add, 0)
            | (expr, AffineOperator::Mul | AffineOperator::FloorDiv | AffineOperator::CeilDiv, 1) => {
                Self { expr, range }
            }
            (expr, ..) => Self {
                expr: AffineExpr::binary(operator, expr, AffineExpr::Constant(constant)),
                range,
            },
        }
    }

    fn plus(self, other: Self) -> Self {
        match (&self.expr, &other.expr) {
            (_, &AffineExpr::Constant(value)) => self.by(AffineOperator::Add, value),
            (&AffineExpr::Constant(value), _) => other.by(AffineOperator::Add, value),
            _ => Self {
                range: self.range.zip(other.range).map(|(a, b)| (a.0 + b.0, a.1 + b.1)),
                expr: AffineExpr::binary(AffineOperator::Add, self.expr, other.expr),
            },
        }
    }
}

impl Builder<'_, '_> {
    pub fn input(&self, inputs: &mut Inputs, value: Value) -> Term {
        let facts = self.facts(value);
        let is_symbol = facts.role == AffineRole::Symbol;
        let list = if is_symbol { &mut inputs.symbols } else { &mut inputs.dims };
        let position = list.iter().position(|&other| other == value).unwrap_or_else(|| {
            list.push(value);
            list.len() - 1
        }) as u32;
        Term {
            expr: if is_symbol { AffineExpr::Symbol(position) } else { AffineExpr::Dim(position) },
            range: facts.range,
        }
    }

    /// The induction variables of the affine loops around the position, and what derives from them.
    pub fn affine_dims(&self) -> Vec<Value> {
        self.candidates(|value| {
            self.facts(value).role == AffineRole::Dim && self.ir.type_of(value) == Type::INDEX
        })
    }

    /// A dimension or symbol, if need be a constant. With `bounded`, its range is known.
    fn leaf(&mut self, inputs: &mut Inputs, bounded: bool) -> Term {
        let dim = self
            .u
            .any_of(&self.affine_dims())
            .filter(|&dim| !self.u.chance(15) && (!bounded || self.facts(dim).range.is_some()));
        let value = dim.or_else(|| {
            if bounded {
                return self.opaque_between(Type::INDEX, 0, 3, AffineRole::Symbol);
            }
            let symbol = self.existing(|this, value| {
                this.facts(value).role == AffineRole::Symbol
                    && this.ir.type_of(value) == Type::INDEX
            });
            let symbol = symbol
                .filter(|_| !self.u.chance(30))
                .or_else(|| self.parameter(&Type::INDEX.into(), None));
            Some(
                symbol
                    .filter(|_| !self.u.chance(12))
                    .unwrap_or_else(|| self.constant(&Type::INDEX.into())),
            )
        });
        value.map_or(Term::constant(0), |value| self.input(inputs, value))
    }

    /// An expression with up to `depth` levels of operators.
    pub fn term(&mut self, inputs: &mut Inputs, depth: usize, bounded: bool) -> Term {
        if depth == 0 || self.u.chance(20) {
            return self.leaf(inputs, bounded);
        }
        let inner = self.term(inputs, depth - 1, bounded);
        match self.u.below(9) {
            0 | 1 => inner.by(AffineOperator::Add, self.u.one_of(&[1, -1, 2, 3, -2, 4, 7])),
            2 | 3 => inner.by(AffineOperator::Mul, self.u.one_of(&[2, -1, 3, 4, -2, 8])),
            4 | 5 => inner.plus(self.term(inputs, depth - 1, bounded)),
            _ => {
                let operator = self.u.one_of(&[
                    AffineOperator::FloorDiv,
                    AffineOperator::Mod,
                    AffineOperator::CeilDiv,
                ]);
                inner.by(operator, self.u.one_of(&[2, 4, 3, 8, 5, 6]))
            }
        }
    }

    /// An expression from 0 to `size - 1`: shifted into range if it fits, and wrapped if not.
    pub fn subscript(&mut self, inputs: &mut Inputs, size: i64) -> Term {
        let fits = |range: Option<(i64, i64)>| range.filter(|(low, high)| high - low < size);
        let dims: Vec<_> = self
            .affine_dims()
            .into_iter()
            .filter(|&dim| fits(self.facts(dim).range).is_some())
            .collect();
        let unused: Vec<_> =
            dims.iter().copied().filter(|dim| !inputs.dims.contains(dim)).collect();
        let term = match self.u.below(10) {
            0..=5 if !dims.is_empty() => {
                let dim = unused
                    .first()
                    .copied()
                    .filter(|_| !self.u.chance(30))
                    .unwrap_or_else(|| self.u.one_of(&dims));
                let term = self.input(inputs, dim);
                if self.u.chance(10) { term.by(AffineOperator::Mul, -1) } else { term }
            }
            7..=9 if size > 1 => self.term(inputs, 2, true),
            0..=3 if size > 1 && !self.affine_dims().is_empty() => self.term(inputs, 1, true),
            _ => return Term::constant(self.u.one_of(&[0, 0, size - 1, size / 2, 1 % size])),
        };
        match fits(term.range) {
            Some((low, high)) if low >= 0 && high < size && !self.u.chance(40) => term,
            Some((low, high)) => {
                term.by(AffineOperator::Add, self.u.between(-low, size - 1 - high))
            }
            None => term.by(AffineOperator::Mod, size),
        }
    }

    pub fn map_attr(&self, inputs: &Inputs, terms: impl IntoIterator<Item = Term>) -> Attr {
        let (dims, symbols) = inputs.counts();
        self.ir.affine_map_attr(AffineMap {
            dims,
            symbols,
            results: terms.into_iter().map(|term| term.expr).collect(),
        })
    }

    /// Adds the map and the operands with which an affine access reaches `indices`.
    pub fn with_subscripts(&self, new: NewOp, indices: &[Value]) -> NewOp {
        let mut inputs = Inputs::default();
        let terms: Vec<_> = indices
            .iter()
            .map(|&index| match self.facts(index).range {
                Some((value, _)) if self.ir.constant_value(index).is_some() => {
                    Term::constant(value)
                }
                _ => self.input(&mut inputs, index),
            })
            .collect();
        new.attribute("map", self.map_attr(&inputs, terms)).operands(inputs.operands())
    }
}
