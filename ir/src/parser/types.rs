//! Types, and the spelling that dialect types and attributes share.

use super::cursor::{Alias, Lists, Parsed, Reader, continues_identifier, fail};
use crate::limits::MAX_ALIAS_EXPANSION;
use crate::limits::MAX_RANK;
use crate::{Attr, AttrKind, Dim, Fault, FloatKind, Signedness, Type, TypeKind};

const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// `dialect.name<body>` of a type or attribute.
pub(super) type DialectSymbol = (crate::Name, Option<Box<str>>);

impl<'a> Reader<'a> {
    pub fn ty(&mut self) -> Parsed<Type> {
        let word = self.peek_identifier();
        if let Some(ty) = self.scalar_type(word)? {
            self.advance_to(self.at + word.len());
            return Ok(ty);
        }
        self.nested(|this| match this.peek() {
            b'(' => this
                .function_type()
                .map(|(inputs, results)| this.cx.function_type(&inputs, &results)),
            b'!' => this.dialect_type(),
            _ => this.container_type(word),
        })
    }

    /// `: type`
    pub fn colon_type(&mut self) -> Parsed<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// One type or more, between commas.
    pub fn types(&mut self) -> Parsed<Vec<Type>> {
        self.separated(Self::ty)
    }

    /// `(inputs) -> results`
    pub fn function_type(&mut self) -> Parsed<(Vec<Type>, Vec<Type>)> {
        let inputs = self.list("()", Self::ty)?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }

    /// A function type, written out or through an alias.
    pub fn any_function_type(&mut self) -> Parsed<(Vec<Type>, Vec<Type>)> {
        let at = self.at;
        if self.peek() == b'(' {
            return self.function_type();
        }
        match self.cx.signature(self.ty()?) {
            Some((inputs, results)) => Ok((inputs.to_vec(), results.to_vec())),
            None => fail(at, "expected a function type"),
        }
    }

    /// What follows an arrow: a type, or several in parentheses.
    pub fn result_types(&mut self) -> Parsed<Vec<Type>> {
        if self.peek() == b'(' { self.list("()", Self::ty) } else { Ok(vec![self.ty()?]) }
    }

    /// `-> results`, or nothing.
    pub fn arrow_types(&mut self) -> Parsed<Vec<Type>> {
        Ok(self.after("->", Self::result_types)?.unwrap_or_default())
    }

    pub(super) fn scalar_type(&self, word: &str) -> Parsed<Option<Type>> {
        let (signedness, digits) = match word.as_bytes() {
            b"i32" => return Ok(Some(Type::I32)),
            b"i64" => return Ok(Some(Type::I64)),
            b"f32" => return Ok(Some(Type::F32)),
            b"index" => return Ok(Some(Type::INDEX)),
            b"none" => return Ok(Some(self.cx.ty(TypeKind::None))),
            [b'i', ..] => (Signedness::Signless, &word[1..]),
            [b's', b'i', ..] => (Signedness::Signed, &word[2..]),
            [b'u', b'i', ..] => (Signedness::Unsigned, &word[2..]),
            [b'f' | b'b', ..] | b"tf32" => {
                let kind = FloatKind::ALL.iter().find(|kind| kind.keyword() == word);
                return Ok(kind.copied().map(Type::float));
            }
            _ => return Ok(None),
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(None);
        }
        match digits.parse() {
            Ok(width @ 0..=MAX_INTEGER_WIDTH) => {
                Ok(Some(self.cx.ty(TypeKind::Integer { width, signedness })))
            }
            _ => fail(self.at, format!("an integer type has at most {MAX_INTEGER_WIDTH} bits")),
        }
    }

    fn container_type(&mut self, word: &str) -> Parsed<Type> {
        let contents = match word {
            "memref" => Self::memref,
            "tensor" => Self::tensor,
            "vector" => Self::vector,
            "complex" => Self::complex,
            "tuple" => Self::tuple,
            _ => return self.expected("a type"),
        };
        let spelling = self.plain_spelling(word);
        if let Some((text, &ty)) = spelling.and_then(|text| self.plain_types.get_key_value(text)) {
            self.advance_to(self.at + text.len());
            return Ok(ty);
        }
        self.advance_to(self.at + word.len());
        let ty = self.enclosed("<>", contents).map(|kind| self.cx.ty(kind))?;
        self.plain_types.extend(spelling.map(|text| (text, ty)));
        Ok(ty)
    }

