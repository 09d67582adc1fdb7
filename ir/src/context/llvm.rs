//! The types of the LLVM dialect, read from the text that a [`TypeKind::Dialect`] keeps.

use crate::{Context, Type, TypeKind};

/// The outermost level of a type of the LLVM dialect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in LLVM")]
pub enum LlvmType {
    /// `!llvm.ptr`. Up to release 17 a pointer could name what it points to.
    Pointer { pointee: Option<Type> },
    /// `!llvm.array<4 x i32>`
    Array { length: u64, element: Type },
    /// `!llvm.vec<4 x ptr>`, which later releases write as a built-in vector.
    Vector { length: u64, element: Type },
    /// `!llvm.struct<(i32, ptr)>`, with or without a name.
    Struct { fields: Vec<Type>, is_packed: bool },
    /// `!llvm.func<i32 (ptr, ...)>`. `void` is no result.
    Function { inputs: Vec<Type>, result: Option<Type>, is_variadic: bool },
}

/// The offsets of the characters of `text` that are outside all brackets and strings. An opening
/// bracket is outside itself.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0i64, false);
    text.char_indices().filter(move |&(_, character)| {
        let is_outside = depth == 0 && !is_quoted;
        match character {
            '"' => is_quoted = !is_quoted,
            '<' | '(' | '[' if !is_quoted => depth += 1,
            '>' | ')' | ']' if !is_quoted => depth -= 1,
            _ => {}
        }
        is_outside
    })
}

fn items(list: &str) -> Vec<&str> {
    let commas = outermost(list).filter(|&(_, character)| character == ',').map(|(at, _)| at);
    let mut start = 0;
    let item = |end| list[std::mem::replace(&mut start, end + 1)..end].trim();
    commas.chain([list.len()]).map(item).filter(|item| !item.is_empty()).collect()
}

/// Splits `head (a, b)`.
fn head_and_list(text: &str) -> Option<(&str, Vec<&str>)> {
    let (open, _) = outermost(text).find(|&(_, character)| character == '(')?;
    Some((text[..open].trim(), items(text[open + 1..].trim_end().strip_suffix(')')?)))
}

impl Context {
    /// What `ty` is, if it is a type of the LLVM dialect that has values or is a function's.
    pub fn llvm_type(&self, ty: Type) -> Option<LlvmType> {
        let TypeKind::Dialect { name, body } = self.type_kind(ty) else { return None };
        let body = body.as_deref().unwrap_or_default();
        let members = |texts: &[&str]| -> Option<Vec<_>> {
            texts.iter().map(|text| self.llvm_member(text)).collect()
        };
        let repeated = || {
            let (length, element) = body.split_once('x')?;
            Some((length.trim().parse().ok()?, self.llvm_member(element.trim())?))
        };
        Some(match self.text(*name).strip_prefix("llvm.")? {
            "ptr" => LlvmType::Pointer {
                pointee: items(body).first().and_then(|text| self.llvm_member(text)),
            },
            "array" => repeated().map(|(length, element)| LlvmType::Array { length, element })?,
            "vec" => repeated().map(|(length, element)| LlvmType::Vector { length, element })?,
            "struct" => {
                let (head, fields) = head_and_list(body)?;
                LlvmType::Struct { fields: members(&fields)?, is_packed: head.ends_with("packed") }
            }
            "func" => {
                let (result, mut inputs) = head_and_list(body)?;
                let is_variadic = inputs.pop_if(|last| *last == "...").is_some();
                let is_void = matches!(result, "void" | "!llvm.void");
                let result = if is_void { None } else { Some(self.llvm_member(result)?) };
                LlvmType::Function { inputs: members(&inputs)?, result, is_variadic }
            }
            _ => return None,
        })
    }

    /// Inside one of the dialect's types, the others are written without `!llvm.`.
    fn llvm_member(&self, text: &str) -> Option<Type> {
        match text.split('<').next()? {
            "ptr" | "array" | "vec" | "struct" | "func" | "token" => {
                self.parse_type(&format!("!llvm.{text}")).ok()
            }
            _ => self.parse_type(text).ok(),
        }
    }
}
