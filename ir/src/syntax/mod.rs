//! The custom syntax of ops: a format language for most, and hand-written hooks for the rest.

pub(crate) mod affine;
pub(crate) mod arith;
pub(crate) mod control;
pub(crate) mod format;
pub(crate) mod func;
pub(crate) mod linalg;
pub(crate) mod memref;
pub(crate) mod vector;

use prelude::*;

/// What hooks need in scope.
mod prelude {
    pub(super) use super::Hooks;
    pub(super) use crate::parser::{Argument, Draft, Lists, Operand, Parsed, Parser, fail};
    pub(super) use crate::printer::{Implied, Printer, TypesOf, emit};
    pub(super) use crate::verify::View;
    pub(super) use crate::{Attr, AttrKind, Type, Value};
}

/// Reads and writes what follows the name of an op.
#[derive(Debug)]
pub(crate) struct Hooks {
    pub parse: for<'a> fn(&mut Parser<'a>, &mut Draft<'a>) -> Parsed,
    /// Is only given an op that is valid by itself, and that `fits`.
    pub print: fn(&mut Printer, View),
    /// Whether what `print` writes would be read back as the same op.
    pub fits: fn(View) -> bool,
}

impl Hooks {
    const fn new(
        parse: for<'a> fn(&mut Parser<'a>, &mut Draft<'a>) -> Parsed,
        print: fn(&mut Printer, View),
    ) -> Self {
        Self { parse, print, fits: |_| true }
    }

    const fn only_if(self, fits: fn(View) -> bool) -> Self {
        Self { fits, ..self }
    }
}

impl<'a> Parser<'a> {
    /// `[1, %n, 2]`: the operands, and the list with a mark in the place of each.
    fn mixed(&mut self, brackets: &str) -> Parsed<(Vec<Operand<'a>>, Vec<i64>)> {
        let mut operands = Vec::new();
        let list = self.list(brackets, |this| {
            if this.peek() != b'%' {
                return this.integer();
            }
            operands.push(this.operand()?);
            Ok(crate::DYNAMIC)
        })?;
        Ok((operands, list))
    }

    /// `(%argument = %initial, ...)`
    fn assignments(&mut self) -> Parsed<(Vec<Operand<'a>>, Vec<Operand<'a>>)> {
        let pairs = self.list("()", |this| {
            let name = this.value_name()?;
            this.expect("=")?;
            Ok((name, this.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// `keyword(%argument = %initial, ...) -> types`, or nothing. Adds a group of operands and the
    /// results to `draft`, and the arguments to `arguments`.
    fn carried(
        &mut self,
        keyword: &str,
        draft: &mut Draft,
        arguments: &mut Vec<Argument<'a>>,
    ) -> Parsed {
        if self.eat(keyword) {
            let (names, initial) = self.assignments()?;
            let types = self.arrow_types()?;
            self.add_typed(draft, &initial, &types)?;
            arguments
                .extend(names.into_iter().zip(&types).map(|(name, &ty)| Argument::new(name, ty)));
            draft.results.extend(types);
        }
        draft.end_group();
        Ok(())
    }

    /// `(%i, %j)`
    fn induction_variables(&mut self) -> Parsed<Vec<Argument<'a>>> {
        self.list("()", |this| {
            this.value_name().and_then(|name| this.located(Argument::new(name, Type::INDEX)))
        })
    }

    /// `{...}` and then perhaps `else {...}`.
    fn then_else(&mut self, draft: &mut Draft) -> Parsed {
        draft.results.extend(self.arrow_types()?);
        self.body(draft, Vec::new())?;
        if self.eat("else") {
            self.body(draft, Vec::new())?;
        } else {
            draft.regions.push(self.ir.create_region());
        }
        self.attributes(draft)
    }

    /// One of `cases`, bare or in quotes, as its position.
    fn case(&mut self, cases: &[&str]) -> Parsed<usize> {
        let (at, word) = (self.position(), self.identifier_or_string("a keyword")?);
        let position = cases.iter().position(|&case| case == word);
        position.map_or_else(|| fail(at, format!("expected one of {}", cases.join(", "))), Ok)
    }
}

impl Printer<'_> {
    fn mixed(&mut self, brackets: &str, operands: &[Value], list: &[i64]) {
        let mut operands = operands.iter();
        self.text(&brackets[..1]);
        self.commas(list, |p, &entry| {
            match (entry == crate::DYNAMIC).then(|| operands.next()).flatten() {
                Some(&operand) => emit!(p, operand),
                None => emit!(p, entry),
            }
        });
        self.text(&brackets[1..]);
    }

    fn assignments(&mut self, arguments: &[Value], initial: &[Value]) {
        self.text("(");
        self.commas(arguments.iter().zip(initial), |p, (&argument, &value)| {
            emit!(p, argument, " = ", value)
        });
        self.text(")");
    }

    /// The counterpart of [`Parser::carried`], for the last arguments of the body.
    fn carried(&mut self, keyword: &str, op: View, initial: &[Value]) {
        if !initial.is_empty() {
            let arguments = op.arguments(0);
            emit!(self, " ", keyword);
            self.assignments(&arguments[arguments.len() - initial.len()..], initial);
            self.result_list(op);
        }
    }

    /// ` -> (types)`, if there are results.
    fn result_list(&mut self, op: View) {
        if !op.results().is_empty() {
            emit!(self, " -> (", TypesOf(op.results()), ")");
        }
    }

    fn then_else(&mut self, op: View, written: &[&str]) {
        self.result_list(op);
        self.region(op, 0, Implied::ArgumentsAndTerminator);
        if op.block(1).is_some() {
            self.text(" else");
            self.region(op, 1, Implied::ArgumentsAndTerminator);
        }
        self.attributes(op, written);
    }
}
