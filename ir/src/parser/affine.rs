//! Affine expressions, maps and sets. They are kept as written: nothing is simplified.

use super::cursor::{Lists, Parsed, Reader, fail};
use super::values::Operand;
use crate::AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::limits::MAX_AFFINE_DEPTH;
use crate::{AffineExpr, AffineMap, AffineOperator, Constraint, IntegerSet};

/// The values that the subscripts of an op name, in order of first appearance.
#[derive(Default)]
pub(crate) struct AffineOperands<'a> {
    pub dims: Vec<Operand<'a>>,
    pub symbols: Vec<Operand<'a>>,
}

impl<'a> AffineOperands<'a> {
    /// The map with these results, and its operands.
    pub fn into_map(mut self, results: Vec<AffineExpr>) -> (AffineMap, Vec<Operand<'a>>) {
        let map =
            AffineMap { dims: self.dims.len() as u32, symbols: self.symbols.len() as u32, results };
        self.dims.append(&mut self.symbols);
        (map, self.dims)
    }
}

/// What the names in an expression stand for.
enum Names<'a, 'n> {
    Declared(&'n [(&'a str, AffineExpr)]),
    Values(&'n mut AffineOperands<'a>),
}

/// An expression, with what would otherwise take a walk to find.
struct Term {
    expr: AffineExpr,
    depth: usize,
    uses_dims: bool,
}

impl Term {
    fn leaf(expr: AffineExpr) -> Self {
        Self { uses_dims: expr.uses_dims(), expr, depth: 1 }
    }

    fn join(self, operator: AffineOperator, rhs: Self, at: usize) -> Parsed<Self> {
        if rhs.uses_dims && operator != Add && (operator != Mul || self.uses_dims) {
            return fail(
                at,
                "this is not affine: only constants and symbols may be factors or divisors",
            );
        }
        let (depth, uses_dims) = (self.depth.max(rhs.depth) + 1, self.uses_dims || rhs.uses_dims);
        Self { expr: AffineExpr::binary(operator, self.expr, rhs.expr), depth, uses_dims }
            .within_limit(at)
    }

    fn negated(self, at: usize) -> Parsed<Self> {
        Self { expr: self.expr.negated(), depth: self.depth + 1, ..self }.within_limit(at)
    }

    fn within_limit(self, at: usize) -> Parsed<Self> {
        check_depth(self.depth, at).map(|()| self)
    }
}

fn check_depth(depth: usize, at: usize) -> Parsed {
    if depth > MAX_AFFINE_DEPTH {
        return fail(
            at,
            format!("an affine expression is deeper than the limit of {MAX_AFFINE_DEPTH}"),
        );
    }
    Ok(())
}