    /// The text of the type at the cursor, if it is like `tensor<4x?xf32>`: nothing nests in it,
    /// so it means the same, and counts the same towards the limits, wherever it stands.
    fn plain_spelling(&self, keyword: &str) -> Option<&'a str> {
        let opening = self.at + keyword.len();
        let closing = self.scan(opening + 1, |byte| continues_identifier(byte) || byte == b'?');
        (self.byte(opening) == b'<' && self.byte(closing) == b'>')
            .then(|| &self.source[self.at..=closing])
    }

    fn element(&mut self, container: &str, allowed: fn(&TypeKind) -> bool) -> Parsed<Type> {
        let at = self.at;
        let ty = self.ty()?;
        match self.cx.type_kind(ty) {
            TypeKind::Integer { .. } | TypeKind::Float(_) => Ok(ty),
            kind if allowed(kind) => Ok(ty),
            _ => fail(at, format!("a {container} cannot hold {}", self.cx.type_to_string(ty))),
        }
    }

    fn complex(&mut self) -> Parsed<TypeKind> {
        self.element("complex number", |_| false).map(TypeKind::Complex)
    }

    fn tuple(&mut self) -> Parsed<TypeKind> {
        Ok(TypeKind::Tuple(if self.sees(">") { Box::default() } else { self.types()?.into() }))
    }

    fn size(&mut self) -> Parsed<Dim> {
        let at = self.at;
        match self.take(self.scan(at, |byte| byte.is_ascii_digit())).parse() {
            Ok(size) => Ok(Some(size)),
            Err(_) => fail(at, "expected a size that fits in 63 bits"),
        }
    }

    fn times(&mut self) -> Parsed {
        if self.peek() != b'x' {
            return self.expected("'x' after a size");
        }
        self.advance_to(self.at + 1);
        Ok(())
    }

    fn shape(&mut self) -> Parsed<Option<Box<[Dim]>>> {
        if self.eat("*") {
            return self.times().map(|()| None);
        }
        let mut shape = Vec::new();
        while matches!(self.peek(), b'?' | b'0'..=b'9') {
            self.check_rank(shape.len() + 1)?;
            shape.push(if self.eat("?") { None } else { self.size()? });
            self.times()?;
        }
        Ok(Some(shape.into()))
    }

    fn check_rank(&self, rank: usize) -> Parsed {
        if rank > MAX_RANK {
            return fail(
                self.at,
                format!("there are more dimensions than the limit of {MAX_RANK}"),
            );
        }
        Ok(())
    }

    fn vector(&mut self) -> Parsed<TypeKind> {
        let (mut shape, mut scalable) = (Vec::new(), Vec::new());
        while matches!(self.peek(), b'[' | b'0'..=b'9') {
            let at = self.at;
            let size = if self.peek() == b'[' {
                scalable.push(shape.len() as u32);
                self.enclosed("[]", Self::size)?
            } else {
                self.size()?
            };
            if size == Some(0) {
                return fail(at, "the sizes of a vector must be positive");
            }
            self.check_rank(shape.len() + 1)?;
            shape.push(size);
            self.times()?;
        }
        let element = self
            .element("vector", |kind| matches!(kind, TypeKind::Index | TypeKind::Dialect { .. }))?;
        Ok(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element })
    }

    fn tensor(&mut self) -> Parsed<TypeKind> {
        use TypeKind::{Function, MemRef, None, Tensor, Tuple};
        let shape = self.shape()?;
        let element = self.element("tensor", |kind| {
            !matches!(kind, None | Tuple(_) | Function { .. } | Tensor { .. } | MemRef { .. })
        })?;
        let at = self.at;
        let encoding = self.after(",", Self::attr)?;
        if shape.is_none() && encoding.is_some() {
            return fail(at, "a tensor without a rank has no encoding");
        }
        Ok(Tensor { shape, element, encoding })
    }

    fn memref(&mut self) -> Parsed<TypeKind> {
        use TypeKind::{Complex, Dialect, Future, Index, MemRef, ReturnPointer, Vector};
        let shape = self.shape()?;
        let element = self.element("memref", |kind| {
            matches!(kind, Index | Complex(_) | Vector { .. } | MemRef { .. } | Dialect { .. })
                || matches!(kind, Future(_) | ReturnPointer(_))
        })?;
        let (mut layout, mut space) = (None, None);
        while self.eat(",") {
            let at = self.at;
            let attr = self.attr()?;
            let dims = match self.cx.attr_kind(attr) {
                _ if space.is_some() => return fail(at, "nothing may follow the memory space"),
                AttrKind::AffineMap(map) => Some(map.dims as usize),
                AttrKind::Strided { strides, .. } => Some(strides.len()),
                // Only what comes after it tells another dialect's layout from its memory space.
                AttrKind::Dialect { .. } if self.sees(",") => shape.as_deref().map(<[_]>::len),
                AttrKind::Integer { .. }
                | AttrKind::String { .. }
                | AttrKind::Dictionary(_)
                | AttrKind::Dialect { .. } => {
                    space = Some(attr);
                    continue;
                }
                _ => return fail(at, "expected a layout or a memory space"),
            };
            if shape.is_none() || dims != shape.as_deref().map(<[_]>::len) {
                return fail(at, "the layout does not match the rank of the memref");
            }
            layout = Some(attr);
        }
        let is_identity =
            |&attr: &Attr| self.cx.as_affine_map(attr).is_some_and(|map| map.is_identity());
        layout.take_if(|attr| is_identity(attr));
        space.take_if(|&mut attr| self.cx.as_bits(attr) == Some(0));
        Ok(MemRef { shape, element, layout, space })
    }

    fn dialect_type(&mut self) -> Parsed<Type> {
        let start = self.at;
        let name = &self.source[start..self.suffix_end(start)];
        if Fault::TypeKeywordFirst.is_on() && name.starts_with("!RT.") && name != "!RT.future" {
            return self.expected("'future'");
        }
        let wrapper = match name {
            "!async.value" => TypeKind::AsyncValue,
            "!RT.future" => TypeKind::Future,
            "!RT.rtptr" => TypeKind::ReturnPointer,
            "!irsmith.rec" => return self.recursive_type(),
            "!async.token" | "!async.group" => {
                self.advance_to(start + name.len());
                let is_token = name == "!async.token";
                return Ok(self.cx.ty(if is_token {
                    TypeKind::AsyncToken
                } else {
                    TypeKind::AsyncGroup
                }));
            }
            _ if self.is_alias(start) => {
                let alias = self.type_aliases.get(name).copied();
                return self.use_alias(name, alias);
            }
            _ => {
                let (name, body) = self.dialect_symbol()?;
                return Ok(self.cx.ty(TypeKind::Dialect { name, body }));
            }
        };
        self.advance_to(start + name.len());
        self.enclosed("<>", Self::ty).map(|payload| self.cx.ty(wrapper(payload)))
    }

    /// `!irsmith.rec<name, body>`, or `!irsmith.rec<name>` inside that body.
    fn recursive_type(&mut self) -> Parsed<Type> {
        let at = self.at;
        self.prefixed(b'!', "a type")?;
        self.expect("<")?;
        let name = self.cx.name(&self.identifier_or_string("the name of a type")?);
        let ty = self.cx.ty(TypeKind::Recursive(name));
        if self.eat(",") {
            self.open_types.push(name);
            let body = self.ty()?;
            self.open_types.pop();
            if !self.cx.set_recursive_body(ty, body) {
                return fail(at, "this name already stands for a type with another body");
            }
        } else if !self.open_types.contains(&name) {
            return fail(at, "outside its own body, a recursive type needs its body");
        }
        self.expect(">").map(|()| ty)
    }

    /// Whether the `#` or `!` at `sigil` starts the name of an alias.
    pub(super) fn is_alias(&self, sigil: usize) -> bool {
        let end = self.suffix_end(sigil);
        !self.source[sigil..end].contains('.') && self.byte(end) != b'<'
    }

    pub(super) fn use_alias<T>(&mut self, name: &str, alias: Option<Alias<T>>) -> Parsed<T> {
        let Some(alias) = alias else {
            return fail(self.at, format!("the alias '{name}' is not defined"));
        };
        self.reach(alias.depth.saturating_sub(1))?;
        self.expand(alias.size)?;
        self.advance_to(self.at + name.len());
        Ok(alias.target)
    }

    fn expand(&mut self, size: usize) -> Parsed {
        self.expanded += size;
        if self.expanded > MAX_ALIAS_EXPANSION {
            return fail(
                self.at,
                format!("aliases expand past the limit of {MAX_ALIAS_EXPANSION} bytes"),
            );
        }
        Ok(())
    }

    /// The body is kept as written, except that aliases are written out: their definitions are not
    /// kept.
    pub(super) fn dialect_symbol(&mut self) -> Parsed<DialectSymbol> {
        let name_end = self.suffix_end(self.at);
        let name = &self.source[self.at + 1..name_end];
        let dialect = name.split('.').next().unwrap_or_default();
        if !dialect.bytes().all(continues_identifier)
            || dialect.bytes().next().is_none_or(|it| it.is_ascii_digit())
        {
            return fail(self.at, "expected the name of a dialect");
        }
        if self.byte(name_end) != b'<' {
            self.advance_to(name_end);
            return Ok((self.cx.name(name), None));
        }
        let mut sigils = Vec::new();
        let end = self.balanced_end(name_end, |at| sigils.push(at))?;
        let (mut body, mut copied) = (String::new(), name_end + 1);
        sigils.retain(|&at| self.is_alias(at));
        for at in sigils {
            let alias = &self.source[at..self.suffix_end(at)];
            let text = if let Some(&Alias { target, size, .. }) = self.attr_aliases.get(alias) {
                self.expand(size).map(|()| self.cx.attr_to_string(target))?
            } else if let Some(&Alias { target, size, .. }) = self.type_aliases.get(alias) {
                self.expand(size).map(|()| self.cx.type_to_string(target))?
            } else {
                continue;
            };
            body.extend([&self.source[copied..at], &text]);
            copied = at + alias.len();
        }
        body.push_str(self.source.get(copied..end - 1).unwrap_or_default());
        self.advance_to(end);
        Ok((self.cx.name(name), Some(body.into())))
    }
}
