//! The elements of constant vectors, tensors and globals.

use irsmith_ir::{Attr, AttrKind, Type, TypeKind};

use crate::arithmetic::{Number, truncate};
use crate::machine::Machine;
use crate::stop::{Halt, Step};
use crate::value::{Shaped, Val};

/// A resource starts with its alignment, in this many bytes.
const RESOURCE_HEADER: usize = 4;

fn from_hex(quoted: &str) -> Option<Vec<u8>> {
    let digits = quoted.trim_start().strip_prefix("\"0x")?.split('"').next()?.as_bytes();
    digits.chunks(2).map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok()).collect()
}

/// Numbers that each take whole bytes, the lowest first.
fn numbers_in(bytes: &[u8], number: Number) -> Vec<Val> {
    let join = |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
    let chunks = bytes.chunks_exact(number.width().div_ceil(8) as usize);
    chunks.map(|bytes| Val::bits(truncate(join(bytes), number.width()))).collect()
}

impl Machine<'_> {
    /// The value of a dense attribute or of a resource.
    pub(crate) fn elements(&self, attr: Attr) -> Step<Shaped> {
        let ir = self.ir;
        let ty = ir.attr_type(attr).ok_or(Halt::Unsupported)?;
        let (shape, element) = (self.static_shape(ty)?, ir.element_type(ty));
        let count = self.reserve(&shape)?;
        if let AttrKind::Dense { elements, .. } = ir.attr_kind(attr) {
            ir.bit_width(element).ok_or(Halt::Unsupported)?;
            let elements = elements.iter().cycle().take(count).map(|&bits| Val::bits(bits));
            return Ok(Shaped { shape, elements: elements.collect() });
        }
        let part =
            if let TypeKind::Complex(part) = *ir.type_kind(element) { part } else { element };
        let mut elements = self.written_numbers(attr, part).ok_or(Halt::Unsupported)?;
        if part != element {
            elements = elements.chunks_exact(2).map(|pair| Val::aggregate(pair.into())).collect();
        }
        match elements.len() {
            1 => self.filled(&shape, elements.remove(0)),
            length if length == count => Ok(Shaped { shape, elements }),
            _ => Err(Halt::Unsupported),
        }
    }

    /// The numbers of type `ty` in an attribute that the parser keeps as text.
    fn written_numbers(&self, attr: Attr, ty: Type) -> Option<Vec<Val>> {
        let number = self.number(ty).ok()?;
        match self.ir.attr_kind(attr) {
            AttrKind::Resource { key, .. } => {
                let bytes = self.resource(self.ir.text(*key))?;
                Some(numbers_in(bytes.get(RESOURCE_HEADER..)?, number))
            }
            AttrKind::DenseText { literal, .. } if literal.starts_with('"') => {
                Some(numbers_in(&from_hex(literal)?, number))
            }
            AttrKind::DenseText { literal, .. } => {
                let words = literal.split(|it: char| "[](),".contains(it) || it.is_whitespace());
                let read = |word| crate::text::parse_number(self.ir, ty, word).map(Val::bits);
                words.filter(|word| !word.is_empty()).map(read).collect()
            }
            _ => None,
        }
    }

    fn resource(&self, key: &str) -> Option<Vec<u8>> {
        let metadata = self.program.module.metadata();
        metadata.match_indices(key).find_map(|(at, _)| {
            let before = metadata[..at].chars().next_back()?;
            let after = metadata[at + key.len()..].trim_start_matches('"').trim_start();
            let is_whole_key = before.is_whitespace() || "{,\"".contains(before);
            from_hex(after.strip_prefix(':').filter(|_| is_whole_key)?)
        })
    }
}
