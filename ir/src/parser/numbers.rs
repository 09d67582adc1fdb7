//! Numbers, and the attributes that hold many of them.

use super::cursor::{Lists, Parsed, Reader, fail, hex_byte};
use crate::limits::MAX_TENSOR_ELEMENTS;
use crate::{Attr, AttrKind, Signedness, Type, TypeKind, float};

/// A number as written, before its type is known.
#[derive(Clone, Copy)]
struct Literal<'a> {
    at: usize,
    negative: bool,
    digits: &'a str,
}

impl Literal<'_> {
    fn is_float(self) -> bool {
        self.digits.contains('.')
    }

    fn magnitude(self) -> Option<u128> {
        match self.digits.strip_prefix("0x") {
            Some(hex) => u128::from_str_radix(hex, 16).ok(),
            None => self.digits.parse().ok(),
        }
    }

    /// A lower bound on the bits that the magnitude needs.
    fn least_width(self) -> usize {
        let (digits, bits) =
            self.digits.strip_prefix("0x").map_or((self.digits, 3.32), |hex| (hex, 4.0));
        (digits.trim_start_matches('0').len().saturating_sub(1) as f64 * bits) as usize
    }
}

fn mask(width: u32) -> u128 {
    u128::MAX.checked_shr(128u32.saturating_sub(width)).unwrap_or(0)
}

