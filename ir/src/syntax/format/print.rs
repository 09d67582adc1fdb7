//! Writing an op by its format.

use super::{Element, Format};
use crate::dialects::{AttrRule, Inherent};
use crate::syntax::prelude::*;

/// What was last written, which decides whether a space comes next.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Word,
    Punctuation,
    /// Something that no space follows.
    Opening,
}

struct Cursor<'v> {
    op: View<'v>,
    format: &'static Format,
    last: Last,
    successors: usize,
}

pub(crate) fn print(p: &mut Printer, op: View) {
    let Some(format) = Format::of(op.kind()) else { return };
    let mut cursor = Cursor { op, format, last: Last::Word, successors: 0 };
    format.elements.iter().for_each(|element| cursor.write(p, element));
}

fn attribute(p: &mut Printer, inherent: &Inherent, attr: Attr) {
    match (inherent.rule, p.cx.attr_kind(attr)) {
        (AttrRule::Int(_) | AttrRule::Bounded(..), _) => p.untyped_attr(attr),
        (AttrRule::Cases(_, cases), &AttrKind::Integer { bits, .. }) => {
            p.text(cases[bits as usize])
        }
        (_, AttrKind::DenseArray { values, .. }) => emit!(p, "[", &values[..], "]"),
        (AttrRule::Enum(of), AttrKind::Dialect { body: Some(body), .. }) => match of.prefix {
            "" => emit!(p, "<", &**body, ">"),
            prefix => p.text(body.trim_start_matches(prefix)),
        },
        _ => p.attr(attr),
    }
}

impl Cursor<'_> {
    fn space(&mut self, p: &mut Printer) {
        if std::mem::replace(&mut self.last, Last::Word) != Last::Opening {
            p.out.push(' ');
        }
    }

    fn literal(&mut self, p: &mut Printer, token: &str) {
        let first = token.as_bytes()[0];
        let opens = matches!(first, b'(' | b'[' | b'<');
        if !matches!(first, b',' | b')' | b']' | b'>') && (!opens || self.last == Last::Punctuation)
        {
            self.space(p);
        }
        if token.len() == 1 {
            p.out.push(first.into())
        } else {
            p.text(token)
        }
        self.last = match first {
            _ if opens => Last::Opening,
            b'a'..=b'z' => Last::Word,
            _ => Last::Punctuation,
        };
    }

    fn is_present(&self, anchor: &Element) -> bool {
        match *anchor {
            Element::Operands(part) | Element::Types(part) => !self.op.part(part).is_empty(),
            Element::Attribute(inherent) => self
                .op
                .attr(inherent.name)
                .is_some_and(|attr| !inherent.is_default(self.op.ir, attr)),
            _ => true,
        }
    }

    fn write(&mut self, p: &mut Printer, element: &Element) {
        let op = self.op;
        match *element {
            Element::Literal(token) => self.literal(p, token),
            Element::NoSpace => self.last = Last::Opening,
            Element::Space => self.last = Last::Punctuation,
            Element::OtherAttributes => p.attributes(op, &self.format.named),
            Element::Optional { ref elements, anchor } if self.is_present(&elements[anchor]) => {
                elements.iter().for_each(|element| self.write(p, element));
            }
            Element::Optional { .. }
            | Element::Attribute(Inherent { rule: AttrRule::Unit, .. }) => {}
            Element::Regions => {
                for index in 0..op.regions().len() {
                    p.text(if index == 0 { "" } else { "," });
                    let implied = if op.arguments(index).is_empty() {
                        Implied::Arguments
                    } else {
                        Implied::Nothing
                    };
                    p.region(op, index, implied);
                }
            }
            Element::Operands(part) => {
                let values = op.part(part);
                if !values.is_empty() {
                    self.space(p);
                    emit!(p, values);
                }
            }
            _ => {
                self.space(p);
                self.word(p, element);
            }
        }
    }

    fn word(&mut self, p: &mut Printer, element: &Element) {
        let op = self.op;
        match *element {
            Element::Attribute(inherent) => {
                op.attr(inherent.name).into_iter().for_each(|attr| attribute(p, inherent, attr));
            }
            Element::Types(part) => emit!(p, TypesOf(op.part(part))),
            Element::ResultTypes => emit!(p, TypesOf(op.results())),
            Element::Signature => p.signature(op.operands(), op.results()),
            Element::Mixed { part, array, brackets } => {
                p.mixed(brackets, op.part(part), op.array(array))
            }
            Element::Successor => {
                emit!(p, op.successors()[self.successors]);
                self.successors += 1;
            }
            _ => {}
        }
    }
}
