//! Reads MLIR's text, generic and custom.

mod affine;
mod attributes;
mod cursor;
mod legacy;
mod numbers;
mod ops;
mod types;
mod values;

use std::iter::Peekable;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use memchr::Memchr;

pub(crate) use self::{
    affine::AffineOperands,
    cursor::{Lists, Parsed, Reader, continues_identifier, fail, foreign, starts_identifier},
    legacy::{renamed_case, upgrade_map_body},
    ops::Draft,
    values::{Argument, Operand},
};
use self::{
    cursor::{Alias, Failure},
    ops::Trailing,
    values::Scopes,
};
use crate::limits::MAX_FILE_SIZE;
use crate::{
    Attr, Builtin, Context, Diagnostic, Entity, InsertPoint, Ir, Location, Module, Name, NewOp, Op,
    SourcePosition, Type,
};

/// For guessing how many ops to make room for. Most take a little more.
const BYTES_AN_OP: usize = 40;
/// The guess stops here, as a long text may be all data.
const MAX_RESERVED_OPS: usize = 1 << 18;

/// How to read a text.
#[derive(Clone)]
#[must_use]
pub struct ParseOptions {
    file: String,
    first_line: u32,
    allow_unregistered: bool,
    deny_unused_aliases: bool,
    release: Option<u32>,
    context: Option<Arc<Context>>,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self {
            file: "<input>".to_owned(),
            first_line: 1,
            allow_unregistered: true,
            deny_unused_aliases: false,
            release: None,
            context: None,
        }
    }
}

impl ParseOptions {
    /// A whole file called `<input>`, which may have ops outside the table, into a new context.
    pub fn new() -> Self {
        Self::default()
    }

    /// The file name for locations and errors.
    pub fn file(self, name: impl Into<String>) -> Self {
        Self { file: name.into(), ..self }
    }

    /// The line of the file on which the text starts.
    pub fn first_line(self, first_line: u32) -> Self {
        Self { first_line, ..self }
    }

    /// Whether ops outside the table are read, in generic form, or refused.
    pub fn allow_unregistered(self, allow_unregistered: bool) -> Self {
        Self { allow_unregistered, ..self }
    }

    /// Whether an alias that nothing uses is an error, as it is in a printer's output.
    pub fn deny_unused_aliases(self, deny_unused_aliases: bool) -> Self {
        Self { deny_unused_aliases, ..self }
    }

    /// The major release of MLIR that wrote the text. Older spellings are recognised without
    /// this, but for one: the generic form of atomic and parallel reductions numbers their kinds,
    /// and the numbers have changed.
    pub fn release(self, major: u32) -> Self {
        Self { release: Some(major), ..self }
    }

    /// The context to read into, so that types and attributes compare with another module's.
    pub fn context(self, context: Arc<Context>) -> Self {
        Self { context: Some(context), ..self }
    }

    fn diagnostic(&self, source: &str, failure: Failure) -> Diagnostic {
        let (line, column) = Lines::new(source, self.first_line).locate(failure.at);
        Diagnostic {
            message: failure.message,
            op: None,
            location: Some(SourcePosition { file: self.file.clone(), line, column }),
            foreign_op: failure.foreign_op,
        }
    }
}

/// Turns offsets, which must not decrease, into lines and columns.
struct Lines<'a> {
    breaks: Peekable<Memchr<'a>>,
    line: u32,
    line_start: usize,
}

impl<'a> Lines<'a> {
    fn new(source: &'a str, line: u32) -> Self {
        Self { breaks: Memchr::new(b'\n', source.as_bytes()).peekable(), line, line_start: 0 }
    }

    fn locate(&mut self, at: usize) -> (u32, u32) {
        while let Some(end) = self.breaks.next_if(|&end| end < at) {
            self.line = self.line.saturating_add(1);
            self.line_start = end + 1;
        }
        (self.line, at.saturating_sub(self.line_start) as u32 + 1)
    }
}

/// A [`Reader`] that also builds ops.
pub(crate) struct Parser<'a> {
    reader: Reader<'a>,
    pub ir: Ir,
    /// Whether a bare `return` or `call` is that of `async`, and not of `func`.
    pub in_async_function: bool,
    options: &'a ParseOptions,
    file: Name,
    lines: Lines<'a>,
    scopes: Scopes<'a>,
    /// Ops that go just before the one being read, to stand for an older spelling of it.
    preceding: Vec<Op>,
    aliased_locations: Vec<(Entity, &'a str, usize)>,
}

impl<'a> Deref for Parser<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

impl DerefMut for Parser<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.reader
    }
}

impl<'a> Lists<'a> for Parser<'a> {
    fn reader(&mut self) -> &mut Reader<'a> {
        &mut self.reader
    }
}

impl<'a> Parser<'a> {
    fn file(mut self) -> Parsed<Module> {
        if self.source.len() > MAX_FILE_SIZE {
            return fail(0, format!("the text is longer than the limit of {MAX_FILE_SIZE} bytes"));
        }
        self.ir.reserve((self.source.len() / BYTES_AN_OP).min(MAX_RESERVED_OPS));
        let (mut ops, mut aliases, mut metadata) = (Vec::new(), Vec::new(), Vec::new());
        while !self.at_end() {
            match self.peek() {
                b'#' | b'!' => aliases.push(self.alias_definition()?),
                b'{' if self.sees("{-#") => metadata.push(self.metadata()?),
                _ => {
                    let op = self.op()?;
                    ops.extend(self.preceding.drain(..).chain([op]));
                }
            }
        }
        self.close_file_scope()?;
        for (entity, name, at) in std::mem::take(&mut self.aliased_locations) {
            let Some(&Alias { target, .. }) = self.attr_aliases.get(name) else {
                return fail(at, format!("the alias '{name}' is not defined"));
            };
            self.place(entity, Trailing::Known(self.as_location(target, at)?));
        }
        if self.options.deny_unused_aliases {
            self.all_aliases_used(&aliases)?;
        }
        let root = self.root(&ops);
        Ok(Module::from_parts(self.ir, root, metadata.join("\n")))
    }

