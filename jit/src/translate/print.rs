//! `vector.print`, and the print functions of MLIR's runner libraries.

use cranelift_codegen::ir::Value;
use irsmith_ir::{AttrKind, Op, Signedness, TypeKind};
use irsmith_printing as printing;

use super::{Emitted, Translator};
use crate::repr::Repr;
use crate::runtime::{Trapping, numbers};

fn text(repr: Repr, is_signed: bool, bits: u128) -> String {
    match repr {
        Repr::Float(kind) => printing::float(numbers::widen(kind, bits)),
        _ if is_signed => repr.sign_extend(bits).to_string(),
        _ => bits.to_string(),
    }
}

impl Translator<'_, '_> {
    pub(super) fn vector_print(&mut self) -> Emitted<Vec<Value>> {
        let ir = self.ir;
        let ending = match self.attribute("stringLiteral").map(|it| ir.attr_kind(it)) {
            Some(AttrKind::String { bytes, .. }) => String::from_utf8_lossy(bytes).into_owned(),
            _ => printing::punctuation(self.keyword("punctuation").unwrap_or("newline")).to_owned(),
        };
        let Some(ty) = self.operand_type(0) else {
            return self.by_helper(move |runtime, _| runtime.print(&ending));
        };
        let is_signed = match *ir.type_kind(ir.element_type(ty)) {
            TypeKind::Integer { width: 2.., signedness } => signedness != Signedness::Unsigned,
            _ => false,
        };
        let (repr, is_vector) = (self.input(0).filter(|&it| it != Repr::Handle)?, ir.is_vector(ty));
        self.by_helper(move |runtime, words| {
            let value = if is_vector {
                let vector = runtime.array(words.word());
                printing::vector(
                    vector.shape(),
                    runtime
                        .read_all(&vector)?
                        .into_iter()
                        .map(|it| text(repr, is_signed, it))
                        .collect(),
                )
            } else {
                text(repr, is_signed, words.bits(repr))
            };
            runtime.print(&(value + &ending))
        })
    }

    /// Calls a function that the module only declares.
    pub(super) fn call_runner(&mut self, function: Op, arguments: &[Value]) -> Emitted<Vec<Value>> {
        let name = self.ir.symbol_name(function)?.strip_prefix("print")?;
        let (inputs, []) = self.ir.function_signature(function)? else { return None };
        let repr = inputs
            .first()
            .and_then(|&ty| Repr::of_elements(self.ir, ty))
            .filter(|&it| it != Repr::Handle);
        let is_signed = !matches!(name, "U64" | "MemrefInd");
        match (name, inputs) {
            ("Newline" | "Comma" | "Open" | "Close", []) => {
                let text = printing::punctuation(&name.to_lowercase());
                self.helper(&[], move |runtime, _| runtime.print(text))
            }
            ("I64" | "U64" | "F16" | "BF16" | "F32" | "F64", [_]) => {
                let repr = repr?;
                self.helper(arguments, move |runtime, words| {
                    runtime.print(&text(repr, is_signed, words.bits(repr)))
                })
            }
            (_, &[ty]) if name.starts_with("Memref") && !name.contains("Shape") => {
                let (element, is_ranked) = (self.ir.element_type(ty), self.ir.rank(ty).is_some());
                let (repr, is_vector) =
                    (Repr::of_elements(self.ir, element)?, self.ir.is_vector(element));
                self.helper(arguments, move |runtime, words| {
                    let array = runtime.array(words.word());
                    let element = |bits: u128| match repr {
                        _ if is_vector => {
                            let vector = runtime.array(bits as i64);
                            let lanes = runtime
                                .read_all(&vector)?
                                .into_iter()
                                .map(|it| text(repr, is_signed, it));
                            Ok(printing::vector_in_memref(vector.shape(), lanes.collect()))
                        }
                        // The runner prints bytes as characters.
                        Repr::Int(8) => Ok(char::from(bits as u8).into()),
                        _ => Ok(text(repr, is_signed, bits)),
                    };
                    let elements = runtime
                        .read_all(&array)?
                        .into_iter()
                        .map(element)
                        .collect::<Trapping<_>>()?;
                    let strides = &array.strides[..array.rank];
                    runtime.print(&printing::memref(
                        is_ranked,
                        array.offset,
                        array.shape(),
                        strides,
                        elements,
                    ))
                })
            }
            _ => return None,
        };
        Some(Vec::new())
    }
}
