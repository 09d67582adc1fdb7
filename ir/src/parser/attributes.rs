//! Attributes and locations.

use super::cursor::{Lists, Parsed, Reader, fail};
use crate::dialects::enums::EnumAttr;
use crate::{Attr, AttrKind, DYNAMIC, Dictionary, Dim, Location, Type, TypeKind};

impl Reader<'_> {
    pub fn attr(&mut self) -> Parsed<Attr> {
        self.nested(|this| {
            let kind = match this.peek() {
                b'0'..=b'9' | b'-' => return this.number_attr(None),
                b'#' => return this.dialect_attr(),
                b'[' => AttrKind::Array(this.list("[]", Self::attr)?.into()),
                b'{' => AttrKind::Dictionary(this.dictionary()?),
                b'"' => AttrKind::String { bytes: this.string()?.into(), ty: this.type_suffix()? },
                b'@' => this.symbol_reference()?,
                b'(' | b'!' => AttrKind::Type(this.ty()?),
                _ => return this.keyword_attr(),
            };
            Ok(this.cx.attr(kind))
        })
    }

    fn type_suffix(&mut self) -> Parsed<Option<Type>> {
        Ok(self.after(":", Self::ty)?.filter(|&ty| *self.cx.type_kind(ty) != TypeKind::None))
    }

    fn keyword_attr(&mut self) -> Parsed<Attr> {
        let word = self.peek_identifier();
        let rule: fn(&mut Self) -> Parsed<AttrKind> = match word {
            "unit" => |_| Ok(AttrKind::Unit),
            "true" => |_| Ok(AttrKind::Integer { ty: Type::I1, bits: 1 }),
            "false" => |_| Ok(AttrKind::Integer { ty: Type::I1, bits: 0 }),
            "affine_map" => |this| this.enclosed("<>", Self::affine_map).map(AttrKind::AffineMap),
            "affine_set" => |this| this.enclosed("<>", Self::integer_set).map(AttrKind::IntegerSet),
            "loc" => |this| this.enclosed("()", Self::location).map(AttrKind::Location),
            "strided" => |this| this.enclosed("<>", Self::strided),
            "array" => |this| this.enclosed("<>", Self::dense_array),
            "dense" => |this| this.dense(None),
            "sparse" => |this| this.sparse(None),
            "dense_resource" => |this| this.resource(None),
            "distinct" => Self::distinct,
            "tensor" | "memref" | "vector" | "tuple" | "complex" => return self.type_attr(),
            _ if self.scalar_type(word)?.is_some() => return self.type_attr(),
            _ => return self.expected("an attribute"),
        };
        self.advance_to(self.at + word.len());
        rule(self).map(|kind| self.cx.attr(kind))
    }

    fn type_attr(&mut self) -> Parsed<Attr> {
        self.ty().map(|ty| self.cx.type_attr(ty))
    }

    /// Elements of type `ty`, which the text leaves out.
    pub fn elements_of(&mut self, ty: Type) -> Parsed<Attr> {
        let kind = if self.eat("dense") {
            self.dense(Some(ty))?
        } else if self.eat("sparse") {
            self.sparse(Some(ty))?
        } else if self.eat("dense_resource") {
            self.resource(Some(ty))?
        } else {
            return self.attr();
        };
        Ok(self.cx.attr(kind))
    }

    /// `{name = attr, flag}`
    pub fn dictionary(&mut self) -> Parsed<Dictionary> {
        let mut dictionary = Dictionary::default();
        self.entries_into(&mut dictionary)?;
        Ok(dictionary)
    }

    pub(super) fn entries_into(&mut self, dictionary: &mut Dictionary) -> Parsed {
        self.list("{}", |this| {
            let at = this.at;
            let name = this.identifier_or_string("the name of an attribute")?;
            if name.is_empty() {
                return fail(at, "the name of an attribute cannot be empty");
            }
            let attr = this.after("=", Self::attr)?.unwrap_or_else(|| this.cx.attr(AttrKind::Unit));
            match dictionary.insert(this.cx, &name, attr) {
                Some(_) => fail(at, format!("the attribute '{name}' is given twice")),
                None => Ok(()),
            }
        })
        .map(drop)
    }

    fn symbol_reference(&mut self) -> Parsed<AttrKind> {
        let mut path = vec![self.cx.name(&self.symbol_name()?)];
        while self.eat("::") {
            path.push(self.cx.name(&self.symbol_name()?));
        }
        Ok(AttrKind::SymbolRef(path.into()))
    }

    fn dialect_attr(&mut self) -> Parsed<Attr> {
        let at = self.at;
        if self.is_alias(at) {
            let name = &self.source[at..self.suffix_end(at)];
            return self.use_alias(name, self.attr_aliases.get(name).copied());
        }
        let (name, mut body) = self.dialect_symbol()?;
        if let Some(text) = &mut body
            && let Some(known) = EnumAttr::find(self.cx.text(name), text)
        {
            match known.canonical(super::legacy::renamed_case(known, text)) {
                Some(canonical) => *text = canonical.into(),

                None => return fail(at, format!("expected one of {}", known.cases.join(", "))),
            }
        }
        Ok(self.cx.attr(AttrKind::Dialect { name, body, ty: self.type_suffix()? }))
    }

    fn stride(&mut self) -> Parsed<Dim> {
        if self.eat("?") { Ok(None) } else { Ok(Some(self.integer()?).filter(|&n| n != DYNAMIC)) }
    }

    fn strided(&mut self) -> Parsed<AttrKind> {
        let strides = self.list("[]", Self::stride)?.into();
        let offset = self.after(",", |this| {
            this.expect("offset")?;
            this.expect(":")?;
            this.stride()
        })?;
        Ok(AttrKind::Strided { strides, offset: offset.unwrap_or(Some(0)) })
    }

    fn distinct(&mut self) -> Parsed<AttrKind> {
        let at = self.at;
        let id = self.enclosed("[]", Self::unsigned)?;
        let attr = self.enclosed("<>", |this| {
            if this.sees(">") { Ok(this.cx.attr(AttrKind::Unit)) } else { this.attr() }
        })?;
        if *self.distinct.entry(id).or_insert(attr) != attr {
            return fail(at, format!("distinct[{id}] already stands for another attribute"));
        }
        Ok(AttrKind::Distinct { id, attr })
    }

    fn location_attr(&mut self) -> Parsed<Attr> {
        self.nested(Self::location).map(|location| self.cx.attr(AttrKind::Location(location)))
    }

    /// What stands inside `loc(...)`.
    pub(super) fn location(&mut self) -> Parsed<Location> {
        let at = self.at;
        if self.peek() == b'#' {
            // Not `attr`, or a location would be a level deeper for having an alias.
            let attr = self.dialect_attr()?;
            return self.as_location(attr, at);
        }
        if self.eat("unknown") {
            return Ok(Location::Unknown);
        }
        if self.eat("callsite") {
            return self.enclosed("()", |this| {
                let callee = this.location_attr()?;
                this.expect("at")?;
                Ok(Location::CallSite { callee, caller: this.location_attr()? })
            });
        }
        if self.eat("fused") {
            let metadata = self.sees("<").then(|| self.enclosed("<>", Self::attr)).transpose()?;
            return Ok(Location::Fused {
                metadata,
                locations: self.cx.array_attr(self.list("[]", Self::location_attr)?),
            });
        }
        if self.peek() != b'"' {
            return self.expected("a location");
        }
        let name = self.cx.name(&self.utf8_string()?);
        if self.eat(":") {
            return self.file_location(name);
        }
        let child = if self.sees("(") {
            self.enclosed("()", Self::location_attr)?
        } else {
            self.cx.attr(AttrKind::Location(Location::Unknown))
        };
        Ok(Location::Named { name, child })
    }

    pub(super) fn as_location(&self, attr: Attr, at: usize) -> Parsed<Location> {
        match self.cx.attr_kind(attr) {
            AttrKind::Location(location) => Ok(location.clone()),
            // A dialect may define locations of its own. One is kept as the metadata of none.
            AttrKind::Dialect { .. } => {
                Ok(Location::Fused { locations: self.cx.array_attr([]), metadata: Some(attr) })
            }
            _ => fail(at, "expected a location"),
        }
    }

    fn file_location(&mut self, file: crate::Name) -> Parsed<Location> {
        let line = self.unsigned()?;
        let column = self.after(":", Self::unsigned)?.unwrap_or(0);
        if !self.eat("to") {
            return Ok(Location::File { file, line, column });
        }
        let last_line = if self.sees(":") { line } else { self.unsigned()? };
        self.expect(":")?;
        Ok(Location::Range { file, span: Box::new([line, column, last_line, self.unsigned()?]) })
    }
}
