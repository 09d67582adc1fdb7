//! Reading pipelines.

use std::str::FromStr;

use super::{Pipeline, ROOT, Step};

/// Text that is not a pipeline.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid pipeline `{text}`: expected {expected} at column {column}")]
pub struct PipelineSyntaxError {
    text: String,
    expected: &'static str,
    column: usize,
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn expected(&self, expected: &'static str) -> PipelineSyntaxError {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        PipelineSyntaxError { text: self.text.to_owned(), expected, column }
    }

    fn eat(&mut self, token: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn word(&mut self, what: &'static str) -> Result<&'a str, PipelineSyntaxError> {
        self.rest = self.rest.trim_start();
        let ends = |c: char| c.is_whitespace() || "(){},=\"'".contains(c);
        match self.rest.find(ends).unwrap_or(self.rest.len()) {
            0 => Err(self.expected(what)),
            length => Ok(self.take(length)),
        }
    }

    /// The options after a `{`, and the closing brace.
    fn options(&mut self) -> Result<Vec<(String, String)>, PipelineSyntaxError> {
        let mut options = Vec::new();
        while !self.eat('}') {
            let name = self.word("an option or `}`")?;
            let value = if self.eat('=') { self.value()? } else { "" };
            options.push((name.to_owned(), value.to_owned()));
        }
        Ok(options)
    }

    /// Everything up to a space or `}` that is outside all quotes and braces.
    fn value(&mut self) -> Result<&'a str, PipelineSyntaxError> {
        let (mut depth, mut quote, mut first_close) = (0usize, None, None);
        for (at, c) in self.rest.char_indices() {
            match (quote, c) {
                (Some(open), _) if c == open => quote = None,
                (Some(_), _) => continue,
                (None, '"' | '\'') => quote = Some(c),
                (None, '{') => depth += 1,
                (None, '}') if depth > 0 => depth -= 1,
                (None, _) if depth == 0 && (c == '}' || c.is_whitespace()) => {
                    let value = self.take(at);
                    let enclosed =
                        value.starts_with(['{', '"', '\'']) && first_close == Some(at - 1);
                    return Ok(if enclosed { &value[1..at - 1] } else { value });
                }
                (None, _) => continue,
            }
            if depth == 0 && quote.is_none() {
                first_close.get_or_insert(at);
            }
        }
        self.rest = "";
        Err(self.expected(if quote.is_some() { "a closing quote" } else { "`}`" }))
    }

    fn steps(&mut self) -> Result<Vec<Step>, PipelineSyntaxError> {
        let (mut steps, mut nest) = (Vec::new(), Vec::<String>::new());
        loop {
            let name = self.word("the name of a pass or op")?.to_owned();
            if self.eat('(') {
                if !self.eat(')') {
                    nest.push(name);
                    continue;
                }
            } else {
                let options = if self.eat('{') { self.options()? } else { Vec::new() };
                let below_root = usize::from(nest.first().is_some_and(|op| op == ROOT));
                steps.push(Step { nest: nest[below_root..].to_vec(), options, ..Step::new(name) });
            }
            while !nest.is_empty() && self.eat(')') {
                nest.pop();
            }
            if !self.eat(',') {
                return match (nest.is_empty(), self.rest.is_empty()) {
                    (true, true) => Ok(steps),
                    (true, false) => Err(self.expected("`,`")),
                    (false, _) => Err(self.expected("`,` or `)`")),
                };
            }
        }
    }
}

/// Reads MLIR's pipeline syntax. The enclosing `builtin.module(...)` may be left out.
impl FromStr for Pipeline {
    type Err = PipelineSyntaxError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Parser { text, rest: text }.steps().map(Self::new)
    }
}