impl<'a> Reader<'a> {
    /// `(dims)[symbols]`, as a map without results.
    fn affine_inputs(&mut self) -> Parsed<(AffineMap, Vec<(&'a str, AffineExpr)>)> {
        let mut names: Vec<(&str, AffineExpr)> = Vec::new();
        let mut declare = |this: &mut Self, brackets, leaf: fn(u32) -> AffineExpr| {
            let mut count = 0;
            this.list(brackets, |this| {
                let (at, name) = (this.at, this.identifier("the name of a dimension or symbol")?);
                if names.iter().any(|&(other, _)| other == name) {
                    return fail(at, format!("'{name}' is declared twice"));
                }
                names.push((name, leaf(count)));
                count += 1;
                Ok(())
            })
            .map(|_| count)
        };
        let dims = declare(self, "()", AffineExpr::Dim)?;
        let symbols = if self.sees("[") { declare(self, "[]", AffineExpr::Symbol)? } else { 0 };
        Ok((AffineMap { dims, symbols, results: Vec::new() }, names))
    }

    pub fn affine_map(&mut self) -> Parsed<AffineMap> {
        let (inputs, names) = self.affine_inputs()?;
        self.expect("->")?;
        let results =
            self.list("()", |this| Ok(this.sum(&mut Names::Declared(&names), 0)?.expr))?;
        Ok(AffineMap { results, ..inputs })
    }

    pub(super) fn integer_set(&mut self) -> Parsed<IntegerSet> {
        let (AffineMap { dims, symbols, .. }, names) = self.affine_inputs()?;
        self.expect(":")?;
        let constraints = self.list("()", |this| this.constraint(&mut Names::Declared(&names)))?;
        Ok(IntegerSet { dims, symbols, constraints })
    }

    fn constraint(&mut self, names: &mut Names<'a, '_>) -> Parsed<Constraint> {
        let mut lhs = self.sum(names, 0)?;
        let (at, relation) = (self.at, self.peek());
        if !(self.eat(">") || self.eat("<") || self.eat("=")) || !self.eat("=") {
            return fail(at, "expected '>=', '<=' or '=='");
        }
        let mut rhs = self.sum(names, 0)?;
        if relation == b'<' {
            std::mem::swap(&mut lhs, &mut rhs);
        }
        if rhs.expr != AffineExpr::Constant(0) {
            lhs = lhs.join(Add, rhs.negated(at)?, at)?;
        }
        Ok(Constraint { expr: lhs.expr, is_equality: relation == b'=' })
    }

    /// An expression over values, such as `%i + symbol(%n)`.
    pub fn affine_expr(&mut self, operands: &mut AffineOperands<'a>) -> Parsed<AffineExpr> {
        Ok(self.sum(&mut Names::Values(operands), 0)?.expr)
    }

    /// `nesting` counts the parentheses and signs around it.
    fn sum(&mut self, names: &mut Names<'a, '_>, nesting: usize) -> Parsed<Term> {
        let mut sum = self.product(names, nesting)?;
        loop {
            let at = self.at;
            sum = if self.eat("+") {
                sum.join(Add, self.product(names, nesting)?, at)?
            } else if !self.eat("-") {
                return Ok(sum);
            } else {
                let subtrahend = self.product(names, nesting)?;
                match (&sum.expr, &subtrahend.expr) {
                    // MLIR reads no literal for the least integer, so it is printed this way.
                    (&AffineExpr::Constant(lhs), AffineExpr::Constant(1)) if lhs == -i64::MAX => {
                        Term::leaf(AffineExpr::Constant(i64::MIN))
                    }
                    _ => sum.join(Add, subtrahend.negated(at)?, at)?,
                }
            };
        }
    }

    fn product(&mut self, names: &mut Names<'a, '_>, nesting: usize) -> Parsed<Term> {
        let mut product = self.factor(names, nesting)?;
        loop {
            let at = self.at;
            let operators =
                [("*", Mul), ("mod", Mod), ("floordiv", FloorDiv), ("ceildiv", CeilDiv)];
            let Some((_, operator)) = operators.into_iter().find(|(token, _)| self.eat(token))
            else {
                return Ok(product);
            };
            product = product.join(operator, self.factor(names, nesting)?, at)?;
        }
    }

    fn factor(&mut self, names: &mut Names<'a, '_>, nesting: usize) -> Parsed<Term> {
        let at = self.at;
        check_depth(nesting, at)?;
        let is_literal = self.byte(at + usize::from(self.sees("-"))).is_ascii_digit();
        if is_literal {
            self.integer().map(|value| Term::leaf(AffineExpr::Constant(value)))
        } else if self.eat("-") {
            // The printer writes `-(` for one level of the tree.
            self.factor(names, nesting + usize::from(!self.sees("(")))?.negated(at)
        } else if self.sees("(") {
            self.enclosed("()", |this| this.sum(names, nesting + 1))
        } else {
            self.affine_name(names).map(Term::leaf)
        }
    }

    fn affine_name(&mut self, names: &mut Names<'a, '_>) -> Parsed<AffineExpr> {
        let at = self.at;
        let operands = match names {
            Names::Values(operands) => operands,
            Names::Declared(names) => {
                let name = self.identifier("an affine expression")?;
                return match names.iter().find(|&&(other, _)| other == name) {
                    Some((_, leaf)) => Ok(leaf.clone()),
                    None => fail(at, format!("'{name}' is neither a dimension nor a symbol")),
                };
            }
        };
        let is_symbol = self.eat("symbol");
        let operand = if is_symbol { self.enclosed("()", Self::operand)? } else { self.operand()? };
        let find = |list: &[Operand]| list.iter().position(|other| other.key == operand.key);
        Ok(if let Some(dim) = find(&operands.dims) {
            AffineExpr::Dim(dim as u32)
        } else if let Some(symbol) = find(&operands.symbols) {
            AffineExpr::Symbol(symbol as u32)
        } else if is_symbol {
            operands.symbols.push(operand);
            AffineExpr::Symbol(operands.symbols.len() as u32 - 1)
        } else {
            operands.dims.push(operand);
            AffineExpr::Dim(operands.dims.len() as u32 - 1)
        })
    }
}
