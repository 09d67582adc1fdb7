//! Affine expressions, written so that reading them gives the very same tree.

use super::writer::{TOO_DEEP, Writer};
use crate::AffineExpr::{Binary, Constant, Dim, Symbol};
use crate::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::limits::MAX_AFFINE_DEPTH;
use crate::{AffineExpr, AffineMap, IntegerSet};

/// Writes a dimension or a symbol.
pub(crate) type Leaf<'l> = &'l dyn Fn(&mut Writer, &AffineExpr);

fn numbered(writer: &mut Writer, leaf: &AffineExpr) {
    if let Dim(position) | Symbol(position) = *leaf {
        writer.text(if matches!(leaf, Dim(_)) { "d" } else { "s" });
        writer.unsigned(position.into());
    }
}

/// `e` and `c`, if `expr` is `e * -c` and [`AffineExpr::negated`] makes it from `e * c`, or from
/// `e` when `c` is one.
fn as_negation(expr: &AffineExpr) -> Option<(&AffineExpr, i64)> {
    let Binary(Mul, sides) = expr else { return None };
    match &**sides {
        [inner, Constant(-1)] => (!inner.absorbs_negation()).then_some((inner, 1)),
        [inner, Constant(factor @ ..-1)] => Some((inner, factor.checked_neg()?)),
        _ => None,
    }
}

impl Writer<'_> {
    pub fn affine_expr(&mut self, expr: &AffineExpr, leaf: Leaf) {
        self.bare_expr(expr, leaf, 0);
    }

    fn tight_expr(&mut self, expr: &AffineExpr, leaf: Leaf, depth: usize) {
        let needs_parentheses = matches!(expr, Binary(..));
        self.text(if needs_parentheses { "(" } else { "" });
        self.bare_expr(expr, leaf, depth);
        self.text(if needs_parentheses { ")" } else { "" });
    }

    fn term(&mut self, expr: &AffineExpr, leaf: Leaf, depth: usize) {
        match expr {
            Binary(Add, _) => self.tight_expr(expr, leaf, depth),
            _ => self.bare_expr(expr, leaf, depth),
        }
    }

    fn bare_expr(&mut self, expr: &AffineExpr, leaf: Leaf, depth: usize) {
        let (operator, [lhs, rhs]) = match expr {
            _ if depth > MAX_AFFINE_DEPTH => return self.text(TOO_DEEP),
            Dim(_) | Symbol(_) => return leaf(self, expr),
            Constant(i64::MIN) => return self.text("(-9223372036854775807 - 1)"),
            Constant(value) => return self.integer(*value),
            Binary(operator, sides) => (*operator, &**sides),
        };
        let depth = depth + 1;
        let spelling = match operator {
            Add => return self.sum(lhs, rhs, leaf, depth),
            Mul if matches!(as_negation(expr), Some((_, 1))) => {
                self.text("-");
                return self.tight_expr(lhs, leaf, depth);
            }
            Mul => " * ",
            Mod => " mod ",
            FloorDiv => " floordiv ",
            CeilDiv => " ceildiv ",
        };
        self.tight_expr(lhs, leaf, depth);
        self.text(spelling);
        self.tight_expr(rhs, leaf, depth);
    }

    fn sum(&mut self, lhs: &AffineExpr, rhs: &AffineExpr, leaf: Leaf, depth: usize) {
        self.bare_expr(lhs, leaf, depth);
        match (rhs, as_negation(rhs)) {
            (&Constant(value @ ..0), _) if value != i64::MIN && *lhs != Constant(-i64::MAX) => {
                self.text(" - ");
                self.integer(-value);
            }
            (_, Some((inner, 1))) => {
                self.text(" - ");
                self.term(inner, leaf, depth);
            }
            (_, Some((inner, factor))) => {
                self.text(" - ");
                self.tight_expr(inner, leaf, depth);
                self.text(" * ");
                self.integer(factor);
            }
            _ => {
                self.text(" + ");
                self.term(rhs, leaf, depth);
            }
        }
    }

    pub fn affine_exprs(&mut self, exprs: &[AffineExpr], leaf: Leaf) {
        for (index, expr) in exprs.iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " });
            self.affine_expr(expr, leaf);
        }
    }

    fn affine_inputs(&mut self, dims: u32, symbols: u32) {
        self.text("(");
        self.affine_exprs(&Vec::from_iter((0..dims).map(Dim)), &numbered);
        self.text(")");
        if symbols > 0 {
            self.text("[");
            self.affine_exprs(&Vec::from_iter((0..symbols).map(Symbol)), &numbered);
            self.text("]");
        }
    }

    pub fn affine_map(&mut self, map: &AffineMap) {
        self.affine_inputs(map.dims, map.symbols);
        self.text(" -> (");
        self.affine_exprs(&map.results, &numbered);
        self.text(")");
    }

    pub(super) fn integer_set(&mut self, set: &IntegerSet) {
        self.affine_inputs(set.dims, set.symbols);
        self.text(" : (");
        for (index, constraint) in set.constraints.iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " });
            self.affine_expr(&constraint.expr, &numbered);
            self.text(if constraint.is_equality { " == 0" } else { " >= 0" });
        }
        self.text(")");
    }
}
