//! Attributes, locations among them.

use crate::dialects::enums::EnumAttr;
use crate::{AffineMap, Context, Dictionary, Dim, IntegerSet, Name, Signedness, Type, TypeKind};

/// A uniqued attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Attr(u32);

/// What an [`Attr`] is. Numbers are bit patterns, zero above the width of their type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in MLIR's syntax")]
pub enum AttrKind {
    /// `unit`
    Unit,
    /// `7 : i32` or `true`, of at most 128 bits.
    Integer { ty: Type, bits: u128 },
    /// `1.5 : f32`
    Float { ty: Type, bits: u128 },
    /// `"text"`, which need not be UTF-8, with an optional `: type`.
    String { bytes: Box<[u8]>, ty: Option<Type> },
    /// A type used as an attribute.
    Type(Type),
    /// `[a, b]`
    Array(Box<[Attr]>),
    /// `{name = a}`
    Dictionary(Dictionary),
    /// `@outer::@inner`
    SymbolRef(Box<[Name]>),
    /// `array<i64: 1, 2>`. Integers are sign-extended, except `i1`; floats are their bits.
    DenseArray { element: Type, values: Box<[i64]> },
    /// `array<i128: literal>`, of elements wider than 64 bits.
    WideArray { element: Type, literal: Box<str> },
    /// `dense<[1, 2]> : tensor<2xi32>` in row-major order. A splat holds a single element.
    Dense { ty: Type, elements: Box<[u128]> },
    /// An integer that needs more than 128 bits, as its literal.
    BigInteger { ty: Type, literal: Box<str> },
    /// `dense<literal> : ty` of strings, complex numbers or integers wider than 128 bits.
    DenseText { ty: Type, literal: Box<str> },
    /// `sparse<indices, values> : ty`, each part as its literal.
    Sparse { ty: Type, literal: Box<str> },
    /// `dense_resource<key> : ty`
    Resource { ty: Type, key: Name },
    /// `distinct[id]<attr>`
    Distinct { id: u64, attr: Attr },
    /// `affine_map<...>`
    AffineMap(AffineMap),
    /// `affine_set<...>`
    IntegerSet(IntegerSet),
    /// `strided<[4, 1], offset: ?>`
    Strided { strides: Box<[Dim]>, offset: Dim },
    /// `loc(...)`
    Location(Location),
    /// Any `#dialect.name<body> : type`, kept as written.
    Dialect { name: Name, body: Option<Box<str>>, ty: Option<Type> },
}

/// Where an op or block argument came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in MLIR's syntax")]
pub enum Location {
    /// `unknown`
    #[default]
    Unknown,
    /// `"file":line:column`
    File { file: Name, line: u32, column: u32 },
    /// `"file":line:column to line:column`. The four numbers are out of line to keep ops small.
    Range { file: Name, span: Box<[u32; 4]> },
    /// `"name"(child)`
    Named { name: Name, child: Attr },
    /// `callsite(callee at caller)`
    CallSite { callee: Attr, caller: Attr },
    /// `fused<metadata>[locations]`, where `locations` is an [`AttrKind::Array`] of them, or just one.
    Fused { locations: Attr, metadata: Option<Attr> },
}

fn truncate(value: u128, width: u32) -> u128 {
    value & u128::MAX.checked_shr(128u32.saturating_sub(width)).unwrap_or(0)
}

impl Context {
    /// The handle of an attribute.
    pub fn attr(&self, kind: AttrKind) -> Attr {
        Attr(self.attributes.intern(kind))
    }

    /// What `attr` is.
    #[inline]
    pub fn attr_kind(&self, attr: Attr) -> &AttrKind {
        self.attributes.get(attr.0)
    }

    /// `value : ty`, wrapped to the width of `ty`.
    pub fn int_attr(&self, ty: Type, value: i128) -> Attr {
        self.number_attr(ty, value as u128)
    }

    /// The integer or float of type `ty` that has these low bits.
    pub fn number_attr(&self, ty: Type, bits: u128) -> Attr {
        let bits = truncate(bits, self.bit_width(ty).unwrap_or(128));
        self.attr(if ty.is_float() {
            AttrKind::Float { ty, bits }
        } else {
            AttrKind::Integer { ty, bits }
        })
    }

    /// `"text"`
    pub fn string_attr(&self, text: &str) -> Attr {
        self.attr(AttrKind::String { bytes: text.as_bytes().into(), ty: None })
    }

    /// `ty` as an attribute.
    pub fn type_attr(&self, ty: Type) -> Attr {
        self.attr(AttrKind::Type(ty))
    }

    /// `@name`
    pub fn symbol_attr(&self, name: &str) -> Attr {
        self.attr(AttrKind::SymbolRef(Box::new([self.name(name)])))
    }

