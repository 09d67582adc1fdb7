//! Declarative assembly formats. One string drives both the parser and the printer.
//!
//! A format is words between spaces:
//!
//! | Word | Stands for |
//! |---|---|
//! | `$name` | a group of operands, or an attribute |
//! | `type($name)` | the types of a group of operands or results |
//! | `type(results)` | the types of all results |
//! | `signature` | `(operand types) -> result types` |
//! | `mixed($operands,$array)` | `[1, %n]`; `mixed_parens` has parentheses |
//! | `attrs` | the attributes that the format does not name |
//! | `region`, `successor` | the regions; the next successor |
//! | `{ ... }` | a part that is written only if its word that ends in `^` is present |
//! | `~`, `_` | no space here; a space here |
//! | anything else | itself |
//!
//! A type that the format leaves out must follow from the op's row.

mod parse;
mod print;

use std::sync::LazyLock;

pub(crate) use parse::parse;
pub(crate) use print::print;

use crate::dialects::{DIALECTS, Inherent, ROWS, Syntax};
use crate::{Kind, Row};

/// A `usize` is a position among [`Row::parts`].
enum Element {
    Literal(&'static str),
    Operands(usize),
    Attribute(&'static Inherent),
    Types(usize),
    ResultTypes,
    Signature,
    Mixed { part: usize, array: &'static str, brackets: &'static str },
    OtherAttributes,
    Regions,
    Successor,
    Optional { elements: Vec<Element>, anchor: usize },
    NoSpace,
    Space,
}

struct Format {
    row: &'static Row,
    elements: Vec<Element>,
    /// The attributes that have a place of their own.
    named: Vec<&'static str>,
}

impl Format {
    fn of(kind: Kind) -> Option<&'static Self> {
        static FORMATS: LazyLock<[Vec<Option<Format>>; DIALECTS]> =
            LazyLock::new(|| ROWS.map(|rows| rows.iter().map(Format::compile).collect()));
        kind.position().and_then(|(dialect, op)| FORMATS[dialect][op].as_ref())
    }

    /// `None` if the row has no format, or one that names what the row lacks.
    fn compile(row: &'static Row) -> Option<Self> {
        let Syntax::Format(text) = row.syntax else { return None };
        let mut format = Self { row, elements: Vec::new(), named: Vec::new() };
        let (mut opened, mut anchor) = (0, None);
        for word in text.split_whitespace() {
            let element = match word {
                "{" => {
                    opened = format.elements.len();
                    continue;
                }
                "}" => Element::Optional {
                    elements: format.elements.split_off(opened),
                    anchor: anchor.take()?,
                },
                _ if word.ends_with('^') => {
                    anchor = Some(format.elements.len() - opened);
                    format.element(word.trim_end_matches('^'))?
                }
                _ => format.element(word)?,
            };
            format.elements.push(element);
        }
        Some(format)
    }

    fn element(&mut self, word: &'static str) -> Option<Element> {
        if let Some(name) = word.strip_prefix('$') {
            return self.row.part_named(name).map(Element::Operands).or_else(|| {
                self.named.push(name);
                self.row.inherent(name).map(Element::Attribute)
            });
        }
        Some(match word.strip_suffix(')').and_then(|call| call.split_once("($")) {
            Some(("type", name)) => Element::Types(self.row.part_named(name)?),
            Some((directive, arguments)) => {
                let (operands, array) = arguments.split_once(",$")?;
                self.named.push(self.row.inherent(array)?.name);
                let brackets = if directive == "mixed" { "[]" } else { "()" };
                Element::Mixed { part: self.row.part_named(operands)?, array, brackets }
            }
            None => match word {
                "type(results)" => Element::ResultTypes,
                "signature" => Element::Signature,
                "attrs" => Element::OtherAttributes,
                "region" => Element::Regions,
                "successor" => Element::Successor,
                "~" => Element::NoSpace,
                "_" => Element::Space,
                _ => Element::Literal(word),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_compiles() {
        for kind in Kind::all() {
            let row = kind.row().unwrap();
            assert_eq!(
                matches!(row.syntax, Syntax::Format(_)),
                Format::of(kind).is_some(),
                "{kind:?}"
            );
        }
    }
}
