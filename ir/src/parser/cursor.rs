//! The tokens of MLIR's text, read on demand.
//!
//! There is no token stream: shapes such as `4x?xf32` and the bodies of dialect types cut across
//! tokens, so each rule asks for what it expects. The cursor always rests on the start of a token.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::limits::MAX_TYPE_NESTING;
use crate::{Attr, Context, Name, Type};

/// Why parsing stopped, and at which byte.
#[derive(Debug)]
pub(crate) struct Failure {
    pub at: usize,
    pub message: String,
    pub foreign_op: Option<Box<str>>,
}

pub(crate) type Parsed<T = ()> = Result<T, Box<Failure>>;

#[cold]
pub(crate) fn fail<T>(at: usize, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Failure { at, message: message.into(), foreign_op: None }))
}

/// Fails on an op that may be valid, but whose custom form only another tool can read.
#[cold]
pub(crate) fn foreign<T>(at: usize, op: &str) -> Parsed<T> {
    let message = format!(
        "irsmith cannot read this custom form of '{op}'; give the file in generic form, or name a \
         tool that can convert it with --opt"
    );
    Err(Box::new(Failure { at, message, foreign_op: Some(op.into()) }))
}

#[derive(Clone, Copy)]
pub(super) struct Alias<T> {
    pub target: T,
    /// How deep it nests and how long it is, written out.
    pub depth: usize,
    pub size: usize,
}

/// Reads tokens, types and attributes: all that needs no arena.
pub(crate) struct Reader<'a> {
    pub cx: &'a Context,
    pub(super) source: &'a str,
    pub(super) at: usize,
    /// Where the last token ended.
    pub(super) previous_end: usize,
    pub(super) type_aliases: FxHashMap<&'a str, Alias<Type>>,
    pub(super) attr_aliases: FxHashMap<&'a str, Alias<Attr>>,
    /// The types read so far whose text is all there is to them.
    pub(super) plain_types: FxHashMap<&'a str, Type>,
    pub(super) expanded: usize,
    pub(super) depth: usize,
    pub(super) deepest: usize,
    /// The recursive types whose bodies are being read.
    pub(super) open_types: Vec<Name>,
    pub(super) distinct: FxHashMap<u64, Attr>,
}

