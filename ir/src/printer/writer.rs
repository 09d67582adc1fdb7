//! Writes types and attributes: all that needs no arena.

use std::fmt::{Display, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::limits::MAX_TYPE_NESTING;
use crate::parser::{continues_identifier, starts_identifier};
use crate::{Attr, AttrKind, Context, Dim, Location, Name, Signedness, Type, TypeKind, float};

/// Stands for what is past a limit on nesting, and so could not be read back.
pub(super) const TOO_DEEP: &str = "<<nested too deeply>>";

const ALIAS_PREFIXES: [&str; 3] = ["#map", "#set", "#loc"];

/// Aliases are named when first written, so there is none for what the text leaves out, and no
/// walk to find them beforehand.
#[derive(Default)]
pub(super) struct Aliases {
    numbers: FxHashMap<Attr, u64>,
    counts: [u64; 3],
    /// The lines that define them, for each prefix.
    pub definitions: [String; 3],
    /// Whether another dialect's text has a name like these, which a definition could give a meaning.
    pub may_capture: bool,
}

pub(crate) struct Writer<'a> {
    pub cx: &'a Context,
    pub out: String,
    pub(super) aliases: Option<Aliases>,
    /// Where in `out` each type was first written.
    written: FxHashMap<Type, Range<usize>>,
    /// The types of our own dialects whose bodies are being written.
    open_types: Vec<Type>,
    depth: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        Self {
            cx,
            out: String::new(),
            aliases: None,
            written: FxHashMap::default(),
            open_types: Vec::new(),
            depth: 0,
        }
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    pub fn display(&mut self, item: impl Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.out, "{item}");
    }

    #[inline]
    pub fn unsigned(&mut self, number: u64) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    pub fn integer(&mut self, number: i64) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    fn commas<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            each(self, item);
        }
    }

    pub fn string(&mut self, bytes: &[u8]) {
        self.out.push('"');
        for &byte in bytes {
            match byte {
                b'\\' => self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte.into()),
                _ => self.display(format_args!("\\{byte:02X}")),
            }
        }
        self.out.push('"');
    }

    /// A name, in quotes unless it is an identifier.
    pub fn name(&mut self, name: &str) {
        if name.bytes().next().is_some_and(starts_identifier)
            && name.bytes().all(continues_identifier)
        {
            self.text(name);
        } else {
            self.string(name.as_bytes());
        }
    }

    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        if self.depth > MAX_TYPE_NESTING {
            return self.text(TOO_DEEP);
        }
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    pub fn ty(&mut self, ty: Type) {
        match ty.scalar() {
            Some(crate::Scalar::Index) => self.text("index"),
            Some(crate::Scalar::Float(kind)) => self.text(kind.keyword()),
            Some(crate::Scalar::Int(width)) => {
                self.out.push('i');
                self.unsigned(width.into());
            }
            // Inside an alias or a recursive type, a spelling is not one to copy or to copy from.
            None if self.depth > 0 => self.nested(|this| this.compound_type(ty)),
            None => match self.written.get(&ty) {
                Some(earlier) => self.out.extend_from_within(earlier.clone()),
                None => {
                    let start = self.out.len();
                    self.nested(|this| this.compound_type(ty));
                    self.written.insert(ty, start..self.out.len());
                }
            },
        }
    }

    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.commas(types, Self::ty);
    }

    /// What follows an arrow.
    pub fn result_types(&mut self, mut types: impl ExactSizeIterator<Item = Type> + Clone) {
        match types.clone().next() {
            Some(only) if types.len() == 1 && self.cx.signature(only).is_none() => self.ty(only),
            _ => {
                self.text("(");
                self.types(&mut types);
                self.text(")");
            }
        }
    }

    fn dim(&mut self, dim: Dim) {
        match dim {
            Some(size) => self.integer(size),
            None => self.text("?"),
        }
    }

    fn shaped(&mut self, keyword: &str, ty: Type, extras: [Option<Attr>; 2]) {
        self.text(keyword);
        self.text(if self.cx.shape(ty).is_some() { "<" } else { "<*x" });
        for (index, &dim) in (0..).zip(self.cx.shape(ty).unwrap_or_default()) {
            let is_scalable = self.cx.scalable_dims(ty).contains(&index);
            self.text(if is_scalable { "[" } else { "" });
            self.dim(dim);
            self.text(if is_scalable { "]x" } else { "x" });
        }
        self.ty(self.cx.element_type(ty));
        for attr in extras.into_iter().flatten() {
            self.text(", ");
            if self.cx.is_memref(ty) { self.short_attr(attr) } else { self.attr(attr) }
        }
        self.text(">");
    }

    fn wrapping(&mut self, opening: &str, types: &[Type]) {
        self.text(opening);
        self.types(types.iter().copied());
        self.text(">");
    }

    fn opaque(&mut self, ty: Type, opening: &str, payload: Type) {
        self.open_types.push(ty);
        self.wrapping(opening, &[payload]);
        self.open_types.pop();
    }

    fn compound_type(&mut self, ty: Type) {
        match self.cx.type_kind(ty) {
            TypeKind::Index | TypeKind::Float(_) => self.ty(ty),
            &TypeKind::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.unsigned(width.into());
            }
            TypeKind::None => self.text("none"),
            &TypeKind::Complex(part) => self.wrapping("complex<", &[part]),
            TypeKind::Tuple(parts) => self.wrapping("tuple<", parts),
            TypeKind::Function { inputs, results } => {
                self.text("(");
                self.types(inputs.iter().copied());
                self.text(") -> ");
                self.result_types(results.iter().copied());
            }
            TypeKind::Vector { .. } => self.shaped("vector", ty, [None, None]),
            &TypeKind::Tensor { encoding, .. } => self.shaped("tensor", ty, [encoding, None]),
            &TypeKind::MemRef { layout, space, .. } => self.shaped("memref", ty, [layout, space]),
            TypeKind::AsyncToken => self.text("!async.token"),
            TypeKind::AsyncGroup => self.text("!async.group"),
            &TypeKind::AsyncValue(payload) => self.wrapping("!async.value<", &[payload]),
            &TypeKind::Future(payload) => self.opaque(ty, "!RT.future<", payload),
            &TypeKind::ReturnPointer(payload) => self.opaque(ty, "!RT.rtptr<", payload),
            &TypeKind::Recursive(name) => {
                self.text("!irsmith.rec<");
                self.name(self.cx.text(name));
                if let Some(body) =
                    self.cx.recursive_body(ty).filter(|_| !self.open_types.contains(&ty))
                {
                    self.open_types.push(ty);
                    self.text(", ");
                    self.ty(body);
                    self.open_types.pop();
                }
                self.text(">");
            }
            TypeKind::Dialect { name, body } => self.dialect_symbol("!", *name, body.as_deref()),
        }
    }

    fn dialect_symbol(&mut self, sigil: &str, name: Name, body: Option<&str>) {
        self.out.extend([sigil, self.cx.text(name)]);
        self.out.extend(body.into_iter().flat_map(|body| ["<", body, ">"]));
        if let (Some(aliases), Some(body)) = (&mut self.aliases, body) {
            let is_like_ours = |text: &str| ALIAS_PREFIXES.iter().any(|it| text.starts_with(it));
            aliases.may_capture |= body.match_indices('#').any(|(at, _)| is_like_ours(&body[at..]));
        }
    }

    pub fn attr(&mut self, attr: Attr) {
        self.untyped_attr(attr);
        self.type_suffix(attr);
    }

    /// Without the type of a number, where that is the one that a bare number has.
    fn short_attr(&mut self, attr: Attr) {
        let start = self.out.len();
        self.untyped_attr(attr);
        match self.cx.attr_kind(attr) {
            AttrKind::Integer { ty: Type::I64, .. } => {}
            AttrKind::Float { ty: Type::F64, .. } if !self.out[start..].starts_with("0x") => {}
            _ => self.type_suffix(attr),
        }
    }

    fn type_suffix(&mut self, attr: Attr) {
        let is_bool = matches!(self.cx.attr_kind(attr), AttrKind::Integer { ty: Type::I1, .. });
        if let Some(ty) = self.cx.attr_type(attr).filter(|_| !is_bool) {
            self.text(" : ");
            self.nested(|this| this.ty(ty));
        }
    }

    /// Without the `: type` that may end it.
    pub fn untyped_attr(&mut self, attr: Attr) {
        let prefix = match self.cx.attr_kind(attr) {
            AttrKind::AffineMap(_) => Some(0),
            AttrKind::IntegerSet(_) => Some(1),
            AttrKind::Location(_) => Some(2),
            _ => None,
        };
        // Other tools keep the body of a type they do not know as text, blind to aliases in it.
        match prefix.filter(|_| self.aliases.is_some() && self.open_types.is_empty()) {
            Some(prefix) => self.alias(attr, prefix),
            None => self.nested(|this| this.spell_attr(attr)),
        }
    }

    fn alias(&mut self, attr: Attr, prefix: usize) {
        let number = self.define_alias(attr, prefix);
        self.text(ALIAS_PREFIXES[prefix]);
        if number > 0 {
            self.unsigned(number);
        }
    }

    pub(super) fn define_alias(&mut self, attr: Attr, prefix: usize) -> u64 {
        if let Some(&number) = self.aliases.as_ref().and_then(|aliases| aliases.numbers.get(&attr))
        {
            return number;
        }
        let start = self.out.len();
        self.nested(|this| this.spell_attr(attr));
        let mut number = 0;
        if let Some(aliases) = &mut self.aliases {
            number = aliases.counts[prefix];
            aliases.counts[prefix] += 1;
            aliases.numbers.insert(attr, number);
            let mut digits = itoa::Buffer::new();
            let suffix = if number == 0 { "" } else { digits.format(number) };
            aliases.definitions[prefix].extend([
                ALIAS_PREFIXES[prefix],
                suffix,
                " = ",
                &self.out[start..],
                "\n",
            ]);
        }
        self.out.truncate(start);
        number
    }

    /// `name = attr, flag`
    pub fn entries<'n>(&mut self, entries: impl IntoIterator<Item = (&'n str, Attr)>) {
        self.commas(entries, |this, (name, attr)| {
            this.name(name);
            if !matches!(this.cx.attr_kind(attr), AttrKind::Unit) {
                this.text(" = ");
                this.attr(attr);
            }
        });
    }

    fn spell_attr(&mut self, attr: Attr) {
        let cx = self.cx;
        let closing = match cx.attr_kind(attr) {
            AttrKind::Unit => "unit",
            &(AttrKind::Integer { ty, bits } | AttrKind::Float { ty, bits }) => {
                return self.number(ty, bits);
            }
            AttrKind::BigInteger { literal, .. } => literal,
            AttrKind::String { bytes, .. } => return self.string(bytes),
            &AttrKind::Type(ty) => return self.ty(ty),
            AttrKind::Dialect { name, body, .. } => {
                return self.dialect_symbol("#", *name, body.as_deref());
            }
            AttrKind::SymbolRef(path) => {
                for (index, &name) in path.iter().enumerate() {
                    self.text(if index == 0 { "@" } else { "::@" });
                    self.name(cx.text(name));
                }
                ""
            }
            AttrKind::Array(items) => {
                self.text("[");
                self.commas(items.iter().copied(), Self::short_attr);
                "]"
            }
            AttrKind::Dictionary(fields) => {
                self.text("{");
                self.entries(fields.entries().iter().map(|&(name, attr)| (cx.text(name), attr)));
                "}"
            }
            AttrKind::Location(location) => {
                self.text("loc(");
                self.location(location);
                ")"
            }
            bracketed => {
                self.open_bracketed(bracketed);
                ">"
            }
        };
        self.text(closing);
    }

    /// All but the final `>` of an attribute of the form `keyword<...>`.
    fn open_bracketed(&mut self, kind: &AttrKind) {
        match kind {
            AttrKind::DenseArray { element, values } => {
                self.text("array<");
                self.ty(*element);
                self.text(if values.is_empty() { "" } else { ": " });
                self.commas(values.iter(), |this, &value| {
                    this.number(*element, (value as u64).into())
                });
            }
            AttrKind::WideArray { element, literal } => {
                self.text("array<");
                self.ty(*element);
                self.out.extend([": ", literal]);
            }
            AttrKind::Dense { ty, elements } => {
                self.text("dense<");
                self.elements(*ty, elements);
            }
            AttrKind::DenseText { literal, .. } => self.out.extend(["dense<", literal]),
            AttrKind::Sparse { literal, .. } => self.out.extend(["sparse<", literal]),
            AttrKind::Resource { key, .. } => {
                self.text("dense_resource<");
                self.name(self.cx.text(*key));
            }
            &AttrKind::Distinct { id, attr } => {
                self.display(format_args!("distinct[{id}]<"));
                if !matches!(self.cx.attr_kind(attr), AttrKind::Unit) {
                    self.attr(attr);
                }
            }
            AttrKind::AffineMap(map) => {
                self.text("affine_map<");
                self.affine_map(map);
            }
            AttrKind::IntegerSet(set) => {
                self.text("affine_set<");
                self.integer_set(set);
            }
            AttrKind::Strided { strides, offset } => {
                self.text("strided<[");
                self.commas(strides.iter().copied(), Self::dim);
                self.text("]");
                if *offset != Some(0) {
                    self.text(", offset: ");
                    self.dim(*offset);
                }
            }
            _ => {}
        }
    }

    /// The number of type `ty` that has these low bits.
    pub fn number(&mut self, ty: Type, bits: u128) {
        let width = self.cx.bit_width(ty).unwrap_or(128).clamp(1, 128);
        let top = bits << (128 - width);
        let bits = top >> (128 - width);
        match *self.cx.type_kind(ty) {
            _ if ty == Type::I1 => self.text(if bits == 0 { "false" } else { "true" }),
            TypeKind::Float(kind) => match float::decimal(kind, bits) {
                Some(text) => self.text(&text),
                None => self.display(format_args!("0x{bits:X}")),
            },
            TypeKind::Integer { signedness: Signedness::Unsigned, .. } => self.display(bits),
            _ => self.text(itoa::Buffer::new().format(top as i128 >> (128 - width))),
        }
    }

    fn elements(&mut self, ty: Type, elements: &[u128]) {
        let element = self.cx.element_type(ty);
        let sizes = self.cx.shape(ty).filter(|_| elements.len() > 1).unwrap_or_default();
        // How many lists have a boundary just before this element.
        let boundaries = |index: usize| {
            let spans = sizes.iter().rev().scan(1usize, |span, size| {
                *span = span.saturating_mul(size.unwrap_or(1) as usize);
                Some(*span)
            });
            spans.take_while(|&span| index.is_multiple_of(span)).count()
        };
        for (index, &bits) in elements.iter().enumerate() {
            self.text(if index == 0 { "" } else { ", " });
            self.out.extend(std::iter::repeat_n('[', boundaries(index)));
            self.number(element, bits);
            self.out.extend(std::iter::repeat_n(']', boundaries(index + 1)));
        }
    }

    /// A location inside another, or inside `loc(...)`.
    pub(super) fn location_attr(&mut self, attr: Attr) {
        match self.cx.attr_kind(attr) {
            AttrKind::Location(location)
                if self.aliases.is_none() || !self.open_types.is_empty() =>
            {
                self.nested(|this| this.location(location));
            }
            _ => self.attr(attr),
        }
    }

    pub(super) fn location(&mut self, location: &Location) {
        match location {
            Location::Unknown => self.text("unknown"),
            &Location::File { file, line, column } => {
                self.string(self.cx.text(file).as_bytes());
                self.display(format_args!(":{line}:{column}"));
            }
            Location::Range { file, span } => {
                let [line, column, last_line, last_column] = **span;
                self.location(&Location::File { file: *file, line, column });
                self.text(" to ");
                if last_line != line {
                    self.unsigned(last_line.into());
                }
                self.display(format_args!(":{last_column}"));
            }
            &Location::Named { name, child } => {
                self.string(self.cx.text(name).as_bytes());
                if *self.cx.attr_kind(child) != AttrKind::Location(Location::Unknown) {
                    self.text("(");
                    self.location_attr(child);
                    self.text(")");
                }
            }
            &Location::CallSite { callee, caller } => {
                self.text("callsite(");
                self.location_attr(callee);
                self.text(" at ");
                self.location_attr(caller);
                self.text(")");
            }
            Location::Fused { locations, metadata } => {
                self.text("fused");
                if let Some(metadata) = *metadata {
                    self.text("<");
                    self.attr(metadata);
                    self.text(">");
                }
                self.text("[");
                let locations =
                    self.cx.as_array(*locations).unwrap_or(std::slice::from_ref(locations));
                self.commas(locations.iter().copied(), Self::location_attr);
                self.text("]");
            }
        }
    }
}

impl Context {
    /// The text of a type, without aliases.
    pub fn type_to_string(&self, ty: Type) -> String {
        let mut writer = Writer::new(self);
        writer.ty(ty);
        writer.out
    }

    /// The text of an attribute, without aliases.
    pub fn attr_to_string(&self, attr: Attr) -> String {
        let mut writer = Writer::new(self);
        writer.attr(attr);
        writer.out
    }
}