impl<'a> Reader<'a> {
    fn literal(&mut self) -> Parsed<Literal<'a>> {
        let at = self.at;
        let negative = self.eat("-");
        let digits = |from| self.scan(from, |byte| byte.is_ascii_digit());
        let mut end = digits(self.at);
        if end == self.at {
            return self.expected("a number");
        }
        if self.sees("0x") && self.byte(end + 1).is_ascii_hexdigit() {
            end = self.scan(end + 1, |byte| byte.is_ascii_hexdigit());
        } else if self.byte(end) == b'.' {
            end = digits(end + 1);
            let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            if matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit() {
                end = digits(exponent);
            }
        }
        Ok(Literal { at, negative, digits: self.take(end) })
    }

    pub fn integer(&mut self) -> Parsed<i64> {
        let literal = self.literal()?;
        let magnitude = literal.magnitude().and_then(|it| i128::try_from(it).ok());
        match magnitude.map(|it| i64::try_from(if literal.negative { -it } else { it })) {
            Some(Ok(value)) => Ok(value),
            _ => fail(literal.at, "expected an integer that fits in 64 bits"),
        }
    }

    /// An integer of 64 bits, read as signed even if it is written as unsigned.
    pub fn wrapping_integer(&mut self) -> Parsed<i64> {
        if self.sees("-") { self.integer() } else { self.unsigned().map(u64::cast_signed) }
    }

    pub(super) fn unsigned<T: TryFrom<u128>>(&mut self) -> Parsed<T> {
        let literal = self.literal()?;
        match literal.magnitude().filter(|_| !literal.negative).map(T::try_from) {
            Some(Ok(value)) => Ok(value),
            _ => fail(
                literal.at,
                format!("expected an unsigned integer of {} bits", size_of::<T>() * 8),
            ),
        }
    }

    /// The bits of `literal` as a number of type `ty`. Of a wide integer, only checks the size.
    fn bits(&self, literal: Literal, ty: Type) -> Parsed<u128> {
        let wrong =
            |problem: &str| fail(literal.at, format!("{problem} {}", self.cx.type_to_string(ty)));
        let (width, signedness) = match *self.cx.type_kind(ty) {
            TypeKind::Float(kind) if literal.is_float() => {
                let value: f64 = literal.digits.parse().unwrap_or_default();
                return Ok(float::encode(kind, if literal.negative { -value } else { value }));
            }
            TypeKind::Float(kind) => {
                return match literal.magnitude().filter(|&bits| bits <= mask(kind.width())) {
                    Some(bits) if literal.digits.starts_with("0x") && !literal.negative => Ok(bits),
                    _ => wrong("expected a number with a point, or the hexadecimal bits, of an"),
                };
            }
            _ if literal.is_float() => return wrong("a number with a point cannot have the type"),
            TypeKind::Integer { width, signedness } => (width, signedness),
            TypeKind::Index => (64, Signedness::Signed),
            _ => return wrong("a number cannot have the type"),
        };
        let half = mask(width.saturating_sub(1));
        let fits = |magnitude: &u128| match signedness {
            _ if literal.negative => width > 0 && (1..=half + 1).contains(magnitude),
            Signedness::Signed => *magnitude <= half,
            _ => *magnitude <= mask(width),
        };
        if literal.negative && signedness == Signedness::Unsigned {
            return wrong("a negative number cannot have the type");
        }
        if width > 128 && literal.least_width() < width as usize {
            return Ok(0);
        }
        match literal.magnitude().filter(|it| width <= 128 && fits(it)) {
            Some(magnitude) if literal.negative => Ok(magnitude.wrapping_neg() & mask(width)),
            Some(magnitude) => Ok(magnitude),
            None => wrong("this number is out of range for"),
        }
    }

    /// A number of type `ty`; without that, one that may be followed by its type.
    pub fn number_attr(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let literal = self.literal()?;
        let usual = if literal.is_float() { Type::F64 } else { Type::I64 };
        let ty = match ty {
            Some(ty) => ty,
            None => self.after(":", Self::ty)?.unwrap_or(usual),
        };
        if ty.scalar().is_none() && self.cx.is_placeholder(ty) {
            // What the digits mean is settled when the type is.
            let digits = [if literal.negative { "-" } else { "" }, literal.digits].concat();
            return Ok(self
                .cx
                .attr(AttrKind::String { bytes: digits.as_bytes().into(), ty: Some(ty) }));
        }
        let bits = self.bits(literal, ty)?;
        if self.cx.bit_width(ty) > Some(128) {
            let literal = [if literal.negative { "-" } else { "" }, literal.digits].concat().into();
            return Ok(self.cx.attr(AttrKind::BigInteger { ty, literal }));
        }
        Ok(self.cx.number_attr(ty, bits))
    }

    fn scalar(&mut self, ty: Type) -> Parsed<u128> {
        let at = self.at;
        match self.peek_identifier() {
            word @ ("true" | "false") if self.cx.bit_width(ty) == Some(1) => {
                self.advance_to(at + word.len());
                Ok((word == "true").into())
            }
            _ => self.literal().and_then(|literal| self.bits(literal, ty)),
        }
    }

    /// The inside of `array<...>`.
    pub(super) fn dense_array(&mut self) -> Parsed<AttrKind> {
        let at = self.at;
        let element = self.ty()?;
        let width = match self.cx.bit_width(element) {
            Some(width) if element != Type::INDEX && (width == 1 || width % 8 == 0) => width,
            _ => return fail(at, "an array holds i1, or integers or floats of whole bytes"),
        };
        let is_bool = width == 1;
        let start = self.at;
        let bits = self.after(":", |this| {
            this.separated(|this| match this.peek() {
                b't' | b'f' => this.scalar(element),
                _ if is_bool => this.expected("true or false"),
                _ => this.scalar(element),
            })
        })?;
        if width > 64 && bits.is_some() {
            let literal = self.source[start + 1..self.previous_end].trim().into();
            return Ok(AttrKind::WideArray { element, literal });
        }
        let unused = if is_bool || element.is_float() { 0 } else { 64 - width.clamp(1, 64) };
        let extend = |bits: u128| (bits as i64) << unused >> unused;
        Ok(AttrKind::DenseArray {
            element,
            values: bits.into_iter().flatten().map(extend).collect(),
        })
    }

    /// Reads `<...> : type`. The type comes last, so `contents` is run on a second visit.
    fn typed_body<T>(
        &mut self,
        ty: Option<Type>,
        contents: impl FnOnce(&mut Self, Type) -> Parsed<T>,
    ) -> Parsed<T> {
        let start = self.at;
        self.expect("<")?;
        while !self.eat(">") {
            let next = self.scan(self.at, |byte| !matches!(byte, b'>' | b'"' | b'/'));
            match self.byte(next) {
                b'"' => self.advance_to(self.string_end(next)?),
                _ if next > self.at => self.advance_to(next),
                _ => return self.expected("'>'"),
            }
        }
        let type_at = self.at;
        let ty = ty.map_or_else(|| self.colon_type(), Ok)?;
        if !self.cx.has_static_shape(ty) {
            return fail(type_at, "elements need a type with a static shape");
        }
        let end = self.previous_end;
        self.at = start;
        let result = self.enclosed("<>", |this| contents(this, ty))?;
        self.advance_to(end);
        Ok(result)
    }

    pub(super) fn dense(&mut self, ty: Option<Type>) -> Parsed<AttrKind> {
        self.typed_body(ty, |this, ty| {
            let start = this.at;
            let element = this.cx.element_type(ty);
            let count = this.cx.element_count(ty).map_or(usize::MAX, |count| count as usize);
            let mut elements = Vec::new();
            if this.sees(">") && count == 0 {
                return Ok(AttrKind::Dense { ty, elements: Box::default() });
            }
            if this.peek() == b'"' && this.byte_width(element).is_some() {
                elements = this.hexadecimal(element, count)?;
            } else {
                let shape = this.element_tree(element, &mut elements)?;
                let declared = this.cx.shape(ty).unwrap_or_default().iter().flatten();
                if !shape.is_empty() && !shape.iter().rev().eq(declared) {
                    return fail(start, "the shape of these elements is not that of their type");
                }
            }
            if this.cx.bit_width(element).is_none_or(|width| width > 128) {
                let literal = this.source[start..this.previous_end].into();
                return Ok(AttrKind::DenseText { ty, literal });
            }
            if elements.windows(2).all(|pair| pair[0] == pair[1]) {
                elements.truncate(1);
            }
            Ok(AttrKind::Dense { ty, elements: elements.into() })
        })
    }

    /// Reads one element or nested lists of them, and returns their shape, innermost size first.
    fn element_tree(&mut self, ty: Type, elements: &mut Vec<u128>) -> Parsed<Vec<i64>> {
        if self.peek() != b'[' {
            if elements.len() >= MAX_TENSOR_ELEMENTS {
                return too_many_elements(self.at);
            }
            elements.push(self.one_element(ty)?);
            return Ok(Vec::new());
        }
        let (mut shape, mut length) = (Vec::new(), 0);
        self.list("[]", |this| {
            let at = this.at;
            let inner = this.nested(|this| this.element_tree(ty, elements))?;
            if length > 0 && inner != shape {
                return fail(at, "this item has another shape than the one before it");
            }
            (shape, length) = (inner, length + 1);
            Ok(())
        })?;
        shape.push(length);
        Ok(shape)
    }

    fn one_element(&mut self, ty: Type) -> Parsed<u128> {
        match *self.cx.type_kind(ty) {
            TypeKind::Complex(part) => self.enclosed("()", |this| {
                this.scalar(part)?;
                this.expect(",")?;
                this.scalar(part)
            }),
            _ if self.cx.bit_width(ty).is_some() => self.scalar(ty),
            _ => self.string().map(|_| 0),
        }
    }

    fn byte_width(&self, ty: Type) -> Option<usize> {
        match *self.cx.type_kind(ty) {
            TypeKind::Complex(part) => self.byte_width(part).map(|bytes| bytes * 2),
            _ => self.cx.bit_width(ty).map(|width| width.div_ceil(8) as usize),
        }
    }

    fn hex_string(&mut self) -> Parsed<Vec<u8>> {
        let at = self.at;
        let text = self.string()?;
        let digits = text.strip_prefix(b"0x").filter(|digits| digits.len() % 2 == 0);
        let bytes =
            digits.and_then(|it| it.chunks(2).map(|pair| hex_byte(pair[0], pair[1])).collect());
        bytes.map_or_else(|| fail(at, "expected \"0x\" and pairs of hexadecimal digits"), Ok)
    }

    /// Little-endian elements in a string. Those of one bit are packed eight to a byte.
    fn hexadecimal(&mut self, ty: Type, count: usize) -> Parsed<Vec<u128>> {
        let at = self.at;
        let bytes = self.hex_string()?;
        let width = self.cx.bit_width(ty).unwrap_or(128);
        let size = self.byte_width(ty).unwrap_or(1).max(1);
        let is_splat = if width == 1 { matches!(*bytes, [0 | 0xff]) } else { bytes.len() == size };
        let count = if is_splat { 1 } else { count };
        if bytes.len() != if width == 1 { count.div_ceil(8) } else { count.saturating_mul(size) } {
            return fail(at, "this data is not as long as its type needs");
        }
        if count > MAX_TENSOR_ELEMENTS {
            return too_many_elements(at);
        }
        let element = |index: usize| match width {
            1 => u128::from(bytes[index / 8] >> (index % 8)),
            _ => bytes[index * size..][..size]
                .iter()
                .rfold(0, |bits, &byte| bits << 8 | u128::from(byte)),
        };
        Ok((0..count).map(|index| element(index) & mask(width)).collect())
    }

    pub(super) fn sparse(&mut self, ty: Option<Type>) -> Parsed<AttrKind> {
        self.typed_body(ty, |this, ty| {
            let start = this.at;
            if this.sees(">") {
                return Ok(AttrKind::Sparse { ty, literal: Box::default() });
            }
            let sizes = this.cx.shape(ty).unwrap_or_default();
            let element = this.cx.element_type(ty);
            let mut indices = Vec::new();
            let count = match this.element_tree(Type::I64, &mut indices)?[..] {
                [] => 1,
                [count] if sizes.len() == 1 => count,
                [rank, count] if rank as usize == sizes.len() => count,
                _ => return fail(start, "expected one index for each dimension, for each value"),
            };
            let is_inside = |(&index, size): (&u128, &Option<i64>)| index < size.unwrap_or(0) as u128;
            if !indices.iter().zip(sizes.iter().cycle()).all(is_inside) {
                return fail(start, "an index lies outside the shape");
            }
            this.expect(",")?;
            let at = this.at;
            if this.peek() == b'"' && this.byte_width(element).is_some() {
                this.hexadecimal(element, count as usize)?;
            } else if !matches!(this.element_tree(element, &mut Vec::new())?[..], ref it if it.is_empty() || it == [count]) {
                return fail(at, "expected one value for each index");
            }
            Ok(AttrKind::Sparse { ty, literal: this.source[start..this.previous_end].into() })
        })
    }

    pub(super) fn resource(&mut self, ty: Option<Type>) -> Parsed<AttrKind> {
        let key = self.enclosed("<>", |this| this.identifier_or_string("the key of a resource"))?;
        let at = self.at;
        let ty = ty.map_or_else(|| self.colon_type(), Ok)?;
        if self.cx.element_type(ty) == ty {
            return fail(at, "a resource needs a shaped type");
        }
        Ok(AttrKind::Resource { ty, key: self.cx.name(&key) })
    }

    /// The contents of a resource: an alignment of four bytes, then the data.
    pub(super) fn blob(&mut self) -> Parsed {
        let at = self.at;
        match self.hex_string()?.first_chunk().map(|&bytes| u32::from_le_bytes(bytes)) {
            Some(alignment) if alignment.count_ones() <= 1 => Ok(()),
            _ => fail(at, "a resource starts with its alignment, a power of two in four bytes"),
        }
    }
}

fn too_many_elements<T>(at: usize) -> Parsed<T> {
    fail(at, format!("more elements than the limit of {MAX_TENSOR_ELEMENTS}"))
}