    /// The one op if that is a module, or else a new module around them all.
    fn root(&mut self, ops: &[Op]) -> Op {
        if let &[only] = ops
            && self.ir.kind(only) == Builtin::Module
        {
            return only;
        }
        let location = Location::File { file: self.file, line: 0, column: 0 };
        let root = self.ir.create(NewOp::new(Builtin::Module).regions(1).location(location));
        let body = self.ir.append_block(self.ir.regions(root)[0], &[]);
        ops.iter().for_each(|&op| self.ir.insert(op, InsertPoint::End(body)));
        root
    }
}

impl<'a> Reader<'a> {
    /// `#name = attribute` or `!name = type`. Returns where the name is.
    fn alias_definition(&mut self) -> Parsed<usize> {
        let (at, sigil) = (self.at, self.peek());
        let name = self.prefixed(sigil, "the name of an alias")?;
        if name.contains('.') {
            return fail(at, "the name of an alias cannot have a '.', which marks a dialect's");
        }
        if self.attr_aliases.contains_key(name) || self.type_aliases.contains_key(name) {
            return fail(at, format!("the alias '{name}' is already defined"));
        }
        self.expect("=")?;
        if sigil == b'#' {
            let alias = self.measured(Self::attr)?;
            self.attr_aliases.insert(name, alias);
        } else {
            let alias = self.measured(Self::ty)?;
            self.type_aliases.insert(name, alias);
        }
        Ok(at)
    }

    fn measured<T>(&mut self, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<Alias<T>> {
        let before = self.at + self.expanded;
        self.deepest = 0;
        let target = rule(self)?;
        Ok(Alias { target, depth: self.deepest, size: self.previous_end + self.expanded - before })
    }

    fn all_aliases_used(&self, definitions: &[usize]) -> Parsed {
        let name = |at| &self.source[at..self.suffix_end(at)];
        let sigils = self.source.match_indices(['#', '!']).map(|(at, _)| at);
        let used: rustc_hash::FxHashSet<_> =
            sigils.filter(|at| definitions.binary_search(at).is_err()).map(name).collect();
        match definitions.iter().find(|&&at| !used.contains(name(at))) {
            Some(&at) => fail(at, format!("the alias '{}' is never used", name(at))),
            None => Ok(()),
        }
    }

    /// `{-# ... #-}`, checked and returned as written.
    fn metadata(&mut self) -> Parsed<&'a str> {
        let start = self.at;
        self.expect("{-#")?;
        if !self.sees("#-}") {
            self.separated(|this| {
                if !this.eat("dialect_resources") && !this.eat("external_resources") {
                    return this.expected("'dialect_resources' or 'external_resources'");
                }
                this.expect(":")?;
                this.list("{}", Self::resource_group)
            })?;
        }
        self.expect("#-}")?;
        Ok(&self.source[start..self.previous_end])
    }

    fn resource_group(&mut self) -> Parsed {
        let owner = self.identifier("the owner of some resources")?;
        self.expect(":")?;
        self.list("{}", |this| {
            this.identifier_or_string("the key of a resource")?;
            this.expect(":")?;
            match owner {
                "builtin" => this.blob(),
                _ if this.eat("true") || this.eat("false") => Ok(()),
                _ => this.string().map(drop),
            }
        })
        .map(drop)
    }
}

impl Module {
    /// Reads a text with the default [`ParseOptions`]. The module is not verified.
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(source, &ParseOptions::default())
    }

    /// Reads a text. The module is not verified.
    pub fn parse_with(source: &str, options: &ParseOptions) -> Result<Self, Diagnostic> {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        let context = options.context.clone().unwrap_or_default();
        let parser = Parser {
            reader: Reader::new(&context, source),
            ir: Ir::with_context(context.clone()),
            in_async_function: false,
            options,
            file: context.name(&options.file),
            lines: Lines::new(source, options.first_line),
            scopes: Scopes::default(),
            preceding: Vec::new(),
            aliased_locations: Vec::new(),
        };
        parser.file().map_err(|failure| options.diagnostic(source, *failure))
    }
}

impl Context {
    /// Reads a type, such as `memref<4xf32>`.
    pub fn parse_type(&self, source: &str) -> Result<Type, Diagnostic> {
        self.parse_whole(source, Reader::ty)
    }

    /// Reads an attribute, such as `dense<1> : vector<4xi8>`.
    pub fn parse_attr(&self, source: &str) -> Result<Attr, Diagnostic> {
        self.parse_whole(source, Reader::attr)
    }

    fn parse_whole<'a, T>(
        &'a self,
        source: &'a str,
        rule: fn(&mut Reader<'a>) -> Parsed<T>,
    ) -> Result<T, Diagnostic> {
        let mut reader = Reader::new(self, source);
        rule(&mut reader)
            .and_then(
                |parsed| if reader.at_end() { Ok(parsed) } else { reader.expected("nothing more") },
            )
            .map_err(|failure| ParseOptions::default().diagnostic(source, *failure))
    }
}