pub(crate) fn starts_identifier(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

#[inline]
pub(crate) fn continues_identifier(byte: u8) -> bool {
    static CONTINUES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    CONTINUES[usize::from(byte)]
}

impl<'a> Reader<'a> {
    pub(super) fn new(cx: &'a Context, source: &'a str) -> Self {
        let mut reader = Self {
            cx,
            source,
            at: 0,
            previous_end: 0,
            type_aliases: FxHashMap::default(),
            attr_aliases: FxHashMap::default(),
            plain_types: FxHashMap::default(),
            expanded: 0,
            depth: 0,
            deepest: 0,
            open_types: Vec::new(),
            distinct: FxHashMap::default(),
        };
        reader.advance_to(0);
        reader
    }

    pub fn position(&self) -> usize {
        self.at
    }

    /// The byte at `at`, or zero past the end.
    #[inline]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.source.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    pub(super) fn at_end(&self) -> bool {
        self.at >= self.source.len()
    }

    #[inline]
    pub(super) fn scan(&self, mut at: usize, test: impl Fn(u8) -> bool) -> usize {
        while self.source.as_bytes().get(at).is_some_and(|&byte| test(byte)) {
            at += 1;
        }
        at
    }

    /// Ends a token at `end`, and moves past white space and comments.
    #[inline]
    pub(super) fn advance_to(&mut self, end: usize) {
        self.previous_end = end;
        self.at = self.scan(end, |byte| byte == b' ');
        if matches!(self.peek(), ..b' ' | b'/') {
            self.skip_other_space();
        }
    }

    fn skip_other_space(&mut self) {
        loop {
            self.at = self.scan(self.at, |byte| matches!(byte, b' ' | b'\n' | b'\t' | b'\r'));
            match self.peek() {
                0 if !self.at_end() => self.at += 1,
                b'/' if self.byte(self.at + 1) == b'/' => {
                    self.at = self.scan(self.at, |byte| byte != b'\n' && byte != b'\r');
                }
                _ => return,
            }
        }
    }

    #[inline]
    pub(super) fn take(&mut self, end: usize) -> &'a str {
        let text = &self.source[self.at..end];
        self.advance_to(end);
        text
    }

    /// Fails at the cursor; or just after the last token, if the cursor is on a later line.
    #[cold]
    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let rest = &self.source[self.at..];
        let word = self.scan(self.at, continues_identifier).min(self.at + 40) - self.at;
        let found = match rest.chars().next() {
            None => "the end of the text".to_owned(),
            Some(_) if word > 0 => format!("'{}'", &rest[..word]),
            Some(other) => format!("{other:?}"),
        };
        let skipped = &self.source[self.previous_end.min(self.at)..self.at];
        let at = if skipped.contains('\n') && self.previous_end > 0 {
            self.previous_end
        } else {
            self.at
        };
        fail(at, format!("expected {what}, found {found}"))
    }

    /// Whether the next token is this punctuation or keyword.
    #[inline]
    pub fn sees(&self, token: &str) -> bool {
        // Tokens are too short to be worth a call to `memcmp`.
        token.bytes().zip(self.at..).all(|(byte, at)| self.byte(at) == byte)
            && !(token.bytes().next().is_some_and(starts_identifier)
                && continues_identifier(self.byte(self.at + token.len())))
    }

    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        if seen {
            self.advance_to(self.at + token.len());
        }
        seen
    }

    #[inline]
    pub fn expect(&mut self, token: &str) -> Parsed {
        if self.eat(token) { Ok(()) } else { self.expected_token(token) }
    }

    #[cold]
    fn expected_token(&self, token: &str) -> Parsed {
        self.expected(&format!("'{token}'"))
    }

    /// The identifier at the cursor; empty if there is none.
    #[inline]
    pub fn peek_identifier(&self) -> &'a str {
        let is_one = starts_identifier(self.peek());
        &self.source
            [self.at..if is_one { self.scan(self.at, continues_identifier) } else { self.at }]
    }

    pub fn identifier(&mut self, what: &str) -> Parsed<&'a str> {
        match self.peek_identifier().len() {
            0 => self.expected(what),
            length => Ok(self.take(self.at + length)),
        }
    }

    /// Where the name that follows a `%`, `^`, `#` or `!` at `sigil` ends.
    #[inline]
    pub(super) fn suffix_end(&self, sigil: usize) -> usize {
        if self.byte(sigil + 1).is_ascii_digit() {
            self.scan(sigil + 1, |byte| byte.is_ascii_digit())
        } else {
            self.scan(sigil + 1, |byte| continues_identifier(byte) || byte == b'-')
        }
    }

    /// A name with its sigil, such as `%arg0`.
    #[inline]
    pub(super) fn prefixed(&mut self, sigil: u8, what: &str) -> Parsed<&'a str> {
        match self.suffix_end(self.at) {
            end if self.peek() == sigil && end > self.at + 1 => Ok(self.take(end)),
            _ => self.expected(what),
        }
    }

    /// Where the string that opens at `start` ends, past its quote.
    pub(super) fn string_end(&self, start: usize) -> Parsed<usize> {
        let mut at = start + 1;
        loop {
            at = self.scan(at, |byte| !matches!(byte, b'"' | b'\\' | b'\n' | 0x0b | 0x0c));
            match (self.byte(at), self.byte(at + 1)) {
                (b'"', _) => return Ok(at + 1),
                (b'\\', b'"' | b'\\' | b'n' | b't') => at += 2,
                (b'\\', high)
                    if high.is_ascii_hexdigit() && self.byte(at + 2).is_ascii_hexdigit() =>
                {
                    at += 3;
                }
                (b'\\', _) => return fail(at, "unknown escape in a string"),
                _ => return fail(start, "this string is not closed on its line"),
            }
        }
    }

    pub fn string(&mut self) -> Parsed<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return self.expected("a string");
        }
        let quoted = self.take(self.string_end(self.at)?).as_bytes();
        let mut rest = &quoted[1..quoted.len() - 1];
        if !rest.contains(&b'\\') {
            return Ok(Cow::Borrowed(rest));
        }
        let mut bytes = Vec::with_capacity(rest.len());
        loop {
            let (byte, length) = match *rest {
                [] => return Ok(Cow::Owned(bytes)),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
                [b'\\', high, low, ..] => (hex_byte(high, low).unwrap_or(0), 3),
                [byte, ..] => (byte, 1),
            };
            bytes.push(byte);
            rest = &rest[length..];
        }
    }

    /// A string that serves as a name.
    pub fn utf8_string(&mut self) -> Parsed<Cow<'a, str>> {
        let at = self.at;
        match self.string()? {
            Cow::Borrowed(bytes) => Ok(Cow::Borrowed(&self.source[at + 1..][..bytes.len()])),
            Cow::Owned(bytes) => String::from_utf8(bytes)
                .map(Cow::Owned)
                .or_else(|_| fail(at, "a name must be UTF-8")),
        }
    }

    pub fn identifier_or_string(&mut self, what: &str) -> Parsed<Cow<'a, str>> {
        if self.peek() == b'"' {
            self.utf8_string()
        } else {
            self.identifier(what).map(Cow::Borrowed)
        }
    }

    /// `@name` or `@"name"`
    pub fn symbol_name(&mut self) -> Parsed<Cow<'a, str>> {
        let next = self.byte(self.at + 1);
        if self.peek() != b'@' || !(next == b'"' || starts_identifier(next)) {
            return self.expected("a symbol name");
        }
        self.at += 1;
        self.identifier_or_string("a symbol name")
    }

    /// Where the brackets that open at `start` close. `inner` sees each `#` and `!` outside strings.
    pub(super) fn balanced_end(&self, start: usize, mut inner: impl FnMut(usize)) -> Parsed<usize> {
        let mut closers = smallvec::SmallVec::<[u8; 16]>::new();
        let mut at = start;
        while at < self.source.len() {
            match self.byte(at) {
                b'"' => at = self.string_end(at)? - 1,
                b'-' if self.byte(at + 1) == b'>' => at += 1,
                b'#' | b'!' => inner(at),
                b'(' => closers.push(b')'),
                opener @ (b'<' | b'[' | b'{') => closers.push(opener + 2),
                closer @ (b'>' | b']' | b'}' | b')') => {
                    if closers.pop() != Some(closer) {
                        return fail(at, format!("this '{}' closes nothing", closer as char));
                    }
                    if closers.is_empty() {
                        return Ok(at + 1);
                    }
                }
                _ => {}
            }
            at += 1;
        }
        fail(start, format!("this '{}' is never closed", self.byte(start) as char))
    }

    /// Runs `rule` one level deeper in a type or attribute.
    #[inline]
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(1)?;
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    #[inline]
    pub(super) fn reach(&mut self, deeper: usize) -> Parsed {
        self.deepest = self.deepest.max(self.depth + deeper);
        if self.deepest > MAX_TYPE_NESTING {
            return fail(self.at, format!("nested deeper than the limit of {MAX_TYPE_NESTING}"));
        }
        Ok(())
    }
}

pub(super) fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

/// Lists, for both the reader and the parser that wraps it.
pub(crate) trait Lists<'a>: Sized {
    fn reader(&mut self) -> &mut Reader<'a>;

    /// One item or more, between commas.
    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        // Most lists are this short, and growing one costs more than making it.
        let mut items = Vec::with_capacity(4);
        items.push(item(self)?);
        while self.reader().eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items inside `brackets`, such as `"()"`.
    fn list<T>(
        &mut self,
        brackets: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let close = &brackets[1..];
        self.enclosed(brackets, |this| {
            if this.reader().sees(close) { Ok(Vec::new()) } else { this.separated(item) }
        })
    }

    fn enclosed<T>(
        &mut self,
        brackets: &str,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let (open, close) = brackets.split_at(1);
        self.reader().expect(open)?;
        let inner = rule(self)?;
        self.reader().expect(close)?;
        Ok(inner)
    }

    /// What `rule` reads after `token`, if that comes next.
    fn after<T>(
        &mut self,
        token: &str,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if self.reader().eat(token) { rule(self).map(Some) } else { Ok(None) }
    }
}

impl<'a> Lists<'a> for Reader<'a> {
    fn reader(&mut self) -> &mut Self {
        self
    }
}