    /// `[items]`
    pub fn array_attr(&self, items: impl IntoIterator<Item = Attr>) -> Attr {
        self.attr(AttrKind::Array(items.into_iter().collect()))
    }

    /// `array<element: values>`
    pub fn dense_array_attr(&self, element: Type, values: impl IntoIterator<Item = i64>) -> Attr {
        self.attr(AttrKind::DenseArray { element, values: values.into_iter().collect() })
    }

    /// `dense<elements> : ty`, from the low bits of every element or of the one that all share.
    pub fn dense_attr(&self, ty: Type, elements: impl IntoIterator<Item = u128>) -> Attr {
        let width = self.bit_width(self.element_type(ty)).unwrap_or(128);
        let mut elements: Vec<_> = elements.into_iter().map(|bits| truncate(bits, width)).collect();
        if elements.windows(2).all(|pair| pair[0] == pair[1]) {
            elements.truncate(1);
        }
        self.attr(AttrKind::Dense { ty, elements: elements.into() })
    }

    /// `affine_map<map>`
    pub fn affine_map_attr(&self, map: AffineMap) -> Attr {
        self.attr(AttrKind::AffineMap(map))
    }

    /// `#name<cases>`, such as `#arith.overflow<nsw, nuw>`, spelt as MLIR would print it.
    pub fn enum_attr(&self, name: &str, cases: &str) -> Attr {
        let canonical = EnumAttr::find(name, cases).and_then(|known| known.canonical(cases));
        let cases = canonical.as_deref().unwrap_or(cases);
        self.attr(AttrKind::Dialect { name: self.name(name), body: Some(cases.into()), ty: None })
    }

    /// The value of an integer attribute, sign-extended unless its type is unsigned.
    pub fn as_int(&self, attr: Attr) -> Option<i128> {
        let &AttrKind::Integer { ty, bits } = self.attr_kind(attr) else { return None };
        if let TypeKind::Integer { signedness: Signedness::Unsigned, .. } = self.type_kind(ty) {
            return bits.try_into().ok();
        }
        let unused = 128 - self.bit_width(ty)?.clamp(1, 128);
        Some(((bits << unused) as i128) >> unused)
    }

    /// The bits of an integer or float attribute.
    pub fn as_bits(&self, attr: Attr) -> Option<u128> {
        match *self.attr_kind(attr) {
            AttrKind::Integer { bits, .. } | AttrKind::Float { bits, .. } => Some(bits),
            _ => None,
        }
    }

    /// The text of a string attribute that is UTF-8.
    pub fn as_str(&self, attr: Attr) -> Option<&str> {
        match self.attr_kind(attr) {
            AttrKind::String { bytes, .. } => std::str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    /// The type that a type attribute holds.
    pub fn as_type(&self, attr: Attr) -> Option<Type> {
        match *self.attr_kind(attr) {
            AttrKind::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The name in a symbol reference that is not nested.
    pub fn as_symbol(&self, attr: Attr) -> Option<&str> {
        match self.attr_kind(attr) {
            AttrKind::SymbolRef(path) if path.len() == 1 => Some(self.text(path[0])),
            _ => None,
        }
    }

    /// The items of an array attribute.
    pub fn as_array(&self, attr: Attr) -> Option<&[Attr]> {
        match self.attr_kind(attr) {
            AttrKind::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The values of a dense array.
    pub fn as_dense_array(&self, attr: Attr) -> Option<&[i64]> {
        match self.attr_kind(attr) {
            AttrKind::DenseArray { values, .. } => Some(values),
            _ => None,
        }
    }

    /// The map that an affine map attribute holds.
    pub fn as_affine_map(&self, attr: Attr) -> Option<&AffineMap> {
        match self.attr_kind(attr) {
            AttrKind::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    /// The comma-separated cases of an attribute like `#arith.overflow<nsw, nuw>`, less `none`.
    pub fn enum_cases(&self, attr: Attr) -> impl Iterator<Item = &str> {
        let body = match self.attr_kind(attr) {
            AttrKind::Dialect { body: Some(body), .. } => body,
            _ => "",
        };
        body.split(',').map(str::trim).filter(|case| !matches!(*case, "" | "none"))
    }

    /// The type of a number, of elements, or of another attribute written with `: type`.
    pub fn attr_type(&self, attr: Attr) -> Option<Type> {
        match *self.attr_kind(attr) {
            AttrKind::Integer { ty, .. }
            | AttrKind::Float { ty, .. }
            | AttrKind::BigInteger { ty, .. }
            | AttrKind::DenseText { ty, .. }
            | AttrKind::Sparse { ty, .. }
            | AttrKind::Resource { ty, .. }
            | AttrKind::Dense { ty, .. } => Some(ty),
            AttrKind::String { ty, .. } | AttrKind::Dialect { ty, .. } => ty,
            _ => None,
        }
    }
}
